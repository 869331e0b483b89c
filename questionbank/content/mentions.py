"""Words by which a question points at a figure or a table."""

import re

from . import markup

FIGURE = re.compile(
    r"\b(?:(?:given|following|adjoining|adjacent|above|below) (?:fig(?:ure)?|diagram|graph|picture|image|map|circuit)"
    r"|(?:figure|diagram|graph|picture|image|map)s? (?:given|shown|above|below|shows?)\b(?! by)"
    r"|(?:shown|given) in (?:the )?(?:fig|diagram|graph|picture)|in (?:the )?fig(?:ure\b|\.)|as shown\b)",
    re.IGNORECASE,
)
TABLE = re.compile(
    r"\b(?:(?:following|given|above) (?:frequency )?table|table (?:given|shown|above|below|shows))\b", re.IGNORECASE
)


def missing_exhibit(text: str, *, has_picture: bool) -> str:
    """ "figure" or "table" if the text points at one that the question lacks. A picture may be either."""
    if has_picture or any(isinstance(block, markup.Table) for block in markup.parse(text)):
        return ""
    text = markup.without_code(text)
    return "figure" if FIGURE.search(text) else "table" if TABLE.search(text) else ""
