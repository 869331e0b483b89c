"""A question as every reader, form and generator hands it to the validator."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, SerializerFunctionWrapHandler, model_serializer

from questionbank.base.file_types import JPEG
from questionbank.base.records import InOrder, Json

from . import markup

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
MOST_MARKS = 100  # of one question
DIFFICULTIES = ("easy", "medium", "hard")
BLOOM_LEVELS = ("remember", "understand", "apply", "analyse", "evaluate", "create")


def number(value: float | None) -> float | None:
    """Whole marks without their ".0"."""
    return int(value) if value is not None and value == int(value) else value


class Format(StrEnum):
    MCQ = "MCQ"
    MCQ_ASSERTION_REASON = "MCQ_ASSERTION_REASON"
    VERY_SHORT = "VERY_SHORT"
    SHORT = "SHORT"
    LONG = "LONG"
    CASE_STUDY = "CASE_STUDY"
    FILL_BLANK = "FILL_BLANK"
    TRUE_FALSE = "TRUE_FALSE"
    MATCH = "MATCH"
    ONE_WORD = "ONE_WORD"
    NUMERIC = "NUMERIC"

    @property
    def has_options(self) -> bool:
        return self in (Format.MCQ, Format.MCQ_ASSERTION_REASON)

    @property
    def is_short_form(self) -> bool:
        return self in (Format.FILL_BLANK, Format.TRUE_FALSE, Format.MATCH, Format.ONE_WORD, Format.NUMERIC)

    @property
    def response_type(self) -> str:
        return "multiple_choice" if self.has_options else "student_produced" if self.is_short_form else "written"

    @property
    def label(self) -> str:
        return _FORMATS[self][0]

    @property
    def usual_marks(self) -> float:
        return _FORMATS[self][1]


_FORMATS = {
    Format.MCQ: ("Multiple choice", 1),
    Format.MCQ_ASSERTION_REASON: ("Assertion and reason", 1),
    Format.VERY_SHORT: ("Very short answer", 2),
    Format.SHORT: ("Short answer", 3),
    Format.LONG: ("Long answer", 5),
    Format.CASE_STUDY: ("Case study", 4),
    Format.FILL_BLANK: ("Fill in the blank", 1),
    Format.TRUE_FALSE: ("True or false", 1),
    Format.MATCH: ("Match the columns", 2),
    Format.ONE_WORD: ("One word", 1),
    Format.NUMERIC: ("Numeric answer", 1),
}


def written_format(marks: float | None) -> Format:
    """The format of a written question that says only what it is worth. Marks alone never make a case study."""
    if marks is None or 2 < marks < 4:
        return Format.SHORT
    return Format.VERY_SHORT if marks <= 2 else Format.LONG


class Status(StrEnum):
    VALID = "VALID"
    FLAGGED = "FLAGGED"
    REJECTED = "REJECTED"
    RETIRED = "RETIRED"


class Level(StrEnum):
    INFO = "info"
    WARNING = "warning"  # flags the question
    ERROR = "error"  # rejects it


@dataclass(frozen=True)
class Finding:
    """Something noticed about a question or, in a `Reading`, about a page or file."""

    code: str
    message: str
    level: Level = Level.WARNING
    field: str = ""  # "text", "options", "option_B", "key", "answer_text", "marks", "figures" or "chapter"
    page: int | None = None
    other_id: int | None = None  # the bank's question that this one resembles
    similarity: float | None = None


@dataclass(frozen=True)
class Figure:
    """A picture, known by the hash of its PNG or JPEG bytes. `data` is set until the bank has stored it."""

    sha256: str
    type: str = "figure"
    alt: str = ""
    width_pt: int | float | None = None  # how wide it prints; 90 and 90.0 hash differently, so each stays as it is
    spec: dict[str, Any] | None = field(default=None, hash=False)  # what a drawn diagram was drawn from
    data: Annotated[bytes | None, Field(exclude=True)] = field(default=None, repr=False, compare=False)

    @model_serializer(mode="wrap")
    def _stored(self, usual: SerializerFunctionWrapHandler) -> Json:
        """Stored hashes cover these three even where they are blank."""
        return {"sha256": self.sha256, "type": self.type, "alt": self.alt, **usual(self)}

    @classmethod
    def of(cls, data: bytes, **details: Any) -> Figure:
        return cls(hashlib.sha256(data).hexdigest(), data=data, **details)

    @property
    def extension(self) -> str:
        return "jpg" if (self.data or b"").startswith(JPEG) else "png"

    @property
    def media_type(self) -> str:
        return "image/jpeg" if self.extension == "jpg" else "image/png"


@dataclass
class Content:
    """What a question says. Every text is in the markup of `markup.py`. A part has the same fields."""

    text: str = ""  # the stem; with parts, the words above them
    options: InOrder[str] | None = None  # "A", "B", ... by position; None when there are none
    key: str | None = None  # as given, so that the validator can say what is wrong with it
    answer_text: str = ""  # the explanation or model answer
    accepted: list[str] = field(default_factory=list)  # the right answers of a short form
    pairs: list[tuple[str, str]] = field(default_factory=list)  # MATCH: each left entry with its right one
    format: Format = Format.MCQ
    marks: Annotated[float | None, PlainSerializer(number)] = None
    language: str = ""  # "en", "hi" or "ur"; blank to go by the script
    figures: list[Figure] = field(default_factory=list)  # all pictures, the parts' and answers' too
    passage: str = ""  # a passage or directions that other questions share
    parts: list[Content] = field(default_factory=list)
    parts_to_attempt: int | None = None  # "any N" of the parts
    label: str = ""  # of a part, as printed: "(i)"
    alternative: int = 0  # of a part: 1 when it is the OR of the part before it
    kind: str = ""  # "letter", "editing", "extract", "map work", ...
    word_limit: int | None = None
    # The same question in a second language. It holds its `language` and its words: options under the same letters,
    # parts and pairs in the same order. The key, marks, format and figures are this one's.
    translation: Content | None = None

    @model_serializer(mode="wrap")
    def _stored(self, usual: SerializerFunctionWrapHandler) -> Json:
        """Stored hashes cover the format even where it is the usual one."""
        return {**usual(self), "format": self.format.value}

    @property
    def whole_text(self) -> str:
        """Passage, stem and parts as one text."""
        pieces = [self.passage, self.text]
        for part in self.parts:
            pieces += ["OR" if part.alternative else "", markup.joined(part.label, part.whole_text).strip()]
            pieces += [markup.joined(f"({letter})", text) for letter, text in (part.options or {}).items()]
        return "\n".join(piece for piece in pieces if piece)

    @property
    def whole_answer(self) -> str:
        """Its own explanation, then each part's key and explanation."""
        lines = [self.answer_text]
        for part in self.parts:
            own = [part.key or markup.joined(*part.accepted, by=" or "), part.whole_answer]
            if any(own):
                lines.append(markup.joined(part.label, *own))
        return "\n".join(filter(None, lines))

    @property
    def answer(self) -> str:
        """The text of the keyed option, or blank."""
        return (self.options or {}).get(self.key or "", "")

    def texts(self) -> list[str]:
        """Every piece of markup in the question, its answers included."""
        own = [self.passage, self.text, *(self.options or {}).values(), self.answer_text, *self.accepted]
        own += [entry for pair in self.pairs for entry in pair]
        inner = [*self.parts, self.translation] if self.translation else self.parts
        return [text for text in own if text] + [text for content in inner for text in content.texts()]

    def formulas(self) -> list[str]:
        return [latex for text in self.texts() for latex in markup.formulas(text)]

    def pictures(self) -> list[str]:
        """The hashes that its texts refer to, in order, each once."""
        return list(dict.fromkeys(sha256 for text in self.texts() for sha256 in markup.pictures(text)))

    def loose_figures(self) -> list[Figure]:
        """Those that no text refers to."""
        placed = self.pictures()
        return [figure for figure in self.figures if figure.sha256 not in placed]

    def answer_figures(self) -> list[Figure]:
        """Those that only an answer refers to. A candidate never sees them."""
        if not self.figures:
            return []
        in_answers_only = set(self.pictures()) - set(self.without_answers().pictures())
        return [figure for figure in self.figures if figure.sha256 in in_answers_only]

    def question_figures(self) -> list[Figure]:
        """Those that print with the question."""
        of_answers = self.answer_figures()
        return [figure for figure in self.figures if figure not in of_answers]

    def without_answers(self) -> Content:
        return replace(
            self,
            answer_text="",
            accepted=[],
            parts=[part.without_answers() for part in self.parts],
            translation=self.translation and self.translation.without_answers(),
        )

    def mapped(self, change: Callable[[str], str]) -> Content:
        """With every piece of markup passed through `change`."""
        return replace(
            self,
            text=change(self.text),
            passage=change(self.passage),
            answer_text=change(self.answer_text),
            options=self.options and {letter: change(text) for letter, text in self.options.items()},
            accepted=[change(text) for text in self.accepted],
            pairs=[(change(left), change(right)) for left, right in self.pairs],
            parts=[part.mapped(change) for part in self.parts],
            translation=self.translation and self.translation.mapped(change),
        )


