"""Known questions, printed in a layout that a seed chooses, as a PDF or a Word file."""

import io
import random
from dataclasses import dataclass

import docx
import typst
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.shared import Cm

from tests.papers_in_pdf import MCQS

CHOICES = [
    *(question for question in MCQS if "^" not in question[0]),
    ("Which gas do green plants give out in sunlight?", ["Oxygen", "Nitrogen", "Methane", "Argon"], "a"),
    ("A train covers 180 km in 3 hours. What is its speed in km per hour?", ["45", "50", "60", "90"], "c"),
    ("Which part of www.example.org names the kind of organisation?", ["www", "example", "org", "the dots"], "c"),
    ("How many digits has the telephone number 9876543210?", ["eight", "nine", "ten", "twelve"], "c"),
    ("The Constitution of India came into force in the year", ["1947", "1949", "1950", "1952"], "c"),
    (
        "A student leaves an iron nail in copper sulphate solution for 2 days and then takes it out. "
        "What does she see on the nail?",
        ["A brown coat of copper", "A white powder", "No change at all", "Bubbles of hydrogen"],
        "a",
    ),
    ("Which organ makes bile in the human body?", ["Pancreas", "Stomach", "Kidney", "Liver"], "d"),
    ("The unit of electric resistance is the", ["volt", "ohm", "ampere", "watt"], "b"),
]
WRITTEN = [
    ("Two bells ring every 12 and 18 minutes. Find when they next ring together.", 2),
    ("Why does a red road sign say STOP in white letters? Give a reason.", 2),
    ("Describe how you would separate a mixture of sand, salt and iron filings, and name each method used.", 3),
    ("A shop sells a bag for Rs 540 after a discount of 10 per cent. Find its marked price.", 3),
    ("Explain the water cycle, and say how the cutting of forests changes it.", 5),
]
NUMBERS = ["{}.", "{})", "Q{}.", "Q.{}", "Q {}:", "({})", "Question {}:", "{:02}."]
LABELS = [
    ["(a)", "(b)", "(c)", "(d)"],
    ["A.", "B.", "C.", "D."],
    ["a)", "b)", "c)", "d)"],
    ["(A)", "(B)", "(C)", "(D)"],
    ["(i)", "(ii)", "(iii)", "(iv)"],
    ["[A]", "[B]", "[C]", "[D]"],
]
FONTS = ["Libertinus Serif", "New Computer Modern", "DejaVu Sans Mono"]  # those that Typst carries


@dataclass
class Known:
    text: str
    options: list[str]
    key: str | None
    marks: int | None


@dataclass
class Row:
    """A line of the paper: cells of equal width, and what stands in the right margin."""

    cells: list[str]
    margin: str = ""
    bold: tuple[int, ...] = ()
    is_indented: bool = False


class Layout:
    def __init__(self, seed):
        pick = random.Random(seed)
        self.number, self.labels = pick.choice(NUMBERS), pick.choice(LABELS)
        self.keys = pick.choice(["none", "below", "in words", "bold", "list", "solutions"])
        self.marks = pick.choice(["none", "margin", "after", "heading"])
        self.columns, self.font, self.size = pick.choice([1, 1, 2]), pick.choice(FONTS), pick.choice([9, 10, 11, 12])
        self.across = pick.choice([1, 2, 4] if self.columns == 1 else [1, 2])
        self.choices, self.written = pick.sample(CHOICES, 10), pick.sample(WRITTEN, 3)
        if self.marks == "heading":
            self.written = [(text, 3) for text, _ in self.written]

    def __repr__(self):
        return str({name: value for name, value in vars(self).items() if name not in ("choices", "written")})

    def questions(self):
        has_keys, has_marks = self.keys != "none", self.marks != "none"
        choices = [
            Known(text, options, key.upper() if has_keys else None, 1 if has_marks else None)
            for text, options, key in self.choices
        ]
        return choices + [Known(text, [], None, marks if has_marks else None) for text, marks in self.written]

    def rows(self):
        yield Row(["Half-Yearly Examination"], bold=(0,))
        yield from self._heading("A", "1 mark")
        for number, (text, options, key) in enumerate(self.choices, 1):
            yield self._stem(number, text, 1)
            yield from self._options(options, "abcd".index(key))
        yield from self._heading("B", "3 marks")
        for number, (text, marks) in enumerate(self.written, len(self.choices) + 1):
            yield self._stem(number, text, marks)
        yield from self._closing_keys()

    def _heading(self, section, worth):
        yield Row([f"Section {section}"], bold=(0,))
        if self.marks == "heading":
            yield Row([f"Each question carries {worth}."])

    def _stem(self, number, text, marks):
        after = f" ({marks} mark{'s' if marks > 1 else ''})" if self.marks == "after" else ""
        return Row([f"{self.number.format(number)} {text}{after}"], f"[{marks}]" if self.marks == "margin" else "")

    def _options(self, options, key):
        across = self.across if max(map(len, options)) < 10 else 1
        for first in range(0, 4, across):
            cells = [f"{self.labels[i]} {options[i]}" for i in range(first, first + across)]
            yield Row(cells, bold=(key - first,) if self.keys == "bold" else (), is_indented=True)
        if self.keys == "below":
            yield Row([f"Ans: {self.labels[key]}"], is_indented=True)
        if self.keys == "in words":
            yield Row([f"The answer is: {self.labels[key]} {options[key]}"], is_indented=True)

    def _closing_keys(self):
        labels = [self.labels["abcd".index(key)] for _, _, key in self.choices]
        if self.keys == "list":
            yield Row(["Answer Key"], bold=(0,))
            entries = [f"{number}. {label}" for number, label in enumerate(labels, 1)]
            yield from (Row(entries[first : first + 2]) for first in range(0, len(entries), 2))
        if self.keys == "solutions":
            yield Row(["Solutions"], bold=(0,))
            for number, label in enumerate(labels, 1):
                yield Row([f"{number}. {label} This follows from what the chapter says about it."])

    def pdf(self):
        source = [
            f'#set page(columns: {self.columns}, margin: 2cm, header: "Green Valley School", numbering: "1")',
            f'#set text(font: "{self.font}", size: {self.size}pt, hyphenate: false)',
        ]
        for row in self.rows():
            cells = [f'strong("{cell}")' if i in row.bold else f'"{cell}"' for i, cell in enumerate(row.cells)]
            widths = ["1fr"] * len(cells)
            if row.margin:
                cells, widths = [*cells, f'align(right, "{row.margin}")'], [*widths, "3em"]
            grid = f"grid(columns: ({', '.join(widths)},), {', '.join(cells)})"
            source.append(f"#pad(left: {1.5 if row.is_indented else 0}em, {grid})")
        return typst.compile("\n".join(source).encode(), ignore_system_fonts=True)

    def word(self):
        document = docx.Document()
        document.sections[0].header.paragraphs[0].text = "Green Valley School"
        for row in self.rows():
            paragraph = document.add_paragraph()
            paragraph.paragraph_format.left_indent = Cm(1 if row.is_indented else 0)
            for index, cell in enumerate(row.cells):
                paragraph.add_run("\t" + cell if index else cell).bold = index in row.bold
            if row.margin:
                paragraph.paragraph_format.tab_stops.add_tab_stop(Cm(15), WD_TAB_ALIGNMENT.RIGHT)
                paragraph.add_run("\t" + row.margin)
        document.save(stream := io.BytesIO())
        return stream.getvalue()
