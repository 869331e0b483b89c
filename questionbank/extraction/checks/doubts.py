"""Looks for signs that a question was not read rightly, and sets its confidence from them."""

import re
from collections import Counter
from collections.abc import Sequence

from rapidfuzz import fuzz

from questionbank.content import markup, mentions
from questionbank.content.draft import Content, Draft, Finding, Format, Level

from ..readers.scripts import MISSPELT
from ..structure.options import count_option_sets
from ..structure.questions import Question
from ..types import BOLD, LATEX, MASK, PICTURE, UNREADABLE, UNSURE, Line
from ..wording import BROKEN_MATHS, DIRECTIONS, NUMBER, PART, PROSE_WORD, TASK

SURE_OCR = 0.96
NEAR_COPY = 97
CONFIDENCE = {"text": 0.98, "cloud": 0.95, "ocr": 0.9}
DOUBT_FACTOR = 0.75
_SCAN_MATHS = re.compile(r"[=+×÷√∠π²³^<>≤≥±°θαβ/\\]|\d[a-z]\b|\b[a-z]\d|[A-Z][a-z]?\d|\b(?:sin|cos|tan)\b")
_TWO_STEMS = re.compile(r"(?:^|\n|[.?] )(?:Q\.? ?)?(\d{1,3})[.)] +[A-Z]")


def check(questions: Sequence[Question]) -> None:
    counts = Counter(len(q.draft.content.options) for q in questions if q.draft.content.options)
    usual = counts.most_common(1)[0][0] if counts else 4
    marked = sum(q.draft.content.marks is not None and bool(q.lines[0].page) for q in questions) > 0.6 * len(questions)
    for index, question in enumerate(questions):
        before = questions[index - 1] if index else None
        after = questions[index + 1] if index + 1 < len(questions) else None
        _check_glyphs(question)
        _check_options(question, usual, before, after)
        _check_text(question)
        if marked and question.draft.content.marks is None and not question.draft.content.options:
            question.doubt("MARKS_UNSURE", "The paper gives marks, but none were found for this question.", "marks")
        if before:
            _check_order(before, question)
            _check_copy(before, question)


def set_confidence(question: Question) -> None:
    scores = [line.score for line in question.lines if line.score is not None and line.text]
    base = min(CONFIDENCE["ocr"], *scores) if scores else CONFIDENCE["text"]
    question.draft.confidence = confidence(base, question.draft.findings)


def confidence(base: float, findings: Sequence[Finding]) -> float:
    return round(base * DOUBT_FACTOR ** len({finding.code for finding in findings if finding.level != Level.INFO}), 2)


def _all_lines(question: Question) -> list[Line]:
    return [cell for line in question.lines for row in line.rows or [[line]] for cell in row]


def _check_glyphs(question: Question) -> None:
    lines, content = _all_lines(question), question.draft.content
    styles = set(b"".join(line.style for line in lines))
    text = "\n".join([content.whole_text, *(content.options or {}).values()])
    for line in question.lines:
        for finding in line.doubts:
            question.doubt(finding.code, finding.message, finding.field)
    if any(style & UNREADABLE for style in styles) or "\ufffd" in text:
        question.doubt("UNREADABLE_GLYPHS", "Some characters could not be read; they are kept as pictures.", "text")
    elif any(style & UNSURE for style in styles):
        question.doubt("MATHS_UNSURE", "A formula's layout was unclear. Compare it with the page.", "text")
    if (
        any(line.page and _is_loose_maths(line) for line in question.lines)
        or (any(style & LATEX for style in styles) and BROKEN_MATHS.search(text))
        or re.search("[∫∑∏]", text)
    ):
        question.doubt("MATHS_UNSURE", "Some symbols stand apart from their line, as in a broken formula.", "text")
    if any(
        line.is_prose and PICTURE.search(line.text) and len(line.masked.strip(MASK)) > 8 for line in question.lines
    ) and any(re.search(rf"[^\s)] {PICTURE.pattern}|{PICTURE.pattern} \S", piece) for piece in text.split("\n")):
        question.doubt("MATHS_UNSURE", "Part of a line is a picture, which may be a formula.", "text")
    if any(line.page for line in lines) and MISSPELT.search(text):
        question.doubt("UNREADABLE_SCRIPT", "Its Hindi or Urdu may have come out with letters misplaced.", "text")
    scores = [line.score for line in lines if line.score is not None and line.text]
    if scores and min(scores) < SURE_OCR:
        question.doubt("OCR_UNSURE", "Part of this scan was hard to read. Compare it with the page.", "text")
    elif scores and (_SCAN_MATHS.search(text) or any(style & LATEX for style in styles) or PICTURE.search(text)):
        question.doubt("OCR_UNSURE", "A scan loses powers, fractions and labels. Compare it with the page.", "text")


