import pytest

from questionbank import api, shipped
from questionbank.models import Question, Subject, Syllabus
from tests.support import store, written

pytestmark = pytest.mark.django_db


def test_an_upgrade_adds_new_lists_but_brings_back_no_subject_that_was_removed(tmp_path, monkeypatch):
    def ship(file, grade, *subjects):
        entries = (f'[[syllabus]]\nname = "{name}"\nclass = {grade}\nchapter = ["One"]\n' for name in subjects)
        (tmp_path / file).write_text('exams = ["CBSE"]\n' + "".join(entries), encoding="utf-8")
        api.install_shipped()

    monkeypatch.setattr(shipped, "FOLDER", tmp_path)
    ship("first.toml", 1, "Ants", "Bees")
    for subject in Subject.objects.filter(name__in=["Bees", "Hindi"]):
        Syllabus.objects.filter(subject=subject).delete()
        subject.delete()
    ship("second.toml", 2, "Ants", "Bees", "Hindi", "Wasps")
    assert [name for name in ("Ants", "Bees", "Hindi", "Wasps") if api.outline_for("CBSE", name, 2)] == [
        "Ants",
        "Wasps",
    ]


def test_a_word_of_a_storys_title_does_not_file_a_grammar_question_under_it():
    assert "The Chair" in [chapter.name for chapter in api.outline_for("CBSE", "English", 6).chapters]
    store(written("Change into the plural: The chair is broken.", chapter=""), exam="CBSE", subject="English", grade=6)
    assert Question.objects.get().chapter == ""
