"""A question's own number, printed again beside a later part or at the top of its next page."""

from collections.abc import Sequence
from dataclasses import replace

from questionbank.content.numerals import ROMAN

from ..types import Line
from ..wording import NUMBER, PROSE_WORD
from .parts import label_of
from .typeset import is_wrapped


def without_own_number(lines: Sequence[Line], number: int) -> list[Line]:
    kept = list(lines[:1])
    for line in lines[1:]:
        again = NUMBER.match(line.masked)
        rest = line.cut(again.end()) if again and int(again["named"] or again["plain"] or 0) == number else None
        if rest is None or not (line.in_number_column or _opens_next_part(rest, kept)):
            kept.append(line)
        elif (label := label_of(rest)) and (start := _lead_in(rest.cut(label[1]), kept)) is not None:
            opening, head = kept[start], f"{rest.text[: label[1]].strip()} "
            xs = [*opening.xs[:1]] * len(head) + [*opening.xs]
            kept[start] = replace(opening, text=head + opening.text, style=bytes(len(head)) + opening.style, xs=xs)
            kept.append(rest.cut(label[1]))
        else:
            kept.append(rest)
    return kept


def _opens_next_part(rest: Line, earlier: list[Line]) -> bool:
    """As "(b) Find its area." does after an "(a)". An option that wraps after a number has too few words."""
    label = label_of(rest)
    if label and (label[0].isdigit() or label[0] in ROMAN) and rest.masked[label[1] :][:1].isupper():
        return True
    if not label or label[0] not in list("bcdBCD") or len(PROSE_WORD.findall(rest.masked)) < 3:
        return False
    return any(own[0] == chr(ord(label[0]) - 1) for line in earlier if (own := label_of(line)))


def _lead_in(line: Line, earlier: list[Line]) -> int | None:
    """A part's label that stands beside item (iii) belongs where the words above item (i) begin."""
    names = [label[0] if (label := label_of(own)) else "" for own in (*earlier, line)]
    if names[-1] not in ROMAN[1:] or "i" not in names:
        return None
    start = len(names) - 1 - names[::-1].index("i")
    words = [index for index in range(start) if earlier[index].text]  # marks may have a line to themselves
    while words and not names[above := words.pop()] and earlier[above].is_prose:
        if not names[start] and not is_wrapped(earlier[above], earlier[start]):
            break
        start = above
    return start
