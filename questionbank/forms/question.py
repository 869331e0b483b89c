"""The form that writes or edits a question. Show it with `questionbank/_editor.html`.

form = QuestionForm(request.POST or None, question=question)   # or content=..., or neither for a new one
if form.is_valid():
    api.revise_question(user, question.pk, seen=seen, content=form.content(), tags=form.tag_changes())
"""

import json
import re
from collections import defaultdict
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict

from questionbank import api
from questionbank.content import markup
from questionbank.content.draft import LETTERS, Content, Figure, Format, number, written_format
from questionbank.content.languages import language_typed
from questionbank.models import Asset, Finding, Question

from .second_language import PREFIX, TRANSLATED, texts_by_field, typed_words
from .tags import TagsForm

MAX_TEXT = 20_000
MAX_PARTS, MAX_DEPTH = 40, 3
USUAL_OPTIONS = 5
_SECOND_LABELS = {
    "passage": "Its shared text",
    "text": "Its wording",
    "left": "Its left entries",
    "right": "Its right entries",
    "accepted": "Its accepted words",
    "answer_text": "Its solution",
}
_REFERENCE = re.compile(r"!\[[^\]\n]*\]\(figure:([0-9a-f]{64})\)")
_PLACEHOLDER = re.compile(r"\[picture (\d{1,3})\]")


class Pictures:
    """A question's figures. In the form each stands in the text as "[picture 2]", not as its hash."""

    def __init__(self, data: QueryDict | None, known: list[Figure]) -> None:
        self.figures, self.removed = list(known), set()
        if data is not None:
            self.figures = self._posted(data, {figure.sha256: figure for figure in known})
            self.removed = set(data.getlist("picture_removed"))
        self.is_unchanged = self.kept == known

    @staticmethod
    def _posted(data: QueryDict, known: dict[str, Figure]) -> list[Figure]:
        hashes = data.getlist("picture")
        stored = Asset.objects.filter(pk__in=hashes, media_type__startswith="image/").values_list("pk", flat=True)
        details = zip(hashes, data.getlist("picture_alt"), data.getlist("picture_width"), strict=False)
        return [
            replace(known.get(sha256) or Figure(sha256, width_pt=_width(width)), alt=alt.replace("\0", "")[:2000])
            for sha256, alt, width in details
            if sha256 in stored or sha256 in known
        ]

    @property
    def kept(self) -> list[Figure]:
        return list({f.sha256: f for f in self.figures if f.sha256 not in self.removed}.values())

    def shown(self, text: str) -> str:
        numbers = {figure.sha256: index for index, figure in enumerate(self.figures, 1)}
        return _REFERENCE.sub(lambda found: f"[picture {numbers[found[1]]}]" if found[1] in numbers else found[0], text)

    def stored(self, typed: str, before: str = "") -> str:
        """The markup for what was typed. Text that was not touched stays as it was, to the last space."""
        typed = _line_ends(typed).strip()
        if self.is_unchanged and typed == _line_ends(self.shown(before)).strip():
            return before

        def reference(found: re.Match[str]) -> str:
            if not 1 <= int(found[1]) <= len(self.figures):
                return found[0]
            figure = self.figures[int(found[1]) - 1]
            return "" if figure.sha256 in self.removed else markup.picture(figure.sha256)

        return _PLACEHOLDER.sub(reference, typed).strip()


def _width(text: str) -> float | None:
    return min(float(text), 500) if re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", text) else None


def _line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _text(label: str, rows: int = 1, help_text: str = "") -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "dir": "auto", "data-markup": ""})
    return forms.CharField(label=label, required=False, max_length=MAX_TEXT, widget=widget, help_text=help_text)


