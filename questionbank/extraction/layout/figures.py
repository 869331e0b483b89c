"""Gathers shapes and images into figures, each with the labels that are printed around it."""

import re
from dataclasses import replace
from itertools import pairwise

from questionbank.content import codes
from questionbank.content.draft import Finding
from questionbank.content.script import HINDI

from ..types import BOLD, UNSURE, Box, Line, joined, picture_line, union
from ..wording import ANSWER, CAPTION, HEADING, OR_LINE

JOIN = 7  # shapes this close are one figure
LABEL_REACH = 13
DRAWN_LABEL_REACH = 24
SMALLEST = 17
INLINE_HEIGHT = 34  # an image no taller, beside text, is a formula or symbol in that line
OPTION_REACH = 45
BANNER_WIDTH = 480
_OPTION_LABEL = re.compile(r"\(?([A-Ea-e1-4])[).]|([A-E])")
_SCALE_NOTE = re.compile(r"(?:NOT|TO|SCALE| )+|\(?[Nn]ot (?:drawn )?to scale\)?")
_MARKS = re.compile(r"\[\d{1,2}\]|\(\d{1,2}(?: marks?)?\)", re.IGNORECASE)
_NAME = re.compile(r"[F-Zf-z]|I{2,3}|IV")
_DRAWN_SYMBOL = Finding(codes.MATHS_UNSURE, "A sign in it is drawn, not typed, and may be missing here.", field="text")
_STARTS_ITEM = re.compile(r"(?:Q\.? ?)?\d{1,3}[.)](?!\d)|\(? ?(?:[A-Ea-e]|[ivx]{1,4}|\d) ?\)|[a-eA-E]\.\s")


def cluster(boxes: list[Box], gap: float) -> list[Box]:
    groups: list[Box] = []
    for box in sorted(boxes, key=lambda box: -box.width * box.height):
        while touching := [group for group in groups if group.distance(box) <= gap]:
            groups = [group for group in groups if group not in touching]
            box = union([box, *touching])
        groups.append(box)
    return groups


def _is_sentence(piece: Line) -> bool:
    return len(re.findall(rf"(?:[^\W\d_]|[{HINDI}]){{2,}}", piece.masked)) >= 6 or piece.rows is not None


def is_backdrop(box: Box, pieces: list[Line]) -> bool:
    """A watermark, banner or text box: the page's text runs over it."""
    over = [piece for piece in pieces if box.grown(2).holds(piece.box)]
    if box.height < 40:
        return sum(piece.box.width for piece in over) > 0.35 * box.width
    if box.width > BANNER_WIDTH and any(_is_sentence(piece) and piece.text.endswith("?") for piece in over):
        return True
    return sum(_is_sentence(piece) for piece in over) >= 2 or sum(bool(_STARTS_ITEM.match(p.text)) for p in over) > 4


def find_figures(
    pieces: list[Line], shapes: list[Box], images: list[Box], rules: list[Box], walls: list[float], page: int
) -> list[Line]:
    """The pieces, with figures among them and without the figures' labels. No figure crosses a wall's height."""
    inline = [image for image in images if _is_inline(image, pieces, shapes + images)]
    tables = [piece.box.grown(2) for piece in pieces if piece.rows]
    art = [box for box in shapes + images if box not in inline and not any(table.covers(box) for table in tables)]
    art = [box for box in art if min(box.width, box.height) < 12 or not is_backdrop(box, pieces)]
    added = [_inline_picture(page, image, pieces) for image in inline]
    for top, bottom in pairwise([-1e9, *sorted(walls), 1e9]):
        if own := [box for box in art if top < box.cy <= bottom]:
            own = [box._replace(y0=max(box.y0, top + 3), y1=min(box.y1, bottom - 3)) for box in own]
            beside = [piece for piece in pieces if top < piece.box.cy <= bottom]
            pieces = [piece for piece in pieces if not top < piece.box.cy <= bottom]
            added += _figures_among(beside, own, rules, page)
    return pieces + added


