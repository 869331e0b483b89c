"""A corrected scheme and key for an approved paper, whose own files never change."""

from dataclasses import replace
from functools import cache

from django.db import transaction
from django.utils import timezone

from papers import models
from papers.assembly.options import key_of
from papers.assembly.paper import SET_NAMES, Item, PaperContent
from papers.assembly.sets import all_sets
from papers.blueprints.model import listed
from papers.rendering import files
from questionbank import api as bank
from questionbank.content.draft import Content, Status
from questionbank.models import Question

from .printing import layout_for, letterhead_for


def _with_answers_of(printed: Content, corrected: Content) -> Content | None:
    """None if the bank's question no longer asks what was printed."""
    if printed.whole_text != corrected.whole_text or printed.options != corrected.options:
        return None
    if [left for left, _ in printed.pairs] != [left for left, _ in corrected.pairs]:
        return None
    answers = {"key": corrected.key, "answer_text": corrected.answer_text, "accepted": corrected.accepted}
    figures = [*printed.question_figures(), *corrected.answer_figures()]
    return replace(printed, **answers, parts=corrected.parts, figures=figures)  # type: ignore[arg-type]


def corrected_paper(record: models.Paper) -> tuple[PaperContent, list[str]]:
    """The approved paper with the bank's present answers, and a note for each question that markers must know of."""
    paper = record.revision.content
    questions = Question.objects.select_related("version").in_bulk([int(item.id) for item in paper.items()])
    mended, notes = {}, []
    for item in paper.items():
        question = questions.get(int(item.id))
        if question is None or (question.version_id == item.version and question.status == Status.VALID):
            continue
        content = _with_answers_of(item.content, question.content)
        if question.status != Status.VALID:
            notes.append(f"{_names(paper, item)} has been reported or withdrawn. Check it before you mark.")
        elif content is None:
            notes.append(
                f"The wording of {_names(paper, item)} has been corrected in the bank. Check it before you mark."
            )
        elif content != item.content:
            mended[item.id] = new = replace(item, content=content)
            what = "key" if key_of(new) != key_of(item) else "answer"
            notes.append(f"The {what} of {_names(paper, item)} has been corrected.")
    return paper.with_items(mended), notes


def _names(paper: PaperContent, item: Item) -> str:
    return listed(
        [
            (f"Set {SET_NAMES[number]} " if paper.set_count > 1 else "") + one.name_of(index, side)
            for number, one in enumerate(all_sets(paper))
            for index, place in enumerate(one.places)
            for side, own in enumerate(place.sides)
            if own.id == item.id
        ]
    )


def issue_corrected_scheme(record: models.Paper) -> None:
    """It takes the place of any earlier corrected one."""
    paper, notes = corrected_paper(record) if record.state == record.State.APPROVED else (None, [])
    if paper is None or not notes:
        raise bank.Refused("Nothing in this paper has been corrected since it was approved.")
    now = timezone.localtime()
    label, stem = f"corrected on {now.day} {now:%B %Y}", files.file_stem(paper.blueprint, now)
    made = files.render_corrected(
        paper, notes, label, stem, letterhead_for(paper), layout_for(record), cache(bank.file_bytes)
    )
    stored = [(file, bank.store_file(file.data)) for file in made]
    with transaction.atomic():
        approval = models.Approval.objects.select_for_update().get(paper=record)
        approval.files.filter(kind__in={file.kind for file in made}).delete()
        for file, asset in stored:
            approval.files.create(kind=file.kind, set_name=file.set_name, name=file.name, asset=asset)
        approval.corrected_at = now
        approval.save(update_fields=["corrected_at"])
