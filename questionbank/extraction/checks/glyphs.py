"""Whether a question's characters were all read, and its formulas put together."""

import re

from questionbank.content import codes

from ..readers.scripts import MISSPELT
from ..structure.question import Question
from ..types import LATEX, MASK, PICTURE, UNREADABLE, UNSURE, Line
from ..wording import BROKEN_MATHS, PART

SURE_OCR = 0.96
LOWEST_FIGURE = 19  # points
_SCAN_MATHS = re.compile(r"[=+×÷√∠π²³^<>≤≥±°θαβ/\\]|\d[a-z]\b|\b[a-z]\d|[A-Z][a-z]?\d|\b(?:sin|cos|tan)\b")
_BARE_SYMBOLS = re.compile(r"(?:[\d+−\-=()^→]{1,3}|[a-zα-ω])(?:\s+(?:[\d+−\-=()^→]{1,3}|[a-zα-ω]))*")
_PICTURE_IN_A_LINE = re.compile(rf"[^\s)] {PICTURE.pattern}|{PICTURE.pattern} \S")


def check_glyphs(question: Question) -> None:
    lines = [cell for line in question.lines for row in line.rows or [[line]] for cell in row]
    content = question.draft.content
    styles = set(b"".join(line.style for line in lines))
    text = "\n".join([content.whole_text, *(content.options or {}).values()])
    has_formula = any(style & LATEX for style in styles)
    for finding in (finding for line in question.lines for finding in line.doubts):
        question.doubt(finding.code, finding.message, finding.field)
    if any(style & UNREADABLE for style in styles) or "\ufffd" in text:
        question.doubt(codes.UNREADABLE_GLYPHS, "Some characters could not be read; they are kept as pictures.", "text")
    elif any(style & UNSURE for style in styles):
        question.doubt(codes.MATHS_UNSURE, "A formula's layout was unclear. Compare it with the page.", "text")
    if _has_loose_symbols(question) or (has_formula and BROKEN_MATHS.search(text)):
        question.doubt(codes.MATHS_UNSURE, "Some symbols stand apart from their line, as in a broken formula.", "text")
    if any(map(_holds_a_picture, question.lines)) and _PICTURE_IN_A_LINE.search(text):
        question.doubt(codes.MATHS_UNSURE, "Part of a line is a picture, which may be a formula.", "text")
    if any(line.is_picture and line.page and line.box.height < LOWEST_FIGURE for line in question.lines):
        question.doubt(
            codes.MATHS_UNSURE, "A picture in it is as low as a line, and may be words or a formula.", "text"
        )
    if not text.isascii() and any(line.page for line in lines) and MISSPELT.search(text):
        question.doubt(codes.UNREADABLE_SCRIPT, "Its Hindi or Urdu may have come out with letters misplaced.", "text")
    scores = [line.score for line in lines if line.score is not None and line.text]
    if scores and min(scores) < SURE_OCR:
        question.doubt(codes.OCR_UNSURE, "Part of this scan was hard to read. Compare it with the page.", "text")
    elif scores and (_SCAN_MATHS.search(text) or has_formula or PICTURE.search(text)):
        question.doubt(codes.OCR_UNSURE, "A scan may lose a sign, a power or a label. See the page.", "text")


def is_unsure(line: Line) -> bool:
    """Whether the doubts about a question's words are about this line."""
    if line.doubts or any(style & (UNSURE | UNREADABLE) for style in line.style):
        return True
    return line.score is not None and (line.score < SURE_OCR or bool(_SCAN_MATHS.search(line.plain)))


def _holds_a_picture(line: Line) -> bool:
    return line.is_prose and "![" in line.text and len(line.masked.strip(MASK)) > 8


def _has_loose_symbols(question: Question) -> bool:
    """A line of a few bare symbols, such as a denominator that found no bar, or a power that found no base."""
    size = max((line.size for line in question.lines if line.text), default=0)
    for line in question.lines:
        if not line.page or not line.text or line.room is None or line.monospaced or PART.match(line.masked):
            continue
        is_whole_line = line.shown is None or line.score is not None
        if is_whole_line and line.indent > 5 and len(line.text) < 14 and _BARE_SYMBOLS.fullmatch(line.masked):
            return True
        if line.score is None and line.size < 0.72 * size and line.is_prose and not re.search("[a-z]{3}", line.masked):
            return True
    return False
