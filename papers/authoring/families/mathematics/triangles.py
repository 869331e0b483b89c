from dataclasses import replace
from fractions import Fraction as F
from math import gcd, hypot
from typing import Any

from papers.authoring.checks import crossing, elevation, holds, length_of, near, parallel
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
    proof,
    written,
)
from papers.authoring.notation import FORMULA, value
from papers.authoring.numbers import Exact, commas, dec, ends, poly, surd
from papers.authoring.sketches import sketch
from papers.diagrams.canvas import polar
from papers.diagrams.geometry import Geometry, angle_at, placed
from papers.diagrams.shapes import apex

chapter = Chapter("Triangles")
SIMILARITY, BPT = "Similarity of Triangles", "Basic Proportionality Theorem"


def _cut(r: Dice, left: float, right: float, share: float, base: float = 0) -> dict[str, complex]:
    """Triangle ABC, with DE parallel to BC at that share of the way down from A."""
    base = base or max(left, right) * r(85, 110) / 100
    need(max(left, right, base) < 1.7 * min(left, right, base), 0.28 < share < 0.72)
    a = apex(base, left, right)
    return {"A": a, "B": 0j, "C": complex(base), "D": a * (1 - share), "E": a + (base - a) * share}


def _cm(**sides: Any) -> dict[str, str]:
    return {side: size if isinstance(size, str) else f"{dec(size)} cm" for side, size in sides.items()}


def _scalene(r: Dice) -> dict[str, complex]:
    return {"A": complex(r(30, 42) / 10, r(72, 85) / 10), "B": 0j, "C": 10 + 0j}


def _lettered(r: Dice, question: WorkedQuestion, letters: str) -> WorkedQuestion:
    """The same proof under other letters, so that it is not learnt by its look."""
    swap = str.maketrans(letters, r.pick(letters, "PQRSTUVW", "KLMNXYZW", "XYZPQRST")[: len(letters)])

    def renamed(text: str) -> str:
        return FORMULA.sub(lambda found: found[0].translate(swap), text)

    assert question.figure is not None
    figure = Geometry.model_validate_json(question.figure.model_dump_json().translate(swap))
    given = {name.translate(swap): point for name, point in question.given.items()}
    return replace(
        question, text=renamed(question.text), steps=[*map(renamed, question.steps)], figure=figure, given=given
    )


@chapter.family("mathematics.triangles.fourth_proportional", MCQ, EASY, BPT, "understand")
def fourth_proportional(r: Dice) -> WorkedQuestion:
    ad, db, ae = r(2, 8), r(2, 9), r(2, 9)
    ec = F(db * ae, ad)
    need(ends(ec, 1), ad != ae, ad != db)
    at = _cut(r, ad + db, float(ae + ec), ad / (ad + db))
    return mcq(
        f"In $△ABC$, $D$ is on $AB$ and $E$ is on $AC$, with $DE ∥ BC$. If $AD = {ad}$ cm, $DB = {db}$ cm and "
        f"$AE = {ae}$ cm, then $EC$ is",
        dec(ec),
        [dec(n) for n in (ae + ec, F(ad * ae, db), ae + db - ad, F(ad * db, ae), ec + 1) if n > 0 and ends(n, 1)],
        f"$AD/DB = AE/EC$, so $EC = ({db} × {ae})/{ad} = {dec(ec)}$ cm.",
        check=value("EC", **at),
        show="${}$ cm",
        given=at,
        figure=Geometry(points=placed(at), lines=["ABCA", "DE"], lengths=_cm(AD=ad, DB=db, AE=ae)),
    )


@chapter.family("mathematics.triangles.corresponding_angle", MCQ, EASY, SIMILARITY, "understand")
def corresponding_angle(r: Dice) -> WorkedQuestion:
    a, b = r(35, 80), r(40, 85)
    p, q, s = r.sample("PQR", 3)
    top = crossing(0, polar(1, a), 1, 1 + polar(1, 180 - b))
    return mcq(
        f"If $△ABC ∼ △{p}{q}{s}$, $∠A = {a}°$ and $∠{q} = {b}°$, then $∠{s}$ is",
        180 - a - b,
        [a, b, a + b],
        f"$∠{p} = ∠A$, so $∠{s} = 180° - {a}° - {b}° = {180 - a - b}°$.",
        check=angle_at(0, top, 1),
        show="${}°$",
    )


