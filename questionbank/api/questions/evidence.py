"""What students' answers tell the bank: that a key may be wrong, and how hard a question is."""

from questionbank.content import codes
from questionbank.content.draft import Status
from questionbank.models import Event, Question

from .changes import recording
from .decisions import add_finding


def doubt_key(question_id: int, message: str) -> None:
    """Sends the question to review. The message names no paper, group or student."""
    with recording(None, "sent to review", "Students’ answers put its key in doubt") as change:
        question = change.take(question_id)
        if question.status != Status.RETIRED:
            add_finding(question, codes.REPORTED, message, field="key")


def set_measured_difficulty(question: Question, difficulty: str, students: int) -> None:
    """It replaces an estimate, or a tag that came in a file. One that a person has chosen here is kept."""
    is_estimated = "difficulty" in question.estimated
    if not is_estimated and (question.difficulty == difficulty or _was_chosen(question)):
        return
    with recording(None, "measured", f"{difficulty.capitalize()}, by the answers of {students} students") as change:
        question = change.take(question.pk)
        question.difficulty = difficulty
        question.estimated = [name for name in question.estimated if name != "difficulty"]


def _was_chosen(question: Question) -> bool:
    edits = Event.objects.filter(question=question, undone=False, actor__isnull=False).exclude(action="undone")
    return any(
        before and before["difficulty"] != after["difficulty"] and "difficulty" not in after["estimated"]
        for before, after in edits.values_list("before", "after")
    )
