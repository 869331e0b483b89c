"""Judges whether two questions are one. Only a certain copy is rejected; any doubt is a flag."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, Levenshtein

from questionbank.validation.codes import DUPLICATE_QUESTION, KEY_CONFLICT, POSSIBLE_DUPLICATE
from questionbank.validation.text.embedding import Encoder
from questionbank.validation.text.vocabulary import CONTRASTS, FUNCTION_WORDS, QUALIFIERS

from .fingerprint import SIGNS, Choice, Fingerprint, code_in

DUPLICATE_FROM, POSSIBLE_FROM = 0.9, 0.8
REWORDED_FROM = 0.5  # share of words in common, when the answer is the same too
EXTENDED_FROM = 0.4  # the same, when one question only adds words to the other
CONTAINED_FROM = 0.66  # share of the shorter question's words that the longer has
SAME_MEANING_FROM = 0.86  # cosine of the two stems, where the embedding model is there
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
    if a.negations != b.negations or _passages_differ(a, b):
        return None
    if a.code and b.code and a.code != b.code:
        return None  # one indent or symbol makes another program
    if a.figures != b.figures and a.figure_counts - b.figure_counts and b.figure_counts - a.figure_counts:
        return None  # each has a number or sign that the other lacks
    wording = _Wording(a, b)
    if wording.overlap < EXTENDED_FROM / 2 or wording.reversed:
        return None
    answers = _answers(a, b)
    code = _judge_same_stem(a, b, wording, answers) if wording.equivalent else None
    if not wording.equivalent and _is_reworded(a, b, wording, answers, encoder):
        code = POSSIBLE_DUPLICATE
    if code == DUPLICATE_QUESTION and a.code != b.code:
        code = POSSIBLE_DUPLICATE  # one of them has its program as running text, where indents cannot be compared
    if code and a.pictures != b.pictures:
        # One picture cut from two files has two hashes, so all else being equal leaves a doubt.
        doubt = code == DUPLICATE_QUESTION and a.pictures and b.pictures and (answers == Answers.SAME or a.figures)
        code = POSSIBLE_DUPLICATE if doubt else None
    return Likeness(code, round(max(wording.similarity, wording.overlap * 0.99), 2)) if code else None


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
    joined_b = {first + second for first, second in pairwise(b.tokens)}
    for first, second in pairwise(a.tokens):
        if first + second in spare and not first.isdigit():
            missing -= {first, second}
    own = [token for token in a.tokens if token not in FUNCTION_WORDS]
    initials_a = "".join(token[0] for token in own)
    initials_b = "".join(token[0] for token in b.tokens if token not in FUNCTION_WORDS)
    for short in spare & b.names:
        if len(short) > 1 and short.upper() in b.text and (start := initials_a.find(short)) >= 0:
            missing -= set(own[start : start + len(short)])
    return {
        word
        for word in missing
        if word[0].isdigit()
        or not (
            word in joined_b
            or (len(word) > 1 and word in initials_b and word.upper() in a.text)
            or any(_is_misspelling(word, other) for other in spare)
        )
    }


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
    same_options = a.option_forms == b.option_forms
    picks = a.picks_from_options or b.picks_from_options
    certain = wording.verbatim and a.passage_words == b.passage_words and bool(a.options) == bool(b.options)
    if answers == Answers.OPPOSED:
        mutual = same_options or (_offers(b, a.answers[0]) and _offers(a, b.answers[0]))
        same_question = (
            (mutual or not (picks or wording.reframed)) and not _asks_otherwise(a, b) and _symbols(a) == _symbols(b)
        )
        return KEY_CONFLICT if same_question and not _transposed(a.sequence, b.sequence) else None
    if answers == Answers.UNRELATED:
        if (
            picks
            or not _same_kind(a.answers[0], b.answers[0])
            or _asks_otherwise(a, b)
            or _transposed(a.sequence, b.sequence)
        ):
            return None
        plain_numbers = all(side.answers[0].tokens == side.answers[0].figures for side in (a, b))
        return KEY_CONFLICT if plain_numbers and certain else POSSIBLE_DUPLICATE
    if answers == Answers.SAME:
        sure = same_options or (not picks and a.answers[0].form == b.answers[0].form)
        return DUPLICATE_QUESTION if certain and sure else POSSIBLE_DUPLICATE
    if a.options and b.options and not same_options:
        shared = len(a.option_forms & b.option_forms) / len(a.option_forms | b.option_forms)
        return POSSIBLE_DUPLICATE if shared > 0.5 or (not picks and answers == Answers.SAME_BUT_VAGUE) else None
    if (picks and not same_options) or _asks_otherwise(a, b) or _transposed(a.sequence, b.sequence):
        return None
    if certain and any(x and y and x != y for x, y in zip(a.part_keys, b.part_keys, strict=False)):
        return KEY_CONFLICT
    return DUPLICATE_QUESTION if certain else POSSIBLE_DUPLICATE


_ASKING = {"who": "who", "whom": "who", "when": "when", "year": "when", "date": "when", "where": "where", "how": "how"}


def _asks_otherwise(a: Fingerprint, b: Fingerprint) -> bool:
    asked_a, asked_b = (set(re.findall("|".join(rf"\b{word}\b" for word in _ASKING), side.folded)) for side in (a, b))
    return bool(asked_a and asked_b and {_ASKING[w] for w in asked_a}.isdisjoint(_ASKING[w] for w in asked_b))


def _transposed(a: list[str], b: list[str]) -> bool:
    """Whether two words that are not neighbours have changed places."""
    places = [index for index, (x, y) in enumerate(zip(a, b, strict=False)) if x != y]
    return len(a) == len(b) and len(places) == 2 and places[1] - places[0] > 1


def _is_reworded(a: Fingerprint, b: Fingerprint, wording: _Wording, answers: Answers, encoder: Encoder | None) -> bool:
    if answers in (Answers.OPPOSED, Answers.UNRELATED) or wording.swaps_a_subject:
        return False
    extended = not (wording.only_a and wording.only_b)
    if answers != Answers.SAME:
        other_options = bool(a.options and b.options) and a.option_forms != b.option_forms
        close = wording.overlap >= (POSSIBLE_FROM if extended else DUPLICATE_FROM)
        return close and _same_figures(a, b) and not other_options and not _asks_otherwise(a, b)
    if a.figures and b.figures and a.answers[0].figures and (not _same_figures(a, b) or wording.is_one_swap):
        return False  # another sum, which happens to come out the same
    if wording.is_one_swap and a.answers[0].figures and a.sequence[0] != b.sequence[0]:
        return False  # two things that happened in one year
    if wording.overlap >= (EXTENDED_FROM if extended else REWORDED_FROM):
        return True
    # A rare answer is itself evidence, so a question that mostly stands inside the other will do.
    if not a.answers[0].figures and wording.shared >= 2 and wording.contained >= CONTAINED_FROM:
        return True
    return encoder is not None and encoder.similarity(a.text, b.text) >= SAME_MEANING_FROM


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
    rivals = [_closeness(first, option) for option in b.options if option.text != second.text]
    rivals += [_closeness(second, option) for option in a.options if option.text != first.text]
    rival = max(rivals, default=0)
    if alike >= SAME_OPTION_FROM and alike > rival:
        return Answers.SAME_BUT_VAGUE if vague else Answers.SAME
    if not a.options and not b.options:
        return Answers.OPPOSED
    return Answers.OPPOSED if rival >= SAME_OPTION_FROM and rival >= alike else Answers.UNRELATED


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
    shared = len(first & second)
    contained = 0.7 + 0.25 * shared / len(first | second) if shared == min(len(first), len(second)) else 0
    spelled = fuzz.ratio(" ".join(sorted(first)), " ".join(sorted(second))) / 100
    return max(contained, 0.95 * spelled if spelled >= 0.8 else 0)


def _same_kind(x: Choice, y: Choice) -> bool:
    """A year and a city answer different questions, though both follow "was founded in"."""
    return bool(x.figures) == bool(y.figures) and x.says_little == y.says_little
