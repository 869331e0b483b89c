"""Text copied from a website or a chat, and the lines of a Word file, by the PDF reader's rules."""

import re
from collections.abc import Sequence

from questionbank.content import markup
from questionbank.content.draft import Draft, Reading

from . import aiken, lms
from .gathering import Gathered
from .html_in import markup_of
from .keys import names_several
from .names import difficulty_named

_CHAT = re.compile(
    r"^\u200e?(?:\[[\d/.,: \u202f-]{8,25}(?:[AaPp]\.?[Mm]\.?)?,?[\d/. ]*\]"
    r"|[\d/.]{6,10},? [\d:]{4,8}(?:\s?[AaPp][Mm])? -)"
    r" [^:\n]{1,40}: "
)
_MARKDOWN = (
    (re.compile(r"^#{1,6} +|^\s*[-*•] +(?=\**\(?[A-Ea-e][).])"), ""),
    (re.compile(r"(?<![\w*)])\*\*(?=[^\s*])([^*{}]+?)\*\*(?![\w*(])"), r"\\textbf{\1}"),
    (re.compile(r"^\s*\*(?=[^\s*])([^*{}]+)\*\s*$"), r"\\textbf{\1}"),  # a chat's bold
    (re.compile(r"^\s*[✅✔✓👉]\ufe0f?\s*(?=(?:\\textbf\{)?(?:correct|ans))", re.IGNORECASE), ""),
    (re.compile(r"^\s*(?:(?:view|show|hide) (?:answer|explanation)s?|workspace|-{3,})\s*$", re.IGNORECASE), ""),
)
_DETAIL = re.compile(r"(Topic|Chapter|Difficulty): *([^:|]{1,80})")
_COMPOSITION = re.compile(r"\b(?:topic|essay|paragraph|article|speech|debate|letter|story|report)\b", re.IGNORECASE)
_ANSWER_LINE = re.compile(r"^(?:correct )?(?:ans(?:wer)?s?|options?|key)\s*[:.\-–=]+(.*)", re.IGNORECASE | re.MULTILINE)


def read(name: str, text: str) -> Reading:
    lines = [_CHAT.sub("", line) for line in text.split("\n")]
    for pattern, plainer in _MARKDOWN:
        lines = [pattern.sub(plainer, line) for line in lines]
    return read_lines(name, lines)


def read_lines(name: str, lines: Sequence[str]) -> Reading:
    """Of markup. Questions that have no numbers are found by their options."""
    from questionbank.extraction import questions_from_lines, without_colour

    reading, unnumbered = questions_from_lines(lines, file=name), aiken.read(name, without_colour("\n".join(lines)))
    if _complete(unnumbered) > 2 * max(_complete(reading), len(reading.drafts) / 2):
        return unnumbered
    for draft in list(reading.drafts):
        _take_details(draft)
        key = next((found[1].strip() for found in _ANSWER_LINE.finditer(draft.origin.raw_text)), "")
        options = (draft.content.options or {}).values()
        if options and names_several(key, opening=True) and key not in options:
            reading.drafts.remove(draft)
            place = f"question {draft.origin.number}, {draft.origin.place}"
            lms.note_unsupported(reading, draft.origin.raw_text, place, lms.SEVERAL_KEYS)
    return reading


def _take_details(draft: Draft) -> None:
    """Lines such as "Topic: Lenses" are tags, and a short answer's first line is the answer itself."""
    content, tags = draft.content, draft.tags
    first, *rest = content.text.split("\n")
    for line in list(rest):
        found = _DETAIL.fullmatch(markup.plain(line).strip())
        if found and found[1] == "Topic" and not content.options and _COMPOSITION.search(first):
            continue  # it is what the student must write about
        if found and found[1] == "Topic":
            tags.topics.append(found[2])
        elif found and found[1] == "Chapter":
            tags.chapter = found[2]
        elif found and (difficulty := difficulty_named(found[2])):
            tags.difficulty = difficulty
        else:
            continue
        rest.remove(line)
    content.text = "\n".join([first, *rest])
    answer = content.answer_text.partition("\n")[0]
    if content.format.is_short_form and not content.accepted and re.fullmatch(r"-?[\d./]+", answer):
        content.accepted = [answer]


def _complete(reading: Reading) -> int:
    """How many questions and parts have both words and options."""
    contents = [content for draft in reading.drafts for content in (draft.content, *draft.content.parts)]
    return sum(len(content.options or {}) > 1 and bool(content.text) for content in contents)


def read_html(name: str, page: str) -> Reading:
    """A saved web page."""
    gathered = Gathered()
    reading = read_lines(name, markup_of(page, "html", gathered).split("\n"))
    gathered.finish(reading.drafts)
    return reading
