"""A family is one idea for a question: a function that draws its numbers, words it, solves it and checks itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, TypeVar

from papers.diagrams.spec import Spec
from questionbank.content.draft import Format

from .checks import near
from .notation import NotANumber, value

MOST_DRAWS = 20_000
MCQ = Format.MCQ
ASSERTION = Format.MCQ_ASSERTION_REASON
VERY_SHORT = Format.VERY_SHORT
SHORT = Format.SHORT
LONG = Format.LONG
CASE_STUDY = Format.CASE_STUDY
BLANK = Format.FILL_BLANK
TRUE_FALSE = Format.TRUE_FALSE
MATCH = Format.MATCH
ONE_WORD = Format.ONE_WORD
NUMERIC = Format.NUMERIC
EASY, MEDIUM, HARD = "easy", "medium", "hard"
ASSERTION_OPTIONS = (
    "Both Assertion (A) and Reason (R) are true, and R is the correct explanation of A.",
    "Both Assertion (A) and Reason (R) are true, but R is not the correct explanation of A.",
    "Assertion (A) is true, but Reason (R) is false.",
    "Assertion (A) is false, but Reason (R) is true.",
)
_TRIPLES = ((3, 4, 5), (5, 12, 13), (8, 15, 17), (7, 24, 25), (20, 21, 29), (12, 35, 37), (9, 40, 41))
_NAMES = "Aarav Anita Bilal Deepa Farah Gurpreet Imran Joseph Kavya Manoj Meera Nikhil Rehana Sana Tenzin Zoya"
T = TypeVar("T")


class Dice(Random):
    def __call__(self, low: int, high: int, step: int = 1) -> int:
        return self.randrange(low, high + 1, step)

    def signed(self, low: int, high: int) -> int:
        return self(low, high) * self.pick(1, -1)

    def pick(self, *choices: T) -> T:
        return self.choice(choices)

    def distinct(self, count: int, low: int, high: int) -> list[int]:
        """In increasing order."""
        return sorted(self.sample(range(low, high + 1), count))

    def triple(self, longest: int = 30, *, scaled: bool = True) -> tuple[int, int, int]:
        """The sides of a right triangle: its legs in either order, then its hypotenuse."""
        a, b, c = self.choice([sides for sides in _TRIPLES if sides[2] <= longest])
        times = self(1, longest // c) if scaled else 1
        return self.pick((a * times, b * times, c * times), (b * times, a * times, c * times))

    def name(self) -> str:
        return self.choice(_NAMES.split())


class Unsuitable(Exception):
    """These numbers make no good question, so others are drawn."""


def need(*conditions: object) -> None:
    if not all(conditions):
        raise Unsuitable


@dataclass(frozen=True)
class WorkedQuestion:
    """Every text is in the notation."""

    text: str
    steps: Sequence[str] = ()
    answer: str = ""
    confirmed: bool = True  # the check accepts the answer, and none of the wrong options
    wrong: Sequence[str] = ()
    parts: Sequence["WorkedQuestion"] = ()
    pairs: Sequence[tuple[str, str]] = ()
    figure: Spec | None = None
    answer_figure: Spec | None = None  # one that the student is to draw: it goes in the marking scheme
    spoken: str = ""  # the text for visually impaired candidates, where `text` cannot do without the figure
    given: Mapping[str, complex] = field(
        default_factory=dict
    )  # values of its letters, for testing each step's equalities


def _read(answer: Any) -> Any:
    if isinstance(answer, tuple):
        return tuple(map(_read, answer))
    try:
        return value(answer) if isinstance(answer, str) else answer
    except (NotANumber, ValueError):
        return answer


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    return one == other if isinstance(one, str) or isinstance(other, str) else near(one, other)


def _passes(answer: Any, check: Any) -> bool:
    """`check` is the answer found by another route, or a test of it."""
    read = _read(answer)
    if not callable(check):
        return _same(read, _read(check))
    return bool(check(*read) if isinstance(read, tuple) else check(read))


def _shown(answer: Any, show: str) -> str:
    return show.format(*answer) if isinstance(answer, tuple) else show.format(answer)


def written(text: str, answer: Any, *steps: str, check: Any, show: str = "${}$", **more: Any) -> WorkedQuestion:
    """`answer` is a number, a formula, words, or a tuple of those; `show` prints it."""
    return WorkedQuestion(text, steps, _shown(answer, show), _passes(answer, check), **more)


def proof(text: str, *steps: str, check: bool, **more: Any) -> WorkedQuestion:
    """`check` says whether the claim was found true numerically."""
    return WorkedQuestion(text, steps, confirmed=check, **more)


def mcq(text: str, answer: Any, wrong: Sequence[Any], why: str, *, check: Any, **more: Any) -> WorkedQuestion:
    """`wrong` holds what real mistakes give. The first three that differ from the answer and each other are used."""
    kept = [answer]
    for option in wrong:
        if len(kept) < 4 and not any(_same(_read(option), _read(other)) for other in kept):
            kept.append(option)
    need(len(kept) == 4)
    question = written(text, answer, why, check=check, **more)
    return replace(
        question,
        wrong=[_shown(option, more.get("show", "${}$")) for option in kept[1:]],
        confirmed=question.confirmed and not any(_passes(option, check) for option in kept[1:]),
    )


def assertion(
    r: Dice, claim: str, answer: Any, wrong: Any, why: str, *, check: Any, because: str, aside: str, false: str
) -> WorkedQuestion:
    """`claim` has a {} for its value. Of the reasons, `because` explains it, `aside` is true but does not.

    All three must be about the same things as the claim, or the key can be told without any mathematics.
    """
    need(not _same(_read(answer), _read(wrong)))
    key = r(0, 3)
    reason = (because, aside, false, r.pick(because, aside))[key]  # so that no true reason tells the key by itself
    verdict = (
        "So A is true. R is true, and is the fact used.",
        "So A is true. R is true too, but A does not follow from it.",
        f"So A is true. R is false. The fact used is: {because}",
        "So A is false. R is true.",
    )[key]
    return WorkedQuestion(
        f"Assertion (A): {_shown(wrong if key == 3 else answer, claim)}\nReason (R): {reason}",
        (f"{why} {verdict}",),
        ASSERTION_OPTIONS[key],
        _passes(answer, check) and not _passes(wrong, check),
    )


def case(passage: str, *parts: WorkedQuestion, **more: Any) -> WorkedQuestion:
    """Four parts: of 1, 1 and 2 marks, and the OR of the last."""
    return WorkedQuestion(passage, confirmed=all(part.confirmed for part in parts), parts=parts, **more)


Writer = Callable[[Dice], WorkedQuestion]


@dataclass(frozen=True)
class Family:
    id: str  # stored with each of its questions, and part of their seeds, so it never changes
    subject: str
    grade: int
    chapter: str
    topic: str
    format: Format
    difficulty: str
    bloom_level: str
    writer: Writer
    akin_to: str = ""  # the id of a family whose idea this one builds on, so that a paper takes only one of the two
    book: str = ""  # the edition that its chapter is from, where a class has several
    is_favoured: bool = False  # chosen a little more often: a diagram question, in a subject that has few
    is_fixed: bool = False  # one question that a model wrote and another solved, with no numbers to draw

    def draw(self, seed: int) -> WorkedQuestion:
        dice = Dice(f"{self.id}/{seed}")
        for _ in range(MOST_DRAWS):
            try:
                return self.writer(dice)
            except Unsuitable:
                continue
        raise RuntimeError(f"{self.id} finds no suitable numbers.")


@dataclass
class Chapter:
    name: str
    subject: str = "Mathematics"
    grade: int = 10
    is_favoured: bool = False
    families: list[Family] = field(default_factory=list)

    def family(
        self, id: str, form: Format, difficulty: str, topic: str, bloom_level: str = "apply", akin_to: str = ""
    ) -> Callable[[Writer], Writer]:
        def add(writer: Writer) -> Writer:
            family = Family(
                id=id,
                subject=self.subject,
                grade=self.grade,
                chapter=self.name,
                topic=topic,
                format=form,
                difficulty=difficulty,
                bloom_level=bloom_level,
                writer=writer,
                akin_to=akin_to,
                is_favoured=self.is_favoured,
            )
            self.families.append(family)
            return writer

        return add
