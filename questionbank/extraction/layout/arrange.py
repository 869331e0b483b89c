"""Finds the tables and figures among a page's pieces and drawings."""

from ..types import PICTURE, Box, Drawings, Label, Line, Page, Role, View, picture_reference, union, without
from .bubbles import read_bubbles
from .figures import find_figures, is_backdrop
from .mirrored import read_mirrored_table
from .tables import Grid, read_tables
from .twins import part_urdu_from_english

BLANK = "______"


def arrange(page: Page) -> Page:
    if page.ordered:
        return page
    drawings, page.drawings = page.drawings, Drawings()
    _note_risks(page, drawings)
    read_mirrored_table(page, drawings)
    part_urdu_from_english(page, drawings)
    if bubbles := read_bubbles(page, drawings.shapes):
        drawings.shapes = [shape for shape in drawings.shapes if shape not in bubbles]
        area = union(bubbles).grown(40)
        drawings.down = [rule for rule in drawings.down if rule.distance(area._replace(x0=0, x1=page.width))]
    size = Box(0, 0, page.width, page.height)
    ruling = read_tables(page.pieces, drawings.across, drawings.down, drawings.shapes + drawings.images, size)
    upright = drawings.down + drawings.shapes + drawings.images + drawings.turned_text
    page.dividers = [box for box in upright if box.height > 0.45 * page.height and box.width < 16]
    page.pieces, rules = _fill_blanks(ruling.pieces, [rule for rule in ruling.loose if rule not in page.dividers])
    images = [box for box in drawings.images if box not in page.dividers]
    art = _art(page, drawings, images) + ruling.drawn
    if art or images:
        _add_figures(page, art, images, rules, ruling.frames)
    if page.view:
        page.pieces = [_with_displayed_pictures(piece, page.view) for piece in page.pieces]
    return page


def _note_risks(page: Page, drawings: Drawings) -> None:
    shares = {box: box.width * box.height / (page.width * page.height) for box in drawings.images}
    if drawings.watermarked or any(share > 0.1 and is_backdrop(box, page.pieces) for box, share in shares.items()):
        page.risks.add("watermark")
    if any(share > 0.01 for share in shares.values()):
        page.risks.add("figures that are only pixels")


def _art(page: Page, drawings: Drawings, images: list[Box]) -> list[Box]:
    """What figures are drawn with: shapes, the bars of charts, and the turned titles of their axes."""
    bars = [box for box in drawings.fills if box.height > 25 and not any(box.holds(p.box) for p in page.pieces)]
    art = [box for box in drawings.shapes if box not in page.dividers] + bars
    titles = [box for box in drawings.turned_text if box not in page.dividers]
    return art + [box for box in titles if any(box.distance(other) < 40 for other in art + images)]


def _add_figures(page: Page, art: list[Box], images: list[Box], rules: list[Box], frames: list[Grid]) -> None:
    """A figure stays within its row of a frame, and ends at the rule before the column of marks."""
    walls = [r.cy for frame in frames if len(frame.xs) > 2 for r in frame.across if r.width > 0.85 * frame.box.width]
    edge = max((frame.main_column[1] for frame in frames if frame.has_side_column), default=page.width + 9)

    def within(boxes: list[Box]) -> list[Box]:
        return [box._replace(x1=min(box.x1, edge - 3.5)) for box in boxes if box.x0 < edge - 4]

    beside = [piece for piece in page.pieces if piece.box.x0 > edge]
    pieces = without(page.pieces, beside)
    with_figures = find_figures(pieces, within(art), within(images), rules, walls, page.number)
    page.put_aside(without(pieces, with_figures), Role.FIGURE_LABEL, "in or beside a figure")
    page.pieces = [piece.changed(label=Label()) if piece.label.rule else piece for piece in with_figures] + beside


def _with_displayed_pictures(piece: Line, view: View) -> Line:
    """A picture is cropped from the page as it is displayed, then turned upright."""
    if piece.rows and piece.score is None:
        return piece.changed(shown=view.displayed(piece.box))
    for match in reversed(list(PICTURE.finditer(piece.text))):
        shown = view.displayed(Box(*map(float, match[2].split(":")[:4])))
        reference = picture_reference(piece.page, shown, view.angle)
        start, end = match.span()
        text = piece.text[:start] + reference + piece.text[end:]
        style = piece.style[:start] + piece.style[start : start + 1] * len(reference) + piece.style[end:]
        piece = piece.changed(text=text, style=style, xs=[piece.box.x0] * len(text), shown=view.displayed(piece.box))
    return piece


def _fill_blanks(pieces: list[Line], rules: list[Box]) -> tuple[list[Line], list[Box]]:
    """A bare rule on the baseline of a sentence is a blank to fill in."""
    blanks, others = [], []
    for rule in rules:
        level = (
            [p for p in pieces if -1 < rule.cy - p.y < 0.35 * p.size]
            if 14 < rule.width < 220 and rule.height < 3
            else []
        )
        hosts = [p for p in level if p.box.distance(rule) < p.size and len(p.text) > 3]
        stacked = sum(p.box.distance(rule) < 0.4 * p.size and rule.grown(p.size).covers(p.box) for p in pieces if hosts)
        if hosts and stacked < 2 and not any(p.box.x0 < rule.cx < p.box.x1 for p in level):
            box = Box(rule.x0, hosts[0].box.y0, rule.x1, hosts[0].box.y1)
            blanks.append(Line.of(BLANK).changed(box=box, page=hosts[0].page, y=hosts[0].y, size=hosts[0].size))
        else:
            others.append(rule)
    return pieces + blanks, others
