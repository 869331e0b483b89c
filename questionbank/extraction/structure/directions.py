"""What a paper says between its questions: headings, directions, and the passages or options that questions share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from .. import phrases
from ..types import BOLD, Line, Role, give_role
from ..wording import (
    CLOSING_RULE,
    DIRECTIONS,
    DIRECTIVE,
    EXERCISES,
    GROUP,
    HEADING,
    INSTRUCTION,
    NUMBER,
    PASSAGE,
    QUESTION_RANGE,
    TASK,
    VISUALLY_IMPAIRED,
)
from .headings import is_heading, is_in_title_type, looks_like_a_title, opens_group
from .options import Options, find_options
from .stated import Group, Statements, speaks_of_marks, without_marks
from .typeset import is_wrapped

_I = re.IGNORECASE
SHORTEST_PASSAGE = 150  # characters
SHORTEST_UNANNOUNCED = 400  # of prose that no direction calls a passage
UNTIL_THE_NEXT_HEADING = 10**6
_CASE = re.compile(r"\b(?:case|source|passage)[- ]*(?:study|based)", _I)
_SHARES_MATERIAL = re.compile(
    r"\b(?:read|study|passage|paragraph|information|use the|base your|refer|given below)\b", _I
)
_ABOUT_QUESTIONS = re.compile(
    r"(?:short|long)[- ]answer|answer type|multiple choice|based questions|internal choice"
    r"|(?:options?|answers?) (?:is|are) correct|only one|correct (?:option|answer)",
    _I,
)
_CHOICES = re.compile(
    r"(?:choose|tick|select|circle)\b.{0,25}\b(?:correct|right|best|appropriate)|multiple.choice|MCQ", _I
)
_GENERAL = re.compile(
    r"(?:answer|attempt|solve|do|read|very|short|long|objective|multiple|mcq|case|assertion"
    r"|choose the (?:correct|right|best)|select the|tick)"
    r"|.*\b(?:questions|section|paper|any \w+|(?:correct|right|best) (?:answer|option))\b",
    _I,
)
_KINDS = {
    "FILL_BLANK": r"fill (?:in|up) the blank",
    "TRUE_FALSE": r"true (?:or|/|and) ?false",
    "ONE_WORD": r"in one word",
}
_TAG = re.compile(r"(?:[\[(][^()\[\]]{2,60}[\])]\s*)+|(?:Topic|Chapter|Level|Difficulty|Source|Year)\s*:.{1,60}")
_FOR_THE_VISUALLY_IMPAIRED = re.compile(r"in lieu of.{0,60}\b(?:VI|visually)\b", _I)


@dataclass
class Shared:
    """What the questions from `first` to `last` have in common."""

    first: int
    last: int
    passage: list[Line] = field(default_factory=list)
    options: Options | None = None
    kind: str = ""
    is_announced: bool = True  # a direction says that the passage is for the questions below it


@dataclass
class Directions:
    """The state of the paper at the current question."""

    text_size: float = 10
    section: str = ""
    module: str = ""
    group: Group = field(default_factory=Group)
    stated: Statements = field(default_factory=Statements)
    case_studies: bool = False
    for_visually_impaired: bool = False
    choice_marks: float | None = 0  # what the last question was worth, if it had options; otherwise 0
    assertion_options: Options | None = None
    shared: list[Shared] = field(default_factory=list)
    _has_questions: bool = False
    _is_grouped: bool = False  # the section is a group's letter, as the paper has no other

    def marks_for(self, number: int) -> float | None:
        return self.stated.marks_for(number, self.section, self.group)

    def shared_with(self, number: int) -> Shared | None:
        return next((shared for shared in reversed(self.shared) if shared.first <= number <= shared.last), None)

    def restart(self) -> None:
        self.shared = []
        self.stated.restart()

    def read(self, lines: Sequence[Line], following: int, *, is_head: bool = False) -> None:
        """Takes in the lines before question `following`, and gives a role to each that it understands."""
        give_role((line for line in lines if line.foreign), Role.TRANSLATION, "between questions")
        lines = [line for line in lines if not line.foreign and not (line.is_blank and not line.marks)]
        if not lines:
            return
        label_interlude(lines, self.text_size)
        if is_head:
            give_role((x for x in lines if x.label.role == Role.UNPLACED), Role.HEADING, "above the first question")
        start = self._enter_headings(lines, is_head)
        if is_head or start > 6:
            self.stated.read_general(lines[:start])
        own = lines[start:]
        text = " ".join(line.text for line in own)
        self.for_visually_impaired |= any(_FOR_THE_VISUALLY_IMPAIRED.search(line.text) for line in lines if not is_head)
        if len(text) < 700:
            self.case_studies |= bool(_CASE.search(text))
        if is_head or any(line.label.role in (Role.HEADING, Role.DIRECTION) and not _is_tag(line) for line in own):
            self.shared = [shared for shared in self.shared if shared.last != UNTIL_THE_NEXT_HEADING]
        self._read_shared(own, following)
        self._read_marks([line for i, line in enumerate(own) if _may_state_marks(line, own[i - 1] if i else None)])
        if len(text) < 300 and _CHOICES.search(text):
            self.choice_marks = self.marks_for(following)

    def _read_marks(self, lines: list[Line]) -> None:
        said = Group(self.section)
        self.stated.read_heading(lines, said)
        is_headed = any(line.label.role in (Role.HEADING, Role.DIRECTION) and not _is_tag(line) for line in lines)
        if said != Group(self.section):
            self.group = said
        elif is_headed and self.group.factors and self._has_questions:
            self.group = Group(self.section)  # "5 × 1 = 5" was said of the questions above
        self._has_questions = True

    def _enter_headings(self, lines: list[Line], is_head: bool) -> int:
        """Returns where what concerns the next questions begins: the lines before it are about the whole paper."""
        start = None
        for index, line in enumerate(lines):
            heading, group = HEADING.match(line.text), GROUP.match(line.text)
            if heading and is_heading(line) and not (is_head and _is_among_instructions(lines, index)):
                start = index
                self._enter(heading["kind"].lower(), heading["name"])
            elif group and index >= len(lines) - 3 and opens_group(lines, index) and not INSTRUCTION.search(line.text):
                start = index if start is None else start
                self._enter("group", group["name"])
            elif (
                line.label.role == Role.HEADING and (name := re.match(r"([IVX]{1,4})[.:]\s", line.text)) and not is_head
            ):
                start = index if start is None else start
                self._enter("group", name[1])
            elif EXERCISES.match(line.text) and (name := re.search(r"[\d.]*\d", line.text)):
                start = index
                self._enter("section", name[0])
        if start is not None or not is_head:
            return start or 0
        openings = [i for i, line in enumerate(lines) if _opens_directions(lines, i)]
        return openings[0] if openings else len(lines)

    def _enter(self, kind: str, name: str) -> None:
        if kind == "module":
            self.module = name
        elif kind == "group" and self.section and not self._is_grouped:
            self.group, self.choice_marks = Group(self.section), 0
        elif name != self.section:
            self.section, self.case_studies, self.choice_marks = name, False, 0
            self.group, self._is_grouped = Group(name), kind == "group"

    def _read_shared(self, lines: list[Line], following: int) -> None:
        opening = next((i for i, line in enumerate(lines) if _opens_shared(line, following)), None)
        body = lines[opening or 0 :]
        text = " ".join(line.text for line in body)
        options = _shared_options(body, text)
        if options and "assertion" in text.lower():
            self.assertion_options = options
            give_role(body, Role.DIRECTION, "options for the assertion questions")
            return
        span = next((m for m in QUESTION_RANGE.finditer(text) if int(m[1]) == following < int(m[2])), None)
        shared = Shared(following, int(span[2]) if span else UNTIL_THE_NEXT_HEADING, options=options if span else None)
        shared.kind = next((kind for kind, wording in _KINDS.items() if re.search(wording, text[:200], _I)), "")
        unplaced = [line for line in lines if line.label.role == Role.UNPLACED]
        if shared.options:
            shared.passage = shared.options.stem
        elif opening is not None and _is_passage(body, text, has_range=bool(span)):
            shared.passage = body
        elif sum(len(line.text) for line in unplaced) > SHORTEST_UNANNOUNCED:
            shared.passage, shared.is_announced = unplaced, False
        elif not shared.kind:
            shared.passage = _own_task(lines)
        if shared.passage or shared.options:
            give_role(body if shared.options else shared.passage, Role.PASSAGE, "shared by the questions below it")
            shared.passage = _without_label([*map(_without_product, shared.passage[:2]), *shared.passage[2:]])
        if shared.passage or shared.options or shared.kind:
            self.shared.append(shared)


def label_interlude(lines: Sequence[Line], text_size: float) -> None:
    """Gives a role to each line between two questions that shows what it is. A wrapped line has its paragraph's."""
    ended = False
    for index, line in enumerate(lines):
        role, rule = _role_of(line, text_size)
        ended = (role == Role.RUNNING_TEXT and rule == "an ending") or (ended and not is_heading(line))
        before = lines[index - 1] if index else None
        if role == Role.UNPLACED and ended:
            role, rule = Role.RUNNING_TEXT, "after an ending"
        elif role == Role.UNPLACED and before and _goes_on(before, line):
            role, rule = before.label.role, before.label.rule
        give_role([line], role, rule)


