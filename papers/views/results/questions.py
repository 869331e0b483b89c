"""What the answers say of each question, and changing its key."""

from dataclasses import replace

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from papers import api
from papers.assembly.options import printed
from papers.assembly.paper import SET_NAMES
from papers.assembly.sets import all_sets
from papers.marking import wording
from papers.marking.analysis import ENOUGH_STUDENTS
from papers.marking.key import Question
from papers.views.access import reader
from questionbank import api as bank
from questionbank.content.draft import Content
from questionbank.web.access import Request

from .access import sitting_page, visible_sitting


@reader
def question_list(request: Request, pk: int) -> HttpResponse:
    results = api.Results(visible_sitting(request, pk))
    contents = {item.id: item.content for item in results.paper.revision.content.items()}
    rows = [
        {
            "figures": figures,
            "content": contents[figures.question.id],
            "suspect": results.suspects.get(figures.question.id),
            "facility": wording.of_facility(figures),
            "discrimination": wording.of_discrimination(figures),
        }
        for figures in sorted(results.questions, key=lambda figures: figures.question.id not in results.suspects)
    ]
    context = {
        "rows": rows,
        "enough": ENOUGH_STUDENTS,
        "reliability": wording.of_reliability(results.reliability, len(results.scores)),
    }
    return sitting_page(request, "questions", results, context)


@reader
def question(request: Request, pk: int, question_id: int) -> HttpResponse:
    sitting, id, error = visible_sitting(request, pk), str(question_id), ""
    if request.method == "POST":
        if not api.may_edit(request.user, sitting.paper):
            raise PermissionDenied("Only the paper’s author, or an admin, can change its key.")
        is_dropped, seen = "drop" in request.POST, request.POST.get("seen", "")
        try:
            letters = request.POST.getlist("key")
            change = api.change_key(sitting.paper, request.user, id, letters, is_dropped=is_dropped, seen=seen)
        except bank.Refused as refusal:
            error = str(refusal)
        else:
            messages.success(request, f"{change.text} Everyone has been scored again.")
            return redirect("papers:results", pk)
    results = api.Results(sitting)
    figures = next((one for one in results.questions if one.question.id == id), None)
    if figures is None:
        raise Http404
    own_set = all_sets(sitting.paper.revision.content)[SET_NAMES.index(figures.set_name)]
    item = next(item for place in own_set.places for item in place.sides if item.id == id)
    key_in_bank = api.keys_corrected_in_bank(sitting.paper).get(id)
    context = {
        "key_in_bank": key_in_bank and figures.question.shown(figures.question.printed_letter(key_in_bank)),
        "figures": figures,
        "question": figures.question,
        "content": _lettered(printed(item), figures.question),
        "suspect": results.suspects.get(id),
        "facility": wording.of_facility(figures),
        "discrimination": wording.of_discrimination(figures),
        "choices": [(choice, results.who_chose(figures.question, choice.letter)) for choice in figures.choices],
        "seen": api.ruling_shown(figures.question),
        "error": error,
    }
    return sitting_page(request, "question", results, context, status=409 if error else 200)


def _lettered(content: Content, question: Question) -> Content:
    """To be looked at, with the letters that the paper printed."""
    return replace(
        content,
        options=content.options and {question.shown(letter): text for letter, text in content.options.items()},
        key=content.key and question.shown(content.key),
        translation=content.translation and _lettered(content.translation, question),
    )
