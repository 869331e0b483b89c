"""The rows of sheets as drafts."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from openpyxl.utils import get_column_letter

from questionbank.base.errors import UnusableInput
from questionbank.base.records import Json
from questionbank.content import codes, markup
from questionbank.content.draft import (
    LETTERS,
    MOST_MARKS,
    Draft,
    Finding,
    Format,
    Origin,
    Passage,
    Reading,
    written_format,
)
from questionbank.validation.text.answers import truth_of

from .. import keys, lms
from ..gathering import Gathered
from ..json_question import NotAQuestion, question_from_json
from ..json_rows import malformed
from ..names import format_named
from .columns import TRANSLATED, Columns, counts_from_zero, fields_of, find_columns, plain_heading
from .grid import Grid, Row, from_csv
from .row_keys import Keyed, set_keys

_OFFERS_CHOICES = re.compile(
    r"(?i)\bwhich (?:one )?of\b|\bchoose\b|(?<!\S)\(?[bB][).]\s.*(?<!\S)\(?[cC][).]\s|:$", re.DOTALL
)
_NO_BREAK_BETWEEN_WORDS = re.compile(r"(?<=[^\s\d])\xa0(?=\S)")  # from a web page; such a line could not wrap
_AS_THEY_ARE = (
    "question_text",
    "answer_text",
    "passage",
    "subject",
    "year",
    "chapter",
    "section",
    "number",
    "id",
    "question_format",
    "bloom_level",
    "class",
    "difficulty",
)


def csv_grid(name: str, text: str, *, is_sample: bool = False) -> Grid | None:
    """None if no separator makes a table of questions of the text."""
    return from_csv(name, text, _worth, is_sample=is_sample)


def _worth(grid: Grid) -> float:
    """A point for each known heading. A table without headings is worth between one and two, more if it is wider."""
    columns = find_columns(grid) if grid.rows else None
    if columns and not columns.is_guessed:
        return sum(map(bool, columns.fields))
    widths = [len(row.cells) for row in grid.rows]
    usual = max(set(widths), key=widths.count, default=0)
    is_table = usual >= 4 and sum(abs(width - usual) <= 1 for width in widths) > 0.8 * len(widths)
    if not is_table:
        return 0
    return (1.5 if columns else 1.2) + min(usual, 99) / 1000


def read(name: str, grids: Sequence[Grid], chosen: Mapping[str, Columns] | None = None) -> Reading:
    """`chosen` overrules, by a sheet's name, what its headings suggest."""
    reading, gathered = Reading(), Gathered()
    for grid in (grid for grid in grids if grid.rows):
        columns = (chosen or {}).get(grid.name) or find_columns(grid)
        where = f"The sheet “{grid.name}”" if grid.name else name
        if columns and "question_text" in columns.fields:
            _read_sheet(reading, name, grid, columns, gathered)
            if columns.is_guessed:
                message = f"{where} has no headings. Its columns were taken as the question, its options and the key."
                reading.findings.append(Finding(codes.COLUMNS_GUESSED, message))
        else:
            reading.findings.append(
                Finding(codes.SHEET_SKIPPED, f"{where} has no column of questions, and was not read.")
            )
            reading.stray.append(Passage("\n".join(map(_raw, grid.rows[:50])), grid.name, "no column of questions"))
    if not (reading.drafts or reading.unsupported):
        raise UnusableInput(f"{name} holds no questions. A sheet needs a heading “Question”, with questions below it.")
    gathered.finish(reading.drafts)
    return reading


def _raw(row: Row) -> str:
    return "\t".join(cell.text for cell in row.cells)


def _read_sheet(reading: Reading, name: str, grid: Grid, columns: Columns, gathered: Gathered) -> None:
    header = next((row for row in grid.rows if row.number == columns.header), Row(0, []))
    keyed: list[Keyed] = []  # the drafts whose key is as the sheet wrote it
    has_options = any(field.startswith(("option", "wrong")) for field in columns.fields)
    hidden = set(grid.hidden_rows)
    for row in grid.rows:
        if row.number == header.number or _is_header_again(row, columns):
            continue
        place = f"sheet {grid.name}, row {row.number}" if grid.name else f"row {row.number}"
        if row.number in hidden:
            reading.stray.append(Passage(_raw(row), place, "a hidden row"))
            continue
        values, findings = _values(row, columns.fields, gathered)
        _add_statements(values, row, header, columns.fields)
        if row.number < header.number or _is_note(row, values, columns):
            reading.stray.append(Passage(_raw(row), place, "in no question"))
            continue
        if len(row.cells) > len(columns.fields) and not grid.name:
            message = f"Row {row.number} has more cells than the headings. A comma may have cut one in two."
            findings.append(Finding(codes.COLUMNS_SHIFTED, message, field="options"))
        origin = Origin(name, place=place, raw_text=_raw(row))
        try:
            draft = _draft(values, origin, findings, has_options)
        except NotAQuestion as fault:
            draft = malformed(values.get("question_text", origin.raw_text), origin, str(fault))
        except lms.Unsupported as reason:
            lms.note_unsupported(reading, origin.raw_text, place, reason)
            continue
        reading.drafts.append(draft)
        if draft.content.options and "wrong" not in values:
            keyed.append(Keyed(draft, _marked_option(row, columns.fields), values.get("key_again", "")))
    set_keys(keyed, _usual_key(header, columns), from_zero=counts_from_zero([cell.text for cell in header.cells]))
    reading.findings += _left_out(grid, header, columns)


