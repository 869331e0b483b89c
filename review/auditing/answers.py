"""What a solver may see of a question, and how their answer compares with its key."""

import hashlib
import json
import re
from dataclasses import replace

from questionbank.content import markup
from questionbank.content.draft import LETTERS, Content, Format
from questionbank.content.record import content_hash
from questionbank.validation.text.answers import option_meant, same_answer, truth_of

_STYLE = re.compile(r"\\(?:textbf|textit|underline)\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_TICKS = re.compile(r"\s*[✓✔☑✅]\ufe0f?")


def blinded(content: Content) -> Content:
    """The question without its key, its explanation and their pictures, or any mark that sets one option apart."""
    bare = _without_answers(content)
    shown, placed = bare.pictures(), content.pictures()
    figures = [replace(f, spec=None) for f in content.figures if f.sha256 in shown or f.sha256 not in placed]
    return replace(bare, figures=figures)


def blind_hash(content: Content) -> str:
    """An answer holds for as long as this stays the same."""
    return content_hash(blinded(content))


def _without_answers(content: Content) -> Content:
    return replace(
        content,
        key=None,
        answer_text="",
        accepted=[],
        options=content.options and {letter: _unmarked(text) for letter, text in content.options.items()},
        pairs=list(zip((left for left, _ in content.pairs), _shuffled(content), strict=True)),
        parts=[_without_answers(part) for part in content.parts],
    )


def _unmarked(text: str) -> str:
    while (plainer := _STYLE.sub(r"\1", text)) != text:
        text = plainer
    return _TICKS.sub("", text)


def _shuffled(content: Content) -> list[str]:
    """The right column in an order that owes nothing to the pairing."""
    return sorted((right for _, right in content.pairs), key=lambda text: hashlib.sha256(text.encode()).digest())


def as_printed(content: Content) -> Content:
    """With its answers, but with a MATCH's right column in the order that `key_of` refers to."""
    return replace(content, pairs=_without_answers(content).pairs, parts=[as_printed(part) for part in content.parts])


def key_of(content: Content) -> str:
    """The key on one line. Blank for a written question, whose model answer is its key."""
    if content.pairs:
        rights = _shuffled(content)
        return ", ".join(
            f"{n}-{LETTERS[rights.index(pair[1]) % 26].lower()}" for n, pair in enumerate(content.pairs, 1)
        )
    if own := content.key or " or ".join(content.accepted):
        return " ".join(own.split())
    return "; ".join(f"{_name(part)} {key}".strip() for part in content.parts if (key := key_of(part)))


def explanation_of(content: Content) -> str:
    parts = (markup.joined(_name(part), text).strip() for part in content.parts if (text := explanation_of(part)))
    return "\n".join(filter(None, [content.answer_text, *parts]))


def _name(part: Content) -> str:
    return f"OR {part.label}" if part.alternative else part.label


def is_objective(content: Content) -> bool:
    """Whether a machine can tell if an answer is the key."""
    return not content.parts and (bool(content.options) or content.format.is_short_form)


def tidy_answer(content: Content, answer: str) -> str:
    """An option's letter, however the option was named; anything else as it was given."""
    return option_meant(answer, content.options or {}) or answer.strip()


def agree(content: Content, first: str, second: str) -> bool:
    if content.format == Format.TRUE_FALSE and truth_of(first) is not None:
        return truth_of(first) == truth_of(second)
    if content.pairs:
        return sorted(_matches(first)) == sorted(_matches(second))
    both_accepted = bool(content.accepted) and is_key(content, first) and is_key(content, second)
    return both_accepted or same_answer(tidy_answer(content, first), tidy_answer(content, second))


def is_key(content: Content, answer: str) -> bool:
    """Numbers compare by value, against every accepted form."""
    forms = [key_of(content)] if content.pairs else [content.key or "", *content.accepted]
    return any(agree(replace(content, accepted=[]), answer, form) for form in forms if form)


def _matches(answer: str) -> list[tuple[str, str]]:
    return re.findall(r"(\d+)\W*([a-z])\b", answer.lower())


def round_hash(answers: list[tuple[str, str, str]]) -> str:
    """Of each (blind hash, answer, reasoning) of a round."""
    return hashlib.sha256(json.dumps(sorted(answers)).encode()).hexdigest()
