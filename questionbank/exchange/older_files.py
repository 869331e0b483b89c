"""The .doc, .odt and .rtf documents, and the .xls and .ods sheets, that schools still hold."""

import io

from questionbank.base.errors import UnusableInput

from .containers import Archive
from .libreoffice import converted, find_libreoffice
from .sheets.grid import Grid
from .sheets.ods import from_ods
from .sheets.xls import from_xls

DOCUMENTS, SHEETS = ("doc", "odt", "rtf"), ("xls", "ods")
_OPEN_DOCUMENTS = {
    b"application/vnd.oasis.opendocument.text": "odt",
    b"application/vnd.oasis.opendocument.spreadsheet": "ods",
}


def older_kind(name: str, data: bytes) -> str:
    """One of `DOCUMENTS` or `SHEETS`, or blank."""
    if data.startswith(b"{\\rtf"):
        return "rtf"
    if data.startswith(b"PK\x03\x04"):
        return _OPEN_DOCUMENTS.get(Archive(name, data).get("mimetype", b"").strip(), "")
    if not data.startswith(b"\xd0\xcf\x11\xe0"):
        return ""
    import olefile

    try:
        streams = {path[0] for path in olefile.OleFileIO(io.BytesIO(data)).listdir()}
    except (OSError, ValueError, IndexError):
        return ""
    return "doc" if "WordDocument" in streams else "xls" if streams & {"Workbook", "Book"} else ""


def as_docx(name: str, data: bytes, kind: str) -> bytes:
    if not find_libreoffice():
        raise UnusableInput(f"{name} is a .{kind} file. Save it as .docx, or ask an admin to install LibreOffice.")
    [docx] = converted([(data, kind)], "docx")
    if docx is None:
        raise UnusableInput(f"{name} could not be opened: it is damaged, or has a password. Save it as .docx.")
    return docx


def from_other_workbook(name: str, data: bytes) -> list[Grid]:
    """An .xls or .ods file."""
    return from_ods(name, data) if data.startswith(b"PK") else from_xls(name, data)
