"""Markup as the XHTML that Moodle and QTI take."""

import base64
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape

from questionbank.content import markup
from questionbank.content.draft import Figure

from .containers import xml_safe


def file_name(figure: Figure) -> str:
    return f"{figure.sha256[:20]}.{figure.extension}"


def data_address(figure: Figure) -> str:
    return f"data:{figure.media_type};base64,{base64.b64encode(figure.data or b'').decode()}"


def tex(formula: markup.Maths) -> str:
    return escape(f"\\[{formula.latex}\\]" if formula.display else f"\\({formula.latex}\\)", quote=False)


@dataclass(frozen=True)
class Xhtml:
    figures: Sequence[Figure]
    address: Callable[[Figure], str]
    formula: Callable[[markup.Maths], str] = tex

    def __call__(self, text: str) -> str:
        return xml_safe("".join(map(self._block, markup.parse(text)))) if text else ""

    def _block(self, block: markup.Block) -> str:
        if isinstance(block, markup.Line):
            return f"<p>{self._inlines(block.inlines) or '<br/>'}</p>"
        rows = ("".join(f"<td>{self._inlines(cell)}</td>" for cell in row) for row in block.rows)
        return f"<table><tbody>{''.join(f'<tr>{row}</tr>' for row in rows)}</tbody></table>"

    def _inlines(self, inlines: Iterable[markup.Inline]) -> str:
        return "".join(map(self._inline, inlines))

    def _inline(self, inline: markup.Inline) -> str:
        if isinstance(inline, markup.Maths):
            return self.formula(inline)
        if isinstance(inline, markup.Picture):
            if (figure := next((f for f in self.figures if f.sha256 == inline.sha256), None)) is None:
                return ""
            width = f' width="{round(figure.width_pt / 0.75)}"' if figure.width_pt else ""
            return f'<img src="{self.address(figure)}" alt="{escape(inline.alt or figure.alt)}"{width}/>'
        html = escape(inline.text, quote=False).replace("  ", "\xa0 ").replace("$", '<span class="nolink">$</span>')
        html = f'<span class="underline">{html}</span>' if inline.underline else html  # QTI has no <u>
        html = f"<i>{html}</i>" if inline.italic else html
        return f"<b>{html}</b>" if inline.bold else html
