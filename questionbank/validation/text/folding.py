"""Text as it is compared: the ways of writing one thing are folded together. Never stored as a question's text."""

import re
import unicodedata
from functools import lru_cache

from questionbank.content import markup

_ARABIC_LETTERS = {
    "ی": "يىےئۓېۍ",
    "ک": "كڪ",
    "ہ": "هھۃةۂۀە",
    "ا": "أإآٱٲٳ",
    "و": "ؤ",
    "ن": "ں",
}
# Vowel points and honorific signs, tatweel and the lone hamza; the nukta; joiners and direction marks.
_DROPPED = [
    *range(0x610, 0x61B), *range(0x64B, 0x660), *range(0x6D6, 0x6EE), 0x670, 0x640, 0x621, 0x93C,
    *range(0x300, 0x338), *range(0x339, 0x370), *range(0x200B, 0x2010), *range(0x202A, 0x202F),
    *range(0x2060, 0x206A), 0xAD, 0x61C, 0xFEFF, 0,
]  # fmt: skip
_LETTERS = {
    **{ord(variant): letter for letter, variants in _ARABIC_LETTERS.items() for variant in variants},
    **{zero + digit: str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)},
    **dict.fromkeys(map(ord, "−–—‐‑‒"), "-"),
    **dict.fromkeys(map(ord, "‘’ʼ´"), "'"),
    **dict.fromkeys(map(ord, "“”"), '"'),
    **dict.fromkeys(_DROPPED),
    **str.maketrans("ँ⁄∕؟،۔।٫∆", "ं//?,...δ"),
}
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+")
_VULGAR_FRACTION = re.compile("(?=[¼-¾⅐-⅞])")
_COMMANDS = {
    **dict.fromkeys(("times", "cdot"), "×"),
    **dict.fromkeys(("le", "leq"), "≤"),
    **dict.fromkeys(("ge", "geq"), "≥"),
    **dict.fromkeys(("ne", "neq"), "≠"),
    **dict.fromkeys(("circ", "degree"), "°"),
    **dict.fromkeys(("to", "rightarrow", "longrightarrow"), "→"),
    **dict.fromkeys(("left", "right", "text", "textbf", "textit", "mathrm", "mathbf", "operatorname"), ""),
    **dict.fromkeys(("displaystyle", "quad", "qquad", "frac", "dfrac", "tfrac", "dots", "ldots", "cdots"), " "),
    "sqrt": "√",
    "div": "÷",
    "pm": "±",
    "pi": "π",
    "theta": "θ",
    "alpha": "α",
    "beta": "β",
    "gamma": "γ",
    "angle": "∠",
    "triangle": "△",
    "Delta": "δ",
    "Omega": "ω",
    "mu": "μ",
    "lambda": "λ",
    "phi": "φ",
    "parallel": "∥",
    "perp": "⊥",
    "sim": "~",
    "infty": "∞",
    "cup": "∪",
    "cap": "∩",
}
_COMMAND = re.compile(r"\\([A-Za-z]+|[,;:! %])")
_FRACTION = re.compile(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}")
_GROUP = re.compile(r"(?<![}c])\{([^{}]*)\}(?!\s*\{)")
_ATOM = re.compile(r"-?\s*(?:[\w.√]|\\[A-Za-z]+)*")
_DEEPEST_NESTING = 6
# Python's \w leaves out the vowel signs of Indic scripts.
LETTER = r"(?:[^\W\d_]|[\u0900-\u0963\u0980-\u0dff])"
_WORD = re.compile(rf"{LETTER}+|\d+")
_ASCII_WORD = re.compile(r"[a-z]+|\d+")


def fold(text: str) -> str:
    """Lower case, without accents or vowel points, in one form of each Urdu letter and with ASCII digits."""
    if text.isascii():
        return text.lower().replace("\0", "")
    text = _VULGAR_FRACTION.sub(" ", _SUPERSCRIPTS.sub(r"^\g<0>", text.replace("º", "°")))
    text = unicodedata.normalize("NFKD", text).casefold().translate(_LETTERS)
    return unicodedata.normalize("NFC", text)


def flatten(text: str) -> str:
    r"""The text without markup, with formulas as one would type them: `$\frac{1}{2}$` is `1/2`."""
    text = markup.plain(text)
    if "\\" not in text and "{" not in text:
        return text
    for _ in range(_DEEPEST_NESTING):
        simpler = _FRACTION.sub(lambda match: f" {_grouped(match[1])}/{_grouped(match[2])}", text)
        simpler = _GROUP.sub(lambda match: _grouped(match[1]), re.sub(r"(\\[A-Za-z]+)(?<!frac)\{", r"\1 {", simpler))
        if simpler == text:
            break
        text = simpler
    text = _COMMAND.sub(lambda m: _COMMANDS.get(m[1], f" {m[1]} " if m[1].isalpha() else m[1].strip(",;:!")), text)
    return re.sub(r"\^\s*°", "°", text).replace("{", " ").replace("}", " ")


def _grouped(inside: str) -> str:
    return inside if _ATOM.fullmatch(inside.strip()) or re.fullmatch(r"[A-Za-z ]+", inside) else f"({inside})"


def words(text: str) -> list[str]:
    """The folded words and runs of digits of a text, in any script."""
    text = fold(text)
    return (_ASCII_WORD if text.isascii() else _WORD).findall(text)


_IRREGULAR = {
    "radii": "radius", "foci": "focus", "axes": "axis", "vertices": "vertex", "matrices": "matrix", "dice": "die",
    "leaves": "leaf", "men": "man", "women": "woman", "teeth": "tooth", "feet": "foot", "children": "child",
    "gases": "gas", "lenses": "lens", "nuclei": "nucleus", "fungi": "fungus", "stimuli": "stimulus",
    "center": "centre", "centers": "centre", "meter": "metre", "meters": "metre", "wrote": "write",
    "written": "write", "won": "win", "began": "begin", "built": "build", "drawn": "draw", "thrown": "throw",
    "using": "use", "used": "use", "uses": "use", "bases": "base", "viruses": "virus", "zeroes": "zero",
    "testes": "testis",
}  # fmt: skip
_UNCHANGED = frozenset(
    (
        "lens",
        "news",
        "series",
        "species",
        "mars",
        "physics",
        "means",
        "windows",
        "united",
        "plane",
        "earthing",
        "budding",
    )
)
_SPELLINGS = (
    ("iz", "is"),
    ("yz", "ys"),
    ("sulf", "sulph"),
    ("olor", "olour"),
    ("haem", "hem"),
    ("aluminum", "aluminium"),
)


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """A folded English word without its plural or tense, in British spelling. Other words are left alone."""
    word = _IRREGULAR.get(word, word)
    if len(word) < 4 or word in _UNCHANGED or not (word.isascii() and word.isalpha()):
        return word
    for variant, usual in _SPELLINGS:
        word = word.replace(variant, usual)
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    for ending in ("ing", "ed"):
        if word.endswith(ending) and len(word) - len(ending) >= 4 and not word.endswith("eed"):
            word = word[: -len(ending)]
            return word[:-1] if word[-1] == word[-2] and word[-1] not in "lsf" else word
    return word[:-1] if word.endswith("e") and len(word) > 4 else word


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def stem_set(text: str) -> frozenset[str]:
    return frozenset(stems(text))
