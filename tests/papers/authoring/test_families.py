import os
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from papers.authoring.catalogue import all_families, families_for
from papers.authoring.checks import about, near
from papers.authoring.generate import CASE_PARTS, content_of, step_marks, wording_of
from papers.authoring.notation import FORMULA, NotANumber, value
from papers.diagrams.drawing import lay_out
from questionbank.content.draft import BLOOM_LEVELS, DIFFICULTIES, Format
from questionbank.validation.rules.completeness import completeness_findings
from questionbank.validation.rules.quality import quality_findings

SEEDS = int(os.environ.get("PARCHA_FAMILY_SEEDS", 200))
STEPS = {Format.VERY_SHORT: (2, 3), Format.SHORT: (3, 5), Format.LONG: (5, 10)}
every_family = pytest.mark.parametrize("family", all_families(), ids=lambda family: family.id)


def test_ids_are_unique_and_every_released_one_is_still_there():
    ids = [family.id for family in all_families()]
    released = (Path(__file__).parent / "released_ids.txt").read_text(encoding="utf-8").split()
    assert len(set(ids)) == len(ids) and set(released) <= set(ids)
    assert {family.akin_to for family in all_families()} <= {"", *ids}


def false_equalities(step, given):
    """Those in a line of working whose sides can both be worked out, and differ."""
    for formula in FORMULA.findall(step):
        for chain in re.split(r"[≠<>≤≥⇒]", formula):
            sides = []
            for side in re.split(r"[=≈]", chain):
                try:
                    sides.append(value(side, **given))
                except NotANumber:
                    continue
            if not all((about if "≈" in chain else near)(*pair) for pair in pairwise(sides)):
                yield chain


@every_family
def test_a_second_route_confirms_the_answer_and_no_other_option(family):
    questions = [family.draw(seed) for seed in range(SEEDS)]
    assert [question for question in questions if not question.confirmed][:1] == []
    assert len(set(map(wording_of, questions))) >= 4


@every_family
def test_the_working_is_true_and_the_question_is_fit_to_print(family):
    for seed in range(SEEDS // 25):
        question = family.draw(seed)
        content = content_of(family, question, seed)
        assert completeness_findings(content) + quality_findings(content) == []
        assert not re.search(r"Fraction|None|\{\}|\d\.\d{6}|\+ -|- -|\b1 (?:hours|minutes)", " ".join(content.texts()))
        for part in (question, *question.parts):
            given = {"π": 22 / 7} if "22/7" in question.text else {"π": 3.14} if "3.14" in question.text else {}
            assert [false for step in part.steps for false in false_equalities(step, given | question.given)] == []
        for part, (_, marks, _) in zip(question.parts, CASE_PARTS, strict=False):
            assert all(step_marks(part.steps, marks))
        fewest, most = STEPS.get(family.format, (0, 1))
        assert fewest <= len(question.steps) <= most
        assert bool(question.spoken) == bool(re.search(r"\b(figure|chart|histogram)\b", question.text))
        assert not question.figure or lay_out(question.figure).crowded == []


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
