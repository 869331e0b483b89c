"""An approved paper as a marker sees it: what stands at each number of each set, and what earns its marks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from papers.assembly.languages import lettering_in
from papers.assembly.paper import SET_NAMES, Address, PaperContent
from papers.assembly.sets import all_sets
from questionbank.content.draft import LETTERS
from questionbank.content.words import words_in

OR = " OR"  # after a number, it names the second question of an either-or pair


@dataclass(frozen=True)
class Ruling:
    """What the teacher has decided about one question since the exam. Letters are the bank's."""

    accepted: tuple[str, ...] = ()
    is_dropped: bool = False


@dataclass(frozen=True)
class Question:
    """One question as one set prints it. Its "printed" letters are A, B, C… by position; people see them `shown`."""

    id: str
    label: str  # "7", "7 OR", or "B2" where numbers restart
    marks: float
    bank_letters: Mapping[str, str]  # the bank's letter for each printed one; empty for a written question
    accepted: tuple[str, ...]  # printed letters
    is_dropped: bool
    chapter: str
    topics: tuple[str, ...]
    lettering: str = "en"  # the language of its options' letters
    printed_label: str = ""  # "ख2" for "B2", on a Hindi paper

    @property
    def has_options(self) -> bool:
        return bool(self.bank_letters)

    @property
    def name(self) -> str:
        """ "Q7", or "B2" where numbers restart."""
        label = self.printed_label or self.label
        return f"Q{label}" if label[0].isdigit() else label

    @property
    def key(self) -> str:
        return self.shown(self.accepted, " or ")

    @property
    def letter_range(self) -> tuple[str, str]:
        return self.shown(min(self.bank_letters)), self.shown(max(self.bank_letters))

    def shown(self, letters: Iterable[str], between: str = "") -> str:
        """In the paper's own script: क or الف for A."""
        if self.lettering != "en":
            between = between or " "
        return between.join(map(words_in(self.lettering).letter, letters))

    def printed_letter(self, bank_letter: str) -> str:
        return next(printed for printed, own in self.bank_letters.items() if own == bank_letter)


@dataclass(frozen=True)
class Number:
    """A numbered question, with its OR if it has one."""

    column: int  # the index of the same number in set A, or of the one that it stands in for
    sides: tuple[Question, ...]


@dataclass(frozen=True)
class Run:
    """Numbers of which a student answers `attempt`."""

    numbers: tuple[Number, ...]
    attempt: int

    def offers_choice(self, number: Number) -> bool:
        return self.attempt < len(self.numbers) or len(number.sides) > 1


@dataclass(frozen=True)
class SetKey:
    runs: tuple[Run, ...]

    @cached_property
    def questions(self) -> dict[str, Question]:
        """By label, in printed order."""
        return {side.label: side for run in self.runs for number in run.numbers for side in number.sides}

    @cached_property
    def total(self) -> float:
        """A dropped question leaves the total, unless another could be answered in its place."""
        total = 0.0
        for run in self.runs:
            standing = [number for number in run.numbers if run.offers_choice(number) or not number.sides[0].is_dropped]
            total += sum(sorted((number.sides[0].marks for number in standing), reverse=True)[: run.attempt])
        return total


@dataclass(frozen=True)
class Key:
    sets: Mapping[str, SetKey]
    negative_marks: float

    @cached_property
    def labels(self) -> list[str]:
        """Those of every set, in printed order. A shuffled set may have its ORs at other numbers."""
        everywhere = {label for one in self.sets.values() for label in one.questions}
        mains = [label for label in self.sets["A"].questions if not label.endswith(OR)]
        return [label for main in mains for label in (main, main + OR) if label in everywhere]

    @cached_property
    def questions(self) -> dict[str, tuple[str, Question]]:
        """By id: the first set that prints each question, and how it does."""
        found: dict[str, tuple[str, Question]] = {}
        for name, one in self.sets.items():
            for question in one.questions.values():
                found.setdefault(question.id, (name, question))
        return found


def label_of(paper: PaperContent, index: int, side: int = 0, *, language: str = "en") -> str:
    """What is stored goes by the English one."""
    section = paper.blueprint.sections[paper.places[index].address[0]]
    prefix = words_in(language).letter(section.id) if paper.restart_numbers else ""
    return f"{prefix}{paper.numbers()[index]}{OR if side else ''}"


def key_of_paper(paper: PaperContent, rulings: Mapping[str, Ruling]) -> Key:
    columns = {place.main.id: index for index, place in enumerate(paper.places)}
    sets = {name: _set_key(one, columns, rulings) for name, one in zip(SET_NAMES, all_sets(paper), strict=False)}
    return Key(sets, paper.blueprint.negative_marks)


def _set_key(paper: PaperContent, columns: Mapping[str, int], rulings: Mapping[str, Ruling]) -> SetKey:
    by_slot: dict[Address, list[Number]] = {}
    for index, place in enumerate(paper.places):
        sides = tuple(_question(paper, index, side, rulings) for side in range(len(place.sides)))
        by_slot.setdefault(place.address, []).append(Number(columns.get(place.main.id, index), sides))
    runs = (Run(tuple(numbers), paper.blueprint.at(address)[1].attempt) for address, numbers in by_slot.items())
    return SetKey(tuple(runs))


def _question(paper: PaperContent, index: int, side: int, rulings: Mapping[str, Ruling]) -> Question:
    place = paper.places[index]
    item = place.sides[side]
    ruling = rulings.get(item.id, Ruling())
    order = (item.order or tuple(item.content.options)) if item.content.options else ()
    bank_letters = dict(zip(LETTERS, order, strict=False))
    accepted = ruling.accepted or (item.content.key,)
    return Question(
        id=item.id,
        label=label_of(paper, index, side),
        marks=paper.marks_of(place),
        bank_letters=bank_letters,
        accepted=tuple(printed for printed, own in bank_letters.items() if own in accepted),
        is_dropped=ruling.is_dropped,
        chapter=item.candidate.chapter or item.candidate.subject or paper.blueprint.subject,
        topics=item.candidate.topics,
        lettering=lettering_in(item, paper),
        printed_label=label_of(paper, index, side, language=paper.language),
    )
