"""Reordering options so that keys are spread, without changing what any option or explanation means."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from questionbank.content.draft import LETTERS, Content, Format
from questionbank.content.languages import in_second_language
from questionbank.content.markup import plain
from questionbank.content.mentions import cited_by_letter

from .paper import Item, Place

_LABEL = r"[(\[]?(?:[a-e1-5]|الف|[بجدकखगघअबसद])[)\]]?"
_JOINT = r"\s*(?:,|،|&|\+|/|\band\b|\bor\b|\bnor\b|اور|یا|और|तथा|एवं|या)\s*"
_NAMES_OTHERS = re.compile(
    rf"""\b(?:options?|choices?)\s*{_LABEL}(?!\w)
    | (?:\b(?:both|either|neither|only|except|as|all\ of)|دونوں|दोनों)\s+{_LABEL}(?:{_JOINT}{_LABEL}|\W*$)(?!\w)
    | (?<![\w)]){_LABEL}\.?{_JOINT}{_LABEL}\.?\s*(?:both|only|above|are\b|دونوں|दोनों)
    | ^\W*(?![1-5]){_LABEL}(?:(?:{_JOINT})+{_LABEL})+\W*$
    | ^\W*\([1-5]\)(?:{_JOINT}\([1-5]\))+\W*$
    | ^\W*(?![1-5]){_LABEL}(?:\s+only)?\W*$
    | (?-i:(?<![\w'’°-])[A-E])\s*(?:,|&|\band\b|\bor\b|\bbut\ not\b)\s*(?-i:[A-E](?![\w'’]))
    | \b(?:above|these)\s+two\b | \b(?:above|all)\b.{{0,20}}\bexcept\b
    | \b(?:first|last|previous|next|preceding)\s+(?:two|three|options?|choices?)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_SUMS_UP = re.compile(
    r"""\b(?:all|none|both|neither|any|either|each|one)\b.{0,25}(?:\b|of)(?:above|three|these|them|those|mentioned|given|options|below)\b
    | ^\W*(?:all|none|both|neither|nota)(?:\s+(?:are|is)\s+\w+)?\W*$
    | \bcan\W?(?:no)?t\ be\ determined
    | \b(?:above|below)\b(?!\s+(?:the\s+|a\s+)?(?:\d|sea|ground|surface|horizon|water|boiling|freezing|normal|average))
    | ^\W*no\s+(?:error|improvement|correction|change\s+required)
    | उपर्युक्त|उपरोक्त|इनमें\s*से|ये\s*सभी|^सभी|^दोनों|कोई\s*नहीं
    | مندرجہ\s*بالا|درج\s*بالا|ان\s*میں\s*سے|یہ\s*(?:تمام|سب)|^تمام|^دونوں|کوئی\s*(?:بھی\s*)?نہیں""",
    re.IGNORECASE | re.VERBOSE,
)
# In an explanation: a letter that surely names an option, and one that might.
_CITED = re.compile(
    r"((?i:\b(?:option|choice)\s*(?:is\s*)?:?\s*|\bans(?:wer)?\s*(?:is\s*:?|[:.])\s*)\**)"
    r"(\([A-Ea-e]\)|[A-E]\b(?![ ](?!because|since)[a-z]{4})|[a-e](?=\)))"
)
_MAYBE_CITED = re.compile(
    r"(?<![\w)])\([A-Ea-e]\)|(?:^|\n)\W*[A-Ea-e](?:[).:]|\s*$)|(?i:\b(?:options|choices)\s+\(?[a-e]\b)"
    r"|(?<![\w°'’-])(?<!\d )(?<![Vv]itamin )(?<!oint )(?:[B-E]|(?<=[\w,] )A|A(?= (?:is|and|or|was|has)\b))(?![\w'’(-])"
    r"|\((?:[कखगघ]|الف|[بجد])\)"
    r"|\b(?:is|[Hh]ence|[Ss]o|[Tt]herefore|[Tt]hus),? [a-e](?:[.,;)]|$)"
)
_ABOUT_ITS_OPTIONS = re.compile(
    r"(?is)assertion.*reason|(?<!\w)\(a\).*(?<!\w)\(b\)|\b(?:options?|choices?|alternatives?) \(?[a-e1-5]\b(?<! a)"
    r"|(?-i:\b[Oo]ption A\b)|\b(?:first|second|third|last) (?:option|choice)"
    r"|\b(?:spot|find|identify|contains?|has)\b.{0,40}\berror\b|\bpart of the sentence\b"
)
_FORMULA = re.compile(r"\$[^$]*\$")
_ORDINAL_CITED = re.compile(r"(?i)\b(?:first|second|third|fourth|last)\s+(?:option|choice)|\boption\s*\(?[1-5]")


