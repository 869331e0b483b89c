"""HTML from an LMS or a web page, reduced to our markup. No link is followed."""

import base64
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from lxml import etree

from questionbank.content import markup
from questionbank.content.draft import LETTERS
from questionbank.content.pictures import POINTS_PER_PIXEL
from questionbank.content.render.layout import roman

from .colours import colour_named, coloured_in
from .containers import tag_of, xml_safe
from .gathering import Gathered
from .looks import BLANK, Looks, as_seen

FindFile = Callable[[str], bytes | None]
_BLOCKS = {"p", "div", "li", "ul", "ol", "pre", "blockquote", "tr", "hr", "dt", "dd", "center", "prompt", "caption"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "figure", "figcaption"}
_UNSEEN = {"script", "style", "head", "title", "template", "feedbackInline", "feedbackBlock", "stylesheet"}
_MEDIA = {"img", "object", "video", "audio", "iframe", "embed", "svg"}
_IN_CODE = {"pre", "code", "span", "font", "tt", "samp", "kbd", "b", "strong", "br"}
_STYLES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline"}
_CSS = {"bold": r"font-weight:\s*(?:bold|[6-9]00)", "italic": r"font-style:\s*italic", "underline": "underline"}
_STYLES |= dict.fromkeys(("s", "strike", "del"), "struck")
_CSS |= {"struck": "line-through", "overline": "overline", "capitals": r"text-transform:\s*uppercase"}
_TAG = re.compile(
    r"</(?:p|div|span|b|i|u|s|del|strike|em|strong|su[bp]|t[dh]|li|font|pre|code|math)>|<(?:br\s*/?|img\s[^>]*)>", re.I
)
_TYPED_MATHS = re.compile(r"\\\((.+?)\\\)|\$\$(.+?)\$\$|\\\[(.+?)\\\]", re.DOTALL)
MAX_SPAN = 20


def has_tags(text: str) -> bool:
    return bool(_TAG.search(text))


def markup_of(text: str, form: str, gathered: Gathered, find: FindFile = lambda path: None) -> str:
    """`form` is Moodle's name for how the text is written. Its "auto" format is HTML only where it has tags."""
    if form == "markdown":
        from markdown_it import MarkdownIt

        text = MarkdownIt("commonmark").enable("table").render(markup.outside_code(text, _maths_protected))
    elif form.startswith("plain") or (form != "html" and not has_tags(text)):
        return text.strip()
    elif form != "html":
        text = text.strip().replace("\n", "<br>")
    root = etree.fromstring(
        f"<html><body>{xml_safe(text)}".encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True)
    )
    return Reducer(gathered, find).inside(root)


def _maths_protected(markdown: str) -> str:
    return _TYPED_MATHS.sub(lambda found: re.sub(r"([^\w\s]|_)", r"\\\1", found[0]), markdown)


