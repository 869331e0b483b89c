"""The page that exports questions, of the bank or of a paper."""

from collections.abc import Callable, Sequence

from django.http import HttpResponse
from django.shortcuts import render

from questionbank import exchange
from questionbank.content.draft import Draft

from .access import Request
from .downloads import download

IDS_SHOWN = 30


def export_page(
    request: Request, title: str, count: int, drafts: Callable[[], Sequence[Draft]], name: str, *, unready: int = 0
) -> HttpResponse:
    """Gives the file at once if its format loses nothing, and otherwise says first what it would lose."""
    form, lost = request.POST.get("format", ""), {}
    if form in exchange.FORMATS and count:
        chosen = drafts()
        if request.POST.get("accepted") != form:
            lost = exchange.losses(chosen, form)
        if not lost:
            return download(exchange.write(chosen, form), f"{name}.{exchange.FORMATS[form].extension}")
    losses = [(text, len(ids), ids[:IDS_SHOWN]) for text, ids in lost.items()]
    context = {"title": title, "count": count, "formats": exchange.FORMATS, "chosen": form or "docx", "losses": losses}
    return render(request, "questionbank/export.html", context | {"unready": unready})
