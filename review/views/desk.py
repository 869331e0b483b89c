"""The review screen: one question beside its source."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django_htmx.http import replace_url

from questionbank import api as bank
from questionbank.content import codes, markup
from questionbank.content.draft import Content
from questionbank.forms.question import QuestionForm
from questionbank.forms.rebasing import rebased
from questionbank.forms.tags import TagsForm
from questionbank.models import Finding, Question
from questionbank.web.access import Request, whole_number
from review import api
from review.differences import differences
from review.forms.queue import QueueFilters

from .source import first_page_urls, viewer_of

PRELOADED = 2
REJECTION_REASONS = (
    "It is not a question",
    "It cannot be read or repaired",
    "The question itself is wrong",
    "It is outside the syllabus",
    "It repeats another question",
)


@dataclass
class Desk:
    """One request to the review screen."""

    request: Request
    filters: QueueFilters
    done: int  # decisions since the reviewer sat down

    @classmethod
    def of(cls, request: Request) -> "Desk":
        done = whole_number(request.POST.get("done", ""))
        return cls(request, QueueFilters(request.GET, request.user), done)

    @cached_property
    def queue(self) -> api.Queue:
        return self.filters.as_queue()

    @cached_property
    def _editable(self) -> QuerySet[Question]:
        return bank.questions_editable_by(self.request.user).select_related("version", "subject")

    def load(self, pk: int) -> Question:
        return get_object_or_404(self._editable, pk=pk)

    def url(self, pk: int) -> str:
        return f"{reverse('review:question', args=[pk])}?{self.filters.query()}"

    def form(self, question: Question, typed: QueryDict | None) -> QuestionForm:
        """Its tags take a fifth of a key press's time, so htmx fetches them only when they are wanted."""
        if typed is not None:
            with_tags = any(name.startswith(f"{TagsForm.prefix}-") for name in typed)
        else:
            with_tags = not self.request.htmx or any(
                f.is_open and f.field == "chapter" for f in question.findings.all()
            )
        return QuestionForm(typed, question=question, with_tags=with_tags)

    def open(self, pk: int, news: str = "", *, then: list[int] | None = None) -> HttpResponse:
        """The question as it stands, or as this reviewer left it when they skipped it.

        With `then`, the questions likely to follow, it has just been claimed.
        """
        question, user = self.load(pk), self.request.user
        other_reviewer = None if then is not None or api.claim(user, pk) else api.claimant(pk)
        typed: QueryDict = QueryDict(api.typed_earlier(user, question))
        is_conflict = bool(typed) and typed.get("seen") != str(question.revision)
        typed = rebased(typed, question, whole_number(typed.get("seen", ""))) if is_conflict else typed
        extra = {"news": news, "other_reviewer": other_reviewer, "is_conflict": is_conflict}
        preload = first_page_urls((then or api.upcoming(self.queue, pk, PRELOADED))[:PRELOADED])
        return self.show(question, typed or None, 200, preload=preload, **extra)

    def show(self, question: Question, typed: QueryDict | None, status: int = 200, **extra: Any) -> HttpResponse:
        queue, user = self.queue, self.request.user
        prefetch_related_objects([question], "findings")
        places = list(question.occurrences.all())
        place = next((place for place in places if place.batch_id == question.batch_id), next(iter(places), None))
        left = queue.questions().count()
        offers = api.offers_for(question, place)
        other = offers.other_reading
        context = {
            "question": question,
            "form": self.form(question, typed),
            "seen": question.revision,
            "url": self.url(question.pk),
            "filters": self.filters,
            "queue": queue,
            "done": self.done,
            "total": self.done + left,
            "place": place,
            "viewer": viewer_of(place),
            "findings": _to_check(question),
            "comparison": _comparison(question, bank.compared_with(user, question)),
            "offers": offers,
            "readings": other and differences(_as_text(question.content), _as_text(other)),
            "neighbours": bank.neighbours(question),
            "reasons": REJECTION_REASONS,
        }
        template = "review/desk.html#desk" if self.request.htmx else "review/desk.html"
        response = render(self.request, template, context | extra, status=status)
        return replace_url(response, self.url(question.pk))


def _to_check(question: Question) -> list[Finding]:
    """Low confidence only sums up the other doubts, so it is said when it stands alone."""
    findings = [f for f in question.findings.all() if f.is_open]
    return [f for f in findings if f.code != codes.LOW_CONFIDENCE] or findings


def _comparison(question: Question, found: tuple[Question, bool] | None) -> dict[str, Any] | None:
    if found is None:
        return None
    other, is_conflict = found
    marked = differences(*(_as_text(side.content) for side in (question, other)))
    return {"other": other, "is_conflict": is_conflict, "sides": list(zip((question, other), marked, strict=True))}


def _as_text(content: Content) -> str:
    options = (f"({letter}) {text}" for letter, text in (content.options or {}).items())
    return markup.plain("\n".join([content.whole_text, *options]))
