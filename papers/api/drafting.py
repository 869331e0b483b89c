"""A language model's drafts for a paper. They wait in the bank, flagged and private, until a person accepts them."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import cycle, islice, repeat
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse

from papers import models
from papers.assembly.paper import Address
from papers.authoring.researcher import Researcher, Wish
from papers.blueprints.model import ALL_TOPICS, Blueprint
from questionbank import api as bank
from questionbank.base.errors import BadReply, Unavailable
from questionbank.base.records import dump, load
from questionbank.content.draft import Status
from questionbank.models import Job, Question, User

from .blueprints import check_blueprint
from .building import start_building
from .editing import Spot, swap

MOST_AT_ONCE = 30
FOR_A_SWAP = 2
TRIES = 2  # for each wish, since a model's next reply may do better
SHOWN_AS_WRITTEN = 10
NO_MODEL = "No language model is connected. An admin can add one under Outside services."


def draft_shortages(owner: User, build: Job) -> Job:
    """For a build that fell short."""
    if build.arguments["bank_only"]:
        raise bank.Refused("This pattern takes questions from the bank only.")
    blueprint = check_blueprint(load(Blueprint, build.arguments["blueprint"])).resolved
    wishes = [
        wish
        for short in build.result.get("shortages", ())
        for wish in islice(_wishes(blueprint, tuple(short["address"])), short["needed"] - short["available"])
    ]
    return _start(owner, blueprint, wishes, build.arguments["exam_date"], build=build.arguments)


def draft_replacements(record: models.Paper, owner: User, spot: Spot, chapter: str = "", difficulty: str = "") -> Job:
    if record.bank_only:
        raise bank.Refused("This paper takes questions from the bank only.")
    paper = spot.check(record.revision.content)
    place = paper.places[spot.index]
    old = place.sides[spot.side].candidate
    wishes = _wishes(paper.blueprint, place.address, chapter or old.chapter, difficulty or old.difficulty)
    target = {"paper": str(record.pk), "spot": dump(spot), "name": paper.name_of(spot.index), "old": old.id}
    exam_date = record.exam_date.isoformat() if record.exam_date else None
    return _start(owner, paper.blueprint, list(islice(wishes, FOR_A_SWAP)), exam_date, target=target)


def _wishes(blueprint: Blueprint, address: Address, chapter: str = "", difficulty: str = "") -> Iterator[Wish]:
    """Without end, going round the slot's chapters and topics and keeping to the paper's mix of difficulties."""
    section, slot = blueprint.at(address)
    if section.year or section.batch or blueprint.audited_only:  # no new question could stand there
        return
    subject = section.subject or blueprint.subject
    topics = {name: cycle(own) for name, own in _topics(blueprint, address, chapter).items()}
    options = bank.find_exam(blueprint.exam).option_count
    difficulties = repeat(difficulty) if difficulty else _in_proportion(blueprint.mix)
    for name, level in zip(cycle(topics), difficulties, strict=False):
        yield Wish(
            exam=blueprint.exam,
            subject=subject,
            grade=blueprint.grade,
            chapter=name,
            topic=next(topics[name]),
            format=slot.format,
            marks=slot.marks,
            difficulty=level,
            options=options,
            part_marks=slot.part_marks,
            kind=slot.kind,
            label=section.label,
        )


def _topics(blueprint: Blueprint, address: Address, only_chapter: str) -> dict[str, list[str]]:
    """The slot's chapters, each with the topics to ask about. A blank name stands for any."""
    section, slot = blueprint.at(address)
    outline = bank.outline_for(blueprint.exam, section.subject or blueprint.subject, blueprint.grade)
    known = {c.name: [topic.name for topic in c.topics] for c in outline.chapters} if outline else {}
    chapters = [only_chapter] if only_chapter else blueprint.chapters_for(section, slot) or known or [""]
    topics = {}
    for name in chapters:
        listed = [topic for topic in blueprint.scope.get(name, ()) if topic != ALL_TOPICS] or known.get(name, [])
        taught = [topic for topic in listed if topic not in section.skip_topics]
        topics[name] = [topic for topic in taught if topic in section.topic_focus] or taught or [""]
    return topics


def _in_proportion(mix: dict[str, float]) -> Iterator[str]:
    """Without end, each time the difficulty that is furthest behind its share."""
    owed = dict.fromkeys(mix, 0.0)
    while True:
        owed = {level: share + mix[level] for level, share in owed.items()}
        level = max(owed, key=owed.__getitem__)
        owed[level] -= sum(mix.values())
        yield level


