from fractions import Fraction as F

from papers.authoring.checks import area_of, near, rim, root_between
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
from papers.authoring.notation import value
from papers.authoring.numbers import dec, ends, table
from papers.diagrams.circuits import Circuit

chapter = Chapter("Electricity", "Science")
OHM, RESISTIVITY = "Current and Ohm's Law", "Resistance and Resistivity"
CIRCUITS, POWER = "Series and Parallel Circuits", "Heating Effect and Electric Power"


def _pair(r: Dice) -> tuple[int, int, int]:
    """Two resistances, and the whole number that they make in parallel."""
    a, b = r.pick((3, 6), (4, 12), (6, 12), (5, 20), (10, 15), (12, 24), (20, 30), (9, 18), (10, 40), (15, 30))
    return a, b, a * b // (a + b)


def _across(volts: int, series: int, *branches: int) -> float:
    """The voltage over parallel branches at which the current into them equals the current out."""
    return root_between(lambda v: sum(v / branch for branch in branches) - (volts - v) / series, 0, volts)


@chapter.family("science.electricity.charge_from_current", MCQ, EASY, OHM, "remember")
def charge_from_current(r: Dice) -> WorkedQuestion:
    current, minutes = F(r(2, 9), 10), r(2, 12)
    charge = current * minutes * 60
    return mcq(
        f"A torch bulb draws {dec(current)} A for {minutes} minutes. The charge that flows through it is",
        dec(charge),
        [dec(n) for n in (current * minutes, charge * 60, charge * 10, current * 60)],
        f"$Q = It = {dec(current)} × {minutes * 60} = {dec(charge)}$ C.",
        check=sum([current] * 60) * minutes,
        show="{} C",
    )


@chapter.family("science.electricity.stretched_wire", MCQ, HARD, RESISTIVITY, "analyse")
def stretched_wire(r: Dice) -> WorkedQuestion:
    ohms, k = r(2, 12), r(2, 4)
    return mcq(
        f"A wire of resistance {ohms} Ω is drawn out evenly to {k} times its length, its volume staying the same. "
        "Its resistance becomes",
        ohms * k * k,
        [ohms * k, ohms, F(ohms, k), ohms * k**3],
        f"The length is multiplied by {k} and the cross-section is divided by {k}, and $R = ρl/A$.",
        check=value("ρl/A", ρ=ohms, l=k, A=1 / k),
        show="${}$ Ω",
    )


