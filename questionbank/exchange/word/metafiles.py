"""Windows metafiles (WMF, EMF) as PNG. No Python library draws them, so LibreOffice does, where it is installed."""

import io
from collections.abc import Iterable

from ..libreoffice import converted

DPI = 250
EDGE, PAPER = 3, 240  # the page's edge, in pixels, and any grey lighter than this, are not ink


def kind_of(data: bytes) -> str:
    is_wmf = data.startswith((b"\xd7\xcd\xc6\x9a", b"\x01\x00\x09\x00"))
    return "wmf" if is_wmf else "emf" if data[40:44] == b" EMF" else ""


def as_pictures(metafiles: Iterable[bytes]) -> dict[bytes, bytes]:
    """Those that could be drawn."""
    wanted = list(dict.fromkeys(metafiles))
    drawn = zip(wanted, converted([(data, kind_of(data)) for data in wanted], "pdf"), strict=True)
    return {data: picture for data, pdf in drawn if pdf and (picture := _trimmed(pdf))}


def _trimmed(pdf: bytes) -> bytes:
    from PIL import Image, ImageOps

    from questionbank.base.isolation import isolated
    from questionbank.extraction import render_page

    page, out = Image.open(io.BytesIO(isolated(render_page)(pdf, 1, dpi=DPI))).convert("RGB"), io.BytesIO()
    page = ImageOps.crop(page, EDGE)
    if ink := page.convert("L").point(lambda level: 255 if level < PAPER else 0).getbbox():
        ImageOps.expand(page.crop(ink), 4, "white").save(out, "PNG")
    return out.getvalue()
