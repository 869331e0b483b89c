"""The numbers behind the charts, which templates draw as SVG."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from papers.marking.scoring import Score

BANDS = 10
TALLEST, BASELINE = 72, 86  # per cent of the chart's height
EDGE = 6  # per cent, kept clear on each side of a line


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    x: float
    y: float
    height: float


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    value: float
    number: int


def histogram(scores: Sequence[Score]) -> list[Bar]:
    """By tens of per cent. A score below zero is in the first band, and a full one in the last."""
    counts = Counter(min(BANDS - 1, max(0, int(round(score.percent, 6) // BANDS))) for score in scores)
    bars = []
    for band in range(BANDS):
        height = round(TALLEST * counts[band] / max(counts.values(), default=1), 1)
        bars.append(Bar(str(band * BANDS), counts[band], band * BANDS, round(BASELINE - height, 1), height))
    return bars


def line(percents: Sequence[float | None]) -> list[tuple[Point, Point]]:
    """Each point with the one before it. A paper that was missed has none."""
    step = (100 - 2 * EDGE) / max(1, len(percents) - 1)
    points = [
        Point(round(EDGE + index * step, 1), round(BASELINE - TALLEST * max(0, value) / 100, 1), value, index + 1)
        for index, value in enumerate(percents)
        if value is not None
    ]
    return list(zip(points, [*points[:1], *points], strict=False))
