"""Tells a file's format by its content, and reads it. Readers are imported when they are needed."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from questionbank.base.decoding import read_text
from questionbank.base.errors import UnusableInput
from questionbank.base.file_types import JPEG, PNG
from questionbank.content import codes
from questionbank.content.draft import Finding, Inventory, Reading
from questionbank.validation.rules.debris import among_rubble

from . import json_rows
from .containers import MAX_EXPANDED_BYTES, Archive, parse_xml, tag_of
from .older_files import DOCUMENTS, SHEETS, as_docx, from_other_workbook, older_kind
from .sheets.columns import Columns
from .sheets.grid import MAX_ROWS, Cell, Grid, Row
from .sheets.workbooks import from_xlsx

MAX_FIELD, MAX_FILES, MAX_NESTING = 100_000, 500, 3
FIRST_ROWS, FIRST_COLUMNS, SHOWN_OF_A_CELL = 200, 100, 500
_OLD_OFFICE = "is a damaged or password-protected Office file. Save it as .docx or .xlsx, with no password."
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": _OLD_OFFICE,
    b"Rar!": "is a RAR archive. Unpack it, or make it a ZIP.",
    b"7z\xbc\xaf": "is a 7-Zip archive. Unpack it, or make it a ZIP.",
}
_NO_PICTURES = Finding(
    codes.FORMATTING_LOST, "An .xls file is read without its pictures. Save it as .xlsx, and upload that."
)
_AMONG_RUBBLE = Finding(
    codes.OCR_UNSURE, "The questions around it come from a badly read scan. Check it with care.", field="text"
)
_LITTER = re.compile(r"(?:^|/)(?:__MACOSX/|\.|~\$|Thumbs\.db$|desktop\.ini$)")


def _archive(name: str, data: bytes) -> tuple[str, Archive] | None:
    """Its kind: word, sheet, qti or files."""
    for start, advice in _OTHER_KINDS.items():
        if data.startswith(start):
            raise UnusableInput(f"{name} {advice}")
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None
    archive = Archive(name, data)
    kinds = {"word/": "word", "xl/": "sheet"} if "[Content_Types].xml" in archive else {}
    if kind := next((kind for start, kind in kinds.items() if any(path.startswith(start) for path in archive)), ""):
        return kind, archive
    if kinds or "mimetype" in archive:
        raise UnusableInput(f"{name} is a kind of document that Parcha does not read. Save it as .docx, .xlsx or PDF.")
    manifests = [path for path in archive if re.fullmatch(r"(?:[^/]+/)?imsmanifest\.xml", path)]
    return "qti" if len(manifests) == 1 else "files", archive


def files_in(name: str, data: bytes) -> list[tuple[str, bytes]]:
    """The file itself or, for a plain ZIP, the files in it."""
    files, size = [], 0
    for file in _unpacked(name, data, 0):
        files.append(file)
        if len(files) > MAX_FILES or (size := size + len(file[1])) > MAX_EXPANDED_BYTES:
            raise UnusableInput(
                f"{name} holds more than {MAX_FILES} files or {MAX_EXPANDED_BYTES // 2**20} MB. Split it."
            )
    if not files:
        raise UnusableInput(f"{name} has no files in it.")
    return files


def _unpacked(name: str, data: bytes, depth: int) -> Iterator[tuple[str, bytes]]:
    try:
        found = _archive(name, data)
    except UnusableInput:
        found = None  # it is refused when it is read, and costs only itself
    if found is None or found[0] != "files":
        yield name, data
        return
    if depth >= MAX_NESTING:
        raise UnusableInput(f"{name} is a ZIP nested more than {MAX_NESTING} deep. Unpack it first.")
    for path in sorted(path for path in found[1] if not _LITTER.search(path)):
        yield from _unpacked(path.rpartition("/")[2], found[1][path], depth + 1)


def sheets_in(name: str, data: bytes) -> list[Grid]:
    """The first rows of each of its sheets, if it is a spreadsheet."""
    if kind := older_kind(name, data):
        grids = from_other_workbook(name, data) if kind in SHEETS else []
    elif found := _archive(name, data):
        grids = from_xlsx(name, data) if found[0] == "sheet" else []
    else:
        grids = list(filter(None, [_kind_of_text(name, read_text(name, data), is_sample=True)[1]]))
    return [
        Grid(grid.name, [_to_show(row) for row in grid.rows[:FIRST_ROWS]], hidden_columns=grid.hidden_columns)
        for grid in grids
        if grid.rows
    ]


def _to_show(row: Row) -> Row:
    return Row(row.number, [Cell(cell.text[:SHOWN_OF_A_CELL]) for cell in row.cells[:FIRST_COLUMNS]])


def as_text(name: str, data: bytes) -> str:
    """The words of an answer key, however it was saved."""
    kind = older_kind(name, data)
    found = None if kind in SHEETS else _archive(name, as_docx(name, data, kind) if kind else data)
    if found and found[0] == "word":
        from .word.reading import words_of

        return words_of(found[1])
    if kind or (found and found[0] == "sheet"):
        grids = (from_other_workbook if kind else from_xlsx)(name, data)
        return "\n".join("\t".join(cell.text for cell in row.cells) for grid in grids for row in grid.rows)
    return read_text(name, data)


def read(name: str, data: bytes, columns: Mapping[str, Columns] | None = None) -> Reading:
    """The questions of a file that is not a PDF. `columns` overrules a sheet's headings."""
    try:
        reading = _read(name, data, columns)
    except RecursionError as error:
        raise UnusableInput(f"{name} is nested too deeply to be a file of questions.") from error
    if not (reading.drafts or reading.unsupported):
        raise UnusableInput(
            f"{name} holds no questions that Parcha can find. Each needs a number, or lettered options."
        )
    if len(reading.drafts) > MAX_ROWS:
        raise UnusableInput(f"{name} has more than {MAX_ROWS:,} questions. Split it.")
    for draft in reading.drafts:
        if any(len(text) > MAX_FIELD for text in draft.content.texts()):
            raise UnusableInput(f"{name}, {draft.origin.place}: a text has more than {MAX_FIELD:,} characters.")
    for index in among_rubble([draft.content for draft in reading.drafts]):
        reading.drafts[index].findings.append(_AMONG_RUBBLE)
    reading.sources = [Inventory(name, "questions", hashlib.sha256(data).hexdigest(), text_bytes=len(data))]
    return reading


