"""A language model puts feedback that the rules did not understand into words that they do. It changes nothing."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from papers.assembly.edits import CannotBeDone
from papers.assembly.paper import PaperContent
from papers.blueprints.syllabus import Chapter
from questionbank.assistants import LanguageModel
from questionbank.base.errors import BadReply

from .parse import MAX_LENGTH, parse
from .requests import NotUnderstood

_REWORD = (
    "A teacher has commented on an exam paper. Restate the comment as instructions, each in one of these forms, with "
    "the question names, sections and chapters of the outline: “replace Q7”, “make Q3 easier”, “make Section C "
    "harder”, "
    "“Q4 should come from CHAPTER”, “more CHAPTER”, “fewer CHAPTER”, “lock Q2”, “move Q5 before Q3”, “Q5 needs a "
    "figure”, “remove the figure from Q9”. Add nothing that the teacher did not ask for. If the comment asks for none "
    "of these, give an empty list."
)


class Rewording(BaseModel):
    instructions: list[str] = Field(max_length=30)


def reword(model: LanguageModel, text: str, paper: PaperContent, chapters: Sequence[Chapter]) -> str:
    """The model sees an outline of the paper, and none of its questions."""
    outline = [
        {
            "question": paper.name_of(index),
            "section": paper.blueprint.at(place.address)[0].id,
            "format": place.main.content.format.label,
            "chapter": place.main.candidate.chapter,
            "topics": place.main.candidate.topics,
            "difficulty": place.main.candidate.difficulty,
        }
        for index, place in enumerate(paper.places)
    ]
    reply = model.ask(_REWORD, {"comment": text[:MAX_LENGTH], "outline": outline}, Rewording)
    reworded = "; ".join(line.strip(" .") for line in reply.instructions)
    try:
        parse(reworded, paper, chapters)
    except (NotUnderstood, CannotBeDone) as error:
        raise BadReply("The language model could not put that as a change that Parcha can make.") from error
    return reworded
