"""Where a question ends, and what lies between it and the next begins."""

import re
from collections.abc import Sequence

from .. import phrases
from ..types import BOLD, Line
from ..wording import ANSWER, CLOSING_RULE, DIRECTIONS, DIRECTIVE, EXERCISES, GROUP, PASSAGE, QUESTION_RANGE, TASK
from .headings import is_heading, is_in_title_type, is_labelled, looks_like_a_title, opens_group
from .numbering import Start
from .parts import is_or, label_of
from .stated import speaks_of_marks
from .typeset import is_wrapped

MOST_TRAILING = 4  # lines of headings and directions that are known only by their type and place
_OWN_DIRECTIONS = re.compile(r"directions?\s*:|assertion|case", re.IGNORECASE)
_NUMBERED_TITLE = re.compile(r"\d{1,2}(?:\.\d{1,2})?\.?\s+")


def question_end(block: Sequence[Line], start: Start, following: Start | None, text_size: float) -> int:
    """How many of the lines from one number to the next are the question's."""
    first = next((index for index, line in enumerate(block) if not line.is_blank), len(block))
    end = next((i for i in range(first + 1, len(block)) if _opens_interlude(block, i, start, following)), len(block))
    end = next((i for i in range(first + 1, end) if _is_closing_title(block, i, text_size, following is None)), end)
    for index in range(max(first + 1, end - MOST_TRAILING), end):
        if _is_trailing(block[:index], block[index:end], start, text_size):
            return index
    return end


def _opens_interlude(block: Sequence[Line], index: int, start: Start, following: Start | None) -> bool:
    line = block[index]
    text = line.masked
    if line.foreign or not text:
        return False
    numbers_go_on = following is not None and following.number.value == start.number.value + 1
    if is_heading(line) or phrases.ENDING.match(text) or (EXERCISES.match(text) and not numbers_go_on):
        return not text.islower() and not line.monospaced
    if CLOSING_RULE.match(text):
        is_blank = ("___" in text or "..." in text) and line.indent < 120
        return not is_blank and all(map(_is_no_question_text, block[index + 1 : index + 2]))
    if following is None:
        return False
    if DIRECTIONS.match(text):
        if span := QUESTION_RANGE.search(text):
            return int(span[1]) > start.number.value or int(span[1]) == following.number.value
        return index > 2 or not _OWN_DIRECTIONS.match(text)  # a question may open with directions of its own
    if PASSAGE.match(text):
        return _opens_next_passage(block, index)
    if len(block) - index <= MOST_TRAILING and opens_group(block, index):
        return following.number.value == 1 or not _has_sibling(block[:index], line)
    is_roman_title = re.match(r"(?:II|III|IV|V|VI|VII|VIII|IX|X)[.):]\s", text) and line.share(BOLD) > 0.9
    if len(block) - index <= 2 and is_roman_title:
        return not any(label[0] == "I" for other in block[:index] if (label := label_of(other)))
    return False


def _is_no_question_text(line: Line) -> bool:
    return not is_labelled(line) and not line.text[:1].islower()


def _has_sibling(lines: Sequence[Line], group: Line) -> bool:
    """Whether "II." or "B." only follows the question's own "I." or "A."."""
    name = GROUP.match(group.text)
    first = "I" if name and name["name"][0] in "IVX" else "A"
    return (name is not None and name["name"] == first) or any(
        label[0] == first for line in lines if (label := label_of(line))
    )


def _opens_next_passage(block: Sequence[Line], index: int) -> bool:
    """A passage that nothing is asked about is for the questions that follow it."""
    before = [line for line in block[:index] if line.text]
    if not before or is_or(before[-1]) or is_wrapped(before[-1], block[index]) or before[-1].text.endswith(":"):
        return False
    if re.fullmatch(r"case[- ]study\W*(?:\d|[IVX]+)\W*", block[index].text, re.IGNORECASE):
        return index > 1
    rest = block[index + 1 :]
    asks = any(label_of(line) or line.marks or ANSWER.match(line.text) for line in rest[-8:])
    asks = asks or any(line.text.endswith("?") or TASK.match(line.text) for line in rest[-2:])
    has_asked = any(label_of(line) or line.text.endswith("?") or TASK.match(line.text) for line in before)
    return has_asked and not asks and bool(rest) and (len(rest) > 2 or "questions" in block[index].text.lower())


def _is_title(line: Line, text_size: float) -> bool:
    number = _NUMBERED_TITLE.match(line.text)
    return is_in_title_type(line.cut(number.end()) if number else line, text_size)


def _is_closing_title(block: Sequence[Line], index: int, text_size: float, is_last: bool) -> bool:
    """A title ends the last question. At the top of a page it ends any that has its parts or options already."""
    line = block[index]
    earlier = next((other for other in reversed(block[:index]) if other.is_prose), line)
    if (line.page <= earlier.page and not is_last) or not _is_title(line, text_size) or is_or(earlier):
        return False
    return is_last or sum(bool(label_of(other)) for other in block[:index]) > 2


def _is_trailing(own: Sequence[Line], rest: Sequence[Line], start: Start, text_size: float) -> bool:
    """Whether the last lines before the next number head or direct what follows."""
    line, before = rest[0], own[-1]
    if not line.text or not line.is_prose or line.foreign or line.monospaced or is_or(before):
        return False
    if any(is_labelled(other) or not other.is_prose or other.text.endswith("?") for other in rest):
        return False
    if _is_title(line, max(text_size, start.line.size)):
        return True
    if is_wrapped(before, line) or before.text.endswith(":") or not line.text.lstrip("([*")[:1].isupper():
        return False
    words = " ".join(other.text for other in rest)
    if len(words) < 40 and line.page > before.page and line.indent > 100 and not before.masked[-1:].islower():
        return not line.text.endswith(".") and "¤" not in line.masked  # centred at the top of the next page
    if speaks_of_marks(words) and re.search(r"(?i)\beach\b|\bquestions\b", words) and not ANSWER.match(own[-1].text):
        return True
    stands_out = line.share(BOLD) > 0.9 and all(other.share(BOLD) < 0.5 for other in own if len(other.text) > 15)
    is_outdented = bool(line.page) and line.indent < start.line.indent + 2 < start.opening.indent - 8
    if DIRECTIVE.match(line.text):
        leads_on = words.rstrip("-– ").endswith(":") or bool(re.search(r"(?i)\bfollowing(?: questions)?\W*$", words))
        is_general = bool(re.search(r"(?i)\b(?:questions|blanks|true or false|following)\b", words))
        return leads_on or (is_general and (stands_out or is_outdented))
    is_finished = before.text.endswith((".", "?")) or not before.is_prose or bool(label_of(before))
    return len(rest) < 3 and stands_out and is_finished and looks_like_a_title(line)
