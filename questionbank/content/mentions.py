"""Words by which a question points at a figure, a table or another question."""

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
COLOUR = re.compile(r"(?i)\b(?:in (?:red|orange|yellow|green|blue|purple|colou?r)|colou?red)\b|रंगीन|रंग में|رنگین|رنگ میں")
PLACEHOLDER = re.compile(r"\[(?:picture|image|figure|diagram)(?: \d{1,3})?\]", re.IGNORECASE)  # left by an export
_IS_NO_PICTURE = re.compile(r"\bdraw\b|sketch|figures? of speech|significant figures", re.IGNORECASE)
_CITED_NUMBER = re.compile(r"\(([1-5])\)")
_CITES_OPTIONS = re.compile(r"(?i)(?:both|either|neither|only|and|or|nor|is|are|correct|of|all|\([1-5]\)|[ ,&.])+")
ANOTHER_QUESTION = re.compile(
    r"\b(?:previous|preceding|above|(?:the|in|from|of|to|see) last) (?:question|problem|exercise)\b"
    r"|\b(?:in|of|from) (?:question|Q\.?|exercise) ?\d",
    re.IGNORECASE,
)


def missing_exhibit(text: str, *, has_picture: bool) -> str:
    """ "figure" or "table" if the text points at one that the question lacks. A picture may be either."""
    if has_picture or any(isinstance(block, markup.Table) for block in markup.parse(text)):
        return ""
    text = markup.without_code(text)
    return "figure" if FIGURE.search(text) else "table" if TABLE.search(text) else ""


def needs_a_figure(text: str) -> bool:
    """Whether the words point at a figure that is given, and not at one to be drawn."""
    return bool(FIGURE.search(text)) and not _IS_NO_PICTURE.search(text)


def cited_by_letter(option: str, stem: str) -> str:
    """Options print lettered, so "Both (1) and (2)" must become "Both (A) and (B)", unless the stem has a (1)."""
    if _CITED_NUMBER.search(stem) or re.search(r"(?m)^\W*1[.)]\s", stem) or not _CITES_OPTIONS.fullmatch(option):
        return option
    return _CITED_NUMBER.sub(lambda cited: f"({'ABCDE'[int(cited[1]) - 1]})", option)
