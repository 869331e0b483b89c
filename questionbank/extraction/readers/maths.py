"""Fractions, roots, overlines and underlines, from where glyphs sit against drawn bars."""

import re

from questionbank.content.latex import FUNCTIONS

from ..settings import AXIS, FRACTION_REACH
from ..types import COLOURED, LATEX, UNDERLINE, UNSURE, Box, Drawings, Glyph, union
from .accents import doubt_marks_above, read_arrows, read_bounds, with_accents, with_limits
from .brackets import loose_brackets, lower_high_powers, read_drawn_bars, read_matrices, with_whole_brackets
from .column_sums import is_subtotal, read_column_sum
from .drawn_signs import read_drawn_signs
from .nearby import Glyphs, combined
from .pieces import formula

LONGEST_BAR = 330
OVERHANG = 2.0


def build_maths(drawn: list[Glyph], drawings: Drawings) -> list[Glyph]:
    """Replaces the glyphs of each fraction, root or matrix by one, and takes the rules used out of `drawings`."""
    drawn = with_limits(with_accents(with_whole_brackets(drawn)))
    glyphs = Glyphs(drawn)
    read_drawn_bars(glyphs, drawings)
    openings = loose_brackets(drawn)
    openings += [glyph for glyph in glyphs.all if glyph.text == "|" and not any(glyph is own for own in openings)]
    read_arrows(glyphs)
    lower_high_powers(glyphs)
    read_bounds(glyphs)
    unused = _read_bars(glyphs, drawings)
    read_drawn_signs(glyphs, drawings, unused)
    present = set(map(id, glyphs.all)) if openings else set()
    read_matrices(glyphs, [glyph for glyph in openings if id(glyph) in present])
    doubt_marks_above(glyphs.all, [*unused, *drawings.shapes])
    for box in drawings.highlights:
        for glyph in glyphs.within(box):
            if box.holds(glyph.box):
                glyph.style |= COLOURED
    return glyphs.all


def _read_bars(glyphs: Glyphs, drawings: Drawings) -> list[Box]:
    """From the shortest to the longest, so that inner fractions come first. Returns the bars that mean nothing."""
    bars = [bar for bar in drawings.across if bar.width < LONGEST_BAR and not _meets_upright(bar, drawings.down)]
    used: set[Box] = set()
    for bar in sorted(bars, key=lambda box: box.y0):
        if bar not in used and bar.width > 12:
            used.update(read_column_sum(bar, glyphs, bars))
    bars = [bar for bar in bars if bar not in used and not _is_table_rule(bar, bars)]
    for bar in sorted(bars, key=lambda box: box.width):
        near = glyphs.within(Box(bar.x0 - 35, bar.cy - 40, bar.x1 + 35, bar.cy + 40))
        if built := _root(bar, near, drawings) or _fraction(bar, near) or _overline(bar, near, drawings):
            whole, parts = built
            glyphs.replace(parts, whole)
            used.add(bar)
        elif _underline(bar, near):
            used.add(bar)
    drawings.across = [bar for bar in drawings.across if bar not in used]
    return [bar for bar in bars if bar not in used]


def _meets_upright(bar: Box, uprights: list[Box]) -> bool:
    return any(rule.distance(bar) < 1 and rule.height > 6 for rule in uprights)


def _spanned(bar: Box, glyphs: list[Glyph]) -> list[Glyph]:
    return [glyph for glyph in glyphs if bar.x0 - 0.5 <= (glyph.x0 + glyph.x1) / 2 <= bar.x1 + 0.5]


def _side(bar: Box, glyphs: list[Glyph], *, above: bool) -> list[Glyph]:
    """The one row of glyphs next to the bar, with its scripts."""

    def gap(glyph: Glyph) -> float:
        return bar.cy - glyph.bottom if above else glyph.top - bar.cy

    side = [g for g in _spanned(bar, glyphs) if ((g.top + g.bottom) / 2 < bar.cy) == above]
    close = [g for g in side if -0.45 * g.size < gap(g) < FRACTION_REACH * g.size]
    if not close:
        return []
    largest = max(g.size for g in close)
    small = [g for g in close if g.size < 0.8 * largest]
    if small and _runs_past(bar, [g for g in close if g.size >= 0.8 * largest], glyphs):
        level = min(small, key=gap)  # the large letters are the next line of prose
        return [g for g in side if g.size < 0.8 * largest and -0.62 < (g.y - level.y) / level.size < 0.45]
    base = min((g for g in close if g.size > 0.8 * largest), key=gap)
    if not above:  # a power may be nearer to the bar than its base is
        base = max((g for g in side if g.y - base.y < 0.5 * g.size), key=lambda g: (round(g.size), -g.y))
    return [g for g in side if -0.62 * base.size < g.y - base.y < 0.45 * base.size]