class ContentForm(forms.Form):
    """The fields of a question or of one of its parts."""

    format = forms.ChoiceField(
        label="Type",
        choices=[(format.value, format.label) for format in Format],
        widget=forms.Select({"data-usual-marks": json.dumps({format.value: format.usual_marks for format in Format})}),
    )
    marks = forms.FloatField(
        required=False, min_value=0, max_value=100, widget=forms.NumberInput({"step": "any", "inputmode": "decimal"})
    )
    passage = _text("Passage or directions", 2, "Printed once above all the questions that share it.")
    text = _text("Question", 3)
    key = forms.CharField(required=False, max_length=20)
    accepted = _text("Right answers", 1, "One on each line, if more than one is right.")
    left = _text("Left column", 3, "One entry on each line.")
    right = _text("Right column", 3, "Each beside the entry that it matches. A paper shuffles them.")
    answer_text = _text("Model answer or explanation", 2)
    label = forms.CharField(label="Label", required=False, max_length=20)
    alternative = forms.BooleanField(label="OR of the part above", required=False)
    parts_to_attempt = forms.IntegerField(label="Answer any … parts", required=False, min_value=1, max_value=MAX_PARTS)
    kind = forms.CharField(required=False, max_length=50, help_text="Letter, editing, extract, map work…")
    word_limit = forms.IntegerField(required=False, min_value=1, max_value=10_000)

    def __init__(
        self, data: QueryDict | None, base: Content, pictures: Pictures, prefix: str = "", second: Content | None = None
    ) -> None:
        """`second` holds its words in the second language."""
        self.second = second or Content()
        super().__init__(data, prefix=prefix or None, initial=self._initial(base, pictures), label_suffix="")
        self.base, self.pictures, self.slot = base, pictures, prefix.rpartition("-part")[2]
        posted = [letter for letter in LETTERS if data and self.add_prefix(f"option_{letter}") in data]
        last = max([LETTERS[USUAL_OPTIONS - 1], *posted, *(base.options or {}), *(self.second.options or {})])
        self.letters = LETTERS[: LETTERS.find(last) + 1]
        for letter in self.letters:
            self.fields[f"option_{letter}"] = _text(f"Option {letter}")
        for name in (*TRANSLATED, *(f"option_{letter}" for letter in self.letters)):
            self.fields[PREFIX + name] = _text(_SECOND_LABELS.get(name) or f"Its {name[-1]}")
        self.parts = self._parts(data, prefix)

    def _initial(self, base: Content, pictures: Pictures) -> dict[str, Any]:
        texts = texts_by_field(base) | {PREFIX + name: text for name, text in texts_by_field(self.second).items()}
        plain = ("key", "label", "parts_to_attempt", "kind", "word_limit")
        return (
            {name: pictures.shown(text) for name, text in texts.items()}
            | {name: getattr(base, name) for name in plain}
            | {"format": base.format.value, "marks": number(base.marks), "alternative": bool(base.alternative)}
        )

    def _parts(self, data: QueryDict | None, prefix: str) -> list["ContentForm"]:
        known = {str(index): part for index, part in enumerate(self.base.parts)}
        seconds = {str(index): part for index, part in enumerate(self.second.parts)}
        slots = list(known) if data is None else data.getlist(self.add_prefix("parts"))[:MAX_PARTS]
        return [
            ContentForm(
                data, known.get(slot, Content()), self.pictures, f"{prefix or 'q'}-part{slot}", seconds.get(slot)
            )
            for slot in slots
            if slot.isalnum() and (slot in known or prefix.count("-part") < MAX_DEPTH)
        ]

    @property
    def options(self) -> list[tuple[str, forms.BoundField]]:
        return [(letter, self[f"option_{letter}"]) for letter in self.letters]

    @property
    def second_options(self) -> list[forms.BoundField]:
        return [self[f"{PREFIX}option_{letter}"] for letter in self.letters]

    @property
    def has_second(self) -> bool:
        return any(self[name].value() for name in self.fields if name.startswith(PREFIX))

    def translation(self) -> Content:
        """Blank if nothing is typed. A form that was sent without these fields leaves it as it is."""
        if self.add_prefix(f"{PREFIX}text") not in self.data:
            return self.second
        words = typed_words(self.cleaned_data, self.second, self.letters, self.pictures.stored)
        parts = [part.translation() for part in self.parts]
        return replace(words, parts=parts if any(part.texts() for part in parts) else [])

    @property
    def parts_name(self) -> str:
        return self.add_prefix("parts")

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(part.is_valid() for part in self.parts)])

    def clean_marks(self) -> float | None:
        marks: float | None = self.cleaned_data["marks"]
        if marks is not None and marks != self.base.marks and marks * 2 != int(marks * 2):
            raise forms.ValidationError("Use whole or half marks.")
        return marks

    def content(self) -> Content:
        data, base, stored = self.cleaned_data, self.base, self.pictures.stored
        format = Format(data["format"])
        if format == base.format == written_format(base.marks) and data["marks"]:
            format = written_format(data["marks"])  # a length that went by the marks goes on doing so
        options = self._options() if format.has_options or (base.options and format == base.format) else None
        left, right = ([stored(line) for line in data[side].splitlines()] for side in ("left", "right"))
        return replace(
            base,
            **{name: stored(data[name], getattr(base, name)) for name in ("passage", "text", "answer_text")},  # type: ignore[arg-type]
            **{name: data[name] for name in ("marks", "label", "parts_to_attempt", "kind", "word_limit")},
            format=format,
            options=options,
            key=(data["key"] or base.key) if options or format == base.format else None,
            accepted=[stored(line) for line in markup.lines_of(data["accepted"]) if line.strip()],
            pairs=[pair for pair in zip_longest(left, right, fillvalue="") if any(pair)],
            alternative=int(data["alternative"]),
            parts=[part.content() for part in self.parts],
        )

    def _options(self) -> dict[str, str] | None:
        before = self.base.options or {}
        typed = {x: self.pictures.stored(self.cleaned_data[f"option_{x}"], before.get(x, "")) for x in self.letters}
        if all(text == before.get(letter, "") for letter, text in typed.items()):
            return self.base.options
        return {letter: text for letter, text in typed.items() if text.strip()} or None


