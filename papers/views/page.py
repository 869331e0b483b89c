"""What a paper's page shows."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from papers import api, models
from papers.assembly.derived import NAMES
from papers.assembly.paper import SET_NAMES, PaperContent
from papers.assembly.sets import all_sets, labels
from papers.assembly.validator import competency_share, lacks_answer, shares, validate
from papers.diagrams.record import svg_urls
from papers.forms.quick import level_of
from papers.rendering import compose, preview
from papers.rendering.document import Document
from questionbank.content.words import LANGUAGE_NAMES
from questionbank.models import User
from questionbank.templatetags.parcha import figure_url
from questionbank.web.access import Request

from .access import paper_url
from .files import file_rows

State = models.Paper.State
DRAFT_STATES = (State.PREVIEW, State.FINAL_CHOICE)
SAVE_COMMENTS = ("comment", "comment-on", "return", "submit")  # the buttons that save all that is typed


def page_context(request: Request, record: models.Paper, set_index: int, done: str = "") -> dict[str, Any]:
    """`done` is the action that has just worked. What was typed or ticked for any other is kept."""
    whole, user = api.as_printed(record), request.user
    paper = all_sets(whole)[set_index]
    has_sets, is_approved = whole.set_count > 1, record.state == State.APPROVED
    label = f"Set {SET_NAMES[set_index]}" if has_sets else ""
    layout = replace(api.layout_for(record), columns=1)
    document = compose.question_paper(paper, api.letterhead_for(whole), layout, label)
    comments = _comments(record, paper)
    pieces = _pieces(request, record, paper, document, comments, set_index=set_index, done=done)
    series = api.series_name(user, record.series) if record.series and is_approved else ""
    return {
        "record": record,
        "paper": paper,
        "header": document.header,
        "pieces": pieces,
        "set": set_index,
        "has_large_print": any(item.vi_alternative for item in whole.items()),
        "sets": SET_NAMES[: whole.set_count] if has_sets else "",
        "here": paper_url(record, set_index),
        **_rights(user, record, set_index),
        "comments": comments[""],
        "limit": api.paper_settings().attempt_limit,
        "obstacles": api.obstacles(record) if record.is_open else [],
        "warnings": validate(replace(paper, parallels=())).warnings,
        "unanswered": [piece for piece in pieces if piece.get("lacks_answer")],
        "corrected": [piece for piece in pieces if piece.get("correction")],
        "unchanged": len(list(whole.items())) - len(_just_changed(record)),
        "charts": _charts(paper),
        "files": file_rows(record) if is_approved else [],
        "stock": api.stock_for(user, whole.blueprint, series, record.bank_only) if series else None,
        "series": series,
        "pdf": _pdf_of(record, SET_NAMES[set_index] if has_sets else "") if is_approved else None,
        "next_test": _next_test(whole, series) if is_approved else "",
        "untranslated": _untranslated(whole) if record.is_open else [],
        "gaps": len(whole.gaps()),
        "waiting_drafts": len(api.undecided(api.waiting_drafts(record, user))) if record.is_open else 0,
        "feedback": "" if done == "send-back" else request.POST.get("feedback", ""),
        "comment": "" if done in SAVE_COMMENTS else request.POST.get("comment", ""),
    }


def _untranslated(paper: PaperContent) -> list[dict[str, Any]]:
    lacking = api.untranslated(paper)
    by_language = ((code, [own for own in lacking if own.language == code]) for code in paper.languages)
    return [
        {
            "language": LANGUAGE_NAMES[code],
            "names": [question.name for question in own],
            "can_be_added": any(question.can_be_added for question in own),
        }
        for code, own in by_language
        if own
    ]


def _pdf_of(record: models.Paper, set_name: str) -> models.File | None:
    return record.approval.files.filter(kind="paper", set_name=set_name, name__endswith=".pdf").first()


def _next_test(paper: PaperContent, series: str) -> str:
    """The quick test's form, filled in as for this one."""
    blueprint = api.with_names_of_today(paper.blueprint)
    if blueprint.is_worksheet or paper.total_marks > api.SHORT_TEST:
        return ""
    chosen = {"level": level_of(blueprint.exam, blueprint.grade), "subject": blueprint.subject, "series": series}
    rest = {"marks": round(paper.total_marks), "chapters": list(blueprint.scope)}
    return f"{reverse('papers:quick')}?{urlencode(chosen | rest, doseq=True)}"


