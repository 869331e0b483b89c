"""Checks a finished paper against its blueprint. It uses nothing of the solver, so that it can catch its faults."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from papers.blueprints.model import COGNITIVE_GROUPS, FORMAT_NOUNS, Section, Slot, counted, listed
from questionbank.content.draft import Content, Format, Status
from questionbank.content.markup import code_blocks, has_colour

from .derived import has_stale_steps
from .paper import SET_NAMES, Item, PaperContent, Place

MIX_TOLERANCE = 5  # points
COGNITIVE_TOLERANCE = 10
CHAPTER_TOLERANCE = 10


@dataclass(frozen=True)
class Share:
    name: str
    marks: float
    percent: float
    target: float | None

    @property
    def miss(self) -> float:
        return 0 if self.target is None else abs(self.percent - self.target)


@dataclass(frozen=True)
class Verdict:
    issues: list[str]  # no paper with one of these is stored or approved
    warnings: list[str]  # preferences that the bank, or the teacher's own changes, did not allow

    @property
    def valid(self) -> bool:
        return not self.issues


def validate(paper: PaperContent, statuses: Mapping[str, str] | None = None) -> Verdict:
    """`statuses` gives each question's present status in the bank, where there is one to ask."""
    issues, warnings = [], []
    for index in range(1 + len(paper.parallels)):
        one, prefix = paper.turned_to(index), f"Set {SET_NAMES[index]}: " if paper.parallels else ""
        issues += [prefix + issue for issue in (*_structure(one), *_questions(one, statuses), *_repeats(one))]
        warnings += [prefix + warning for warning in (*_balance(one), *_unmet_preferences(one))]
    return Verdict(issues, warnings)


def shares(paper: PaperContent, by: str) -> list[Share]:
    """The numbered questions' marks by "difficulty", "chapter" or "cognitive", beside their targets."""
    blueprint = paper.blueprint
    marks: dict[str, float] = {}
    for place in paper.places:
        tags = place.main.candidate
        chapter = tags.subject if blueprint.at(place.address)[0].subject else tags.chapter
        name = {"difficulty": tags.difficulty, "chapter": chapter, "cognitive": COGNITIVE_GROUPS.get(tags.bloom_level)}
        marks[name[by] or "Other"] = marks.get(name[by] or "Other", 0) + paper.marks_of(place)
    targets = {"difficulty": blueprint.mix, "chapter": paper.chapter_targets, "cognitive": blueprint.cognitive_mix}[by]
    order = [*(name for name in blueprint.scope if name in targets), *targets, *marks]
    total, whole = sum(marks.values()) or 1, sum(targets.values()) or 1
    return [
        Share(n, marks.get(n, 0), 100 * marks.get(n, 0) / total, 100 * targets[n] / whole if n in targets else None)
        for n in dict.fromkeys(order)
    ]


def competency_share(paper: PaperContent) -> Share:
    marks = sum(paper.marks_of(place) for place in paper.places if place.main.candidate.is_competency_based)
    percent = 100 * marks / (sum(map(paper.marks_of, paper.places)) or 1)
    return Share("Competency-based", marks, percent, paper.blueprint.competency_target)


def lacks_answer(content: Content) -> bool:
    if content.key or content.answer_text.strip() or content.accepted or content.pairs:
        return False
    return not content.parts or any(map(lacks_answer, content.parts))


def _sides(paper: PaperContent) -> Iterator[tuple[str, Place, Item]]:
    for index, place in enumerate(paper.places):
        for side, item in enumerate(place.sides):
            if not item.is_gap:
                yield paper.name_of(index, side), place, item


