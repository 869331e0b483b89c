"""Reading syllabi: as plain outlines, cached in each process until the syllabus changes."""

import time
from datetime import datetime

from django.db.models import Q, QuerySet

from questionbank.api.scope import exam_named, find_subject, subject_name
from questionbank.content.draft import Status
from questionbank.content.record import content_from_json
from questionbank.models import Exam, Question, ShippedSyllabus, Subject, Syllabus
from questionbank.validation.tagging.outline import ChapterOutline, Outline, TopicOutline, parse_dropped, split_list
from questionbank.validation.tagging.topics import Examples, Tagger

MOST_EXAMPLES = 1500
EXAMPLES_KEEP_SECONDS = 300
TAUGHT_BY_STORIES = ("English", "Hindi")

_outlines: dict[int, tuple[tuple[datetime, str], Outline]] = {}
_taggers: dict[int, Tagger] = {}
_examples: dict[int, tuple[float, Tagger, Examples]] = {}


def _current(exam: Exam | str, grade: int | None) -> QuerySet[Syllabus]:
    of_exam = Q(exam=exam if isinstance(exam, Exam) else exam_named(exam))
    syllabi = Syllabus.objects.filter(of_exam, Q(grade=grade) | Q(grade=None), is_current=True)
    return syllabi.select_related("subject").order_by("-pk")


def syllabus_for(exam: Exam | str, subject: Subject | str, grade: int | None = None) -> Syllabus | None:
    """The current edition for this class or, failing that, the one for any class."""
    if (known := subject if isinstance(subject, Subject) else find_subject(subject)) is None:
        return None
    return min(_current(exam, grade).filter(subject=known), key=lambda found: found.grade is None, default=None)


def outline_for(exam: Exam | str, subject: Subject | str, grade: int | None = None) -> Outline | None:
    syllabus = syllabus_for(exam, subject, grade)
    return outline_of(syllabus) if syllabus else None


def chapter_name_now(question: Question) -> str:
    """Of the chapter that it names, which may have been renamed since."""
    outlines = (outline_for(exam, question.subject, question.grade) for exam in question.exams.all())
    renamed = (outline.name_now(question.chapter) for outline in outlines if outline) if question.chapter else ()
    return next(iter(renamed), question.chapter)


def outline_of(syllabus: Syllabus) -> Outline:
    state = syllabus.updated_at, syllabus.subject.name
    if syllabus.pk not in _outlines or _outlines[syllabus.pk][0] != state:
        _outlines[syllabus.pk] = state, read_outline(syllabus)
    return _outlines[syllabus.pk][1]


def read_outline(syllabus: Syllabus) -> Outline:
    chapters = tuple(
        ChapterOutline(
            chapter.name,
            chapter.code,
            tuple(filter(None, map(str.strip, chapter.other_names.splitlines()))),
            chapter.unit,
            chapter.unit_marks,
            tuple(TopicOutline(t.name, split_list(t.keywords), split_list(t.hints)) for t in chapter.topics.all()),
            chapter.description,
            chapter.weight,
        )
        for chapter in syllabus.chapters.prefetch_related("topics")
    )
    dropped = parse_dropped(syllabus.dropped_topics)
    subject, flags = syllabus.subject.name, syllabus.flags_unmatched
    return Outline(subject, chapters, syllabus.grade, syllabus.edition, dropped, flags, syllabus.weight)


def forget_examples() -> None:
    """Makes this process learn from people's tags again at once, rather than within a few minutes."""
    _examples.clear()


class ExamSyllabi:
    """The validator's `Syllabi`. It asks the database once a subject, so make a new one for each piece of work."""

    def __init__(self, exam: Exam) -> None:
        self._exam = exam
        self._names: dict[str, str] = {}
        self._by_subject: dict[tuple[str, int | None], Tagger | None] = {}
        self._by_grade: dict[int | None, list[Tagger]] = {}
        self._rows: dict[int, Syllabus] = {}

    def subject_name(self, given: str) -> str:
        if given not in self._names:
            self._names[given] = subject_name(given)
        return self._names[given]

    def tagger(self, subject: str, grade: int | None) -> Tagger | None:
        if (subject, grade) not in self._by_subject:
            syllabus = syllabus_for(self._exam, subject, grade)
            self._by_subject[subject, grade] = None
            if syllabus and not _is_only_story_titles(syllabus):
                self._by_subject[subject, grade] = self._tagger_of(syllabus)
        return self._by_subject[subject, grade]

    def taggers(self, grade: int | None) -> list[Tagger]:
        if grade not in self._by_grade:
            subjects = sorted({syllabus.subject.name for syllabus in _current(self._exam, grade)})
            self._by_grade[grade] = [tagger for subject in subjects if (tagger := self.tagger(subject, grade))]
        return self._by_grade[grade]

    def _tagger_of(self, syllabus: Syllabus) -> Tagger:
        outline = outline_of(syllabus)
        if syllabus.pk not in _taggers or _taggers[syllabus.pk].outline is not outline:
            _taggers[syllabus.pk] = Tagger(outline)
        self._rows[id(outline)] = syllabus
        return _taggers[syllabus.pk]

    def examples(self, tagger: Tagger) -> Examples:
        syllabus = self._rows[id(tagger.outline)]
        cached = _examples.get(syllabus.pk)
        if cached is None or cached[1] is not tagger or time.monotonic() - cached[0] > EXAMPLES_KEEP_SECONDS:
            cached = _examples[syllabus.pk] = time.monotonic(), tagger, _learn(syllabus, tagger.outline)
        return cached[2]


def _is_only_story_titles(syllabus: Syllabus) -> bool:
    """Such a shipped list tags nothing: a grammar question with the word "chair" is not about "The Chair"."""
    return (
        syllabus.subject.name in TAUGHT_BY_STORIES
        and not outline_of(syllabus).has_keywords
        and ShippedSyllabus.objects.filter(syllabus=syllabus).exists()
    )


def _learn(syllabus: Syllabus, outline: Outline) -> Examples:
    tagged = Question.objects.filter(
        Q(grade=syllabus.grade) if syllabus.grade else Q(),
        subject=syllabus.subject_id,
        exams=syllabus.exam_id,
        chapter__in=[chapter.name for chapter in outline.chapters],
        is_private=False,
    )
    by_people = tagged.exclude(estimated__icontains="chapter").exclude(status__in=(Status.REJECTED, Status.RETIRED))
    rows = by_people.order_by("-pk").values_list("version__data", "chapter")[:MOST_EXAMPLES]
    return Examples((content_from_json(data), chapter) for data, chapter in rows)
