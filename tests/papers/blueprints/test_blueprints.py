import json

import pytest
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st

from papers import api
from papers.blueprints.checks import check_blueprint
from papers.blueprints.policy import BOARD_FORMATS, MODES, Policy, read_policy
from papers.blueprints.presets import PRESETS
from papers.blueprints.reading import as_stated, read_blueprint
from papers.blueprints.writing import write_blueprint
from questionbank.base.errors import UnusableInput
from tests.papers.support import blueprint
from tests.support import parcha


def checked(data):
    return api.check_blueprint(read_blueprint(data))


def checked_against(data, policy):
    return check_blueprint(read_blueprint(data), policy)


def file_with(section=None, **top):
    data = write_blueprint(blueprint())
    data["sections"][0] |= section or {}
    return data | top


def scope(**chapters):
    return {"chapters": [{"chapter_name": name, "topics": topics} for name, topics in chapters.items()]}


FAULTS = {
    "QUESTION_FORMAT_WHITELIST": file_with({"question_format": "TRUE_FALSE"}),
    "INTERNAL_CHOICE_ARITHMETIC": file_with({"internal_choice": {"type": "EITHER_OR", "provided": 2, "attempt": 6}}),
    "SYLLABUS_SCOPE_ENFORCEMENT": file_with(syllabus_scope=scope(Circles=[])),
    "TOPIC_SCOPE_ENFORCEMENT": file_with({"topic_focus": ["Mean"]}, syllabus_scope=scope(Circles=["Tangents"])),
}


@pytest.mark.parametrize("shape", ["1.0", "1.1"])
@pytest.mark.parametrize("key", PRESETS)
def test_every_preset_is_valid_and_survives_both_file_shapes(db, key, shape):
    preset = api.preset_blueprint(key)
    data = json.loads(json.dumps(write_blueprint(preset, shape)))
    assert read_blueprint(data).blueprint == preset
    report = checked(data)
    assert report.errors == [] and "syllabus has no chapter" not in str(report.warnings)
    assert preset.total_marks == {"board": 80}.get(key.partition("-")[0], preset.total_marks)


@pytest.mark.parametrize("check", FAULTS)
def test_a_strict_fault_is_an_error_a_warning_or_nothing_by_mode(check):
    strict, advisory, disabled = (checked_against(FAULTS[check], Policy(mode, formats=BOARD_FORMATS)) for mode in MODES)
    assert not strict.valid and strict.details["strict_checks_failed"] == [check]
    assert advisory.valid and check in [problem.check for problem in advisory.warnings]
    assert (
        disabled.valid
        and disabled.details["strict_checks_failed"] == disabled.details["advisory_checks_warnings"] == []
    )


@pytest.mark.parametrize("mode", MODES)
def test_sections_must_add_up_in_every_mode(mode):
    [error] = checked_against(file_with({"marks_per_question": 2}), Policy(mode)).errors
    assert error.field == "metadata.total_marks" and "Set the total to 31" in error.message


def test_an_error_names_the_field_and_the_fix():
    errors = checked_against(file_with({"questions_provided": "many"}, schema_version="9"), Policy()).errors
    assert list(map(str, errors[:2])) == [
        'schema_version: is 9. Set it to "1.0" or "1.1".',
        "sections[0].questions_provided: is many. Give a whole number from 1 to 500.",
    ]


def test_a_surplus_in_the_choice_is_ors_and_any_n_of_m_counts_n():
    either = file_with({"internal_choice": {"type": "any_n_out_of_m", "provided": 8, "attempt": 6}})
    any_four = file_with({"questions_attempt": 4})
    slots = [read_blueprint(data).blueprint.sections[0].slots[0] for data in (either, any_four)]
    assert [(slot.count, slot.alternatives, slot.total) for slot in slots] == [(6, 2, 6), (6, 0, 4)]


def test_a_teachers_names_are_matched_to_the_syllabus_or_warned_of(db):
    report = checked(file_with(syllabus_scope=scope(polynomial=["Zeros of Polynomial"], Circles=["Kites"])))
    assert report.valid and list(report.resolved.scope) == ["Polynomials", "Circles"]
    assert "Zeroes" in report.resolved.scope["Polynomials"][0]
    assert ["Kites" in problem.message for problem in report.warnings if not problem.check] == [True]


def test_the_policy_is_found_by_class_and_subject_with_a_general_fallback(db):
    data = FAULTS["QUESTION_FORMAT_WHITELIST"]
    assert not checked(data).valid
    report = checked(data | {"metadata": data["metadata"] | {"class": 3}})
    assert report.valid and "has no policy of its own" in str(report.warnings)


def test_the_command_takes_a_folders_blueprint_and_refuses_a_policy_in_its_place(db, tmp_path):
    (tmp_path / "pattern.json").write_text(json.dumps(file_with()), encoding="utf-16")
    (tmp_path / "rules.json").write_text(json.dumps({"allowed_question_formats": ["MCQ"]}), encoding="utf-8")
    assert json.loads(parcha("blueprint", tmp_path, "--json"))["valid"]
    for words, code in (((tmp_path, "--policy", tmp_path / "rules.json"), 1), ((tmp_path / "rules.json",), 2)):
        with pytest.raises(CommandError) as failure:
            parcha("blueprint", *words)
        assert failure.value.returncode == code


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)


def holders(value):
    """Every object in a file, so that any field of any of them can be spoilt."""
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [value] * isinstance(value, dict) + [holder for item in inner for holder in holders(item)]


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.data(), st.sampled_from(["1.0", "1.1"]), st.sampled_from(["board-science", "unit"]))
def test_any_value_in_any_field_gives_a_report_or_a_clear_error(chance, shape, key):
    data = write_blueprint(PRESETS[key].blueprint, shape)
    holder = chance.draw(st.sampled_from(holders(data)))
    optional = ["topic_focus", "part_marks", "source", "advisory_preferences", "cognitive_level_hint"]
    holder[chance.draw(st.sampled_from([*holder, *optional]))] = value = chance.draw(VALUES)
    report = checked_against(data, Policy())
    assert all(problem.field and problem.message for problem in report.errors)
    if report.valid:
        assert sum(section.total for section in report.blueprint.sections) == report.blueprint.total_marks
    try:
        assert read_policy({"cognitive_levels": value, "validation_policies": value}, "rules.json").mode in MODES
    except UnusableInput as error:
        assert "rules.json" in str(error)


@pytest.mark.parametrize("key", PRESETS)
def test_a_blueprint_from_the_form_is_judged_as_its_file_would_be(key):
    pattern = PRESETS[key].blueprint
    assert as_stated(pattern) == read_blueprint(write_blueprint(pattern))