@chapter.family("mathematics.triangles.the_parallel_side", MCQ, MEDIUM, SIMILARITY)
def the_parallel_side(r: Dice) -> WorkedQuestion:
    ad, db, de = r(2, 6), r(2, 6), r(3, 8)
    bc = F(de * (ad + db), ad)
    need(ends(bc, 1), ad != db)
    at = _cut(r, ad + db, (ad + db) * 1.1, ad / (ad + db), float(bc))
    return mcq(
        f"A line parallel to side $BC$ of $△ABC$ meets $AB$ at $D$ and $AC$ at $E$. Given $AD = {ad}$ cm, "
        f"$DB = {db}$ cm and $DE = {de}$ cm, the length of $BC$ is",
        dec(bc),
        [dec(n) for n in (F(de * db, ad), de + db, F(de * (ad + db), db), 2 * de, bc + ad) if ends(n, 1)],
        f"$△ADE ∼ △ABC$, so $BC/DE = AB/AD = {ad + db}/{ad}$.",
        check=lambda v: holds(f"DE = {de}", f"BC = {v}", **at),
        show="${}$ cm",
        given=at,
        figure=Geometry(points=placed(at), lines=["ABCA", "DE"], lengths=_cm(AD=ad, DB=db, DE=de)),
    )


@chapter.family("mathematics.triangles.crossing_wires", MCQ, HARD, SIMILARITY, "analyse")
def crossing_wires(r: Dice) -> WorkedQuestion:
    a, b = r.distinct(2, 3, 15)
    h, far = F(a * b, a + b), r(b, b + 6)
    need(ends(h, 1), b <= 3 * a)
    at = {"A": a * 1j, "B": 0j, "C": far + b * 1j, "D": complex(far)}
    at["P"] = crossing(at["A"], at["D"], at["B"], at["C"])
    at["Q"] = complex(at["P"].real)
    return mcq(
        f"Upright poles $AB$ and $CD$ on level ground are {a} m and {b} m tall. Straight wires from the top of each "
        "to the foot of the other cross at $P$. The height $PQ$ is",
        dec(h),
        [dec(n) for n in (F(a + b, 2), F(a + b, 4), 2 * h, b - a, F(a, 2))],
        f"By similar triangles, $PQ/AB + PQ/CD = QD/BD + BQ/BD = 1$, so $PQ = ({a} × {b})/{a + b}$ m.",
        check=at["P"].imag,
        show="${}$ m",
        given=at,
        figure=Geometry(
            points=placed(at), lines=["ABDCB", "AD"], dashed=["PQ"], lengths={"AB": f"{a} m", "CD": f"{b} m"}
        ),
    )


@chapter.family("mathematics.triangles.perimeters_claim", ASSERTION, EASY, SIMILARITY, "understand")
def perimeters_claim(r: Dice) -> WorkedQuestion:
    (m, n), sides = r.distinct(2, 2, 5), r.pick((3, 4, 5), (4, 5, 6), (2, 3, 4), (3, 5, 7))
    small, rule = m * sum(sides), "The perimeters of similar triangles are in the ratio of"
    return assertion(
        r,
        f"If $△ABC ∼ △DEF$, $AB = {m * sides[0]}$ cm, $DE = {n * sides[0]}$ cm and $△ABC$ has the perimeter {small} "
        f"cm, then $△DEF$ has the perimeter {{}} cm.",
        n * sum(sides),
        small + (n - m) * sides[0],
        f"The perimeter is ${small} × {F(n, m)} = {n * sum(sides)}$ cm.",
        check=length_of([0, n * sides[0], apex(*(n * side for side in sides)), 0]),
        because=f"{rule} their corresponding sides.",
        aside="The corresponding angles of similar triangles are equal.",
        false=f"{rule} the squares of their corresponding sides.",
    )


