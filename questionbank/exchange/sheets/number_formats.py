"""A number as its cell's format shows it."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_PIECE = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|(?P<unseen>\[[^\]]*\]|[_*].)'
    r"|(?P<number>General|@|(?:[#0?]+\\? +)?[#0?]+/[#0?\d]+|[#0?.](?:[#0?,.]|\\,)*(?:E[+-][#0]+)?)|(?P<sign>.)",
    re.IGNORECASE,
)
_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])+')


def as_shown(value: float, number_format: str) -> str:
    sections = _SECTION.findall(number_format) or ["General"]
    has_own_sign = value < 0 and len(sections) > 1 and not re.match(r"\[[<>=]", sections[0])
    section = sections[-1] if re.match(r"\[[<>=]", sections[0]) else sections[has_own_sign]
    pieces = [(found.lastgroup, found[found.lastgroup or 0]) for found in _PIECE.finditer(section)]
    number = abs(Decimal(f"{value:.15g}")) * 100 ** pieces.count(("sign", "%"))
    patterns = [text for kind, text in pieces if kind == "number"]
    if len(patterns) != 1:  # digits among literal signs, as in a phone number
        return f"{value:.15g}"
    words = "".join(_digits(number, text) if kind == "number" else text for kind, text in pieces if kind != "unseen")
    return ("-" if value < 0 and not has_own_sign else "") + words.strip()


def _digits(number: Decimal, pattern: str) -> str:
    if pattern.upper() in ("GENERAL", "@"):
        return f"{number.normalize():f}"
    if "/" in pattern:
        return _fraction(number, pattern)
    if "E" in pattern.upper():
        power = number.adjusted() if number else 0
        return f"{_digits(number.scaleb(-power), pattern.upper().partition('E')[0])}E{power:+03}"
    whole, _, decimals = pattern.rstrip(",").partition(".")
    number /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    rounded = number.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP, Context(prec=400))
    before, _, after = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.zfill(whole.count("0")) + (f".{after}" if after else "")


def _fraction(number: Decimal, pattern: str) -> str:
    denominator = pattern.partition("/")[2]
    whole, rest = divmod(Fraction(number), 1) if " " in pattern else (0, Fraction(number))
    if denominator.isdigit() and int(denominator):
        part = f"{round(rest * int(denominator))}/{denominator}" if rest else ""
    else:
        part = str(rest.limit_denominator(10 ** len(denominator) - 1) or "")
    return " ".join(filter(None, [str(whole or ""), part])) or "0"
