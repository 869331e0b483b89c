import pytest
from hypothesis import given
from hypothesis import strategies as st

from questionbank.base.file_names import safe_name
from questionbank.content import markup
from questionbank.content.draft import Content, Figure, Format
from questionbank.content.markup import Line, Maths, Picture, Table, Text
from questionbank.content.record import content_from_json, content_hash, content_to_json
from questionbank.content.render.html import Html

SHA = "ab" * 32
PIECES = ["$", "$$", "\\(", "\\)", "\\$", "\\textbf{", "{", "}", "|", "\n", "|---|\n", " ", "5", "x", "<", '"', "\\"]
marked_up = st.lists(st.sampled_from([*PIECES, markup.picture(SHA)]) | st.text(max_size=3), max_size=30).map("".join)
html = Html(lambda sha256: f"/{sha256}")


@pytest.mark.parametrize("text", ["A pen costs $5 and a book $10.", "a*b*c and **x**", "<b>bold</b>", "____", "$ x $"])
def test_what_is_not_markup_stays_literal(text):
    assert markup.parse(text) == [Line((Text(text),))]


def test_maths_styles_and_pictures_are_found():
    assert markup.parse_inline(rf"\textbf{{not $x^{{2}}$ {{a}}}} \(y\)5 \$ ![graph](figure:{SHA})") == [
        Text("not ", bold=True),
        Maths("x^{2}"),
        Text(" {a}", bold=True),
        Text(" "),
        Maths("y"),
        Text("5 $ "),
        Picture(SHA, "graph"),
    ]


def test_a_style_that_is_never_closed_is_literal():
    assert markup.plain(r"\textbf{open") == r"\textbf{open"


def test_a_table_keeps_its_cells_and_the_lines_round_it():
    before, table, after = markup.parse("Marks\n" + markup.table([["a|b", "$|x|$"], ["3"]]) + "\nFind it.")
    assert table == Table((((Text("a|b"),), (Maths("|x|"),)), ((Text("3"),), ())))
    assert (before, after) == (Line((Text("Marks"),)), Line((Text("Find it."),)))


def test_money_can_be_kept_from_reading_as_maths():
    assert markup.plain(markup.literal("US$5 or 6$ each")) == "US$5 or 6$ each"


@given(marked_up)
def test_any_text_becomes_html_with_no_tag_of_its_own(text):
    page = html.text(f"<script>{text}<img onerror=x>")
    assert "<script" not in page and "<img onerror" not in page


def test_urdu_runs_right_to_left_and_a_loose_figure_is_shown():
    page = html.question(Content("پانی کا فارمولا کیا ہے؟", figures=[Figure(SHA, alt='a "jug"')]))
    assert 'lang="ur" dir="rtl"' in page and f'src="/{SHA}" alt="a &quot;jug&quot;"' in page


def test_an_urdu_stem_with_longer_english_options_runs_right_to_left_as_it_prints():
    options = {"A": "Hydrogen and oxygen", "B": "Nitrogen and carbon dioxide"}
    assert 'lang="ur" dir="rtl"' in html.question(Content("پانی میں کیا ہے؟", options))


def test_the_key_shows_only_with_the_answers():
    content = Content("Pick", {"A": "x", "B": "y"}, "B", answer_text="Because")
    assert "is-key" not in html.question(content) and "Because" not in html.question(content)
    assert "is-key" in html.question(content, answers=True) and "Because" in html.question(content, answers=True)


def test_content_survives_its_stored_form():
    part = Content("Why?", label="(i)", marks=0.5, format=Format.MATCH, pairs=[("a", "b")], alternative=1)
    content = Content("Read", {"A": "0", "B": ""}, "A", parts=[part], figures=[Figure(SHA, spec={"kind": "circle"})])
    assert content_from_json(content_to_json(content)) == content


def test_whole_marks_hash_alike_however_they_are_written():
    assert content_hash(Content("x", marks=2)) == content_hash(Content("x", marks=2.0)) != content_hash(Content("x"))


@pytest.mark.parametrize(("text", "name"), [("../a/b", "_a_b"), ("CON", "_CON"), ("..", "_"), ("a:b?\n", "a_b_")])
def test_words_become_safe_file_names(text, name):
    assert safe_name(text) == name
