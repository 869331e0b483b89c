"""Marks and ranks."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from .key import Key, Number, Question, Run
from .rolls import roll_order
from .work import Answer, Work

WEAK_SHARE = 0.6  # of a chapter's or a topic's marks
MOST_WEAK = 3


@dataclass(slots=True)
class Attempt:
    """One student and one number of the paper: the side of its OR that they answered, or else the first."""

    question: Question
    column: int
    answer: Answer
    earned: float  # without negative marking
    penalty: float
    counts: bool = True  # not one too many of "any N", nor dropped
    is_passed_over: bool = False  # left for another that could be answered in its place

    @property
    def net(self) -> float:
        return self.earned - self.penalty

    @property
    def counted(self) -> float:
        return self.earned if self.counts else 0.0

    @property
    def lost_marks(self) -> bool:
        return self.counts and self.earned < self.question.marks


@dataclass
class Score:
    work: Work
    attempts: list[Attempt]
    out_of: float
    rank: int = 0

    @cached_property
    def marks(self) -> float:
        return round(sum(attempt.net for attempt in self.attempts if attempt.counts), 4) + 0.0

    @cached_property
    def earned(self) -> float:
        return sum(attempt.counted for attempt in self.attempts)

    @property
    def percent(self) -> float:
        return 100 * self.marks / self.out_of if self.out_of else 0.0

    @cached_property
    def choices(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.counts and attempt.question.has_options]

    @property
    def right(self) -> int:
        return sum(attempt.earned > 0 for attempt in self.choices)

    @property
    def blank(self) -> int:
        return sum(attempt.answer is None for attempt in self.choices)

    @property
    def wrong(self) -> int:
        return len(self.choices) - self.right - self.blank


@dataclass(frozen=True)
class Share:
    """How much of a chapter's or a topic's marks was earned."""

    name: str
    earned: float
    out_of: float

    @property
    def percent(self) -> float:
        return 100 * self.earned / self.out_of


def merit_list(works: Iterable[Work], key: Key) -> list[Score]:
    """Best first. Equal scores share the better rank."""
    scores = sorted((score_of(work, key) for work in works), key=lambda s: (-s.marks, roll_order(s.work.roll)))
    rising = sorted(score.marks for score in scores)
    for score in scores:
        score.rank = 1 + len(rising) - bisect_right(rising, score.marks)
    return scores


def score_of(work: Work, key: Key) -> Score:
    own = key.sets[work.set_name]
    attempts = [attempt for run in own.runs for attempt in _attempts(work, run, key.negative_marks)]
    return Score(work, attempts, own.total)


def _attempts(work: Work, run: Run, negative_marks: float) -> list[Attempt]:
    """Where a student answers more than was asked, their best answers count."""
    attempts = [_attempt(work, number, run.offers_choice(number), negative_marks) for number in run.numbers]
    best_first = sorted(attempts, key=lambda attempt: (attempt.answer is None, -attempt.net))
    for attempt in best_first[run.attempt :]:
        attempt.counts, attempt.is_passed_over = False, attempt.answer is None
    return attempts


def _attempt(work: Work, number: Number, offers_choice: bool, negative_marks: float) -> Attempt:
    sides = []
    for question in number.sides:
        answer = work.answers.get(question.label)
        earned = earned_by(answer, question)
        attempt = Attempt(question, number.column, answer, earned, penalty=0)
        if question.is_dropped and not offers_choice:
            attempt.counts = False
        elif question.is_dropped and answer is not None:  # the total stands, so whoever chose it must not lose by it
            attempt.earned = question.marks
        elif isinstance(answer, str) and not earned:
            attempt.penalty = negative_marks
        sides.append(attempt)
    return max(sides, key=lambda attempt: (attempt.answer is not None, attempt.net))


def earned_by(answer: Answer, question: Question) -> float:
    if isinstance(answer, str):
        return question.marks if answer in question.accepted else 0.0
    return min(answer or 0.0, question.marks)


def by_chapter(scores: Sequence[Score]) -> list[Share]:
    return _shares(scores, lambda question: [question.chapter])


def by_topic(scores: Sequence[Score]) -> list[Share]:
    return _shares(scores, lambda question: question.topics[:1] or [question.chapter])


def _shares(scores: Sequence[Score], names_of: Callable[[Question], Iterable[str]]) -> list[Share]:
    """Weakest first. Written questions are left out for a student who has no written marks yet."""
    earned: dict[str, float] = defaultdict(float)
    out_of: dict[str, float] = defaultdict(float)
    for score in scores:
        for attempt in marked_attempts(score):
            for name in names_of(attempt.question):
                earned[name] += attempt.earned
                out_of[name] += attempt.question.marks
    shares = (Share(name, earned[name], marks) for name, marks in out_of.items() if marks)
    return sorted(shares, key=lambda share: (share.percent, -share.out_of, share.name))


def marked_attempts(score: Score) -> list[Attempt]:
    """Those that count, of the kinds that have been entered: choices and written marks come in separately."""
    entered = {attempt.question.has_options for attempt in score.attempts if attempt.answer is not None}
    return [attempt for attempt in score.attempts if attempt.counts and attempt.question.has_options in entered]


def weakest(shares: Sequence[Share]) -> list[Share]:
    return [share for share in shares if share.percent < 100 * WEAK_SHARE][:MOST_WEAK]
