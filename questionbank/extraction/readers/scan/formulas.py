"""Powers, indices, roots, bars and arrows in a scanned line, known by where their ink stands."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

import cv2
import numpy as np

from questionbank.content import latex

from ...types import LATEX, Box
from . import engine
from .engine import Letter
from .ink import Blot, Ink, box_of, runs
from .latin import MARGIN, Metrics, Sign, baselines, metrics_of, trimmed

# In heights of a capital.
SPACE = 0.32
POWER_FOOT = 0.3  # the least height above the baseline
INDEX_DROP = 0.13
INDEX_TOP = 0.56  # a letter with a tail stands higher
SMALLEST_SCRIPT = 0.4
_TYPED_SCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+|[₀₁₂₃₄₅₆₇₈₉]+")
_RAISED_SIGNS = "'\"‘’“”′″°º*`%?"
_PRODUCT = re.compile(r"\dx\d ?= ?\d+\)?$")  # of marks
_SCRIPTS = ("^", "_")
_ORDINALS = ("st", "nd", "rd", "th")


@dataclass
class _Slot:
    """Neighbouring blots that play the same part."""

    role: str  # "" for ordinary letters, "^", "_", or an accent's command
    blots: list[Blot]
    letters: list[Letter] = field(default_factory=list)


def with_scripts(ink: Ink, blots: Sequence[Blot], plain: list[Sign]) -> list[Sign]:
    """A line that has powers or indices is read again, with each of them enlarged and set on the baseline."""
    metrics = metrics_of(ink, blots)
    slots = _slots(ink, blots, metrics, plain)
    if not any(slot.role for slot in slots) or all(slot.role in _SCRIPTS for slot in slots):
        return _with_typed_scripts(_with_digits_placed(ink, blots, plain, metrics))
    _read_slots(ink, slots, metrics)
    signs: list[Sign] = []
    right = None
    for slot in slots:
        box = box_of(slot.blots)
        is_attached = slot.role in _SCRIPTS and box.x0 - (right or 0) < 1.3 * SPACE * metrics.capital
        own = _signs_of(slot, box)
        is_a_word = not slot.role and re.match("[a-z]{2,} ", "".join(sign.text for sign in own))
        if right is not None and ((box.x0 - right > SPACE * metrics.capital and not is_attached) or is_a_word):
            signs.append(Sign(" ", right, 1))
        signs += own
        right = max(right or 0, box.x1)
    return _with_typed_scripts(_with_digits_placed(ink, blots, signs, metrics))


def _with_digits_placed(ink: Ink, blots: Sequence[Blot], signs: list[Sign], metrics: Metrics) -> list[Sign]:
    """A digit after a letter gets a second look: a power may touch its letter, and an index may sit high."""
    found = signs[:1]
    for before, sign in pairwise(signs):
        follows_a_letter = sign.text in "0123456789" and re.fullmatch(r"[A-Za-zα-ω)]", before.text)
        if before.text == "x" and _PRODUCT.search("".join(own.text for own in signs)):
            follows_a_letter = None
        own = min(blots, key=lambda blot: max(blot.box.x0 - sign.x, sign.x - blot.box.x1)) if follows_a_letter else None
        if own and sign.text and own.box.height > SMALLEST_SCRIPT * metrics.capital:
            is_stuck = own.box.x0 < before.x
            end = ink.shape([own])[:, -max(1, round(0.3 * metrics.capital)) if is_stuck else 0 :]
            rows = baselines(ink, blots)[own] - own.box.y0 - np.flatnonzero(end.any(axis=1))
            top, foot = rows[0] / metrics.capital, (rows[-1] - 1) / metrics.capital
            if foot > POWER_FOOT and top > 0.9:
                sign = sign._replace(text=f"^{{{sign.text}}}", style=LATEX)
            elif foot < -INDEX_DROP / 2 and top < 0.7:
                sign = sign._replace(text=f"_{{{sign.text}}}", style=LATEX)
        found.append(sign)
    return found


def as_latex(signs: Sequence[Sign]) -> str:
    return latex.with_roots("".join(s.text if s.style & LATEX else latex.escaped(s.text) for s in signs).strip())


def _signs_of(slot: _Slot, box: Box) -> list[Sign]:
    own = trimmed([Sign(*letter) for letter in slot.letters])
    if not slot.role:
        return own
    if not own:
        return [Sign("", box.cx, 0)]
    score = min(sign.score for sign in own)
    text = unicodedata.normalize("NFKC", "".join(sign.text for sign in own)).replace(" ", "")
    text = re.sub("[−–—_]", "-", text)
    if slot.role in _SCRIPTS and re.fullmatch(r"[-+\dIl|]+", text):  # a small 1 has no serifs to tell it by
        text = re.sub("[Il|]", "1", text)
    if slot.role == "\\sqrt":
        return [Sign(f"\\sqrt{{{as_latex(_with_typed_scripts(own))}}}", box.cx, score, LATEX)]
    if slot.role == "^" and text in _ORDINALS:
        return own
    if slot.role == "^" and text in ("o", "O", "°"):
        return [Sign("°", box.cx, score)]
    if slot.role in _SCRIPTS and not re.search(r"[\w+-]", text):
        return own
    return [Sign(f"{slot.role}{{{''.join(map(latex.escaped, text))}}}", box.cx, score, LATEX)]


def _with_typed_scripts(signs: list[Sign]) -> list[Sign]:
    """The model sometimes names a power itself, as ²."""
    found = []
    for is_script, group in groupby(signs, key=lambda sign: bool(_TYPED_SCRIPTS.fullmatch(sign.text))):
        own = list(group)
        if not is_script:
            found += own
            continue
        for script in _TYPED_SCRIPTS.findall("".join(sign.text for sign in own)):
            plain = unicodedata.normalize("NFKC", script).replace("−", "-")
            mark = "_" if script[0] >= "₀" else "^"
            found.append(Sign(f"{mark}{{{plain}}}", own[0].x, min(sign.score for sign in own), LATEX))
    return found


def _slots(ink: Ink, blots: Sequence[Blot], metrics: Metrics, plain: list[Sign]) -> list[_Slot]:
    under = baselines(ink, blots)
    accents = _accents(ink, blots, metrics)
    roles = {blot: _level(blot, blots, Metrics(under[blot], metrics.capital)) for blot in blots if blot not in accents}
    for command, letters in accents.values():
        roles.update((letter, command) for letter in letters if letter in roles)
    for power in [blot for blot, role in roles.items() if role == "^"]:  # its minus, or a piece of it
        for blot, role in roles.items():
            is_raised = under[blot] - blot.box.y1 > 0.45 * metrics.capital
            if not role and is_raised and 0 < power.box.x0 - blot.box.cx < 0.6 * metrics.capital:
                is_free = not _is_part_of_a_letter(blot, blots, Metrics(under[blot], metrics.capital))
                roles[blot] = "^" if is_free else ""
    in_order = sorted(roles, key=lambda blot: blot.box.cx)
    slots = [_Slot(role, list(own)) for role, own in groupby(in_order, key=roles.__getitem__)]
    for slot in slots:
        if slot.role in _SCRIPTS and not _is_a_script(slot, metrics, plain):
            slot.role = ""
    for before, slot, after in zip([None, *slots], slots, [*slots[1:], None], strict=False):
        is_stacked = any(other and other.role == "^" for other in (before, after))
        gap = box_of(slot.blots).x0 - box_of(before.blots).x1 if before else metrics.capital
        if slot.role == "_" and gap > 0.5 * metrics.capital and not is_stacked:
            slot.role = ""  # an index of nothing
    merged: list[_Slot] = []
    for slot in slots:
        stacked = len(merged) > 1 and {slot.role, merged[-1].role} == {"^", "_"} and merged[-2].role == slot.role
        if stacked or (merged and merged[-1].role == slot.role):
            merged[-2 if stacked else -1].blots += slot.blots
        else:
            merged.append(slot)
    return merged


def _level(blot: Blot, line: Sequence[Blot], metrics: Metrics) -> str:
    box = blot.box
    foot, top = ((metrics.baseline - y) / metrics.capital for y in (box.y1, box.y0))
    if -INDEX_DROP <= foot <= POWER_FOOT or _is_part_of_a_letter(blot, line, metrics):
        return ""
    if foot > POWER_FOOT and top > 0.85 and top - foot > SMALLEST_SCRIPT:
        return "^"
    if foot > 0.6 and box.width > 1.8 * box.height and box.width > 0.2 * metrics.capital:  # a power's minus
        return "^"
    is_comma = top < 0.27 and box.width < 0.3 * metrics.capital
    if foot < -INDEX_DROP and top < INDEX_TOP and top - foot > SMALLEST_SCRIPT and not is_comma:
        return "_"
    return ""


def _is_part_of_a_letter(blot: Blot, line: Sequence[Blot], metrics: Metrics) -> bool:
    """Faint print breaks, and the top of an f then stands above its stem."""
    middle, box = metrics.baseline - 0.3 * metrics.capital, blot.box
    standing = (own.box for own in line if own is not blot and own.box.y0 < middle < own.box.y1)
    on_the_line = (own for own in standing if own.y1 < metrics.baseline + INDEX_DROP * metrics.capital)
    return any(min(own.x1, box.x1) - max(own.x0, box.x0) > 0.5 * box.width for own in on_the_line)


def _is_a_script(slot: _Slot, metrics: Metrics, plain: list[Sign]) -> bool:
    """A quotation mark, a degree sign and a comma stand off the line too. The model knows those."""
    box = box_of(slot.blots)
    near = [sign.text for sign in plain if box.x0 - 0.3 * metrics.capital < sign.x < box.x1 + 0.3 * metrics.capital]
    is_times = re.search(r"\d[x×]\d", "".join(s.text for s in plain if abs(s.x - box.cx) < 1.3 * metrics.capital))
    before = [sign.text for sign in plain if sign.x < box.x0 - 0.1 * metrics.capital]
    is_in_a_number = slot.role == "_" and bool(before) and before[-1] in "0123456789"
    if is_times or is_in_a_number or _is_in_a_word(box, metrics, plain):
        return False
    if slot.role == "^" and box.height < SMALLEST_SCRIPT * metrics.capital:
        return any(text in "-−–⁻¯" for text in near)
    if slot.role == "^":
        return box.width > 1.1 * metrics.capital or not any(text in _RAISED_SIGNS for text in near)
    if box.width < 0.35 * metrics.capital and any(text in ",;" for text in near):
        return any(text.isdigit() or _TYPED_SCRIPTS.match(text) for text in near)
    return True


def _is_in_a_word(box: Box, metrics: Metrics, plain: list[Sign]) -> bool:
    """With small letters close on both sides, and itself one."""
    around = [
        sign for sign in plain if abs(sign.x - box.cx) < box.width / 2 + 1.6 * metrics.capital and sign.text != " "
    ]
    is_between = bool(around) and around[0].x < box.x0 and around[-1].x > box.x1
    return is_between and len(around) > 3 and all("a" <= sign.text <= "z" for sign in around)


def _accents(ink: Ink, blots: Sequence[Blot], metrics: Metrics) -> dict[Blot, tuple[str, list[Blot]]]:
    """Each root sign, bar or arrow, with its command and the letters under it."""
    found = {}
    for blot in blots:
        box = blot.box
        if under := _under_a_root(ink, blot, blots):
            found[blot] = ("\\sqrt", under)
        is_flat = box.width > max(1.5 * box.height, 0.45 * metrics.capital) and box.height < 0.55 * metrics.capital
        if not is_flat or metrics.baseline - box.y1 < 0.7 * metrics.capital:
            continue
        under = [
            own for own in blots if box.x0 < own.box.cx < box.x1 and 0 <= own.box.y0 - box.y1 < 0.5 * metrics.capital
        ]
        under = [own for own in under if own.box.height > 0.5 * metrics.capital]
        if under and len(runs(under, SPACE * metrics.capital)) == 1 and box_of(under).width > 0.55 * box.width:
            thickness = ink.shape([blot]).sum(axis=0)
            half = len(thickness) // 2
            has_head = thickness[half:].max() > max(2 * np.median(thickness[:half]), 0.2 * metrics.capital)
            commands = ("\\vec", "\\overrightarrow") if has_head else ("\\bar", "\\overline")
            found[blot] = (commands[len(under) > 1], under)
    return found


def _under_a_root(ink: Ink, blot: Blot, line: Sequence[Blot]) -> list[Blot]:
    box = blot.box
    if min(box.width, box.height) < 0.9 * ink.capital:
        return []
    inside = box._replace(x1=box.x1 + 0.2 * ink.capital, y1=box.y1 + 0.3 * ink.capital)
    under = [own for own in line if own is not blot and inside.covers(own.box)]
    if not any(own.box.height > 0.5 * ink.capital for own in under):
        return []
    roof = ink.shape([blot])[:, round(box_of(under).cx - box.x0) :]
    is_a_roof = roof[: len(roof) // 4].any(axis=0).all() and not roof[len(roof) // 3 :].any()
    return under if is_a_roof else []


def _read_slots(ink: Ink, slots: list[_Slot], metrics: Metrics) -> None:
    margin = round(MARGIN * metrics.capital)
    ordinary = box_of(blot for slot in slots if slot.role not in _SCRIPTS for blot in slot.blots)
    top = round(min(ordinary.y0, metrics.baseline - metrics.capital)) - margin
    height = round(max(ordinary.y1 + 2, metrics.baseline + 1.4 * margin)) - top
    gap = round(0.7 * margin)
    parts, edges = [np.full((height, margin), 255, np.uint8)], [margin]
    for slot in slots:
        picture, box = ink.picture(slot.blots), box_of(slot.blots)
        y = round(box.y0) - top
        if slot.role in _SCRIPTS:
            zoom = min(1.45, metrics.capital / box.height)
            picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
            lift = max(0, 0.35 * metrics.capital - picture.shape[0])  # a sign by itself
            y = round(metrics.baseline - lift) - top - picture.shape[0]
        part = np.full((height, picture.shape[1] + 2 * gap), 255, np.uint8)
        part[y : y + picture.shape[0], gap : gap + picture.shape[1]] = picture[: height - y]
        parts.append(part)
        edges.append(edges[-1] + part.shape[1])
    for letter in engine.read_line(np.hstack([*parts, parts[0]])):
        index = min(len(slots) - 1, max(0, int(np.searchsorted(edges, letter.x)) - 1))
        x = box_of(slots[index].blots).x0 + letter.x - edges[index] - gap
        slots[index].letters.append(letter._replace(x=x))
