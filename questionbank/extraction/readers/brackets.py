"""Tall brackets and bars, and what they hold: matrices, determinants, cases and raised powers."""

from dataclasses import replace
from itertools import pairwise

from ..settings import AXIS, HIGH_POWER_REACH, MATRIX_COLUMN_GAP, MATRIX_ROW_GAP, SCRIPT_SIZE
from ..types import UNREADABLE, UNSURE, Box, Drawings, Glyph, union
from .fonts import BRACKET_PIECES
from .nearby import Glyphs, combined, in_rows
from .pieces import formula

_MATRICES = {"(": (")", "pmatrix"), "[": ("]", "bmatrix"), "|": ("|", "vmatrix"), "{": ("", "cases")}
TALL = 1.7  # in ems
WIDEST_MATRIX = 25
STRETCH = 3.2  # how far from its baseline a bracket of unknown height may reach


def with_whole_brackets(glyphs: list[Glyph]) -> list[Glyph]:
    """Joins each stack of pieces into the bracket that it draws."""
    glyphs = _with_unnamed_pieces(glyphs)
    stacks: list[Glyph] = []
    for piece in sorted((glyph for glyph in glyphs if glyph.text in BRACKET_PIECES), key=lambda glyph: glyph.y):
        stack = next((s for s in stacks if abs(s.x0 - piece.x0) < 1 and piece.top < s.bottom + 0.35 * piece.size), None)
        if stack:
            stack.bottom = max(stack.bottom, piece.bottom)
            stack.y = (stack.top + stack.bottom) / 2 + 0.25 * stack.size
        else:
            stacks.append(replace(piece, text=BRACKET_PIECES[piece.text]))
    for stack in stacks:
        if stack.text != "∫" and (stack.bottom - stack.top > 3.6 * stack.size or stack.text in "{}"):
            stack.style |= UNSURE  # until what it holds is read as a matrix
    return [glyph for glyph in glyphs if glyph.text not in BRACKET_PIECES] + stacks if stacks else glyphs


def _with_unnamed_pieces(glyphs: list[Glyph]) -> list[Glyph]:
    """A PDF may name only the lowest piece of a stretched bracket. The others stand exactly above it."""
    unnamed = [glyph for glyph in glyphs if glyph.style & UNREADABLE]
    taken: set[int] = set()
    for bracket in [glyph for glyph in glyphs if glyph.text in "()[]{}|"] if unnamed else ():
        above = [g for g in unnamed if (g.x0, g.x1) == (bracket.x0, bracket.x1) and 0 < bracket.y - g.y < 6 * g.size]
        if above:
            bracket.top, bracket.bottom = min(glyph.y for glyph in above) - 1.5 * bracket.size, bracket.y
            bracket.y = (bracket.top + bracket.bottom) / 2 + 0.25 * bracket.size
            bracket.style |= UNSURE
            taken.update(map(id, above))
    return [glyph for glyph in glyphs if id(glyph) not in taken] if taken else glyphs


def read_drawn_bars(glyphs: Glyphs, drawings: Drawings) -> None:
    """Pairs of short upright strokes around a formula are the bars of a modulus or determinant."""
    free = [rule for rule in drawings.down if 7 < rule.height < 70 and not _has_corner(rule, drawings.across)]
    for bar in free:
        is_paired = any(o is not bar and abs(o.y0 - bar.y0) < 1 and abs(o.y1 - bar.y1) < 1 for o in free)
        beside = glyphs.within(Box(bar.x0 - 5, bar.y0, bar.x1 + 5, bar.y1)) if is_paired else []
        if beside:
            size = max(glyph.size for glyph in beside)
            levels = [glyph.y for glyph in beside if abs(glyph.y - bar.cy - AXIS * size) < 0.3 * size]
            y = levels[0] if levels else bar.cy + AXIS * size
            glyphs.add(Glyph("|", bar.x0 - 1, bar.x1 + 1, y, size, 0, bar.y0, bar.y1))
            drawings.down.remove(bar)


def _has_corner(rule: Box, across: list[Box]) -> bool:
    return any(
        other.distance(rule) < 2 and min(abs(other.cy - rule.y0), abs(other.cy - rule.y1)) < 2 for other in across
    )


def loose_brackets(glyphs: list[Glyph]) -> list[Glyph]:
    """The opening brackets that may hold rows: tall ones, and those that no letter follows. `glyphs` are as drawn."""
    return [
        glyph
        for glyph, following in pairwise([*glyphs, *glyphs[:1]])
        if glyph.text in _MATRICES
        and (_is_tall(glyph) or following.y != glyph.y or not -1 < following.x0 - glyph.x1 < 0.5 * glyph.size)
    ]


def _is_tall(bracket: Glyph) -> bool:
    return bracket.bottom - bracket.top > TALL * bracket.size


