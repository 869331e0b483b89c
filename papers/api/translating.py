"""Giving a paper's questions the language that they lack: typed, or drafted by a model and accepted by a person."""

from dataclasses import dataclass, replace

from django.urls import reverse

from papers import models
from papers.assembly.languages import languages_lacking
from papers.assembly.options import printed
from papers.assembly.paper import SET_NAMES, Item, PaperContent
from papers.authoring.translating import draft_translation
from questionbank import api as bank
from questionbank.base.errors import BadReply, Unavailable
from questionbank.content.draft import Content
from questionbank.content.languages import (
    language_of_content,
    language_typed,
    misfit,
    translation_fault,
    translation_of,
)
from questionbank.content.words import LANGUAGE_NAMES
from questionbank.models import Job, User

from .access import find_paper
from .drafting import NO_MODEL
from .revisions import check_open, revise


@dataclass(frozen=True)
class Untranslated:
    name: str
    item: Item
    language: str

    @property
    def content(self) -> Content:
        """As it prints, so that a translator's letters are the paper's."""
        return replace(printed(self.item), translation=None)

    @property
    def key(self) -> str:
        """Changes with whatever would make a draft of it stale."""
        return f"{self.item.id}/{self.item.version}/{''.join(self.item.order)}/{self.language}"

    @property
    def can_be_added(self) -> bool:
        """A question has two languages, so it cannot gain both of a paper's, nor one in place of a third."""
        second = self.item.content.translation
        return second is None or second.language == self.language


class Doubtful(bank.Refused):
    """It can be stored if the person insists."""


def untranslated(whole: PaperContent) -> list[Untranslated]:
    found = []
    for set_index in range(1 + len(whole.parallels) if whole.languages else 0):
        paper, prefix = whole.turned_to(set_index), f"Set {SET_NAMES[set_index]} " if set_index else ""
        for index, place in enumerate(paper.places):
            for side, item in enumerate(place.sides):
                name = prefix + paper.name_of(index, side)
                found += [Untranslated(name, item, language) for language in languages_lacking(item, paper)]
    return found


def add_translation(
    record: models.Paper, actor: User, lacking: Untranslated, texts: list[str], *, by: str, anyway: bool = False
) -> None:
    """The paper gets a private question with both languages, as with an edit, so the bank tells no one what it asks."""
    check_open(record, None)
    name, item = LANGUAGE_NAMES[lacking.language], lacking.item
    if language_typed(texts) != lacking.language:
        raise bank.Refused(f"That is not in {name}.")
    first = replace(lacking.content, language=language_of_content(lacking.content))
    content = replace(first, translation=translation_of(first, iter(texts), lacking.language))
    if fault := misfit(content):
        raise bank.Refused(f"The {name} version {fault}.")
    if (doubt := translation_fault(content)) and not anyway:
        raise Doubtful(f"{doubt} Mend it, or accept it again if it is right.")
    new = replace(
        item,
        content=content,
        version=None,
        order=tuple(content.options) if content.options else item.order,
        source=item.source | {"translated_from": item.id, "translated_by": by},
        earlier_ids=(*item.earlier_ids, item.id),
        by_hand=True,
    )
    revise(record, record.revision.content.with_items({item.id: new}), actor, None, f"Gave {lacking.name} its {name}")


def start_translating(record: models.Paper, actor: User) -> Job:
    check_open(record, None)
    if bank.language_model() is None:
        raise bank.Refused(NO_MODEL)
    title = f"Translating {record.title}"
    return bank.start_job("translate_paper", title=title, owner=actor, queue=bank.LONG, translate=str(record.pk))


class TranslationResult(bank.JobResult, total=False):
    model: str
    drafts: dict[str, list[str]]  # by `Untranslated.key`


def translate_job(progress: bank.Progress, *, translate: str) -> TranslationResult:
    """It changes nothing. If the model stops answering, what it has drafted is kept."""
    model, record = bank.language_model(), find_paper(translate)
    if model is None:
        raise bank.Refused(NO_MODEL)
    wanted = [lacking for lacking in untranslated(record.revision.content) if lacking.can_be_added]
    drafts, failure = {}, ""
    for done, lacking in enumerate(wanted):
        progress(done, len(wanted), f"Waiting for the language model: {lacking.name}")
        try:
            drafts[lacking.key] = draft_translation(model, lacking.content, lacking.language)
        except BadReply as error:
            failure = str(error)
        except Unavailable as error:
            failure = str(error)
            break
    if failure and not drafts:
        raise bank.Refused(failure)
    return {"url": reverse("papers:translate", args=[record.pk]), "model": model.name or "unnamed", "drafts": drafts}


def drafted_translation(record: models.Paper, actor: User, lacking: Untranslated) -> tuple[list[str], str]:
    """The latest draft that this person asked for, and its model's name. Empty if there is none."""
    for job in actor.jobs.filter(arguments__translate=str(record.pk)).order_by("-created_at"):
        if texts := job.result.get("drafts", {}).get(lacking.key):
            return texts, job.result["model"]
    return [], ""