def _goes_on(before: Line, line: Line) -> bool:
    """A direction may list its points, but nothing that reads like a question."""
    number = NUMBER.match(line.text)
    words = line.text[number.end() :] if number else line.text
    if line.text[:1].islower() and is_wrapped(before, line):
        return True
    if line.text.endswith("?") or TASK.match(words) or (number and number["prefix"]):
        return False
    is_listed = before.label.role == Role.DIRECTION and line.is_prose and len(line.text) < 130
    return is_wrapped(before, line) or is_listed


def _role_of(line: Line, text_size: float) -> tuple[Role, str]:
    text = line.masked
    if line.is_blank:
        return Role.MARKS, "in the margin"
    if is_heading(line) or GROUP.match(text) or EXERCISES.match(text):
        return Role.HEADING, "names a section or group"
    if phrases.ENDING.match(text) or CLOSING_RULE.match(text):
        return Role.RUNNING_TEXT, "an ending"
    if phrases.ADVERT.search(text) or phrases.FURNITURE.match(text) or phrases.CONTINUATION.match(text):
        return Role.RUNNING_TEXT, "a publisher's phrase outside the questions"
    if _is_directive(line) or INSTRUCTION.search(text) or speaks_of_marks(text) or VISUALLY_IMPAIRED.match(text):
        return Role.DIRECTION, "worded as a direction"
    if _is_tag(line):
        return Role.HEADING, "a tag"
    is_short_and_bold = len(text) < 60 and line.share(BOLD) > 0.9 and not text.endswith((".", "?"))
    if is_in_title_type(line, text_size) or looks_like_a_title(line) or is_short_and_bold:
        return Role.HEADING, "set as a title"
    return Role.UNPLACED, ""


