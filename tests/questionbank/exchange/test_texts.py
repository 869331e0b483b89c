"""GIFT, Aiken, Moodle XML, QTI and pasted text, and what no reader may do."""

import base64
import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from questionbank import exchange
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Content, Draft, Format
from questionbank.exchange import containers
from tests.audits import CHART

ORGANS = dict(zip("ABCD", ("Liver", "Heart", "Lung", "Skin"), strict=True))
SAMPLE = [Draft(Content(f"Which organ is number {n}?", ORGANS, "B", "It beats.")) for n in (1, 2)]
WRITTEN = {}  # SAMPLE in each format


def read(data):
    return exchange.read("bees", data if isinstance(data, bytes) else data.encode())


def moodle(text, kind="essay", rest=""):
    stem = f'<questiontext format="html"><text><![CDATA[{text}]]></text>{rest}</questiontext>'
    return f'<quiz><question type="{kind}">{stem}</question></quiz>'


def test_gift_escapes_types_and_categories():
    reading = read(
        "$CATEGORY: $course$/top/Sets\n\n"
        + r"If 2x \= 10, which set holds x? {~\{2\} =\{5\} ~\{8\} ~\{20\}}"
        + "\n\nBees have {=six =6} legs.\n\n::t::Drones sting.{F}\n\nHow many wings?{#4:0}"
        + "\n\nPick two.{~%50%a ~%50%b ~c}"
        + "\n\nMatch.{=Queen -> Lays =Drone -> Mates}\n\nNever closed {=a"
    )
    choice, blank, truth, number, match, _ = (draft.content for draft in reading.drafts)
    assert (choice.text, choice.options["B"], choice.key) == ("If 2x = 10, which set holds x?", "{5}", "B")
    assert (blank.text, blank.format, blank.accepted) == ("Bees have _____ legs.", Format.FILL_BLANK, ["six", "6"])
    assert (truth.accepted, number.accepted, match.pairs[1]) == (["False"], ["4"], ("Drone", "Mates"))
    assert reading.drafts[0].tags.topics == ["Sets"] and reading.drafts[-1].findings[0].code == "MALFORMED_INPUT"
    assert [(item.place, item.text[:9]) for item in reading.unsupported] == [("line 11", "Pick two.")]


def test_html_is_reduced_to_markup_and_no_link_is_followed():
    file = f'<file name="a b.png" encoding="base64">{base64.b64encode(CHART.data).decode()}</file>'
    html = (
        r"<p onclick='x()'>Is <b>H<sub>2</sub>O</b> &lt;b&gt; \(a&lt;b\)<script>x()</script>?</p>"
        "<math><msqrt><mi>x</mi></msqrt></math><ol><li>one</li></ol>"
        '<img src="@@PLUGINFILE@@/a%20b.png"><img src="https://example.org/a.png">'
    )
    [draft] = read(moodle(html, rest=file)).drafts
    assert draft.content.text.startswith("Is \\textbf{H₂O} <b> $a<b$?\n$\\sqrt{x}$\n1. one\n![]")
    assert [f.data for f in draft.content.figures] == [CHART.data] and draft.findings[0].code == "FIGURE_MISSING"


def test_a_type_that_is_not_supported_is_kept_with_its_text_and_place():
    [item] = read(moodle("Add {a} and {b}.", "calculated")).unsupported
    assert (item.text, item.place) == ("Add {a} and {b}.", "question 1 (line 1)") and "calculated" in item.reason


@pytest.mark.parametrize(
    "pasted",
    [
        "1. Which organ pumps blood?\na) Liver\nb) Heart\nc) Lung\nd) Skin\nView Answer\nAnswer: b",
        "Which organ pumps blood?\n(a) Liver\n(b) Heart\n(c) Lung\n(d) Skin\nAns: Heart",
        "[25/12/26, 10:15] Staff room: Q1. Which organ pumps blood?\nA. Liver\nB. Heart ✅\nC. Lung\nD. Skin",
        "### Quiz\n\n**1. Which organ pumps blood?**\n- A) Liver\n- B) Heart\n- C) Lung\n- D) Skin\n\n**Answer:** B",
        "1) Which organ pumps blood?\nA. Liver\nB. Heart\nC. Lung\nD. Skin\nANSWER: B",
        "<html><p>1. Which organ pumps blood?</p><ol type=a><li>Liver<li>Heart<li>Lung<li>Skin</ol>Ans. (b)</html>",
    ],
)
def test_text_from_a_website_or_a_chat(pasted):
    [draft] = read(pasted).drafts
    assert (draft.content.text, draft.content.options, draft.content.key) == ("Which organ pumps blood?", ORGANS, "B")


def test_two_keys_in_a_text_are_never_read_as_one():
    reading = read("1. Which are organs?\n(1) Liver\n(2) Wax\n(3) Lung\n(4) Hay\nAnswer: (1), (3)")
    assert not reading.drafts and "Which are organs?" in reading.unsupported[0].text


