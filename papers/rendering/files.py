"""All the files of an approved paper, and their names."""

import re
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import datetime

from papers.assembly.paper import SET_NAMES, PaperContent
from papers.assembly.sets import all_sets
from papers.blueprints.model import Blueprint
from papers.marking.sheet import Sheet
from questionbank.content import markup
from questionbank.content.render.equations import typst_equations, word_equations
from questionbank.content.render.layout import Entry, PictureBytes, Row
from questionbank.content.render.typst import drawable

from . import compose, grid, scheme
from .answer_sheet import answer_sheet
from .document import Document, Layout, Letterhead
from .pdf import to_pdf

MAX_NAME_PART = 40


@dataclass(frozen=True)
class File:
    kind: str  # "paper", "marking_scheme", "key" and so on
    set_name: str  # blank where one file serves every set
    name: str
    data: bytes


def file_stem(blueprint: Blueprint, now: datetime) -> str:
    """mathematics_class10_first_term_20260314_093000_5c1e9. An exam without classes stands in the class's place."""

    def slug(text: str, fallback: str) -> str:
        words = re.findall("[a-z0-9]+", unicodedata.normalize("NFKD", text).lower())
        return "_".join(words)[:MAX_NAME_PART].strip("_") or fallback

    level = f"class{blueprint.grade}" if blueprint.grade else slug(blueprint.exam, "exam")
    names = [slug(blueprint.subject, "paper"), level, slug(blueprint.exam_type, "test")]
    return "_".join([*names, f"{now:%Y%m%d_%H%M%S}", secrets.token_hex(3)[:5]])


def _formulas(documents: list[Document]) -> list[str]:
    return [latex for document in documents for text in document.texts() for latex in markup.formulas(text)]


def render(
    paper: PaperContent,
    stem: str,
    letterhead: Letterhead,
    layout: Layout,
    pictures: PictureBytes,
    sheet: Sheet | None = None,
) -> list[File]:
    sets = all_sets(paper)
    documents: list[tuple[str, str, Document]] = []
    for name, one in zip(SET_NAMES if len(sets) > 1 else [""], sets, strict=False):
        label = name and f"Set {name}"
        documents.append(("paper", name, compose.question_paper(one, letterhead, layout, label)))
        documents.append(("marking_scheme", name, scheme.marking_scheme(one, letterhead, layout, label)))
        if copy := compose.large_print(one, letterhead, layout, label):
            documents.append(("large_print", name, copy))
    documents.append(("key", "", scheme.answer_key(sets, letterhead, layout)))
    documents.append(("grid", "", grid.blueprint_grid(sets, letterhead, layout)))
    made = _written(documents, stem, pictures)
    if sheet:
        made.append(File("answer_sheet", "", f"{stem}_answer_sheet.pdf", answer_sheet(paper, sheet, letterhead)))
    return made


def render_corrected(
    paper: PaperContent,
    notes: list[str],
    label: str,
    stem: str,
    letterhead: Letterhead,
    layout: Layout,
    pictures: PictureBytes,
) -> list[File]:
    """The scheme and the key again, each headed by `label` and by the `notes` of what was corrected."""

    def headed(document: Document) -> Document:
        header = replace(document.header, label=f"{document.header.label}, {label}")
        listed = Entry("", tuple(Row(markup.literal(note), role="note") for note in notes))
        return replace(document, header=header, blocks=(listed, *document.blocks))

    sets = all_sets(paper)
    documents = [
        ("corrected_scheme", name, headed(scheme.marking_scheme(one, letterhead, layout, name and f"Set {name}")))
        for name, one in zip(SET_NAMES if len(sets) > 1 else [""], sets, strict=False)
    ]
    documents.append(("corrected_key", "", headed(scheme.answer_key(sets, letterhead, layout))))
    return _written(documents, stem, pictures)


def _written(documents: list[tuple[str, str, Document]], stem: str, pictures: PictureBytes) -> list[File]:
    """Each document comes with its kind and the name of its set."""
    from .word import to_docx

    def file(kind: str, name: str, extension: str, data: bytes) -> File:
        words = [stem]
        if name not in ("", "A"):
            words.append(f"set_{name.lower()}")
        if kind != "paper":
            words.append(kind)
        return File(kind, name, "_".join(words) + extension, data)

    def pdfs() -> list[File]:
        maths = drawable(typst_equations(formulas))
        return [file(kind, name, ".pdf", to_pdf(document, maths, pictures)) for kind, name, document in documents]

    formulas = _formulas([document for _, _, document in documents])
    with ThreadPoolExecutor(1) as thread:  # Pandoc and Typst work outside Python, so the two kinds overlap
        others, equations = thread.submit(pdfs), word_equations(formulas)
        return [file(k, n, ".docx", to_docx(d, equations, pictures)) for k, n, d in documents] + others.result()


def draft_pdf(
    paper: PaperContent, letterhead: Letterhead, layout: Layout, pictures: PictureBytes, label: str = ""
) -> bytes:
    document = compose.question_paper(paper, letterhead, replace(layout, watermark="DRAFT"), label)
    return to_pdf(document, drawable(typst_equations(_formulas([document]))), pictures)


def unprintable(paper: PaperContent) -> list[str]:
    """The questions with a formula that would print as its source code."""
    found = {
        (f"Set {SET_NAMES[number]} " if number else "") + one.name_of(index): {
            latex for item in place.sides for latex in replace(item.content, answer_text="").formulas()
        }
        for number, one in enumerate(all_sets(paper) if paper.parallels else [paper])
        for index, place in enumerate(one.places)
    }
    known = drawable(typst_equations(latex for formulas in found.values() for latex in sorted(formulas)))
    return [name for name, formulas in found.items() if not formulas <= known.keys()]
