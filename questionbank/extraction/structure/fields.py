"""Lines that say something about a question and are no part of it: "Marks: 4", "Level: easy", "HARD"."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from questionbank.content.draft import DIFFICULTIES, Tags

from ..types import Label, Line, Role, give_role
from ..wording import ANSWER, PART

FEWEST_QUESTIONS = 3
SHARE = 0.6  # of the questions must have the field
_FIELD = re.compile(r"([A-Z][A-Za-z' ]{2,18}?)\s*:\s*(\S+(?: \S+){0,3})")
_BEFORE_A_FIELD = re.compile(r"(?<!:)\t(?=[A-Z][A-Za-z]{2,12}:\s)")
_OF_THE_QUESTION = re.compile(r"assertion|reason|statement|note|hint|given|conclusion|word|sentence|e\.?g|find", re.I)
_MARKS = re.compile(r"marks?|grading|points?|pts|score|correct marks|weightage", re.IGNORECASE)
_TAG = re.compile(r"(?:^|\t| (?=\[))[\[(]([^()\[\]=]{3,50})[\])]$")
_SAYS_MORE = re.compile(r"\b(?:any|use|take|hint|given|note|or|words?|marks?|true|in|for|the|of)\b|/", re.IGNORECASE)
_ANSWER_SPACE = re.compile(r"^[_.…\s]{30,}$|\t(?:\[\s+\]|\(\s+\))$")
_READ_BY_IMPORT = ("Topic", "Chapter", "Difficulty")  # of a text or Word file


def with_fields_apart(block: Sequence[Line]) -> list[Line]:
    """An answer's line may go on with fields: "ANS: B   PTS: 1   DIF: Easy"."""
    lines = []
    for line in block:
        cuts = [gap.end() for gap in _BEFORE_A_FIELD.finditer(line.masked)] if ANSWER.match(line.masked) else []
        pieces = [line.cut(start, end) for start, end in pairwise([0, *cuts, len(line.text)])]
        lines += (
            [piece.changed(label=Label()) if index else piece for index, piece in enumerate(pieces)] if cuts else [line]
        )
    return lines


def recurring_fields(blocks: Sequence[Sequence[Line]]) -> set[str]:
    counts: Counter[str] = Counter()
    for block in blocks:
        counts.update({found[1] for line in block[1:] if (found := _field(line))})
    return {name for name, count in counts.items() if count >= max(FEWEST_QUESTIONS, SHARE * len(blocks))}


def recurring_tags(blocks: Sequence[Sequence[Line]]) -> set[str]:
    """The words of bracketed tags, such as "[Analysis]" or "(CBSE 2019)", that close several questions."""
    counts: Counter[str] = Counter()
    for block in blocks:
        counts.update({word for line in block if (tag := _tag(line)) for word in _words(tag)})
    return {word for word, count in counts.items() if count >= FEWEST_QUESTIONS}


def _tag(line: Line) -> re.Match[str] | None:
    found = _TAG.search(line.masked) if line.text.endswith((")", "]")) and not line.monospaced else None
    return found if found and not _SAYS_MORE.search(found[1]) and found[1][0].isupper() else None


def _words(tag: re.Match[str]) -> set[str]:
    return set(re.findall(r"[A-Za-z]{3,}", tag[1]))


def without_answer_space(lines: Sequence[Line]) -> list[Line]:
    """Ruled lines to write on, and the empty brackets for a letter, belong to the old paper's layout."""
    kept: list[Line] = []
    for line in lines:
        space = _ANSWER_SPACE.search(line.text) if line.text[-1:] in "_.…)]" else None
        is_gap_to_fill = space and not space.start() and not (kept and re.search(r"(?:[.?)\]]|^)$", kept[-1].text))
        if space and not is_gap_to_fill and not line.monospaced:
            line = line.cut(0, space.start()).changed(marks=line.marks, beside=line.beside)
        kept.append(line)
    return kept


def without_tags(lines: Sequence[Line], words: set[str], tags: Tags) -> list[Line]:
    kept = []
    for line in lines:
        tag = _tag(line) if words else None
        if tag and set() < _words(tag) <= words and not PART.fullmatch(line.cut(0, tag.start()).text):
            tags.labels.append(tag[1].strip())
            line = line.cut(0, tag.start()).changed(marks=line.marks, beside=line.beside)
        kept.append(line)
    return kept


def _field(line: Line) -> re.Match[str] | None:
    found = _FIELD.fullmatch(line.text) if ":" in line.text else None
    if not found or ANSWER.match(line.text) or _OF_THE_QUESTION.match(line.text):
        return None
    return found if line.page or found[1] not in _READ_BY_IMPORT else None


def without_fields(lines: Sequence[Line], names: set[str], tags: Tags) -> list[Line]:
    """What they say goes to the margin, or to `tags`."""
    kept = list(lines[:1])
    for position, line in enumerate(lines[1:], 1):
        found = _field(line) if names else None
        name, value = (found[1], found[2]) if found and found[1] in names else ("", line.text.strip("[]() "))
        is_level = value.lower() in DIFFICULTIES and bool(name or (position < 3 and not lines[0].text))
        if not name and not is_level:
            kept.append(line)
        elif _MARKS.fullmatch(name) and (marks := re.match(r"\+?(\d{1,2}(?:\.5)?)(?!\d)", value)):
            give_role([line], Role.MARKS, "a field under most questions")
            kept.append(line.cut(0, 0).changed(marks=marks[1]))
        else:
            give_role([line], Role.HEADING, "a field under most questions")
            tags.difficulty = value.lower() if is_level else tags.difficulty
    return kept
