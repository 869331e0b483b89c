from dataclasses import replace

import pytest

from questionbank import api
from questionbank.content.draft import Content, Draft, Format
from questionbank.validation.rules.quality import quality_findings
from questionbank.validation.rules.timeliness import changes_with_time
from questionbank.validation.tagging.difficulty import estimate_bloom_level, estimate_difficulty, keyword_difficulty
from questionbank.validation.text.answers import same_answer
from tests.support import mcq, written

STEM = "Which bee lays all the eggs of a hive?"
BEES = ("Queen", "Worker", "Drone", "Scout")


def check(draft, exam="PPSC", subject="Beekeeping", grade=None):
    [verdict] = api.check_drafts([draft], api.make_scope(exam, subject, grade))
    return verdict


def codes(verdict):
    return [finding.code for finding in verdict.findings if finding.level != "info"]


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        (mcq("Which bee", BEES), "QUESTION_TOO_SHORT"),
        (mcq(STEM, BEES[:3]), "MISSING_OPTION_D"),
        (mcq(STEM, ("Queen", " ", "Drone", "Scout")), "MISSING_OPTION_B"),
        (mcq(STEM, BEES, key=None), "NO_CORRECT_ANSWER"),
        (mcq(STEM, BEES, key="AB"), "NO_CORRECT_ANSWER"),
        (mcq(STEM, BEES, key="E"), "INVALID_ANSWER_REFERENCE"),
        (mcq(STEM, ("0", "1", "2", "3")), None),
        (mcq(STEM, (*BEES, "Guard"), key="E"), None),
        (written("Describe the dance of a bee."), None),
        (Draft(Content(text="7 × 8 = ?", format=Format.NUMERIC)), None),
        (Draft(Content(text=" ", format=Format.ONE_WORD)), "QUESTION_TOO_SHORT"),
    ],
)
def test_an_incomplete_question_is_rejected_with_its_reason(db, draft, reason):
    assert check(draft).rejection_reason == reason


@pytest.mark.parametrize(
    ("text", "option", "is_flagged"),
    [
        ("[MODEL ERROR: the reply ran past its limit]", None, True),
        ("<b>Claim:</b> Ice floats.<br>Is it so?", None, True),
        ("What does the tag in <b>word</b> do in HTML?", None, False),
        ("Which gas is the lightest?", "Argon (c) Neon (d) Helium", True),
        ("Which gas is the lightest?", "Both (a) and (b)", False),
    ],
)
def test_what_another_program_left_in_a_question_is_flagged(text, option, is_flagged):
    options = option and {"A": "Hydrogen", "B": "Oxygen", "C": option}
    assert bool(quality_findings(Content(text, options))) == is_flagged


def test_the_first_fault_is_the_reason_and_the_notes_hold_all(db):
    verdict = check(mcq("Bee?", BEES[:3], key=None))
    assert verdict.rejection_reason == "QUESTION_TOO_SHORT"
    assert codes(verdict) == ["QUESTION_TOO_SHORT", "MISSING_OPTION_D", "NO_CORRECT_ANSWER"]


def test_an_exam_can_ask_for_five_options(db):
    exam = api.find_exam("SPSC")
    exam.option_count = 5
    exam.save()
    assert check(mcq(STEM, BEES), exam="SPSC").rejection_reason == "MISSING_OPTION_E"


def test_a_part_needs_its_own_key_and_the_marks_must_add_up(db):
    part = Content(text="Who lays eggs?", options={"A": "Queen", "B": "Drone"}, label="(i)", marks=1)
    content = Content(text="Read about the hive.", format=Format.CASE_STUDY, marks=4, parts=[part])
    verdict = check(Draft(content))
    assert codes(verdict) == ["NO_CORRECT_ANSWER", "QUALITY_ISSUE"]
    assert verdict.findings[0].message.startswith("Part (i)")
    assert check(Draft(replace(content, marks=1, parts=[replace(part, key="A")]))).status == "VALID"


def test_confidence_flags_only_under_the_limit(db):
    assert codes(check(mcq(STEM, BEES, confidence=0.79))) == ["LOW_CONFIDENCE"]
    assert codes(check(mcq(STEM, BEES, confidence=0.8))) == []


@pytest.mark.parametrize(
    "text",
    [
        "What is the beeâ€™s job?",
        "What is the \ufffd of a bee?",
        "What is @#$%^& a bee?",
        r"Simplify $\frac{1}{2$ fully.",
        r"Simplify $x^$ fully.",
        r"Simplify 5\sqrt{3} fully.",
        "Which bee lays eggs? Answer: A",
        "Which bee lays eggs? (Queen)",
    ],
)
def test_damage_is_a_quality_issue(text):
    assert [finding.code for finding in quality_findings(mcq(text, BEES).content)] == ["QUALITY_ISSUE"]


