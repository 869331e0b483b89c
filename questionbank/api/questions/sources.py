"""A question as its source shows it, and whether a person has checked it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import F

from questionbank.api.visibility import batches_visible_to
from questionbank.content.record import region_from_json
from questionbank.models import Event, Occurrence, QuestionVersion, Source, User

_BY_A_PERSON = ("accepted", "fixed", "answered", "written")
MARGIN = 6  # points


@dataclass(frozen=True)
class Crop:
    source: int
    page: int
    page_size: tuple[int, int]
    box: tuple[int, int, int, int]  # left, top, width and height, in points


@dataclass
class SourceView:
    name: str = ""
    question: list[Crop] = field(default_factory=list)
    answer: list[Crop] = field(default_factory=list)
    raw_text: str = ""


def source_view(user: User, question_id: int) -> SourceView:
    """Empty for a question that was typed or generated, or whose upload this person may not see."""
    found = Occurrence.objects.filter(question=question_id, batch__in=batches_visible_to(user))
    occurrence = min(found, key=lambda occurrence: not occurrence.regions, default=None)
    if occurrence is None:
        return SourceView()
    sources = {source.role: source for source in Source.objects.filter(batch=occurrence.batch_id).order_by("pk")}

    def crops(stored: Iterable[dict[str, object]]) -> list[Crop]:
        shown = []
        for region in map(region_from_json, stored):
            if (source := sources.get(region.role)) and region.page <= len(source.page_sizes):
                left, top, right, bottom = map(round, region.bbox)
                box = (left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN)
                width, height = map(round, source.page_sizes[region.page - 1])
                shown.append(Crop(source.pk, region.page, (width, height), box))
        return shown

    return SourceView(str(occurrence), crops(occurrence.regions), crops(occurrence.key_regions), occurrence.raw_text)


def versions_checked_by_a_person(version_ids: list[int]) -> set[int]:
    """Audited, typed, or accepted in review. A generated question has been read by no one."""
    versions = QuestionVersion.objects.filter(pk__in=version_ids)
    checked = set(versions.filter(question__audited_version=F("pk")).values_list("pk", flat=True))
    generated = Occurrence.objects.filter(question__in=versions.values("question"), details__has_key="generator")
    events = Event.objects.filter(question__in=versions.values("question"), action__in=_BY_A_PERSON, undone=False)
    events = events.exclude(actor=None).exclude(action="written", question__in=generated.values("question"))
    return checked | {state["version_id"] for state in events.values_list("after", flat=True)}
