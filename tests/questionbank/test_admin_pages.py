import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

from questionbank import api
from questionbank.models import Chapter, Syllabus, User
from tests.support import PASSWORD, as_

pytestmark = pytest.mark.django_db
SYLLABI = "/admin/questionbank/syllabus/"


def send(admin, **fields):
    scope = {"exam": api.find_exam("CBSE").pk, "grade": 9, "subject": "Acoustics"}
    return as_(admin).post(f"{SYLLABI}import/", scope | fields)


def test_the_template_imported_twice_makes_one_edition(admin):
    template = as_(admin).get(f"{SYLLABI}template/").getvalue()
    for _ in range(2):
        send(admin, file=SimpleUploadedFile("chapters.csv", template))
    chapters = Syllabus.objects.get(subject__name="Acoustics").chapters.all()
    assert [(chapter.name, chapter.topics.count()) for chapter in chapters] == [("Motion", 2), ("Sound", 0)]


def test_a_new_chapter_goes_last_with_a_code_and_a_name_of_its_own(admin):
    assert "two chapters called" in send(admin, pasted="1. Waves\n2. waves").text
    send(admin, pasted="1. Waves, echoes and beats\n2. Music")
    syllabus = Syllabus.objects.get(subject__name="Acoustics")
    Chapter(syllabus=syllabus, name="Noise").save()
    assert [chapter.code for chapter in syllabus.chapters.all()] == ["WAV", "MUS", "NOI"]
    with pytest.raises(ValidationError, match="already has"):
        Chapter(syllabus=syllabus, name="music").full_clean()


def test_usernames_ignore_case(client, teacher):
    assert client.post("/login/", {"username": "Teacher", "password": PASSWORD}).status_code == 302
    with pytest.raises(ValidationError, match="already"):
        User(username="TEACHER", password="x").full_clean()
