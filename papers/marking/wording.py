"""Figures in a teacher's words."""

from .analysis import ENOUGH_STUDENTS, QuestionFigures
from .difficulty import EASY_FROM, HARD_BELOW
from .scanning import Doubt
from .scoring import Attempt
from .work import written_answer

DOUBTS = {
    Doubt.DOUBLE: "More than one answer is marked",
    Doubt.RUBBED_OUT: "One mark may have been rubbed out",
    Doubt.FAINT: "The mark is faint, or was rubbed out",
    Doubt.TICK: "There is a tick, a cross or a ring, not a filled circle",
    Doubt.UNSEEN: "This part of the sheet is hard to see",
    Doubt.WRONG_ROW: "The OR row is marked, but this set has no OR here",
}
NEARLY_EVERYONE = 0.95
_DISCRIMINATION = (
    (0.3, "Tells stronger students from weaker ones well"),
    (0.15, "Tells stronger students from weaker ones fairly well"),
    (-0.05, "Stronger and weaker students did about the same"),
    (-1.0, "Weaker students did better than stronger ones: check it"),
)
_RELIABILITY = (
    (0.8, "The ranks can be trusted: another paper like this would give much the same order."),
    (0.6, "The ranks are a fair guide, but students a few marks apart could change places on another paper."),
    (float("-inf"), "The ranks owe much to luck. A longer paper, or one with fewer weak questions, would rank better."),
)


def of_facility(figures: QuestionFigures) -> str:
    facility = figures.facility_if_chosen
    if facility is None:
        return "Nobody chose it"
    return "Easy" if facility >= EASY_FROM else "Hard" if facility < HARD_BELOW else "Medium"


def of_discrimination(figures: QuestionFigures) -> str:
    if figures.students - figures.passed_over < ENOUGH_STUDENTS:
        return "Too few students to tell"
    if (figures.facility_if_chosen or 0) >= NEARLY_EVERYONE:
        return "Nearly everyone got it right"
    if figures.discrimination is None:
        return "Everyone got the same marks"
    return next(words for least, words in _DISCRIMINATION if figures.discrimination >= least - 1e-9)


def of_reliability(reliability: float | None, students: int) -> str:
    if students < ENOUGH_STUDENTS:
        return f"There are too few students to tell how far the ranks can be trusted. It takes {ENOUGH_STUDENTS}."
    if reliability is None:
        return "The scores do not differ enough to tell."
    return next(words for least, words in _RELIABILITY if reliability >= least)


def of_loss(attempt: Attempt, is_in_doubt: bool) -> str:
    """For a slip: "C, not B", "blank (B)" or "2 of 5"."""
    question = attempt.question
    if is_in_doubt:
        return "not read yet"
    if isinstance(attempt.answer, str):
        return f"{question.shown(attempt.answer, ' and ')}, not {question.key}"
    given = "blank" if attempt.answer is None else f"{written_answer(attempt.answer)} of {question.marks:g}"
    return f"{given} ({question.key})" if question.has_options else given
