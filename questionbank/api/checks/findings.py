"""Running the validator against the bank: on drafts, storing nothing, and again on a question that has changed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from questionbank.api.questions.as_drafts import tags_of, with_details
from questionbank.api.questions.changes import recording, settle_status
from questionbank.api.scope import MIXED, Scope, ensure_subject
from questionbank.api.syllabi.outlines import ExamSyllabi
from questionbank.api.visibility import public, visible_to
from questionbank.content import codes
from questionbank.content import draft as plain
from questionbank.content.draft import Draft, Level, Status, Tags
from questionbank.models import Exam, Finding, Link, Question, User
from questionbank.validation.duplicates.comparison import Likeness
from questionbank.validation.tagging.tags import tag
from questionbank.validation.text.embedding import Encoder, load_encoder
from questionbank.validation.validator import Known, Verdict, examine, repeat_finding, repeats

from .duplicate_index import ExamBank, exam_ids_of, in_parts, index_question

CHUNK = 200


def check_drafts(drafts: Iterable[Draft], scope: Scope, *, viewer: User | None = None) -> Iterator[Verdict]:
    """Checks each draft against the bank as `viewer` sees it, and not against the other drafts. Stores nothing."""
    syllabi, bank, encoder = ExamSyllabi(scope.exam), ExamBank([scope.exam.pk], visible_to(viewer)), load_encoder()
    remaining = iter(drafts)
    while verdicts := [examine_in(scope, syllabi, draft, encoder) for draft in islice(remaining, CHUNK)]:
        for verdict, candidates in zip(verdicts, bank.candidates([v.fingerprint for v in verdicts]), strict=True):
            verdict.findings.extend(repeat_finding(*match) for match in repeats(verdict, candidates, encoder))
            yield verdict


def examine_in(scope: Scope, syllabi: ExamSyllabi, draft: Draft, encoder: Encoder | None) -> Verdict:
    tags = tags_in(scope, syllabi, draft.tags)
    return examine(replace(draft, tags=tags), syllabi, option_count=scope.exam.option_count, encoder=encoder)


def tags_in(scope: Scope, syllabi: ExamSyllabi, own: Tags) -> Tags:
    """A draft's own subject, class and year win over the scope's."""
    subject = own.subject.strip() or scope.subject
    subject = MIXED if subject.casefold() == MIXED.casefold() else syllabi.subject_name(subject)
    return replace(own, subject=subject, grade=own.grade or scope.grade, year=own.year or scope.year)


def nameable(is_private: bool, owner_id: int | None) -> Q:
    """The questions that a stored note may name: its readers are all who see the question that it is on."""
    return public() | Q(owner=owner_id) if is_private else public()


def tag_fields(tags: Tags) -> dict[str, Any]:
    topics = [topic[:200] for topic in tags.topics]
    return {
        "chapter": tags.chapter[:200],
        "topic": topics[0] if topics else "",
        "other_topics": topics[1:],
        "difficulty": tags.difficulty,
        "bloom_level": tags.bloom_level,
        "estimated": sorted(tags.estimated),
    }


def finding_row(question_id: int, finding: plain.Finding, by: str = Finding.By.VALIDATOR) -> Finding:
    return Finding(
        question_id=question_id,
        by=by,
        code=finding.code[:40],
        level=finding.level.value,
        message=finding.message.replace("\0", "\ufffd"),
        field=finding.field[:20],
        other_id=finding.other_id,
        similarity=finding.similarity,
    )


@transaction.atomic
def revalidate(question: Question, *, viewer: User | None = None) -> None:
    """After an edit: makes the validator's findings and estimated tags anew, sets the status, and saves the question.

    The reader's doubts, people's reports, dismissals and people's tags all stay.
    """
    index_question(question)
    if question.version and question.version.number > 1:  # someone has made a question of it
        question.findings.filter(code=codes.MALFORMED_INPUT).delete()
    if not question.findings.filter(code=codes.MALFORMED_INPUT, dismissed=False).exists():
        exam_ids = exam_ids_of(question)
        verdict = _examine_again(question, list(Exam.objects.filter(pk__in=exam_ids).order_by("pk")))
        matches = _repeats_of(question, verdict, exam_ids, viewer)
        _replace_findings(question, [*verdict.findings, *(repeat_finding(*match) for match in matches)])
        _apply_tags(question, verdict.draft.tags)
        if verdict.changes_with_time and question.as_of is None:
            question.as_of = timezone.localdate()
        _settle(question)
        conflicts = [match for match in matches if match[1].code == codes.KEY_CONFLICT]
        conflicts = conflicts if question.status not in (Status.REJECTED, Status.RETIRED) else []
        release_conflicts([question.pk], keep=[other.id for other, _ in conflicts])
        flag_conflicts(Known(question.pk, verdict.fingerprint, question.is_private), conflicts)
    else:
        _settle(question)
    question.save()


def _examine_again(question: Question, exams: list[Exam]) -> Verdict:
    first = question.occurrences.first()
    draft = Draft(question.content, tags=tags_of(question), confidence=first.confidence if first else 1.0)
    syllabi = [ExamSyllabi(exam) for exam in exams]
    chosen = next((s for s in syllabi if s.tagger(draft.tags.subject, draft.tags.grade)), syllabi[0])
    return examine(draft, chosen, option_count=min(exam.option_count for exam in exams), encoder=load_encoder())


def _repeats_of(
    question: Question, verdict: Verdict, exam_ids: list[int], viewer: User | None
) -> list[tuple[Known, Likeness]]:
    apart = (Link.Kind.DIFFERENT, Link.Kind.VISUALLY_IMPAIRED, Link.Kind.TRANSLATION)
    links = Link.objects.filter(Q(first=question) | Q(second=question), kind__in=apart).values_list("first", "second")
    others = ~Q(pk__in={question.pk, *(pk for pair in links for pk in pair)})
    among = nameable(question.is_private, question.owner_id) & visible_to(viewer) & others
    [candidates] = ExamBank(exam_ids, among).candidates([verdict.fingerprint])
    # A doubt between two questions is put once, on the one that came later.
    noted = Finding.objects.filter(other=question, code__in=(codes.POSSIBLE_DUPLICATE, codes.DUPLICATE_QUESTION))
    settled = set(noted.values_list("question", flat=True))
    matches = repeats(verdict, candidates, load_encoder())
    return [
        (other, alike) for other, alike in matches if other.id not in settled or alike.code != codes.POSSIBLE_DUPLICATE
    ]


def _replace_findings(question: Question, findings: Sequence[plain.Finding], only: Sequence[str] = ()) -> None:
    own = question.findings.filter(Q(code__in=only) if only else Q(), by=Finding.By.VALIDATOR)
    own.filter(dismissed=False).delete()
    known = {_identity(row) for row in question.findings.filter(Q(dismissed=True) | Q(code=codes.FIGURE_MISSING))}
    Finding.objects.bulk_create(finding_row(question.pk, f) for f in findings if _identity(f) not in known)


def _identity(finding: Finding | plain.Finding) -> tuple[str, int | None, str]:
    """What makes two findings one, so that dismissing a fault does not dismiss a new fault under the same code."""
    code = codes.POSSIBLE_DUPLICATE if finding.code == codes.DUPLICATE_QUESTION else finding.code
    return code, finding.other_id, finding.message if code == codes.QUALITY_ISSUE else ""


def _apply_tags(question: Question, tags: Tags) -> None:
    if tags.subject != question.subject.name:
        question.subject = ensure_subject(tags.subject)
    for name, value in tag_fields(tags).items():
        setattr(question, name, value)


def _settle(question: Question) -> None:
    settle_status(question)
    if question.status == Status.REJECTED:
        errors = question.findings.filter(dismissed=False, level=Level.ERROR).values_list("code", flat=True)
        question.rejection_reason = codes.rejection_reason(plain.Finding(c, "", Level.ERROR) for c in errors) or ""


def flag_conflicts(question: Known, conflicts: Sequence[tuple[Known, Likeness]]) -> None:
    """Sends the other side of each key conflict to review too, unless that would tell of a private question."""
    for other, alike in conflicts:
        noted = Finding.objects.filter(question=other.id, other=question.id, code=codes.KEY_CONFLICT)
        if other.id is None or (question.is_private and not other.is_private) or noted.exists():
            continue
        with recording(None, "flagged", f"Question {question.id} has another answer") as change:
            row = change.take(other.id)
            finding_row(row.pk, repeat_finding(question, alike)).save()
            _settle(row)


def release_conflicts(question_ids: Iterable[int], keep: Sequence[int | None] = ()) -> None:
    """Clears the key conflicts that other questions have with these, once they are corrected, rejected or retired."""
    for some in in_parts(question_ids):
        stale = Finding.objects.filter(other__in=some, code=codes.KEY_CONFLICT, dismissed=False)
        for pk in sorted(set(stale.values_list("question", flat=True)) - set(keep)):
            with recording(None, "cleared", "The question that had another answer has changed") as change:
                row = change.take(pk)
                stale.filter(question=pk).delete()
                _settle(row)


def retag(question_ids: Sequence[int], syllabi: ExamSyllabi) -> int:
    """Works out chapter and topics again, and says how many questions changed."""
    changed = 0
    for question in with_details(Question.objects.filter(pk__in=question_ids)):
        tags, rows = tags_of(question), list(question.findings.all())
        if any(row.code == codes.MALFORMED_INPUT for row in rows):
            continue
        findings = tag(question.content, tags, syllabi, load_encoder())
        dismissed = {row.code for row in rows if row.dismissed}
        before = {(row.code, row.level) for row in rows if row.code in codes.TOPIC_CODES and not row.dismissed}
        if tags == tags_of(question) and before == {(f.code, f.level) for f in findings if f.code not in dismissed}:
            continue
        with recording(None, "retagged", "The syllabus has changed") as change:
            row = change.take(question.pk)
            if row.revision == question.revision:  # otherwise a person's edit has just tagged it
                _replace_findings(row, findings, only=codes.TOPIC_CODES)
                _apply_tags(row, tags)
                _settle(row)
                changed += 1
    return changed