@dataclass(frozen=True)
class Region:
    """A rectangle in points on the page as it is displayed, from its top left. Pages count from 1."""

    page: int
    bbox: tuple[float, float, float, float]
    role: str = "questions"  # which of a batch's files: "questions" or "answers"


@dataclass
class Origin:
    """Where a question came from: page and rectangle, file and row, generator and seed, or model and links."""

    file: str = ""
    number: str = ""  # as printed: "7" for "Q7."
    alternative: int = 0  # 1 for the second question of an OR pair
    section: str = ""
    module: str = ""
    regions: list[Region] = field(default_factory=list)
    key_regions: list[Region] = field(default_factory=list)
    place: str = ""  # in a file without pages: "row 7", "sheet Maths, row 3"
    external_id: str = ""
    raw_text: str = ""
    details: dict[str, Any] = field(default_factory=dict)  # generator, seed, model, links, concept, ...

    @property
    def page(self) -> int | None:
        return self.regions[0].page if self.regions else None


@dataclass
class Tags:
    """What a question is about. Blank where the source does not say."""

    subject: str = ""
    grade: int | None = None  # the class, 1 to 12
    year: int | None = None
    chapter: str = ""
    topics: list[str] = field(default_factory=list)  # the primary one first
    difficulty: str = ""
    bloom_level: str = ""
    labels: list[str] = field(default_factory=list)
    estimated: set[str] = field(default_factory=set)  # the names of the fields above that a machine filled in


