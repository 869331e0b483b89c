"""Questions that are typed, edited or generated for a paper: they enter the bank as private ones."""

from dataclasses import replace

from papers import models
from papers.assembly.paper import Item, PaperContent
from questionbank import api as bank
from questionbank.content.draft import Draft, Origin, Tags
from questionbank.models import User

from .pool.candidates import items_of


def keep_new_questions(record: models.Paper, paper: PaperContent, actor: User | None) -> PaperContent:
    """Stores the items that are not yet in the bank. They pass the validator, and stay private until the exam."""
    bank.store_figures(figure for item in paper.items() for figure in item.content.figures)
    new = [item for item in paper.items() if item.version is None]
    if not new:
        return paper
    blueprint = paper.blueprint
    drafts = [draft for item in new for draft in _drafts_of(item, blueprint.grade)]
    scope = bank.make_scope(blueprint.exam, blueprint.subject, blueprint.grade)
    ids = bank.store_drafts(drafts, scope, actor=record.owner, private=True)
    for pk in ids:
        bank.vouch_for(actor, pk)
    record.own_questions.add(*ids)
    ids = [pk for pk, draft in zip(ids, drafts, strict=True) if not draft.for_visually_impaired]
    stored = items_of(ids)
    kept = {}
    for old, pk in zip(new, ids, strict=True):
        item = stored[str(pk)]
        tags = item.candidate._replace(family=old.candidate.family, is_practice=old.candidate.is_practice)
        kept[old.id] = replace(old, candidate=tags, content=item.content, version=item.version)
    return paper.with_items(kept)


def _drafts_of(item: Item, grade: int | None) -> list[Draft]:
    known = item.candidate
    tags = Tags(known.subject, grade, None, known.chapter, list(known.topics), known.difficulty, known.bloom_level)
    draft = Draft(item.content, Origin(details=item.source), tags)
    if item.vi_alternative is None:
        return [draft]
    return [draft, replace(draft, content=item.vi_alternative, for_visually_impaired=True)]
