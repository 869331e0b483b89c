"""What a paper says between its questions: sections, marks, and passages or options that questions share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from questionbank.content.numerals import COUNTS

from ..types import Line
from ..wording import DIRECTIONS, END_OF_PAPER, GROUP, HEADING, INSTRUCTION, NUMBER, QUESTION_RANGE
from .options import Options, find_options

_WORDS = {word: float(value) for value, word in enumerate(COUNTS[:10], 1)} | {"half": 0.5}
_AMOUNT = rf"(\d{{1,2}}(?:\.5)?|{'|'.join(_WORDS)})"
_UNIT = r"(?:mark|credit)s?"
_EACH = re.compile(
    rf"\b{_AMOUNT}[ -]*marks?\)?,? each"
    rf"|\b(?:each|every|a correct)\b[^.]{{0,40}}?\b(?:carr\w+|of|worth|is for|receives?)\s+{_AMOUNT} {_UNIT}"
    rf"|\b(?:carry|carrying|carries)\s+{_AMOUNT} marks?",
    re.IGNORECASE,
)
_PRODUCT = re.compile(r"(\d{1,2}) ?[x×X] ?(\d{1,2}) ?= ?\d{1,3}")
_SECTION_NAME = re.compile(r"\b(?i:section)\s*[-–]?\s*([A-H])\b")
_CASE = re.compile(r"\b(?:case|source|passage)[- ]*(?:study|based)", re.IGNORECASE)
_ASSERTION = re.compile(r"assertion", re.IGNORECASE)
_SHARES_MATERIAL = re.compile(r"\b(?:read|study|passage|information|use the|base your|refer|given below)\b", re.I)
_ABOUT_QUESTIONS = re.compile(r"answer (?:type )?questions|multiple choice|based questions|internal choice", re.I)
_CHOICES = re.compile(r"(?:choose|tick|select|circle)\b.{0,25}\b(?:correct|right|best)|multiple.choice|MCQ", re.I)
_KINDS = {"FILL_BLANK": r"fill (?:in|up) the blank", "TRUE_FALSE": r"true (?:or|/) ?false", "ONE_WORD": r"in one word"}


@dataclass
class Shared:
    first: int
    last: int
    passage: list[Line] = field(default_factory=list)
    options: Options | None = None
    kind: str = ""


@dataclass
class Directions:
    """The state of the paper at the current question."""

    section: str = ""
    module: str = ""
    case_studies: bool = False
    choice_marks: float | None = 0  # what the last question was worth, if it had options; otherwise 0
    assertion_options: Options | None = None
    shared: list[Shared] = field(default_factory=list)
    section_marks: dict[str, float] = field(default_factory=dict)
    range_marks: list[tuple[int, int, float]] = field(default_factory=list)
    products: dict[str, tuple[int, int]] = field(default_factory=dict)  # "5 × 2 = 10": count and marks, in any order

    def marks_for(self, number: int) -> float | None:
        ranged = [marks for first, last, marks in self.range_marks if first <= number <= last]
        return ranged[-1] if ranged else self.section_marks.get(self.section)

    def shared_with(self, number: int) -> Shared | None:
        return next((shared for shared in reversed(self.shared) if shared.first <= number <= shared.last), None)

    def restart(self) -> None:
        self.shared, self.range_marks = [], []

    def read(self, lines: Sequence[Line], following: int) -> list[Line]:
        """Takes in the lines before question `following`, and returns those that no question will hold."""
        lines = [line for line in lines if not line.foreign]
        start = 0
        for index, line in enumerate(lines):
            if (heading := HEADING.match(line.masked)) and is_heading(line):
                start = index
                self._enter(heading["kind"].lower(), heading["name"])
            elif following == 1 and index >= len(lines) - 2 and (group := GROUP.match(line.masked)):
                start = index
                self._enter("section", group["name"])
        self._read_marks(" ".join(line.text for line in lines[:start]), general=True)
        own = lines[start:]
        text = " ".join(line.text for line in own)
        self._read_marks(text, general=not self.section)
        if len(text) < 700 and not re.search("general instructions", text, re.IGNORECASE):
            self.case_studies |= bool(_CASE.search(text))
        if len(text) < 300 and _CHOICES.search(text):
            self.choice_marks = self.marks_for(following)
        used = self._read_shared(own, following)
        return [line for line in lines if not any(line is other for other in used)]

    def _enter(self, kind: str, name: str) -> None:
        if kind == "module":
            self.module = name
        elif name != self.section:
            self.section, self.case_studies, self.choice_marks = name, False, 0

    def _read_marks(self, text: str, *, general: bool) -> None:
        section, span = "" if general else self.section, None
        for sentence in re.split(r"(?<=[a-z)]{2}\.)\s+(?=[A-Z(\d])(?<!nos\. )|(?=\bSection\b)", text):
            named, ranged = _SECTION_NAME.search(sentence), QUESTION_RANGE.search(sentence)
            section, span = named[1] if named else section, ranged or (None if named else span)
            found = list(_EACH.finditer(sentence))
            amounts = {_amount(match) for match in found}
            if len(amounts) == 1 and span:
                self.range_marks.append((int(span[1]), int(span[2]), amounts.pop()))
            elif len(amounts) == 1 and (section or re.search("each question|all questions", sentence, re.I)):
                self.section_marks[section] = amounts.pop()
            elif not general and (product := _PRODUCT.search(sentence)):
                self.products[section] = (int(product[1]), int(product[2]))

    def _read_shared(self, lines: list[Line], following: int) -> list[Line]:
        starts = [i for i, line in enumerate(lines) if DIRECTIONS.match(line.masked) or _names(line, following)]
        body = lines[starts[0] :] if starts else lines
        text = " ".join(line.text for line in body)
        options = find_options(body) if len(body) < 40 and not any(line.rows for line in body) else None
        options = options if options and len(options.items) >= 4 and not INSTRUCTION.search(text[-200:]) else None
        if options and _ASSERTION.search(text):
            self.assertion_options = options
            return body
        span = next((m for m in QUESTION_RANGE.finditer(text) if int(m[1]) == following < int(m[2])), None)
        if not span:
            return []
        shared = Shared(following, int(span[2]), options=options)
        shared.kind = next((kind for kind, wording in _KINDS.items() if re.search(wording, text, re.IGNORECASE)), "")
        about_the_paper = _EACH.search(text) or _ABOUT_QUESTIONS.search(text)
        if options or (not about_the_paper and not shared.kind and (_SHARES_MATERIAL.search(text) or len(text) > 90)):
            shared.passage = _without_range(options.stem if options else body)
        self.shared.append(shared)
        return body if shared.passage else []


def _amount(match: re.Match[str]) -> float:
    word = (match[1] or match[2] or match[3]).lower()
    return float(_WORDS.get(word) or word)


def _names(line: Line, number: int) -> bool:
    span = QUESTION_RANGE.search(line.masked)
    return bool(span and int(span[1]) == number)


def _without_range(lines: list[Line]) -> list[Line]:
    """The question numbers in "Directions (6-8):" would be wrong on another paper."""
    label = re.match(r"directions?\s*(?:\([^)]*\d[^)]*\))\s*[:.\-–]*", lines[0].masked, re.I) if lines else None
    return [lines[0].cut(label.end()), *lines[1:]] if label else lines


def is_heading(line: Line) -> bool:
    text = line.masked
    heading = HEADING.match(text)
    if not heading or len(text) > 90 or text.endswith("?"):
        return False
    return heading["kind"].lower() in ("section", "module") or text[:4].isupper() or not text[heading.end() :].strip()


def opens_group(lines: Sequence[Line], index: int) -> bool:
    """Whether the line heads a group of questions, and is not the last option or part of the one before."""
    group = GROUP.match(lines[index].masked)
    if not group:
        return False
    earlier = chr(ord(group["name"][0]) - 1) if group["name"] in "BCDEFGH" else "I{1,3}"
    above = takewhile(lambda line: not NUMBER.match(line.masked), reversed(lines[max(0, index - 3) : index]))
    return not any(re.match(rf"{earlier}[.)]", line.masked) for line in above)


def ends_question(line: Line, number: int) -> bool:
    """Whether the line begins what lies between this question and the next."""
    text = line.masked
    blank = ("___" in text or "..." in text) and line.indent < 120
    if is_heading(line) or (END_OF_PAPER.match(text) and not blank):
        return True
    if not DIRECTIONS.match(text):
        return False
    span = QUESTION_RANGE.search(text)
    return int(span[1]) > number if span else True
