"""Keys that are only numbers with letters or values: typed lists, grids, and tables with a column for each set."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..structure.answer_lines import letter_of
from ..types import KeyEntry, Line, regions_of
from ..wording import HEADING, VALUE

SURE_SCORE = 0.9
_I = re.IGNORECASE
_PAIR = re.compile(
    r"(?:(?i:Q(?:uestion)?|S|Ans)\.? ?)?(?P<number>\d{1,4})\s*[.):=\-–—|→]*\s*(?:(?i:ans(?:wer)?)\s*[.:\-]*\s*)?"
    r"(?:[(\[] ?(?P<round>[A-Ea-e1-5]|i{1,3}|iv) ?[)\]]|(?P<letter>[A-Ea-e]|الف|[بجد])(?![^\W\d])\)?)[\s,;.|/]*"
)
_NUMBER = re.compile(r"(?:Q\.? ?)?(\d{1,4})[.):]?")
_LETTER = re.compile(r"[(\[]? ?([A-Ea-e]) ?[)\]]?\.?|\(([1-5]|i{1,3}|iv)\)")
_NUMBER_HEADING = re.compile(r"(?:q|que|ques(?:tion)?|mcqs?|item|s|sr|sl)?\.? ?(?:no\.?|number|#)?(?<=.)", _I)
_KEY_HEADING = re.compile(r"\b(?:key|ans(?:wer)?|correct|option)\b", _I)
SET = re.compile(
    r"\b(?i:set|series|version|(?:paper |booklet )?code)\s*[-–:]?\s*[‘'(]?([A-Z]\d?|\d|I{2,3}|IV)\b(?![/.]\d)"
)


class Pair(NamedTuple):
    number: int
    value: str
    column: int
    line: Line
    key_set: str = ""


def pairs_in(lines: Sequence[Line], *, values: bool) -> list[Pair]:
    """`values` takes numbers for answers too, as well as letters."""
    rows = [row for line in lines for row in (line.rows or [_cells(line)])]
    pairs: list[Pair] = []
    columns: dict[int, str] = {}  # those that hold keys, each with its set
    width = number_column = index = 0
    while index < len(rows):
        cells, texts = rows[index], [cell.text.strip() for cell in rows[index]]
        if heading := _columns_named(texts):
            (number_column, columns), width = heading, len(texts)
        elif columns and len(texts) == width and (number := _NUMBER.fullmatch(texts[number_column])):
            for column, name in columns.items():
                if value := _value(texts[column], values=True):
                    pairs.append(Pair(int(number[1]), value, 0, cells[column], name))
        elif index + 1 < len(rows) and (across := _under_their_numbers(cells, rows[index + 1])):
            pairs += across
            index += 1
        else:
            pairs += _side_by_side(cells, values)
        index += 1
    return pairs


def _cells(line: Line) -> list[Line]:
    """A row of bare numbers or bare letters may be parted by single spaces."""
    if re.fullmatch(r"(?:\d{1,3}\s+){4,}\d{1,3}|(?:[A-Ea-e]\s+){4,}[A-Ea-e]", line.text):
        return [line.cut(*word.span()) for word in re.finditer(r"\S+", line.text)]
    return line.cells()


def _columns_named(texts: list[str]) -> tuple[int, dict[int, str]] | None:
    numbers = [i for i, text in enumerate(texts) if _NUMBER_HEADING.fullmatch(text)]
    if len(numbers) != 1 or any(text.isdigit() for text in texts):
        return None
    sets = {i: found[1] for i, text in enumerate(texts) if (found := SET.search(text) or re.fullmatch("([A-Z])", text))}
    sets.pop(numbers[0], None)
    keys = [i for i, text in enumerate(texts) if _KEY_HEADING.search(text) and i not in numbers]
    if len(sets) > 1 and len(sets) == len(texts) - 1:
        return numbers[0], sets
    lettered = [i for i in keys if re.search(r"(?i)option|key", texts[i])]
    keys = keys if len(keys) == 1 else lettered
    return (numbers[0], {keys[0]: ""}) if len(keys) == 1 else None


def _value(text: str, *, values: bool) -> str:
    if letter := _LETTER.fullmatch(text):
        return letter_of(letter[1] or letter[2])
    return text if values and VALUE.fullmatch(text) else ""


def _under_their_numbers(above: list[Line], below: list[Line]) -> list[Pair]:
    """A row of numbers that count up, over a row of answers. Either may open with a heading."""
    numbers = [(int(found[1]), cell) for cell in above if (found := _NUMBER.fullmatch(cell.text))]
    below = [cell for cell in below if cell.text]
    counts_up = all(b[0] == a[0] + 1 for a, b in pairwise(numbers))
    if len(numbers) < max(2, sum(bool(cell.text) for cell in above) - 1) or not counts_up:
        return []
    if not len(numbers) <= len(below) <= len(numbers) + 1:
        return []
    answers = below[-len(numbers) :]
    is_headed = len(below) > len(numbers) and _KEY_HEADING.search(below[0].text)
    values = [_value(cell.text, values=True) for cell in answers]
    if sum(value.isalpha() for value in values) < 0.6 * len(values) and not (is_headed and all(values)):
        return []
    both = zip(numbers, values, answers, strict=True)
    return [Pair(number, value, 0, cell) for (number, _), value, cell in both if value]


def _side_by_side(cells: list[Line], values: bool) -> list[Pair]:
    cells = [cell for cell in cells if cell.text]
    pairs: list[Pair] = []
    index = 0
    while index < len(cells):
        cell, following = cells[index], cells[index + 1].text if index + 1 < len(cells) else ""
        number = _NUMBER.fullmatch(cell.text)
        is_next_number = any(re.fullmatch(r"[A-Ea-e]", later.text) for later in cells[index + 2 : index + 3])
        if number and (value := _value(following, values=values and not is_next_number)):
            pairs.append(Pair(int(number[1]), value, len(pairs), cells[index + 1]))
            index += 1
        elif not number and not _PAIR.sub("", cell.text).strip():
            for match in _PAIR.finditer(cell.text):
                pairs.append(Pair(int(match["number"]), letter_of(match["round"] or match["letter"]), len(pairs), cell))
        elif not number and len(cell.text) > 2:
            return []
        index += 1
    return pairs


def rows_of_keys(lines: Sequence[Line]) -> list[Line]:
    """The lines that each hold several keys, or are a grid's row of numbers or of letters."""
    found: list[Line] = []
    for line, following in zip(lines, [*lines[1:], Line.of("")], strict=False):
        if not line.rows and not re.match(r"\D{0,12}\d", line.text):
            continue
        if sum(pair.value.isalpha() for pair in pairs_in([line], values=False)) > 1:
            found.append(line)
        elif not line.rows and len(_under_their_numbers(_cells(line), _cells(following))) > 2:
            found += [line, following]
    return found