@pytest.mark.parametrize(
    "text",
    [
        r"If $\left(\frac{a}{b}\right)^{2} \le \sqrt[3]{x_1}$, find |x| + {2, 3} ∪ {4}.",
        "A jar costs $5 and a box $10. Fill in: ______ is cheaper.",
        "शहद कौन बनाता है?",
        "شہد کون بناتا ہے؟",
        "Is the Queen or the Drone the larger?",
    ],
)
def test_ordinary_maths_and_other_scripts_are_not(text):
    assert quality_findings(mcq(text, BEES).content) == []


def test_identical_options_are_flagged_but_case_tells_genotypes_apart():
    assert quality_findings(mcq(STEM, ("Queen", "Drone", "Queen ", "Scout")).content)
    assert not quality_findings(mcq(STEM, ("TT", "Tt", "tt", "T")).content)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("0.5", "1/2", True),
        ("1½", r"$\frac{3}{2}$", True),
        ("1,00,000", "100000.0", True),
        ("۱۲", "12", True),
        ("3 × 10^2 m", "300m", True),
        ("New  Delhi.", "new delhi", True),
        ("-2", "2", False),
        ("5 cm", "5 m", False),
        ("5³", "53", False),
        ("1/0", "2/0", False),
    ],
)
def test_answers_compare_by_value(first, second, same):
    assert same_answer(first, second) is same


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("Who is the current Chief Justice of Kenya?", True),
        ("Who is the Prime Minister of Nepal?", True),
        ("نیپال کے موجودہ صدر کون ہیں؟", True),
        ("Who was the first President of Kenya?", False),
        ("What is the current through the resistor?", False),
        ("Asha is currently 12 years old. How old will she be?", False),
    ],
)
def test_an_answer_that_changes_with_time_is_noticed(text, changes):
    assert changes_with_time(Content(text=text)) is changes


def test_difficulty_rises_with_marks_and_steps_where_the_keyword_rule_stays_put():
    recall = mcq("What is the name of a male bee?", BEES).content
    proof = written(
        "Prove that the lengths of the two tangents from a point outside a circle are equal. Hence show that, if a "
        "quadrilateral is drawn round a circle so that each of its sides touches it, then the sums of its opposite "
        "sides are equal, and find the fourth side when three are 6, 7 and 4 cm.",
        marks=5,
        format=Format.LONG,
    ).content
    assert [estimate_difficulty(content) for content in (recall, proof)] == ["easy", "hard"]
    assert [keyword_difficulty(content) for content in (recall, proof)] == ["easy", "easy"]
    assert [estimate_bloom_level(content) for content in (recall, proof)] == ["remember", "analyse"]


def test_a_question_is_placed_in_its_chapter_and_marked_as_an_estimate(db):
    tags = check(written("Find the HCF of 96 and 404."), "CBSE", "Maths", 10).draft.tags
    assert (tags.subject, tags.chapter, tags.topics) == ("Mathematics", "Real Numbers", ["HCF and LCM"])
    assert tags.estimated == {"chapter", "topics", "difficulty", "bloom_level"}


def test_given_tags_are_kept_in_the_syllabus_spelling(db):
    draft = written("Find the HCF of 96 and 404.", chapter="Ch 5: arithmetic progression", difficulty="hard")
    tags = check(draft, "CBSE", "Mathematics", 10).draft.tags
    assert (tags.chapter, tags.difficulty) == ("Arithmetic Progressions", "hard")
    assert not {"chapter", "difficulty"} & tags.estimated


def test_what_fits_nothing_is_flagged_only_where_there_is_a_syllabus(db):
    stray = check(mcq(STEM, BEES), "CBSE", "Mathematics", 10)
    assert (codes(stray), stray.draft.tags.topics) == (["NO_TOPIC_MATCH"], ["Mathematics"])
    assert check(mcq(STEM, BEES), "CBSE", "Mathematics", 3).status == "VALID"
    assert check(mcq(STEM, BEES), "CBSE", "Mathematics", 7).status == "VALID"  # chapter names, but no keywords


def test_a_dropped_topic_is_flagged(db):
    verdict = check(written("Find the volume of a frustum of height 4 cm."), "CBSE", "Mathematics", 10)
    assert codes(verdict) == ["OUT_OF_SYLLABUS"]


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("Which protocol does a web browser use?", "Computer Science"),
        ("Give a synonym of 'meagre'.", "English"),
        ("اس غزل کا شاعر کون ہے؟", "Urdu"),
        ("Zib zab zob zub?", "Mixed"),
    ],
)
def test_a_mixed_upload_has_its_subjects_detected(db, text, subject):
    verdict = check(written(text), subject="mixed")
    assert verdict.draft.tags.subject == subject
    assert ("NO_SUBJECT_MATCH" in codes(verdict)) == (subject == "Mixed")
