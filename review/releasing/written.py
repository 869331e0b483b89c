"""Reads a release's files back, sharing no code with what wrote them."""

import csv
import io
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from markdown_it import MarkdownIt

_VOID = ("meta", "img", "br", "hr", "link", "input", "base", "embed", "source")
_CSV_FIELD_LIMIT = 2**31 - 1


@dataclass
class WrittenQuestion:
    label: str
    text: str = ""  # all of it, answers too, without the audit's notes
    key: str | None = None  # None when there is no place for an answer
    explanation: str = ""
    images: list[str] = field(default_factory=list)


@dataclass
class Written:
    questions: list[WrittenQuestion] = field(default_factory=list)
    tags: list[tuple[str, dict[str, str]]] = field(default_factory=list)  # in Markdown, what its renderer would write
    raw_html: list[str] = field(default_factory=list)


def read_markdown(data: bytes) -> Written:
    written, part, is_note, heading = Written(), "", False, ""
    for token in MarkdownIt("commonmark").parse(data.decode()) if data else ():
        question = written.questions[-1] if written.questions else WrittenQuestion("")
        if token.type == "html_block":
            written.raw_html.append(token.content)
        elif token.type.startswith(("heading_", "blockquote_")):
            heading, is_note = (token.tag if token.type == "heading_open" else ""), token.type == "blockquote_open"
        elif token.type == "fence":
            _add(question, part.lower().replace("answer", "key"), token.content)
        elif token.type == "inline":
            for child in token.children or ():
                if child.type == "html_inline":
                    written.raw_html.append(child.content)
                elif child.type == "image":
                    question.images.append(str(child.attrs["src"]))
            # Links are looked for in the source, since this renderer drops the unsafe ones and others do not.
            for address in re.findall(r"(?<!\\)\][(:]\s*<?([^)\s>]+)", token.content):
                written.tags.append(("a", {"href": address}))
            if heading == "h2":
                label = re.sub(r"\\(.)", r"\1", token.content.removeprefix("Question "))
                written.questions.append(WrittenQuestion(label))
                part = ""
            elif heading:
                part = token.content
                question.key = "" if part == "Answer" else question.key
            elif not is_note:
                text = re.sub(r"!\[(?:\\.|[^\]\\])*\]\([^)]*\)|^(?:\| --- )+\|$", "", token.content, flags=re.MULTILINE)
                _add(question, part.lower().replace("answer", "key"), f"{text}\n")
    return written


def _add(question: WrittenQuestion, part: str, text: str) -> None:
    question.text += text
    if part == "key":
        question.key = (question.key or "") + text
    elif part == "explanation":
        question.explanation += text


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.written = Written()
        self.open: list[tuple[str, str]] = []  # each tag with its class

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = {name: value or "" for name, value in attrs}
        self.written.tags.append((tag, named))
        if tag == "article":
            self.written.questions.append(WrittenQuestion(named.get("data-label", "")))
        if self.written.questions and tag == "img":
            self.written.questions[-1].images.append(named.get("src", ""))
        if self.written.questions and named.get("class") == "key":
            self.written.questions[-1].key = ""
        if tag not in _VOID:
            self.open.append((tag, named.get("class", "")))

    def handle_endtag(self, tag: str) -> None:
        if tag in ("div", "p", "h2", "h3", "td", "pre"):
            self.handle_data("\n")
        if self.open and self.open[-1][0] == tag:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        tags, classes = {tag for tag, _ in self.open}, {name for _, name in self.open}
        if "article" in tags and "note" not in classes and ("math" not in tags or "annotation" in tags):
            _add(self.written.questions[-1], next(iter(classes & {"key", "explanation"}), ""), data)


def read_html(data: bytes) -> Written:
    page = _Page()
    page.feed(data.decode())
    page.close()
    return page.written


def read_csv(data: bytes) -> Written:
    csv.field_size_limit(_CSV_FIELD_LIMIT)
    written = Written()
    for cells in csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), restval=""):
        row = {name: re.sub(r"^'(?='*[=+\-@])", "", str(cell)) for name, cell in cells.items()}
        text = "\n".join(cell for name, cell in row.items() if name != "notes")
        images = row.get("images", "").split()
        written.questions.append(WrittenQuestion(row["id"], text, row["answer"], row["explanation"], images))
    return written
