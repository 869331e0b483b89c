"""A sitting's results, worked out afresh from its work and the key."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, median

from django.db.models import Max

from papers import models
from papers.marking import analysis, scoring
from papers.marking.analysis import QuestionFigures
from papers.marking.key import Question
from papers.marking.rolls import roll_key, roll_order
from papers.marking.scoring import Score, Share
from papers.marking.tables import Listed
from papers.marking.work import Work
from questionbank.base.records import Json
from questionbank.content.draft import number

from .keys import key_for
from .learning import scores_of
from .scripts import Hold, Roster, held_scripts, works_of

DIGITS = 4


@dataclass(frozen=True)
class AnswerInDoubt:
    work: Work
    label: str
    reason: str
    script: int


class Results:
    def __init__(self, sitting: models.Sitting) -> None:
        self.sitting, self.paper = sitting, sitting.paper
        self.key, self.roster = key_for(self.paper), Roster(sitting.group)
        self.works = works_of(sitting, self.key)
        for roll, work in self.works.items():
            if student := self.roster.students.get(roll):
                work.roll, work.name = student.roll, student.name or work.name

    @cached_property
    def scores(self) -> list[Score]:
        return scoring.merit_list((work for work in self.works.values() if not work.is_absent), self.key)

    def score_of(self, roll: str) -> Score | None:
        return next((score for score in self.scores if score.work is self.works.get(roll_key(roll))), None)

    @cached_property
    def absent(self) -> list[Listed]:
        """Whoever joined the group after the last of the work came in was not absent."""
        students = list(self.roster.students.values())
        if students and self.works:
            times = [
                self.sitting.scripts.aggregate(last=Max("counted_at"))["last"],
                self.sitting.typed_marks.aggregate(last=Max("at"))["last"],
            ]
            students = [student for student in students if student.added_at <= max(filter(None, times))]
        missing = [Listed(student.roll, student.name) for student in students if student.roll_key not in self.works]
        stated = [Listed(work.roll, work.name) for work in self.works.values() if work.is_absent]
        return sorted([*missing, *stated], key=lambda student: roll_order(student.roll))

    @cached_property
    def held(self) -> list[models.Script]:
        return held_scripts(self.sitting)

    @cached_property
    def answers_in_doubt(self) -> list[AnswerInDoubt]:
        position = {label: index for index, label in enumerate(self.key.labels)}
        found = [
            AnswerInDoubt(work, label, doubt.reason, doubt.script or 0)
            for work in self.works.values()
            for label, doubt in work.doubts.items()
            if label in self.key.sets[work.set_name].questions and not work.is_absent
        ]
        return sorted(found, key=lambda doubt: (doubt.script, position[doubt.label]))

    @cached_property
    def lacking_a_page(self) -> list[Work]:
        return [work for work in self.works.values() if work.lacks_a_page(self.key.sets[work.set_name])]

    @cached_property
    def lacking_written_marks(self) -> list[Work]:
        """Those with none at all, in a paper that has written questions."""
        written = (
            (score.work, [one for one in score.attempts if not one.question.has_options]) for score in self.scores
        )
        return [work for work, attempts in written if attempts and all(one.answer is None for one in attempts)]

    @property
    def doubt_count(self) -> int:
        return len(self.held) + len(self.answers_in_doubt)

    def doubts_of(self, work: Work) -> list[str]:
        """Labels; also "roll" while another sheet claims theirs, and "page" while one of theirs is missing."""
        doubts = [label for label in self.key.labels if label in work.doubts] if work.doubts else []
        if roll_key(work.roll) in self._repeated:
            doubts.append("roll")
        if work.lacks_a_page(self.key.sets[work.set_name]):
            doubts.append("page")
        return doubts

    @cached_property
    def _repeated(self) -> set[str]:
        return {script.roll_key for script in self.held if script.hold == Hold.REPEATED}

    @property
    def out_of(self) -> float:
        return self.key.sets["A"].total

    @property
    def mean(self) -> float:
        return fmean(score.marks for score in self.scores)

    @property
    def median(self) -> float:
        return median(score.marks for score in self.scores)

    @cached_property
    def chapters(self) -> list[Share]:
        return scoring.by_chapter(self.scores)

    @cached_property
    def questions(self) -> list[QuestionFigures]:
        return analysis.question_figures(self.scores, self.key)

    def who_chose(self, question: Question, letter: str) -> list[Work]:
        """In whichever set they had it. `letter` is as `question` prints it."""
        return [
            score.work
            for score in self.scores
            for attempt in score.attempts
            if attempt.question.id == question.id
            and attempt.question.bank_letters.get(str(attempt.answer)) == question.bank_letters[letter]
        ]

    @cached_property
    def reliability(self) -> float | None:
        return analysis.reliability(self.scores)

    @cached_property
    def suspects(self) -> dict[str, QuestionFigures]:
        """By question. The key is the paper's, so every group that sat it has a say."""
        others = list(self.paper.sittings.exclude(pk=self.sitting.pk))
        figures = self.questions
        if others:
            everyone = [*self.scores, *(score for other in others for score in scores_of(other, self.key))]
            figures = analysis.question_figures(everyone, self.key)
        return {one.question.id: one for one in figures if one.suspect_key}


def results_json(results: Results) -> Json:
    questions = [_question_json(results, figures) for figures in results.questions]
    of_other_sets = [question for question in questions if question["set"] != "A"]
    return {
        "students": [_student_json(results, score) for score in results.scores],
        "questions": [question for question in questions if question["set"] == "A"],
        **({"other_questions": of_other_sets} if of_other_sets else {}),
        "reliability": _rounded(results.reliability),
        "total_marks": number(results.out_of),
        "absent": [{"roll": student.roll, "name": student.name or None} for student in results.absent],
        "held": [
            {
                "place": script.place,
                "roll": script.roll or None,
                "doubt": script.hold,
                "message": Hold(script.hold).label,
            }
            for script in results.held
        ],
        "key_changes": [
            {"at": change.at.isoformat(), "change": change.text} for change in results.paper.key_changes.all()
        ],
    }


def _student_json(results: Results, score: Score) -> Json:
    work = score.work
    answers = {label: work.answers.get(label) for label in results.key.sets[work.set_name].questions}
    return {
        "roll": work.roll,
        "name": work.name or None,
        "set": work.set_name,
        "answers": {label: number(own) if isinstance(own, float) else own for label, own in answers.items()},
        "doubts": results.doubts_of(work),
        "score": number(score.marks),
        "rank": score.rank,
    }


def _question_json(results: Results, figures: QuestionFigures) -> Json:
    question, suspect = figures.question, results.suspects.get(figures.question.id)
    return {
        "id": question.id,
        "number": question.label,
        "key": question.accepted[0] if question.accepted else None,
        "facility": _rounded(figures.facility),
        "discrimination": _rounded(figures.discrimination),
        "suspect_key": suspect and suspect.suspect_key,
        "set": figures.set_name,
        "accepted": list(question.accepted),
        "dropped": question.is_dropped,
        "students": figures.students,
        "chosen": {choice.letter: choice.students for choice in figures.choices},
    }


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, DIGITS)
