"""A document as a Word file."""

import io
import re
from collections.abc import Mapping
from itertools import groupby
from typing import Any
from xml.sax.saxutils import quoteattr

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from questionbank.content import markup
from questionbank.content.draft import Figure
from questionbank.content.render.layout import Entry, PictureBytes, picture_size
from questionbank.content.render.word import WordWriter, element
from questionbank.content.render.word_fonts import embed_fonts
from questionbank.content.script import URDU, language_of

from .document import GUTTER, PAGE_HEIGHT, PAGE_WIDTH, SIDE_MARGIN, Document, Grid, Header, Heading, Instructions

CENTRE, RIGHT = WD_ALIGN_PARAGRAPH.CENTER, WD_TAB_ALIGNMENT.RIGHT
TEXT_WIDTH = PAGE_WIDTH - 2 * SIDE_MARGIN
LOGO_PT, SMALL_LOGO_PT = 52, 16
_AFTER_BORDER = ("w:shd", "w:tabs", "w:bidi", "w:spacing", "w:ind", "w:jc", "w:outlineLvl", "w:rPr")
_WATERMARK = """<w:r {namespaces} xmlns:v="urn:schemas-microsoft-com:vml"
xmlns:o="urn:schemas-microsoft-com:office:office">
<w:pict><v:shapetype id="_x0000_t136" coordsize="21600,21600" o:spt="136" adj="10800"
path="m0,0l21600,0m0,21600l21600,21600e">
<v:path textpathok="t"/><v:textpath on="t" fitshape="t"/></v:shapetype>
<v:shape id="PowerPlusWaterMarkObject" type="#_x0000_t136" fillcolor="#dddddd" stroked="f" style="position:absolute;
width:420pt;height:{height}pt;rotation:315;z-index:-1;mso-position-horizontal:center;
mso-position-horizontal-relative:margin;
mso-position-vertical:center;mso-position-vertical-relative:margin">
<v:textpath style="font-family:Arial;font-size:1pt" string={words}/></v:shape></w:pict></w:r>"""


def to_docx(document: Document, equations: Mapping[str, bytes], pictures: PictureBytes) -> bytes:
    file, layout = docx.Document(), document.layout
    writer = WordWriter(
        file, equations, pictures, size=layout.size, width=layout.width, marks_column=layout.marks_column
    )
    language = document.header.language
    _styles(writer)
    _page(writer, document)
    for is_entry, run in groupby(document.blocks, lambda block: isinstance(block, Entry)):
        blocks = list(run)
        if is_entry:
            writer.entries([block for block in blocks if isinstance(block, Entry)])
        for block in blocks:
            if isinstance(block, Heading):
                heading = _line(writer, file, "Heading 1", block.text, language)
                heading.paragraph_format.page_break_before = block.opens_page or None
                if block.note:
                    _add_note(writer, heading, f"  ({block.note})")
            elif isinstance(block, Instructions) and block.is_brief:
                writer.text(file, block.run_on, "Question Note", language=language)
            elif isinstance(block, Instructions):
                _line(writer, file, "Heading 2", block.heading, language)
                for number, text in enumerate(block.lines, 1):
                    writer.text(file, text, "Instruction", label=f"{number}.", depth=1, language=language)
            elif isinstance(block, Grid) and isinstance(table := markup.parse(block.table)[0], markup.Table):
                writer.table(file, table, layout.width, fill=True, language=language)
    writer.paragraph(file, "Gap").paragraph_format.line_spacing = Pt(1)  # it must be there, and must not make a page
    properties, header = file.core_properties, document.header
    properties.title, properties.author, properties.comments = f"{header.subject}: {header.exam}"[:250], "Parcha", ""
    properties.last_modified_by = "Parcha"
    embed_fonts(file, writer.fonts_used)
    out = io.BytesIO()
    file.save(out)
    return out.getvalue()


def _styles(writer: WordWriter) -> None:
    fixed = 11.5 / writer.size  # the letterhead is the same size whatever the questions' is
    writer.style("Heading 1", scale=1.05, bold=True, align=CENTRE, before=0.6, after=0.4)
    writer.style("Heading 2", bold=True, after=0.25)
    writer.style("Instruction", scale=0.95, after=0.12)
    writer.style("Board Line", scale=0.85 * fixed, align=CENTRE, after=0.15)
    writer.style("Title", scale=1.4 * fixed, bold=True, align=CENTRE, after=0.1)
    writer.style("Subtitle", scale=1.1 * fixed, bold=True, align=CENTRE, after=0.1)
    for name, scale, bold in (("Time and Marks", 1, True), ("Header", 0.75, False), ("Footer", 0.75, False)):
        style = writer.style(name, scale=scale * fixed, bold=bold, before=0.3 * bold)
        style.paragraph_format.tab_stops.add_tab_stop(Pt(TEXT_WIDTH), RIGHT)
    stops = writer.style("Candidate", scale=0.95 * fixed, before=1.1).paragraph_format.tab_stops
    for share in (0.5, 0.77, 1):
        stops.add_tab_stop(Pt(TEXT_WIDTH * share), RIGHT if share == 1 else WD_TAB_ALIGNMENT.LEFT, WD_TAB_LEADER.DOTS)
    # Without this Word opens the file in the compatibility mode of 2007.
    for setting in writer.document.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")


