"""What was worked out from a question's words, and may no longer fit once they have been edited."""

import re
from collections import Counter
from dataclasses import replace

from questionbank.content import markup
from questionbank.content.draft import Content
from questionbank.content.languages import is_left_behind

from .paper import Item, PaperContent, Unsettled

NAMES = {
    Unsettled.FIGURE: "its figure",
    Unsettled.ANSWER: "its answer",
    Unsettled.ALTERNATIVE: "its alternative for visually impaired candidates",
    Unsettled.TRANSLATION: "its second language",
}
_STEP = re.compile(r"\s*(\\textbf\{)?\[(?P<marks>\d{1,2}(?:\.5)?|\d?½)(?: ?marks?)?\](?(1)\})[ \t]*$", re.MULTILINE)


def _asked(content: Content) -> str:
    return " ".join(markup.plain(" ".join([content.whole_text, *(content.options or {}).values()])).split())


def _numbers(content: Content) -> Counter[str]:
    return Counter(re.findall(r"\d+(?:\.\d+)?", markup.plain(content.whole_text)))


def _figures(content: Content) -> set[str]:
    return {figure.sha256 for figure in content.question_figures()}


def after_edit(before: Content, item: Item) -> Item:
    """Notes what stayed as it was while the question changed. What the edit changed is settled by that."""
    now = item.content
    is_reworded, is_redrawn = _asked(now) != _asked(before), _figures(now) != _figures(before)
    has_same_answer = (now.answer, now.whole_answer, now.accepted) == (
        before.answer,
        before.whole_answer,
        before.accepted,
    )
    has_other_data = _numbers(now) != _numbers(before) or (is_redrawn and bool(_figures(before)))
    unsettled = set(item.unsettled)
    if is_reworded:
        unsettled.add(Unsettled.FIGURE)
    if has_other_data:
        unsettled.add(Unsettled.ANSWER)
    if is_reworded or is_redrawn:
        unsettled.add(Unsettled.ALTERNATIVE)
    if is_redrawn or not _figures(now):
        unsettled.discard(Unsettled.FIGURE)
    if not has_same_answer or not (now.key or now.whole_answer or now.accepted):
        unsettled.discard(Unsettled.ANSWER)
    if is_left_behind(before, now):
        unsettled.add(Unsettled.TRANSLATION)
    if now.translation != before.translation and not is_left_behind(before, now):
        unsettled.discard(Unsettled.TRANSLATION)
    if not item.vi_alternative:
        unsettled.discard(Unsettled.ALTERNATIVE)
    return replace(item, unsettled=tuple(sorted(unsettled)))


def settled(item: Item, what: Unsettled) -> Item:
    return replace(item, unsettled=tuple(own for own in item.unsettled if own != what))


def unsettled_in(paper: PaperContent) -> list[str]:
    return [
        f"{paper.name_of(index, side)} has changed, but not {NAMES[what]}. Settle that under the question."
        for index, place in enumerate(paper.places)
        for side, item in enumerate(place.sides)
        for what in item.unsettled
    ]


def has_stale_steps(item: Item, marks: float) -> bool:
    """A source's own steps need not add up, as when any two of three points will do. Others must."""
    content = item.content
    steps = [float(step["marks"].replace("½", ".5")) for step in _STEP.finditer(content.answer_text)]
    is_as_published = content.marks in (None, marks) and "edited_from" not in item.source
    return bool(steps) and sum(steps) != marks and not is_as_published


def without_steps(content: Content) -> Content:
    return replace(
        content, answer_text=_STEP.sub("", content.answer_text), parts=list(map(without_steps, content.parts))
    )