def listed_keys(lines: Sequence[Line], role: str) -> list[KeyEntry]:
    found = [(section, key_set, pairs_in(own, values=True)) for section, key_set, own in _by_heading(lines)]
    lettered_pages = {pair.line.page for _, _, pairs in found for pair in pairs if pair.value.isalpha()}
    entries = []
    for section, key_set, pairs in found:
        pairs = _in_key_order([pair for pair in pairs if pair.line.page in lettered_pages or not lettered_pages])
        are_positions = len(pairs) > 4 and all(pair.value in ("1", "2", "3", "4", "5") for pair in pairs)
        for pair in pairs:
            value = letter_of(pair.value) if are_positions else pair.value
            key, text = (value, "") if value.isalpha() else (None, value)
            entry = KeyEntry(str(pair.number), key, text, section, regions=regions_of([pair.line], role))
            entry.whole_text, entry.key_set = text, pair.key_set or key_set
            entry.unsure = pair.line.score is not None and pair.line.score < SURE_SCORE
            entries.append(entry)
    return entries


def _by_heading(lines: Sequence[Line]) -> list[tuple[str, str, list[Line]]]:
    """The lines under each heading, with the section and the set that it names."""
    groups: list[tuple[str, str, list[Line]]] = [("", "", [])]
    for line in lines:
        section, key_set, own = groups[-1]
        sets = SET.findall(line.text)
        if heading := HEADING.match(line.text):
            groups.append((heading["name"], key_set, [line.cut(heading.end())]))
        elif len(sets) == 1 and (named := SET.search(line.text)):
            groups.append((section, sets[0], [line.cut(len(line.text) - len(line.text[named.end() :].lstrip(":-) ")))]))
        elif label := re.match(r"(?i:answers?|answer key|keys?)\s*[:\-]\s*(?=\d)", line.text):
            own.append(line.cut(label.end()))
        else:
            own.append(line)
    return groups


def _in_key_order(pairs: list[Pair]) -> list[Pair]:
    """Tables side by side, each numbered from 1, are read one after another."""
    if any(a.number == b.number and b.column == a.column + 1 for a, b in pairwise(pairs)):
        return sorted(pairs, key=lambda pair: (pair.line.page, pair.column))
    return sorted(pairs, key=lambda pair: pair.key_set)
