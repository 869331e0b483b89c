"""Simulated students fill in a printed sheet, and simulated copiers, scanners and phones spoil it."""

import cv2
import numpy as np
import pymupdf

from papers.marking.sheet import lay_out
from papers.rendering.answer_sheet import draw_sheet

SCALE = 200 / 72
ODD_MARKS = ("double", "rubbed_out", "tick", "cross", "faint", "crossed_out", "ringed")


def mock_sheet(count=100, letters="ABCD", sets="ABCD", identity=1234567):
    sheet = lay_out([("question", n) for n in range(1, count + 1)], letters, sets, identity)
    heading = ["Hill Academy", "Mock Test 4", "PPSC General Knowledge"]
    return sheet, draw_sheet(sheet, heading, {n: str(n) for n in range(1, count + 1)})


def printed(pdf, page=1):
    drawn = pymupdf.open(stream=pdf)[page - 1].get_pixmap(dpi=200, colorspace=pymupdf.csGRAY)
    return np.frombuffer(drawn.samples, np.uint8).reshape(drawn.height, drawn.width).copy()


class Student:
    """Has one pen or pencil, and either shades a circle or scribbles in it."""

    def __init__(self, blank, sheet, chance, page=1, pencil=False):
        self.picture, self.chance = blank.copy(), chance
        self.bubbles = {(b.field, b.index, b.value): b for b in sheet.bubbles if b.page == page}
        self.darkness = chance.uniform(0.5, 0.7) if pencil else chance.uniform(0.72, 0.92)
        self.grain, self.scribbles = 0.18 if pencil else 0.05, chance.random() < 0.5

    def _draw(self, bubble, shape, darkness):
        x, y, reach = round(bubble.x * SCALE), round(bubble.y * SCALE), 40
        mask = np.zeros((2 * reach + 1,) * 2, np.uint8)
        radius = bubble.r * SCALE
        shape(mask, lambda across, down: (round(reach + across * radius), round(reach + down * radius)), radius)
        ink = (mask / 255 * darkness * self.chance.normal(1, self.grain, mask.shape)).clip(0, 1)
        spot = self.picture[y - reach : y + reach + 1, x - reach : x + reach + 1]
        spot[:] = spot * (1 - ink)

    def _strokes(self, bubble, *lines):
        def shape(mask, at, radius):
            for line in lines:
                cv2.polylines(mask, [np.array([at(*point) for point in line])], False, 255, width, cv2.LINE_AA)

        width = int(self.chance.integers(2, 4))
        self._draw(bubble, shape, self.darkness)

    def fill(self, field, index, value, strength=1.0):
        chance = self.chance
        across, down = chance.normal(0, 0.07, 2)

        def shape(mask, at, radius):
            size = chance.uniform(0.8, 1.12, 2)
            if not self.scribbles:
                axes = (round(size[0] * radius), round(size[1] * radius))
                cv2.ellipse(mask, at(across, down), axes, chance.uniform(0, 180), 0, 360, 255, -1, cv2.LINE_AA)
                return
            heights = np.linspace(-0.9, 0.9, chance.integers(14, 20))
            points = [
                at(across + (-1) ** n * size[0] * np.sqrt(1 - h * h), down + size[1] * h) for n, h in enumerate(heights)
            ]
            cv2.polylines(mask, [np.array(points)], False, 255, 3, cv2.LINE_AA)

        self._draw(self.bubbles[field, index, value], shape, self.darkness * strength * chance.uniform(0.88, 1.08))

    def writes(self, roll, set_name=None, answers=None):
        for place, digit in enumerate(roll, 1):
            if digit != " ":
                self.fill("roll", place, digit)
        if set_name:
            self.fill("set", 1, set_name)
        for number, letter in (answers or {}).items():
            if letter:
                self.fill("question", number, letter)
        return self

    def marks_oddly(self, kind, number, letter, other):
        bubble = self.bubbles["question", number, letter]
        if kind in ("double", "rubbed_out", "crossed_out"):
            self.fill("question", number, letter)
        if kind in ("double", "rubbed_out"):
            self.fill("question", number, other, 1 if kind == "double" else self.chance.uniform(0.25, 0.4))
        elif kind == "faint":
            self.fill("question", number, letter, self.chance.uniform(0.25, 0.42))
        elif kind == "tick":
            self._strokes(bubble, [(-0.7, 0), (-0.2, 0.55), (1.2, -1.1)])
        elif kind in ("ringed", "traced"):
            size = 1.4 if kind == "ringed" else 1.08
            self._strokes(bubble, [(size * np.cos(turn), size * np.sin(turn)) for turn in np.linspace(0, 6.3, 20)])
        else:
            arm = 0.9 if kind == "cross" else 1.5
            self._strokes(bubble, [(-arm, -arm), (arm, arm)], [(-arm, arm), (arm, -arm)])
        return self


