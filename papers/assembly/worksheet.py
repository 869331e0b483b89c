"""A worksheet runs from easy to hard."""

from dataclasses import replace
from itertools import groupby

from papers.blueprints.model import Section, Slot
from questionbank.content.draft import DIFFICULTIES, LETTERS

from .paper import PaperContent, Place
from .passages import by_passage

TITLES = {"easy": "Warm up", "medium": "Practice", "hard": "Challenge"}


def graded(paper: PaperContent) -> PaperContent:
    """The same questions in a section for each difficulty. A pattern whose sections differ in more than their
    formats, or that offers a choice among questions, keeps its own order."""
    blueprint = paper.blueprint
    limits = {replace(section, id="", title="", slots=()) for section in blueprint.sections}
    if len(limits) > 1 or any(slot.attempt < slot.count for _, _, slot in blueprint.slots()):
        return paper

    def kind(place: Place) -> Slot:
        return replace(blueprint.at(place.address)[1], count=0, attempt=0, alternatives=0)

    def order(place: Place) -> tuple[float, str, tuple[str, ...]]:
        return kind(place).marks, kind(place).format, kind(place).chapters

    sections: list[Section] = []
    places: list[Place] = []
    for difficulty in DIFFICULTIES:
        slots: list[Slot] = []
        of_level = sorted((place for place in paper.places if place.main.candidate.difficulty == difficulty), key=order)
        for slot, run in groupby(of_level, kind):
            own = by_passage([replace(place, address=(len(sections), len(slots))) for place in run])
            choices = sum(place.alternative is not None for place in own)
            slots.append(replace(slot, count=len(own), attempt=len(own), alternatives=choices))
            places += own
        if slots:
            id, title = LETTERS[len(sections)], TITLES[difficulty]
            sections.append(replace(blueprint.sections[0], id=id, title=title, slots=tuple(slots)))
    return replace(paper, blueprint=replace(blueprint, sections=tuple(sections)), places=tuple(places))
