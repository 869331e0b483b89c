"""The visible characters of a page's text layer, with what their fonts really mean."""

import re
from collections import Counter, defaultdict
from typing import Any

import pymupdf

from ..types import COLOURED, UNREADABLE, UNSURE, Box, Glyph
from . import fonts, kruti, tex
from .scripts import COMPLEX_SCRIPT, as_clusters, widen_vowel_signs, with_arabic_words

ASCENT, DESCENT = 0.75, 0.22  # in ems; fonts' own values are wild in maths fonts
SMALLEST_TEXT = 3.5
WATERMARK_SIZE = 20
PALE = 0.66
FEWEST_TURNED_LETTERS = 60  # a page with fewer has a turned caption, and is not itself sideways
OPERATOR_WIDTH = 0.74  # in ems: no digit is this wide, so a font with such digits draws something else
_FLAGS = pymupdf.TEXT_INHIBIT_SPACES | pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_PRESERVE_WHITESPACE
Span = dict[str, Any]


class TextLayer:
    def __init__(self, page: Any, backgrounds: list[Box]) -> None:
        """`backgrounds` are the dark fills and pictures on which white text can be seen."""
        self.glyphs: list[Glyph] = []
        self.sideways: list[Box] = []  # turned text, such as an axis title
        self.watermarked = False
        self._page, self._backgrounds = page, backgrounds
        self._numbers: dict[tuple[float, float], int] | None = None
        self._cambria: dict[str, bool] = {}
        by_font: dict[str, list[Glyph]] = defaultdict(list)
        blocks, self.is_shaped = _blocks(page)
        self.turn = _turn_of(blocks)  # clockwise, to set most of the text upright
        self._codes: dict[tuple[float, float], int] | None = None
        for block in blocks:
            for line in block.get("lines", ()):
                self._spaced = False
                for span in line["spans"]:
                    if self._is_readable(span, line["dir"]):
                        by_font[span["font"]] += self._read(span)
        for font, glyphs in by_font.items():
            if kruti.KRUTI_FONT.search(font):
                glyphs = _kruti_words(glyphs)
            else:
                _judge_font(font, glyphs)
            self.glyphs += glyphs
        if self.is_shaped:
            self.glyphs = with_arabic_words(self.glyphs)

    def _is_readable(self, span: Span, direction: tuple[float, float]) -> bool:
        if not span["color"] and span.get("alpha") == 255 and direction == (1, 0):
            return bool(span["size"] >= SMALLEST_TEXT)  # black and level, as nearly all text is
        box, alpha = Box(*span["bbox"]), span.get("alpha", 255) / 255
        lightness = 1 - alpha * (1 - sum(_channels(span["color"])) / 765)
        unseen = lightness > 0.96 and not any(ground.holds(box) for ground in self._backgrounds)
        if not alpha or unseen or span["size"] < SMALLEST_TEXT:
            return False
        if abs(direction[0]) < 0.1:
            self.sideways.append(box)
        elif abs(direction[1]) > 0.1 or ((PALE < lightness < 0.97 or alpha < 0.6) and span["size"] > WATERMARK_SIZE):
            self.watermarked = True
        else:
            return True
        return False

    def _read(self, span: Span) -> list[Glyph]:
        font, size = span["font"], span["size"]
        if tex.EXTENSION_FONT.search(font):
            return [self._tall_sign(character, size) for character in span["chars"] if character["c"] != "\0"]
        glyphs: list[Glyph] = []
        channels = _channels(span["color"])
        style = fonts.font_style(font, span["flags"]) | (COLOURED if max(channels) - min(channels) > 70 else 0)
        above, below, spaced, meaning = ASCENT * size, DESCENT * size, self._spaced, fonts.meaning
        is_cambria = "ambria" in font and "ath" in font
        for character in span["chars"]:
            text, extra = meaning(character["c"], font)
            if is_cambria and (text == " " or character["c"] > "\uffff"):
                text, extra = self._by_glyph_number(character, glyphs) or (text, extra)
            if text == " ":
                spaced = True
                continue
            if extra == UNREADABLE:
                text, extra = self._recover(font, character["origin"]) or (text, extra)
            if text:
                (x0, _, x1, _), y = character["bbox"], character["origin"][1]
                if (
                    x1 - x0 < 0.01 and glyphs and not (spaced or extra or "\u0600" <= text < "\u0780")
                ):  # ligature or accent
                    glyphs[-1].text += text
                else:
                    glyphs.append(Glyph(text, x0, x1, y, size, style | extra, y - above, y + below, spaced))
                spaced = False
        self._spaced = spaced
        if fonts.is_monospaced(font):
            for glyph in glyphs:
                glyph.monospaced = True
        return as_clusters(glyphs) if self.is_shaped else glyphs

    def _tall_sign(self, character: dict[str, Any], size: float) -> Glyph:
        if self._codes is None:
            layer = self._page.get_textpage(flags=_FLAGS | pymupdf.TEXT_CID_FOR_UNKNOWN_UNICODE)
            spans = [s for b in layer.extractRAWDICT()["blocks"] for line in b.get("lines", ()) for s in line["spans"]]
            self._codes = {own["origin"]: ord(own["c"]) for span in spans for own in span["chars"]}
        (x0, _, x1, _), origin = character["bbox"], character["origin"]
        return tex.tall_sign(self._codes.get(origin, ord(character["c"])), x0, x1, origin[1], size)

    def _by_glyph_number(self, character: dict[str, Any], earlier: list[Glyph]) -> tuple[str, int] | None:
        """Some versions of Word call every glyph of an equation a space, or name it twice and wrongly."""
        x0, _, x1, _ = character["bbox"]
        if x1 - x0 < 0.01 and earlier:
            return "", 0
        number = self._glyph_number(character["origin"])
        if character["c"] != " ":
            return fonts.cambria_math(number) if number >= fonts.FIRST_CAMBRIA_DIGIT else None
        is_whole_font = max((self._numbers or {}).values(), default=0) >= fonts.FIRST_CAMBRIA_DIGIT
        if number <= fonts.CAMBRIA_SPACE or not is_whole_font:
            return None
        return fonts.cambria_math(number) or ("\ufffd", UNREADABLE)

    def _glyph_number(self, origin: tuple[float, float]) -> int:
        if self._numbers is None:
            traced = (character for span in self._page.get_texttrace() for character in span["chars"])
            self._numbers = {(round(x, 1), round(y, 1)): number for _, number, (x, y), _ in traced if number >= 0}
        return self._numbers.get((round(origin[0], 1), round(origin[1], 1)), 0)

    def _recover(self, font: str, origin: tuple[float, float]) -> tuple[str, int] | None:
        if "alibri" in font or font.startswith("CIDFont"):
            ligature = fonts.CALIBRI_LIGATURES.get(self._glyph_number(origin))
            if ligature:
                return ligature, 0
        if font not in self._cambria:
            self._cambria[font] = "cambriamath" in self._real_name(font).lower().replace(" ", "")
        if not self._cambria[font]:
            return None
        number = self._glyph_number(origin)
        return fonts.cambria_math(number) if number >= fonts.FIRST_CAMBRIA_DIGIT else None

    def _real_name(self, font: str) -> str:
        """Printing to PDF renames fonts to "F6"; the embedded font still knows its name."""
        if "ambria" not in font:
            for xref, _, _, name, *_ in self._page.get_fonts():
                if name.endswith(font) and (program := self._page.parent.extract_font(xref)[3]):
                    return "Cambria Math" if "Cambria Math".encode("utf-16-be") in program else font
        return font


