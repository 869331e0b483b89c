"""A paper's general instructions. Those worked out from the paper go on following it beside a teacher's own."""

import re
from collections.abc import Iterator
from itertools import groupby

from papers.assembly.paper import PaperContent, Place
from papers.blueprints.model import FORMAT_NOUNS, LANGUAGES
from papers.blueprints.sizing import LAST_PRIMARY_CLASS
from questionbank.content.draft import Format
from questionbank.content.words import Words, words_in

from .wording import marks_in_words

SHORT_TEST = 30  # marks
_STATED_COUNT = re.compile(r"(?i)\b(?:(?:paper|test) (?:contains|has|consists of|comprises)|there are) (\d+) questions")
Named = Iterator[tuple[str, str]]  # what a line is about, and its words


def is_short_test(paper: PaperContent) -> bool:
    return paper.total_marks <= SHORT_TEST


def worked_out(paper: PaperContent, language: str = "") -> dict[str, str]:
    words = words_in(language or paper.language)
    return {} if paper.blueprint.is_worksheet else dict([*_outline(paper, words), *_rules(paper, words)])


def instructions(paper: PaperContent) -> tuple[str, ...]:
    """In the paper's first language."""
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


def printed_instructions(paper: PaperContent) -> tuple[str, ...]:
    """Each that was worked out has its second language on a line under it. A teacher's own print as they were typed."""
    if len(paper.languages) < 2:
        return instructions(paper)
    second = dict(zip(worked_out(paper).values(), worked_out(paper, paper.languages[1]).values(), strict=True))
    return tuple(f"{line}\n{second[line]}" if line in second else line for line in instructions(paper))


def untrue_instructions(paper: PaperContent) -> list[str]:
    """A teacher's own lines that give another count than the paper has."""
    return [
        f"An instruction says “{found[0]}”, but there are {len(paper.places)}. Change it under Layout and sets."
        for line in instructions(paper)
        if (found := _STATED_COUNT.search(line))
        and int(found[1]) != len(paper.places)
        and "ection" not in line[: found.start()]
    ]


def _outline(paper: PaperContent, words: Words) -> Named:
    """What the paper holds."""
    blueprint, ids = paper.blueprint, [section.id for section in paper.blueprint.sections]
    questions, names = _questions(len(paper.places), words), words.listed(list(map(words.letter, ids)))
    if len(ids) > 1:
        facts = {"questions": questions, "count": len(ids), "names": names}
        yield "count", words.gettext("This question paper contains {questions} in {count} sections, {names}.", **facts)
    else:
        yield "count", words.gettext("This question paper contains {questions}.", questions=questions)
    optional = list(dict.fromkeys(section.id for _, section, slot in blueprint.slots() if slot.attempt < slot.count))
    if optional:
        names = words.listed(list(map(words.letter, optional)), either=True)
        line = words.gettext("All questions are compulsory, except where Section {names} offers a choice.", names=names)
        yield "compulsory", line
    else:
        yield "compulsory", words.gettext("All questions are compulsory.")
    if is_short_test(paper) or (blueprint.grade or 12) <= LAST_PRIMARY_CLASS:
        return  # each section's heading says enough
    kinds = {(place.main.content.format, paper.marks_of(place)) for place in paper.places}
    if len(kinds) == 1 and not optional:
        form, marks = kinds.pop()
        facts = {"kind": _noun(form, 1, words), "marks": marks_in_words(marks, words)}
        if form == Format.MCQ_ASSERTION_REASON:
            yield "each", words.gettext("Each is an {kind} carrying {marks}.", **facts)
        else:
            yield "each", words.gettext("Each is a {kind} carrying {marks}.", **facts)
    else:
        yield from ((f"section {id}", _section_line(paper, index, words)) for index, id in enumerate(ids))


def _rules(paper: PaperContent, words: Words) -> Named:
    """How to answer it."""
    blueprint = paper.blueprint
    with_or = [blueprint.at(place.address)[0].id for place in paper.places if place.alternative or _has_or_part(place)]
    if with_or and is_short_test(paper):
        yield "choice", words.gettext("Where there is an OR, attempt only one of the alternatives.")
    elif with_or:
        where = [
            words.gettext(
                "{questions} of Section {name}", questions=_questions(len(list(run)), words), name=words.letter(id)
            )
            for id, run in groupby(with_or)
        ]
        line = words.gettext(
            "An internal choice (OR) is provided in {where}. Attempt only one of the alternatives.",
            where=words.listed(where),
        )
        yield "choice", line
    if (off := blueprint.negative_marks) and any(place.main.content.options for place in paper.places):
        marks = words.ngettext("{marks} mark", "{marks} marks", off, marks=f"{off:g}")
        yield "negative", words.gettext("Each wrong multiple choice answer loses {marks}.", marks=marks)
    is_senior_maths = blueprint.subject == "Mathematics" and (blueprint.grade or 0) >= 9
    if "CBSE" in blueprint.exam.upper() and is_senior_maths and not is_short_test(paper):
        yield "calculators", words.gettext("Draw neat figures wherever required. Use of calculators is not allowed.")


def _has_or_part(place: Place) -> bool:
    return "OR" in map(str.strip, place.main.content.whole_text.split("\n"))


def _questions(count: int, words: Words) -> str:
    return words.ngettext("{count} question", "{count} questions", count)


def _noun(form: Format, count: int, words: Words) -> str:
    names = {Format.VERY_SHORT: "very short answer", Format.SHORT: "short answer", Format.LONG: "long answer"}
    name = (names | {Format.CASE_STUDY: "case study"}).get(form) or FORMAT_NOUNS[form].removesuffix(" question")
    return _of_kind(name, count, words)


def _of_kind(kind: str, count: int, words: Words) -> str:
    return words.ngettext("{kind} question", "{kind} questions", count, kind=words.name(kind))


def _section_line(paper: PaperContent, index: int, words: Words) -> str:
    section, pieces = paper.blueprint.sections[index], []
    places = [place for place in paper.places if place.address[0] == index]
    for (address, form, marks), run in groupby(places, lambda p: (p.address, p.main.content.format, paper.marks_of(p))):
        count, slot = len(list(run)), paper.blueprint.at(address)[1]
        is_reading = form == Format.CASE_STUDY and paper.blueprint.subject in LANGUAGES
        kind = slot.kind or ("passage-based" if is_reading else "")
        facts = {
            "kind": _of_kind(kind, count, words) if kind else _noun(form, count, words),
            "marks": marks_in_words(marks, words),
        }
        piece = words.ngettext("{count} {kind} of {marks}", "{count} {kind} of {marks} each", count, **facts)
        if slot.attempt < slot.count == count:
            piece += " " + words.gettext("(answer any {count})", count=slot.attempt)
        pieces.append(piece)
    return words.gettext(
        "Section {name} has {questions}.", name=words.letter(section.id), questions=words.listed(pieces)
    )
