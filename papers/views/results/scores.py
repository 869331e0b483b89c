"""The merit list, one student, progress, and what can be made of them."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from papers import api
from papers.marking import scoring, wording
from papers.marking.rolls import roll_key
from papers.marking.scoring import Score
from papers.marking.work import written_answer
from papers.views.access import reader, teacher
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.web.access import Request
from questionbank.web.downloads import download

from . import charts
from .access import sitting_page, visible_sitting

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _score_of(results: api.Results, roll: str) -> Score:
    if score := results.score_of(roll):
        return score
    raise Http404


@reader
def overview(request: Request, pk: int) -> HttpResponse:
    sitting = visible_sitting(request, pk)
    api.learn_from(sitting)
    results = api.Results(sitting)
    context = {
        "rows": [(score, results.doubts_of(score.work)) for score in results.scores],
        "has_names": any(score.work.name for score in results.scores),
        "has_choices": any(score.choices for score in results.scores),
        "bars": charts.histogram(results.scores),
        "topics": api.topics_to_practise(results.scores),
        "reliability": wording.of_reliability(results.reliability, len(results.scores)),
        "upload": sitting.uploads.order_by("pk").last(),
        "corrected_in_bank": [results.key.questions[id] for id in api.keys_corrected_in_bank(sitting.paper)],
    }
    return sitting_page(request, "overview", results, context)


@reader
def student(request: Request, pk: int) -> HttpResponse:
    results = api.Results(visible_sitting(request, pk))
    if "roll" not in request.GET:
        return redirect("papers:results", pk)
    score = _score_of(results, request.GET["roll"])
    work, roll = score.work, roll_key(score.work.roll)
    lost = [attempt for attempt in scoring.marked_attempts(score) if attempt.lost_marks]
    progress = api.progress_over(api.run_of(results.sitting, request.user))
    own = progress.students.get(roll) if len(progress.sittings) > 1 else None
    questions = results.key.sets[work.set_name].questions
    typed = results.sitting.typed_marks.filter(roll_key=roll).select_related("by").order_by("pk")
    context = {
        "score": score,
        "lost": [(one.question, wording.of_loss(one, one.question.label in work.doubts)) for one in lost],
        "chapters": scoring.by_chapter([score]),
        "topics": api.topics_to_practise([score]),
        "scripts": results.sitting.scripts.filter(roll_key=roll, hold="").order_by("pk"),
        "decisions": api.decisions_in(results.sitting).filter(script__roll_key=roll),
        "typed": [(mark, written_answer(mark.answer, questions.get(mark.label))) for mark in typed],
        "papers": list(zip(progress.sittings, own.standings, progress.means, strict=True)) if own else [],
        "line": charts.line(own.percents) if own else [],
    }
    return sitting_page(request, "student", results, context)


@reader
def progress(request: Request, pk: int) -> HttpResponse:
    sitting = visible_sitting(request, pk)
    found = api.progress_over(api.run_of(sitting, request.user))
    context = {
        "progress": found,
        "papers": list(zip(found.sittings, found.means, strict=True)),
        "line": charts.line(found.means),
        "students": [(one, charts.line(one.percents)) for one in found.students.values()],
    }
    return sitting_page(request, "progress", api.Results(sitting), context)


@reader
def file(request: Request, pk: int, name: str) -> HttpResponse:
    results = api.Results(visible_sitting(request, pk))
    match name:
        case "merit-list.pdf":
            data = api.merit_pdf(results)
        case "slips.pdf":
            data = api.slips_pdf(results, _score_of(results, request.GET["roll"]) if "roll" in request.GET else None)
        case "results.xlsx":
            data = api.results_workbook(results)
        case "template.xlsx":
            data = api.marks_template(results)
        case _:
            raise Http404
    api.log_download(results.paper, request.user, f"the {name} of its results")
    return download(data, f"{str(results.sitting)[:40]} {name}", "application/pdf" if name.endswith(".pdf") else XLSX)


@teacher
@require_POST
def worksheet(request: Request, pk: int) -> HttpResponse:
    results = api.Results(visible_sitting(request, pk))
    scores = [_score_of(results, request.POST["roll"])] if "roll" in request.POST else results.scores
    try:
        return redirect("job", api.start_worksheet(request.user, results.paper, scores).pk)
    except (bank.Refused, UnusableInput) as refusal:
        messages.error(request, str(refusal))
        return redirect("papers:results", pk)
