"""A cloud reader's Markdown, with the HTML that it mixes in, as lines."""

import html
import re
from dataclasses import replace

from questionbank.content import codes, markup
from questionbank.content.draft import Finding

from ..types import Line, joined
from ..wording import MARGIN_MARKS, NUMBER, PROSE_WORD
from .marked_up import lines_of_markup

_BREAK = "\ue000"  # a line end inside a table's cell
_HELD = "\ue001"
_PICTURE = "\ue002"
_LOST_FIGURE = Finding(
    codes.FIGURE_MISSING, "LlamaParse saw a picture here, which its result does not hold.", field="figures"
)
_FORMULA = re.compile(
    r"\$\$[^$]{1,4000}\$\$|\\\[.{1,4000}?\\\]|\\\(.{1,4000}?\\\)|(?<!\\)\$(?!\s)[^$\n]{1,4000}(?<!\s)\$(?!\d)"
    r"|(?<!\\)\$ [^$\n]{0,2000}[\\^_=][^$\n]{0,2000} \$",
    re.DOTALL,
)
_REWRITES = [
    (re.compile(pattern, re.MULTILINE | re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"^ *(?:```\w*|-{3,}|NO_CONTENT_HERE) *$", ""),
        (r"!\[[^\]\n]{0,2000}\]\([^)\n]{0,4000}\)|<img\b[^>]{0,4000}>", _PICTURE),
        (r"^ *#{1,6} +|^ *> ", ""),
        (r"^ *[-*+] +(?:\[ \] +)?(?=\**\(?\w{1,4}[.)])", ""),
        (r"^ *[-*+] +(?=[^\d\s])", "• "),
        (r"\*\*(?=\S)([^\n|]{1,2000}?)(?<=\S)\*\*|<(?:b|strong)>([^<\n]*)</(?:b|strong)>", r"\\textbf{\1\2}"),
        (r"(?<![\w*\\])\*(?=\w)([^*\n|]{1,500})(?<=\S)\*(?![\w*])|<(?:i|em)>([^<\n]*)</(?:i|em)>", r"\\textit{\1\2}"),
        (r"<u>([^<\n]*)</u>", r"\\underline{\1}"),
        (r"<br ?/?>", _BREAK),
        (r"\\([.*_#()\[\]+\-<>])", r"\1"),
    )
]


def lines_of_markdown(text: str) -> list[Line]:
    formulas: list[str] = []

    def hold(latex: str) -> str:
        formulas.append(f"\\({' '.join(latex.split())}\\)")
        return f"{_HELD}{len(formulas) - 1}{_HELD}"

    text = re.sub(f"[\0-\x08\ud800-\udfff{_BREAK}{_HELD}{_PICTURE}]", "\ufffd", text)
    text = _FORMULA.sub(lambda m: hold(m[0].strip("$") if m[0][0] == "$" else m[0][2:-2]), text)
    text = re.sub(
        r"([A-Za-z]|\d{1,9})?<su([pb])>([^<\n]{1,40})</su[pb]>",
        lambda m: hold(f"{m[1] or '{}'}{'^' if m[2] == 'p' else '_'}{{{m[3]}}}"),
        text,
    )
    text = re.sub(r"<table\b.*?(?:</table>|\Z)", _pipe_table, text, flags=re.DOTALL)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    text = re.sub(rf"{_HELD}(\d+){_HELD}", lambda m: formulas[int(m[1])], text)
    lines = [own for line in lines_of_markup([text]) for own in _unframed(line)]
    return [_without_pictures(line) for line in lines]


def _pipe_table(table: re.Match[str]) -> str:
    rows = [
        [re.sub(r"</t[dhr]>|</?t(?:head|body|able)>", "", cell) for cell in re.split(r"<t[dh]\b[^>]*>", row)[1:]]
        for row in re.split(r"<tr\b[^>]*>", table[0])
    ]
    return f"\n\n{markup.table([row for row in rows if row])}\n\n" if any(rows) else ""


def _broken(line: Line) -> list[Line]:
    return [line.cut(*piece.span()) for piece in re.finditer(f"[^{_BREAK}]+", line.text)]


def _unframed(line: Line) -> list[Line]:
    """A table of number, question and marks is the paper's frame, not a table of data."""
    if not line.rows:
        return _broken(line)
    numbered = [row for row in line.rows if len(row) > 1 and NUMBER.fullmatch(row[0].text)]
    wordy = [row for row in numbered if len(PROSE_WORD.findall(row[1].text)) > 3 or re.match(r"\(\w\)", row[1].text)]
    if len(line.rows[0]) > 3 or len(wordy) < max(1, len(numbered) / 2):
        return [line.changed(rows=[[joined(_broken(cell)) for cell in row] for row in line.rows])]
    lines: list[Line] = []
    for row in line.rows:
        marks = MARGIN_MARKS.fullmatch(row[-1].text) if len(row) == 3 else None
        own = [piece for cell in (row[:2] if marks else row) for piece in _broken(cell)]
        if any(row is other for other in numbered) and len(own) > 1:
            own[:2] = [joined(own[:2], ". " if own[0].text.isdigit() else " ")]
        if own and not re.fullmatch(r"(?i:marks?)", row[-1].text):
            own[0].marks = marks[1] if marks else ""
            lines += own
    return lines


def _without_pictures(line: Line) -> Line:
    """A picture's address is never fetched, so the question is told of its loss."""
    cells = [cell for row in line.rows or [[line]] for cell in row if _PICTURE in cell.text]
    for cell in cells:
        cell.text = cell.text.replace(_PICTURE, " ")
    return replace(line if line.rows else line.cut(0), doubts=(_LOST_FIGURE,)) if cells else line
