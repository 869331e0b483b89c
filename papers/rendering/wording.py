"""The sentences that a paper prints about itself. Each is worked out from the paper, so each is true of it."""

import re
from collections.abc import Iterator
from itertools import groupby

from papers.assembly.paper import PaperContent, Place
from papers.blueprints.model import FORMAT_NOUNS, Slot, counted, listed
from questionbank.content.draft import Format
from questionbank.content.render.layout import written

LAST_PRIMARY_CLASS = 5
_LANGUAGES = ("English", "Hindi", "Urdu")
_NOUNS = {
    **FORMAT_NOUNS,
    Format.VERY_SHORT: "very short answer question",
    Format.SHORT: "short answer question",
    Format.LONG: "long answer question",
    Format.CASE_STUDY: "case study question",
}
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


def _marks(marks: float) -> str:
    return f"{written(marks)} mark{'s' if marks > 1 else ''}"


def arithmetic(paper: PaperContent, section: int) -> str:
    """ "10 × 1 = 10 marks"."""
    runs: list[float] = []
    for address, _, slot in paper.blueprint.slots():
        if address[0] == section:
            runs += [paper.marks_of(place) for place in paper.places if place.address == address][: slot.attempt]
    terms = [f"{len(list(run))} × {written(marks)}" for marks, run in groupby(runs)]
    return f"{' + '.join(terms)} = {_marks(paper.section_total(section))}"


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


def instructions(paper: PaperContent) -> tuple[str, ...]:
    if paper.instructions is not None:
        return paper.instructions
    return (*_outline(paper), *_rules(paper))


def _outline(paper: PaperContent) -> Iterator[str]:
    """What the paper holds."""
    blueprint, ids = paper.blueprint, [section.id for section in paper.blueprint.sections]
    opening = f"This question paper contains {counted(len(paper.places), 'question')}"
    yield f"{opening} in {len(ids)} sections, {listed(ids)}." if len(ids) > 1 else f"{opening}."
    optional = list(dict.fromkeys(section.id for _, section, slot in blueprint.slots() if slot.attempt < slot.count))
    if optional:
        yield f"All questions are compulsory, except where Section {listed(optional, 'or')} offers a choice."
    else:
        yield "All questions are compulsory."
    kinds = {(place.main.content.format, paper.marks_of(place)) for place in paper.places}
    if len(kinds) == 1 and not optional:
        form, marks = kinds.pop()
        yield f"Each is {'an' if _NOUNS[form][0] == 'a' else 'a'} {_NOUNS[form]} carrying {_marks(marks)}."
    elif (blueprint.grade or 12) > LAST_PRIMARY_CLASS:  # a young child is told what to do at each section instead
        yield from (_section_line(paper, index) for index in range(len(ids)))


def _rules(paper: PaperContent) -> Iterator[str]:
    """How to answer it."""
    blueprint = paper.blueprint
    with_or = [blueprint.at(place.address)[0].id for place in paper.places if place.alternative or _has_or_part(place)]
    if with_or:
        where = listed([f"{counted(len(list(run)), 'question')} of Section {id}" for id, run in groupby(with_or)])
        yield f"An internal choice (OR) is provided in {where}. Attempt only one of the alternatives."
    if blueprint.negative_marks and any(place.main.content.options for place in paper.places):
        yield f"Each wrong multiple choice answer loses {counted(blueprint.negative_marks, 'mark')}."
    if any(item.vi_alternative for place in paper.places for item in place.sides):
        yield "Questions marked for visually impaired candidates are to be answered by those candidates only."
    if blueprint.exam.upper() == "CBSE" and blueprint.subject == "Mathematics" and (blueprint.grade or 0) >= 9:
        yield "Draw neat figures wherever required. Use of calculators is not allowed."


def _has_or_part(place: Place) -> bool:
    return "OR" in map(str.strip, place.main.content.whole_text.split("\n"))


def _section_line(paper: PaperContent, index: int) -> str:
    section, pieces = paper.blueprint.sections[index], []
    places = [place for place in paper.places if place.address[0] == index]
    for (address, form, marks), run in groupby(places, lambda p: (p.address, p.main.content.format, paper.marks_of(p))):
        count, slot = len(list(run)), paper.blueprint.at(address)[1]
        is_reading = form == Format.CASE_STUDY and paper.blueprint.subject in _LANGUAGES
        noun = f"{slot.kind} question" if slot.kind else "passage-based question" if is_reading else _NOUNS[form]
        piece = f"{counted(count, noun)} of {_marks(marks)}{' each' if count > 1 else ''}"
        pieces.append(piece + (f" (answer any {slot.attempt})" if slot.attempt < slot.count == count else ""))
    return f"Section {section.id} has {listed(pieces)}."
