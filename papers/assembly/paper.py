"""A paper as plain values. A revision stores them as they are, so a new field needs a default."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import AliasChoices, AliasPath, Field, PlainSerializer

from papers.blueprints.model import Blueprint, listed
from questionbank.base.records import InOrder, Json
from questionbank.content import mentions
from questionbank.content.draft import Content, Format

Address = tuple[int, int]  # the indexes of a section and of a slot in it
SET_NAMES = "ABCD"
MOST_CHAPTERS_NAMED = 2


class Candidate(NamedTuple):
    """What choosing needs to know of a question. A tuple, because a large bank gives 100,000 of them."""

    id: str
    format: Format
    marks: float | None
    chapter: str
    difficulty: str
    bloom_level: str = ""
    topics: tuple[str, ...] = ()
    subject: str = ""
    year: int | None = None
    labels: tuple[str, ...] = ()
    batches: tuple[int, ...] = ()
    kind: str = ""
    part_marks: tuple[float, ...] = ()
    audited: bool = False
    has_answer: bool = True
    recent: bool = False  # in one of this teacher's recently approved papers
    family: str = ""  # a paper uses at most one of a family
    from_a_paper: bool = False  # it has been set in a real exam
    cost: float = 0  # a supplier's own reluctance, on the scale of the costs in `fit`
    is_practice: bool = False  # on a worksheet, where its idea may come again with other numbers

    @property
    def is_competency_based(self) -> bool:
        """As CBSE counts them: cases, assertions, and whatever asks for more than recall and understanding."""
        is_by_format = self.format in (Format.CASE_STUDY, Format.MCQ_ASSERTION_REASON)
        return is_by_format or self.bloom_level in ("apply", "analyse", "evaluate", "create")


class Unsettled(StrEnum):
    """What may not have followed an edit of its question. It blocks approval until a person has looked."""

    FIGURE = "figure"
    ANSWER = "answer"
    ALTERNATIVE = "alternative"
    TRANSLATION = "translation"


@dataclass(frozen=True)
class Item:
    """A question as this paper holds it: one version's words, its tags at the time, and its options' order."""

    candidate: Annotated[Candidate, PlainSerializer(Candidate._asdict)]  # stored by name, not by position
    content: Content
    version: int | None = None
    order: tuple[str, ...] = ()  # the bank's option letters as printed; for MATCH, the right column's
    vi_alternative: Content | None = None
    source: Json = field(default_factory=dict)
    by_hand: bool = False  # typed or picked by the teacher, who may take it from any upload or year
    unsettled: tuple[Unsettled, ...] = ()
    earlier_ids: tuple[str, ...] = ()  # those that it had before it was edited
    is_gap: bool = False  # no question yet: its candidate says what is wanted

    @property
    def id(self) -> str:
        return self.candidate.id

    @property
    def leans_on_another(self) -> bool:
        return not self.content.passage and bool(mentions.ANOTHER_QUESTION.search(self.content.whole_text))


@dataclass(frozen=True)
class Place:
    """One numbered question. Release 0.1.0 stored its two items as a list, "sides"."""

    address: Address
    main: Annotated[Item, Field(validation_alias=AliasChoices("main", AliasPath("sides", 0)))]
    alternative: Annotated[Item | None, Field(validation_alias=AliasChoices("alternative", AliasPath("sides", 1)))] = (
        None
    )
    locked: bool = False
    asked: bool = False  # changed on request, so a later and vaguer request leaves it alone
    marks: float | None = None  # set by the teacher for this paper, in place of its slot's

    @property
    def sides(self) -> tuple[Item, ...]:
        return (self.main, self.alternative) if self.alternative else (self.main,)

    def with_side(self, side: int, item: Item) -> "Place":
        return replace(self, alternative=item) if side else replace(self, main=item)


@dataclass(frozen=True)
class Position:
    """What one number of a shuffled set holds."""

    place: int  # an index of set A's places
    orders: tuple[tuple[str, ...], ...]  # the `order` of each of its items


@dataclass(frozen=True)
class Exclusion:
    """Chapters or topics that the teacher wants left out of this paper, for as long as they do not lift that."""

    name: str
    chapters: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()

    def covers(self, candidate: Candidate) -> bool:
        is_of_its_chapters = candidate.chapter in self.chapters or candidate.subject in self.chapters
        return is_of_its_chapters or any(topic in self.topics for topic in candidate.topics)


@dataclass(frozen=True)
class Textbook:
    """An upload that holds a chapter's text. Drafts for that chapter must cite it."""

    batch: int
    chapter: str = ""  # blank where it serves every question