@chapter.family("mathematics.triangles.height_from_shadows", VERY_SHORT, EASY, SIMILARITY)
def height_from_shadows(r: Dice) -> WorkedQuestion:
    pole, shadow, k = r(2, 6), r(2, 8), r(4, 9)
    need(pole != shadow, 10 <= pole * k <= 30)
    tall = r.pick("water tower", "palm tree", "temple spire", "mobile mast")
    return written(
        f"An upright pole {pole} m tall has a shadow {shadow} m long. At the same moment, the shadow of a {tall} "
        f"beside it is {shadow * k} m long. How tall is the {tall}?",
        pole * k,
        "The sun's rays make one angle with the ground, so the two right triangles are similar (AA).",
        f"$h/{shadow * k} = {pole}/{shadow}$, so $h = {pole * k}$.",
        check=lambda h: near(elevation(h, shadow * k), elevation(pole, shadow)),
        show="{} m",
        given={"h": pole * k},
    )


@chapter.family("mathematics.triangles.is_it_parallel", VERY_SHORT, MEDIUM, BPT, "evaluate")
def is_it_parallel(r: Dice) -> WorkedQuestion:
    (m, n), (j, k), off = r.distinct(2, 2, 5), r.sample(range(2, 5), 2), r.pick(0, 1)
    pe, eq, pf, fr = m * j, n * j, m * k, n * k + off
    q, s = polar(pe + eq, 240), polar(pf + fr, 300)
    return written(
        f"$E$ and $F$ lie on the sides $PQ$ and $PR$ of $△PQR$. If $PE = {pe}$ cm, $PQ = {pe + eq}$ cm, $PF = {pf}$ "
        f"cm and $PR = {pf + fr}$ cm, is $EF ∥ QR$? Give a reason.",
        "No" if off else "Yes",
        f"$PE/EQ = {pe}/{eq}$ and $PF/FR = {pf}/{fr}$.",
        "The ratios differ, so by the basic proportionality theorem the lines are not parallel."
        if off
        else "The ratios are equal, so by the converse of the basic proportionality theorem the lines are parallel.",
        check="Yes" if parallel(polar(pe, 240) - polar(pf, 300), q - s) else "No",
        show="{}",
    )


@chapter.family("mathematics.triangles.diagonals_of_a_trapezium", SHORT, MEDIUM, BPT)
def diagonals_of_a_trapezium(r: Dice) -> WorkedQuestion:
    x, (n, m), j, k = r(2, 7), r.distinct(2, 2, 5), r(2, 4), r(2, 4)
    need(gcd(m, n) == 1, m <= 2 * n)
    ao, oc, bo, od = m * j, n * j, m * k, n * k
    first, second = poly(3, bo - 3 * x), poly(1, od - x)
    need(j != k, abs(j - k) < 2, bo != 3 * x, od != x)
    at = {"O": 0j, "A": polar(ao, 215), "C": polar(oc, 35), "B": polar(bo, 325), "D": polar(od, 145)}
    at = {name: point * abs(at["B"] - at["A"]) / (at["B"] - at["A"]) for name, point in at.items()}
    return written(
        "The diagonals of trapezium $ABCD$, in which $AB ∥ DC$, meet at $O$. Show that $△AOB ∼ △COD$. If "
        f"$AO = {ao}$, $OC = {oc}$, $BO = {first}$ and $OD = {second}$, find $x$.",
        x,
        "$∠OAB = ∠OCD$ and $∠OBA = ∠ODC$ (alternate angles), so $△AOB ∼ △COD$ (AA).",
        f"So $AO/OC = BO/OD$, that is, ${m}/{n} = ({first})/({second})$.",
        f"${m}({second}) = {n}({first})$ gives $x = {x}$.",
        check=lambda v: (
            holds(f"BO = {first}", f"OD = {second}", x=v, **at) and parallel(at["A"] - at["B"], at["C"] - at["D"])
        ),
        show="$x = {}$",
        given=at | {"x": x},
        figure=Geometry(points=placed(at), lines=["ABCDA", "AC", "BD"]),
    )


