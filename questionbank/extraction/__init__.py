"""Exam PDFs, scans and photos into question drafts. docs/reading-pdfs.md describes the stages.

The functions are imported when first used, so that importing this package does not load PyMuPDF.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .kinds import kind_of
from .model import CloudReader, InputFile, KeyEntry

if TYPE_CHECKING:
    from .keys import parse_typed_keys
    from .matching import attach_keys, match_keys
    from .pipeline import check_document, extract, read_keys
    from .plain import questions_from_lines
    from .regions import crop, page_sizes, read_region, read_region_text, render_page

_MODULES = {
    "keys": ("parse_typed_keys",),
    "matching": ("attach_keys", "match_keys"),
    "pipeline": ("check_document", "extract", "read_keys"),
    "plain": ("questions_from_lines",),
    "regions": ("crop", "page_sizes", "read_region", "read_region_text", "render_page"),
}
__all__ = [
    "CloudReader",
    "InputFile",
    "KeyEntry",
    "attach_keys",
    "check_document",
    "crop",
    "extract",
    "is_document",
    "match_keys",
    "page_sizes",
    "parse_typed_keys",
    "questions_from_lines",
    "read_keys",
    "read_region",
    "read_region_text",
    "render_page",
]


def is_document(data: bytes) -> bool:
    """Whether the bytes are a PDF, JPEG, PNG or saved LlamaParse result."""
    return bool(kind_of(data))


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
