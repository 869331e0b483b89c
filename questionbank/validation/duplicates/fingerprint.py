"""A question reduced to what tells it from others: its words, numbers, signs, options and answer."""

import re
import textwrap
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise

from questionbank.content import markup, offers
from questionbank.content.draft import Content, Format
from questionbank.content.languages import in_second_language
from questionbank.content.mentions import PLACEHOLDER
from questionbank.validation.text.answers import answer_form, truth_of
from questionbank.validation.text.folding import LETTER, flatten, fold, stem
from questionbank.validation.text.vocabulary import FRAMING_WORDS, FUNCTION_WORDS, NEGATIONS, NUMBER_WORDS, SYNONYMS

SIGNS = frozenset("+−=<>≤≥≠^/√×÷±%∪∩∥⊥→*")
_TOKEN = re.compile(rf"{LETTER}+|\d+(?:\.\d+)?|[{re.escape(''.join(sorted(SIGNS)))}]")
_TIDYING = [  # a quick sign that it may apply, the pattern, and its replacement
    (re.compile(sign), re.compile(pattern), replacement)
    for sign, pattern, replacement in (
        (r"\d", r"^\s*(?:q(?:uestion)?\.?\s*\d{1,3}\s*[.):]?|\d{1,3}[.)])\s+", ""),  # a question number
        (r"n'?t\b", r"\bcan'?t\b|n't\b", " not"),
        (r"'s|one|no\.", r"'s\b|\bwhich one\b|\bone of the\b|\bno\.(?= ?(?:\d|of))", " "),
        (r"\d|\.[a-z]", r"(?<=\d)(?:st|nd|rd|th)\b|(?<=\d),(?=\d{3}\b|\d\d,\d{3})|(?<=\b[a-z])\.(?=[a-z]\b)", ""),
        # A minus sign, and not the hyphen of "x-axis", "COVID-19" or "five-year", nor a dash.
        ("-", r"(?<![a-z]{2})(?<!-)-(?=\s*(?:[\d(√πθαβ]|[a-z]\b(?!-[a-z]{2})|(?:sin|cos|tan|cot|sec|log)\b))", "−"),
        ("-", r"(?<=[a-z]{2})-(?=\d+[a-z])|(?<=\b[a-z])-$|(?<=\bab)-$", "−"),
        ("[/*]", r"(?<=[a-z]{3})/(?=[a-z]{3})|(?<![\w)])\*+(?=[a-z]{2})|(?<=[a-z]{2})\*+(?![\w(])", " "),
    )
]
_NAME = re.compile(r"(?<=[\w,] )[A-Z][A-Za-z]+|\b[A-Z]{2,}\b|(?<=['\"‘“])[A-Za-z]+(?=['\"’”])|^[A-Z][a-z]+(?= [A-Z])")
_ABOUT_OTHER_OPTIONS = re.compile(
    r"^(?:all|none|both|neither|either)\b(?:$| of | the above| above| these| are| \(?[a-d1-4i]+\)?(?: |,|$))"
    r"|^(?:only )?\(?[a-d]\)?(?: and | & |, ?)\(?[a-d]\b|^(?:true|false|yes|no|t|f)\W*$"
    r"|\b(?:assertion|reason)\b.*\b(?:true|false)"
    rf"|^\(?[ar]\)? is (?:true|false)|{fold('کوئی نہیں|یہ تمام|یہ سب|دونوں|कोई नहीं|सभी')}"
)
_PICKS_FROM_OPTIONS = re.compile(
    r"\b(?:following|these|below|among|given options|odd one|example of)\b|\bwhich (?:one )?(?:\w+ )?is (?:not|an?)\b"
    r"|\bwhich (?:\w+ )?(?:statement|sentence|pair)|\b(?:correct(?:ly)?|incorrect(?:ly)?|wrong(?:ly)?|misspel\w+)\b"
    rf"|{fold('ذیل|میں سے|درست|निम्न')}"
)
MOST_TERMS = 96


def tokens_of(folded: str) -> list[str]:
    for sign, pattern, replacement in _TIDYING:
        if sign.search(folded):
            folded = pattern.sub(replacement, folded)
    return [_token(token) for token in _TOKEN.findall(folded)]


@lru_cache(maxsize=200_000)
def _token(token: str) -> str:
    if token[0].isdigit():
        return token.rstrip("0").rstrip(".") if "." in token else token
    return NUMBER_WORDS.get(token) or stem(token)


def code_in(text: str) -> tuple[str, ...]:
    """Each code block to the last symbol and indent, without blank lines and the margin that its lines share."""
    blocks = ([line.rstrip() for line in block.printed_lines if line.strip()] for block in markup.code_blocks(text))
    return tuple(textwrap.dedent("\n".join(lines)) for lines in blocks)


