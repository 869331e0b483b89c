"""Repairs made on the page itself: each reads or crops a rectangle, and has the bank save the result."""

from dataclasses import replace

from questionbank import api as bank
from questionbank import extraction
from questionbank.base.isolation import isolated
from questionbank.content.draft import LETTERS, Content, Draft, Origin, Region
from questionbank.models import Batch, Question, Source, User
from review import repairs


def _source(batch: Batch | None, region: Region) -> Source:
    source = batch.sources.filter(role=region.role).first() if batch else None
    if source is None or not 1 <= region.page <= len(source.page_sizes):
        raise bank.Refused("There is no such page.")
    return source


def _pages(batch: Batch | None, region: Region) -> bytes:
    return bank.source_bytes(_source(batch, region).asset_id)


def _read(batch: Batch | None, regions: list[Region]) -> Draft:
    first, *rest = (isolated(extraction.read_region)(_pages(batch, region), region) for region in regions)
    for draft in rest:
        first.content = repairs.merged(first.content, draft.content)
    return replace(first, origin=replace(first.origin, regions=regions))


def repair(
    actor: User, question: Question, *, seen: int, content: Content, how: str, region: Region, target: str
) -> bank.Change:
    """`how` is figure, recrop (target: the picture's number), crop or retype (target: a field), or reread."""
    data = _pages(question.batch, region)
    if how in ("crop", "retype") and target not in ("text", *LETTERS):
        raise bank.Refused("Choose the question or one of its options.")
    if how == "figure":
        content = repairs.with_figure(content, isolated(extraction.crop)(data, region))
    elif how == "recrop":
        old = next((figure for number, figure in enumerate(content.figures, 1) if str(number) == target), None)
        if old is None:
            raise bank.Refused("There is no such picture.")
        content = repairs.with_figure_replaced(content, old, isolated(extraction.crop)(data, region))
    elif how == "crop":
        content = repairs.with_crop(content, target, isolated(extraction.crop)(data, region, clean=True))
    elif how == "retype":
        if not (text := isolated(extraction.read_region_text)(data, region).strip()):
            raise bank.Refused("No text could be read there. You can keep it as a picture instead.")
        content = repairs.with_text(content, target, text)
    else:
        content = repairs.as_reread(content, _read(question.batch, [region]).content)
    return bank.save_repair(
        actor,
        question.pk,
        seen=seen,
        content=content,
        page=region.page,
        keep_tags=how == "crop",
        regions=[region] if how == "reread" and region.role == "questions" else [],
    )


def add_missed(actor: User, batch: Batch | None, region: Region) -> Question:
    batch = bank.check_can_add_to(actor, batch)
    if region.role != "questions":
        raise bank.Refused("Mark the question on the question paper, not on its answers.")
    return bank.add_missed_question(actor, batch, _read(batch, [region]), page=region.page)


def split_at_region(actor: User, question: Question, *, seen: int, content: Content, region: Region) -> bank.Change:
    """`region` marks the second question. Both halves are read again from the page."""
    place = bank.place_of(question)
    before, after = repairs.split_regions(bank.origin_of(place).regions if place else [], region)
    if not before or not after or region.role != "questions":
        raise bank.Refused("Mark the second of the two questions, inside this question's outline.")
    first = repairs.as_reread(content, _read(question.batch, before).content)
    second = _read(question.batch, after)
    return bank.split_question(actor, question.pk, seen=seen, first=first, second=second, regions=before)


def split_at_text(
    actor: User, question: Question, *, seen: int, content: Content, halves: tuple[str, str]
) -> bank.Change:
    if not all(halves):
        raise bank.Refused("In the question's text box, click just before the second question. Then split.")
    first, second = repairs.split_text(content, *halves)
    place = bank.place_of(question)
    origin = replace(bank.origin_of(place), number="") if place else Origin()
    return bank.split_question(actor, question.pk, seen=seen, first=first, second=Draft(second, origin))


def merge_with_neighbour(actor: User, question: Question, *, seen: int, content: Content, side: str) -> bank.Change:
    return bank.join_with_neighbour(actor, question.pk, seen=seen, content=content, side=side, join=repairs.merged)
