"""Whether a question's words hang together: it has all that it speaks of, and nothing of another's."""

import re

from questionbank.content import codes, markup, mentions
from questionbank.content.draft import Content

from .. import phrases
from ..structure.question import Question
from ..types import PICTURE
from ..wording import ANSWER, DIRECTIONS, NUMBER, PROSE_WORD

_I = re.IGNORECASE
_INNER_NUMBER = re.compile(r"(?:^|\n|[.?] )(?:Q\.? ?)?(\d{1,3})[.)] +[A-Z]")
_LETTER_LABEL = re.compile(r"(?<!\S)\(?([A-Da-d])\)")
_NEEDS_PASSAGE = re.compile(r"\b(?:the|this|above|given) (?:passage|extract|paragraph)\b(?! of)", _I)
_NEEDS_MORE = re.compile(r"(?:\b(?:following|below)(?: \w+){0,3}\s*:-?|\b(?:the|of|and|a|an|to|in|with))\s*$", _I)


def check_sense(question: Question) -> None:
    content = question.draft.content
    text = content.whole_text
    everything = " ".join([text, *(content.options or {}).values()])
    own = _own_words(content)
    if not markup.plain(PICTURE.sub("", own)).strip() or own.startswith("OR\n") or own.endswith("\nOR"):
        question.doubt(
            codes.STEM_MISSING, "The words of this question, or of one side of its OR, were not found.", "text"
        )
    elif (
        not content.options and not content.format.is_short_form and not content.pairs and _NEEDS_MORE.search(own[-60:])
    ):
        question.doubt(codes.TEXT_LEFT_OUT, "It stops before it has asked anything: its end may be missing.", "text")
    if "![" not in everything:
        _check_exhibits(question, text)
    _check_intruders(question, everything)
    if _has_labels_without_a_first(content):
        question.doubt(codes.OPTIONS_DISORDERED, "Its letters begin in the middle: the first are missing.", "options")
    if mentions.ANOTHER_QUESTION.search(own) and not content.passage:
        question.doubt(codes.NEEDS_CONTEXT, "It leans on another question, which a new paper may not hold.", "text")
    if len(text) < 250 and "![" not in text and _NEEDS_PASSAGE.search(text) and not re.search("(?i)write", text):
        question.doubt(codes.NEEDS_CONTEXT, "It speaks of a passage, but none was found for it.", "text")


def _own_words(content: Content) -> str:
    return content.whole_text.removeprefix(content.passage).strip()


def _has_labels_without_a_first(content: Content) -> bool:
    """ "(C) 60 (D) 90", with no (A) before them."""
    letters = "".join(_LETTER_LABEL.findall(_own_words(content))).lower()
    return not content.options and "a" not in letters and any(pair in letters for pair in ("bc", "cd"))


def _check_exhibits(question: Question, text: str) -> None:
    if mentions.needs_a_figure(text):
        question.doubt(codes.FIGURE_MISSING, "It mentions a figure, but none was found.", "figures")
    blocks = markup.parse(text) if "|" in text else []
    tables = [block for block in blocks if isinstance(block, markup.Table)]
    has_columns = any("\t" in line.text[5:] or ";" in line.text for line in question.lines)
    if not tables and not has_columns and mentions.TABLE.search(text):
        question.doubt(codes.TABLE_MISSING, "It mentions a table, but none was found.", "text")
    words = " ".join(markup.prose(block.inlines) for block in blocks if isinstance(block, markup.Line))
    cells = " ".join(markup.prose(cell) for table in tables for row in table.rows for cell in row)
    refers = re.search(
        r"table|data|distribution|following|below|above|match|given|column|list|shown|under|these", words, _I
    )
    if (
        len(words) > 9
        and not refers
        and len(_stems(cells)) > 1
        and not _stems(cells) & _stems(words)
        and any(x.rows for x in question.lines)
    ):
        question.doubt(codes.TABLE_UNRELATED, "Its table seems to have nothing to do with its words.", "text")


def _check_intruders(question: Question, everything: str) -> None:
    number = question.draft.origin.number
    inner = [int(found) for found in _INNER_NUMBER.findall(everything)]
    if number.isdigit() and int(number) + 1 in inner and int(number) not in inner and int(number) > 4:
        question.doubt(codes.TWO_STEMS, "The next question's number appears inside this one.", "text")
    if any(DIRECTIONS.match(line.text) and not NUMBER.match(line.text) for line in question.lines[3:]):
        question.doubt(codes.DIRECTIONS_INSIDE, "Directions for other questions seem to be inside this one.", "text")
    if any(phrases.ADVERT.search(line.text) and _stands_alone(question, i) for i, line in enumerate(question.lines)):
        question.doubt(codes.ADVERT_INSIDE, "One of its lines reads like a publisher's advert.", "text")
    if any(ANSWER.match(option) for option in (question.draft.content.options or {}).values()) or re.search(
        r"\S \W?(?:Ans|Answer|Correct answer)\s?[:.]+\s?\(?[A-Da-d1-4]\b", everything
    ):
        question.doubt(codes.ANSWER_INSIDE, "Its answer seems to be printed inside it.", "text")
    if _changes_subject(question.draft.content):
        question.doubt(codes.SUBJECT_CHANGE, "After the question, the text goes on about something else.", "text")


def _stands_alone(question: Question, index: int) -> bool:
    """The sentence before it has ended, and it is not followed by what is asked."""
    lines = question.lines
    is_asked_about = any(line.text.endswith("?") for line in lines[index:])
    return index > 0 and not is_asked_about and not lines[index].text[:1].islower()


def _stems(text: str) -> set[str]:
    return {word[:5].casefold() for word in PROSE_WORD.findall(PICTURE.sub("", text)) if len(word) > 3}


def _changes_subject(content: Content) -> bool:
    """A finished question, followed by a paragraph that shares no word with it."""
    asked, mark, rest = content.text.partition("?\n")
    if not mark or content.parts or len(_stems(rest)) <= 7 or rest.count("\n") > 1 or "|" in rest:
        return False
    return not _stems(asked) & _stems(rest) and not re.match(r"\W*(?:[\dIi]+\W|note|given|use|take|assume)", rest, _I)
