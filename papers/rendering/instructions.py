"""A paper's general instructions. Those worked out from the paper go on following it beside a teacher's own."""

import re
from collections.abc import Iterator
from itertools import groupby

from papers.assembly.paper import PaperContent, Place
from papers.blueprints.model import FORMAT_NOUNS, counted, listed
from questionbank.content.draft import Format

from .wording import marks_in_words

LAST_PRIMARY_CLASS = 5
SHORT_TEST = 30  # marks
_LANGUAGES = ("English", "Hindi", "Urdu")
_NOUNS = {
    **FORMAT_NOUNS,
    Format.VERY_SHORT: "very short answer question",
    Format.SHORT: "short answer question",
    Format.LONG: "long answer question",
    Format.CASE_STUDY: "case study question",
}
_STATED_COUNT = re.compile(r"(?i)\b(?:(?:paper|test) (?:contains|has|consists of|comprises)|there are) (\d+) questions")
Named = Iterator[tuple[str, str]]  # what a line is about, and its words


def is_short_test(paper: PaperContent) -> bool:
    return paper.total_marks <= SHORT_TEST


def worked_out(paper: PaperContent) -> dict[str, str]:
    return dict([*_outline(paper), *_rules(paper)])


def instructions(paper: PaperContent) -> tuple[str, ...]:
    now = worked_out(paper)
    if paper.instructions is None:
        return tuple(now.values())
    subject_of = {line: subject for subject, line in paper.instructions_offered.items()}
    kept = [now.get(subject_of[line], "") if line in subject_of else line for line in paper.instructions]
    new = [
        line
        for subject, line in now.items()
        if paper.instructions_offered and subject not in paper.instructions_offered
    ]
    return tuple(filter(None, [*kept, *new]))


def untrue_instructions(paper: PaperContent) -> list[str]:
    """A teacher's own lines that give another count than the paper has."""
    return [
        f"An instruction says “{found[0]}”, but there are {len(paper.places)}. Change it under Layout and sets."
        for line in instructions(paper)
        if (found := _STATED_COUNT.search(line))
        and int(found[1]) != len(paper.places)
        and "ection" not in line[: found.start()]
    ]


def _outline(paper: PaperContent) -> Named:
    """What the paper holds."""
    blueprint, ids = paper.blueprint, [section.id for section in paper.blueprint.sections]
    opening = f"This question paper contains {counted(len(paper.places), 'question')}"
    yield "count", f"{opening} in {len(ids)} sections, {listed(ids)}." if len(ids) > 1 else f"{opening}."
    optional = list(dict.fromkeys(section.id for _, section, slot in blueprint.slots() if slot.attempt < slot.count))
    if optional:
        yield (
            "compulsory",
            f"All questions are compulsory, except where Section {listed(optional, 'or')} offers a choice.",
        )
    else:
        yield "compulsory", "All questions are compulsory."
    if is_short_test(paper) or (blueprint.grade or 12) <= LAST_PRIMARY_CLASS:
        return  # each section's heading says enough
    kinds = {(place.main.content.format, paper.marks_of(place)) for place in paper.places}
    if len(kinds) == 1 and not optional:
        form, marks = kinds.pop()
        yield (
            "each",
            f"Each is {'an' if _NOUNS[form][0] == 'a' else 'a'} {_NOUNS[form]} carrying {marks_in_words(marks)}.",
        )
    else:
        yield from ((f"section {id}", _section_line(paper, index)) for index, id in enumerate(ids))


def _rules(paper: PaperContent) -> Named:
    """How to answer it."""
    blueprint = paper.blueprint
    with_or = [blueprint.at(place.address)[0].id for place in paper.places if place.alternative or _has_or_part(place)]
    if with_or and is_short_test(paper):
        yield "choice", "Where there is an OR, attempt only one of the alternatives."
    elif with_or:
        where = listed([f"{counted(len(list(run)), 'question')} of Section {id}" for id, run in groupby(with_or)])
        yield "choice", f"An internal choice (OR) is provided in {where}. Attempt only one of the alternatives."
    if blueprint.negative_marks and any(place.main.content.options for place in paper.places):
        yield "negative", f"Each wrong multiple choice answer loses {counted(blueprint.negative_marks, 'mark')}."
    is_senior_maths = blueprint.subject == "Mathematics" and (blueprint.grade or 0) >= 9
    if "CBSE" in blueprint.exam.upper() and is_senior_maths and not is_short_test(paper):
        yield "calculators", "Draw neat figures wherever required. Use of calculators is not allowed."


def _has_or_part(place: Place) -> bool:
    return "OR" in map(str.strip, place.main.content.whole_text.split("\n"))


def _section_line(paper: PaperContent, index: int) -> str:
    section, pieces = paper.blueprint.sections[index], []
    places = [place for place in paper.places if place.address[0] == index]
    for (address, form, marks), run in groupby(places, lambda p: (p.address, p.main.content.format, paper.marks_of(p))):
        count, slot = len(list(run)), paper.blueprint.at(address)[1]
        is_reading = form == Format.CASE_STUDY and paper.blueprint.subject in _LANGUAGES
        noun = f"{slot.kind} question" if slot.kind else "passage-based question" if is_reading else _NOUNS[form]
        piece = f"{counted(count, noun)} of {marks_in_words(marks)}{' each' if count > 1 else ''}"
        pieces.append(piece + (f" (answer any {slot.attempt})" if slot.attempt < slot.count == count else ""))
    return f"Section {section.id} has {listed(pieces)}."