def _runs_past(bar: Box, row: list[Glyph], near: list[Glyph]) -> bool:
    """Whether the row is part of a line that goes on beyond the bar's ends, at another height than the fraction's."""
    size = row[0].size
    if abs(row[0].y - bar.cy - AXIS * size) < 0.3 * size:
        return False
    outside = [g for g in near if abs(g.y - row[0].y) < 0.1 * size and not bar.x0 - 1 < g.box.cx < bar.x1 + 1]
    return any(glyph.box.distance(bar._replace(y0=glyph.top, y1=glyph.bottom)) < 0.4 * size for glyph in outside)


def _root(bar: Box, near: list[Glyph], drawings: Drawings) -> tuple[Glyph, list[Glyph]] | None:
    signs = [g for g in near if g.text == "√" and abs(g.x1 - bar.x0) < 2.5 and -4 < g.y - bar.cy < 2.4 * g.size]
    signs = [g for g in signs if g.x0 < bar.x0 - 1][:1]
    strokes = [s for s in drawings.rising if abs(s.x1 - bar.x0) < 1.6 and abs(s.y0 - bar.cy) < 1.6]
    under = _side(bar, [glyph for glyph in near if glyph not in signs], above=False) if signs or strokes else []
    if not under or (signs and _has_higher_bar(bar, signs[0], near, drawings.across)):
        return None
    sign = signs[0].box if signs else union(strokes)._replace(x0=strokes[0].x0 - 4)
    main = max(under, key=lambda glyph: glyph.size)
    index = [
        g
        for g in near
        if g.text in "3456n" and g.size < 0.75 * main.size and sign.x0 < g.x1 - 1 < bar.x0 and bar.cy < g.y < main.y - 2
    ]
    box = Box(sign.x0, bar.y0, bar.x1, main.bottom)
    if strokes:
        area = union([box, sign]).grown(3)
        drawings.shapes = [shape for shape in drawings.shapes if not area.covers(shape)]
    latex = "\\sqrt" + (f"[{formula(index)}]" if index else "") + f"{{{formula(under)}}}"
    whole = combined(latex, under + index, box, main.y, main.size)
    whole.spaced = bool(signs) and signs[0].spaced
    return whole, under + index + signs


def _has_higher_bar(bar: Box, sign: Glyph, near: list[Glyph], bars: list[Box]) -> bool:
    """Under a tall root sign, the lower of two bars is a fraction's."""
    higher = [b for b in bars if abs(b.x0 - bar.x0) < 2.5 and 6 < bar.cy - b.cy < 22 and b.x1 > bar.x1 - 0.5]
    roots = [g for g in near if g is not sign and g.text.startswith(("√", "\\sqrt")) and abs(g.x0 - sign.x0) < 3]
    return not roots and any(not _fraction(other, near) and _side(other, near, above=False) for other in higher)


def _neighbours(row: list[Glyph], near: list[Glyph], reach: float) -> list[Glyph]:
    """Glyphs that continue the row to its left or right."""
    box, main, own = union(g.box for g in row), max(row, key=lambda glyph: glyph.size), set(map(id, row))
    level = [g for g in near if abs(g.y - main.y) < 0.12 * main.size and id(g) not in own]
    return [g for g in level if g.box.distance(box) < reach * main.size]


