import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from papers.assembly.assemble import assemble
from papers.assembly.options import arranged, key_of, printed
from papers.assembly.paper import PaperContent
from papers.assembly.sets import all_sets, labels, with_parallels, with_shuffles
from papers.assembly.shortage import Short
from papers.assembly.validator import shares, validate
from papers.blueprints.model import Slot
from questionbank.base.records import dump, load
from questionbank.content.draft import Draft, Tags
from tests.papers.support import CHAPTERS, LONG, MCQ, SHORT, blueprint, content, drafts, ids, paper_from, pool_of

POOL = pool_of(drafts())


def random_slot(chance):
    form, count = chance.choice([MCQ, SHORT, LONG]), chance.randint(1, 5)
    attempt, ors = chance.choice([(count, 0), (chance.randint(1, count), 0), (count, chance.randint(0, count))])
    return Slot(
        form, form.usual_marks, count, attempt, ors, chapters=tuple(chance.sample(CHAPTERS, chance.randint(0, 2)))
    )


def least_lacking(slots, candidates):
    """By Hall's theorem: the most by which some group of slots needs more than all that could serve it."""

    def serves(candidate, slot):
        return candidate.format == slot.format and candidate.chapter in (slot.chapters or CHAPTERS)

    groups = (group for size in range(len(slots) + 1) for group in combinations(slots, size))
    return max(sum(s.printed for s in g) - sum(any(serves(c, s) for s in g) for c in candidates) for g in groups)


@pytest.mark.parametrize("seed", range(60))
def test_a_paper_is_valid_or_the_stated_shortage_is_real(seed):
    chance = random.Random(seed)
    bank = drafts(seed=seed)
    pool = pool_of(chance.sample(bank, chance.randint(10, len(bank))))
    slots = [random_slot(chance) for _ in range(chance.randint(1, 5))]
    lacking = least_lacking(slots, pool.candidates)
    if lacking:
        with pytest.raises(Short) as short:
            paper_from(pool, blueprint(*slots), seed)
        assert sum(each.needed - each.available for each in short.value.shortages) == lacking
    else:
        paper = paper_from(pool, blueprint(*slots), seed)
        assert validate(paper).issues == []
        assert load(PaperContent, dump(paper)) == paper


def test_a_shortage_says_what_is_short_and_the_ways_out():
    pool = pool_of(drafts(1, formats=[LONG], chapters=["Circles"])[:2])
    with pytest.raises(
        Short, match="Section A needs 4 long answers from Circles or Triangles; the bank has 2"
    ) as short:
        paper_from(pool, blueprint(Slot(LONG, 5, 4, 4), chapters=["Circles", "Triangles"]))
    assert short.value.shortages[0].remedies == (
        "Upload or type 2 more questions.",
        "Add chapters.",
        "Ask for 2 instead.",
    )


def test_a_seed_repeats_and_another_differs():
    assert paper_from(POOL, seed=7) == paper_from(POOL, seed=7)
    assert ids(paper_from(POOL, seed=7)) != ids(paper_from(POOL, seed=8))


@pytest.mark.parametrize("mix", [{"easy": 40, "medium": 40, "hard": 20}, {"easy": 80, "medium": 20, "hard": 0}])
def test_it_meets_the_difficulty_mix_covers_each_chapter_and_matches_an_or(mix):
    paper = paper_from(POOL, blueprint(mix=mix))
    assert {share.name: share.percent for share in shares(paper, "difficulty")} == mix
    assert all(share.marks for share in shares(paper, "chapter"))
    [(one, other)] = [[item.candidate for item in place.sides] for place in paper.places if place.alternative]
    assert (one.chapter, one.difficulty) == (other.chapter, other.difficulty)


def test_near_twins_never_share_a_paper():
    chance, tags = random.Random(1), Tags(chapter="Circles", difficulty="easy")
    texts = [f"Find the length of a tangent to a circle of radius {n} cm from a far point." for n in (3, 5, 8)]
    pool = pool_of([Draft(content(chance, SHORT, text=text), tags=tags) for text in texts])
    with pytest.raises(Short, match=r"the bank has 3\. Only 1 can be used"):
        paper_from(pool, blueprint(Slot(SHORT, 3, 2, 2)))


def test_locked_questions_stay_and_recent_ones_are_avoided():
    first = paper_from(POOL)
    used, kept = {item.id for item in first.items()}, {2: replace(first.places[2], locked=True)}
    pool = replace(POOL, candidates=[c._replace(recent=c.id in used) for c in POOL.candidates])
    second = PaperContent(first.blueprint, assemble(first.blueprint, pool, 1, kept=kept))
    assert second.places[2] == kept[2] and used & {item.id for item in second.items()} == {kept[2].main.id}


