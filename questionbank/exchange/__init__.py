"""Files of questions, in and out: a module for each format. docs/formats.md says what each carries."""

from .reading import as_text, files_in, read, sheets_in
from .writing import FORMATS, losses, write

__all__ = ["FORMATS", "as_text", "files_in", "losses", "read", "sheets_in", "write"]
