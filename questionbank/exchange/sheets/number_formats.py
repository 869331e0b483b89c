"""A number as its cell's format shows it. The libraries for Excel's formats need one that has no wheel."""

import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_PIECE = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|(?P<unseen>\[[^\]]*\]|[_*].)'
    r"|(?P<general>General|@)|(?P<fraction>(?:[#0?]+\\? +)?[#0?]+/[#0?\d]+)"
    r"|(?P<digits>(?:[#0?][#0?,]*(?:\.[#0?]*)?|\.[#0?]+),*(?:E[+-][#0]+)?)|(?P<sign>.)",
    re.IGNORECASE,
)
_SECTION = re.compile(r'(?:^|;)((?:"[^"]*"|\\.|[^;])*)')
_CONDITION = re.compile(r"\[(<=|>=|<>|[<>=])\s*(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_NUMBERS = ("general", "fraction", "digits")
_EXACT = Context(prec=400)


def as_shown(value: float, number_format: str) -> str:
    section, has_own_sign = _section_for(value, _SECTION.findall(number_format or "General")[:3])
    pieces = [(found.lastgroup or "", found[found.lastgroup or 0]) for found in _PIECE.finditer(section)]
    number = abs(Decimal(f"{value:.15g}")) * 100 ** pieces.count(("sign", "%"))
    patterns = [(kind, text) for kind, text in pieces if kind in _NUMBERS]
    if len(patterns) == 1:
        shown = [_number(number, *patterns[0])]
    elif all(kind == "digits" for kind, _ in patterns):
        shown = _spread(number, [text for _, text in patterns])
    else:
        return f"{value:.15g}"
    numbers = iter(shown)
    words = "".join(next(numbers) if kind in _NUMBERS else text for kind, text in pieces if kind != "unseen")
    is_negative = value < 0 and not has_own_sign and re.match(r"[^1-9/E]*[1-9]", "".join(shown))
    return ("-" if is_negative else "") + words.strip()


def _section_for(value: float, sections: list[str]) -> tuple[str, bool]:
    """With whether it writes a negative number's sign itself."""
    if _CONDITION.search(sections[0]):
        for section in sections:
            if not (test := _CONDITION.search(section)) or _COMPARISONS[test[1]](value, float(test[2])):
                return section, False
        return "General", False
    if value < 0 and len(sections) > 1 and sections[1] != "@":
        return sections[1], True
    return sections[2] if value == 0 and len(sections) > 2 else sections[0], False


def _number(number: Decimal, kind: str, pattern: str) -> str:
    if kind == "general":
        return f"{number.normalize():f}"
    if kind == "fraction":
        return _fraction(Fraction(number), pattern)
    return _scientific(number, pattern.upper()) if "E" in pattern.upper() else _decimal(number, pattern)


def _decimal(number: Decimal, pattern: str) -> str:
    whole, _, decimals = pattern.rstrip(",").partition(".")
    number /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    rounded = number.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP, _EXACT)
    before, _, after = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.lstrip("0").zfill(whole.count("0")) + (f".{after}" if after else "")


def _scientific(number: Decimal, pattern: str) -> str:
    """With several places before the point, the power is a multiple of their count."""
    mantissa, _, exponent = pattern.partition("E")
    step = max(1, len(mantissa.partition(".")[0]))
    power = number.adjusted() // step * step if number else 0
    if Decimal(_decimal(number.scaleb(-power), mantissa).replace(",", "") or 0) >= 10**step:  # it was rounded up
        power += step
    sign = "-" if power < 0 else exponent[0].strip("-")
    return f"{_decimal(number.scaleb(-power), mantissa)}E{sign}{abs(power):0{exponent.count('0')}}"


def _fraction(number: Fraction, pattern: str) -> str:
    given = pattern.partition("/")[2]
    if given.isdigit() and int(given):
        numerator, denominator = round(number * int(given)), int(given)
    else:
        numerator, denominator = number.limit_denominator(10 ** len(given) - 1).as_integer_ratio()
    if " " not in pattern:
        return f"{numerator}/{denominator}"
    whole, rest = divmod(numerator, denominator)
    return " ".join(filter(None, [str(whole or ""), f"{rest}/{denominator}" if rest else ""])) or "0"


def _spread(number: Decimal, patterns: list[str]) -> list[str]:
    """Digits between literal signs, as in 12,34,567 or 000-000. The first group takes all that are left."""
    if not patterns:
        return []
    *leading, last = patterns
    whole, point, decimals = _decimal(number, "#" + "".join(last.partition(".")[1:])).partition(".")
    groups = []
    for index, pattern in enumerate(reversed([*leading, last.partition(".")[0]])):
        size = len(whole) if index == len(leading) else len(pattern)
        cut = max(0, len(whole) - size)
        whole, digits = whole[:cut], whole[cut:]
        groups.append(digits.zfill(pattern.count("0")))
    groups[0] += point + decimals
    return groups[::-1]
