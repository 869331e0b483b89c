"""Colour is decoration, and goes, unless a question speaks of it: "the word in red"."""

import colorsys
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from questionbank.content import markup, mentions
from questionbank.content.draft import Content

_HUES = ((15, "red"), (45, "orange"), (70, "yellow"), (170, "green"), (260, "blue"), (330, "purple"), (360, "red"))
LEAST_TINT = 60  # between its strongest and its weakest channel, of 255
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\S*\s*$"), re.compile(r"\s*\S*")
_LABEL = re.compile(r"\s*(?:Q\.?\s*)?\(?\w{1,3}[.)]\s+")


class Coloured(NamedTuple):
    """Some words of a line. The readers that find the questions know no colours, so these are put back afterwards."""

    line: str
    before: str
    words: str
    after: str
    colour: str


def colour_named(ink: str) -> str:
    """The nearest of markup's colours to "C00000", "#c00" or a CSS name. Blank for black, grey and white."""
    from PIL import ImageColor

    try:
        red, green, blue, *_ = ImageColor.getrgb(f"#{ink}" if re.fullmatch("[0-9A-Fa-f]{6}", ink) else ink)
    except ValueError:
        return ""
    if max(red, green, blue) - min(red, green, blue) <= LEAST_TINT:
        return ""
    hue = 360 * colorsys.rgb_to_hsv(red, green, blue)[0]
    return next(name for end, name in _HUES if hue <= end)


def coloured_in(line: Sequence[markup.Inline]) -> list[Coloured]:
    texts = [inline for inline in line if isinstance(inline, markup.Text)]
    if not any(text.colour for text in texts):
        return []
    runs = [
        (colour, re.sub("[\ue000-\uf8ff]", "", markup.prose(run))) for colour, run in groupby(texts, lambda t: t.colour)
    ]
    whole, found, start = "".join(words for _, words in runs), [], 0
    opening = label.end() if (label := _LABEL.match(whole)) else 0
    for colour, words in runs:
        first = start + len(words) - len(words.lstrip())
        before, after = (
            whole[opening:first].rpartition("\n")[2],
            whole[start + len(words.rstrip()) :].partition("\n")[0],
        )
        if colour and words.strip() and (before.strip() or after.strip()):
            near = _WORD_BEFORE.search(before[-40:]), _WORD_AFTER.match(after)
            found.append(Coloured(whole[opening:], near[0][0], words.strip(), near[1][0].rstrip(), colour))  # type: ignore[index]
        start += len(words)
    return found


def with_colours(content: Content, lines: Iterable[Sequence[Coloured]]) -> Content:
    """Only where there is no doubt which words are meant. Otherwise the validator flags the question."""
    if not mentions.COLOUR.search(content.whole_text):
        return content
    asked = "\n".join([content.whole_text, *(content.options or {}).values()])
    ways: dict[str, set[tuple[Coloured, ...]]] = defaultdict(set)
    for line in lines:
        if " ".join(line[0].line.split()) in " ".join(markup.plain(asked).split()):
            ways[line[0].line].add(tuple(line))
    runs = [run for own in ways.values() for line in own for run in line]
    is_certain = all(len(own) == 1 for own in ways.values())
    if not is_certain or any(asked.count(run.before + run.words + run.after) != 1 for run in runs):
        return content
    return content.mapped(lambda text: _painted(text, runs))


def _painted(text: str, runs: list[Coloured]) -> str:
    starts = [(text.find(run.before + run.words + run.after), run) for run in runs]
    for start, run in sorted(((at + len(run.before), run) for at, run in starts if at >= 0), reverse=True):
        painted = markup.written([markup.Text(run.words, colour=run.colour)])
        text = text[:start] + painted + text[start + len(run.words) :]
    return text
