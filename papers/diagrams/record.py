"""A question's diagram as SVG: in the keys of a paper's JSON, and as an address for a page."""

import base64
import io
import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any
from xml.sax.saxutils import escape

from questionbank.content.draft import Content, Figure

from .drawing import CannotBeDrawn, draw, read_spec


def diagram_json(content: Content, picture_bytes: Callable[[str], bytes]) -> dict[str, Any]:
    """Of its first figure. One that came as a picture is wrapped in an SVG."""
    if not (figures := content.question_figures()):
        blanks = dict.fromkeys(("diagram_type", "diagram_svg_base64", "diagram_description", "diagram_elements"))
        return {"has_diagram": False, **blanks}
    figure = figures[0]
    description = figure.alt or "A figure from the question's source."
    try:
        drawing = draw(read_spec(figure.spec or {}))
        svg, elements = drawing.svg, drawing.elements
    except CannotBeDrawn:
        svg, elements = _wrapped(figure, picture_bytes(figure.sha256), description), []
    return {
        "has_diagram": True,
        "diagram_type": figure.type,
        "diagram_svg_base64": base64.b64encode(svg.encode()).decode(),
        "diagram_description": description,
        "diagram_elements": elements,
    }


def svg_url(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def svg_urls(figures: Iterable[Figure]) -> dict[str, str]:
    """For each figure that was drawn here, by its hash."""
    urls = {figure.sha256: _url_of(json.dumps(figure.spec)) for figure in figures if figure.spec}
    return {sha256: url for sha256, url in urls.items() if url}


@lru_cache(maxsize=256)
def _url_of(spec: str) -> str:
    try:
        return svg_url(draw(read_spec(json.loads(spec))).svg)
    except CannotBeDrawn:
        return ""


def _wrapped(figure: Figure, data: bytes, description: str) -> str:
    from PIL import Image

    with Image.open(io.BytesIO(data)) as image:
        (width, height), media_type = image.size, image.get_format_mimetype()
    printed = f' width="{figure.width_pt:g}pt"' if figure.width_pt else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img"{printed} viewBox="0 0 {width} {height}">'
        f'<title>{escape(description)}</title><image width="{width}" height="{height}" '
        f'href="data:{media_type};base64,{base64.b64encode(data).decode()}"/></svg>'
    )
