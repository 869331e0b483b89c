"""Reads a run of blots as a line of Latin text, and measures its type."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...types import Box
from . import engine
from .ink import Blot, Ink, box_of

# In heights of a capital.
MARGIN = 0.3  # of bare paper round a strip
BEND = 6  # a line is straight for about this far
FAR_VOTE = 0.08  # what a letter beyond that still counts for
_ROMAN_LABEL = re.compile(r"\(?([vx]?i+|V)[.)]")


class Sign(NamedTuple):
    """A letter, or a fragment of a formula."""

    text: str
    x: float
    score: float
    style: int = 0


class Metrics(NamedTuple):
    baseline: float
    capital: float


def _votes(ink: Ink, blots: Sequence[Blot]) -> tuple[list[Box], np.ndarray]:
    """The blots that are large enough to be letters, and how much each speaks for each other's foot as the baseline."""
    tallest = max(blot.box.height for blot in blots)
    solid = [blot.box for blot in blots if blot.box.height > 0.45 * min(tallest, 1.3 * ink.capital)]
    feet = np.array([box.y1 for box in solid])
    weights = np.array([1 if _is_a_bracket(box, ink.capital) else min(box.height, ink.capital) for box in solid])
    return solid, (np.abs(feet[:, None] - feet[None, :]) <= 0.09 * ink.capital) * weights


def _is_a_bracket(box: Box, capital: float) -> bool:
    return box.height > 2.2 * box.width and box.height > 1.05 * capital


def metrics_of(ink: Ink, blots: Sequence[Blot]) -> Metrics:
    solid, votes = _votes(ink, blots)
    standing = [box for box, vote in zip(solid, votes[votes.sum(axis=1).argmax()], strict=True) if vote]
    capital = float(np.percentile([box.height for box in standing], 90))
    if len(standing) < 8 and 0.55 * ink.capital < capital < ink.capital:  # it may have no tall letter
        capital = ink.capital
    return Metrics(float(np.median([box.y1 for box in standing])), capital)


def baselines(ink: Ink, blots: Sequence[Blot]) -> dict[Blot, float]:
    """Under each blot. A line of a photo may still bend, so its neighbours count most."""
    solid, votes = _votes(ink, blots)
    apart = np.array([blot.box.cx for blot in blots])[:, None] - np.array([box.cx for box in solid])[None, :]
    nearness = np.exp(-((apart / (BEND * ink.capital)) ** 2)) + FAR_VOTE
    agreeing = votes[(nearness @ votes.T).argmax(axis=1)] * nearness
    levels = agreeing @ np.array([box.y1 for box in solid]) / agreeing.sum(axis=1)
    return dict(zip(blots, levels.tolist(), strict=True))


def read_plain(ink: Ink, blots: Sequence[Blot]) -> list[Sign]:
    """As the model reads the line by itself."""
    box, metrics = box_of(blots), metrics_of(ink, blots)
    margin = round(MARGIN * metrics.capital)
    above = margin + max(0, round(box.y0 - metrics.baseline + metrics.capital))
    below = max(2, round(metrics.baseline + 1.4 * margin - box.y1))
    strip = np.pad(ink.picture(blots), ((above, below), (margin, margin)), constant_values=255)
    signs = trimmed([Sign(text, box.x0 + x - margin, score) for text, x, score in engine.read_line(strip)])
    if len(blots) <= 2 and (sign := _lone_sign(ink, blots)):
        return [Sign(sign, box.cx, 1)]
    return _with_roman_label_counted(ink, blots, signs, metrics)


def _with_roman_label_counted(ink: Ink, blots: Sequence[Blot], signs: list[Sign], metrics: Metrics) -> list[Sign]:
    """The model runs the strokes of (iii) together, and cannot tell (v) from (V). The dots and the height can."""
    label = _ROMAN_LABEL.match("".join(sign.text for sign in signs))
    if not label:
        return signs
    start, end = label.span(1)
    inside = [blot.box for blot in blots if blot.box.cx < signs[end].x + 0.1 * ink.capital]
    dots = sum(box.height < 0.3 * ink.capital and metrics.baseline - box.y1 > 0.5 * ink.capital for box in inside)
    name = label[1]
    if name == "V" and any(box.width > 0.4 * ink.capital and 0.4 < box.height / ink.capital < 0.85 for box in inside):
        name = "v"
    elif name.count("i") < dots <= 3 and name.endswith("i"):
        name += "i" * (dots - name.count("i"))
    return [*signs[:start], *(signs[start]._replace(text=letter) for letter in name), *signs[end:]]


def _lone_sign(ink: Ink, blots: Sequence[Blot]) -> str:
    """Between two fractions a sign stands by itself, and the model makes little of that."""
    box = box_of(blots)
    if not all(map(ink.is_bar, blots)) or box.width > 1.3 * max(blot.box.width for blot in blots):
        return ""
    return "=" if len(blots) == 2 else "−"


def trimmed(signs: list[Sign]) -> list[Sign]:
    inked = [index for index, sign in enumerate(signs) if sign.text.strip()]
    return signs[inked[0] : inked[-1] + 1] if inked else []
