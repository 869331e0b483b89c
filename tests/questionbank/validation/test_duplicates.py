from dataclasses import replace

import pytest

from questionbank.content.draft import Content, Figure, Format
from questionbank.validation.duplicates.comparison import compare
from questionbank.validation.duplicates.fingerprint import Fingerprint
from questionbank.validation.text import embedding
from tests.support import parcha

COPY, MAYBE, CONFLICT = "DUPLICATE_QUESTION", "POSSIBLE_DUPLICATE", "KEY_CONFLICT"


def question(spec):
    """ "stem | answer, wrong, ..." is multiple choice; a stem alone is written."""
    text, _, options = spec.partition(" | ")
    if not options:
        return Content(text=text, format=Format.SHORT)
    return Content(text=text, options=dict(zip("ABCD", options.split(", "), strict=False)), key="A")


def code(first, second):
    one, other = Fingerprint(first), Fingerprint(second)
    forward, backward = compare(one, other), compare(other, one)
    assert (forward and forward.code) == (backward and backward.code)
    return forward and forward.code


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Which of these numbers is prime? | 7, 4, 6, 9", "Which of these numbers is prime? | 7, 9, 6, 4", COPY),
        ("Which of these numbers is prime? | 7, 4, 6, 9", "Which of these numbers is prime? | 23, 15, 21, 27", None),
        ("Choose the correct spelling | Hive, Hyve", "Choose the correct spelling | Nectar, Necter", None),
        (r"Find the zeroes of $x^{2}-\frac{1}{4}$.", "Find the zeroes of x² − 1/4", COPY),
        ("Find the zeroes of x² - 5x + 6.", "Find the zeroes of x² + 5x + 6.", None),
        ("Prove that √2 is irrational.", "Prove that √3 is irrational.", None),
        ("Halve the sum of 12 and 18. | 15, 30", "Past paper: 4. Halve the sum of 12 and 18. | 15, 30", MAYBE),
        ("Why do green leaves turn yellow in dry air?", "Also, 4) Why do green leaves turn yellow in dry air?", MAYBE),
        ("Find the HCF of 12 and 18. | 6, 3", "Find the HCF of 6, 12 and 18. | 6, 3", None),
        ("Find the HCF of 12 and 18.", "Find the LCM of 12 and 18.", None),
        ("Which insect is social? | Bee, Moth", "Which insect is not social? | Moth, Bee", None),
        ("The capital of Peru is: | Lima, Cusco", "Name the capital city of Peru. | Lima, Quito", MAYBE),
        ("The capital of Peru is: | Lima, Cusco", "The capital of Peru is: | Cusco, Lima", CONFLICT),
        ("The guild was founded in: | 1902, 1903", "The guild was founded in: | Lima, Cusco", None),
        ("Which river flows past Vienna? | Danube, Po", "Which river flows past Budapest? | Danube, Po", None),
        ("Trace a ray going from air to glass.", "Trace a ray going from glass to air.", None),
        ("پاكستان كا قومي پھول كيا ہے؟ | چنبیلی, گلاب", "پاکِستان کا قومی پھول کیا ہے | چنبیلی, گلاب", COPY),
        ("۱۲ کا نصف کتنا ہے؟ | ۶, ۴", "12 کا نصف کتنا ہے؟ | 6, 4", COPY),
    ],
)
def test_pairs_are_judged_by_wording_options_and_answer(first, second, expected):
    assert code(question(first), question(second)) == expected


def test_another_passage_or_figure_makes_another_question():
    base = question("What is the main idea of what you see?")
    assert code(replace(base, passage="Bees dance."), replace(base, passage="Rivers carve valleys.")) is None
    assert code(replace(base, figures=[Figure.of(b"1")]), replace(base, figures=[Figure.of(b"2")])) is None
    assert code(replace(base, figures=[Figure.of(b"1")]), replace(base, figures=[Figure.of(b"1")])) == COPY


def test_short_answers_conflict_by_value():
    half = Content(text="Halve the number 1.", format=Format.NUMERIC, accepted=["0.5"])
    assert code(half, replace(half, accepted=["1/2"])) == COPY
    assert code(half, replace(half, accepted=["2"])) == CONFLICT


def test_a_missing_or_damaged_model_is_reported_and_done_without(tmp_path, monkeypatch):
    monkeypatch.setenv("PARCHA_MODEL_DIR", str(tmp_path))
    assert "words alone" in parcha("model", "--check")
    (tmp_path / "onnx").mkdir()
    for name in embedding.FILES:
        (tmp_path / name).write_bytes(b"half a download")
    assert embedding.load_encoder() is None


@pytest.mark.parametrize(
    ("words", "code"),
    [("Find the value of x when 2x + 3 is equal to 11.", "POSSIBLE_DUPLICATE"), ("The question as printed", None)],
)
def test_two_crops_are_compared_by_the_words_behind_them_and_never_rejected(words, code):
    crops = (
        Content(f"![](figure:{n * 64})", figures=[Figure(n * 64, "text", words)], format=Format.SHORT) for n in "ab"
    )
    alike = compare(*map(Fingerprint, crops))
    assert (alike and alike.code) == code
