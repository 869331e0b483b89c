"""Bilingual papers: the Hindi or Urdu is parted from the English, to be read as its translation."""

import re
from dataclasses import dataclass, field

from questionbank.base import ocr_data
from questionbank.content import codes
from questionbank.content.draft import Finding, Level
from questionbank.content.script import HINDI, URDU, language_of

from ..readers.scripts import MISSPELT, has_arabic, ocr_doubt
from ..types import Line, Role, give_role, without
from ..wording import HEADING, NUMBER, OR_LINE, PART, PROSE_WORD
from .twins import part_at_slashes, take_repeating_questions

TRANSLATED_SHARE = (0.25, 0.75)  # of a paper's sentences, when each is printed in two languages
TRANSLATED_PAGES = 0.35  # with fewer, numbers that come again are those of another section
BILINGUAL_SHARE = 0.2
MISSPELT_SHARE = 0.01  # of the lines
_OTHER_WORD = re.compile(f"[{HINDI}{URDU}]{{2}}")
_MISSPELT_FONT = Finding(
    codes.UNREADABLE_SCRIPT, "Its font names some Hindi letters wrongly. Check each word.", field="text"
)
_ODD_FONT = Finding(
    codes.UNREADABLE_SCRIPT, "Some of it is in a Hindi or Urdu font that could not be read.", field="text"
)


def _is_english(line: Line) -> bool:
    return not line.foreign and len(PROSE_WORD.findall(re.sub("sin|cosec|cos|tan|sec|cot", "", line.masked))) >= 2


def _english_in(lines: list[Line]) -> int:
    """A table may hold all of a page's questions."""
    return sum(_is_english(cell) for line in lines for row in line.rows or [[line]] for cell in row)


def _numbers(lines: list[Line]) -> set[str]:
    matches = (NUMBER.match(line.masked) for line in lines)
    return {m["named"] or m["plain"] for m in matches if m and (m["prefix"] or m["stop"])}


@dataclass
class Translated:
    """What repeats the paper in another language, under numbers of its own."""

    lines: list[Line] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def _is_other_script(line: Line) -> bool:
    """Formulas may give a Hindi line more Latin letters than Hindi ones."""
    if line.text.isascii():
        return False
    return language_of(line.text) != "en" or (bool(_OTHER_WORD.search(line.text)) and not _is_prose(line))


def _is_prose(line: Line) -> bool:
    return len(re.findall(r"\b[A-Za-z][a-z]{2,}\b", line.masked)) >= 3


def label_translations(pages: dict[int, list[Line]]) -> Translated:
    """Marks translated lines as foreign, and takes out those that only repeat questions under the same numbers."""
    part_at_slashes(pages)
    everything = [line for lines in pages.values() for line in lines]
    for line in everything:
        if line.foreign and line.score is not None and _is_prose(line):
            line.foreign = False  # an English line with a blot in it
    other = [line for line in everything if not line.foreign and _is_other_script(line)]
    english = sum(map(_is_english, everything)) if other else 0
    if other and TRANSLATED_SHARE[0] < len(other) / (len(other) + english) < TRANSLATED_SHARE[1]:
        for line in other:
            line.foreign = True
    _doubt_misspelt_script(everything)
    unread = sum(line.foreign for line in everything)
    if not unread:
        return Translated()
    if unread < BILINGUAL_SHARE * sum(map(_is_english, everything)):
        for line in everything:
            line.doubts += (_ODD_FONT,) if line.foreign else ()
    translated = _take_repeating_pages(pages)
    return translated if translated.lines else Translated(take_repeating_questions(pages))


def _take_repeating_pages(pages: dict[int, list[Line]]) -> Translated:
    foreign = {n: sum(line.foreign for line in lines) for n, lines in pages.items()}
    mostly = {n for n, lines in pages.items() if foreign[n] > max(1, 3 * _english_in(lines))}
    dropped = []
    for number in sorted(mostly):
        near = [line for n in range(number - 2, number + 3) if n not in mostly for line in pages.get(n, [])]
        own = _numbers(pages[number])
        repeats_numbers = len(own & _numbers(near)) >= len(own) / 2
        if near and (not own or (repeats_numbers and len(mostly) > TRANSLATED_PAGES * sum(map(bool, pages.values())))):
            dropped.append(number)
    translated = Translated([line for number in dropped for line in pages[number]])
    give_role(translated.lines, Role.TRANSLATION, "its page repeats a neighbour's numbers")
    unread = [n for n in dropped if sum(map(is_unread, pages[n])) > foreign[n] / 2]
    if unread:
        message = f"Pages in Hindi or Urdu beside their English could not be read: {', '.join(map(str, unread))}."
        advice = f" {ocr_data.ADVICE}" if ocr_data.missing() else ""
        translated.findings.append(Finding(codes.TRANSLATION_SKIPPED, message + advice, Level.INFO))
    for number in dropped:
        if any(line.score is not None for line in pages[number]) and number in unread and not _numbers(pages[number]):
            message = f"Page {number} could not be read, and was taken for a translation. See if it has questions."
            translated.findings.append(Finding(codes.PAGE_UNREADABLE, message, page=number))
        pages[number] = []
    return translated


def is_unread(line: Line) -> bool:
    """In a font that hides its letters or scatters them, or on a scan for whose script there is no data."""
    if line.score is None and has_arabic(line.text) and any(d.code == codes.UNREADABLE_SCRIPT for d in line.doubts):
        return _ODD_FONT not in line.doubts
    return line.foreign and not _OTHER_WORD.search(line.text)


def english_only(lines: list[Line]) -> list[Line]:
    """A question without its translation. Formulas and pictures among the translated lines go with them."""
    if not any(line.foreign for line in lines) or any(_ODD_FONT in line.doubts for line in lines):
        return lines
    kept: list[Line] = []
    held: list[Line] = []
    translating = False
    for line in lines:
        if line.foreign:
            translating = True
            held += [line.margin_only()] if line.marks else []
        elif translating and not (_has_words(line) or OR_LINE.fullmatch(line.text) or HEADING.match(line.text)):
            held.append(line)
        else:
            translating = False
            kept.append(line)
    if not any(map(_has_words, kept)):
        return lines
    trailing = [line for line in held if line.y > kept[-1].y or line.page > kept[-1].page]
    spare = [line for line in held if line.is_picture and not any(other.is_picture for other in kept)]
    spare += [line for line in held if line.marks and not any(other.marks for other in kept)]
    spare += [line for line in trailing if PART.match(line.masked) and not any(PART.match(k.masked) for k in kept)]
    give_role(without(lines, kept + spare), Role.TRANSLATION, "beside the question's English")
    return kept + spare


def _has_words(line: Line) -> bool:
    return bool(re.search(r"\b(?!cosec|sec\b|sin|cos|tan\b|cot\b|log\b)(?:[A-Za-z][a-z]{2,}|If|is|of)\b", line.masked))


def _doubt_misspelt_script(lines: list[Line]) -> None:
    """A font that names some of its Hindi letters wrongly does so throughout, also in words that look possible."""
    typed = [line for line in lines if line.page and not line.text.isascii() and ocr_doubt("hi") not in line.doubts]
    hindi = [line for line in typed if language_of(line.text) == "hi"]
    if sum(bool(MISSPELT.search(line.text)) for line in hindi) > max(1, MISSPELT_SHARE * len(hindi)):
        for line in hindi:
            line.doubts += () if line.foreign else (_MISSPELT_FONT,)
