"""A form that was filled in on an earlier revision of its question, brought up to date field by field."""

from collections.abc import Iterator

from django import forms
from django.http import QueryDict

from questionbank import api
from questionbank.models import Question

from .question import ContentForm, QuestionForm
from .tags import TagsForm

Values = dict[str, list[str]]


def rebased(typed: QueryDict, question: Question, seen: int) -> QueryDict:
    """Each field that the person left alone takes its present value, so that saving reverts nobody's work."""
    earlier, exams = api.as_it_stood(question, seen)
    shown, now = _values(earlier), _values(question)
    shown["tag-exams"] = sorted(map(str, exams))
    has_tags = any(name.startswith(f"{TagsForm.prefix}-") for name in typed)
    merged = typed.copy()
    for name in shown.keys() | now.keys():
        is_on_the_page = has_tags or not name.startswith(f"{TagsForm.prefix}-")
        if is_on_the_page and _said(name, typed.getlist(name)) == _said(name, shown.get(name, [])):
            merged.setlist(name, now.get(name, []))
            if not now.get(name):
                del merged[name]
    merged["seen"] = str(question.revision)
    return merged


def _said(name: str, texts: list[str]) -> list[str]:
    tidy = [text.replace("\r\n", "\n").strip() for text in texts if text.strip()]
    return sorted(tidy) if name == "tag-exams" else tidy


def _values(question: Question) -> Values:
    """What its form would send if nothing were touched."""
    form = QuestionForm(question=question)
    assert form.tags is not None
    figures = form.pictures.figures
    return dict([*_content_values(form.main), *_field_values(form.tags)]) | {
        "picture": [figure.sha256 for figure in figures],
        "picture_alt": [figure.alt for figure in figures],
        "picture_width": [str(figure.width_pt or "") for figure in figures],
    }


def _content_values(form: ContentForm) -> Iterator[tuple[str, list[str]]]:
    yield from _field_values(form)
    yield form.parts_name, [part.slot for part in form.parts]
    for part in form.parts:
        yield from _content_values(part)


def _field_values(form: forms.Form) -> Iterator[tuple[str, list[str]]]:
    for field in form:
        values = field.value() if isinstance(field.value(), list) else [field.value()]
        given = (value for value in values if value is not None and value is not False)
        yield field.html_name, ["on" if value is True else str(value) for value in given]
