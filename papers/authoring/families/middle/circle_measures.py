"""The circumference and area of a circle."""

from papers.authoring.checks import about, area_of, length_of, rim
from papers.authoring.family import EASY, MEDIUM, SHORT, Dice, WorkedQuestion, written
from papers.authoring.numbers import PI, USE_PI
from papers.authoring.skills import EITHER, FACT, SQ_CM, Skills, ask

skills = Skills()


@skills.add("circumference", FACT, EASY, "remember")
def circumference(r: Dice) -> WorkedQuestion:
    radius = 7 * r(1, 6)
    return ask(
        f"With $π = 22/7$, a circle of radius {radius} cm has a circumference of _____ cm.",
        2 * PI * radius,
        [PI * radius, PI * radius**2, 4 * PI * radius],
        f"$2 × 22/7 × {radius} = {2 * PI * radius}$.",
        check=lambda v: about(v, length_of(rim(radius, 360))),
    )


@skills.add("area_of_a_disc", EITHER, EASY)
def area_of_a_disc(r: Dice) -> WorkedQuestion:
    radius = 7 * r(3, 7)
    return ask(
        f"Find the area of a round table top that is {2 * radius} cm across. {USE_PI}",
        PI * radius**2,
        [4 * PI * radius**2, 2 * PI * radius, 2 * PI * radius**2],
        f"Its radius is {radius} cm.",
        f"$22/7 × {radius}^2 = {PI * radius**2}$ cm².",
        check=lambda v: about(v, area_of(rim(radius, 360))),
        show=SQ_CM,
    )


@skills.add("area_from_circumference", SHORT, MEDIUM)
def area_from_circumference(r: Dice) -> WorkedQuestion:
    radius = 7 * r(1, 6)
    return written(
        f"The fence round a circular pond is {2 * PI * radius} m long. Find the radius and the area of the pond. "
        f"{USE_PI}",
        (radius, PI * radius**2),
        f"$2 × 22/7 × r = {2 * PI * radius}$.",
        f"$r = {radius}$.",
        f"$22/7 × {radius}^2 = {PI * radius**2}$ m².",
        check=lambda v, area: about(length_of(rim(v, 360)), 44 * radius / 7) and about(area, area_of(rim(v, 360))),
        show="{} m; {} m²",
        given={"r": radius},
    )
