"""What the reader offers a reviewer in place of words that it doubts: their picture, or a second reader's words."""

from dataclasses import dataclass, field
from typing import Any

from questionbank.base.records import dump, load

from . import markup
from .draft import Content, Origin

OFFERS = "offers"  # their name among an origin's details. They are for the review screen, and are never exported
AS_PRINTED = "text"  # the type of a figure that stands for words. Its `alt` holds them
Rectangle = tuple[float, float, float, float]


@dataclass(frozen=True)
class Crop:
    """Lines of one field that stand together on a page. Lengths are points."""

    field: str  # "text", an option's letter, or a part's place counted from 1
    page: int
    corners: list[tuple[float, float]]  # on the page as it is displayed, clockwise from the text's top left
    width: float  # once it is upright
    height: float
    type_size: float
    blanks: list[Rectangle]  # in the upright crop: its label, and figures beside it


@dataclass
class Offers:
    crops: list[Crop] = field(default_factory=list)
    other_reading: Content | None = None
    other_reader: str = ""


def offers_in(details: dict[str, Any]) -> Offers:
    return load(Offers, details.get(OFFERS, {}))


def set_offers(origin: Origin, offers: Offers) -> None:
    origin.details = {**origin.details, OFFERS: dump(offers)}


def in_words(content: Content) -> Content:
    """For search and for finding duplicates: each picture that stands for words gives way to them."""
    crops = (figure for figure in content.figures if figure.type == AS_PRINTED and figure.alt)
    words = {crop.sha256: crop.alt for crop in crops if not crop.alt.endswith(" as printed")}  # that names it only
    if not words:
        return content
    changed = content.mapped(lambda text: markup.PICTURE.sub(lambda found: words.get(found["sha"], found[0]), text))
    changed.figures = [figure for figure in content.figures if figure.sha256 not in words]
    return changed
