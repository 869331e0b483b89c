"""What markers work from: the marking scheme, and the key of all sets."""

from dataclasses import replace

from papers.assembly.derived import has_stale_steps, without_steps
from papers.assembly.options import key_of, printed
from papers.assembly.paper import SET_NAMES, Item, PaperContent, Place
from papers.assembly.validator import lacks_answer
from questionbank.content import markup
from questionbank.content.draft import LETTERS, Content
from questionbank.content.render.layout import (
    Entry,
    Row,
    first_part_beside_the_number,
    language_of_content,
    roman,
    written,
)

from . import wording
from .compose import figures_of, for_staff, header_of, number_of, outline, typeset
from .document import Block, Document, Grid, Heading, Layout, Letterhead

KEY_COLUMNS = 5
MAX_KEY_LENGTH = 24  # of a short form's answer on the one-page key
NO_ANSWER = "No model answer was recorded for this question."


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
                rows += answer_rows(item, paper.marks_of(place), paper)
                if item.vi_alternative:
                    rows.append(Row("For visually impaired candidates:", role="note"))
                    rows += _answers(typeset(item.vi_alternative, paper), (), None, 0)
            number = f"{paper.numbers()[piece]}."
            blocks.append(Entry(number, tuple(rows), language_of_content(place.main.content), figures_of(place)))
    title = ", ".join(filter(None, ["Marking scheme", label]))
    return Document(header_of(paper, letterhead, title), for_staff(layout), tuple(blocks))


def answer_rows(item: Item, marks: float, paper: PaperContent) -> list[Row]:
    if not _has_some_answer(item.content):
        return [Row(NO_ANSWER, marks=written(marks), role="note")]
    content = without_steps(printed(item)) if has_stale_steps(item, marks) else printed(item)
    return first_part_beside_the_number(_answers(typeset(content, paper), item.order, marks, 0))


def _has_some_answer(content: Content) -> bool:
    return not lacks_answer(content) or any(map(_has_some_answer, content.parts))


def _answers(content: Content, order: tuple[str, ...], marks: float | None, depth: int) -> list[Row]:
    lines = [
        markup.joined(markup.bold(f"({content.key})"), content.answer) if content.answer else "",
        markup.joined(*content.accepted, by=" / "),
        _matches(content, order),
        markup.without_blank_lines(content.answer_text.strip()) if content.answer_text != content.answer else "",
    ]
    text = "\n".join(filter(None, lines))
    parts = content.parts if any(map(_has_some_answer, content.parts)) else []
    by_parts = bool(parts) and all(part.marks for part in parts) and not text
    if depth and not text and not parts:
        return [Row(NO_ANSWER, content.label, depth, written(marks) if marks else "", role="note")]
    if content.parts and not parts and all(part.marks for part in content.parts):
        shares = (
            f"{'OR ' if part.alternative else ''}{part.label} {written(part.marks or 0)}" for part in content.parts
        )
        text += f"\nMarks of the parts: {', '.join(shares)}"
    rows = [Row(text, content.label if depth else "", depth, written(marks) if marks and not by_parts else "")]
    rows = [] if by_parts and not depth else rows
    for part in parts:
        if part.alternative:
            rows.append(Row(role="or"))
        own = _answers(part, (), part.marks if by_parts else None, depth + 1)
        if part.marks and not by_parts:  # the margin holds the whole question's
            own[0] = replace(own[0], text=markup.joined(f"({wording.marks_in_words(part.marks)})", own[0].text))
        rows += own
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
    keys = [[number_of(paper, i), *(_short_key(one.places[i]) for one in sets)] for i in range(len(paper.places))]
    keys = [row for row in keys if any(row[1:])]
    across = max(1, min(KEY_COLUMNS if len(sets) < 3 else 3, -(-len(keys) // 10)))
    down = -(-len(keys) // across)
    names = ["Q", *([f"Set {name}" for name in SET_NAMES[: len(sets)]] if len(sets) > 1 else ["Key"])]
    rows = [[markup.bold(name) for name in names] * across]
    rows += [[cell for key in keys[row::down] for cell in (markup.bold(key[0]), *key[1:])] for row in range(down)]
    notes = ["Written answers are in the marking scheme."] if len(keys) < len(paper.places) else []
    blocks: list[Block] = [Grid(markup.table(rows))] if keys else []
    blocks += [Entry("", (Row(" ".join(notes), role="note"),))] if notes else []
    size = 10.5 if down <= 25 and len(sets) < 3 else 8
    return Document(header_of(paper, letterhead, "Answer key"), replace(for_staff(layout), size=size), tuple(blocks))
