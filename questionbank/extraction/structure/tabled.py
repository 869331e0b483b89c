"""A table with a row for each question, and a column for each option, is read as a paper's lines are."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..types import Line, Role, give_role, joined

_NUMBER = re.compile(r"(?:Q\.? ?)?\d{1,4}[.)]?")
_OPTION_HEADING = re.compile(r"(?:option|choice|opt\.?)?[ \-_]*\(?([A-E1-5])\)?", re.IGNORECASE)
_ANSWER_HEADING = re.compile(r"(?:correct |right )?(?:ans(?:wer)?|key|option)s?\.?", re.IGNORECASE)
_MARKS_HEADING = re.compile(r"marks?", re.IGNORECASE)


def with_tabled_questions(lines: Sequence[Line]) -> list[Line]:
    result: list[Line] = []
    headings: list[str] = []
    for line in lines:
        rows = line.rows or []
        if rows and _heads_questions([cell.text for cell in rows[0]]):
            headings, rows = [cell.text for cell in rows[0]], rows[1:]
        elif _are_choices(rows):
            headings = ["No.", "Question", *"ABCD"]
        elif not rows or len(rows[0]) != len(headings):
            result.append(line)
            continue
        if all(_NUMBER.fullmatch(row[0].text) for row in rows):
            give_role([line], Role.HEADING, "heads a table of questions")
            result += [own for row in rows for own in _lines_of(row, headings, line)]
        else:
            result.append(line)
    return result


def _are_choices(rows: list[list[Line]]) -> bool:
    """Without a heading: a number, a sentence, and four short cells."""
    return len(rows) > 2 and all(
        len(row) == 6 and _NUMBER.fullmatch(row[0].text) and len(row[1].text.split()) > 3 and all(c.text for c in row)
        for row in rows
    )


def _heads_questions(headings: list[str]) -> bool:
    if len(headings) < 3 or not re.match(r"(?i)questions?\b|mcqs?\b|statements?\b", headings[1]):
        return False
    kinds = (_OPTION_HEADING, _ANSWER_HEADING, _MARKS_HEADING)
    return all(any(kind.fullmatch(heading) for kind in kinds) for heading in headings[2:])


def _lines_of(row: list[Line], headings: list[str], table: Line) -> list[Line]:
    def labelled(label: str, cell: Line) -> Line:
        line = joined([Line.of(label).changed(box=cell.box, page=cell.page), cell], "\t")
        if cell.translation:
            line.translation = joined([Line.of(label), cell.translation], "\t")
        return line.changed(column=table.column, place=table.place, room=None)

    lines = [replace(labelled(row[0].text.rstrip(".)") + ".", row[1]), in_number_column=True)]
    letters = iter("abcdefgh")
    for heading, cell in zip(headings[2:], row[2:], strict=True):
        if _MARKS_HEADING.fullmatch(heading):
            lines[0].marks = cell.text if cell.text.isdigit() else ""
        elif cell.text and _ANSWER_HEADING.fullmatch(heading):
            lines.append(labelled("Answer:", cell))
        elif cell.text:
            label = re.match(r"\(?[A-Ea-e][.)]\s*|[○◯OΟ]\s+", cell.text)
            lines.append(labelled(f"({next(letters, 'h')})", cell.cut(label.end()) if label else cell))
    return lines
