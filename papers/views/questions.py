"""One question of a paper: swapping it, editing it, typing another. And papers made of typed or ticked questions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from papers import api, models
from papers.assembly.options import printed
from papers.assembly.paper import Item, PaperContent
from papers.forms.paper import KindForm
from papers.forms.pattern import HeadingForm
from questionbank import api as bank
from questionbank.content.draft import Content, Format
from questionbank.forms.question import QuestionForm
from questionbank.web.access import Request, back_to, go_to
from questionbank.web.question_lists import chosen_questions

from .access import editable_paper, number_in, paper_url, reader, set_shown, teacher


def spot_in(request: Request, record: models.Paper, index: int, side: int) -> tuple[api.Spot, PaperContent]:
    """A form names its question with "of", and follows it if it has moved since the form was opened."""
    spot, named = api.Spot(index, side, set_shown(request, record)), _question_named(request)
    try:
        paper = api.Spot(0, 0, spot.set).check(record.revision.content)
        places = enumerate(paper.places)
        found = (
            api.Spot(i, s, spot.set) for i, place in places for s, item in enumerate(place.sides) if item.id == named
        )
        spot = next(found, spot)
        return spot, spot.check(record.revision.content)
    except bank.Refused:
        raise Http404 from None


def _question_named(request: Request) -> str:
    return request.POST.get("of") or request.GET.get("of", "")


def check_still_there(request: Request, item: Item) -> None:
    if _question_named(request) not in ("", item.id):
        raise bank.Refused("That question has been changed or taken out of this paper meanwhile, so nothing was saved.")


def _chapters(request: Request, paper: PaperContent, index: int | None = None) -> list[str]:
    blueprint = paper.blueprint
    section, slot = blueprint.at(paper.places[index or 0].address)
    own = () if index is None else blueprint.chapters_for(section, slot)
    return list(
        own
        or api.chapters_on_offer(request.user, blueprint.exam, section.subject or blueprint.subject, blueprint.grade)
    )


@reader
def swap(request: Request, pk: UUID, index: int, side: int) -> HttpResponse:
    record = editable_paper(request, pk)
    spot, paper = spot_in(request, record, index, side)
    index, side = spot.index, spot.side
    item, back = paper.places[index].sides[side], paper_url(record, spot.set, f"#q{index}-{side}")
    try:
        check_still_there(request, item)
    except bank.Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    if request.method == "POST":
        try:
            api.swap(record, request.user, spot, request.POST.get("question", ""), seen=request.POST.get("seen", ""))
            return redirect(back)
        except bank.Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(f"{request.path}?set={spot.set}&of={item.id}")
    kind, skip = KindForm(request.GET, _chapters(request, paper, index), "Any"), number_in(request, "skip")
    choices = api.swap_choices(record, spot, skip=skip, **kind.cleaned_data if kind.is_valid() else {})
    context = {
        "record": record,
        "spot": spot,
        "name": paper.name_of(index, side),
        "item": item,
        "content": printed(item),
        "kind": kind,
        "choices": choices,
        "next": skip + api.OFFERED if len(choices) == api.OFFERED else 0,
        "back": back,
    }
    return render(request, "papers/swap.html", context)


@reader
def edit(request: Request, pk: UUID, index: int, side: int, is_edit: bool) -> HttpResponse:
    record = editable_paper(request, pk)
    spot, paper = spot_in(request, record, index, side)
    index, side = spot.index, spot.side
    place, name = paper.places[index], paper.name_of(index, side)
    item, back = place.sides[side], paper_url(record, spot.set, f"#q{index}-{side}")
    start = printed(item) if is_edit else Content(format=item.content.format)
    tags = {"chapter": item.candidate.chapter, "difficulty": item.candidate.difficulty}
    kind = KindForm(request.POST or None, _chapters(request, paper, index), "As it was", **tags)

    def save(content: Content, seen: str) -> str:
        check_still_there(request, item)
        api.put_own(
            record, request.user, spot, content, cast(bank.TagChanges, kind.cleaned_data), seen=seen, is_edit=is_edit
        )
        return back

    title = f"Edit {name}" if is_edit and not item.is_gap else f"Type your own {name}"
    start = replace(start, marks=paper.marks_of(place))
    return _editor(
        request, start, kind, save, record=record, title=title, back=back, of=_question_named(request) or item.id
    )


@reader
def alternative(request: Request, pk: UUID, index: int, side: int) -> HttpResponse:
    record = editable_paper(request, pk)
    spot, paper = spot_in(request, record, index, side)
    item, back = paper.places[spot.index].sides[spot.side], paper_url(record, spot.set, f"#q{spot.index}-{spot.side}")

    def save(content: Content, seen: str) -> str:
        check_still_there(request, item)
        api.put_alternative(record, request.user, spot, content, seen=seen)
        return back

    title = f"{paper.name_of(spot.index, spot.side)} for visually impaired candidates"
    start, of = item.vi_alternative or printed(item), _question_named(request) or item.id
    return _editor(request, start, Form(request.POST or None), save, record=record, title=title, back=back, of=of)


@reader
def add(request: Request, pk: UUID) -> HttpResponse:
    record = editable_paper(request, pk)
    paper = record.revision.content
    last = max(paper.items(), key=lambda item: item.version or 0)
    kind = KindForm(request.POST or None, _chapters(request, paper), "Work it out", chapter=last.candidate.chapter)

    def save(content: Content, seen: str) -> str:
        api.add_question(record, request.user, content, cast(bank.TagChanges, kind.cleaned_data), seen=seen)
        return _after_adding(request, record)

    start = Content(format=last.content.format, marks=last.content.marks)
    return _editor(request, start, kind, save, record=record, title="Add a question", back=paper_url(record), adds=True)


@teacher
def blank(request: Request) -> HttpResponse:
    heading = HeadingForm(request.POST or None, initial={"exam": bank.exam_named("CBSE"), "exam_type": "Class Test"})

    def save(content: Content, seen: str) -> str:
        exam_date = heading.cleaned_data["exam_date"]
        return _after_adding(
            request, api.start_by_hand(request.user, heading.blueprint(), content, exam_date=exam_date)
        )

    start, back = Content(format=Format.FILL_BLANK, marks=1), reverse("papers:new")
    return _editor(request, start, heading, save, title="Type a paper", back=back, adds=True)


def _after_adding(request: Request, record: models.Paper) -> str:
    return reverse("papers:add", args=[record.pk]) if "another" in request.POST else paper_url(record)


def _editor(
    request: Request, start: Content, extra: Form, save: Callable[[Content, str], str], **page: Any
) -> HttpResponse:
    """`save` gives the page to go to. When it refuses, what was typed stays."""
    form, record = QuestionForm(request.POST or None, content=start, with_tags=False), page.get("record")
    error, status = "", 200
    seen = request.POST.get("seen", record.revision.sha256 if record else "")
    if request.method == "POST":
        error, status = "Not saved yet. Mend what is marked below.", 422
        if all([form.is_valid(), extra.is_valid()]):
            try:
                return go_to(request, save(form.content(), seen))
            except api.Stale:
                error = "This paper changed while you were typing. Save again if you still want this."
                status, seen = 409, editable_paper(request, page["record"].pk).revision.sha256
            except bank.Refused as refusal:
                error = str(refusal)
    context = page | {"form": form, "extra": extra, "error": error, "seen": seen}
    return render(request, "papers/edit.html#form" if request.htmx else "papers/edit.html", context, status=status)


@teacher
@require_POST
def from_bank(request: Request) -> HttpResponse:
    """The ticked questions become a new paper, or join one that was also put together by hand."""
    ids = list(chosen_questions(request).order_by("pk").values_list("pk", flat=True)[: api.MAX_CHOSEN + 1])
    papers, choice = api.papers_by_hand(request.user), request.POST.get("paper", "")
    back = back_to(request, reverse("bank:list"))
    if ids and papers and not choice:
        return render(request, "papers/from_bank.html", {"ids": ids, "papers": papers, "back": back})
    try:
        if record := next((record for record in papers if str(record.pk) == choice), None):
            api.add_from_bank(record, request.user, ids)
        elif choice in ("", "new"):
            record = api.paper_of_questions(request.user, ids)
        else:
            raise bank.Refused("That paper can take no more questions. Choose another.")
    except bank.Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    return redirect(paper_url(record))
