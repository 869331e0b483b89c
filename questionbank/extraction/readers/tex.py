"""The tall signs of TeX's extension fonts, which PDFs seldom map to Unicode. Each hangs down from its origin."""

import re

from ..types import UNREADABLE, Glyph

EXTENSION_FONT = re.compile(r"cmex|txex|pxex|MathExtension", re.IGNORECASE)
_AXIS = 0.25  # in ems above the baseline: where TeX centres a tall sign


def _row(first: int, signs: str, height: float) -> dict[int, tuple[str, float]]:
    return {code: (sign, height) for code, sign in enumerate(signs, first)}


# Each code's sign and its height in ems, after the font table in The TeXbook.
_SIGNS = (
    _row(0x00, "()[]⌊⌋⌈⌉{}⟨⟩", 1.2)
    | _row(0x0C, "⏐⏐", 0.6)
    | _row(0x0E, "/\\", 1.2)
    | _row(0x10, "()", 1.8)
    | _row(0x12, "()[]⌊⌋⌈⌉{}⟨⟩/\\", 2.4)
    | _row(0x20, "()[]⌊⌋⌈⌉{}⟨⟩/\\", 3.0)
    | _row(0x30, "⎛⎞⎡⎤⎣⎦", 1.8)
    | _row(0x36, "⎢⎥", 0.6)
    | _row(0x38, "⎧⎫⎩⎭", 0.9)
    | _row(0x3C, "⎨⎬", 1.8)
    | _row(0x3E, "⎪", 0.3)
    | _row(0x40, "⎝⎠", 1.8)
    | _row(0x42, "⎜⎟", 0.6)
    | _row(0x48, "∮", 1.1)
    | _row(0x49, "∮", 2.2)
    | _row(0x50, "∑∏∫∪∩", 1.05)
    | _row(0x58, "∑∏", 1.4)
    | _row(0x5A, "∫", 2.2)
    | _row(0x5B, "∪∩", 1.4)
    | _row(0x68, "[]⌊⌋⌈⌉{}", 1.8)
    | {code: ("√", height) for code, height in enumerate((1.2, 1.8, 2.4, 3.0), 0x70)}
)
_MAPPED_HEIGHTS = {"√": 1.8, "∫": 2.2, "∑": 1.4, "∏": 1.4, **dict.fromkeys("⎛⎞⎡⎤⎣⎦⎝⎠⎨⎬", 1.8)}


def tall_sign(code: int, x0: float, x1: float, top: float, size: float) -> Glyph:
    if code in _SIGNS:
        sign, height = _SIGNS[code]
    elif 0x2000 <= code < 0x3000:  # the PDF does say which sign it is
        sign, height = chr(code), _MAPPED_HEIGHTS.get(chr(code), 0.6)
    else:
        return Glyph("\ufffd", x0, x1, top + size, size, UNREADABLE, top, top + size)
    bottom = top + height * size
    baseline = top if sign == "√" else (top + bottom) / 2 + _AXIS * size
    return Glyph(sign, x0, x1, baseline, size, 0, top, bottom)
