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


def letter_in(answer: str, options: Mapping[str, str]) -> str | None:
    """A model may also say more after the letter: "B) 12", "Answer: B"."""
    found = re.match(r"(?i:option |answer:? )?\(?([A-Za-z])(?:[).:]|$)", answer.strip())
    return option_meant(answer, options) or (found[1].upper() if found and found[1].upper() in options else None)
