"""Changing syllabi: the shipped ones, import and export, pasting, new editions, and tagging questions again."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from urllib.parse import urlencode

from django.db import transaction
from django.db.models import Max, Q
from django.urls import reverse
from django.utils import timezone

from questionbank import shipped
from questionbank.api.checks.findings import retag
from questionbank.api.jobs import LONG, JobResult, Progress, start_job
from questionbank.api.scope import SHIPPED_SUBJECTS, ensure_subject, exam_named, find_exam, find_subject
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Status
from questionbank.models import Chapter, Exam, Job, Question, ShippedSyllabus, Syllabus, Topic, User
from questionbank.validation.tagging import syllabus_files
from questionbank.validation.tagging.outline import ChapterOutline, Outline

from .chapter_lists import chapter_list_text
from .outlines import ExamSyllabi, forget_examples, outline_for, read_outline

RETAG_CHUNK = 100


def install_shipped() -> None:
    """Adds new syllabi and updates untouched ones. One that an admin has edited or removed stays as they left it."""
    installed = set(ShippedSyllabus.objects.values_list("file", "file_sha256"))
    for name, sha256 in shipped.digests().items():
        if (name, sha256) not in installed:
            with transaction.atomic():
                for exam, outline, is_current in shipped.read(name):
                    _install(exam, outline, is_current, name, sha256)


def _install(exam_name: str, outline: Outline, is_current: bool, file: str, file_sha256: str) -> None:
    key = f"{exam_name}/{outline.grade}/{outline.subject}/{outline.edition}"
    record, is_new = ShippedSyllabus.objects.get_or_create(key=key)
    exam = exam_named(exam_name)
    if is_new and exam and not _was_removed(outline.subject):
        subject = ensure_subject(outline.subject)
        has_own = Syllabus.objects.filter(exam=exam, subject=subject, grade=outline.grade, is_current=True).exists()
        record.syllabus = _write(Syllabus(exam=exam, subject=subject, is_current=is_current and not has_own), outline)
        record.outline_sha256 = _digest(record.syllabus)
    elif record.syllabus and _digest(record.syllabus) == record.outline_sha256:
        record.outline_sha256 = _digest(_write(record.syllabus, outline))
    record.file, record.file_sha256 = file, file_sha256
    record.save()


def _was_removed(subject: str) -> bool:
    """Whether it came with Parcha and is gone. A list for one more class must not bring it back."""
    if find_subject(subject):
        return False
    installed = ShippedSyllabus.objects.filter(key__contains=f"/{subject}/").exclude(outline_sha256="")
    return subject in SHIPPED_SUBJECTS or installed.exists()


def _digest(syllabus: Syllabus) -> str:
    return hashlib.sha256(json.dumps(asdict(read_outline(syllabus))).encode()).hexdigest()


def _write(syllabus: Syllabus, outline: Outline) -> Syllabus:
    if syllabus.pk:
        syllabus.chapters.all().delete()
    syllabus.grade, syllabus.edition, syllabus.weight = outline.grade, outline.edition, outline.weight
    syllabus.dropped_topics, syllabus.flags_unmatched = syllabus_files.dropped_text(outline), outline.flags_unmatched
    syllabus.save()
    _add_chapters(syllabus, outline.chapters, 1)
    return syllabus


def _add_chapters(syllabus: Syllabus, chapters: Sequence[ChapterOutline], first_position: int) -> None:
    rows = Chapter.objects.bulk_create(
        Chapter(
            syllabus=syllabus,
            position=position,
            other_names="\n".join(chapter.other_names),
            **{
                name: getattr(chapter, name) for name in ("name", "code", "unit", "unit_marks", "description", "weight")
            },
        )
        for position, chapter in enumerate(chapters, first_position)
    )
    Topic.objects.bulk_create(
        Topic(chapter=row, position=position, name=t.name, keywords=", ".join(t.keywords), hints=", ".join(t.hints))
        for row, chapter in zip(rows, chapters, strict=True)
        for position, t in enumerate(chapter.topics, 1)
    )


@transaction.atomic
def make_current(syllabus: Syllabus) -> None:
    Syllabus.objects.filter(exam=syllabus.exam, subject=syllabus.subject, grade=syllabus.grade).update(is_current=False)
    syllabus.is_current = True
    syllabus.save()


@transaction.atomic
def import_syllabi(name: str, data: bytes) -> list[Syllabus]:
    """Each subject of a syllabus-structure.json becomes the current edition. The earlier edition is kept."""
    structure = syllabus_files.read_structure(name, data)
    exam = find_exam(structure.exam)
    return [_import(exam, outline) for outline in structure.outlines]


@transaction.atomic
def import_chapter_list(exam: Exam, subject: str, grade: int | None, name: str, data: bytes) -> Syllabus:
    """From a list of chapters, as text or as a sheet."""
    chapters = syllabus_files.parse_chapter_list(chapter_list_text(name, data))
    if not chapters:
        raise UnusableInput(f"There is no chapter in {name}. Put one on each line.")
    has_keywords = any(topic.keywords for chapter in chapters for topic in chapter.topics)
    return _import(exam, Outline(subject, syllabus_files.with_codes(chapters), grade, flags_unmatched=has_keywords))


def _import(exam: Exam, outline: Outline) -> Syllabus:
    """Makes it the current edition. One that says the same as an edition that is here already adds none."""
    names = Counter(chapter.name.casefold() for chapter in outline.chapters)
    if twice := [chapter.name for chapter in outline.chapters if names[chapter.name.casefold()] > 1]:
        raise UnusableInput(f"{outline.subject} has two chapters called “{twice[0]}”. Give each a name of its own.")
    subject = ensure_subject(outline.subject)
    earlier = list(Syllabus.objects.filter(exam=exam, subject=subject, grade=outline.grade))
    outline = syllabus_files.inheriting(outline, outline_for(exam, subject, outline.grade))
    made = _write(Syllabus(exam=exam, subject=subject), outline)
    digest = _digest(made)
    if same := next((syllabus for syllabus in earlier if _digest(syllabus) == digest), None):
        made.delete()
    make_current(same or made)
    return same or made


def export_syllabi(syllabi: Sequence[Syllabus]) -> bytes:
    exams = {syllabus.exam.name for syllabus in syllabi}
    if len(exams) != 1:
        raise UnusableInput("A syllabus file holds one exam. Choose syllabi of a single exam.")
    codes = {syllabus.subject.name: syllabus.subject.code for syllabus in syllabi}
    return syllabus_files.write_structure(exams.pop(), [read_outline(s) for s in syllabi], codes, timezone.now())


@transaction.atomic
def paste_chapters(syllabus: Syllabus, text: str) -> int:
    """Adds the chapters of a pasted list that are not there yet, and says how many."""
    if not (pasted := syllabus_files.parse_chapter_list(text)):
        raise UnusableInput("There is no chapter in that text. Put one on each line.")
    existing = list(syllabus.chapters.all())
    names = {chapter.name.casefold() for chapter in existing}
    new = list({c.name.casefold(): c for c in pasted if c.name.casefold() not in names}.values())
    last = syllabus.chapters.aggregate(last=Max("position"))["last"] or 0
    _add_chapters(syllabus, syllabus_files.with_codes(new, [chapter.code for chapter in existing]), last + 1)
    syllabus.save()
    return len(new)


@transaction.atomic
def copy_syllabus(syllabus: Syllabus, edition: str) -> Syllabus:
    """A new edition to edit at leisure: it is not current until someone makes it so."""
    copy = Syllabus(exam=syllabus.exam, subject=syllabus.subject, is_current=False)
    return _write(copy, replace(read_outline(syllabus), edition=edition[:100]))


def start_retagging(syllabus: Syllabus, actor: User | None) -> Job:
    title = f"Tagging the questions of {syllabus} again"
    return start_job("retag", title=title, owner=actor, queue=LONG, syllabus_id=syllabus.pk)


class RetaggingResult(JobResult):
    changed: int


def retag_questions(progress: Progress, syllabus_id: int) -> RetaggingResult:
    """The job: tags the subject's questions against its current edition. People's tags stay."""
    if (syllabus := Syllabus.objects.filter(pk=syllabus_id).first()) is None:
        raise UnusableInput("The syllabus has been removed.")
    forget_examples()
    of_class = Q(grade=syllabus.grade) if syllabus.grade else Q()
    questions = Question.objects.filter(of_class, exams=syllabus.exam, subject=syllabus.subject)
    ids = list(questions.exclude(status=Status.RETIRED).order_by("pk").values_list("pk", flat=True))
    syllabi, changed = ExamSyllabi(syllabus.exam), 0
    for start in range(0, len(ids), RETAG_CHUNK):
        changed += retag(ids[start : start + RETAG_CHUNK], syllabi)
        progress(min(start + RETAG_CHUNK, len(ids)), len(ids), f"{changed} questions have new tags")
    page = reverse("admin:questionbank_syllabus_changelist")
    return {"changed": changed, "url": f"{page}?{urlencode({'exam__id__exact': syllabus.exam_id})}"}
