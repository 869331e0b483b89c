"""One place of a paper as it prints: its question, or its answer, in each of the paper's languages."""

import re
from collections.abc import Callable
from dataclasses import replace

from papers.assembly.derived import has_stale_steps, without_steps
from papers.assembly.gaps import wanted_in_words
from papers.assembly.languages import lettering_of, versions_of
from papers.assembly.paper import Item, PaperContent, Place
from papers.assembly.validator import lacks_answer
from questionbank.content import latex, markup
from questionbank.content.draft import LETTERS, Content, Figure, Format
from questionbank.content.languages import language_of_content
from questionbank.content.render.layout import (
    Entry,
    Row,
    first_part_beside_the_number,
    roman,
    rows_of,
    with_figure_aside,
    written,
)
from questionbank.content.words import Words, words_in

from . import wording
from .document import Layout
from .instructions import is_short_test

LINES_PER_MARK = 2
LARGE_TYPE = 18
SMALLER = 0.8
Letter = Callable[[str], str]


def typeset(content: Content, paper: PaperContent) -> Content:
    """With units and chemical formulas upright, however they were typed."""

    def upright(formula: str) -> str:
        formula = latex.with_upright_units(formula)
        return formula if "math" in paper.blueprint.subject.lower() else latex.with_upright_elements(formula)

    return content.mapped(lambda text: markup.with_formulas(text, upright))


def letters_for(content: Content, paper: PaperContent) -> Letter:
    return words_in(lettering_of(content, paper)).letter


def figures_of(place: Place) -> tuple[Figure, ...]:
    contents = [content for item in place.sides for content in (item.content, item.vi_alternative) if content]
    return tuple(figure for content in contents for figure in content.figures)


def question_entry(paper: PaperContent, index: int, layout: Layout) -> Entry:
    place = paper.places[index]
    versions = [[shown(content, item) for content in versions_of(item, paper)] for item in place.sides]
    is_in_two = any(len(own) > 1 for own in versions)
    side_by_side = is_in_two and paper.side_by_side and layout.columns == 1
    entry = _question(paper, index, layout.halved if side_by_side else layout, [own[0] for own in versions])
    spaces = _answer_space(place, paper.marks_of(place)) if layout.answer_space else ()
    if not is_in_two:
        return replace(entry, rows=(*entry.rows, *spaces))
    seconds = [_without_shared_figures(own[-1]) for own in versions]
    second = _question(paper, index, layout.halved if side_by_side else layout, seconds)
    if side_by_side:
        first, second = (replace(own, rows=(*own.rows, *spaces)) for own in (entry, second))
        return replace(first, second=second, side_by_side=True)
    return replace(entry, second=replace(second, number="", rows=(*_unmarked(second.rows), *spaces)))


def _question(paper: PaperContent, index: int, layout: Layout, sides: list[Content]) -> Entry:
    place, rows = paper.places[index], list[Row]()
    marks, language, figures = paper.marks_of(place), language_of_content(sides[0]), figures_of(place)
    if is_short_test(paper) and layout.size < LARGE_TYPE:
        figures = tuple(map(_smaller, figures))
    for side, (item, content) in enumerate(zip(place.sides, sides, strict=True)):
        if side:
            rows.append(Row(words_in(language).gettext("OR"), role="or", opens_alternative=True))
            if content.passage not in ("", sides[0].passage):
                rows.append(Row(content.passage))
        order = item.order if content.pairs else ()
        own = rows_of(typeset(content, paper), layout.characters, marks, order, letters_for(content, paper))
        if place.address[0] in paper.uniform_marks and [row.marks for row in own if row.marks] == [written(marks)]:
            own = list(_unmarked(own))  # the section's heading has said it
        rows += with_figure_aside(own, figures, layout.room, layout.characters)
    return Entry(f"{paper.numbers()[index]}.", tuple(rows), language, figures)


def _unmarked(rows: tuple[Row, ...] | list[Row]) -> tuple[Row, ...]:
    return tuple(replace(row, marks="") for row in rows)


def _answer_space(place: Place, marks: float) -> tuple[Row, ...]:
    form = place.main.content.format
    if form.has_options or form in (Format.FILL_BLANK, Format.MATCH):
        return ()
    return (Row(role="space"),) * (1 if form.is_short_form else round(marks * LINES_PER_MARK))


def _without_shared_figures(content: Content) -> Content:
    """A figure on a line of its own prints once, with the first language. One that is all of a text must stay."""

    def without(text: str) -> str:
        kept = [line for line in text.split("\n") if not markup.PICTURE.fullmatch(line.strip())]
        return "\n".join(kept) if any(map(str.strip, kept)) else text

    return replace(content.mapped(without), figures=[])


def _smaller(figure: Figure) -> Figure:
    """Parcha's own drawings stay clear at a smaller size, which keeps a short test on one sheet."""
    return replace(figure, width_pt=figure.width_pt * SMALLER) if figure.spec and figure.width_pt else figure


