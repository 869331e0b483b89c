import pytest
import typst

from questionbank.extraction import InputFile, extract
from tests.papers_in_pdf import Sheet
from tests.questionbank.extraction.support import codes, put, read, sheet_of, stems


def opened(words):
    sheet = Sheet()
    return sheet, put(sheet, 72, 200, words)


def test_a_raised_digit_is_a_power():
    assert stems(read(sheet_of("1. Evaluate 5^{3} without a table."))) == ["Evaluate $5^{3}$ without a table."]


def test_a_raised_o_is_a_degree_sign():
    assert stems(read(sheet_of("1. Bisect an angle of 60^{o} neatly."))) == ["Bisect an angle of 60° neatly."]


def test_a_chemical_formula_is_upright():
    sheet, x = opened("1. Name the acid H")
    x = put(sheet, put(sheet, put(sheet, x, 203, "2", size=7), 200, "SO"), 203, "4", size=7)
    put(sheet, x, 200, " in words.")
    assert stems(read(sheet)) == [r"Name the acid $\mathrm{H_{2}SO_{4}}$ in words."]


def test_a_stacked_fraction_is_read_from_the_top_whichever_was_drawn_first():
    sheet, x = opened("1. Write ")
    put(sheet, x + 2, 208, "7")
    put(sheet, x + 2, 193, "9")
    sheet.page.draw_line((x + 1, 196.5), (x + 9, 196.5), width=0.5)
    put(sheet, x + 13, 200, "as a decimal.")
    assert stems(read(sheet)) == [r"Write $\frac{9}{7}$ as a decimal."]


def test_a_drawn_root_sign_is_a_root():
    sheet, x = opened("1. Simplify ")
    sheet.page.draw_polyline([(x, 196), (x + 3, 201), (x + 6, 190), (x + 20, 190)], width=0.5, closePath=False)
    put(sheet, x + 7, 200, "18 as far as you can.")
    assert stems(read(sheet)) == [r"Simplify $\sqrt{18}$ as far as you can."]


def test_an_underlined_word_is_not_a_fraction():
    sheet, x = opened("1. Give the opposite of ")
    end = put(sheet, x, 200, "brave")
    sheet.page.draw_line((x, 201.5), (end, 201.5), width=0.5)
    put(sheet, 86, 213, "and use it in a sentence of your own making.")
    assert r"\underline{brave}" in stems(read(sheet))[0]


def test_dollar_prices_stay_money():
    (text,) = stems(read(sheet_of("1. A pen costs $2 and a bag costs 9$. Find the total.")))
    assert text == r"A pen costs \$2 and a bag costs 9\$. Find the total."


def in_font(name, words, before=""):
    sheet, x = opened(f"1. {before}")
    put(sheet, x, 200, words, font="cour")
    xref = next(font[0] for font in sheet.page.get_fonts() if font[3] == "Courier")
    sheet.document.xref_set_key(xref, "BaseFont", f"/{name}")
    return read(sheet).drafts[0]


def test_a_font_that_maps_signs_to_digits_is_seen_through():
    assert in_font("MathematicalPi-One", "5", before="Solve it when y ").content.text == "Solve it when y ="


@pytest.mark.parametrize("font", ["Chanakya", "Shusha"])
def test_hindi_in_a_legacy_font_is_kept_as_a_picture_and_flagged(font):
    draft = in_font(font, "ty dk lw= D;k gS\\")
    assert "UNREADABLE_SCRIPT" in codes(draft)
    assert draft.content.text == f"![](figure:{draft.content.figures[0].sha256})"


