"""Exams, subjects and the school: what questions are filed under."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.db import IntegrityError, connection, transaction

from questionbank.base.errors import UnusableInput
from questionbank.models import Connections, Exam, School, Subject

Named = TypeVar("Named", Exam, Subject)
MIXED = "Mixed"
GRADES = range(1, 13)
YEARS = range(1900, 2101)
SHIPPED_EXAMS = {"CBSE": 0, "SPSC": 0, "PPSC": 0.25, "KPPSC": 0}  # with the marks off for a wrong answer
SHIPPED_SUBJECTS = {
    "Mathematics": ("MATH", "Maths\nMath\nMathematics Standard\nMathematics Basic"),
    "Science": ("SCI", ""),
    "Social Science": ("SST", "Social Studies\nSST"),
    "English": ("ENG", "English Language and Literature"),
    "Hindi": ("HIN", ""),
    "Urdu": ("URD", ""),
    "Physics": ("PHY", ""),
    "Chemistry": ("CHEM", ""),
    "Biology": ("BIO", ""),
    "Computer Science": ("CS", "Computer\nComputers\nComputer Studies"),
    "Pakistan Studies": ("PAK", "Pakistan Affairs\nPak Studies\nPak Study\nPak Affairs"),
    "General Knowledge": ("GK", "GK"),
    "Current Affairs": ("CA", ""),
    "Islamic Studies": ("ISL", "Islamiat\nIslamiyat"),
    "Everyday Science": ("EDS", "General Science"),
    "Geography": ("GEO", ""),
}


@dataclass(frozen=True)
class Scope:
    """What an import is filed under. A question's own subject, class or year wins over it."""

    exam: Exam
    subject: str  # a name, so that checking a file creates nothing; `MIXED` is detected per question
    grade: int | None = None
    year: int | None = None


def make_scope(exam: str | Exam, subject: str, grade: int | None = None, year: int | None = None) -> Scope:
    exam = exam if isinstance(exam, Exam) else find_exam(exam)
    if not subject.strip():
        raise UnusableInput("The subject is blank.")
    if grade is not None and grade not in GRADES:
        raise UnusableInput(f"Class {grade} is not between 1 and 12.")
    if year is not None and year not in YEARS:
        raise UnusableInput(f"{year} is not a year. Give all four digits.")
    return Scope(exam, MIXED if _folded(subject) == _folded(MIXED) else subject_name(subject), grade, year)


def exam_named(name: str) -> Exam | None:
    return _named(list(Exam.objects.all()), name)


def find_exam(name: str) -> Exam:
    exam = exam_named(name)
    if exam is None:
        known = ", ".join(Exam.objects.values_list("name", flat=True))
        raise UnusableInput(f"There is no exam called {name!r}. The exams are {known}; an admin can add another.")
    return exam


def add_exam(name: str) -> Exam:
    return exam_named(name) or Exam.objects.create(name=_tidy(name))


def find_subject(name: str) -> Subject | None:
    return _named(list(Subject.objects.all()), name)


def _named(rows: list[Named], name: str) -> Named | None:
    """The one with this name or, failing that, this other or former name."""
    wanted = _folded(_tidy(name))
    by_name = (row for row in rows if _folded(row.name) == wanted)
    by_other = (row for row in rows if wanted in map(_folded, row.names))
    return next(by_name, None) or next(by_other, None)


def subject_name(given: str) -> str:
    """The name that it is filed under, or would be."""
    known = find_subject(given)
    return known.name if known else _tidy(given)


def ensure_subject(name: str) -> Subject:
    if subject := find_subject(name):
        return subject
    try:
        with transaction.atomic():
            return Subject.objects.create(name=_tidy(name))
    except IntegrityError:  # another import has just added it
        return Subject.objects.get(name__iexact=_tidy(name))


def lock_exams(ids: Iterable[int]) -> None:
    """Until this transaction ends, no one else stores or changes a question of these exams."""
    if connection.features.has_select_for_update:  # on SQLite a transaction shuts out every other writer anyway
        list(Exam.objects.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True).values_list("pk"))


def school() -> School:
    return School.objects.filter(pk=1).first() or School(pk=1)


def connections() -> Connections:
    return Connections.objects.filter(pk=1).first() or Connections(pk=1)


def install_exams() -> None:
    """Only on a new installation, so that what an admin removes stays removed."""
    if School.objects.exists():
        return
    with transaction.atomic():
        School.objects.create(pk=1)
        Exam.objects.bulk_create(Exam(name=name, negative_marks=off) for name, off in SHIPPED_EXAMS.items())
        Subject.objects.bulk_create(
            Subject(name=name, code=code, other_names=others) for name, (code, others) in SHIPPED_SUBJECTS.items()
        )


def _tidy(name: str) -> str:
    return " ".join(name.replace("\0", "").split())[:200]


def _folded(name: str) -> str:
    return " ".join(name.replace("_", " ").replace("-", " ").casefold().split())
