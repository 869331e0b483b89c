"""A question while it is being read: its draft, and the lines that it was made from."""

from dataclasses import dataclass, field

from questionbank.content.draft import Draft, Finding

from ..types import Line
from .stated import Group


@dataclass
class Question:
    draft: Draft
    lines: list[Line]
    answer: list[Line] = field(default_factory=list)  # printed with it
    after: list[Line] = field(default_factory=list)  # below its options, and not its own
    marked_key: str | None = None  # the one option in bold, in colour or ticked
    option_family: str = ""  # how its options are labelled
    may_share_passage: bool = False  # the paper does not say which questions its passage is for
    is_in_lieu: bool = False  # in an appendix of replacements for visually impaired candidates
    fields: dict[str, list[Line]] = field(default_factory=dict)  # by the names that a `Crop` gives them
    group: Group = field(default_factory=Group)

    def doubt(self, code: str, message: str, about: str = "") -> None:
        if all(finding.code != code for finding in self.draft.findings):
            self.draft.findings.append(Finding(code, message, field=about))
