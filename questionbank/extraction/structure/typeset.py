"""Lines into markup: soft line ends are unwrapped, and formula fragments grow into whole formulas."""

import re
from collections.abc import Sequence
from itertools import groupby

from questionbank.content import latex, markup

from ..settings import LETTER_WIDTH, PARAGRAPH_GAP
from ..types import BOLD, ITALIC, LATEX, MASK, UNDERLINE, VERBATIM, Line, joined
from ..wording import ANSWER, OR_LINE, PART
from .code import code_runs, indented
from .unruled import with_unruled_tables

_OWN_LINE = re.compile(r"(?:Assertion|Reason|Statements?|Conclusions?|Note|List|Column)\b.{0,8}[:\-–]|[•●▪◦]", re.I)
_OPERATORS = "=+−–\\-×÷±≤≥≠<>≈⋅·/∠Δ△→∪∩∈∉"
_MATHS_WORD = re.compile(
    rf"(?:{latex.FUNCTIONS}|{latex.UNITS}|[a-z]d[xyt](?![a-z])|[A-Z]{{1,4}}(?![a-z])|[a-zα-ω](?![a-z])|[\d{MASK}{_OPERATORS}()\[\]°′'|]"
    rf"|(?<=\d)[.,](?=\d)|(?<=[\d{MASK}])[a-z]{{2,3}}(?![a-z])|[a-z]{{2,3}}(?=[\d{MASK}{_OPERATORS}])"
    r"|(?!a[mnst]|b[ey]|do|go|he|i[fnst]|me|no|o[fnr]|so|to|up|we)[a-z]{2}(?![a-z]))++"
)
_ENDS_IN_OPERATOR = re.compile(rf"(?:[{_OPERATORS}]|{latex.FUNCTIONS})$")
_STARTS_WITH_OPERATOR = re.compile(rf"[=+−–\-×÷±≤≥≠<>≈⋅·/→∪∩∈∉]|{latex.FUNCTIONS}")
_CHEMICAL = re.compile(r"(?:[A-Z][a-z]?|_\{\d+\}|\^\{\d?[+-]\}|\\(?:rightarrow|cdot)|\((?:aq|[slg])\)|[\d()+ ])++")
_BROKEN_WORD = re.compile(r"[A-Za-z]-$|(?:www\.|https?://)(?:\S*[./])?$")  # at a hyphen, or within a web address
# The typesetter's hyphen, and not the word's own: what stands before or after it is no word by itself.
_SPLIT_WORD = re.compile(
    r"(?<![\w/.-])(?!(?:anti|semi|multi|mini|quasi|uni|tri|poly|hydroxy|oxy)-)[A-Za-z][a-z]+[a-z](?:[ijqv]-\n"
    r"|-\n(?:[ts]ions?|ings?|ments?|ness|tures?|it(?:y|ies)|ly|[cgt]?i?ous|[ae]nces?|[aei]?ble|[ct]?al|[ts]?ives?"
    r"|[a-z]?i[sz](?:e[drs]?|ation)|[a-z]?ated?|[cdrt]ed|[nt]ers?|[lr]?ic|gen|lar)\b)"
)
_STYLES = ((UNDERLINE, "underline"), (ITALIC, "textit"), (BOLD, "textbf"))
_ROOT = re.compile(r"√ ?(\d+(?:\.\d+)?|[A-Za-z](?![A-Za-z])|\([^()]*\))")


def to_markup(lines: Sequence[Line]) -> str:
    lines = [line for line in lines if not line.is_blank]
    texts, start = [], 0
    for run in code_runs(lines) if len(lines) > 1 else ():
        texts += [_prose(lines[start : run.start]), markup.code(indented(lines[run.start : run.stop]))]
        start = run.stop
    texts.append(_prose(lines[start:]))
    return "\n".join(text for text in texts if text)


