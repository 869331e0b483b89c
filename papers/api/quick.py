"""The quick test, whose sections Parcha chooses; and papers that follow from an upload or from an earlier paper."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any
from uuid import uuid4

from django.urls import reverse

from papers import models
from papers.assembly.assemble import assemble
from papers.assembly.counterparts import retest_of
from papers.assembly.fit import LAST_TIME, Pool
from papers.assembly.groups import Group
from papers.assembly.paper import Candidate, PaperContent
from papers.assembly.sets import with_shuffles
from papers.blueprints import sizing
from papers.blueprints.model import ALL_TOPICS, Blueprint, Section, Slot, fold, listed
from papers.blueprints.policy import Policy, read_policy
from papers.blueprints.sizing import Kind, Supply
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.base.records import Json, dump, load
from questionbank.content.draft import Format
from questionbank.models import Job, User

from .blueprints import InvalidBlueprint, check_blueprint, syllabus_for
from .building import build_drawn, frame_for, new_seed
from .pool.candidates import pool_for
from .series import ensure_series
from .setup import policy_for

MOST_MARKS = 200
MOST_PLANS = 5  # twins show only in a draw, so a plan can promise too much, and is then made again
THIN = 0.5  # a chapter that cannot fill this much of its share gets gaps, not another chapter's questions


@dataclass(frozen=True)
class QuickTest:
    exam: str
    subject: str
    marks: int
    grade: int | None = None
    chapters: tuple[str, ...] = ()  # none for any
    topics: tuple[str, ...] = ()  # preferred, within those chapters
    is_worksheet: bool = False
    series: str = ""
    batch: int | None = None  # draw only from this upload
    name: str = ""
    academic_year: str = ""


def start_quick(owner: User, test: QuickTest) -> Job:
    """The job leads to the paper. Raises `UnusableInput` for what can be refused at once."""
    title = f"Making your paper: {_outline_of(test).title}"
    return bank.start_job(
        "quick_paper", title=title, owner=owner, paper_id=str(uuid4()), owner_id=owner.pk, test=dump(test)
    )


def quick_job(progress: bank.Progress, *, paper_id: str, owner_id: int, test: Json) -> bank.JobResult:
    """The paper's id is chosen beforehand, so a second delivery makes no second paper."""
    progress(0, 1, "Choosing questions")
    if not models.Paper.objects.filter(pk=paper_id).exists():
        quick_paper(load(QuickTest, test), owner=User.objects.get(pk=owner_id), id=paper_id)
    return {"url": reverse("papers:detail", args=[paper_id])}


def quick_paper(test: QuickTest, *, owner: User | None, seed: int | None = None, **details: Any) -> models.Paper:
    """What cannot be filled is left as gaps. `details` are fields of the paper."""
    outline = _outline_of(test)
    series = ensure_series(owner, test.series) if test.series else None
    record = models.Paper(owner=owner, series=series, **details)
    frame = frame_for(outline, new_seed() if seed is None else seed)
    return build_drawn(record, lambda: _drawn(frame, pool_for(record, outline, seed=frame.seed)), "First attempt")


def quick_pattern(test: QuickTest) -> Blueprint:
    """The sections that suit its class, whatever there is to draw on, for a teacher to change."""
    outline = _outline_of(test)
    limits = outline.sections[0]
    shares = sizing.shares_for(outline.subject, outline.grade, [slot.format for slot in limits.slots])
    return replace(outline, sections=sizing.sections_of(_slots(test.marks, shares, {}, ()), limits))


def _outline_of(test: QuickTest) -> Blueprint:
    """A blueprint with a place for every format that the paper rules allow, by which to see what there is."""
    scope = bank.make_scope(test.exam, test.subject, test.grade)
    if not 1 <= test.marks <= MOST_MARKS:
        raise UnusableInput(f"A quick test is out of 1 to {MOST_MARKS} marks. Use a pattern for a longer paper.")
    outline = Blueprint(
        subject=scope.subject,
        total_marks=test.marks,
        sections=(),
        exam=scope.exam.name,
        grade=test.grade,
        exam_type=test.name or ("Worksheet" if test.is_worksheet else test.series or "Class Test"),
        scope=dict.fromkeys(_chapters_named(test), (ALL_TOPICS,)),
        negative_marks=0 if test.is_worksheet else scope.exam.negative_marks,
        academic_year=test.academic_year,
        is_worksheet=test.is_worksheet,
    )
    slots = tuple(Slot(form, form.usual_marks, 1, 1) for form in Format if form in _policy(outline).formats)
    return replace(outline, sections=(Section("A", "", slots, topic_focus=test.topics, batch=test.batch),))


def _chapters_named(test: QuickTest) -> list[str]:
    """Under the syllabus's names. Any other is kept as it is given: editions differ, and a gap can ask for it."""
    syllabus = syllabus_for(test.exam, test.subject, test.grade)
    names = [" ".join(name.replace("\0", "").split())[:200] for name in test.chapters]
    return [(syllabus and syllabus.match_chapter(name)) or name for name in names if fold(name)]


def _policy(blueprint: Blueprint) -> Policy:
    stored = policy_for(blueprint)
    return read_policy(stored.data, stored.name) if stored else Policy()


