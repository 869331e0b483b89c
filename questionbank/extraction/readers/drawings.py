"""Sorts a page's vector paths into rules, shapes and backgrounds."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ..types import Box, Drawings, union

RULE_THICKNESS = 2.6
JOIN_GAP = 1.2  # table borders are often drawn a cell at a time
PALE = 0.8


def visible_paths(page: Any) -> list[dict[str, Any]]:
    """Browsers draw a root's bar far beyond the page and clip it. Clips are slow, so only then are they read."""
    paths, width = page.get_cdrawings(), page.rect.width
    if not any(path["rect"][2] > 1.5 * width for path in paths):
        return paths
    clips: list[Box] = []
    paths = []
    for path in page.get_cdrawings(extended=True):
        del clips[path["level"] :]
        if path["type"] in ("clip", "group"):
            clips.append(Box(*path.get("scissor", page.rect)))
        else:
            box = Box(*path["rect"])
            paths.append(path | {"rect": box._replace(x1=max(box.x0, min([box.x1, *(clip.x1 for clip in clips)])))})
    return paths


def read_drawings(paths: Iterable[dict[str, Any]], width: float, height: float) -> Drawings:
    found = Drawings()
    for path in paths:
        stroked = "s" in path["type"] and not _is_pale(path.get("color"), path.get("stroke_opacity"), 0.93)
        filled = "f" in path["type"] and not _is_pale(path.get("fill"), path.get("fill_opacity"), PALE)
        box, items = Box(*path["rect"]), path["items"]
        if _is_watermark(path, box):
            found.watermarked = True
        elif not stroked and not filled:
            found.watermarked |= len(items) > 20 and box.height > 60
            colour = path.get("fill") or (1,)
            is_tinted = max(colour) - min(colour) > 0.12 or min(colour) < 0.9
            if is_tinted and 6 < box.height < 26 and box.width > 4:
                found.highlights.append(box)
            elif min(colour) < 0.93 and min(box.width, box.height) < RULE_THICKNESS:
                _add_rectangle(found, box, stroked=False)
        elif stroked and (pen := path.get("width") or 0) > 6 and max(box.width, box.height) < RULE_THICKNESS:
            x, y = (0, pen / 2) if box.width > box.height else (pen / 2, 0)  # a rule drawn as one stroke of a wide pen
            _add_rectangle(found, Box(box.x0 - x, box.y0 - y, box.x1 + x, box.y1 + y), stroked=False)
        elif filled and not stroked and _is_highlight(path, box):
            found.highlights.append(box)
        elif all(_is_square(item) for item in items):
            _add_square_path(found, box, items, stroked)
        elif box.height < 1.3 and box.width > 3:
            found.across.append(box)
        elif not filled and box.width > 150 and len(items) < 400 and len(strokes := _strokes(items)) > 1:
            found.shapes += strokes  # several graphs may be drawn as one path
        elif box.width < 0.85 * width or box.height < 0.6 * height:
            _add_shape(found, box, items)
            if filled:
                found.fills.append(box)
    found.across = _joined(found.across)
    found.down = [_flipped(box) for box in _joined([_flipped(box) for box in found.down])]
    return found


def _is_watermark(path: dict[str, Any], box: Box) -> bool:
    """Large lettering that the text shows through."""
    opacity = path.get("fill_opacity")
    return opacity is not None and opacity < 0.7 and len(path["items"]) > 20 and box.height > 50


def _is_highlight(path: dict[str, Any], box: Box) -> bool:
    """A bright band as high as a line of text, as a highlighter pen leaves."""
    colour = list(path.get("fill") or ())
    is_bright = len(colour) == 3 and max(colour) > 0.95 and colour[1] > 0.75 and min(colour) < 0.7
    return is_bright and 6 < box.height < 22 and box.width > 4 and len(path["items"]) <= 6


