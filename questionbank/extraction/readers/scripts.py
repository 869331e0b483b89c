"""Hindi and Urdu in a text layer: glyphs into words, and words into the order in which they are read."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from questionbank.content import codes
from questionbank.content.draft import Finding

from ..types import Glyph, Line

ARABIC = "\u0620-\u065f\u066e-\u06d3\u06d5-\u06ef\u06fa-\u06ff\u0750-\u077f"  # letters and their marks
WIDEST_SYLLABLE = 1.5  # in ems
COMPLEX_SCRIPT = re.compile("[\u0600-\u06ff\u0750-\u077f\u0900-\u0dff]")
_ARABIC = re.compile(f"[{ARABIC}]")
_INDIC = re.compile("[\u0900-\u0dff]")
_VOWEL_SIGN = "[\u093e-\u094d]"
_LATIN_LABEL = re.compile(r"(?:\([A-Ea-e]\)|[A-Ea-e]\)|[A-E]\.|(?:Q\.? ?)?\d{1,3}\.)(?:\s|$)")
_MIRRORED_LABEL = re.compile(r"(?<![^\s\d])\)[A-Ea-e]\((?![^\s\d])")
_PHRASE = re.compile(rf"[{ARABIC}]+(?:[ ،۔؟]+[{ARABIC}]+)+")
_UNIT = re.compile(rf"[{ARABIC}]+|[A-Za-z0-9¤۰-۹](?:(?:[A-Za-z0-9¤۰-۹ ,]|\.(?=\w))*[A-Za-z0-9¤۰-۹])?|.")
# No Hindi word begins with a vowel sign or has two together; no Urdu word begins with ے or ں; and the
# vowel marks of Urdu often land on the wrong letter.
MISSPELT = re.compile(
    rf"(?<![\u0900-\u097f]){_VOWEL_SIGN}|{_VOWEL_SIGN}{{2}}|(?<![{ARABIC}])[ےں][{ARABIC}]|[\u064b-\u0652]"
)


def widen_vowel_signs(spans: list[dict[str, Any]]) -> None:
    """MuPDF gives no width to a vowel sign in replacement text, and the room that it takes would read as a space."""
    next_x = next_y = 0.0  # where the next character that has a width begins
    for character, size in reversed([(own, span["size"]) for span in spans for own in span["chars"]]):
        (x0, y0, x1, y1), y = character["bbox"], character["origin"][1]
        is_spacing_sign = unicodedata.category(character["c"]) == "Mc"
        if x1 - x0 >= 0.01:
            next_x, next_y = x0, y
        elif is_spacing_sign and abs(next_y - y) < 1 and 0 < next_x - x0 < WIDEST_SYLLABLE * size:
            character["bbox"], next_x = (x0, y0, next_x, y1), x0


def as_clusters(glyphs: list[Glyph]) -> list[Glyph]:
    """One span's glyphs, with each Indic word whole and each Arabic ligature as one."""
    whole: list[Glyph] = []
    held = ""
    for glyph, following in zip(glyphs, [*glyphs[1:], None], strict=False):
        last = whole[-1] if whole else None
        if _ARABIC.match(glyph.text) and glyph.x1 - glyph.x0 < 0.01 and not unicodedata.combining(glyph.text[0]):
            # Reversing a line may put the tail of a ligature before it. Nearly all of them begin with lam.
            if following and (not last or glyph.spaced or held or (following.text == "ل" and last.text != "ل")):
                held = glyph.text + held
            elif last:
                last.text += glyph.text
        elif last and not glyph.spaced and _INDIC.match(last.text) and _INDIC.match(glyph.text):
            if last.box.distance(glyph.box) > 0.7 * glyph.size:
                whole.append(glyph)
                continue
            last.text = re.sub(f"({_VOWEL_SIGN})\\1+", r"\1", last.text + glyph.text)
            last.x0, last.x1 = min(last.x0, glyph.x0), max(last.x1, glyph.x1)
        else:
            glyph.text, held = glyph.text + held, ""
            whole.append(glyph)
    return whole


def with_arabic_words(glyphs: list[Glyph]) -> list[Glyph]:
    """Joins touching letters from right to left, whatever order and fonts they were drawn in."""
    letters = [glyph for glyph in glyphs if _ARABIC.match(glyph.text)]
    marks = [glyph for glyph in letters if unicodedata.combining(glyph.text[0])]
    letters = [glyph for glyph in letters if not unicodedata.combining(glyph.text[0])]
    for mark in marks if letters else ():
        min(letters, key=lambda g: abs(g.box.cx - mark.box.cx) + 3 * abs(g.y - mark.y)).text += mark.text
    words: list[Glyph] = []
    for glyph in sorted(letters, key=lambda glyph: (round(glyph.y), -glyph.x0 - glyph.x1)):
        last = words[-1] if words else None
        if last and round(last.y) == round(glyph.y) and last.x0 - glyph.x1 < 0.13 * glyph.size:
            last.text, last.x0 = last.text + glyph.text, glyph.x0
        else:
            glyph.spaced = False
            words.append(glyph)
    return [glyph for glyph in glyphs if not _ARABIC.match(glyph.text)] + words


def is_scattered(pieces: list[Line]) -> bool:
    """Whether Urdu words fell apart into letters, as those of Nastaliq fonts do, whose letters climb within a word."""
    words = [word for piece in pieces for word in re.findall(f"[{ARABIC}]+", piece.text)]
    broken = sum(len(word) == 1 and word not in "بجدو" for word in words)
    return broken > max(1, 0.06 * len(words))


def ocr_doubt(language: str) -> Finding:
    """Tesseract does not say how sure it is, and a wrong vowel sign makes another word."""
    advice = "Check each word." if language == "hi" else "Many of its words will be wrong."
    name = "Hindi" if language == "hi" else "Urdu"
    return Finding(codes.OCR_UNSURE, f"Its {name} was read from a picture. {advice}", field="text")


def has_devanagari(text: str) -> bool:
    return bool(re.search("[\u0900-\u097f]", text))


def has_arabic(text: str) -> bool:
    return bool(_ARABIC.search(text))


@lru_cache(maxsize=512)
def is_right_to_left(text: str) -> bool:
    if _MIRRORED_LABEL.search(text):
        return True
    return not text.isascii() and len(_ARABIC.findall(text)) > len(re.findall("[A-Za-z]", text))


def opens_with_latin_label(text: str) -> bool:
    return bool(_LATIN_LABEL.match(text))


def in_logical_order(line: Line) -> Line:
    """Turns a line that was gathered from left to right. Each word, number and Latin phrase is in order already."""
    masked = line.masked
    if not _ARABIC.search(masked) and not _MIRRORED_LABEL.search(masked):
        return line
    whole = is_right_to_left(line.text) and not opens_with_latin_label(masked)
    order = list(range(len(masked)))
    for start, end in [(0, len(masked))] if whole else [phrase.span() for phrase in _PHRASE.finditer(masked)]:
        units = [unit.span() for unit in _UNIT.finditer(masked, start, end)]
        order[start:end] = [index for first, last in reversed(units) for index in range(first, last)]
    line.text, line.style = "".join(line.text[i] for i in order), bytes(line.style[i] for i in order)
    if whole:
        if re.search(r"^[^(]*\)[^()]{1,40}\(", line.text):
            line.text = line.text.translate(str.maketrans("()", ")("))
        line.xs = [line.box.x0] * len(order)
    return line