def _read(name: str, data: bytes, columns: Mapping[str, Columns] | None) -> Reading:
    from . import aiken, gift, qti_in, text
    from .sheets import reading as sheets

    if (older := older_kind(name, data)) in SHEETS:
        reading = sheets.read(name, from_other_workbook(name, data), columns)
        if older == "xls" and (PNG in data or JPEG + b"\xe0" in data):
            reading.findings.append(_NO_PICTURES)
        return reading
    match _archive(name, as_docx(name, data, older) if older in DOCUMENTS else data):
        case "word", Archive() as archive:
            from .word import reading as word

            return word.read(name, archive)
        case "sheet", _:
            return sheets.read(name, from_xlsx(name, data), columns)
        case "qti", Archive() as archive:
            return qti_in.read_package(name, archive)
        case "files", _:
            raise UnusableInput(f"{name} is a ZIP of files. Import it, or unpack it first.")
    words = read_text(name, data)
    kind, grid = _kind_of_text(name, words)
    if grid:
        return sheets.read(name, [grid], columns)
    if kind == "xml":
        return _read_xml(name, parse_xml(name, data))
    readers = {"json": json_rows.read, "gift": gift.read, "aiken": aiken.read, "html": text.read_html}
    return readers.get(kind, text.read)(name, words)


def _kind_of_text(name: str, words: str, *, is_sample: bool = False) -> tuple[str, Grid | None]:
    from . import aiken, gift
    from .sheets.columns import find_columns
    from .sheets.reading import csv_grid

    start = words.lstrip()[:2000]
    if re.match(r"(?:<\?xml.*?>\s*)?(?:<!--.*?-->\s*)*<(?:!doctype html|html)", start, re.IGNORECASE | re.DOTALL):
        return "html", None
    if re.match(r"<(?:\?\w|!--|!DOCTYPE|(?:\w+:)?(?:quiz|question|assessment|questestinterop|qti-))", start):
        return "xml", None
    if json_rows.is_json(name, words):
        return "json", None
    if aiken.is_aiken(words):
        return "aiken", None
    grid = csv_grid(name, words, is_sample=is_sample)
    columns = grid and find_columns(grid)
    if columns and not columns.is_guessed:
        return "sheet", grid
    if gift.is_gift(words):
        return "gift", None
    is_paper = len(re.findall(r"(?m)(?:^|\s)\(?[a-dA-D]\)\s?\S", words[:5000])) > 2
    return ("sheet", grid) if grid and not is_paper else ("text", None)


def _read_xml(name: str, root: Any) -> Reading:
    from . import moodle, qti_in

    if tag_of(root) == "quiz":
        return moodle.read(name, root)
    if tag_of(root) == "assessmentItem":
        return qti_in.read_item(name, root)
    raise UnusableInput(f"{name} is XML, but neither Moodle XML nor a QTI 2 item. Export it as one of those.")
