import io

import pymupdf
from PIL import Image

from questionbank.extraction import InputFile, extract, questions_from_lines
from tests.papers_in_pdf import MCQS, Sheet


def pdf(sheet, name="paper.pdf"):
    return InputFile(name, sheet.bytes())


def read(sheet, answers=None, **how):
    return extract(pdf(sheet), answers, **how)


def typed(text):
    return questions_from_lines(text.strip().split("\n"), file="paper.txt")


def sheet_of(*lines):
    sheet = Sheet()
    for line in lines:
        sheet.line(line.strip(), indent=18 * line.startswith(" "))
    return sheet


def choices(count=4, keys=False, first=1, sheet=None):
    sheet = sheet or Sheet()
    for number, (stem, options, key) in enumerate(MCQS[first - 1 : first - 1 + count], first):
        sheet.mcq(number, stem, options, key if keys else None)
    return sheet


def put(sheet, x, y, text, font="helv", size=11, **how):
    sheet.page.insert_text((x, y), text, fontname=font, fontsize=size, **how)
    return x + pymupdf.get_text_length(text, font, size)


def grid(sheet, xs, ys):
    for x in xs:
        sheet.page.draw_line((x, ys[0]), (x, ys[-1]), width=0.5)
    for y in ys:
        sheet.page.draw_line((xs[0], y), (xs[-1], y), width=0.5)


def table(sheet, rows, left=100, width=90):
    top = sheet.y - 6
    grid(sheet, [left + width * i for i in range(len(rows[0]) + 1)], [top + 20 * i for i in range(len(rows) + 1)])
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            put(sheet, left + width * c + 5, top + 20 * r + 14, cell)
    sheet.y = top + 20 * len(rows) + 24


def photo(sheet, turn=0, kind="PNG"):
    """The top of the sheet's first page."""
    pixels = sheet.document[0].get_pixmap(dpi=130, clip=(0, 30, 595, 330))
    image = Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples)
    image.rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor="white").save(stream := io.BytesIO(), kind)
    return InputFile(f"photo.{kind.lower()}", stream.getvalue())


def numbers(reading):
    return [draft.origin.number + "b" * draft.origin.alternative for draft in reading.drafts]


def stems(reading):
    return [draft.content.whole_text for draft in reading.drafts]


def options(draft):
    return list((draft.content.options or {}).values())


def keys(reading):
    return "".join(draft.content.key or "-" for draft in reading.drafts)


def codes(holder):
    return {finding.code for finding in holder.findings}


def doubts(reading):
    return {draft.origin.number: codes(draft) for draft in reading.drafts if draft.findings}
