"""Markup and questions into a python-docx document, on named styles, with editable equations."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import count, groupby
from typing import Any

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.oxml.shape import CT_Inline
from docx.oxml.table import CT_Tbl
from docx.shared import Pt, RGBColor
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from questionbank.base.decoding import NOT_IN_XML
from questionbank.content import markup
from questionbank.content.draft import Figure
from questionbank.content.script import HINDI, URDU, language_of

from .layout import (
    BETWEEN_LANGUAGES,
    FIGURE_LINES,
    MARGIN_EM,
    Entry,
    PictureBytes,
    Row,
    lines_of,
    picture_size,
    width_in_characters,
)

FONT, CODE_FONT = "Times New Roman", "Courier New"
CODE_SCALE = 0.9
SCRIPT_FONTS = {"ur": ("Noto Nastaliq Urdu", "ur-PK"), "hi": ("Noto Sans Devanagari", "hi-IN")}
INDENT_EM = 2.1
TALLEST_WHOLE_PT = 590  # Word cuts off a row that may not be split and is taller than the page
_SCRIPTS = re.compile(f"(?P<ur>[{URDU}](?:[^A-Za-z{HINDI}]*[{URDU}])?)|(?P<hi>[{HINDI}](?:[^A-Za-z{URDU}]*[{HINDI}])?)")
_LATIN = re.compile(r"([A-Za-z0-9](?:[ -~]*[A-Za-z0-9])?)")
# Word insists on the order of a paragraph's and a run's properties.
_AFTER_BIDI = ("w:spacing", "w:ind", "w:contextualSpacing", "w:jc", "w:outlineLvl", "w:rPr", "w:sectPr")
_AFTER_SIZE = ("w:highlight", "w:u", "w:vertAlign", "w:rtl", "w:cs", "w:lang")


def element(tag: str, **attributes: object) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): str(value) for name, value in attributes.items()})


class WordWriter:
    """`equations` come from `equations.word_equations`; a formula that is not among them prints as it was typed."""

    def __init__(
        self,
        document: Document,
        equations: Mapping[str, bytes],
        pictures: PictureBytes,
        *,
        size: float,
        width: float,
        marks_column: bool = True,
    ) -> None:
        self.document, self.equations, self.pictures, self.size, self.width = document, equations, pictures, size, width
        self.marks_width = MARGIN_EM * size if marks_column else 1
        self.room = width - MARGIN_EM * size - self.marks_width  # for a question's words
        self.figures: Sequence[Figure] = ()
        self.fonts_used: set[str] = set()  # of those that are not on every computer
        self.style_ids: dict[str, str] = {}
        self.sizes: dict[str, float] = {}
        self._drawings = count(1)  # python-docx numbers each part's own from 1, and searches it for every one
        self._end = document.element.body[-1]  # and it searches the body for its end
        for zoom in document.settings.element.xpath("w:zoom"):
            zoom.set(qn("w:percent"), "100")
        self.style("Normal")
        self.style("Question", after=0.2)
        self.style("Question Number", bold=True)
        self.style("Marks", bold=True, align=WD_ALIGN_PARAGRAPH.RIGHT)
        self.style("Option", after=0.1)
        self.style("Question Note", italic=True, after=0.25)
        self.style("Or", bold=True, align=WD_ALIGN_PARAGRAPH.CENTER, after=0.25, before=0.1)
        self.style("Figure", align=WD_ALIGN_PARAGRAPH.CENTER, after=0.3, before=0.2)
        self.style("Table Text", align=WD_ALIGN_PARAGRAPH.CENTER, after=0.15, before=0.15)
        self.style("Answer Line", before=1.1)
        self.style("Gap", scale=0.35)
        self.style("Code", scale=CODE_SCALE, after=0.35).font.name = CODE_FONT

    def style(
        self,
        name: str,
        *,
        scale: float = 1,
        bold: bool = False,
        italic: bool = False,
        align: WD_ALIGN_PARAGRAPH | None = None,
        before: float = 0,
        after: float = 0,
    ) -> Any:
        """Defines, or redefines, a paragraph style. Spaces are in ems."""
        styles = self.document.styles
        try:  # quicker than asking first, which reads every style's name
            style = styles[name]
        except KeyError:
            style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        for old in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:tabs | w:pPr/w:contextualSpacing"):
            old.getparent().remove(old)
        if name != "Normal":
            style.base_style = styles["Normal"]
        size = round(self.size * scale * 2) / 2
        style.font.name, style.font.size, style.font.color.rgb = FONT, Pt(size), RGBColor(0, 0, 0)
        style.font.bold, style.font.cs_bold, style.font.italic = bold, bold, italic
        style.font.cs_italic = italic
        style.element.rPr.rFonts.set(qn("w:cs"), FONT)
        style.element.rPr.append(element("w:szCs", val=int(size * 2)))
        spacing = style.paragraph_format
        spacing.alignment, spacing.line_spacing = align, 1.0
        spacing.space_before, spacing.space_after = Pt(before * self.size), Pt(after * self.size)
        self.style_ids[name], self.sizes[style.style_id] = style.style_id, size
        return style

    def paragraph(self, container: Any, style: str, language: str = "en") -> Paragraph:
        """A cell's own first paragraph is used before another is added."""
        unused = isinstance(container, _Cell) and container._tc[-1].tag == qn("w:p") and not len(container._tc[-1])
        if isinstance(container, Document):
            self._end.addprevious(new := element("w:p"))
            paragraph = Paragraph(new, container._body)
        else:
            paragraph = Paragraph(container._tc[-1], container) if unused else container.add_paragraph()
        paragraph._p.style = self.style_ids[style]  # by id: python-docx's look-up by name is slow
        if language == "ur":
            paragraph._p.get_or_add_pPr().insert_element_before(element("w:bidi"), *_AFTER_BIDI)
        return paragraph

    def text(
        self,
        container: Any,
        text: str,
        style: str = "Question",
        *,
        label: str = "",
        depth: int = 0,
        language: str = "",
        label_em: float = INDENT_EM,
    ) -> None:
        """Markup as paragraphs and tables. A label hangs before the first line."""
        indent = (INDENT_EM * (depth - 1) + label_em) * self.size
        room = self.room - indent
        blocks = markup.parse(text)
        if label and isinstance(blocks[0], markup.Table):
            blocks.insert(0, markup.Line(()))
        for index, block in enumerate(blocks):
            if isinstance(block, markup.Table):
                self.table(container, block, room, language=language)
                continue
            if isinstance(block, markup.Code):
                self._code(container, block, "" if index else label, indent)
                continue
            words = markup.prose(block.inlines)
            own = language_of(words) if re.search(r"[^\W\d_]", words) and not (label and not index) else language
            # A picture that opens the text, such as a question kept as its picture, stands where words would.
            opens = not index and (label or any(isinstance(inline, markup.Picture) for inline in block.inlines))
            apart = _stands_apart(block) and not opens
            paragraph = self.paragraph(container, "Figure" if apart else style, own or language_of(words))
            if indent:
                paragraph.paragraph_format.left_indent = Pt(indent)
            if label and not index:
                paragraph.paragraph_format.first_line_indent = Pt(-label_em * self.size)
                self.inlines(paragraph, [markup.Text(f"{label}\t")], room)
            self.inlines(paragraph, block.inlines, room)

    def _code(self, container: Any, code: markup.Code, label: str, indent: float) -> None:
        """One paragraph, with a line break between lines."""
        paragraph = self.paragraph(container, "Code")
        paragraph.paragraph_format.left_indent = Pt(indent)
        if label:
            paragraph.paragraph_format.first_line_indent = Pt(-INDENT_EM * self.size)
            font = paragraph.add_run(NOT_IN_XML.sub("", f"{label}\t")).font
            font.name, font.size = FONT, Pt(self.size)
        self.inlines(paragraph, [markup.Text("\n".join(code.printed_lines))], self.width)

    def inlines(self, paragraph: Paragraph, inlines: Iterable[markup.Inline], room: float) -> None:
        for inline in inlines:
            if isinstance(inline, markup.Picture):
                self.picture(paragraph.add_run(), inline, room)
            elif isinstance(inline, markup.Maths) and inline.latex in self.equations:
                if not paragraph._p.xpath("w:r") and not inline.display:
                    paragraph.add_run("\u200b")  # Word would centre an equation that has its line to itself
                paragraph._p.append(parse_xml(self.equations[inline.latex]))
            else:
                self._words(paragraph, inline if isinstance(inline, markup.Text) else markup.Text(inline.latex))

    def picture(self, run: Run, picture: markup.Picture, room: float) -> None:
        data = self.pictures(picture.sha256)
        figure = self._figure(picture.sha256)
        width, height = picture_size(data, figure, room)
        link, image = run.part.get_or_add_image(io.BytesIO(data))
        inline = CT_Inline.new_pic_inline(next(self._drawings), link, image.filename, Pt(width), Pt(height))
        for side in "TBLR":  # LibreOffice would otherwise leave a gap on each side
            inline.set(f"dist{side}", "0")
        inline.docPr.set("descr", NOT_IN_XML.sub("", picture.alt or (figure and figure.alt) or "Figure"))
        run._r.add_drawing(inline)

    def _words(self, paragraph: Paragraph, text: markup.Text) -> None:
        right_to_left = bool(paragraph._p.xpath("w:pPr/w:bidi"))
        for words, language in _by_script(NOT_IN_XML.sub("", text.text), right_to_left):
            run = paragraph.add_run(words)
            if text.bold or text.italic or text.underline:
                run.bold, run.italic, run.underline = text.bold or None, text.italic or None, text.underline or None
            if text.colour:
                run.font.color.rgb = RGBColor.from_string(markup.COLOURS[text.colour])
            if language in SCRIPT_FONTS:
                font, code = SCRIPT_FONTS[language]
                self.fonts_used.add(font)
                run.font.cs_bold, run.font.rtl = text.bold or None, language == "ur" or None
                run.font.cs_italic = text.italic or None
                properties = run._r.get_or_add_rPr()
                properties.get_or_add_rFonts().set(qn("w:cs"), font)
                size = int(2 * self.sizes.get(paragraph._p.style or "", self.size))
                properties.insert_element_before(element("w:szCs", val=size), *_AFTER_SIZE)
                properties.append(element("w:lang", bidi=code))

    def table(
        self, container: Any, source: markup.Table, room: float, *, fill: bool = False, language: str = ""
    ) -> None:
        """A ruled table, as wide as its words need or, with `fill`, as wide as there is room for."""
        needs = [
            self.size * (1.6 + 0.55 * min(45, max(sum(map(_size_of, row[column])) for row in source.rows)))
            for column in range(len(source.rows[0]))
        ]
        scale = room / sum(needs) if fill or sum(needs) > room else 1
        table = self.new_table(container, [need * scale for need in needs], padding=3)
        table.style, table.alignment = "Table Grid", WD_TABLE_ALIGNMENT.CENTER
        if language == "ur":
            table._tbl.bidiVisual_val = True  # type: ignore[assignment]
        for number, row in enumerate(source.rows):
            for need, cell, inlines in zip(needs, self.new_row(table, heading=not number), row, strict=True):
                words = markup.prose(inlines)
                paragraph = self.paragraph(cell, "Table Text", language_of(words))
                if need > 12 * self.size:
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.LEFT
                self.inlines(paragraph, inlines, need * scale)
        gap = self.paragraph(container, "Gap")
        if isinstance(container, _Cell):
            gap.add_run("\u200b")  # an empty paragraph at the end of a cell is given no height

    def new_table(self, container: Any, widths: list[float], *, padding: float = 0) -> Table:
        if isinstance(container, Document):
            self._end.addprevious(new := CT_Tbl.new_tbl(0, len(widths), Pt(sum(widths))))
            table = Table(new, container._body)
        else:
            width_given = {} if isinstance(container, _Cell) else {"width": Pt(sum(widths))}  # a header asks
            table = container.add_table(rows=0, cols=len(widths), **width_given)
        table.autofit = False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Pt(width)
        properties, margins = table._tbl.tblPr, element("w:tblCellMar")
        properties.replace(properties.find(qn("w:tblW")), element("w:tblW", w=int(sum(widths) * 20), type="dxa"))
        margins.extend(element(f"w:{side}", w=int(padding * 20), type="dxa") for side in ("left", "right"))
        properties.insert_element_before(margins, "w:tblLook")
        return table

    def new_row(self, table: Table, *, whole: bool = True, heading: bool = False) -> list[_Cell]:
        row = table.add_row()._tr
        properties = row.get_or_add_trPr()
        if whole:
            properties.append(element("w:cantSplit"))
        if heading:
            properties.append(element("w:tblHeader"))
        return [_Cell(cell, table) for cell in row.tc_lst]

    def entries(self, entries: Sequence[Entry]) -> None:
        """Questions as a table without rules: number, words, marks. Urdu ones get a table that runs right to left."""
        flat = [own for entry in entries for own in _one_under_the_other(entry)]
        kinds = groupby(flat, lambda pair: "halves" if pair[0].side_by_side else pair[0].language == "ur")
        for position, (kind, run) in enumerate(kinds):
            if position:
                self.paragraph(self.document, "Gap")  # Word joins tables that touch
            if kind == "halves":
                self._side_by_side([entry for entry, _ in run])
            else:
                self._entries(self.document, list(run))

    def _side_by_side(self, entries: Sequence[Entry]) -> None:
        half = copy(self)
        half.width = (self.width - 2 * BETWEEN_LANGUAGES) / 2
        half.room = self.room - (self.width - half.width)
        table = self.new_table(self.document, [self.width / 2] * 2, padding=BETWEEN_LANGUAGES / 2)
        borders = element("w:tblBorders")
        borders.append(element("w:insideV", val="single", sz=4, space=0, color="000000"))
        table._tbl.tblPr.insert_element_before(borders, "w:tblLayout", "w:tblCellMar", "w:tblLook")
        for entry in entries:
            assert entry.second is not None
            half.figures = entry.figures
            is_whole = all(half._is_whole(own) for own in (entry, entry.second))
            for cell, own in zip(self.new_row(table, whole=is_whole), (entry, entry.second), strict=True):
                half._entries(cell, [(own, False)])
                cell._tc.remove(cell._tc[1])  # its own first paragraph would stand empty above the table
                self.paragraph(cell, "Gap")

    def _is_whole(self, entry: Entry) -> bool:
        return entry.is_short(self._characters) and self._fits_a_page(entry.rows)

    def _entries(self, container: Any, entries: Sequence[tuple[Entry, bool]]) -> None:
        """Each comes with whether it must stay on the page of the next."""
        margin = MARGIN_EM * self.size
        table = self.new_table(container, [margin, self.room, self.marks_width])
        table._tbl.bidiVisual_val = entries[0][0].language == "ur"  # type: ignore[assignment]
        for entry, keeps_with_next in entries:
            self.figures = entry.figures
            short = self._is_whole(entry)
            groups = _row_groups(entry.rows)
            for index, rows in enumerate(groups):
                whole = short or (any(_pictures_in(rows)) and self._fits_a_page(rows))  # a figure stays with its words
                number, body, marks = self.new_row(table, whole=whole)
                texts = (entry.number if not index else "", rows[0].marks)
                for cell, style, text in zip((number, marks), ("Question Number", "Marks"), texts, strict=True):
                    self.inlines(self.paragraph(cell, style, entry.language), [markup.Text(text)], margin)
                for row in rows:
                    self._row(body, row, entry.language, self.room)
                is_at_an_or = rows[-1].role == "or" or any(own[0].role == "or" for own in groups[index + 1 : index + 2])
                leads_on = keeps_with_next or (index < len(groups) - 1 and (short or is_at_an_or))
                for paragraph in (p for cell in (number, body, marks) for p in cell.paragraphs) if leads_on else ():
                    paragraph.paragraph_format.keep_with_next = True
            body.paragraphs[-1].paragraph_format.space_after = Pt(self.size * (0.3 if keeps_with_next else 0.55))

    @property
    def _characters(self) -> int:
        return width_in_characters(self.room, self.size)

    def _fits_a_page(self, rows: Sequence[Row]) -> bool:
        room, height = self.room, 0.0
        for row in rows:
            pictures = list(_pictures_in([row]))
            sizes = (self._size_of_picture(sha256, room / row.columns) for sha256 in pictures)
            lines = max(0, lines_of(row, self._characters) - FIGURE_LINES * len(pictures) / row.columns)
            height += sum(size[1] for size in sizes) / row.columns + lines * 1.5 * self.size
        return height <= TALLEST_WHOLE_PT

    def _size_of_picture(self, sha256: str, room: float) -> tuple[float, float]:
        return picture_size(self.pictures(sha256), self._figure(sha256), room)

    def _figure(self, sha256: str) -> Figure | None:
        return next((figure for figure in self.figures if figure.sha256 == sha256), None)

    def _beside_its_figure(self, cell: _Cell, row: Row, language: str, room: float) -> None:
        aside = self._size_of_picture(markup.pictures(row.aside)[0], room)[0] + 8
        words, figure = self.new_row(self.new_table(cell, [room - aside, aside]))
        if not len(cell._tc[1]):  # the cell's own first paragraph would stand empty above the table
            cell._tc.remove(cell._tc[1])
        self._row(words, replace(row, aside="", options=()), language, room - aside)
        if row.options:
            self._row(words, replace(row, aside="", text=""), language, room - aside)
        self.inlines(self.paragraph(figure, "Marks"), markup.parse_inline(row.aside), aside)
        self.paragraph(cell, "Gap").add_run("\u200b")

    def _row(self, cell: _Cell, row: Row, language: str, room: float) -> None:
        if row.aside:
            self._beside_its_figure(cell, row, language, room)
        elif row.role == "or":
            self.text(cell, row.text or "OR", "Or")
        elif row.role == "space":
            paragraph = self.paragraph(cell, "Answer Line")
            paragraph.paragraph_format.tab_stops.add_tab_stop(Pt(room), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
            paragraph.add_run("\t")
        elif row.options and row.columns > 1:
            self._option_columns(cell, row, language, room)
        elif row.options:
            for label, text in row.options:
                self.text(
                    cell, text, "Option", label=label, depth=row.depth + 1, language=language, label_em=row.label_em
                )
        else:
            style = "Question Note" if row.role == "note" else "Question"
            self.text(cell, row.text, style, label=row.label, depth=row.depth, language=language)

    def _option_columns(self, cell: _Cell, row: Row, language: str, room: float) -> None:
        gap = INDENT_EM * self.size
        step = (room - gap * row.depth) / row.columns
        for start in range(0, len(row.options), row.columns):
            paragraph = self.paragraph(cell, "Option", language)
            paragraph.paragraph_format.left_indent = Pt(gap * row.depth)
            for column, (label, text) in enumerate(row.options[start : start + row.columns]):
                for stop in (0, row.label_em * self.size)[not column :]:
                    paragraph.paragraph_format.tab_stops.add_tab_stop(Pt(gap * row.depth + column * step + stop))
                opening = markup.Text(("\t" if column else "") + label + "\t")
                self.inlines(paragraph, [opening, *markup.parse_inline(text)], step - gap - 6)


def _one_under_the_other(entry: Entry) -> list[tuple[Entry, bool]]:
    """Each with whether it leads on to the next, as a passage does, and a question to its second language."""
    if entry.second is None or entry.side_by_side:
        return [(entry, not entry.number)]
    return [(entry, True), (entry.second, not entry.number)]


def _row_groups(rows: Sequence[Row]) -> list[list[Row]]:
    """A new table row begins wherever marks are printed, or a part begins."""
    groups: list[list[Row]] = []
    for row in rows:
        if not groups or row.marks or row.label or row.role == "or" or groups[-1][-1].role == "or":
            groups.append([])
        groups[-1].append(row)
    return groups


def _pictures_in(rows: Sequence[Row]) -> Iterator[str]:
    for row in rows:
        for text in (row.text, row.aside, *(option for _, option in row.options)):
            yield from markup.pictures(text)


def _stands_apart(line: markup.Line) -> bool:
    """A line of pictures, or of a displayed formula, is centred."""
    shown = [inline for inline in line.inlines if not isinstance(inline, markup.Text) or inline.text.strip()]
    return bool(shown) and all(
        isinstance(i, markup.Picture) or (isinstance(i, markup.Maths) and i.display) for i in shown
    )


def _size_of(inline: markup.Inline) -> int:
    return (
        18
        if isinstance(inline, markup.Picture)
        else len(inline.text if isinstance(inline, markup.Text) else inline.latex)
    )


def _by_script(text: str, right_to_left: bool) -> Iterator[tuple[str, str]]:
    """Runs of one script each. Spaces and punctuation go with the paragraph's direction."""
    if right_to_left and re.search("[A-Za-z]{2}", text) and not _SCRIPTS.search(text) and "\t" not in text:
        yield f"\u200e{text}\u200e", "en"  # the marks hold an English sentence's full stop at its own end
        return
    if right_to_left:
        labelled = re.split(r"(\([A-Za-z]{1,4}\))", text)
        pieces = [piece for i, part in enumerate(labelled) for piece in ([part] if i % 2 else _LATIN.split(part))]
        yield from ((piece, "en" if _LATIN.search(piece) else "ur") for piece in pieces if piece)
        return
    position = 0
    for found in _SCRIPTS.finditer(text):
        if found.start() > position:
            yield (text[position : found.start()], "en")
        yield found[0], found.lastgroup or "en"
        position = found.end()
    if position < len(text):
        yield (text[position:], "en")
