"""Cuts a sentence into the fewest clauses that the grammar knows. Where several cuts are as good, it gives them all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from .grammar import RULES, pattern, spelt
from .lexicon import SUBJECTS
from .tokens import Token, quoted

LONGEST_CLAUSE = 80  # tokens
MOST_READINGS = 4
# What a way of cutting costs.
CLAUSE, REASON, NOT_UNDERSTOOD = 10, 25, 100
WITHOUT_A_JOINT, WITHOUT_A_SUBJECT, ODD_LIST, AT_AN_AND = 6, 4, 2, 1
_JOINTS = ("COMMA", "AND", "BUT", "THEN", "BECAUSE")
_COMMANDS = {"REPLACE", "SWAP", "REMOVE", "LOCK", "UNLOCK", "MOVE", "INTERCHANGE", "EASIER", "HARDER"}
_WISHES = {"WISH", "ADD", "KEEP", "MORE", "FEWER", "EDIT"}
_ALSO_NARRATE = {"get", "gets", "given", "made", "take", "takes", "taken", "find", "added", "included", "kept"}


@dataclass(frozen=True)
class Clause:
    meaning: str  # a function of meanings.py
    tokens: Sequence[Token]
    pieces: dict[str, Sequence[Token]]

    def __getitem__(self, name: str) -> Sequence[Token]:
        return self.pieces.get(name, ())

    @property
    def words(self) -> str:
        return quoted(self.tokens)


def has(tokens: Sequence[Token], *tags: str) -> bool:
    return any(token.tag in tags for token in tokens)


def find_all(source: str, tokens: Sequence[Token]) -> list[Sequence[Token]]:
    """The stretches that fit a piece of the grammar."""
    found = pattern(source).finditer(spelt(token.tag for token in tokens))
    return [tokens[match.start() : match.end()] for match in found if match[0]]


def readings(sentence: Sequence[Token]) -> list[list[Clause]]:
    @cache
    def best_from(start: int) -> tuple[int, list[list[Clause]]]:
        while start < len(sentence) and sentence[start].tag in _JOINTS:
            start += 1
        if start == len(sentence):
            return 0, [[]]
        options = []
        for end in range(start + 1, min(len(sentence), start + LONGEST_CLAUSE) + 1):
            if scored := _clause_at(sentence, start, end):
                cost, rests = best_from(end)
                options += [(scored[0] + cost, [scored[1], *rest]) for rest in rests]
        if not options:
            return NOT_UNDERSTOOD, [[Clause("unknown", sentence[start:], {})]]
        least = min(cost for cost, _ in options)
        return least, [clauses for cost, clauses in options if cost == least][:MOST_READINGS]

    for start in reversed(range(len(sentence))):  # from the end, so that it never recurses far
        best_from(start)
    return best_from(0)[1]


def _clause_at(sentence: Sequence[Token], start: int, end: int) -> tuple[int, Clause] | None:
    tokens = sentence[start:end]
    if tokens[-1].tag in _JOINTS:
        return None
    opens_at_a_joint = not start or sentence[start - 1].tag in _JOINTS
    ends_at_a_joint = end == len(sentence) or sentence[end].tag in _JOINTS
    if clause := _by_the_grammar(tokens):
        is_complete = len(tokens) > 1 and (ends_at_a_joint or sentence[end].tag != "UNKNOWN")
        if not (opens_at_a_joint and ends_at_a_joint) and not is_complete:
            return None
        cut = WITHOUT_A_JOINT if not ends_at_a_joint else AT_AN_AND if has(sentence[end : end + 1], "AND") else 0
        return CLAUSE + _awkwardness(clause) + cut, clause
    if not ends_at_a_joint or has(tokens, "COMMA", "BUT", "BECAUSE", "THEN"):
        return None
    is_reason = _is_reason(tokens, after_because=bool(start) and sentence[start - 1].tag == "BECAUSE")
    if is_reason and (opens_at_a_joint or tokens[0].lead or tokens[0].tag == "IT"):
        return REASON, Clause("reason", tokens, {})
    if not opens_at_a_joint:
        return None
    if has(tokens, "FAULT", "LENGTH", "EDIT", "MARK", "MARKS") and not has(tokens, *_COMMANDS - {"REPLACE"}):
        is_a_request_too = has(tokens, "REPLACE") and has(tokens, "AND")
        return None if is_a_request_too else (REASON, Clause("remark", tokens, {}))
    return NOT_UNDERSTOOD + len(tokens), Clause("unknown", tokens, {})


def _by_the_grammar(tokens: Sequence[Token]) -> Clause | None:
    if has(tokens, "UNKNOWN", "LENGTH", "BECAUSE", "THEN"):
        return None
    if found := _rule_for(spelt(token.tag for token in tokens)):
        meaning, match = found
        spans = {name: match.span(name) for name, text in match.groupdict().items() if text}
        return Clause(meaning, tokens, {name: tokens[start:end] for name, (start, end) in spans.items()})
    return None


def _rule_for(tags: str) -> tuple[str, re.Match[str]] | None:
    matches = ((meaning, pattern(f"<opening> ({source})").fullmatch(tags)) for meaning, source in RULES)
    return next(((meaning, match) for meaning, match in matches if match), None)


def _awkwardness(clause: Clause) -> int:
    """In "replace Q1 and Q2, Q5 and Q6 are too hard", the lists and the verb show where the second clause begins."""
    if clause.meaning in ("change", "too", "dislike") and not clause["targets"]:
        return WITHOUT_A_SUBJECT
    named = [token for token in clause["targets"] if token.tag == "NUMBERED"]
    is_plural = len(named) > 1 or any(len(token.value.numbers) > 1 for token in named)
    verbs = [token.text for token in clause["verb"]]
    disagrees = bool(named) and any(verb in verbs for verb in (("is", "was") if is_plural else ("are", "were")))
    joints = [token.tag for token in clause["targets"] if token.tag in ("AND", "COMMA")]
    goes_on_after_and = ("AND" in joints and joints[-1] == "COMMA") or (joints.count("AND") > 1 and "COMMA" in joints)
    return ODD_LIST * (disagrees + goes_on_after_and)


def _is_reason(tokens: Sequence[Token], *, after_because: bool) -> bool:
    if has(tokens, *_COMMANDS) or has(tokens, "FAULT", "LENGTH"):
        return False
    if after_because:
        return True
    is_like_a_request = has(tokens, "NUMBERED") and not has(tokens, "UNKNOWN", "TAUGHT", "BAD", "SAME")
    if is_like_a_request:
        return False  # all its words are ours, so it is more likely a request that the grammar lacks
    opening = quoted(tokens).split()[0].lower()
    opens_with_a_subject = opening in SUBJECTS or tokens[0].tag in ("NUMBERED", "KIND")
    is_about_a_question = (
        has(tokens, "NUMBERED")
        and has(tokens, "IS", "ARE", "TOO_MANY", "SAME")  # "translate Q3" is a request that we do not know
        and not has(tokens, "KIND", "EASY", "HARD", "GROUP")
        and not has(tokens[:1], "NOT", "NO", *_WISHES)
    )
    wishes = [token for token in tokens if token.tag in _WISHES and token.text not in _ALSO_NARRATE]
    is_a_statement = len(tokens) > 1 or bool(tokens[0].lead)
    return (opens_with_a_subject or is_about_a_question) and is_a_statement and not wishes
