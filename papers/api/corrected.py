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
from papers.marking.key import Ruling, key_of_paper
from papers.rendering import files
from questionbank import api as bank
from questionbank.content.draft import Content, Status
from questionbank.content.languages import after_correction, asked_texts
from questionbank.models import Question, User

from .printing import layout_for, letterhead_for
from .results.keys import record_ruling, rulings_of

CORRECTED_KINDS = ("corrected_scheme", "corrected_key")


def _with_answers_of(printed: Content, corrected: Content) -> Content | None:
    """None if the bank's question no longer asks what was printed."""
    if printed.whole_text != corrected.whole_text or printed.options != corrected.options:
        return None
    if [left for left, _ in printed.pairs] != [left for left, _ in corrected.pairs]:
        return None
    answers = {"key": corrected.key, "answer_text": corrected.answer_text, "accepted": corrected.accepted}
    figures = [*printed.question_figures(), *corrected.answer_figures()]
    mended = replace(printed, **answers, parts=corrected.parts, figures=figures)  # type: ignore[arg-type]
    old, new = printed.translation, corrected.translation
    is_asked_alike = old and new and (old.language, asked_texts(old)) == (new.language, asked_texts(new))
    if is_asked_alike and old != new:
        return replace(mended, translation=new)
    return after_correction(printed, mended)


def keys_corrected_in_bank(record: models.Paper) -> dict[str, str]:
    """The bank's present key, for each question that has had no ruling here and now has another."""
    paper, rulings = record.revision.content, rulings_of(record)
    questions, keys = _in_bank(paper), {}
    for item in paper.items():
        question = questions.get(int(item.id))
        if question and question.status == Status.VALID and item.id not in rulings and item.content.options:
            content = _with_answers_of(item.content, question.content)
            if content and content.key and content.key != item.content.key:
                keys[item.id] = content.key
    return keys


def _in_bank(paper: PaperContent) -> dict[int, Question]:
    return Question.objects.select_related("version").in_bulk([int(item.id) for item in paper.items()])


def corrected_paper(record: models.Paper) -> tuple[PaperContent, list[str]]:
    """The approved paper with the bank's present answers, and a note for each question that markers must know of.

    Where the teacher has ruled on a question, that holds, since it is what the students are scored by.
    """
    paper, rulings = record.revision.content, rulings_of(record)
    questions, mended, notes = _in_bank(paper), {}, []
    for item in paper.items():
        question = questions.get(int(item.id))
        content = _with_answers_of(item.content, question.content) if question else None
        if ruling := rulings.get(item.id):
            mended[item.id] = _as_ruled(item, content, ruling)
            notes += _ruling_notes(paper, item, ruling)
        elif question is None or (question.version_id == item.version and question.status == Status.VALID):
            continue
        elif question.status != Status.VALID:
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


def _as_ruled(item: Item, in_bank: Content | None, ruling: Ruling) -> Item:
    """An explanation goes with the key that it argues for."""
    if not ruling.accepted:
        return item
    for content in (in_bank, item.content):
        if content and content.key in ruling.accepted:
            return replace(item, content=content)
    rekeyed = replace(item.content, key=ruling.accepted[0], answer_text="")
    return replace(item, content=after_correction(item.content, rekeyed))


def _ruling_notes(paper: PaperContent, item: Item, ruling: Ruling) -> list[str]:
    if ruling.is_dropped:
        return [f"{_names(paper, item)} has been dropped. If it was one of a choice, whoever chose it gets its marks."]
    if len(ruling.accepted) > 1:
        key = key_of_paper(paper, {item.id: ruling})
        return [
            f"{f'Set {name} ' if len(key.sets) > 1 else ''}{question.name}: accept {question.key}."
            for name, one in key.sets.items()
            for question in one.questions.values()
            if question.id == item.id
        ]
    is_as_printed = ruling.accepted in ((), (item.content.key,))
    return [] if is_as_printed else [f"The key of {_names(paper, item)} has been corrected."]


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


def issue_corrected_scheme(record: models.Paper, actor: User | None = None) -> None:
    """With the bank's corrections. Students are scored by its keys from now on."""
    if record.state != record.State.APPROVED or not corrected_paper(record)[1]:
        raise bank.Refused("Nothing in this paper has been corrected since it was approved.")
    write_corrected_scheme(record, actor)


def write_corrected_scheme(record: models.Paper, actor: User | None) -> None:
    """It takes the place of any earlier corrected one. If nothing is left to correct, there is none."""
    with transaction.atomic():
        models.Approval.objects.select_for_update().get(paper=record)
        for question_id, key in keys_corrected_in_bank(record).items():
            record_ruling(record, actor, question_id, key)
        changes = record.key_changes.count()
        paper, notes = corrected_paper(record)
    now = timezone.localtime()
    label, stem = f"corrected on {now.day} {now:%B %Y}", files.file_stem(paper.blueprint, now)
    looks = (letterhead_for(paper), layout_for(record))
    made = files.render_corrected(paper, notes, label, stem, *looks, cache(bank.file_bytes)) if notes else []
    stored = [(file, bank.store_file(file.data)) for file in made]
    with transaction.atomic():
        approval = models.Approval.objects.select_for_update().get(paper=record)
        if record.key_changes.count() != changes:  # the later change writes its own
            return
        approval.files.filter(kind__in=CORRECTED_KINDS).delete()
        for file, asset in stored:
            approval.files.create(kind=file.kind, set_name=file.set_name, name=file.name, asset=asset)
        approval.corrected_at = now if made else None
        approval.save(update_fields=["corrected_at"])
