"""The printed paper as the pieces of a web page: the same rows, with each question's answer and its place."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

from papers.assembly.paper import Item, PaperContent
from questionbank.content.render.html import Html
from questionbank.content.render.layout import Entry, Row
from questionbank.content.script import direction_of

from .document import Document, Heading, Instructions
from .entries import answer_rows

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
    frame = f'lang="{escape(paper.language)}" dir="{direction_of(paper.language)}"'
    for block in document.blocks:
        if isinstance(block, Heading) and block.opens_page:
            yield Piece('<p class="sum">The answers print on a page of their own, at the back.</p>')
            return
        if isinstance(block, Heading):
            yield Piece(f'<h2 {frame}>{escape(block.text)}</h2><p class="sum" {frame}>({escape(block.note)})</p>')
        elif isinstance(block, Instructions) and block.is_brief:
            yield Piece(f'<div class="instructions" {frame}><i>{Html(figure_url).text(block.run_on)}</i></div>')
        elif isinstance(block, Instructions):
            lines = "".join(f"<li>{Html(figure_url).text(line)}</li>" for line in block.lines)
            yield Piece(f'<div class="instructions" {frame}><b>{escape(block.heading)}</b><ol>{lines}</ol></div>')
        elif isinstance(block, Entry) and not block.number:
            yield Piece(_rows(block, block.rows, "", figure_url))
        elif isinstance(block, Entry):
            index = next(indexes)
            place = paper.places[index]
            for side, item in enumerate(place.sides):
                answer = _rows(block, answer_rows(item, paper.marks_of(place), paper), "", figure_url)
                html = "".join(_side(entry, side, figure_url) for entry in (block, block.second) if entry)
                yield Piece(f'<div class="two">{html}</div>' if block.side_by_side else html, item, index, side, answer)


def _side(entry: Entry, side: int, figure_url: FigureUrl) -> str:
    cut = next((i for i, row in enumerate(entry.rows) if row.opens_alternative), len(entry.rows))
    return _rows(entry, entry.rows[cut:] if side else entry.rows[:cut], "" if side else entry.number, figure_url)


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
