"""A teacher's words as tagged tokens: spelling mended, phrases joined, chapters and topics recognised."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from rapidfuzz.distance import OSA

from papers.blueprints.model import fold, listed
from papers.blueprints.syllabus import Chapter
from questionbank.content.draft import Format
from questionbank.content.numerals import COUNTS, ORDINALS

from . import lexicon
from .requests import About
from .shorthand import plain_words

MAX_PHRASE = 14  # words
MIN_MISSPELT = 5  # shorter words are too easily one letter from another word
MIN_ABBREVIATION = 4
_SMALL = {"a", "an", "and", "the", "of", "in", "to", "on", "its", "it", "do", "how", "some", "by", "from", "with"}
# Real words that are one slip away from ours, and mean something else.
_NOT_SLIPS = {
    *("shorter", "longer", "shorten", "charge", "chance", "header", "older", "order", "border", "fever", "newer"),
    *("block", "clock", "night", "light", "sight", "fight", "weight", "minutes", "words", "marking", "remote"),
    *("sample", "rough", "though", "store", "total", "title", "water", "write", "small", "large", "larger", "print"),
}
_WORD = re.compile(r"[0-9]{1,4}°?|[,;.!?\n]|[^\s0-9!-/:-@\[-`{-~“”•…°]+")


@dataclass(frozen=True)
class Token:
    tag: str
    text: str
    value: Any = None
    lead: str = ""  # the words before it that carry no meaning


def quoted(tokens: Sequence[Token]) -> str:
    words = " ".join(f"{token.lead} {token.text}".strip() for token in tokens)
    return re.sub(r"\bq (?=\d)", "Q", words).replace(" ,", ",")


Phrases = dict[tuple[str, ...], tuple[str, Any]]


def tokenise(text: str, chapters: Sequence[Chapter], in_scope: set[str]) -> list[Token]:
    phrases = _syllabus_phrases(chapters, in_scope) | _grammar() | _chapter_names(chapters)
    vocabulary = {word for phrase in phrases for word in phrase}
    chapter_words = {word for chapter in chapters for word in _key(chapter.name)}
    written = _WORD.findall(plain_words(text))
    words = [_mended(word, vocabulary, chapter_words) for word in written]
    return list(_joined(list(_tagged(words, written, phrases)), chapters))


def _stem(word: str) -> str:
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "is", "us")) else word


def _key(phrase: str) -> tuple[str, ...]:
    return tuple(map(_stem, fold(phrase).split()))


@cache
def _grammar() -> Phrases:
    groups: list[tuple[str, str, Any]] = [
        (lexicon.FILLER, "FILLER", None),
        ("couple, couple of, a couple of", "NUMBER", 2),
    ]
    groups += [(words, tag, None) for tag, words in lexicon.WORDS.items()]
    groups += [(words, "FORMAT", form) for form, words in lexicon.FORMATS.items()]
    groups += [("las", "FORMAT", Format.LONG), ("sas", "FORMAT", Format.SHORT)]
    groups += [
        (words, "KIND", About(name, levels=frozenset(levels))) for name, (words, levels) in lexicon.LEVELS.items()
    ]
    for tag, names in (("NUMBER", COUNTS), ("ORDINAL", ORDINALS)):
        groups += [(name, tag, value) for value, name in enumerate(names, 1)]
        groups += [
            (f"{ten} {unit}", tag, n + i) for ten, n in lexicon.TENS.items() for i, unit in enumerate(names[:9], 1)
        ]
    groups += [(ten, "NUMBER", value) for ten, value in lexicon.TENS.items()]
    groups += [("second last, second to last, last but one, penultimate", "ORDINAL", -2), ("third last", "ORDINAL", -3)]
    return {_key(phrase): (tag, value) for words, tag, value in groups for phrase in words.split(",")}


def _about(chapters: Sequence[str]) -> tuple[str, About]:
    return "KIND", About(listed(sorted(chapters), "or"), frozenset(chapters))


def _chapter_names(chapters: Sequence[Chapter]) -> Phrases:
    """Whole names win over the grammar, unless they are one of its words."""
    named = {_key(chapter.name): _about([chapter.name]) for chapter in chapters}
    return {key: entry for key, entry in named.items() if key and key not in _grammar()}


def _pieces(name: str) -> Iterator[tuple[str, ...]]:
    """Each run of a name's words, with and without the small words inside it."""
    words = _key(name)[:MAX_PHRASE]
    for start, end in ((s, e) for s in range(len(words)) for e in range(s + 1, len(words) + 1)):
        if words[start] not in _SMALL and words[end - 1] not in _SMALL:
            yield words[start:end]
            yield tuple(word for word in words[start:end] if word not in _SMALL)


