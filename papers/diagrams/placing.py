"""Putting a figure into a question, or taking it out, without touching its words."""

import re
from dataclasses import replace

from questionbank.content import markup
from questionbank.content.draft import Content, Figure

from .drawing import figure_of
from .from_text import figure_fixed_by


def own_figures(content: Content) -> list[Figure]:
    """Those of the question itself. The pictures that only its options, parts, passage and answer show are not."""
    elsewhere = set(replace(content, text="").pictures()) - set(markup.pictures(content.text))
    return [figure for figure in content.figures if figure.sha256 not in elsewhere]


def drawn_in_answer(content: Content) -> list[Figure]:
    """The diagrams that the student is to draw. A picture of a source's worked answer is not one."""
    return [figure for figure in content.answer_figures() if figure.spec]


def with_figure(content: Content, figure: Figure | None) -> Content:
    """With `figure` in place of its first, or with none. One that its answer shows too stays in the answer."""
    old, text = own_figures(content)[: 1 if figure else None], content.text
    new = markup.picture(figure.sha256, figure.alt) if figure else ""
    for gone in old:
        text = new.join(re.split(rf"!\[[^\]\n]*\]\(figure:{gone.sha256}\)", text)).rstrip()
    elsewhere = replace(content, text="").pictures()
    kept = [other for other in content.figures if other not in old or other.sha256 in elsewhere]
    if figure is None:
        return replace(content, text=text, figures=kept)
    if figure.sha256 in elsewhere:  # it prints with the question only if the question's own text places it
        return replace(content, text=text if new in text else f"{text}\n{new}", figures=kept)
    return replace(content, text=text, figures=[figure, *kept])


def illustrated(content: Content) -> Content:
    """With the figure that its words fix, if they do and it has none."""
    spec = figure_fixed_by(content)
    return with_figure(content, figure_of(spec)) if spec else content
