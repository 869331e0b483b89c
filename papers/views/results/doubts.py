"""The desk at which doubts are cleared."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from papers import api, models
from papers.views.access import reader
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.web.access import Request, repeatable, whole_number

from .access import sitting_page, visible_sitting

LAST_LETTER_KEY = "H"  # later letters are the desk's own keys


@repeatable()
@reader
def desk(request: Request, pk: int) -> HttpResponse:
    sitting = visible_sitting(request, pk)
    position, wanted, error = whole_number(request.POST.get("position", "")), "", ""
    action, _, value = request.POST.get("do", "").partition(":")
    try:
        if action == "skip":
            position += 1
        elif action == "undo":
            wanted = api.undo_decision(_decision(request, sitting, whole_number(value)))
        elif action:
            wanted = request.POST.get("doubt", "")
            _decide(request, sitting, action, value)
    except (bank.Refused, UnusableInput) as refusal:
        error = str(refusal)
    results = api.Results(sitting)
    ids = api.doubt_ids(results)
    position = ids.index(wanted) if wanted in ids else position % max(1, len(ids))
    context = {
        "case": api.case_of(results, ids[position]) if ids else None,
        "position": position,
        "error": error,
        "last": api.decisions_in(sitting).filter(by=request.user).last(),
        "last_letter_key": LAST_LETTER_KEY,
    }
    return sitting_page(request, "_desk" if request.htmx else "doubts", results, context, status=409 if error else 200)


def _decision(request: Request, sitting: models.Sitting, pk: int) -> models.Decision:
    if decision := api.decisions_in(sitting).filter(by=request.user, pk=pk).first():
        return decision
    raise bank.Refused("That has already been undone.")


def _decide(request: Request, sitting: models.Sitting, action: str, value: str) -> None:
    script_id, _, label = request.POST.get("doubt", "").partition("/")
    script = sitting.scripts.filter(pk=whole_number(script_id)).first()
    if script is None:
        raise bank.Refused("That sheet has been taken back.")
    if action == "answer":
        api.clear_answer(script, request.user, label, value)
        return
    with api.settling(script, request.user, seen=request.POST.get("hold", "")) as settling:
        match action:
            case "roll":
                settling.give_roll(request.POST.get("roll", ""))
            case "set":
                settling.give_set(value)
            case "add":
                settling.add_to_group()
            case "present":
                settling.count_empty()
            case "replace":
                settling.replace_earlier()
            case "other":
                settling.doubt_earlier_roll()
            case "not_theirs":
                settling.doubt_roll(request.POST.get("whose", ""))
            case "leave":
                settling.leave_out()
            case _:
                raise Http404


@reader
def picture(request: Request, pk: int, script_id: int) -> HttpResponse:
    script = get_object_or_404(visible_sitting(request, pk).scripts.exclude(picture=None), pk=script_id)
    return HttpResponse(api.picture_of(script, request.GET.get("part", "")), content_type="image/jpeg")