def _syllabus_phrases(chapters: Sequence[Chapter], in_scope: set[str]) -> Phrases:
    """From the weakest claim to the strongest: part of a topic, part of a chapter, another name, a unit."""
    topics, parts, names, units = (defaultdict[tuple[str, ...], set[str]](set) for _ in range(4))
    for chapter in chapters:
        for topic in chapter.topics:
            for piece in _pieces(topic):
                topics[piece].add(topic)
        for piece in (piece for name in (chapter.name, *chapter.other_names) for piece in _pieces(name)):
            parts[piece].add(chapter.name)
        for name in (*chapter.other_names, chapter.code):
            names[_key(name)].add(chapter.name)
        units[_key(chapter.unit)].add(chapter.name)
    phrases: Phrases = {
        key: ("KIND", About(listed(sorted(found), "or"), topics=frozenset(found))) for key, found in topics.items()
    }
    for claims in (parts, names, units):
        phrases |= {key: _about(sorted(found & in_scope or found)) for key, found in claims.items()}
    grammar = _grammar()
    return {key: entry for key, entry in phrases.items() if not all((word,) in grammar for word in key)}


def _mended(word: str, vocabulary: set[str], chapter_words: set[str]) -> str:
    """The one known word that this is a slip or a shortening of; otherwise the word itself."""
    stem = _stem(word)
    if stem in vocabulary or word in _NOT_SLIPS or not word.isalpha():
        return stem
    if len(stem) >= MIN_ABBREVIATION and len(longer := [w for w in chapter_words if w.startswith(stem)]) == 1:
        return longer[0]
    slips = 2 if len(stem) >= 8 else 1
    near = {
        known: distance
        for known in vocabulary
        if known[0] == stem[0]
        and (len(word) >= MIN_MISSPELT or (len(stem) > 2 and sorted(known) == sorted(stem)))
        and (distance := min(OSA.distance(stem, known), OSA.distance(word, known))) <= slips
    }
    best = sorted(known for known, distance in near.items() if distance == min(near.values()))
    meanings = {_grammar().get((known,), known) for known in best}
    return best[0] if len(meanings) == 1 else stem


def _tagged(words: list[str], written: list[str], phrases: Phrases) -> Iterator[Token]:
    position = 0
    while position < len(words):
        word, token, size = words[position], None, 1
        for end in range(min(len(words), position + MAX_PHRASE), position, -1):
            span = words[position:end]
            entry = phrases.get(tuple(w for w in span if w != ",")) if "," not in (span[0], span[-1]) else None
            if entry and ("," not in span or entry[0] == "KIND") and not word.isdigit():
                token, size = Token(entry[0], " ".join(written[position:end]), entry[1]), end - position
                break
        if word[0] in "0123456789":
            token = Token("ORDINAL" if word.endswith("°") else "NUMBER", word.replace("°", "th"), int(word.rstrip("°")))
        yield token or Token("COMMA" if word == "," else "STOP" if word in ";.!?\n" else "UNKNOWN", written[position])
        position += size


def _joined(tokens: list[Token], chapters: Sequence[Chapter]) -> Iterator[Token]:
    """Words that mean one thing together: "3 marks", "not yet taught", "chapters 1 to 4"."""
    position = 0
    while position < len(tokens):
        token, end = tokens[position], position + 1
        following = next((index for index in range(end, len(tokens)) if tokens[index].tag != "FILLER"), position)
        numbers, numbers_end = _chapter_numbers(tokens, position)
        if numbers:
            is_known = all(1 <= number <= len(chapters) for number in numbers)
            named = _about([chapters[number - 1].name for number in numbers]) if is_known else ("UNKNOWN", None)
            token, end = Token(named[0], "", named[1]), numbers_end
        elif token.tag == "NUMBER" and tokens[following].tag == "MARK":
            token, end = Token("MARKS", "", token.value), following + 1
        elif token.tag == "NOT" and tokens[following].tag == "TAUGHT":
            token, end = Token("UNTAUGHT", ""), following + 1
        yield replace(token, text=" ".join(own.text for own in tokens[position:end]))
        position = end


def _chapter_numbers(tokens: list[Token], start: int) -> tuple[list[int], int]:
    """The chapters that are named by number from here on, and where that ends."""
    tags = [token.tag for token in tokens[start : start + 3]]
    if tags == ["ORDINAL", "NUMBER", "CHAPTER"] and tokens[start].value == 1:
        return list(range(1, tokens[start + 1].value + 1)), start + 3
    if tags[:2] != ["CHAPTER", "NUMBER"] or not tokens[start].text.startswith(("ch", "lesson")):
        return [], start
    numbers, end = [tokens[start + 1].value], start + 2
    while end + 1 < len(tokens) and tokens[end + 1].tag == "NUMBER" and tokens[end + 1].text.isdigit():
        number = tokens[end + 1].value
        if tokens[end].tag == "RANGE" or tokens[end].text == "to":
            numbers += range(numbers[-1] + 1, number + 1)
        elif tokens[end].tag in ("AND", "COMMA"):
            numbers.append(number)
        else:
            break
        end += 2
    return numbers, end
