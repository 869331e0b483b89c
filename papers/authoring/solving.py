"""A language model answers a question that it is shown without any key or solution."""

import re
from collections.abc import Mapping

from pydantic import BaseModel, Field

from questionbank.assistants import LanguageModel
from questionbank.content.draft import Content
from questionbank.validation.text.answers import option_meant

_SOLVE = (
    "Solve the exam question. Reason briefly in `working`, with maths as LaTeX between dollar signs. In `answer` give "
    "only the letter of the right option if there are options, and otherwise only the final answer."
)
_MARK = (
    "Write the marking scheme of the exam question: the value points of a full answer, in order, each with whole or "
    "half marks. They add up to the question's marks. Begin a point with its part's label if the question has parts. "
    "Write maths as LaTeX between dollar signs."
)


class Solution(BaseModel):
    working: str
    answer: str = Field(min_length=1)


def solve(model: LanguageModel, content: Content) -> Solution:
    """Where there are options and the model named one, the answer is its letter."""
    data: dict[str, object] = {"question": content.whole_text, "options": content.options}
    if content.pairs:
        data |= {"match": [left for left, _ in content.pairs], "with": sorted(right for _, right in content.pairs)}
    solution = model.ask(_SOLVE, data, Solution)
    return solution.model_copy(update={"answer": letter_in(solution.answer, content.options or {}) or solution.answer})


class Step(BaseModel):
    point: str = Field(min_length=1)
    marks: float = Field(gt=0)


class Scheme(BaseModel):
    steps: list[Step] = Field(min_length=1, max_length=20)


def draft_scheme(model: LanguageModel, content: Content, marks: float) -> str:
    """A model answer, one point on each line. Step marks are given only if they add up."""
    steps = model.ask(_MARK, {"question": content.whole_text, "marks": marks}, Scheme).steps
    adds_up = sum(step.marks for step in steps) == marks and all(step.marks % 0.5 == 0 for step in steps)
    return "\n".join(" ".join(step.point.split()) + (f" [{step.marks:g}]" if adds_up else "") for step in steps)


def letter_in(answer: str, options: Mapping[str, str]) -> str | None:
    """A model may also say more after the letter: "B) 12", "Answer: B"."""
    found = re.match(r"(?i:option |answer:? )?\(?([A-Za-z])(?:[).:]|$)", answer.strip())
    return option_meant(answer, options) or (found[1].upper() if found and found[1].upper() in options else None)
