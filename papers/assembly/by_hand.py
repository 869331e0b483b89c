"""A paper whose blueprint follows from its questions."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from papers.blueprints.model import Section, Slot
from questionbank.content.draft import LETTERS, Format

from .paper import PaperContent, Place
from .passages import by_passage

_ORDER = sorted(Format, key=lambda form: ["multiple_choice", "student_produced", "written"].index(form.response_type))


def following(paper: PaperContent, places: Iterable[Place]) -> PaperContent:
    """A paper of these questions, with a section for each format."""

    def kind(place: Place) -> tuple[int, float]:
        content = place.main.content
        marks = place.marks or content.marks or content.format.usual_marks
        return _ORDER.index(content.format), min(100, max(0.5, round(marks * 2) / 2))

    sections: list[Section] = []
    placed: list[Place] = []
    for position, of_format in groupby(sorted(places, key=kind), lambda place: kind(place)[0]):
        slots: list[Slot] = []
        for (_, marks), run in groupby(of_format, kind):
            group = by_passage([replace(place, address=(len(sections), len(slots))) for place in run])
            slots.append(Slot(_ORDER[position], marks, len(group), len(group), sum(bool(p.alternative) for p in group)))
            placed += group
        title = "" if _ORDER[position].is_short_form else _ORDER[position].label  # its direction names it
        sections.append(Section(LETTERS[len(sections)], title, tuple(slots)))
    blueprint = replace(paper.blueprint, sections=tuple(sections), total_marks=sum(s.total for s in sections))
    return replace(paper, blueprint=blueprint, places=tuple(placed), parallels=(), by_hand=True)
