"""What a student meant by the ink in each row. Only one full, firm mark among empty bubbles is an answer."""

from collections.abc import Sequence
from itertools import groupby
from statistics import median

from papers.marking.sheet import Field

from . import Doubt, Mark
from .measuring import Ink

LEAST_TRACE, TRACE_OVER_NOISE = 0.05, 5
PALEST_FILL, SURELY_FILLED = 0.27, 0.45
SHARE_OF_USUAL = 0.62  # a mark this dark, beside the student's usual one, is as firm
ENOUGH_MARKS = 3  # to know the student's usual one
LEAST_EVENNESS = 0.55
LEAST_HALO, LEAST_RIM, LEAST_ARM = 0.12, 0.25, 0.22


def judge(inks: Sequence[Ink]) -> dict[tuple[Field, int], Mark]:
    rows = {key: list(row) for key, row in groupby(inks, lambda ink: (ink.bubble.field, ink.bubble.index))}
    noise = median([abs(ink.level) for ink in inks if ink.level < PALEST_FILL] or [0])
    trace = min(max(LEAST_TRACE, TRACE_OVER_NOISE * noise), PALEST_FILL / 2)
    # The roll's bubbles may have been filled by the printer.
    darkest = [max(ink.level for ink in row) for (field, _), row in rows.items() if field != "roll"]
    marks = [level for level in darkest if level > PALEST_FILL]
    firm = SURELY_FILLED
    if len(marks) >= ENOUGH_MARKS:
        firm = min(max(PALEST_FILL, SHARE_OF_USUAL * median(marks)), SURELY_FILLED)
    return {key: _mark(row, trace, firm) for key, row in rows.items()}


def _mark(row: Sequence[Ink], trace: float, firm: float) -> Mark:
    touched = [ink for ink in row if ink.level > trace]
    filled = [ink for ink in touched if ink.level >= firm and ink.evenness >= LEAST_EVENNESS]
    if not row[0].is_placed:
        return Mark(doubt=Doubt.UNSEEN)
    if len(filled) > 1:
        return Mark(doubt=Doubt.DOUBLE)
    if filled and len(touched) > 1:
        return Mark(doubt=Doubt.RUBBED_OUT)
    if touched and not filled:
        is_even = max(touched, key=lambda ink: ink.level).evenness >= LEAST_EVENNESS
        return Mark(doubt=Doubt.FAINT if is_even else Doubt.TICK)
    is_crossed_out = any(ink.arms > LEAST_ARM for ink in filled)
    is_drawn_round = not filled and any(ink.halo > LEAST_HALO or ink.rim > LEAST_RIM for ink in row)
    if is_crossed_out or is_drawn_round:
        return Mark(doubt=Doubt.TICK)
    if not all(ink.has_ring for ink in row if ink not in filled):
        return Mark(doubt=Doubt.UNSEEN)
    return Mark(filled[0].bubble.value if filled else None)
