import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from questionbank import api
from questionbank.base.errors import UnusableInput
from questionbank.models import Connections, Question, User
from tests.forms import filled
from tests.support import PASSWORD, mcq, parcha, store

FIRST = {"school": "Hill View", "username": "first", "password1": PASSWORD, "password2": PASSWORD}


def logs_in(client, username, password=PASSWORD):
    return client.post("/login/", {"username": username, "password": password}).status_code == 302


def test_the_first_account_has_every_role_and_its_link_works_once(client, db):
    link = f"/setup/{api.setup_token()}/"
    assert client.post("/setup/guess/", FIRST).status_code == 404
    client.post(link, FIRST | {"time_zone": "Asia/Karachi"})
    client.post(link, FIRST | {"username": "second"})
    user = User.objects.get()
    assert user.is_teacher and user.is_reviewer and user.is_admin and user.is_staff
    assert (api.school().name, api.school().time_zone) == ("Hill View", "Asia/Karachi")


def test_guessing_is_throttled_and_an_admin_can_be_rescued(client, admin):
    assert not any(logs_in(client, "admin", f"guess-{attempt}") for attempt in range(8))
    assert not logs_in(client, "admin")
    assert client.post("/admin/login/", {"username": "admin", "password": PASSWORD}).url.startswith("/login/")
    assert logs_in(client, "admin", parcha("rescue", "admin").strip())


def test_an_admins_reset_lets_a_throttled_teacher_in(client, admin, teacher):
    for _ in range(8):
        api.note_login("teacher", succeeded=False)
    client.force_login(admin)
    new = {"password1": "a-new-slate-7", "password2": "a-new-slate-7", "usable_password": "true"}
    client.post(f"/admin/questionbank/user/{teacher.pk}/password/", new)
    client.logout()
    assert logs_in(client, "teacher", "a-new-slate-7")


def test_a_password_can_be_changed(client, teacher):
    client.force_login(teacher)
    client.post(
        "/password/", {"old_password": PASSWORD, "new_password1": "a-new-slate-7", "new_password2": "a-new-slate-7"}
    )
    assert logs_in(client, "teacher", "a-new-slate-7")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_accounts_come_from_a_sheet_as_excel_saves_it(client, admin, encoding):
    sheet = "Staff list;;\r\n\r\nUser name;Name;Roles\r\n t1 ;Zoë One;\r\n;;\r\nr1;;Reviewer, Admin\r\n"
    client.force_login(admin)
    page = client.post(
        "/admin/questionbank/user/from-sheet/", {"file": SimpleUploadedFile("a.csv", sheet.encode(encoding))}
    )
    (teacher, password), (reviewer, _) = page.context["created"]
    assert (str(teacher), teacher.is_teacher, reviewer.is_teacher, reviewer.is_admin) == ("Zoë One", True, False, True)
    assert logs_in(client, "t1", password)


@pytest.mark.parametrize(("row", "said"), [("t1,", "Row 3: username"), ("t2,boss", "Row 3: 'boss' is not a role")])
def test_one_bad_row_adds_no_account(db, row, said):
    with pytest.raises(UnusableInput, match=said):
        api.create_accounts("a.csv", f"username,roles\nt1,teacher\n{row}".encode())
    assert not User.objects.exists()


def test_a_leaver_cannot_log_in_and_their_private_work_is_handed_over(client, admin, teacher, other_teacher):
    store(mcq("Which bee lays the eggs?"), actor=teacher, private=True)
    client.force_login(admin)
    client.post(f"/status/leavers/{teacher.pk}/", {"successor": other_teacher.pk})
    assert Question.objects.get().owner == other_teacher and not logs_in(client, "teacher")


def test_a_saved_key_is_never_shown_and_a_blank_keeps_it(client, admin):
    client.force_login(admin)
    page = client.get("/admin/questionbank/connections/", follow=True)
    url, form = page.request["PATH_INFO"], "//form[@id='connections_form']"
    client.post(url, filled(page, form, model_key="sk-very-secret"))
    page = client.get(url)
    client.post(url, filled(page, form, model_name="small"))
    assert Connections.objects.get().model_key == "sk-very-secret"
    assert (
        "very-secret" not in page.text + client.get(url.replace("change", "history")).text + client.get("/status/").text
    )
