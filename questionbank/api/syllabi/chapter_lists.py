"""A list of chapters in a file: plain lines, or a sheet with the columns of `TEMPLATE`."""

from questionbank.base.decoding import read_text
from questionbank.base.errors import UnusableInput
from questionbank.exchange.sheets.grid import Grid, from_csv
from questionbank.exchange.sheets.workbooks import from_xlsx

TEMPLATE = (
    "Chapter,Topic,Keywords\r\n"
    'Motion,Speed and velocity,"speed, velocity, displacement"\r\n'
    'Motion,Acceleration,"acceleration, retardation"\r\n'
    "Sound,,\r\n"
)
_HEADINGS = ("chapter", "topic", "keyword")


def chapter_list_text(name: str, data: bytes) -> str:
    """As it would be pasted."""
    if name.lower().endswith(".xlsx"):
        return "\n".join(line for grid in from_xlsx(name, data)[:1] for line in _lines(grid))
    if data.startswith((b"PK", b"%PDF", b"\xd0\xcf")):
        raise UnusableInput(f"{name} is not text, CSV or XLSX. Copy its list of chapters, and paste that.")
    text = read_text(name, data)
    grid = from_csv(name, text, worth=lambda grid: len(_columns(grid)))
    return "\n".join(_lines(grid)) if grid else text


def _columns(grid: Grid) -> dict[str, int]:
    """Where each heading stands in the first row. Empty unless one is the chapter's."""
    cells = [
        cell.text.casefold().removesuffix(" name").removesuffix("s") for row in grid.rows[:1] for cell in row.cells
    ]
    return {heading: cells.index(heading) for heading in _HEADINGS if heading in cells} if "chapter" in cells else {}


def _lines(grid: Grid) -> list[str]:
    columns, lines, last = _columns(grid), [], ""
    for row in grid.rows[1:] if columns else grid.rows:
        texts = [" ".join(cell.text.split()) for cell in row.cells]
        found = {heading: "".join(texts[at : at + 1]) for heading, at in columns.items()}
        chapter = found["chapter"] if columns else " ".join(filter(None, texts))
        if chapter and chapter != last:
            lines.append(last := chapter)
        if topic := found.get("topic") or (found.get("keyword") and last):
            lines.append(f"- {topic}: {found.get('keyword', '')}")
    return lines