def _is_loose_maths(line: Line) -> bool:
    """A line of a few bare symbols, such as a denominator that found no bar."""
    text = line.masked
    bare = re.fullmatch(r"(?:[\d+−\-=()^]{1,3}|[a-zα-ω])(?:\s+(?:[\d+−\-=()^]{1,3}|[a-zα-ω]))*", text)
    return bool(
        bare
        and not PART.match(text)
        and line.room != 999
        and line.indent > 5
        and len(text) < 14
        and (line.shown is None or line.score is not None)
    )


def _check_options(question: Question, usual: int, before: Question | None, after: Question | None) -> None:
    content = question.draft.content
    if not content.options:
        _check_lost_options(question, [q.draft for q in (before, after) if q])
        return
    texts = list(content.options.values())
    two_way = len(texts) < 4 and texts[0].casefold().strip(". ") in ("true", "yes", "false", "no")
    if not all(texts):
        question.doubt("OPTIONS_INCOMPLETE", "An option is empty.", "options")
    elif len(texts) < min(usual, 4) and not two_way:
        question.doubt(
            "OPTIONS_INCOMPLETE", f"Only {len(texts)} options were found; most here have {usual}.", "options"
        )
    elif len(texts) != usual and not two_way:
        question.doubt("OPTIONS_INCOMPLETE", f"It has {len(texts)} options; most here have {usual}.", "options")
    if any(
        count_option_sets(question.lines, family) > 1
        for family in ("lower round", "upper round", "lower half", "upper half")
    ):
        question.doubt("TWO_STEMS", "There are two options A: this may be two questions.", "text")
    if any(re.match(r"\(?[a-dA-D]\)\s*(?!and|is|&|or|,)\S", text) for text in texts if "(R)" not in text):
        question.doubt("OPTIONS_DISORDERED", "An option begins with a second label.", "options")
    if content.key and content.key not in content.options:
        question.doubt("KEY_UNSURE", f"The key is {content.key}, which is not one of the options.", "key")
    if question.after and _may_be_its_own(question.after, question.lines[-1]):
        message = f"The text below the options was left out: “{question.after[0].text[:60]}”."
        question.doubt("TEXT_LEFT_OUT", message, "text")


def _may_be_its_own(after: list[Line], last: Line) -> bool:
    line = after[0]
    if not line.page or not line.is_prose or line.share(BOLD):
        return False
    if (line.page, line.column) == (last.page, last.column):
        return line.box.y0 - last.box.y1 < line.size
    return len(after) < 3 and line.indent < 150


def _check_lost_options(question: Question, neighbours: list[Draft]) -> None:
    content = question.draft.content
    among_choices = bool(neighbours) and all(draft.content.options for draft in neighbours)
    asks = re.search(r"which (?:one )?of (?:the following|these)|\bassertion\b", content.text, re.IGNORECASE)
    worth_more = (content.marks or 1) > 1 and not (
        among_choices and content.parts and all(draft.content.marks == content.marks for draft in neighbours)
    )
    if content.format == Format.NUMERIC or worth_more or (content.parts and not among_choices):
        return
    among_choices = among_choices and not (len(neighbours) == 1 and TASK.match(content.text) and not content.parts)
    if asks or (among_choices and (content.marks == 1 or not content.text.rstrip().endswith("?") or content.parts)):
        question.doubt("OPTIONS_INCOMPLETE", "It reads like a multiple-choice question, but has no options.", "options")


