"""Where papers get their questions. Building, swapping and feedback all ask `pool_for`, and nothing else.

The generators join the bank there, unless `record.bank_only`. Their items have no `version`: `own_questions.py`
stores such items in the bank, private to the paper, when a revision that holds them is written.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from papers import models
from papers.assembly.fit import Pool, formats_for
from papers.assembly.groups import Group, Grouped
from papers.assembly.kinds import kind_of
from papers.assembly.paper import Candidate, Item
from papers.assembly.validator import lacks_answer
from papers.blueprints.model import Blueprint
from papers.diagrams.placing import illustrated
from questionbank import api as bank
from questionbank.content.draft import Content, Format, Status
from questionbank.content.record import content_from_json, question_to_json
from questionbank.models import Exam, Link, Occurrence, Question, Subject

from .generators import BESIDE_THE_BANK, Generators
from .history import generated_before, generated_for, ideas_of_the_last_test, others_of_its_series, used_by, used_lately
from .tag_cache import cached_groups, rated

SHORT_TEST = 40  # marks; a longer paper needs most of the ideas that there are
PRACTICE_VARIANTS = 3  # how often an idea may come on a worksheet
HAS_ITS_LANGUAGE = 50  # what a question gains, on the scale of `fit`, if the paper prints its second language
AGAIN = 5  # what each further time costs, on the scale of `fit`


def pool_for(
    record: models.Paper, blueprint: Blueprint, *, seed: int = 0, variants: int = 1, after: models.Paper | None = None
) -> Pool:
    """`record` may be unsaved: it gives the owner, the series and `bank_only`. No wording of `after` comes again.

    Each family is offered in `variants` sets of numbers. They follow from `seed` or, once there is one, from the
    paper's revision, so that what a page offered is what its button takes.
    """
    as_named = _names_in(record, blueprint)
    stored = _candidates(record, blueprint, as_named)
    if record.bank_only:
        return Pool(stored, load_items, _on_passage)
    state = f"{record.current.content.seed}/{record.current.number}" if record.current else seed
    generators = Generators(blueprint, state, generated_before(record, after))
    if blueprint.is_worksheet:
        variants *= PRACTICE_VARIANTS
    fresh = generators.candidates(variants, BESIDE_THE_BANK if any(not g.tags.family for g in stored.groups) else 0)
    fresh = list(map(as_named, fresh))
    if record.series_id:  # a question that has no numbers to change would come again word for word
        asked = {family for family, _ in generated_for(others_of_its_series(record))}
        fresh = [
            tags for tags in fresh if not ((family := generators.offers[tags.id][0]).is_fixed and family.id in asked)
        ]
    if blueprint.is_worksheet:
        fresh = _for_practice(fresh)
    elif fresh and blueprint.total_marks <= SHORT_TEST:
        tired = ideas_of_the_last_test(record, blueprint)
        fresh = [tags._replace(cost=tags.cost + tired.get(tags.family, 0)) for tags in fresh]
    renewed = {family.id for family, _ in generators.offers.values()}  # new numbers beat those of a paper already sat
    stored = stored.where(lambda tags: tags.family not in renewed or tags.audited or bool(tags.labels))

    def load(candidates: Sequence[Candidate]) -> list[Item]:
        new, old = ([c for c in candidates if (c.id in generators.offers) == is_new] for is_new in (True, False))
        items = {item.id: item for item in (*generators.load(new), *load_items(old))}
        return [items[candidate.id] for candidate in candidates]

    return Pool(stored + fresh, load, _on_passage)


def _for_practice(offers: list[Candidate]) -> list[Candidate]:
    times: Counter[str] = Counter()
    practice = []
    for tags in offers:
        practice.append(tags._replace(family="", is_practice=True, cost=tags.cost + AGAIN * times[tags.family]))
        times[tags.family] += 1
    return practice


def generated_among(candidates: Grouped) -> Grouped:
    """Those that a generator would write. No group holds both them and the bank's, whose ids are numbers."""
    return Grouped(group for group in candidates.groups if not group.ids[0].isdigit())


def _on_passage(passage: str) -> set[str]:
    return {str(pk) for pk in Question.objects.filter(version__data__passage=passage).values_list("pk", flat=True)}


