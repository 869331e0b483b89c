"""The questions of a Word file. One that Parcha wrote is read by its styles; any other, as a paper is."""

import re
from collections.abc import Sequence

from questionbank.content import codes, markup
from questionbank.content.draft import Content, Draft, Finding, Origin, Passage, Reading
from questionbank.extraction import without_colour

from .. import lms, text
from ..containers import Archive
from ..gathering import Gathered
from ..sheets import reading as sheets
from ..sheets.grid import Cell, Grid, Row
from .document import LEGACY_TEXT, OUR_STYLES, Document, Paragraph

_LEGACY_RUN = re.compile(rf"(?:{re.escape(LEGACY_TEXT)}\s*)+")
_LEGACY = Finding(codes.UNREADABLE_SCRIPT, "Hindi or Urdu in an old font could not be read. Type it.", field="text")


def read(name: str, archive: Archive) -> Reading:
    gathered = Gathered()
    paragraphs = list(Document(archive, gathered).paragraphs())
    if any(paragraph.style == f"{OUR_STYLES}Question" for paragraph in paragraphs):
        reading = _by_styles(name, paragraphs)
    elif grids := _as_sheets(paragraphs):
        reading, rest = sheets.read(name, grids), _as_paper(name, paragraphs)
        reading.drafts += rest.drafts
        reading.unsupported += rest.unsupported
        reading.stray += rest.stray
        reading.findings += [finding for finding in rest.findings if finding.code != codes.NO_QUESTIONS]
    else:
        reading = _as_paper(name, paragraphs)
    gathered.finish(reading.drafts)
    for draft in reading.drafts:
        if any(LEGACY_TEXT in words for words in draft.content.texts()):
            draft.findings.append(_LEGACY)
    return reading


def words_of(archive: Archive) -> str:
    return without_colour("\n".join(markup.plain(p.text) for p in Document(archive, Gathered()).paragraphs()))


def _as_paper(name: str, paragraphs: Sequence[Paragraph]) -> Reading:
    """All but the tables that are read as sheets."""
    lines = ["" if paragraph.is_sheet else paragraph.text for paragraph in paragraphs]
    reading = text.read_lines(name, [_LEGACY_RUN.sub(f"{LEGACY_TEXT} ", line) for line in lines])
    for draft in reading.drafts:
        draft.origin.place = draft.origin.place.replace("line", "paragraph")
    return reading


def _as_sheets(paragraphs: Sequence[Paragraph]) -> list[Grid]:
    grids: list[Grid] = []
    for headings, *body in (paragraph.cells for paragraph in paragraphs if paragraph.is_sheet):
        rows = [[Cell(without_colour(cell)) for cell in row] for row in (map(markup.plain, headings), *body)]
        grids.append(Grid(f"table {len(grids) + 1}", [Row(number, row) for number, row in enumerate(rows, 1)]))
    return grids


def _by_styles(name: str, paragraphs: Sequence[Paragraph]) -> Reading:
    """A paragraph of any other style goes on from the one before it."""
    reading, blocks = Reading(), list[list[list[str]]]()
    for number, paragraph in enumerate(paragraphs, 1):
        role = paragraph.style.removeprefix(OUR_STYLES) if paragraph.style.startswith(OUR_STYLES) else "Text"
        if role in ("Passage", "Question") and not (blocks and blocks[-1][-1][0] == "Passage"):
            blocks.append([["Place", f"paragraph {number}"]])
        if not blocks and paragraph.text.strip():
            reading.stray.append(Passage(markup.plain(paragraph.text), f"paragraph {number}", "in no question"))
        elif blocks and role == "Text":
            blocks[-1][-1][1] += f"\n{paragraph.text}"
        elif blocks:
            blocks[-1].append([role, paragraph.text])
    reading.drafts = [_draft(name, block) for block in blocks]
    return reading


def _draft(name: str, block: list[list[str]]) -> Draft:
    content, origin, tags = Content(), Origin(name, raw_text="\n".join(words for _, words in block[1:])), []
    for role, words in block:
        label, _, rest = words.partition("\t") if "\t" in words[:20].partition("\n")[0] else ("", "", words)
        rest, letter = without_colour(rest).strip(), label.strip("(). ").upper()
        if role == "Place":
            origin.place = words
        elif role == "Question":
            origin.number, content.text = letter, rest
        elif role == "Option":
            options = content.options or {}
            content.options = options | {
                letter if len(letter) == 1 and letter not in options else chr(65 + len(options)): rest
            }
        elif role == "Pair":
            left, _, right = rest.partition("\t")
            content.pairs.append((left.removesuffix("→").strip(), right.strip()))
        elif role == "Answer" and content.options:
            content.key = rest.strip("(). ").upper()
        elif role == "Answer":
            content.accepted.append(rest)
        elif role == "Details":
            tags = [tag.strip() for tag in rest.split(" · ") if tag.strip()]
        elif role in ("Passage", "Explanation"):
            setattr(content, "passage" if role == "Passage" else "answer_text", rest)
    draft = Draft(content, origin)
    lms.file_under(draft, "", tags)
    if re.search(r"(?m)^\s*(?:\d+\.|\([A-D]\))\s.*\n\s*\([A-D]\)\s", content.answer_text + "\n".join(tags)):
        draft.findings.append(Finding(codes.TWO_STEMS, "Another question seems to have been typed after this one."))
    return draft