def _check_text(question: Question) -> None:
    content, number = question.draft.content, question.draft.origin.number
    text = content.whole_text
    everything = " ".join([text, *(content.options or {}).values()])
    pictured = "![" in everything
    if not markup.plain(PICTURE.sub("", text)).strip() or text.startswith("OR\n") or text.endswith("\nOR"):
        question.doubt("STEM_MISSING", "The words of this question, or of one side of its OR, were not found.", "text")
    if not pictured and mentions.FIGURE.search(text) and not re.search(r"\bdraw\b|sketch", text, re.IGNORECASE):
        question.doubt("FIGURE_MISSING", "It mentions a figure, but none was found.", "figures")
    has_table = "| --- |" in text
    if (
        not has_table
        and not pictured
        and mentions.TABLE.search(text)
        and not any("\t" in line.text[5:] or ";" in line.text for line in question.lines)
    ):
        question.doubt("TABLE_MISSING", "It mentions a table, but none was found.", "text")
    if has_table and _is_table_unrelated(text):
        question.doubt("TABLE_UNRELATED", "Its table seems to have nothing to do with its words.", "text")
    if number.isdigit() and any(int(found) == int(number) + 1 > 5 for found in _TWO_STEMS.findall(everything)):
        question.doubt("TWO_STEMS", "The next question's number appears inside this one.", "text")
    if any(DIRECTIONS.match(line.text) and not NUMBER.match(line.text) for line in question.lines[3:]):
        question.doubt("DIRECTIONS_INSIDE", "Directions for other questions seem to be inside this one.", "text")
    if _changes_subject(content):
        question.doubt("SUBJECT_CHANGE", "After the question, the text goes on about something else.", "text")
    pages = {line.page for line in question.lines}
    if max(pages) - min(pages) > 2:
        question.doubt("TWO_STEMS", "It runs over more than three pages, so it may hold other text.", "text")


def _stems(text: str) -> set[str]:
    return {word[:5].casefold() for word in PROSE_WORD.findall(PICTURE.sub("", text)) if len(word) > 3}


def _is_table_unrelated(text: str) -> bool:
    table = "\n".join(line for line in text.split("\n") if line.startswith("|"))
    words = "\n".join(line for line in text.split("\n") if not line.startswith("|"))
    refers = re.search(r"table|data|distribution|following|below|above|match|given|column|list|shown", words, re.I)
    return not refers and len(_stems(table)) > 1 and not _stems(table) & _stems(words)


def _changes_subject(content: Content) -> bool:
    """A finished question, followed by a paragraph that shares no word with it."""
    asked, mark, rest = content.text.partition("?\n")
    return bool(
        mark and not content.parts and len(_stems(rest)) > 7 and rest.count("\n") < 2 and "|" not in rest
    ) and not (
        _stems(asked) & _stems(rest) or re.match(r"\W*(?:[\dIi]+\W|note|given|use|take|assume)", rest, re.IGNORECASE)
    )


def _check_order(before: Question, question: Question) -> None:
    first, second = before.draft.origin, question.draft.origin
    if second.alternative or not (first.number.isdigit() and second.number.isdigit()):
        return
    a, b = int(first.number), int(second.number)
    if b > a + 1:
        missing = f"Question {a + 1} was" if b == a + 2 else f"Questions {a + 1} to {b - 1} were"
        for neighbour in (before, question):
            neighbour.doubt("NUMBER_GAP", f"{missing} not found between {a} and {b}.")
    elif b <= a and (b != 1 or (first.section == second.section and (a == 1 or not question.draft.content.options))):
        question.doubt("NUMBER_REPEATED", f"Number {b} comes after number {a}.")


def _check_copy(before: Question, question: Question) -> None:
    first, second = (" ".join(q.draft.content.texts()[bool(q.draft.content.passage) :]) for q in (before, question))
    same_figures = re.findall(r"\d+", first) == re.findall(r"\d+", second)
    same_stem = fuzz.ratio(before.draft.content.text, question.draft.content.text, score_cutoff=NEAR_COPY)
    if len(second) > 20 and same_figures and same_stem and fuzz.ratio(first, second, score_cutoff=NEAR_COPY):
        question.doubt("NEAR_COPY", "It is nearly the same as the question before it.", "text")


def swallowed_pages(questions: Sequence[Question]) -> list[Finding]:
    """Scanned pages that went whole into an earlier question: their own numbers were probably not read."""
    begun = {question.draft.origin.page for question in questions}
    return [
        Finding("NUMBER_GAP", f"No question number was read on page {page}; its text went to {number}.", page=page)
        for question in questions
        for number in [f"question {question.draft.origin.number}"]
        for page, count in Counter(line.page for line in question.lines if line.score is not None).items()
        if page not in begun and count > 8
    ]


def count_finding(drafts: Sequence[Draft], expected: int | None) -> list[Finding]:
    found = sum(not draft.origin.alternative for draft in drafts)
    if expected is None or expected in (found, len(drafts)):
        return []
    return [Finding("COUNT_MISMATCH", f"{found} questions were found, but {expected} were expected.")]
