"""What is set over or under a letter without a bar: hats, arrows, accents, and the condition of a limit."""

import unicodedata

from .model import LATEX, UNSURE, Glyph
from .pieces import formula

_MATHS = {"hat": "\u0302ˆ^", "vec": "\u20d7\u20d1", "bar": "\u0304\u0305¯ˉ", "dot": "\u0307˙", "tilde": "\u0303˜"}
_COMMANDS = {mark: command for command, marks in _MATHS.items() for mark in marks}
_SPELLING = {"´": "\u0301", "¨": "\u0308", "¸": "\u0327", "ˇ": "\u030c"}
_MARKS = frozenset(_COMMANDS) | frozenset(_SPELLING)


def with_accents(glyphs: list[Glyph]) -> list[Glyph]:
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
            base.text, base.style = f"\\{_COMMANDS[sign]}{{{formula([base])}}}", LATEX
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
