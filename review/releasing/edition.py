"""Everything that a release says, as plain values."""

from dataclasses import dataclass, field
from typing import Any

from questionbank.content.draft import Content, Figure
from review.auditing.answers import as_printed, explanation_of, key_of
from review.auditing.contract import Contract
from review.auditing.exhibits import REDRAWN

INDEPENDENT = "independent"
SIGN_OFFS = {
    "pixels": "Source pixels",
    "answers": "Answers and explanations",
    "rights": "Rights",
    INDEPENDENT: "Independent review",
}


@dataclass(frozen=True)
class DefectNote:
    type: str
    state: str  # "open", "mended", "blocked" or "noted"
    evidence: str
    repair: str = ""


@dataclass
class Entry:
    label: str
    content: Content  # its figures carry their bytes
    source: dict[str, Any] = field(default_factory=dict)  # file, page, section, module, number
    difficulty: str = ""
    result: dict[str, Any] | None = None
    exhibits: list[dict[str, Any]] = field(default_factory=list)
    defects: list[DefectNote] = field(default_factory=list)

    @property
    def printed(self) -> Content:
        return as_printed(self.content)

    @property
    def key(self) -> str:
        return key_of(self.content)

    @property
    def explanation(self) -> str:
        return explanation_of(self.content)

    @property
    def images(self) -> dict[str, Figure]:
        return {image_path(figure): figure for figure in self.content.figures}

    @property
    def notes(self) -> list[str]:
        """What a reader of this question must be told."""
        words = {"open": "Unresolved", "blocked": "Do not use", "mended": "Mended", "noted": "Left as it is"}
        notes = [" ".join(f"{words[d.state]} ({d.type}): {d.repair or d.evidence}".split()) for d in self.defects]
        is_redrawn = any(figure.type == REDRAWN for figure in self.content.figures)
        return [*notes, "A figure was redrawn, and is not the source's own."] if is_redrawn else notes


@dataclass
class Edition:
    title: str
    contract: Contract
    entries: list[Entry]
    sources: list[dict[str, Any]] = field(default_factory=list)  # each one's inventory
    blockers: list[str] = field(default_factory=list)
    method: list[str] = field(default_factory=list)  # who solved and read, and how independently
    rounds: list[dict[str, Any]] = field(default_factory=list)
    sign_offs: list[dict[str, str]] = field(default_factory=list)  # kind, by, at, content_sha256: void ones too


def image_path(figure: Figure) -> str:
    return f"images/{figure.sha256}.{figure.extension}"
