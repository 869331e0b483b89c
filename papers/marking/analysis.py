"""What the answers say of each question and of the paper. All of it leaves out negative marking."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import correlation, fmean

from .key import Key, Question
from .scoring import Attempt, Score, earned_by

ENOUGH_STUDENTS = 30  # to put a question's figures into words, or to doubt its key
STRONGER_SHARE = 1 / 3
# To doubt a key, this share of the stronger students choose one other option, and outnumber those who choose the key
# by this many standard errors. That option must also go with a good score more closely than the key does.
LEAST_AGREEMENT, LEAST_LEAD, LEAST_CLOSER = 0.35, 1.0, 1.0
# Where nearly all choose the same option it cannot tell students apart, so agreement alone is enough.
NEARLY_ALL, CLEAR_LEAD, NO_DISCRIMINATION = 0.75, 2.5, 0.05


@dataclass(frozen=True)
class Choice:
    letter: str  # as printed
    students: int
    stronger: int  # of them, those in the strongest third by the rest of the paper
    is_accepted: bool
    shown: str  # the letter in the paper's own script


@dataclass(frozen=True)
class QuestionFigures:
    question: Question
    set_name: str  # the set whose number and letters `question` has
    students: int
    blank: int
    passed_over: int  # of the blank ones
    stronger: int
    facility: float | None
    discrimination: float | None
    choices: tuple[Choice, ...]
    suspect_key: str | None  # a printed letter

    @property
    def suspect_shown(self) -> str:
        return self.question.shown(self.suspect_key or "")

    @property
    def stronger_for_key(self) -> int:
        return sum(choice.stronger for choice in self.choices if choice.is_accepted)

    @property
    def stronger_for_suspect(self) -> int:
        return sum(choice.stronger for choice in self.choices if choice.letter == self.suspect_key)

    @property
    def facility_if_chosen(self) -> float | None:
        """Without those who answered another question in its place."""
        chose = self.students - self.passed_over
        return self.facility * self.students / chose if chose and self.facility is not None else None


@dataclass(frozen=True)
class _Response:
    attempt: Attempt
    share: float
    rest: float  # the student's marks for the other questions

    @property
    def bank_letter(self) -> str | None:
        answer = self.attempt.answer
        return self.attempt.question.bank_letters.get(answer) if isinstance(answer, str) else None


def question_figures(scores: Sequence[Score], key: Key) -> list[QuestionFigures]:
    """Set A's questions in order, then those that only other sets have."""
    responses: dict[str, list[_Response]] = defaultdict(list)
    for score in scores:
        for attempt in score.attempts:
            share = earned_by(attempt.answer, attempt.question) / attempt.question.marks
            responses[attempt.question.id].append(_Response(attempt, share, score.earned - attempt.counted))
    return [_figures(question, set_name, responses[id]) for id, (set_name, question) in key.questions.items()]


def _figures(question: Question, set_name: str, responses: list[_Response]) -> QuestionFigures:
    shares, rests = [one.share for one in responses], [one.rest for one in responses]
    letters = [one.bank_letter for one in responses]
    bar = sorted(rests, reverse=True)[int(len(rests) * STRONGER_SHARE)] if rests else 0
    everyone = Counter(letters)
    stronger = Counter(letter for letter, rest in zip(letters, rests, strict=True) if rest >= bar)
    choices = tuple(
        Choice(printed, everyone[own], stronger[own], printed in question.accepted, question.shown(printed))
        for printed, own in question.bank_letters.items()
    )
    discrimination = _correlation(shares, rests)
    suspect = None
    rival = max((choice for choice in choices if not choice.is_accepted), key=lambda c: c.stronger, default=None)
    if rival and len(responses) >= ENOUGH_STUDENTS and not question.is_dropped:
        chose_it = [float(letter == question.bank_letters[rival.letter]) for letter in letters]
        contest = _Contest(
            students=len(responses),
            stronger=stronger.total(),
            for_rival=rival.stronger,
            for_key=sum(choice.stronger for choice in choices if choice.is_accepted),
            rival_discrimination=_correlation(chose_it, rests) or 0,
            key_discrimination=discrimination or 0,
        )
        suspect = rival.letter if contest.rival_wins() else None
    return QuestionFigures(
        question=question,
        set_name=set_name,
        students=len(responses),
        blank=sum(one.attempt.answer is None for one in responses),
        passed_over=sum(one.attempt.is_passed_over for one in responses),
        stronger=stronger.total(),
        facility=fmean(shares) if shares else None,
        discrimination=discrimination,
        choices=choices,
        suspect_key=suspect,
    )


@dataclass(frozen=True)
class _Contest:
    """The key against the wrong option that the stronger students chose most."""

    students: int
    stronger: int
    for_rival: int
    for_key: int
    rival_discrimination: float
    key_discrimination: float

    def rival_wins(self) -> bool:
        agreement = self.for_rival / self.stronger
        lead = (self.for_rival - self.for_key) / math.sqrt(max(1, self.for_rival + self.for_key))
        if agreement >= NEARLY_ALL and lead >= CLEAR_LEAD and self.key_discrimination <= NO_DISCRIMINATION:
            return True
        closer = (self.rival_discrimination - self.key_discrimination) * math.sqrt(self.students)
        is_better = self.rival_discrimination >= 0 and closer >= LEAST_CLOSER
        return is_better and agreement >= LEAST_AGREEMENT and lead >= LEAST_LEAD


def _correlation(first: Sequence[float], second: Sequence[float]) -> float | None:
    if len(set(first)) < 2 or len(set(second)) < 2:  # rounding can hide from `correlation` that one is constant
        return None
    return correlation(first, second)


def reliability(scores: Sequence[Score]) -> float | None:
    """Cronbach's alpha over the paper's numbers."""
    totals = [score.earned for score in scores]
    counted = {attempt.column for score in scores for attempt in score.attempts if attempt.counts}
    if len(counted) < 2 or len(set(totals)) < 2:
        return None
    columns: dict[int, list[float]] = defaultdict(list)
    for score in scores:
        for attempt in score.attempts:
            columns[attempt.column].append(attempt.counted)
    count = len(counted)
    return count / (count - 1) * (1 - sum(map(_variance, columns.values())) / _variance(totals))


def _variance(values: Sequence[float]) -> float:
    mean = fmean(values)
    return fmean([(value - mean) ** 2 for value in values])