def typeset(formula):
    source = f"#set page(width: 21cm)\n1\\. Work out ${formula}$, showing each step."
    return extract(InputFile("typeset.pdf", typst.compile(source.encode()))).drafts[0]


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        ("1/(1 + 1/x)", r"\frac{1}{1+\frac{1}{x}}"),
        ("e^(x^2)", "e^{x^{2}}"),
        ("root(3, 13)", r"\sqrt[3]{13}"),
        ("display(sqrt(a/b))", r"\sqrt{\frac{a}{b}}"),
        ("arrow(a) + 2 hat(i)", r"\vec{a}+2\hat{i}"),
        ("display(lim_(x -> 0) (sin x)/x)", r"\lim_{x\rightarrow0}\frac{\sinx}{x}"),
        ("mat(1, 2; 3, 4)", r"\begin{pmatrix}1&2\\3&4\end{pmatrix}"),
        ("display(mat(1, 2; 3, 4; 5, 6))", r"\begin{pmatrix}1&2\\3&4\\5&6\end{pmatrix}"),
        ('display(mat(delim: "|", x, -2; 3, y^2))', r"\begin{vmatrix}x&-2\\3&y^{2}\end{vmatrix}"),
        ("display(sum_(k=1)^n k)", r"\sum_{k=1}^{n}k"),
        ("display(integral_0^1 x d x)", r"\int_{0}^{1}xdx"),
        ("arrow(a) + arrow(b)", r"\vec{a}+\vec{b}"),
    ],
)
def test_a_typesetters_formulas_come_back_as_latex(formula, latex):
    draft = typeset(formula)
    assert (draft.content.text.replace(" ", ""), draft.findings) == (f"Workout${latex}$,showingeachstep.", [])


def marked_name(rise, overhang=0, heads="", *, opens_line=False):
    """A stroke over "AB", with a head at its left or right end."""
    (sheet, x), y = opened("1. Find the length of "), 200
    if opens_line:
        put(sheet, x, y, "this, in metres:")
        x, y = 75, 218
    end = put(sheet, x, y, "AB")
    put(sheet, end, y, " from its ends.")
    top = y - rise
    sheet.page.draw_line((x - overhang, top), (end + overhang, top), width=0.5)
    for tip, back in ({"l": (x, x + 2.5), "r": (end, end - 2.5)}[head] for head in heads):
        sheet.page.draw_polyline([(back, top - 1.3), (tip, top), (back, top + 1.3)], width=0.5)
    return read(sheet).drafts[0]


@pytest.mark.parametrize(
    ("heads", "command"),
    [("", "overline"), ("r", "overrightarrow"), ("l", "overleftarrow"), ("lr", "overleftrightarrow")],
)
def test_a_stroke_over_two_letters_is_a_segment_a_vector_or_a_line_by_its_heads(heads, command):
    draft = marked_name(9.5, heads=heads)
    assert (draft.content.text, draft.findings) == (f"Find the length of $\\{command}{{AB}}$ from its ends.", [])


@pytest.mark.parametrize("opens_line", [False, True])
@pytest.mark.parametrize(("rise", "overhang", "heads"), [(9.5, 2, ""), (12.5, 0, ""), (12.5, 0, "r")])
def test_a_stroke_that_fits_its_letters_loosely_is_flagged(rise, overhang, heads, opens_line):
    assert codes(marked_name(rise, overhang, heads, opens_line=opens_line)) == {"MATHS_UNSURE"}


@pytest.mark.parametrize("formula", ["hat(A B C)", "macron(A B)", "overparen(A B)"])
def test_a_typed_mark_that_stretches_over_several_letters_is_flagged(formula):
    assert "MATHS_UNSURE" in codes(typeset(formula))


def test_a_hat_on_the_middle_letter_names_an_angle():
    assert typeset("A hat(B) C").findings == []


def test_a_drawn_sign_within_a_line_is_flagged():
    sheet, x = opened("1. Find the area of ")
    sheet.page.draw_polyline([(x, 200), (x + 4, 192), (x + 8, 200), (x, 200)], width=0.5)
    put(sheet, x + 9, 200, "PQR from its sides.")
    assert codes(read(sheet).drafts[0]) == {"MATHS_UNSURE"}
