"""A blueprint, whichever file shape or form it came from."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from questionbank.base.records import InOrder
from questionbank.content.draft import Format

ALL_TOPICS = "ALL_TOPICS"
ALL_CHAPTERS = "ALL_CHAPTERS"  # for a subject without a syllabus, and for papers over several subjects
LANGUAGES = {"English": "en", "Hindi": "hi", "Urdu": "ur"}  # the subjects that are one
USUAL_MIX = {"easy": 40.0, "medium": 40.0, "hard": 20.0}
COGNITIVE_GROUPS = {
    "remember": "remember_understand",
    "understand": "remember_understand",
    "apply": "apply",
    "analyse": "analyse_evaluate_create",
    "evaluate": "analyse_evaluate_create",
    "create": "analyse_evaluate_create",
}
COMPETENCY_SHARE = 50.0  # per cent of the marks
MINUTES_PER_OBJECTIVE_QUESTION = 1.5
MINUTES_PER_WRITTEN_MARK = 2.4

FORMAT_CODES = {
    Format.MCQ: "MCQ",
    Format.MCQ_ASSERTION_REASON: "AR",
    Format.VERY_SHORT: "VSA",
    Format.SHORT: "SA",
    Format.LONG: "LA",
    Format.CASE_STUDY: "CS",
    Format.FILL_BLANK: "FB",
    Format.TRUE_FALSE: "TF",
    Format.MATCH: "MT",
    Format.ONE_WORD: "OW",
    Format.NUMERIC: "NUM",
}
FORMAT_NOUNS = {
    Format.MCQ: "multiple choice question",
    Format.MCQ_ASSERTION_REASON: "assertion-reason question",
    Format.VERY_SHORT: "very short answer",
    Format.SHORT: "short answer",
    Format.LONG: "long answer",
    Format.CASE_STUDY: "case study",
    Format.FILL_BLANK: "fill-in-the-blank question",
    Format.TRUE_FALSE: "true-or-false question",
    Format.MATCH: "matching question",
    Format.ONE_WORD: "one-word question",
    Format.NUMERIC: "numeric question",
}


@dataclass(frozen=True)
class Slot:
    """A run of like questions in a section."""

    format: Format
    marks: float
    count: int  # numbered questions
    attempt: int  # how many of them a student answers
    alternatives: int = 0  # how many of them have an OR
    kind: str = ""  # "letter", "extract", ...
    word_limit: int | None = None
    part_marks: tuple[float, ...] = ()  # of a case study: (1, 1, 2)
    chapters: tuple[str, ...] = ()  # narrower than the section's

    @property
    def printed(self) -> int:
        return self.count + self.alternatives

    @property
    def choice_type(self) -> str:
        """As policies name it; blank where every printed question is answered."""
        if self.printed == self.attempt:
            return ""
        return "EITHER_OR" if self.count == self.attempt else "ANY_N_OUT_OF_M"

    @property
    def total(self) -> float:
        return self.attempt * self.marks


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    slots: tuple[Slot, ...]
    subject: str = ""  # in a paper over several subjects
    chapters: tuple[str, ...] = ()  # narrower than the paper's
    topic_focus: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()  # Bloom's, in lower case
    natures: tuple[str, ...] = ()
    skip_topics: tuple[str, ...] = ()  # not yet taught
    batch: int | None = None  # draw only from this upload,
    year: int | None = None  # this year,
    label: str = ""  # or this label
    vi_alternative: bool = False

    @property
    def total(self) -> float:
        return sum(slot.total for slot in self.slots)

    @property
    def is_uniform(self) -> bool:
        """A file writes such a section without a list of slots."""
        return len(self.slots) == 1 and not self.slots[0].chapters


@dataclass(frozen=True)
class Blueprint:
    subject: str
    total_marks: float
    sections: tuple[Section, ...]
    exam: str = "CBSE"
    grade: int | None = None
    exam_type: str = "Test"
    duration_minutes: int | None = None
    academic_year: str = ""
    subject_code: str = ""
    scope: InOrder[tuple[str, ...]] = field(default_factory=dict)  # chapter to topics; empty for every chapter
    mix: InOrder[float] = field(default_factory=USUAL_MIX.copy)
    cognitive_mix: InOrder[float] = field(default_factory=dict)
    negative_marks: float = 0
    audited_only: bool = False
    note: str = ""
    is_worksheet: bool = False  # an idea may come again; it runs from easy to hard, with its answers at the back

    def slots(self) -> Iterator[tuple[tuple[int, int], Section, Slot]]:
        """Each slot in printing order, with its address: the indexes of its section and of itself."""
        for section_index, section in enumerate(self.sections):
            for slot_index, slot in enumerate(section.slots):
                yield (section_index, slot_index), section, slot

    def at(self, address: tuple[int, int]) -> tuple[Section, Slot]:
        section = self.sections[address[0]]
        return section, section.slots[address[1]]

    def chapters_for(self, section: Section, slot: Slot) -> tuple[str, ...]:
        """The chapters that a slot draws on; empty for any."""
        return slot.chapters or section.chapters or (() if section.subject else tuple(self.scope))

    @property
    def competency_target(self) -> float | None:
        """CBSE's share of competency-based marks, for a paper that follows a board pattern."""
        has_cases = any(slot.format == Format.CASE_STUDY for _, _, slot in self.slots())
        is_board_pattern = (
            "CBSE" in self.exam.upper() and (self.grade or 0) >= 9 and self.total_marks >= 70 and has_cases
        )
        return COMPETENCY_SHARE if is_board_pattern else None

    @property
    def minutes(self) -> int:
        """The stated duration, or an estimate from the formats, rounded up to a quarter of an hour."""
        if self.duration_minutes:
            return self.duration_minutes
        needed = sum(
            slot.attempt * MINUTES_PER_OBJECTIVE_QUESTION
            if slot.format.response_type != "written"
            else slot.total * MINUTES_PER_WRITTEN_MARK
            for _, _, slot in self.slots()
        )
        return 15 * max(1, math.ceil(needed / 15))

    @property
    def title(self) -> str:
        return f"{f'Class {self.grade}' if self.grade else self.exam} {self.subject}: {self.exam_type}"


def fold(name: str) -> str:
    """A name without its case, punctuation and spacing, for comparing."""
    return " ".join(re.split(r"[\s!-/:-@\[-`{-~–—‘’]+", name.casefold().replace("&", " and "))).strip()


def counted(count: float, noun: str) -> str:
    """ "1 mark", "4 case studies"."""
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{count:g} {noun if count == 1 else plural}"


def listed(names: list[str] | tuple[str, ...], joint: str = "and") -> str:
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else "".join(names)
