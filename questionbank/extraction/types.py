"""What the stages hand to one another. Lengths are points from the top left of a page."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from questionbank.content.draft import Figure, Finding, Region

# The style of one character, as bits.
BOLD, ITALIC, UNDERLINE, COLOURED = 1, 2, 4, 8
LATEX = 16  # a fragment of a formula, such as ^{2}
VERBATIM = 32  # finished markup: a whole formula or a picture
UNSURE = 64
UNREADABLE = 128
_STYLES_OF_TYPE = bytes(range(LATEX))
MASK = "¤"  # stands for LATEX and VERBATIM characters, so that no rule finds a label inside a formula

PICTURE = re.compile(r"!\[\]\(page:(\d+):([-\d.:]+)\)")
_ANY_PICTURE = re.compile(r"!\[[^\]]*\]\([^)]*\)")


@dataclass(frozen=True)
class InputFile:
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class CloudReader:
    """Consent to send a file to LlamaParse. `withheld_pages` of the questions file stay on this machine."""

    api_key: str = field(repr=False)
    base_url: str = ""
    withheld_pages: Sequence[int] = ()
    timeout: int = 600  # seconds, for one file
    language: str = ""  # "hi" or "ur", where a scan has no text to tell it by


@dataclass(frozen=True)
class VisionReader:
    """Consent to show a file's scanned pages to a model, except the `withheld_pages`."""

    transcribe: Callable[[str, bytes], str]  # from instructions and a JPEG
    withheld_pages: Sequence[int] = ()


class HintKind(StrEnum):
    QUESTION_START = "question_start"  # the rectangle holds a question's first line; lines like it begin questions too
    RUNNING_TEXT = "running_text"  # the rectangle holds a header or footer, on every page
    ANSWERS_BEGIN = "answers_begin"  # from the rectangle's top, the file holds answers
    MARKS = "marks"  # the questions that begin in the rectangle are each worth `value`
    LEAVE_OUT = "leave_out"  # the rectangle's page holds no questions
    KEY_SET = "key_set"  # of a key with a column for each set, `value` names this paper's; there is no rectangle


@dataclass(frozen=True)
class Hint:
    """What a person says of a paper's layout. The paper is read again with it."""

    kind: HintKind
    region: Region | None = None
    value: str = ""


