"""A question that needs a figure and has none."""

from questionbank.content import markup, mentions
from questionbank.content.codes import FIGURE_MISSING
from questionbank.content.draft import Content, Finding


def figure_findings(content: Content) -> list[Finding]:
    printed = "\n".join([content.whole_text, *(content.options or {}).values()])
    words = markup.without_code(printed)
    if found := mentions.PLACEHOLDER.search(words):
        message = f"It has “{found[0]}” where a picture should be. Add the picture."
    elif mentions.needs_a_figure(words) and mentions.missing_exhibit(printed, has_picture=_has_picture(content)):
        message = "It mentions a figure, but has none."
    else:
        return []
    return [Finding(FIGURE_MISSING, message, field="figures")]


def _has_picture(content: Content) -> bool:
    return bool(content.question_figures()) or bool(markup.code_blocks(content.whole_text))
