"""Which questions a clause is about."""

from dataclasses import replace

from papers.assembly.edits import CannotBeDone

from .clauses import Clause, tags
from .parse_state import Said, Subject, Unclear
from .targets import Reference, indexes_of


def read_subject(said: Said) -> None:
    cut = said.at("EXCEPT")
    excepted = _indexes(said, said.tokens[cut:])
    if cut < len(said.tokens) and (not excepted or not tags(said.tokens[cut + 1 :]).isdisjoint(("ABOUT", "TOPIC"))):
        raise Unclear
    said.tokens = said.tokens[:cut] + [token for token in said.tokens[cut + 1 :] if token.tag != "REFERENCE"]
    _check_new_formats(said)
    references = [token for token in said.tokens if token.tag == "REFERENCE"]
    indexes = _indexes(said, said.tokens)
    side = 1 if said.has("SIDE") else None
    if references:
        said.subject = Subject(indexes, any(token.value.numbers for token in references), side, given=True)
    elif said.has("PAPER", "ALL", "REST") and not said.has("IT"):
        said.subject = Subject(said.everything)
    else:
        said.subject = replace(said.previous, given=False, side=side or said.previous.side)
    if said.has("REST") and not said.subject.named:
        excepted += said.previous.indexes
    said.subject.indexes = [index for index in said.subject.indexes if index not in excepted]


def _indexes(said: Said, tokens: Clause) -> list[int]:
    """A group after "in" or "of" narrows the references before it; one that opens the clause, those after it."""
    found: list[tuple[Reference, str]] = []
    opening: Reference | None = None
    open_from = 0
    references = [(i, token) for i, token in enumerate(tokens) if token.tag == "REFERENCE"]
    for position, token in references:
        reference: Reference = token.value
        narrows = not reference.numbers and position > 0 and tokens[position - 1].tag in ("IN", "FROM")
        if narrows and len(found) > open_from:
            found[open_from:] = [
                (_within(old, reference), f"{text} in {token.text}") for old, text in found[open_from:]
            ]
            open_from = len(found)
        elif not reference.numbers and not found and len(references) > 1 and (narrows or _leads(tokens, position)):
            opening = reference
        else:
            found.append((_within(reference, opening) if opening else reference, token.text))
    return list(dict.fromkeys(i for reference, text in found for i in indexes_of(reference, said.paper, text)))


def _check_new_formats(said: Said) -> None:
    """In "replace Q3 with a long answer" the last words name no question, but what should take its place."""
    first = said.at("REFERENCE", "IT")
    for position in range(len(said.tokens) - 1, first, -1):
        token, between = said.tokens[position], tags(said.tokens[first:position])
        if token.tag != "REFERENCE" or said.tag(position - 1) in ("IN", "AND", "COMMA", "OR"):
            continue
        reference: Reference = token.value
        turning = between & {"WITH", "WISH", "OTHER"} or (said.has("WISH") and position == first + 1)
        if turning and reference.numbers and "WITH" in between:
            raise Unclear
        if turning and not reference.numbers and not reference.sections:
            for index in _indexes(said, said.tokens[:position]) or said.previous.indexes:
                place = said.paper.places[index]
                form, marks = place.main.content.format, said.paper.marks_of(place)
                if reference.format not in (None, form) or reference.marks not in (None, marks):
                    name = said.paper.name_of(index)
                    raise CannotBeDone(
                        f"The paper pattern fixes the type and marks of {name}, so it cannot be “{token.text}”."
                    )
            del said.tokens[position]


def _within(reference: Reference, group: Reference) -> Reference:
    return replace(
        reference,
        sections=reference.sections or group.sections,
        format=reference.format or group.format,
        marks=reference.marks or group.marks,
    )


def _leads(tokens: Clause, position: int) -> bool:
    """ "Section B: replace the second question"."""
    following = tokens[position + 1].tag if position + 1 < len(tokens) else ""
    return position == 0 and following not in ("AND", "COMMA", "OR")
