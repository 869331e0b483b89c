"""The editor's fields for a question's second language. Each is named after the field that it translates."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import zip_longest

from questionbank.content import markup
from questionbank.content.draft import Content

PREFIX = "second_"
TRANSLATED = ("passage", "text", "left", "right", "accepted", "answer_text")  # and the options


def texts_by_field(content: Content) -> dict[str, str]:
    texts = {"passage": content.passage, "text": content.text, "answer_text": content.answer_text}
    texts |= {f"option_{letter}": text for letter, text in (content.options or {}).items()}
    texts |= {"accepted": "\n".join(content.accepted)}
    return texts | {side: "\n".join(pair[i] for pair in content.pairs) for i, side in enumerate(("left", "right"))}


def typed_words(data: Mapping[str, str], before: Content, letters: str, stored: Callable[[str, str], str]) -> Content:
    """`before` with the words of these fields. `stored` gives the markup for what was typed over an earlier text."""
    earlier = texts_by_field(before)

    def text(name: str) -> str:
        return stored(data[PREFIX + name], earlier.get(name, ""))

    options = {letter: text(f"option_{letter}") for letter in letters}
    left, right = text("left").splitlines(), text("right").splitlines()
    return replace(
        before,
        passage=text("passage"),
        text=text("text"),
        answer_text=text("answer_text"),
        options={letter: own for letter, own in options.items() if own} or None,
        accepted=[line for line in markup.lines_of(text("accepted")) if line.strip()],
        pairs=[pair for pair in zip_longest(left, right, fillvalue="") if any(pair)],
    )
