"""A paper as documents: the question paper, its marking scheme, key, blueprint grid and bubble sheet."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from papers.assembly.options import key_of, printed
from papers.assembly.paper import SET_NAMES, Item, PaperContent, Place
from papers.assembly.validator import lacks_answer, shares
from papers.blueprints.model import FORMAT_CODES
from questionbank.content import markup
from questionbank.content.draft import LETTERS, Content, Figure, Format
from questionbank.content.render.layout import Entry, Row, language_of_content, roman, rows_of, written
from questionbank.content.script import language_of

from . import wording
from .document import Block, Bubbles, Document, Grid, Header, Heading, Instructions, Layout, Letterhead

LINES_PER_MARK = 2
KEY_COLUMNS = 5
MAX_KEY_LENGTH = 24  # of a short form's answer on the one-page key
_OR = {"hi": "अथवा", "ur": "یا"}
_FIGURE_NAME = re.compile(r"\b(Fig(?:ure|\.)?\s?)(\d+(?:\.\d+)?)\b")


def header_of(paper: PaperContent, letterhead: Letterhead, label: str = "", *, candidate_lines: bool = False) -> Header:
    blueprint = paper.blueprint
    subject = blueprint.subject + (f" ({blueprint.subject_code})" if blueprint.subject_code else "")
    mixed = all(section.subject for section in blueprint.sections)
    return Header(
        letterhead,
        exam=", ".join(filter(None, [blueprint.exam_type, blueprint.academic_year])),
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
    lines = wording.instructions(paper)
    blocks: list[Block] = [Instructions(lines)] if lines else []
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


def question_entry(paper: PaperContent, index: int, layout: Layout) -> Entry:
    place, rows = paper.places[index], list[Row]()
    marks, language = paper.marks_of(place), language_of_content(place.main.content)
    for side, item in enumerate(place.sides):
        content = shown(item)
        if side:
            rows.append(Row(_OR.get(language, "OR"), role="or"))
            if content.passage not in ("", place.main.content.passage):
                rows.append(Row(content.passage))
        rows += rows_of(content, layout.characters, marks, item.order if content.pairs else ())
        if item.vi_alternative:
            rows.append(Row("For visually impaired candidates only, in place of the above:", role="note"))
            rows += rows_of(item.vi_alternative, layout.characters)
    form = place.main.content.format
    if layout.answer_space and not form.has_options and form not in (Format.FILL_BLANK, Format.MATCH):
        rows += [Row(role="space")] * (1 if form.is_short_form else round(marks * LINES_PER_MARK))
    return Entry(f"{paper.numbers()[index]}.", tuple(rows), language, _figures(place))


def shown(item: Item) -> Content:
    """The question as it prints. Options that its stem repeats word for word print once."""
    content = printed(item)
    lines, texts = markup.lines_of(content.text), {" ".join(text.split()) for text in (content.options or {}).values()}
    kept = [line for line in lines if " ".join(re.sub(r"^\s*\(?[A-Ea-e][).]", "", line).split()) not in texts]
    if content.format != Format.MCQ_ASSERTION_REASON or len(lines) - len(kept) != len(texts):
        return content
    return replace(content, text=re.sub(r"(?i)\s*(\\textbf\{)?options:?\}?\s*$", "", "\n".join(kept)))


def _figures(place: Place) -> tuple[Figure, ...]:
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


def marking_scheme(paper: PaperContent, letterhead: Letterhead, layout: Layout, label: str = "") -> Document:
    blocks: list[Block] = []
    for piece in outline(paper):
        if isinstance(piece, Heading):
            blocks.append(piece)
        elif isinstance(piece, int):
            place, rows = paper.places[piece], list[Row]()
            slot = paper.blueprint.at(place.address)[1]
            if slot.attempt < slot.count and (not piece or paper.places[piece - 1].address != place.address):
                note = f"Any {slot.attempt} of the next {slot.count} questions count."
                blocks.append(Entry("", (Row(note, role="note"),)))
            for side, item in enumerate(place.sides):
                if side:
                    rows.append(Row(role="or"))
                rows += answer_rows(item, paper.marks_of(place))
                if item.vi_alternative:
                    rows.append(Row("For visually impaired candidates:", role="note"))
                    rows += _answers(item.vi_alternative, (), None, 0)
            number = f"{paper.numbers()[piece]}."
            blocks.append(Entry(number, tuple(rows), language_of_content(place.main.content), _figures(place)))
    title = ", ".join(filter(None, ["Marking scheme", label]))
    return Document(header_of(paper, letterhead, title), _for_staff(layout), tuple(blocks))


def answer_rows(item: Item, marks: float) -> list[Row]:
    if not _has_some_answer(item.content):
        return [Row("No model answer was recorded for this question.", marks=written(marks), role="note")]
    return _answers(printed(item), item.order, marks, 0)


def _has_some_answer(content: Content) -> bool:
    return not lacks_answer(content) or any(map(_has_some_answer, content.parts))


def _answers(content: Content, order: tuple[str, ...], marks: float | None, depth: int) -> list[Row]:
    lines = [
        markup.joined(_bold(f"({content.key})"), content.answer) if content.answer else "",
        markup.joined(*content.accepted, by=" / "),
        _matches(content, order),
        markup.without_blank_lines(content.answer_text.strip()) if content.answer_text != content.answer else "",
    ]
    text = "\n".join(filter(None, lines))
    parts = [part for part in content.parts if _has_some_answer(part)]
    by_parts = bool(parts) and len(parts) == len(content.parts) and all(part.marks for part in parts) and not text
    rows = [Row(text, content.label if depth else "", depth, written(marks) if marks and not by_parts else "")]
    rows = [] if by_parts and not depth else rows
    for part in parts:
        if part.alternative:
            rows.append(Row(role="or"))
        rows += _answers(part, (), part.marks if by_parts else None, depth + 1)
    if content.parts_to_attempt:
        rows.append(Row(f"Any {content.parts_to_attempt} of these parts count.", depth=depth, role="note"))
    return rows


def _matches(content: Content, order: tuple[str, ...]) -> str:
    column = order or tuple(LETTERS)
    rows = (row for row, (left, _) in enumerate(content.pairs) if left)
    return ", ".join(f"{roman(row + 1)}–{LETTERS[column.index(LETTERS[row])].lower()}" for row in rows)


def _short_key(place: Place) -> str:
    def one(item: Item) -> str:
        content = item.content
        text = key_of(item) if content.options else _matches(content, item.order) or " / ".join(content.accepted)
        return text if content.pairs or len(markup.plain(text)) <= MAX_KEY_LENGTH else "see scheme"

    return " OR ".join(filter(None, map(one, place.sides)))


def answer_key(sets: list[PaperContent], letterhead: Letterhead, layout: Layout) -> Document:
    """Every set's objective answers, side by side."""
    paper = sets[0]
    keys = [[_number(paper, i), *(_short_key(one.places[i]) for one in sets)] for i in range(len(paper.places))]
    keys = [row for row in keys if any(row[1:])]
    across = max(1, min(KEY_COLUMNS if len(sets) < 3 else 3, -(-len(keys) // 10)))
    down = -(-len(keys) // across)
    names = ["Q", *([f"Set {name}" for name in SET_NAMES[: len(sets)]] if len(sets) > 1 else ["Key"])]
    rows = [[_bold(name) for name in names] * across]
    rows += [[cell for key in keys[row::down] for cell in (_bold(key[0]), *key[1:])] for row in range(down)]
    notes = ["Written answers are in the marking scheme."] if len(keys) < len(paper.places) else []
    blocks: list[Block] = [Grid(markup.table(rows))] if keys else []
    blocks += [Entry("", (Row(" ".join(notes), role="note"),))] if notes else []
    size = 10.5 if down <= 25 and len(sets) < 3 else 8
    return Document(header_of(paper, letterhead, "Answer key"), replace(_for_staff(layout), size=size), tuple(blocks))


def _number(paper: PaperContent, index: int) -> str:
    section = paper.blueprint.sections[paper.places[index].address[0]]
    return f"{section.id if paper.restart_numbers else ''}{paper.numbers()[index]}"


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
            Grid(markup.table([[_bold(name) for name in ("Difficulty", "Marks", "Share", "Target")], *mix])),
        ]
    header = header_of(sets[0], letterhead, "Blueprint")
    return Document(header, replace(_for_staff(layout), size=10), tuple(blocks))


def _chapter_table(paper: PaperContent) -> str:
    def chapter(place: Place) -> str:
        return paper.blueprint.at(place.address)[0].subject or place.main.candidate.chapter or "Other"

    def cell(counts: Callable[[Place], bool]) -> str:
        places = [place for place in paper.places if counts(place)]
        return f"{sum(map(paper.marks_of, places)):g} ({len(places)})" if places else "–"

    formats = list(Counter(place.main.content.format for place in paper.places))
    rows = [[_bold(name) for name in ("Chapter", *(FORMAT_CODES[form] for form in formats), "Total")]]
    for name in [*dict.fromkeys([*paper.blueprint.scope, *map(chapter, paper.places)]), None]:
        cells = [
            cell(lambda p, name=name, form=form: name in (None, chapter(p)) and form in (None, p.main.content.format))  # type: ignore[misc]
            for form in (*formats, None)
        ]
        rows.append(
            [markup.literal(name), *cells[:-1], _bold(cells[-1])] if name else [_bold(c) for c in ("Total", *cells)]
        )
    return markup.table(rows)


def bubble_sheet(paper: PaperContent, letterhead: Letterhead, layout: Layout) -> Document | None:
    """One sheet serves every set, since options stand at the same numbers in each."""
    indexes = [index for index, place in enumerate(paper.places) if place.main.content.options]
    if not indexes:
        return None
    letters = LETTERS[: max(len(item.content.options or ()) for item in paper.items())]
    grids = [Bubbles((("Set", SET_NAMES[: paper.set_count]),))] if paper.set_count > 1 else []
    grids.append(Bubbles(tuple((_number(paper, index), letters) for index in indexes)))
    note = Entry("", (Row("Fill one circle for each question, completely, with a blue or black pen.", role="note"),))
    header = header_of(paper, letterhead, "Answer sheet", candidate_lines=True)
    return Document(header, replace(_for_staff(layout), size=10), (note, *grids))


def _for_staff(layout: Layout) -> Layout:
    return Layout(size=11, watermark=layout.watermark)


def _bold(text: str) -> str:
    return rf"\textbf{{{text}}}"