def barred_from(record: models.Paper) -> set[str]:
    """The ids of questions that are closed to the paper's owner, written for another paper, or used by its series."""
    still = Q(private_until=None) | Q(private_until__gte=timezone.localdate())
    secret = Question.objects.filter(still, is_private=True)
    if owner := record.owner:
        others = models.Paper.own_questions.through.objects.exclude(paper=record.pk).values("question_id")
        its_own = models.Paper.own_questions.through.objects.filter(paper=record.pk).values("question_id")
        # Seeing a colleague's private question, as an admin or in a shared paper, is no leave to draw it.
        secret = secret.exclude(Q(owner=owner) & ~Q(pk__in=others)).exclude(pk__in=its_own)
    barred = set(secret.values_list("pk", flat=True))
    if record.series_id:
        barred.update(used_by(others_of_its_series(record)))
    return set(map(str, barred))


def _exams(blueprint: Blueprint) -> list[Exam]:
    """One, or none if it has since been removed."""
    return [exam] if (exam := bank.exam_named(blueprint.exam)) else []


def _subjects(blueprint: Blueprint) -> list[Subject]:
    names = sorted({section.subject or blueprint.subject for section in blueprint.sections})
    if bank.MIXED in names:
        return list(Subject.objects.order_by("pk"))
    return list(dict.fromkeys(filter(None, map(bank.find_subject, names))))


def _formats(blueprint: Blueprint) -> set[Format]:
    return {form for _, _, slot in blueprint.slots() for form in formats_for(slot)}


def _chapters(blueprint: Blueprint) -> set[str]:
    """Empty where some slot takes any chapter."""
    chapters = [blueprint.chapters_for(section, slot) for _, section, slot in blueprint.slots()]
    return {name for names in chapters for name in names} if all(chapters) else set()


def in_scope(questions: QuerySet[Question], blueprint: Blueprint) -> QuerySet[Question]:
    if blueprint.grade:
        questions = questions.filter(grade=blueprint.grade)
    if chapters := _chapters(blueprint):
        outline = bank.outline_for(blueprint.exam, blueprint.subject, blueprint.grade)
        questions = questions.filter(chapter__in=chapters.union(map(outline.name_now, chapters) if outline else ()))
    questions = questions.filter(subject__in=_subjects(blueprint), format__in=_formats(blueprint))
    return questions.filter(exams__in=[exam.pk for exam in _exams(blueprint)])


def lacking_a_class(questions: QuerySet[Question], blueprint: Blueprint) -> QuerySet[Question]:
    """The ready ones that its paper could draw if they were tagged with its class."""
    found = in_scope(questions.filter(grade=None, status=Status.VALID), replace(blueprint, grade=None))
    return found if blueprint.grade else found.none()


def _names_in(record: models.Paper, blueprint: Blueprint) -> Callable[[Candidate], Candidate]:
    """A paper keeps the names that it was started with. This gives them to a candidate, after any renaming."""
    subjects = {bank.subject_name(name): name for name in {section.subject for section in blueprint.sections} if name}
    named = {name for _, section, slot in blueprint.slots() for name in blueprint.chapters_for(section, slot)}
    if record.current:
        paper = record.current.content
        named.update(paper.chapter_weights, *(exclusion.chapters for exclusion in paper.left_out))
    outline = bank.outline_for(blueprint.exam, blueprint.subject, blueprint.grade)
    chapters = {now: name for name in sorted(named) if outline and (now := outline.name_now(name)) not in named}
    return lambda tags: tags._replace(
        chapter=chapters.get(tags.chapter, tags.chapter), subject=subjects.get(tags.subject, tags.subject)
    )


def _candidates(record: models.Paper, blueprint: Blueprint, as_named: Callable[[Candidate], Candidate]) -> Grouped:
    """The cache gives every valid question's tags. The rest is asked afresh, and only of the few that it concerns."""
    by_year = any(section.year for section in blueprint.sections)
    subjects = _subjects(blueprint)
    by_subject = (
        cached_groups(exam.pk, subject, blueprint.grade, by_year=by_year)
        for exam in _exams(blueprint)
        for subject in subjects
    )
    formats, chapters = _formats(blueprint), _chapters(blueprint)
    found = Grouped(Group(as_named(group.tags), group.ids) for groups in by_subject for group in groups)
    found = found.where(lambda tags: tags.format in formats and (not chapters or tags.chapter in chapters))
    stand_ins = Link.objects.filter(kind=Link.Kind.VISUALLY_IMPAIRED).values_list("second_id", flat=True)
    barred, extras = barred_from(record).union(map(str, stand_ins)), _extras(record, blueprint)
    changed = (c._replace(**extras[c.id]) for c in found.only(extras.keys() - barred))
    return found.without(barred | extras.keys()) + changed


