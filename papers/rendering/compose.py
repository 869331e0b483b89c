"""A paper as the documents that candidates get: the question paper and the bubble sheet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from papers.assembly.gaps import wanted_in_words
from papers.assembly.options import printed
from papers.assembly.paper import SET_NAMES, Item, PaperContent, Place
from questionbank.content import latex, markup
from questionbank.content.draft import LETTERS, Content, Figure, Format
from questionbank.content.render.layout import (
    Entry,
    Row,
    language_of_content,
    rows_of,
    with_figure_aside,
    written,
)
from questionbank.content.script import language_of

from . import wording
from .document import Block, Bubbles, Document, Header, Heading, Instructions, Layout, Letterhead
from .instructions import instructions, is_short_test

LINES_PER_MARK = 2
LARGE_TYPE = 18
SMALLER = 0.8
_OR = {"hi": "अथवा", "ur": "یا"}
_FIGURE_NAME = re.compile(r"\b(Fig(?:ure|\.)?\s?)(\d+(?:\.\d+)?)\b")


def header_of(paper: PaperContent, letterhead: Letterhead, label: str = "", *, candidate_lines: bool = False) -> Header:
    blueprint = paper.blueprint
    subject = blueprint.subject + (f" ({blueprint.subject_code})" if blueprint.subject_code else "")
    mixed = all(section.subject for section in blueprint.sections)
    return Header(
        letterhead,
        exam=", ".join(filter(None, [paper.name, blueprint.academic_year])),
        subject=f"{subject}, Class {blueprint.grade}"
        if blueprint.grade
        else blueprint.exam
        if mixed
        else f"{blueprint.exam} {subject}",
        time=f"Time allowed: {wording.duration(blueprint.minutes)}",
        marks=f"Maximum marks: {written(paper.total_marks)}",
        label=label,
        candidate_lines=candidate_lines,
    )


def section_heading(paper: PaperContent, index: int) -> Heading:
    section = paper.blueprint.sections[index]
    return Heading(
        f"SECTION {section.id}{f': {section.title}' if section.title else ''}", wording.arithmetic(paper, index)
    )


def outline(paper: PaperContent) -> Iterator[Heading | Row | int]:
    """A paper in printing order: headings, directions and passages, and the index of each question."""
    numbers, section, address = paper.numbers(), -1, None
    for (here, _), run in groupby(enumerate(paper.places), lambda pair: (pair[1].address, pair[1].main.content.format)):
        indexes = [index for index, _ in run]
        if here[0] != section:
            section = here[0]
            yield section_heading(paper, section)
        places, slot = [paper.places[i] for i in indexes], paper.blueprint.at(here)[1]
        if text := wording.direction(slot, places, [numbers[i] for i in indexes], opens_slot=here != address):
            yield Row(text, role="note")
        address = here
        for index, place in zip(indexes, places, strict=True):
            passage = place.main.content.passage
            others = enumerate(paper.places) if passage else ()
            sharing = [i for i, p in others if (p.address[0], p.main.content.passage) == (section, passage)]
            if passage and index == sharing[0]:
                yield Row(wording.passage_lead([numbers[i] for i in sharing], language_of(passage)), role="note")
                yield Row(wording.without_numbers(passage))
            yield index


def question_paper(paper: PaperContent, letterhead: Letterhead, layout: Layout, label: str = "") -> Document:
    has_marks = not all(
        place.main.content.options and place.address[0] in paper.uniform_marks for place in paper.places
    )
    layout, lines = replace(layout, marks_column=has_marks), instructions(paper)
    is_brief = is_short_test(paper) and len(" ".join(lines)) < 3 * layout.characters
    blocks: list[Block] = [Instructions(lines, is_brief)] if lines else []
    figure_numbers: dict[tuple[str, str], int] = {}
    figures = tuple(figure for item in paper.items() for figure in item.content.question_figures())
    pieces = list(outline(paper))
    for position, piece in enumerate(pieces):
        if isinstance(piece, Heading):
            blocks.append(piece)
            continue
        if isinstance(piece, Row):
            entry = Entry("", (piece,), language_of(piece.text), figures)
        else:
            entry = question_entry(paper, piece, layout)
        item = next((paper.places[p].main for p in pieces[position:] if isinstance(p, int)), None)
        if item and item.content.question_figures():
            entry = _renumbered(entry, item.content.passage or item.id, figure_numbers)
        blocks.append(entry)
    return Document(header_of(paper, letterhead, label, candidate_lines=layout.candidate_lines), layout, tuple(blocks))


def large_print(paper: PaperContent, letterhead: Letterhead, layout: Layout, label: str = "") -> Document | None:
    """The copy for visually impaired candidates. Their alternatives describe a figure, which could help the others."""
    if not any(item.vi_alternative for place in paper.places for item in place.sides):
        return None
    replaced = {
        item.id: replace(item, content=item.vi_alternative, order=()) for item in paper.items() if item.vi_alternative
    }
    label = ", ".join(filter(None, ["For visually impaired candidates", label]))
    return question_paper(paper.with_items(replaced), letterhead, replace(layout, size=LARGE_TYPE, columns=1), label)


def typeset(content: Content, paper: PaperContent) -> Content:
    """With units and chemical formulas upright, however they were typed."""

    def upright(formula: str) -> str:
        formula = latex.with_upright_units(formula)
        return formula if "math" in paper.blueprint.subject.lower() else latex.with_upright_elements(formula)

    return content.mapped(lambda text: markup.with_formulas(text, upright))


def question_entry(paper: PaperContent, index: int, layout: Layout) -> Entry:
    place, rows = paper.places[index], list[Row]()
    marks, language = paper.marks_of(place), language_of_content(place.main.content)
    figures = (
        tuple(map(_smaller, figures_of(place)))
        if is_short_test(paper) and layout.size < LARGE_TYPE
        else figures_of(place)
    )
    for side, item in enumerate(place.sides):
        content = shown(item)
        if side:
            rows.append(Row(_OR.get(language, "OR"), role="or"))
            if content.passage not in ("", place.main.content.passage):
                rows.append(Row(content.passage))
        own = rows_of(typeset(content, paper), layout.characters, marks, item.order if content.pairs else ())
        if place.address[0] in paper.uniform_marks and [row.marks for row in own if row.marks] == [written(marks)]:
            own = [replace(row, marks="") for row in own]  # the section's heading has said it
        rows += with_figure_aside(own, figures, layout.room, layout.characters)
    form = place.main.content.format
    if layout.answer_space and not form.has_options and form not in (Format.FILL_BLANK, Format.MATCH):
        rows += [Row(role="space")] * (1 if form.is_short_form else round(marks * LINES_PER_MARK))
    return Entry(f"{paper.numbers()[index]}.", tuple(rows), language, figures)


def _smaller(figure: Figure) -> Figure:
    """Parcha's own drawings stay clear at a smaller size, which keeps a short test on one sheet."""
    return replace(figure, width_pt=figure.width_pt * SMALLER) if figure.spec and figure.width_pt else figure


