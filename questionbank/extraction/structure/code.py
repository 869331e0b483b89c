"""Finds program code among a question's lines, by its font or by its syntax, and restores its indentation."""

import re
from collections.abc import Sequence

from ..settings import CODE_LETTER_WIDTH
from ..types import Line
from ..wording import OR_LINE, PART

_SURE = re.compile(
    r"#\s*(?:include|define)\b|(?:def|class) \w+.*:$|(?:from [\w.]+ )?import [\w.*, ]+;?$|[{}];?$|c(?:out ?<<|in ?>>)"
    r"|(?:for|while|if|elif|else|try|except)\b[^?]*(?:[=<>(\[]| in )[^?]*:$|(?:else|try|finally) ?:$"
    r"|(?:print|printf|scanf|System\.out\.\w+|console\.log) ?\(|(?:for|while|if|switch) ?\(.*\) ?\{?$"
    r"|(?:(?:public|private|static|unsigned) )*(?:void|int|float|char|double|long|String) [*&]?\w+ ?[(=;,\[]"
    r"|[\w.\[\]]+ ?(?:[-+*/]?=|\+\+|--|\().*;$|<(?:html|body|head|table|ul|ol|form)\b",
)
_MAYBE = re.compile(
    r"[A-Za-z_][\w.\[\],'\" ]{0,25}? ?[-+*/%]?=[^=?]+$|[\w.]+ ?\(.*\);?$|.*[;{}]$|//|#|</?\w+.*>$"
    r"|(?:return|else|break|continue|pass|global|do|public|private|protected|case|default|struct|class|print|if|for)\b"
)
FEWEST_LINES = 2


def code_runs(lines: Sequence[Line]) -> list[range]:
    runs = []
    start = 0
    for end in range(len(lines) + 1):
        if end == len(lines) or not _may_be_code(lines[end]):
            sure = [index for index in range(start, end) if _is_surely_code(lines[index])]
            if sure and (end - start >= FEWEST_LINES or lines[start].monospaced):
                runs.append(range(start, end))
            start = end + 1
    return runs


def _is_surely_code(line: Line) -> bool:
    return line.monospaced or bool(_SURE.match(line.text))


def _may_be_code(line: Line) -> bool:
    if line.is_fenced:
        return True
    if not line.is_prose or "¤" in line.masked or OR_LINE.fullmatch(line.text) or PART.match(line.text):
        return False
    is_sentence = len(re.findall(r"[A-Za-z]{2,} ", re.sub(r"[\"'“‘].*|(?://|#).*", "", line.text))) > 7
    return line.monospaced or (not is_sentence and bool(_SURE.match(line.text) or _MAYBE.match(line.text)))


def indented(lines: Sequence[Line]) -> list[str]:
    """Plain text counts its indent in spaces, and a page in points."""
    edges = [line.box.x0 if line.page else line.indent for line in lines]
    if len({(line.page, line.column) for line in lines}) > 1 and max(edges) - min(edges) > 150:
        edges = [line.indent for line in lines]
    texts = []
    for line, edge in zip(lines, edges, strict=True):
        letter = CODE_LETTER_WIDTH * line.size if line.page else 1
        texts.append(" " * round((edge - min(edges)) / letter) + line.text.replace("\t", "  "))
    return texts
