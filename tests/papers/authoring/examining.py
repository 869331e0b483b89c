"""What must hold of every question that a family writes. The suite tries few seeds, `tests.checks.families` many."""

import re
from itertools import pairwise

from papers.authoring.catalogue import all_families
from papers.authoring.checks import about, near
from papers.authoring.chemistry import EQUATION, is_balanced
from papers.authoring.generate import CASE_PARTS, content_of, step_marks
from papers.authoring.notation import FORMULA, NotANumber, value
from papers.diagrams.drawing import lay_out
from questionbank.content.draft import Format
from questionbank.validation.rules.completeness import completeness_findings
from questionbank.validation.rules.quality import quality_findings

STEPS = {Format.VERY_SHORT: (2, 3), Format.SHORT: (3, 5), Format.LONG: (5, 10)}
SLIPS = re.compile(r"Fraction\(|None\b(?! of)|\{\}|\d\.\d{7}|\+ -|- -|(?<![\d.,])\b1 (?:hours|minutes|times|days)")
POINTS_AT_A_FIGURE = re.compile(r"\b[Tt]he (figure|(bar |pie )?chart|histogram)\b")


def distinct_families():
    """One of those that differ only in their class or chapter."""
    return list({family.writer: family for family in reversed(all_families())}.values())[::-1]


def false_equalities(step, given):
    """Those in a line of working whose sides can both be worked out, and differ."""
    for formula in FORMULA.findall(step):
        for chain in re.split(r"[≠<>≤≥⇒]", formula):
            sides = []
            for side in re.split(r"[=≈]", chain):
                try:
                    sides.append(value(side, **given))
                except NotANumber:
                    continue
            if not all((about if "≈" in chain else near)(*pair) for pair in pairwise(sides)):
                yield chain


def faults_in_print(family, seed):
    question = family.draw(seed)
    content = content_of(family, question, seed)
    yield from (finding.message for finding in completeness_findings(content) + quality_findings(content))
    yield from SLIPS.findall(" ".join(content.texts()))
    given = {"π": 22 / 7} if "22/7" in question.text else {"π": 3.14} if "3.14" in question.text else {}
    for part in (question, *question.parts):
        for step in part.steps:
            yield from false_equalities(step, given | question.given | part.given)
    if family.is_fixed:
        yield from (found for text in content.texts() for found in EQUATION.findall(text) if not is_balanced(found))
    for part, (label, marks, _) in zip(question.parts, CASE_PARTS, strict=False):
        if not all(step_marks(part.steps, marks)):
            yield f"Part {label} has more steps than half marks."
    fewest, most = STEPS.get(family.format, (0, 1))
    if not fewest <= len(question.steps) <= most:
        yield f"It has {len(question.steps)} steps."
    if bool(question.spoken) != bool(POINTS_AT_A_FIGURE.search(question.text)):
        yield "It needs a spoken wording if, and only if, it points at a figure."
    for spec in filter(None, (question.figure, question.answer_figure)):
        yield from (f"The label {label} has no room." for label in lay_out(spec).crowded)
