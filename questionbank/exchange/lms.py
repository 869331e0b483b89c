"""What GIFT, Moodle XML and QTI share: weighted answers, categories, and our details as tags."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from questionbank.content import markup
from questionbank.content.draft import (
    BLOOM_LEVELS,
    DIFFICULTIES,
    LETTERS,
    MOST_MARKS,
    Content,
    Draft,
    Format,
    Passage,
    Reading,
    number,
)
from questionbank.content.numerals import class_in
from questionbank.validation.text.answers import truth_of

from .looks import BLANK

SEVERAL_KEYS = "It has more than one right answer."
_SHARES = ("100", "75", "66.66667", "50", "40", "33.33333", "30", "25", "20", "16.66667", "12.5", "10", "5")
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d{1,15})?")


class Unsupported(Exception):
    """A type of question that the bank cannot hold. The message says which."""


class Answer(NamedTuple):
    text: str
    percent: float
    feedback: str = ""


def as_choice(text: str, answers: Sequence[Answer]) -> Content:
    best = max((answer.percent for answer in answers), default=0)
    right = [index for index, answer in enumerate(answers) if answer.percent == best > 0]
    if len(right) > 1 or 0 < best < 99:
        raise Unsupported(SEVERAL_KEYS)
    if len(answers) > len(LETTERS):
        raise Unsupported(f"It has more than {len(LETTERS)} options.")
    pairs = list(zip(LETTERS, answers, strict=False))
    feedback = "\n".join(f"({letter}) {answer.feedback}" for letter, answer in pairs if answer.feedback)
    return Content(text, {x: a.text for x, a in pairs} or None, LETTERS[right[0]] if right else None, feedback)


def as_short_answer(text: str, answers: Sequence[Answer], form: Format | None = None) -> Content:
    right = [answer for answer in answers if answer.percent >= 99]
    notes = [answer.feedback for answer in right if answer.feedback]
    notes += [f"{a.percent:g}% of the marks for: {a.text}. {a.feedback}".strip() for a in answers if 0 < a.percent < 99]
    form = form or (Format.FILL_BLANK if BLANK in text else Format.ONE_WORD)
    return Content(
        text, answer_text="\n".join(notes), accepted=[answer.text.replace("\\*", "*") for answer in right], format=form
    )


def within(value: str, tolerance: str) -> str:
    """A numerical answer's tolerance, as a note for whoever marks it."""
    return f"Accept {value} ± {tolerance}." if tolerance.strip(" 0.,") else ""


def number_in(text: str | None, otherwise: float = 0) -> float:
    with suppress(ValueError):
        if abs(value := float((text or "").replace(",", "."))) <= 1000:
            return value
    return otherwise


def marks_in(text: str | None) -> float | None:
    return marks if 0 < (marks := number_in(text)) <= MOST_MARKS else None


def note_unsupported(reading: Reading, text: str, place: str, reason: Exception | str) -> None:
    reading.unsupported.append(Passage(markup.plain(text), place, str(reason)))


def kind_of(content: Content) -> str:
    """The LMS type that carries this question: choice, truth, number, words, match or essay."""
    if content.options and content.key in content.options:
        return "choice"
    if content.pairs:
        return "match"
    if content.format == Format.TRUE_FALSE and len(content.accepted) == 1 and truth_of(content.accepted[0]) is not None:
        return "truth"
    if content.format == Format.NUMERIC and content.accepted and all(map(_NUMBER.fullmatch, content.accepted)):
        return "number"
    return "words" if content.accepted else "choice" if content.options else "essay"


def without_wildcards(answer: str) -> str:
    """To Moodle, a star in a short answer matches anything."""
    return answer.replace("*", "\\*")


def penalty_of(draft: Draft) -> str:
    """A wrong option's per cent, or blank. Moodle refuses one that is not on its list."""
    share = 100 * draft.negative_marks / (draft.content.marks or 1)
    return next((f"-{own}" for own in _SHARES if abs(float(own) - share) < 0.5), "")


def category_of(draft: Draft) -> str:
    names = ("$course$", "top", draft.tags.subject, draft.tags.chapter)
    return "/".join(" ".join(name.split()).replace("/", "//") for name in names if name)


def tags_of(draft: Draft) -> list[str]:
    tags, content = draft.tags, draft.content
    named = {"type": content.format.value, "marks": number(content.marks), "subject": tags.subject, "class": tags.grade}
    named |= {"year": tags.year, "chapter": tags.chapter, "difficulty": tags.difficulty, "bloom": tags.bloom_level}
    return [*(f"{k}:{v}" for k, v in named.items() if v), *(f"topic:{t}" for t in tags.topics), *tags.labels]


def file_under(draft: Draft, category: str, tags: Iterable[str]) -> None:
    """A category becomes a label, and also the topic unless the tags are ours."""
    own = draft.tags
    for tag in tags:
        name, _, value = tag.partition(":")
        if name == "type" and value in tuple(Format):
            draft.content.format, category = Format(value), ""
        elif name == "marks" and (marks := marks_in(value)):
            draft.content.marks = marks
        elif name in ("subject", "chapter") and value:
            setattr(own, name, value)
        elif name == "class" and (grade := class_in(value)):
            own.grade = grade
        elif name == "year" and re.fullmatch("(19|20)[0-9][0-9]", value):
            own.year = int(value)
        elif name == "topic" and value:
            own.topics.append(value)
        elif (level := tag.lower().removeprefix("difficulty:")) in DIFFICULTIES:
            own.difficulty = level
        elif name == "bloom" and value in BLOOM_LEVELS:
            own.bloom_level = value
        else:
            own.labels.append(tag)
    last = re.split("(?<!/)/(?!/)", category.strip().rstrip("/"))[-1].replace("//", "/").strip()
    if last and not re.match(r"\$\w+\$$|top$|default for ", last, re.IGNORECASE):
        own.labels.append(last)
        own.topics = own.topics or [last]
