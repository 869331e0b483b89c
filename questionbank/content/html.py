"""Markup and questions as HTML. Every character from a source is escaped; KaTeX draws `.maths` in the browser."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from html import escape

from . import markup
from .draft import LETTERS, Content, Figure, Format
from .record import number
from .script import direction_of, language_of

ONE_ROW, TWO_COLUMNS = 16, 38  # the longest option, in characters, that each arrangement takes

_UNPRINTED = re.compile(r"\\[a-zA-Z]+|[{}^_]")


@dataclass(frozen=True)
class Html:
    figure_url: Callable[[str], str]
    figures: Sequence[Figure] = ()

    def question(self, content: Content, *, answers: bool = False) -> str:
        """The question as it prints. A figure that no text refers to goes under the stem."""
        own = replace(self, figures=content.figures)
        placed = {sha256 for text in content.texts() for sha256 in markup.pictures(text)}
        loose = "".join(own._picture(markup.Picture(f.sha256)) for f in content.figures if f.sha256 not in placed)
        language = content.language or language_of(content.whole_text + " ".join((content.options or {}).values()))
        body = own._body(content, answers, loose)
        return f'<div class="question" lang="{escape(language)}" dir="{direction_of(language)}">{body}</div>'

    def text(self, text: str) -> str:
        return "".join(self._block(block) for block in markup.parse(text))

    def _body(self, content: Content, answers: bool, loose: str = "") -> str:
        pieces = [
            f'<div class="passage">{self.text(content.passage)}</div>' if content.passage else "",
            self.text(content.text) if content.text else "",
            f'<div class="line">{loose}</div>' if loose else "",
            self._options(content, answers),
            self._pairs(content),
            f'<div class="line"><i>Answer any {content.parts_to_attempt}.</i></div>'
            if content.parts_to_attempt
            else "",
            *(self._part(part, answers) for part in content.parts),
            self._answer(content) if answers else "",
        ]
        return "".join(pieces)

    def _part(self, part: Content, answers: bool) -> str:
        marks = f'<span class="part-marks">[{number(part.marks)}]</span>' if part.marks else ""
        either = '<div class="or">OR</div>' if part.alternative else ""
        label = f"<span>{escape(part.label)}</span>"
        return f'{either}<div class="part">{label}<div>{self._body(part, answers)}</div>{marks}</div>'

    def _options(self, content: Content, answers: bool) -> str:
        if not content.options:
            return ""
        texts = content.options.values()
        longest = max(
            TWO_COLUMNS if markup.pictures(text) else len(_UNPRINTED.sub("", markup.plain(text))) for text in texts
        )
        columns = 4 if longest <= ONE_ROW else 2 if longest <= TWO_COLUMNS else 1
        items = []
        for letter, text in content.options.items():
            is_key = answers and letter == content.key
            tick = '<span class="tick" role="img" aria-label="right answer">✓</span>' if is_key else ""
            opening = '<li class="is-key">' if is_key else "<li>"
            items.append(f"{opening}<span>({escape(letter)})</span><div>{self.text(text)}</div>{tick}</li>")
        return f'<ol class="options columns-{columns}">{"".join(items)}</ol>'

    def _pairs(self, content: Content) -> str:
        if content.format != Format.MATCH or not content.pairs:
            return ""
        rows = (
            f"<tr><td>{row + 1}.</td><td>{self.text(left)}</td>"
            f"<td>({LETTERS[row % len(LETTERS)].lower()})</td><td>{self.text(right)}</td></tr>"
            for row, (left, right) in enumerate(content.pairs)
        )
        return f"<table>{''.join(rows)}</table>"

    def _answer(self, content: Content) -> str:
        text = "\n".join(filter(None, [" or ".join(content.accepted), content.answer_text]))
        return f'<div class="answer"><b>Answer</b>{self.text(text)}</div>' if text else ""

    def _block(self, block: markup.Block) -> str:
        if isinstance(block, markup.Line):
            return f'<div class="line" dir="auto">{self.inlines(block.inlines)}</div>'
        rows = ("".join(f"<td>{self.inlines(cell)}</td>" for cell in row) for row in block.rows)
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"

    def inlines(self, inlines: Iterable[markup.Inline]) -> str:
        return "".join(map(self._inline, inlines))

    def _inline(self, inline: markup.Inline) -> str:
        if isinstance(inline, markup.Picture):
            return self._picture(inline)
        if isinstance(inline, markup.Maths):
            return f'<span class="maths{" display" if inline.display else ""}" dir="ltr">{escape(inline.latex)}</span>'
        html = escape(inline.text)
        for tag, is_on in (("b", inline.bold), ("i", inline.italic), ("u", inline.underline)):
            html = f"<{tag}>{html}</{tag}>" if is_on else html
        return html

    def _picture(self, picture: markup.Picture) -> str:
        figure = next((f for f in self.figures if f.sha256 == picture.sha256), Figure(picture.sha256))
        width = f' style="width:{figure.width_pt:.0f}pt"' if figure.width_pt else ""
        alt = escape(picture.alt or figure.alt or "Figure")
        return f'<img src="{escape(self.figure_url(picture.sha256))}" alt="{alt}"{width}>'
