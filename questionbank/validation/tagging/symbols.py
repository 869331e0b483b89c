"""Names for what a question says in symbols, so that a syllabus can list them as keywords."""

import re
from itertools import pairwise

_NUMBER = r"-?\s*\d+(?:\.\d+)?"
_COORDINATE = r"-?\s*[\d./√]*[a-z]?\d?(?:\s*[-+]\s*\d+)?"
_SQUARED = r"(?<![a-z]{2})[xyzt]\s*\^?\s*2(?!\d)"
_SHAPES = {
    name: re.compile(pattern)
    for name, pattern in {
        "ordered pair": rf"\(\s*(?=[-\d√a-z]){_COORDINATE}\s*,\s*(?=[-\d√a-z]){_COORDINATE}\s*\)",
        "squared unknown": rf"{_SQUARED}|\b[a-z]x\s*\^?\s*2\b",
        "second degree equation": rf"{_SQUARED}[^=,;]{{0,40}}=\s*0(?![.\d])",
        "two unknowns": r"(?<![a-z]{2})x\s*[-+]\s*(?:\([^)]{1,12}\)|[\d./]*[a-z]?)\s*y\b\s*(?:[-+]\s*\w+\s*)?=",
        "function notation": r"\b[pfgq]\s*\(\s*x\s*\)",
        "event notation": r"\bp\s*\(\s*(?:e\b|not\b|[ab]\s*\))",
        "term notation": r"\b(?:\d+\s*\^?\s*(?:st|nd|rd|th)|n\s*\^?\s*-?th) terms?\b|\b[ast]\s*_\s*\(?(?:n|\d\d)\b",
        "triangle notation": r"[△δ]\s*[a-z]{3}\b",
        "similarity sign": r"[a-z]{3}\s*[~∼]\s*[△δ]?\s*[a-z]{3}\b",
        "parallel sign": r"\b[a-z]{2}\s*(?:∥|\|\|)\s*[a-z]{2}\b",
        "reaction arrow": r"\+[^→]{1,40}(?:→|⟶|->)|(?:→|⟶|->)[^+]{1,30}\+",
        "percent sign": r"\d\s*%",
        "ratio sign": r"\d\s*:\s*\d",
        "number sum": r"\d\s*[+×÷*^/]\s*\(?\d|√\s*\d|\d - \d",
        "letter equation": r"\b\d*[a-z]\s*(?:\^\s*\d\s*)?[-+=]\s*\d*[a-z]?\b",
        "blank line": r"_{2,}|\.{4,}|-{3,}",
        "ohm sign": r"\d\s*k?ω",
        "key combination": r"\b(?:ctrl|alt|shift)\s*\+",
        "recent year": r"\b20[2-9]\d\b",
        "urdu script": r"[\u0600-\u06ff]{2}",
    }.items()
}
_LIST = re.compile(rf"(?:{_NUMBER}\s*,\s*){{2,}}{_NUMBER}")
_RATIO_NAME = re.compile(r"(?<![a-z])(sin|cos|tan|cot|sec|cosec)(?=[θαβφabx]\b)")


def spelled_out(folded: str) -> str:
    """Parts "sinθ" into two words, and joins "A.P." into one."""
    return _RATIO_NAME.sub(r"\1 ", re.sub(r"(?<=\b[a-z])\.\s?(?=[a-z]\.)|(?<=\b[a-z])\.(?=[a-z]\b)", "", folded))


def notation_in(folded: str, wanted: frozenset[str]) -> list[str]:
    names = [name for name in wanted if name in _SHAPES and _SHAPES[name].search(folded)]
    for found in _LIST.finditer(folded) if "number list" in wanted or "equal steps" in wanted else ():
        numbers = [float(number.replace(" ", "")) for number in re.findall(_NUMBER, "".join(found[0].split()))]
        names.append("number list")
        if len({round(b - a, 6) for a, b in pairwise(numbers)}) == 1 and re.match(
            r"[\s,]*(?:\.\.|_)", folded[found.end() :]
        ):
            names.append("equal steps")
    return names


NOTATIONS = frozenset((*_SHAPES, "number list", "equal steps"))
