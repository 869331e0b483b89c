"""The screen on which a paper's questions get the language that they lack, one at a time."""

from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from papers import api, models
from questionbank import api as bank
from questionbank.content.languages import all_texts, has_words
from questionbank.content.script import direction_of
from questionbank.content.words import LANGUAGE_NAMES
from questionbank.forms.question import MAX_TEXT, Pictures
from questionbank.web.access import Request

from .access import editable_paper, paper_url, reader


class TranslationForm(forms.Form):
    """A box for each text that has words. A picture stands in it as "[picture 1]"."""

    def __init__(self, data: QueryDict | None, lacking: api.Untranslated, drafted: list[str]) -> None:
        super().__init__(data, label_suffix="")
        self.pictures, self.originals = Pictures(None, lacking.content.figures), all_texts(lacking.content)
        looks = {"rows": 1, "lang": lacking.language, "dir": direction_of(lacking.language)}
        for index, (name, text) in enumerate(self.originals):
            if has_words(text):
                initial = self.pictures.shown(drafted[index]) if drafted else ""
                widget = forms.Textarea(looks)
                self.fields[f"text-{index}"] = forms.CharField(
                    label=name, required=False, max_length=MAX_TEXT, widget=widget, initial=initial
                )

    def texts(self) -> list[str]:
        typed = (self.cleaned_data.get(f"text-{index}", "") for index in range(len(self.originals)))
        return [self.pictures.stored(text) for text in typed]


@reader
def translate(request: Request, pk: UUID) -> HttpResponse:
    record = editable_paper(request, pk)
    if request.POST.get("do") == "model":
        try:
            return redirect("job", api.start_translating(record, request.user).pk)
        except bank.Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
    todo = [lacking for lacking in api.untranslated(record.revision.content) if lacking.can_be_added]
    named = request.POST.get("of") or request.GET.get("of")
    lacking = next((lacking for lacking in todo if lacking.key == named), None)
    if request.method == "POST" and lacking is None:
        messages.error(request, "That question has changed meanwhile, or has its translation, so nothing was saved.")
        return redirect(request.path)
    if not todo or not record.is_open:
        return redirect(paper_url(record))
    return _one(request, record, lacking or todo[0], todo)


def _one(
    request: Request, record: models.Paper, lacking: api.Untranslated, todo: list[api.Untranslated]
) -> HttpResponse:
    drafted, model = api.drafted_translation(record, request.user, lacking)
    form = TranslationForm(request.POST or None, lacking, drafted)
    later = todo[todo.index(lacking) + 1 :]
    following = f"{request.path}?{urlencode({'of': later[0].key})}" if later else paper_url(record)
    error, is_doubtful = "", False
    if form.is_valid():
        by = f"{model}, accepted by {request.user}" if drafted else str(request.user)
        try:
            api.add_translation(record, request.user, lacking, form.texts(), by=by, anyway="anyway" in request.POST)
            return redirect(following)
        except bank.Refused as refusal:
            error, is_doubtful = str(refusal), isinstance(refusal, api.Doubtful)
    context = {
        "record": record,
        "lacking": lacking,
        "language": LANGUAGE_NAMES[lacking.language],
        "left": len(todo),
        "form": form,
        "is_drafted": bool(drafted),
        "following": following,
        "error": error,
        "is_doubtful": is_doubtful,
    }
    return render(request, "papers/translate.html", context, status=422 if form.is_bound else 200)
