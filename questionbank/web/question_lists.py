"""A list of questions: its pages, and what was ticked in it."""

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import QueryDict

from questionbank import api
from questionbank.forms.filters import BankFilters
from questionbank.models import Question

from .access import Request, whole_numbers

PAGE_SIZE = 25


def page_of(request: Request, questions: QuerySet[Question]) -> Page:
    """Pages over ids alone, then loads those rows: skipping over joined rows is slow deep in a large bank."""
    page = Paginator(questions.values_list("pk", flat=True), PAGE_SIZE).get_page(request.GET.get("page"))
    ids = list(page.object_list)
    rows = api.with_details(Question.objects.all()).in_bulk(ids)
    return Page([rows[pk] for pk in ids], page.number, page.paginator)


def chosen_questions(request: Request) -> QuerySet[Question]:
    """The ticked questions of a list, or all that match its filters."""
    visible = api.questions_visible_to(request.user)
    if not request.POST.get("bulk-everything"):
        return visible.filter(pk__in=whole_numbers(request.POST.getlist("question")))
    matching = BankFilters(QueryDict(request.POST.get("filters", "")), request.user).apply(visible)
    return matching & api.questions_editable_by(request.user) if request.POST.get("own") else matching
