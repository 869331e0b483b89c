"""What the characters of symbol, maths and legacy fonts really are."""

import re
import unicodedata
from functools import lru_cache
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from ..types import BOLD, ITALIC, UNREADABLE, UNSURE

URDU_FONT = re.compile(r"noori_?n\w{2}\d?$|noorin\d|inpage", re.IGNORECASE)
LEGACY_FONT = re.compile(
    r"kruti|devlys|shree-?dev|chanakya|walkman|shusha|shivaji|aps-?dv|dv[bw]?-?tt|akruti|kundli|agra\b|yogesh|surekh|"
    + URDU_FONT.pattern,
    re.IGNORECASE,
)
_MONOSPACED = re.compile(
    r"courier|consol|mono(?!type)|menlo|monaco|(?:cm|sf|tx)tt|typewriter|cousine|source ?code", re.I
)
# Tall brackets are built from pieces; `maths.py` joins each stack into the bracket named here.
BRACKET_PIECES = {
    piece: bracket
    for bracket, pieces in {
        "(": "⎛⎜⎝",
        ")": "⎞⎟⎠",
        "[": "⎡⎢⎣",
        "]": "⎤⎥⎦",
        "{": "⎧⎨⎩⎪",
        "}": "⎫⎬⎭",
        "|": "⏐",
        "∫": "⌠⎮⌡",
    }.items()
    for piece in pieces
}


def _from(first: int, characters: str) -> dict[int, str]:
    return dict(enumerate(characters, first))


