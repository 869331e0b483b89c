"""Taking what the reader offers in place of doubted words: their picture, or a second reader's words."""

from questionbank import api as bank
from questionbank import extraction
from questionbank.base.isolation import isolated
from questionbank.content import codes
from questionbank.content.draft import Content, Figure
from questionbank.content.offers import AS_PRINTED, Crop, Offers, offers_in
from questionbank.models import Finding, Occurrence, Question, User
from review import repairs


def offers_for(question: Question, place: Occurrence | None) -> Offers:
    """They hold while the reader's doubts are open, and the question still has those options and parts."""
    findings = [finding for finding in question.findings.all() if finding.is_open and finding.by == Finding.By.READER]
    if place is None or not place.source_id or not findings or any(f.code == codes.REPAIRED for f in findings):
        return Offers()
    offers = offers_in(place.details)
    content = question.content
    if any(figure.type == AS_PRINTED for figure in content.figures):
        return Offers()
    if not all(repairs.has_field(content, crop.field) for crop in offers.crops):
        offers.crops = []
    if offers.other_reading and repairs.with_words_of(content, offers.other_reading) == content:
        offers.other_reading = None
    return offers


def crop_picture(question: Question, number: int) -> bytes | None:
    place = bank.place_of(question)
    crops = offers_in(place.details).crops[number : number + 1] if place else []
    return _cut(place, crops)[0].data if place and crops else None


def accept_as_printed(actor: User, question: Question, *, seen: int, content: Content) -> bank.Change:
    """`content` has the reviewer's edits, which become the words that the pictures are found by."""
    place = bank.place_of(question)
    crops = offers_for(question, place).crops
    if not place or not crops or not all(repairs.has_field(content, crop.field) for crop in crops):
        raise bank.Refused("There is no picture on offer for this question. Drag a rectangle on the page instead.")
    pictures: dict[str, list[Figure]] = {}
    for crop, figure in zip(crops, _cut(place, crops), strict=True):
        pictures.setdefault(crop.field, []).append(figure)
    return _accept(actor, question, seen, repairs.as_printed(content, pictures))


def accept_other_reading(actor: User, question: Question, *, seen: int, content: Content) -> bank.Change:
    other = offers_for(question, bank.place_of(question)).other_reading
    if other is None:
        raise bank.Refused("There is no other reading of this question.")
    return _accept(actor, question, seen, repairs.with_words_of(content, other))


def _accept(actor: User, question: Question, seen: int, content: Content) -> bank.Change:
    """A scan often has no key, and a choice without its answer cannot be accepted. The words are taken all the same."""
    decide = bank.revise_question if content.options and not content.key else bank.accept
    return decide(actor, question.pk, seen=seen, content=content)


def _cut(place: Occurrence, crops: list[Crop]) -> list[Figure]:
    if place.source is None:
        raise bank.Refused("The file that this question came from is no longer here.")
    return isolated(extraction.cut_crops)(bank.source_bytes(place.source.asset_id), crops)