@chapter.family("mathematics.triangles.two_altitudes", SHORT, EASY, SIMILARITY, "understand")
def two_altitudes(r: Dice) -> WorkedQuestion:
    at = _scalene(r)
    at |= {"D": complex(at["A"].real), "E": crossing(0, at["A"], at["C"], at["C"] + 1j * at["A"])}
    question = proof(
        "$AD$ and $CE$ are altitudes of the acute triangle $ABC$. Prove that $△ABD ∼ △CBE$, and hence that "
        "$AB × BE = CB × BD$.",
        "$∠ADB = ∠CEB = 90°$, and $∠ABD = ∠CBE$ is common.",
        "So $△ABD ∼ △CBE$ (AA).",
        "Hence $AB/CB = BD/BE$, which gives $AB × BE = CB × BD$.",
        check=holds("AB × BE = CB × BD", **at),
        given=at,
        figure=Geometry(points=placed(at), lines=["ABCA", "AD", "CE"], angles={"ADC": "90°", "CEB": "90°"}),
    )
    return _lettered(r, question, "ABCDE")


@chapter.family("mathematics.triangles.proportionality_twice", SHORT, HARD, BPT, "analyse")
def proportionality_twice(r: Dice) -> WorkedQuestion:
    at, share = _scalene(r), r(58, 68) / 100
    a, c = at["A"], at["C"]
    at |= {"D": a * (1 - share), "E": a + (c - a) * share}
    at["F"] = crossing(0, a, at["E"], at["E"] + at["D"] - c)
    question = proof(
        "In $△ABC$, $D$ and $F$ are on $AB$, and $E$ is on $AC$. If $DE ∥ BC$ and $FE ∥ DC$, prove that "
        "$AD^2 = AF × AB$.",
        "In $△ABC$, $DE ∥ BC$, so $AD/AB = AE/AC$.",
        "In $△ADC$, $FE ∥ DC$, so $AF/AD = AE/AC$.",
        "Hence $AD/AB = AF/AD$, which gives $AD^2 = AF × AB$.",
        check=holds("AD^2 = AF × AB", **at),
        given=at,
        figure=Geometry(points=placed(at), lines=["ABCA", "FEDC"]),
    )
    return _lettered(r, question, "ABCDEF")


@chapter.family("mathematics.triangles.prove_the_theorem", LONG, MEDIUM, BPT, "understand")
def prove_the_theorem(r: Dice) -> WorkedQuestion:
    m, n, k = r(2, 5), r(2, 7), r(2, 4)
    need(gcd(m, n) == 1)
    at = _cut(r, (m + n) * k * 0.9, (m + n) * k, m / (m + n))
    return written(
        "State and prove the basic proportionality theorem. Use it to find $AE$, if a line parallel to side $BC$ of "
        f"$△ABC$ cuts $AB$ at $D$ and $AC$ at $E$, with $AD : DB = {m} : {n}$ and $AC = {(m + n) * k}$ cm.",
        m * k,
        "Statement: a line parallel to one side of a triangle, meeting the other two at distinct points, divides "
        "them in the same ratio.",
        "Let $DE ∥ BC$ in $△ABC$. Join $BE$ and $CD$. Triangles $ADE$ and $BDE$ have one height from $E$, so their "
        "areas are as $AD : DB$.",
        "In the same way, the areas of triangles $ADE$ and $CED$ are as $AE : EC$.",
        "Triangles $BDE$ and $CED$ stand on $DE$ between the same parallels, so their areas are equal. Hence "
        "$AD/DB = AE/EC$.",
        f"So $AE = {m}/{m + n} × {(m + n) * k} = {m * k}$ cm.",
        check=abs(crossing(at["D"], at["D"] + 1, at["A"], at["C"]) - at["A"]),
        show="{} cm",
        given=at,
        answer_figure=sketch(at, "ABCA DE", dashed=["BE", "CD"]),
    )