@dataclass(frozen=True)
class PaperContent:
    blueprint: Blueprint
    places: tuple[Place, ...]
    seed: int = 0
    parallels: tuple[tuple[Place, ...], ...] = ()  # sets B to D, where they have questions of their own
    shuffles: tuple[tuple[Position, ...], ...] = ()  # sets B to D, where they hold set A's questions in other orders
    restart_numbers: bool = False
    instructions: tuple[str, ...] | None = None  # the teacher's own; None for those worked out from the paper
    instructions_offered: InOrder[str] = field(default_factory=dict)  # those worked out, when the teacher wrote theirs
    series_number: int = 0
    sent_back: tuple[str, ...] = ()  # questions that must not return
    left_out: tuple[Exclusion, ...] = ()
    by_hand: bool = False  # its blueprint follows from its questions, so they can be added and removed
    subject_code: str = ""
    chapter_codes: dict[str, str] = field(default_factory=dict)
    chapter_weights: dict[str, float] = field(default_factory=dict)
    textbooks: tuple[Textbook, ...] = ()
    languages: tuple[str, ...] = ()  # one or two; with none, its headings are English and each question is as written
    side_by_side: bool = False

    @property
    def language(self) -> str:
        return self.languages[0] if self.languages else "en"

    def items(self) -> Iterator[Item]:
        """Every question of every set, and no gap."""
        places = (place for places in (self.places, *self.parallels) for place in places)
        return (item for place in places for item in place.sides if not item.is_gap)

    def gaps(self) -> list[tuple[int, int, Item]]:
        """Each with the index of its place, and its side. A paper with gaps has no parallel sets."""
        sides = (
            (index, side, item) for index, place in enumerate(self.places) for side, item in enumerate(place.sides)
        )
        return [(index, side, item) for index, side, item in sides if item.is_gap]

    def admits(self, candidate: Candidate) -> bool:
        return not any(exclusion.covers(candidate) for exclusion in self.left_out)

    @property
    def chapter_targets(self) -> dict[str, float]:
        """The weight of each chapter that is not left out."""
        weights = self.chapter_weights or dict.fromkeys(self.blueprint.scope, 1.0)
        left_out = {name for exclusion in self.left_out for name in exclusion.chapters}
        return {name: weight for name, weight in weights.items() if name not in left_out}

    def marks_of(self, place: Place) -> float:
        return place.marks or self.blueprint.at(place.address)[1].marks

    def section_total(self, index: int) -> float:
        places = [place for place in self.places if place.address[0] == index]
        changes = sum(self.marks_of(place) - self.blueprint.at(place.address)[1].marks for place in places)
        return self.blueprint.sections[index].total + changes

    @cached_property
    def total_marks(self) -> float:
        return sum(self.section_total(index) for index in range(len(self.blueprint.sections)))

    @cached_property
    def uniform_marks(self) -> dict[int, float]:
        """What each question is worth, for the sections in which all are worth the same."""
        marks: dict[int, set[float]] = {}
        for place in self.places:
            marks.setdefault(place.address[0], set()).add(self.marks_of(place))
        return {section: min(own) for section, own in marks.items() if len(own) == 1}

    @property
    def name(self) -> str:
        """The test's name, with its number in its series or else its one or two chapters."""
        name, chapters = self.blueprint.exam_type, list(self.blueprint.scope)
        if self.series_number:
            return name if name[-1:].isdigit() else f"{name} {self.series_number}"
        names_them = any(chapter.casefold() in name.casefold() for chapter in chapters)
        return f"{name} ({listed(chapters)})" if 0 < len(chapters) <= MOST_CHAPTERS_NAMED and not names_them else name

    @property
    def title(self) -> str:
        return replace(self.blueprint, exam_type=self.name).title[:300]

    @property
    def set_count(self) -> int:
        return 1 + len(self.parallels or self.shuffles)

    def numbers(self) -> list[int]:
        """The printed number of each place."""
        return list(self._numbers)

    @cached_property
    def _numbers(self) -> tuple[int, ...]:
        sections = [place.address[0] for place in self.places]
        return tuple(i + 1 - (sections.index(s) if self.restart_numbers else 0) for i, s in enumerate(sections))

    def name_of(self, index: int, side: int = 0) -> str:
        """A question as a teacher would name it: "Q7", "Q7 (OR)", or "Section B Q2" where numbers restart."""
        name = f"Q{self._numbers[index]}"
        if self.restart_numbers:
            name = f"Section {self.blueprint.at(self.places[index].address)[0].id} {name}"
        return f"{name} (OR)" if side else name

    def with_place(self, index: int, place: Place) -> "PaperContent":
        return replace(self, places=(*self.places[:index], place, *self.places[index + 1 :]))

    def with_items(self, items: dict[str, Item]) -> "PaperContent":
        """The paper with each of `items` in place of the question that has its key as id."""

        def changed(places: tuple[Place, ...]) -> tuple[Place, ...]:
            sides = ([items.get(item.id, item) for item in place.sides] for place in places)
            return tuple(
                replace(place, main=main, alternative=rest[0] if rest else None)
                for place, (main, *rest) in zip(places, sides, strict=True)
            )

        return replace(self, places=changed(self.places), parallels=tuple(map(changed, self.parallels)))

    def turned_to(self, set_index: int) -> "PaperContent":
        """Set A and a parallel set change places, so that any edit can work on it. Doing it twice undoes it."""
        if not set_index:
            return self
        parallels = (*self.parallels[: set_index - 1], self.places, *self.parallels[set_index:])
        return replace(self, places=self.parallels[set_index - 1], parallels=parallels)