def shown(content: Content, item: Item) -> Content:
    """Options that the stem repeats word for word print once."""
    if item.is_gap:
        return replace(content, text=markup.literal(f"[Gap: {wanted_in_words(item)}]"))
    lines, texts = markup.lines_of(content.text), {" ".join(text.split()) for text in (content.options or {}).values()}
    kept = [line for line in lines if " ".join(re.sub(r"^\s*\(?[A-Ea-e][).]", "", line).split()) not in texts]
    if content.format != Format.MCQ_ASSERTION_REASON or len(lines) - len(kept) != len(texts):
        return content
    return replace(content, text=re.sub(r"(?i)\s*(\\textbf\{)?options:?\}?\s*$", "", "\n".join(kept)))


def answer_entry(paper: PaperContent, index: int, *, for_students: bool = False) -> Entry:
    """Students get no marks, and no answers to questions that they were not set."""
    place = paper.places[index]
    entries = []
    for version in (0, -1):
        rows: list[Row] = []
        language = language_of_content(versions_of(place.main, paper)[version])
        words = words_in(language)
        for side, item in enumerate(place.sides):
            if side:
                rows.append(Row(words.gettext("OR"), role="or"))
            rows += answer_rows(item, paper.marks_of(place), paper, version, with_steps=not for_students)
            if item.vi_alternative and not for_students and not version:
                rows.append(Row(words.gettext("For visually impaired candidates") + ":", role="note"))
                rows += _answers(typeset(item.vi_alternative, paper), (), None, 0, words, str)
        shown_rows = _unmarked(rows) if for_students else tuple(rows)
        entries.append(Entry(f"{paper.numbers()[index]}.", shown_rows, language, figures_of(place)))
    first, second = entries
    is_news = any(_answers_differ(versions_of(item, paper)) for item in place.sides)
    return replace(first, second=replace(second, number="", rows=_unmarked(second.rows))) if is_news else first


def _answers_differ(versions: list[Content]) -> bool:
    return len({(version.whole_answer, *version.accepted) for version in versions}) > 1


def answer_rows(
    item: Item, marks: float, paper: PaperContent, version: int = 0, *, with_steps: bool = True
) -> list[Row]:
    content = versions_of(item, paper)[version]
    words = words_in(language_of_content(content) if paper.languages else "en")
    if not _has_some_answer(content):
        return [Row(_no_answer(words), marks=written(marks), role="note")]
    if has_stale_steps(item, marks) or not with_steps:
        content = without_steps(content)
    rows = _answers(typeset(content, paper), item.order, marks, 0, words, letters_for(content, paper))
    return first_part_beside_the_number(rows)


def _no_answer(words: Words) -> str:
    return words.gettext("No model answer was recorded for this question.")


def _has_some_answer(content: Content) -> bool:
    return not lacks_answer(content) or any(map(_has_some_answer, content.parts))


def _answers(
    content: Content, order: tuple[str, ...], marks: float | None, depth: int, words: Words, letter: Letter
) -> list[Row]:
    lines = [
        markup.joined(markup.bold(f"({letter(content.key or '')})"), content.answer) if content.answer else "",
        markup.joined(*content.accepted, by=" / "),
        matches(content, order, letter),
        markup.without_blank_lines(content.answer_text.strip()) if content.answer_text != content.answer else "",
    ]
    text = "\n".join(filter(None, lines))
    parts = content.parts if any(map(_has_some_answer, content.parts)) else []
    by_parts = bool(parts) and all(part.marks for part in parts) and not text
    if depth and not text and not parts:
        return [Row(_no_answer(words), content.label, depth, written(marks) if marks else "", role="note")]
    if content.parts and not parts and all(part.marks for part in content.parts):
        either = words.gettext("OR") + " "
        shares = (f"{either if p.alternative else ''}{p.label} {written(p.marks or 0)}" for p in content.parts)
        text += "\n" + words.gettext("Marks of the parts: {marks}", marks=", ".join(shares))
    rows = [Row(text, content.label if depth else "", depth, written(marks) if marks and not by_parts else "")]
    rows = [] if by_parts and not depth else rows
    for part in parts:
        if part.alternative:
            rows.append(Row(words.gettext("OR"), role="or"))
        own = _answers(part, (), part.marks if by_parts else None, depth + 1, words, letter)
        if part.marks and not by_parts:  # the margin holds the whole question's
            worth = f"({wording.marks_in_words(part.marks, words)})"
            own[0] = replace(own[0], text=markup.joined(worth, own[0].text))
        rows += own
    if content.parts_to_attempt:
        note = words.gettext("Any {count} of these parts count.", count=content.parts_to_attempt)
        rows.append(Row(note, depth=depth, role="note"))
    return rows


def matches(content: Content, order: tuple[str, ...], letter: Letter) -> str:
    column = order or tuple(LETTERS)
    rows = (row for row, (left, _) in enumerate(content.pairs) if left)
    return ", ".join(f"{roman(row + 1)}–{letter(LETTERS[column.index(LETTERS[row])]).lower()}" for row in rows)
