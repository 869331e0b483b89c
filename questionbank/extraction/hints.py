"""Applies what a person has said of a paper's layout."""

from collections.abc import Iterator, Sequence

from questionbank.content import codes
from questionbank.content.draft import MOST_MARKS

from .structure.marks import set_marks
from .structure.question import Question
from .types import Box, Hint, HintKind, Line, Page, Role

BY_HINT = "a person's hint"


def _rectangles(hints: Sequence[Hint], kind: HintKind) -> Iterator[tuple[int, Box, str]]:
    for hint in hints:
        if hint.kind == kind and hint.region:
            yield hint.region.page, Box(*hint.region.bbox), hint.value


def _is_in(line: Line, box: Box) -> bool:
    """Its height is in the rectangle, and some of its width: a click is a rectangle too."""
    own = line.shown or line.box
    is_level = box.y0 <= own.cy <= box.y1 or own.y0 <= box.cy <= own.y1
    return is_level and own.x0 <= box.x1 and box.x0 <= own.x1


def set_aside_by_hints(pages: Sequence[Page], hints: Sequence[Hint]) -> None:
    left_out = {page for page, _, _ in _rectangles(hints, HintKind.LEAVE_OUT)}
    margins = [box for _, box, _ in _rectangles(hints, HintKind.RUNNING_TEXT)]
    for page in pages:
        if page.number in left_out:
            page.put_aside(page.pieces, Role.LEFT_OUT, BY_HINT)
            page.findings = []
        page.put_aside([p for p in page.pieces if any(_is_in(p, box) for box in margins)], Role.RUNNING_TEXT, BY_HINT)


def example_starts(lines: Sequence[Line], hints: Sequence[Hint]) -> list[int]:
    """The lines that were pointed at as beginning a question."""
    found = []
    for page, box, _ in _rectangles(hints, HintKind.QUESTION_START):
        found += [i for i, line in enumerate(lines) if line.page == page and line.text and _is_in(line, box)][:1]
    return found


def first_answer_line(lines: Sequence[Line], hints: Sequence[Hint]) -> int | None:
    for page, box, _ in _rectangles(hints, HintKind.ANSWERS_BEGIN):
        inside = (i for i, line in enumerate(lines) if line.page == page and _is_in(line, box))
        below = (i for i, line in enumerate(lines) if (line.page, (line.shown or line.box).cy) > (page, box.y0))
        return next(inside, next(below, None))
    return None


def give_hinted_marks(questions: Sequence[Question], hints: Sequence[Hint]) -> None:
    for page, box, value in _rectangles(hints, HintKind.MARKS):
        if not 0 < float(value) <= MOST_MARKS:
            continue
        for question in questions:
            first = next((line for line in question.lines if not line.is_blank), None)
            if first and first.page == page and _is_in(first, box):
                set_marks(question.draft.content, float(value))
                question.draft.findings = [f for f in question.draft.findings if f.code != codes.MARKS_UNSURE]
