"""A textbook's chapter as what drafts are written from. A draft must cite it, word for word."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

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
        """Spacing, case and punctuation may differ, and the passage may run over a page's end. Nothing else may."""
        words = re.sub(r"\\[a-zA-Z]+|[$^_{}]|\\[,;()]", " ", words)  # a model sets its numbers in LaTeX even here
        wanted = _letters_of(words)
        start = "".join(self._letters).find(wanted) if len(words.split()) >= FEWEST_WORDS_CITED and wanted else -1
        for page, letters in enumerate(self._letters, 1):
            if 0 <= start < len(letters):
                return Citation(self.source, page, " ".join(words.split()))
            start -= len(letters)
        return None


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
            wanted = _letters_of(citation.words)
            start, position, inside = "".join(letters for _, letters in words).find(wanted), 0, []
            for word, letters in words:
                if start >= 0 and start < position + len(letters) and position < start + len(wanted):
                    inside.append(word)
                position += len(letters)
            lines = [list(line) for _, line in groupby(inside, lambda word: word[5:7])]
            boxes = [(pymupdf.Rect(line[0][:4]) | line[-1][:4]) * page.rotation_matrix for line in lines]
            found.append([(box.x0, box.y0, box.x1, box.y1) for box in boxes])
    return found
