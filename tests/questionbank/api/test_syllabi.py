import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from questionbank import api, shipped
from questionbank.api.syllabi.outlines import forget_examples, read_outline, syllabus_for
from questionbank.base.errors import UnusableInput
from questionbank.models import Syllabus, Topic
from questionbank.validation.tagging.outline import match_topic
from tests.support import run_jobs, store, written

pytestmark = pytest.mark.django_db
MATHS = {"exam": "CBSE", "subject": "Mathematics", "grade": 10}
LIST = "admin:questionbank_syllabus_changelist"


@pytest.mark.parametrize(("subject", "chapters"), [("Mathematics", 14), ("Science", 13), ("Social Science", 22)])
def test_class_10_units_add_up_to_the_board_paper(subject, chapters):
    outline = api.outline_for("CBSE", subject, 10)
    assert len({chapter.code for chapter in outline.chapters}) == chapters
    assert sum({chapter.unit: chapter.unit_marks for chapter in outline.chapters}.values()) == 80


@pytest.mark.parametrize(
    ("spelling", "code"),
    [("Linear Equations", "LIN"), ("3. polynomails", "POL"), ("A.P.", "AP"), ("circles", "CIR"), ("Calculus", None)],
)
def test_teachers_spellings_find_the_chapter(spelling, code):
    chapter = api.match_chapter(api.outline_for(**MATHS), spelling)
    assert (chapter and chapter.code) == code


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("LCM HCF", "HCF and LCM"),
        ("Zeros of Polynomial", "Zeroes of a Polynomial"),
        ("Finding Sum of First n Terms", "Sum of First n Terms of an AP"),
        ("Integration", None),
    ],
)
def test_teachers_spellings_find_the_topic(spelling, name):
    topic = match_topic(api.outline_for(**MATHS), spelling)
    assert (topic and topic.name) == name


def test_an_upgrade_updates_only_what_no_admin_has_touched(tmp_path, monkeypatch, django_assert_num_queries):
    def ship(chapter):
        entries = (f'[[syllabus]]\nname = "{name}"\nchapter = ["{chapter}"]\n' for name in ("Ants", "Bees", "Wasps"))
        (tmp_path / "insects.toml").write_text('exams = ["PPSC"]\n' + "".join(entries), encoding="utf-8")
        api.install_shipped()

    monkeypatch.setattr(shipped, "FOLDER", tmp_path)
    ship("Nests")
    api.paste_chapters(syllabus_for("PPSC", "Bees"), "Honey")
    syllabus_for("PPSC", "Wasps").delete()
    ship("Colonies")
    names = [[c.name for c in api.outline_for("PPSC", subject).chapters] for subject in ("Ants", "Bees")]
    assert names == [["Colonies"], ["Nests", "Honey"]] and syllabus_for("PPSC", "Wasps") is None
    with django_assert_num_queries(1):
        api.install_shipped()


def test_a_syllabus_survives_export_and_import():
    old = syllabus_for(**MATHS)
    [new] = api.import_syllabi("maths.json", api.export_syllabi([old]).replace(old.edition.encode(), b"Ours"))
    assert syllabus_for(**MATHS) == new != old and read_outline(new).chapters == read_outline(old).chapters
    assert api.import_syllabi("maths.json", api.export_syllabi([old])) == [old] == [syllabus_for(**MATHS)]


@pytest.mark.parametrize("data", [b"{", b"[]", b'{"exam_type": "PPSC", "subjects": [{"topics": 3}]}'])
def test_a_file_that_is_no_syllabus_is_named(data):
    with pytest.raises(UnusableInput, match=r"odd\.json"):
        api.import_syllabi("odd.json", data)


def test_an_admin_imports_a_file_and_its_chapters_keep_their_keywords(client, admin):
    client.force_login(admin)
    subjects = [{"name": "Islamiat", "topics": [{"name": "Pillars of Islam", "weight": 0.3}]}]
    file = SimpleUploadedFile(
        "s.json", json.dumps({"exam_type": "PPSC", "version": "9", "subjects": subjects}).encode()
    )
    page = client.post(reverse("admin:questionbank_syllabus_import"), {"file": file}, follow=True)
    [chapter] = api.outline_for("PPSC", "Islamic Studies").chapters
    assert "Islamic Studies (9)" in page.text and chapter.topics[0].keywords


def test_an_admin_pastes_a_syllabus_and_retags_the_bank(client, admin):
    client.force_login(admin)
    guessed, given = store(written("Why does a hive swarm?"), written("When will a swarm leave?", chapter="Honey"))
    form = {"exam": api.find_exam("PPSC").pk, "subject": guessed.subject_id, "is_current": "on"}
    form |= {"chapters-TOTAL_FORMS": 0, "chapters-INITIAL_FORMS": 0}
    pasted = "1. Honey\n2. The Colony\n  - Swarming: swarm, absconding"
    client.post(reverse("admin:questionbank_syllabus_add"), form | {"pasted": pasted})
    syllabus = syllabus_for("PPSC", "Beekeeping")
    client.post(reverse(LIST), {"action": "retag", "_selected_action": syllabus.pk})
    run_jobs()
    syllabus.chapters.get(name="The Colony").delete()
    guessed.refresh_from_db(), given.refresh_from_db()
    assert (guessed.chapter, guessed.topic, given.chapter) == ("The Colony", "Swarming", "Honey")


def test_a_copied_edition_waits_until_it_is_made_current(client, admin):
    client.force_login(admin)
    old = syllabus_for(**MATHS)
    page = client.post(reverse(LIST), {"action": "copy", "_selected_action": old.pk}, follow=True)
    copy = Syllabus.objects.latest("pk")
    assert "Real Numbers" in page.text and copy.chapters.count() == 14 and syllabus_for(**MATHS) == old


def test_a_new_keyword_is_used_at_once():
    assert store(written("Explain the sieve of Eratosthenes."), **MATHS)[0].chapter == ""
    topic = Topic.objects.get(name="HCF and LCM")
    topic.keywords += ", Eratosthenes"
    topic.save()
    assert store(written("Who was Eratosthenes?"), **MATHS)[0].chapter == "Real Numbers"


def test_peoples_tags_teach_the_tagger():
    lessons = {"Probability": "A roulette spinner has {} slots.", "Statistics": "A census covers {} towns."}
    store(*(written(text.format(n), chapter=name) for name, text in lessons.items() for n in range(6)), **MATHS)
    forget_examples()
    assert store(written("Will the roulette spinner stop on red?"), **MATHS)[0].chapter == "Probability"
    forget_examples()