def _fraction(bar: Box, near: list[Glyph]) -> tuple[Glyph, list[Glyph]] | None:
    top, bottom = _side(bar, near, above=True), _side(bar, near, above=False)
    if not top or not bottom or is_subtotal(top, bottom, near) or all(glyph.text == "_" for glyph in top):
        return None
    size = max(glyph.size for glyph in top + bottom)
    main = max(bottom, key=lambda glyph: glyph.size)
    wider = [
        g
        for g in _spanned(bar._replace(x0=bar.x0 - 8, x1=bar.x1 + 10), near)
        if abs(g.y - main.y) < (0.45 if g.size < 0.8 * main.size else 0.12) * main.size
    ]
    for _ in range(3):  # under a typed underline, the denominator may be a little wider
        box = union(glyph.box for glyph in bottom)
        bottom += [g for g in wider if g not in bottom and g.box.distance(box) < 0.12 * size]
    upper, lower = union(g.box for g in top), union(g.box for g in bottom)
    widest = max(upper.width, lower.width)
    if widest < 0.5 * bar.width - 3 or lower.width > bar.width + OVERHANG + size or upper.width > bar.width + 4:
        return None
    if abs(upper.cx - lower.cx) > max(0.6 * size, 0.2 * widest):
        return None
    if any(g.text.isalnum() for g in _neighbours(bottom, near, 0.4)):
        return None  # an underlined word above the next line of prose
    typed = max(glyph.y for glyph in top) > bar.cy - 0.17 * size and bool(_neighbours(top, near, 1.5))
    flush_left = abs(upper.x0 - lower.x0) < 0.5 and bar.width > 60
    if (typed or flush_left) and _is_wordy(bottom):
        return None
    y = max(top, key=lambda glyph: glyph.size).y if typed else bar.cy + AXIS * size
    beside = [g for g in near if abs(g.y - y) < 0.35 * size and not bar.x0 < (g.x0 + g.x1) / 2 < bar.x1]
    host = min(beside, key=lambda g: g.box.distance(bar), default=None)
    if not host and not typed and max(sum(g.text.isalpha() for g in row) for row in (top, bottom)) > 7:
        return None  # an underlined heading above a line
    if host and host.size > 0.75 * size:
        y, size = host.y, host.size
    return combined(f"\\frac{{{formula(top)}}}{{{formula(bottom)}}}", top + bottom, bar, y, size), top + bottom


def _is_wordy(row: list[Glyph]) -> bool:
    text = "".join(glyph.text for glyph in sorted(row, key=lambda glyph: glyph.x0) if not glyph.style & LATEX)
    return len(re.findall("[a-z]", re.sub(FUNCTIONS, "", text))) > 7 and not re.search("[+−=]", text)


def _overline(bar: Box, near: list[Glyph], drawings: Drawings) -> tuple[Glyph, list[Glyph]] | None:
    under = [g for g in _spanned(bar, near) if -0.15 * g.size < g.top - bar.cy < 0.25 * g.size]
    if not 0 < len(under) <= 6 or abs(union(g.box for g in under).width - bar.width) > 3:
        return None
    if any(0 <= bar.cy - g.y < 0.22 * g.size for g in _spanned(bar, near)):
        return None
    heads = [s for s in drawings.shapes if max(s.width, s.height) < 0.7 * under[0].size and s.distance(bar) < 1]
    drawings.shapes = [shape for shape in drawings.shapes if shape not in heads]
    left, right = any(head.cx < bar.cx for head in heads), any(head.cx >= bar.cx for head in heads)
    command = f"over{'left' * left}{'right' * right}arrow" if heads else "overline"
    return combined(f"\\{command}{{{formula(under)}}}", under, bar, under[0].y, under[0].size), under


def _underline(bar: Box, near: list[Glyph]) -> bool:
    over = [glyph for glyph in _spanned(bar, near) if -0.5 <= bar.cy - glyph.y < 0.3 * glyph.size]
    if not over or union(glyph.box for glyph in over).width < 0.7 * bar.width:
        return False
    below = _side(bar, near, above=False)
    maybe_fraction = below and not all(glyph.text.isascii() and glyph.text.isalpha() for glyph in over)
    maybe_fraction = maybe_fraction and len(over) < 14 and len(_neighbours(below, near, 2)) < 3
    for glyph in over:
        glyph.style |= UNDERLINE | (UNSURE if maybe_fraction else 0)
    return True


def _is_table_rule(bar: Box, bars: list[Box]) -> bool:
    """One of a close stack of equally long rules."""
    alike = [other.cy for other in bars if abs(other.x0 - bar.x0) < 0.6 and abs(other.x1 - bar.x1) < 0.6]
    return bar.width > 25 and any(
        sum(abs(y - other) < 25 for other in alike) > 2 for y in alike if abs(y - bar.cy) < 25
    )