def _left_out(grid: Grid, header: Row, columns: Columns) -> Iterator[Finding]:
    where = f" of the sheet “{grid.name}”" if grid.name else ""
    unused = _unused_headings(header, columns)
    hidden = [cell.text for index, cell in enumerate(header.cells) if index in grid.hidden_columns and cell.text]
    if unused:
        yield Finding(codes.COLUMNS_LEFT_OUT, f"These columns{where} were not read: {', '.join(unused)[:500]}.")
    if read := [heading for heading in hidden if heading not in unused]:
        yield Finding(codes.HIDDEN_CELLS, f"These columns{where} are hidden, and were read: {', '.join(read)[:500]}.")
    if rows := [str(number) for number in sorted(grid.hidden_rows) if number != header.number]:
        message = f"These rows{where} are hidden, and were left out: {', '.join(rows[:50])}{'…' if rows[50:] else '.'}"
        yield Finding(codes.HIDDEN_CELLS, message)


def _marked_option(row: Row, fields: Sequence[str]) -> str:
    pairs = zip(row.cells, fields, strict=False)
    marked = [field[-1] for cell, field in pairs if field.startswith("option_") and cell.is_marked]
    return marked[0] if len(marked) == 1 else ""


def _add_statements(values: dict[str, str], row: Row, header: Row, fields: Sequence[str]) -> None:
    """The columns that hold more of the question, each under its name."""
    lines = [values.get("question_text", "")]
    if values.get("reason") and "assertion" not in fields and lines[0]:
        lines = [_named("Assertion (A)", lines[0])]
    for index, (cell, field) in enumerate(zip(row.cells, fields, strict=False)):
        if cell.text and field in ("assertion", "reason", "statement"):
            heading = header.cells[index].text if index < len(header.cells) else "Statement"
            lines.append(_named({"assertion": "Assertion (A)", "reason": "Reason (R)"}.get(field, heading), cell.text))
    if len(lines) > 1:
        values["question_text"] = "\n".join(filter(None, lines))


def _named(name: str, text: str) -> str:
    return text if text.lower().startswith(name.lower()[:6]) else f"{name}: {text}"


def _usual_key(header: Row, columns: Columns) -> str:
    """A heading such as "Correct option" says that keys are letters."""
    heading = next((cell.text for cell, field in zip(header.cells, columns.fields, strict=False) if field == "key"), "")
    return "letter" if re.search("option$|letter", plain_heading(heading)) else ""


def _unused_headings(header: Row, columns: Columns) -> list[str]:
    return [cell.text for cell, field in zip(header.cells, columns.fields, strict=False) if cell.text and not field]


def _is_note(row: Row, values: Mapping[str, str], columns: Columns) -> bool:
    """A subheading or a line of totals among rows of multiple choice."""
    words = values.get("question_text", "")
    if re.fullmatch(r"(?:grand |sub)?total(?: marks)?:?", words or row.cells[0].text, re.IGNORECASE):
        return True
    is_alone = sum(any(cell) and not cell.is_carried for cell in row.cells) == 1 and any(
        field.startswith("option") for field in columns.fields
    )
    return is_alone and len(words.split()) < 4 and not words.endswith("?")


def _is_header_again(row: Row, columns: Columns) -> bool:
    index = columns.fields.index("question_text")
    is_short = index < len(row.cells) and len(row.cells[index].text) < 16
    return is_short and columns.header > 0 and fields_of([cell.text for cell in row.cells]) == columns.fields


def _values(row: Row, fields: Sequence[str], gathered: Gathered) -> tuple[dict[str, str], list[Finding]]:
    values: dict[str, str] = {}
    findings = []
    for index, cell in enumerate(row.cells):
        field = fields[index] if index < len(fields) else ""
        is_printed = field.removeprefix(TRANSLATED).startswith(
            ("option", "question_text", "key", "wrong", "accepted", "answer_text")
        )
        if cell.is_carried and is_printed:
            continue
        if cell.doubt and is_printed:
            message = f"Cell {get_column_letter(index + 1)}{row.number} {cell.doubt}. Check what was meant."
            about = field if field.startswith("option_") or field == "key" else "text"
            findings.append(Finding(codes.CELL_CHANGED, message, field=about))
        gathered.keep_colours(cell.colours)
        pictures = markup.written([gathered.picture(data) for data in cell.pictures])
        for target, text in (
            (field, _NO_BREAK_BETWEEN_WORDS.sub(" ", cell.text)),
            (field if is_printed else "question_text", pictures),
        ):
            if target and text:
                values[target] = f"{values[target]}\n{text}" if target in values else text
    if "picture" in values and not markup.pictures(values.get("question_text", "")):
        message = f"Row {row.number} names the picture {values['picture'][:100]}, which is not in the file. Add it."
        findings.append(Finding(codes.FIGURE_MISSING, message, field="figures"))
    return values, findings


