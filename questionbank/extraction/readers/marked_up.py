"""Lines from markup, which has no geometry: Word files, pasted text, a cloud reader's Markdown."""

import re
from collections.abc import Sequence
from dataclasses import replace

from questionbank.content import markup

from ..types import BOLD, COLOURED, ITALIC, UNDERLINE, VERBATIM, Line, joined

COLOUR_ON, COLOUR_OFF = "\ue000", "\ue001"  # round coloured words, which markup cannot show, and which may be a key
CODE_FONT = "\ue003"  # opens a line that is typed in a font of fixed width
LONGEST_CODE = 500  # lines


def without_colour(text: str) -> str:
    return text.replace(COLOUR_ON, "").replace(COLOUR_OFF, "").replace(CODE_FONT, "")


def lines_of_markup(texts: Sequence[str]) -> list[Line]:
    numbered = [(place, piece) for place, text in enumerate(texts, 1) for piece in text.splitlines()]
    lines, index = [], 0
    while index < len(numbered):
        place, text = numbered[index]
        end = _block_end(numbered, index)
        source = "\n".join(piece for _, piece in numbered[index:end]).replace(CODE_FONT, "")
        for block in markup.parse(
            markup.outside_code(source, markup.with_plain_references) if "$" in source else source
        ):
            if isinstance(block, markup.Table):
                rows = [[_line(cell) for cell in row] for row in block.rows]
                lines.append(Line.of("").changed(rows=rows, place=place))
            elif isinstance(block, markup.Code):
                lines += [Line.of(own or " ", VERBATIM).changed(monospaced=True, place=place) for own in block.lines]
            elif (line := _line(block.inlines)).text:
                lines.append(line.changed(place=place, indent=_indent(source), monospaced=CODE_FONT in text))
        index = end
    return lines


def _block_end(numbered: list[tuple[int, str]], start: int) -> int:
    """A table or a block of code takes several lines."""
    text, end = numbered[start][1], start + 1
    if text.lstrip().startswith(markup.FENCE):
        closing = (
            i for i in range(end, min(len(numbered), end + LONGEST_CODE)) if numbered[i][1].strip() == markup.FENCE
        )
        return next(closing, start) + 1
    if "|" in text and end < len(numbered) and markup.TABLE_RULE.fullmatch(numbered[end][1]):
        while end < len(numbered) and "|" in numbered[end][1]:
            end += 1
    return end


def _indent(text: str) -> int:
    spaced = without_colour(text).replace("\u00a0", " ").expandtabs(4)
    return len(spaced) - len(spaced.lstrip())


def _line(inlines: Sequence[markup.Inline]) -> Line:
    pieces = []
    for inline, following in zip(inlines, [*inlines[1:], None], strict=False):
        if isinstance(inline, markup.Text):
            style = BOLD * inline.bold | ITALIC * inline.italic | UNDERLINE * inline.underline
            text = re.sub(r" *\t\s*| {3,}", "\t", inline.text.replace("\u00a0", " "))
            runs = re.split(f"[{COLOUR_ON}{COLOUR_OFF}]", text)
            pieces += [Line.of(run, style | COLOURED * (index % 2)) for index, run in enumerate(runs)]
        elif isinstance(inline, markup.Picture):
            pieces.append(Line.of(markup.picture(inline.sha256, inline.alt), VERBATIM))
        else:
            formula = markup.maths(inline.latex, following.text if isinstance(following, markup.Text) else "")
            pieces.append(Line.of(f"$${inline.latex}$$" if inline.display else formula, VERBATIM))
    return replace(joined(pieces, "").cut(0), shown=None)
