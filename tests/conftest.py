import pytest

from config import installation
from questionbank.models import User
from tests.support import PASSWORD


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Every test starts from a new installation: the shipped exams, syllabi and policies.

    Tests that need real commits run `parcha` in processes of its own (tests/installation.py), since a
    transactional test would flush all this away.
    """
    with django_db_blocker.unblock():
        installation.prepare()


def account(name, **roles):
    return User.objects.create_user(name, password=PASSWORD, **{"is_teacher": False, **roles})


@pytest.fixture
def teacher(db):
    return account("teacher", is_teacher=True)


@pytest.fixture
def other_teacher(db):
    return account("other-teacher", is_teacher=True)


@pytest.fixture
def reviewer(db):
    return account("reviewer", is_reviewer=True)


@pytest.fixture
def admin(db):
    return account("admin", is_superuser=True)


@pytest.fixture
def other_reviewer(db):
    return account("other-reviewer", is_reviewer=True)
