"""A blueprint against its policy and our syllabus."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypedDict

from rapidfuzz import fuzz, process

from questionbank.content.draft import BLOOM_LEVELS, Format

from .fields import Problem
from .model import Blueprint, fold, listed
from .policy import Policy
from .reading import StatedBlueprint, StatedSlot
from .syllabus import Syllabus, resolve, strays

NEAR_MATCH = 70  # a token-set ratio from which a name is worth suggesting
Faults = Iterator[tuple[str, str]]


class Details(TypedDict):
    schema_version: str
    enforcement_mode: str
    strict_checks_passed: list[str]
    strict_checks_failed: list[str]
    advisory_checks_warnings: list[str]


@dataclass(frozen=True)
class Report:
    blueprint: Blueprint  # as written
    resolved: Blueprint  # in the syllabus's names, for building
    errors: list[Problem]
    warnings: list[Problem]
    details: Details
    unbuildable: list[Problem]  # the errors, and what no paper could satisfy though a lenient policy lets it pass

    @property
    def valid(self) -> bool:
        return not self.errors

    def to_json(self) -> dict[str, Any]:
        return {
            "valid": self.valid,
            "errors": [str(problem) for problem in self.errors],
            "warnings": [str(problem) for problem in self.warnings],
            "validation_details": self.details,
        }


def check_blueprint(read: StatedBlueprint, policy: Policy, syllabus: Syllabus | None = None) -> Report:
    errors = [problem for problem in read.problems if not problem.check]
    if not errors:  # a total worked out from unreadable marks would only mislead
        errors += _total(read)
    strict = _run(policy.strict_checks, read, policy)
    advisory = _run([name for name in policy.advisory_checks if name not in strict], read, policy)
    failures, warnings = list(chain(*strict.values())), list(chain(*advisory.values()))
    if policy.mode == "STRICT":
        errors += failures
    else:
        warnings = failures + warnings
    resolved, unmatched = resolve(read.blueprint, syllabus, policy.all_topics_keyword)
    errors += strays(resolved)
    details = Details(
        schema_version=read.schema_version,
        enforcement_mode=policy.mode,
        strict_checks_passed=[name for name, problems in strict.items() if not problems],
        strict_checks_failed=[name for name, problems in strict.items() if problems],
        advisory_checks_warnings=[name for name, problems in advisory.items() if problems],
    )
    impossible = [Problem(*fault) for stated in read.stated for fault in _more_answered_than_set(stated)]
    return Report(
        blueprint=read.blueprint,
        resolved=resolved,
        errors=errors,
        warnings=[*warnings, *_other_subject(read.blueprint, policy), *unmatched],
        details=details,
        unbuildable=errors or impossible,
    )


def _run(checks: Sequence[str], read: StatedBlueprint, policy: Policy) -> dict[str, list[Problem]]:
    """What each check finds, beginning with what was noted for it while the file was read."""
    if policy.mode == "DISABLED":
        return {}
    return {
        name: [problem for problem in read.problems if problem.check == name]
        + [Problem(field, message, name) for field, message in _CHECKS[name](read, policy)]
        for name in checks
    }


def _total(read: StatedBlueprint) -> list[Problem]:
    blueprint = read.blueprint
    total = sum(section.total for section in blueprint.sections)
    if total == blueprint.total_marks:
        return []
    sums = " + ".join(f"{section.total:g}" for section in blueprint.sections)
    message = (
        f"The sections add up to {total:g} marks ({sums}), but the total is {blueprint.total_marks:g}. "
        f"Set the total to {total:g}, or change the sections."
    )
    return [Problem(read.total_field, message)]


def _other_subject(blueprint: Blueprint, policy: Policy) -> list[Problem]:
    same_subject = not policy.subject or fold(policy.subject) == fold(blueprint.subject)
    if same_subject and policy.grade in (None, blueprint.grade):
        return []
    theirs = f"Class {policy.grade} {policy.subject}" if policy.grade else policy.subject
    ours = f"Class {blueprint.grade} {blueprint.subject}" if blueprint.grade else blueprint.subject
    return [Problem("policy", f"The policy is for {theirs}, and this paper is for {ours}.")]


def _format_name(code: str) -> str:
    return f"“{Format(code.upper()).label}”" if code.upper() in tuple(Format) else code


def _formats(read: StatedBlueprint, policy: Policy) -> Faults:
    for stated in read.stated:
        if stated.format and stated.format.upper() not in policy.formats:
            allowed = listed([_format_name(code) for code in policy.formats], "or")
            message = (
                f"Section {stated.section} uses {_format_name(stated.format)}, which is not allowed. Use {allowed}."
            )
            yield f"{stated.path}.question_format", message


def _more_answered_than_set(stated: StatedSlot) -> Faults:
    if stated.attempt > stated.provided:
        yield (
            f"{stated.path}.questions_attempt",
            f"Section {stated.section} asks for {stated.attempt} answers from {stated.provided} questions. "
            f"Provide at least {stated.attempt}, or ask for fewer.",
        )


def _choice_arithmetic(read: StatedBlueprint, policy: Policy) -> Faults:
    for stated in read.stated:
        field, where = f"{stated.path}.internal_choice", f"Section {stated.section}"
        yield from _more_answered_than_set(stated)
        if stated.choice and stated.choice not in policy.choice_types:
            allowed = listed([*policy.choice_types, "none"], "or")
            yield f"{field}.type", f"{where} has a choice of type {stated.choice}. Use {allowed}."
        provided, attempt = stated.choice_provided, stated.choice_attempt
        if provided is not None and attempt is not None and attempt > provided:
            yield (
                f"{field}.attempt",
                f"{where} has a choice of {attempt} out of {provided}. Make it {provided} or less.",
            )
        elif attempt is not None and attempt != stated.attempt and (provided, attempt) != (2, 1):
            message = f"{where} says both {attempt} and {stated.attempt} are to be answered. Make the two agree."
            yield f"{field}.attempt", message
        if provided is not None and provided > 2 * stated.provided:
            message = f"{where} can hold one OR for each question. Provide {2 * stated.provided} or fewer."
            yield f"{field}.provided", message


def _syllabus_scope(read: StatedBlueprint, policy: Policy) -> Faults:
    scope = read.blueprint.scope
    if policy.chapters_required and not scope and not read.every_chapter:
        yield read.scope_field, "No chapter is chosen. Choose at least one."
    for chapter, topics in scope.items():
        if policy.topics_required and not topics:
            whole = f', or ["{policy.all_topics_keyword}"] for the whole chapter' if policy.all_topics_keyword else ""
            yield read.scope_field, f"{chapter} has no topics. List its topics{whole}."
        if not policy.all_topics_keyword and "all topics" in map(fold, topics):
            yield read.scope_field, f"{chapter} cannot be taken whole under this policy. List its topics."


def _topic_scope(read: StatedBlueprint, policy: Policy) -> Faults:
    topics = [topic for names in read.blueprint.scope.values() for topic in names]
    known = set(map(_topic_key, topics))
    if read.every_chapter or (policy.all_topics_keyword and fold(policy.all_topics_keyword) in known):
        return
    for index, section in enumerate(read.blueprint.sections):
        for topic in section.topic_focus:
            if _topic_key(topic) not in known:
                near = process.extractOne(
                    topic, topics, scorer=fuzz.token_set_ratio, processor=fold, score_cutoff=NEAR_MATCH
                )
                fix = f'Did you mean "{near[0]}"?' if near else "Add it to its chapter, or take it out."
                message = f'Section {section.id} focuses on "{topic}", which is not among the chosen topics. {fix}'
                yield f"sections[{index}].topic_focus", message


def _topic_key(topic: str) -> str:
    return fold(topic).replace("zeroes", "zeros").replace("iza", "isa")


def _cognitive(read: StatedBlueprint, policy: Policy) -> Faults:
    sections = read.blueprint.sections
    if not any(section.levels for section in sections):
        yield (
            "sections.cognitive_level_hint",
            "No section prefers a thinking level. Choose some to steer how much thought is asked for.",
        )
    for index, section in enumerate(sections):
        if unknown := [level.upper() for level in section.levels if level not in BLOOM_LEVELS]:
            known = listed([level.upper() for level in BLOOM_LEVELS], "or")
            yield f"sections[{index}].cognitive_level_hint", f"{listed(unknown)} is not a level. Use {known}."
    for group, share in read.blueprint.cognitive_mix.items():
        low, high = policy.cognitive_ranges.get(group, (0, 100))
        if not low <= share <= high:
            field = f"advisory_preferences.cognitive_mix_target.{group}"
            yield field, f"The target is {share:g}%. The policy recommends {low:g}% to {high:g}%."


def _natures(read: StatedBlueprint, policy: Policy) -> Faults:
    sections = read.blueprint.sections
    if bare := [section.id for section in sections if not section.natures]:
        yield (
            "sections.allowed_question_natures",
            f"Section {listed(bare)}: no natures of question, such as numerical or proof, are ticked. Tick some.",
        )
    for index, section in enumerate(sections):
        if unknown := [nature for nature in section.natures if policy.natures and nature not in policy.natures]:
            message = f"Section {section.id} names {listed(unknown)}. Use {listed(policy.natures, 'or')}."
            yield f"sections[{index}].allowed_question_natures", message


def _choice_presence(read: StatedBlueprint, policy: Policy) -> Faults:
    for stated in read.stated:
        if stated.provided > stated.attempt and not stated.choice:
            yield (
                f"{stated.path}.internal_choice",
                f"Section {stated.section} provides {stated.provided} questions for {stated.attempt} answers but "
                "names no choice. Add one of type ANY_N_OUT_OF_M.",
            )


def _vi_coverage(read: StatedBlueprint, policy: Policy) -> Faults:
    if policy.vi_required and not any(section.vi_alternative for section in read.blueprint.sections):
        yield (
            "sections.vi_alternative",
            "Diagrams need an alternative for visually impaired candidates. Mark a section so.",
        )


_CHECKS: dict[str, Callable[[StatedBlueprint, Policy], Faults]] = {
    "QUESTION_FORMAT_WHITELIST": _formats,
    "INTERNAL_CHOICE_ARITHMETIC": _choice_arithmetic,
    "SYLLABUS_SCOPE_ENFORCEMENT": _syllabus_scope,
    "TOPIC_SCOPE_ENFORCEMENT": _topic_scope,
    "COGNITIVE_DISTRIBUTION": _cognitive,
    "QUESTION_NATURE_BALANCE": _natures,
    "INTERNAL_CHOICE_PRESENCE": _choice_presence,
    "DIAGRAM_VI_COVERAGE": _vi_coverage,
}