def _line(writer: WordWriter, container: Any, style: str, text: str, language: str) -> Paragraph:
    paragraph = writer.paragraph(container, style, language)
    writer.inlines(paragraph, [markup.Text(text)], TEXT_WIDTH)
    return paragraph


def _add_note(writer: WordWriter, heading: Paragraph, note: str) -> None:
    before = len(heading.runs)
    if language_of(note) != "ur" and re.search(f"[{URDU}]", heading.text):
        heading.add_run("\u200e")  # or its sum would run on from the Urdu, right to left
    writer.inlines(heading, [markup.Text(note, italic=language_of(note) == "en")], TEXT_WIDTH)
    for run in heading.runs[before:]:
        run.bold = run.font.cs_bold = False


def _rule_under(paragraph: Paragraph) -> None:
    border = element("w:pBdr")
    border.append(element("w:bottom", val="single", sz=8, space=3, color="000000"))
    paragraph._p.get_or_add_pPr().insert_element_before(border, *_AFTER_BORDER)


def _page(writer: WordWriter, document: Document) -> None:
    section, header = writer.document.sections[0], document.header
    section.page_width, section.page_height = Pt(PAGE_WIDTH), Pt(PAGE_HEIGHT)
    section.left_margin = section.right_margin = Pt(SIDE_MARGIN)
    section.top_margin, section.bottom_margin = Pt(56), Pt(46)
    section.header_distance = section.footer_distance = Pt(26)
    for columns in section._sectPr.xpath("w:cols"):
        for name, value in (("num", document.layout.columns), ("space", GUTTER * 20), ("sep", 1)):
            columns.set(qn(f"w:{name}"), str(value))
    section.different_first_page_header_footer = True
    for part, fill in ((section.first_page_header, _letterhead), (section.header, _running_head)):
        part._element.remove(part.paragraphs[0]._p)
        fill(writer, part, header)
        gap = writer.paragraph(part, "Gap")
        gap.paragraph_format.space_after = Pt(6)
        if words := document.layout.watermark:
            height = min(130, 620 // len(words))
            gap._p.append(parse_xml(_WATERMARK.format(namespaces=nsdecls("w"), words=quoteattr(words), height=height)))
    for footer in (section.first_page_footer, section.footer):
        footer._element.remove(footer.paragraphs[0]._p)
        paragraph = _line(writer, footer, "Footer", f"{header.letterhead.footer}\t", header.language)
        for piece in re.split(r"(\{pages?\})", header.page):
            if code := {"{page}": "PAGE", "{pages}": "NUMPAGES"}.get(piece):
                _field(paragraph, code)
            else:
                writer.inlines(paragraph, [markup.Text(piece)], TEXT_WIDTH)
    if header.language == "ur":  # its columns then run from the right
        section._sectPr.insert_element_before(element("w:bidi"), "w:rtlGutter", "w:docGrid")


def _field(paragraph: Paragraph, code: str) -> None:
    field = element("w:fldSimple", instr=code)
    field.append(paragraph.add_run("1")._r)
    paragraph._p.append(field)


def _beside_logo(writer: WordWriter, part: Any, logo: str, size: float) -> Any:
    """Where a header's words go: the header itself, or the cell beside the logo."""
    if not logo:
        return part
    side = size + 6
    widths = [side, TEXT_WIDTH - 2 * side, side]
    cells = writer.new_row(writer.new_table(part, widths))
    width, height = picture_size(writer.pictures(logo), Figure(logo, width_pt=size), size)
    writer.figures = [Figure(logo, width_pt=width * min(1, size / height))]
    writer.picture(writer.paragraph(cells[0], "Normal").add_run(), markup.Picture(logo, "School logo"), size)
    return cells[1]


def _letterhead(writer: WordWriter, part: Any, header: Header) -> None:
    head = header.letterhead
    middle = _beside_logo(writer, part, head.logo, LOGO_PT)
    subject = f"{header.subject}  |  {header.label}" if header.label else header.subject
    for style, text in (
        ("Board Line", head.board_line),
        ("Title", head.school),
        ("Subtitle", header.exam),
        ("Subtitle", subject),
    ):
        if text:
            _line(writer, middle, style, text, header.language)
    _rule_under(_line(writer, part, "Time and Marks", f"{header.time}\t{header.marks}", header.language))
    if header.candidate_lines:
        _line(writer, part, "Candidate", " ".join(f"{name} \t" for name in header.candidate_lines), header.language)


def _running_head(writer: WordWriter, part: Any, header: Header) -> None:
    head = header.letterhead
    first = _line(writer, part, "Header", "", header.language)
    if head.logo:
        width, height = picture_size(writer.pictures(head.logo), Figure(head.logo, width_pt=60), 60)
        writer.figures = [Figure(head.logo, width_pt=width * SMALL_LOGO_PT / height)]
        writer.picture(first.add_run(), markup.Picture(head.logo, "School logo"), 60)
    writer.inlines(first, [markup.Text(f"{' ' if head.logo else ''}{head.school}\t{head.board_line}")], TEXT_WIDTH)
    about = "  |  ".join(filter(None, [header.subject, header.exam, header.label]))
    limits = "  |  ".join(filter(None, [header.time, header.marks]))
    _rule_under(_line(writer, part, "Header", f"{about}\t{limits}", header.language))
