"""There is enough for a test on every chapter."""

from collections import Counter, defaultdict

import pytest

from papers.authoring.catalogue import families_for
from questionbank import shipped
from questionbank.content.draft import Format

CLASSES = [("Science", 10), *(("Mathematics", grade) for grade in range(6, 11))]


def ideas_by_chapter(subject, grade):
    """For each book's chapters, the marks for which each idea can be asked."""
    found = defaultdict(lambda: defaultdict(set))
    for family in families_for(subject, grade):
        found[family.book, family.chapter][family.akin_to or family.id].add(family.format.usual_marks)
    return found


@pytest.mark.parametrize(("subject", "grade"), CLASSES)
def test_every_chapter_of_every_shipped_edition_has_ten_ideas_worth_twenty_marks(subject, grade):
    ideas = ideas_by_chapter(subject, grade)
    outlines = (outline for name in shipped.digests() for _, outline, _ in shipped.read(name))
    editions = {
        frozenset(chapter.name for chapter in outline.chapters)
        for outline in outlines
        if (outline.subject, outline.grade) == (subject, grade)
    }
    books = {frozenset(name for its_book, name in ideas if its_book == book) for book, _ in ideas}
    assert books == editions
    for chapter, marks in ideas.items():
        assert len(marks) >= 10 and sum(map(max, marks.values())) >= 20, chapter


def test_every_chapter_of_class_10_mathematics_has_two_tests_that_share_at_most_three_ideas_in_ten():
    a_test = {1: 5, 2: 2, 3: 2, 5: 1}  # how many questions of so many marks
    for chapter, ideas in ideas_by_chapter("Mathematics", 10).items():
        have = Counter(min(marks) for marks in ideas.values())
        assert sum(max(0, 2 * count - have[marks]) for marks, count in a_test.items()) <= 3, chapter


def test_every_case_study_of_class_10_mathematics_has_a_picture_and_a_passage_of_some_length():
    cases = [family.draw(1) for family in families_for("Mathematics", 10) if family.format == Format.CASE_STUDY]
    assert len(cases) == 14 and all(case.figure and len(case.text.split()) >= 50 for case in cases)
