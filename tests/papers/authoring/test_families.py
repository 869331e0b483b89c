from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

from papers.authoring.catalogue import all_families, families_for
from papers.authoring.chemistry import EQUATION, is_balanced, with_subscripts
from papers.authoring.family import SHORT, VERY_SHORT, Dice, Unsuitable
from papers.authoring.generate import content_of, generate, wording_of
from papers.authoring.skills import Skill, ask
from questionbank.content.draft import BLOOM_LEVELS, DIFFICULTIES, Format

from .examining import distinct_families, false_equalities, faults_in_print

SEEDS, PRINTED_SEEDS = 20, 2  # `python -m tests.checks.families` draws many more


def test_ids_are_unique_and_every_released_one_is_still_there():
    ids = [family.id for family in all_families()]
    released = (Path(__file__).parent / "released_ids.txt").read_text(encoding="utf-8").split()
    assert len(set(ids)) == len(ids) and set(released) <= set(ids)


def test_a_family_is_akin_to_one_that_is_akin_to_no_other():
    heads = {family.id for family in all_families() if not family.akin_to}
    assert {family.akin_to for family in all_families()} - heads == {""}


@pytest.mark.parametrize("family", distinct_families(), ids=lambda family: family.id)
def test_a_second_route_confirms_the_answer_and_the_question_is_fit_to_print(family):
    if family.is_fixed:
        assert list(faults_in_print(family, 0)) == []
        return
    questions = [family.draw(seed) for seed in range(SEEDS)]
    assert [question for question in questions if not question.confirmed][:1] == []
    assert len(set(map(wording_of, questions))) >= 3
    assert [fault for seed in range(PRINTED_SEEDS) for fault in faults_in_print(family, seed)] == []


def test_an_equation_that_does_not_balance_is_noticed():
    text = with_subscripts("First 2Pb(NO3)2 → 2PbO + 4NO2 + O2, and then H2 + O2 → H2O.")
    assert [is_balanced(equation) for equation in EQUATION.findall(text)] == [True, False]


def test_a_skill_of_one_step_is_asked_in_parts_for_more_marks_and_every_part_is_checked():
    def doubling(r):
        n = r(2, 9)
        return ask(f"Double {n}.", 2 * n, [100, 200, 300], f"${n} + {n} = {2 * n}$.", check=-1 if n == 7 else n + n)

    writers = Skill("doubling", (VERY_SHORT, SHORT), "easy", "apply", doubling).writers
    assert len(writers[VERY_SHORT](Dice(1)).steps) == 2
    drawn = []
    for seed in range(40):
        with suppress(Unsuitable):
            drawn.append(writers[SHORT](Dice(seed)))
    assert all(len(set(question.text.splitlines())) == 3 for question in drawn)
    assert {(question.confirmed, "7" in question.text) for question in drawn} == {(True, False), (False, True)}


def test_a_diagram_that_the_student_draws_is_only_in_the_scheme():
    (family,) = (family for family in families_for("Science", 10) if family.id == "science.optics.shaving_mirror")
    content = generate(family, 1).content
    assert [figure.type for figure in content.answer_figures()] == ["ray_diagram"]
    assert content.question_figures() == []


def test_a_false_line_of_working_is_noticed():
    assert list(false_equalities("So $x = 3 × 4 = 13$ and $2x = 24$.", {"x": 12})) == ["x = 3 × 4 = 13"]


def test_class_10_mathematics_has_every_chapter_format_and_difficulty():
    families = families_for("Mathematics", 10)
    assert len(families) >= 120
    assert len({(family.chapter, family.difficulty) for family in families}) == 14 * 3
    assert len({(family.format, family.difficulty) for family in families}) == 6 * 3
    assert len(families_for("Science", 10)) >= 20


def test_every_family_has_its_own_name_and_known_tags():
    families = all_families()
    assert len({family.id for family in families}) == len(families)
    assert all(family.difficulty in DIFFICULTIES and family.bloom_level in BLOOM_LEVELS for family in families)


@pytest.mark.parametrize("form", [Format.MCQ, Format.MCQ_ASSERTION_REASON])
def test_keys_are_spread_evenly(form):
    families = [family for family in families_for("Mathematics", 10) if family.format == form]
    seeds = range(800 // len(families))
    keys = Counter(content_of(family, family.draw(seed), seed).key for family in families for seed in seeds)
    assert all(0.2 < keys[letter] / keys.total() < 0.3 for letter in "ABCD")
