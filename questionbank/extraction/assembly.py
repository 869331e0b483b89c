"""The last stage, shared by every reader: lines and keys into a checked `Reading`."""

from collections.abc import Sequence

from questionbank.content.draft import Content, Finding, Level, Passage, Reading
from questionbank.content.script import language_of

from .answers.keys import read_key_lines, split_closing_keys
from .answers.matching import attach_keys
from .checks import doubts
from .readers.marked_up import lines_of_markup
from .structure.directions import is_heading
from .structure.paper import read_paper
from .structure.questions import Question, plain_text
from .types import Box, KeyEntry, Line, picture_reference, pictures_named, regions_of


def questions_from_lines(lines: Sequence[str], *, file: str) -> Reading:
    """Figure references stay in the text; the caller adds their bytes to each draft's `figures`."""
    return assemble(lines_of_markup(lines), file)


def assemble(
    lines: Sequence[Line],
    file: str,
    keys: Sequence[KeyEntry] = (),
    *,
    pages: range | None = None,
) -> Reading:
    body, closing = split_closing_keys(lines)
    paper = read_paper(body)
    reading = Reading()
    drafts = [question.draft for question in paper.questions]
    for entries in (read_key_lines([line for key in closing for line in key], "questions"), keys):
        reading.findings += attach_keys(entries, drafts, complete=pages is None)
    for question in paper.questions:
        keep_unreadable_as_picture(question)
    doubts.check(paper.questions)
    kept = [q for q in paper.questions if pages is None or q.draft.origin.page in pages]
    for question in kept:
        finish(question, file)
    reading.drafts = [question.draft for question in kept]
    reading.findings += doubts.swallowed_pages(kept)
    reading.stray = [
        p for group in paper.stray for p in _passages(group) if not pages or not p.region or p.region.page in pages
    ]
    if any(line.foreign and not line.doubts for line in lines):
        reading.findings.append(
            Finding("TRANSLATION_SKIPPED", "Hindi or Urdu beside the English was left out.", Level.INFO)
        )
    if not kept:
        reading.findings.append(Finding("NO_QUESTIONS", f"No numbered questions were found in {file}."))
    return reading


def keep_unreadable_as_picture(question: Question) -> None:
    """Text in a legacy font is noise. Its picture still prints, and a reviewer can type it."""
    draft = question.draft
    if not any(line.foreign and language_of(line.text) == "en" for line in question.lines):
        return
    options, old = draft.content.options, draft.content
    pictures = [picture_reference(region.page, Box(*region.bbox)) for region in draft.origin.regions]
    draft.content = Content("\n".join(pictures), key=old.key, format=old.format, marks=old.marks)
    draft.content.options = {letter: f"({letter})" for letter in options} if options else None
    draft.origin.raw_text = ""
    question.doubt(
        "UNREADABLE_SCRIPT", "It is in Hindi or Urdu that could not be read, and is kept as a picture.", "text"
    )


def finish(question: Question, file: str) -> None:
    draft = question.draft
    draft.origin.file = file
    if places := [line.place for line in question.lines if line.place]:
        draft.origin.place = f"line {places[0]}"
    draft.content.answer_text = pictures_named(draft.content.answer_text).replace("\ufffd", "?")
    doubts.set_confidence(question)


def _passages(lines: list[Line]) -> list[Passage]:
    groups: dict[tuple[int, int], list[Line]] = {}
    for line in lines:
        if (line.text or line.rows) and not line.foreign:
            groups.setdefault((line.page, line.column), []).append(line)
    return [
        Passage(
            "\n".join(map(plain_text, group)),
            f"page {page}" if page else f"line {group[0].place}",
            "heading or directions" if any(map(is_heading, group)) else "in no question",
            next(iter(regions_of(group)), None),
        )
        for (page, _), group in groups.items()
    ]
