"""The generators as a source of questions. Offering one costs nothing: only those that are drawn are written."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from papers.assembly.paper import Candidate, Item
from papers.authoring.catalogue import families_for
from papers.authoring.family import Family
from papers.authoring.generate import CASE_MARKS, generate
from papers.blueprints.model import Blueprint
from questionbank import api as bank
from questionbank.content.draft import Format

# On the scale of the costs in `fit`: dearer than any question of the bank that fits its slot and is not a recent one.
BESIDE_THE_BANK = 30
USED_LATELY = 6
ASKED_LATELY = 30  # a fixed question has no new numbers, so it would come again word for word
RANDOM_WEIGHT = 3  # lets the seed choose among families
FAVOURED_WEIGHT = 0.6  # in its place, so that such a family mostly comes first
OPTIONS = 4
AUTHORSHIP = "model-written and model-checked"


class Generators:
    def __init__(self, blueprint: Blueprint, seed: object, used: Iterable[tuple[str, str]]) -> None:
        """`used` holds the family and wording of each generated question that should not come again."""
        self.blueprint, self.seed = blueprint, seed
        self.wordings: dict[str, set[str]] = defaultdict(set)
        for family, wording in used:
            self.wordings[family].add(wording)
        self.offers: dict[str, tuple[Family, int]] = {}
        self.written: dict[str, Item] = {}

    def candidates(self, variants: int, cost: float) -> list[Candidate]:
        """So many of each family, or one of a fixed question."""
        blueprint, found = self.blueprint, []
        exam = bank.exam_named(blueprint.exam)
        usual_options = exam is not None and exam.option_count == OPTIONS
        subjects = {section.subject or blueprint.subject for section in blueprint.sections}
        known = {row.name: row.names for name in subjects if (row := bank.find_subject(name))}
        for subject, names in sorted(known.items()):
            offered = next(filter(None, (families_for(name, blueprint.grade) for name in names)), ())
            chapters = self._chapters(subject, offered)
            used = {family.akin_to or family.id for family in offered if family.id in self.wordings}
            for family in offered:
                if (family.book, family.chapter) not in chapters or (family.format == Format.MCQ and not usual_options):
                    continue
                rng = Random(f"{self.seed}/{family.id}")
                repeat_cost = USED_LATELY if (family.akin_to or family.id) in used else 0
                if family.is_fixed and family.id in self.wordings:
                    repeat_cost = ASKED_LATELY
                random_weight = FAVOURED_WEIGHT if family.is_favoured else RANDOM_WEIGHT
                offer = Candidate(
                    id="",
                    format=family.format,
                    marks=family.format.usual_marks,
                    chapter=chapters[family.book, family.chapter],
                    difficulty=family.difficulty,
                    bloom_level=family.bloom_level,
                    topics=(family.topic,) if family.topic else (),
                    subject=subject,
                    part_marks=CASE_MARKS if family.format == Format.CASE_STUDY else (),
                    family=family.akin_to or family.id,
                    cost=cost + repeat_cost + random_weight * rng.random(),
                )
                for seed in rng.sample(range(10**9), 1 if family.is_fixed else variants):
                    found.append(offer._replace(id=f"{family.id}-{seed}"))
                    self.offers[found[-1].id] = family, seed
        return found

    def _chapters(self, subject: str, families: Sequence[Family]) -> dict[tuple[str, str], str]:
        """Our books' chapters that are on offer, each under the name that the school's syllabus gives it.

        They are those of the book that is most like the syllabus, and any other that the pattern asks for by name.
        """
        ours = list(dict.fromkeys((family.book, family.chapter) for family in families))
        if not ours:
            return {}
        outline = bank.outline_for(self.blueprint.exam, subject, self.blueprint.grade)
        theirs = {name for c in outline.chapters for name in (c.name, *c.other_names)} if outline else set()
        in_common = Counter(book for book, name in ours if name in theirs)
        their_book = max((book for book, _ in ours), key=lambda book: in_common[book])
        found = {}
        for book, name in ours:
            if book == their_book:
                match = bank.match_chapter(outline, name) if outline else None
                found[book, name] = match.name if match else name
        for book, name in ours:
            if name in self.blueprint.scope and name not in found.values():
                found[book, name] = name
        return found

    def load(self, candidates: Sequence[Candidate]) -> list[Item]:
        for candidate in (c for c in candidates if c.id not in self.written):
            family, seed = self.offers[candidate.id]
            made = generate(family, seed, self.wordings[family.id])
            self.wordings[family.id].add(made.wording)
            source = {"generator": family.id, "seed": made.seed, "wording": made.wording}
            if family.is_fixed:
                source["authorship"] = AUTHORSHIP
            self.written[candidate.id] = Item(
                candidate, made.content, vi_alternative=made.vi_alternative, source=source
            )
        return [self.written[candidate.id] for candidate in candidates]
