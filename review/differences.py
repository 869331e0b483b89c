"""Which words of two texts differ."""

import re
from difflib import SequenceMatcher

Marked = list[tuple[str, bool]]  # stretches of a text, each with whether the other text lacks it
_TOKEN = re.compile(r"\s+|[^\s.,;:?!()\[\]{}=+*/^<>-]+|.")
MOST_TOKENS = 3000


def differences(first: str, second: str) -> tuple[Marked, Marked]:
    left, right = _tokens(first), _tokens(second)
    folded = [[token.casefold().strip() for token in side] for side in (left, right)]
    steps = SequenceMatcher(None, folded[0], folded[1], autojunk=False).get_opcodes()
    return (
        [("".join(left[start:end]), tag != "equal") for tag, start, end, _, _ in steps if end > start],
        [("".join(right[start:end]), tag != "equal") for tag, _, _, start, end in steps if end > start],
    )


def _tokens(text: str) -> list[str]:
    """The end of a very long text is compared as one piece."""
    tokens = _TOKEN.findall(text)
    return [*tokens[:MOST_TOKENS], "".join(tokens[MOST_TOKENS:])] if len(tokens) > MOST_TOKENS else tokens
