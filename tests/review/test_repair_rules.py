from questionbank.content import markup
from questionbank.content.draft import Content, Figure, Format
from review import repairs
from review.differences import MOST_TOKENS, differences


def test_joining_two_blocks_keeps_all_that_the_second_holds():
    second = Content("with their work.", accepted=["1-a"], pairs=[("Queen", "Lays")], passage="A hive has castes.")
    joined = repairs.merged(Content("Match the bees"), second)
    assert (joined.passage, joined.accepted, joined.pairs) == (second.passage, second.accepted, second.pairs)


def test_reading_a_short_question_again_keeps_its_answer():
    blank = Content("A bee has ___ 1egs.", accepted=["six"], format=Format.FILL_BLANK)
    assert repairs.as_reread(blank, Content("A bee has ___ legs.")).accepted == ["six"]


def test_a_replaced_picture_is_replaced_in_a_matching_column_too():
    old, new = Figure("a" * 64), Figure("b" * 64)
    content = Content("Match.", pairs=[(markup.picture(old.sha256), "Queen")], figures=[old])
    changed = repairs.with_figure_replaced(content, old, new)
    assert (changed.pictures(), changed.figures) == ([new.sha256], [new])


def test_two_very_long_texts_are_shown_to_their_ends():
    first, second = ("bee " * MOST_TOKENS + ending for ending in ("stings", "hums"))
    sides = differences(first, second)
    assert ["".join(text for text, _ in side) for side in sides] == [first, second]
    assert all(side[-1][1] for side in sides)
