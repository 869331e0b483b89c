"""Accounts: the first one, many from a sheet, and slowing down the guessing of passwords."""

import secrets
from datetime import timedelta
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from questionbank.base.decoding import read_text
from questionbank.base.errors import Refused, UnusableInput
from questionbank.exchange.sheets.grid import Grid, Row, from_csv
from questionbank.models import Batch, LoginFailure, Question, School, User

MAX_FAILURES, FAILURE_WINDOW = 8, timedelta(minutes=15)
ROLES = {"teacher": "is_teacher", "reviewer": "is_reviewer", "admin": "is_superuser"}
MAX_ACCOUNTS_AT_ONCE = 500
_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike on paper


def setup_token() -> str | None:
    """The secret of the link that creates the first account; None once there is one."""
    return None if User.objects.exists() else salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]


@transaction.atomic
def create_first_account(
    username: str, password: str, school_name: str, time_zone: str = "", backup_folder: str = ""
) -> User:
    school = School.objects.select_for_update().get(pk=1)
    if User.objects.exists():
        raise Refused("The first account already exists. Log in instead.")
    school.name, school.backup_folder = school_name, backup_folder
    school.time_zone = time_zone if time_zone in available_timezones() else school.time_zone
    school.save()
    return User.objects.create_user(username, password=password, is_teacher=True, is_reviewer=True, is_superuser=True)


def account_named(username: str) -> User | None:
    """Case is ignored, except between two accounts of an earlier release that differ in nothing else."""
    alike = [user for user in User.objects.all() if user.username.casefold() == username.casefold()]
    return next((user for user in alike if user.username == username or len(alike) == 1), None)


def login_is_throttled(username: str) -> bool:
    recent = LoginFailure.objects.filter(username=username.casefold()[:150], at__gte=timezone.now() - FAILURE_WINDOW)
    return recent.count() >= MAX_FAILURES


def note_login(username: str, *, succeeded: bool) -> None:
    if succeeded:
        LoginFailure.objects.filter(username=username.casefold()[:150]).delete()
    else:
        LoginFailure.objects.filter(at__lt=timezone.now() - FAILURE_WINDOW).delete()
        LoginFailure.objects.create(username=username.casefold()[:150])


def new_password() -> str:
    return "-".join("".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(4)) for _ in range(3))


@transaction.atomic
def restore_admin(username: str) -> str:
    """Makes this account, new or not, an active admin. Returns its new password."""
    user, password = account_named(username) or User(username=username), new_password()
    user.is_active = user.is_superuser = True
    user.set_password(password)
    _save_checked(user, username)
    note_login(username, succeeded=True)
    return password


def create_accounts(name: str, data: bytes) -> list[tuple[User, str]]:
    """From a sheet with the columns username, name, email and roles: all of them, or none. Returns their passwords."""
    users = [(row_number, _account(row, row_number), new_password()) for row_number, row in _rows(name, data)]
    for _, user, password in users:
        user.set_password(password)  # slow on purpose, so done before the transaction
    with transaction.atomic():
        for row_number, user, _ in users:
            _save_checked(user, f"Row {row_number}")
    return [(user, password) for _, user, password in users]


def _rows(name: str, data: bytes) -> list[tuple[int, dict[str, str]]]:
    """Each with its number, and its cells by heading."""
    grid = from_csv(name, read_text(name, data), worth=lambda grid: _heading_row(grid) is not None)
    heading_row = grid and _heading_row(grid)
    if not grid or not heading_row:
        raise UnusableInput(f'{name} has no column called "username".')
    body = [row for row in grid.rows if row.number > heading_row.number]
    if len(body) > MAX_ACCOUNTS_AT_ONCE:
        raise UnusableInput(f"{name} has more than {MAX_ACCOUNTS_AT_ONCE} accounts. Split it.")
    headings = _headings(heading_row)
    return [(row.number, dict(zip(headings, (cell.text for cell in row.cells), strict=False))) for row in body]


def _heading_row(grid: Grid) -> Row | None:
    return next((row for row in grid.rows if "username" in _headings(row)), None)


def _headings(row: Row) -> list[str]:
    return [cell.text.casefold().replace(" ", "").replace("-", "").removesuffix("s") for cell in row.cells]


def _account(row: dict[str, str], row_number: int) -> User:
    roles = "".join(c if c.isalpha() else " " for c in row.get("role", "").casefold()).split() or ["teacher"]
    if unknown := set(roles) - set(ROLES) - {"and"}:
        raise UnusableInput(f"Row {row_number}: {min(unknown)!r} is not a role. Use teacher, reviewer or admin.")
    first, _, last = (row.get("name") or row.get("fullname", "")).partition(" ")
    flags = {flag: role in roles for role, flag in ROLES.items()}
    return User(username=row.get("username", ""), first_name=first, last_name=last, email=row.get("email", ""), **flags)


def _save_checked(user: User, where: str) -> None:
    try:
        user.full_clean()
    except ValidationError as error:
        problems = "; ".join(f"{field}: {' '.join(texts)}" for field, texts in error.message_dict.items())
        raise UnusableInput(f"{where}: {problems}") from error
    user.save()


@transaction.atomic
def deactivate(leaver: User, successor: User) -> None:
    User.objects.filter(pk=leaver.pk).update(is_active=False)
    for question in Question.objects.filter(viewers=leaver):
        question.viewers.add(successor)
    Question.objects.filter(owner=leaver).update(owner=successor)
    Batch.objects.filter(owner=leaver).update(owner=successor)
