from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import gcd, isqrt, prod, sqrt

from papers.authoring.checks import (
    chance,
    least,
)
from papers.authoring.family import (
    ASSERTION,
    CASE_STUDY,
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Chapter,
    Dice,
    WorkedQuestion,
    assertion,
    case,
    mcq,
    need,
    written,
)
from papers.authoring.numbers import (
    commas,
    dec,
    primes_of,
    table,
)
from papers.diagrams.charts import BarChart

chapter = Chapter("Probability")
CLASSICAL, COMPLEMENT = "Classical Probability", "Complementary Events"
THROWS = list(product(range(1, 7), repeat=2))
PACK = list(product(("spade", "club", "heart", "diamond"), [*map(str, range(2, 11)), "ace", "jack", "queen", "king"]))
FACES = ("jack", "queen", "king")


def _share(good: int, total: int) -> str:
    return f"${good}/{total}" + (f" = {F(good, total)}" if gcd(good, total) > 1 else "") + "$"


@chapter.family("mathematics.probability.the_complement", MCQ, EASY, COMPLEMENT, "remember")
def the_complement(r: Dice) -> WorkedQuestion:
    n = r.pick(*range(3, 10), *range(12, 48, 3))
    event, opposite = r.pick(
        ("a bus is late", "it is not late"),
        ("a seed fails to sprout", "it sprouts"),
        ("a bulb is faulty", "it is not faulty"),
    )
    p = F(n, 100)
    return mcq(
        f"The probability that {event} is {dec(p)}. The probability that {opposite} is",
        dec(1 - p),
        [dec(v) for v in (1 + p, p, 1 - p / 10, abs(1 - 10 * p))],
        f"$1 - {dec(p)} = {dec(1 - p)}$.",
        check=chance(range(100), lambda k: k >= n),
    )


@chapter.family("mathematics.probability.a_ball_from_a_bag", MCQ, EASY, CLASSICAL, "understand")
def a_ball_from_a_bag(r: Dice) -> WorkedQuestion:
    red, green, blue = r.sample(range(3, 12), 3)
    total = red + green + blue
    return mcq(
        f"A bag holds {red} red, {green} green and {blue} blue balls of one size. One is taken at random. The "
        "probability that it is not green is",
        F(red + blue, total),
        [F(green, total), F(red, total), F(blue, total), F(2, 3)],
        f"Of the {total} balls, {red + blue} are not green.",
        check=chance("r" * red + "g" * green + "b" * blue, lambda ball: ball != "g"),
    )


@chapter.family("mathematics.probability.total_of_two_dice", MCQ, MEDIUM, CLASSICAL)
def total_of_two_dice(r: Dice) -> WorkedQuestion:
    k = r(4, 10)
    words, ways, event = r.pick(
        (f"exactly {k}", 6 - abs(7 - k), k.__eq__),
        (f"more than {k}", sum(6 - abs(7 - n) for n in range(k + 1, 13)), k.__lt__),
    )
    return mcq(
        f"Two fair dice are thrown together. The probability that their total is {words} is",
        F(ways, 36),
        [1 - F(ways, 36), F(1, 11), F(ways + 6 - abs(7 - k), 36), F(ways - 1, 36), F(k, 36)],
        f"Of the 36 equally likely outcomes, {ways} give such a total.",
        check=chance(map(sum, THROWS), event),
    )


@chapter.family("mathematics.probability.letters_claim", ASSERTION, EASY, CLASSICAL, "understand")
def letters_claim(r: Dice) -> WorkedQuestion:
    word = r.pick("MATHEMATICS", "TRIANGLE", "PARABOLA", "DIAMETER", "QUADRATIC", "TANGENT", "EQUATION")
    vowels, rule = (
        sum(map(word.count, "AEIOU")),
        "With equally likely outcomes, a probability is the number of favourable outcomes divided by the number of",
    )
    return assertion(
        r,
        f"A letter picked at random from the word {word} is a vowel with probability ${{}}$.",
        F(vowels, len(word)),
        F(5, 26),
        f"Of its {len(word)} letters, {vowels} are vowels.",
        check=chance(word, lambda letter: letter in "AEIOU"),
        because=f"{rule} all outcomes.",
        aside="The probabilities of picking a vowel and of picking a consonant from a word add up to 1.",
        false=f"{rule} unfavourable outcomes.",
    )