def _figures_among(pieces: list[Line], art: list[Box], rules: list[Box], page: int) -> list[Line]:
    boxes = cluster(art, JOIN)
    boxes = cluster(boxes + [rule for rule in rules if any(_continues(rule, box) for box in boxes)], 2)
    small = [box for box in boxes if min(box.width, box.height) <= SMALLEST and (box.width < 60 or box.height < 11)]
    boxes = [box for box in boxes if box not in small and (box in art or not is_backdrop(box, pieces))]
    apart = [box for box in small if not any(piece.box.distance(box) < 3 for piece in pieces)]
    # Labels and axis titles may be drawn rather than typed.
    boxes = [union([box, *(other for other in apart if other.distance(box) < DRAWN_LABEL_REACH)]) for box in boxes]
    boxes += _flat_figures([box for box in small if not any(box.distance(other) < 25 for other in boxes)], pieces)
    pieces = pieces + _arrows([box for box in small if not any(other.distance(box) < 25 for other in boxes)], pieces)
    _doubt_drawn_symbols([box for box in small if not any(other.distance(box) < 9 for other in boxes)], pieces)
    options = _option_labels(pieces, boxes)
    margin = min((piece.box.x0 for piece in pieces if _is_sentence(piece)), default=0)
    free = [piece for piece in pieces if not any(piece is label for label, _ in options)]
    boxes = [box for box in boxes if not any(own.covers(box) for _, own in options)] + [own for _, own in options]
    free, boxes = _absorb_labels(free, boxes, margin)
    count = len(boxes) - len(options)
    lines = [picture_line(page, box.grown(2), free) for box in _side_by_side(boxes[:count], free)]
    labelled = [(label, box) for (label, _), box in zip(options, boxes[count:], strict=True)]
    for label, box in labelled:
        row = min(other.y for other, beside in labelled if abs(beside.cy - box.cy) < box.height / 2)
        lines.append(replace(joined([label, picture_line(page, box.grown(1), [*free, label])], "\t"), y=row))
    return free + lines


def _flat_figures(small: list[Box], pieces: list[Line]) -> list[Box]:
    """Dots and arrows on a line of their own, as in a number line."""
    clear = [
        b
        for b in small
        if 3 < b.height < SMALLEST and not any(p.box.y0 < b.cy < p.box.y1 and len(p.text) > 12 for p in pieces)
    ]
    rows = {union(other for other in clear if abs(other.cy - box.cy) < 6) for box in clear}
    return [
        row
        for row in sorted(rows)
        if 60 < row.width < 450 and any(row.distance(p.box) < 14 for p in pieces) and not is_backdrop(row, pieces)
    ]


def _arrows(small: list[Box], pieces: list[Line]) -> list[Line]:
    """An arrow drawn between the two sides of a reaction. Which way it points is not known for sure."""
    arrows = []
    for box in small:
        hosts = _beside(box.grown(2), pieces) if box.width > 2.5 * box.height > 5 and box.width > 14 else []
        if len(hosts) > 1 and not any(host.box.x0 < box.cx < host.box.x1 for host in hosts):
            arrows.append(Line.of("→", UNSURE).changed(box=box, page=hosts[0].page, y=hosts[0].y))
    return arrows


def _doubt_drawn_symbols(small: list[Box], pieces: list[Line]) -> None:
    """A little drawing within a line of text, such as an arrow over AB or a drawn angle sign, would be lost."""
    for box in small:
        level = [p for p in pieces if p.is_prose and p.score is None and p.box.y0 - 5 < box.cy < p.box.y1]
        before = [piece for piece in level if piece.box.x0 < box.x0 and box.x0 - piece.box.x1 < 8]
        if level and min(piece.box.x0 for piece in level) < box.x0:
            before += [piece for piece in level if -1 < piece.box.x0 - box.x1 < 2]
        is_read = any(box.holds(p.box) or (p.text == "→" and p.box == box) for p in level)
        if before and not is_read and max(box.width, box.height) > 3 and box.width < 60:
            before[-1].doubts += (_DRAWN_SYMBOL,)


