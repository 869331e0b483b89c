"""Cuts tagged feedback into clauses that each ask for one thing."""

from collections.abc import Iterator
from itertools import groupby

from .tokens import Token

Clause = list[Token]
_JOINTS = ("AND", "COMMA", "OR")
_NAMING = {"REFERENCE", "QUESTION", "IN", "SIDE", "ALL", "BOTH", "A", "REST", "PAPER", "ONLY"}
_KINDS = {"ABOUT", "TOPIC"}
_VERBS = {"REPLACE", "SWAP", "REMOVE", "LOCK", "KEEP", "UNLOCK", "MOVE", "WISH", "IS", "ARE", "FINE", "BAD", "ADD"}


def clauses(tokens: list[Token]) -> Iterator[Clause]:
    for is_break, sentence in groupby(_without_reasons(tokens), lambda token: token.tag in ("STOP", "THEN")):
        if not is_break:
            yield from _of_sentence(list(sentence))


def tags(clause: Clause) -> set[str]:
    return {token.tag for token in clause}


def _without_reasons(tokens: list[Token]) -> Iterator[Token]:
    """A reason ("because we did it in class") is for people. It ends where another request could start."""
    position, opening = 0, True
    while position < len(tokens):
        token, end = tokens[position], position + 1
        if token.tag == "BECAUSE" and not opening:
            while end < len(tokens) and tokens[end].tag not in ("STOP", "COMMA", "THEN", "AND"):
                end += 1
            reason = tokens[position + 1 : end]
            if tags(reason) & {"REFERENCE", "REPLACE", "REMOVE"} or (
                "TOO" in tags(reason) and "UNKNOWN" not in tags(reason)
            ):
                yield from (Token("STOP", ""), *reason)
        elif token.tag != "BECAUSE":
            yield token
        position, opening = end, token.tag == "STOP"


def _of_sentence(sentence: Clause) -> list[Clause]:
    """Pieces between commas and "and"s. One that only names questions or chapters joins the piece it belongs to."""
    pieces: list[Clause] = [[]]
    for token in sentence:
        if token.tag in _JOINTS and _words(pieces[-1]):
            pieces.append([])
        pieces[-1].append(token)
    pieces = [piece for piece in pieces if _words(piece)]
    done: list[Clause] = []
    waiting: Clause = []
    for position, piece in enumerate(pieces):
        if done and not waiting and _continues(done[-1], piece, pieces[position + 1 :]):
            done[-1] += piece
        elif _is_incomplete(piece) and position + 1 < len(pieces):
            waiting += piece
        else:
            done.append(waiting + piece)
            waiting = []
    return done


def _words(piece: Clause) -> Clause:
    return [token for token in piece if token.tag not in _JOINTS]


def _only_names(piece: Clause) -> bool:
    return tags(_words(piece)) <= _NAMING


def _only_kinds(piece: Clause) -> bool:
    found = tags(_words(piece))
    return bool(found & _KINDS) and found <= _KINDS | {"FROM", "QUESTION", "CHAPTER", "A"}


def _is_incomplete(piece: Clause) -> bool:
    """ "Q3" in "Q3 and Q5 are too hard"; "make Q3" in "make Q3 and Q5 easier"."""
    found = tags(_words(piece))
    return found <= _NAMING | {"WISH", "WITH", "MOVE"} or _only_kinds(piece)


def _continues(previous: Clause, piece: Clause, later: list[Clause]) -> bool:
    words, last = _words(piece), previous[-1].tag
    if words[0].tag in ("EXCEPT", "INSTEAD") or (words[0].tag == "NOT" and _only_kinds(words[1:])):
        return True
    if _only_kinds(piece):
        return bool(tags(previous[-2:]) & _KINDS) or (words[0].tag == "FROM" and "REFERENCE" in tags(previous))
    if last not in ("REFERENCE", "SIDE") or words[0].tag not in _NAMING:
        return False
    if not _only_names(piece):  # "replace Q3 and Q5 with easier ones", but not "replace Q3 and Q5 is too hard"
        rest = next(token.tag for token in words if token.tag not in _NAMING)
        leading = (
            {"WITH", "EXCEPT"} if tags(previous) & {"REPLACE", "SWAP", "REMOVE", "LOCK", "KEEP", "FINE"} else set()
        )
        trailing = rest in ("FINE", "TOO") and words[-1].tag == rest and bool(tags(previous) & _VERBS)
        return (
            trailing
            or (rest in leading and not tags(words) & _VERBS)
            or (rest == "FROM" and bool(leading) and piece[0].tag == "AND" and not tags(words) & _VERBS)
        )
    # A run of names between two requests: the list before it ends at its "and", unless what follows is plural.
    ahead = next((other for other in later if not _only_names(other)), None)
    if ahead is None or _words(ahead)[0].tag not in _NAMING or piece[0].tag == "AND":
        return True
    run = later[: later.index(ahead)]
    singular = any(token.text in ("is", "was", "needs", "has", "seems", "looks") for token in ahead)
    closed = any(token.tag == "AND" for token in previous[1:])
    return (
        singular
        or ahead[0].tag == "COMMA"
        or (not closed and (any(other[0].tag == "AND" for other in run) or not tags(ahead) & _VERBS))
    )
