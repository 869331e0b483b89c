"""Spreadsheets that go out. Words stay words: no cell runs as a formula."""

import io
import re
from collections.abc import Mapping, Sequence

from questionbank.exchange.containers import xml_safe

Value = str | float | None
Rows = Sequence[Sequence[Value]]
NARROWEST, WIDEST, LONGEST_TITLE = 6, 45, 26


def workbook(sheets: Sequence[tuple[str, Rows]]) -> bytes:
    """Each sheet has a title, and a first row of headings."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, out, bold = Workbook(write_only=True), io.BytesIO(), Font(bold=True)
    for title, rows in sheets:
        sheet = book.create_sheet(re.sub(r"[\\*?:/\[\]']", " ", xml_safe(title))[:LONGEST_TITLE].strip() or "Sheet")
        sheet.freeze_panes = "A2"
        for column, width in _widths(rows).items():
            sheet.column_dimensions[get_column_letter(column)].width = width
        for number, row in enumerate(rows):
            cells = [WriteOnlyCell(sheet, xml_safe(value) if isinstance(value, str) else value) for value in row]
            for cell in cells:
                if isinstance(cell.value, str):
                    cell.data_type = "s"
                if number == 0:
                    cell.font = bold
            sheet.append(cells)
    book.save(out)
    return out.getvalue()


def _widths(rows: Rows) -> Mapping[int, int]:
    widths: dict[int, int] = {}
    for row in rows:
        for column, value in enumerate(row, 1):
            widths[column] = min(WIDEST, max(widths.get(column, NARROWEST), len(str(value or "")) + 2))
    return widths