def _noisy(picture, chance, amount):
    noise = chance.standard_normal(picture.shape, np.float32) * amount
    return (picture + noise).clip(0, 255).astype(np.uint8)


def _moved(picture, chance, degrees, scale):
    height, width = picture.shape
    transform = cv2.getRotationMatrix2D((width / 2, height / 2), chance.uniform(-degrees, degrees), scale)
    transform[:, 2] += chance.uniform(-15, 15, 2)
    return cv2.warpAffine(picture, transform, (width, height), borderValue=255)


def photocopied(blank, chance):
    """Lines grow or thin, and the toner leaves specks. Students fill in the copy."""
    soft = cv2.GaussianBlur(blank, (0, 0), chance.uniform(0.6, 1.2)).astype(np.float32)
    copy = ((soft - chance.uniform(125, 175)) * 3 + 128).clip(chance.uniform(10, 70), 255).astype(np.uint8)
    for _ in range(chance.integers(100, 900)):
        cv2.circle(copy, (int(chance.integers(copy.shape[1])), int(chance.integers(copy.shape[0]))), 1, 70, -1)
    return copy


def scanned(picture, chance):
    """Printed to fit the page, fed askew and either way up, at 100 to 200 dpi."""
    picture = _moved(picture, chance, 2, chance.uniform(0.88, 0.98))
    share = chance.choice([0.5, 0.75, 1.0])
    picture = cv2.resize(cv2.GaussianBlur(picture, (0, 0), 0.8), None, fx=share, fy=share, interpolation=cv2.INTER_AREA)
    picture = 255 * (picture.astype(np.float32) / 255) ** chance.uniform(0.85, 1.3) * chance.uniform(0.9, 1.03)
    return np.rot90(_noisy(picture, chance, 3), chance.choice([0, 2]))


def photographed(picture, chance, long_side=None):
    """A bent page on a desk, at an angle, in uneven light and under the shadow of the phone."""
    height, width = picture.shape
    down, across = np.mgrid[:height, :width].astype(np.float32)
    bend = chance.uniform(-5, 5, 2).astype(np.float32) * SCALE
    across, down = across + bend[0] * np.sin(np.pi * down / height), down + bend[1] * np.sin(np.pi * across / width)
    picture = cv2.remap(picture, across, down, cv2.INTER_LINEAR, borderValue=255)

    tall = long_side or int(chance.choice([1600, 2400, 4000]))  # the first is what a messaging app leaves
    size = (tall * 3 // 4, tall)
    frame = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    corners = (0.11 + 0.78 * frame + chance.uniform(-0.09, 0.09, (4, 2))) * size
    transform = cv2.getPerspectiveTransform(frame * np.float32((width, height)), corners.astype(np.float32))
    desk = cv2.resize(_noisy(np.full((90, 30), chance.uniform(40, 190)), chance, 20), size)
    photo = cv2.warpPerspective(cv2.blur(picture, (2, 2)), transform, size, desk, borderMode=cv2.BORDER_TRANSPARENT)

    light = cv2.resize(chance.uniform(0.6, 0.98, (3, 3)).astype(np.float32), (300, 400), interpolation=cv2.INTER_CUBIC)
    shadow = np.ones_like(light)
    cv2.fillPoly(shadow, [chance.integers(-100, 450, (3, 2)).astype(np.int32)], chance.uniform(0.45, 0.8))
    light = cv2.resize(light * cv2.GaussianBlur(shadow, (0, 0), chance.uniform(0.6, 8)), size)
    photo = cv2.GaussianBlur(photo * light, (0, 0), chance.uniform(0.5, 1.2) * tall / 1600)
    return np.rot90(_noisy(photo, chance, chance.uniform(2, 6)), chance.integers(4))


def jpeg(picture, quality=75):
    return cv2.imencode(".jpg", np.ascontiguousarray(picture), [cv2.IMWRITE_JPEG_QUALITY, int(quality)])[1].tobytes()


def pdf_of(jpegs):
    document = pymupdf.open()
    for data in jpegs:
        page = document.new_page()
        page.insert_image(page.rect, stream=data)
    return document.tobytes()