def _extras(record: models.Paper, blueprint: Blueprint) -> dict[str, dict[str, Any]]:
    """What few questions have, or few blueprints ask about."""
    extras: dict[int, dict[str, Any]] = defaultdict(dict)
    if record.owner:
        for pk in used_lately(record.owner):
            extras[pk]["recent"] = True
    audited = Question.objects.filter(audited_version__isnull=False).filter(audited_version=F("version"))
    for pk in audited.values_list("pk", flat=True):
        extras[pk]["audited"] = True
    for language in record.current.content.languages if record.current else ():
        translated = Question.objects.filter(version__data__translation__language=language)
        for pk in in_scope(translated, blueprint).values_list("pk", flat=True):
            extras[pk]["cost"] = -HAS_ITS_LANGUAGE
    batches = {section.batch for section in blueprint.sections} - {None}
    found = Occurrence.objects.filter(batch__in=batches).values_list("question_id", "batch_id")
    as_copies = bank.copy_notes().filter(question__batch__in=batches).values_list("other_id", "question__batch")
    for pk, batch in sorted({*found, *as_copies}):
        extras[pk]["batches"] = (*extras[pk].get("batches", ()), batch)
    particular = {
        s.format for _, _, s in blueprint.slots() if s.kind or s.part_marks or s.marks != s.format.usual_marks
    }
    by_wording = Q(format__in={slot.format for _, _, slot in blueprint.slots() if slot.kind})
    if particular:
        questions = in_scope(Question.objects.filter(status=Status.VALID, format__in=particular), blueprint)
        shaped = questions.filter(by_wording | Q(version__data__has_any_keys=["kind", "parts"]))
        for pk, data in shaped.values_list("pk", "version__data"):
            extras[pk] |= _shape(content_from_json(data))
    for first, second in Link.objects.filter(kind=Link.Kind.TRANSLATION).values_list("first_id", "second_id"):
        extras[first]["family"] = extras[second]["family"] = f"translations of {first}"
    return {str(pk): own for pk, own in extras.items()}


def _shape(content: Content) -> dict[str, Any]:
    marks = tuple(part.marks or 0 for part in content.parts if not part.alternative)
    return {"kind": kind_of(content), "part_marks": marks if all(marks) else ()}


def load_items(candidates: Sequence[Candidate]) -> list[Item]:
    items = items_of(int(candidate.id) for candidate in candidates)
    pairs = ((items[candidate.id], candidate) for candidate in candidates)
    return [
        replace(i, candidate=c._replace(year=i.candidate.year, has_answer=i.candidate.has_answer, **_shape(i.content)))
        for i, c in pairs
    ]


def items_of(ids: Iterable[int]) -> dict[str, Item]:
    """Questions of the bank as they stand, by id."""
    ids = list(ids)
    links = Link.objects.filter(kind=Link.Kind.VISUALLY_IMPAIRED, first__in=ids, second__status=Status.VALID)
    alternatives = {link.first_id: link.second.content for link in links.select_related("second__version")}
    items = {}
    for question in bank.with_details(Question.objects.filter(pk__in=ids)):
        content = question.content
        candidate = Candidate(
            *(str(question.pk), content.format, content.marks, question.chapter, rated(question.difficulty)),
            *(
                question.bloom_level,
                tuple(question.topics),
                question.subject.name,
                question.year,
                tuple(question.labels),
            ),
            batches=tuple(o.batch_id for o in question.occurrences.all() if o.batch_id),
            audited=question.is_audited,
            has_answer=not lacks_answer(content),
            **_shape(content),
        )
        source = question_to_json(bank.draft_of(question))["source_reference"]
        if source.keys().isdisjoint(("generator", "written_by")):  # those have the figure that their author meant
            content = illustrated(content)
        items[candidate.id] = Item(candidate, content, question.version_id, (), alternatives.get(question.pk), source)
    return items
