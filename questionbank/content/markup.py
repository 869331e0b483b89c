r"""The one parser of question text.

Markup is maths (`$…$` by Pandoc's rule, `$$…$$`, `\(…\)`, `\[…\]`), pipe tables, figure references
(`![alt](figure:SHA256)`), `\textbf{…}`, `\textit{…}`, `\underline{…}` and `\textcolor{red}{…}`. `\$` is a dollar sign.
Lines between two fences of three or more backticks are code, in which nothing is markup.
Everything else is literal, and every line end is kept.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby


@dataclass(frozen=True)
class Text:
    text: str
    bold: bool = False
    italic: bool = False
    underline: bool = False
    colour: str = ""  # one of `COLOURS`


@dataclass(frozen=True)
class Maths:
    latex: str
    display: bool = False


@dataclass(frozen=True)
class Picture:
    sha256: str
    alt: str = ""


Inline = Text | Maths | Picture


@dataclass(frozen=True)
class Line:
    inlines: tuple[Inline, ...]


@dataclass(frozen=True)
class Table:
    rows: tuple[tuple[tuple[Inline, ...], ...], ...]  # all of one length; the first is the heading


@dataclass(frozen=True)
class Code:
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def printed_lines(self) -> list[str]:
        return [line.expandtabs(TAB_WIDTH) for line in self.lines]


Block = Line | Table | Code

FENCE = "```"
TAB_WIDTH = 4
_FENCE_LINE = re.compile(r"[ \t]*+(?P<ticks>`{3,}+)[ \t]*+(?P<language>[\w+#.-]*+)[ \t]*+")
_LINE_END = re.compile(r"\r\n?|\n")
STYLES = {"textbf": "bold", "textit": "italic", "underline": "underline"}
COLOURS = {
    "red": "D00000",
    "orange": "C85A00",
    "yellow": "9A7D00",
    "green": "007A33",
    "blue": "0047CC",
    "purple": "7B1FA2",
}
_PICTURE = r"!\[(?P<alt>[^\]\n]{0,2000})\]\(figure:(?P<sha>[0-9a-f]{64})\)"
_TOKEN = re.compile(
    r"""(?P<dollar>\\\$)
    | \$\$(?P<display>(?:\\.|[^$\\]){1,4000}?)\$\$
    | \\\[(?P<bracket>.{1,4000}?)\\\]
    | \\\((?P<paren>.{1,4000}?)\\\)
    | \$(?![\s$])(?P<inline>(?:\\.|[^$\\\n])++)(?<!\s)\$(?!\d)
    | """
    + _PICTURE
    + r"""
    | \\(?P<style>textbf|textit|underline|textcolor\{(?:red|orange|yellow|green|blue|purple)\})\{
    | (?P<brace>[{}])""",
    re.VERBOSE | re.DOTALL,
)
PICTURE = re.compile(_PICTURE)
_REFERENCE = re.compile(r"(?<!\\)\$([A-Z]{1,3})\$(?=\d)")
TABLE_RULE = re.compile(r"\s*\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?\s*)?")


def parse(text: str) -> list[Block]:
    if text.isprintable() and text and not _TOKEN.search(text):  # as most options are
        return [Line((Text(text),))]
    blocks: list[Block] = []
    for in_code, run in groupby(lines_of(text), is_code):
        if in_code:
            blocks += [Code(tuple(fenced.split("\n")[1:-1])) for fenced in run]
        else:
            blocks += _lines_and_tables(list(run))
    return blocks


def lines_of(text: str) -> list[str]:
    """The lines of some markup, where a whole code block with its fences counts as one."""
    lines = _LINE_END.split(text)
    if FENCE not in text:
        return lines
    fences = [_FENCE_LINE.fullmatch(line) for line in lines]
    closing = [len(fence["ticks"]) if fence and not fence["language"] else 0 for fence in fences]
    longest_after = [0] * len(lines)  # so that a fence that nothing closes costs no search
    for index in reversed(range(len(lines) - 1)):
        longest_after[index] = max(closing[index + 1], longest_after[index + 1])
    found, start = [], 0
    while start < len(lines):
        fence, end = fences[start], start
        if fence and len(fence["ticks"]) <= longest_after[start]:
            end = next(index for index in range(start + 1, len(lines)) if closing[index] >= len(fence["ticks"]))
        found.append("\n".join(lines[start : end + 1]))
        start = end + 1
    return found


def is_code(line: str) -> bool:
    """Of one of `lines_of`."""
    return "\n" in line


def code_blocks(text: str) -> list[Code]:
    return [block for block in parse(text) if isinstance(block, Code)] if FENCE in text else []


def without_code(text: str) -> str:
    return "\n".join(line for line in lines_of(text) if not is_code(line)) if FENCE in text else text


def outside_code(text: str, change: Callable[[str], str]) -> str:
    """With each stretch between code blocks passed through `change`."""
    runs = groupby(lines_of(text), is_code)
    return "\n".join("\n".join(run) if in_code else change("\n".join(run)) for in_code, run in runs)


def without_blank_lines(text: str) -> str:
    return "\n".join(line for line in lines_of(text) if line.strip())


def squeezed(text: str) -> str:
    """With each run of white space as one space, except in code, where it has a meaning."""
    if FENCE not in text:
        return " ".join(text.split())
    return outside_code(text, lambda words: " ".join(words.split())).strip()


def joined(*texts: str, by: str = " ") -> str:
    """Pieces of markup side by side, as a label and its words. A code block keeps its fences on lines of their own."""
    whole = ""
    for text in filter(None, texts):
        meets_code = FENCE in whole + text and (is_code(lines_of(whole)[-1]) or is_code(lines_of(text)[0]))
        separator = by.replace(" ", "\n") if meets_code else by
        whole = f"{whole}{separator}{text}" if whole else text
    return whole


def _lines_and_tables(lines: list[str]) -> list[Block]:
    blocks: list[Block] = []
    start, index = 0, 0
    while index < len(lines) - 1:
        if "|" in lines[index] and TABLE_RULE.fullmatch(lines[index + 1]):
            end = index + 2
            while end < len(lines) and "|" in lines[end]:
                end += 1
            blocks += [*_lines(lines[start:index]), _table([lines[index], *lines[index + 2 : end]])]
            start = index = end
        else:
            index += 1
    return blocks + _lines(lines[start:])


def _lines(lines: list[str]) -> list[Block]:
    if not lines:
        return []
    rows: list[list[Inline]] = [[]]
    for inline in parse_inline("\n".join(lines)):
        if not isinstance(inline, Text):
            rows[-1].append(inline)
            continue
        for index, piece in enumerate(inline.text.split("\n")):
            if index:
                rows.append([])
            if piece:
                rows[-1].append(replace(inline, text=piece))
    return [Line(tuple(row)) for row in rows]


def _table(lines: list[str]) -> Table:
    rows = [[tuple(parse_inline(cell)) for cell in _cells(line)] for line in lines]
    width = max(map(len, rows))
    return Table(tuple(tuple(row + [()] * (width - len(row))) for row in rows))


def _cells(line: str) -> list[str]:
    line = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)]


def parse_inline(text: str) -> list[Inline]:
    tokens = list(_TOKEN.finditer(text))
    closers = _style_closers(tokens)
    styles: list[str] = []  # those that are open, the outermost first
    opened = set(closers.values())
    inlines: list[Inline] = []
    literal, position = "", 0

    def flush() -> None:
        nonlocal literal
        if literal:
            inlines.append(_styled(literal, styles))
        literal = ""

    for index, token in enumerate(tokens):
        literal += text[position : token.start()]
        position, kind = token.end(), token.lastgroup
        if index in opened or index in closers:
            flush()
            styles[:] = [*styles, token["style"]] if index in opened else styles[:-1]
        elif kind in ("style", "brace", "dollar"):
            literal += "$" if kind == "dollar" else token[0]
        elif kind == "sha":
            flush()
            inlines.append(Picture(token["sha"], token["alt"]))
        elif kind:
            flush()
            inlines.append(Maths(token[kind].strip(), display=kind in ("display", "bracket")))
    literal += text[position:]
    flush()
    return inlines


def _styled(words: str, commands: Sequence[str]) -> Text:
    colours = [command[len("textcolor{") : -1] for command in commands if command not in STYLES]
    return Text(words, "textbf" in commands, "textit" in commands, "underline" in commands, "".join(colours[-1:]))


def has_colour(text: str) -> bool:
    return "\\textcolor" in text and any(isinstance(own, Text) and own.colour for own in inlines_of(text))


def _style_closers(tokens: Sequence[re.Match[str]]) -> dict[int, int]:
    """Each brace that ends a style, with the token that began it. A style that is never closed is literal."""
    closers, stack = {}, []
    for index, token in enumerate(tokens):
        if token["style"] or token["brace"] == "{":
            stack.append(index)
        elif token["brace"] and stack and tokens[opener := stack.pop()]["style"]:
            closers[index] = opener
    return closers


def inlines_of(text: str) -> Iterator[Inline]:
    """All but the code."""
    for block in parse(text):
        if isinstance(block, Line):
            yield from block.inlines
        elif isinstance(block, Table):
            yield from (inline for row in block.rows for cell in row for inline in cell)


def prose(inlines: Iterable[Inline]) -> str:
    """The words alone, without formulas and pictures."""
    return "".join(inline.text for inline in inlines if isinstance(inline, Text))


def formulas(text: str) -> list[str]:
    if "$" not in text and "\\" not in text:
        return []
    return [inline.latex for inline in inlines_of(text) if isinstance(inline, Maths)]


def with_formulas(text: str, change: Callable[[str], str]) -> str:
    """With each formula's LaTeX passed through `change`."""

    def changed(token: re.Match[str]) -> str:
        kind = token.lastgroup
        if kind in (None, "style", "brace", "dollar", "sha"):
            return token[0]
        start, end = (place - token.start() for place in token.span(kind))
        return token[0][:start] + change(token[kind]) + token[0][end:]

    return outside_code(text, lambda words: _TOKEN.sub(changed, words)) if "$" in text or "\\" in text else text


def pictures(text: str) -> list[str]:
    """The hashes of the figures that the text refers to."""
    return [inline.sha256 for inline in inlines_of(text) if isinstance(inline, Picture)] if "![" in text else []


def plain(text: str) -> str:
    """The text without its markup: formulas stay as LaTeX, pictures go."""
    if not any(mark in text for mark in ("$", "\\", "|", "![", FENCE)):
        return text

    def words(inlines: Sequence[Inline]) -> str:
        return "".join(i.text if isinstance(i, Text) else i.latex if isinstance(i, Maths) else " " for i in inlines)

    lines: list[str] = []
    for block in parse(text):
        if isinstance(block, Line):
            lines.append(words(block.inlines))
        elif isinstance(block, Table):
            lines += [" ".join(map(words, row)) for row in block.rows]
        else:
            lines += block.lines
    return "\n".join(lines)


def literal(text: str) -> str:
    """Markup for words whose dollar signs are money. Left as it is unless it would read as maths."""
    return text.replace("$", "\\$") if "$" in text and formulas(text) else text


def with_plain_references(text: str) -> str:
    """A spreadsheet's "$B$2" is no formula, though two of them in a line would read as one."""
    return _REFERENCE.sub(r"\\$\1\\$", text) if "$" in text else text


def maths(latex: str, following: str = "") -> str:
    """Markup for a formula. Before a digit, Pandoc's rule does not close a `$`, and two would open a display."""
    latex = " ".join(latex.split())
    return f"\\({latex}\\)" if following[:1].isdigit() or following[:1] == "$" else f"${latex}$"


def written(inlines: Sequence[Inline], *, is_literal: bool = False) -> str:
    """The reverse of `parse_inline`. Unless `is_literal`, maths that was typed into the words stays maths."""
    runs: list[Inline] = []
    for inline in inlines:
        last = runs[-1] if runs else None
        if isinstance(inline, Text) and isinstance(last, Text) and replace(last, text="") == replace(inline, text=""):
            runs[-1] = replace(last, text=last.text + inline.text)
        elif not isinstance(inline, Text) or inline.text:
            runs.append(inline)
    text = _written(runs, "$")
    has_formula = any(isinstance(run, Maths) for run in runs)
    return _written(runs, "\\$") if (is_literal or has_formula) and parse_inline(text) != runs else text


def _written(runs: Sequence[Inline], dollar: str) -> str:
    text = ""
    for run in reversed(runs):
        if isinstance(run, Picture):
            piece = picture(run.sha256, run.alt)
        elif isinstance(run, Maths):
            piece = f"$${run.latex}$$" if run.display else maths(run.latex, text)
        else:
            piece = run.text.replace("$", dollar)
            can_be_styled = piece.strip() and piece.count("{") == piece.count("}") and not piece.endswith("\\")
            for command, style in STYLES.items():
                piece = f"\\{command}{{{piece}}}" if can_be_styled and getattr(run, style) else piece
            piece = f"\\textcolor{{{run.colour}}}{{{piece}}}" if can_be_styled and run.colour else piece
        text = piece + text
    return text


def bold(text: str) -> str:
    return rf"\textbf{{{text}}}"


def picture(sha256: str, alt: str = "") -> str:
    return f"![{' '.join(alt.replace(']', ')').replace('[', '(').split())}](figure:{sha256})"


def table(rows: Sequence[Sequence[str]]) -> str:
    """A pipe table of cells that are already markup."""
    width = max(map(len, rows))
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] + [""] * (width - len(row)) for row in rows]
    return "\n".join("| " + " | ".join(row) + " |" for row in [cells[0], ["---"] * width, *cells[1:]])


def code(lines: Sequence[str]) -> str:
    """A code block, whose fences are longer than any run of backticks in it. It needs lines of its own."""
    longest = max((len(ticks) for line in lines for ticks in re.findall("`+", line)), default=0)
    fence = "`" * max(len(FENCE), longest + 1)
    return "\n".join([fence, *lines, fence])
