"""What is asked of a language model for one question, and the draft that its reply becomes."""

import re
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel

from questionbank.base.errors import BadReply
from questionbank.content import codes
from questionbank.content.draft import LETTERS, Content, Draft, Finding, Format, Origin, Tags
from questionbank.content.loose import tightened
from questionbank.content.render.layout import roman
from questionbank.content.words import words_in

from .family import ASSERTION_OPTIONS
from .generate import CASE_MARKS
from .solving import letter_in
from .textbook import Chapter

WRITE = (
    "A question must be complete without a figure, and its numbers must work without a calculator. Easy applies one "
    "idea, medium joins several, and hard needs sustained reasoning. Write maths as LaTeX between dollar signs. Give "
    "the final answer in `answer`, and the working or the points that earn the marks in `solution`."
)
CITE = (
    "Ask only what the textbook teaches. Students will not have it before them, so do not refer to it. In `citation` "
    "copy, letter for letter, one unbroken passage of it, of a sentence or two, that supports the answer."
)
_PART_LABEL = re.compile(r"^\((?:[ivx]+|[a-e])\)\s+")
BY_FORMAT = {
    Format.MCQ: "Give as many options as wanted, without letters. Exactly one is right, and the others come from real "
    "mistakes. The answer is its letter.",
    Format.MCQ_ASSERTION_REASON: "The question is two lines, “Assertion (A): …” and “Reason (R): …”. The answer is "
    "A if both are true and R explains A, B if both are true but it does not, C if only A is true, D if only R is.",
    Format.VERY_SHORT: "Its answer has 2 or 3 steps or points.",
    Format.SHORT: "Its answer has 3 to 5 steps or points.",
    Format.LONG: "Its answer has 5 steps or points, or more.",
    Format.CASE_STUDY: "The question is a passage about a real situation. Give as many parts as wanted.",
    Format.FILL_BLANK: "The question has one blank, written _____.",
    Format.TRUE_FALSE: "The question is a statement, and the answer is True or False.",
    Format.MATCH: "Give four pairs, each with its left entry and the right entry that belongs to it.",
    Format.ONE_WORD: "The answer is one word.",
    Format.NUMERIC: "The answer is one number.",
}


@dataclass(frozen=True)
class Wish:
    exam: str
    subject: str
    grade: int | None
    chapter: str
    topic: str
    format: Format
    marks: float
    difficulty: str
    options: int = 4
    part_marks: tuple[float, ...] = ()
    kind: str = ""
    label: str = ""
    language: str = ""  # blank for English
    place: str = ""  # the id of the gap or the question whose place it is to take

    @property
    def parts(self) -> tuple[float, ...]:
        if self.format != Format.CASE_STUDY:
            return ()
        return self.part_marks or (CASE_MARKS if self.marks == sum(CASE_MARKS) else (self.marks,))


class NewPart(BaseModel):
    question: str
    answer: str


class Pair(BaseModel):
    left: str
    right: str


class NewQuestion(BaseModel):
    concept: str
    question: str
    options: list[str] = []
    parts: list[NewPart] = []
    pairs: list[Pair] = []
    solution: str
    answer: str
    citation: str = ""


def draft_of(reply: NewQuestion, wish: Wish, chapter: Chapter | None, **details: Any) -> Draft:
    """Raises `BadReply` for one that is incomplete, or that does not cite its chapter."""
    content = _content(reply, wish)
    details = {"concept": reply.concept, "suggested_answer": reply.answer, "drafted_for": wish.place} | details
    if chapter:
        if (citation := chapter.citation(reply.citation)) is None:
            raise BadReply("A draft cited no passage that is in the textbook, and was thrown away.")
        details |= {"textbook": citation.source, "textbook_page": citation.page, "citation": citation.words}
        details["basis"] = f"Written from page {citation.page} of {chapter.name}."
    tags = Tags(
        subject=wish.subject,
        grade=wish.grade,
        chapter=wish.chapter,
        topics=[wish.topic] if wish.topic else [],
        difficulty=wish.difficulty,
        labels=[wish.label] if wish.label else [],
    )
    kept = {name: value.replace("\0", "") if isinstance(value, str) else value for name, value in details.items()}
    warning = Finding(codes.MODEL_DRAFT, "A language model wrote this. Work it through before you accept it.")
    return Draft(content, Origin(details=kept), tags, findings=[warning])


def _content(reply: NewQuestion, wish: Wish) -> Content:
    form, answer, solution = wish.format, tightened(reply.answer), tightened(reply.solution)
    content = Content(tightened(reply.question), format=form, marks=wish.marks, kind=wish.kind, answer_text=solution)
    complete = bool(content.text and answer) and (form.has_options or not reply.options or form == Format.TRUE_FALSE)
    if form.has_options:
        texts = _without_letters(reply.options, wish.language) if form == Format.MCQ else ASSERTION_OPTIONS
        options = dict(zip(LETTERS, map(tightened, texts), strict=False))
        key = letter_in(answer, options) or letter_in(_latin(answer, wish.language), options)
        content = replace(content, options=options, key=key)
        complete &= content.key in options and len(options) == (wish.options if form == Format.MCQ else 4)
    elif form == Format.MATCH:
        content.pairs = [(tightened(pair.left), tightened(pair.right)) for pair in reply.pairs]
        complete = len(content.pairs) > 1
    elif form.is_short_form:
        content.accepted = [answer]
    elif form == Format.CASE_STUDY:
        complete = bool(content.text) and len(reply.parts) == len(wish.parts)
        content.answer_text = ""
        content.parts = [
            Content(
                _PART_LABEL.sub("", tightened(part.question)),
                answer_text=tightened(part.answer),
                format=Format.VERY_SHORT,
                marks=marks,
                label=f"({roman(n)})",
            )
            for n, (part, marks) in enumerate(zip(reply.parts, wish.parts, strict=False), 1)
        ]
    else:
        label = words_in(wish.language).gettext("Answer")
        content.answer_text = f"{solution}\n{label}: {answer}" if solution not in ("", answer) else answer
    if not complete:
        raise BadReply("A draft lacked its options, its parts or its answer, and was thrown away.")
    return content


def _latin(answer: str, language: str) -> str:
    """A reply in Hindi or Urdu may give the option's letter in that alphabet."""
    label = re.match(r"\(?([^\s().:]+)(?:[).:]|$)", answer)
    letters = {words_in(language).letter(letter): letter for letter in LETTERS}
    return letters.get(label[1], answer) if label and not label[1].isascii() else answer


def _without_letters(options: list[str], language: str) -> list[str]:
    """Only where every one has its own: "A. Smith" alone is a name."""
    bare = []
    for letter, option in zip(LETTERS, options, strict=False):
        label = re.match(rf"(?i)\s*\(?(?:{letter}|{words_in(language).letter(letter)})[).:]\s+", option)
        if label is None:
            return options
        bare.append(option[label.end() :])
    return bare
