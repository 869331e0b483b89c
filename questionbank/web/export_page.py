"""The page that exports questions, of the bank or of a paper."""

from collections.abc import Callable, Sequence
from functools import cache

from django.http import HttpResponse
from django.shortcuts import redirect, render

from questionbank import exchange
from questionbank.content.draft import Draft
from questionbank.models import Job

from .access import Request
from .downloads import download

IDS_SHOWN = 30


def export_page(
    request: Request,
    title: str,
    count: int,
    drafts: Callable[[], Sequence[Draft]],
    name: str,
    *,
    unready: int = 0,
    later: Callable[[str, str], Job] | None = None,
) -> HttpResponse:
    """Gives the file at once if its format loses nothing, and otherwise says first what it would lose.

    `later` starts a job that writes it instead, given the format and the file's name.
    """
    form, lost = request.POST.get("format", ""), {}
    if form in exchange.FORMATS and count:
        chosen, file_name = cache(drafts), f"{name}.{exchange.FORMATS[form].extension}"
        if request.POST.get("accepted") != form and exchange.FORMATS[form].lacks:
            lost = exchange.losses(chosen(), form)
        if not lost:
            return (
                redirect("job", later(form, file_name).pk)
                if later
                else download(exchange.write(chosen(), form), file_name)
            )
    losses = [(text, len(ids), ids[:IDS_SHOWN]) for text, ids in lost.items()]
    context = {"title": title, "count": count, "formats": exchange.FORMATS, "chosen": form or "docx", "losses": losses}
    return render(request, "questionbank/export.html", context | {"unready": unready})