class Reducer:
    def __init__(self, gathered: Gathered, find: FindFile) -> None:
        self.gathered, self.find = gathered, find
        self.lines: list[str] = []
        self.line: list[markup.Inline] = []
        self.is_literal = False

    def inside(self, element: Any) -> str:
        own = Reducer(self.gathered, self.find)
        own._children(element, Looks(), keeps_spaces=False)
        own._end_line()
        return markup.outside_code("\n".join(own.lines), lambda words: re.sub(r"\n{3,}", "\n\n", words)).strip()

    def _end_line(self, *, even_if_empty: bool = False) -> None:
        self.gathered.keep_colours(coloured_in(self.line))
        text = markup.written(as_seen(self.line), is_literal=self.is_literal)
        text = re.sub(" {2,}", " ", text).strip(" ").replace("\xa0", " ").rstrip()
        if text or even_if_empty:
            self.lines.append(text)
        self.line, self.is_literal = [], False

    def _words(self, text: str | None, style: Looks, keeps_spaces: bool) -> None:
        first, *rest = (text or "").split("\n") if keeps_spaces else [re.sub(r"[ \t\n\r\f]+", " ", text or "")]
        self.line += _with_maths(first.replace(" ", "\xa0") if keeps_spaces else first, style)
        for line in rest:
            self._end_line()
            self._words(line, style, keeps_spaces)

    def _children(self, element: Any, style: Looks, keeps_spaces: bool) -> None:
        self._words(element.text, style, keeps_spaces)
        for child in element:
            self._element(child, style, keeps_spaces)
            self._words(child.tail, style, keeps_spaces)

    def _element(self, element: Any, style: Looks, keeps_spaces: bool) -> None:
        tag = tag_of(element)
        if not tag or tag in _UNSEEN or re.search(r"display:\s*none", element.get("style", "")):
            return
        if tag == "br":
            self._end_line(even_if_empty=True)
        elif tag in ("sup", "sub"):
            self.line += replace(style, level="^" if tag == "sup" else "_").of("".join(element.itertext()))
        elif tag == "math":
            self.line.append(self._formula(element))
        elif tag in _MEDIA:
            self.line.append(self._picture(element))
        elif tag == "table":
            self._table(element)
        elif tag == "pre" and _holds_only_text(element):
            self._end_line()
            self.lines.append(markup.code(_text_in(element).removeprefix("\n").removesuffix("\n").split("\n")))
        elif tag in ("textEntryInteraction", "inlineChoiceInteraction"):
            self.line.append(markup.Text(BLANK))
        else:
            self._container(element, tag, style, keeps_spaces)

    def _container(self, element: Any, tag: str, style: Looks, keeps_spaces: bool) -> None:
        looks = f"{element.get('style', '')} {element.get('class', '')}"
        styles: dict[str, Any] = {
            name: True for name, css in _CSS.items() if _STYLES.get(tag) == name or re.search(css, looks)
        }
        if level := re.search(r"vertical-align:\s*(super|sub)", looks):
            styles["level"] = "^" if level[1] == "super" else "_"
        ink = re.search(r"(?<![\w-])color:\s*([^;!]+)", element.get("style", ""))
        if colour := ink[1].strip() if ink else element.get("color"):
            styles["colour"] = colour_named(colour)
        if tag in _BLOCKS:
            self._end_line()
        if tag == "li":
            self.line.append(markup.Text(_list_label(element)))
        self.is_literal |= "nolink" in looks  # Moodle's mark for text that no filter may take for maths
        self._children(element, replace(style, **styles), keeps_spaces or tag == "pre")
        if tag in _BLOCKS:
            self._end_line()

    def _formula(self, element: Any) -> markup.Maths:
        display = element.get("display") == "block"
        for note in element.iter():
            if tag_of(note) == "annotation" and "tex" in note.get("encoding", "").lower() and (note.text or "").strip():
                return markup.Maths(note.text.strip(), display)
        source = etree.tostring(element, encoding="unicode", with_tail=False)
        return self.gathered.formula(re.sub(r"(</?)\w+:", r"\1", source), display=display)

    def _picture(self, element: Any) -> markup.Inline:
        address = element.get("src") or element.get("data") or ""
        if tag_of(element) == "svg":
            data = etree.tostring(element, with_tail=False)
        elif inside := re.match(r"data:image/[^,]*;base64,", address):
            data = from_base64(address[inside.end() :])
        else:
            data = self.find(unquote(address.removeprefix("@@PLUGINFILE@@/").partition("?")[0]))
        pixels = re.fullmatch(r"(\d{1,4})(?:px)?", element.get("width", ""))
        return self.gathered.picture(
            data, element.get("alt", ""), int(pixels[1]) * POINTS_PER_PIXEL if pixels else None
        )

    def _table(self, element: Any) -> None:
        self._end_line()
        rows: list[list[str]] = []
        covered: set[tuple[int, int]] = set()  # by a cell above, or to the left
        for number, row in enumerate(element.xpath("*[local-name()='tr'] | */*[local-name()='tr']")):
            texts: list[str] = []
            for cell in (cell for cell in row if tag_of(cell) in ("td", "th")):
                while (number, len(texts)) in covered:
                    texts.append("")
                down, across = (range(min(_count(cell, span), MAX_SPAN)) for span in ("rowspan", "colspan"))
                covered.update((number + y, len(texts) + x) for y in down for x in across)
                texts += [self.inside(cell), *[""] * (len(across) - 1)]
            if texts:
                rows.append(texts)
        self.lines += [self.inside(child) for child in element if tag_of(child) == "caption"]
        if len(rows) == 1 and len(rows[0]) == 1:  # a frame
            self.lines.append(rows[0][0])
        elif rows:
            self.lines.append(markup.table([[_unfenced(cell) for cell in row] for row in rows]))


def _holds_only_text(element: Any) -> bool:
    is_plain = all(tag_of(inner) in _IN_CODE and "display" not in inner.get("style", "") for inner in element.iter())
    return is_plain and bool("".join(element.itertext()).strip())


def _text_in(element: Any) -> str:
    if tag_of(element) == "br":
        return "\n"
    text = (element.text or "") + "".join(_text_in(child) + (child.tail or "") for child in element)
    return text.replace("\xa0", " ").replace("\r\n", "\n")


def _unfenced(text: str) -> str:
    """A table's cell has one line, so code in it becomes words."""
    return "\n".join(markup.literal(markup.plain(own)) if markup.is_code(own) else own for own in markup.lines_of(text))


def _with_maths(text: str, style: Looks) -> list[markup.Inline]:
    inlines: list[markup.Inline] = []
    for index, piece in enumerate(_TYPED_MATHS.split(text)):
        if index % 4 == 0:
            inlines += style.of(piece) if piece else []
        elif piece and piece.strip() and not style.struck:
            inlines.append(markup.Maths(piece.replace("\xa0", " ").strip(), display=index % 4 > 1))
    return inlines


def _list_label(item: Any) -> str:
    if tag_of(parent := item.getparent()) != "ol":
        return "• "
    number = _count(parent, "start") + sum(tag_of(other) == "li" for other in item.itersiblings(preceding=True))
    styled = re.search("(upper|lower)-(alpha|latin|roman)", parent.get("style", ""))
    kind = ("i" if styled[2] == "roman" else "a") if styled else parent.get("type", "")
    if kind.lower() not in ("a", "i"):
        return f"{number}. "
    label = roman(number) if kind.lower() == "i" else LETTERS[(number - 1) % 26].lower()
    return f"({label.upper() if kind.isupper() or (styled and styled[1] == 'upper') else label}) "


def _count(element: Any, attribute: str) -> int:
    given = element.get(attribute, "").strip()
    return int(given) if re.fullmatch("[1-9][0-9]{0,2}", given) else 1


def from_base64(text: str) -> bytes | None:
    try:
        return base64.b64decode(text)
    except ValueError:
        return None
