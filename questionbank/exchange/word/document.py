"""A Word file as paragraphs of markup."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from questionbank.content import markup
from questionbank.extraction import (
    CODE_FONT,
    COLOUR_OFF,
    COLOUR_ON,
    KRUTI_FONT,
    LEGACY_FONT,
    MARGIN_MARKS,
    NUMBER,
    in_unicode_order,
    is_monospaced,
    kruti_letters,
    meaning,
    without_colour,
)

from ..colours import colour_named, coloured_in
from ..containers import Archive, beside, tag_of
from ..gathering import LOST_FORMULA, Gathered
from ..looks import Looks, as_seen
from ..sheets.columns import fields_of
from .objects import Objects
from .styles import Lists, Styles, attribute, child, is_on, whole

OUR_STYLES = "Parcha "
LEGACY_TEXT = "[words in a font that is not Unicode]"
LEAST_SHIFT, LONGEST_SCRIPT = 5, 4
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "sdtPr", "sdtEndPr", "tblPr", "trPr", "tcPr", "sectPr")
_COLUMN_HEADING = re.compile(r"(?:(?:S[rl]?|Q)\.? ?No|No|Marks?|Questions?|Ans(?:wers?)?|Key|[.#\s])+", re.IGNORECASE)
_OPTION = re.compile(r"\(?([A-Ea-e1-5])[).]")


class Paragraph(NamedTuple):
    text: str
    style: str = ""
    cells: tuple[tuple[str, ...], ...] = ()  # when it is a table
    is_sheet: bool = False  # with a column for the question and one for each option


def main_part(archive: Archive) -> str:
    links = (link for link in archive.xml("_rels/.rels") if link.get("Type", "").endswith("/officeDocument"))
    return next((link.get("Target", "").lstrip("/") for link in links), "")


def _inside(element: Any, *tags: str) -> Iterator[Any]:
    """The nearest descendants with these tags, through links, content controls and tracked insertions."""
    for own in element:
        if tag_of(own) in tags:
            yield own
        elif tag_of(own) not in _UNSEEN:
            yield from _inside(own, *tags)


class Document:
    def __init__(self, archive: Archive, gathered: Gathered) -> None:
        path = main_part(archive)
        self.body, self.styles = archive.xml(path), Styles(archive.xml(beside(path, "styles.xml")))
        self.lists = Lists(archive.xml(beside(path, "numbering.xml")), self.styles)
        self.gathered, self.objects = gathered, Objects(archive, path, self.body, gathered)
        notes = (note for part in ("footnotes.xml", "endnotes.xml") for note in archive.xml(beside(path, part)))
        self.notes = {(tag_of(note), attribute(note, "id")): note for note in notes}

    def paragraphs(self, holder: Any = None) -> Iterator[Paragraph]:
        for element in _inside(self.body if holder is None else holder, "p", "tbl"):
            if tag_of(element) == "tbl":
                yield from self._table(element)
                continue
            if _is_deleted(element):
                continue
            yield self._paragraph(element)
            for box in _inside(element, "txbxContent"):
                yield from self.paragraphs(box)

    def _paragraph(self, element: Any) -> Paragraph:
        style, label = self.styles.name_of(element), self.lists.label(element)
        is_ours, inlines = style.startswith(OUR_STYLES), list[markup.Inline]()
        for piece in _inside(element, "r", "oMath"):
            inlines += self._piece(piece, element, is_ours)
        self.gathered.keep_colours(coloured_in(inlines))
        inlines = as_seen([*inlines, *self._notes(element)])
        lines: list[list[markup.Inline]] = [[markup.Text(f"{label}\t")] if label else []]
        for inline in inlines:
            if inline == markup.Text("\n"):
                lines.append([])
            else:
                lines[-1].append(inline)
        if style == f"{OUR_STYLES}Code":
            return Paragraph(markup.code([markup.prose(line) for line in lines]), f"{OUR_STYLES}Text")
        opening = CODE_FONT if not is_ours and not label and self._is_typewritten(element) else ""
        text = "\n".join(opening + markup.written(line, is_literal=is_ours) for line in lines)
        return Paragraph(in_unicode_order(text), style)  # on the whole, since a word may be split among runs

    def _is_typewritten(self, paragraph: Any) -> bool:
        runs = [run for run in _inside(paragraph, "r") if any((t.text or "").strip() for t in _inside(run, "t"))]
        fonts = (attribute(self.styles.of_run(run, paragraph).get("rFonts"), "ascii") for run in runs)
        return bool(runs) and all(map(is_monospaced, fonts))

    def _run(self, run: Any, paragraph: Any, is_ours: bool) -> Iterator[markup.Inline]:
        settings = self.styles.of_run(run, paragraph)
        if is_on(settings.get("vanish")):
            return
        looks = _looks(settings)
        font = attribute(settings.get("rFonts"), "ascii") or attribute(settings.get("rFonts"), "hAnsi")
        for piece in _inside(run, "t", "sym", "drawing", "pict", "object", "instrText", *_SIGNS):
            if (tag := tag_of(piece)) in _SIGNS:
                yield markup.Text(_SIGNS[tag], underline=looks.underline and tag == "tab")
            elif tag == "instrText":
                if re.match(r"\s*eq\s", piece.text or "", re.IGNORECASE):
                    yield LOST_FORMULA
            elif tag not in ("t", "sym"):
                yield from self.objects.drawing(piece)
            elif _is_coloured(settings) and not (is_ours or looks.level or looks.struck):
                yield from looks.of(f"{COLOUR_ON}{_words(piece, font)}{COLOUR_OFF}")
            else:
                words = _words(piece, font)
                is_prose = "position" in settings and len(words.strip()) > LONGEST_SCRIPT
                yield from (replace(looks, level="") if is_prose else looks).of(words)

    def _notes(self, paragraph: Any) -> Iterator[markup.Inline]:
        """A footnote goes wherever its question does, so it follows its paragraph."""
        for reference in _inside(paragraph, "footnoteReference", "endnoteReference"):
            note = self.notes.get((tag_of(reference).removesuffix("Reference"), attribute(reference, "id")))
            runs = (
                (run, own) for own in _inside([] if note is None else note, "p") for run in _inside(own, "r", "oMath")
            )
            inlines = [inline for run, own in runs for inline in self._piece(run, own, is_ours=False)]
            if inlines:
                yield from (markup.Text(" (Note: "), *inlines, markup.Text(")"))

    def _piece(self, piece: Any, paragraph: Any, is_ours: bool) -> Iterable[markup.Inline]:
        return self._run(piece, paragraph, is_ours) if tag_of(piece) == "r" else self.objects.equation(piece)

    def _cells(self, row: Any) -> Iterator[list[Paragraph]]:
        for cell in _inside(row, "tc"):
            yield list(self.paragraphs(cell))
            yield from [[]] * (min(whole(attribute(child(cell, "tcPr", "gridSpan"))), 20) - 1)

    def _table(self, element: Any) -> Iterator[Paragraph]:
        rows = [found for row in _inside(element, "tr") if not _is_deleted(row) and (found := list(self._cells(row)))]
        cells = tuple(tuple("\n".join(p.text for p in cell).strip() for cell in row) for row in rows)
        words = [[without_colour(markup.plain(text)).strip() for text in row] for row in cells]
        is_ours = any(p.style.startswith(OUR_STYLES) for row in rows for cell in row for p in cell)
        if not any(map(any, cells)):
            return
        is_sheet = {"question_text", "option_A", "option_B"} <= set(fields_of(words[0]))
        if is_ours or is_sheet or not _is_for_layout(rows, words):
            yield Paragraph(markup.table(cells), cells=cells, is_sheet=is_sheet)
            return
        yield Paragraph("", cells=cells)
        is_headed = len(words[0]) > 1 and all(map(_COLUMN_HEADING.fullmatch, words[0]))
        has_answers = is_headed and words[0][-1].lower().startswith(("ans", "key"))
        for row, own in list(zip(rows, words, strict=True))[is_headed:]:
            if has_answers and len(own) == len(words[0]):
                yield from _laid_out(row[:-1], own[:-1])
                yield Paragraph(f"Answer: {' '.join(p.text for p in row[-1])}" if own[-1] else "")
            else:
                yield from _laid_out(row, own)


def _is_deleted(element: Any) -> bool:
    """A paragraph or row that went under Track Changes, and so takes no number."""
    marks = (child(element, "pPr", "rPr", tag) for tag in ("del", "moveFrom"))
    has_no_words = next(_inside(element, "r", "oMath"), None) is None
    return child(element, "trPr", "del") is not None or (has_no_words and any(mark is not None for mark in marks))


def _looks(settings: dict[str, Any]) -> Looks:
    position = attribute(settings.get("position"))  # in half points; a little of it only lines a symbol up
    is_shifted = whole(position.lstrip("-")) >= LEAST_SHIFT
    level = {"superscript": "^", "subscript": "_"}.get(attribute(settings.get("vertAlign")), "")
    return Looks(
        bold=is_on(settings.get("b")),
        italic=is_on(settings.get("i")),
        underline=is_on(settings.get("u")),
        struck=is_on(settings.get("strike")) or is_on(settings.get("dstrike")),
        capitals=is_on(settings.get("caps")),
        colour=colour_named(attribute(settings.get("color"))),
        level=level or ("" if not is_shifted else "_" if position.startswith("-") else "^"),
    )


def _words(piece: Any, font: str) -> str:
    text = piece.text or ""
    if tag_of(piece) == "sym":
        code = attribute(piece, "char")
        text, font = (
            chr(int(code, 16)) if re.fullmatch("[0-9A-Fa-f]{2,4}", code) else "\ufffd",
            attribute(piece, "font"),
        )
    if KRUTI_FONT.search(font):
        return kruti_letters(text)
    if LEGACY_FONT.search(font) and text.strip():
        return LEGACY_TEXT
    is_symbol = font.lower() == "symbol"
    if not is_symbol and not re.search("[\ue000-\uf8ff]|ding|MT Extra|[Rr]upee", text + font):
        return text.replace("\u200b", "").replace("\u200e", "").replace("\xad", "")
    return "".join(meaning(chr(0xF000 + ord(c)) if is_symbol and " " < c <= "\xff" else c, font)[0] for c in text)


def _is_coloured(settings: dict[str, Any]) -> bool:
    inks = (attribute(settings.get("color")), attribute(settings.get("shd"), "fill"))
    levels = [bytes.fromhex(ink) for ink in inks if re.fullmatch("[0-9A-Fa-f]{6}", ink)]
    return is_on(settings.get("highlight")) or any(max(level) - min(level) > 60 for level in levels)


def _is_for_layout(rows: list[list[list[Paragraph]]], words: list[list[str]]) -> bool:
    """Whether the table only places questions or options on the page, and holds no data."""
    has_one_column = max(sum(map(bool, row)) for row in rows) == 1
    holds_a_table = any(paragraph.cells for row in rows for cell in row for paragraph in cell)
    if has_one_column or holds_a_table:
        return True
    filled = [[text for text in row if text] for row in words]
    is_for_matching = any(re.match(r"(?:column|list)\W*(?:I|A|1)\b", text, re.IGNORECASE) for text in filled[0])
    return not is_for_matching and (_rows_are_questions(filled) or _holds_options(filled))


def _rows_are_questions(rows: list[list[str]]) -> bool:
    numbered = [row for row in rows if len(row) > 1 and NUMBER.fullmatch(row[0])]
    asking = [row for row in numbered if len(max(row, key=len).split()) > 5 or row[1].endswith("?")]
    return 2 * len(asking) > len(numbered)


def _holds_options(rows: list[list[str]]) -> bool:
    """Several in one cell, or one in each cell of a row or two."""
    cells = [text for row in rows for text in row]
    if any(len(re.findall(r"(?m)^\s*\(?[A-Da-d][).]", text)) > 2 for text in cells):
        return True
    labels = "".join(sorted(found[1].lower() for text in cells if (found := _OPTION.match(text))))
    return labels in ("abcd", "abcde", "1234") and len(rows) < 3 and bool(_OPTION.match("".join(rows[0])))


def _laid_out(row: list[list[Paragraph]], words: list[str]) -> Iterator[Paragraph]:
    """A cell that holds only a label goes before the next one's words, and one that holds only marks after."""
    cells = [(cell, text) for cell, text in zip(row, words, strict=True) if cell]
    paragraphs: list[Paragraph] = []
    label = ""
    for index, (cell, text) in enumerate(cells):
        is_last = index == len(cells) - 1
        if is_last and index > 1 and paragraphs and not label and MARGIN_MARKS.fullmatch(text):
            _add_marks(paragraphs, text)
        elif not is_last and not label and (own_label := _label_in(text, is_first=index == 0)):
            label = f"{own_label}\t"
        elif own := [paragraph for paragraph in cell if paragraph.text.strip()]:
            opening = [Paragraph(label), own[0]] if own[0].cells else [Paragraph(label + own[0].text)]
            paragraphs += [*opening, *own[1:]]
            label = ""
    yield from [*paragraphs, Paragraph(label)]


def _label_in(text: str, *, is_first: bool) -> str:
    """The question's number or option's letter that is all of a cell, or blank."""
    if is_first and NUMBER.fullmatch(text):
        return f"{text}." if text[-1].isdigit() else text
    return text if _OPTION.fullmatch(text) else ""


def _add_marks(paragraphs: list[Paragraph], text: str) -> None:
    last = max((index for index, paragraph in enumerate(paragraphs) if not paragraph.cells), default=0)
    is_bare_number = re.search("[+x×]|m", text, re.IGNORECASE) is None
    marks = text.strip("[]() ") if is_bare_number else ""
    paragraphs[last] = Paragraph(f"{paragraphs[last].text} [{marks or text}]")
