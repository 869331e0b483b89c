"""How hard questions are, from how groups of unequal strength did on them.

On the log-odds scale, a group's facility on a question is taken as the group's strength plus the question's ease. Both
are fitted by weighted least squares. Groups are compared through the questions that they share. Where they share none,
a paper is taken to be about as hard as its tags said, and the rest is put down to the group.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from .scoring import Score, marked_attempts

ENOUGH_ANSWERS = 30
EASY_FROM, HARD_BELOW = 0.68, 0.40  # the facility in a group of usual strength
EXPECTED_EASE = {"easy": 0.6, "medium": 0.3, "hard": -0.1}  # close together, since tags are often wrong
EASE_WEIGHT, STRENGTH_WEIGHT = 0.5, 1.0  # of those expectations, against the answers
MISFIT = 0.05  # the variance that no number of students removes: groups are taught different things
LEAST_ATTEMPTED = 0.5  # a written question with fewer marks than this has not been entered yet
MOST_ROUNDS, SETTLED = 2000, 1e-4


@dataclass(frozen=True)
class Tally:
    students: int
    facility: float


@dataclass(frozen=True)
class Observation:
    group: str
    question: int
    tagged: str
    tally: Tally


@dataclass(frozen=True)
class Measured:
    facility: float  # in a group of usual strength
    students: int

    @property
    def difficulty(self) -> str:
        return "easy" if self.facility >= EASY_FROM else "hard" if self.facility < HARD_BELOW else "medium"


def tallies(scores: Sequence[Score]) -> dict[str, Tally]:
    """By question. Without those who chose another question, or whose answer is still in doubt."""
    shares: dict[str, list[float]] = defaultdict(list)
    attempted: Counter[str] = Counter()
    for score in scores:
        for attempt in marked_attempts(score):
            question = attempt.question
            if not question.is_dropped and question.label not in score.work.doubts:
                shares[question.id].append(attempt.earned / question.marks)
                attempted[question.id] += question.has_options or attempt.answer is not None
    return {
        id: Tally(len(own), sum(own) / len(own))
        for id, own in shares.items()
        if attempted[id] >= LEAST_ATTEMPTED * len(own)
    }


def measure(observations: Sequence[Observation]) -> dict[int, Measured]:
    """For the questions that enough students have answered."""
    import numpy as np

    if not observations:
        return {}
    ids, question = np.unique([one.question for one in observations], return_inverse=True)
    _, group = np.unique([one.group for one in observations], return_inverse=True)
    students = np.array([one.tally.students for one in observations])
    facility = (np.array([one.tally.facility for one in observations]) * students + 0.5) / (students + 1)
    log_odds = np.log(facility / (1 - facility))
    weight = 1 / (MISFIT + 1 / (students * facility * (1 - facility)))
    tagged = [EXPECTED_EASE.get(one.tagged, EXPECTED_EASE["medium"]) for one in observations]
    expected = np.bincount(question, tagged) / np.bincount(question)
    of_question, of_group = np.bincount(question, weight) + EASE_WEIGHT, np.bincount(group, weight) + STRENGTH_WEIGHT

    ease = expected
    for _ in range(MOST_ROUNDS):
        strength = np.bincount(group, weight * (log_odds - ease[question])) / of_group
        before = ease
        ease = (np.bincount(question, weight * (log_odds - strength[group])) + EASE_WEIGHT * expected) / of_question
        if abs(ease - before).max() < SETTLED:
            break
    return {
        int(id): Measured(1 / (1 + math.exp(-own)), int(answers))
        for id, own, answers in zip(ids, ease, np.bincount(question, students), strict=True)
        if answers >= ENOUGH_ANSWERS
    }
