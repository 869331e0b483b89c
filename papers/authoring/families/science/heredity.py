from itertools import product

from papers.authoring.checks import chance, near
from papers.authoring.family import (
    EASY,
    HARD,
    LONG,
    MCQ,
    MEDIUM,
    VERY_SHORT,
    Chapter,
    Dice,
    WorkedQuestion,
    mcq,
    written,
)

chapter = Chapter("Heredity", "Science")
environment = Chapter("Our Environment", "Science")
CROSSES, DOMINANCE = "Mendel's Crosses", "Dominant and Recessive Traits"
TRAITS = (
    ("T", "tall stems", "short stems"),
    ("R", "round seeds", "wrinkled seeds"),
    ("V", "violet flowers", "white flowers"),
    ("Y", "yellow seeds", "green seeds"),
)


def _offspring(mother: str, father: str) -> list[str]:
    """Every box of the Punnett square."""
    eggs, pollen = (product(*(parent[i : i + 2] for i in range(0, len(parent), 2))) for parent in (mother, father))
    return ["".join(egg + grain) for egg, grain in product(eggs, pollen)]


@chapter.family("science.heredity.recessive_share", MCQ, EASY, CROSSES, "understand")
def recessive_share(r: Dice) -> WorkedQuestion:
    gene, shown, hidden = r.pick(*TRAITS)
    hybrid = gene + gene.lower()
    other, share, young = r.pick((hybrid, 25, "1 in 4"), (gene.lower() * 2, 50, "2 in 4"), (gene * 2, 0, "none"))
    return mcq(
        f"In peas, the allele {gene} for {shown} is dominant over {gene.lower()} for {hidden}. What share of the "
        f"offspring of the cross {hybrid} × {other} is expected to have {hidden}?",
        share,
        [75, 50, 25, 0],
        f"Only {gene.lower() * 2} plants show the recessive trait, and this cross gives {young}.",
        check=100 * chance(_offspring(hybrid, other), str.islower),
        show="{}%",
    )


@chapter.family("science.heredity.parent_from_a_test_cross", VERY_SHORT, MEDIUM, DOMINANCE, "analyse")
def parent_from_a_test_cross(r: Dice) -> WorkedQuestion:
    (gene, shown, hidden), n = r.pick(*TRAITS), r(80, 200)
    m, small = n + r.signed(1, 6), gene.lower()
    return written(
        f"In peas, {shown} ({gene}) are dominant over {hidden} ({small}). A plant with {shown} is crossed with one "
        f"with {hidden}. Of the offspring, {n} have {shown} and {m} have {hidden}. Find the genotype of the first "
        "parent, with a reason.",
        gene + small,
        f"Offspring with {hidden} are {small * 2}, so each parent gave them a {small}.",
        f"The first parent shows the dominant trait, so it also has a {gene}. This cross gives the ratio 1 : 1, as "
        "was found.",
        check=lambda v: abs(chance(_offspring(v, small * 2), str.islower) - m / (m + n)) < 0.05,
        show="{}",
    )


@chapter.family("science.heredity.two_traits_together", LONG, HARD, CROSSES, "analyse")
def two_traits_together(r: Dice) -> WorkedQuestion:
    ((a, a_shown, a_hidden), (b, b_shown, b_hidden)), k = r.sample(TRAITS[:3], 2), r(20, 100, 10)
    x, y = a.lower(), b.lower()
    young = _offspring(a + x + b + y, a + x + b + y)
    return written(
        f"Pure pea plants with {a_shown} and {b_shown} ({a * 2}{b * 2}) are crossed with plants with {a_hidden} and "
        f"{b_hidden} ({x * 2}{y * 2}). The F₁ plants are self-pollinated, and give {16 * k} F₂ plants. Describe the "
        "F₁ plants and list their gametes. How many F₂ plants should show both recessive traits, and how many a "
        "combination that neither original parent had? What does this tell us about inheritance?",
        (k, 6 * k),
        f"All F₁ plants are {a}{x}{b}{y}, with {a_shown} and {b_shown}.",
        f"Their gametes are {a}{b}, {a}{y}, {x}{b} and {x}{y}.",
        f"The F₂ ratio is 9 : 3 : 3 : 1, so ${16 * k}/16 = {k}$ show both recessive traits.",
        f"The two new combinations number $6/16 × {16 * k} = {6 * k}$.",
        "The two traits are inherited independently of each other.",
        check=(16 * k * chance(young, str.islower), 16 * k * chance(young, lambda plant: (a in plant) != (b in plant))),
        show="{} and {}",
    )


@environment.family("science.heredity.ten_per_cent_law", MCQ, MEDIUM, "Food Chains and Webs")
def ten_per_cent_law(r: Dice) -> WorkedQuestion:
    chain = r.pick(
        ("grass", "grasshopper", "frog", "snake"),
        ("algae", "water flea", "small fish", "heron"),
        ("leaves", "caterpillar", "sparrow", "hawk"),
    )
    top = r(2, 9) * r.pick(1, 10)
    return mcq(
        f"In the food chain {' → '.join(chain)}, {top} J of energy reaches the {chain[3]}. By the ten per cent law, "
        "the energy at the level of the producers was",
        1000 * top,
        [100 * top, 10000 * top, 10 * top],
        "Each of the three transfers passes on a tenth.",
        check=lambda v: near(v * 0.1 ** (len(chain) - 1), top),
        show="{} J",
    )
