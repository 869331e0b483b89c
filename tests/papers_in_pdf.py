"""Exam papers as PDFs, written by the tests themselves."""

import pymupdf

LEFT, TOP, LINE, BOTTOM = 72, 80, 18, 760
MCQS = [
    ("The HCF of 84 and 120 is", ["6", "12", "24", "840"], "b"),
    ("Which of these numbers is irrational?", ["0.75", "22/7", "the square root of 7", "3.14"], "c"),
    ("The LCM of two prime numbers 5 and 13 is", ["65", "1", "18", "13"], "a"),
    ("The exponent of 2 in the prime factorisation of 144 is", ["2", "3", "5", "4"], "d"),
    ("The sum of the zeroes of the polynomial x^{2} - 7x + 10 is", ["10", "7", "-7", "3"], "b"),
    ("How many zeroes can a cubic polynomial have at most?", ["one", "two", "three", "four"], "c"),
    ("If 3 is a zero of the polynomial kx - 12, then k equals", ["4", "9", "36", "15"], "a"),
]
WRITTEN = [
    "Find the zeroes of the quadratic polynomial x^{2} - 2x - 8 and verify their sum.",
    "Two bells ring every 12 and 18 minutes. Use the LCM to find when they next ring together.",
    "The figure shows the graph of a polynomial. Find the number of its zeroes, with a reason.",
]


class Sheet:
    """Writes lines down A4 pages, and remembers where each went. `^{…}` is raised."""

    def __init__(self):
        self.document, self.places = pymupdf.open(), {}
        self.new_page()

    def new_page(self):
        self.page, self.y = self.document.new_page(), TOP

    def line(self, text, indent=0, font="helv", marks=None):
        if self.y > BOTTOM:
            self.new_page()
        x = LEFT + indent
        for index, piece in enumerate(text.replace("^{", "}").split("}")):
            size, rise = (7, 4) if index % 2 else (11, 0)
            self.page.insert_text((x, self.y - rise), piece, fontname=font, fontsize=size)
            x += pymupdf.get_text_length(piece, font, size)
        if marks:
            self.page.insert_text((550, self.y), f"[{marks}]", fontname="helv", fontsize=11)
        self.places[text] = (LEFT - 4, self.y - 12, 575, self.y + 5)
        self.y += LINE

    def mcq(self, number, stem, options, key=None):
        if self.y > BOTTOM - 6 * LINE:
            self.new_page()
        self.line(f"{number}. {stem}", marks=1)
        for letter, option in zip("abcd", options, strict=False):
            self.line(f"({letter}) {option}", indent=18)
        if key:
            self.line(f"Answer: ({key})", indent=18)
        self.y += LINE / 2

    def graph(self):
        top = self.y
        self.page.draw_line((150, top + 60), (330, top + 60))
        self.page.draw_line((240, top), (240, top + 100))
        self.page.draw_bezier((180, top + 5), (220, top + 120), (260, top + 120), (300, top + 5))
        self.places["graph"] = (140, top - 5, 340, top + 105)
        self.y += 125

    def bytes(self):
        return self.document.tobytes()


def maths_paper():
    """Seven MCQs, of which the third has no key, and three 2-mark questions, the last with a graph."""
    sheet = Sheet()
    sheet.line("Class X Mathematics: Unit Test", font="hebo")
    sheet.line("SECTION A", font="hebo")
    for number, (stem, options, key) in enumerate(MCQS, 1):
        sheet.mcq(number, stem, options, key if number != 3 else None)
    sheet.line("SECTION B", font="hebo")
    for number, stem in enumerate(WRITTEN, len(MCQS) + 1):
        sheet.line(f"{number}. {stem}", marks=2)
        sheet.y += LINE / 2
    sheet.graph()
    return sheet
