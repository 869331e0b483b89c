"""What an admin with no other role is shown."""

import io

from django.contrib import admin as django_admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html
from PIL import Image

from questionbank import api
from questionbank.models import Syllabus
from tests.forms import filled


def test_the_admin_page_leads_to_every_setting_and_each_leads_back(client, admin):
    client.force_login(admin)
    front = client.get("/admin/", follow=True)
    assert front.request["PATH_INFO"] == "/status/"
    for model in django_admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        page = client.get(url, follow=True).text
        assert f'href="{url}"' in front.text and 'href="/status/"' in page and "<h1>Select" not in page


def test_a_password_is_set_from_the_account_with_no_talk_of_hashes(client, admin, teacher):
    client.force_login(admin)
    url = f"/admin/questionbank/user/{teacher.pk}/password/"
    account, page = client.get(url.replace("password", "change")), client.get(url)
    assert f'href="{url}"' in account.text and "salt" not in account.text and "LDAP" not in page.text
    assert "too common" in client.post(url, filled(page, password1="password", password2="password")).text
    client.post(url, filled(page, password1="a-new-slate-7", password2="a-new-slate-7"))
    assert client.login(username="teacher", password="a-new-slate-7")


def test_saving_an_account_keeps_its_password_and_an_admins_own_powers(client, admin):
    client.force_login(admin)
    url = f"/admin/questionbank/user/{admin.pk}/change/"
    client.post(url, filled(client.get(url), is_teacher="on"))
    assert "Teacher, admin" in client.get("/admin/questionbank/user/").text


def test_the_only_teacher_leaving_is_told_who_can_take_over(client, admin, teacher):
    client.force_login(admin)
    assert "no other teacher" in client.get(f"/status/leavers/{teacher.pk}/").text


def test_a_saved_logo_is_shown(client, admin):
    client.force_login(admin)
    page, logo = client.get("/admin/questionbank/school/", follow=True), io.BytesIO()
    Image.new("RGB", (40, 40), "navy").save(logo, "PNG")
    data = filled(page, new_logo=SimpleUploadedFile("logo.png", logo.getvalue()))
    saved = client.post(page.request["PATH_INFO"], data, follow=True).text
    assert "Saved." in saved and f'<img src="/bank/figures/{api.school().logo_id}"' in saved


def test_the_boxes_of_a_syllabus_are_named_for_a_screen_reader(client, admin):
    client.force_login(admin)
    page = html.fromstring(client.get(f"/admin/questionbank/syllabus/{Syllabus.objects.first().pk}/change/").text)
    boxes = page.xpath("//tr[@id='chapters-0']//input[@type!='hidden']")
    assert [box.get("aria-label") for box in boxes] == ["Position", "Name", "Code", "Unit", "Unit marks", "Delete"]


def test_the_end_of_the_log_is_shown_as_text(client, admin, settings, tmp_path):
    settings.PARCHA_HOME = tmp_path
    (tmp_path / "parcha.log").write_bytes(b"long ago\n" + b"." * 30_000 + b"\xff ERROR <b>just now</b>")
    client.force_login(admin)
    page = client.get("/status/").text
    assert "ERROR &lt;b&gt;just now" in page and "long ago" not in page
