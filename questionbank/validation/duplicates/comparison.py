"""Judges whether two questions are one. Only a certain copy is rejected; any doubt is a flag."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, Levenshtein

from questionbank.content.codes import DUPLICATE_QUESTION, KEY_CONFLICT, POSSIBLE_DUPLICATE
from questionbank.validation.text.embedding import Encoder
from questionbank.validation.text.vocabulary import CONTRASTS, FUNCTION_WORDS, QUALIFIERS

from .fingerprint import SIGNS, Choice, Fingerprint, code_in
from .notation import notation_differs

DUPLICATE_FROM, POSSIBLE_FROM = 0.9, 0.8
REWORDED_FROM = 0.5  # share of words in common, when the answer is the same too
EXTENDED_FROM = 0.4  # the same, when one question only adds words to the other
CONTAINED_FROM = 0.66  # share of the shorter question's words that the longer has
SAME_MEANING_FROM = 0.86  # cosine of the two stems, where the embedding model is there
PARTICULAR_STEM = 7  # words that matter
SAME_OPTION_FROM = 0.7
SAME_SPELLING_FROM = 84
DIRECTIONS = frozenset(("into", "to", "from", "than", "by"))


@dataclass(frozen=True)
class Likeness:
    code: str  # DUPLICATE_QUESTION, KEY_CONFLICT or POSSIBLE_DUPLICATE
    similarity: float


class Answers(Enum):
    SAME = auto()
    SAME_BUT_VAGUE = auto()  # both "None of these"
    OPPOSED = auto()  # one question's answer is a wrong option of the other
    UNRELATED = auto()  # neither question offers the other's answer
    UNKNOWN = auto()


def compare(a: Fingerprint, b: Fingerprint, encoder: Encoder | None = None) -> Likeness | None:
    """How two questions are alike, or None if they are different questions."""
    alike = _compare_in_one_language(a, b, encoder)
    if alike or not (a.content.translation or b.content.translation):
        return alike
    others = [(x, y) for x in (a, a.second) for y in (b, b.second) if x and y and (x is not a or y is not b)]
    alike = next(filter(None, (_compare_in_one_language(x, y, None) for x, y in others)), None)
    if alike and alike.code == DUPLICATE_QUESTION:  # each may have a language that the other lacks
        return Likeness(POSSIBLE_DUPLICATE, alike.similarity)
    return alike


def _compare_in_one_language(a: Fingerprint, b: Fingerprint, encoder: Encoder | None) -> Likeness | None:
    if a.pictures == b.pictures:
        return _compare_words(a, b, encoder)
    alike = _compare_words(a.in_words, b.in_words, encoder)
    if alike is None or not _may_be_one_picture(a, b, alike.code):
        return None
    return alike if alike.code == KEY_CONFLICT else Likeness(POSSIBLE_DUPLICATE, alike.similarity)


def _compare_words(a: Fingerprint, b: Fingerprint, encoder: Encoder | None) -> Likeness | None:
    if _plainly_differ(a, b):
        return None
    wording = _Wording(a, b)
    if wording.overlap < EXTENDED_FROM / 2 or wording.reversed:
        return None
    if not wording.equivalent and (wording.swaps_a_subject or _answers_are_far_apart(a, b)):
        return None  # as most candidates are, and judging their answers is the slowest step
    if a.words == b.words and notation_differs(a, b):
        return None
    answers = _answers(a, b)
    if wording.equivalent:
        code = _judge_same_stem(a, b, wording, answers)
    else:
        code = POSSIBLE_DUPLICATE if _is_reworded(a, b, wording, answers, encoder) else None
    if code == DUPLICATE_QUESTION and a.code != b.code:
        code = POSSIBLE_DUPLICATE  # one of them has its program as running text, where indents cannot be compared
    return Likeness(code, round(max(wording.similarity, wording.overlap * 0.99), 2)) if code else None


def _plainly_differ(a: Fingerprint, b: Fingerprint) -> bool:
    if a.negations != b.negations or _passages_differ(a, b):
        return True
    if a.code and b.code and a.code != b.code:
        return True  # one indent or symbol makes another program
    # Each has a number or sign that the other lacks.
    return a.figures != b.figures and bool(a.figure_counts - b.figure_counts and b.figure_counts - a.figure_counts)


def _may_be_one_picture(a: Fingerprint, b: Fingerprint, code: str) -> bool:
    """One picture cut from two files has two hashes, and a sheet loses it. But "Find x" suits any figure."""
    is_lost = not (a.pictures and b.pictures)
    is_particular = len(a.words) >= PARTICULAR_STEM
    if code == KEY_CONFLICT:
        return a.in_words.option_forms == b.in_words.option_forms and (is_lost or is_particular)
    has_one_answer = _answers(a.in_words, b.in_words) == Answers.SAME
    return code == DUPLICATE_QUESTION and (is_lost or is_particular or has_one_answer or bool(a.figures))


class _Wording:
    """How two stems differ."""

    def __init__(self, a: Fingerprint, b: Fingerprint) -> None:
        self.a, self.b = a, b
        self.only_a, self.only_b = _unmatched(a, b), _unmatched(b, a)
        shared = min(len(a.words) - len(self.only_a), len(b.words) - len(self.only_b))
        differing = len(self.only_a) + len(self.only_b)
        self.overlap = shared / (shared + differing) if shared + differing else float(self.similarity >= POSSIBLE_FROM)
        self.shared, self.contained = shared, shared / (min(len(a.words), len(b.words)) or 1)
        self.equivalent = not differing and a.figures == b.figures

    @property
    def similarity(self) -> float:
        """The plain measure: word overlap or edit distance, whichever is higher."""
        a, b = self.a.tokens, self.b.tokens
        jaccard = len(set(a) & set(b)) / (len(set(a) | set(b)) or 1)
        return max(jaccard, Levenshtein.normalized_similarity(" ".join(a), " ".join(b)))

    @property
    def reversed(self) -> bool:
        """ "From air to glass" against "from glass to air"."""
        targets_a, targets_b = (
            {pair for pair in pairwise(t for t in side.tokens if t not in ("a", "an", "the")) if pair[0] in DIRECTIONS}
            for side in (self.a, self.b)
        )
        shared = set(self.a.tokens) & set(self.b.tokens) - FUNCTION_WORDS
        return any(
            direction == other_direction and target in shared and other in shared
            for direction, target in targets_a - targets_b
            for other_direction, other in targets_b - targets_a
        )

    @property
    def verbatim(self) -> bool:
        """The same words and symbols in the same order, but for the framing."""
        a, b = self.a, self.b
        same_symbols = _symbols(a) == _symbols(b)
        return a.sequence == b.sequence and same_symbols and self.similarity >= DUPLICATE_FROM and not self.reframed

    @property
    def reframed(self) -> bool:
        """Each has small words that the other lacks: "who" for "when", or "is" for "was" in a test of grammar."""
        a, b = set(self.a.tokens), set(self.b.tokens)
        return bool(a - b and b - a)

    @property
    def is_one_swap(self) -> bool:
        """All is the same but one word: "an ace" for "a king"."""
        a, b = self.a.sequence, self.b.sequence
        return len(a) == len(b) and sum(x != y for x, y in zip(a, b, strict=True)) == 1

    @property
    def swaps_a_subject(self) -> bool:
        """Whether a name, symbol or one of a pair of opposites stands where the other question has another."""
        if (self.only_a | self.only_b) & QUALIFIERS or (self.only_a & CONTRASTS and self.only_b & CONTRASTS):
            return True
        named_a, named_b = (
            {word for word in only if word in side.names or len(word) == 1 or not word.isascii()}
            for only, side in ((self.only_a, self.a), (self.only_b, self.b))
        )
        return bool(named_a and named_b)


def _symbols(side: Fingerprint) -> str:
    """The brackets, primes and bars of a formula, which the tokens leave out."""
    return "".join(re.findall(r"[()\[\]|′]|(?<=\b\w)['!]", side.folded)) if SIGNS.intersection(side.figures) else ""


def _unmatched(a: Fingerprint, b: Fingerprint) -> set[str]:
    """The words of `a` that `b` has in no spelling, neither joined up, nor as initials."""
    missing, spare = set(a.words - b.words), b.words - a.words
    if not missing:
        return missing
    missing -= _shortened_in_other(a, b, spare)

    def is_in_other_form(word: str) -> bool:
        is_initials = len(word) > 1 and word in b.initials and word.upper() in a.text
        return word in b.joined_pairs or is_initials or any(_is_misspelling(word, other) for other in spare)

    return {word for word in missing if word[0].isdigit() or not is_in_other_form(word)}


def _shortened_in_other(a: Fingerprint, b: Fingerprint, spare: frozenset[str]) -> set[str]:
    """The words of `a` that one of the `spare` words of `b` stands for: two joined up, or several as initials."""
    found = set()
    if not spare.isdisjoint(a.joined_pairs):
        for first, second in pairwise(a.tokens):
            if first + second in spare and not first.isdigit():
                found |= {first, second}
    for short in spare & b.names:
        if len(short) > 1 and short.upper() in b.text and (start := a.initials.find(short)) >= 0:
            found.update(a.main_tokens[start : start + len(short)])
    return found


def _is_misspelling(word: str, other: str) -> bool:
    """Not "ethanol" for "ethanal": one changed letter is another thing, and a letter more or less is a slip."""
    if min(len(word), len(other)) < 5 or word[0] != other[0]:
        return False
    return (Indel.distance(word, other) == 1 or sorted(word) == sorted(other)) and fuzz.ratio(
        word, other
    ) >= SAME_SPELLING_FROM


def _passages_differ(a: Fingerprint, b: Fingerprint) -> bool:
    if not (a.content.passage or b.content.passage):
        return False
    differing = a.passage_words ^ b.passage_words
    if any(word[0].isdigit() for word in differing):
        return True
    return len(differing) > (1 - DUPLICATE_FROM) * len(a.passage_words | b.passage_words)


def _judge_same_stem(a: Fingerprint, b: Fingerprint, wording: _Wording, answers: Answers) -> str | None:
    pair = _SameStem(a, b, wording)
    if answers == Answers.OPPOSED:
        return pair.with_opposed_answers()
    if answers == Answers.UNRELATED:
        return pair.with_unrelated_answers()
    if answers == Answers.SAME:
        return pair.with_one_answer()
    return pair.with_no_telling_answer(answers)


class _SameStem:
    """Two questions with the same words. What their answers say decides the code, or None if they differ."""

    def __init__(self, a: Fingerprint, b: Fingerprint, wording: _Wording) -> None:
        self.a, self.b, self.wording = a, b, wording
        self.same_options = a.option_forms == b.option_forms
        self.picks_from_options = a.picks_from_options or b.picks_from_options
        self.is_certain = wording.verbatim and a.passage_words == b.passage_words and bool(a.options) == bool(b.options)

    @property
    def asks_another_thing(self) -> bool:
        return _asks_otherwise(self.a, self.b) or _transposed(self.a.sequence, self.b.sequence)

    def with_opposed_answers(self) -> str | None:
        a, b = self.a, self.b
        each_offers_both = self.same_options or (_offers(b, a.answers[0]) and _offers(a, b.answers[0]))
        if not each_offers_both and (self.picks_from_options or self.wording.reframed):
            return None
        return None if self.asks_another_thing or _symbols(a) != _symbols(b) else KEY_CONFLICT

    def with_unrelated_answers(self) -> str | None:
        first, second = self.a.answers[0], self.b.answers[0]
        if self.picks_from_options or not _same_kind(first, second) or self.asks_another_thing:
            return None
        are_plain_numbers = first.tokens == first.figures and second.tokens == second.figures
        return KEY_CONFLICT if are_plain_numbers and self.is_certain else POSSIBLE_DUPLICATE

    def with_one_answer(self) -> str:
        is_same_form = self.a.answers[0].form == self.b.answers[0].form
        is_sure = self.same_options or (not self.picks_from_options and is_same_form)
        return DUPLICATE_QUESTION if self.is_certain and is_sure else POSSIBLE_DUPLICATE

    def with_no_telling_answer(self, answers: Answers) -> str | None:
        a, b = self.a, self.b
        if a.options and b.options and not self.same_options:
            shared = len(a.option_forms & b.option_forms) / len(a.option_forms | b.option_forms)
            stem_says_all = not self.picks_from_options and answers == Answers.SAME_BUT_VAGUE
            return POSSIBLE_DUPLICATE if shared > 0.5 or stem_says_all else None
        if (self.picks_from_options and not self.same_options) or self.asks_another_thing:
            return None
        if not self.is_certain:
            return POSSIBLE_DUPLICATE
        part_keys_differ = any(x and y and x != y for x, y in zip(a.part_keys, b.part_keys, strict=False))
        return KEY_CONFLICT if part_keys_differ else DUPLICATE_QUESTION


_ASKING = {"who": "who", "whom": "who", "when": "when", "year": "when", "date": "when", "where": "where", "how": "how"}


def _asks_otherwise(a: Fingerprint, b: Fingerprint) -> bool:
    asked_a, asked_b = (set(re.findall("|".join(rf"\b{word}\b" for word in _ASKING), side.folded)) for side in (a, b))
    return bool(asked_a and asked_b and {_ASKING[w] for w in asked_a}.isdisjoint(_ASKING[w] for w in asked_b))


def _transposed(a: list[str], b: list[str]) -> bool:
    """Whether two words that are not neighbours have changed places."""
    places = [index for index, (x, y) in enumerate(zip(a, b, strict=False)) if x != y]
    return len(a) == len(b) and len(places) == 2 and places[1] - places[0] > 1


def _is_reworded(a: Fingerprint, b: Fingerprint, wording: _Wording, answers: Answers, encoder: Encoder | None) -> bool:
    if answers in (Answers.OPPOSED, Answers.UNRELATED):
        return False
    extended = not (wording.only_a and wording.only_b)
    if answers != Answers.SAME:
        other_options = bool(a.options and b.options) and a.option_forms != b.option_forms
        close = wording.overlap >= (POSSIBLE_FROM if extended else DUPLICATE_FROM)
        return close and _same_figures(a, b) and not other_options and not _asks_otherwise(a, b)
    if a.answers[0].figures and _is_same_number_by_chance(a, b, wording):
        return False
    if wording.overlap >= (EXTENDED_FROM if extended else REWORDED_FROM):
        return True
    # A rare answer is itself evidence, so a question that mostly stands inside the other will do.
    if not a.answers[0].figures and wording.shared >= 2 and wording.contained >= CONTAINED_FROM:
        return True
    return encoder is not None and encoder.similarity(a.text, b.text) >= SAME_MEANING_FROM


def _is_same_number_by_chance(a: Fingerprint, b: Fingerprint, wording: _Wording) -> bool:
    is_another_sum = bool(a.figures and b.figures) and (not _same_figures(a, b) or wording.is_one_swap)
    is_another_event = wording.is_one_swap and a.sequence[0] != b.sequence[0]  # of the same year
    return is_another_sum or is_another_event


def _same_figures(a: Fingerprint, b: Fingerprint) -> bool:
    """But for what may be a question number behind a heading, as in "Past paper: 4. What is"."""
    return a.figures == b.figures or any(
        one.figures[1:] == other.figures and re.match(r"\D{1,40}\d{1,3}[.)]\s", one.folded)
        for one, other in ((a, b), (b, a))
    )


def _answers(a: Fingerprint, b: Fingerprint) -> Answers:
    if not a.answers or not b.answers:
        return Answers.UNKNOWN
    first, second = a.answers[0], b.answers[0]
    vague = first.says_little or second.says_little
    if any(x.form == y.form for x in a.answers for y in b.answers) and not _only_case_differs(a, b):
        return Answers.SAME_BUT_VAGUE if vague and first.says_little else Answers.SAME
    alike = _closeness(first, second)
    rival = max(_nearest_wrong_option(first, b), _nearest_wrong_option(second, a))
    if alike >= SAME_OPTION_FROM and alike > rival:
        return Answers.SAME_BUT_VAGUE if vague else Answers.SAME
    if not a.options and not b.options:
        return Answers.OPPOSED
    return Answers.OPPOSED if rival >= SAME_OPTION_FROM and rival >= alike else Answers.UNRELATED


def _answers_are_far_apart(a: Fingerprint, b: Fingerprint) -> bool:
    """Then `_answers` can only find them opposed or unrelated."""
    if not a.answers or not b.answers or any(x.form == y.form for x in a.answers for y in b.answers):
        return False
    return _closeness(a.answers[0], b.answers[0]) < SAME_OPTION_FROM


def _nearest_wrong_option(answer: Choice, other: Fingerprint) -> float:
    wrong = (option for option in other.options if option.text != other.answers[0].text)
    return max((_closeness(answer, option) for option in wrong), default=0)


def _only_case_differs(a: Fingerprint, b: Fingerprint) -> bool:
    """ "TT" against "Tt", where both are on offer."""
    answer = a.answers[0].text.strip()
    return answer != b.answers[0].text.strip() and any(option.text.strip() == answer for option in b.options)


def _offers(question: Fingerprint, answer: Choice) -> bool:
    return answer.form in question.option_forms


def _closeness(x: Choice, y: Choice) -> float:
    """1 for the same answer; less for a spelling or a longer form of it; 0 if their numbers or signs differ."""
    if x.form == y.form:
        return 1
    if code_in(x.text) and code_in(y.text):
        return 0
    if x.says_little and y.says_little and x.folded.split()[:1] == y.folded.split()[:1] and len(x.tokens) < 4:
        return 0.9
    first, second = set(x.tokens), set(y.tokens)
    if not first or not second or (sorted(x.figures) != sorted(y.figures) and (x.figures and y.figures)):
        return 0
    if SIGNS.intersection(x.figures + y.figures) or len(x.figures) > 2:
        return 0.9 if x.tokens == y.tokens or (x.figures == y.figures and (first <= second or second <= first)) else 0
    return _closeness_of_words(first, second)


def _closeness_of_words(first: set[str], second: set[str]) -> float:
    shared = len(first & second)
    contained = 0.7 + 0.25 * shared / len(first | second) if shared == min(len(first), len(second)) else 0
    spelled = fuzz.ratio(" ".join(sorted(first)), " ".join(sorted(second))) / 100
    return max(contained, 0.95 * spelled if spelled >= 0.8 else 0)


def _same_kind(x: Choice, y: Choice) -> bool:
    """A year and a city answer different questions, though both follow "was founded in"."""
    return bool(x.figures) == bool(y.figures) and x.says_little == y.says_little