@chapter.family("science.electricity.bulb_at_half_voltage", MCQ, MEDIUM, POWER)
def bulb_at_half_voltage(r: Dice) -> WorkedQuestion:
    watts = r(40, 200, 20)
    return mcq(
        f"A lamp marked 220 V, {watts} W is run at 110 V. If its resistance does not change, it uses",
        watts // 4,
        [watts // 2, watts, 2 * watts],
        "$P = V^2/R$, so half the voltage gives a quarter of the power.",
        check=110 * (110 / (220 / (watts / 220))),
        show="{} W",
    )


@chapter.family("science.electricity.parallel_claim", ASSERTION, EASY, CIRCUITS, "understand")
def parallel_claim(r: Dice) -> WorkedQuestion:
    a, b, both = _pair(r)
    return assertion(
        r,
        f"Resistors of {a} Ω and {b} Ω in parallel have the equivalent resistance {{}} Ω.",
        both,
        a + b,
        f"$1/{a} + 1/{b} = 1/{both}$.",
        check=lambda v: near(12 / v, 12 / a + 12 / b),
        because=(
            "In parallel, the reciprocal of the equivalent resistance is the sum of the reciprocals of the resistances."
        ),
        aside="A resistor's resistance depends on its length, its thickness and its material.",
        false="Resistors in parallel always carry equal currents.",
    )


@chapter.family("science.electricity.heat_in_a_resistor", VERY_SHORT, EASY, POWER)
def heat_in_a_resistor(r: Dice) -> WorkedQuestion:
    amperes, ohms, seconds = r(2, 6), r(10, 50, 5), r(10, 50, 10)
    heat = amperes**2 * ohms * seconds
    return written(
        f"The element of {r.pick('a kettle', 'a toaster', 'a room heater')} has a resistance of {ohms} Ω and carries "
        f"{amperes} A. How much heat does it produce in {seconds} s?",
        heat,
        "By Joule's law, $H = I^2Rt$.",
        f"$H = {amperes}^2 × {ohms} × {seconds} = {heat}$ J.",
        check=value("VQ", V=amperes * ohms, Q=amperes * seconds),
        show="{} J",
    )


@chapter.family("science.electricity.monthly_bill", SHORT, EASY, POWER)
def monthly_bill(r: Dice) -> WorkedQuestion:
    fans, hours, heater, rate = r(2, 5), r(5, 10), r.pick(1000, 1500, 2000), r(4, 8)
    daily = F(fans * 80 * hours + heater, 1000)
    return written(
        f"Each day a family runs {fans} fans of 80 W for {hours} hours, and a {heater} W geyser for one hour. Find "
        f"the cost of this for 30 days, at ₹{rate} per kWh.",
        dec(daily * 30 * rate),
        f"A day uses ${fans} × 80 × {hours} + {heater} = {daily * 1000}$ Wh.",
        f"30 days use ${dec(daily)} × 30 = {dec(daily * 30)}$ kWh.",
        f"The cost is ${dec(daily * 30)} × {rate} = {dec(daily * 30 * rate)}$ rupees.",
        check=(fans * 80 * hours + heater) * 3600 * 30 / 3.6e6 * rate,
        show="₹{}",
    )


@chapter.family("science.electricity.series_with_a_parallel_pair", LONG, MEDIUM, CIRCUITS)
def series_with_a_parallel_pair(r: Dice) -> WorkedQuestion:
    (a, b, both), series, current = _pair(r), r(2, 10), F(r(1, 6), 2)
    volts, shared = current * (series + both), current * both
    need(volts.denominator == 1, volts <= 36, ends(shared / a), series not in (a, b))
    return written(
        f"A resistor of {series} Ω is in series with a parallel pair of {a} Ω and {b} Ω, across a battery of {volts} "
        "V. "
        f"Find (a) the total resistance, (b) the current from the battery, (c) the current in the {a} Ω resistor, "
        "(d) the power that the battery supplies.",
        (series + both, dec(current), dec(shared / a), dec(volts * current)),
        f"(a) For the pair, $1/{a} + 1/{b} = 1/{both}$, so it is {both} Ω.",
        f"The total is ${series} + {both} = {series + both}$ Ω.",
        f"(b) $I = {volts}/{series + both} = {dec(current)}$ A.",
        f"(c) The pair has ${dec(current)} × {both} = {dec(shared)}$ V across it, so the current is "
        f"${dec(shared)}/{a} = {dec(shared / a)}$ A.",
        f"(d) $P = VI = {volts} × {dec(current)} = {dec(volts * current)}$ W.",
        check=lambda total, i, branch, p: (
            near(branch * a, v := _across(int(volts), series, a, b))
            and near(i * series, volts - v)
            and near(total * i, volts)
            and near(p, i * i * total)
        ),
        show="{} Ω; {} A; {} A; {} W",
        figure=Circuit(battery=f"{volts} V", resistors=[[f"{series} Ω"], [f"{a} Ω", f"{b} Ω"]]),
    )


@chapter.family("science.electricity.readings_in_a_laboratory", CASE_STUDY, MEDIUM, OHM)
def readings_in_a_laboratory(r: Dice) -> WorkedQuestion:
    ohms, step, volts = r(4, 20, 2), F(r(1, 3), 10), r(12, 24, 6)
    currents = [step * n for n in range(1, 5)]
    readings = table(["Current (A)", *map(dec, currents)], ["Voltage (V)", *(dec(i * ohms) for i in currents)])
    slope = float((currents[3] * ohms - currents[0] * ohms) / (currents[3] - currents[0]))
    need(ends(F(volts, ohms)))
    return case(
        f"In the school laboratory, {r.name()} passes different currents through a coil of nichrome wire at a steady "
        f"temperature, and notes the voltage across it.{readings}",
        written(
            "Find the resistance of the coil.",
            ohms,
            f"$R = V/I = {dec(step * ohms)}/{dec(step)} = {ohms}$ Ω.",
            check=slope,
            show="{} Ω",
        ),
        written(
            f"What current would {volts} V drive through it?",
            dec(F(volts, ohms)),
            f"$I = {volts}/{ohms} = {dec(F(volts, ohms))}$ A.",
            check=volts / slope,
            show="{} A",
        ),
        written(
            "The wire is cut into two equal pieces, which are joined in parallel. Find their equivalent resistance.",
            dec(F(ohms, 4)),
            f"Each piece has {ohms // 2} Ω.",
            f"In parallel they have ${ohms // 2}/2 = {dec(F(ohms, 4))}$ Ω.",
            check=1 / (2 / slope + 2 / slope),
            show="{} Ω",
        ),
        written(
            "Find the resistance of a nichrome wire of twice the length and twice the diameter.",
            ohms // 2,
            "Its cross-section is 4 times as large, and $R = ρl/A$.",
            f"So $R = {ohms} × 2/4 = {ohms // 2}$ Ω.",
            check=2 * slope * area_of(rim(1, 360)) / area_of(rim(2, 360)),
            show="{} Ω",
        ),
    )
