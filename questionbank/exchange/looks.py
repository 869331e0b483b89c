"""What the formatting of words means, whether Word, a sheet or a web page set it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from questionbank.content import markup
from questionbank.content.latex import escaped

from .gathering import STRUCK_OUT, scripted

BLANK = "_____"
_ABOUT_THE_STRIKE = re.compile(
    r"[₹£€]|\b(?:Rs|rupees?|dollars?|prices?|discount|sale|struck|strike\w*|crossed out|cancell?ed)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Looks:
    bold: bool = False
    italic: bool = False
    underline: bool = False
    struck: bool = False
    overline: bool = False
    capitals: bool = False
    level: str = ""  # "^" if raised, "_" if lowered
    colour: str = ""  # one of markup's

    def of(self, words: str) -> list[markup.Inline]:
        """To be put in a line, which then goes through `as_seen`."""
        text = markup.Text(
            words.upper() if self.capitals else words, self.bold, self.italic, self.underline, self.colour
        )
        if self.struck:
            return [_Struck(text.text)]
        if self.overline and words.strip():
            return [markup.Maths(f"\\overline{{{''.join(map(escaped, text.text.strip()))}}}")]
        return scripted(text, self.level) if self.level else [text]


class _Struck(markup.Text):
    pass


def as_seen(line: Sequence[markup.Inline]) -> list[markup.Inline]:
    """Struck-out words go, unless the line may be about them, as with an old price. Underlined spaces are a blank.

    Colour goes too: `colours.py` puts back what a question speaks of.
    """
    line = [replace(own, colour="") if isinstance(own, markup.Text) and own.colour else own for own in line]
    standing = [inline for inline in line if not isinstance(inline, _Struck)]
    if len(standing) < len(line) and _ABOUT_THE_STRIKE.search(markup.prose(standing)):
        standing = [markup.Text(f"{STRUCK_OUT}{i.text}]") if isinstance(i, _Struck) else i for i in line]
    if not any(map(_is_underlined, standing)) or not markup.prose(standing).strip():
        return standing
    seen: list[markup.Inline] = []
    for is_underlined, together in groupby(standing, _is_underlined):
        run = list(together)
        words = markup.prose(run)
        is_blank = is_underlined and words.isspace() and (len(words) > 2 or "\t" in words)
        seen += [markup.Text(BLANK)] if is_blank else run
    return seen


def _is_underlined(inline: markup.Inline) -> bool:
    return isinstance(inline, markup.Text) and inline.underline
