import pytest
from django.db import transaction

from papers import api, models
from tests.conftest import account
from tests.papers.results.support import approved_paper, fill_bank


@pytest.fixture(scope="module")
def approved(django_db_setup, django_db_blocker):
    """Twenty choices with negative marking and two long answers, in two sets."""
    with django_db_blocker.unblock(), transaction.atomic():
        fill_bank()
        yield approved_paper(account("author", is_teacher=True)).pk
        transaction.set_rollback(True)


@pytest.fixture
def paper(approved, db):
    return models.Paper.objects.get(pk=approved)


@pytest.fixture
def sitting(paper):
    return api.start_sitting(paper, None, paper.owner)
