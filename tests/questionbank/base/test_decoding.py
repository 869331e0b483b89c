import pytest

from questionbank.base.decoding import read_text
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Content
from questionbank.validation.rules.quality import quality_findings

URDU = "سوال,جواب\nپاکستان کا دارالحکومت کون سا ہے؟,اسلام آباد\n"
WESTERN = "Question,Answer\nWho is Señor Muñoz?,Zoë’s teacher\nAt what does water boil?,100 °C\n"
MATHS = "Question,A,B\nSolve the equation −47 = g + 24.,−71,−23,23,71\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (URDU, "cp1256"),
        (WESTERN, "cp1252"),
        *((text, name) for text in (URDU, WESTERN, MATHS) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")),
    ],
)
def test_text_is_read_as_it_was_saved(text, encoding):
    assert read_text("a.csv", text.replace("\n", "\r\n").encode(encoding)) == text


def test_a_stray_byte_in_utf8_is_named_and_garbles_nothing():
    with pytest.raises(UnusableInput, match="line 3 has a damaged character"):
        read_text("a.csv", URDU.encode() + b"It\x92s,x\n")


def test_one_urdu_word_among_english_is_read_or_flagged():
    saved = "Which is the largest planet?\n" * 40 + "What is قلم in English?"
    last = read_text("a.txt", saved.encode("cp1256")).splitlines()[-1]
    assert "قلم" in last or quality_findings(Content(last))
