"""Pages say what to do next."""

import pytest
from lxml import html

from questionbank import api
from questionbank.extraction import InputFile
from questionbank.models import Question
from tests.support import mcq, store

TYPED = b"1. The HCF of 12 and 18 is\nA. 2\nB. 3\nC. 6\nD. 36\nAnswer: C\n"


@pytest.mark.parametrize(
    ("exam", "grade", "is_told"), [("CBSE", None, True), ("CBSE", 10, False), ("PPSC", None, False)]
)
def test_an_upload_without_the_class_that_its_exam_needs_says_so(client, teacher, exam, grade, is_told):
    upload, scope = api.Upload(InputFile("quiz.txt", TYPED)), api.make_scope(exam, "Mathematics", grade)
    batch = api.import_now(upload, scope, api.Progress(), teacher)
    client.force_login(teacher)
    assert ("1 question has no class" in client.get(f"/uploads/{batch.pk}/").text) == is_told


@pytest.mark.parametrize(("back", "is_followed"), [("/papers/1/", True), ("//elsewhere.invalid/", False), ("", False)])
def test_cancelling_a_report_leads_back_and_never_off_the_site(client, teacher, back, is_followed):
    store(mcq("Which bee lays the eggs?"))
    client.force_login(teacher)
    question = f"/bank/{Question.objects.get().pk}/"
    page = html.fromstring(client.get(f"{question}report/", {"back": back}).text)
    assert page.xpath("//a[.='Cancel']/@href") == [back if is_followed else question]
