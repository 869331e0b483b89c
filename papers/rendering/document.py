"""What a printed document holds, before it is set in Word or as a PDF."""

from dataclasses import dataclass, replace

from questionbank.content.render.layout import MARGIN_EM, Entry, texts_of, width_in_characters

PAGE_WIDTH, PAGE_HEIGHT = 595.3, 841.9  # A4, in points
SIDE_MARGIN = 40
GUTTER = 14


@dataclass(frozen=True)
class Layout:
    size: float = 11.5
    columns: int = 1
    answer_space: bool = False
    candidate_lines: bool = True  # name, roll number and date
    watermark: str = ""
    marks_column: bool = True  # a paper whose headings give all its marks needs none

    @property
    def halved(self) -> "Layout":
        """For one of two languages that stand side by side."""
        return replace(self, columns=2)

    @property
    def width(self) -> float:
        """Of one column, in points."""
        return (PAGE_WIDTH - 2 * SIDE_MARGIN - GUTTER * (self.columns - 1)) / self.columns

    @property
    def room(self) -> float:
        """For a question's words, in points."""
        return self.width - (2 if self.marks_column else 1) * MARGIN_EM * self.size

    @property
    def characters(self) -> int:
        return width_in_characters(self.room, self.size)


@dataclass(frozen=True)
class Letterhead:
    school: str = ""
    logo: str = ""  # a picture's hash
    board_line: str = ""
    footer: str = ""  # page numbers follow it


@dataclass(frozen=True)
class Header:
    letterhead: Letterhead
    exam: str  # "First Term, 2025-26"
    subject: str  # "Mathematics (041), Class 10"
    time: str
    marks: str
    label: str = ""  # "Set B", "Marking scheme"
    candidate_lines: tuple[str, ...] = ()  # "Name:", "Roll No.:" and "Date:"
    language: str = "en"  # an Urdu document runs right to left
    page: str = "Page {page} of {pages}"


@dataclass(frozen=True)
class Heading:
    text: str
    note: str = ""
    opens_page: bool = False


@dataclass(frozen=True)
class Instructions:
    heading: str
    lines: tuple[str, ...]  # in a paper of two languages, most have a second line
    is_brief: bool = False  # they run on, without their heading

    @property
    def run_on(self) -> str:
        """A paragraph for each language."""
        pairs = [line.partition("\n") for line in self.lines]
        return "\n".join(" ".join(filter(None, (pair[side] for pair in pairs))) for side in (0, 2)).strip()


@dataclass(frozen=True)
class Grid:
    table: str  # a pipe table


Block = Heading | Instructions | Entry | Grid


@dataclass(frozen=True)
class Document:
    header: Header
    layout: Layout
    blocks: tuple[Block, ...]

    def texts(self) -> list[str]:
        """Every piece of markup."""
        texts: list[str] = []
        for block in self.blocks:
            texts += texts_of(block) if isinstance(block, Entry) else []
            texts += (
                [block.table] if isinstance(block, Grid) else block.lines if isinstance(block, Instructions) else []
            )
        return texts
