"""Divides a paper's lines among its questions and what lies between them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from questionbank.content import codes
from questionbank.content.draft import Tags

from ..layout.translations import english_only
from ..types import Line, Role, give_role
from ..wording import QUESTION_RANGE
from .alternatives import read_block
from .boundaries import question_end
from .directions import Directions, label_interlude
from .fields import (
    recurring_fields,
    recurring_tags,
    with_fields_apart,
    without_answer_space,
    without_fields,
    without_tags,
)
from .headings import usual_size
from .neighbours import settle_among_neighbours
from .numbering import Start, blocks_of
from .question import Question
from .stated import Statements

_ASSERTION_LINE = re.compile(r"(?:Statement A\W+)?Assertion\W*(?:A\W*)?:")


@dataclass
class Item:
    """All that stands under one number."""

    start: Start
    lines: list[Line]
    questions: list[Question]
    after: list[Line]  # between it and the next


@dataclass
class Paper:
    head: list[Line] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    stated: Statements = field(default_factory=Statements)

    @property
    def questions(self) -> list[Question]:
        return [question for item in self.items for question in item.questions]


def read_paper(lines: Sequence[Line], starts: Sequence[Start]) -> Paper:
    directions = Directions(usual_size(lines))
    paper = Paper(list(lines[: starts[0].index] if starts else lines), stated=directions.stated)
    between = paper.head
    blocks = [with_fields_apart(block) for block in blocks_of(starts, lines)]
    fields, tag_words = recurring_fields(blocks), recurring_tags(blocks)
    for position, block in enumerate(blocks):
        start = starts[position]
        if position and start.number.value == 1 and starts[position - 1].number.value > 1:
            directions.restart()
        directions.read(between, start.number.value, is_head=not position)
        tags = Tags()
        block = without_tags(without_fields(_without_directions(block), fields, tags), tag_words, tags)
        end = question_end(
            block, start, starts[position + 1] if position + 1 < len(starts) else None, directions.text_size
        )
        questions = _read_item(without_answer_space(block[:end]), start, directions)
        for question in questions:
            question.draft.tags = replace(tags, labels=list(dict.fromkeys(tags.labels)), topics=[], estimated=set())
        between = [line for question in questions for line in question.after] + block[end:]
        paper.items.append(Item(start, block[:end], questions, between))
    label_interlude(between, directions.text_size)
    settle_among_neighbours(paper.questions, paper.stated)
    return paper


def _read_item(lines: list[Line], start: Start, directions: Directions) -> list[Question]:
    questions = read_block(english_only(lines), start.number.value, directions)
    for question in questions:
        question.draft.origin.number = start.number.name
        question.is_in_lieu = directions.for_visually_impaired
        if start.guessed:
            question.doubt(codes.NUMBER_GUESSED, "The question's number was not found; it was counted instead.")
    first = questions[0].draft.content
    directions.choice_marks = first.marks if first.options else 0
    return questions


def _without_directions(block: list[Line]) -> list[Line]:
    """Directions for all the assertion questions may be printed inside the first of them."""
    own = next((i for i, line in enumerate(block[:6]) if _ASSERTION_LINE.match(line.masked)), 0)
    if not own or not QUESTION_RANGE.search(" ".join(line.text for line in block[:own])):
        return block
    give_role(block[:own], Role.DIRECTION, "for the assertion questions, inside the first")
    return [*(line.margin_only() for line in block[:own]), *block[own:]]
