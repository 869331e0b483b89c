"""Which of a question's lines are its printed answer, and the letter that an answer gives."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from questionbank.content.numerals import LATIN_LETTERS, ROMAN

from ..types import BOLD, Line
from ..wording import ANSWER, OR_LINE, PART, PROSE_WORD, TASK

_LETTER = re.compile(
    r"(?:(?i:option|choice|the correct (?:option|answer) is(?: option)?)\s*[:\-]?\s*)?"
    r"(?:[(\[] ?(?P<round>[A-Ea-e1-5]|i{1,3}|iv|الف|[بجدकखगघ]) ?[)\]]"
    r"|(?P<half>i{1,3}|iv) ?\)"
    r"|(?P<marked>[A-Ea-e])(?: ?\)|[.:](?![A-Za-z]\.)|\s*[-–]\s|\s*$|\t|(?<=[B-E]) ))[.:]?\s*"
)
_CONCLUSION = re.compile(
    r"(?:correct (?:option|answer|choice) is|answer is option)\W*(?:option\W*)?\(?([A-E]|(?<=\()[a-e])\b(?! [a-z])"
    r"|\b(?:option|Option|Choice|choice) \(?([A-Ea-e])\)? is (?:the )?(?:correct|best|right)"
)
_AFTER_OPTIONS = re.compile(
    r"\s(?=[\[(]?(?:Ans(?:wer)?|ANS(?:WER)?)\s*[:.\-]+\s*(?:\(?[A-Ea-e]\)?\]?\s*$))|(?<=[?.])\s(?=[\[(]Ans\b.*[\])]$)"
)
_NEXT_LABEL = dict([*pairwise("abcdefgh"), *pairwise(ROMAN[:6])])


def letter_of(label: str) -> str:
    if label in ROMAN[:4]:
        return "ABCD"[ROMAN.index(label)]
    return "ABCDE"[int(label) - 1] if label in "12345" else LATIN_LETTERS.get(label, label.upper())


def _marker(line: Line) -> re.Match[str] | None:
    return ANSWER.match(line.masked)


def split_answer(lines: Sequence[Line]) -> list[tuple[Line, bool]]:
    """Each line, and whether it is answer. A question may go on after the answer to one of its parts."""
    lines = [piece for line in lines for piece in _split_closing_key(line)]
    markers = [index for index, line in enumerate(lines) if index and _marker(line)]
    is_answer = [False] * len(lines)
    bold = bool(markers) and _is_bold(lines[: markers[0]])
    for start, end in zip(markers, [*markers[1:], len(lines)], strict=False):
        following = _marker(lines[end]) if end < len(lines) else None
        resumes = _resumption(lines, start, end, bold) if following else end
        is_answer[start:resumes] = [True] * (resumes - start)
    return list(zip(lines, is_answer, strict=True))


def _split_closing_key(line: Line) -> list[Line]:
    gap = _AFTER_OPTIONS.search(line.masked) if "ns" in line.text or "NS" in line.text else None
    if gap and not _marker(line):
        return [line.cut(0, gap.start()), line.cut(gap.end())]
    return [line]


def _is_bold(lines: Sequence[Line]) -> bool:
    prose = [line for line in lines if len(line.text) > 12 and line.is_prose]
    return bool(prose) and sum(line.share(BOLD) > 0.5 for line in prose) > len(prose) / 2


def _resumption(lines: Sequence[Line], start: int, end: int, bold: bool) -> int:
    between = range(start + 1, end)
    ors = [index for index in between if OR_LINE.fullmatch(lines[index].text) and lines[index].text != "or"]
    expected = {_NEXT_LABEL.get(name) for name in _labels(lines[:start])}
    tasks = [i for i in between if (part := _task_label(lines[i])) and (part[1] or part[2]) in expected]
    if tasks or ors:
        return min(tasks[:1] + ors[-1:])
    if bold:
        heavy = [i for i in between if lines[i].share(BOLD) > 0.6 and len(lines[i].text) > 12]
        labelled = [index for index in heavy if PART.match(lines[index].masked)]
        return (labelled or heavy or [end])[0]
    marker = _marker(lines[end])
    labelled = [i for i in between if PART.match(lines[i].masked) and len(lines[i].text) > 15]
    return labelled[-1] if labelled and marker and not marker["why"] else end


def _labels(lines: Sequence[Line]) -> set[str]:
    """The labels that open the lines, both of them where a line opens "(b) (i)"."""
    openings = [line.masked[:10] for line in lines if PART.match(line.masked)]
    return {part[1] or part[2] for opening in openings for part in PART.finditer(opening)}


def _task_label(line: Line) -> re.Match[str] | None:
    """The label of a line that sets a task."""
    part = PART.match(line.masked)
    return part if part and (TASK.match(line.masked, part.end()) or line.text.endswith("?")) else None


def is_entangled(marked: Sequence[tuple[Line, bool]]) -> bool:
    """Whether answers stand between a question's parts, and bold type does not clearly tell the two apart."""
    steps = pairwise((line, answer) for line, answer in marked if line.text and not OR_LINE.fullmatch(line.text))
    if not any(before and not answer and PART.match(line.masked) for (_, before), (line, answer) in steps):
        return False
    asked = _labels([line for line, answer in marked if not answer])
    unasked = {_NEXT_LABEL.get(name) for name in asked} - asked
    for answer, group in groupby(marked, key=lambda entry: entry[1]):
        lines = [line for line, _ in group]
        if not answer and any(len(PROSE_WORD.findall(x.masked)) > 3 and x.share(BOLD) < 0.5 for x in lines):
            return True
        labels = {part[1] or part[2] for line in lines if (part := PART.match(line.masked))}
        answers = sum(bool((marker := _marker(line)) and not marker["why"]) for line in lines)
        if answer and (answers > 1 or labels & unasked or any(map(_task_label, lines))):
            return True
    return False


def read_answer(lines: Sequence[Line]) -> tuple[str | None, list[Line]]:
    """The letter that an answer opens or concludes with, and its lines without "Answer:" and that letter."""
    key = None
    body: list[Line] = []
    for line in lines:
        marker = _marker(line)
        line = _after(marker, line) if marker else line
        if key is None and not body and (letter := _LETTER.match(line.masked)):
            key, line = letter_of(letter["round"] or letter["half"] or letter["marked"]), line.cut(letter.end())
        if line.text or line.rows:
            body.append(line)
    if key is None and (said := _CONCLUSION.search(" ".join(line.text for line in body))):
        key = (said[1] or said[2]).upper()
    return key, body


def _after(marker: re.Match[str], line: Line) -> Line:
    is_bracketed = marker[0][0] in "[(" and line.text[-1] in ")]"
    return line.cut(marker.end(), len(line.text) - 1 if is_bracketed else None)


def without_markers(lines: Sequence[Line]) -> list[Line]:
    return [_after(marker, line) if (marker := _marker(line)) else line for line in lines]
