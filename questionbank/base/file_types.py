"""Tells files apart by their content."""

import json
import re
from typing import Any

PNG, JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"  # how their bytes begin
_OTHER_PHOTO = re.compile(rb"II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei[cxms]|hev[cx]|m[is]f1|avif)", re.DOTALL)


def kind_of(data: bytes) -> str:
    """ "pdf", "image", "llamaparse" or blank."""
    if data.startswith((JPEG, PNG)) or _OTHER_PHOTO.match(data):
        return "image"
    if data.lstrip().startswith(b"%PDF-") or (b"%PDF-1." in data[:1024] and b"%%EOF" in data[-1024:]):
        return "pdf"
    return "llamaparse" if llamaparse_pages(data) is not None else ""


def llamaparse_pages(data: bytes) -> list[Any] | None:
    """The pages of a saved LlamaParse result, in any of its shapes."""
    if data[:64].lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n")[:1] not in (b"{", b"["):
        return None
    try:
        result = json.loads(data)
    except (ValueError, RecursionError):
        return None
    if isinstance(result, list) and result and isinstance(result[0], dict):
        result = result[0] if "pages" in result[0] else {"pages": result}
    if not isinstance(result, dict):
        return None
    for holder in (result, result.get("items"), result.get("markdown"), result.get("text")):
        pages = holder.get("pages") if isinstance(holder, dict) else None
        if isinstance(pages, list) and pages and all(_is_page(page) for page in pages):
            return pages
    return None


def number_of(page: dict[str, Any]) -> Any:
    return page.get("page", page.get("page_number"))


def _is_page(page: Any) -> bool:
    if not isinstance(page, dict) or not isinstance(number_of(page), int):
        return False
    return bool(page.keys() & {"md", "markdown", "items", "success"}) or page.keys() <= {"page_number", "text"}
