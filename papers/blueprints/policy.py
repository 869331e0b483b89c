"""The master policy that a teacher's blueprint is checked against."""

from dataclasses import dataclass, field
from typing import Any

from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Format

from .fields import Fields, Problem
from .model import ALL_TOPICS

MODES = ("STRICT", "ADVISORY", "DISABLED")
STRICT_CHECKS = (
    "QUESTION_FORMAT_WHITELIST",
    "INTERNAL_CHOICE_ARITHMETIC",
    "SYLLABUS_SCOPE_ENFORCEMENT",
    "TOPIC_SCOPE_ENFORCEMENT",
)
ADVISORY_CHECKS = (
    "COGNITIVE_DISTRIBUTION",
    "QUESTION_NATURE_BALANCE",
    "INTERNAL_CHOICE_PRESENCE",
    "DIAGRAM_VI_COVERAGE",
)
NATURES = ("NUMERICAL", "PROOF", "WORD_PROBLEM", "REASONING", "DERIVATION", "DATA_INTERPRETATION")
CHOICE_TYPES = ("ANY_N_OUT_OF_M", "EITHER_OR")
BOARD_FORMATS = tuple(form.value for form in Format if not form.is_short_form)
BOARD_RANGES: dict[str, tuple[float, float]] = {
    "remember_understand": (50, 60),
    "apply": (20, 30),
    "analyse_evaluate_create": (15, 25),
}


@dataclass(frozen=True)
class Policy:
    """With no arguments, the general policy."""

    mode: str = "STRICT"
    grade: int | None = None
    subject: str = ""
    formats: tuple[str, ...] = tuple(form.value for form in Format)
    natures: tuple[str, ...] = ()  # empty for any
    choice_types: tuple[str, ...] = CHOICE_TYPES
    chapters_required: bool = True
    topics_required: bool = True
    all_topics_keyword: str = ALL_TOPICS  # blank where a whole chapter cannot be named
    cognitive_ranges: dict[str, tuple[float, float]] = field(default_factory=dict)
    vi_required: bool = False
    strict_checks: tuple[str, ...] = STRICT_CHECKS
    advisory_checks: tuple[str, ...] = ADVISORY_CHECKS


def read_policy(data: dict[str, Any], name: str) -> Policy:
    if "sections" in data:
        raise UnusableInput(f"{name} is a blueprint, not a policy: a policy has no sections.")
    problems: list[Problem] = []
    root = Fields(data, "", problems)
    if not {"allowed_question_formats", "validation_policies", "cognitive_levels"} & root.data.keys():
        raise UnusableInput(f"{name} is not a policy: it has no allowed_question_formats or validation_policies.")
    levels, checks = root.child("cognitive_levels"), root.child("validation_policies")
    scope, about = root.child("syllabus_granularity_policy"), root.child("subject_metadata")
    mode = (levels.text("enforcement_mode") or root.text("enforcement_mode") or "STRICT").upper()
    if mode not in MODES:
        levels.note("enforcement_mode", f"is {mode}. Use STRICT, ADVISORY or DISABLED.")
    keyword = scope.text("all_topics_keyword") or ALL_TOPICS
    policy = Policy(
        mode=mode,
        grade=about.whole("class", 1, 12),
        subject=about.text("subject"),
        formats=_upper(root.names("allowed_question_formats")) or Policy.formats,
        natures=_upper(root.names("allowed_question_natures")),
        choice_types=_upper(root.child("internal_choice_rules").names("supported_types")) or CHOICE_TYPES,
        chapters_required=scope.flag("chapter_selection_required", True),
        topics_required=scope.flag("topic_selection_required", True),
        all_topics_keyword=keyword if scope.flag("allow_all_topics_keyword", True) else "",
        cognitive_ranges=_ranges(levels.child("cbse_recommended_distribution")),
        vi_required=root.child("accessibility_rules").flag("visually_impaired_alternative_required")
        or root.child("diagram_and_data_requirements").flag("diagram_alternative_required_for_vi"),
        strict_checks=_checks(checks, "strict_checks", STRICT_CHECKS),
        advisory_checks=_checks(checks, "advisory_checks", ADVISORY_CHECKS),
    )
    if problems:
        raise UnusableInput(f"{name} cannot be used as a policy. {' '.join(map(str, problems))}")
    return policy


def _upper(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name.upper() for name in names)


def _checks(fields: Fields, key: str, usual: tuple[str, ...]) -> tuple[str, ...]:
    names = _upper(fields.names(key)) if key in fields.data else usual
    for name in names:
        if name not in STRICT_CHECKS + ADVISORY_CHECKS:
            fields.note(key, f"has no check called {name}. Use {', '.join(usual)}.")
    return names


def _ranges(fields: Fields) -> dict[str, tuple[float, float]]:
    ranges = {}
    for group in BOARD_RANGES.keys() & fields.data.keys():
        match fields.child(group).data.get("acceptable_range"):
            case [int() | float() as low, int() | float() as high] if 0 <= low <= high <= 100:
                ranges[group] = (low, high)
            case _:
                fields.note(f"{group}.acceptable_range", "must be two percentages, as in [20, 30].")
    return ranges