def _options(values: Mapping[str, str]) -> Any:
    if own := {field[-1]: text for field, text in values.items() if field.startswith("option_")}:
        return own
    if "wrong" in values:
        return dict(zip(LETTERS, [values.get("key", ""), *values["wrong"].split("\n")], strict=False))
    text = values.get("options", "")
    with suppress(ValueError, RecursionError):
        if text.startswith(("[", "{")):
            return json.loads(text, parse_int=str, parse_float=str)
    separators = (r"\n", r"\|", r"\s+(?=\(?[B-Eb-e]\) )", ";", ",")
    pieces = next((found for pattern in separators if len(found := re.split(pattern, text)) > 1), [text])
    return [piece.strip() for piece in pieces if piece.strip()]


def _draft(values: Mapping[str, str], origin: Origin, findings: list[Finding], has_options: bool) -> Draft:
    marks = _marks(values.get("marks", ""))
    if marks and not 0 <= lms.number_in(marks, -1) <= MOST_MARKS:
        message = f"Its marks, “{values['marks'][:40]}”, are not a number."
        findings.append(Finding(codes.MARKS_UNSURE, message, field="marks"))
        marks = None
    row = _as_json(values, marks)
    if not has_options and not row["correct_answer"] and not _OFFERS_CHOICES.search(row["question_text"]):
        row.setdefault("question_format", written_format(lms.number_in(marks) or None))
    draft = question_from_json(row | {"translation": _translation(values)})
    if draft.content.options:
        key = values.get("key", "")
        if "second_key" in values or (keys.names_several(key) and key not in draft.content.options.values()):
            raise lms.Unsupported(lms.SEVERAL_KEYS)
        draft.content.key = "A" if "wrong" in values else key or None
    origin.number, origin.section, origin.external_id = (values.get(name, "") for name in ("number", "section", "id"))
    draft.origin, draft.findings = origin, findings + draft.findings
    return draft


def _as_json(values: Mapping[str, str], marks: str | None) -> Json:
    """The row as the same question would stand in a JSON file, except for the key of one with options."""
    row: Json = {"question_text": ""} | {name: values[name] for name in _AS_THEY_ARE if name in values}
    row |= {name: re.split(r"\s*[;\n]\s*", values[name]) for name in ("topics", "labels") if name in values}
    row |= {"options": _options(values), "marks": marks}
    row["accepted_answers"] = [line for line in values.get("accepted", "").split("\n") if line]
    row["pairs"] = [_pair(line) for line in values.get("pairs", "").split("\n") if line]
    if not row["options"]:
        key = values.get("key", "")
        row["correct_answer"] = key or None
        if key and not keys.letter_in(key, {}) and not format_named(values.get("question_format", "")):
            row["question_format"] = _format_for(row["question_text"], key, marks)
    return row


def _translation(values: Mapping[str, str]) -> Json | None:
    """With options, the key is the first language's. Without, the second may give the answer in its own words."""
    own = {name.removeprefix(TRANSLATED): text for name, text in values.items() if name.startswith(TRANSLATED)}
    answer = own.pop("key", "") if not _options(values) else ""
    if not own.keys() - {"key"}:
        return None
    row = _as_json(own, None)
    if answer and _format_for(values.get("question_text", ""), values.get("key", ""), None) in [
        form for form in Format if form.is_short_form
    ]:
        row["accepted_answers"] = row["accepted_answers"] or [answer]
    elif answer:
        row["answer_text"] = f"{answer}\n{own.get('answer_text', '')}".strip()
    return row


def _marks(text: str) -> str | None:
    text = re.sub(r"(?i)\s*marks?$", "", text).replace(",", ".").replace("1/2", "½")
    return re.sub(r"\s*½", ".5", text) if text.strip("-") else None


def _pair(line: str) -> list[str]:
    left, _, right = f" {line} ".partition(" -> ")
    return [left.strip(), right.strip()]


def _format_for(text: str, answer: str, marks: str | None) -> str:
    """Of a row that has an answer and no options."""
    if len(answer.split()) > 4 or lms.number_in(marks) > 1:
        return written_format(lms.number_in(marks) or None)
    if truth_of(answer) is not None and answer.lower() not in ("yes", "no"):
        return Format.TRUE_FALSE
    if "___" in text:
        return Format.FILL_BLANK
    return Format.NUMERIC if re.fullmatch(r"-?[\d./]+", answer) else Format.ONE_WORD
