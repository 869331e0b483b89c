"""Markup as the XHTML that Moodle and QTI take."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from questionbank.content import markup
from questionbank.content.draft import Figure
from questionbank.content.pictures import POINTS_PER_PIXEL
from questionbank.content.render.html import MarkupWriter

from .containers import xml_safe


def file_name(figure: Figure) -> str:
    return f"{figure.sha256[:20]}.{figure.extension}"


def data_address(figure: Figure) -> str:
    return f"data:{figure.media_type};base64,{base64.b64encode(figure.data or b'').decode()}"


def tex(formula: markup.Maths) -> str:
    return escape(f"\\[{formula.latex}\\]" if formula.display else f"\\({formula.latex}\\)", quote=False)


@dataclass(frozen=True)
class Xhtml(MarkupWriter):
    figures: Sequence[Figure]
    address: Callable[[Figure], str]
    formula: Callable[[markup.Maths], str] = tex
    has_styles: bool = True  # QTI has no style attribute

    def __call__(self, text: str) -> str:
        return xml_safe(self.text(text)) if text else ""

    def line(self, html: str) -> str:
        return f"<p>{html or '<br/>'}</p>"

    def table(self, rows: str) -> str:
        return f"<table><tbody>{rows}</tbody></table>"

    def code(self, code: markup.Code) -> str:
        return f'<pre class="nolink"><code>{escape(code.text, quote=False)}</code></pre>'

    def words(self, text: markup.Text) -> str:
        html = escape(text.text, quote=False).replace("  ", "\xa0 ").replace("$", '<span class="nolink">$</span>')
        html = f'<span class="underline">{html}</span>' if text.underline else html  # QTI has no <u>
        html = f'<span style="color: {text.colour}">{html}</span>' if text.colour and self.has_styles else html
        html = f"<i>{html}</i>" if text.italic else html
        return f"<b>{html}</b>" if text.bold else html

    def maths(self, maths: markup.Maths) -> str:
        return self.formula(maths)

    def picture(self, picture: markup.Picture) -> str:
        if (figure := next((f for f in self.figures if f.sha256 == picture.sha256), None)) is None:
            return ""
        width = f' width="{round(figure.width_pt / POINTS_PER_PIXEL)}"' if figure.width_pt else ""
        return f'<img src="{self.address(figure)}" alt="{escape(picture.alt or figure.alt)}"{width}/>'
