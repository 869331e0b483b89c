"""Word problems, and questions answered in a word."""

from collections.abc import Callable
from functools import partial

from papers.authoring.checks import (
    least,
)
from papers.authoring.family import (
    EASY,
    HARD,
    MEDIUM,
    ONE_WORD,
    SHORT,
    VERY_SHORT,
    Chapter,
    Dice,
    Family,
    WorkedQuestion,
    need,
    written,
)
from questionbank.content.draft import Format

from .facts import LARGEST, two_factors, two_numbers

adding, multiplying, dividing, money, numbers = (
    Chapter(name) for name in ("Addition and Subtraction", "Multiplication", "Division", "Money", "Numbers")
)
Story = Callable[[int, Dice], WorkedQuestion]
THINGS = (("beads", "shells", "stickers", "marbles"), ("mangoes", "bricks", "saplings", "coconuts"))
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def story(id: str, chapter: Chapter, form: Format, difficulty: str, first: int = 1) -> Callable[[Story], Story]:
    def add(write: Story) -> Story:
        for grade in range(first, 6):
            family = Family(
                id=f"{id}.{grade}",
                subject="Mathematics",
                grade=grade,
                chapter=chapter.name,
                topic="",
                format=form,
                difficulty=difficulty,
                bloom_level="apply",
                writer=partial(write, grade),
            )
            chapter.families.append(family)
        return write

    return add


def _things(grade: int, r: Dice) -> tuple[str, str]:
    """Who has them, and what: a child has a few, and a trader has hundreds."""
    return (r.name(), r.choice(THINGS[0])) if grade < 3 else ("A trader", r.choice(THINGS[1]))


@story("primary.altogether", adding, VERY_SHORT, EASY)
def altogether(grade: int, r: Dice) -> WorkedQuestion:
    (a, b), (who, things) = two_numbers(r, grade), _things(grade, r)
    return written(
        f"{who} has {a} {things} and gets {b} more. How many {things} are there now?",
        a + b,
        "Add the two amounts.",
        f"${a} + {b} = {a + b}$",
        check=lambda n: n - b == a,
        show=f"{{}} {things}",
    )


@story("primary.left_over", adding, VERY_SHORT, EASY)
def left_over(grade: int, r: Dice) -> WorkedQuestion:
    (a, b), place = two_numbers(r, grade), ("bus", "hall", "train", "fair", "stadium")[grade - 1]
    return written(
        f"There are {a + b} people {'at' if grade == 4 else 'in'} a {place}. Then {b} of them leave. How many are "
        "still there?",
        a,
        "Take away those who leave.",
        f"${a + b} - {b} = {a}$",
        check=lambda n: n + b == a + b,
        show="{} people",
    )


@story("primary.how_many_more", adding, VERY_SHORT, MEDIUM)
def how_many_more(grade: int, r: Dice) -> WorkedQuestion:
    (a, b), things = two_numbers(r, grade), r.pick("red flowers", "birds") if grade < 3 else "visitors"
    return written(
        f"On Monday we counted {b} {things}. On Tuesday we counted {a}. How many more did we count on Tuesday?",
        a - b,
        "Subtract the smaller number from the larger.",
        f"${a} - {b} = {a - b}$",
        check=len(range(b, a)),
    )


