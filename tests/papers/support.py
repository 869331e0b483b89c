"""Made-up questions and blueprints. Their words are nonsense, so that no two are taken for twins."""

import random
from itertools import product

from papers.assembly.assemble import assemble
from papers.assembly.fit import Pool
from papers.assembly.paper import Candidate, Item, PaperContent
from papers.blueprints.model import ALL_TOPICS, Blueprint, Section, Slot
from questionbank.content.draft import DIFFICULTIES, Content, Draft, Format, Tags
from questionbank.content.record import question_to_json

CHAPTERS = ("Real Numbers", "Polynomials", "Circles", "Statistics")
MCQ, SHORT, LONG = Format.MCQ, Format.SHORT, Format.LONG
_SYLLABLES = [c + v for c in "bdfgklmnprtvz" for v in "aiou"]


def words(chance, count):
    return " ".join("".join(chance.choices(_SYLLABLES, k=3)) for _ in range(count))


def content(chance, form=MCQ, **fields):
    usual = {"text": f"Which {words(chance, 4)} is the {words(chance, 4)}?", "format": form, "marks": form.usual_marks}
    if form.has_options:
        usual |= {"options": {letter: words(chance, 1) for letter in "ABCD"}, "key": "A"}
    else:
        usual |= {"answer_text": f"It is the {words(chance, 3)}."}
    return Content(**usual | fields)


def drafts(each=3, chapters=CHAPTERS, formats=(MCQ, SHORT, LONG), seed=1, **tags):
    chance = random.Random(seed)
    return [
        Draft(content(chance, form), tags=Tags(chapter=chapter, topics=[chapter], difficulty=difficulty, **tags))
        for chapter, form, difficulty, _ in product(chapters, formats, DIFFICULTIES, range(each))
    ]


def rows(drafts):
    """As the lines of a file to import."""
    return [question_to_json(draft) for draft in drafts]


def pool_of(drafts):
    items = {}
    for number, draft in enumerate(drafts, 1):
        tags, own = draft.tags, draft.content
        known = Candidate(str(number), own.format, own.marks, tags.chapter, tags.difficulty, topics=tuple(tags.topics))
        items[known.id] = Item(known, own, version=number)
    return Pool([item.candidate for item in items.values()], lambda chosen: [items[c.id] for c in chosen])


def blueprint(*slots, chapters=CHAPTERS, **fields):
    """A section for each slot. With none: 6 MCQs, 3 short answers, and 2 long ones of which one has an OR."""
    slots = slots or (Slot(MCQ, 1, 6, 6), Slot(SHORT, 3, 3, 3), Slot(LONG, 5, 2, 2, 1))
    sections = tuple(Section(id, slot.format.label, (slot,)) for id, slot in zip("ABCDEF", slots, strict=False))
    usual = {"grade": 10, "exam_type": "First Term", "scope": dict.fromkeys(chapters, (ALL_TOPICS,))}
    return Blueprint("Mathematics", sum(slot.total for slot in slots), sections, **usual | fields)


def paper_from(pool, pattern=None, seed=1):
    pattern = pattern or blueprint()
    return PaperContent(pattern, assemble(pattern, pool, seed), seed)


def ids(paper):
    return [tuple(item.id for item in place.sides) for place in paper.places]


def changed(before, after):
    """The printed numbers that hold another question."""
    return [n for n, (old, new) in enumerate(zip(ids(before), ids(after), strict=True), 1) if old != new]
