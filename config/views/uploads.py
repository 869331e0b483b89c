"""Taking an upload back, and deleting it. They are here because papers and audits are concerned too."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from papers import api as papers
from questionbank import api as bank
from questionbank.web.access import Request, requires
from review import api as review

uploader = requires("teacher", "reviewer")


@uploader
@require_POST
def take_back(request: Request, pk: int) -> HttpResponse:
    batch = get_object_or_404(bank.batches_controlled_by(request.user), pk=pk)
    try:
        with transaction.atomic():
            bank.take_back_upload(batch)
            papers.show_to_their_papers(batch.questions.all())
        messages.success(request, "It is no longer shared. Papers that already hold its questions keep them.")
    except bank.Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("uploads:detail", pk)


@uploader
@require_POST
def delete(request: Request, pk: int) -> HttpResponse:
    batch = get_object_or_404(bank.batches_controlled_by(request.user), pk=pk)
    try:
        with transaction.atomic():
            questions = bank.questions_to_delete(batch)
            in_papers, of_audit = papers.let_go_of(questions), review.let_go_of(batch, questions)
            bank.delete_upload(batch, pictures_in_use=in_papers, other_files=of_audit)
    except bank.Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("uploads:detail", pk)
    messages.success(request, f"{batch.title} and its questions have been deleted.")
    return redirect("uploads:list")
