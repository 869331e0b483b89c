"""`{% load parcha %}`: questions and numbers as a page shows them."""

import json

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from questionbank.content import markup as markup_rules
from questionbank.content.draft import LETTERS, Content, number
from questionbank.content.render.html import Html

register = template.Library()
EXCERPT_LENGTH = 220


def figure_url(sha256: str) -> str:
    return reverse("bank:figure", args=[sha256])


@register.simple_tag
def question(content: Content, answers: bool = False) -> SafeString:
    return mark_safe(Html(figure_url).question(content, answers=answers))


@register.filter
def markup(text: str) -> SafeString:
    return mark_safe(Html(figure_url).text(text or ""))


@register.filter
def plain(text: str) -> str:
    return markup_rules.plain(text)


@register.filter
def excerpt(content: Content) -> SafeString:
    """The opening of a question on one line, cut between formulas and never inside one."""
    kept: list[markup_rules.Inline] = []
    room = EXCERPT_LENGTH
    for block in markup_rules.parse(content.text or content.whole_text):
        for inline in _on_one_line(block):
            if isinstance(inline, markup_rules.Maths):
                kept.append(markup_rules.Maths(inline.latex))
                room -= len(inline.latex) // 2
            else:
                text = inline.text if isinstance(inline, markup_rules.Text) else "[picture]"
                kept.append(markup_rules.Text(text[:room]))
                room -= len(text)
            if room <= 0:
                return mark_safe(Html(figure_url).inlines([*kept, markup_rules.Text("…")]))
        kept.append(markup_rules.Text(" "))
    return mark_safe(Html(figure_url).inlines(kept).strip() or "(no text)")


def _on_one_line(block: markup_rules.Block) -> tuple[markup_rules.Inline, ...]:
    if isinstance(block, markup_rules.Line):
        return block.inlines
    return (markup_rules.Text(" ".join(block.text.split()) if isinstance(block, markup_rules.Code) else "[table]"),)


@register.filter
def opening(text: str) -> SafeString:
    return excerpt(Content(text))


@register.filter
def marks(value: float | None) -> str:
    """ "1 mark", "2.5 marks"."""
    return "" if value is None else f"{number(value)} mark{'' if value == 1 else 's'}"


@register.filter(name="json")
def as_json(value: object) -> str:
    """For a script to read from an element's text. htmx drops the <script> that `json_script` would write."""
    return json.dumps(value)


@register.filter
def letter_number(letter: str) -> int:
    return LETTERS.find(letter) + 1