def names_other_options(text: str) -> bool:
    return bool(_NAMES_OTHERS.search(plain(text).strip()))


def movable(content: Content) -> list[str]:
    """The letters of the options that may change places, in both its languages."""
    free = _movable(content)
    return min(free, _movable(in_second_language(content)), key=len) if content.translation else free


def _movable(content: Content) -> list[str]:
    """Those before any "all of the above"."""
    options = {letter: plain(text).strip() for letter, text in (content.options or {}).items()}
    stem = plain(content.text)
    if (
        content.format != Format.MCQ
        or any(_NAMES_OTHERS.search(text) for text in options.values())
        or _ABOUT_ITS_OPTIONS.search(stem)
        or _are_pieces_of_a_sentence(list(options.values()), stem)
        or _MAYBE_CITED.search(_FORMULA.sub("x", _CITED.sub("", content.answer_text)))
        or _ORDINAL_CITED.search(content.answer_text)
    ):
        return []
    letters = list(options)
    return letters[: next((i for i, letter in enumerate(letters) if _SUMS_UP.search(options[letter])), len(letters))]


def _are_pieces_of_a_sentence(options: list[str], stem: str) -> bool:
    """They stand in the stem in this order, or run on from a capital to a full stop."""
    pieces = [" ".join(option.split()) for option in options[:3]]
    if len(pieces) < 3 or sum(len(piece.split()) for piece in pieces) < 5:
        return False
    runs_on = pieces[0][:1].isupper() and all(piece[:1].islower() for piece in pieces[1:])
    return runs_on or bool(re.search(r"\W+".join(map(re.escape, pieces)), " ".join(stem.split())))


def printed(item: Item) -> Content:
    """The question with its options, key and explanation in this paper's order."""
    content = item.content
    if not item.order or not content.options:
        return content
    moved = dict(zip(item.order, LETTERS, strict=False))

    def recite(match: re.Match[str]) -> str:
        letter = match[2].strip("()")
        new = moved.get(letter.upper(), letter)
        return match[1] + match[2].replace(letter, new if letter.isupper() else new.lower())

    def reordered(words: Content) -> Content:
        options = words.options or {}
        return replace(
            words,
            options={moved[old]: cited_by_letter(options[old], words.text) for old in item.order if old in options}
            or None,
            answer_text=_CITED.sub(recite, words.answer_text),
        )

    translation = content.translation and reordered(content.translation)
    return replace(reordered(content), key=moved.get(content.key or ""), translation=translation)


def key_of(item: Item) -> str:
    key = item.content.key or ""
    return LETTERS[item.order.index(key)] if item.content.options and key in item.order else key


def keys_used(items: Iterable[Item]) -> Counter[str]:
    return Counter(key_of(item) for item in items if item.content.options)


def arranged(item: Item, used: Counter[str], rng: random.Random) -> Item:
    """The item with its key on the letter used least so far. Counts that letter as used."""
    content = item.content
    if content.pairs:
        return replace(item, order=_deranged(len(content.pairs), rng))
    if not content.options:
        return item
    free, letters = movable(content), list(content.options)
    order = rng.sample(free, len(free))
    if content.key in free:
        target = min(rng.sample(free, len(free)), key=used.__getitem__)
        order.remove(content.key)
        order.insert(letters.index(target), content.key)
    item = replace(item, order=(*order, *letters[len(free) :]))
    used[key_of(item)] += 1
    return item


def spread_keys(places: list[Place], rng: random.Random) -> list[Place]:
    """Locked questions and keys that cannot move are counted first. The rest go in random order, leaving no cycle."""
    places = list(places)
    used = keys_used(item for place in places if place.locked for item in place.sides)
    spots = [(i, side) for i, place in enumerate(places) if not place.locked for side in range(len(place.sides))]
    rng.shuffle(spots)

    def freedom(spot: tuple[int, int]) -> int:
        content = places[spot[0]].sides[spot[1]].content
        free = movable(content)
        return len(free) if content.key in free else 0

    for index, side in sorted(spots, key=freedom):
        places[index] = places[index].with_side(side, arranged(places[index].sides[side], used, rng))
    return places


def _deranged(size: int, rng: random.Random) -> tuple[str, ...]:
    """A right-hand column in which no entry faces its own partner."""
    order = list(LETTERS[:size])
    for index in range(len(order) - 1, 0, -1):
        other = rng.randrange(index)
        order[index], order[other] = order[other], order[index]
    return tuple(order)