def _rights(user: User, record: models.Paper, set_index: int) -> dict[str, object]:
    moderators = list(api.moderators_of(record))
    is_author, is_draft = api.may_edit(user, record), record.state in DRAFT_STATES
    has_own_questions = set_index == 0 or bool(record.revision.content.parallels)
    return {
        "is_author": is_author,
        "is_draft": is_draft,
        "can_edit": is_author and is_draft and has_own_questions,
        "can_moderate": record.state == State.SUBMITTED and (user in moderators or user.is_admin),
        "can_comment": record.is_open
        and bool(moderators or not is_author or not is_draft or record.shared_with.exists()),
        "moderators": moderators,
    }


def _comments(record: models.Paper, paper: PaperContent) -> dict[str, list[models.Comment]]:
    """By their question's id. Those on the whole paper, or on a question that has left it, are under ""."""
    comments = defaultdict(list)
    now_is = {id: item.id for item in paper.items() for id in (*item.earlier_ids, item.id)}
    for comment in record.comments.select_related("author"):
        comments[now_is.get(str(comment.question_id), "")].append(comment)
    return comments


def _just_changed(record: models.Paper) -> set[str]:
    if record.state not in DRAFT_STATES:
        return set()
    return {change["after"]["id"] for change in record.revision.changes if change["after"]}


def _pieces(
    request: Request,
    record: models.Paper,
    paper: PaperContent,
    document: Document,
    comments: dict[str, list[models.Comment]],
    *,
    set_index: int,
    done: str,
) -> list[dict[str, Any]]:
    """The preview from top to bottom. A question comes with all that stands beside it."""
    corrections = {str(c.question_id): c.what for c in api.corrections(models.Paper.objects.filter(pk=record.pk))}
    changed, names, links = _just_changed(record), labels(record.revision.content), _links(record, set_index)
    ticked = [] if done == "send-back" else request.POST.getlist("tick")
    drawn = svg_urls(figure for item in paper.items() for figure in item.content.figures)
    pieces = []
    for piece in preview.pieces(paper, document, lambda sha256: drawn.get(sha256) or figure_url(sha256)):
        shown = dict(vars(piece))
        if item := piece.item:
            shown |= {
                **_place(paper, piece.index, piece.side),
                "links": links(piece.index, piece.side, item.id),
                "label": names.get(item.id),
                "comments": comments[item.id],
                "typed": "" if done in SAVE_COMMENTS else request.POST.get(f"comment-{item.id}", ""),
                "correction": corrections.get(item.id),
                "is_changed": item.id in changed,
                "is_ticked": item.id in ticked,
                "unsettled": [(what, NAMES[what]) for what in item.unsettled] if record.is_open else [],
                "lacks_answer": lacks_answer(item.content) and not item.is_gap,
            }
        pieces.append(shown)
    return pieces


def _links(record: models.Paper, set_index: int) -> Callable[[int, int, str], dict[str, str]]:
    """Each route is looked up once, with numbers that are then replaced: a long paper has 600 such links."""
    back = urlencode({"back": paper_url(record, set_index)})
    forms = ("swap", "edit", "own", "figure", "alternative")
    urls = {name: f"{reverse(f'papers:{name}', args=[record.pk, 1, 2])}?set={set_index}&of=" for name in forms}
    urls |= {"source": reverse("bank:question", args=[3]), "report": f"{reverse('bank:report', args=[3])}?{back}"}
    return lambda index, side, id: {
        name: url.replace("/1/2/", f"/{index}/{side}/") + id if name in forms else url.replace("/3/", f"/{id}/")
        for name, url in urls.items()
    }


def _place(paper: PaperContent, index: int, side: int) -> dict[str, Any]:
    place, addresses = paper.places[index], [None, *(place.address for place in paper.places), None]
    return {
        "name": paper.name_of(index, side),
        "locked": place.locked,
        "marks": paper.marks_of(place),
        "can_rise": addresses[index] == place.address,
        "can_fall": addresses[index + 2] == place.address,
    }


def _charts(paper: PaperContent) -> list[dict[str, Any]]:
    titles = {"difficulty": "Difficulty", "chapter": "Chapters", "cognitive": "Levels of thinking"}
    charts = []
    for by, title in titles.items():
        bars = [*shares(paper, by), competency_share(paper)] if by == "cognitive" else shares(paper, by)
        top = 1.1 * max(max(bar.percent, bar.target or 0) for bar in bars)
        rows = [
            vars(bar)
            | {
                "name": bar.name if by == "chapter" else bar.name.replace("_", ", ").capitalize(),
                "length": round(100 * bar.percent / top),
                "mark": round(100 * (bar.target or 0) / top),
            }
            for bar in bars
        ]
        charts.append({"title": title, "rows": rows})
    return charts
