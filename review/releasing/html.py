"""The questions as one page that needs no other file and runs no script. Formulas are MathML."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from string import Template

from questionbank.content import markup
from questionbank.content.draft import number
from questionbank.content.render.equations import mathml_equations
from questionbank.content.render.html import Html
from questionbank.exchange.html_out import data_address

from .edition import Edition, Entry
from .layout import DRAFT_MARKS, HTML


@dataclass(frozen=True)
class _Standalone(Html):
    mathml: Mapping[str, str] = field(default_factory=dict)

    def maths(self, maths: markup.Maths) -> str:
        return f'<span dir="ltr">{self.mathml.get(maths.latex) or escape(maths.latex)}</span>'


def questions_html(edition: Edition, *, is_draft: bool) -> bytes:
    texts = (text for entry in edition.entries for text in [entry.key, *entry.content.texts()])
    mathml = mathml_equations(latex for text in texts for latex in markup.formulas(text))
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    articles = "\n".join(_article(entry, mathml) for entry in edition.entries)
    draft = DRAFT_MARKS[HTML] if is_draft else ""
    return template.substitute(title=escape(edition.title), draft=draft, questions=articles).encode()


def _article(entry: Entry, mathml: Mapping[str, str]) -> str:
    addresses = {figure.sha256: data_address(figure) for figure in entry.content.figures}
    html = _Standalone(lambda sha256: addresses.get(sha256, ""), entry.content.figures, mathml)
    facts = [f"Marks: {number(entry.content.marks)}" if entry.content.marks else "", entry.difficulty]
    explanation = f'<h3>Explanation</h3><div class="explanation">{html.text(entry.explanation)}</div>'
    return (
        f'<article data-label="{escape(entry.label)}"><h2>Question {escape(entry.label)}</h2>'
        f'<p class="facts">{escape(", ".join(filter(None, facts)))}</p>'
        + "".join(f'<p class="note">{escape(note)}</p>' for note in entry.notes)
        + html.question(entry.printed)
        + f'<div class="solution">{"<h3>Answer</h3>" if entry.key else ""}<div class="key">{html.text(entry.key)}</div>'
        + f"{explanation if entry.explanation else ''}</div></article>"
    )
