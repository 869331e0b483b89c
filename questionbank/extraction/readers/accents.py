"""What is set over or under letters: hats, arrows, accents, and the bounds of limits and integrals."""

import unicodedata
from bisect import bisect
from operator import attrgetter

from ..types import LATEX, UNSURE, Box, Glyph, union
from .nearby import Glyphs, combined, in_rows
from .pieces import formula

_BASELINE = attrgetter("y")
_MATHS = {"hat": "\u0302ˆ^", "vec": "\u20d7\u20d1", "bar": "\u0304\u0305¯ˉ", "dot": "\u0307˙", "tilde": "\u0303˜"}
_COMMANDS = {mark: command for command, marks in _MATHS.items() for mark in marks}
_SPELLING = {"´": "\u0301", "¨": "\u0308", "¸": "\u0327", "ˇ": "\u030c"}
_WIDE = frozenset("⏜⌒⌢⏞\u20d6\u20e1")  # arcs and arrows that are set over several letters
_ARROWS = ("→", "⟶")
_BOUNDED = {"∫": "\\int", "∮": "\\oint", "∑": "\\sum", "∏": "\\prod"}
_MARKS = frozenset(_COMMANDS) | frozenset(_SPELLING)


def with_accents(glyphs: list[Glyph]) -> list[Glyph]:
    for glyph in [glyph for glyph in glyphs if glyph.text[-1] in _WIDE]:
        glyph.style |= UNSURE
    gone = set()
    for mark in [glyph for glyph in glyphs if glyph.text[-1] in _MARKS and not glyph.foreign]:
        sign = mark.text[-1]
        base = mark if len(mark.text) == 2 else _letter_under(mark, glyphs)
        if base is None or not base.text[0].isalpha():
            mark.style |= UNSURE if sign != "^" else 0
            continue
        gone |= set() if base is mark else {id(mark)}
        base.text = base.text[0].replace("ı", "i").replace("ȷ", "j")
        if sign in _COMMANDS:
            # A stretched mark is stored with one letter of "AB". On the middle one of three, it names an angle.
            is_end = base.text.isupper() and sum(g.text.isupper() for g in _touching(base, glyphs)) == 1
            base.text, base.style = f"\\{_COMMANDS[sign]}{{{formula([base])}}}", LATEX | UNSURE * is_end
        else:
            base.text = unicodedata.normalize("NFC", base.text + _SPELLING[sign])
            base.style |= UNSURE if len(base.text) > 1 else 0
        base.style |= UNSURE if mark.x1 - mark.x0 > 1.5 * (base.x1 - base.x0) + 3 else 0  # it spans several letters
    return [glyph for glyph in glyphs if id(glyph) not in gone] if gone else glyphs


def _letter_under(mark: Glyph, glyphs: list[Glyph]) -> Glyph | None:
    x = (mark.x0 + mark.x1) / 2
    slack = 0 if mark.x1 - mark.x0 > 0.5 else 0.25 * mark.size
    under = [g for g in glyphs if g.x0 - slack < x < g.x1 + slack and -0.2 < (g.y - mark.y) / g.size < 0.6]
    letters = [glyph for glyph in under if len(glyph.text) == 1 and glyph.text.isalpha() and glyph.text not in _MARKS]
    return min(letters, key=lambda glyph: abs(glyph.box.cx - x), default=None)


def _touching(letter: Glyph, glyphs: list[Glyph]) -> list[Glyph]:
    level = (g for g in glyphs if abs(g.y - letter.y) < 0.1 * letter.size and g is not letter and len(g.text) == 1)
    return [glyph for glyph in level if glyph.box.distance(letter.box) < 0.15 * letter.size]


def doubt_marks_above(glyphs: list[Glyph], drawn: list[Box]) -> None:
    """A bar, arrow or arc that is drawn over a name such as AB, and was not read, would be lost without a trace."""
    marks = [mark for mark in drawn if 4 < mark.width < 60 and mark.height < min(8, mark.width / 1.5)]
    ordered = sorted(glyphs, key=_BASELINE) if marks else []
    for mark in marks:
        start, end = (bisect(ordered, mark.cy + reach, key=_BASELINE) for reach in (-5, 30))
        near = [g for g in ordered[start:end] if mark.x0 - g.size < g.box.cx < mark.x1 + g.size]
        name = [g for g in near if mark.x0 < g.box.cx < mark.x1 and 0.6 < (g.y - mark.cy) / g.size < 1.5]
        if not 0 < len(name) <= 4 or not all(glyph.text.isalpha() for glyph in name):
            continue
        is_blank = any(abs(glyph.y - mark.cy) < 0.3 * glyph.size for glyph in near)  # in the line above
        is_whole = not any(g.text.isalpha() and g not in name for letter in name for g in _touching(letter, near))
        if is_whole and not is_blank and mark.width - union(g.box for g in name).width < name[0].size:
            for glyph in name:
                glyph.style |= UNSURE