@dataclass(frozen=True)
class Choice:
    """An option or an accepted answer."""

    text: str

    @cached_property
    def form(self) -> str:
        if code := code_in(self.text):
            return "\n".join([answer_form(markup.without_code(self.text)), *code])
        return self.text.strip() if "![" in self.text else answer_form(self.text)

    @cached_property
    def folded(self) -> str:
        return fold(flatten(self.text)).strip()

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        tokens = tokens_of(self.folded.replace("°", " degree "))
        return tuple([token for token in tokens if token not in FUNCTION_WORDS or token == "a"] or tokens)

    @cached_property
    def figures(self) -> tuple[str, ...]:
        return tuple(token for token in self.tokens if token[0].isdigit() or token in SIGNS)

    @property
    def says_little(self) -> bool:
        """ "None of these" or "True": sharing it is no sign that two questions are one."""
        return bool(_ABOUT_OTHER_OPTIONS.search(self.folded))


class Fingerprint:
    def __init__(self, content: Content) -> None:
        # A crop's words were doubted, so its picture still counts: two crops are never a certain copy.
        worded = offers.in_words(content)
        self.content = content = content if worded is content else replace(worded, figures=content.figures)
        own_text = content.whole_text[len(content.passage) :]
        pairs = sorted(f"{left} {right}" for left, right in content.pairs)
        self.text = PLACEHOLDER.sub(" ", flatten("\n".join([own_text, *pairs]))).strip()
        self.folded = fold(self.text)
        self.tokens = tokens_of(self.folded)
        self.figures = [token for token in self.tokens if token[0].isdigit() or token in SIGNS]
        self.sequence = [
            SYNONYMS.get(token, token)
            for token in self.tokens
            if token not in FUNCTION_WORDS and token not in FRAMING_WORDS and token not in SIGNS
        ]
        self.words = frozenset(self.sequence)
        self.options = [Choice(text) for text in (content.options or {}).values() if text.strip()]
        accepted = content.accepted
        if content.format == Format.TRUE_FALSE:
            accepted = [text if (truth := truth_of(text)) is None else str(truth) for text in accepted]
        self.answers = [Choice(text) for text in (content.answer, *accepted) if text.strip()]

    @cached_property
    def option_forms(self) -> frozenset[str]:
        return frozenset(option.form for option in self.options)

    @cached_property
    def figure_counts(self) -> Counter[str]:
        return Counter(self.figures)

    @cached_property
    def main_tokens(self) -> list[str]:
        return [token for token in self.tokens if token not in FUNCTION_WORDS]

    @cached_property
    def initials(self) -> str:
        return "".join(token[0] for token in self.main_tokens)

    @cached_property
    def joined_pairs(self) -> frozenset[str]:
        """Each two neighbours written as one word."""
        return frozenset(first + second for first, second in pairwise(self.tokens))

    @cached_property
    def negations(self) -> int:
        return sum(token in NEGATIONS for token in self.tokens)

    @cached_property
    def names(self) -> frozenset[str]:
        """Words that are capitalised or quoted."""
        return frozenset(
            SYNONYMS.get(word, word) for name in _NAME.findall(self.text) for word in tokens_of(fold(name))
        )

    @cached_property
    def picks_from_options(self) -> bool:
        """Whether the stem means nothing without its options, as "Which of these is prime?"."""
        return bool(self.options) and (not self.words or bool(_PICKS_FROM_OPTIONS.search(self.folded)))

    @cached_property
    def pictures(self) -> frozenset[str]:
        return frozenset(figure.sha256 for figure in self.content.question_figures())

    @cached_property
    def in_words(self) -> "Fingerprint":
        """Without its pictures. An option that was only a picture is known by its place."""
        bare = self.content.mapped(lambda text: PLACEHOLDER.sub("", markup.PICTURE.sub("", text)).strip())
        options = bare.options and {letter: text or f"picture {ord(letter)}" for letter, text in bare.options.items()}
        return Fingerprint(replace(bare, options=options, figures=[]))

    @cached_property
    def second(self) -> "Fingerprint | None":
        """In its second language."""
        return Fingerprint(in_second_language(self.content)) if self.content.translation else None

    @cached_property
    def code(self) -> tuple[str, ...]:
        return code_in(self.content.whole_text)

    @cached_property
    def passage_words(self) -> frozenset[str]:
        return frozenset(tokens_of(fold(flatten(self.content.passage))))

    @cached_property
    def part_keys(self) -> list[str]:
        return [answer_form(part.answer) for part in self.content.parts]

    @cached_property
    def terms(self) -> list[int]:
        """What the index files it under: hashes, the same in every process, of its words, answer and set of options."""
        words = list(dict.fromkeys(self.sequence or self.tokens))[:MOST_TERMS] or [self.folded]
        if self.answers and not self.answers[0].says_little:
            words += [SYNONYMS.get(token, token) for token in self.answers[0].tokens if token not in SIGNS][:2]
        if self.picks_from_options:
            words.append("\n".join(sorted(self.option_forms)))
        words += sorted(self.pictures)[:1]
        if self.content.passage:
            words.append(" ".join(sorted(self.passage_words)))
        own = {zlib.crc32(word.encode(errors="replace")) for word in words}
        return sorted(own.union(self.second.terms) if self.second else own)
