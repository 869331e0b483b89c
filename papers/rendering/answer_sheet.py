"""The bubble sheet as a PDF, blank or with each student's name and roll."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from papers.assembly.paper import PaperContent
from papers.marking.key import key_of_paper, label_of
from papers.marking.rolls import in_bubbles
from papers.marking.sheet import Bubble, Sheet, code_bits
from questionbank.base.records import Json
from questionbank.content.render.typst import TypstWriter
from questionbank.content.words import words_in

from .compose import header_of
from .document import Letterhead

Student = tuple[str, str]  # roll and name
NOBODY: Student = ("", "")


def typeset(template: str, data: Json) -> bytes:
    """For a template of this folder that prints plain words and no pictures."""
    writer = TypstWriter({}, lambda sha256: b"", room=0)
    return writer.pdf(Path(__file__).with_name(template).read_bytes(), data)


def heading_of(paper: PaperContent, letterhead: Letterhead) -> list[str]:
    header = header_of(paper, letterhead)
    return [letterhead.school, header.exam, header.subject]


def answer_sheet(
    paper: PaperContent, sheet: Sheet, letterhead: Letterhead, students: Sequence[Student] = (NOBODY,)
) -> bytes:
    labels = {index + 1: label_of(paper, index, language=paper.language) for index in range(len(paper.places))}
    questions = [own for one in key_of_paper(paper, {}).sets.values() for own in one.questions.values()]
    letterings = Counter(question.lettering for question in questions if question.has_options)
    commonest_first = [language for language, _ in letterings.most_common()]
    return draw_sheet(sheet, heading_of(paper, letterhead), labels, students, commonest_first)


def draw_sheet(
    sheet: Sheet,
    heading: Sequence[str],
    labels: Mapping[int, str],
    students: Sequence[Student] = (NOBODY,),
    letterings: Sequence[str] = ("en",),
) -> bytes:
    """The circles are headed by the letters of the first language of `letterings`. A line explains any others."""
    letters = sorted({bubble.value for bubble in sheet.bubbles if bubble.field in ("question", "alternative")})
    data = {
        "letters": {letter: [words_in(language).letter(letter) for language in letterings] for letter in letters},
        "sheet": asdict(sheet) | {"bubbles": None},
        "heading": list(heading),
        "pages": [_page(sheet, page, labels, letterings[0]) for page in sheet.pages],
        "students": [{"roll": roll, "name": name, "digits": list(in_bubbles(roll))} for roll, name in students],
    }
    return typeset("answer_sheet.typ", data)


def _page(sheet: Sheet, page: int, labels: Mapping[int, str], language: str) -> Json:
    bits = code_bits(sheet.code, page)
    cells = [cell for at in sheet.code_origins for cell, bit in zip(sheet.code_cells(at), bits, strict=True) if bit]
    bubbles = [bubble for bubble in sheet.bubbles if bubble.page == page]
    blocks = []
    for _, block in groupby(bubbles, lambda bubble: bubble.block):
        rows = [list(row) for _, row in groupby(block, lambda bubble: (bubble.field, bubble.index))]
        blocks.append([{"label": _label(row[0], labels, language), "bubbles": list(map(asdict, row))} for row in rows])
    return {"cells": cells, "roll": blocks[0], "blocks": blocks[1:]}


def _label(bubble: Bubble, labels: Mapping[int, str], language: str) -> str:
    if bubble.field == "question":
        return labels[bubble.index]
    return {"alternative": words_in(language).gettext("OR"), "set": "Set", "roll": ""}[bubble.field]
