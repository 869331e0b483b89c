"""A family and a seed become a question of the bank, with its marking scheme and figure."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random

from papers.diagrams.drawing import figure_of, lay_out
from questionbank.content import markup
from questionbank.content.draft import LETTERS, Content, Format
from questionbank.content.render.layout import written

from .family import ASSERTION_OPTIONS, Family, WorkedQuestion
from .notation import typeset

CASE_PARTS = (("(i)", 1, 0), ("(ii)", 1, 0), ("(iii)", 2, 0), ("(iii)", 2, 1))  # label, marks, and 1 for the OR
CASE_MARKS = tuple(marks for _, marks, alternative in CASE_PARTS if not alternative)
SEEDS_TRIED = 25


@dataclass(frozen=True)
class Generated:
    content: Content
    vi_alternative: Content | None  # None where the words say all that the figure shows
    seed: int
    wording: str  # the same for two seeds that give the same question


def generate(family: Family, seed: int, avoid: Collection[str] = ()) -> Generated:
    """From the first seed, counting from `seed`, that passes its check and if possible is not a wording to avoid."""
    usable = (
        (tried, question)
        for tried in range(seed, seed + SEEDS_TRIED)
        if (question := family.draw(tried)).confirmed and not _is_crowded(question)
    )
    seed, question = first = next(usable)
    if wording_of(question) in avoid and not family.is_fixed:
        seed, question = next((found for found in usable if wording_of(found[1]) not in avoid), first)
    content = content_of(family, question, seed)
    if question.answer_figure:
        drawn = figure_of(question.answer_figure)
        answer_text = f"{content.answer_text}\n{markup.picture(drawn.sha256, drawn.alt)}".strip()
        content = replace(content, answer_text=answer_text, figures=[drawn])
    if question.figure is None:
        return Generated(content, None, seed, wording_of(question))
    alternative = replace(content, text=typeset(question.spoken)) if question.spoken else None
    figures = [figure_of(question.figure), *content.figures]
    return Generated(replace(content, figures=figures), alternative, seed, wording_of(question))


def _is_crowded(question: WorkedQuestion) -> bool:
    return any(lay_out(spec).crowded for spec in (question.figure, question.answer_figure) if spec)


def wording_of(question: WorkedQuestion) -> str:
    said = [question.text, question.spoken, question.answer, *(p.text for p in question.parts), *sorted(question.pairs)]
    return hashlib.sha256(repr(said).encode()).hexdigest()[:12]


def content_of(family: Family, question: WorkedQuestion, seed: int) -> Content:
    """Without its figures."""
    form = family.format
    content = Content(typeset(question.text), format=form, marks=form.usual_marks)
    if form == Format.CASE_STUDY:
        content.parts = [
            Content(
                typeset(part.text),
                answer_text=_solution(part, marks),
                format=Format.VERY_SHORT,
                marks=marks,
                label=label,
                alternative=alternative,
            )
            for part, (label, marks, alternative) in zip(question.parts, CASE_PARTS, strict=True)
        ]
    elif form.response_type == "written":
        content.answer_text = _solution(question, form.usual_marks)
    else:
        content.answer_text = typeset("\n".join(question.steps))
        content.pairs = [(typeset(left), typeset(right)) for left, right in question.pairs]
    if form.has_options:
        options = list(ASSERTION_OPTIONS)
        if form == Format.MCQ:
            options = Random(f"{family.id}/options/{seed}").sample([question.answer, *question.wrong], 4)
        content.options = {letter: typeset(option) for letter, option in zip(LETTERS, options, strict=False)}
        content.key = LETTERS[options.index(question.answer)]
    elif form.is_short_form and question.answer:
        content.accepted = [typeset(question.answer)]
    return content


def step_marks(steps: Sequence[str], marks: float) -> list[float]:
    """In halves, as evenly as can be, with the larger shares on the later steps."""
    each, spare = divmod(int(2 * marks), len(steps))
    return [(each + (index >= len(steps) - spare)) / 2 for index in range(len(steps))]


def _solution(question: WorkedQuestion, marks: float) -> str:
    shares = map(written, step_marks(question.steps, marks))
    lines = [rf"{typeset(step)} \textbf{{[{share}]}}" for step, share in zip(question.steps, shares, strict=True)]
    return "\n".join([*lines, rf"\textbf{{Answer:}} {typeset(question.answer)}"] if question.answer else lines)