def _turn_of(blocks: list[dict[str, Any]]) -> int:
    letters: Counter[int] = Counter()
    for block in blocks:
        for line in block.get("lines", ()):
            across, down = line["dir"]
            turn = 90 if down < -0.9 else 270 if down > 0.9 else 180 if across < -0.9 else 0
            letters[turn] += sum(len(span["chars"]) for span in line["spans"])
    turn, count = max(letters.items(), key=lambda entry: entry[1], default=(0, 0))
    return turn if count > max(2 * letters[0], FEWEST_TURNED_LETTERS) else 0


def _channels(colour: int) -> tuple[int, int, int]:
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255


def _kruti_words(glyphs: list[Glyph]) -> list[Glyph]:
    words: list[Glyph] = []
    for glyph in glyphs:
        last = words[-1] if words else None
        if (
            last
            and not glyph.spaced
            and abs(glyph.y - last.y) < 1
            and last.x0 <= glyph.x0 < last.x1 + 0.15 * glyph.size
        ):
            last.text, last.x1 = last.text + glyph.text, max(last.x1, glyph.x1)
        else:
            words.append(glyph)
    for word in words:
        word.text = kruti.in_unicode_order(kruti.kruti_letters(word.text))
    return words


def _judge_font(font: str, glyphs: list[Glyph]) -> None:
    sample = glyphs[:400]
    text = "".join([" " + g.text if g.spaced else g.text for g in sample])
    if fonts.LEGACY_FONT.search(font) or (
        not re.search("math|symbol", font, re.I) and fonts.looks_like_legacy_text(text)
    ):
        for glyph in glyphs:
            glyph.foreign = glyph.text != "₹"
    elif len(set(text)) < 12:
        for glyph in glyphs:
            if glyph.text.isdigit() and glyph.x1 - glyph.x0 > OPERATOR_WIDTH * glyph.size:
                glyph.text, glyph.style = "\ufffd", glyph.style | UNREADABLE | UNSURE


def _blocks(page: Any) -> tuple[list[dict[str, Any]], bool]:
    """Replacement text is for screen readers, except in shaped scripts, where only it has the letters in order."""
    layer = page.get_textpage(flags=_FLAGS | pymupdf.TEXT_IGNORE_ACTUALTEXT)
    if not COMPLEX_SCRIPT.search(layer.extractText()):
        return layer.extractRAWDICT()["blocks"], False
    blocks = page.get_textpage(flags=_FLAGS).extractRAWDICT()["blocks"]
    widen_vowel_signs([span for block in blocks for line in block.get("lines", ()) for span in line["spans"]])
    return blocks, True