def _prose(lines: Sequence[Line]) -> str:
    paragraphs: list[list[Line]] = []
    for line in with_unruled_tables(lines):
        if paragraphs and (whole := _continued_table(paragraphs[-1][-1], line)):
            paragraphs[-1] = [whole]
        elif paragraphs and is_wrapped(paragraphs[-1][-1], line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    texts = [_table(p[0].rows) if p[0].rows else _inline(_unwrapped(p)) for p in paragraphs]
    for index in range(1, len(texts)):
        if paragraphs[index - 1][0].rows and "|" in texts[index]:
            texts[index] = "\n" + texts[index]  # or it would be read as another row
    return "\n".join(texts).strip()


def one_line(lines: Sequence[Line]) -> str:
    """An option's text. A small table in it becomes "x, y; 1, 2"."""
    flat = [joined([joined(row, ", ") for row in line.rows], "; ") if line.rows else line for line in lines]
    # Bold within one option would give the key away.
    plain = [line.changed(style=bytes(s & ~BOLD for s in line.style)) for line in flat if not line.is_blank]
    if len(plain) > 1 and code_runs(plain):
        return to_markup(plain)
    if len(plain) > 1:
        plain = [line.changed(text=line.text.replace("\t", " ")) for line in plain]
    return _prose(plain).replace("\n", " ")


def with_its_styles(lines: Sequence[Line]) -> str:
    """An option whose type is the point of its question."""
    text, whole = one_line(lines), joined(lines)
    return _styled(text, sum(bit for bit, _ in _STYLES if whole.share(bit) >= 0.75))


def _continued_table(before: Line, line: Line) -> Line | None:
    """A table that runs over a page, with its heading once."""
    if not (before.rows and line.rows and line.page == before.page + 1 and len(before.rows[0]) == len(line.rows[0])):
        return None
    again = [cell.text for cell in before.rows[0]] == [cell.text for cell in line.rows[0]]
    return line.changed(rows=before.rows + line.rows[again:])


def is_wrapped(before: Line, line: Line) -> bool:
    """Whether the line only continues the one before it."""
    if not before.page or not before.is_prose or not line.is_prose or not before.text:
        return False
    text = line.masked
    if OR_LINE.fullmatch(text) or OR_LINE.fullmatch(before.text) or _OWN_LINE.match(text) or ANSWER.match(text):
        return False
    if line.text.startswith("\\begin{aligned}") or before.text.endswith("\\end{aligned}"):
        return False
    if (PART.match(text) and " " in text.replace("\t", " ")) or text.count("\t") > 1:
        return False
    if re.match(r"(?:Which|Choose|Select) [a-z]", text) and PART.match(before.masked):
        return False
    first_word = len(text.split()[0]) if text.strip() else 0
    full = before.room is not None and before.room < (first_word + 2) * LETTER_WIDTH * line.size
    full = full and before.indent < line.indent + 45  # a centred formula is not a full line
    same_column = (before.page, before.column) == (line.page, line.column)
    if same_column and line.box.y0 - before.box.y1 > PARAGRAPH_GAP * line.size:
        return text[:1].islower() and full
    if before.text.endswith((".", "?", ":", "!")):
        is_in_an_address = text[:1].islower() and bool(_BROKEN_WORD.search(before.text))
        return (full or is_in_an_address) and not before.text.endswith(":")
    return full or text[:1] in ",.:;?" or (bool(re.match(r"[a-z]{2}", text)) and len(before.text) > 20)


def _unwrapped(lines: list[Line]) -> Line:
    whole = lines[0]
    for line in lines[1:]:
        broken = _BROKEN_WORD.search(whole.text[-200:]) and line.text[:1].islower()
        if broken and _SPLIT_WORD.search(f"{whole.text[-30:]}\n{line.text[:30]}"):
            whole = whole.cut(0, len(whole.text) - 1).changed(marks=whole.marks)
        whole = joined([whole, line], "" if broken else " ")
    return whole


def _table(rows: list[list[Line]]) -> str:
    return markup.table([[_inline(cell) for cell in row] for row in rows])


def _inline(line: Line) -> str:
    line = _with_roots(line) if "√" in line.text else line
    text, used = line.text, 0
    for style in set(line.style):
        used |= style
    if not used & (BOLD | ITALIC | UNDERLINE | LATEX | VERBATIM):
        return _spaced(text).replace("$", "\\$") if "$" in text and line.page else markup.literal(_spaced(text))
    # A style that covers the whole text is the paper's typography, not emphasis.
    wanted = sum(bit for bit in (BOLD, ITALIC, UNDERLINE) if used & bit and line.share(bit) < 0.75)
    if wanted & BOLD and line.style[0] & BOLD and line.share(BOLD) > 0.4:  # bold words around lighter formulas
        wanted -= BOLD
    kinds = [style & VERBATIM or style & wanted for style in line.style]
    for gap in re.finditer(r"(?<=\S) (?=\S)", text) if wanted else ():  # where two lines were joined
        if kinds[gap.start() - 1] == kinds[gap.end()] != VERBATIM:
            kinds[gap.start()] = kinds[gap.end()]
    for start, end in _formula_spans(line) if used & (LATEX | ITALIC) else ():
        kinds[start:end] = [LATEX] * (end - start)
    result, position = "", 0
    for kind, group in groupby(kinds):
        end = position + len(list(group))
        piece = text[position:end]
        if kind == LATEX:
            result += markup.maths(_formula(line, position, end), text[end:])
        else:
            result += piece if kind == VERBATIM else _styled(piece.replace("$", "\\$"), kind)
        position = end
    return _spaced(
        re.sub(r"(?<=\$) (?=[,.](?: |$))", "", result.replace("$$", "$ $").replace("$ • $", " \\cdot "))
        if line.page
        else result
    )


def _spaced(text: str) -> str:
    return re.sub(r"[ \t]+", " ", text).strip()


def _styled(text: str, style: int) -> str:
    core = text.strip()
    if (
        not style
        or PART.fullmatch(core)
        or len(re.findall(r"\w", core)) < (1 if style == UNDERLINE else 2)
        or "{" in core
        or "}" in core
        or core.endswith("\\")
    ):
        return text
    styled = core
    for bit, command in _STYLES:
        styled = f"\\{command}{{{styled}}}" if style & bit else styled
    return text.replace(core, styled, 1)


def _with_roots(line: Line) -> Line:
    """A root sign typed without its bar covers the number, letter or bracket after it."""
    text, style = line.text, line.style
    for match in reversed(list(_ROOT.finditer(line.masked)) if line.page else []):
        if MASK not in match[0]:
            root = f"\\sqrt{{{''.join(map(latex.escaped, match[1].removeprefix('(').removesuffix(')')))}}}"
            text = text[: match.start()] + root + text[match.end() :]
            style = style[: match.start()] + bytes([LATEX]) * len(root) + style[match.end() :]
    return Line(text, style, page=line.page)


def _formula_spans(line: Line) -> list[tuple[int, int]]:
    """Runs of words that are joined by operators and hold a fragment of LaTeX or an italic variable."""
    masked = "".join("\0" if style & VERBATIM else c for c, style in zip(line.masked, line.style, strict=True))
    italic_prose = line.share(ITALIC) > 0.75 and bool(re.search("[a-z]{4}", masked))
    runs: list[list[int]] = []
    for word in re.finditer(r"(?:[^\s\0,;:?.!_‘’“”]|(?<=\d)[.,](?=\d))+", masked):
        start, end = word.span()
        if not _MATHS_WORD.fullmatch(word[0]):
            if MASK not in word[0]:
                continue
            if prose := re.search(rf"(?<={MASK})[-–]?[a-z]{{4,}}$", word[0]):
                end = start + prose.start()
        between = masked[runs[-1][1] : start] if runs else "x"
        before = masked[runs[-1][0] : runs[-1][1]] if runs else ""
        linked = bool(_ENDS_IN_OPERATOR.search(before) or _STARTS_WITH_OPERATOR.match(word[0]))
        beside_fragment = word[0][0] in MASK + "(" or (
            before.endswith(MASK) and not re.fullmatch(rf"[aAI]|m|s|{latex.UNITS}", word[0])
        )
        linked = linked or (
            beside_fragment
            and before not in ("a", "A", "I")
            and MASK in before + word[0]
            and not PART.fullmatch(word[0])
            and not PART.fullmatch(before)
        )
        if (between == " " and linked) or (between in (",", ", ") and before.count("(") > before.count(")")):
            runs[-1][1] = end
        else:
            runs.append([start, end])
    spans = []
    for start, end in runs:
        styles, text = line.style[start:end], masked[start:end]
        variable = not italic_prose and line.page and any(s & ITALIC for s in styles) and not PART.fullmatch(text)
        if variable and re.fullmatch(r"[A-Za-z]{4}[’' ]", masked[max(0, start - 5) : start]):
            variable = not line.style[start - 2] & ITALIC  # a letter in an italic phrase
        if MASK in text or (variable and re.search(r"[a-zA-Zα-ω]", text) and not re.fullmatch("[A-Z]{3,}", text)):
            start += text.startswith("(") and text.count("(") > text.count(")")
            end -= any(text.endswith(b) and text.count(b) > text.count(a) for a, b in ("()", "[]"))
            spans.append((start, end))
    return spans


def _formula(line: Line, start: int, end: int) -> str:
    pairs = zip(line.text[start:end], line.style[start:end], strict=True)
    source = "".join(character if style & LATEX else latex.escaped(character) for character, style in pairs)
    if re.search(r"_\{\d|[+-]\}", source) and len(re.findall("[A-Za-z]", source)) > 1 and _CHEMICAL.fullmatch(source):
        return f"\\mathrm{{{source.strip()}}}"
    return latex.tidy(source)
