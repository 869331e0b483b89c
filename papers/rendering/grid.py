"""The blueprint grid: a paper's marks by chapter, type and difficulty."""

from dataclasses import replace

from papers.assembly.paper import SET_NAMES, PaperContent, Place
from papers.assembly.validator import shares
from papers.blueprints.model import FORMAT_CODES
from questionbank.content import markup

from .compose import for_staff, header_of
from .document import Block, Document, Grid, Heading, Layout, Letterhead


def blueprint_grid(sets: list[PaperContent], letterhead: Letterhead, layout: Layout) -> Document:
    blocks: list[Block] = []
    distinct = sets if sets[0].parallels else sets[:1]
    for name, paper in zip(SET_NAMES, distinct, strict=False):
        prefix = f"Set {name}: " if len(distinct) > 1 else ""
        mix = [
            [s.name.title(), f"{s.marks:g}", f"{s.percent:.0f}%", f"{s.target or 0:.0f}%"]
            for s in shares(paper, "difficulty")
        ]
        blocks += [
            Heading(
                f"{prefix}Marks by chapter and type", "Marks of the numbered questions, with their count in brackets"
            ),
            Grid(_chapter_table(paper)),
            Heading(f"{prefix}Marks by difficulty"),
            Grid(
                markup.table([[markup.bold(name) for name in ("Difficulty", "Marks printed", "Share", "Target")], *mix])
            ),
        ]
    header = header_of(sets[0], letterhead, "Blueprint")
    return Document(header, replace(for_staff(layout), size=10), tuple(blocks))


def _chapter_table(paper: PaperContent) -> str:
    def chapter(place: Place) -> str:
        return paper.blueprint.at(place.address)[0].subject or place.main.candidate.chapter or "Other"

    def cell(places: list[Place]) -> str:
        return f"{sum(map(paper.marks_of, places)):g} ({len(places)})" if places else "–"

    def cells(places: list[Place]) -> list[str]:
        return [
            *(cell([place for place in places if place.main.content.format == form]) for form in formats),
            cell(places),
        ]

    formats = list(dict.fromkeys(place.main.content.format for place in paper.places))
    rows = [[markup.bold(name) for name in ("Chapter", *(FORMAT_CODES[form] for form in formats), "Total")]]
    for name in dict.fromkeys([*paper.blueprint.scope, *map(chapter, paper.places)]):
        *by_format, total = cells([place for place in paper.places if chapter(place) == name])
        rows.append([markup.literal(name), *by_format, markup.bold(total)])
    answered = [
        place
        for address, _, slot in paper.blueprint.slots()
        for place in [place for place in paper.places if place.address == address][: slot.attempt]
    ]
    if offers_choice := len(answered) < len(paper.places):
        rows.append(["Printed, to choose from", *cells(list(paper.places))])
    rows.append([markup.bold(text) for text in ("Total to answer" if offers_choice else "Total", *cells(answered))])
    return markup.table(rows)
