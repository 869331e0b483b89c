"""Who an upload is for: sharing it with the school, taking it back, undoing it, and deleting it for good."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse

from questionbank.api.checks.duplicate_index import ExamBank, in_parts
from questionbank.api.checks.findings import CHUNK, revalidate
from questionbank.api.files.page_images import forget_pages
from questionbank.api.files.storage import delete_unused_files, pictures_of
from questionbank.api.jobs import LONG, JobResult, Progress, start_job
from questionbank.api.questions.changes import recording
from questionbank.api.questions.copies import complete_originals
from questionbank.api.questions.decisions import retire
from questionbank.api.scope import lock_exams
from questionbank.api.visibility import public
from questionbank.base.errors import Refused
from questionbank.content import codes
from questionbank.content.draft import Draft, Status
from questionbank.models import Batch, Finding, Job, Occurrence, Question, QuestionVersion, User
from questionbank.validation.text.embedding import load_encoder
from questionbank.validation.validator import Verdict, repeats


def _locked(batch: Batch) -> Batch:
    lock_exams([batch.exam_id])
    batch = Batch.objects.select_for_update(no_key=True).filter(pk=batch.pk).first() or batch
    if batch.is_being_read:
        raise Refused("This upload is still being read. Cancel that first, or wait for it to end.")
    return batch


@transaction.atomic
def share_upload(actor: User, batch: Batch) -> None:
    batch = _locked(batch)
    if batch.state == Batch.State.UNDONE:
        raise Refused("This import was undone. Upload the file again to share it.")
    if Batch.objects.filter(pk=batch.pk, is_private=True).update(is_private=False):
        batch.questions.update(is_private=False)
        title = f"Comparing {batch.title} with the school’s questions"
        start_job("compare_shared", title=title, owner=actor, queue=LONG, batch_id=batch.pk)


def compare_shared(progress: Progress, batch_id: int) -> JobResult:
    """While it was private, colleagues may have shared the same questions, and its notes could name private ones."""
    batch = Batch.objects.filter(pk=batch_id, is_private=False).first()
    if batch is None:
        return {"url": reverse("uploads:list")}
    ids = list(batch.questions.exclude(status=Status.RETIRED).order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), CHUNK):
        progress(start, len(ids), f"Comparing question {start + 1} of {len(ids)}")
        _check_again(_with_new_repeats(batch, ids[start : start + CHUNK]), "Its upload was shared")
    complete_originals(ids)
    return {"url": reverse("uploads:detail", args=[batch_id])}


def _with_new_repeats(batch: Batch, ids: list[int]) -> set[int]:
    """Spares the full check to the many questions that sharing changes nothing for."""
    notes = Finding.objects.filter(question__in=ids, other__isnull=False)
    found = set(notes.exclude(other__in=Question.objects.filter(public())).values_list("question", flat=True))
    # A key conflict has so far been put to this side alone.
    noted = set(notes.exclude(code=codes.KEY_CONFLICT, dismissed=False).values_list("question", "other"))
    questions = list(Question.objects.filter(pk__in=ids).select_related("version"))
    verdicts = [Verdict(Draft(question.content)) for question in questions]
    others = ExamBank([batch.exam_id], public() & ~Q(batch=batch))
    candidates = others.candidates([verdict.fingerprint for verdict in verdicts])
    for question, verdict, near in zip(questions, verdicts, candidates, strict=True):
        if any((question.pk, other.id) not in noted for other, _ in repeats(verdict, near, load_encoder())):
            found.add(question.pk)
    return found


def _check_again(question_ids: Iterable[int], reason: str) -> None:
    for question_id in sorted(question_ids):
        with recording(None, "checked again", reason) as change:
            revalidate(change.take(question_id))


@transaction.atomic
def take_back_upload(batch: Batch) -> None:
    batch = _locked(batch)
    if batch.owner is None:
        raise Refused("This upload has no owner to take it back. Undo it instead.")
    _hide(batch)


def undo_import(actor: User | None, batch: Batch) -> None:
    """Retires and hides its questions, except those that another upload also holds. It can be imported again."""
    with transaction.atomic():
        batch = _locked(batch)
        _hand_on(batch, Batch.objects.all())
    for question_id in list(batch.questions.exclude(status=Status.RETIRED).values_list("pk", flat=True)):
        retire(actor, question_id, seen=None, reason=f"The import of {batch.title} was undone")
    with transaction.atomic():
        Batch.objects.filter(pk=batch.pk).update(state=Batch.State.UNDONE)
        _hide(batch)
        Question.viewers.through.objects.filter(question__batch=batch).delete()


def _hide(batch: Batch) -> None:
    _hand_on(batch, Batch.objects.filter(is_private=False))
    Batch.objects.filter(pk=batch.pk).update(is_private=True)
    batch.questions.update(is_private=True, private_until=None)
    _check_again(_forget_notes_on(batch), "A question that it was compared with has been withdrawn")


def _hand_on(batch: Batch, heirs: QuerySet[Batch]) -> None:
    """A question that was merged with one of another upload becomes that upload's."""
    heirs = heirs.exclude(pk=batch.pk).exclude(state=Batch.State.UNDONE)
    places = Occurrence.objects.filter(question__batch=batch, batch__in=heirs)
    for place in places.select_related("batch").order_by("-batch__is_private"):  # a shared one comes last, and wins
        assert place.batch is not None
        heir = {"batch": place.batch, "owner": place.batch.owner_id, "is_private": place.batch.is_private}
        Question.objects.filter(pk=place.question_id).update(**heir)


def _forget_notes_on(batch: Batch) -> set[int]:
    """Other questions' notes quote these, and may reject them as repeats. Returns the questions that had one."""
    notes = Finding.objects.filter(other__batch=batch).exclude(question__batch=batch)
    noted = set(notes.filter(dismissed=False).values_list("question", flat=True))
    notes.delete()
    return noted


@transaction.atomic
def questions_to_delete(batch: Batch) -> QuerySet[Question]:
    """The first step of deleting an upload, in the same transaction: other apps must let go of these."""
    _hand_on(_locked(batch), Batch.objects.all())
    return batch.questions.all()


@transaction.atomic
def delete_upload(batch: Batch, *, pictures_in_use: Collection[str], other_files: Collection[str]) -> None:
    """Its questions, their history, its files, and the pictures that nothing else holds."""
    noted = _forget_notes_on(batch)
    files = {
        sha256 for row in batch.sources.values_list("asset", "page_texts", "raw_reply") for sha256 in row if sha256
    }
    files |= pictures_of(QuestionVersion.objects.filter(question__batch=batch))
    files.update(other_files)
    batch.occurrences.all().delete()
    batch.questions.update(version=None, audited_version=None)
    for some in in_parts(batch.questions.values_list("pk", flat=True)):
        Question.objects.filter(pk__in=some).delete()
    Job.objects.filter(arguments__batch_id=batch.pk).delete()
    Batch.objects.filter(pk=batch.pk).delete()
    _check_again(noted, "A question that it was compared with has been deleted")
    delete_unused_files(files - set(pictures_in_use))
    transaction.on_commit(lambda: forget_pages(files))
