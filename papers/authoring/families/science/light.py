from fractions import Fraction as F

from papers.authoring.checks import about, crossing, near
from papers.authoring.family import (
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
    mcq,
    need,
    written,
)
from papers.authoring.numbers import Exact, dec, ends

light = Chapter("Light – Reflection and Refraction", "Science")
eye = Chapter("The Human Eye and the Colourful World", "Science")
MIRRORS, INDEX, LENSES = "Reflection and Mirrors", "Refraction and Refractive Index", "Lenses"
POWER, DEFECTS = "Magnification and Power", "Defects of Vision"


def _traced(u: Exact, f: Exact, *, mirror: bool = False) -> tuple[float, float]:
    """The image distance and magnification by a ray diagram: one ray through the pole, and one through the focus."""
    image = crossing(0, complex(u, -1 if mirror else 1), 1j, complex(f))
    return image.real, image.imag


@light.family("science.light.focus_of_a_mirror", MCQ, EASY, MIRRORS, "remember")
def focus_of_a_mirror(r: Dice) -> WorkedQuestion:
    f, (kind, sign) = r(8, 30, 2), r.pick(("concave", -1), ("convex", 1))
    return mcq(
        f"A {kind} mirror has a radius of curvature of {2 * f} cm. By the New Cartesian sign convention, its focal "
        "length is",
        f"{sign * f:+}",
        [f"{n * sign * f:+}" for n in (-1, 2, -2)],
        f"$f = R/2$, and the focus of a {kind} mirror is {'behind' if sign > 0 else 'in front of'} it.",
        check=lambda v: v * sign > 0 and near(2 * abs(v), 2 * f),
        show="${}$ cm",
    )


@light.family("science.light.lens_from_its_power", MCQ, EASY, POWER, "understand")
def lens_from_its_power(r: Dice) -> WorkedQuestion:
    power = F(r.pick(4, 5, 8, 10, 20, 25), 2) * r.pick(1, -1)
    f, kinds = abs(100 / power), ("convex", "concave")[:: 1 if power > 0 else -1]
    answer, *wrong = ((kind, dec(size)) for size in (f, f / 100) for kind in kinds)
    return mcq(
        f"A lens has the power ${'+' if power > 0 else ''}{dec(power)}$ D. It is",
        answer,
        wrong,
        f"$f = 1/P$ in metres, which is ${dec(100 / power)}$ cm. A {'positive' if power > 0 else 'negative'} focal "
        f"length means a {kinds[0]} lens.",
        check=lambda kind, cm: near(cm / 100 * power, 1 if kind == "convex" else -1),
        show="{}, of focal length {} cm",
    )


@light.family("science.light.speed_in_a_medium", VERY_SHORT, EASY, INDEX)
def speed_in_a_medium(r: Dice) -> WorkedQuestion:
    n = F(r.pick(120, 125, 150, 160, 200, 240), 100)
    return written(
        f"A transparent material has the absolute refractive index {dec(n)}. Find the speed of light in it. (In "
        "vacuum it is $3 × 10^8$ m/s.)",
        f"{dec(3 / n)} × 10^8",
        "$n = c/v$, so $v = c/n$.",
        f"$v = (3 × 10^8)/{dec(n)} = {dec(3 / n)} × 10^8$ m/s.",
        check=lambda v: near(3e8 / v, n),
        show="${}$ m/s",
    )


@light.family("science.light.real_image_in_a_concave_mirror", SHORT, MEDIUM, MIRRORS)
def real_image_in_a_concave_mirror(r: Dice) -> WorkedQuestion:
    f, u, h = r(10, 24, 2), r(15, 60, 3), r(2, 6)
    need(u > f, u != 2 * f)
    v = F(u * f, u - f)
    need(v.denominator == 1, v <= 90, ends(h * v / u, 1))
    return written(
        f"A candle flame {h} cm tall stands {u} cm in front of a concave mirror of focal length {f} cm. Where should "
        "a screen be held to get a sharp image? Find the size and nature of the image.",
        (v, dec(h * v / u)),
        f"$u = {-u}$ cm and $f = {-f}$ cm, and $1/v = 1/f - 1/u = -1/{f} + 1/{u}$.",
        f"So $v = {-v}$ cm.",
        f"$m = -v/u = {-v / u}$. It is negative, so the image is real and inverted.",
        check=(-_traced(-u, -f, mirror=True)[0], -h * _traced(-u, -f, mirror=True)[1]),
        show="{} cm in front of the mirror; {} cm tall, real and inverted",
        given={"u": -u, "v": -v, "f": -f},
    )


