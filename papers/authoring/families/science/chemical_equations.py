import re
from itertools import pairwise

from papers.authoring.chemistry import atoms, is_balanced, with_subscripts
from papers.authoring.family import (
    EASY,
    MCQ,
    MEDIUM,
    SHORT,
    VERY_SHORT,
    Chapter,
    Dice,
    WorkedQuestion,
    mcq,
    need,
    proof,
    written,
)
from papers.authoring.numbers import (
    commas,
)

chapter = Chapter("Chemical Reactions and Equations", "Science")
acids = Chapter("Acids, Bases and Salts", "Science")
carbon = Chapter("Carbon and its Compounds", "Science")
BALANCING, TYPES = "Writing and Balancing Equations", "Types of Chemical Reactions"
REACTIONS = {
    "combination": ("4Al + 3O2 → 2Al2O3", "N2 + 3H2 → 2NH3", "4Na + O2 → 2Na2O", "2Fe + 3Cl2 → 2FeCl3"),
    "decomposition": ("2KClO3 → 2KCl + 3O2", "2Pb(NO3)2 → 2PbO + 4NO2 + O2", "2AgBr → 2Ag + Br2", "2H2O2 → 2H2O + O2"),
    "displacement": (
        "3Fe + 4H2O → Fe3O4 + 4H2",
        "2Al + 6HCl → 2AlCl3 + 3H2",
        "Cu + 2AgNO3 → Cu(NO3)2 + 2Ag",
        "Fe2O3 + 2Al → Al2O3 + 2Fe",
    ),
    "double displacement": (
        "3BaCl2 + Al2(SO4)3 → 3BaSO4 + 2AlCl3",
        "Pb(NO3)2 + 2KI → PbI2 + 2KNO3",
        "FeCl3 + 3NaOH → Fe(OH)3 + 3NaCl",
    ),
}
_COEFFICIENT = re.compile(r"(?<![\w)])[0-9]+")


def _kind(equation: str) -> str:
    left, right = (side.split("+") for side in equation.split("→"))
    if 1 in (len(left), len(right)):
        return "combination" if len(right) == 1 else "decomposition"
    return "displacement" if any(len(atoms(term)) == 1 for term in left) else "double displacement"


def _reaction(r: Dice) -> tuple[str, str]:
    kind = r.pick(*REACTIONS)
    return kind, r.pick(*REACTIONS[kind])


def _hydrocarbon(carbons: int, hydrogens: int) -> str:
    return with_subscripts(f"C{carbons if carbons > 1 else ''}H{hydrogens}")


@chapter.family("science.chemical_equations.missing_coefficients", MCQ, MEDIUM, BALANCING)
def missing_coefficients(r: Dice) -> WorkedQuestion:
    equation = _reaction(r)[1]
    found = [int(number) for number in _COEFFICIENT.findall(equation)]
    need(len(found) >= 2)
    (x, y), frame = found[:2], _COEFFICIENT.sub("{}", with_subscripts(equation), count=2)
    return mcq(
        f"The equation {frame.format('$x$ ', '$y$ ')} is balanced when $x$ and $y$ are, respectively,",
        (x, y),
        [(y, x), (x, y + 1), (1, y), (x + 1, y), (x, 1)],
        f"{with_subscripts(equation)} has the same number of each atom on both sides.",
        check=lambda x, y: is_balanced(frame.format(x, y)),
        show="{} and {}",
    )


@chapter.family("science.chemical_equations.kind_of_reaction", MCQ, EASY, TYPES, "understand")
def kind_of_reaction(r: Dice) -> WorkedQuestion:
    kind, equation = _reaction(r)
    why = {
        "combination": "Two substances form one.",
        "decomposition": "One substance breaks into several.",
        "displacement": "One element takes the place of another.",
        "double displacement": "Two compounds exchange their ions.",
    }
    return mcq(
        f"What type of reaction is {with_subscripts(equation)}?",
        kind,
        list(REACTIONS),
        why[kind],
        check=_kind(equation),
        show="{}",
    )


@chapter.family("science.chemical_equations.balance_and_classify", SHORT, EASY, BALANCING)
def balance_and_classify(r: Dice) -> WorkedQuestion:
    kinds = r.sample(list(REACTIONS), 3)
    chosen = [
        (label, kind, with_subscripts(r.pick(*REACTIONS[kind]))) for label, kind in zip("abc", kinds, strict=True)
    ]
    skeletons = "".join(f"\n({label}) {_COEFFICIENT.sub('', equation)}" for label, _, equation in chosen)
    return proof(
        f"Balance each equation, and name the type of reaction.{skeletons}",
        *(f"({label}) {equation}: {kind}." for label, kind, equation in chosen),
        check=all(
            is_balanced(e) and not is_balanced(_COEFFICIENT.sub("", e)) and _kind(e) == kind for _, kind, e in chosen
        ),
    )


@carbon.family(
    "science.chemical_equations.burning_a_hydrocarbon", VERY_SHORT, MEDIUM, "Hydrocarbons and Homologous Series"
)
def burning_a_hydrocarbon(r: Dice) -> WorkedQuestion:
    n, (ending, extra) = r(2, 5), r.pick(("ane", 2), ("ene", 0), ("yne", -2))
    name, hydrogens = ("eth", "prop", "but", "pent")[n - 2] + ending, 2 * n + extra
    k, fuel = 2 if hydrogens % 4 else 1, _hydrocarbon(n, hydrogens)
    equation = re.sub(
        r"\b1(?=[A-Z])", "", f"{k}{fuel} + {k * (4 * n + hydrogens) // 4}O₂ → {k * n}CO₂ + {k * hydrogens // 2}H₂O"
    )
    return written(
        f"Write the molecular formula of {name}, and a balanced equation for its complete combustion.",
        equation,
        f"It is the alk{ending} with {n} carbon atoms: {fuel}.",
        "It burns to carbon dioxide and water. Balance carbon, then hydrogen, then oxygen.",
        check=is_balanced,
        show="{}",
    )


@carbon.family(
    "science.chemical_equations.bonds_in_an_alkane", MCQ, MEDIUM, "Hydrocarbons and Homologous Series", "understand"
)
def bonds_in_an_alkane(r: Dice) -> WorkedQuestion:
    n = r(2, 7)
    return mcq(
        f"The number of covalent bonds in one molecule of {_hydrocarbon(n, 2 * n + 2)} is",
        3 * n + 1,
        [2 * n + 2, 4 * n, 3 * n + 2, 3 * n, n - 1],
        f"There are {2 * n + 2} C–H bonds, and the carbon chain has {n - 1} more.",
        check=(4 * n + 2 * n + 2) / 2,
    )


@acids.family("science.chemical_equations.order_by_ph", MCQ, EASY, "The pH Scale", "understand")
def order_by_ph(r: Dice) -> WorkedQuestion:
    ph = dict(zip("PQRS", r.sample(range(1, 14), 4), strict=True))
    order = sorted(ph, key=lambda name: -ph[name])
    wrong = [order[::-1], [order[0], order[2], order[1], order[3]], order[2:] + order[:2]]
    return mcq(
        f"Solutions P, Q, R and S have the pH values {commas(ph.values())} respectively. In increasing order of "
        "hydrogen ion concentration, they are",
        commas(order),
        [*map(commas, wrong)],
        "The lower the pH, the higher the concentration of hydrogen ions.",
        check=lambda v: all(10.0 ** -ph[a] < 10.0 ** -ph[b] for a, b in pairwise(v.split(", "))),
        show="{}",
    )