def _may_state_marks(line: Line, before: Line | None) -> bool:
    """Of a passage, only the direction that opens it may."""
    opens_passage = before is None or before.label.role != Role.PASSAGE
    return line.label.role != Role.PASSAGE or opens_passage or _is_directive(line) or bool(line.marks)


def _is_tag(line: Line) -> bool:
    return bool(_TAG.fullmatch(line.text))


def _is_directive(line: Line) -> bool:
    text = line.masked
    if text.endswith("?"):
        return False
    is_plural = re.search(r"(?i)following|questions|blanks|true|below|:\W*$", text)
    return bool(DIRECTIONS.match(text) or PASSAGE.match(text) or (DIRECTIVE.match(text) and is_plural))


def _is_among_instructions(lines: Sequence[Line], index: int) -> bool:
    """ "Section A has 20 questions" in the general instructions is no heading."""
    return any(INSTRUCTION.search(line.text) and re.match(r"\(?\w{1,4}[.)]\s", line.text) for line in lines[index:][:4])


def _opens_directions(lines: Sequence[Line], index: int) -> bool:
    """At the head of a paper: whether the line begins what the first questions share, or are told to do."""
    line = lines[index]
    if re.search(r"(?i)instructions?", line.text) or _is_among_instructions(lines, index):
        return False
    if PASSAGE.match(line.text) or re.match(r"(?i)directions?\b", line.text):
        return True
    is_last = index >= len(lines) - 2
    if span := QUESTION_RANGE.search(line.text):
        is_instruction = speaks_of_marks(line.text) or re.match(r"\(?\w{1,4}[.)]\s|[•●]", line.text)
        opens_passage = PASSAGE.match(line.text[span.end() :].lstrip(" :.)-–"))
        return span[1] == "1" and (is_last or not is_instruction or bool(opens_passage))
    if re.search(r"(?i)assertion", line.text) and not re.match(r"\(?(?:\d+|[ivx]+)[.)]\s", line.text):
        return len(lines) - index < 15 and not speaks_of_marks(line.text)
    if is_last and speaks_of_marks(line.text) and re.search(r"(?i)each\)|=", line.text):
        return not NUMBER.match(line.text)
    words = re.sub(r"^Q\.? ?1\W+(?:\(i\) )?", "", line.text)  # "Q.1" may only direct the choices under it
    return is_last and bool(DIRECTIVE.match(words) or DIRECTIONS.match(words))


