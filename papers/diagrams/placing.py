"""Putting a figure into a question, or taking it out, without touching its words."""

import re
from dataclasses import replace

from questionbank.content import markup
from questionbank.content.draft import Content, Figure

from .drawing import figure_of
from .from_text import figure_fixed_by


def own_figures(content: Content) -> list[Figure]:
    """Those of the question itself. The pictures of its options, parts, passage and answer are not."""
    elsewhere = replace(content, text="").pictures()
    return [figure for figure in content.figures if figure.sha256 not in elsewhere]


def with_figure(content: Content, figure: Figure | None) -> Content:
    """With `figure` in place of its first, or with none."""
    old, text = own_figures(content)[: 1 if figure else None], content.text
    for gone in old:
        new = markup.picture(figure.sha256, figure.alt) if figure else ""
        text = new.join(re.split(rf"!\[[^\]\n]*\]\(figure:{gone.sha256}\)", text)).rstrip()
    kept = [other for other in content.figures if other not in old]
    return replace(content, text=text, figures=[figure, *kept] if figure else kept)


def illustrated(content: Content) -> Content:
    """With the figure that its words fix, if they do and it has none."""
    spec = figure_fixed_by(content)
    return with_figure(content, figure_of(spec)) if spec else content
