"""Checking, saving and sharing blueprints."""

from collections import Counter
from dataclasses import replace

from django.db.models import Q, QuerySet

from papers import models
from papers.blueprints import checks
from papers.blueprints.fields import Problem
from papers.blueprints.model import ALL_TOPICS, Blueprint
from papers.blueprints.policy import Policy, read_policy
from papers.blueprints.presets import PRESETS
from papers.blueprints.reading import StatedBlueprint, as_stated
from papers.blueprints.syllabus import Chapter, Syllabus
from questionbank import api as bank
from questionbank.base.records import dump
from questionbank.models import User
from questionbank.validation.tagging import outline as outlines

from .setup import policy_for


class InvalidBlueprint(bank.Refused):
    def __init__(self, report: checks.Report) -> None:
        super().__init__("The blueprint is not valid. " + " ".join(map(str, report.unbuildable)))
        self.report = report


def syllabus_for(exam: str, subject: str, grade: int | None) -> Syllabus | None:
    outline = bank.outline_for(exam, subject, grade)
    if outline is None:
        return None

    def match_chapter(name: str) -> str | None:
        chapter = outlines.match_chapter(outline, name)
        return chapter.name if chapter else None

    def match_topic(chapter_name: str, name: str) -> str | None:
        chapter = outlines.match_chapter(outline, chapter_name)
        topic = outlines.match_topic(chapter, name) if chapter else None
        return topic.name if topic else None

    sizes = Counter(chapter.unit for chapter in outline.chapters)
    chapters = tuple(
        Chapter(
            chapter.name,
            chapter.code,
            chapter.unit,
            chapter.unit_marks / (sizes[chapter.unit] if chapter.unit else 1) if chapter.unit_marks else chapter.weight,
            chapter.other_names,
            tuple(topic.name for topic in chapter.topics),
        )
        for chapter in outline.chapters
    )
    return Syllabus(chapters, match_chapter, match_topic)


def chapters_on_offer(user: User, exam: str, subject: str, grade: int | None) -> dict[str, tuple[str, ...]]:
    """Each chapter with its topics: the syllabus's, or where there is none, those that the bank has."""
    if syllabus := syllabus_for(exam, subject, grade):
        return {chapter.name: chapter.topics for chapter in syllabus.chapters}
    filed = bank.questions_visible_to(user).filter(
        exams=bank.exam_named(exam), subject=bank.find_subject(subject), grade=grade
    )
    return dict.fromkeys(bank.tag_values(filed, "chapter"), ())


def check_blueprint(source: Blueprint | StatedBlueprint, policy: Policy | None = None) -> checks.Report:
    """Against the given policy, or else the one for the blueprint's class and subject."""
    stated = as_stated(source) if isinstance(source, Blueprint) else source
    written = stated.blueprint
    warnings = []
    if policy is None:
        stored = policy_for(written)
        policy = read_policy(stored.data, stored.name) if stored else Policy()
        if written.subject and (stored is None or stored.subject_id is None):
            whose = f"Class {written.grade} {written.subject}" if written.grade else written.subject
            warnings.append(
                Problem("policy", f"{whose} has no policy of its own, so the general paper rules were used.")
            )
    report = checks.check_blueprint(stated, policy, syllabus_for(written.exam, written.subject, written.grade))
    exam = bank.exam_named(written.exam)
    unknown = [] if exam else [Problem("board", f"There is no exam called {written.exam}. An admin can add it.")]
    resolved = replace(
        report.resolved,
        exam=exam.name if exam else written.exam,
        subject=bank.subject_name(written.subject),
        sections=tuple(
            replace(s, subject=s.subject and bank.subject_name(s.subject)) for s in report.resolved.sections
        ),
    )
    warnings = [*report.warnings, *warnings, *unknown]
    return replace(report, resolved=resolved, warnings=warnings, unbuildable=report.unbuildable + unknown)


def with_names_of_today(blueprint: Blueprint) -> Blueprint:
    """Its exam, subjects and chapters may have been renamed since it was saved."""
    exam, outline = (
        bank.exam_named(blueprint.exam),
        bank.outline_for(blueprint.exam, blueprint.subject, blueprint.grade),
    )
    now = outline.name_now if outline else str
    sections = tuple(
        replace(
            section,
            subject=section.subject and bank.subject_name(section.subject),
            chapters=tuple(map(now, section.chapters)),
            slots=tuple(replace(slot, chapters=tuple(map(now, slot.chapters))) for slot in section.slots),
        )
        for section in blueprint.sections
    )
    return replace(
        blueprint,
        exam=exam.name if exam else blueprint.exam,
        subject=bank.subject_name(blueprint.subject),
        scope={now(chapter): topics for chapter, topics in blueprint.scope.items()},
        sections=sections,
    )


def preset_blueprint(key: str) -> Blueprint:
    """A preset that names no chapters covers those of its syllabus."""
    blueprint = PRESETS[key].blueprint
    syllabus = syllabus_for(blueprint.exam, blueprint.subject, blueprint.grade)
    if blueprint.scope or syllabus is None or not key.startswith(("board", "class")) or blueprint.subject == "English":
        return blueprint
    return replace(blueprint, scope={chapter.name: (ALL_TOPICS,) for chapter in syllabus.chapters})


def blueprints_visible_to(user: User) -> QuerySet[models.Blueprint]:
    return models.Blueprint.objects.filter(Q(owner=user) | Q(is_shared=True))


def save_blueprint(user: User, name: str, blueprint: Blueprint, *, shared: bool = False) -> models.Blueprint:
    """Saving under a name of one's own replaces that pattern; any other name makes a copy."""
    saved = models.Blueprint.objects.filter(owner=user, name=name).first() or models.Blueprint(owner=user, name=name)
    saved.data, saved.is_shared = dump(blueprint), shared
    saved.save()
    return saved


def delete_blueprint(saved: models.Blueprint) -> None:
    saved.delete()