def _is_pale(colour: tuple[float, ...] | None, opacity: float | None, limit: float) -> bool:
    if not colour:
        return False
    return 1 - (1 if opacity is None else opacity) * (1 - sum(colour) / len(colour)) > limit


def _is_square(item: tuple[Any, ...]) -> bool:
    if item[0] == "l":
        return bool(abs(item[1][0] - item[2][0]) < 0.4 or abs(item[1][1] - item[2][1]) < 0.4)
    if item[0] == "qu":
        return len({round(x) for x, _ in item[1]}) <= 2 and len({round(y) for _, y in item[1]}) <= 2
    return bool(item[0] == "re")


def _around(points: Iterable[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _strokes(items: list[Any]) -> list[Box]:
    """The box of each unbroken stretch of a path."""
    strokes: list[list[tuple[float, float]]] = []
    for item in items:
        points = [item[1][:2], item[1][2:]] if item[0] == "re" else item[1] if item[0] == "qu" else item[1:]
        if not strokes or strokes[-1][-1] != points[0]:
            strokes.append([])
        strokes[-1] += points
    return [_around(stroke) for stroke in strokes]


def _add_square_path(found: Drawings, box: Box, items: list[Any], stroked: bool) -> None:
    if not stroked and len(items) <= 5 and items and items[0][0] == "l":
        _add_rectangle(found, box, stroked)
        return
    for item in items:
        if item[0] == "re":
            x0, y0, x1, y1 = item[1]
            _add_rectangle(found, Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)), stroked)
        else:
            _add_rectangle(found, _around(item[1] if item[0] == "qu" else item[1:3]), stroked)


def _add_rectangle(found: Drawings, box: Box, stroked: bool) -> None:
    x0, y0, x1, y1 = box
    if y1 - y0 <= RULE_THICKNESS:
        if x1 - x0 > 2:
            found.across.append(box)
    elif x1 - x0 <= RULE_THICKNESS:
        found.down.append(box)
    else:
        if stroked:
            found.across += [Box(x0, y0, x1, y0), Box(x0, y1, x1, y1)]
            found.down += [Box(x0, y0, x0, y1), Box(x1, y0, x1, y1)]
        else:
            found.fills.append(box)


def _add_shape(found: Drawings, box: Box, items: list[Any]) -> None:
    clipped = any(item[0] == "l" and item[2][0] > box.x1 + 1 for item in items[:60])
    lines = [(item[1], item[-1]) for item in items[:60] if item[0] == "l" or (clipped and item[0] == "c")]
    if box.height < 45 and len(lines) == len(items) <= (60 if clipped else 16):
        steep = [_around(ends) for ends in lines if (ends[0][0] - ends[1][0]) * (ends[0][1] - ends[1][1]) < 0]
        steep = [stroke for stroke in steep if stroke.height > 4.5 and stroke.width < 0.6 * stroke.height]
        found.rising += steep
        roof = [flat for ends in lines if (flat := _around(ends)).height < 0.3 and flat.y0 < box.y0 + 1.5]
        if steep and roof and (bar := max(roof, key=lambda flat: flat.width)).width > 3:
            found.across.append(bar._replace(x1=min(bar.x1, box.x1)))
    found.shapes.append(box)


def _flipped(box: Box) -> Box:
    return Box(box.y0, box.x0, box.y1, box.x1)


def _joined(rules: list[Box]) -> list[Box]:
    levels: dict[float, list[Box]] = defaultdict(list)
    level = -1e9
    for rule in sorted(rules, key=lambda box: box.y0 + box.y1):
        level = rule.cy if rule.cy - level > 0.8 else level
        levels[level].append(rule)
    whole: list[Box] = []
    for row in levels.values():
        row.sort()
        whole.append(row[0])
        for rule in row[1:]:
            if rule.x0 <= whole[-1].x1 + JOIN_GAP:
                whole[-1] = union((whole[-1], rule))
            else:
                whole.append(rule)
    return whole
