from lxml import etree

from questionbank.content.render.equations import MATHS, word_equations


def test_a_bracket_with_a_power_is_the_whole_base_of_it():
    formulas = [
        "(a+b)^{2}",
        r"\frac{(x-1)^2}{4}",
        "[2(x+1)^2]^3",
        r"\left(a\right)^2",
        r"(\sqrt[3]{x})^2",
        r"(\text{a)})_n",
    ]
    equations = word_equations(formulas)
    assert list(equations) == formulas
    for latex, xml in equations.items():
        bases = etree.fromstring(xml).xpath("//m:sSup/m:e/* | //m:sSub/m:e/*", namespaces={"m": MATHS})
        assert {etree.QName(base).localname for base in bases} == {"d"}, latex


def test_brackets_that_do_not_pair_still_make_an_equation():
    formulas = ["[0, 1)^2", "a)^2", r"{(a}+b)^2", r"\big(a\big)^2"]
    assert list(word_equations(formulas)) == formulas
