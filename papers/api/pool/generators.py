"""The generators as a source of questions. Offering one costs nothing: only those that are drawn are written."""

from collections import defaultdict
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
RANDOM_WEIGHT = 3  # lets the seed choose among families
OPTIONS = 4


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
        """So many of each family."""
        blueprint, found = self.blueprint, []
        exam = bank.exam_named(blueprint.exam)
        usual_options = exam is not None and exam.option_count == OPTIONS
        subjects = {section.subject or blueprint.subject for section in blueprint.sections}
        known = {row.name: row.names for name in subjects if (row := bank.find_subject(name))}
        for subject, names in sorted(known.items()):
            offered = next(filter(None, (families_for(name, blueprint.grade) for name in names)), ())
            families = [family for family in offered if usual_options or family.format != Format.MCQ]
            chapters = self._chapters(subject, {family.chapter for family in families})
            for family in families:
                rng = Random(f"{self.seed}/{family.id}")
                repeat_cost = USED_LATELY if family.id in self.wordings else 0
                offer = Candidate(
                    id="",
                    format=family.format,
                    marks=family.format.usual_marks,
                    chapter=chapters[family.chapter],
                    difficulty=family.difficulty,
                    bloom_level=family.bloom_level,
                    topics=(family.topic,) if family.topic else (),
                    subject=subject,
                    part_marks=CASE_MARKS if family.format == Format.CASE_STUDY else (),
                    family=family.akin_to or family.id,
                    cost=cost + repeat_cost + RANDOM_WEIGHT * rng.random(),
                )
                for seed in rng.sample(range(10**9), variants):
                    found.append(offer._replace(id=f"{family.id}-{seed}"))
                    self.offers[found[-1].id] = family, seed
        return found

    def _chapters(self, subject: str, names: set[str]) -> dict[str, str]:
        """Each of our chapters under the name that the school's syllabus gives it."""
        outline = bank.outline_for(self.blueprint.exam, subject, self.blueprint.grade) if names else None
        matches = {name: bank.match_chapter(outline, name) if outline else None for name in names}
        return {name: match.name if match else name for name, match in matches.items()}

    def load(self, candidates: Sequence[Candidate]) -> list[Item]:
        for candidate in (c for c in candidates if c.id not in self.written):
            family, seed = self.offers[candidate.id]
            made = generate(family, seed, self.wordings[family.id])
            self.wordings[family.id].add(made.wording)
            source = {"generator": family.id, "seed": made.seed, "wording": made.wording}
            self.written[candidate.id] = Item(
                candidate, made.content, vi_alternative=made.vi_alternative, source=source
            )
        return [self.written[candidate.id] for candidate in candidates]
