"""Finds the Hindi or Urdu twin of each English line or question: level with it, after a slash, or under its number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from questionbank.content.script import HINDI, URDU

from ..readers.scripts import has_arabic
from ..types import Drawings, Label, Line, Page, Role, give_role, joined, union, without
from ..wording import HEADING, MARGIN_MARKS, NUMBER, PART, PROSE_WORD

FEWEST_TWINS = 3  # lines or questions, before a paper is taken to be in two languages
TWINNED_SHARE = 0.7  # of the questions in each language
SLASHED_SHARE = 0.5  # of the lines with Hindi or Urdu
_OTHER = re.compile(f"[{HINDI}{URDU}]")
_SLASH = re.compile(r"\s+/\s*|(?<=[^\d\s])/\s+|(?<=[a-z?.])/(?=[^\x00-\u08ff])")
_OPTION_START = re.compile(r"(?:^|(?<=\s))\(?[A-Ea-e]\)\s*")


def label_text(line: Line) -> str:
    """The label of a part or an option, or of several that are nested."""
    end = 0
    while label := PART.match(line.masked, end):
        end = label.end()
    return line.text[:end].strip()


def labelled_like(english: Line, line: Line) -> Line:
    label = label_text(english)
    if not label or label_text(line):
        return line
    return line.changed(text=f"{label} {line.text}", style=bytes(len(label) + 1) + line.style, xs=())


def part_urdu_from_english(page: Page, drawings: Drawings) -> None:
    """English runs from the left and its Urdu from the right, on one line. The Urdu goes to the English by it."""
    urdu = [p for p in page.pieces if (has_arabic(p.text) or (p.foreign and p.score is not None)) and not _words(p)]
    english = [piece for piece in page.pieces if _words(piece)] if urdu else []
    sentences = [piece for piece in english if _words(piece) > 1]
    at_the_right = [piece for piece in urdu if piece.box.x1 > 0.75 * page.width and piece.box.width > 5 * piece.size]
    twinned = [piece for piece in at_the_right if any(_is_before(other, piece) for other in sentences)]
    if len(twinned) < max(FEWEST_TWINS, len(at_the_right) / 2):
        return
    rest = without(page.pieces, urdu + english)
    urdu += [piece for piece in rest if _belongs_to_urdu(piece, urdu, english)]
    page.pieces = without(page.pieces, urdu)
    twins: dict[int, list[Line]] = {}
    for piece in urdu:
        level = [other for other in page.pieces if _is_before(other, piece)]
        host = max([p for p in level if _words(p)] or level, key=lambda other: other.box.x0, default=None)
        above = (other for other in english if other.y < piece.y)
        if host := host or max(above, key=lambda other: other.y, default=None):
            twins.setdefault(id(host), []).append(piece)
    for host in page.pieces:
        if own := twins.get(id(host)):
            host.translation = _twin_of(host, own, page.pieces)
    areas = [union(piece.box for piece in own).grown(5) for own in twins.values()]
    drawings.across = [rule for rule in drawings.across if not any(area.holds(rule) for area in areas)]
    for piece in page.pieces:  # marks stand between the two languages
        is_last = not any(_is_before(piece, other) for other in page.pieces)
        if is_last and piece.box.x0 > 0.4 * page.width and MARGIN_MARKS.fullmatch(piece.text):
            piece.in_side_column = any(_is_before(other, piece) for other in sentences)
    give_role(urdu, Role.TRANSLATION, "level with its English")
    page.set_aside += urdu


def _words(piece: Line) -> int:
    return 0 if piece.foreign or re.fullmatch(r"\W*[ivx]+\W*", piece.text) else len(PROSE_WORD.findall(piece.masked))


def _is_before(piece: Line, other: Line) -> bool:
    return abs(piece.y - other.y) < 0.9 * piece.size and piece.box.cx < other.box.x0


def _belongs_to_urdu(piece: Line, urdu: list[Line], english: list[Line]) -> bool:
    """A label or a number that stands after Urdu, and opens no English."""
    last = max((p for p in urdu + english if _is_before(p, piece)), key=lambda p: p.box.x0, default=None)
    opens_an_option = bool(_OPTION_START.match(piece.text)) and any(_is_before(piece, p) for p in urdu + english)
    return last is not None and not _words(last) and not opens_an_option


def _twin_of(host: Line, pieces: list[Line], row: list[Line]) -> Line:
    """From right to left, and under the English label in place of its own."""
    pieces = sorted(pieces, key=lambda piece: (piece.y - host.y > piece.size, -piece.box.x1))
    if len(pieces) > 1 and re.fullmatch(r"\W*(?:\d{1,2}|[ivx]{1,4})\W+", pieces[0].text):
        pieces = pieces[1:]
    twin = joined(pieces).changed(label=Label())
    before = [piece for piece in row if _is_before(piece, host) and host.box.x0 - piece.box.x1 < 4 * host.size]
    opening = host if label_text(host) or not before else max(before, key=lambda piece: piece.box.x0)
    return labelled_like(opening, twin)


def part_at_slashes(pages: dict[int, list[Line]]) -> None:
    """As in "What is a cell? / कोशिका क्या है?", with either language first."""
    mixed = [line for lines in pages.values() for line in lines if _OTHER.search(line.text)]
    parted = {id(line): whole for line in mixed if (whole := _parted_at_slashes(line))}
    if len(parted) >= max(FEWEST_TWINS, SLASHED_SHARE * len(mixed)):
        for lines in pages.values():
            lines[:] = [parted.get(id(line), line) for line in lines]


def _parted_at_slashes(line: Line) -> Line | None:
    starts = sorted({0, *(label.start() for label in _OPTION_START.finditer(line.masked))})
    cells = [line.cut(start, end) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    parted = [_parted_at_slash(cell) for cell in cells]
    if any(_OTHER.search(cell.text) for cell in parted):
        return None
    for cell in parted:
        cell.translation = cell.translation or cell.changed()  # a number is the same in both
    return joined(parted, "\t").changed(marks=line.marks, beside=line.beside)


def _parted_at_slash(cell: Line) -> Line:
    opening = NUMBER.match(cell.masked) or PART.match(cell.masked)
    start = opening.end() if opening else 0
    for slash in _SLASH.finditer(cell.masked, start):
        sides = [cell.cut(start, slash.start()), cell.cut(slash.end())]
        english, other = sorted(sides, key=lambda side: bool(_OTHER.search(side.text)))
        if re.search("[A-Za-z]", english.text) and not _OTHER.search(english.text) and _OTHER.search(other.text):
            whole = joined([cell.cut(0, start), english]) if start else english
            return whole.changed(translation=labelled_like(cell, other))
    return cell


@dataclass
class _Block:
    number: int
    lines: list[Line] = field(default_factory=list)

    @property
    def is_foreign(self) -> bool:
        worded = (line for line in self.lines if line.foreign or _words(line))
        return next((line.foreign for line in worded), False)


def take_repeating_questions(pages: dict[int, list[Line]]) -> list[Line]:
    """Takes out the questions that are printed again under the same numbers, in a column or a half of their own.

    A twin that follows its question at once stays, and only loses its number: the two may share their options.
    """
    blocks = _blocks([line for lines in pages.values() for line in lines])
    english = {block.number: block for block in reversed(blocks) if not block.is_foreign}
    foreign: list[_Block] = []
    for block in blocks:  # numbered statements start again at 1
        if block.is_foreign and (not foreign or 0 < block.number - foreign[-1].number <= 2):
            foreign.append(block)
        elif block.is_foreign:
            foreign[-1].lines += block.lines
    twins = [block for block in foreign if block.number in english]
    if len(twins) < max(FEWEST_TWINS, TWINNED_SHARE * max(len(foreign), len(english))):
        return []
    if not _say_the_same([(english[twin.number], twin) for twin in twins]):
        return []
    places = {id(block): place for place, block in enumerate(blocks)}
    pairs = [sorted((twin, english[twin.number]), key=lambda block: places[id(block)]) for twin in twins]
    if all(places[id(second)] - places[id(first)] == 1 for first, second in pairs):
        unnumbered = {id(second.lines[0]): _without_number(second.lines[0]) for _, second in pairs}
        for lines in pages.values():
            lines[:] = [unnumbered.get(id(line), line) for line in lines]
        return []
    taken = [line for twin in twins for line in _up_to_english(twin.lines)]
    give_role(taken, Role.TRANSLATION, "repeats an English question's number")
    for lines in pages.values():
        lines[:] = without(lines, taken)
    return taken


def _blocks(lines: Sequence[Line]) -> list[_Block]:
    blocks: list[_Block] = []
    for line in lines:
        number = NUMBER.match(line.masked)
        if number and (number["prefix"] or number["stop"]):
            blocks.append(_Block(int(number["named"] or number["plain"])))
        if blocks:
            blocks[-1].lines.append(line)
    return blocks


def _say_the_same(pairs: list[tuple[_Block, _Block]]) -> bool:
    """A paper's English and Hindi sections may each count from 1. A translation has its question's figures too."""

    def figures(block: _Block) -> set[int]:
        lines = [_without_number(block.lines[0]), *block.lines[1:]]
        return {
            int(digits) for line in lines for digits in re.findall(r"\d{1,9}", line.cut(len(label_text(line))).plain)
        }

    telling = [(one, other) for pair in pairs for one, other in [map(figures, pair)] if one or other]
    return sum(bool(one & other) for one, other in telling) >= len(telling) / 2


def _without_number(line: Line) -> Line:
    number = NUMBER.match(line.masked)
    return line.cut(number.end()) if number else line


def _up_to_english(lines: list[Line]) -> list[Line]:
    """English headings, directions and keys may follow it."""
    ends = (i for i, line in enumerate(lines) if not line.foreign and (_words(line) > 1 or _is_a_heading(line)))
    return lines[: next((end for end in ends if end and not PART.match(lines[end].masked)), None)]


def _is_a_heading(line: Line) -> bool:
    return bool(HEADING.match(line.text) or re.match(r"(?i)answers?\b", line.text))