def _continues(rule: Box, figure: Box) -> bool:
    longest = max(400 if min(rule.width, rule.height) > 5 else 330, figure.width)
    return rule.distance(figure) < 4 and max(rule.width, rule.height) < longest


def _beside(image: Box, pieces: list[Line]) -> list[Line]:
    return [p for p in pieces if p.is_prose and image.y0 < p.box.cy < image.y1 and p.box.distance(image) < 25]


def _is_inline(image: Box, pieces: list[Line], art: list[Box]) -> bool:
    if not (5 < image.height < INLINE_HEIGHT and image.width > 4 and _beside(image, pieces)):
        return False
    in_figure = any(other != image and other.distance(image) < 2 for other in art)
    return not in_figure and not any(
        image.holds(piece.box) or (piece.box.covers(image.grown(-3)) and image.width > 30) for piece in pieces
    )


def _inline_picture(page: int, image: Box, pieces: list[Line]) -> Line:
    host = min(_beside(image, pieces), key=lambda piece: abs(piece.box.cy - image.cy))
    return replace(picture_line(page, image), y=host.y, size=host.size)


def _is_alone(label: Line, pieces: list[Line]) -> bool:
    """No words follow it on its line."""
    after = [p for p in pieces if abs(p.y - label.y) < 3 and 0 < p.box.x0 - label.box.x1 < 22]
    return not any(len(piece.text) > 5 for piece in after)


def _option_labels(pieces: list[Line], boxes: list[Box]) -> list[tuple[Line, Box]]:
    """Runs of labels A to D that each stand by a picture of their own."""
    if len(boxes) < 2:
        return []
    labels: dict[int, list[Line]] = {}
    for piece in pieces:
        match = _OPTION_LABEL.fullmatch(piece.text)
        if not match or not (match[1] or piece.share(BOLD)) or not _is_alone(piece, pieces):
            continue
        if any(box.distance(piece.box) < OPTION_REACH for box in boxes):
            name = (match[1] or match[2]).upper()
            labels.setdefault("1234".index(name) if name.isdigit() else "ABCDE".index(name), []).append(piece)
    found: list[tuple[Line, Box]] = []
    for first in sorted(labels.get(0, []), key=lambda label: label.y):
        run = [first]
        while later := [label for label in labels.get(len(run), []) if label.y > first.y - 8]:
            run.append(min(later, key=lambda label: label.y))
        free = [box for box in boxes if not any(own.covers(box) for _, own in found)]
        if len(run) >= 4 and (owned := _share_out(run, free)):
            found += zip(run, owned, strict=True)
    return found


def _share_out(labels: list[Line], boxes: list[Box]) -> list[Box] | None:
    """Each label's picture, trying labels above or beside their pictures, then beneath them."""
    for beneath in (False, True):
        owned: list[list[Box]] = [[] for _ in labels]
        for box in boxes:
            fits = [
                (box.distance(label.box) + 0.1 * abs(box.cx - label.box.cx), index)
                for index, label in enumerate(labels)
                if (label.box.y0 > box.cy if beneath else label.box.y0 < box.y1 - 0.3 * box.height)
                and label.box.x0 < box.x1
                and box.distance(label.box) < OPTION_REACH
            ]
            if fits:
                owned[min(fits)[1]].append(box)
        if all(owned):
            return [union(group) for group in owned]
    return None


