"""Shorthand and turns of phrase, rewritten in the plain words that the rest of the reader knows."""

import re
import unicodedata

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
    (r"\b(q|qn|qs|que|ques|no|nos|sec|ch|fig|ans)\.", r"\1 "),
    (r"\b(?:nos?|q\s*nos?)\s*[:-]?\s*(?=\d)|#\s*(?=\d)", " q "),
    (r"&|\+", " and "),
    (r"(?<=\d)\s*/\s*(?=q?\d)", " and "),
    (r"(?<=\d)\s*-\s*(?=(?:q|mcq|la|sa|vsa)?\s*\d)", " through "),
    (r"\b(\d+)(st|nd|rd|th)\b", r"\1°"),
    (r"(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])", " "),
    (r"\(or\)", " alternative "),
    (r"->|→|=>", " to "),
]
_ONE = r"(?:(?:q|qn|ques|question|mcq|vsa|sa|la)\s+)+\d+"
_HEDGE = r"(?:(?:too|very|quite|almost|nearly|exactly|just|basically)\s+)*"
_IDIOMS = [
    (r"(?<=\d)\s+n\s+", " and "),
    # Of two questions that are alike, one goes: the later of a pair, or the one that is said to repeat the other.
    (
        rf"{_ONE}\s+and\s+({_ONE}|\d+)\s+(?:are|look|seem)\s+{_HEDGE}(?:the same|same|similar|alike|duplicates)"
        r"(?!\s+(?:as|to)\b)(?:\s+question)?(?:[\s,.;]+(?:so\s+|please\s+)*(?:replace|change)\s+one(?: of them)?\b)?",
        r"\1 is repeated",
    ),
    (
        rf"\b(?:(?:is|are|looks|seems)\s+{_HEDGE}(?:an? (?:repeat|duplicate|copy) of|similar to|(?:the )?same as)"
        rf"|repeats|duplicates)\s+(?:{_ONE}|\d+|(?:in |one in )?(?:the )?(?:last|previous)(?: [a-z]+){{1,2}})",
        "is repeated",
    ),
    (r"\b(?:can|could|may) (?:i|we) have\b", "want"),
    (r"\b(?:beyond|above) (?:my|our|the|their) (?:students|class|children|level)(?: level)?\b", "too hard"),
    (r"\b(?:can|will) not (?:be able to )?(?:solve|do|attempt|manage)\b ([^.;,]+)", r"\1 is too hard"),
    (r"\b(?:will|may|might|would) find ([^.;,]+?) (?:too |very )?(hard|difficult|tough|easy)\b", r"\1 is too \2"),
    (r"\b(?:have |has |had )?already (?:seen|done|did|solved|asked|practised|know)\b", "already seen"),
    (r"\b(?:take|leave|throw) ([^.;,]{1,40}?) out\b(?! of)", r"remove \1"),
    (r"\btone ([^.;,]{1,30}?) down\b", r"simplify \1"),
    (rf"(^|[.;\n])\s*((?:in\s+)?section\s+\w)\s*,\s*(?={_ONE})", r"\1 \2 "),
    (r"\b(mcq|objective|answer|study|reason) section\b(?! [a-h]\b)", r"\1"),
    (rf"({_ONE} (?:is|are|be)) too much\b", r"\1 too hard"),
    (r"\bon the (hard|tough|difficult|easy|simple)(?:er)? side\b", r"too \1"),
    (r"\bon the easier side\b", "too easy"),
    (r"\b(?:shift|move) (?:some )?(?:weight|weightage|marks) from ([^.;]+?) to ([^.;,]+)", r"fewer \1, more \2"),
    (
        r"(?<!not )\bso (?=(?:please |kindly |pls )?(?:replace|change|remove|drop|make|give"
        r"|leave|do|no|keep|skip)\b)",
        ", ",
    ),
    (
        r"\b(?:just |only )?(?:a few|some|two|three|four|\d|the following|these)"
        r" (?:small )?(?:changes|things|points) ?[:-]",
        "",
    ),
    (r"\bas it is (?!and\b|but\b)(?=[a-z])", "because it is "),
    (
        r"\b(easy|simple|basic|hard|difficult|tough) for (?![^.;,]*\b(?:section|q|mcq|marks?)\b)[^.;,]+?"
        r"(?=[.;,]|$| so | and | but )",
        r"\1",
    ),
    (r"(?<=[a-z]) ?, ?(?=which\b)| (?=which (?:we|i|is not|has not)\b)", ", "),
    (rf"({_ONE}) ?\(([^()]{{3,60}})\)(?: and)?", r"\1, \1 \2, "),  # "replace Q4 (too easy)"
    (rf"(^|, +)({_ONE}), \2 ", r"\1\2 "),
    (r"(?<!\d)(?<!\d )\s-+\s|\((?! ?(?:\d|q\b))", ", "),
]


def plain_words(text: str) -> str:
    if re.match(r"\s*1[.)]\s(?s:.*)\s2[.)]\s", text):  # a numbered list, whose numbers name no question
        text = re.sub(r"(?m)^\s*\d[.)]\s|\s\d\)\s|(?<![Qq.,] )(?<=\s)\d\.\s(?=[A-Za-z])", "\n", text)
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text).casefold())
    for pattern, replacement in (*_SHORTHAND, *_IDIOMS):
        text = re.sub(pattern, replacement, text)
    return text
