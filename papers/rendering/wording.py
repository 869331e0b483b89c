"""The sentences that a paper prints about itself. Each is worked out from the paper, so each is true of it."""

import re
from collections.abc import Callable

from papers.assembly.paper import PaperContent, Place
from papers.blueprints.model import Slot
from questionbank.content.draft import Format
from questionbank.content.render.layout import written
from questionbank.content.words import Words, gettext_noop, words_in

_DIRECTIONS = {
    Format.MCQ_ASSERTION_REASON: gettext_noop(
        "A statement of Assertion (A) is followed by a statement of Reason (R). Choose the correct option."
    ),
    Format.FILL_BLANK: gettext_noop("Fill in the blanks."),
    Format.TRUE_FALSE: gettext_noop("Write True or False."),
    Format.MATCH: gettext_noop("Match the columns."),
    Format.ONE_WORD: gettext_noop("Answer in one word."),
    Format.NUMERIC: gettext_noop("Write the answer as a number."),
}
_SOURCE_NUMBERS = re.compile(
    r"(?i)(?<=^directions)\s*(?:for )?\(?(?:(?:q|qs|ques|questions?)\.? ?(?:nos?\.? ?)?)?\d+ ?(?:-|–|to) ?\d+\)?"
)


def in_each(paper: PaperContent, say: Callable[[Words], str], by: str = " / ") -> str:
    """In each of the paper's languages."""
    return by.join(dict.fromkeys(say(words_in(language)) for language in paper.languages or ("en",)))


def duration(minutes: int, words: Words) -> str:
    hours, rest = divmod(minutes, 60)
    pieces = [
        words.ngettext("{count} hour", "{count} hours", hours) if hours else "",
        words.ngettext("{count} minute", "{count} minutes", rest) if rest else "",
    ]
    return " ".join(filter(None, pieces))


def marks_in_words(marks: float, words: Words) -> str:
    return words.ngettext("{marks} mark", "{marks} marks", max(marks, 1), marks=written(marks))


def arithmetic(paper: PaperContent, section: int) -> str:
    """ "10 × 1 = 10 marks"; or only "15 marks" where each question shows its own."""
    total, each = paper.section_total(section), paper.uniform_marks.get(section)
    marks = marks_in_words(total, words_in(paper.language))
    return f"{total / each:g} × {written(each)} = {marks}" if each else marks


def direction(slot: Slot, places: list[Place], numbers: list[int], words: Words, *, opens_slot: bool) -> str:
    """What stands above a run of questions of one format."""
    form = places[0].main.content.format
    pieces = [words.gettext(_DIRECTIONS[form])] if form in _DIRECTIONS else []
    if opens_slot and slot.attempt < slot.count:
        counts = {"attempt": slot.attempt, "count": slot.count}
        pieces.append(words.gettext("Answer any {attempt} of the following {count} questions.", **counts))
    if opens_slot and slot.word_limit:
        pieces.append(
            words.ngettext(
                "Answer in about {limit} words.",
                "Answer each in about {limit} words.",
                slot.count,
                limit=slot.word_limit,
            )
        )
    text = " ".join(pieces)
    if form != Format.MCQ_ASSERTION_REASON:
        return text
    span = words.gettext("{first} to {last}", first=numbers[0], last=numbers[-1])
    names = span if len(numbers) > 2 else words.listed(list(map(str, numbers)))
    lead = words.ngettext(
        "Directions for question {names}:", "Directions for questions {names}:", len(numbers), names=names
    )
    return f"{lead} {text}"


def passage_lead(numbers: list[int], words: Words) -> str:
    """Says which questions a passage serves, since it prints only once."""
    is_run = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    names = f"{numbers[0]}–{numbers[-1]}" if is_run else words.listed(list(map(str, numbers)))
    return words.ngettext("For question {names}:", "For questions {names}:", len(numbers), names=names)


def without_numbers(passage: str) -> str:
    """A source's "Directions (Q. 21-25):" would point at other questions in this paper."""
    return _SOURCE_NUMBERS.sub("", passage, count=1)


def label_in(label: str, words: Words) -> str:
    """ "Marking scheme, Set B", and the like."""
    pieces = []
    for piece in label.split(", "):
        name = re.fullmatch("Set ([A-D])", piece)
        pieces.append(words.gettext("Set {name}", name=name[1]) if name else words.name(piece))
    return words.gettext(", ").join(pieces)