@pytest.mark.parametrize("form", ["aiken", "gift", "moodle", "json", "jsonl", "tsv"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_an_editor_reads_the_same(form, encoding):
    clean = exchange.write(SAMPLE, form).decode("utf-8-sig").replace("\r\n", "\n").replace("Liver", "Lívér")
    saved = ("\n" + clean).replace("\n", "\r\n").encode(encoding)
    assert [draft.content for draft in read(saved).drafts] == [draft.content for draft in read(clean).drafts]


def test_no_entity_is_followed(tmp_path):
    (tmp_path / "secret").write_text("hidden", "utf-8")
    quiz = moodle("x").replace("<![CDATA[x]]>", "&e;")
    with pytest.raises(UnusableInput, match="entities"):
        read(f'<!DOCTYPE quiz [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>{quiz}')


def test_a_package_cannot_name_a_file_outside_itself(tmp_path):
    (tmp_path / "outside.png").write_bytes(CHART.data)
    files = dict(containers.Archive("x", exchange.write(SAMPLE[:1], "qti")))
    image = f'<itemBody><p><img src="{"../" * 20}{tmp_path}/outside.png" alt=""/></p>'
    files["Q1.xml"] = files["Q1.xml"].replace(b"<itemBody>", image.encode())
    [draft] = read(containers.zipped(files)).drafts
    assert not draft.content.figures and draft.findings[0].code == "FIGURE_MISSING"


def test_archives_have_limits(monkeypatch):
    nested = b"text"
    for _ in range(5):
        nested = containers.zipped({"inner.zip": nested})
    with pytest.raises(UnusableInput, match="nested"):
        exchange.files_in("outer.zip", nested)
    monkeypatch.setattr(containers, "MAX_EXPANDED_BYTES", 1000)
    with pytest.raises(UnusableInput, match="unpacks to more"):
        read(containers.zipped({"big.txt": bytes(2000)}))


def test_rows_and_fields_have_limits(monkeypatch):
    with pytest.raises(UnusableInput, match="row 2: a text has more than 100,000"):
        read(f"Question,Answer\n{'x' * 100_001},y")
    monkeypatch.setattr("questionbank.exchange.sheets.grid.MAX_ROWS", 3)
    with pytest.raises(UnusableInput, match="more than 3 rows"):
        read("Question,Answer\n" + "Why?,So\n" * 3)


@pytest.mark.parametrize("form", [name for name in exchange.FORMATS if name != "jsonl"])
@settings(
    max_examples=25, deadline=None, derandomize=True, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
@given(st.data())
def test_a_spoilt_file_gives_a_result_or_a_clear_error(form, data):
    def spoilt(whole):
        start, length = data.draw(st.integers(0, len(whole))), data.draw(st.integers(0, 40))
        bits = st.sampled_from(
            [b"{", b"}", b'"', b"<", b">", b"\n", b"=", b",", b"\\", b"#", b"\xff", b"\0", b"9" * 30]
        )
        return whole[:start] + b"".join(data.draw(st.lists(bits, max_size=4))) + whole[start + length :]

    file = WRITTEN.get(form) or WRITTEN.setdefault(form, exchange.write(SAMPLE, form))
    if zipfile.is_zipfile(io.BytesIO(file)):
        files = dict(containers.Archive("x", file))
        name = data.draw(
            st.sampled_from([n for n in sorted(files) if n.endswith(("document.xml", "sheet1.xml", "Q1.xml"))])
        )
        file = containers.zipped(files | {name: spoilt(files[name])})
    else:
        file = spoilt(file)
    with suppress(UnusableInput):
        reading = read(file)
        assert reading.drafts or reading.unsupported


def test_json_from_a_chat_or_a_hand_edit_reads_the_same():
    [draft] = read('```json\n// a note\n[{"question_text": "Is it [a,] or http://b?", "marks": 2,},]\n```').drafts
    assert (draft.content.text, draft.content.marks, draft.findings) == ("Is it [a,] or http://b?", 2, [])


def test_a_cell_that_spans_rows_does_not_shift_the_cells_below():
    rows = (
        '<tr><td rowspan="2">Queen</td><td>lays</td></tr><tr><td>rules</td></tr><tr><td>Drone</td><td>mates</td></tr>'
    )
    [draft] = read(moodle(f"<table>{rows}</table>")).drafts
    assert draft.content.text == "| Queen | lays |\n| --- | --- |\n|  | rules |\n| Drone | mates |"


@pytest.mark.parametrize(
    ("attributes", "labels"),
    [
        ("", "1. 2."),
        ('start="3"', "3. 4."),
        ('type="A"', "(A) (B)"),
        ('type="i"', "(i) (ii)"),
        ('style="list-style-type: upper-roman"', "(I) (II)"),
        ('style="list-style-type: lower-latin"', "(a) (b)"),
    ],
)
def test_a_list_keeps_the_labels_that_its_options_refer_to(attributes, labels):
    [draft] = read(moodle(f"<ol {attributes}><li>Bees sting</li><li>Ants bite</li></ol>")).drafts
    assert [line.split()[0] for line in draft.content.text.split("\n")] == labels.split()


def test_an_explanation_of_several_lines_stays_out_of_the_next_question():
    block = "Which organ {}?\nA. Liver\nB. Heart\nC. Lung\nD. Skin\nANSWER: B\n"
    why = "Explanation: It is a muscle.\nIt never rests.\nFeedback: See chapter 5.\n\n"
    first, second = read(block.format("beats") + why + block.format("pumps")).drafts
    assert first.content.answer_text == "It is a muscle.\nIt never rests.\nSee chapter 5."
    assert second.content.text == "Which organ pumps?"


@pytest.mark.parametrize(
    ("line", "difficulty", "is_kept"),
    [("Difficulty: Moderate", "medium", False), ("Topic: Hard", "", False), ("Difficulty: he cannot swim", "", True)],
)
def test_a_line_leaves_the_question_only_to_become_its_own_tag(line, difficulty, is_kept):
    [draft] = read(f"1. Explain what the man should do.\n{line}").drafts
    assert (draft.tags.difficulty, line in draft.content.text) == (difficulty, is_kept)


def test_the_topic_of_an_essay_stays_in_its_question():
    [draft] = read("1. Write an essay of about 200 words.\nTopic: A day in a hive").drafts
    assert draft.content.text.endswith("\nTopic: A day in a hive")