def _start(owner: User, blueprint: Blueprint, wishes: Sequence[Wish], exam_date: str | None, **then: Any) -> Job:
    if bank.language_model() is None:
        raise bank.Refused(NO_MODEL)
    if not wishes:
        raise bank.Refused("The pattern asks for questions of one upload or year, or audited ones. A new one is none.")
    return bank.start_job(
        "draft_questions",
        title=f"Drafting questions: {blueprint.title}",
        owner=owner,
        queue=bank.LONG,
        request=str(uuid4()),
        owner_id=owner.pk,
        wishes=[dump(wish) for wish in wishes[:MOST_AT_ONCE]],
        left_out=max(0, len(wishes) - MOST_AT_ONCE),
        exam_date=exam_date,
        **then,
    )


class DraftingResult(bank.JobResult, total=False):
    missing: int
    notes: list[str]


def draft_job(
    progress: bank.Progress,
    *,
    request: str,
    owner_id: int,
    wishes: list[dict[str, Any]],
    exam_date: str | None,
    left_out: int,
    **_: Any,
) -> DraftingResult:
    """Each draft is stored as it comes, with its wish's number, so a second run writes only the rest."""
    if (model := bank.language_model()) is None:
        raise bank.Refused(NO_MODEL)
    researcher, owner, notes = Researcher(model, bank.web_search()), User.objects.get(pk=owner_id), []
    done = {d["wish"] for d in drafts_for(request).values_list("occurrences__details", flat=True)}
    try:
        for number, fields in enumerate(wishes):
            wish = load(Wish, fields)
            for _try in range(TRIES):
                if number in done:
                    break
                progress(number, len(wishes), f"Waiting for the language model: draft {number + 1} of {len(wishes)}")
                written = tuple(q.content.text[:200] for q in drafts_for(request).reverse()[:SHOWN_AS_WRITTEN])
                try:
                    draft = researcher.draft(wish, guidance_for(wish.subject, wish.grade), written)
                except BadReply as error:
                    notes.append(str(error))
                    continue
                draft.origin.details |= {"request": request, "wish": number}
                with transaction.atomic():
                    scope = bank.make_scope(wish.exam, wish.subject, wish.grade)
                    ids = bank.store_drafts([draft], scope, actor=owner, private=True)
                    bank.keep_private(ids, until=date.fromisoformat(exam_date) if exam_date else None)
                done.add(number)
    except Unavailable as error:
        notes.append(str(error))
    result = DraftingResult(
        url=reverse("papers:drafts", args=[request]),
        missing=len(wishes) - len(done) + left_out,
        notes=list(dict.fromkeys(notes)),
    )
    if not done:
        result["failure"] = " ".join(["No question was drafted.", *result["notes"]])
    return result


def guidance_for(subject: str, grade: int | None) -> str:
    """All that applies, the most general first."""
    rows = models.Guidance.objects.filter(
        Q(grade=grade) | Q(grade=None), Q(subject=bank.find_subject(subject)) | Q(subject=None)
    )
    return "\n".join(row.text for row in sorted(rows, key=lambda row: (bool(row.subject_id), bool(row.grade))))


def drafts_for(request: str) -> QuerySet[Question]:
    found = Question.objects.filter(batch=None, occurrences__details__request=request)
    return found.select_related("version").order_by("pk")


def accept_draft(job: Job, actor: User, question_id: int, *, seen: int) -> models.Paper | None:
    """A draft that was asked for in place of a question goes into its paper, which is then returned."""
    question, target = drafts_for(job.arguments["request"]).get(pk=question_id), job.arguments.get("target")
    if question.status != Status.VALID:
        bank.accept(actor, question_id, seen=seen)
    if target is None:
        return None
    record, spot = models.Paper.objects.get(pk=target["paper"]), load(Spot, target["spot"])
    if spot.check(record.revision.content).places[spot.index].sides[spot.side].id != target["old"]:
        raise bank.Refused(f"It is accepted, but {target['name']} has changed meanwhile. Find it under Swap.")
    return swap(record, actor, spot, str(question_id), seen=record.revision.sha256)


def build_again(job: Job, owner: User) -> Job:
    build = job.arguments["build"]
    exam_date = date.fromisoformat(build["exam_date"]) if build["exam_date"] else None
    return start_building(owner, load(Blueprint, build["blueprint"]), exam_date=exam_date, series=build["series"])
