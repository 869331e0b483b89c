"""Which questions some words name: "Q7", "MCQs 4 to 6", "the second long answer", "the last two of Section B"."""

from dataclasses import dataclass, replace

from papers.assembly.paper import PaperContent
from papers.blueprints.model import FORMAT_NOUNS, counted
from questionbank.content.draft import Format
from questionbank.content.numerals import ROMAN

from .requests import NotUnderstood
from .tokens import Token

_ROMAN = {numeral: number for number, numeral in enumerate(ROMAN, 1)}
_LEVELS = ("EASY", "MEDIUM", "HARD", "EASIER", "HARDER")
_COUNTED = ("MORE", "FEWER", "KIND", "OTHER", *_LEVELS)
_GROUPS = ("FORMAT", "QUESTION", "MARKS", "KIND", "IT")
_NOT_A_QUESTION = ("ADD", "AT_LEAST", "AT_MOST", "TOO_MANY")


@dataclass(frozen=True)
class Reference:
    """A group of questions, or with `numbers` some of them."""

    numbers: tuple[int, ...] = ()  # negative ones count from the end
    ordinal: bool = False
    format: Format | None = None
    marks: float | None = None
    sections: tuple[int, ...] = ()
    bare: bool = False  # a number alone, which is of the same kind as its neighbour


def with_references(tokens: list[Token], paper: PaperContent) -> list[Token]:
    """The tokens with each way of naming questions as one NUMBERED or GROUP, and other numbers as COUNT."""
    tokens = _without_fillers(_with_sections(tokens, paper))
    result: list[Token] = []
    position = 0
    while position < len(tokens):
        token, end = _reference_at(tokens, position)
        result.append(replace(token, lead=tokens[position].lead))
        position = end
    return _inherited(result)


def _without_fillers(tokens: list[Token]) -> list[Token]:
    kept, lead = [], ""
    for token in tokens:
        if token.tag == "FILLER":
            lead = f"{lead} {token.text}".strip()
        else:
            kept.append(replace(token, lead=lead))
            lead = ""
    return kept


def _tag(tokens: list[Token], position: int) -> str:
    return tokens[position].tag if 0 <= position < len(tokens) else ""


def _with_sections(tokens: list[Token], paper: PaperContent) -> list[Token]:
    ids = {section.id.casefold(): index for index, section in enumerate(paper.blueprint.sections)}

    def section_at(position: int) -> int | None:
        token = tokens[position] if position < len(tokens) else Token("", "")
        number = token.value if token.tag == "NUMBER" else _ROMAN.get(token.text)
        return ids.get(token.text, number - 1 if number and number <= len(ids) else None)

    result, position = [], 0
    while position < len(tokens):
        token, found, end = tokens[position], [], position + 1
        if token.tag == "SECTION" and (first := section_at(end)) is not None:
            found, end = [first], end + 1
            while _tag(tokens, end) in ("AND", "COMMA") and end + 1 < len(tokens) and tokens[end + 1].text in ids:
                if tokens[end + 1].tag != "UNKNOWN" and not token.text.endswith("s"):
                    break  # "Section B and a harder Q3"
                found, end = [*found, ids[tokens[end + 1].text]], end + 2
        elif token.tag in ("ORDINAL", "LAST") and _tag(tokens, end) == "SECTION" and section_at(end + 1) is None:
            number = token.value or -1
            found, end = (
                ([number - 1 if number > 0 else len(ids) + number], end + 1) if abs(number) <= len(ids) else ([], end)
            )
        elif token.text in ids and token.tag == "UNKNOWN":
            found = [ids[token.text]]  # "B2", "make C easier"
        elif token.tag == "SECTION" and end < len(tokens) and len(tokens[end].text) == 1 and tokens[end].text.isalnum():
            raise NotUnderstood(f"This paper has no Section {tokens[end].text.upper()}.")
        text = " ".join(t.text for t in tokens[position:end])
        result.append(Token("SECTIONS", text, tuple(found)) if found else token)
        position = end
    return result


def _reference_at(tokens: list[Token], start: int) -> tuple[Token, int]:
    reference, position = Reference(), start
    token = tokens[start]
    if token.tag in ("ORDINAL", "LAST"):
        reference, position = _ordinals(tokens, start)
    kind_from = position
    while _tag(tokens, position) in ("SECTIONS", "FORMAT", "MARKS", "QUESTION"):
        part = tokens[position]
        field = {"SECTIONS": "sections", "FORMAT": "format", "MARKS": "marks"}.get(part.tag)
        if field and getattr(reference, field):
            break
        if part.lead and position > kind_from:
            break
        reference = replace(reference, **{field: part.value}) if field else reference
        position += 1
    has_kind = position > kind_from
    if reference.ordinal and position < len(tokens) and tokens[position].text == "one":
        position += 1
    elif not reference.ordinal and _tag(tokens, position) == "NUMBER" and not (has_kind and tokens[position].lead):
        if not has_kind and (other := _other_number(tokens, position)):
            return other, position + 1
        numbers, position = _range(tokens, position)
        reference = replace(reference, numbers=numbers)
    reference = replace(reference, bare=not has_kind)
    if position == start:
        return token, start + 1
    text = " ".join(t.text for t in tokens[start:position])
    if reference == Reference():
        return Token("QUESTION", text), position
    return Token("NUMBERED" if reference.numbers else "GROUP", text, reference), position


