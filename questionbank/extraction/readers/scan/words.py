"""Gathers a flat page's blots into stretches of text, and reads each with the engine that suits it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from questionbank.base import ocr_data

from ...types import LATEX, Box
from . import formulas, latin, tesseract, writing
from .fractions import Fraction, find_fractions
from .ink import Blot, Ink, box_of, runs
from .latin import Sign

# In heights of a capital.
PIECE_GAP = 1.9
NEIGHBOUR = 0.8  # ink this close to a line's end was only missed by its box
SHORTEST_BLANK = 1.8
FAIR_SCORE, SURE_SCORE, VERY_SURE_SCORE = 0.6, 0.9, 0.95
FEWEST_URDU_STRETCHES = 4  # long ones: with fewer, what cannot be read is a blot or handwriting
LONG_STRETCH = 6
OTHER_SCRIPT_SHARE = 0.06  # of a page's lines, by length: less is a few headings in a fancy type
BRACKET_REACH = 8
_SHORT_LABEL = re.compile(r"\((\w{0,2})\)")
MOST_MISSED = 400  # letters: more are the grain of a picture


@dataclass
class Words:
    """A stretch of one line, in one script."""

    blots: list[Blot]
    signs: list[Sign] = field(default_factory=list)  # none, if it could not be read
    language: str = "en"
    baseline: float | None = None  # where the blots themselves do not show it

    @cached_property
    def box(self) -> Box:
        return box_of(self.blots)

    @property
    def text(self) -> str:
        return "".join(sign.text for sign in self.signs)

    @property
    def score(self) -> float:
        scores = [sign.score for sign in self.signs if sign.text != " "]
        return float(np.mean(scores)) if scores else 0


def read_words(ink: Ink, lines: Sequence[Box]) -> list[Words]:
    """`lines` are where text was found. What they missed is tried as well."""
    fractions = [words for fraction in find_fractions(ink) if (words := _read_fraction(ink, fraction))]
    fractions += _tall_brackets(ink, [words.box for words in fractions])
    taken = {blot for words in fractions for blot in words.blots}
    groups = _groups(ink, lines, taken, [words.box for words in fractions])
    found = _with_other_scripts_apart(ink, [Words(group, latin.read_plain(ink, group)) for group in groups])
    found = [words for words in found if words.language != "en" or _is_text(ink, words)]
    for words in found:
        if words.language == "en":
            words.signs = formulas.with_scripts(ink, words.blots, words.signs)
    _read_other_scripts(ink, found)
    found += fractions
    return found + _missed(ink, {blot for words in found for blot in words.blots})


def _is_text(ink: Ink, words: Words) -> bool:
    is_a_speck = len(words.signs) == 1 and words.text.isalnum() and words.box.height < 0.45 * ink.capital
    return bool(words.signs) and not is_a_speck and (words.score >= FAIR_SCORE or len(words.signs) > 7)


def _read_fraction(ink: Ink, fraction: Fraction) -> Words | None:
    sides = [formulas.with_scripts(ink, side, latin.read_plain(ink, side)) for side in (fraction.top, fraction.bottom)]
    score = min((sign.score for side in sides for sign in side), default=0)
    if not all(sides) or np.mean([sign.score for side in sides for sign in side]) < FAIR_SCORE / 2:
        return None
    text = f"\\frac{{{formulas.as_latex(sides[0])}}}{{{formulas.as_latex(sides[1])}}}"
    bar = fraction.bar.box
    return Words(fraction.blots, [Sign(text, bar.cx, score, LATEX)], baseline=bar.cy + 0.38 * ink.capital)


def _tall_brackets(ink: Ink, fractions: list[Box]) -> list[Words]:
    """Those round a fraction are too tall for their line's box."""
    found = []
    for blot in ink.blots if fractions else ():
        box = blot.box
        if not (1.9 * ink.capital < box.height < 5 * ink.capital and 0.2 * ink.capital < box.width < ink.capital):
            continue
        level = [own for own in fractions if abs(own.cy - box.cy) < 0.5 * ink.capital and not own.holds(box)]
        if any(own.distance(box) < BRACKET_REACH * ink.capital for own in level) and not ink.is_at_the_edge(box):
            shape = ink.shape([blot])
            middle = np.flatnonzero(shape[len(shape) // 2]).mean()
            is_square = shape[: len(shape) // 12].any(axis=0).mean() > 0.9
            text = ("[]" if is_square else "()")[int(middle > box.width / 2)]
            found.append(Words([blot], [Sign(text, box.cx, 1)], baseline=box.cy + 0.38 * ink.capital))
    return found


def _groups(ink: Ink, lines: Sequence[Box], taken: set[Blot], fractions: list[Box]) -> list[list[Blot]]:
    """Each blot goes to the line that it is most level with."""
    best: dict[Blot, tuple[float, int]] = {}
    for index, line in enumerate(lines):
        reach = line._replace(x0=line.x0 - NEIGHBOUR * ink.capital, x1=line.x1 + NEIGHBOUR * ink.capital)
        for blot in ink.touching(reach):
            is_a_rule = ink.is_bar(blot) and blot.box.width > SHORTEST_BLANK * ink.capital
            if blot in taken or is_a_rule or blot.box.height > 1.4 * line.height or not reach.grown(2).holds(blot.box):
                continue
            distance = abs(blot.box.cy - line.cy) / line.height + (0 if line.holds(blot.box) else 1)
            best[blot] = min(best.get(blot, (distance, index)), (distance, index))
    members: list[list[Blot]] = [[] for _ in lines]
    for blot, (_, index) in best.items():
        members[index].append(blot)
    groups: list[list[Blot]] = []
    for line, own in _joined_lines(ink, lines, members):
        walls = [box.cx for box in fractions + ink.down if box.y0 < line.cy < box.y1]
        for run in runs(own, PIECE_GAP * max(ink.capital, 0.45 * line.height)):
            sides = [sum(wall < blot.box.cx for wall in walls) for blot in run]
            groups += [[blot for blot, at in zip(run, sides, strict=True) if at == side] for side in sorted(set(sides))]
    return [group for group in groups if max(box_of(group).width, box_of(group).height) > 0.25 * ink.capital]


def _joined_lines(ink: Ink, lines: Sequence[Box], members: list[list[Blot]]) -> list[tuple[Box, list[Blot]]]:
    """One word or number may have been found as two boxes."""
    found: list[tuple[Box, list[Blot]]] = []
    inked = [(box_of(own), line, own) for line, own in zip(lines, members, strict=True) if own]
    ends: list[Box] = []
    for box, line, own in sorted(inked, key=lambda entry: entry[0].x0):
        is_next_to = (
            abs(box.x0 - end.x1) < 0.4 * ink.capital and abs(box.cy - end.cy) < 0.3 * ink.capital for end in ends
        )
        index = next((index for index, is_close in enumerate(is_next_to) if is_close), None)
        if index is None:
            found.append((line, own))
            ends.append(box)
        else:
            found[index][1].extend(own)
            ends[index] = box
    return found


def _with_other_scripts_apart(ink: Ink, found: list[Words]) -> list[Words]:
    """What the Latin model cannot read is Hindi if it hangs from a line. Much of anything else is taken for Urdu."""
    parted = [writing.stretches(ink, words.blots, words.signs) for words in found]
    unread = [own for stretches in parted for is_unread, own in stretches if is_unread]
    long = [own for own in unread if box_of(own).width > LONG_STRETCH * ink.capital]
    if sum(box_of(own).width for own in long) < OTHER_SCRIPT_SHARE * sum(words.box.width for words in found):
        return found
    hindi = sum(writing.hangs_from_a_line(ink, own) for own in long)
    if hindi >= max(len(long) / 2, min(2, len(found))):
        language = "hi"
    elif len(long) >= FEWEST_URDU_STRETCHES:
        language = "ur"
    else:
        return found
    return [
        own for words, stretches in zip(found, parted, strict=True) for own in _parted(ink, words, stretches, language)
    ]


def _parted(ink: Ink, whole: Words, stretches: list[writing.Stretch], language: str) -> list[Words]:
    unread = [own for is_unread, own in stretches if is_unread]
    is_wholly_latin = not unread or (len(stretches) > 1 and all(box_of(own).width < ink.capital for own in unread))
    if is_wholly_latin:
        return [whole]
    if language == "hi":
        stretches = writing.devanagari_stretches(ink, whole.blots, whole.signs)
    found: list[Words] = []
    for is_other, blots in stretches:
        is_long_hindi = is_other and language == "hi" and box_of(blots).width > LONG_STRETCH * ink.capital
        words = Words(blots, [] if is_long_hindi else latin.read_plain(ink, blots))
        if not _is_latin(ink, words, doubted=is_other):
            words = Words(blots, language=language)
        if found and found[-1].language == words.language == language:
            found[-1] = Words(found[-1].blots + blots, language=language)
        else:
            found.append(words)
    return [whole] if all(words.language == "en" for words in found) else found


def _is_latin(ink: Ink, words: Words, *, doubted: bool) -> bool:
    if doubted:
        return words.score > VERY_SURE_SCORE and writing.is_read(ink, words.blots, words.signs)
    if label := _SHORT_LABEL.fullmatch(words.text):  # (अ) passes for (3), and (ब) for (a)
        return bool(label[1]) and min(sign.score for sign in words.signs[1:-1]) > VERY_SURE_SCORE
    return words.score > FAIR_SCORE + 0.1


def _read_other_scripts(ink: Ink, found: list[Words]) -> None:
    for language in ocr_data.LANGUAGES:
        own = [words for words in found if words.language == language]
        if own and ocr_data.is_present(language):
            texts = tesseract.read_strips([ink.picture(words.blots) for words in own], language)
            for words, text in zip(own, texts, strict=True):
                words.signs = [Sign(text, words.box.x0, 1)] if text else []


def _missed(ink: Ink, taken: set[Blot]) -> list[Words]:
    """Finding lines skips letters that stand alone: a question's number, its marks, a key in a grid."""
    loose = [b for b in ink.blots if b not in taken and b.box.height < 1.6 * ink.capital and not ink.is_bar(b)]
    letters = [blot for blot in loose if blot.box.height > 0.6 * ink.capital and not ink.is_at_the_edge(blot.box)]
    found: list[Words] = []
    seen: set[Blot] = set()
    for letter in letters if len(letters) < MOST_MISSED else ():
        if letter not in seen:
            level = [blot for blot in loose if letter.box.y0 < blot.box.cy < letter.box.y1 + 2 and blot not in seen]
            run = next(run for run in runs(level, NEIGHBOUR * ink.capital) if letter in run)
            seen.update(run)
            crowded = any(b not in run and b not in taken for b in ink.touching(box_of(run).grown(0.3 * ink.capital)))
            words = Words(run, [] if crowded else latin.read_plain(ink, run))
            if words.score > SURE_SCORE and any(character.isalnum() for character in words.text):
                found.append(words)
    return found
