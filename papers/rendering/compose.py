"""A paper as the document that candidates get."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from papers.assembly.languages import versions_of
from papers.assembly.paper import PaperContent
from questionbank.content.render.layout import Entry, Row, written
from questionbank.content.script import language_of
from questionbank.content.words import Words, words_in

from . import wording
from .document import Block, Document, Header, Heading, Instructions, Layout, Letterhead
from .entries import LARGE_TYPE, answer_entry, question_entry
from .instructions import is_short_test, printed_instructions

_FIGURE_NAME = re.compile(r"(\bFig(?:ure|\.)?\s?|(?:चित्र|आकृति|شکل)\s?)(\d+(?:\.\d+)?)\b")


def header_of(paper: PaperContent, letterhead: Letterhead, label: str = "", *, candidate_lines: bool = False) -> Header:
    blueprint, first = paper.blueprint, words_in(paper.language)

    def subject(words: Words) -> str:
        name = words.name(blueprint.subject) + (f" ({blueprint.subject_code})" if blueprint.subject_code else "")
        if blueprint.grade:
            return words.gettext("{subject}, Class {grade}", subject=name, grade=blueprint.grade)
        return blueprint.exam if all(section.subject for section in blueprint.sections) else f"{blueprint.exam} {name}"

    def test(words: Words) -> str:
        """A second language repeats the name alone, without its chapters or its number."""
        name = words.name(blueprint.exam_type)
        if words is first:
            return name + paper.name.removeprefix(blueprint.exam_type)
        return "" if name == blueprint.exam_type and first.name(name) == name else name

    def time(words: Words) -> str:
        return words.gettext("Time allowed: {time}", time=wording.duration(blueprint.minutes, words))

    def marks(words: Words) -> str:
        return words.gettext("Maximum marks: {marks}", marks=written(paper.total_marks))

    return Header(
        letterhead,
        exam=", ".join(filter(None, [wording.in_each(paper, test).removesuffix(" / "), blueprint.academic_year])),
        subject=wording.in_each(paper, subject),
        time="" if blueprint.is_worksheet else time(first),
        marks=marks(first),
        label=wording.label_in(label, first),
        candidate_lines=(first.gettext("Name:"), first.gettext("Roll No.:"), first.gettext("Date:"))
        if candidate_lines
        else (),
        language=paper.language,
        page=first.gettext("Page {page} of {pages}", page="{page}", pages="{pages}"),
    )


def section_heading(paper: PaperContent, index: int) -> Heading:
    section = paper.blueprint.sections[index]

    def name(words: Words) -> str:
        own = words.gettext("SECTION {name}", name=words.letter(section.id))
        is_repeated = words.language != paper.language and words.name(section.title) == words_in(paper.language).name(
            section.title
        )
        return f"{own}: {words.name(section.title)}" if section.title and not is_repeated else own

    return Heading(wording.in_each(paper, name), wording.arithmetic(paper, index))


def outline(paper: PaperContent) -> Iterator[Heading | Entry | int]:
    """A paper in printing order: headings, directions and passages, and the index of each question."""
    numbers, section, address = paper.numbers(), -1, None
    for (here, _), run in groupby(enumerate(paper.places), lambda pair: (pair[1].address, pair[1].main.content.format)):
        indexes = [index for index, _ in run]
        if here[0] != section:
            section = here[0]
            yield section_heading(paper, section)
        places, slot = [paper.places[i] for i in indexes], paper.blueprint.at(here)[1]
        say = partial(wording.direction, slot, places, [numbers[i] for i in indexes], opens_slot=here != address)
        if text := wording.in_each(paper, say, "\n"):
            yield Entry("", (Row(text, role="note"),), paper.language)
        address = here
        for index, place in zip(indexes, places, strict=True):
            passage = place.main.content.passage
            others = enumerate(paper.places) if passage else ()
            sharing = [i for i, p in others if (p.address[0], p.main.content.passage) == (section, passage)]
            if passage and index == sharing[0]:
                yield from _passage(paper, sharing)
            yield index


def _passage(paper: PaperContent, sharing: list[int]) -> Iterator[Entry]:
    """In each language that any of its questions prints in."""
    items, numbers = [paper.places[index].main for index in sharing], paper.numbers()
    texts = {language_of(own.passage): own.passage for item in reversed(items) for own in versions_of(item, paper)}
    for language, text in texts.items():
        lead = wording.passage_lead([numbers[index] for index in sharing], words_in(language))
        yield Entry("", (Row(lead, role="note"),), language)
        yield Entry("", (Row(wording.without_numbers(text)),), language, tuple(items[0].content.question_figures()))


def question_paper(paper: PaperContent, letterhead: Letterhead, layout: Layout, label: str = "") -> Document:
    has_marks = not all(
        place.main.content.options and place.address[0] in paper.uniform_marks for place in paper.places
    )
    layout, lines = replace(layout, marks_column=has_marks), printed_instructions(paper)
    if paper.side_by_side:
        layout = replace(layout, columns=1)
    is_brief = is_short_test(paper) and len(" ".join(lines)) < 3 * layout.characters * max(1, len(paper.languages))
    heading = wording.in_each(paper, lambda words: words.gettext("General Instructions:"))
    blocks: list[Block] = [Instructions(heading, lines, is_brief)] if lines else []
    figure_numbers: dict[tuple[str, str], int] = {}
    pieces = list(outline(paper))
    for position, piece in enumerate(pieces):
        if isinstance(piece, Heading):
            blocks.append(piece)
            continue
        entry = piece if isinstance(piece, Entry) else question_entry(paper, piece, layout)
        item = next((paper.places[p].main for p in pieces[position:] if isinstance(p, int)), None)
        if item and item.content.question_figures():
            entry = _renumbered(entry, item.content.passage or item.id, figure_numbers)
        blocks.append(entry)
    if paper.blueprint.is_worksheet:
        blocks.append(Heading(wording.in_each(paper, lambda words: words.gettext("Answers")), opens_page=True))
        blocks += [_worksheet_answer(paper, index) for index in range(len(paper.places))]
    return Document(header_of(paper, letterhead, label, candidate_lines=layout.candidate_lines), layout, tuple(blocks))


def _worksheet_answer(paper: PaperContent, index: int) -> Entry:
    return replace(answer_entry(paper, index, for_students=True), number=f"{number_of(paper, index)}.")


def large_print(paper: PaperContent, letterhead: Letterhead, layout: Layout, label: str = "") -> Document | None:
    """The copy for visually impaired candidates. Their alternatives describe a figure, which could help the others."""
    if not any(item.vi_alternative for place in paper.places for item in place.sides):
        return None
    replaced = {
        item.id: replace(item, content=item.vi_alternative, order=()) for item in paper.items() if item.vi_alternative
    }
    label = ", ".join(filter(None, ["For visually impaired candidates", label]))
    return question_paper(paper.with_items(replaced), letterhead, replace(layout, size=LARGE_TYPE, columns=1), label)


def _renumbered(entry: Entry, owner: str, numbers: dict[tuple[str, str], int]) -> Entry:
    """A source's "Figure 3" becomes this paper's next figure number."""

    def renumber(text: str) -> str:
        return _FIGURE_NAME.sub(lambda name: f"{name[1]}{numbers.setdefault((owner, name[2]), len(numbers) + 1)}", text)

    rows = [
        replace(r, text=renumber(r.text), options=tuple((a, renumber(b)) for a, b in r.options)) for r in entry.rows
    ]
    return replace(entry, rows=tuple(rows), second=entry.second and _renumbered(entry.second, owner, numbers))


def number_of(paper: PaperContent, index: int) -> str:
    section = paper.blueprint.sections[paper.places[index].address[0]]
    prefix = words_in(paper.language).letter(section.id) if paper.restart_numbers else ""
    return f"{prefix}{paper.numbers()[index]}"


def for_staff(layout: Layout) -> Layout:
    return Layout(size=11, watermark=layout.watermark)
