"""LibreOffice's workbooks. Each cell holds its words as they show, whatever its number format."""

import re
from collections.abc import Iterator
from typing import Any

from questionbank.base.errors import UnusableInput

from ..colours import colour_named
from ..containers import Archive, parse_xml, tag_of
from ..looks import Looks
from .cells import A_TIME, Rows, carry_down, grid_of, is_tinted, of_words
from .grid import ERROR, MAX_ROWS, WAS_A_DATE, Cell, Grid

MOST_COLUMNS = 1024
MOST_SPACES = 200
MOST_ANCESTORS = 20
Style = dict[str, str]
_DOUBTS = {"date": WAS_A_DATE, "time": A_TIME}


def from_ods(name: str, data: bytes) -> list[Grid]:
    archive = Archive(name, data)
    if "content.xml" not in archive or b"encryption-data" in archive.get("META-INF/manifest.xml", b""):
        raise UnusableInput(f"{name} is damaged or has a password. Save it again, with no password.")
    roots = [parse_xml(name, archive[part]) for part in ("styles.xml", "content.xml") if part in archive]
    book = _Book(archive, roots)
    return [book.grid(table) for table in roots[-1].iterfind(".//{*}body/*/{*}table")]


def _facts(element: Any) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.attrib.items()}


def _count(facts: dict[str, str], name: str) -> int:
    return int(facts[name]) if re.fullmatch("[1-9][0-9]{0,8}", facts.get(name, "")) else 1


def _is_hidden(facts: dict[str, str]) -> bool:
    return facts.get("visibility", "visible") != "visible"


class _Book:
    def __init__(self, archive: Archive, roots: list[Any]) -> None:
        self.archive = archive
        self.styles = {_facts(style).get("name"): style for root in roots for style in root.iter("{*}style")}
        self.resolved: dict[str | None, Style] = {}

    def style(self, name: str | None) -> Style:
        """Its properties, over those of its ancestors."""
        if name not in self.resolved:
            properties: Style = {}
            parent = name
            for _ in range(MOST_ANCESTORS):
                if parent is None or (style := self.styles.get(parent)) is None:
                    break
                properties = {key: value for group in style for key, value in _facts(group).items()} | properties
                parent = _facts(style).get("parent-style-name")
            self.resolved[name] = properties
        return self.resolved[name]

    def grid(self, table: Any) -> Grid:
        columns: list[dict[str, str]] = []
        for facts in map(_facts, table.iter("{*}table-column")):
            columns += [facts] * min(_count(facts, "number-columns-repeated"), MOST_COLUMNS - len(columns))
        rows: Rows = {}
        merges, hidden, number = list[tuple[range, int]](), [], 1
        for row in table.iter("{*}table-row"):
            facts, cells = _facts(row), {}
            for column, cell, down in self._cells(row, columns, facts.get("default-cell-style-name")):
                cells[column] = cell
                if down > 1:
                    merges.append((range(number, number + down), column))
            end = number + _count(facts, "number-rows-repeated")
            for own in range(number, min(end, number + MAX_ROWS + 1 - len(rows))) if cells else ():
                rows[own] = dict(cells)
                if _is_hidden(facts):
                    hidden.append(own)
            number = end
        for covered, column in merges:
            carry_down(rows, covered, column)
        grid = grid_of(self.archive.name, _facts(table).get("name", ""), rows)
        is_sheet_hidden = self.style(_facts(table).get("style-name")).get("display") == "false"
        grid.hidden_rows = list(rows) if is_sheet_hidden else hidden
        widest = max(map(max, rows.values()), default=0)
        grid.hidden_columns = [index for index, facts in enumerate(columns[:widest]) if _is_hidden(facts)]
        return grid

    def _cells(self, row: Any, columns: list[dict[str, str]], of_row: str | None) -> Iterator[tuple[int, Cell, int]]:
        """Each that is not empty, with its column and how many rows it covers."""
        column = 1
        for element in row:
            facts = _facts(element)
            end = column + _count(facts, "number-columns-repeated")
            for own in (
                range(column, min(end, MOST_COLUMNS + 1)) if tag_of(element) == "table-cell" and len(element) else ()
            ):
                of_column = columns[own - 1].get("default-cell-style-name") if own <= len(columns) else None
                cell = self._cell(element, self.style(facts.get("style-name") or of_row or of_column))
                if any(cell):
                    yield own, cell, _count(facts, "number-rows-spanned")
            column = end

    def _cell(self, element: Any, style: Style) -> Cell:
        pieces: list[tuple[str, Looks]] = []
        for index, paragraph in enumerate(element.iterfind("{*}p")):
            if index:
                pieces.append(("\n", _looks(style)))
            pieces += self._pieces(paragraph, style)
        cell = of_words(pieces)
        doubt = (
            "holds an error" if ERROR.fullmatch(cell.text) else _DOUBTS.get(_facts(element).get("value-type", ""), "")
        )
        paths = (_facts(image).get("href", "") for image in element.iterfind("{*}frame/{*}image[1]"))
        is_tinged = any(is_tinted(style.get(name, "").removeprefix("#")) for name in ("background-color", "color"))
        return cell._replace(
            doubt=doubt,
            pictures=tuple(self.archive.get(path, b"") for path in paths),
            is_marked=bool(cell.text) and (is_tinged or _looks(style).bold),
        )

    def _pieces(self, element: Any, style: Style) -> Iterator[tuple[str, Looks]]:
        looks = _looks(style)
        if element.text:
            yield element.text, looks
        for child in element:
            facts = _facts(child)
            if tag_of(child) == "s":
                yield " " * min(_count(facts, "c"), MOST_SPACES), looks
            elif tag_of(child) in ("tab", "line-break"):
                yield "\t" if tag_of(child) == "tab" else "\n", looks
            else:
                yield from self._pieces(child, style | self.style(facts.get("style-name")))
            if child.tail:
                yield child.tail, looks


def _looks(style: Style) -> Looks:
    position = style.get("text-position", "0")
    is_lowered = position.startswith(("sub", "-"))
    return Looks(
        bold=style.get("font-weight") in ("bold", "600", "700", "800", "900"),
        italic=style.get("font-style") == "italic",
        underline=_has_line(style, "underline"),
        overline=_has_line(style, "overline"),
        struck=_has_line(style, "line-through"),
        level="" if position.startswith("0") else "_" if is_lowered else "^",
        colour=colour_named(style.get("color", "")),
    )


def _has_line(style: Style, line: str) -> bool:
    """LibreOffice may state only whether it is single or double."""
    return any(style.get(f"text-{line}-{fact}", "none") != "none" for fact in ("style", "type"))
