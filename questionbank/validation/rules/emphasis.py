"""A question about its "underlined word", in which nothing is set apart."""

import re
from collections.abc import Iterator

from questionbank.content import markup
from questionbank.content.draft import Content

_THING = "(?:words?|phrases?|clauses?|digits?|letters?|parts?|portions?|sentences?|numbers?|idioms?|verbs?|nouns?)"
_COLOUR = "red|blue|green|colou?r"
_REFERS = re.compile(
    rf"\bthe (?:(?:underlined|italici[sz]ed|bold|highlighted|colou?red) {_THING}"
    rf"|{_THING} (?:(?:printed|written|shown|given) )?in (?:bold|italics|{_COLOUR})\b(?! [a-z]{{4}}))",
    re.IGNORECASE,
)
_SET_APART = re.compile(
    r"""\\(?:underline|textbf|textit|textcolor|mathbf)\{|!\[|["“‘]\w|\s'\w|\b[A-Z]{3,}\b|[_*]\w|<[ubi]>"""
)


def lost_emphasis(content: Content) -> Iterator[tuple[str, str]]:
    text = content.whole_text
    if (found := _REFERS.search(markup.without_code(text))) and not _SET_APART.search(text):
        yield "text", f"It speaks of “{found[0]}”, but nothing in it is set apart. Underline what is meant."
