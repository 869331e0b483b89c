"""What a sitting gives out: bubble sheets, the template for marks, the merit list and the slips."""

from django.db import transaction
from django.utils import timezone

from papers import models
from papers.api.printing import letterhead_for
from papers.marking import wording
from papers.marking.rolls import roll_order
from papers.marking.scoring import Score
from papers.marking.sheet import Sheet
from papers.marking.work import Work, written_answer
from papers.marking.workbooks import Rows, Value, workbook
from papers.rendering import answer_sheet
from papers.rendering import results as printed
from papers.rendering.files import file_stem
from questionbank import api as bank
from questionbank.base.errors import Refused
from questionbank.base.records import dump
from questionbank.content.words import words_in

from .access import check_approved
from .groups import students_of
from .keys import new_sheet, stored_sheet
from .outcomes import Results

MOST_NAMED_PAGES = 1000


def bubble_sheets(paper: models.Paper, group: models.Group | None = None) -> bytes:
    """One to photocopy or, with a group, one for each student with their name and roll."""
    check_approved(paper)
    sheet, content = stored_sheet(paper) or _add_sheet(paper), paper.revision.content
    if sheet is None:
        raise Refused("This paper has no multiple choice questions, so it has no bubble sheet.")
    students = [(student.roll, student.name) for student in students_of(group)] if group else []
    if len(students) * len(sheet.pages) > MOST_NAMED_PAGES:
        raise Refused(f"That would be more than {MOST_NAMED_PAGES:,} pages. Photocopy the blank sheet instead.")
    return answer_sheet.answer_sheet(content, sheet, letterhead_for(content), students or [answer_sheet.NOBODY])


def _add_sheet(paper: models.Paper) -> Sheet | None:
    """For a paper that was approved before sheets could be read. Its old one stays among its files."""
    sheet, content = new_sheet(paper), paper.revision.content
    if sheet is None:
        return None
    asset = bank.store_file(answer_sheet.answer_sheet(content, sheet, letterhead_for(content)))
    name = f"{file_stem(content.blueprint, timezone.localtime())}_answer_sheet.pdf"
    with transaction.atomic():
        if models.Approval.objects.filter(paper=paper, answer_sheet__isnull=True).update(answer_sheet=dump(sheet)):
            paper.approval.files.filter(kind="answer_sheet").update(kind="old_answer_sheet")
            paper.approval.files.create(kind="answer_sheet", name=name, asset=asset)
    return stored_sheet(paper)


def marks_template(results: Results) -> bytes:
    """A row for each student who is known, and a column for each question."""
    key, group = results.key, results.sitting.group
    known = {student.roll_key: (student.roll, student.name, "") for student in (students_of(group) if group else [])}
    known |= {roll: (work.roll, work.name, work.set_name) for roll, work in results.works.items() if not work.is_absent}
    columns = 3 if len(key.sets) > 1 else 2
    headings = ["Roll", "Name", "Set"][:columns]
    for label in key.labels:
        marks = {one.questions[label].marks for one in key.sets.values() if label in one.questions}
        question = key.sets["A"].questions.get(label)
        is_written = question is not None and not question.has_options and len(marks) == 1
        headings.append(f"{label} ({min(marks):g})" if is_written else label)
    rows = sorted((student[:columns] for student in known.values()), key=lambda student: roll_order(student[0]))
    return workbook([("Marks", [headings, *rows])])


def _merit_rows(results: Results) -> Rows:
    def row(score: Score) -> list[Value]:
        work, doubts = score.work, ", ".join(results.doubts_of(score.work))
        counts = [score.right, score.wrong, score.blank]
        figures = [score.marks, score.out_of, round(score.percent, 1), *counts]
        return [score.rank, work.roll, work.name, work.set_name, *figures, doubts]

    headings = ["Rank", "Roll", "Name", "Set", "Marks", "Out of", "Per cent", "Right", "Wrong", "Blank", "In doubt"]
    absent = [[None, student.roll, student.name, None, "Absent"] for student in results.absent]
    return [headings, *map(row, results.scores), *absent]


def _answer_rows(results: Results) -> Rows:
    """In the shape that can be uploaded again."""

    def cell(work: Work, label: str) -> Value:
        answer, question = work.answers.get(label), results.key.sets[work.set_name].questions.get(label)
        return written_answer(answer, question) if isinstance(answer, str) else answer

    labels = results.key.labels
    works = sorted((score.work for score in results.scores), key=lambda work: roll_order(work.roll))
    rows = [[work.roll, work.name, work.set_name, *(cell(work, label) for label in labels)] for work in works]
    return [["Roll", "Name", "Set", *labels], *rows]


def _question_rows(results: Results) -> Rows:
    stored = sorted({choice.letter for figures in results.questions for choice in figures.choices})
    letters = map(words_in(results.paper.revision.content.language).letter, stored)
    headings = ["Set", "Question", "Chapter", "Key", "Suspect key", "Students", "Facility", "Discrimination"]
    rows: list[list[Value]] = [[*headings, "In words", "Blank", *(f"Chose {letter}" for letter in letters)]]
    for figures in results.questions:
        question, suspect = figures.question, results.suspects.get(figures.question.id)
        key = "Dropped" if question.is_dropped else question.key
        rounded = [None if value is None else round(value, 2) for value in (figures.facility, figures.discrimination)]
        about = [figures.set_name, question.label, question.chapter, key, suspect.suspect_shown if suspect else None]
        counts = [figures.blank, *(choice.students for choice in figures.choices)]
        rows.append([*about, figures.students, *rounded, wording.of_discrimination(figures), *counts])
    return rows


def results_workbook(results: Results) -> bytes:
    chapters: list[list[Value]] = [["Chapter", "Per cent"]]
    chapters += [[share.name, round(share.percent, 1)] for share in results.chapters]
    sheets = [("Merit list", _merit_rows(results)), ("Answers", _answer_rows(results))]
    return workbook([*sheets, ("Questions", _question_rows(results)), ("Chapters", chapters)])


def group_workbook(group: models.Group, sittings: list[models.Sitting]) -> bytes:
    """All that is kept of its students, but for the pictures of their sheets."""
    sheets: list[tuple[str, Rows]] = [("Students", [["Roll", "Name"], *([s.roll, s.name] for s in students_of(group))])]
    titles: list[list[Value]] = [["Paper", "Title"]]
    for number, sitting in enumerate(sittings, 1):
        results = Results(sitting)
        titles.append([number, sitting.paper.title])
        sheets += [(f"Merit list {number}", _merit_rows(results)), (f"Answers {number}", _answer_rows(results))]
    return workbook([sheets[0], ("Papers", titles), *sheets[1:]])


def _heading(results: Results) -> printed.Heading:
    content, today = results.paper.revision.content, timezone.localdate()
    notes = [change.text for change in results.paper.key_changes.all()]
    if results.doubt_count or results.lacking_a_page:
        notes.insert(0, "Provisional: some sheets or answers are still in doubt.")
    lines = [*answer_sheet.heading_of(content, letterhead_for(content)), str(results.sitting.group or "")]
    return printed.Heading(tuple(filter(None, lines)), tuple(notes), f"{today.day} {today:%B %Y}")


def merit_pdf(results: Results) -> bytes:
    return printed.merit_list(_heading(results), results.scores, results.absent)


def slips_pdf(results: Results, only: Score | None = None) -> bytes:
    scores = [only] if only else sorted(results.scores, key=lambda score: roll_order(score.work.roll))
    return printed.slips(_heading(results), scores, len(results.scores), results.mean if results.scores else 0)
