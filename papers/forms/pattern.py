"""The form for a paper pattern. It is always bound: `pattern_data` turns a blueprint into what the form would post."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from papers import api
from papers.blueprints.fields import tidy
from papers.blueprints.model import ALL_TOPICS, COGNITIVE_GROUPS, USUAL_MIX, Blueprint
from papers.blueprints.reading import MAX_MARKS, MAX_SECTIONS
from papers.blueprints.sizing import rescaled_slots
from questionbank import api as bank
from questionbank.content.draft import DIFFICULTIES, LETTERS, number
from questionbank.forms.fields import grade_field, subject_names, suggest, suggesting_field
from questionbank.models import Exam, User

from .sections import MAX_SLOTS, NEW_SLOT, SectionForm, half_marks, keys_in, section_data

SKILLS = dict(
    zip(
        dict.fromkeys(COGNITIVE_GROUPS.values()),
        ("Remember, understand %", "Apply %", "Analyse, create %"),
        strict=True,
    )
)
_PLAIN = ("exam", "grade", "subject", "exam_type", "duration_minutes", "academic_year", "subject_code", "note")
_OF_ONE_SYLLABUS = ("chapters", "topics", "topic_focus", "skip_topics")


def date_field() -> forms.DateField:
    help_text = "Questions that you type for it stay hidden from others until then."
    return forms.DateField(required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), help_text=help_text)


def _percentage(label: str, *, required: bool = True) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, max_value=100, required=required)


class HeadingForm(forms.Form):
    """What any paper starts with."""

    use_required_attribute = False
    exam = forms.ChoiceField(choices=lambda: [(name, name) for name in Exam.objects.values_list("name", flat=True)])
    grade = grade_field()
    subject = suggesting_field("Subject")
    exam_type = forms.CharField(label="Name of the test", max_length=200)
    exam_date = date_field()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        suggest(self.fields["subject"], [*subject_names(), bank.MIXED])

    def clean_subject(self) -> str:
        known = bank.find_subject(self.cleaned_data["subject"])
        return known.name if known else str(self.cleaned_data["subject"])

    def blueprint(self) -> Blueprint:
        data = self.cleaned_data
        return Blueprint(
            subject=tidy(data["subject"]),
            total_marks=0,
            sections=(),
            exam=data["exam"],
            grade=data["grade"],
            exam_type=tidy(data["exam_type"]),
        )


class PatternForm(HeadingForm):
    total_marks = half_marks("Total marks", MAX_MARKS)
    duration_minutes = forms.IntegerField(label="Minutes", required=False, min_value=1, max_value=600)
    academic_year = forms.CharField(required=False, max_length=200)
    subject_code = forms.CharField(required=False, max_length=200)
    negative_marks = forms.FloatField(label="Off for a wrong answer", required=False, min_value=0, max_value=10)
    easy, medium, hard = (_percentage(f"{level.title()} %") for level in DIFFICULTIES)
    series = suggesting_field(
        "Series",
        required=False,
        help_text="Papers of one series never share a question. It is yours until you share it.",
    )
    bank_only = forms.BooleanField(label="Use only the bank’s questions, and write no new ones", required=False)
    audited_only = forms.BooleanField(label="Use only audited questions", required=False)
    is_worksheet = forms.BooleanField(
        label="A worksheet: an idea may come again, it runs from easy to hard, and its answers are at the back",
        required=False,
    )
    note = forms.CharField(required=False, max_length=2000, widget=forms.HiddenInput)
    name = forms.CharField(label="Name of the pattern", required=False, max_length=200)
    is_shared = forms.BooleanField(label="Let other teachers use it", required=False)

    def __init__(self, data: QueryDict, user: User) -> None:
        self.posted = data = _for_its_syllabus(data)
        super().__init__(data)
        self.fields |= {name: _percentage(label, required=False) for name, label in SKILLS.items()}
        suggest(self.fields["series"], api.series_of(user))
        exam, subject, grade = (data.get(name, "") for name in ("exam", "subject", "grade"))
        grades = {str(grade): grade for grade in bank.GRADES}
        self.chapters = api.chapters_on_offer(user, exam, subject, grades.get(grade))
        self.scope = _scope(data)
        for chapter, topics in self.scope.items():  # a file's own names stay on offer
            self.chapters[chapter] = tuple(dict.fromkeys([*self.chapters.get(chapter, ()), *topics]))
        uploads = list(bank.batches_usable_by(user).order_by("-pk").values_list("pk", "title")[:200])
        self.sections = [
            SectionForm(data, key, self.chapters, uploads) for key in keys_in(data, "sections", MAX_SECTIONS)
        ]

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(section.is_valid() for section in self.sections)])

    def clean(self) -> None:
        shares = [self.cleaned_data.get(level) for level in DIFFICULTIES]
        if None not in shares and abs(sum(shares) - 100) > 1:  # type: ignore[arg-type]
            self.add_error("easy", "Easy, medium and hard must add up to 100.")

    def mistakes(self) -> list[str]:
        """Every field's errors, with its name, for the summary that stays in view."""
        groups: list[tuple[str, forms.Form]] = [("", self)]
        for section in self.sections:
            groups += [(f"Section {section['id'].value() or ''}, ", form) for form in (section, *section.slots)]
        return [f"{where}{field.label}: {error}" for where, form in groups for field in form for error in field.errors]

    def chapter_ticks(self) -> list[dict[str, Any]]:
        return [
            {
                "name": chapter,
                "ticked": chapter in self.scope,
                "narrowed": bool(self.scope.get(chapter)),
                "topics": [(t, _topic_value(chapter, t), t in self.scope.get(chapter, ())) for t in topics],
            }
            for chapter, topics in self.chapters.items()
        ]

    def skill_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in SKILLS]

    def blueprint(self) -> Blueprint:
        data = self.cleaned_data
        skills = {name: data[name] or 0 for name in SKILLS}
        return replace(
            super().blueprint(),
            **{name: data[name] for name in (*_PLAIN, "total_marks", "audited_only", "is_worksheet")},
            sections=tuple(section.section(self.scope) for section in self.sections),
            scope={chapter: topics or (ALL_TOPICS,) for chapter, topics in self.scope.items()},
            mix={level: data[level] for level in DIFFICULTIES},
            cognitive_mix=skills if any(skills.values()) else {},
            negative_marks=data["negative_marks"] or 0,
        )