def _absorb_labels(pieces: list[Line], boxes: list[Box], margin: float) -> tuple[list[Line], list[Box]]:
    if not boxes:
        return pieces, boxes
    boxes, drawn = list(boxes), list(boxes)
    running = [p for p in pieces if _is_sentence(p) or _STARTS_ITEM.match(p.text) or _is_structure(p)]
    running += [p for p in pieces if p.text in "ABCDE" and p.share(BOLD) and not any(b.holds(p.box) for b in boxes)]
    for _ in range(3):
        kept = []
        for piece in pieces:
            index = min(range(len(boxes)), key=lambda i: (drawn[i].distance(piece.box), boxes[i].distance(piece.box)))
            box = boxes[index]
            within = (
                piece.rows is None
                and not (piece.score and _is_sentence(piece))
                and drawn[index].grown(3).covers(piece.box)
                and not piece.in_number_column
                and not _is_of_a_paragraph(piece, drawn[index], running)
            )
            reach = 80 if _SCALE_NOTE.fullmatch(piece.text) else 22 if _NAME.fullmatch(piece.text) else LABEL_REACH
            if within or (box.distance(piece.box) < reach and _is_label(piece, box, running, margin)):
                boxes[index] = union([box, piece.box])
            else:
                kept.append(piece)
        if len(kept) == len(pieces):
            break
        pieces = kept
    return pieces, boxes


def _is_of_a_paragraph(piece: Line, figure: Box, running: list[Line]) -> bool:
    """A picture's white margin may lie over the last line of the text above it, or the options below."""
    if piece.score is not None:
        return False
    is_flush = any(abs(other.box.x0 - piece.box.x0) < 1 for other in running)
    if is_flush and re.match(r"[a-z]+ [a-z]+ ", piece.text) and piece.box.y0 < figure.y0 + 2 * piece.size:
        return True
    if re.match(r"[a-z]{2,}\b.*[.?]$", piece.text) and any(_is_left_open(other, piece) for other in running):
        return True
    if _is_sentence(piece):
        above = [p for p in running if 0 < piece.y - p.y < 1.7 * piece.size and abs(p.box.x0 - piece.box.x0) < 25]
        return any(not figure.holds(other.box) for other in above)
    if _STARTS_ITEM.match(piece.text) and len(piece.text) > 6:
        level = [p for p in running if abs(p.y - piece.y) < 2 and _STARTS_ITEM.match(p.text)]
        return any(not figure.holds(other.box) for other in level)
    return False


def _is_left_open(line: Line, below: Line) -> bool:
    is_just_above = 0 < below.y - line.y < 2.6 * below.size and -30 < below.box.x0 - line.box.x0 < 45
    return is_just_above and not line.text.endswith((".", "?", ":"))


def _is_structure(piece: Line) -> bool:
    """A caption stays text too, so that a new paper can renumber it."""
    text = piece.text
    return piece.in_number_column or bool(
        CAPTION.fullmatch(text) or OR_LINE.fullmatch(text) or ANSWER.match(text) or HEADING.match(text)
    )


def _is_label(piece: Line, figure: Box, running: list[Line], margin: float) -> bool:
    if (_MARKS.fullmatch(piece.text) and piece.box.x0 > figure.x1) or _is_of_a_paragraph(piece, figure, running):
        return False
    if piece.box.x0 < min(margin + 4, figure.x0 - LABEL_REACH) or piece.text.endswith(("?", ":")):
        return False
    for other in running:
        if other is piece:
            return False
        on_its_line = abs(other.y - piece.y) < 4 and other.box.x0 < piece.box.x0
        if on_its_line and piece.box.x0 - other.box.x1 < 30 and not figure.holds(other.box):
            return False
        if (
            0 < piece.y - other.y < 2 * piece.size
            and (abs(piece.box.x0 - other.box.x0) < 6 or piece.box.x0 < margin + 35 < figure.x0)
            and _is_sentence(other)
        ):
            return False  # the end of a paragraph
    return not (re.search(r"[a-z]{3}\.$", piece.text) and piece.box.y1 < figure.y0 + 3)


def _side_by_side(boxes: list[Box], pieces: list[Line]) -> list[Box]:
    """Joins neighbouring drawings that no text comes between."""
    merged: list[Box] = []
    for box in cluster(boxes, 1):
        for other in merged:
            both = union([box, other])
            if box.distance(other) < 40 and not any(both.distance(piece.box) == 0 for piece in pieces):
                merged[merged.index(other)] = both
                break
        else:
            merged.append(box)
    return merged
