"""Notices a question whose answer changes with time."""

import re

from questionbank.content.draft import Content
from questionbank.validation.text.folding import fold

_OFFICE = (
    r"(?:president|(?:prime|chief|foreign|finance|federal|interior) minister|minister|chief (?:justice|of|election)"
    r"|governor|secretary|chair(?:man|person|woman)|speaker|ambassador|ceo|captain|coach|mayor|director|king|queen"
    r"|chancellor|pope|(?:army|air|naval) chief|attorney general|high commissioner|opposition leader|champions?)\b"
)
_STANDING = (
    r"(?:population|(?:literacy|growth|inflation|exchange|interest|policy|repo) rate|gdp|ranking|record|holder"
    r"|head of|leader|members? (?:states|countries)|government)\b"
)
_CHANGES = re.compile(
    rf"""\b(?:current|present|incumbent|sitting|reigning)\ (?:[\w'-]+\ ){{0,2}}(?:{_OFFICE.replace(" ", "[ ]")})
    | \bcurrent\ (?:{_STANDING.replace(" ", "[ ]")})
    | \bwho\ is\ (?:the\ )?(?!first|known|called|considered|regarded|only|constitutional|ex)(?:[\w'-]+\ ){{0,2}}
      (?:{_OFFICE.replace(" ", "[ ]")})
    | \b(?:currently|presently|nowadays|at\ present(?!,?\ (?:the\ )?(?:age|father|mother))|as\ of\ (?:now|today))\b
    | \b(?:the\ (?:latest|newest|most\ recent)|(?:has|have)\ recently|(?:who|which\ \w+)\ recently)\b
    | {fold("موجودہ|حال ہی میں").replace(" ", "[ ]")} | वर्तमान\ (?!काल)""",
    re.VERBOSE,
)
LONGEST_FACT = 240  # characters; a longer stem is a story or a word problem, with its own "now"
_WORD_PROBLEM = re.compile(r"\b(?:years? (?:old|ago|hence|older|younger)|ages?|tense|sentence)\b")
_FIXED_IN_TIME = re.compile(r"\b(?:as of|in|during) (?:\w+ ){0,2}(?:19|20)\d\d\b")


def changes_with_time(content: Content) -> bool:
    """True of "Who is the current Chief Justice?", and not of electric current or of a question that names its year."""
    if len(content.text) > LONGEST_FACT or content.passage:
        return False
    text = " ".join(fold(content.text).split())
    return bool(_CHANGES.search(text)) and not _WORD_PROBLEM.search(text) and not _FIXED_IN_TIME.search(text)
