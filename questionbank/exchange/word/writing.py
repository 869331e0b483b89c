"""Questions as a Word file that can be edited and brought back: each paragraph's style says what it is."""

import io
import json
from collections.abc import Sequence
from typing import Any

import docx
from docx.shared import Mm, Pt

from questionbank.content import markup
from questionbank.content.draft import Draft
from questionbank.content.render.equations import word_equations
from questionbank.content.render.word import CODE_FONT, CODE_SCALE, WordWriter, element
from questionbank.content.render.word_fonts import embed_fonts
from questionbank.content.script import language_of

from .. import lms
from ..containers import xml_safe
from .document import OUR_STYLES
from .objects import SPELLING, shape_of

SIZE, WIDTH, INDENT = 11, 450, 28  # points
_STYLES: dict[str, dict[str, Any]] = {
    "Passage": {"before": 1},
    "Question": {"before": 1, "after": 0.3},
    **{name: {"after": 0.2} for name in ("Option", "Pair", "Answer", "Explanation", "Text")},
    "Details": {"scale": 0.75},
    "Code": {"scale": CODE_SCALE, "after": 0.3},
}


def write(drafts: Sequence[Draft]) -> bytes:
    document, out = docx.Document(), io.BytesIO()
    document.sections[0].page_width, document.sections[0].page_height = Mm(210), Mm(297)
    document.sections[0].left_margin = document.sections[0].right_margin = Mm(25)
    document.core_properties.author = document.core_properties.comments = ""
    pictures = {figure.sha256: figure.data or b"" for draft in drafts for figure in draft.content.figures}
    formulas = (latex for draft in drafts for latex in draft.content.formulas())
    writer = _Writer(document, word_equations(formulas), pictures.__getitem__, size=SIZE, width=WIDTH)
    for number, draft in enumerate(drafts, 1):
        writer.question(number, draft)
    writer.keep_spellings()
    embed_fonts(document, writer.fonts_used)
    document.save(out)
    return out.getvalue()


class _Writer(WordWriter):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.spelled: list[markup.Maths] = []
        for name, looks in _STYLES.items():
            layout = self.style(OUR_STYLES + name, **looks).paragraph_format
            steps = {"Question": 1, "Option": 2, "Pair": 2, "Answer": 3.5, "Explanation": 3.5}.get(name, 0)
            layout.left_indent = Pt(INDENT * max(steps, 1))
            layout.first_line_indent = Pt(-INDENT * (steps and max(steps - 1, 1)))
        self.document.styles[f"{OUR_STYLES}Code"].font.name = CODE_FONT

    def question(self, number: int, draft: Draft) -> None:
        content, self.figures = draft.content, draft.content.figures
        fields = [("Passage", "", content.passage)] if content.passage else []
        fields.append(("Question", f"{number}.", content.text))
        fields += [("Option", f"({letter})", text) for letter, text in (content.options or {}).items()]
        fields += [("Pair", "•", f"{left} →\t{right}") for left, right in content.pairs]
        fields += [
            ("Answer", "Answer:", text) for text in ([content.key] if content.options else content.accepted) if text
        ]
        if content.answer_text:
            fields.append(("Explanation", "Explanation:", content.answer_text))
        for role, label, text in [*fields, ("Details", "", " · ".join(lms.tags_of(draft)))]:
            self._field(role, label, text)

    def _field(self, role: str, label: str, text: str) -> None:
        blocks = markup.parse(text)
        for index, block in enumerate(blocks if isinstance(blocks[0], markup.Line) else [markup.Line(()), *blocks]):
            if isinstance(block, markup.Line):
                words = markup.prose(block.inlines)
                paragraph = self.paragraph(self.document, OUR_STYLES + ("Text" if index else role), language_of(words))
                if label and not index:
                    self.inlines(paragraph, [markup.Text(f"{label}\t")], WIDTH)
                self.inlines(paragraph, block.inlines, WIDTH - 2 * INDENT)
                continue
            if isinstance(block, markup.Code):
                self.inlines(self.paragraph(self.document, f"{OUR_STYLES}Code"), [markup.Text(block.text)], WIDTH)
                continue
            table = self.new_table(self.document, [WIDTH / len(block.rows[0])] * len(block.rows[0]), padding=3)
            table.style = "Table Grid"
            for row in block.rows:
                for cell, inlines in zip(self.new_row(table), row, strict=True):
                    self.inlines(self.paragraph(cell, f"{OUR_STYLES}Text"), inlines, WIDTH / len(row))

    def inlines(self, paragraph: Any, inlines: Any, room: float) -> None:
        for inline in inlines:
            if isinstance(inline, markup.Maths) and inline.latex in self.equations:
                self.spelled.append(inline)
            super().inlines(paragraph, [inline], room)

    def keep_spellings(self) -> None:
        """So that a formula comes back as it was typed, unless someone has changed it."""
        variables, settings = element("w:docVars"), self.document.settings.element
        equations = self.document.element.iter("{*}oMath")
        for number, (maths, equation) in enumerate(zip(self.spelled, equations, strict=True)):
            spelling = xml_safe(json.dumps([shape_of(equation), maths.latex, maths.display]))
            variables.append(element("w:docVar", name=f"{SPELLING}{number}", val=spelling))
        if len(variables):
            settings.insert_element_before(variables, "w:rsids", "m:mathPr", "w:themeFontLang", "w:clrSchemeMapping")
