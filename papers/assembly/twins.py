"""Questions too alike to share a paper: the same words, or the same words around other numbers."""

import re
from dataclasses import dataclass
from itertools import filterfalse

from rapidfuzz import fuzz

from papers.blueprints.model import fold
from questionbank.content.draft import Content, Format
from questionbank.content.markup import code_blocks, plain

from .paper import Item

ALIKE = 88
ALIKE_WITH_THE_SAME_ANSWER = 72
ALIKE_AT_LENGTH, LONG_TEMPLATE = 78, 150  # from that many characters, a story may be retold with other nouns
MIN_TEMPLATE_WORDS = 6  # shorter stems are drills ("7 × 8 = ?"), which a test repeats with other numbers
MOST_TOLD_BESIDES = 12  # words
_SMALL_WORD = re.compile(
    "a|an|the|of|is|are|was|in|on|to|by|for|what|which|who|how|many|much|name|find|value|called|known|as|following"
    "|these|one|it|its|true|false|or|state|whether|fill|blank"
)
_GENERIC = re.compile(r"\b(following|these|choose|select|identify|pick|correct|odd one)\b")


@dataclass(frozen=True)
class Likeness:
    exact: tuple[str, frozenset[str]]
    template: str  # the stem's words without its numbers; blank for a drill
    options: str
    answer: str
    by_options: bool  # its options, not its stem, say what it asks
    asked: frozenset[str]  # the words, numbers and signs that matter in its stem
    answered: frozenset[str]  # and in its answer, if that is short
    is_a_claim: bool  # to be judged true or false


def likeness(content: Content) -> Likeness:
    text = plain(content.whole_text.removeprefix(content.passage)) + " ".join(map(" ".join, content.pairs))
    options = [] if content.format == Format.MCQ_ASSERTION_REASON else list((content.options or {}).values())
    for option in (content.options or {}).values() if not options else ():
        text = text.replace(plain(option), "")
    words = re.sub(r"\d+", " ", fold(text)).split()
    marks = [figure.sha256 for figure in content.question_figures()]
    marks += ["".join(plain(option).casefold().split()) for option in options]
    marks += [block.text for own in (content.whole_text, *options) for block in code_blocks(own)]
    return Likeness(
        exact=("".join((content.passage + text).casefold().split()), frozenset(marks)),
        template=" ".join(words) if len(words) >= MIN_TEMPLATE_WORDS else "",
        options=" ".join(sorted(fold(plain(option)) for option in options)),
        answer=fold(plain(content.answer)) if options else "",
        by_options=bool(options and _GENERIC.search(" ".join(words))),
        asked=_terms(text),
        answered=_terms(content.answer or next(iter(content.accepted), "")),
        is_a_claim=content.format == Format.TRUE_FALSE,
    )


def _terms(text: str) -> frozenset[str]:
    return frozenset(filterfalse(_SMALL_WORD.fullmatch, re.findall(r"[^\W_]+|[+×÷−]", plain(text).casefold())))


def gives_away(telling: Likeness, asking: Likeness) -> bool:
    """Whether one says little more than what the other asks, with an answer: "72 ÷ 9 = 18" beside "72 ÷ 9 = ___"."""
    if asking.is_a_claim or not asking.answered or len(asking.asked) < 2 or not asking.asked < telling.asked:
        return False
    more = telling.asked - asking.asked
    return (telling.is_a_claim and len(more) <= 3) or (asking.answered <= more and len(more) <= MOST_TOLD_BESIDES)


def are_twins(one: Likeness, other: Likeness) -> bool:
    if one.exact == other.exact:
        return True
    same_answer = bool(one.answer) and one.answer == other.answer
    if same_answer and fuzz.ratio(one.exact[0], other.exact[0]) >= ALIKE:
        return True
    if not one.template or not other.template:
        return False
    if one.by_options and other.by_options and not same_answer and fuzz.ratio(one.options, other.options) < ALIKE:
        return False
    is_long = min(len(one.template), len(other.template)) >= LONG_TEMPLATE
    cutoff = ALIKE_WITH_THE_SAME_ANSWER if same_answer else ALIKE_AT_LENGTH if is_long else ALIKE
    if fuzz.token_sort_ratio(one.template, other.template, score_cutoff=cutoff) == 0:
        return False
    # "The capital of France" and "The capital of Greece" read alike, and are two questions.
    other_facts = bool(one.answer and other.answer) and not same_answer and one.template != other.template
    return not (other_facts and not re.search(r"\d", one.answer + other.answer))


class Company:
    """The questions already in a paper, for asking whether another may join them."""

    def __init__(self, items: list[Item]) -> None:
        self.members = [(item, likeness(item.content)) for item in items if not item.is_gap]

    def add(self, item: Item) -> None:
        self.members.append((item, likeness(item.content)))

    def clash(self, item: Item) -> Item | None:
        """The member that keeps it out; or itself, if it cannot stand without a question of its source."""
        if item.leans_on_another and not item.by_hand:
            return item
        new, family = likeness(item.content), item.candidate.family
        for member, known in self.members:
            if item.candidate.is_practice and member.candidate.is_practice:
                if new.exact == known.exact:
                    return member
                continue
            if member.id == item.id or (family and family == member.candidate.family) or are_twins(new, known):
                return member
            if gives_away(known, new) or gives_away(new, known):
                return member
        return None
