"""Out and in again. Whatever a format does not list as lost comes back the same."""

import io
import re
import zipfile

import openpyxl
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from questionbank import exchange
from questionbank.content import markup
from questionbank.content.draft import Content, Draft, Format, Tags
from tests.audits import CHART

AWKWARD = ["=A1+B1", "-5", "+1", "@SUM", "'=x", "007", "1/2", "TRUE", "None", "NA", "0", "a<b", "&amp;", "</p>", "]]>"]
AWKWARD += ["{a}", "~", "#", "::", "->", "%50%", "//", "[html]", "a;b,c", '"q"', "A.", "(b)", "1.", "ANSWER: A", "a|b"]
AWKWARD += ["_x0041_", "C:\\new", "$5 and $10", "a*b*c", "_____", "پاکستان", "भारत", "é€", "😀", "Option B"]
words = st.lists(st.sampled_from([*AWKWARD, "bee", "wax", "honey"]), min_size=1, max_size=3).map(" ".join)
RICH = ["$x^2$", r"$\frac{a}{b} < 1$", "$$E = mc^{2}$$", r"$30^\circ$", r"\textbf{not}", r"\underline{all}"]
RICH += [r"\textit{Apis}", markup.picture(CHART.sha256), r"\$x\$"]
line = st.lists(words | st.sampled_from(RICH), min_size=1, max_size=3).map(" ".join)
TABLE = "| a | $b$ |\n| --- | --- |\n| 1 | two |"
CODE = markup.code(["if a < b && $x$:", "", "", "\tprint('\\(y\\)  {}')  # ```", "    | 1 |", "    | --- |"])
text = st.lists(line | st.sampled_from([TABLE, CODE]), min_size=1, max_size=3).map("\nthen\n".join)
shared = {"text": text, "answer_text": st.just("") | text, "marks": st.sampled_from([None, 0.5, 1, 3])}
options = st.lists(line | st.just(CODE), min_size=2, max_size=5).map(
    lambda texts: dict(zip("ABCDE", texts, strict=False))
)
plain = words.filter(lambda own: "->" not in own)
contents = st.one_of(
    st.builds(Content, options=options, key=st.sampled_from("AB"), passage=st.just("") | line, **shared),
    st.builds(Content, format=st.sampled_from([Format.SHORT, Format.LONG]), **shared),
    st.builds(Content, format=st.just(Format.TRUE_FALSE), accepted=st.sampled_from([["True"], ["False"]]), **shared),
    st.builds(Content, format=st.just(Format.NUMERIC), accepted=st.sampled_from([["-5"], ["0.5", "1/2"]]), **shared),
    st.builds(Content, format=st.just(Format.FILL_BLANK), accepted=st.lists(plain, min_size=1, unique=True), **shared),
    st.builds(
        Content, format=st.just(Format.MATCH), pairs=st.lists(st.tuples(plain, plain), min_size=2, max_size=3), **shared
    ),
)
TAGS = Tags("Beekeeping", 7, 2020, "Hives / frames", ["Wax"], "hard", "apply", ["mock 1"])


def draft_of(content):
    content.figures = [CHART] * any(markup.pictures(text) for text in content.texts())
    return Draft(content, tags=TAGS)


def meaning(text):
    """Two spellings of one formula's brackets, or of a space, are the same."""
    return re.sub(r"\s+", " ", repr(markup.parse(text))), markup.code_blocks(text)


@pytest.mark.parametrize("form", exchange.FORMATS)
@settings(
    max_examples=6, deadline=None, derandomize=True, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
@given(st.lists(contents.map(draft_of), min_size=12, max_size=12))
def test_out_and_in_again_preserves_each_question(form, drafts):
    program = Content(f"What prints?\n{CODE}", {"A": CODE, "B": "that"}, "B", answer_text=f"{CODE}\nSo.")
    drawing = Content("Draw a hive.", answer_text=markup.picture(CHART.sha256), format=Format.SHORT)
    drafts = [*map(draft_of, [Content("Which one?", {"A": "this", "B": "that"}, "B"), program, drawing]), *drafts]
    kept = [(d, lost) for d in drafts if "Left out" not in (lost := " ".join(exchange.losses([d], form)))]
    back = exchange.read("no extension", exchange.write(drafts, form))
    assert len(back.drafts) == len(kept) and not back.unsupported
    for (before, lost), after in zip(kept, back.drafts, strict=True):
        old, new = before.content, after.content
        assert (new.key, new.format) == (old.key, old.format) and not after.findings
        assert "Marks" in lost or new.marks == old.marks
        assert "Subject" in lost or after.tags == before.tags
        if "Pictures" not in lost and "Line breaks" not in lost and "passage" not in lost:
            old.answer_text = "" if "Explanations" in lost else old.answer_text
            assert list(map(meaning, new.texts())) == list(map(meaning, old.texts()))
            assert [figure.data for figure in new.figures] == [figure.data for figure in old.figures]


def test_what_a_format_cannot_carry_is_listed_and_no_words_go():
    parts = [Content("How many?", format=Format.VERY_SHORT, label="(i)", answer_text="Six.")]
    case = Draft(Content("A hive.", format=Format.CASE_STUDY, passage="Read this.", parts=parts), bank_id="7")
    assert exchange.losses([case], "json") == {} and list(exchange.losses([case], "aiken").values()) == [["7"]]
    assert list(exchange.losses([case], "gift")) == [
        "Parts become lines of the question",
        "A passage becomes part of the question",
    ]
    [back] = exchange.read("x", exchange.write([case], "gift")).drafts
    assert (back.content.text, back.content.answer_text) == ("Read this.\nA hive.\n(i) How many?", "(i) Six.")
    assert exchange.read("x", exchange.write([case], "json")).drafts[0].content == case.content


def test_no_cell_runs_as_a_formula():
    drafts = [Draft(Content("=1+1", dict(zip("ABCD", ["-5", "+1", "@SUM(A1)", "\t=x"], strict=True)), "A"))]
    data = exchange.write(drafts, "xlsx")
    assert {cell.data_type for cell in openpyxl.load_workbook(io.BytesIO(data)).active[2] if cell.value} == {"s"}
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
    assert b"\n'=1+1,'-5,'+1,'@SUM(A1),'=x,A," in exchange.write(drafts, "csv")
