"""One clause while it is being read."""

import re
from dataclasses import dataclass, field

from papers.assembly.paper import PaperContent

from .clauses import Clause

REPLACING = {"REPLACE", "SWAP", "REMOVE", "OTHER", "BAD"}
HOLDING = {"LOCK", "KEEP", "UNLOCK", "FINE", "LIKE"}
AMOUNTS = {"MORE", "FEWER", "ADD", "AT_LEAST", "AT_MOST"}
INERT = {
    "AND",
    "COMMA",
    "OR",
    "A",
    "QUESTION",
    "IN",
    "VERY",
    "TOO",
    "IS",
    "ARE",
    "WISH",
    "WITH",
    "PAPER",
    "IT",
    "FROM",
}


class Unclear(Exception):
    """The clause fits no reading."""


@dataclass
class Subject:
    """The questions that a clause is about."""

    indexes: list[int] = field(default_factory=list)
    named: bool = False
    side: int | None = None
    given: bool = False  # by this clause's own words


class Said:
    """Each step of reading takes the words that it has used out of `tokens`."""

    def __init__(self, clause: Clause, paper: PaperContent, previous: Subject) -> None:
        self.tokens = [token for token in clause if token.tag != "A"]
        counts = (token.value for token in clause if token.tag == "COUNT")
        self.count: int | None = next(counts, None)
        # "A Circles question" is one question; "with an easier one" is what each becomes.
        shape = " ".join(token.tag for token in clause)
        self.is_of_one = bool(
            re.search(r"(?<!WITH )\bA (?:(?:ABOUT|TOPIC|EASY|MEDIUM|HARD) )*(?:QUESTION|REFERENCE)", shape)
        )
        self.paper, self.previous, self.subject = paper, previous, Subject()
        self.everything = list(range(len(paper.places)))

    def has(self, *wanted: str) -> bool:
        return any(token.tag in wanted for token in self.tokens)

    def at(self, *wanted: str) -> int:
        """The position of the first token with one of these tags; past the end if there is none."""
        return next((i for i, token in enumerate(self.tokens) if token.tag in wanted), len(self.tokens))

    def tag(self, position: int) -> str:
        return self.tokens[position].tag if 0 <= position < len(self.tokens) else ""
