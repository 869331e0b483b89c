"""The order of an upload's questions on paper, which those that were added or split off later fit into."""

from collections.abc import Sequence

from django.db.models import QuerySet

from questionbank.base.records import Json
from questionbank.content.draft import Status
from questionbank.models import Event, Occurrence, Question

NEARBY = 20  # positions, each way
Rank = tuple[float, ...]


def place_of(question: Question) -> Occurrence | None:
    """Where it stands in its own upload."""
    return question.occurrences.filter(batch=question.batch).first()


def neighbours(question: Question) -> dict[str, Occurrence]:
    """The "previous" and "next" questions of its file, where it has them."""
    place = place_of(question) if question.batch_id else None
    if place is None or place.batch_id is None:
        return {}
    order = _Order(place.batch_id)
    centre = order.rank(place)[0]
    live = _places(place.batch_id).exclude(question__status=Status.RETIRED).defer("details", "regions")
    near = live.filter(position__range=(centre - NEARBY, centre + NEARBY)) | live.filter(question__in=order.added)
    places = list({own.question_id: own for own in sorted(near, key=order.rank)}.values())
    index = next((i for i, own in enumerate(places) if own.question_id == question.pk), -2)
    return {side: places[at] for side, at in (("previous", index - 1), ("next", index + 1)) if 0 <= at < len(places)}


def place_above(batch_id: int, page: int, regions: Sequence[Json], before: int | None = None) -> Occurrence | None:
    """The question that is printed last before these rectangles, of those that stand `before` a position."""
    places = _places(batch_id).filter(page__lte=page).order_by("-page", "-position")
    near = list((places if before is None else places.filter(position__lt=before))[: 5 * NEARBY])
    left, top, right, _ = regions[0]["bbox"] if regions else (0, 0, 0, 0)
    starts = [(own, own.regions[0]["bbox"]) for own in near if own.page == page and own.regions]
    over = [(box[1], own.position, own) for own, box in starts if box[0] < right and left < box[2] and box[1] <= top]
    if over:
        return max(over, key=lambda found: found[:2])[2]
    in_an_earlier_column = (own for own, box in starts if box[2] <= left)
    return next(in_an_earlier_column, None) or next((own for own in near if own.page != page), None)


def _places(batch_id: int) -> QuerySet[Occurrence]:
    return Occurrence.objects.filter(batch=batch_id, question__batch=batch_id).defer("raw_text")


class _Order:
    def __init__(self, batch_id: int) -> None:
        self._batch_id = batch_id
        births = Event.objects.filter(question__batch=batch_id, action__in=("added", "split"), before__isnull=True)
        self._births = {event.question_id: event for event in births.only("question_id", "action", "group")}
        self.added = list(self._births)

    def rank(self, place: Occurrence) -> Rank:
        """Its position; or for a later one, just after the question that it follows."""
        birth = self._births.get(place.question_id)
        if birth is None:
            return (place.position,)
        if birth.action == "split":
            whole = Event.objects.filter(group=birth.group, action="split").exclude(pk=birth.pk).values("question")
            follows = _places(self._batch_id).filter(question__in=whole).first()
        else:
            follows = place_above(self._batch_id, place.page or 0, place.regions, before=place.position)
        return (*(self.rank(follows) if follows else (-1,)), -place.position)
