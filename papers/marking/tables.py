"""Spreadsheets that come in: a group's students, and their answers or marks."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from questionbank.base.decoding import read_text
from questionbank.base.errors import UnusableInput
from questionbank.exchange.containers import Archive
from questionbank.exchange.older_files import SHEETS, from_other_workbook, older_kind
from questionbank.exchange.sheets.grid import Grid, Row, from_csv
from questionbank.exchange.sheets.workbooks import from_xlsx

from .key import OR, Key
from .letters import as_typed
from .rolls import MAX_NAME, MAX_ROLL, roll_key
from .work import Answer, read_answer

MAX_STUDENTS = 5000
ROWS_ABOVE_HEADINGS = 30
_HEADINGS = {
    "roll": re.compile(r"(student s? ?)?(roll|r) ?(no|num|number)|roll|(रोल|अनुक्रमांक|رول).*"),
    "name": re.compile(r"((student|candidate) ?s? ?|full )?name( of (the )?(student|candidate))?|नाम|نام"),
    "set": re.compile(r"(paper )?set( no| code| name)?|सेट|سیٹ"),
}
_QUESTION = re.compile(
    r"(?:(?:Q|QUESTION|प्रश्न|سوال)[\s._]*(?:NO[\s.]*)?(?=\d))?([^\W\d_]*?)\s*(\d{1,9})(?:\.0*)?[\s_-]*(\(?(?:OR|अथवा|یا)\)?)?"
)
_MARKS_IN_HEADING = re.compile(r"\s*[(\[](?:MAX |OUT OF )?[\d.]+ ?(?:M|MARKS?)?[)\]]$")
_LIKE_A_QUESTION = re.compile(r"(?:Q(?:UESTION)?[\s._]*)?\d")
_SUMS_UP = re.compile(r"(grand |class )?(totals?|average|mean|max(imum)?( marks)?|out of|(answer )?key)")
_ABSENT = ("ABSENT", "ABS", "غیر حاضر", "अनुपस्थित")


@dataclass(frozen=True)
class Listed:
    roll: str
    name: str


@dataclass(frozen=True)
class AnswerRow:
    place: str  # "row 7"
    roll: str
    name: str
    set_name: str
    answers: dict[str, Answer]  # without the columns that are empty in every row
    is_absent: bool


@dataclass
class AnswerTable:
    rows: list[AnswerRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Table:
    file: str
    sheet: str  # blank unless the workbook has several
    headings: list[str]
    columns: Mapping[str, int]  # of "roll", "name" and "set"
    rows: list[Row]

    def text(self, row: Row, column: int | None) -> str:
        return row.cells[column].text.strip() if column is not None and column < len(row.cells) else ""

    def place(self, row: Row) -> str:
        return f"{self.sheet}, row {row.number}" if self.sheet else f"row {row.number}"

    def error(self, row: Row, cause: object) -> UnusableInput:
        return UnusableInput(f"{self.file}, {self.place(row)}: {cause}")

    def student(self, row: Row) -> Listed:
        try:
            return listed(self.text(row, self.columns["roll"]), self.text(row, self.columns.get("name")))
        except UnusableInput as error:
            raise self.error(row, error) from error


def listed(roll: str, name: str = "") -> Listed:
    roll, name = re.sub(r"^(\d+)\.0*$", r"\1", _one_line(roll)), _one_line(name)
    if len(roll) > MAX_ROLL or len(name) > MAX_NAME:
        raise UnusableInput(f"A roll number has at most {MAX_ROLL} characters, and a name {MAX_NAME}.")
    if not roll_key(roll):
        raise UnusableInput("The roll number is missing.")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", roll):
        raise UnusableInput(f"A spreadsheet has rounded the roll number to {roll}. Format its column as text.")
    return Listed(roll, name)


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f]", " ", text).split())


def _words(text: str) -> str:
    return " ".join(re.sub(r"[.#:_'’*-]", " ", text.casefold()).split())


def _named_columns(row: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(row.cells):
        for name, heading in _HEADINGS.items():
            if heading.fullmatch(_words(cell.text)):
                columns.setdefault(name, index)
    return columns


def _heading_row(grid: Grid) -> Row | None:
    return next((row for row in grid.rows[:ROWS_ABOVE_HEADINGS] if "roll" in _named_columns(row)), None)


def _grids(name: str, data: bytes) -> list[Grid]:
    if not data.strip():
        raise UnusableInput(f"{name} is empty.")
    if older_kind(name, data) in SHEETS:
        return from_other_workbook(name, data)
    if data.startswith(b"PK\x03\x04"):
        if not any(path.startswith("xl/") for path in Archive(name, data)):
            raise UnusableInput(f"{name} is not a spreadsheet. Save it as .xlsx or CSV.")
        return from_xlsx(name, data)
    grid = from_csv(name, read_text(name, data), lambda grid: len(row.cells) if (row := _heading_row(grid)) else 0)
    return [grid] if grid else []


def _tables(name: str, data: bytes) -> list[_Table]:
    headed = [(grid, row) for grid in _grids(name, data) if (row := _heading_row(grid))]
    if not headed:
        raise UnusableInput(f"{name} has no column headed “roll”. Give the columns their headings, as in the template.")
    tables = []
    for grid, heading in headed:
        headings, columns = [cell.text.strip() for cell in heading.cells], _named_columns(heading)
        rows = [row for row in grid.rows if row.number > heading.number and _is_of_a_student(row, headings, columns)]
        tables.append(_Table(name, grid.name if len(headed) > 1 else "", headings, columns, rows))
    if sum(len(table.rows) for table in tables) > MAX_STUDENTS:
        raise UnusableInput(f"{name} has more than {MAX_STUDENTS:,} students. Split them into groups.")
    return tables


def _is_of_a_student(row: Row, headings: list[str], columns: Mapping[str, int]) -> bool:
    """Not the headings again, nor a total."""
    texts = [cell.text.strip() for cell in row.cells]
    roll = texts[columns["roll"]] if columns["roll"] < len(texts) else ""
    first = roll or next(filter(None, texts), "")
    return bool(first) and roll != headings[columns["roll"]] and not _SUMS_UP.fullmatch(_words(first))


def students_in(name: str, data: bytes) -> list[Listed]:
    return [table.student(row) for table in _tables(name, data) for row in table.rows]


def students_typed(text: str) -> list[Listed]:
    """One to a line: a roll number, then perhaps a name. "1-40" alone on a line is forty rolls."""
    students = []
    for number, line in enumerate(text.splitlines(), 1):
        if span := re.fullmatch(r"\s*(\d{1,9}) ?(?:-|–|to) ?(\d{1,9})\s*", line):
            first, last = int(span[1]), int(span[2])
            if first < last < first + MAX_STUDENTS:
                students += [Listed(str(roll), "") for roll in range(first, last + 1)]
                continue
        roll, *name = re.split(r"[\t,;]" if re.search(r"[\t,;]", line.strip()) else r"\s+", line.strip(), maxsplit=1)
        if not roll or _HEADINGS["roll"].fullmatch(_words(roll)):
            continue
        try:
            if not re.search(r"\d", roll):
                raise UnusableInput(f"Begin with the roll number, not “{roll[:MAX_ROLL]}”.")
            students.append(listed(roll, "".join(name)))
        except UnusableInput as error:
            raise UnusableInput(f"Line {number}: {error}") from error
        if len(students) > MAX_STUDENTS:
            break
    return students


def answers_in(name: str, data: bytes, key: Key, known_sets: Mapping[str, str]) -> AnswerTable:
    """`known_sets` has, by `roll_key`, the set of each student whose other work is in. Nothing is read in part."""
    found = AnswerTable()
    for table in _tables(name, data):
        labels = _question_columns(table, key)
        filled = {n for row in table.rows for n, cell in enumerate(row.cells) if cell.text.strip()}
        if unread := sorted(filled - labels.keys() - set(table.columns.values())):
            headings = dict(enumerate(table.headings))
            others = ", ".join(headings.get(n) or f"column {n + 1}" for n in unread)
            found.notes.append(f"{name}: these columns were not read: {others[:200]}.")
        used = {n: label for n, label in labels.items() if any(table.text(row, n) for row in table.rows)}
        found.rows += _answer_rows(table, used, key, known_sets) if used else []
    if not found.rows:
        raise UnusableInput(f"{name} holds no answers or marks. Head each question’s column with its number: 1, 2, 3…")
    return found


def _question_columns(table: _Table, key: Key) -> dict[int, str]:
    running = [label for label in key.labels if not label.endswith(OR)]
    by_heading = {str(n): label for n, label in enumerate(running, 1)}
    for own in key.sets["A"].questions.values():
        by_heading |= {as_typed(own.label): own.label, as_typed(own.printed_label): own.label}
    headings = [_number_and_side(heading) for heading in table.headings]
    mains = [by_heading.get(number) if number else None for number, _ in headings]
    numbered = [index for index, (number, side) in enumerate(headings) if number.isdigit() and not side]
    if [headings[index][0] for index in numbered] == [re.sub(r"^\D+", "", label) for label in running]:
        # Each is headed as the paper prints it, which may be from 1 again in each section.
        for index, main in zip(numbered, running, strict=True):
            mains[index] = main
        for index in range(1, len(headings)):
            if headings[index] == (headings[index - 1][0], OR):
                mains[index] = mains[index - 1]
    labels: dict[int, str] = {}
    for index, heading in enumerate(table.headings):
        label = f"{mains[index]}{headings[index][1]}" if mains[index] else None
        if label in labels.values():
            raise UnusableInput(f"{table.file} has two columns for question {label}.")
        if label and label in key.labels:
            labels[index] = label
        elif _LIKE_A_QUESTION.match(heading.upper()):
            raise UnusableInput(
                f"{table.file} has a column “{heading[:20]}”, but this paper has no such question. "
                f"Its numbers run from {running[0]} to {running[-1]}, with one column for each."
            )
    return labels


def _number_and_side(heading: str) -> tuple[str, str]:
    """Of "Q.07 (OR) [5 marks]", "7" and `OR`."""
    text = _MARKS_IN_HEADING.sub("", as_typed(heading))
    if parts := _QUESTION.fullmatch(text):
        return f"{parts[1]}{int(parts[2])}", OR if parts[3] else ""
    return text.removesuffix(OR), OR if text.endswith(OR) else ""


def _answer_rows(table: _Table, labels: dict[int, str], key: Key, known_sets: Mapping[str, str]) -> Iterator[AnswerRow]:
    for row in table.rows:
        student = table.student(row)
        texts = {label: table.text(row, index) for index, label in labels.items()}
        stated = re.sub(r"^(SET|सेट|سیٹ)[\s-]*", "", as_typed(table.text(row, table.columns.get("set"))))
        filled = [text.upper() for text in (stated, *texts.values()) if text]
        says_only_ab = len(texts) > 1 and set(filled) - {stated} == {"AB"}  # among answers, it is a double mark
        is_noted = not any(texts.values()) and any(as_typed(cell.text) in (*_ABSENT, "AB") for cell in row.cells)
        if says_only_ab or is_noted or any(text in _ABSENT for text in filled):  # noted under Total or Remarks
            if answered := [text for text in texts.values() if text and text.upper() not in (*_ABSENT, "AB")]:
                raise table.error(row, f"The student is absent, and yet has “{answered[0][:20]}” for a question.")
            yield AnswerRow(table.place(row), student.roll, student.name, "", {}, is_absent=True)
            continue
        if stated and stated not in key.sets:
            raise table.error(row, f"This paper has no set “{stated[:20]}”.")
        set_name = stated or known_sets.get(roll_key(student.roll)) or ("A" if len(key.sets) == 1 else "")
        if not set_name and "set" not in table.columns and filled:
            raise table.error(row, f"This paper has {len(key.sets)} sets. Add a column “set”, with each student’s.")
        try:
            answers = _answers(texts, key, set_name)
        except UnusableInput as error:
            raise table.error(row, error) from error
        yield AnswerRow(table.place(row), student.roll, student.name, set_name, answers, is_absent=False)


def _answers(texts: Mapping[str, str], key: Key, set_name: str) -> dict[str, Answer]:
    """While the set is in doubt, each cell is held against the first set that has its number."""
    sets = [key.sets[set_name]] if set_name else list(key.sets.values())
    answers = {}
    for label, text in texts.items():
        if question := next((one.questions[label] for one in sets if label in one.questions), None):
            answers[label] = read_answer(text, question)
        elif text:
            raise UnusableInput(f"Set {set_name} has no question {label}.")
    return answers
