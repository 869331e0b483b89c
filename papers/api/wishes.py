"""What to ask a language model for, in each place of a paper."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from django.db.models import Q

from papers import models
from papers.assembly.paper import Address, Item, PaperContent
from papers.authoring.drafted import Wish
from papers.blueprints.model import ALL_TOPICS, LANGUAGES
from questionbank import api as bank
from questionbank.content.script import language_of_subject


def wishes_for(paper: PaperContent, spots: Sequence[tuple[int, Item]]) -> list[Wish]:
    """For each place's index, and what stands there. They go round the topics of each chapter."""
    blueprint, wishes = paper.blueprint, []
    options = bank.find_exam(blueprint.exam).option_count
    rounds: dict[tuple[tuple[str, str], ...], Iterator[tuple[str, str]]] = {}
    for index, item in spots:
        place = paper.places[index]
        section, slot = blueprint.at(place.address)
        topics = tuple(_topics(paper, place.address, item.candidate.chapter))
        chapter, topic = next(rounds.setdefault(topics, cycle(topics)))
        subject = section.subject or blueprint.subject
        language = LANGUAGES.get(subject) or language_of_subject(subject) or paper.language
        wish = Wish(
            exam=blueprint.exam,
            subject=subject,
            grade=blueprint.grade,
            chapter=chapter,
            topic=topic,
            format=slot.format,
            marks=paper.marks_of(place),
            difficulty=item.candidate.difficulty,
            options=options,
            part_marks=slot.part_marks,
            kind=slot.kind,
            label=section.label,
            language="" if language == "en" else language,
            place=item.id,
        )
        wishes.append(wish)
    return wishes


def _topics(paper: PaperContent, address: Address, only_chapter: str) -> list[tuple[str, str]]:
    """The chapters and topics to ask about, each chapter in turn. A blank name stands for any."""
    blueprint = paper.blueprint
    section, slot = blueprint.at(address)
    outline = bank.outline_for(blueprint.exam, section.subject or blueprint.subject, blueprint.grade)
    known = {c.name: [topic.name for topic in c.topics] for c in outline.chapters} if outline else {}
    left_out = {name for exclusion in paper.left_out for name in (*exclusion.chapters, *exclusion.topics)}
    is_from_a_textbook = any(not textbook.chapter for textbook in paper.textbooks)
    offered = blueprint.chapters_for(section, slot) or ([] if is_from_a_textbook else known)
    chapters = [only_chapter] if only_chapter else [name for name in offered if name not in left_out] or [""]
    found = []
    for name in chapters:
        listed = [topic for topic in blueprint.scope.get(name, ()) if topic != ALL_TOPICS] or known.get(name, [])
        taught = [topic for topic in listed if topic not in section.skip_topics and topic not in left_out]
        chosen = [topic for topic in taught if topic in section.topic_focus] or taught or [""]
        found += [(turn, name, topic) for turn, topic in enumerate(chosen)]
    return [(name, topic) for _, name, topic in sorted(found, key=lambda entry: entry[0])]


def guidance_for(subject: str, grade: int | None) -> str:
    """All that applies, the most general first."""
    rows = models.Guidance.objects.filter(
        Q(grade=grade) | Q(grade=None), Q(subject=bank.find_subject(subject)) | Q(subject=None)
    )
    return "\n".join(row.text for row in sorted(rows, key=lambda row: (bool(row.subject_id), bool(row.grade))))
