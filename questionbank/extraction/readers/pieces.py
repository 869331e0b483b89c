"""Glyphs into pieces of text: stretches of one line with no wide gap, with their powers and indices."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from operator import attrgetter

from questionbank.content import latex

from ..settings import PIECE_GAP, SAME_BASELINE, SCRIPT_REACH, SCRIPT_SIZE, WORD_GAP
from ..types import BOLD, LATEX, UNREADABLE, UNSURE, VERBATIM, Box, Glyph, Line, picture_reference, union
from .scripts import in_logical_order

_LEFT, _BASELINE, _STYLE = attrgetter("x0"), attrgetter("y"), attrgetter("style")


def build_pieces(glyphs: list[Glyph], uprights: Sequence[Box], page: int) -> list[Line]:
    """A piece never crosses one of the upright rules."""
    runs = _runs(glyphs, uprights)
    return [_line(group, page) for group in _attach_scripts(runs, uprights)]


def _is_parted(left: float, right: float, y: float, uprights: Sequence[Box]) -> bool:
    return any(left - 1 <= rule.x0 <= right + 1 and rule.y0 <= y - 2 <= rule.y1 for rule in uprights)


def _runs(glyphs: list[Glyph], uprights: Sequence[Box]) -> list[list[Glyph]]:
    rows: list[list[Glyph]] = []
    limit = -1e9
    for glyph in sorted(glyphs, key=_BASELINE):
        if glyph.y > limit:
            rows.append([])
            limit = glyph.y + SAME_BASELINE * glyph.size
        rows[-1].append(glyph)
    runs: list[list[Glyph]] = []
    for row in rows:
        row.sort(key=_LEFT)
        last = row[0]
        walls = [rule for rule in uprights if rule.y0 <= last.y - 2 <= rule.y1]
        runs.append(run := [last])
        for glyph in row[1:]:
            gap = glyph.x0 - last.x1
            if gap < -1 and glyph.text == last.text and glyph.x0 - last.x0 < 0.06 * glyph.size:
                last.style |= BOLD  # printed twice to look bold
                continue
            if gap > 1.5 and (gap > PIECE_GAP * glyph.size or (walls and _is_parted(last.x1, glyph.x0, last.y, walls))):
                runs.append(run := [])
            run.append(last := glyph)
    return runs


def _attach_scripts(runs: list[list[Glyph]], uprights: Sequence[Box]) -> list[list[Glyph]]:
    """Joins each run to those it touches on nearly the same baseline. A script takes only its nearest line."""
    sizes = [max([glyph.size for glyph in run]) for run in runs]
    owner = list(range(len(runs)))

    def root(index: int) -> int:
        while owner[index] != index:
            index = owner[index]
        return index

    hosts: dict[int, list[tuple[float, int]]] = {}
    for first, run in enumerate(runs):
        for second in range(first + 1, len(runs)):
            other, size = runs[second], max(sizes[first], sizes[second])
            rise = abs(other[0].y - run[0].y)
            if rise > 14:
                break
            left, right = min(run[-1].x1, other[-1].x1), max(run[0].x0, other[0].x0)
            if rise > SCRIPT_REACH * size or right - left > PIECE_GAP * min(size, 14):
                continue
            if right > left and _is_parted(left, right, run[0].y, uprights):
                continue
            small, large = sorted((first, second), key=sizes.__getitem__)
            if sizes[small] < SCRIPT_SIZE * size and rise > 0.1 * size:
                hosts.setdefault(small, []).append((rise + max(0, right - left), large))
            elif rise < 0.52 * size:
                owner[root(first)] = root(second)
    for script, candidates in hosts.items():
        y = runs[min(candidates)[1]][0].y
        for _, host in candidates:
            if abs(runs[host][0].y - y) < 0.25 * sizes[host]:
                owner[root(script)] = root(host)
    groups: dict[int, list[Glyph]] = {}
    for index, run in enumerate(runs):
        groups.setdefault(root(index), []).extend(run)
    return [sorted(group, key=_LEFT) for group in groups.values()]


def _base(glyphs: list[Glyph]) -> tuple[float, float]:
    """The baseline and size of the main text."""
    solid = [glyph for glyph in glyphs if glyph.text.isalnum() or glyph.style & LATEX] or glyphs
    largest = max([glyph.size for glyph in solid])
    main = [glyph for glyph in solid if glyph.size >= (0.8 if len(solid) > 12 else SCRIPT_SIZE) * largest]
    if len(main) < len(solid) / 5 and len(solid) > 12:
        main = solid
    counts = Counter([glyph.y for glyph in main])
    y = max(counts, key=lambda level: (counts[level], level))
    return y, max([glyph.size for glyph in main if glyph.y == y])


def _tokens(glyphs: list[Glyph], y: float, size: float) -> list[Glyph]:
    """The glyphs with each power or index as one."""

    def level(glyph: Glyph) -> int:
        rise = (y - glyph.y) / size
        if (-0.03 if glyph.size < 0.75 * size else -0.09) < rise < 0.17 or glyph.text in "°′″'’‘\"”“_":
            return 0
        if glyph.size < SCRIPT_SIZE * size:
            return 1 if rise > 0 else -1
        return (1 if rise > 0.28 else -1 if rise < -0.2 else 0) if glyph.text.isalnum() else 0

    tokens: list[Glyph] = []
    for scripted, group in groupby(glyphs, key=lambda glyph: level(glyph) != 0):
        run = list(group)
        if not scripted:
            tokens += run
            continue
        rows = [[glyph for glyph in run if level(glyph) == side] for side in (1, -1)]
        if all(rows) and tokens and tokens[-1].text in "([{|∣":
            tokens.append(_matrix(rows, y, size))
            continue
        is_standard_state = "".join(glyph.text for glyph in rows[0]) in ("o", "∘")  # as in E° of a cell
        for side, mark in ((1, "^"), (-1, "_")) if is_standard_state else ((-1, "_"), (1, "^")):
            if script := [glyph for glyph in run if level(glyph) == side]:
                tokens.append(_script(mark, script, tokens[-3:], y, size))
    return tokens


def _matrix(rows: list[list[Glyph]], y: float, size: float) -> Glyph:
    """Two rows after a bracket. There may be more rows than lie this near to the line, so it stays unsure."""
    texts = []
    for row in rows:
        cuts = [index for index in range(1, len(row)) if row[index].x0 - row[index - 1].x1 > 0.45 * row[index].size]
        texts.append(" & ".join(formula(row[start:end]) for start, end in pairwise([0, *cuts, len(row)])))
    box, body = union(glyph.box for row in rows for glyph in row), " \\\\ ".join(texts)
    return Glyph(f"\\begin{{matrix}}{body}\\end{{matrix}}", box.x0, box.x1, y, size, LATEX | UNSURE, box.y0, box.y1)


def _script(mark: str, script: list[Glyph], earlier: list[Glyph], y: float, size: float) -> Glyph:
    text, first = "".join(glyph.text for glyph in script), script[0]
    before = earlier[-1] if earlier else None
    style = LATEX | (UNSURE if len(text) > 12 or any(g.style & (UNREADABLE | UNSURE) for g in script) else 0)
    if not any(c.isalnum() or c in "+−-–∘◦*" for c in text):
        style = first.style
    elif mark == "^" and (text in ("o", "O", "∘", "◦") or (text == "0" and _is_angle(earlier))):
        text, style = "°", 0
    elif mark == "^" and text in ("st", "nd", "rd", "th", "®", "™", "TM"):
        style = first.style
    else:
        text = f"{mark}{{{formula(script)}}}"
    if style & LATEX and text.endswith((",}", ".}")):  # the sentence's punctuation, typed in the script's size
        text = text[:-2] + "}" + text[-2]
    if style & LATEX and before and not before.style & LATEX and before.x1 - first.x0 > 0.6 * (before.x1 - before.x0):
        style |= UNSURE  # over or under its letter, not after it
    attached = before is not None and first.x0 - before.x1 < 0.3 * size
    x0 = min(first.x0, before.x1) if before and attached else first.x0
    top, bottom = min(glyph.top for glyph in script), max(glyph.bottom for glyph in script)
    return Glyph(text, x0, script[-1].x1, y, size, style, top, bottom, foreign=first.foreign)


def _is_angle(earlier: list[Glyph]) -> bool:
    """A raised zero is how many typists write a degree sign. After one digit or a ten it is a power."""
    return bool(re.search(r"(?:\d{3}|(?!10)\d\d|(?<!\d)0)$", "".join(glyph.text for glyph in earlier)))


def _is_spaced(last: Glyph, glyph: Glyph) -> bool:
    gap = glyph.x0 - last.x1
    return gap > WORD_GAP * glyph.size or (glyph.spaced and (gap > 0.05 * glyph.size or "α" <= last.text <= "ω"))


def formula(glyphs: list[Glyph]) -> str:
    """The LaTeX of a row of glyphs."""
    glyphs = sorted(glyphs, key=_LEFT)
    text, last = "", None
    for token in _tokens(glyphs, *_base(glyphs)):
        text += " " if last and _is_spaced(last, token) else ""
        text += token.text if token.style & LATEX else "".join(map(latex.escaped, token.text))
        last = token
    return latex.with_roots(text.strip())


def _line(glyphs: list[Glyph], page: int) -> Line:
    y, size = _base(glyphs)
    box = Box(glyphs[0].x0, min([g.top for g in glyphs]), max([g.x1 for g in glyphs]), max([g.bottom for g in glyphs]))
    odd = [glyph for glyph in glyphs if glyph.foreign]
    foreign = len(odd) > (1 if len(odd) > 3 or sum([g.text.islower() for g in glyphs]) < 25 else 3)
    for glyph in () if foreign else odd:  # a sign that an English line borrows from such a font
        glyph.style |= 0 if glyph.text in "0123456789.,:;()-–" else UNREADABLE
    tokens = glyphs if set(map(_BASELINE, glyphs)) == {y} else _tokens(glyphs, y, size)
    if max(map(_STYLE, tokens)) >= UNREADABLE and not foreign:
        tokens = _crop_unreadable(tokens, page)
    text: list[str] = []
    style: list[int] = []
    xs: list[float] = []
    last = None
    for token in tokens:
        if last and (token.spaced or token.x0 - last.x1 > 0.4) and _is_spaced(last, token):
            text.append(" ")
            style.append(last.style & token.style & 15)
            xs.append(last.x1)
        text.append(token.text)
        for _ in token.text:
            style.append(token.style)
            xs.append(token.x0)
        last = token
    line = Line("".join(text), bytes(style), xs, box, page, y, size, foreign=foreign)
    line.monospaced = glyphs[len(glyphs) // 2].monospaced and sum([g.monospaced for g in glyphs]) > 0.7 * len(glyphs)
    return in_logical_order(line) if not line.text.isascii() or line.text.endswith("(") else line


def _crop_unreadable(tokens: list[Glyph], page: int) -> list[Glyph]:
    """Glyphs of unknown meaning are kept as a picture of themselves."""
    kept: list[Glyph] = []
    for unreadable, group in groupby(tokens, key=lambda glyph: bool(glyph.style & UNREADABLE)):
        run = list(group)
        if unreadable:
            first = run[0]
            box = Box(first.x0, first.top - 1, max(run[-1].x1, first.x0 + 3), first.bottom + 1)
            first.text, first.style, first.x1 = picture_reference(page, box), VERBATIM | UNREADABLE, box.x1
        kept += run[:1] if unreadable else run
    return kept
