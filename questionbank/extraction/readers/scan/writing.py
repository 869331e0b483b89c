"""Tells print in Latin letters from Devanagari, from Urdu and from handwriting, by the shape of the ink."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...types import Box
from .ink import Blot, Ink, box_of, runs, window
from .latin import Sign, baselines

# In heights of a capital.
WORD_GAP = 0.27
SURE_LETTER = 0.85
PEN_TINT = 35  # out of 255, beyond the print's own
Stretch = tuple[bool, list[Blot]]  # whether it is in the other script, and its blots


def stretches(ink: Ink, blots: Sequence[Blot], signs: Sequence[Sign]) -> list[Stretch]:
    """Parts the words that the model has read from those for which it found too few letters, or unsure ones."""
    words = runs(blots, WORD_GAP * ink.capital)
    kinds = [not is_read(ink, word, signs) for word in words]
    for index in range(1, len(words) - 1):  # a piece of a word in another script may pass for a letter
        box = box_of(words[index])
        is_a_digit = any(sign.text.isdigit() and sign.score > 0.99 and box.x0 < sign.x < box.x1 for sign in signs)
        if kinds[index - 1] and kinds[index + 1] and box.width < 1.2 * ink.capital and not is_a_digit:
            kinds[index] = True
    return _stretches(words, kinds)


def is_read(ink: Ink, word: Sequence[Blot], signs: Sequence[Sign]) -> bool:
    box = box_of(word)
    own = [sign for sign in signs if box.grown(0.25 * ink.capital).holds(box._replace(x0=sign.x, x1=sign.x))]
    scores = [sign.score for sign in own if sign.text.strip()]
    if not scores or np.mean(scores) < SURE_LETTER:
        return False
    if all(sign.text.isdigit() for sign in own if sign.text.strip()):  # a short Urdu word passes for a number
        return len(word) <= len(scores) + 1 and 0.75 < box.height / ink.capital < 1.3
    return box.width < (1.1 * len(scores) + 0.4) * max(ink.capital, 0.7 * box.height)


class _Headline(NamedTuple):
    """The fullest row of a word's upper part."""

    y: float
    cover: float  # the share of it that is ink
    longest: float  # of its strokes


def _headline(ink: Ink, word: Sequence[Blot]) -> _Headline:
    shape = ink.shape(word)
    shape[1:] |= shape[:-1].copy()
    index = int(shape[: max(1, round(0.55 * len(shape)))].sum(axis=1).argmax())
    ends = np.flatnonzero(np.diff(np.concatenate([[0], shape[index], [0]])))
    return _Headline(box_of(word).y0 + index, float(shape[index].mean()), float(np.diff(ends)[::2].max(initial=0)))


def _hangs(ink: Ink, word: Sequence[Blot], line: _Headline) -> bool:
    is_deep = box_of(word).y1 - line.y > 0.45 * ink.capital
    return is_deep and line.cover > 0.7 and line.longest > 0.65 * ink.capital


def hangs_from_a_line(ink: Ink, blots: Sequence[Blot]) -> bool:
    """As Devanagari does."""
    words = runs(blots, WORD_GAP * ink.capital)
    hanging = sum(box_of(word).width for word in words if _hangs(ink, word, _headline(ink, word)))
    return hanging > 0.5 * sum(box_of(word).width for word in words)


def devanagari_stretches(ink: Ink, blots: Sequence[Blot], signs: Sequence[Sign]) -> list[Stretch]:
    """Of a line with Hindi in it. Its Hindi words are those that hang from the same height."""
    words = runs(blots, 0.75 * WORD_GAP * ink.capital)
    lines = [_headline(ink, word) for word in words]
    sure = [
        (box_of(word).cx, line.y)
        for word, line in zip(words, lines, strict=True)
        if _hangs(ink, word, line) and not is_read(ink, word, signs)
    ]
    if not sure:
        found = stretches(ink, blots, signs)
        read = sum(box_of(own).width for is_unread, own in found if not is_unread)
        return [(False, list(blots))] if read > 0.5 * box_of(blots).width else found
    kinds: list[bool] = []
    for word, line in zip(words, lines, strict=True):
        box = box_of(word)
        level = np.median([y for _, y in sorted(sure, key=lambda place: abs(place[0] - box.cx))[:5]])
        is_level = abs(line.y - level) < 0.17 * ink.capital
        is_a_stop = box.width < 0.25 * ink.capital and len(word) == 1 and bool(kinds) and kinds[-1]
        hangs = is_level and line.cover > 0.6 and line.longest > 0.55 * ink.capital
        sure_letters = sum(sign.score > 0.97 and sign.text.isalnum() for sign in signs if box.x0 < sign.x < box.x1)
        is_latin = sure_letters > 1 and is_read(ink, word, signs)
        kinds.append(is_a_stop or (hangs and not is_latin))
    return _stretches(words, kinds)


def _stretches(words: list[list[Blot]], kinds: list[bool]) -> list[Stretch]:
    groups = groupby(zip(kinds, words, strict=True), key=lambda pair: pair[0])
    return [(kind, [blot for _, word in group for blot in word]) for kind, group in groups]


def tint_of(ink: Ink, tint: np.ndarray, blots: Sequence[Blot]) -> float:
    box = box_of(blots)
    shape, colours = ink.shape(blots)[::2, ::2], tint[window(Box(*(edge // 2 for edge in box)))]
    height, width = min(len(shape), len(colours)), min(shape.shape[1], colours.shape[1])
    own = colours[:height, :width][shape[:height, :width]]
    return float(np.median(own)) if own.size else 0


def has_unread_letter(ink: Ink, blots: Sequence[Blot], signs: Sequence[Sign]) -> bool:
    """The model may pass over a sign that it does not know, and still be sure of the rest."""
    places = np.array([sign.x for sign in signs if sign.text != " "])
    formulas = [sign for sign in signs if sign.style]
    for box in (blot.box for blot in blots if blot.box.height > 0.5 * ink.capital):
        is_in_a_formula = any(abs(sign.x - box.cx) < 0.3 * len(sign.text) * ink.capital for sign in formulas)
        if not is_in_a_formula and np.abs(places - box.cx).min(initial=np.inf) > box.width / 2 + 0.55 * ink.capital:
            return True
    return False


def is_uneven(ink: Ink, blots: Sequence[Blot]) -> bool:
    """Printed letters stand on one line, but for their tails. Written ones wander."""
    under = baselines(ink, blots)
    letters = [b for b in blots if b.box.height > 0.6 * ink.capital and b.box.height < 2.2 * b.box.width]
    drops = [(blot.box.y1 - under[blot]) / ink.capital for blot in letters]
    astray = sum(abs(drop) > 0.1 and not 0.18 < drop < 0.42 for drop in drops)
    return astray > max(1, 0.25 * len(drops))
