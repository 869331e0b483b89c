"""How students have done from paper to paper."""

from dataclasses import dataclass
from statistics import fmean

from django.db.models.functions import Coalesce, TruncDate

from papers import models
from papers.marking.rolls import roll_key, roll_order
from questionbank.models import User

from .access import sittings_visible_to
from .outcomes import Results

MOST_PAPERS = 12


@dataclass(frozen=True)
class Standing:
    percent: float
    rank: int


@dataclass
class StudentProgress:
    roll: str
    name: str
    standings: list[Standing | None]  # one for each paper

    @property
    def percents(self) -> list[float | None]:
        return [standing.percent if standing else None for standing in self.standings]

    @property
    def mean(self) -> float:
        return fmean(standing.percent for standing in self.standings if standing)


@dataclass(frozen=True)
class Progress:
    sittings: list[models.Sitting]
    means: list[float | None]  # per cent
    students: dict[str, StudentProgress]  # by `roll_key`, in the order of the rolls


def run_of(sitting: models.Sitting, user: User | None) -> list[models.Sitting]:
    """The same students' latest papers of its series, oldest first. Outside a series, the group's of its subject."""
    paper, sittings = sitting.paper, sittings_visible_to(user).filter(group=sitting.group, owner=sitting.owner)
    if paper.series_id:
        sittings = sittings.filter(paper__series=paper.series_id)
    elif sitting.group:
        sittings = sittings.filter(paper__current__data__blueprint__subject=paper.revision.content.blueprint.subject)
    else:
        return [sitting]
    latest = sittings.order_by(Coalesce("paper__exam_date", TruncDate("created_at")).desc(), "-pk")
    return list(latest[:MOST_PAPERS])[::-1]


def progress_over(sittings: list[models.Sitting]) -> Progress:
    """Papers with no work yet are left out."""
    marked, means = [], list[float | None]()
    standings: list[dict[str, Standing]] = []
    names: dict[str, tuple[str, str]] = {}
    for sitting in sittings:
        results = Results(sitting)
        if results.scores:
            marked.append(sitting)
            means.append(fmean(score.percent for score in results.scores))
            standings.append({roll_key(s.work.roll): Standing(s.percent, s.rank) for s in results.scores})
            names |= {roll: (work.roll, work.name) for roll, work in results.works.items() if not work.is_absent}
    students = {
        roll: StudentProgress(*names[roll], [paper.get(roll) for paper in standings])
        for roll in sorted(names, key=roll_order)
    }
    return Progress(marked, means, students)
