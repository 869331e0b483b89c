"""What an audit promises, and how it names its questions."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

FORMATS = {"markdown": "Markdown", "html": "HTML", "csv": "CSV"}  # JSON, the key and the reports always come
LANGUAGES = {"en": "English only", "any": "As in the source"}
FLAWS = {"mend": "Mend them, and say so", "keep": "Keep them, with a warning"}
DEMANDS = {
    "figures": "Figures",
    "tables": "Tables",
    "latex": "Formulas as LaTeX",
    "explanations": "An explanation for every question",
    "difficulty": "Difficulty",
    "blind": "Blind solving",
}


@dataclass(frozen=True)
class Contract:
    count: int  # each side of an OR counts
    sections: list[str] = field(default_factory=list)  # none means all
    left_out: list[str] = field(default_factory=list)  # labels
    not_covered: str = ""  # tasks that the audit does not take on
    formats: list[str] = field(default_factory=lambda: list(FORMATS))
    language: str = "en"
    flaws: str = "mend"
    demands: list[str] = field(default_factory=lambda: ["figures", "tables", "latex", "blind"])

    def covers(self, section: str, label: str) -> bool:
        return (not self.sections or section in self.sections) and label not in self.left_out

    def terms(self) -> list[tuple[str, str]]:
        return [
            ("Questions", str(self.count)),
            ("Sections", ", ".join(self.sections) or "All"),
            ("Left out", ", ".join(self.left_out) or "Nothing"),
            ("Tasks not covered", self.not_covered or "None named"),
            ("Formats", ", ".join([*(FORMATS[name] for name in self.formats), "JSON"])),
            ("Language", LANGUAGES[self.language]),
            ("The source's own flaws", FLAWS[self.flaws]),
            ("Demanded", ", ".join(DEMANDS[name] for name in self.demands) or "Nothing beyond the text and key"),
        ]


def labels_for(places: Iterable[tuple[str, str, str, int]]) -> list[str]:
    """From each (section, module, number, alternative), a name of its own: "B-21", "B-21-OR", "B-21.2"."""
    labels: list[str] = []
    uses: Counter[str] = Counter()
    for position, (section, module, number, alternative) in enumerate(places, 1):
        pieces = (section, module, number or f"#{position}", "OR" if alternative else "")
        stem = label = "-".join(" ".join(piece.split()) for piece in pieces if piece.strip())
        while uses[label]:
            uses[stem] += 1
            label = f"{stem}.{uses[stem]}"
        uses[label] = 1
        labels.append(label)
    return labels
