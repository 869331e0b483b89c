"""Locking an exhibit: two readings, and an adjudicator where they differ or doubt."""

from collections.abc import Mapping, Sequence

from questionbank import api as bank
from questionbank import extraction
from questionbank.base.isolation import isolated
from questionbank.content.pictures import pixel_size
from questionbank.models import User
from review.auditing.exhibits import FIELDS, differences, stacked
from review.models import Exhibit

from .audits import locked


def with_picture(exhibit: Exhibit) -> Exhibit:
    """A table is read from its question's crop of the page. One that came from no page has no picture."""
    if exhibit.asset_id is None and (data := _picture(exhibit)):
        exhibit.asset = bank.store_file(data)
        exhibit.width, exhibit.height = pixel_size(data)
        exhibit.save(update_fields=["asset", "width", "height"])
    return exhibit


def _picture(exhibit: Exhibit) -> bytes:
    if exhibit.kind == "figure":
        return bank.file_bytes(exhibit.sha256)
    place = exhibit.item.question.occurrences.filter(batch=exhibit.item.audit.batch_id).first()
    if not (place and place.regions and place.source and place.source.page_sizes):
        return b""
    pages = bank.source_bytes(place.source.asset_id)
    return stacked([isolated(extraction.crop)(pages, region).data or b"" for region in bank.origin_of(place).regions])


def _reading(exhibit: Exhibit, given: Mapping[str, str]) -> dict[str, str]:
    source_match = "reconstructed" if exhibit.is_redrawn else given["source_match"]
    return {name: given.get(name, "") for name in FIELDS} | {"source_match": source_match}


def record_reading(reader: User, exhibit: Exhibit, given: Mapping[str, str], doubts: Sequence[str] = ()) -> None:
    with_picture(exhibit)
    with locked(exhibit.item.audit):
        exhibit.refresh_from_db()
        if exhibit.agreement is not None or not exhibit.is_current:
            raise bank.Refused("This exhibit needs no more readings: it has two, or has been replaced.")
        exhibit.readings.create(reader=reader, values=_reading(exhibit, given), doubts=list(doubts))
        if len(readings := list(exhibit.readings.all())) == 2:
            first, second = readings
            exhibit.agreement = not differences(first.values, second.values)
            exhibit.locked = first.values if exhibit.agreement and not (first.doubts or second.doubts) else None
            exhibit.save()


def adjudicate_exhibit(actor: User, exhibit: Exhibit, given: Mapping[str, str], note: str) -> None:
    with locked(exhibit.item.audit):
        exhibit.refresh_from_db()
        if not exhibit.needs_adjudicator:
            raise bank.Refused("This exhibit is not waiting for an adjudicator.")
        exhibit.locked, exhibit.adjudication, exhibit.adjudicator = _reading(exhibit, given), note, actor
        exhibit.save()
