"""Lines that head something: a section, a group of questions, a topic, a textbook's exercises."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from ..settings import LARGE_TITLE_SIZE, TITLE_SIZE
from ..types import BOLD, COLOURED, Line, Role, give_role
from ..wording import ANSWER, EXERCISES, GROUP, HEADING, NUMBER, OR_LINE, PART

FEWEST_PROSE_LINES = 40  # outside its exercises, before a file is taken for a textbook
_BOOK_SECTION = re.compile(r"\d{1,2}\.\d{1,2}(?:\.\d)?\s+[A-Z]")
_BOOK_WORDS = re.compile(r"(?:Example|Theorem|Activity|Fig(?:ure|\.)|Table) ?\d|\d{1,2}\.\d{1,2}(?:\.\d)?\s+[A-Z]")
_BOOK_ITEM = re.compile(r"(?:Example|Theorem|Activity) ?\d{1,2}\.\d", re.I)  # numbered by chapter, as only books do
_BOOK_ENDING = re.compile(r"(?:[\d.]+\s+)?(?:summary|what (?:you have|have (?:you|we)) (?:learnt|discussed))\W*$", re.I)


def is_heading(line: Line) -> bool:
    """Of a section, part, module, unit or chapter."""
    heading = HEADING.match(line.text)
    if not heading or len(line.text) > 110 or line.text.endswith("?"):
        return False
    kind = heading["kind"]
    if kind.lower() in ("section", "module") or kind.isupper() or not line.text[heading.end() :].strip():
        return True
    return line.share(BOLD) > 0.9 and kind[0].isupper() and not line.text.endswith(".")


def looks_like_a_title(line: Line) -> bool:
    """By its own letters: a few words in capitals, or in bold with a capital to each."""
    text = line.text
    if not 5 < len(text) < 70 or text.endswith((".", "?", ":", ",")) or not text[0].isupper() or ANSWER.match(text):
        return False
    if text.isupper():
        return True
    return line.share(BOLD) > 0.9 and all(word[0].isupper() for word in re.findall(r"[A-Za-z]{5,}", text))


def usual_size(lines: Sequence[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return sizes.most_common(1)[0][0] if sizes else 10


def is_in_title_type(line: Line, text_size: float) -> bool:
    """Larger than the text, and words rather than a formula, which is often set larger too."""
    if line.size < TITLE_SIZE * text_size or not line.is_prose or len(line.text) > 90:
        return False
    if line.score is not None and not line.share(BOLD):  # a scan's sizes are only estimates
        return False
    is_words = sum(character.isalpha() for character in line.masked) > max(3, 0.6 * len(line.text))
    stands_out = line.size > LARGE_TITLE_SIZE * text_size or line.share(BOLD) > 0.9 or line.share(COLOURED) > 0.9
    return is_words and stands_out and not is_labelled(line)


def is_labelled(line: Line) -> bool:
    """As a part, an option, an answer or an OR."""
    text = line.masked
    return bool(PART.match(text) or ANSWER.match(text) or OR_LINE.fullmatch(text))


def opens_group(lines: Sequence[Line], index: int) -> bool:
    """Whether the line heads a group of questions, and is not the last option or part of the one before."""
    group = GROUP.match(lines[index].text)
    if not group:
        return False
    earlier = chr(ord(group["name"][0]) - 1) if group["name"] in "BCDEFGH" else "I{1,3}"
    above = takewhile(lambda line: not NUMBER.match(line.masked), reversed(lines[max(0, index - 3) : index]))
    return not any(re.match(rf"\(?{earlier}[.)]", line.masked) for line in above)


def exercises_of(lines: Sequence[Line]) -> list[Line] | None:
    """A textbook's exercises, with their headings; None if the lines are no textbook. The rest is its prose."""
    size = usual_size(lines)
    kept: list[Line] = []
    prose: list[Line] = []
    inside = False
    for line in lines:
        stands_out = line.text.isupper() or line.share(BOLD) > 0.9 or line.text.startswith("Exercises")
        if EXERCISES.match(line.text) and stands_out:
            inside = True
        elif inside and _ends_exercises(line, size):
            inside = False
        (kept if inside else prose).append(line)
    signs = sum(bool(_BOOK_WORDS.match(line.text)) for line in prose)
    reads_as_a_book = len(prose) >= FEWEST_PROSE_LINES and signs >= 3
    if not kept or not (reads_as_a_book or any(_BOOK_ITEM.match(line.text) for line in prose)):
        return None
    give_role(prose, Role.PROSE, "outside a textbook's exercises")
    return kept


def _ends_exercises(line: Line, text_size: float) -> bool:
    if _BOOK_ENDING.match(line.text) or re.match(r"(?:Example|Activity) \d", line.text):
        return True
    is_book_section = _BOOK_SECTION.match(line.text) and line.share(BOLD) > 0.9 and not line.text.endswith((".", "?"))
    return bool(is_book_section) or (is_in_title_type(line, text_size) and not NUMBER.match(line.text))
