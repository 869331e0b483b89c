"""Written answers: a marking scheme, a section of solutions, or a solved copy of the paper."""

from collections.abc import Sequence
from dataclasses import replace

from questionbank.content.draft import Content

from .. import phrases
from ..structure.answer_lines import read_answer, split_answer, without_markers
from ..structure.headings import is_heading
from ..structure.marks import total_marks
from ..structure.numbering import Start, blocks_of, find_starts
from ..structure.paper import read_paper
from ..structure.parts import is_or
from ..structure.question import Question
from ..structure.repeats import without_own_number
from ..structure.typeset import to_markup
from ..types import KeyEntry, Line, regions_of
from ..wording import ANSWER, CLOSING_RULE, DIRECTIONS, HEADING, VISUALLY_IMPAIRED
from .giving import is_garbled, written_answer
from .lists import SURE_SCORE


def written_keys(lines: Sequence[Line], role: str) -> list[KeyEntry]:
    starts = find_starts(lines)
    if starts and _repeats_questions(blocks_of(starts, lines)):
        return [_solved(question, role) for question in read_paper(lines, starts).questions if question.answer]
    return _scheme(lines, find_starts(lines, among_answers=True), role)


def _repeats_questions(blocks: Sequence[Sequence[Line]]) -> bool:
    def is_solved(block: Sequence[Line]) -> bool:
        first = next((line for line in block if line.text), block[0])
        marker = next((found for line in block if (found := ANSWER.match(line.masked))), None)
        if marker is None or ANSWER.match(first.text) or not any(answer for _, answer in split_answer(block)):
            return False
        return not marker["why"] or (not read_answer([first])[0] and len(first.text) > 25)

    return sum(map(is_solved, blocks)) > len(blocks) / 2


def _scheme(lines: Sequence[Line], starts: Sequence[Start], role: str) -> list[KeyEntry]:
    entries: list[KeyEntry] = []
    section = _section_after(lines[: starts[0].index], "") if starts else ""
    for start, block in zip(starts, blocks_of(starts, lines), strict=True):
        end = next((index for index, line in enumerate(block) if index and _ends_answer(line)), len(block))
        for alternative, side in enumerate(_sides(without_own_number(block[:end], start.number.value))):
            entries.append(replace(_entry(start.number.name, side, role), section=section, alternative=alternative))
        section = _section_after(block[end:], section)
    return entries


def _ends_answer(line: Line) -> bool:
    text = line.text
    is_group = text.startswith(("Solution", "Direction")) and DIRECTIONS.match(text.replace("Solution", "Direction"))
    is_closing = CLOSING_RULE.match(text) and "*" in text
    return is_heading(line) or bool((is_group and "(" in text[:12]) or is_closing or phrases.ENDING.match(text))


def _sides(lines: Sequence[Line]) -> list[list[Line]]:
    sides: list[list[Line]] = [[]]
    for line in lines:
        if (is_or(line) and line.text != "or") or VISUALLY_IMPAIRED.match(line.text):
            sides.append([])
        else:
            sides[-1].append(line)
    return [side for side in sides if not all(line.is_blank for line in side)]


def _entry(number: str, lines: list[Line], role: str) -> KeyEntry:
    key, body = read_answer(lines)
    entry = KeyEntry(number, key, to_markup(body), regions=regions_of(lines, role))
    entry.whole_text = written_answer(without_markers(lines))
    entry.marks = total_marks(lines, None)[0]
    entry.unsure = any(line.score is not None and line.score < SURE_SCORE for line in lines[:1])
    entry.garbled = is_garbled(lines, entry.whole_text)
    return entry


def _section_after(lines: Sequence[Line], section: str) -> str:
    headings = [HEADING.match(line.text) for line in lines if is_heading(line)]
    return next((heading["name"] for heading in reversed(headings) if heading), section)


def _solved(question: Question, role: str) -> KeyEntry:
    origin, content = question.draft.origin, question.draft.content
    entry = _entry(origin.number, question.answer, role)
    entry.section, entry.alternative, entry.marks = origin.section, origin.alternative, content.marks
    entry.question_text = content.whole_text
    _name_key_by_words(entry, content)
    return entry


def _name_key_by_words(entry: KeyEntry, content: Content) -> None:
    """A solved copy may order its options otherwise, so its key is passed on with its option's words."""
    if entry.key and not entry.answer_text:
        entry.answer_text = (content.options or {}).get(entry.key, "")