@chapter.family("mathematics.probability.numbered_tickets", VERY_SHORT, EASY, CLASSICAL)
def numbered_tickets(r: Dice) -> WorkedQuestion:
    n, k = r(30, 90, 5), r(6, 9)
    return written(
        f"Tickets numbered 1 to {n} are mixed, and one is drawn at random. Find the probability that its number is "
        f"(a) a perfect square, (b) a multiple of {k}.",
        (F(isqrt(n), n), F(n // k, n)),
        f"(a) There are {isqrt(n)} squares, so it is {_share(isqrt(n), n)}.",
        f"(b) There are {n // k} multiples, so it is {_share(n // k, n)}.",
        check=(chance(range(1, n + 1), lambda t: sqrt(t) % 1 == 0), chance(range(1, n + 1), lambda t: t % k == 0)),
        show="(a) ${}$, (b) ${}$",
    )


@chapter.family("mathematics.probability.count_from_a_probability", VERY_SHORT, MEDIUM, COMPLEMENT, "analyse")
def count_from_a_probability(r: Dice) -> WorkedQuestion:
    (a, b), k = r.distinct(2, 1, 9), r(2, 6)
    need(gcd(a, b) == 1)
    white = (b - a) * k
    return written(
        f"A jar has {white} white beads and some black ones. The probability of drawing a black bead at random is "
        f"${a}/{b}$. How many black beads are there?",
        a * k,
        f"With $x$ black beads, $x/(x + {white}) = {a}/{b}$.",
        f"So ${b}x = {a}x + {a * white}$, and $x = {a * k}$.",
        check=least(lambda x: chance([1] * x + [0] * white, bool) == F(a, b)),
        given={"x": a * k},
    )


@chapter.family("mathematics.probability.pack_with_cards_removed", SHORT, MEDIUM, CLASSICAL)
def pack_with_cards_removed(r: Dice) -> WorkedQuestion:
    gone, (colour, suits), suit = (
        r.sample(FACES, 2),
        r.pick(("black", ("spade", "club")), ("red", ("heart", "diamond"))),
        r.pick("spade", "club", "heart", "diamond"),
    )
    left, of_suit = [(s, rank) for s, rank in PACK if not (s in suits and rank in gone)], 11 if suit in suits else 13
    return written(
        f"The {colour} {gone[0]}s and the {colour} {gone[1]}s are taken out of a pack of 52 playing cards. One card "
        f"is drawn at random from the rest. Find the probability that it is (a) a face card, (b) a {suit}, (c) a "
        f"{colour} card.",
        (F(8, 48), F(of_suit, 48), F(22, 48)),
        f"(a) 48 cards remain, with 8 face cards: {_share(8, 48)}.",
        f"(b) {of_suit} {suit}s remain: {_share(of_suit, 48)}.",
        f"(c) 22 {colour} cards remain: {_share(22, 48)}.",
        check=(
            chance(left, lambda c: c[1] in FACES),
            chance(left, lambda c: c[0] == suit),
            chance(left, lambda c: c[0] in suits),
        ),
        show="(a) ${}$, (b) ${}$, (c) ${}$",
    )


@chapter.family("mathematics.probability.is_the_game_fair", SHORT, HARD, CLASSICAL, "evaluate")
def is_the_game_fair(r: Dice) -> WorkedQuestion:
    k, name = r.pick(6, 8, 9, 10, 12, 15, 16), r.name()
    rows = [min(6, (k - 1) // first) for first in range(1, 7)]
    wins = sum(rows)
    return written(
        f"Two fair dice are thrown. {name} wins if the product of the numbers is less than {k}; otherwise a friend "
        "wins. Find the probability that each wins. Is the game fair?",
        (F(wins, 36), F(36 - wins, 36)),
        f"There are 36 outcomes. With 1, 2, …, 6 on the first die, the numbers of winning outcomes are {commas(rows)}.",
        f"So {name} wins with probability {_share(wins, 36)}.",
        f"The friend wins with probability $1 - {F(wins, 36)} = {F(36 - wins, 36)}$. These differ, so the game is "
        "not fair.",
        check=lambda p, q: (
            p != q and (p, q) == (chance(THROWS, lambda t: prod(t) < k), chance(THROWS, lambda t: prod(t) >= k))
        ),
        show="${}$ and ${}$; not fair",
    )


@chapter.family("mathematics.probability.ways_to_school", CASE_STUDY, EASY, CLASSICAL)
def ways_to_school(r: Dice) -> WorkedQuestion:
    walk, cycle, bus, car = (5 * n for n in r.sample(range(2, 13), 4))
    counts, total, moved = {"Walk": walk, "Cycle": cycle, "Bus": bus, "Car": car}, walk + cycle + bus + car, r(5, 15, 5)
    ways = list(Counter(counts).elements())
    story = (
        f"shows how the {total} students of Class 10 in a school come to school. One of them is chosen at random to "
        "speak on Road Safety Day."
    )
    survey = (
        "The traffic police are worried by the crowd at a school's gate each morning, and have asked how its "
        "students travel. Each student named the one way that he or she uses most often."
    )
    return case(
        f"{survey} The bar chart {story}",
        written(
            "Find the probability that the student comes by bus.",
            F(bus, total),
            f"{_share(bus, total)}.",
            check=chance(ways, "Bus".__eq__),
        ),
        written(
            "Find the probability that the student does not come by car.",
            F(total - car, total),
            f"$1 - {car}/{total} = {F(total - car, total)}$.",
            check=chance(ways, "Car".__ne__),
        ),
        written(
            "Find the probability that the student walks or cycles.",
            F(walk + cycle, total),
            f"${walk} + {cycle} = {walk + cycle}$ students do.",
            f"{_share(walk + cycle, total)}.",
            check=chance(ways, lambda way: way in ("Walk", "Cycle")),
        ),
        written(
            f"Before the choice is made, {moved} new students join, and all of them cycle. Find the probability now "
            "that the chosen student cycles.",
            F(cycle + moved, total + moved),
            f"Now {cycle + moved} of {total + moved} students cycle.",
            f"{_share(cycle + moved, total + moved)}.",
            check=chance(ways + ["Cycle"] * moved, "Cycle".__eq__),
        ),
        figure=BarChart(values={**counts}, up="Students"),
        spoken=f"{survey} The table {story}{table(counts, counts.values())}",
    )


@chapter.family("mathematics.probability.not_a_probability", MCQ, EASY, COMPLEMENT, "understand")
def not_a_probability(r: Dice) -> WorkedQuestion:
    a, b = r.distinct(2, 2, 9)
    answer = r.pick(F(b, a), dec(F(-a, 10)), dec(1 + F(a, 100)))
    return mcq(
        "Which of these cannot be the probability of an event?",
        answer,
        [F(a, b), dec(F(b, 1000)), r.pick(0, 1)],
        "A probability lies from 0 to 1, both included.",
        check=lambda v: not 0 <= v <= 1,
    )


@chapter.family("mathematics.probability.fifty_three_of_a_day", MCQ, HARD, CLASSICAL, "analyse")
def fifty_three_of_a_day(r: Dice) -> WorkedQuestion:
    days, today = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"), r(0, 5)
    both = r.pick(True, False)
    words = f"53 {days[today]}s{f' or 53 {days[today + 1]}s' if both else ''}"
    return mcq(
        f"A leap year is equally likely to begin on any day of the week. The probability that it has {words} is",
        F(2 + both, 7),
        [F(1, 7), F(4, 7), F(3 - both, 7), F(53, 366)],
        f"It has 52 weeks and 2 days in a row. Of the 7 such pairs of days, {2 + both} will do.",
        check=chance(
            range(7),
            lambda first: any(len(range((day - first) % 7, 366, 7)) == 53 for day in range(today, today + 1 + both)),
        ),
    )


@chapter.family("mathematics.probability.three_coins", VERY_SHORT, EASY, CLASSICAL)
def three_coins(r: Dice) -> WorkedQuestion:
    side, (words, ways, counts) = (
        r.pick("heads", "tails"),
        r.pick(("exactly two", 3, (2,)), ("at least two", 4, (2, 3)), ("at most two", 7, (0, 1, 2)), ("no", 1, (0,))),
    )
    return written(
        f"Three fair coins are tossed together. List the outcomes, and find the probability of getting {words} {side}.",
        F(ways, 8),
        "The outcomes are HHH, HHT, HTH, THH, HTT, THT, TTH and TTT.",
        f"The event happens in {ways} of these 8: {_share(ways, 8)}.",
        check=chance(product((0, 1), repeat=3), lambda toss: sum(toss) in counts),
    )


@chapter.family("mathematics.probability.faulty_goods", SHORT, EASY, CLASSICAL)
def faulty_goods(r: Dice) -> WorkedQuestion:
    total, minor, major, things = r(60, 150, 10), r(6, 14), r(2, 5), r.pick("shirts", "umbrellas", "torches")
    good, box = total - minor - major, "g" * (total - minor - major) + "s" * minor + "b" * major
    return written(
        f"Of {total} {things} in a carton, {minor} have a small fault, {major} have a big fault, and the rest are "
        "good. One is taken at random. One buyer accepts only good ones; another refuses only those with a big "
        "fault. Find the probability that each buyer accepts it.",
        (F(good, total), F(total - major, total)),
        f"There are ${total} - {minor} - {major} = {good}$ good ones.",
        f"The first buyer accepts with probability {_share(good, total)}.",
        f"The second accepts with probability {_share(total - major, total)}.",
        check=(chance(box, "g".__eq__), chance(box, "b".__ne__)),
        show="${}$ and ${}$",
    )


@chapter.family("mathematics.probability.cards_with_numbers", LONG, MEDIUM, CLASSICAL)
def cards_with_numbers(r: Dice) -> WorkedQuestion:
    low, high, k = r(3, 9), r(35, 60), r.pick(3, 4)
    total, cards = high - low + 1, range(low, high + 1)
    primes = [n for n in cards if primes_of(n) == {n: 1}]
    fives, ks, both = (high // n - (low - 1) // n for n in (5, k, 5 * k))
    return written(
        f"Cards numbered {low} to {high} are shuffled, and one is drawn at random. Find the probability that its "
        f"number is (a) a two-digit number, (b) a prime, (c) divisible by both {k} and 5, (d) divisible by neither "
        f"{k} nor 5.",
        (F(high - 9, total), F(len(primes), total), F(both, total), 1 - F(fives + ks - both, total)),
        f"There are ${high} - {low} + 1 = {total}$ cards.",
        f"(a) {high - 9} have two digits: {_share(high - 9, total)}.",
        f"(b) The primes are {commas(primes)}: {_share(len(primes), total)}.",
        f"(c) The multiples of {5 * k} number {both}: {_share(both, total)}.",
        f"(d) ${ks} + {fives} - {both} = {fives + ks - both}$ are divisible by at least one of them, which leaves "
        f"{_share(total - fives - ks + both, total)}.",
        check=tuple(
            chance(cards, event)
            for event in (
                lambda n: n > 9,
                lambda n: all(n % d for d in range(2, n)),
                lambda n: n % k == n % 5 == 0,
                lambda n: n % k and n % 5,
            )
        ),
        show="(a) ${}$, (b) ${}$, (c) ${}$, (d) ${}$",
    )


@chapter.family("mathematics.probability.adding_balls_to_a_bag", LONG, HARD, COMPLEMENT, "analyse")
def adding_balls_to_a_bag(r: Dice) -> WorkedQuestion:
    total, x, times = r(12, 30), r(2, 8), r(2, 3)
    need(total > times * x)
    added = F(total * x * (times - 1), total - times * x)
    need(added.denominator == 1, added <= 20)
    return written(
        f"A bag holds {total} balls, of which some are red. When {added} more red balls are put in, the probability "
        f"of drawing a red ball at random becomes {'twice' if times == 2 else 'three times'} what it was. How many "
        "red balls were there at first? What is the probability now of drawing a ball that is not red?",
        (x, (total - x) / (total + added)),
        f"With $x$ red balls, the probability at first is $x/{total}$.",
        f"Afterwards it is $(x + {added})/{total + added}$.",
        f"So $(x + {added})/{total + added} = {times}x/{total}$.",
        f"${total}x + {total * added} = {times * (total + added)}x$ gives $x = {x}$.",
        f"The other {total - x} balls now have the probability {_share(total - x, int(total + added))}.",
        check=lambda red, rest: (
            chance(bag := [1] * int(red + added) + [0] * (total - red), bool) == times * F(red, total)
            and rest == 1 - chance(bag, bool)
        ),
        show="{}; ${}$",
        given={"x": x},
    )
