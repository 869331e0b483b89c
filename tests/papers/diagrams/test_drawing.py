import base64
import io
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from defusedxml import ElementTree
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from papers.authoring.catalogue import families_for
from papers.diagrams.drawing import KINDS, CannotBeDrawn, draw, figure_of, lay_out, png_of, read_spec, write_spec
from papers.diagrams.geometry import angle_at
from papers.diagrams.record import diagram_json
from papers.diagrams.shapes import Triangle
from papers.forms.figure import FigureForm
from questionbank.content.draft import Content, Figure

SPECS = {name: kind(**kind.example) for name, kind in KINDS.items()}
for family in (*families_for("Mathematics", 10), *families_for("Science", 10)):
    question = family.draw(1)
    if spec := question.figure or question.answer_figure:
        SPECS[family.id] = spec
every_figure = pytest.mark.parametrize("spec", SPECS.values(), ids=SPECS)


def ink(svg):
    return np.asarray(Image.open(io.BytesIO(png_of(svg))).convert("L")) < 140


@every_figure
def test_no_label_touches_a_line_in_print(spec):
    svg = draw(spec).svg
    lines, labels = ink(re.sub(r"<text.*?</text>", "", svg)), ink(re.sub(r"<polyline[^>]*>", "", svg))
    assert lines.any() and labels.any()
    assert not (lines & labels).any()
    assert not labels[[0, -1]].any() and not labels[:, [0, -1]].any()


@every_figure
def test_a_figure_survives_storage_and_its_form(spec):
    stored = json.loads(json.dumps(write_spec(spec), sort_keys=True))
    assert draw(read_spec(stored)) == draw(spec)
    form = FigureForm.showing(spec)
    assert form.is_valid(), form.errors
    assert draw(form.spec).elements == draw(spec).elements != []


@pytest.mark.parametrize(
    ("measures", "angles"),
    [
        ({"sides": {"AB": "3 cm", "BC": "4 cm", "CA": "50 mm"}}, (53.13, 90)),
        ({"sides": {"AB": "5 cm", "BC": "12 cm"}, "angles": {"B": "90°"}}, (67.38, 90)),
        ({"sides": {"AB": "5 m", "AC": "10 m", "BC": "x"}, "angles": {"B": "90°"}}, (60, 90)),
        ({"angles": {"A": "40°", "C": "65°"}}, (40, 75)),
        ({"angles": {"A": "40°"}, "equal": ["AB = AC"]}, (40, 70)),
        ({"angles": {"B": "50°"}, "equal": ["AB = AC"]}, (80, 50)),
        ({"sides": {"AB": "2√3 cm", "BC": "2 cm"}, "angles": {"B": "90°"}}, (30, 90)),
    ],
)
def test_a_triangle_is_drawn_to_scale(measures, angles):
    a, b, c, _ = lay_out(Triangle(name="ABC", **measures)).strokes[0].points
    assert (angle_at(b, a, c), angle_at(a, b, c)) == pytest.approx(angles, abs=0.01)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"kind": "triangle", "name": "ABC", "sides": {"AB": "1", "BC": "2", "CA": "5"}}, "longer than the third"),
        ({"kind": "triangle", "name": "ABC", "sides": {"AB": "5", "BC": "4"}, "angles": {"A": "30"}}, "does not fix"),
        ({"kind": "triangle", "name": "ABC", "angles": {"A": "100", "B": "90"}}, "add up to 180"),
        (
            {"kind": "triangle", "name": "ABC", "sides": {"AB": "3", "BC": "4", "CA": "6"}, "angles": {"B": "90"}},
            "not 90",
        ),
        ({"kind": "triangle", "name": "ABC", "sides": {"XY": "3"}}, "only those"),
        ({"kind": "circle", "radius": 5, "outside": {"P": 4}}, "further from the centre"),
        ({"kind": "circle", "radius": "wide"}, "“wide” does not fit"),
        ({"kind": "circle", "radius": float("nan")}, "finite"),
        ({"kind": "geometry", "points": {"A": (0, 0)}, "lines": ["AB"]}, "where B should be"),
        ({"kind": "geometry", "points": {"A": (0, 0), "B": (0, 0)}, "lines": ["AB"]}, "same place"),
        ({"kind": "coordinate_plane", "x": (-1, 1), "y": (-1, 1), "points": {"A": (5, 0)}}, "outside the axes"),
        ({"kind": "solid", "radius": 3, "parts": [("hemisphere", 5)]}, "has the height 3"),
        ({"kind": "portrait"}, "cannot draw"),
    ],
)
def test_a_figure_that_would_be_false_is_refused_with_the_cause(data, cause):
    with pytest.raises(CannotBeDrawn, match=cause):
        read_spec(data)


def test_a_label_with_no_room_is_reported():
    assert draw(Triangle(name="ABC", angles={"A": "2°", "B": "90°"})).crowded == ["2°"]


def test_a_label_stays_text():
    spec = read_spec({"kind": "bar_chart", "values": {'<script>"&': 3}})
    assert '<script>"&' in [node.text for node in ElementTree.fromstring(draw(spec).svg)]


def test_the_picture_for_word_is_black_and_white_at_print_resolution():
    figure = figure_of(SPECS["pie_chart"])
    image = Image.open(io.BytesIO(figure.data)).convert("RGB")
    assert image.width / figure.width_pt * 72 == pytest.approx(300, abs=2)
    assert np.ptp(np.asarray(image), axis=2).max() == 0


def test_a_picture_that_came_with_a_question_is_wrapped_in_the_json():
    drawn = figure_of(SPECS["triangle"])
    content = Content("Find AC.", figures=[Figure(drawn.sha256)])
    svg = base64.b64decode(diagram_json(content, lambda _: drawn.data)["diagram_svg_base64"])
    assert base64.b64decode(ElementTree.fromstring(svg)[1].get("href").split(",")[1]) == drawn.data
    assert "AB = 5 cm" in diagram_json(replace(content, figures=[drawn]), None)["diagram_elements"]
    assert diagram_json(Content("Find x."), None)["has_diagram"] is False


TYPED = st.lists(
    st.sampled_from([*"ABCOPab0159-:,.=;\n", "AB", "ABC", "0.001", "1e6", "90°", " cm", "√0", "cone"]), max_size=7
)


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.sampled_from(list(KINDS)), st.data())
def test_whatever_is_typed_gives_a_drawing_or_a_message(kind, data):
    typed = FigureForm.showing(SPECS[kind]).data
    form = FigureForm(typed | {data.draw(st.sampled_from(list(KINDS[kind].model_fields))): "".join(data.draw(TYPED))})
    assert 0 < draw(form.spec).width_pt < 5000 if form.is_valid() else form.errors
