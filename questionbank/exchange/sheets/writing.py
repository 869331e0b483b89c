"""Questions as CSV, TSV or XLSX. No cell runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from questionbank.content.draft import Content, Draft, Format, Tags, number

from ..containers import xml_safe
from .columns import OPTION_LETTERS
from .grid import RUNS
from .languages import SECOND

EXAMPLES = (
    Draft(
        Content("Which is the smallest prime number?", dict(zip("ABCD", "0123", strict=True)), "C", marks=1),
        tags=Tags(difficulty="easy"),
    ),
    Draft(Content("The boiling point of water is _____ °C.", accepted=["100"], format=Format.FILL_BLANK, marks=1)),
    Draft(
        Content("Why do leaves look green?", answer_text="They reflect green light.", format=Format.VERY_SHORT, marks=2)
    ),
)


def _rows(drafts: Sequence[Draft]) -> list[list[str]]:
    used = {letter for draft in drafts for letter in draft.content.options or {}}
    letters = OPTION_LETTERS[: OPTION_LETTERS.find(max({"D", *used})) + 1]
    headings = ["Question", *(f"Option {letter}" for letter in letters), "Correct option", "Accepted answers"]
    headings += ["Explanation", "Type", "Marks", "Subject", "Class", "Year", "Chapter", "Topics", "Difficulty"]
    rows = [[*headings, "Bloom level", "Labels", "Passage", "Pairs", "Section", "Number", "Id"]]
    has_second = any(draft.content.translation for draft in drafts)
    if has_second:
        translated = [
            "Question",
            *(f"Option {letter}" for letter in letters),
            "Accepted answers",
            "Explanation",
            "Passage",
            "Pairs",
        ]
        rows[0] += [f"{heading} ({SECOND})" for heading in translated]
    for draft in drafts:
        content, tags, origin = draft.content, draft.tags, draft.origin
        cells: list[object] = [content.text, *((content.options or {}).get(letter) for letter in letters), content.key]
        cells += ["\n".join(content.accepted), content.answer_text, content.format.value, number(content.marks)]
        cells += [tags.subject, tags.grade, tags.year, tags.chapter, "; ".join(tags.topics), tags.difficulty]
        cells += [tags.bloom_level, "; ".join(tags.labels), content.passage, "\n".join(map(" -> ".join, content.pairs))]
        rows.append(["" if c is None else str(c) for c in (*cells, origin.section, origin.number, draft.bank_id)])
        if has_second:
            rows[-1] += _second_cells(content.translation or Content(), letters)
    return rows


def _second_cells(second: Content, letters: str) -> list[str]:
    options = [(second.options or {}).get(letter, "") for letter in letters]
    pairs = "\n".join(map(" -> ".join, second.pairs))
    return [second.text, *options, "\n".join(second.accepted), second.answer_text, second.passage, pairs]


def csv_bytes(rows: Iterable[Sequence[str]], delimiter: str = ",") -> bytes:
    """With the mark by which Excel knows UTF-8."""
    out = io.StringIO()
    guarded = ([f"'{cell}" if RUNS.match(cell := text.strip()) else cell for text in row] for row in rows)
    csv.writer(out, delimiter=delimiter).writerows(guarded)
    return out.getvalue().encode("utf-8-sig")


def write_csv(drafts: Sequence[Draft]) -> bytes:
    return csv_bytes(_rows(drafts))


def write_tsv(drafts: Sequence[Draft]) -> bytes:
    return csv_bytes(_rows(drafts), "\t")


def write_xlsx(drafts: Sequence[Draft]) -> bytes:
    """Whole columns are formatted as text, so that "1/2" typed into one stays a fraction."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, rows, out = Workbook(write_only=True), _rows(drafts), io.BytesIO()
    sheet = book.create_sheet("Questions")
    sheet.freeze_panes = "A2"
    for index, heading in enumerate(rows[0], 1):
        column = sheet.column_dimensions[get_column_letter(index)]
        column.width, column.number_format = 55 if heading in ("Question", "Explanation") else 18, "@"
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)

    def cell_of(text: str, is_heading: bool) -> object:
        cell = WriteOnlyCell(sheet, re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", xml_safe(text)))
        cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
        if is_heading:
            cell.font = bold
        return cell

    for index, row in enumerate(rows):
        sheet.append([cell_of(text, not index) if text else None for text in row])
    book.save(out)
    return out.getvalue()