@dataclass
class KeyEntry:
    """One answer of a key or marking scheme."""

    number: str
    key: str | None = None  # the option's letter by position
    answer_text: str = ""
    section: str = ""
    alternative: int = 0
    run: int = 0  # how often the numbering had restarted before this entry
    regions: list[Region] = field(default_factory=list)
    question_text: str = ""  # where the answers repeat their questions
    unsure: bool = False  # read by OCR with little confidence
    garbled: bool = False  # the maths of its words was not read rightly
    key_set: str = ""  # of a key with a column for each set, the set that this answer is for
    unsure_side: bool = False  # it may hold some of the answer to the other side of its OR
    whole_text: str = ""  # with the letter that it opens with, which may be a part's label and no key
    marks: float | None = None  # what a marking scheme gives for it
    figures: list[Figure] = field(default_factory=list)  # those that its texts refer to


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def cx(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def cy(self) -> float:
        return (self.y0 + self.y1) / 2

    def grown(self, by: float) -> Box:
        return Box(self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by)

    def holds(self, other: Box) -> bool:
        """Whether the other's centre is inside."""
        return self.x0 <= (other.x0 + other.x1) / 2 <= self.x1 and self.y0 <= (other.y0 + other.y1) / 2 <= self.y1

    def covers(self, other: Box) -> bool:
        return self.x0 <= other.x0 and self.y0 <= other.y0 and other.x1 <= self.x1 and other.y1 <= self.y1

    def distance(self, other: Box) -> float:
        return max(self.x0 - other.x1, other.x0 - self.x1, self.y0 - other.y1, other.y0 - self.y1, 0)


NOWHERE = Box(0, 0, 0, 0)


def union(boxes: Iterable[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return Box(min(x0), min(y0), max(x1), max(y1))


@dataclass(slots=True)
class Glyph:
    """A character, or a finished fraction or root."""

    text: str
    x0: float
    x1: float
    y: float  # the baseline
    size: float
    style: int
    top: float
    bottom: float
    spaced: bool = False  # a typed space comes before it
    foreign: bool = False  # in a legacy Hindi or Urdu font
    monospaced: bool = False

    @property
    def box(self) -> Box:
        return Box(self.x0, self.top, self.x1, self.bottom)


class Role(StrEnum):
    """What a piece of text turned out to be. No stage deletes text: it gives it one of these."""

    STEM = "stem"
    OPTION = "option"
    PART = "part"
    MARKS = "marks"
    DIRECTION = "direction"
    PASSAGE = "passage"
    ANSWER = "answer"
    HEADING = "heading"
    RUNNING_TEXT = "running text"
    FIGURE_LABEL = "figure label"
    TRANSLATION = "translation"
    PROSE = "prose"  # a textbook's, around its exercises
    LEFT_OUT = "left out"  # by a person
    UNPLACED = "unplaced"


@dataclass(slots=True)
class Label:
    """A line's role, and the name of the rule that gave it. The slices of a line share its label."""

    role: Role = Role.UNPLACED
    rule: str = ""


@dataclass(slots=True)
class Line:
    """A stretch of text on one baseline, a picture or a table. A tab in the text is a wide gap.

    Lines of plain text have no geometry: their page is 0.
    """

    text: str
    style: bytes
    xs: Sequence[float] = ()  # where each character starts
    box: Box = NOWHERE
    page: int = 0
    y: float = 0
    size: float = 10
    shown: Box | None = None  # on the page as displayed, where deskewing has moved `box`
    column: int = 0
    indent: float = 0  # from the left edge of its column
    room: float | None = None  # left free before the right edge of its column
    rows: list[list[Line]] | None = None  # a table's cells
    cell_lines: list[list[Line]] | None = None  # the pieces of each cell, where a grid holds whole questions
    marks: str = ""  # what the margin says beside it
    total_marks: str = ""  # the whole question's, printed beside its last part's
    beside: Line | None = None  # what a column at the side holds, level with it: marks, an answer or a tag
    translation: Line | None = None  # the same words in Hindi or Urdu, printed level with it
    foreign: bool = False  # in a script that could not be read, or a translation
    score: float | None = None  # how sure OCR is; None for real text
    in_number_column: bool = False
    in_side_column: bool = False
    monospaced: bool = False
    place: int = 0  # the line's number in plain text
    doubts: tuple[Finding, ...] = ()
    label: Label = field(default_factory=Label)

    @classmethod
    def of(cls, text: str, style: int = 0) -> Line:
        return cls(text, bytes([style]) * len(text))

    def changed(self, **changes: Any) -> Line:
        """As `dataclasses.replace`, which is five times slower, and a paper's lines are copied very often."""
        copy = Line(*_values_of(self))
        for name, value in changes.items():
            setattr(copy, name, value)
        return copy

    @property
    def masked(self) -> str:
        return _masked(self.text, self.style) if self.style.translate(None, _STYLES_OF_TYPE) else self.text

    @property
    def is_picture(self) -> bool:
        return self.text.startswith("![") and self.text.endswith(")") and not self.masked.strip(MASK)

    @property
    def is_prose(self) -> bool:
        return self.rows is None and not self.is_picture

    @property
    def is_fenced(self) -> bool:
        """A line of code that its source marked as such. No rule looks inside it."""
        return self.monospaced and not self.masked.strip(MASK) and not self.page

    @property
    def is_blank(self) -> bool:
        return not self.text and not self.rows

    @property
    def plain(self) -> str:
        """Its text for people to read, a table's too."""
        if self.rows:
            return "\n".join("\t".join(cell.plain for cell in row) for row in self.rows)
        return _ANY_PICTURE.sub("[figure]", self.text)

    def share(self, style: int) -> float:
        """The share of its letters and digits that have the style."""
        if not any(own & style for own in set(self.style)):
            return 0
        styles = [s for c, s in zip(self.text, self.style, strict=True) if c.isalnum() and not s & (LATEX | VERBATIM)]
        styles = styles or [s for c, s in zip(self.text, self.style, strict=True) if c != " "]
        return sum(bool(s & style) for s in styles) / len(styles) if styles else 0

    def cut(self, start: int, end: int | None = None) -> Line:
        """A slice without the space around it. The margin's marks stay with the slice that ends the line."""
        end = len(self.text) if end is None else end
        last = end >= len(self.text)
        piece = self.text[start:end]
        start, end = start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        xs, box = self.xs[start:end], self.box
        if xs:
            box = Box(xs[0], box.y0, self.xs[end] if end < len(self.xs) else box.x1, box.y1)
        return self.changed(
            text=self.text[start:end],
            style=self.style[start:end],
            xs=xs,
            box=box,
            indent=self.indent + box.x0 - self.box.x0,
            shown=self.shown or self.box,
            marks=self.marks if last else "",
            total_marks=self.total_marks if last else "",
            beside=self.beside if last else None,
            translation=self.translation if last else None,
        )

    def margin_only(self) -> Line:
        """The line without its words, with what the margin says beside it."""
        return self.cut(len(self.text)).changed(rows=None)

    def cells(self) -> list[Line]:
        return [self.cut(*cell.span()) for cell in re.finditer(r"[^\t]+", self.text)]


_values_of = attrgetter(*(own.name for own in fields(Line)))


@lru_cache(maxsize=4096)
def _masked(text: str, style: bytes) -> str:
    return "".join([MASK if s & (LATEX | VERBATIM) else c for c, s in zip(text, style, strict=True)])


def joined(lines: Sequence[Line], gap: str = " ") -> Line:
    """Several lines as one."""
    if len(lines) < 2:
        return lines[0] if lines else Line.of("")
    xs: list[float] = []
    for line in lines:
        xs += [*(line.xs or [line.box.x0] * len(line.text)), *[line.box.x1] * len(gap)]
    translations = [line.translation for line in lines if line.translation]
    longest = max(lines, key=lambda line: len(line.text) * line.is_prose)
    return lines[0].changed(
        text=gap.join(line.text for line in lines),
        style=bytes(len(gap)).join(line.style for line in lines),
        xs=xs[: len(xs) - len(gap)] if lines[0].page else (),
        box=union(line.box for line in lines),
        shown=union(line.shown or line.box for line in lines),
        y=longest.y,
        size=longest.size,
        room=lines[-1].room,
        translation=joined(translations, gap) if translations else None,
        foreign=any(line.foreign for line in lines),
        monospaced=longest.monospaced,
        score=min((line.score for line in lines if line.score is not None), default=None),
        doubts=tuple(doubt for line in lines for doubt in line.doubts),
    )


def picture_reference(page: int, box: Box, turn: float = 0, blanks: Iterable[Box] = ()) -> str:
    """Stands for a part of a page until it is known to be worth cropping.

    It is to be turned upright by `turn` degrees, and the `blanks` are to be painted white.
    """
    values = (*box, turn, *(edge for blank in blanks for edge in blank))
    return f"![](page:{page}:{':'.join(f'{value:.1f}' for value in values)})"


def give_role(lines: Iterable[Line], role: Role, rule: str) -> None:
    for line in lines:
        line.label.role, line.label.rule = role, rule


def without(lines: Iterable[Line], others: Iterable[Line]) -> list[Line]:
    """By identity: two lines may read alike."""
    taken = set(map(id, others))
    return [line for line in lines if id(line) not in taken]


def picture_line(page: int, box: Box, text: Iterable[Line] = ()) -> Line:
    """`text` is what lies around the picture, and must not show in it."""
    blanks = [piece.box.grown(0.5) for piece in text if piece.is_prose and not box.distance(piece.box)]
    return replace(Line.of(picture_reference(page, box, 0, blanks), VERBATIM), box=box, page=page, y=box.y0)


def regions_of(lines: Iterable[Line], role: str = "questions") -> list[Region]:
    """One rectangle for each column that the lines run through."""
    boxes: dict[tuple[int, int], list[Box]] = {}
    for line in lines:
        if line.page and line.box != NOWHERE:
            boxes.setdefault((line.page, line.column), []).append(line.shown or line.box)
    wholes = [(page, union(group)) for (page, _), group in boxes.items()]
    return [Region(page, (max(0, b.x0 - 2), max(0, b.y0 - 2), b.x1 + 2, b.y1 + 2), role) for page, b in wholes]


@dataclass
class Drawings:
    across: list[Box] = field(default_factory=list)  # horizontal rules
    down: list[Box] = field(default_factory=list)
    shapes: list[Box] = field(default_factory=list)  # curves and slanted lines: the stuff of figures
    rising: list[Box] = field(default_factory=list)  # short steep strokes, as in a drawn root sign
    fills: list[Box] = field(default_factory=list)  # dark rectangles
    highlights: list[Box] = field(default_factory=list)
    images: list[Box] = field(default_factory=list)
    turned_text: list[Box] = field(default_factory=list)  # such as an axis title
    watermarked: bool = False


class View(Protocol):
    """Leads from a page that was turned or straightened to be read, back to the page as it is displayed."""

    def displayed(self, box: Box) -> Box: ...

    @property
    def angle(self) -> float:
        """The turn, anticlockwise in degrees, that sets a crop of the displayed page upright."""


@dataclass
class Page:
    """A page as a reader saw it: pieces of text and drawings. Layout then makes tables and figures of some."""

    number: int
    width: float
    height: float
    pieces: list[Line] = field(default_factory=list)
    drawings: Drawings = field(default_factory=Drawings)
    view: View | None = None
    set_aside: list[Line] = field(default_factory=list)  # pieces whose role layout has settled
    dividers: list[Box] = field(default_factory=list)  # long upright rules, which may part columns
    reader: str = "text"  # "text", "ocr" or "cloud"; "scan" until OCR has run; "foreign" if it could not; "failed"
    ordered: bool = False  # the pieces are whole lines in reading order already
    risks: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    coarse_images: list[Box] = field(default_factory=list)  # with few pixels, and no text on them
    stamp_sizes: set[tuple[int, int]] = field(default_factory=set)  # in pixels, of its logos and watermarks
    text_bytes: int = 0

    def put_aside(self, pieces: Sequence[Line], role: Role, rule: str) -> None:
        if pieces:
            give_role(pieces, role, rule)
            self.set_aside += pieces
            self.pieces = without(self.pieces, pieces)


class PageReader(Protocol):
    """Whatever turns a page into pieces: its text layer, OCR, or a cloud reader's result."""

    def read(self, number: int, clip: Box | None = None) -> Page:
        """Pages count from 1. With `clip`, only what lies in that rectangle is read."""
