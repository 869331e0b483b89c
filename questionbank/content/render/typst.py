"""Markup and questions as data for Typst. A template draws them with `question.typ`; no text ever becomes source."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any

from questionbank.base.records import Json
from questionbank.content import markup
from questionbank.content.draft import Figure
from questionbank.content.script import language_of

from .layout import Entry, PictureBytes, picture_size
from .typst_process import REFUSED

TIMEOUT_SECONDS = 600
HALVED_MARGINS = 40  # points that a second column of numbers and of marks takes from each half
_HERE = Path(__file__).parent
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff]")


class TypstRefused(Exception):
    """Holds what Typst said of the source."""


def _compile(source: bytes, data: Any, files: Mapping[str, bytes]) -> bytes:
    with tempfile.TemporaryDirectory(prefix="parcha-") as folder:  # Typst takes only text from memory, not pictures
        for name, content in {"main.typ": source, "data.json": json.dumps(data).encode(), **files}.items():
            (Path(folder) / name).write_bytes(content)
        paths = [_HERE / "typst_process.py", Path(folder) / "main.typ", _HERE / "fonts"]
        command = [sys.executable, "-P", *map(str, paths)]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT_SECONDS)
    if done.returncode == REFUSED:
        raise TypstRefused(done.stderr.decode(errors="replace"))
    if done.returncode:
        raise RuntimeError(f"Typst ended with code {done.returncode}: {done.stderr.decode(errors='replace')}")
    return done.stdout


def drawable(equations: Mapping[str, str]) -> dict[str, str]:
    """Those of `equations.typst_equations` that Typst accepts, found by halving. One bad formula would stop a PDF."""
    if not equations:
        return {}
    try:
        _compile(b'#for e in json("data.json") { eval(e, mode: "math") }', list(equations.values()), {})
    except TypstRefused:
        items = list(equations.items())
        half = len(items) // 2
        return drawable(dict(items[:half])) | drawable(dict(items[half:])) if half else {}
    return dict(equations)


class TypstWriter:
    """A formula that is not among `equations` prints as it was typed."""

    def __init__(self, equations: Mapping[str, str], pictures: PictureBytes, *, room: float) -> None:
        self.equations, self.pictures, self.room = equations, pictures, room
        self.figures: Sequence[Figure] = ()
        self.files = {"question.typ": (_HERE / "question.typ").read_bytes()}

    def pdf(self, template: bytes, data: Json) -> bytes:
        """The template reads "data.json" and imports "question.typ"."""
        return _compile(template, data, self.files)

    def entry(self, entry: Entry, width: int) -> Json:
        if entry.second and entry.side_by_side:
            half = copy(self)  # it shares the files
            half.room = self.room / 2 - HALVED_MARGINS
            halves = [half.entry(replace(own, second=None), width // 2) for own in (entry, entry.second)]
            return {"halves": halves, "short": all(own["short"] for own in halves)}
        self.figures = entry.figures
        rows = [
            vars(row)
            | {
                "text": self.text(row.text, entry.language),
                "label_em": row.label_em,
                "aside": self.text(row.aside, entry.language),
                "options": [
                    {"label": label, "text": self.text(text, entry.language, self.room / row.columns - 30)}
                    for label, text in row.options
                ],
            }
            for row in entry.rows
        ]
        node = {"number": entry.number, "language": entry.language, "short": entry.is_short(width), "rows": rows}
        return node | {"under": self.entry(entry.second, width)} if entry.second else node

    def text(self, text: str, language: str = "en", room: float | None = None) -> list[Json]:
        return [self._block(block, language, room or self.room) for block in markup.parse(text)] if text else []

    def _block(self, block: markup.Block, language: str, room: float) -> Json:
        if isinstance(block, markup.Code):
            return {"code": "\n".join(_UNPRINTABLE.sub(" ", line) for line in block.printed_lines)}
        if isinstance(block, markup.Table):
            columns = len(block.rows[0])
            cells = [self._line(cell, language, room / columns) for row in block.rows for cell in row]
            wide = [any(len(markup.prose(row[column])) > 18 for row in block.rows) for column in range(columns)]
            return {"cells": cells, "wide": wide}
        return self._line(block.inlines, language, room)

    def _line(self, inlines: Sequence[markup.Inline], language: str, room: float) -> Json:
        words = markup.prose(inlines)
        apart = not words.strip() and room == self.room and any(isinstance(i, markup.Picture) for i in inlines)
        own = language_of(words) if re.search(r"[^\W\d_]", words) else language
        return {"inlines": [self.inline(inline, room) for inline in inlines], "language": own, "centred": apart}

    def inline(self, inline: markup.Inline, room: float) -> Json:
        if isinstance(inline, markup.Picture):
            data = self.pictures(inline.sha256)
            figure = next((figure for figure in self.figures if figure.sha256 == inline.sha256), None)
            name = f"{inline.sha256}.{Figure(inline.sha256, data=data).extension}"
            self.files[name] = data
            alt = inline.alt or (figure and figure.alt) or "Figure"
            return {"picture": name, "width": picture_size(data, figure, room)[0], "alt": alt}
        if isinstance(inline, markup.Maths) and inline.latex in self.equations:
            return {"maths": self.equations[inline.latex], "display": inline.display}
        text = inline if isinstance(inline, markup.Text) else markup.Text(inline.latex)
        return vars(text) | {"text": _UNPRINTABLE.sub(" ", text.text), "colour": markup.COLOURS.get(text.colour)}