@light.family("science.light.image_in_a_concave_lens", SHORT, MEDIUM, LENSES)
def image_in_a_concave_lens(r: Dice) -> WorkedQuestion:
    f, u = r(10, 30, 5), r(10, 60, 5)
    v = F(u * f, u + f)
    need(ends(v, 1))
    return written(
        f"A coin is placed {u} cm from a diverging lens of focal length {f} cm. Find the position of its image and "
        "the magnification, and describe the image.",
        (dec(v), v / u),
        f"$u = {-u}$ cm and $f = {-f}$ cm, and $1/v = 1/f + 1/u = -1/{f} - 1/{u}$.",
        f"So $v = {dec(-v)}$ cm.",
        f"$m = v/u = {v / u}$, which is positive and less than 1.",
        check=(-_traced(-u, -f)[0], _traced(-u, -f)[1]),
        show="{} cm from the lens, on the coin's side; $m = {}$; virtual, erect and smaller",
        given={"u": -u, "v": -v, "f": -f},
    )


@light.family("science.light.lens_for_a_projector", LONG, HARD, LENSES, "analyse")
def lens_for_a_projector(r: Dice) -> WorkedQuestion:
    m, f = r(2, 5), r.pick(10, 20, 25, 40, 50)
    u, v = F(f * (m + 1), m), f * (m + 1)
    need(u.denominator == 1)
    return written(
        f"A lens between a lit slide and a screen, which are {u + v} cm apart, forms a sharp image {m} times as tall "
        "as the slide. Name the kind of lens. Find its distance from the slide, its focal length and its power.",
        (u, f, dec(F(100, f))),
        f"An image on a screen is real and inverted, so the lens is convex and $m = v/u = {-m}$.",
        f"If the slide is $x$ cm from the lens, $x + {m}x = {u + v}$, so $x = {u}$.",
        f"So $u = {-u}$ cm and $v = {v}$ cm.",
        f"$1/f = 1/v - 1/u = 1/{v} + 1/{u} = 1/{f}$.",
        f"$P = 100/{f} = {dec(F(100, f))}$ dioptres.",
        check=lambda x, focus, power: (
            near(_traced(-x, focus)[1], -m) and near(x + _traced(-x, focus)[0], u + v) and near(power * focus, 100)
        ),
        show="Convex; {} cm; {} cm; $+{}$ D",
        given={"x": u, "u": -u, "v": v, "f": f},
    )


@eye.family("science.light.lens_for_myopia", VERY_SHORT, MEDIUM, DEFECTS)
def lens_for_myopia(r: Dice) -> WorkedQuestion:
    far = r.pick(40, 50, 80, 100, 125, 200, 250)
    return written(
        f"{r.name()} cannot see clearly beyond {far} cm. Name the defect, and find the power of the lens that "
        "corrects it.",
        dec(F(-100, far)),
        f"It is myopia. A concave lens must image distant things at the far point, so $f = {dec(F(-far, 100))}$ m.",
        f"$P = 1/f = {dec(F(-100, far))}$ D.",
        check=lambda p: about(_traced(-(10**7), F(100 / p))[0], -far),
        show="Myopia; ${}$ D",
        given={"f": -far / 100},
    )


@eye.family("science.light.lens_for_hypermetropia", SHORT, HARD, DEFECTS, "analyse")
def lens_for_hypermetropia(r: Dice) -> WorkedQuestion:
    nearest = r.pick(40, 50, 100, 125, 200)
    power = 4 - F(100, nearest)
    return written(
        f"The near point of an eye is {nearest} cm away. Name the defect, and find the power of the lens needed to "
        f"read {r.pick('a book', 'a newspaper')} held at 25 cm.",
        dec(power),
        "It is hypermetropia. The lens must form a virtual image at the near point: $u = -0.25$ m and "
        f"$v = {dec(F(-nearest, 100))}$ m.",
        "$P = 1/f = 1/v - 1/u$.",
        f"$P = {dec(F(-100, nearest))} + 4 = {dec(power)}$ D, a convex lens.",
        check=lambda p: near(_traced(-25, F(100 / p))[0], -nearest),
        show="Hypermetropia; $+{}$ D",
    )
