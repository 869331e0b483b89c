"""Settings, policies and layouts: what a new installation starts with, and which apply to a paper."""

from django.db import transaction
from django.db.models import Q

from papers.blueprints import policy as rules
from papers.blueprints.model import Blueprint
from papers.models import Layout, Paper, Policy, Settings
from questionbank import api as bank
from questionbank.content.draft import Format
from questionbank.models import Exam


def paper_settings() -> Settings:
    return Settings.objects.filter(pk=1).first() or Settings(pk=1)


@transaction.atomic
def save_settings(settings: Settings) -> None:
    """A higher limit gives their attempts back to the papers that had run out."""
    settings.save()
    stopped = Paper.objects.filter(state=Paper.State.FINAL_CHOICE)
    allowed = stopped.filter(attempt__lt=settings.attempt_limit) if settings.attempt_limit else stopped
    allowed.update(state=Paper.State.PREVIEW)


def install_shipped() -> None:
    """Only on a new installation, so that what an admin removes stays removed."""
    if Settings.objects.exists():
        return
    general = {
        "schema_version": "1.1",
        "allowed_question_formats": [form.value for form in Format],
        "cognitive_levels": {"enforcement_mode": "STRICT"},
        "validation_policies": {"strict_checks": rules.STRICT_CHECKS, "advisory_checks": rules.ADVISORY_CHECKS},
    }
    ranges = {group: {"acceptable_range": limits} for group, limits in rules.BOARD_RANGES.items()}
    board = general | {
        "allowed_question_formats": rules.BOARD_FORMATS,
        "allowed_question_natures": rules.NATURES,
        "cognitive_levels": {"enforcement_mode": "STRICT", "cbse_recommended_distribution": ranges},
        "accessibility_rules": {"visually_impaired_alternative_required": True},
    }
    with transaction.atomic():
        Settings.objects.create(pk=1)
        Policy.objects.create(name="General", data=general)
        cbse, mathematics = Exam.objects.filter(name="CBSE").first(), bank.ensure_subject("Mathematics")
        Policy.objects.create(name="CBSE Class 10 Mathematics", exam=cbse, grade=10, subject=mathematics, data=board)
        Layout.objects.create(name="Board style")
        Layout.objects.create(name="Compact, two columns", size=10, columns=2)
        Layout.objects.create(name="Large and ruled, for primary classes", size=14, answer_space=True)


def policy_for(blueprint: Blueprint) -> Policy | None:
    """The most particular policy that fits."""
    fitting = Policy.objects.filter(
        Q(exam=None) | Q(exam=bank.exam_named(blueprint.exam)),
        Q(grade=None) | Q(grade=blueprint.grade),
        Q(subject=None) | Q(subject=bank.find_subject(blueprint.subject)),
    )
    return max(fitting, key=lambda p: (bool(p.subject_id), bool(p.grade), bool(p.exam_id), p.pk), default=None)
