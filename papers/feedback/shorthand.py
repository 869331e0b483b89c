"""Shorthand, rewritten in the plain words that the rest of the reader knows."""

import re
import unicodedata

from .idioms import IDIOMS

_SHORTHAND = [
    (r"[’`´]", "'"),
    (r"[–—−]", "-"),
    (r"\b(?:can'?t|cannot)\b", "can not"),
    (r"\bwon'?t\b", "will not"),
    (r"\b(do|does|did|is|are|was|were|should|has|have|must|need|would|could)n'?t\b", r"\1 not"),
    (r"\b(i|we)'?d like\b", "would like"),
    (r"\b(it|that|there)'s\b", r"\1 is"),
    (r"'re\b", " are"),
    (r"'(?:s|d|ll|m|ve)\b|'", ""),
    (r"\b(q|qn|qno|qs|que|ques|no|nos|sec|ch|fig|ans)\.", r"\1 "),
    (r"\b(?:nos?|q\s*nos?)\s*[:-]?\s*(?=\d)|#\s*(?=\d)", " q "),
    (r"&|\+", " and "),
    (r"(?<=\d)\s*/\s*(?=q?\d)", " and "),
    (r"(?<=\d)\s*-\s*(?=(?:q|mcq|la|sa|vsa)?\s*\d)", " through "),
    (r"\b(\d+)(st|nd|rd|th)\b", r"\1°"),
    (r"(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])", " "),
    (r"\(or\)", " alternative "),
    (r"->|→|=>", " to "),
]


def plain_words(text: str) -> str:
    if re.match(r"\s*1[.)]\s(?s:.*)\s2[.)]\s", text):  # a numbered list, whose numbers name no question
        text = re.sub(r"(?m)^\s*\d[.)]\s|\s\d\)\s|(?<![Qq.,] )(?<=\s)\d\.\s(?=[A-Za-z])", "\n", text)
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text).casefold())
    for pattern, replacement in (*_SHORTHAND, *IDIOMS):
        text = re.sub(pattern, replacement, text)
    return text
