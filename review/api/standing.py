"""Where each question of an audit stands, and what blocks the whole."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from questionbank.content import codes
from questionbank.content.draft import Content, Status
from questionbank.models import User
from questionbank.validation.rules.formulas import formula_fault
from review.auditing.answers import explanation_of, key_of
from review.auditing.contract import Contract
from review.models import Answer, Audit, AuditItem, Defect, Exhibit, Result, Round

ROUNDS = 2
LABELS_LISTED = 12
STEPS = {
    "exhibits": "Its exhibits are not locked",
    "solve": "It needs blind answers",
    "settle": "Its answer is not settled",
    "explanation": "Its explanation is not verified",
    "repair": "It has an open defect",
    "mend": "It was found faulty, and needs a defect recorded and mended",
    "incomplete": "It is incomplete",
    "latex": "It has words kept as a picture, or a formula that cannot be read",
    "unexplained": "It has no explanation",
    "difficulty": "It has no difficulty",
}


@dataclass
class Standing:
    item: AuditItem
    contract: Contract

    @property
    def content(self) -> Content:
        return self.item.version.content

    @property
    def exhibits(self) -> list[Exhibit]:
        return [exhibit for exhibit in self.item.exhibits.all() if exhibit.is_current]

    @property
    def defects(self) -> list[Defect]:
        return [defect for defect in self.item.defects.all() if defect.state != Defect.State.WITHDRAWN]

    @property
    def result(self) -> Result | None:
        return next((r for r in list(self.item.results.all())[::-1] if r.version_id == self.item.version_id), None)

    def answers_in(self, *states: str) -> list[Answer]:
        """Those given to the question as it now reads."""
        usable = (a for a in self.item.answers.all() if a.round.person_id or a.text != Answer.UNUSABLE)
        return [a for a in usable if a.blind_sha256 == self.item.blind_sha256 and a.round.state in states]

    @property
    def is_blind(self) -> bool:
        return "blind" in self.contract.demands

    @property
    def is_revealed(self) -> bool:
        """Whether the key and the rounds' answers may be shown."""
        return not self.is_blind or len(self.answers_in(Round.State.LOCKED)) >= ROUNDS

    def is_open_to(self, person: User) -> bool:
        """Whether they may see its key without a word in the report that is not there already."""
        return self.is_revealed or self.item.informed.filter(pk=person.pk).exists()

    @property
    def answers(self) -> list[Answer]:
        return self.answers_in(Round.State.LOCKED)[:ROUNDS] if self.is_revealed else []

    @property
    def is_blocked(self) -> bool:
        return any(defect.state == Defect.State.BLOCKED for defect in self.defects)

    @property
    def has_open_defect(self) -> bool:
        return any(defect.state == Defect.State.OPEN for defect in self.defects)

    @property
    def has_unlocked_exhibit(self) -> bool:
        """Without blind solving, only the kinds that the contract demands need locking."""
        return any(e.locked is None and (self.is_blind or f"{e.kind}s" in self.contract.demands) for e in self.exhibits)

    @property
    def wants_solver(self) -> bool:
        is_ready = self.is_blind and not (self.is_blocked or self.has_unlocked_exhibit)
        return is_ready and len(self.answers_in(Round.State.OPEN, Round.State.LOCKED)) < ROUNDS

    @property
    def step(self) -> str:
        """The next of `STEPS` that it needs, or blank."""
        return next(self._needs(), "")

    @property
    def next_step(self) -> str:
        return STEPS.get(self.step) or ("Blocked" if self.is_blocked else "Done")

    def _needs(self) -> Iterator[str]:
        if self.has_open_defect:
            yield "repair"
        if self.is_blocked:
            return
        if self.has_unlocked_exhibit:
            yield "exhibits"
        if (result := self.result) is None:
            yield "settle" if self.is_revealed else "solve"
        elif not is_sound(result):
            yield "explanation" if result.explanation == "unchecked" and _is_keyed(result) else "mend"
        yield from self._shortfalls()

    def _shortfalls(self) -> Iterator[str]:
        question, content, demands = self.item.question, self.content, self.contract.demands
        is_rejected = question.status == Status.REJECTED and question.rejection_reason != codes.DUPLICATE_QUESTION
        if is_rejected or not (key_of(content) or explanation_of(content)):
            yield "incomplete"
        faults = map(formula_fault, content.formulas())
        if "latex" in demands and (any(figure.type == "text" for figure in content.figures) or any(faults)):
            yield "latex"
        if "explanations" in demands and not explanation_of(content):
            yield "unexplained"
        if "difficulty" in demands and not question.difficulty:
            yield "difficulty"


def _is_keyed(result: Result) -> bool:
    return result.validity == Result.Validity.VALID and result.key_status in ("confirmed", "corrected")


def is_sound(result: Result) -> bool:
    return _is_keyed(result) and result.explanation not in ("unchecked", "wrong")


def _loaded(items: QuerySet[AuditItem]) -> QuerySet[AuditItem]:
    related = ("exhibits__readings__reader", "exhibits__adjudicator", "defects", "results__settled_by")
    return items.select_related("version", "question").prefetch_related("answers__round__person", *related)


def standings(audit: Audit) -> list[Standing]:
    return [Standing(item, audit.contract) for item in _loaded(audit.items.exclude(position=None))]


def standing_of(item: AuditItem) -> Standing:
    return Standing(_loaded(AuditItem.objects.filter(pk=item.pk)).get(), item.audit.contract)


def blockers(audit: Audit, all_standings: list[Standing]) -> list[str]:
    waiting = defaultdict(list)
    for standing in all_standings:
        waiting[standing.step].append(standing.item.label)
    lines = [
        f"{_questions(waiting[step])}: {text[0].lower()}{text[1:]}." for step, text in STEPS.items() if waiting[step]
    ]
    if len(all_standings) != audit.contract.count:
        lines.insert(0, f"The contract says {audit.contract.count} questions, and the upload has {len(all_standings)}.")
    return lines


def _questions(labels: list[str]) -> str:
    more = f" and {len(labels) - LABELS_LISTED} more" if len(labels) > LABELS_LISTED else ""
    return f"{'Each of questions' if len(labels) > 1 else 'Question'} {', '.join(labels[:LABELS_LISTED])}{more}"


def method(all_standings: list[Standing]) -> list[str]:
    """Who solved and read, and where they were not independent."""
    pairs = [(s, s.answers) for s in all_standings if s.answers]
    solvers = dict.fromkeys(answer.round.solver for _, answers in pairs for answer in answers)
    lines = [f"Solved blind by: {', '.join(solvers)}." if solvers else "No question was solved blind."]
    caveats = {
        "the two rounds were by one solver, and were not independent": [
            s for s, (a, b) in pairs if (a.round.person_id, a.round.model) == (b.round.person_id, b.round.model)
        ],
        "a solver had been shown the key or explanation before their round": [
            s for s, answers in pairs if any(answer.was_informed for answer in answers)
        ],
        "both readings of an exhibit were by one person, and were not independent": [
            s
            for s in all_standings
            if any(e.agreement is not None and len({r.reader_id for r in e.readings.all()}) == 1 for e in s.exhibits)
        ],
    }
    return lines + [f"{_questions([s.item.label for s in of])}: {text}." for text, of in caveats.items() if of]
