"""What each key and button of the review screen does."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Region, Status
from questionbank.forms.question import QuestionForm
from questionbank.forms.rebasing import rebased
from questionbank.forms.tags import TagsForm
from questionbank.models import Question
from questionbank.web.access import Request, back_to, go_to, repeatable, seen_revision, whole_numbers
from review import api
from review.forms.queue import AreaForm, QueueFilters

from .desk import Desk
from .queues import finished, reviewing

COMPARISONS = ("keep-this", "keep-other", "keep-both", "this-is-right", "other-is-right")
OFFERS = {"as-printed": api.accept_as_printed, "other-reading": api.accept_other_reading}


@repeatable()
@reviewing
def question(request: Request, pk: int) -> HttpResponse:
    desk = Desk.of(request)
    if request.method != "POST":
        return desk.open(pk)
    shown = desk.load(pk)
    action, _, argument = request.POST.get("action", "").partition(":")
    try:
        return _act(desk, shown, action, argument)
    except bank.Conflict:
        now = desk.load(pk)
        typed = rebased(request.POST, now, seen_revision(request))
        if action == "answer":
            typed["key"] = argument
        return desk.show(now, typed, 409, is_conflict=True)
    except (bank.Refused, UnusableInput) as refusal:
        return desk.show(desk.load(pk), request.POST, 422, refusal=str(refusal), seen=seen_revision(request))


@reviewing
def tag_fields(request: Request, pk: int) -> HttpResponse:
    form = TagsForm(None, question=Desk.of(request).load(pk), initial=None)
    return render(request, "questionbank/_tags.html", {"tags": form})


@reviewing
def crop(request: Request, pk: int, number: int) -> HttpResponse:
    try:
        picture = api.crop_picture(Desk.of(request).load(pk), number)
    except (bank.Refused, UnusableInput) as error:
        raise Http404 from error
    return HttpResponse(picture, content_type="image/png") if picture else HttpResponse(status=204)


@reviewing
def recent(request: Request) -> HttpResponse:
    context = {"recent": api.recent_decisions(request.user), "filters": QueueFilters(request.GET, request.user)}
    return render(request, "review/_recent.html", context)


def _act(desk: Desk, shown: Question, action: str, argument: str) -> HttpResponse:
    request = desk.request
    form = desk.form(shown, request.POST)
    if action == "undo":
        event = api.undo_latest(request.user, argument)
        _keep_typing(request, shown, form, only_if_edited=True)
        desk.done = max(0, desk.done - 1)
        return desk.open(event.question_id, "Undone.")
    if action == "skip":
        _keep_typing(request, shown, form, only_if_edited=False)
        return _move_on(desk, shown, "Skipped.")
    if action == "leave":
        _keep_typing(request, shown, form, only_if_edited=True)
        return go_to(request, back_to(request, desk.url(shown.pk)))
    if action == "discard":
        api.forget_typing(request.user, shown.pk)
        return desk.open(shown.pk)
    if action == "reject":
        reason = argument or request.POST.get("reason", "")
        change = bank.reject(request.user, shown.pk, seen=seen_revision(request), reason=reason)
    elif not form.is_valid():
        raise bank.Refused("Not saved yet. Mend what is marked below.")
    elif action in COMPARISONS:
        if _is_edited(shown, form):
            raise bank.Refused("Save your edits first, then choose between the two.")
        change = _compare(request, shown, action)
    elif action in ("accept", "answer", "save"):
        change = _decide(request, shown, form, action, argument)
    elif action in OFFERS:
        change = OFFERS[action](request.user, shown, seen=seen_revision(request), content=form.content())
        if tags := form.tag_changes():
            bank.revise_question(request.user, shown.pk, seen=None, tags=tags, group=change.group)
    elif action == "add":
        _keep_typing(request, shown, form, only_if_edited=True)
        return desk.open(api.add_missed(request.user, shown.batch, _area(request)).pk, "Added.")
    else:
        change = _repair(request, shown, form, action, argument)
        if tags := form.tag_changes():
            bank.revise_question(request.user, shown.pk, seen=None, tags=tags, group=change.group)
    api.note_spot_check(shown.pk, change)
    return _after(desk, change.taken[shown.pk].question, action, f"{change.action.capitalize()}.")


def _after(desk: Desk, now: Question, action: str, news: str) -> HttpResponse:
    """Moves on, unless this question still needs the reviewer."""
    if action in ("accept", "answer", "reject", *COMPARISONS, *OFFERS):
        is_settled = action == "reject" or now.status in (Status.VALID, Status.RETIRED)
        news += "" if is_settled else " It still has something to check."
        if is_settled or (action == "answer" and desk.queue.kind == "answers"):
            desk.done += 1
            return _move_on(desk, now, news)
    return desk.open(now.pk, news)


def _move_on(desk: Desk, left: Question, news: str) -> HttpResponse:
    following = api.next_questions(desk.queue, after=left.pk)
    if not following:
        return go_to(desk.request, finished(desk.request, desk.filters))
    return desk.open(following[0], news, then=following[1:])


def _is_edited(shown: Question, form: QuestionForm) -> bool:
    return not form.is_valid() or form.content() != shown.content or bool(form.tag_changes())


def _keep_typing(request: Request, shown: Question, form: QuestionForm, *, only_if_edited: bool) -> None:
    typed = request.POST.copy()
    typed.pop("csrfmiddlewaretoken", None)
    if (is_edited := _is_edited(shown, form)) or not only_if_edited:
        api.defer(request.user, shown.pk, typed.urlencode() if is_edited else "")


def _decide(request: Request, shown: Question, form: QuestionForm, action: str, key: str) -> bank.Change:
    seen, content, tags = seen_revision(request), form.content(), form.tag_changes()
    if action == "answer":
        return bank.set_answer(request.user, shown.pk, seen=seen, key=key, content=content, tags=tags)
    decide = bank.accept if action == "accept" else bank.revise_question
    is_as_shown = seen == shown.revision and content == shown.content
    return decide(request.user, shown.pk, seen=seen, content=None if is_as_shown else content, tags=tags)


def _compare(request: Request, shown: Question, action: str) -> bank.Change:
    other = whole_numbers([request.POST.get("other", ""), request.POST.get("other_seen", "")])
    if len(other) != 2:
        raise bank.Refused("There is no other question to compare this with.")
    pair = (request.user, shown.pk, seen_revision(request), other[0], other[1])
    if action == "keep-both":
        return bank.keep_both(*pair)
    if action.startswith("keep"):
        return bank.keep_one(*pair, keep_this=action == "keep-this")
    return bank.settle_conflict(*pair, this_is_right=action == "this-is-right")


def _repair(request: Request, shown: Question, form: QuestionForm, action: str, argument: str) -> bank.Change:
    user, seen, content = request.user, seen_revision(request), form.content()
    if action == "merge":
        return api.merge_with_neighbour(user, shown, seen=seen, content=content, side=argument)
    if action == "split":
        return api.split_at_region(user, shown, seen=seen, content=content, region=_area(request))
    if action == "split-text":
        first, second = (form.pictures.stored(request.POST.get(name, "")) for name in ("before", "after"))
        return api.split_at_text(user, shown, seen=seen, content=content, halves=(first, second))
    if action not in ("figure", "recrop", "crop", "retype", "reread"):
        raise bank.Refused("That is not something this page can do.")
    target = argument or request.POST.get("target", "text")
    return api.repair(user, shown, seen=seen, content=content, how=action, region=_area(request), target=target)


def _area(request: Request) -> Region:
    if (region := AreaForm(request.POST).region()) is None:
        raise bank.Refused("First drag a rectangle on the page.")
    return region