@story("primary.change_from_a_note", money, VERY_SHORT, HARD)
def change_from_a_note(grade: int, r: Dice) -> WorkedQuestion:
    note = (20, 50, 200, 500, 500)[grade - 1]
    b, a = r.distinct(2, note // 10, note * 9 // 20)
    one, other = (
        r.pick(("a pencil", "an eraser"), ("a kite", "a top"))
        if grade < 3
        else r.pick(("a book", "a ball"), ("a cap", "a lunch box"))
    )
    return written(
        f"{r.name()} buys {one} for ₹{a} and {other} for ₹{b}, and pays with a ₹{note} note. How much money comes "
        "back?",
        note - a - b,
        f"The cost is ${a} + {b} = {a + b}$.",
        f"${note} - {a + b} = {note - a - b}$",
        check=lambda n: n + a + b == note,
        show="₹{}",
    )


@story("primary.equal_groups", multiplying, VERY_SHORT, MEDIUM, first=2)
def equal_groups(grade: int, r: Dice) -> WorkedQuestion:
    (a, b), things = two_factors(r, grade), r.pick("pencils", "laddoos", "buttons")
    return written(
        f"One box holds {a} {things}. How many {things} do {b} such boxes hold?",
        a * b,
        "Multiply by the number of boxes.",
        f"${a} × {b} = {a * b}$",
        check=sum([a] * b),
        show=f"{{}} {things}",
    )


@story("primary.equal_shares", dividing, VERY_SHORT, MEDIUM, first=3)
def equal_shares(grade: int, r: Dice) -> WorkedQuestion:
    (a, b), things = two_factors(r, grade), r.pick("books", "crayons", "chairs")
    return written(
        f"{a * b} {things} are shared equally among {b} {'classes' if grade < 5 else 'schools'}. How many does each "
        "get?",
        a,
        "Divide into equal shares.",
        f"${a * b} ÷ {b} = {a}$",
        check=len(range(0, a * b, b)),
        show=f"{{}} {things}",
    )


@story("primary.in_and_out", adding, SHORT, MEDIUM)
def in_and_out(grade: int, r: Dice) -> WorkedQuestion:
    (a, b), gone = two_numbers(r, grade), r(2, LARGEST[grade] // 3)
    need(gone < a, gone != b)
    return written(
        f"A library has {a} story books. It buys {b} more, and lends out {gone}. How many story books are on its "
        "shelves now?",
        a + b - gone,
        f"After buying: ${a} + {b} = {a + b}$.",
        "Take away the books that were lent.",
        f"${a + b} - {gone} = {a + b - gone}$",
        check=a - gone + b,
        show="{} books",
    )


@story("primary.a_shopping_bill", money, SHORT, EASY, first=2)
def a_shopping_bill(grade: int, r: Dice) -> WorkedQuestion:
    (a, b), (m, n) = r.distinct(2, 2 * grade, 4 * grade**2 - 6), r.distinct(2, 2, grade + 3)
    return written(
        f"Find the total cost of {m} notebooks at ₹{b} each and {n} pens at ₹{a} each.",
        m * b + n * a,
        f"Notebooks: ${m} × {b} = {m * b}$.",
        f"Pens: ${n} × {a} = {n * a}$.",
        f"${m * b} + {n * a} = {m * b + n * a}$",
        check=sum([b] * m + [a] * n),
        show="₹{}",
    )


@story("primary.one_more_for_the_rest", dividing, SHORT, HARD, first=3)
def one_more_for_the_rest(grade: int, r: Dice) -> WorkedQuestion:
    full, seats = r(4, 3 * grade), {3: r(4, 9), 4: r(11, 19), 5: r(32, 58)}[grade]
    left, (ride, rides) = r(1, seats - 1), (("boat", "boats"), ("van", "vans"), ("bus", "buses"))[grade - 3]
    return written(
        f"{full * seats + left} children go on a picnic. One {ride} can carry {seats} children. How many {rides} are "
        "needed "
        "so that no child is left behind?",
        full + 1,
        f"${full * seats + left} = {seats} × {full} + {left}$",
        f"So {full} are full, with {left} still to be seated.",
        "One more is needed for the rest.",
        check=least(lambda n: n * seats >= full * seats + left),
    )


@story("primary.odd_or_even", numbers, ONE_WORD, EASY)
def odd_or_even(grade: int, r: Dice) -> WorkedQuestion:
    n = r(LARGEST[grade] // 9, LARGEST[grade])
    return written(
        f"Is {n} odd or even?",
        "odd" if n % 2 else "even",
        f"Its ones digit is {n % 10}.",
        check="even" if str(n)[-1] in "02468" else "odd",
        show="{}",
    )


@story("primary.day_of_the_week", numbers, ONE_WORD, MEDIUM)
def day_of_the_week(grade: int, r: Dice) -> WorkedQuestion:
    today, later = r(0, 6), r(2, 3 * grade)
    return written(
        f"Today is {DAYS[today]}. Which day will it be {later} days from today?",
        DAYS[(today + later) % 7],
        check=(DAYS * 4)[today:][later],
        show="{}",
    )
