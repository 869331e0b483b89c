"""Fractions, roots, tall brackets and underlines, from where glyphs sit against drawn bars."""

import re
from bisect import bisect_left, bisect_right

from ..types import COLOURED, LATEX, UNDERLINE, UNREADABLE, UNSURE, Box, Glyph, union
from .accents import doubt_marks_above, with_accents, with_limits
from .drawings import Drawings
from .fonts import BRACKET_PIECES
from .latex import FUNCTIONS
from .pieces import formula

LONGEST_BAR = 330
REACH = 0.75  # in ems: how far a numerator or denominator may be from its bar
AXIS = 0.3  # in ems: the height of a fraction bar above the baseline
OVERHANG = 2.0


def build_maths(glyphs: list[Glyph], drawings: Drawings) -> list[Glyph]:
    """Replaces the glyphs of each fraction or root by one, and takes the bars used out of `drawings`."""
    glyphs = with_limits(with_accents(_join_brackets(glyphs)))
    bars = [bar for bar in drawings.across if bar.width < LONGEST_BAR and not _meets_upright(bar, drawings.down)]
    bars = [bar for bar in bars if not _is_table_rule(bar, bars)]
    if bars or drawings.highlights:
        glyphs.sort(key=_baseline)
    used = set()
    for bar in sorted(bars, key=lambda box: box.width):
        start, end = bisect_left(glyphs, bar.cy - 40, key=_baseline), bisect_right(glyphs, bar.cy + 40, key=_baseline)
        near = [g for g in glyphs[start:end] if g.x1 > bar.x0 - 25 and g.x0 < bar.x1 + 25]
        if built := _root(bar, near, drawings) or _fraction(bar, near) or _overline(bar, near, drawings):
            whole, parts = built
            taken = set(map(id, parts))
            glyphs[start:end] = sorted([g for g in glyphs[start:end] if id(g) not in taken] + [whole], key=_baseline)
            used.add(bar)
        elif _underline(bar, near):
            used.add(bar)
    drawings.across = [bar for bar in drawings.across if bar not in used]
    doubt_marks_above(glyphs, [*(bar for bar in bars if bar not in used), *drawings.shapes])
    for box in drawings.highlights:
        for glyph in glyphs[bisect_left(glyphs, box.y0, key=_baseline) : bisect_right(glyphs, box.y1, key=_baseline)]:
            glyph.style |= COLOURED if box.holds(glyph.box) else 0
    return glyphs


def _baseline(glyph: Glyph) -> float:
    return glyph.y


def _meets_upright(bar: Box, uprights: list[Box]) -> bool:
    return any(rule.distance(bar) < 1 and rule.height > 6 for rule in uprights)


def _join_brackets(glyphs: list[Glyph]) -> list[Glyph]:
    stacks: list[Glyph] = []
    for piece in sorted((glyph for glyph in glyphs if glyph.text in BRACKET_PIECES), key=_baseline):
        stack = next((s for s in stacks if abs(s.x0 - piece.x0) < 1 and piece.top < s.bottom + 0.35 * piece.size), None)
        if stack:
            stack.bottom = piece.bottom
            stack.y = (stack.top + stack.bottom) / 2 + 0.25 * stack.size
        else:
            stacks.append(Glyph(BRACKET_PIECES[piece.text], *(getattr(piece, name) for name in Glyph.__slots__[1:])))
    for stack in stacks:
        stack.style |= UNSURE if stack.bottom - stack.top > 3.6 * stack.size or stack.text in "{}" else 0
    return [glyph for glyph in glyphs if glyph.text not in BRACKET_PIECES] + stacks if stacks else glyphs


def _spanned(bar: Box, glyphs: list[Glyph]) -> list[Glyph]:
    return [glyph for glyph in glyphs if bar.x0 - 0.5 <= (glyph.x0 + glyph.x1) / 2 <= bar.x1 + 0.5]


def _side(bar: Box, glyphs: list[Glyph], *, above: bool) -> list[Glyph]:
    """The one row of glyphs next to the bar, with its scripts."""

    def gap(glyph: Glyph) -> float:
        return bar.cy - glyph.bottom if above else glyph.top - bar.cy

    side = [g for g in _spanned(bar, glyphs) if ((g.top + g.bottom) / 2 < bar.cy) == above]
    close = [g for g in side if -0.45 * g.size < gap(g) < REACH * g.size]
    if not close:
        return []
    largest = max(g.size for g in close)
    base = min((g for g in close if g.size > 0.8 * largest), key=gap)
    if not above:  # a power may be nearer to the bar than its base is
        base = max((g for g in side if g.y - base.y < 0.5 * g.size), key=lambda g: (round(g.size), -g.y))
    return [g for g in side if -0.62 * base.size < g.y - base.y < 0.45 * base.size]


def _whole(latex: str, parts: list[Glyph], box: Box, y: float, size: float) -> Glyph:
    box = union([box, *(glyph.box for glyph in parts)])
    style = LATEX | (UNSURE if any(glyph.style & (UNSURE | UNREADABLE) for glyph in parts) else 0)
    return Glyph(latex, box.x0, box.x1, y, size, style, box.y0, box.y1, foreign=any(g.foreign for g in parts))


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
    whole = _whole(latex, under + index, box, main.y, main.size)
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
    if not top or not bottom:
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
    if beside and min(beside, key=lambda g: g.box.distance(bar)).size > size:
        host = min(beside, key=lambda g: g.box.distance(bar))
        y, size = host.y, host.size
    return _whole(f"\\frac{{{formula(top)}}}{{{formula(bottom)}}}", top + bottom, bar, y, size), top + bottom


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
    return _whole(f"\\{command}{{{formula(under)}}}", under, bar, under[0].y, under[0].size), under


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