def shown(item: Item) -> Content:
    """The question as it prints. Options that its stem repeats word for word print once."""
    if item.is_gap:
        return replace(item.content, text=markup.literal(f"[Gap: {wanted_in_words(item)}]"))
    content = printed(item)
    lines, texts = markup.lines_of(content.text), {" ".join(text.split()) for text in (content.options or {}).values()}
    kept = [line for line in lines if " ".join(re.sub(r"^\s*\(?[A-Ea-e][).]", "", line).split()) not in texts]
    if content.format != Format.MCQ_ASSERTION_REASON or len(lines) - len(kept) != len(texts):
        return content
    return replace(content, text=re.sub(r"(?i)\s*(\\textbf\{)?options:?\}?\s*$", "", "\n".join(kept)))


def figures_of(place: Place) -> tuple[Figure, ...]:
    contents = [content for item in place.sides for content in (item.content, item.vi_alternative) if content]
    return tuple(figure for content in contents for figure in content.figures)


def _renumbered(entry: Entry, owner: str, numbers: dict[tuple[str, str], int]) -> Entry:
    """A source's "Figure 3" becomes this paper's next figure number."""

    def renumber(text: str) -> str:
        return _FIGURE_NAME.sub(lambda name: f"{name[1]}{numbers.setdefault((owner, name[2]), len(numbers) + 1)}", text)

    rows = [
        replace(r, text=renumber(r.text), options=tuple((a, renumber(b)) for a, b in r.options)) for r in entry.rows
    ]
    return replace(entry, rows=tuple(rows))


def number_of(paper: PaperContent, index: int) -> str:
    section = paper.blueprint.sections[paper.places[index].address[0]]
    return f"{section.id if paper.restart_numbers else ''}{paper.numbers()[index]}"


def bubble_sheet(paper: PaperContent, letterhead: Letterhead, layout: Layout) -> Document | None:
    """One sheet serves every set, since options stand at the same numbers in each."""
    indexes = [index for index, place in enumerate(paper.places) if place.main.content.options]
    if not indexes:
        return None
    letters = LETTERS[: max(len(item.content.options or ()) for item in paper.items())]
    grids = [Bubbles((("Set", SET_NAMES[: paper.set_count]),))] if paper.set_count > 1 else []
    grids.append(Bubbles(tuple((number_of(paper, index), letters) for index in indexes)))
    note = Entry("", (Row("Fill one circle for each question, completely, with a blue or black pen.", role="note"),))
    header = header_of(paper, letterhead, "Answer sheet", candidate_lines=True)
    return Document(header, replace(for_staff(layout), size=10), (note, *grids))


def for_staff(layout: Layout) -> Layout:
    return Layout(size=11, watermark=layout.watermark)
