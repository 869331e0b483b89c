"""Where a doubted question's words are, field by field, so that their pictures can stand for them."""

from collections.abc import Mapping
from itertools import groupby

from questionbank.content import codes
from questionbank.content.offers import Crop, Offers, set_offers

from .checks.glyphs import is_unsure
from .structure.question import Question
from .types import Box, Line, View, union

PADDING = 0.18  # ems
LOWEST_FIGURE = 3  # a lower picture is a sign or a formula in its line
_ABOUT_WORDS = (
    codes.OCR_UNSURE,
    codes.MATHS_UNSURE,
    codes.UNREADABLE_GLYPHS,
    codes.UNREADABLE_SCRIPT,
    codes.INK_UNREAD,
)


def offer_crops(question: Question, views: Mapping[int, View]) -> None:
    """Of the fields that are in doubt. If one option is a picture all are, so that none stands out."""
    if not any(finding.code in _ABOUT_WORDS for finding in question.draft.findings):
        return
    fields = {
        name: [line for line in lines if line.page and not line.is_blank] for name, lines in question.fields.items()
    }
    unsure = {name for name, lines in fields.items() if any(map(is_unsure, lines))} or set(fields)
    if any(name.isupper() for name in unsure):
        unsure |= {name for name in fields if name.isupper()}
    figures = [line for line in question.lines if line.is_picture and line.box.height > LOWEST_FIGURE * line.size]
    crops = []
    for name in (name for name in fields if name in unsure):
        words = [line for line in fields[name] if not any(line.label is figure.label for figure in figures)]
        for _, group in groupby(words, key=lambda line: (line.page, line.column)):
            crops.append(_crop(name, list(group), figures, views))
    if crops:
        set_offers(question.draft.origin, Offers(crops))


def _crop(name: str, lines: list[Line], figures: list[Line], views: Mapping[int, View]) -> Crop:
    first = lines[0]
    size = max(lines, key=lambda line: len(line.text)).size
    box = union(line.box for line in lines).grown(PADDING * size)
    label = Box(box.x0, box.y0, first.box.x0 - PADDING * size, first.box.y1)
    beside = [figure.box for figure in figures if figure.page == first.page and not figure.box.distance(box)]
    blanks = [(b.x0 - box.x0, b.y0 - box.y0, b.x1 - box.x0, b.y1 - box.y0) for b in [label, *beside] if b.width > 1]
    corners = [(box.x0, box.y0), (box.x1, box.y0), (box.x1, box.y1), (box.x0, box.y1)]
    if view := views.get(first.page):
        corners = [view.displayed(Box(x, y, x, y))[:2] for x, y in corners]
    return Crop(name, first.page, corners, box.width, box.height, size, blanks)