def _structure(paper: PaperContent) -> Iterator[str]:
    blueprint = paper.blueprint
    addresses = [place.address for place in paper.places]
    if addresses != sorted(addresses):
        yield "The questions are not in the order of their sections."
    for address, section, slot in blueprint.slots():
        places = [place for place in paper.places if place.address == address]
        choices = sum(place.alternative is not None for place in places)
        if len(places) != slot.count:
            yield f"Section {section.id} has {counted(len(places), FORMAT_NOUNS[slot.format])}, not {slot.count}."
        if choices != slot.alternatives:
            yield f"Section {section.id} has an OR in {counted(choices, 'question')}, not {slot.alternatives}."
        if slot.attempt > len(places):
            yield f"Section {section.id} asks for more answers than it has questions."
        if slot.attempt < slot.count and any(place.marks not in (None, slot.marks) for place in places):
            yield f"Students choose among the questions of Section {section.id}, so they must carry equal marks."
    if sum(slot.attempt * slot.marks for _, _, slot in blueprint.slots()) != blueprint.total_marks:
        yield f"The sections do not add up to {blueprint.total_marks:g} marks."


def _questions(paper: PaperContent, statuses: Mapping[str, str] | None) -> Iterator[str]:
    for name, place, item in _sides(paper):
        section, slot = paper.blueprint.at(place.address)
        if statuses is not None and statuses.get(item.id) != Status.VALID:
            yield f"{name} is no longer a checked question of the bank. Swap it."
        yield from (f"{name} {fault}." for fault in _slot_faults(item, section, slot, paper))
        yield from _parts_faults(name, item.content, paper.marks_of(place))
        yield from (f"{name} {fault}." for fault in _option_faults(item))
        if item.id in paper.sent_back:
            yield f"{name} was sent back earlier."


def _slot_faults(item: Item, section: Section, slot: Slot, paper: PaperContent) -> Iterator[str]:
    form, chapter = item.content.format, item.candidate.chapter
    stands_in = form == Format.MCQ_ASSERTION_REASON and slot.format == Format.MCQ
    if form != slot.format and not stands_in:
        yield f"is of the type “{form.label}”, and its place needs “{slot.format.label}”"
    allowed = slot.chapters or section.chapters or (() if section.subject else paper.blueprint.scope)
    if allowed and chapter not in allowed:
        yield f"is from {chapter or 'no chapter'}, which Section {section.id} does not cover"
    if not item.by_hand:
        yield from _source_faults(item, section, slot, paper)


def _parts_faults(name: str, content: Content, marks: float) -> Iterator[str]:
    parts = [part.marks or 0 for part in content.parts if not part.alternative]
    parts_fix_marks = parts and all(parts) and not content.parts_to_attempt and sum(parts) == content.marks
    if parts_fix_marks and content.marks != marks:
        yield f"The parts of {name} add up to {sum(parts):g} marks, not {marks:g}."


def _option_faults(item: Item) -> Iterator[str]:
    options = item.content.options or {}
    if item.content.format.has_options and (len(options) < 2 or item.content.key not in options):
        yield "lacks its options or its key"
    if item.order and options and sorted(item.order) != sorted(options):
        yield "lost an option when they were reordered"


def _source_faults(item: Item, section: Section, slot: Slot, paper: PaperContent) -> list[str]:
    tags, marks = item.candidate, item.content.marks
    leeway = 0 if slot.marks == slot.format.usual_marks else 1
    written = slot.format.response_type == "written"
    faults = {
        f"was set for other marks than {slot.marks:g}": written and marks and abs(marks - slot.marks) > leeway,
        f"is not about {section.subject}": section.subject not in ("", tags.subject),
        f"is not from {section.year}": section.year not in (None, tags.year),
        "is not from the chosen upload": section.batch not in (None, *tags.batches),
        f"is not labelled {section.label}": section.label.casefold() not in ("", *map(str.casefold, tags.labels)),
        f"is not of the kind {slot.kind}": slot.kind not in ("", tags.kind),
        "has other parts than the pattern asks for": slot.part_marks
        and Counter(slot.part_marks) != Counter(tags.part_marks),
        "is on a topic that was left out": set(section.skip_topics) & set(tags.topics),
        "has not been audited": paper.blueprint.audited_only and not tags.audited,
    }
    return [fault for fault, holds in faults.items() if holds]


