"""One question in two languages: the second holds only words, and shares all else with the first."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from . import markup
from .draft import Content
from .offers import in_words
from .script import language_of
from .words import LANGUAGE_NAMES

_WORD = re.compile(r"[A-Za-z][a-z]{2}|[A-Z]{5}|[^\W\d_A-Za-z\u0370-\u03ff²³¹½¼¾]")  # not "cm", "HCl" or "π"
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def language_of_content(content: Content) -> str:
    """By the stem: an Urdu question may well have English options."""
    has_words = re.search(r"[^\W\d_]", content.whole_text)
    others = [*(content.options or {}).values(), *(entry for pair in content.pairs for entry in pair)]
    return content.language or language_of(content.whole_text if has_words else " ".join(others))


def language_typed(texts: list[str]) -> str:
    """Of a translation. Its formulas and terms may be in English, so any Hindi or Urdu decides."""
    return language_of(re.sub("[A-Za-z]", "", " ".join(texts)))


def has_words(text: str) -> bool:
    """Whether it needs translating."""
    return bool(_WORD.search(markup.prose(markup.inlines_of(text))))


def asked_texts(content: Content) -> list[str]:
    """All that a candidate reads, in its first language."""
    own = [content.passage, content.text, *(content.options or {}).values()]
    own += [entry for pair in content.pairs for entry in pair]
    return [*own, *(text for part in content.parts for text in asked_texts(part))]


def in_language(content: Content, language: str) -> Content | None:
    """The whole question in that language alone, or None if it has no such version that can be printed."""
    second = content.translation
    if second and second.language == language != language_of_content(content) and not misfit(content):
        return in_second_language(content)
    if language == language_of_content(content) or not any(map(has_words, asked_texts(content))):
        return replace(content, translation=None)
    return None


def in_second_language(content: Content) -> Content:
    assert content.translation is not None
    return replace(_overlaid(content, content.translation), language=content.translation.language, translation=None)


def _overlaid(first: Content, second: Content) -> Content:
    """What the second leaves blank is the first's: numbers, formulas, pictures, and an untranslated answer."""
    theirs = second.options or {}
    parts = [*second.parts, *[Content()] * len(first.parts)]
    pairs = [*second.pairs, *[("", "")] * len(first.pairs)]
    return replace(
        first,
        passage=_text(first.passage, second.passage),
        text=_text(first.text, second.text),
        options=first.options
        and {letter: _text(text, theirs.get(letter, "")) for letter, text in first.options.items()},
        answer_text=_text(first.answer_text, second.answer_text),
        accepted=second.accepted or first.accepted,
        pairs=[(_text(a, c), _text(b, d)) for (a, b), (c, d) in zip(first.pairs, pairs, strict=False)],
        parts=[_overlaid(part, other) for part, other in zip(first.parts, parts, strict=False)],
    )


def _text(first: str, second: str) -> str:
    if not second.strip():
        return first
    lacking = [found[0] for found in markup.PICTURE.finditer(first) if found["sha"] not in second]
    return "\n".join([second, *lacking])


def misfit(content: Content) -> str:
    """Why its second language cannot be printed in place of its first, or blank."""
    return next(_misfits(content, content.translation), "") if content.translation else ""


def _misfits(first: Content, second: Content) -> Iterator[str]:
    options, theirs = first.options or {}, second.options or {}
    if theirs.keys() - options.keys():
        yield "has other options"
    if second.parts and len(second.parts) != len(first.parts):
        yield "has other parts"
    if second.pairs and len(second.pairs) != len(first.pairs):
        yield "has other entries to match"
    if has_words(first.text) and not second.text.strip():
        yield "lacks the question itself"
    if has_words(first.passage) and not second.passage.strip():
        yield "lacks the passage"
    if any(has_words(entry) for pair in first.pairs for entry in pair) and not second.pairs:
        yield "lacks the entries to match"
    for letter, text in options.items():
        if has_words(text) and not theirs.get(letter, "").strip():
            yield f"lacks option {letter}"
    for part, other in zip(first.parts, second.parts or [Content()] * len(first.parts), strict=False):
        yield from _misfits(part, other)