def _opens_shared(line: Line, following: int) -> bool:
    span = QUESTION_RANGE.search(line.masked)
    return bool(DIRECTIONS.match(line.masked) or PASSAGE.match(line.masked) or (span and int(span[1]) == following))


def _shared_options(body: list[Line], text: str) -> Options | None:
    if len(body) >= 40 or any(line.rows for line in body) or INSTRUCTION.search(text[-200:]):
        return None
    options = find_options(body)
    return options if options and len(options.items) >= 4 else None


def _is_passage(body: list[Line], text: str, *, has_range: bool) -> bool:
    has_exhibit = any(not line.is_prose for line in body)
    if PASSAGE.match(body[0].masked) or any(PASSAGE.match(line.masked) for line in body[1:4]):
        return has_exhibit or len(text) > SHORTEST_PASSAGE or has_range
    if has_range and len(text) > SHORTEST_UNANNOUNCED and _SHARES_MATERIAL.search(body[0].masked):
        return True  # whatever its direction says of marks
    if speaks_of_marks(text) or _ABOUT_QUESTIONS.search(text) or any(re.search(w, text, _I) for w in _KINDS.values()):
        return False
    if has_range:
        return has_exhibit or bool(_SHARES_MATERIAL.search(text)) or len(text) > 90
    return bool(re.match(r"(?i)directions?\b", text)) and not INSTRUCTION.search(text)


def _own_task(lines: list[Line]) -> list[Line]:
    """A group's "Write the opposite of each word", without which its items ask nothing."""
    for line in lines[-1:]:
        group = GROUP.match(line.masked)
        task = line.cut(group.start("task")) if group else line
        if (group or _is_directive(line)) and DIRECTIVE.match(task.text) and not _GENERAL.match(task.text):
            return [without_marks(task)]
    return []


def _without_product(line: Line) -> Line:
    """The "5 × 1 = 5" after a direction is about the marks."""
    product = re.search(r"(?<=[.:)।])\s+\d{1,2} ?[x×X] ?\d{1,2} ?= ?\d{1,3}$", line.masked)
    return line.cut(0, product.start()) if product else line


def _without_label(lines: list[Line]) -> list[Line]:
    """The question numbers in "Directions (6-8):" would be wrong on another paper."""
    label = re.match(r"directions?\s*(?:\([^)]*\d[^)]*\))\s*[:.\-–]*", lines[0].masked, _I) if lines else None
    return [lines[0].cut(label.end()), *lines[1:]] if label else lines