def _repeats(paper: PaperContent) -> Iterator[str]:
    def wording(content: Content) -> tuple[str, ...]:
        extras = [
            *(content.options or {}).values(),
            *map(" ".join, content.pairs),
            *(f.sha256 for f in content.question_figures()),
        ]
        texts = (content.whole_text, *sorted(extras))
        code = (block.text for text in texts for block in code_blocks(text))
        return (*("".join(text.casefold().split()) for text in texts), *code)

    first: dict[object, str] = {}  # the name under which each id, wording and family first came
    for name, _, item in _sides(paper):
        same, family = [("id", item.id), ("words", wording(item.content))], ("family", item.candidate.family)
        if earlier := next((first[key] for key in same if key in first), None):
            yield f"{earlier} and {name} are the same question."
        elif item.candidate.family and family in first:
            yield f"{first[family]} and {name} are one question with different numbers."
        for key in (*same, family):
            first.setdefault(key, name)


def _balance(paper: PaperContent) -> Iterator[str]:
    mix = shares(paper, "difficulty")
    if any(share.miss > MIX_TOLERANCE for share in mix) and not paper.blueprint.is_worksheet:
        actual = listed([f"{share.percent:.0f}% {share.name}" for share in mix])
        yield f"The paper is {actual}; the target is {'/'.join(f'{share.target or 0:.0f}' for share in mix)}."
    present = {item.candidate.chapter for _, _, item in _sides(paper)}
    present.update(gap.candidate.chapter for _, _, gap in paper.gaps())
    present.update(name for exclusion in paper.left_out for name in exclusion.chapters)
    if absent := [chapter for chapter in paper.blueprint.scope if chapter not in present]:
        yield f"No question comes from {listed(absent, 'or')}."
    for share in shares(paper, "chapter"):
        if share.marks and share.miss > CHAPTER_TOLERANCE:
            yield f"{share.name} has {share.percent:.0f}% of the marks; its share is {share.target:.0f}%."
    if (share := competency_share(paper)).target and share.percent < share.target - COGNITIVE_TOLERANCE:
        yield f"{share.percent:.0f}% of the marks are competency-based; CBSE asks for {share.target:.0f}%."
    for share in shares(paper, "cognitive"):
        if share.miss > COGNITIVE_TOLERANCE:
            skill = share.name.replace("_", ", ")
            yield f"{share.percent:.0f}% of the marks ask students to {skill}; the target is {share.target:.0f}%."


def _unmet_preferences(paper: PaperContent) -> Iterator[str]:
    found: dict[str, list[str]] = {}
    for name, place, item in _sides(paper):
        section, slot = paper.blueprint.at(place.address)
        tags, main = item.candidate, place.main.candidate
        remarked = item.content.marks not in (None, paper.marks_of(place)) and slot.format.response_type == "written"
        misses = {
            "No model answer": lacks_answer(item.content),
            "Used in one of your recent papers": tags.recent,
            "Must be printed in colour": any(map(has_colour, item.content.texts())),
            "Speaks of another question": item.leans_on_another,
            "Its step marks were for another total, and are left out of the scheme": has_stale_steps(
                item, paper.marks_of(place)
            ),
            "Set for other marks in the bank": remarked,
            "Outside the section's topic focus": section.topic_focus
            and not set(section.topic_focus) & set(tags.topics),
            "At another cognitive level than the section's": section.levels and tags.bloom_level not in section.levels,
            "From another chapter than its first choice": tags.chapter != main.chapter,
            "Of another difficulty than its first choice": tags.difficulty != main.difficulty,
        }
        for miss, holds in misses.items():
            if holds:
                found.setdefault(miss, []).append(name)
    yield from (f"{miss}: {listed(names)}." for miss, names in found.items())
    if paper.total_marks != paper.blueprint.total_marks:
        yield f"With your changes the paper is out of {paper.total_marks:g}, not {paper.blueprint.total_marks:g}."
