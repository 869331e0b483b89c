"""The sentences that a paper prints about itself. Each is worked out from the paper, so each is true of it."""

import re

from papers.assembly.paper import PaperContent, Place
from papers.blueprints.model import Slot, counted, listed
from questionbank.content.draft import Format
from questionbank.content.render.layout import written

_DIRECTIONS = {
    Format.MCQ_ASSERTION_REASON: "A statement of Assertion (A) is followed by a statement of Reason (R). "
    "Choose the correct option.",
    Format.FILL_BLANK: "Fill in the blanks.",
    Format.TRUE_FALSE: "Write True or False.",
    Format.MATCH: "Match the columns.",
    Format.ONE_WORD: "Answer in one word.",
    Format.NUMERIC: "Write the answer as a number.",
}
_QUESTION = {"hi": "प्रश्न", "ur": "سوال"}
_SOURCE_NUMBERS = re.compile(
    r"(?i)(?<=^directions)\s*(?:for )?\(?(?:(?:q|qs|ques|questions?)\.? ?(?:nos?\.? ?)?)?\d+ ?(?:-|–|to) ?\d+\)?"
)


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join(counted(count, unit) for count, unit in ((hours, "hour"), (rest, "minute")) if count)


def marks_in_words(marks: float) -> str:
    return f"{written(marks)} mark{'s' if marks > 1 else ''}"


def arithmetic(paper: PaperContent, section: int) -> str:
    """ "10 × 1 = 10 marks"; or only "15 marks" where each question shows its own."""
    total, each = paper.section_total(section), paper.uniform_marks.get(section)
    return f"{total / each:g} × {written(each)} = {marks_in_words(total)}" if each else marks_in_words(total)


def direction(slot: Slot, places: list[Place], numbers: list[int], *, opens_slot: bool) -> str:
    """What stands above a run of questions of one format."""
    pieces = [
        _DIRECTIONS.get(places[0].main.content.format, ""),
        f"Answer any {slot.attempt} of the following {slot.count} questions."
        if opens_slot and slot.attempt < slot.count
        else "",
        f"Answer{' each' if slot.count > 1 else ''} in about {slot.word_limit} words."
        if opens_slot and slot.word_limit
        else "",
    ]
    text = " ".join(filter(None, pieces))
    if places[0].main.content.format == Format.MCQ_ASSERTION_REASON:
        span = f"{numbers[0]} {'and' if len(numbers) == 2 else 'to'} {numbers[-1]}"
        return f"Directions for {f'questions {span}' if len(numbers) > 1 else f'question {numbers[0]}'}: {text}"
    return text


def passage_lead(numbers: list[int], language: str) -> str:
    """Says which questions a passage serves, since it prints only once."""
    is_run = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    names = [f"{numbers[0]}–{numbers[-1]}"] if is_run else list(map(str, numbers))
    if language in _QUESTION:
        return f"{_QUESTION[language]} {', '.join(names)}:"
    return f"For question{'s' if len(numbers) > 1 else ''} {listed(names)}:"


def without_numbers(passage: str) -> str:
    """A source's "Directions (Q. 21-25):" would point at other questions in this paper."""
    return _SOURCE_NUMBERS.sub("", passage, count=1)
