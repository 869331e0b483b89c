"""What does not belong in a question: a chat assistant's asides, and the rubble of a badly read scan."""

import re
from collections.abc import Iterator, Sequence

from questionbank.content import markup
from questionbank.content.draft import Content

_ASIDE = re.compile(
    r"[(\[][^()\[\]]{0,80}?\b(?:actually\b|wait[,.!…]|let me \w+|let['’]s (?:re\w+|use)|correction:"
    r"|(?:context|fact|self|sanity)[- ]check|note to self|i (?:will|['’]ll) (?:use|assume|re\w+))"
    r"|\bas an AI\b|\bas of my (?:last|knowledge|training)|\bI apologi[sz]e for the (?:confusion|error|mistake)"
    r"|\b(?:wait|hmm|oops)[,.!…]+ (?:let me|let['’]s|actually|that['’]s (?:not|wrong)|I (?:made|think))"
    r"|\blet me (?:re-?(?:calculate|check|phrase|consider)|double-check|correct that)"
    r"|^(?:(?:sure|certainly)[,!.] )?here (?:is|are) (?:\w+ ){1,4}(?:MCQs|questions) (?:on|for|about|with)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"""["“][^"“”]*["”]|(?<!\w)['‘].*?['’](?!\w)""")
_SIGNS_OF_A_SCAN = [
    re.compile(pattern)
    for pattern in (
        r"[¢®©¥§¤¦«»]|\(@|\(€\)",  # a label or a speck, read as a symbol
        r"(?:^|\s)[~|!:;=>_—]+\s+[~|!:;=>_—.]+(?:\s|$)",
        r"[a-z,?:]\s+\d{1,3}[.,)}]\s+[\"‘“]?[A-Z][a-z]+ [a-z]",  # the next question's start
        r"\b\d{1,3}\.\s*[|\[]?\s*\([a-d]\).{0,12}\b\d{1,3}\.",  # a row of the key
        r"(?m)^[~|!:;.,\"-]\s+[A-Za-z]",
        r"(?m)^None of these \(\d\)$",
        r"(?m)\w [~|¦:;.‘’\]-]$",
        r"[:;.,]\?|[a-z]\? [a-z]",  # a question mark that was put on afterwards, or that others' words follow
        r"\((?:[a-d][yv]|dd|[<¢€])[ )]|(?<![(\w])[tfi][a-dh]\)",  # a label with a misread bracket
        r"(?m)\n.*\b\d{1,3}\.? [A-Z][a-z]+ .*\?$|\n.* [a-z]+\?$",  # an option that asks
        r"\b[a-z]{2,}[A-Z]{2,}[a-z]+\b|\b[A-Z][a-z]?[A-Z]{2}[a-z]{2,}[A-Z]",
    )
]
_LABEL = re.compile(r"(?:^|\s)\(([a-d])\)\s+(?!(?:and|or|only|both|is|are|nor)\b)[A-Za-z]{3}")
ENOUGH_SIGNS = 2
NEARBY, MANY_NEARBY = 15, 4  # questions each way, and how many of them


def debris_in(content: Content) -> Iterator[tuple[str, str]]:
    for field, text in (("text", content.text), ("answer_text", content.answer_text)):
        if aside := _ASIDE.search(_QUOTED.sub(" ", markup.without_code(text))):
            yield field, f"It holds what looks like a chat assistant's remark, at “{aside[0][:60]}”."
    if content.options and _signs_of_a_scan(content) >= ENOUGH_SIGNS:
        yield "text", "It looks like a badly read scan, with stray signs or pieces of other questions."


def among_rubble(contents: Sequence[Content]) -> list[int]:
    """The indexes of those that show no sign themselves, in a stretch of a file where many others do."""
    is_rubble = [bool(content.options) and _signs_of_a_scan(content) >= ENOUGH_SIGNS for content in contents]
    return [
        index
        for index, is_own in enumerate(is_rubble)
        if not is_own and sum(is_rubble[max(0, index - NEARBY) : index + NEARBY + 1]) >= MANY_NEARBY
    ]


def _signs_of_a_scan(content: Content) -> int:
    options = list((content.options or {}).values())
    whole = "\n".join(" ".join(text.split()) for text in (content.text, *options))
    if (
        "$" in whole or markup.FENCE in whole or "\\" in whole or re.search(r"(?m)^\|", content.text)
    ):  # maths, code and tables are full of signs
        return 0
    labels = "".join(_LABEL.findall(content.text))
    has_loose_labels = bool(labels) and not "abcd".startswith(labels)
    has_labelled_options = 0 < sum(bool(_LABEL.search(option)) for option in options) < len(options)
    return has_loose_labels + has_labelled_options + sum(bool(sign.search(whole)) for sign in _SIGNS_OF_A_SCAN)
