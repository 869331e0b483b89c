"""What the bank learns from a sitting: which keys to doubt, and how hard its questions are."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.utils import timezone

from papers import models
from papers.assembly.paper import Item
from papers.marking import difficulty
from papers.marking.analysis import QuestionFigures, question_figures
from papers.marking.key import Key
from papers.marking.scoring import Score, merit_list
from questionbank import api as bank
from questionbank.models import Question

from .keys import key_for
from .scripts import works_of


def scores_of(sitting: models.Sitting, key: Key) -> list[Score]:
    return merit_list((work for work in works_of(sitting, key).values() if not work.is_absent), key)


def is_still_secret(paper: models.Paper) -> bool:
    """Others have yet to sit it, and a change in the bank would tell them of its questions."""
    return paper.exam_date is not None and paper.exam_date > timezone.localdate()


def learn_from(sitting: models.Sitting) -> None:
    """Does nothing unless the work or the key has changed since the last time."""
    paper = sitting.paper
    if is_still_secret(paper) or not paper.sittings.filter(has_news=True).exists():
        return
    with transaction.atomic():  # before reading, so that a change made meanwhile is news again
        paper.sittings.update(has_news=False)
    try:
        _learn(paper)
    except BaseException:
        with transaction.atomic():
            paper.sittings.update(has_news=True)
        raise


def _learn(paper: models.Paper) -> None:
    key, items = key_for(paper), {item.id: item for item in paper.revision.content.items()}
    scores = {sitting.pk: scores_of(sitting, key) for sitting in paper.sittings.all()}
    everyone = [score for own in scores.values() for score in own]
    suspects = {one.question.id: one for one in question_figures(everyone, key) if one.suspect_key}
    for id, figures in suspects.items():
        letter = figures.question.bank_letters[figures.suspect_key or ""]
        send_to_review(paper, items[id], letter, partial(_evidence, figures))
    with transaction.atomic():
        standing = set(paper.sittings.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
        models.Measurement.objects.filter(sitting__paper=paper).delete()
        models.Measurement.objects.bulk_create(
            models.Measurement(
                sitting_id=pk,
                version_id=version,
                tagged=items[id].candidate.difficulty,
                students=tally.students,
                facility=tally.facility,
            )
            for pk in standing & scores.keys()
            for id, tally in difficulty.tallies(scores[pk]).items()
            if id not in suspects and (version := items[id].version)
        )
    _measure([int(id) for id in items])


def _evidence(figures: QuestionFigures, letter: str, key: str) -> str:
    return (
        f"Students’ answers point to option {letter}, not {key}. Of the {figures.stronger} strongest "
        f"among {figures.students} students, {figures.stronger_for_suspect} chose {letter} and "
        f"{figures.stronger_for_key} chose the key. Check the key."
    )


@transaction.atomic
def send_to_review(paper: models.Paper, item: Item, letters: str, message: Callable[[str, str], str]) -> None:
    """Once for a paper and a proposed key, and only while the bank's options and key are those that were printed.

    A copy that was translated for the paper takes its original with it. That may have its options in another order,
    so `message` is given the proposed letters and the key as each question has them.
    """
    printed = item.content.options or {}
    ids = [item.id, *(id for id in item.earlier_ids if id == item.source.get("translated_from"))]
    for question in Question.objects.select_related("version").filter(pk__in=ids).order_by("pk"):
        options = question.content.options or {}
        if sorted(options.values()) != sorted(printed.values()) or question.content.answer != item.content.answer:
            continue
        proposed = {printed[letter] for letter in letters}
        own = "".join(letter for letter, text in options.items() if text in proposed)
        if models.SuspectKey.objects.get_or_create(paper=paper, question=question, letters=own)[1]:
            bank.doubt_key(question.pk, message(own, question.content.key or ""))


def _measure(question_ids: list[int]) -> None:
    """Over all of their subjects: a group's strength in one paper bears on the questions of its others."""
    subjects = Question.objects.filter(pk__in=question_ids).values("subject")
    rows = models.Measurement.objects.filter(version__question__subject__in=subjects).values_list(
        "sitting", "sitting__group", "version__question__subject", "version", "tagged", "students", "facility"
    )
    observations = [
        difficulty.Observation(
            group=f"group {group} in {subject}" if group else f"sitting {sitting}",
            question=version,
            tagged=tagged,
            tally=difficulty.Tally(students, facility),
        )
        for sitting, group, subject, version, tagged, students, facility in rows
    ]
    measured = difficulty.measure(observations)
    versions = models.Measurement.objects.filter(version__question__subject__in=subjects).values("version")
    for question in Question.objects.filter(version__in=versions).only("version", "difficulty", "estimated"):
        if found := measured.get(question.version_id or 0):
            bank.set_measured_difficulty(question, found.difficulty, found.students)