@chapter.family("mathematics.triangles.altitude_to_the_hypotenuse", LONG, HARD, SIMILARITY, "analyse")
def altitude_to_the_hypotenuse(r: Dice) -> WorkedQuestion:
    (m, n), k = r.distinct(2, 2, 5), r(1, 3)
    need(gcd(m, n) == 1, n < 2 * m, k * n * n <= 32)
    ad, dc, bd = k * m * m, k * n * n, k * m * n
    at = {"A": 0j, "D": complex(ad), "C": complex(ad + dc), "B": complex(ad, bd)}
    return written(
        "In $△ABC$, $∠B = 90°$ and $BD ⊥ AC$, with $D$ on $AC$. Prove that $BD^2 = AD × DC$ and $AB^2 = AD × AC$. "
        f"Find $BD$ and $AB$ when $AD = {ad}$ cm and $DC = {dc}$ cm.",
        (bd, surd(ad * (ad + dc))),
        "$∠ADB = ∠BDC = 90°$, and $∠ABD = 90° - ∠DBC = ∠BCD$. So $△ADB ∼ △BDC$ (AA).",
        "Hence $AD/BD = BD/DC$, and $BD^2 = AD × DC$.",
        "$∠ADB = ∠ABC$ and $∠A$ is common, so $△ADB ∼ △ABC$ (AA).",
        "Hence $AD/AB = AB/AC$, and $AB^2 = AD × AC$.",
        f"$BD^2 = {ad} × {dc} = {bd * bd}$ and $AB^2 = {ad} × {ad + dc} = {ad * (ad + dc)}$.",
        check=lambda h, side: near(angle_at(0, complex(ad, h), ad + dc), 90) and near(side, hypot(ad, h)),
        show="$BD = {}$ cm, $AB = {}$ cm",
        given=at,
        figure=Geometry(
            points=placed(at), lines=["ABCA", "BD"], angles={"ABC": "90°", "BDC": "90°"}, lengths=_cm(AD=ad, DC=dc)
        ),
    )


@chapter.family("mathematics.triangles.shadow_under_a_lamp", CASE_STUDY, MEDIUM, SIMILARITY)
def shadow_under_a_lamp(r: Dice) -> WorkedQuestion:
    child, k, shadow = F(r.pick(12, 15, 16), 10), r(3, 4), F(r(3, 6), 2)
    lamp, far = child * k, shadow * (k - 1)

    def tip(distance: Exact) -> float:
        return crossing(1j * float(lamp), complex(distance, child), 0, 1).real

    at = {"A": 1j * float(lamp), "B": 0j, "C": complex(far, child), "D": complex(far), "E": complex(tip(far))}
    return case(
        f"Walking home one evening, {r.name()} notices that a shadow grows longer as one moves away from a street "
        f"lamp, and wonders whether its length can be worked out without a tape. The lamp $AB$ is {dec(lamp)} m high. "
        f"The student, who is {dec(child)} m tall, stands upright at $D$, {dec(far)} m from its foot $B$, with head "
        "at $C$. Light travels in straight lines, and the shadow on the level road is $DE$.",
        proof(
            "Why is $△ABE ∼ △CDE$?",
            "$∠ABE = ∠CDE = 90°$ and $∠E$ is common (AA).",
            check=holds("AB/CD = BE/DE = AE/CE", **at),
        ),
        written(
            "Find the ratio $BE : DE$.",
            k,
            f"$BE/DE = AB/CD = {dec(lamp)}/{dec(child)} = {k}$.",
            check=value("BE/DE", **at),
            show="${} : 1$",
        ),
        written(
            "Find the length of the shadow.",
            dec(shadow),
            f"If it is $x$ m, then $({dec(far)} + x)/x = {k}$.",
            f"So ${k - 1}x = {dec(far)}$ and $x = {dec(shadow)}$.",
            check=value("DE", **at),
            show="{} m",
        ),
        written(
            f"How far from the foot of the lamp would the shadow be {dec(shadow + 2)} m long?",
            dec((shadow + 2) * (k - 1)),
            f"At $y$ m, $(y + {dec(shadow + 2)})/{dec(shadow + 2)} = {k}$.",
            f"So $y = {dec((shadow + 2) * (k - 1))}$.",
            check=lambda y: near(tip(y) - y, shadow + 2),
            show="{} m",
        ),
        given=at | {"x": shadow},
        figure=Geometry(
            points=placed(at),
            lines=["ABE", "CD"],
            dashed=["AE"],
            lengths={"AB": f"{dec(lamp)} m", "BD": f"{dec(far)} m"},
            angles={"ABD": "90°", "CDE": "90°"},
        ),
    )


