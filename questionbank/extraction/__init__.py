"""Exam PDFs, scans and photos into question drafts. docs/reading-pdfs.md describes the stages.

The functions are imported when first used, so that importing this package does not load PyMuPDF.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from questionbank.base.file_types import kind_of

from .types import CloudReader, Hint, HintKind, InputFile, KeyEntry, VisionReader

if TYPE_CHECKING:
    from .answers.keys import keys_of_this_set, parse_typed_keys, unread_in_typed_keys
    from .answers.matching import attach_keys, match_keys
    from .assembly import questions_from_lines
    from .pictures import cut_crops
    from .pipeline import check_document, extract, read_keys
    from .readers.cloud import CloudFailure, try_cloud
    from .readers.fonts import LEGACY_FONT, is_monospaced, meaning
    from .readers.kruti import KRUTI_FONT, in_unicode_order, kruti_letters
    from .readers.marked_up import CODE_FONT, COLOUR_OFF, COLOUR_ON, without_colour
    from .readers.photos import as_one_paper
    from .regions import crop, page_sizes, read_region, read_region_text, render_page
    from .wording import MARGIN_MARKS, NUMBER

_MODULES = {
    "answers.keys": ("keys_of_this_set", "parse_typed_keys", "unread_in_typed_keys"),
    "answers.matching": ("attach_keys", "match_keys"),
    "pictures": ("cut_crops",),
    "pipeline": ("check_document", "extract", "read_keys"),
    "assembly": ("questions_from_lines",),
    "readers.cloud": ("CloudFailure", "try_cloud"),
    # What a reader of Word files needs to write the lines that `questions_from_lines` takes:
    "readers.fonts": ("LEGACY_FONT", "is_monospaced", "meaning"),
    "readers.kruti": ("KRUTI_FONT", "in_unicode_order", "kruti_letters"),
    "readers.marked_up": ("CODE_FONT", "COLOUR_OFF", "COLOUR_ON", "without_colour"),
    "readers.photos": ("as_one_paper",),
    "wording": ("MARGIN_MARKS", "NUMBER"),
    "regions": ("crop", "page_sizes", "read_region", "read_region_text", "render_page"),
}
__all__ = [
    "CODE_FONT",
    "COLOUR_OFF",
    "COLOUR_ON",
    "KRUTI_FONT",
    "LEGACY_FONT",
    "MARGIN_MARKS",
    "NUMBER",
    "CloudFailure",
    "CloudReader",
    "Hint",
    "HintKind",
    "InputFile",
    "KeyEntry",
    "VisionReader",
    "as_one_paper",
    "attach_keys",
    "check_document",
    "crop",
    "cut_crops",
    "extract",
    "in_unicode_order",
    "is_document",
    "is_monospaced",
    "keys_of_this_set",
    "kruti_letters",
    "match_keys",
    "meaning",
    "page_sizes",
    "parse_typed_keys",
    "questions_from_lines",
    "read_keys",
    "read_region",
    "read_region_text",
    "render_page",
    "try_cloud",
    "unread_in_typed_keys",
    "without_colour",
]


def is_document(data: bytes) -> bool:
    """Whether the bytes are a PDF, a photo or a saved LlamaParse result."""
    return bool(kind_of(data))


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