class QuestionForm:
    def __init__(
        self,
        data: QueryDict | None = None,
        *,
        question: Question | None = None,
        content: Content | None = None,
        with_tags: bool = True,
        initial_tags: dict[str, Any] | None = None,
    ) -> None:
        base = content or (question.content if question else Content(marks=1))
        self.question = question
        self.pictures = Pictures(data, base.figures)
        self.main = ContentForm(data, base, self.pictures, second=base.translation)
        self.tags = TagsForm(data, question=question, initial=initial_tags) if with_tags else None

    def is_valid(self) -> bool:
        return all([self.main.is_valid(), self.tags is None or self.tags.is_valid()])

    def content(self) -> Content:
        second = self.main.translation()
        if second != self.main.second:
            second = replace(second, language=language_typed(second.texts()))
        content = replace(self.main.content(), translation=second if second.texts() else None)
        # Taken out of its answer and left loose, a picture would print on the question paper.
        gone = {figure.sha256 for figure in self.main.base.answer_figures()} - set(content.pictures())
        return replace(content, figures=[figure for figure in self.pictures.kept if figure.sha256 not in gone])

    def tag_changes(self) -> api.TagChanges:
        return self.tags.changes() if self.tags else {}

    @property
    def preview(self) -> Content:
        return self.content() if self.main.is_bound and self.main.is_valid() else self.main.base

    @property
    def blank_part(self) -> ContentForm:
        return ContentForm(None, Content(format=Format.VERY_SHORT, marks=1), self.pictures, "q-partSLOT")

    @property
    def notes(self) -> dict[str, list[Finding]]:
        """The open findings, by the field that each is shown at."""
        notes = defaultdict(list)
        for finding in self.question.findings.all() if self.question else ():
            if finding.is_open:
                notes["options" if finding.field.startswith("option") else finding.field].append(finding)
        return dict(notes)