# Adobe's Symbol encoding.
_SYMBOL = (
    _from(0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼")
    | _from(0xA1, "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪")
    | _from(0xF1, "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭")
)
_SYMBOL_PIECES = _from(0xF8EB, "⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭") | {0xF8E7: "—"}
_WINGDINGS = {0xE0: "→", 0xE8: "→", 0xDF: "←", 0xFC: "✓", 0xFB: "✗", 0xFE: "✓", 0x20: " "}
_WINGDINGS |= dict.fromkeys((0xA7, 0xA8, 0x6C, 0x6E, 0x6F, 0x71, 0x76, 0x9F, 0xD8, 0xA1), "•")
_MT_EXTRA = {0x6C: "ℓ", 0x51: "∵", 0x3A: "∼", 0x56: "△", 0x50: "∥", 0x6F: "°", 0x4C: "⋯", 0x4B: "…", 0x20: " "}
_MATHEMATICAL_PI_ONE = dict(zip("1234567890,.#$`Þabpulm", "+−×÷=±∓°′″<>≤≥∞≠αβπθλμ", strict=True))
_GREEK = "αβγδεζηθικλμνξοπρςστυφχψω"
# Calibri's ligatures have no Unicode value. A PDF gives their glyph numbers, or the letters of those codes.
CALIBRI_LIGATURES = {
    299: "ff",
    302: "fi",
    312: "ffi",
    327: "fl",
    332: "ft",
    414: "tf",
    415: "ti",
    425: "tt",
    427: "tti",
}
# Word leaves Cambria Math's italic and script-size glyphs without a Unicode value; their glyph numbers are fixed.
CAMBRIA_SPACE, FIRST_CAMBRIA_DIGIT = 3, 882
_CAMBRIA_MATH = (
    _from(4, ascii_uppercase)
    | _from(131, ascii_lowercase)
    | {481: ",", 482: ";", 483: ":", 484: ".", 512: "/", 513: "|"}
    | _from(882, digits)
    | _from(1827, ascii_uppercase + ascii_lowercase.replace("h", "ℎ"))
    | _from(2009, _GREEK)
    | _from(2157, ascii_uppercase + ascii_lowercase)
    | _from(2777, digits)
    | _from(2868, digits + "+−=()")
    | _from(2885, ascii_uppercase + ascii_lowercase)
    | _from(3002, ascii_uppercase + ascii_lowercase)
    | _from(3080, _GREEK)
    | _from(3116, digits + "+−=()")
    | _from(3250, ascii_uppercase + ascii_lowercase)
    | {3397: "+", 3398: "−", 3399: "±", 3400: "×", 3404: "=", 3405: "≠", 3407: "<", 3408: ">", 3409: "≤", 3410: "≥"}
    | {3435: "(", 3439: ")", 3436: "(", 3440: ")", 3493: "√", 3495: "√", 4666: "(", 4667: ")", 4670: "[", 4671: "]"}
    | {4672: "(", 4673: ")"}
)
_SPELLED_OUT = {"\u00ad": "-", "º": "°", "˚": "°", "ᵒ": "°", "\u2010": "-", "\u2011": "-", "∆": "Δ", "µ": "μ", "Ω": "Ω"}
_SPELLED_OUT |= {"\ua78c": "'"}  # a letter that is typed for a prime
_SPELLED_OUT |= dict.fromkeys("\u200b\ufeff\u2061\u2062\u2063\u2060\u200e\u200f", "")


@lru_cache(maxsize=512)
def font_style(name: str, flags: int) -> int:
    bold = flags & 16 or re.search(r"bold|black|heavy|demi|,B$|^CMBX", name, re.IGNORECASE)
    italic = flags & 2 or re.search(r"ital|obli|-It|,I$|^CMMI", name)
    return (BOLD if bold else 0) | (ITALIC if italic else 0)


@lru_cache(maxsize=512)
def is_monospaced(name: str) -> bool:
    """By name, since many PDFs mark every embedded font as fixed-pitch."""
    return bool(_MONOSPACED.search(name))


@lru_cache(maxsize=65536)
def meaning(character: str, font: str) -> tuple[str, int]:
    """The text that a font's character stands for, and the style that it adds."""
    code, font = ord(character), font.lower().replace(" ", "").replace("-", "")
    if character.isspace():
        return " ", 0
    if "zapfdingbats" in font and character in "34\x13\x14":
        return "✓", 0
    if code in (414, 415, 425, 427) and ("calibri" in font or font.startswith("cidfont")):
        return CALIBRI_LIGATURES[code], 0
    if "rupee" in font or "rupakara" in font:
        return ("₹" if character in "`<" else character), 0
    if "shreedev" in font and character == "<":
        return "₹", 0
    if "mathematicalpi" in font or "mathpi" in font or "greekwithmath" in font:
        known = _MATHEMATICAL_PI_ONE.get(character) if re.search(r"1|one|greek", font) else None
        return (known, 0) if known else (character, UNSURE if character.isascii() else 0)
    if 0xF020 <= code <= 0xF0FF or (code < 0x100 and ("wingding" in font or "mtextra" in font)):
        table = _WINGDINGS if "ding" in font else _MT_EXTRA if "mtextra" in font else _SYMBOL
        return (table[code & 0xFF], 0) if code & 0xFF in table else ("\ufffd", UNREADABLE)
    if code in _SYMBOL_PIECES:
        return _SYMBOL_PIECES[code], 0
    if character in _SPELLED_OUT:
        return _SPELLED_OUT[character], 0
    if 0x1D400 <= code <= 0x1D7FF or character == "ℎ":
        return unicodedata.normalize("NFKC", character), ITALIC if character.isalpha() else 0
    if 0xFB00 <= code <= 0xFDFF or 0xFE70 <= code <= 0xFEFC:
        return unicodedata.normalize("NFKC", character), 0
    if character == "\ufffd" or unicodedata.category(character) in ("Co", "Cc", "Cs", "Cn"):
        return "\ufffd", UNREADABLE
    return character, 0


def cambria_math(glyph_number: int) -> tuple[str, int] | None:
    text = _CAMBRIA_MATH.get(glyph_number, "").replace("ℎ", "h")
    italic = text in ascii_letters and glyph_number > FIRST_CAMBRIA_DIGIT and not 2885 <= glyph_number < 2937
    return (text, ITALIC if italic else 0) if text else None


def looks_like_legacy_text(text: str) -> bool:
    """Whether one font's text on a page is Hindi or Urdu typed over Latin or private codes."""
    if len(text) < 25:
        return False
    odd = len(re.findall(r"[$`{|¡-¯À-Öà-ö\ufffd]", text))
    beyond_code = sum(not character.isascii() for character in text) > 0.03 * len(text)
    if odd > 0.13 * len(text) and beyond_code and (len(set(text)) > 20 or odd > 0.6 * len(text)):
        return True
    words = text.split()
    kruti = sum(word.strip("\\A,") in ("gS", "gSa", "dk", "dh", "ds", "esa", "dks", "vkSj", "ls") for word in words)
    return kruti > max(1, 0.12 * len(words)) and bool(re.search("[a-z][A-Z;]", text))
