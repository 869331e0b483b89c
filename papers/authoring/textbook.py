"""A textbook's chapter as what drafts are written from. A draft must cite it, word for word."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

FEWEST_WORDS_CITED = 5
FEWEST_ON_A_PAGE = 200  # characters; a page with fewer is a title or a picture

Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Citation:
    source: int
    page: int
    words: str


@dataclass(frozen=True)
class Chapter:
    source: int  # the uploaded file
    name: str  # of that file
    pages: tuple[str, ...]

    @cached_property
    def _letters(self) -> list[str]:
        return [_letters_of(page) for page in self.pages]

    def excerpt(self, most: int, turn: int = 0, turns: int = 1) -> str:
        """About `most` characters in whole pages. Each of `turns` gets another stretch of the chapter."""
        pages = [" ".join(page.split()) for page in self.pages]
        pages = [page for page in pages if len(page) >= FEWEST_ON_A_PAGE] or pages
        fitting = max(1, most * len(pages) // max(1, sum(map(len, pages))))
        if turns > 1:
            start = max(0, len(pages) - fitting) * turn // turns
            chosen = pages[start : start + fitting]
        else:
            chosen = [pages[index] for index in sorted({n * len(pages) // fitting for n in range(fitting)})]
        return "\n\n".join(chosen)[:most]

    def citation(self, words: str) -> Citation | None:
        """Spacing, case and punctuation may differ, and passages may be joined by an ellipsis. Nothing else may."""
        words = re.sub(r"\\[a-zA-Z]+|[$^_{}]|\\[,;()]", " ", words)  # a model sets its numbers in LaTeX even here
        pages = [self._page_of(passage) for passage in _passages(words)]
        return Citation(self.source, pages[0], " ".join(words.split())) if pages and all(pages) else None

    def _page_of(self, passage: str) -> int:
        """Where it starts, or 0. It may run over the page's end."""
        start = "".join(self._letters).find(_letters_of(passage)) if len(passage.split()) >= FEWEST_WORDS_CITED else -1
        for page, letters in enumerate(self._letters, 1):
            if 0 <= start < len(letters):
                return page
            start -= len(letters)
        return 0


def _passages(words: str) -> list[str]:
    return [passage for passage in re.split(r"\.{3}|…", words) if _letters_of(passage)]


def _letters_of(text: str) -> str:
    """Letters, digits and vowel signs, and a point or a minus that belongs to a number."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub(r"(?<=\d)\.(?=\d)", "point", re.sub(r"[-−–](?=\s*\d)", "minus", text))
    return "".join(character for character in text if unicodedata.category(character)[0] in "LNM")


def boxes_of(pdf: bytes, citations: Sequence[Citation]) -> list[list[Box]]:
    """For each, a box round every line of it on its page as displayed. None on a scan, whose words have no places."""
    import pymupdf

    found = []
    with pymupdf.open(stream=pdf) as document:
        for citation in citations:
            page = document[citation.page - 1]
            words = [(word, _letters_of(word[4])) for word in page.get_text("words")]
            inside = [word for passage in _passages(citation.words) for word in _words_of(passage, words)]
            lines = [list(line) for _, line in groupby(inside, lambda word: word[5:7])]
            boxes = [(pymupdf.Rect(line[0][:4]) | line[-1][:4]) * page.rotation_matrix for line in lines]
            found.append([(box.x0, box.y0, box.x1, box.y1) for box in boxes])
    return found


def _words_of(passage: str, words: Sequence[tuple[Any, str]]) -> Iterator[Any]:
    """Of a page's words, each given with its letters, those that the passage covers."""
    wanted = _letters_of(passage)
    start, position = "".join(letters for _, letters in words).find(wanted), 0
    for word, letters in words:
        if 0 <= start < position + len(letters) and position < start + len(wanted):
            yield word
        position += len(letters)
