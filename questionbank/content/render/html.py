"""Markup and questions as HTML. Every character from a source is escaped; KaTeX draws `.maths` in the browser."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from html import escape

from questionbank.content import markup
from questionbank.content.draft import LETTERS, Content, Figure, Format, number
from questionbank.content.languages import in_second_language, language_of_content
from questionbank.content.script import direction_of

ONE_ROW, TWO_COLUMNS = 16, 38  # the longest option, in characters, that each arrangement takes

_UNPRINTED = re.compile(r"\\[a-zA-Z]+|[{}^_]")


class MarkupWriter(ABC):
    """The walk over markup. Each dialect of HTML says how it writes the pieces."""

    def text(self, text: str) -> str:
        return "".join(map(self._block, markup.parse(text)))

    def inlines(self, inlines: Iterable[markup.Inline]) -> str:
        return "".join(map(self._inline, inlines))

    def _block(self, block: markup.Block) -> str:
        if isinstance(block, markup.Line):
            return self.line(self.inlines(block.inlines))
        if isinstance(block, markup.Code):
            return self.code(block)
        rows = ("".join(f"<td>{self.inlines(cell)}</td>" for cell in row) for row in block.rows)
        return self.table("".join(f"<tr>{row}</tr>" for row in rows))

    def _inline(self, inline: markup.Inline) -> str:
        if isinstance(inline, markup.Picture):
            return self.picture(inline)
        return self.maths(inline) if isinstance(inline, markup.Maths) else self.words(inline)

    @abstractmethod
    def line(self, html: str) -> str: ...

    @abstractmethod
    def table(self, rows: str) -> str: ...

    @abstractmethod
    def code(self, code: markup.Code) -> str: ...

    @abstractmethod
    def words(self, text: markup.Text) -> str: ...

    @abstractmethod
    def maths(self, maths: markup.Maths) -> str: ...

    @abstractmethod
    def picture(self, picture: markup.Picture) -> str: ...


@dataclass(frozen=True)
class Html(MarkupWriter):
    figure_url: Callable[[str], str]
    figures: Sequence[Figure] = ()

    def question(self, content: Content, *, answers: bool = False) -> str:
        """The question as it prints. A figure that no text refers to goes under the stem."""
        own = replace(self, figures=content.figures)
        loose = "".join(own.picture(markup.Picture(f.sha256)) for f in content.loose_figures())
        language = language_of_content(content)
        body = own._body(content, answers, loose)
        html = f'<div class="question" lang="{escape(language)}" dir="{direction_of(language)}">{body}</div>'
        return html + self.question(in_second_language(content), answers=answers) if content.translation else html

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
        if any(markup.code_blocks(text) for text in texts):
            columns = 1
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
        return self.table("".join(rows))

    def _answer(self, content: Content) -> str:
        text = "\n".join(filter(None, [markup.joined(*content.accepted, by=" or "), content.answer_text]))
        return f'<div class="answer"><b>Answer</b>{self.text(text)}</div>' if text else ""

    def line(self, html: str) -> str:
        return f'<div class="line" dir="auto">{html}</div>'

    def table(self, rows: str) -> str:
        return f"<table>{rows}</table>"

    def code(self, code: markup.Code) -> str:
        return f'<pre class="code" dir="ltr"><code>{escape(code.text)}</code></pre>'

    def words(self, text: markup.Text) -> str:
        html = escape(text.text)
        for tag, is_on in (("b", text.bold), ("i", text.italic), ("u", text.underline)):
            html = f"<{tag}>{html}</{tag}>" if is_on else html
        return f'<span style="color:#{markup.COLOURS[text.colour]}">{html}</span>' if text.colour else html

    def maths(self, maths: markup.Maths) -> str:
        return f'<span class="maths{" display" if maths.display else ""}" dir="ltr">{escape(maths.latex)}</span>'

    def picture(self, picture: markup.Picture) -> str:
        figure = next((f for f in self.figures if f.sha256 == picture.sha256), Figure(picture.sha256))
        width = f' style="width:{figure.width_pt:.0f}pt"' if figure.width_pt else ""
        alt = escape(picture.alt or figure.alt or "Figure")
        return f'<img src="{escape(self.figure_url(picture.sha256))}" alt="{alt}"{width}>'
