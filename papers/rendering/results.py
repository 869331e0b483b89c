"""The merit list and the students' slips, as PDFs."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from papers.marking import scoring, wording
from papers.marking.scoring import Score
from papers.marking.tables import Listed
from questionbank.base.records import Json

from .answer_sheet import typeset


@dataclass(frozen=True)
class Heading:
    lines: tuple[str, ...]
    notes: tuple[str, ...]
    date: str


def merit_list(heading: Heading, scores: Sequence[Score], absent: Sequence[Listed]) -> bytes:
    columns = {
        "Rank": [str(score.rank) for score in scores],
        "Roll": [score.work.roll for score in scores],
        "Name": [score.work.name for score in scores],
        "Set": [score.work.set_name for score in scores],
        "Right": [str(score.right) for score in scores],
        "Wrong": [str(score.wrong) for score in scores],
        "Blank": [str(score.blank) for score in scores],
        f"Marks of {scores[0].out_of if scores else 0:g}": [f"{score.marks:g}" for score in scores],
        "Per cent": [f"{score.percent:.1f}" for score in scores],
    }
    if set(columns["Set"]) <= {"A"}:
        del columns["Set"]
    if not any(score.choices for score in scores):
        del columns["Right"], columns["Wrong"], columns["Blank"]
    data = {
        "heading": asdict(heading),
        "columns": list(columns),
        "rows": list(zip(*columns.values(), strict=True)),
        "absent": [f"{student.roll} {student.name}".strip() for student in absent],
    }
    return typeset("merit_list.typ", data)


def slips(heading: Heading, scores: Sequence[Score], students: int, mean: float) -> bytes:
    return typeset("slips.typ", {"heading": asdict(heading), "slips": [_slip(one, students, mean) for one in scores]})


def _slip(score: Score, students: int, mean: float) -> Json:
    work = score.work
    lost = [attempt for attempt in scoring.marked_attempts(score) if attempt.lost_marks]
    weak = scoring.weakest(scoring.by_chapter([score]))
    facts = [f"Rank {score.rank} of {students}", f"Average {mean:.1f}", f"Set {work.set_name}"]
    if score.choices:
        facts.append(f"{score.right} right, {score.wrong} wrong, {score.blank} blank")
    return {
        "roll": work.roll,
        "name": work.name,
        "marks": f"{score.marks:g} of {score.out_of:g} ({score.percent:.0f}%)",
        "facts": facts,
        "lost": [(one.question.printed_label, wording.of_loss(one, one.question.label in work.doubts)) for one in lost],
        "weak": [f"{share.name} ({share.earned:g} of {share.out_of:g})" for share in weak],
    }
