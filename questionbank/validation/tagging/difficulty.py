"""Estimates of how hard a question is, and of the kind of thinking it asks for."""

import re
from collections.abc import Sequence

from questionbank.content.draft import Content, Format
from questionbank.validation.text.folding import flatten, fold, stem_set, stems

_HARD = stem_set("analyze evaluate assess calculate derive interpret synthesize justify critique prove")
_MEDIUM = stem_set("how why describe explain compare difference between among relationship cause effect")
_EASY = stem_set("is are was were what who when where which capital founded established year date name")
_DEMANDING = _HARD - stem_set("calculate evaluate") | stem_set("hence deduce verify predict infer except incorrect")
_TASKS = re.compile(
    r"\b(?:find|calculate|prove|show that|explain|draw|state|write|name|define|solve|determine|list|give|identify)\b|\?"
)
_NUMBER = re.compile(r"(?<![\d.^])(?!(?:1[5-9]|20)\d\d\b)\d+(?:\.\d+)?")
_WORD = re.compile(r"[^\W\d]{2}|^a$|[\u0900-\u097f]")
_PROPER_NAME = re.compile(r"(?<=[\w,] )[\"'“]?[A-Z][a-z]{2,}")
_CONDITIONS = re.compile(r"\b(?:if|when|such that|given that|then|also|respectively|while|after|but)\b")
# Words in a typical question of each format, and how far the format itself leans to hard.
_USUAL = {
    Format.MCQ: (13, -0.25),
    Format.MCQ_ASSERTION_REASON: (36, 0.45),
    Format.VERY_SHORT: (22, -0.3),
    Format.SHORT: (32, 0.15),
    Format.LONG: (50, 0.6),
    Format.CASE_STUDY: (130, 0.35),
}
_USUAL_SHORT_FORM = (12, -0.6)
MEDIUM_FROM, HARD_FROM = -0.2, 0.95

_BLOOM = [
    (level, re.compile(pattern))
    for level, pattern in (
        ("create", r"\b(?:design|compose|devise|formulate|invent an?|write an? (?:letter|story|essay|article|poem))\b"),
        ("evaluate", r"\b(?:justify|assess|critique|critically|do you agree|in your opinion|evaluate the (?!expr))"),
        ("analyse", r"\b(?:analy[sz]e|prove|show that|derive|deduce|infer|compare|interpret|assertion|predict)\b"),
        ("apply", r"\b(?:calculate|solve|find|compute|evaluate|simplify|determine|draw|construct|convert|balance)\b"),
        (
            "understand",
            r"\b(?:why|explain|describe|distinguish|differen\w+|reasons?|classify|means?|how(?! m))\b|کیوں|क्यों",
        ),
    )
]


def keyword_difficulty(content: Content) -> str:
    """The base rule: counts of hard, medium and easy words in the stem and options."""
    found = set(stems(" ".join([content.whole_text, *(content.options or {}).values()])))
    if len(found & _HARD) >= 3:
        return "hard"
    return "medium" if len(found & _MEDIUM) >= 2 or len(found & _EASY) < 3 else "easy"


def estimate_difficulty(content: Content) -> str:
    effort = effort_of(content)
    return "hard" if effort >= HARD_FROM else "medium" if effort >= MEDIUM_FROM else "easy"


def effort_of(content: Content) -> float:
    """Weighs the format, the marks, and the reading and steps that the question takes for its format."""
    text = fold(flatten(content.whole_text))
    words = stems(text)
    usual_length, effort = _USUAL.get(content.format, _USUAL_SHORT_FORM)
    effort += _between(-0.6, 0.9 * (_length(words) / usual_length - 1), 0.9)
    effort += _between(-0.4, 0.25 * ((content.marks or content.format.usual_marks) - content.format.usual_marks), 0.5)
    for_medium_words = 0.15 if len(_MEDIUM.intersection(words)) >= 2 else 0
    effort += 0.35 * min(2, len(_DEMANDING.intersection(words))) + for_medium_words
    if content.format not in (Format.CASE_STUDY, Format.LONG):  # these always have several steps
        effort += 0.15 * _between(0, len(_TASKS.findall(text)) - 1, 2)
        effort += 0.12 * min(2, len(_CONDITIONS.findall(text))) + 0.06 * min(4, len(_NUMBER.findall(text)))
    if content.options and content.format == Format.MCQ:
        option_length = sum(_length(option.split()) for option in content.options.values()) / len(content.options)
        effort += _between(0, 0.08 * (option_length - 2), 0.4)
        # Recall is harder when it asks for an exact figure, or about something that takes several names to pin down.
        if re.search(r"\d\d", content.answer) and not _NUMBER.search(text):
            effort += 0.45
        effort += 0.16 * min(4, len(_PROPER_NAME.findall(content.text)))
    return effort


def _length(words: Sequence[str]) -> int:
    """A formula falls into many figures, signs and single letters, and is no more to read for that."""
    return sum(_WORD.search(word) is not None for word in words)


def estimate_bloom_level(content: Content) -> str:
    text = fold(flatten(content.whole_text))
    if level := next((level for level, verbs in _BLOOM if verbs.search(text)), None):
        return level
    if content.format == Format.CASE_STUDY or len(_NUMBER.findall(text)) >= 2:
        return "apply"
    return "understand" if content.format in (Format.SHORT, Format.LONG) or _CONDITIONS.search(text) else "remember"


def _between(least: float, value: float, most: float) -> float:
    return max(least, min(value, most))
