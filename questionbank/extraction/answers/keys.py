"""Reads answer keys: typed lists, grids, tables, marking schemes and solved papers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from questionbank.content.draft import Draft

from ..structure.answer_lines import GARBLED_ANSWER, is_garbled, letter_of, read_answer, split_answer, without_markers
from ..structure.directions import is_heading
from ..structure.numbering import find_starts
from ..structure.paper import read_paper
from ..structure.parts import is_or
from ..structure.typeset import to_markup
from ..types import KeyEntry, Line, regions_of
from ..wording import ANSWER, HEADING, KEY_HEADING, VALUE

SURE_SCORE = 0.9
_PAIR = re.compile(
    r"(?:(?i:Q(?:uestion)?|S|Ans)\.? ?)?(?P<number>\d{1,4})\s*[.):=\-–—|]*\s*(?:(?i:ans(?:wer)?)\s*[.:\-]*\s*)?"
    r"(?:[(\[] ?(?P<round>[A-Ea-e1-5]) ?[)\]]|(?P<letter>[A-Ea-e]|الف|[بجد])(?![^\W\d])\)?)[\s,;.|/]*"
)
_SOLUTION = re.compile(r"(?:S|Sol(?:ution)?|Ans(?:wer)?|A)\s?\.?\s?(\d{1,4})\s*[.:)]\s*(?=Ans|\(?[A-Ea-e]\)|$)")
_NUMBER_HEADING = re.compile(r"(?:q|ques(?:tion)?|item|s|sr|sl)?\.? ?(?:no\.?|number|#)?(?<=.)", re.IGNORECASE)
_KEY_HEADING = re.compile(r"\b(?:key|ans(?:wer)?|correct|option)\b", re.IGNORECASE)


class _Pair(NamedTuple):
    number: int
    value: str
    column: int
    line: Line


def split_closing_keys(lines: Sequence[Line]) -> tuple[list[Line], list[list[Line]]]:
    """A paper's lines without its keys, and each key's lines."""
    body: list[Line] = []
    keys: list[list[Line]] = []
    index = 0
    while index < len(lines):
        end = _key_end(lines, index) if len(body) > 1 else index
        if end > index:
            keys.append(list(lines[index:end]))
        else:
            body.append(lines[index])
        index = max(end, index + 1)
    return body, keys


def _key_end(lines: Sequence[Line], start: int) -> int:
    """Where the key that begins at this line ends; `start` if none begins."""
    first = lines[start]
    titled = bool(KEY_HEADING.match(first.text)) and not re.fullmatch(r"Key\W*", first.text)
    if _SOLUTION.match(first.text) and sum(bool(_SOLUTION.match(line.text)) for line in lines[start : start + 60]) > 2:
        return len(lines) if not find_starts([x for x in lines[start:] if x.text.startswith("Q")]) else start
    if not titled and not (first.rows or first.text[:1].isdigit()):
        return start
    end, count, skipped = start + titled, 0, 0
    for index in range(start + titled, len(lines)):
        pairs = [pair for pair in _pairs([lines[index]], titled) if titled or pair.value.isalpha()]
        skipped = 0 if pairs else skipped + 1
        if skipped > (3 if titled and not count else 1 if len(lines[index].text) < 30 else 0):
            break
        end, count = index + 1 if pairs else end, count + len(pairs)
    if count >= (2 if titled else 5):
        return end
    if titled:
        rest = lines[start + 1 :]
        starts = find_starts(rest[:400])
        if len(starts) > 1 and starts[0].number == 1 and starts[0].index < 4 and not starts[0].has_options:
            again = next((s.index for s in find_starts(rest) if s.number == 1 and s.has_options), len(rest))
            return start + 1 + again
    return start


def read_key_lines(lines: Sequence[Line], role: str) -> list[KeyEntry]:
    listed = _listed(lines, role)
    if sum(bool(_SOLUTION.match(line.text)) for line in lines) > max(2, len(listed) / 2):
        return _with_runs(_solutions(lines, role))
    written = _written(lines, role)
    lettered = [sum(bool(entry.key) for entry in entries) for entries in (listed, written)]
    return _with_runs(listed if len(listed) >= 0.8 * len(written) and lettered[0] >= lettered[1] else written)


def _with_runs(entries: list[KeyEntry]) -> list[KeyEntry]:
    run = 0
    seen: set[tuple[str, int]] = set()
    for entry in entries:
        if (entry.number, entry.alternative) in seen and entry.number == "1":
            run, seen = run + 1, set()
        seen.add((entry.number, entry.alternative))
        entry.run = run
    return entries


def _rows(lines: Sequence[Line]) -> list[tuple[list[Line], Line]]:
    return [(row, line) for line in lines for row in (line.rows or [line.cells()])]


def _pairs(lines: Sequence[Line], values: bool) -> list[_Pair]:
    pairs: list[_Pair] = []
    rows, columns = _rows(lines), None
    for index, (cells, line) in enumerate(rows):
        texts = [cell.text.strip() for cell in cells]
        numbers = [i for i, text in enumerate(texts) if _NUMBER_HEADING.fullmatch(text)]
        keys = [i for i, text in enumerate(texts) if _KEY_HEADING.search(text) and i not in numbers]
        below = [cell.text for cell in rows[index + 1][0]] if index + 1 < len(rows) else []
        if line.rows and len(numbers) == len(keys) == 1 and not any(text.isdigit() for text in texts):
            columns = (numbers[0], keys[0], len(texts))
        elif columns and len(texts) == columns[2] and texts[columns[0]].rstrip(".").isdigit():
            value = texts[columns[1]].strip("() ")
            if re.fullmatch(r"[A-Ea-e]", value) or VALUE.fullmatch(value):
                pairs.append(_Pair(int(texts[columns[0]].rstrip(".")), value, 0, cells[columns[1]]))
        elif (
            len(below) == len(texts) > 3
            and _all_match(r"\d+\.?", texts[1:])
            and _all_match(r"\(?[A-Ea-e]\)?", below[1:])
        ):
            both = zip(texts, below, strict=True)
            pairs += [_Pair(int(n.rstrip(".")), v.strip("()"), 0, line) for n, v in both if n.rstrip(".").isdigit()]
        else:
            pairs += _row_pairs(cells, values)
    return pairs


def _all_match(pattern: str, texts: list[str]) -> bool:
    return all(re.fullmatch(pattern, text) for text in texts)


def _row_pairs(cells: list[Line], values: bool) -> list[_Pair]:
    cells = [cell for cell in cells if cell.text]
    pairs: list[_Pair] = []
    index = 0
    while index < len(cells):
        cell, following = cells[index], cells[index + 1].text if index + 1 < len(cells) else ""
        number = re.fullmatch(r"(?:Q\.? ?)?(\d{1,4})[.):]?", cell.text)
        if number and (letter := re.fullmatch(r"\(?([A-Ea-e])\)?\.?|\(([1-5])\)", following)):
            pairs.append(_Pair(int(number[1]), letter_of(letter[1] or letter[2]), len(pairs), cells[index + 1]))
            index += 1
        elif number and values and VALUE.fullmatch(following) and not _is_key(cells[index + 2 : index + 3]):
            pairs.append(_Pair(int(number[1]), following, len(pairs), cells[index + 1]))
            index += 1
        elif not number and not _PAIR.sub("", cell.text).strip():
            for match in _PAIR.finditer(cell.text):
                pairs.append(
                    _Pair(int(match["number"]), letter_of(match["round"] or match["letter"]), len(pairs), cell)
                )
        elif not number and len(cell.text) > 2:
            return []
        index += 1
    return pairs


def _is_key(cells: list[Line]) -> bool:
    return any(re.fullmatch(r"[A-Ea-e]", cell.text) for cell in cells)


def _listed(lines: Sequence[Line], role: str) -> list[KeyEntry]:
    """Entries that are only a number and a letter or value."""
    groups: list[tuple[str, list[Line]]] = [("", [])]
    for line in lines:
        if heading := HEADING.match(line.text):
            groups.append((heading["name"], [line.cut(heading.end())]))
        elif label := re.match(r"(?i:answers?|answer key|keys?)\s*[:\-]\s*(?=\d)", line.text):
            groups[-1][1].append(line.cut(label.end()))
        else:
            groups[-1][1].append(line)
    entries = []
    found = [(section, _pairs(group, values=True)) for section, group in groups]
    lettered = {pair.line.page for _, pairs in found for pair in pairs if pair.value.isalpha()}
    for section, pairs in found:
        pairs = _in_key_order([pair for pair in pairs if pair.line.page in lettered or not lettered])
        if len(pairs) > 4 and all(pair.value in ("1", "2", "3", "4", "5") for pair in pairs):
            pairs = [pair._replace(value=letter_of(pair.value)) for pair in pairs]
        for pair in pairs:
            key, text = (pair.value.upper(), "") if pair.value.isalpha() else (None, pair.value)
            unsure = pair.line.score is not None and pair.line.score < SURE_SCORE
            regions = regions_of([pair.line], role)
            entries.append(KeyEntry(str(pair.number), key, text, section, regions=regions, unsure=unsure))
    return entries


def _in_key_order(pairs: list[_Pair]) -> list[_Pair]:
    """Tables side by side, each numbered from 1, are read one after another."""
    if any(a.number == b.number and b.column == a.column + 1 for a, b in pairwise(pairs)):
        return sorted(pairs, key=lambda pair: (pair.line.page, pair.column))
    return pairs


def _solutions(lines: Sequence[Line], role: str) -> list[KeyEntry]:
    starts = [(index, match) for index, line in enumerate(lines) if (match := _SOLUTION.match(line.text))]
    entries = []
    for (index, match), end in zip(starts, [*(index for index, _ in starts[1:]), len(lines)], strict=True):
        block = [lines[index].cut(match.end()), *lines[index + 1 : end]]
        stop = next((i for i, line in enumerate(block) if re.match(r"Solutions? \(\d", line.text)), None)
        entries.append(_entry(match[1], block[:stop], role))
    return entries


def _entry(number: str, lines: list[Line], role: str, section: str = "", alternative: int = 0) -> KeyEntry:
    key, body = read_answer(lines)
    bare = len(without_markers(lines[:1])[0].text) < 5
    has_parts = key == "A" and not bare and any(re.match(r"\(?[bB]\)", line.text) for line in body)
    text = to_markup(without_markers(lines) if has_parts else body)
    unsure = any(line.score is not None and line.score < SURE_SCORE for line in lines[:1])
    key = None if has_parts else key
    regions, garbled = regions_of(lines, role), is_garbled(lines, text)
    return KeyEntry(number, key, text, section, alternative, regions=regions, unsure=unsure, garbled=garbled)


def _written(lines: Sequence[Line], role: str) -> list[KeyEntry]:
    """A marking scheme, whose blocks are answers; or a solved paper, whose blocks repeat their questions first."""
    starts = find_starts(lines)
    blocks = [
        [start.line.cut(start.end), *lines[start.index + 1 : end]]
        for start, end in zip(starts, [*(start.index for start in starts[1:]), len(lines)], strict=False)
    ]
    solved = sum(
        any(answer for _, answer in split_answer(block))
        and not ANSWER.match(block[0].text)
        and not read_answer(block[:1])[0]
        for block in blocks
    )
    if solved > len(blocks) / 2:
        return [_solved(question.draft, role) for question in read_paper(lines).questions]
    entries: list[KeyEntry] = []
    section = _section_after(lines[: starts[0].index], "") if starts else ""
    for start, block in zip(starts, blocks, strict=True):
        stop = next((index for index, line in enumerate(block) if is_heading(line)), len(block))
        sides: list[list[Line]] = [[]]
        for line in block[:stop]:
            if is_or(line) and line.text != "or":
                sides.append([])
            elif line.text or line.rows:
                sides[-1].append(line)
        entries += [_entry(str(start.number), side, role, section, i) for i, side in enumerate(sides) if side]
        section = _section_after(block[stop:], section)
    return entries


def _section_after(lines: Sequence[Line], section: str) -> str:
    headings = [HEADING.match(line.masked) for line in lines if is_heading(line)]
    return next((heading["name"] for heading in reversed(headings) if heading), section)


def _solved(draft: Draft, role: str) -> KeyEntry:
    content, origin = draft.content, draft.origin
    regions = [replace(region, role=role) for region in origin.key_regions]
    entry = KeyEntry(
        origin.number, content.key, content.answer_text, origin.section, origin.alternative, regions=regions
    )
    entry.question_text = content.whole_text
    entry.unsure = any(finding.code == "KEY_UNSURE" for finding in draft.findings)
    entry.garbled = GARBLED_ANSWER in draft.findings
    return entry


def parse_typed_keys(text: str) -> list[KeyEntry]:
    """Keys as people type them: "1 B, 2 C", "1-b", "Q1. (c)", one to a line, or a bare run of letters."""
    lines = [Line.of(line.strip()) for line in text.splitlines() if line.strip()]
    if entries := read_key_lines(lines, "answers"):
        return entries
    section, count = "", 0
    for line in lines:
        heading = HEADING.match(line.text)
        section = heading["name"] if heading else section
        letters = re.sub(r"[\s,;.()|/-]", "", line.text[heading.end() if heading else 0 :])
        if re.fullmatch("[A-Ea-e]*", letters):
            entries += [KeyEntry(str(count + i), key.upper(), section=section) for i, key in enumerate(letters, 1)]
            count += len(letters)
        elif not KEY_HEADING.match(line.text):
            return []
    return entries
