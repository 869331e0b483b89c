"""The printed paper as the pieces of a web page: the same rows, with each question's answer and its place."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

from papers.assembly.paper import Item, PaperContent
from questionbank.content.render.html import Html
from questionbank.content.render.layout import Entry, Row
from questionbank.content.script import direction_of

from .document import Document, Heading, Instructions
from .scheme import answer_rows

FigureUrl = Callable[[str], str]


@dataclass(frozen=True)
class Piece:
    """A heading, a direction or passage, or one side of a question."""

    html: str
    item: Item | None = None
    index: int = 0
    side: int = 0
    answer: str = ""


def pieces(paper: PaperContent, document: Document, figure_url: FigureUrl) -> Iterator[Piece]:
    """`document` is the question paper of `paper`."""
    indexes = iter(range(len(paper.places)))
    for block in document.blocks:
        if isinstance(block, Heading):
            yield Piece(f'<h2>{escape(block.text)}</h2><p class="sum">({escape(block.note)})</p>')
        elif isinstance(block, Instructions) and block.is_brief:
            yield Piece(f'<div class="instructions"><i>{Html(figure_url).text(" ".join(block.lines))}</i></div>')
        elif isinstance(block, Instructions):
            lines = "".join(f"<li>{Html(figure_url).text(line)}</li>" for line in block.lines)
            yield Piece(f'<div class="instructions"><b>General Instructions:</b><ol>{lines}</ol></div>')
        elif isinstance(block, Entry) and not block.number:
            yield Piece(_rows(block, block.rows, "", figure_url))
        elif isinstance(block, Entry):
            index, rows = next(indexes), block.rows
            place = paper.places[index]
            cut = next((i for i, row in enumerate(rows) if row.role == "or" and row.text), len(rows))
            for side, (item, own) in enumerate(zip(place.sides, (rows[:cut], rows[cut:]), strict=False)):
                answer = _rows(block, answer_rows(item, paper.marks_of(place), paper), "", figure_url)
                yield Piece(_rows(block, own, "" if side else block.number, figure_url), item, index, side, answer)


def _rows(entry: Entry, rows: Sequence[Row], number: str, figure_url: FigureUrl) -> str:
    html = Html(figure_url, entry.figures)
    cells = (
        f'<b>{"" if index else escape(number)}</b>{_row(row, html)}<b class="marks">{escape(row.marks)}</b>'
        for index, row in enumerate(rows)
    )
    language = escape(entry.language)
    return f'<div class="question entry" lang="{language}" dir="{direction_of(language)}">{"".join(cells)}</div>'


def _row(row: Row, html: Html) -> str:
    if row.role == "or":
        return f'<div class="or">{escape(row.text or "OR")}</div>'
    body = html.text(row.text) if row.text else ""
    if row.options:
        items = (f'<li><span dir="ltr">{label}</span><div>{html.text(text)}</div></li>' for label, text in row.options)
        body += f'<ol class="options columns-{row.columns}">{"".join(items)}</ol>'
    if row.aside:
        body = f'<div class="beside"><div>{body}</div>{html.text(row.aside)}</div>'
    labels = (escape(row.label) if level == row.depth - 1 else "" for level in range(row.depth))
    return f'<div class="words {row.role}">{"".join(f"<span>{text}</span>" for text in labels)}<div>{body}</div></div>'
