"""Pages that the tests print through Typst, and then photograph badly."""

import io
from pathlib import Path

import cv2
import numpy as np
import pymupdf
import typst
from PIL import Image

from questionbank.content import render
from questionbank.extraction import InputFile

FONTS = Path(render.__file__).parent / "fonts"


def printed(*lines, height=190):
    """Each line is Typst markup."""
    fonts = '("Libertinus Serif", "Noto Sans Devanagari")'
    head = f"#set page(width: 595pt, height: {height}pt, margin: (x: 60pt, y: 24pt))\n#set text(12pt, font: {fonts})\n"
    source = head + "\n\n".join(lines)
    return typst.compile(source.encode(), font_paths=[str(FONTS)], ignore_system_fonts=True)


def pixels_of(pdf, page=0):
    pixels = pymupdf.open("pdf", pdf)[page].get_pixmap(dpi=170)
    return np.frombuffer(pixels.samples, np.uint8).reshape(pixels.height, pixels.width, 3).copy()


def saved(pixels, kind="PNG", name="photo", **how):
    Image.fromarray(pixels).save(stream := io.BytesIO(), kind, **how)
    return InputFile(f"{name}.{kind.lower()}", stream.getvalue())


def badly_photographed(pixels):
    """With its back showing through, half in shadow, and seen from below."""
    height, width = pixels.shape[:2]
    back = 255 - 0.13 * (255 - np.roll(pixels[:, ::-1], 25, axis=0))
    light = np.where(np.add.outer(np.arange(height), np.arange(width)) > 0.55 * width, 0.5, 0.9)
    shaded = (pixels * back / 255 * cv2.blur(light, (25, 25))[..., None]).astype(np.uint8)
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    seen = corners + np.float32([(70, 30), (-50, 5), (-5, -30), (10, -5)])
    return cv2.warpPerspective(
        shaded, cv2.getPerspectiveTransform(corners, seen), (width, height), borderValue=(40,) * 3
    )
