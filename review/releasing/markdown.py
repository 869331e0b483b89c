"""The questions as Markdown. Every character of a source that Markdown would act on is escaped."""

import re
from collections.abc import Iterable, Iterator

from questionbank.content import markup
from questionbank.content.draft import LETTERS, Content, number

from .edition import Edition, Entry, image_path
from .layout import DRAFT_MARKS, MARKDOWN

_ACTIVE = re.compile(r"[\\`*_\[\]<>&|$#~]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def escaped(text: str) -> str:
    """Plain words, on one line."""
    return _ACTIVE.sub(r"\\\g<0>", " ".join(text.split()))


def questions_markdown(edition: Edition, *, is_draft: bool) -> bytes:
    blocks = [f"# {escaped(edition.title)}"]
    for entry in edition.entries:
        blocks += _entry(entry)
    return ((DRAFT_MARKS[MARKDOWN] if is_draft else "") + "\n\n".join(blocks) + "\n").encode()


def _entry(entry: Entry) -> Iterator[str]:
    content = entry.printed
    paths = {figure.sha256: image_path(figure) for figure in content.figures}
    yield f"## Question {escaped(entry.label)}"
    facts = [f"Marks: {number(content.marks)}"] if content.marks else []
    if entry.difficulty:
        facts.append(entry.difficulty)
    if facts:
        yield f"*{', '.join(facts)}*"
    yield from (f"> {escaped(note)}" for note in entry.notes)
    yield from _question(content, paths)
    yield from (f"![{escaped(f.alt) or 'Figure'}]({paths[f.sha256]})" for f in content.loose_figures())
    yield "### Answer"
    yield from _blocks(entry.key, paths)
    if entry.explanation:
        yield "### Explanation"
        yield from _blocks(entry.explanation, paths)


def _question(content: Content, paths: dict[str, str], label: str = "") -> Iterator[str]:
    yield from _blocks(content.passage, paths)
    yield from _blocks(content.text, paths, label)
    for letter, text in (content.options or {}).items():
        yield from _blocks(text, paths, f"({letter})")
    if content.pairs:
        rows = [[f"{n}. {a}", f"({LETTERS[(n - 1) % 26].lower()}) {b}"] for n, (a, b) in enumerate(content.pairs, 1)]
        yield from _blocks(markup.table([["Column I", "Column II"], *rows]), paths)
    if content.parts_to_attempt:
        yield f"*Answer any {content.parts_to_attempt}.*"
    for part in content.parts:
        if part.alternative:
            yield "**OR**"
        yield from _question(part, paths, part.label)


def _blocks(text: str, paths: dict[str, str], label: str = "") -> Iterator[str]:
    label = escaped(label)
    for block in markup.parse(text):
        if isinstance(block, markup.Table):
            rows = [
                [_inlines(cell, paths).replace("|", "\\|").replace("\\\\|", "\\|") for cell in r] for r in block.rows
            ]
            rows.insert(1, ["---"] * len(rows[0]))
            yield from filter(None, [label, "\n".join(f"| {' | '.join(row)} |" for row in rows)])
        elif isinstance(block, markup.Code):
            yield from filter(None, [label, markup.code(block.lines)])
        elif line := f"{label} {_inlines(block.inlines, paths)}".strip():
            yield line
        label = ""


def _inlines(inlines: Iterable[markup.Inline], paths: dict[str, str]) -> str:
    return "".join(_inline(inline, paths) for inline in inlines).strip()


def _inline(inline: markup.Inline, paths: dict[str, str]) -> str:
    if isinstance(inline, markup.Picture):
        return f"![{escaped(inline.alt) or 'Figure'}]({paths.get(inline.sha256, f'images/{inline.sha256}.png')})"
    if isinstance(inline, markup.Maths):  # spaces mean nothing to LaTeX, and keep these from being a tag or a link
        latex = re.sub(r"<(?=\S)|\](?=[(\[:])", r"\g<0> ", " ".join(inline.latex.split()))
        return f"$${latex}$$" if inline.display else f"${latex}$"
    stars = ("**" if inline.bold else "") + ("*" if inline.italic or inline.underline else "")
    if not (words := escaped(inline.text)):
        return " "
    before, after = (" " if edge.isspace() else "" for edge in (inline.text[0], inline.text[-1]))
    return f"{before}{stars}{words}{stars}{after}"