def with_limits(glyphs: list[Glyph]) -> list[Glyph]:
    """Makes one glyph of "lim" and the "x → 0" beneath it."""
    for arrow in [glyph for glyph in glyphs if glyph.text == "→"]:
        above = [
            g for g in glyphs if 0.3 < (arrow.y - g.y) / g.size < 1.3 and abs(g.box.cx - arrow.box.cx) < 2 * g.size
        ]
        word = sorted((glyph for glyph in above if glyph.text in ("l", "i", "m")), key=lambda glyph: glyph.x0)[:3]
        if [glyph.text for glyph in word] != ["l", "i", "m"] or arrow.x0 > word[2].x1:
            continue
        reach = (word[0].x0 - word[0].size, word[2].x1 + 0.7 * word[0].size)
        below = [g for g in glyphs if -0.5 < (g.y - arrow.y) / arrow.size < 0.1 and reach[0] < g.box.cx < reach[1]]
        below = [glyph for glyph in below if glyph.size <= arrow.size + 0.1 and glyph.y > word[0].y + 2]
        first = word[0]
        first.text, first.style = f"\\lim_{{{formula(below)}}}", LATEX
        first.x0, first.x1 = min(g.x0 for g in word + below), max(g.x1 for g in word + below)
        taken = set(map(id, word[1:] + below))
        glyphs = [glyph for glyph in glyphs if id(glyph) not in taken]
    return glyphs


def read_arrows(glyphs: Glyphs) -> None:
    """An arrow over a letter or a name such as AB makes it a vector. TeX lengthens the arrow with minus signs."""
    for arrow in [glyph for glyph in glyphs.all if glyph.text in _ARROWS]:
        size = arrow.size
        level = glyphs.within(Box(arrow.x0 - 1.5 * size, arrow.y - 0.5, arrow.x1, arrow.y + 0.5))
        shaft = [arrow]
        for dash in sorted(level, key=lambda glyph: -glyph.x0):
            if dash.text == "−" and dash.x1 > min(glyph.x0 for glyph in shaft) + 0.5:
                shaft.append(dash)
        box = union(glyph.box for glyph in shaft)
        under = glyphs.within(Box(box.x0, arrow.y + 0.25 * size, box.x1, arrow.y + 1.2 * size))
        name = [glyph for glyph in under if box.x0 - 1 < glyph.box.cx < box.x1 + 1 and glyph.size > 0.85 * size]
        name = [glyph for glyph in name if glyph.text not in "|.,()"]
        if not 0 < len(name) <= 3 or not all(glyph.text.isalpha() or glyph.text == "0" for glyph in name):
            continue
        if name[0].y - arrow.y > 0.95 * name[0].size or _is_within_a_word(name, glyphs):
            continue
        command = "vec" if len(name) == 1 else "overrightarrow"
        own = union(glyph.box for glyph in name)
        vector = combined(f"\\{command}{{{formula(name)}}}", name, own, name[0].y, name[0].size)
        vector.spaced = min(name, key=lambda glyph: glyph.x0).spaced
        glyphs.replace(name + shaft, vector)


def _is_within_a_word(name: list[Glyph], glyphs: Glyphs) -> bool:
    box, y = union(glyph.box for glyph in name), name[0].y
    row = glyphs.within(Box(box.x0 - 0.5, y - 0.5, box.x1 + 0.5, y + 0.5))
    return sum(glyph.text.islower() and len(glyph.text) == 1 for glyph in row) > 1


def read_bounds(glyphs: Glyphs) -> None:
    """Makes one glyph of an integral or sum and its bounds, whether they stand beside it or above and below."""
    for sign in [glyph for glyph in glyphs.all if glyph.text in _BOUNDED]:
        size = min(sign.size, 13)
        around = glyphs.within(Box(sign.x0 - size, sign.top - 1.2 * size, sign.x1 + 4 * size, sign.bottom + 1.3 * size))
        around = [glyph for glyph in around if glyph is not sign]
        text_size = max((g.size for g in around if abs(g.y - sign.y) < size and g.text.isalnum()), default=size)
        small = [glyph for glyph in around if glyph.size < 0.8 * text_size]
        middle = sign.box.cy
        bounds = [_bound(sign, [g for g in small if (g.box.cy > middle) == is_lower]) for is_lower in (True, False)]
        latex = _BOUNDED[sign.text]
        for mark, bound in zip("_^", bounds, strict=True):
            if bound:
                latex += f"{mark}{{{_bound_text(bound)}}}"
        parts = [sign, *bounds[0], *bounds[1]]
        levels = [g.y for g in around if g.size == text_size and abs(g.y - sign.y) < 0.5 * text_size]
        y = min(levels, key=lambda level: abs(level - middle - 0.3 * text_size), default=sign.y)
        whole = combined(latex + " ", parts, sign.box, y, text_size)
        if any(len({round(glyph.y / 2) for glyph in bound}) > 1 for bound in bounds):
            whole.style |= UNSURE  # a bound with a fraction or power of its own
        glyphs.replace(parts, whole)


def _bound(sign: Glyph, small: list[Glyph]) -> list[Glyph]:
    """The run of small glyphs that begins at the sign."""
    run: list[Glyph] = []
    reach = sign.x1 + 1
    for glyph in sorted(small, key=lambda glyph: glyph.x0):
        if glyph.x1 > sign.x0 - 0.5 * glyph.size and glyph.x0 < reach + 0.3 * glyph.size:
            run.append(glyph)
            reach = max(reach, glyph.x1)
    return run


def _bound_text(bound: list[Glyph]) -> str:
    rows = in_rows(bound, 0.6 * bound[0].size)
    return "/".join(formula(row) for row in rows)