def _other_number(tokens: list[Token], position: int) -> Token | None:
    """A number that names no question: a count, or the "one" of "an easier one"."""
    token, before, after = tokens[position], _tag(tokens, position - 1), _tag(tokens, position + 1)
    if after and tokens[position + 1].text == "of" and _tag(tokens, position + 2) in _GROUPS:
        return Token("COUNT", token.text, token.value)  # "2 of the MCQs"
    if token.text == "one" and before in ("REPLACE", "SWAP") and after in (*_COUNTED, *_GROUPS):
        return Token("COUNT", token.text, 1)
    is_a_total = (
        before == "WITH"
        and tokens[position - 1].text == "to"
        and any(t.tag in ("MORE", "FEWER") for t in tokens[:position])
    )
    if is_a_total and not after:
        return Token("COUNT", token.text, token.value)  # "reduce Statistics to 2"
    if (
        token.text == "one"
        and before in (*_COUNTED, "A", "WITH", "REPLACE", "SWAP", "SAME")
        and after not in ("MORE", "FEWER")
    ):
        return Token("QUESTION", token.text)
    in_list = before in ("AND", "COMMA") and _tag(tokens, position - 2) in ("NUMBER", "ORDINAL")
    level_at = position + 1 + (after in ("MORE", "FEWER"))
    is_asked_for = before in _NOT_A_QUESTION or (before == "WISH" and tokens[position - 1].text != "make")
    if token.text.isdigit() and _tag(tokens, level_at) in _LEVELS and not is_asked_for:
        counts_them = _tag(tokens, level_at + 1) in ("QUESTION", "FORMAT", "KIND", "MARKS")  # "3 hard questions"
        return Token("COUNT", token.text, token.value) if counts_them else None  # "make 3 more difficult"
    spelt = not token.text.isdigit() and not in_list
    is_count = spelt or before in _NOT_A_QUESTION or after in (*_COUNTED, "QUESTION", "FORMAT", "MARKS")
    return Token("COUNT", token.text, token.value) if is_count else None


def _ordinals(tokens: list[Token], start: int) -> tuple[Reference, int]:
    token = tokens[start]
    first, following = token.value or -1, start + 1
    if _tag(tokens, following) == "NUMBER" and first in (1, -1) and tokens[following].text != "one":
        count = tokens[following].value  # "the first three", "the last 2"
        return Reference(tuple(range(1, count + 1) if first == 1 else range(-count, 0)), ordinal=True), following + 1
    if (
        _is_range(tokens, following)
        and _tag(tokens, following + 1) == "ORDINAL"
        and 0 < first < tokens[following + 1].value
    ):
        return Reference(tuple(range(first, tokens[following + 1].value + 1)), ordinal=True), following + 2
    return Reference((first,), ordinal=True), following


def _is_range(tokens: list[Token], position: int) -> bool:
    return position < len(tokens) and (tokens[position].tag == "RANGE" or tokens[position].text == "to")


def _range(tokens: list[Token], position: int) -> tuple[tuple[int, ...], int]:
    first, end = tokens[position].value, position + 2
    end += _tag(tokens, end) in ("QUESTION", "FORMAT")
    moving = any(token.tag == "MOVE" for token in tokens[max(0, position - 3) : position])
    if _is_range(tokens, position + 1) and _tag(tokens, end) == "NUMBER" and tokens[end].value > first and not moving:
        return tuple(range(first, tokens[end].value + 1)), end + 1
    numbers, end = [first], position + 1
    while _tag(tokens, end) == "NUMBER" and tokens[end].text.isdigit():  # "Q 3 5 7"
        numbers, end = [*numbers, tokens[end].value], end + 1
    return tuple(numbers), end


def _inherited(tokens: list[Token]) -> list[Token]:
    """In "MCQs 4 and 6" the 6 is an MCQ too, and in "the first and third long answers" so is the first."""
    tokens = list(tokens)
    for ordinal, step in ((False, -1), (True, 1)):
        for position in range(len(tokens))[::-step]:
            token = tokens[position]
            if token.tag != "NUMBERED" or not token.value.bare or token.value.ordinal != ordinal:
                continue
            other = position + step
            while _tag(tokens, other) in ("AND", "COMMA", "OR"):
                other += step
            if _tag(tokens, other) == "NUMBERED":
                kind = replace(tokens[other].value, numbers=token.value.numbers, ordinal=ordinal)
                tokens[position] = replace(token, value=kind)
    return tokens


def indexes_of(reference: Reference, paper: PaperContent, text: str) -> list[int]:
    group = [
        index
        for index, place in enumerate(paper.places)
        if (not reference.sections or place.address[0] in reference.sections)
        and reference.format in (None, place.main.content.format, paper.blueprint.at(place.address)[1].format)
        and reference.marks in (None, paper.marks_of(place))
    ]
    if not group:
        raise NotUnderstood(f"This paper has no “{text}”.")
    if not reference.numbers:
        return group
    return [_one(number, reference, group, paper, text) for number in reference.numbers]


def _one(number: int, reference: Reference, group: list[int], paper: PaperContent, text: str) -> int:
    """A number is a printed number, or a position in the group. Where it could be either of two, we ask."""
    by_position = group[number - 1 if number > 0 else number] if 0 < abs(number) <= len(group) else None
    printed = paper.numbers()
    by_print = [index for index in group if printed[index] == number]
    if reference.ordinal and by_position is not None:
        return by_position
    found = sorted({*by_print, *([] if by_position is None or len(group) == len(printed) else [by_position])})
    if len(found) > 1:
        names = " or ".join(paper.name_of(index) for index in found[:3])
        raise NotUnderstood(f"“{text}” could be {names}. Say which.")
    if not found:
        noun = FORMAT_NOUNS[reference.format] if reference.format else "question"
        where = "That section" if reference.sections else "This paper"
        raise NotUnderstood(f"There is no “{text}”. {where} has {counted(len(group), noun)}.")
    return found[0]