def read_matrices(glyphs: Glyphs, openings: list[Glyph]) -> None:
    used: set[int] = set()
    for opening in sorted(openings, key=lambda glyph: glyph.x0):
        closer, name = _MATRICES[opening.text]
        size, y = opening.size, opening.y
        ahead = glyphs.within(Box(opening.x1 + 1, y - 0.3 * size, opening.x1 + WIDEST_MATRIX * size, y + 0.3 * size))
        closing = min((g for g in ahead if g.text == closer), key=lambda glyph: glyph.x0, default=None)
        if id(opening) in used or (closing is None and (closer or not _is_tall(opening))):
            continue
        rows = _rows_after(opening, closing, glyphs)
        if len(rows) > 1:
            inside = [glyph for row in rows for glyph in row]
            brackets = [opening, closing] if closing else [opening]
            body = " \\\\ ".join(" & ".join(cells) for cells in _cells(rows, 2 if name == "cases" else None))
            box = union(bracket.box for bracket in brackets)
            glyphs.replace(inside + brackets, combined(f"\\begin{{{name}}}{body}\\end{{{name}}}", inside, box, y, size))
            used.update(map(id, brackets))


def _rows_after(opening: Glyph, closing: Glyph | None, glyphs: Glyphs) -> list[list[Glyph]]:
    """The rows that stand evenly above and below the bracket's middle, and do not run on past it."""
    size, y = opening.size, opening.y
    right = closing.x0 if closing else opening.x1 + WIDEST_MATRIX * size
    top, bottom = (opening.top, opening.bottom + 2) if _is_tall(opening) else (y - STRETCH * size, y + STRETCH * size)
    around = glyphs.within(Box(opening.x0 - 2, top, closing.x1 + 2 if closing else right, bottom))
    around = [glyph for glyph in around if opening.x1 - 1 < glyph.box.cx < right or abs(glyph.y - y) > 0.3 * size]
    around = [glyph for glyph in around if glyph is not opening and glyph is not closing]
    largest = max((glyph.size for glyph in around if opening.x1 < glyph.box.cx < right), default=0)
    rows = in_rows((glyph for glyph in around if glyph.size > SCRIPT_SIZE * largest), MATRIX_ROW_GAP * largest)
    rows = [row for row in rows if all(opening.x1 - 1 < glyph.box.cx < right for glyph in row)]
    while len(rows) > 1 and abs(lean := (rows[0][0].y + rows[-1][0].y) / 2 - y) > 0.45 * size:
        rows.pop(-1 if lean > 0 else 0)
    if len(rows) < 2 or any(row[0].x0 - opening.x1 > 3 * size for row in rows):
        return []
    for script in around:
        nearest = min(rows, key=lambda row: abs(row[0].y - script.y))
        is_small = script.size <= SCRIPT_SIZE * largest
        if is_small and opening.x1 < script.box.cx < right and abs(nearest[0].y - script.y) < 0.6 * size:
            nearest.append(script)
    return rows


def _cells(rows: list[list[Glyph]], most: int | None) -> list[list[str]]:
    """Columns are parted by gaps that run down through every row."""
    starts: list[float] = []
    reach = -1e9
    for glyph in sorted((glyph for row in rows for glyph in row), key=lambda glyph: glyph.x0):
        if glyph.x0 - reach > MATRIX_COLUMN_GAP * glyph.size:
            starts.append(glyph.x0)
        reach = max(reach, glyph.x1)
    columns = list(pairwise([*starts[:most], 1e9]))
    cells = [[[glyph for glyph in row if left <= glyph.x0 < right] for left, right in columns] for row in rows]
    return [[formula(cell) if cell else "" for cell in row] for row in cells]


def lower_high_powers(glyphs: Glyphs) -> None:
    """The power of a tall bracket stands nearer to the line above than to its own. It is moved to where powers are."""
    for bracket in [glyph for glyph in glyphs.all if glyph.text in ")]|}"]:
        size, y = bracket.size, bracket.y
        top = min(y - HIGH_POWER_REACH * size, bracket.top + 0.3 * size)
        first = glyphs.within(Box(bracket.x1, top, bracket.x1 + 0.35 * size, y - 0.55 * size))
        first = [glyph for glyph in first if glyph.size < 0.8 * size and glyph.x0 > bracket.x1 - 0.2 * size]
        if not first:
            continue
        level = first[-1].y
        row = sorted(glyphs.within(Box(bracket.x0 - size, level - 1, 1e9, level + 1)), key=lambda glyph: glyph.x0)
        if row[0].x0 < bracket.x1 - 0.2 * size:
            continue  # it is the end of something in the line above
        power = row[:1]
        for glyph in row[1:]:
            if glyph.x0 - power[-1].x1 < 0.3 * size and glyph.size < 0.8 * size:
                power.append(glyph)
        glyphs.remove(power)
        for glyph in power:
            glyph.y = y - 0.4 * size
            glyph.top, glyph.bottom = glyph.y - 0.75 * glyph.size, glyph.y + 0.2 * glyph.size
            glyphs.add(glyph)