@dataclass
class Draft:
    content: Content
    origin: Origin = field(default_factory=Origin)
    tags: Tags = field(default_factory=Tags)
    confidence: float = 1.0
    findings: list[Finding] = field(default_factory=list)  # the reader's doubts; MALFORMED_INPUT for a non-question
    for_visually_impaired: bool = False  # the alternative to the draft before it
    bank_id: str = ""  # these two are set on one that is exported
    status: str | None = None
    negative_marks: float = 0  # in an export: what a wrong option loses


@dataclass(frozen=True)
class Passage:
    """Text of a file that is in no question: stray lines of a page, or an item of a kind we do not support."""

    text: str
    place: str = ""
    reason: str = ""
    region: Region | None = None


@dataclass
class Inventory:
    """What one input file is."""

    file: str
    role: str  # "questions", "answers" or "mixed"
    sha256: str
    pages: int = 0
    text_bytes: int = 0
    raster_risk: str = "low"
    provenance: dict[str, Any] = field(default_factory=dict)
    page_texts: list[str] = field(default_factory=list, repr=False)  # private: never exported


@dataclass(frozen=True)
class Check:
    """What one check of a whole reading found, in words for the person who uploaded it."""

    name: str  # "count", "marks", "keys" or "coverage"
    passed: bool
    message: str  # "38 questions and 80 marks, as the paper says."
    page: int | None = None  # where the reading and the paper part


@dataclass
class Reading:
    """All that a reader made of an input."""

    drafts: list[Draft] = field(default_factory=list)
    sources: list[Inventory] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)  # about a page or the file, not one question
    stray: list[Passage] = field(default_factory=list)
    unsupported: list[Passage] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    key_sets: list[str] = field(default_factory=list)  # the sets that a key has a column for, if it has several
    raw_replies: dict[str, bytes] = field(default_factory=dict, repr=False)  # a cloud reader's JSON, by role; private