def translation_fault(content: Content) -> str:
    """A sentence on what is wrong with its second language, or blank."""
    if content.translation is None:
        return ""
    name = f"The {LANGUAGE_NAMES.get(content.translation.language, 'second')} version"
    if content.translation.language in ("", language_of_content(content)):
        return "Its second language is the same as its first."
    if fault := misfit(content):
        return f"{name} {fault}."
    second = in_second_language(content)
    for letter, text in (content.options or {}).items():
        if _numbers_differ([text], [(second.options or {})[letter]]):
            return f"{name} has other numbers in option {letter}."
    if _numbers_differ([content.whole_text], [second.whole_text]):
        return f"{name} has other numbers."
    return ""


def _numbers_differ(first: list[str], second: list[str]) -> bool:
    """Each has one that the other lacks. One alone may be a number that the other writes as a word."""
    ours, theirs = (
        Counter(_NUMBER.findall(_in_western_digits(" ".join(map(markup.plain, own))))) for own in (first, second)
    )
    return bool(ours - theirs) and bool(theirs - ours)


def _in_western_digits(text: str) -> str:
    digits = re.sub(r"\d", lambda digit: str(unicodedata.digit(digit[0])), text.replace("٫", "."))
    return re.sub(r"(?<=\d)[,٬](?=\d\d)", "", digits)


def is_left_behind(before: Content, now: Content) -> bool:
    """Whether an edit changed what is asked or answered in one language, and not in the other."""
    if not (before.translation and now.translation):
        return False
    before, now = in_words(before), in_words(now)
    assert before.translation and now.translation
    return any(
        _said(texts(before)) != _said(texts(now))
        and _said(texts(before.translation)) == _said(texts(now.translation)) != ""
        for texts in (asked_texts, _answer_texts)
    )


def _answer_texts(content: Content) -> list[str]:
    return [content.answer_text, *content.accepted, *(text for part in content.parts for text in _answer_texts(part))]


def _said(texts: list[str]) -> str:
    return "\n".join(" ".join(markup.plain(text).split()) for text in texts).strip()


def after_correction(before: Content, now: Content) -> Content:
    """Where only the first language's answer could be corrected, the second's goes, and the corrected one prints."""
    if not now.translation or (before.key, _answer_texts(before)) == (now.key, _answer_texts(now)):
        return now
    return replace(now, translation=now.translation.without_answers())


def all_texts(content: Content) -> list[tuple[str, str]]:
    """Each text that a translator is given, with its name, in the order that `translation_of` takes them."""
    texts = [("Passage", content.passage), ("Question", content.text)]
    texts += [(f"Option {letter}", text) for letter, text in (content.options or {}).items()]
    for row, (left, right) in enumerate(content.pairs, 1):
        texts += [(f"Left entry {row}", left), (f"Right entry {row}", right)]
    for position, part in enumerate(content.parts, 1):
        label = f"Part {part.label or position}{' (OR)' if part.alternative else ''}"
        texts += [(f"{label}: {name.lower()}", text) for name, text in all_texts(part)]
    texts += [("Right answer", text) for text in content.accepted]
    return [*texts, ("Model answer", content.answer_text)]


def translation_of(content: Content, texts: Iterator[str], language: str = "") -> Content:
    """Takes one text for each of `all_texts`."""
    passage, text = next(texts), next(texts)
    options = {letter: next(texts) for letter in content.options or {}}
    pairs = [(next(texts), next(texts)) for _ in content.pairs]
    parts = [translation_of(part, texts) for part in content.parts]
    accepted = [next(texts) or answer for answer in content.accepted]
    return Content(
        text=text,
        passage=passage,
        options={letter: own for letter, own in options.items() if own} or None,
        pairs=pairs,
        parts=parts,
        accepted=accepted,
        answer_text=next(texts),
        language=language,
    )
