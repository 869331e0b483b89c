"""Two columns to be matched, and an answer such as "a-ii, b-i", as pairs."""

import re

from questionbank.content import markup

from ..structure.parts import label_in

_NAME = r"\(?\b([a-hA-H]|[p-tP-T]|[ivx]{1,4}|[IVX]{1,4}|\d)\b[.)]?"
_PAIR = re.compile(rf"{_NAME}\s*(?:[-–—→:=>]+\s*)?{_NAME}[\s,;.]*")
_LATE_LETTER = re.compile(r"\(?([p-tP-T])[.)]\s*")


def pairs_of(text: str, answer: str) -> tuple[str, list[tuple[str, str]]] | None:
    """The words above the columns, and the pairs; None unless the answer joins each entry to one other."""
    if "match" not in text.lower() or _PAIR.sub("", markup.plain(answer)).strip():
        return None
    blocks = markup.parse(text)
    tables = [block for block in blocks if isinstance(block, markup.Table)]
    if len(tables) != 1 or blocks[-1] is not tables[0]:
        return None
    rows = [_entries([markup.written(cell) for cell in row]) for row in tables[0].rows]
    rows = [row for row in rows if row]
    if len(rows) < 2 or any(len(row) != 2 for row in rows):
        return None
    lefts, rights = (dict(column) for column in zip(*rows, strict=True))
    links = {left.lower(): right.lower() for left, right in _PAIR.findall(markup.plain(answer))}
    if set(links) != set(lefts) or sorted(links.values()) != sorted(rights):
        return None
    words = "\n".join(markup.written(block.inlines) for block in blocks if isinstance(block, markup.Line))
    return words.strip(), [(entry, rights[links[name]]) for name, entry in lefts.items()]


def _entries(cells: list[str]) -> list[tuple[str, str]]:
    """A row's labelled entries. A label may have a cell of its own."""
    entries: list[tuple[str, str]] = []
    for cell in cells:
        late = _LATE_LETTER.match(cell)
        if label := (late[1], late.end()) if late else label_in(cell):
            entries.append((label[0].lower(), cell[label[1] :]))
        elif entries and not entries[-1][1]:
            entries[-1] = (entries[-1][0], cell)
    return entries
