"""A language model drafts one question: from examples on the web if there are any, and then solves it blind.

Only our own words and an admin's guidance are instructions. Everything else reaches the model as quoted data.
"""

import re
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, create_model
from rapidfuzz import fuzz

from papers.blueprints.model import FORMAT_NOUNS, fold
from questionbank.assistants import LanguageModel, SearchResult, WebSearch
from questionbank.base.errors import BadReply, Unavailable
from questionbank.content import codes
from questionbank.content.draft import LETTERS, Content, Draft, Finding, Format, Origin, Tags
from questionbank.content.markup import plain
from questionbank.content.render.layout import roman
from questionbank.validation.text.answers import same_answer

from .family import ASSERTION_OPTIONS
from .generate import CASE_MARKS
from .solving import letter_in, solve

TOO_CLOSE = 85
FEWEST_WORDS = 6  # a shorter question is judged with its numbers, since all drills share their words

_CHOOSE = (
    "You help a teacher set an exam. Of the numbered examples, choose the one that best suits what is wanted, and "
    "name the concept that it tests in one line. Choose 0 if none holds a suitable question."
)
_WRITE = (
    "You help a teacher set an exam. Write one new question as wanted. If an example is given, test the same concept "
    "with other words, other numbers and another setting. Repeat nothing in already_written. The question must be "
    "complete without a figure, and its numbers must work without a calculator. Easy applies one idea, medium joins "
    "several, and hard needs sustained reasoning. Write maths as LaTeX between dollar signs. Give the final answer in "
    "`answer` and the working in `solution`. "
)
_BY_FORMAT = {
    Format.MCQ: "Give as many options as wanted, without letters. Exactly one is right, and the others come from real "
    "mistakes. The answer is its letter.",
    Format.MCQ_ASSERTION_REASON: "The question is two lines, “Assertion (A): …” and “Reason (R): …”. The answer is "
    "A if both are true and R explains A, B if both are true but it does not, C if only A is true, D if only R is.",
    Format.VERY_SHORT: "It takes 2 or 3 steps.",
    Format.SHORT: "It takes 3 to 5 steps.",
    Format.LONG: "It takes 5 steps or more.",
    Format.CASE_STUDY: "The question is a passage about a real situation. Give one part for each of part_marks.",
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

    @property
    def parts(self) -> tuple[float, ...]:
        if self.format != Format.CASE_STUDY:
            return ()
        return self.part_marks or (CASE_MARKS if self.marks == sum(CASE_MARKS) else (self.marks,))


# No reply has a limit on length: with a long one, llama.cpp gives up holding the model to the schema.
class Choice(BaseModel):
    best: int
    concept: str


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


def _shape_for(form: Format) -> type[NewQuestion]:
    """With the list that this format needs made compulsory, since a model leaves out what it may."""
    name = {Format.MCQ: "options", Format.CASE_STUDY: "parts", Format.MATCH: "pairs"}.get(form)
    needed: dict[str, Any] = {name: (NewQuestion.model_fields[name].annotation, ...)} if name else {}
    return create_model("NewQuestion", __base__=NewQuestion, **needed)


class Researcher:
    def __init__(self, model: LanguageModel, search: WebSearch | None) -> None:
        self.model, self.search = model, search
        self.why_no_search = "No web search is connected."

    def draft(self, wish: Wish, guidance: str = "", already_written: tuple[str, ...] = ()) -> Draft:
        """Raises `BadReply` for a draft that is of no use, and `Unavailable` when the model is."""
        wanted = {name: value for name, value in vars(wish).items() if value and name != "label"}
        wanted |= {"format": FORMAT_NOUNS[wish.format], "part_marks": wish.parts}
        examples, example, concept = self._examples(wish), None, ""
        if examples:
            numbered = [{"number": n, "title": e.title, "text": e.text} for n, e in enumerate(examples, 1)]
            choice = self.model.ask(_CHOOSE, {"wanted": wanted, "examples": numbered}, Choice)
            if 1 <= choice.best <= len(examples):
                example, concept = examples[choice.best - 1], choice.concept
        data = {"wanted": wanted, "concept": concept, "example": example and example.text}
        instructions = _WRITE + _BY_FORMAT[wish.format]
        if guidance:
            instructions += f"\n\nThe school's guidance:\n{guidance}"
        reply = self.model.ask(instructions, data | {"already_written": already_written}, _shape_for(wish.format))
        content = _content(reply, wish)
        if any(is_too_close(content.whole_text, source.text) for source in examples):
            raise BadReply("A draft was too close to a page that it was based on, and was thrown away.")
        alone = "The search found no suitable example." if self.search else self.why_no_search
        basis = f"Based on an example at {example.url}" if example else f"Written from the syllabus alone. {alone}"
        details = {"model": self.model.name or "unnamed", "concept": concept or reply.concept, "basis": basis}
        details |= {"suggested_answer": reply.answer}
        second, findings = self._second_look(content, reply.answer)
        kept = {name: text.replace("\0", "") for name, text in (details | {"second_solution": second}).items()}
        tags = Tags(
            subject=wish.subject,
            grade=wish.grade,
            chapter=wish.chapter,
            topics=[wish.topic] if wish.topic else [],
            difficulty=wish.difficulty,
            labels=[wish.label] if wish.label else [],
        )
        return Draft(
            content,
            Origin(details={**kept, "links": [source.url.replace("\0", "") for source in examples]}),
            tags,
            findings=[
                Finding(codes.MODEL_DRAFT, "A language model wrote this. Work it through before you accept it."),
                *findings,
            ],
        )

    def _examples(self, wish: Wish) -> list[SearchResult]:
        about = f"{wish.exam} {f'class {wish.grade} ' if wish.grade else ''}{wish.subject}"
        broad = f"{about} {wish.chapter} {wish.topic} {wish.difficulty} {FORMAT_NOUNS[wish.format]} with answer"
        narrow = f'{wish.subject} "{wish.topic or wish.chapter or wish.exam}" exam question'
        try:
            return (self.search.find(" ".join(broad.split())) or self.search.find(narrow)) if self.search else []
        except Unavailable as error:  # it has been tried twice, so the remaining drafts do not wait for it
            self.search, self.why_no_search = None, str(error)
            return []

    def _second_look(self, content: Content, answer: str) -> tuple[str, list[Finding]]:
        """What the model makes of the question without its key. A failure here loses no draft."""
        try:
            second = solve(self.model, content)
        except (BadReply, Unavailable) as error:
            return "", [
                Finding(codes.MODEL_DISAGREES, f"Its answer could not be checked a second time. {error}", field="key")
            ]
        said = second.answer.replace("\0", "")
        if same_answer(said, content.key or answer):
            return f"Solved again without its key, it gave the same answer: {said}", []
        if content.format.response_type == "written" or content.pairs:  # two wordings of one answer differ too
            return f"Solved again without its key, it gave: {said}", []
        message = f"Solved again without its key, it gave “{said[:200]}”, not “{(content.key or answer)[:200]}”."
        return f"{second.working} Answer: {said}", [
            Finding(codes.MODEL_DISAGREES, message.replace("\0", ""), field="key")
        ]


def is_too_close(question: str, source: str) -> bool:
    """Whether the source holds nearly the same words, even around other numbers."""
    ours, theirs = fold(plain(question)), fold(source)
    bare = [" ".join(re.sub(r"\d+", " ", text).split()) for text in (ours, theirs)]
    if len(bare[0].split()) < FEWEST_WORDS:
        return bool(ours) and f" {ours} " in f" {theirs} "
    compare = fuzz.partial_ratio if len(bare[1].split()) >= FEWEST_WORDS else fuzz.ratio
    return compare(*bare) >= TOO_CLOSE


def _content(reply: NewQuestion, wish: Wish) -> Content:
    form, answer = wish.format, reply.answer.strip()
    content = Content(
        reply.question.strip(), format=form, marks=wish.marks, kind=wish.kind, answer_text=reply.solution.strip()
    )
    complete = bool(content.text and answer)
    if form.has_options:
        bare = [re.sub(r"^\(?[A-E][).]\s+", "", option.strip()) for option in reply.options]
        options = dict(zip(LETTERS, bare if form == Format.MCQ else ASSERTION_OPTIONS, strict=False))
        content = replace(content, options=options, key=letter_in(answer, options))
        complete &= content.key in options and len(options) == (wish.options if form == Format.MCQ else 4)
    elif form == Format.MATCH:
        content.pairs = [(pair.left, pair.right) for pair in reply.pairs]
        complete = len(content.pairs) > 1
    elif form.is_short_form:
        content.accepted = [answer]
    elif form == Format.CASE_STUDY:
        complete = bool(content.text) and len(reply.parts) == len(wish.parts)
        content.answer_text = ""
        content.parts = [
            Content(
                part.question, answer_text=part.answer, format=Format.VERY_SHORT, marks=marks, label=f"({roman(n)})"
            )
            for n, (part, marks) in enumerate(zip(reply.parts, wish.parts, strict=False), 1)
        ]
    else:
        content.answer_text = f"{content.answer_text}\nAnswer: {answer}".strip()
    if not complete:
        raise BadReply("A draft lacked its options, its parts or its answer, and was thrown away.")
    return content
