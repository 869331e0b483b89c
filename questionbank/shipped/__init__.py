"""The syllabi that come with Parcha. Each TOML file names its exams, and holds one or more `[[syllabus]]`."""

import hashlib
import tomllib
from collections.abc import Iterator
from pathlib import Path

from questionbank.validation.tagging.outline import Outline
from questionbank.validation.tagging.syllabus_files import outline_from

FOLDER = Path(__file__).parent


def digests() -> dict[str, str]:
    """Each file's name and hash: enough to tell that nothing has changed, without parsing any."""
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(FOLDER.glob("*.toml"))}


def read(name: str) -> Iterator[tuple[str, Outline, bool]]:
    """The exam, the outline, and whether it is the edition to use unless an admin chooses another."""
    document = tomllib.loads((FOLDER / name).read_text(encoding="utf-8"))
    for entry in document["syllabus"]:
        outline = outline_from(entry, "chapter", "topic")
        yield from ((exam, outline, entry.get("current", True)) for exam in document["exams"])
