"""Reads the Hindi or Urdu of a bilingual paper, and gives each question its own as its translation."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from questionbank.content import codes, markup
from questionbank.content.draft import Content, Finding
from questionbank.content.script import HINDI, URDU

from .attempts import best_attempt
from .checks.glyphs import check_glyphs
from .layout.translations import is_unread
from .layout.twins import labelled_like
from .structure.alternatives import read_block
from .structure.directions import Directions
from .structure.numbers import BARE, number_of
from .structure.paper import Item, Paper
from .structure.question import Question
from .types import PICTURE, Label, Line, Role, give_role
from .wording import PROSE_WORD

_SCRIPTS = {"hi": re.compile(f"[{HINDI}]"), "ur": re.compile(f"[{URDU}]")}
_LETTERS = {"अ": "a", "ब": "b", "स": "c", "द": "d", "الف": "a", "ب": "b", "ج": "c", "د": "d"}
_LETTER_LABEL = re.compile(rf"\(({'|'.join(_LETTERS)})\)")
_FIGURE = re.compile(rf"^(?:{PICTURE.pattern}|!\[[^\]]*\]\(figure:\w+\))$\n?", re.MULTILINE)
_APART = "It stands apart from the English, and only its number says that it is the same question."


def give_translations(paper: Paper, apart: Sequence[Line]) -> list[Line]:
    """`apart` are lines under numbers of their own. Returns those of them that found no question."""
    for item in paper.items:
        if lines := _lines_among(item):
            _give(item, read_block(lines, item.start.number.value, Directions()))
    if not apart or not _is_legible(apart):
        return []
    untaken: list[Line] = []
    twins = best_attempt([_plain(line) for line in apart]).paper.items
    are_adjacent = len({twin.start.line.page for twin in twins}) > 1 and _alternate(paper.items, twins)
    is_proven = are_adjacent or any(_figures(question.draft.content) for twin in twins for question in twin.questions)
    free = list(paper.items)
    for twin in twins:
        same = [item for item in free if item.start.number.name == twin.start.number.name]
        if own := min(same, key=lambda item: abs(item.start.line.page - twin.start.line.page), default=None):
            free = [item for item in free if item is not own]
            _give(own, twin.questions, "" if is_proven else _APART)
        else:
            untaken += twin.lines
    give_role(untaken, Role.UNPLACED, "a translation whose question was not found")
    return untaken


def _alternate(items: Sequence[Item], twins: Sequence[Item]) -> bool:
    """Whether the two languages run through the same pages, and do not each have a half."""
    return bool(items) and (
        twins[0].start.line.page <= items[-1].start.line.page and items[0].start.line.page <= twins[-1].start.line.page
    )


def _plain(line: Line) -> Line:
    """As an ordinary line, with labels that the reader can put in order."""
    if label := _LETTER_LABEL.match(line.text):
        rest = line.cut(label.end())
        line = rest.changed(text=f"({_LETTERS[label[1]]}) {rest.text}", style=bytes(4) + rest.style, xs=())
    return line.changed(foreign=False, translation=None, label=Label())


def _lines_among(item: Item) -> list[Line]:
    """The translation that is printed beside or between the question's own lines."""
    lines: list[Line] = []
    for before, line in zip([None, *item.lines], item.lines, strict=False):
        if twin := line.translation:
            number = number_of(twin) if before is None else None
            lines.append(twin.cut(number.end) if number and number.form != BARE else twin)
        elif line.label.role == Role.TRANSLATION:
            follows_its_option = before and before.label.role == Role.OPTION and lines and "\t" not in before.text
            lines.append(labelled_like(before, line) if before and follows_its_option else line)
    return [_plain(line) for line in lines] if _is_legible(lines) else []


def _is_legible(lines: Sequence[Line]) -> bool:
    return sum(map(is_unread, lines)) <= sum(line.foreign or not line.text.isascii() for line in lines) / 2


def _give(item: Item, twins: Sequence[Question], doubt: str = "") -> None:
    if len(twins) != len(item.questions):
        doubt = "It is not divided at its OR as the English is."
    for question, twin in zip(item.questions, twins, strict=False):
        first = question.draft.content
        second = _words_of(twin.draft.content, first)
        counts = {name: len(script.findall(" ".join(second.texts()))) for name, script in _SCRIPTS.items()}
        if not any(counts.values()):
            continue
        first.translation = replace(second, language=max(counts, key=counts.__getitem__))
        question.draft.origin.regions += [r for r in twin.draft.origin.regions if _is_elsewhere(r.page, question)]
        check_glyphs(twin)
        about_words = [f for f in twin.draft.findings if f.field in ("text", "options") and f.code != codes.TYPE_CHANGE]
        own = [finding.message for finding in about_words]
        if message := doubt or _misfit(first, second) or next(iter(own), ""):
            name = "Hindi" if first.translation.language == "hi" else "Urdu"
            finding = Finding(codes.TRANSLATION_UNSURE, f"Check the {name}. {message}", field="translation")
            question.draft.findings.append(finding)


def _is_elsewhere(page: int, question: Question) -> bool:
    return all(line.page != page for line in question.lines)


def _words_of(read: Content, first: Content) -> Content:
    """Without a key, marks or figures, which are the first language's. Options that have no words serve both."""

    def without_figures(text: str) -> str:
        return _FIGURE.sub("", text).strip()

    options = read.options
    if first.options and not any(PROSE_WORD.search(markup.plain(PICTURE.sub("", o))) for o in first.options.values()):
        is_worded = any(script.search(text) for text in (options or {}).values() for script in _SCRIPTS.values())
        is_reordered = sorted((options or {}).values()) == sorted(first.options.values())
        options = options if is_worded or is_reordered else dict(first.options)
    if len(read.parts) == len(first.parts):
        parts = [
            replace(_words_of(own, part), label=part.label) for own, part in zip(read.parts, first.parts, strict=True)
        ]
        text = read.text
    else:
        parts, text = [], replace(read, passage="").whole_text
    return Content(
        text=without_figures(text),
        options=options,
        passage=without_figures(read.passage),
        parts=parts,
        answer_text=read.answer_text,
        format=first.format,
        alternative=first.alternative,
    )


def _misfit(first: Content, second: Content) -> str:
    if len(first.options or ()) != len(second.options or ()):
        return f"It has {len(second.options or ())} options, and the English has {len(first.options or ())}."
    if len(first.parts) != len(second.parts):
        return "Its parts are not those of the English."
    if bool(first.passage) != bool(second.passage):
        return "Only one of the two languages has the passage."
    for letter, text in (first.options or {}).items():
        if _figures(Content(text)) != _figures(Content((second.options or {}).get(letter, ""))):
            return f"Its option {letter} has other numbers than the English."
    if differing := (_figures(first) - _figures(second)) + (_figures(second) - _figures(first)):
        return f"The number {next(iter(differing))} is not in both languages alike."
    misfits = (_misfit(part, own) for part, own in zip(first.parts, second.parts, strict=True))
    return next(filter(None, misfits), "")


def _figures(content: Content) -> Counter[int]:
    """The numbers in its words, in whatever digits."""
    text = re.sub(r"!\[[^\]]*\]\([^)]*\)", "", content.whole_text)
    return Counter({int(digits) for digits in re.findall(r"\d{1,9}", text)})