def test_keys_are_spread_in_every_set_though_all_the_banks_are_a():
    paper = with_shuffles(paper_from(POOL, blueprint(Slot(MCQ, 1, 20, 20))), 4)
    sets = all_sets(paper)
    for one in sets:
        assert Counter(map(key_of, one.items())) == dict.fromkeys("ABCD", 5)
        assert all(printed(item).answer == item.content.answer for item in one.items())
        assert sorted(ids(one)) == sorted(ids(paper))
    assert len({tuple(ids(one)) for one in sets}) == 4


def test_parallel_sets_share_no_question():
    paper = with_parallels(paper_from(POOL), 3, POOL)
    assert len({item.id for item in paper.items()}) == 36 and validate(paper).valid


@pytest.mark.parametrize(
    ("last_two", "fixed"),
    [
        (("Both A and B", "None of the above"), "ABCD"),
        (("a،b دونوں", "Wood"), "ABCD"),
        (("Wood", "All of the above"), "D"),
        (("Wood", "ان میں سے کوئی نہیں"), "D"),
    ],
)
def test_options_that_speak_of_others_keep_their_meaning(last_two, fixed):
    options = dict(zip("ABCD", ("Copper", "Silver", *last_two), strict=True))
    item = replace(POOL.load(POOL.candidates[:1])[0], content=content(random.Random(1), options=options, key="C"))
    shown = [printed(arranged(item, Counter(), random.Random(seed))) for seed in range(20)]
    assert "".join(x for x in "ABCD" if all(one.options[x] == options[x] for one in shown)) == fixed
    assert {one.answer for one in shown} == {last_two[0]}


def test_an_explanation_cites_the_letter_that_its_option_moved_to():
    own = content(random.Random(1), answer_text="Hence option (a) is right.")
    item = replace(POOL.load(POOL.candidates[:1])[0], content=own, order=tuple("BCAD"))
    assert (printed(item).key, printed(item).answer_text) == ("C", "Hence option (c) is right.")


def test_stored_sets_keep_their_order_when_the_rules_for_options_change(monkeypatch):
    paper = with_shuffles(paper_from(POOL), 4)
    stored, sets = dump(paper), all_sets(paper)
    monkeypatch.setattr("papers.assembly.options.movable", lambda content: [])
    assert with_shuffles(paper, 4) != paper
    assert all_sets(load(PaperContent, stored)) == sets


def test_questions_on_one_passage_are_drawn_and_shuffled_together():
    bank = drafts(4, chapters=["Circles"], formats=[MCQ])
    for number, draft in enumerate(bank):
        draft.content.passage = f"Passage {number % 4}. " + "It goes on. " * 30
    pool = replace(
        pool_of(bank), on_passage=lambda text: {str(n) for n, d in enumerate(bank, 1) if d.content.passage == text}
    )
    for one in all_sets(with_shuffles(paper_from(pool, blueprint(Slot(MCQ, 1, 6, 6))), 3)):
        passages = [item.content.passage for item in one.items()]
        assert passages == [passages[0]] * 3 + [passages[3]] * 3


def test_labels_run_per_format():
    paper = replace(paper_from(POOL), subject_code="MATH", chapter_codes=dict.fromkeys(CHAPTERS, "REA"))
    assert list(labels(paper).values())[5:8] == ["MATH-10-REA-MCQ-006", "MATH-10-REA-SA-001", "MATH-10-REA-SA-002"]


def test_the_validator_catches_what_a_faulty_solver_might_hand_it():
    paper = paper_from(POOL)
    first, second, short = paper.places[0], paper.places[1], paper.places[6]

    def with_first(**changes):
        return paper.with_place(0, replace(first, main=replace(first.main, **changes)))

    faults = {
        "are the same question": paper.with_place(0, second),
        "has 5 multiple choice questions, not 6": replace(paper, places=paper.places[1:]),
        "its place needs “Multiple choice”": paper.with_place(0, replace(first, main=short.main)),
        "has an OR in 0 questions": replace(paper, places=tuple(replace(p, alternative=None) for p in paper.places)),
        "does not cover": with_first(candidate=first.main.candidate._replace(chapter="Probability")),
        "lost an option": with_first(order=tuple("AABC")),
        "lacks its options or its key": with_first(content=replace(first.main.content, key="E")),
    }
    for words, faulty in faults.items():
        assert words in " ".join(validate(faulty).issues)
    statuses = {item.id: "VALID" for item in paper.items()} | {first.main.id: "RETIRED"}
    assert validate(paper, statuses).issues == ["Q1 is no longer a checked question of the bank. Swap it."]
