"""What the bank lacks for a blueprint, in a teacher's words."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from papers.blueprints.model import FORMAT_NOUNS, Blueprint, Section, Slot, counted, listed

from .paper import Address

MAX_CHAPTERS_NAMED = 4


@dataclass(frozen=True)
class Shortage:
    address: Address
    section_id: str
    question_format: str
    marks: float
    chapters: tuple[str, ...]
    needed: int
    available: int
    message: str
    remedies: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


class Short(Exception):
    """No paper exists."""

    def __init__(self, shortages: list[Shortage]) -> None:
        super().__init__(" ".join(shortage.message for shortage in shortages))
        self.shortages = shortages


def shortage(blueprint: Blueprint, address: Address, lacking: int, in_bank: int) -> Shortage:
    section, slot = blueprint.at(address)
    usable = slot.printed - lacking
    wanted = " ".join([counted(slot.printed, FORMAT_NOUNS[slot.format]), *_conditions(blueprint, section, slot)])
    message = f"Section {section.id} needs {wanted}; the bank has {in_bank or 'none'}."
    if in_bank > usable:
        message += f" Only {usable} can be used: the others are needed elsewhere in the paper, or are too alike."
    return Shortage(
        address=address,
        section_id=section.id,
        question_format=slot.format.value,
        marks=slot.marks,
        chapters=blueprint.chapters_for(section, slot),
        needed=slot.printed,
        available=usable,
        message=message,
        remedies=tuple(_remedies(blueprint, section, slot, lacking)),
    )


def _conditions(blueprint: Blueprint, section: Section, slot: Slot) -> list[str]:
    chapters = blueprint.chapters_for(section, slot)
    conditions = [
        f"of {counted(slot.marks, 'mark')}" if slot.marks != slot.format.usual_marks else "",
        f"in parts of {'+'.join(f'{marks:g}' for marks in slot.part_marks)}" if slot.part_marks else "",
        f"of the kind “{slot.kind}”" if slot.kind else "",
        f"in {section.subject}" if section.subject else "",
        f"from its {len(chapters)} chapters" if len(chapters) > MAX_CHAPTERS_NAMED else "",
        f"from {listed(chapters, 'or')}" if 0 < len(chapters) <= MAX_CHAPTERS_NAMED else "",
        f"from {section.year}" if section.year else "",
        "from the chosen upload" if section.batch else "",
        f"labelled “{section.label}”" if section.label else "",
        "that have been audited" if blueprint.audited_only else "",
    ]
    return [condition for condition in conditions if condition]


def _remedies(blueprint: Blueprint, section: Section, slot: Slot, lacking: int) -> Iterator[str]:
    yield f"Upload or type {counted(lacking, 'more question')}."
    if blueprint.chapters_for(section, slot):
        yield "Add chapters."
    if section.year or section.batch or section.label or section.skip_topics or blueprint.audited_only:
        yield "Lift the limits on where its questions come from."
    usable = slot.printed - lacking
    if slot.attempt <= usable:
        yield "Offer less choice."
    elif usable:
        yield f"Ask for {usable} instead."
