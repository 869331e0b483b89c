"""Code keeps its lines and indentation, and nothing in it is taken for markup or for damage."""

import pytest
from django.urls import reverse

from questionbank.content import markup
from questionbank.content.draft import Content, Format, Status
from questionbank.content.render.html import Html
from tests.forms import filled
from tests.support import mcq, store, written

LINES = ["for i in range(3):", "    s = '$a$ \\frac{1}{2} <b>'", "", "    | a |", "    | --- |", "print(s) # @#$%^&*~!"]
CODE = markup.code(LINES)


def words(text):
    return markup.Line((markup.Text(text),))


def test_what_stands_between_fences_is_literal():
    blocks = markup.parse(f"Run $x$\n{CODE.replace('```', '```python', 1)}\nnow.")
    assert blocks[1:] == [markup.Code(tuple(LINES)), words("now.")]
    assert markup.formulas(f"$x$\n{CODE}") == ["x"] and markup.plain(CODE) == "\n".join(LINES)


@pytest.mark.parametrize("text", ["```\nnever closed", "````\nx\n```", "see ```\nx\n```", "```a\n```b"])
def test_a_fence_that_is_not_closed_is_words(text):
    assert markup.parse(text) == [words(line) for line in text.split("\n")]


@pytest.mark.parametrize("lines", [["```", "x", "```"], ["a ```` b"], [""], ["\tx", "", " "]])
def test_any_lines_can_be_written_as_code(lines):
    assert markup.parse(markup.code(lines)) == [markup.Code(tuple(lines))]


def test_code_stays_code_in_an_option_a_part_and_an_answer():
    part = Content(CODE, {"A": CODE, "B": "no"}, "A", answer_text=CODE, label="(i)")
    content = Content("Study these.", format=Format.CASE_STUDY, parts=[part])
    assert markup.code_blocks(content.whole_text) == [markup.Code(tuple(LINES))] * 2
    html = Html(str).question(content, answers=True)
    assert html.count("for i in range(3):\n    s = &#x27;$a$ \\frac{1}{2} &lt;b&gt;") == 3


def quality_of(question):
    return [finding.message for finding in question.findings.all() if finding.code == "QUALITY_ISSUE"]


def test_the_validator_finds_no_damage_in_code(db):
    indents = [markup.code(["if x:", " " * spaces + "y()"]) for spaces in range(4)]
    fenced, bare = store(mcq(f"What is printed?\n{CODE}", indents), mcq("What is shown?\n" + "\n".join(LINES)))
    assert not quality_of(fenced) and quality_of(bare)


@pytest.mark.parametrize(
    ("last_line", "is_copy"), [("    print(n)  ", True), ("print(n)", False), ("    print([n])", False)]
)
def test_a_program_that_differs_by_an_indent_or_a_symbol_is_no_copy(db, last_line, is_copy):
    def asking(line):
        return written("Write the output of this program.\n" + markup.code(["for n in range(3):", "    n += 1", line]))

    _, second = store(asking("    print(n)"), asking(last_line))
    repeats = [finding for finding in second.findings.all() if "DUPLICATE" in finding.code]
    assert bool(repeats) == is_copy == (second.status == Status.REJECTED)


def test_code_is_found_by_search_and_keeps_its_indents_through_an_edit(client, reviewer):
    [question] = store(written(f"What is printed?\n{CODE}"))
    client.force_login(reviewer)
    assert "What is printed?" in client.get(reverse("bank:list"), {"q": "range", "status": "all"}).text
    address = reverse("bank:edit", args=[question.pk])
    typed = f"{CODE}\nWhat does it print?".replace("\n", "\r\n")
    client.post(address, filled(client.get(address), text=typed))
    question.refresh_from_db()
    assert question.content.text == f"{CODE}\nWhat does it print?"