@chapter.family("mathematics.triangles.order_of_the_corners", MCQ, MEDIUM, SIMILARITY, "analyse")
def order_of_the_corners(r: Dice) -> WorkedQuestion:
    sides, k, (p, q, s) = r.pick((4, 5, 6), (3, 5, 7), (5, 6, 8), (2, 3, 4)), r(2, 3), r.sample("PQR", 3)
    ab, bc, ca = r.sample(sides, 3)
    other = {p: 0j, q: complex(k * ab), s: apex(k * ab, k * ca, k * bc)}
    given = commas(f"${side} = {round(value(side, **other))}$" for side in ("PQ", "QR", "RP"))
    return mcq(
        f"Two triangles have the sides $AB = {ab}$, $BC = {bc}$, $CA = {ca}$ and {given}, all in cm. Then $△ABC$ is "
        "similar to",
        p + q + s,
        [q + s + p, s + p + q, p + s + q],
        f"$AB/{p}{q} = BC/{q}{s} = CA/{s}{p}$, so $A$, $B$ and $C$ match ${p}$, ${q}$ and ${s}$.",
        check=lambda v: holds(f"{v[:2]}/{ab} = {v[1:]}/{bc} = {v[::2]}/{ca}", **other),
        show="$△{}$",
    )


@chapter.family("mathematics.triangles.crossing_segments", VERY_SHORT, MEDIUM, SIMILARITY)
def crossing_segments(r: Dice) -> WorkedQuestion:
    (m, n), j, k = r.distinct(2, 2, 5), r(2, 3), r(2, 4)
    need(gcd(m, n) == 1, j != k, n < 2 * m, abs(j - k) < 2)
    at = {"O": 0j, "A": polar(m * j, 150), "B": polar(n * j, -30), "C": polar(m * k, 210), "D": polar(n * k, 30)}
    return written(
        f"Segments $AB$ and $CD$ cross at $O$, with $OA = {m * j}$ cm, $OB = {n * j}$ cm, $OC = {m * k}$ cm and "
        f"$OD = {n * k}$ cm. Show that $△AOC ∼ △BOD$, and find $AC : BD$.",
        (m, n),
        f"$OA/OB = OC/OD = {m}/{n}$, and $∠AOC = ∠BOD$ (vertically opposite), so the triangles are similar (SAS).",
        f"Hence $AC/BD = {m}/{n}$.",
        check=lambda a, b: holds(f"AC/BD = {a}/{b}", **at),
        show="${} : {}$",
        given=at,
        figure=Geometry(points=placed(at), lines=["ABDCA"]),
    )


@chapter.family("mathematics.triangles.through_a_mid_point", LONG, HARD, SIMILARITY, "evaluate")
def through_a_mid_point(r: Dice) -> WorkedQuestion:
    at = {"A": 0j, "B": 10 + 0j, "D": complex(r(20, 30) / 10, r(36, 44) / 10)}
    at["C"] = at["D"] + 10
    at["M"] = (at["C"] + at["D"]) / 2
    at |= {"L": crossing(at["B"], at["M"], 0, at["C"]), "E": crossing(at["B"], at["M"], 0, at["D"])}
    bl = r(3, 12)
    return written(
        "$M$ is the mid-point of side $CD$ of parallelogram $ABCD$. The line $BM$ cuts $AC$ at $L$, and meets $AD$ "
        f"produced at $E$. Prove that $EL = 2BL$. If $BL = {2 * bl}$ cm, find $LM$.",
        bl,
        "$MC = MD$, $∠BMC = ∠EMD$ and $∠BCM = ∠EDM$ (alternate angles), so $△BMC ≅ △EMD$ (ASA).",
        "Hence $DE = BC = AD$, and $AE = 2BC$.",
        "$∠ALE = ∠CLB$ and $∠EAL = ∠BCL$, so $△AEL ∼ △CBL$ (AA).",
        "So $EL/BL = AE/BC = 2$.",
        f"Then $BE$ is {6 * bl} cm and $BM$, its half, is {3 * bl} cm, which leaves {bl} cm for $LM$.",
        check=2 * bl * value("LM/BL", **at),
        show="{} cm",
        given=at,
        figure=Geometry(points=placed(at), lines=["ABCDA", "AC", "BED"]),
    )
