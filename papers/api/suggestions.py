"""What a language model suggests while a person waits. Nothing here changes anything: the person does."""

from collections.abc import Iterator
from contextlib import contextmanager

from papers import models
from papers.authoring.solving import Solution, solve
from papers.feedback.rewording import reword
from questionbank import api as bank
from questionbank.assistants import LanguageModel
from questionbank.base.errors import BadReply, Unavailable
from questionbank.models import Question

from .blueprints import syllabus_for
from .drafting import NO_MODEL

PATIENCE_SECONDS = 45


@contextmanager
def _asking() -> Iterator[LanguageModel]:
    if (model := bank.language_model(PATIENCE_SECONDS)) is None:
        raise bank.Refused(NO_MODEL)
    try:
        yield model
    except (BadReply, Unavailable) as error:
        raise bank.Refused(str(error)) from error


def has_model() -> bool:
    return bank.language_model() is not None


def reword_feedback(record: models.Paper, text: str, set_index: int = 0) -> str:
    if not text.strip():
        raise bank.Refused("Say what should change first.")
    whole = record.revision.content
    paper = whole.turned_to(set_index if whole.parallels else 0)
    syllabus = syllabus_for(paper.blueprint.exam, paper.blueprint.subject, paper.blueprint.grade)
    with _asking() as model:
        return reword(model, text, paper, syllabus.chapters if syllabus else ())


def suggest_answer(question: Question) -> Solution:
    content = question.content
    if content.question_figures():
        raise bank.Refused("The language model cannot see this question’s picture, so its answer would be a guess.")
    with _asking() as model:
        solution = solve(model, content)
        if content.options and solution.answer not in content.options:
            raise BadReply("The language model chose none of the options.")
    return solution