def _drawn(frame: PaperContent, pool: Pool) -> PaperContent:
    outline = frame.blueprint
    limits = outline.sections[0]
    groups = [group for group in pool.grouped.groups if limits.batch in (None, *group.tags.batches)]
    shares = sizing.shares_for(outline.subject, outline.grade, [slot.format for slot in limits.slots])
    thin = _thin_chapters(frame, groups)
    supply = _supply([group for group in groups if group.tags.chapter not in thin], limits)
    thin_supply = _supply([group for group in groups if group.tags.chapter in thin], limits)
    thin_marks = round(sum(thin.values()))
    others = tuple(name for name in outline.scope if name not in thin) if thin else ()
    for _ in range(MOST_PLANS):
        slots = _slots(outline.total_marks - thin_marks, shares, supply, others)
        slots += _slots(thin_marks, shares, thin_supply, tuple(thin))
        report = check_blueprint(replace(outline, sections=sizing.sections_of(slots, limits)))
        if report.unbuildable:
            raise InvalidBlueprint(report)
        blueprint = report.resolved
        places = assemble(blueprint, pool, frame.seed, chapter_weights=frame.chapter_weights, with_gaps=True)
        paper = replace(frame, blueprint=blueprint, places=places)
        if not _lowered(supply, paper, thin):
            break
    return paper


def _slots(
    marks: float, shares: Mapping[Kind, float], supply: Mapping[Kind, Supply], chapters: tuple[str, ...]
) -> list[Slot]:
    counts = sizing.counts_for(marks, shares, supply)
    if counts is None:
        sizes = listed([f"{size:g}" for size in sorted({kind.marks for kind in shares})])
        raise UnusableInput(f"Questions of {sizes} marks, which the paper rules allow, cannot add up to {marks:g}.")
    return [Slot(kind.format, kind.marks, count, count, chapters=chapters) for kind, count in counts.items()]


def _kind_of(tags: Candidate) -> Kind:
    is_written = tags.format.response_type == "written"
    return Kind(tags.format, tags.marks if is_written and tags.marks else tags.format.usual_marks)


def _supply(groups: list[Group], limits: Section) -> dict[Kind, Supply]:
    """A family counts once, since a test takes one of it."""
    supply: dict[Kind, Supply] = defaultdict(Supply)
    counted = set()
    for group in sorted(groups, key=lambda group: group.tags.cost):
        tags, kind = group.tags, _kind_of(group.tags)
        if kind.marks % 1 or (tags.family and (kind, tags.family) in counted):
            continue
        counted.add((kind, tags.family))
        size = 1 if tags.family else len(group.ids)
        is_off_focus = bool(limits.topic_focus) and set(limits.topic_focus).isdisjoint(tags.topics)
        supply[kind].total += size
        if tags.cost < LAST_TIME and not tags.recent and not is_off_focus:
            supply[kind].fresh += size
    return dict(supply)


def _thin_chapters(frame: PaperContent, groups: list[Group]) -> dict[str, float]:
    """Those with too little to draw on, each with its share of the marks. None if every chapter is like that."""
    targets = frame.chapter_targets
    thin = {}
    for chapter, weight in targets.items():
        supply = _supply([group for group in groups if group.tags.chapter == chapter], frame.blueprint.sections[0])
        share = frame.blueprint.total_marks * weight / sum(targets.values())
        if sum(kind.marks * own.total for kind, own in supply.items()) < THIN * share:
            thin[chapter] = share
    return thin if len(thin) < len(targets) else {}


def _lowered(supply: dict[Kind, Supply], paper: PaperContent, thin: Mapping[str, float]) -> bool:
    """Brings the supply down to what the draw could use. Says whether it had promised more."""
    wanted: Counter[Kind] = Counter()
    drawn: Counter[Kind] = Counter()
    for place in paper.places:
        slot = paper.blueprint.at(place.address)[1]
        if not thin or slot.chapters != tuple(thin):
            wanted[Kind(slot.format, slot.marks)] += 1
            drawn[Kind(slot.format, slot.marks)] += not place.main.is_gap
    short = [kind for kind, have in supply.items() if drawn[kind] < min(wanted[kind], have.total)]
    for kind in short:
        supply[kind] = Supply(drawn[kind], min(drawn[kind], supply[kind].fresh))
    return bool(short)


def retest(earlier: models.Paper, owner: User | None, *, seed: int | None = None) -> models.Paper:
    """A new paper that matches this one place for place, and repeats none of its questions."""
    content = earlier.revision.content
    name = content.name.removesuffix(" (Re-test)") + " (Re-test)"
    blueprint = replace(content.blueprint, exam_type=name[-200:])
    frame = replace(content, blueprint=blueprint, seed=new_seed() if seed is None else seed, series_number=0)
    record = models.Paper(owner=owner, bank_only=earlier.bank_only, layout=earlier.layout)
    record.layout_changes = earlier.layout_changes

    def draw() -> PaperContent:
        pool = pool_for(record, blueprint, seed=frame.seed, after=earlier)
        paper = retest_of(frame, pool, Random(frame.seed))
        return with_shuffles(paper, content.set_count) if content.shuffles else paper

    return build_drawn(record, draw, f"A re-test of {earlier.title}")
