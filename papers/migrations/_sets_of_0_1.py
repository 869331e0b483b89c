"""The order in which release 0.1.0 printed shuffled sets, which it worked out each time from a paper's seed.

This is a copy of its rules, on its stored JSON. Papers have been printed by it, so it is never mended, and it imports
nothing of Parcha's. Every draw from the random generator must stay as and where it is.
"""

import random
import re
from collections import Counter
from itertools import groupby
from typing import Any

Json = dict[str, Any]
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_LABEL = r"[(\[]?(?:[a-e1-5]|الف|[بجدकखगघअबसद])[)\]]?"
_JOINT = r"\s*(?:,|،|&|\+|/|\band\b|\bor\b|\bnor\b|اور|یا|और|तथा|एवं|या)\s*"
_NAMES_OTHERS = re.compile(
    rf"""\b(?:options?|choices?)\s*{_LABEL}(?!\w)
    | (?:\b(?:both|either|neither|only|except|as|all\ of)|دونوں|दोनों)\s+{_LABEL}(?:{_JOINT}{_LABEL}|\W*$)(?!\w)
    | (?<![\w)]){_LABEL}\.?{_JOINT}{_LABEL}\.?\s*(?:both|only|above|are\b|دونوں|दोनों)
    | ^\W*(?![1-5]){_LABEL}(?:(?:{_JOINT})+{_LABEL})+\W*$
    | ^\W*\([1-5]\)(?:{_JOINT}\([1-5]\))+\W*$
    | ^\W*(?![1-5]){_LABEL}(?:\s+only)?\W*$
    | \b(?:first|last|previous|next|preceding)\s+(?:two|three|options?|choices?)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_SUMS_UP = re.compile(
    r"""\b(?:all|none|both|neither|any|either|each|one)\b.{0,25}(?:\b|of)(?:above|three|these|them|those|mentioned|given|options|below)\b
    | ^\W*(?:all|none|both|neither|nota)(?:\s+(?:are|is)\s+\w+)?\W*$
    | \bcan\W?(?:no)?t\ be\ determined
    | उपर्युक्त|उपरोक्त|इनमें\s*से|ये\s*सभी|^सभी|^दोनों|कोई\s*नहीं
    | مندرجہ\s*بالا|درج\s*بالا|ان\s*میں\s*سے|یہ\s*(?:تمام|سب)|^تمام|^دونوں|کوئی\s*(?:بھی\s*)?نہیں""",
    re.IGNORECASE | re.VERBOSE,
)
# In an explanation: a letter that surely names an option, and one that might.
_CITED = re.compile(
    r"((?i:\b(?:option|choice)\s*(?:is\s*)?:?\s*|\bans(?:wer)?\s*(?:is\s*:?|[:.])\s*)\**)"
    r"(\([A-Ea-e]\)|[A-E]\b(?![ ][a-z]{4})|[a-e](?=\)))"
)
_MAYBE_CITED = re.compile(
    r"(?<![\w)])\([A-Ea-e]\)|(?:^|\n)\W*[A-Ea-e](?:[).:]|\s*$)|(?i:\b(?:options|choices)\s+\(?[a-e]\b)"
)
_ORDINAL_CITED = re.compile(r"(?i)\b(?:first|second|third|fourth|last)\s+(?:option|choice)|\boption\s*\(?[1-5]")
_MARKUP = re.compile(
    r"""(?P<dollar>\\\$)
    | \$\$(?P<display>(?:\\.|[^$\\]){1,4000}?)\$\$
    | \\\[(?P<bracket>.{1,4000}?)\\\]
    | \\\((?P<paren>.{1,4000}?)\\\)
    | \$(?![\s$])(?P<inline>(?:\\.|[^$\\\n])++)(?<!\s)\$(?!\d)
    | (?P<picture>!\[[^\]\n]{0,2000}\]\(figure:[0-9a-f]{64}\))
    | (?P<style>\\(?:textbf|textit|underline)\{)
    | (?P<brace>[{}])""",
    re.VERBOSE | re.DOTALL,
)
_TABLE_RULE = re.compile(r"\s*\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?\s*)?")


def shuffles_of(paper: Json) -> list[list[Json]]:
    """Sets B to D."""
    if paper["parallels"]:
        return []
    seeds = [f"{paper['seed']}/{number}" for number in range(1, paper["shuffled_sets"])]
    return [_shuffle(paper["places"], random.Random(seed)) for seed in seeds]


def _shuffle(places: list[Json], rng: random.Random) -> list[Json]:
    indexes = _question_order(places, rng)
    items = {
        (position, side): item
        for position, index in enumerate(indexes)
        for side, item in enumerate(places[index]["sides"])
    }
    spots = list(items)
    rng.shuffle(spots)
    spots.sort(key=lambda spot: _freedom(items[spot]["content"]))
    keys_used: Counter[str] = Counter()
    orders = {spot: _option_order(items[spot], keys_used, rng) for spot in spots}
    return [
        {"place": index, "orders": [orders[position, side] for side in range(len(places[index]["sides"]))]}
        for position, index in enumerate(indexes)
    ]


def _question_order(places: list[Json], rng: random.Random) -> list[int]:
    contents = [place["sides"][0]["content"] for place in places]

    def run_of(index: int) -> tuple[list[int], bool]:
        return places[index]["address"], contents[index]["format"] == "MCQ_ASSERTION_REASON"

    order = []
    for _, run in groupby(range(len(places)), run_of):
        indexes = list(run)
        by_passage: dict[str | int, list[int]] = {}
        for index in rng.sample(indexes, len(indexes)):
            by_passage.setdefault(contents[index].get("passage") or index, []).append(index)
        order += [index for group in by_passage.values() for index in group]
    return order


def _freedom(content: Json) -> int:
    free = _movable(content)
    return len(free) if content.get("key") in free else 0


def _option_order(item: Json, keys_used: Counter[str], rng: random.Random) -> list[str]:
    content = item["content"]
    if content.get("pairs"):
        return _deranged(len(content["pairs"]), rng)
    if not content.get("options"):
        return list(item["order"])
    key = content.get("key") or ""
    free, letters = _movable(content), list(dict(content["options"]))
    order = rng.sample(free, len(free))
    if key in free:
        target = min(rng.sample(free, len(free)), key=keys_used.__getitem__)
        order.remove(key)
        order.insert(letters.index(target), key)
    order += letters[len(free) :]
    keys_used[LETTERS[order.index(key)] if key in order else key] += 1
    return order


def _deranged(size: int, rng: random.Random) -> list[str]:
    order = list(LETTERS[:size])
    for index in range(len(order) - 1, 0, -1):
        other = rng.randrange(index)
        order[index], order[other] = order[other], order[index]
    return order


def _movable(content: Json) -> list[str]:
    options = {letter: _plain(text).strip() for letter, text in content.get("options") or ()}
    explanation = content.get("answer_text", "")
    if (
        content["format"] != "MCQ"
        or any(_NAMES_OTHERS.search(text) for text in options.values())
        or re.search(r"(?is)assertion.*reason|(?<!\w)\(a\).*(?<!\w)\(b\)", _plain(content.get("text", "")))
        or _MAYBE_CITED.search(_CITED.sub("", explanation))
        or _ORDINAL_CITED.search(explanation)
    ):
        return []
    letters = list(options)
    return letters[: next((i for i, letter in enumerate(letters) if _SUMS_UP.search(options[letter])), len(letters))]


def _plain(text: str) -> str:
    """The text without its markup."""
    if not any(mark in text for mark in ("$", "\\", "|", "![")):
        return text
    lines, pieces, start, index = re.split(r"\r\n?|\n", text), [], 0, 0
    while index < len(lines) - 1:
        if "|" in lines[index] and _TABLE_RULE.fullmatch(lines[index + 1]):
            end = index + 2
            while end < len(lines) and "|" in lines[end]:
                end += 1
            if start < index:
                pieces.append(_plain_words("\n".join(lines[start:index])))
            pieces.append(_plain_table([lines[index], *lines[index + 2 : end]]))
            start = index = end
        else:
            index += 1
    if start < len(lines):
        pieces.append(_plain_words("\n".join(lines[start:])))
    return "\n".join(pieces)


def _plain_table(lines: list[str]) -> str:
    rows = []
    for line in lines:
        cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
        rows.append([_plain_words(cell.strip().replace("\\|", "|")) for cell in cells])
    width = max(map(len, rows))
    return "\n".join(" ".join(row + [""] * (width - len(row))) for row in rows)


def _plain_words(text: str) -> str:
    styling, opened = set(), []  # where the commands of styles and their closing braces start
    for token in _MARKUP.finditer(text):
        if token["style"] or token["brace"] == "{":
            opened.append(token)
        elif token["brace"] and opened and (opener := opened.pop())["style"]:
            styling |= {opener.start(), token.start()}

    def words(token: re.Match[str]) -> str:
        if token.start() in styling:
            return ""
        if token["style"] or token["brace"]:
            return token[0]
        if token["dollar"]:
            return "$"
        if token["picture"]:
            return " "
        return token[str(token.lastgroup)].strip()

    return _MARKUP.sub(words, text)