def _topic_value(chapter: str, topic: str) -> str:
    return f"{chapter}\t{topic}"


def _scope(data: QueryDict) -> dict[str, tuple[str, ...]]:
    topics = [value.partition("\t") for value in data.getlist("topics")]
    return {name: tuple(topic for own, _, topic in topics if own == name) for name in data.getlist("chapters") if name}


def _syllabus_key(data: QueryDict) -> str:
    return "/".join(data.get(name, "").strip().casefold() for name in ("exam", "grade", "subject"))


def _tidied(name: str, text: str) -> str:
    """Without characters that do not print, which no Word file or database takes."""
    return "\t".join(map(tidy, text.split("\t"))) if name == "topics" else tidy(text)


def _for_its_syllabus(data: QueryDict) -> QueryDict:
    """Chapters and topics that were ticked for another exam, class or subject are let go."""
    data = _with(
        QueryDict(mutable=True), {name: [_tidied(name, text) for text in texts] for name, texts in data.lists()}
    )
    if data.get("syllabus", _syllabus_key(data)) != _syllabus_key(data):
        for name in [name for name in data if name.rpartition("-")[2] in _OF_ONE_SYLLABUS]:
            del data[name]
    data["syllabus"] = _syllabus_key(data)
    return data


def pattern_data(blueprint: Blueprint, **others: Any) -> QueryDict:
    blueprint = api.with_names_of_today(blueprint)
    values = {
        name: getattr(blueprint, name)
        for name in (*_PLAIN, "total_marks", "negative_marks", "audited_only", "is_worksheet")
    }
    values |= (blueprint.mix or USUAL_MIX) | blueprint.cognitive_mix | others
    values |= {
        "chapters": list(blueprint.scope),
        "topics": [_topic_value(c, t) for c, topics in blueprint.scope.items() for t in topics if t != ALL_TOPICS],
        "sections": list(range(len(blueprint.sections))),
    }
    for key, section in enumerate(blueprint.sections):
        values |= section_data(str(key), section)
    return _with(QueryDict(mutable=True), values)


def _with(data: QueryDict, values: dict[str, Any]) -> QueryDict:
    def texts(value: Any) -> Iterable[str]:
        items = value if isinstance(value, list | tuple) else [value]
        return (str(number(v) if isinstance(v, float) else v) for v in items if v is not None and v is not False)

    for name, value in values.items():
        data.setlist(name, list(texts(value)))
    return data


def rearranged(data: QueryDict, action: str) -> QueryDict:
    """The posted form after one of its buttons: "add-section", "add-slot:KEY" or "remove:LIST:KEY"."""
    data, new = data.copy(), secrets.token_hex(3)
    sections = keys_in(data, "sections", MAX_SECTIONS)
    match action.split(":"):
        case ["add-section"] if len(sections) < MAX_SECTIONS:
            letter = next(x for x in LETTERS if x not in {data.get(f"s{key}-id") for key in sections})
            slot = {f"s{new}-q0-{name}": value for name, value in NEW_SLOT.items()}
            _with(data, {"sections": [*sections, new], f"s{new}-id": letter, f"s{new}-slots": "0", **slot})
        case ["add-slot", key] if key in sections:
            slot = {f"s{key}-q{new}-{name}": value for name, value in NEW_SLOT.items()}
            _with(data, {f"s{key}-slots": [*keys_in(data, f"s{key}-slots", MAX_SLOTS - 1), new], **slot})
        case ["remove", name, key]:
            data.setlist(name, [other for other in data.getlist(name) if other != key])
    return data


def rescaled(data: QueryDict, user: User) -> QueryDict:
    """When the total has been changed, sections that added up to the old one follow it."""
    if data.get("total_was", "") in ("", data.get("total_marks")):
        return data
    form, before = PatternForm(data, user), PatternForm(_with(data.copy(), {"total_marks": data["total_was"]}), user)
    if not form.is_valid() or not before.is_valid():
        return data
    old = before.blueprint()
    added_up = sum(section.total for section in old.sections) == old.total_marks
    slots = rescaled_slots(old, form.cleaned_data["total_marks"]) if added_up else None
    if slots is None:
        return data
    data, rows = data.copy(), [(section, row) for section in form.sections for row in section.slots]
    for (section, row), slot in zip(rows, slots, strict=True):
        counts = {"count": slot.count, "attempt": slot.attempt if slot.attempt < slot.count else None}
        counts["alternatives"] = slot.alternatives or None
        _with(data, {row.add_prefix(name): value for name, value in counts.items()})
        if not slot.attempt:
            data = rearranged(data, f"remove:s{section.key}-slots:{row.key}")
        if not data.getlist(f"s{section.key}-slots"):
            data = rearranged(data, f"remove:sections:{section.key}")
    return data
