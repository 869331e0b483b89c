"""Clearing doubts, one at a time, and taking a decision back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import F, QuerySet

from papers import models
from papers.marking import tables, wording
from papers.marking.key import OR, Key, Question, label_of
from papers.marking.scanning import Doubt
from papers.marking.sheet import Bubble, Sheet
from papers.marking.work import read_answer, written_answer
from questionbank import api as bank
from questionbank.base.errors import Refused
from questionbank.models import User

from .access import lock_sitting
from .keys import key_for, stored_sheet
from .outcomes import Results
from .scripts import Hold, differences, place, place_again, works_of

_UNDONE_FIELDS = ("roll", "roll_key", "is_roll_from_bubbles", "set_name", "may_be_empty", "replaces", "hold")
_CLEARED_ALREADY = "That doubt has been cleared already, so nothing was done."


@dataclass(frozen=True)
class Case:
    """A doubt as a person is asked it."""

    script: models.Script
    label: str  # of a question; blank when the whole script is held
    message: str
    letters: Sequence[str] = ()  # the options or the sets to choose from
    roll: str = ""
    name: str = ""
    differences: list[str] = field(default_factory=list)
    rivals: list[models.Script] = field(default_factory=list)  # those that count for the same roll
    question: Question | None = None

    @property
    def options(self) -> list[tuple[str, str]]:
        """Each letter, and how the paper printed it."""
        return [(letter, self.question.shown(letter)) for letter in self.letters] if self.question else []

    @property
    def has_twin(self) -> bool:
        """An earlier script of the same kind, which may be the one with the wrong roll."""
        return any(rival.page == self.script.page for rival in self.rivals)

    @property
    def written(self) -> str:
        return written_answer(self.script.answers.get(self.label), self.question)

    @property
    def id(self) -> str:
        return f"{self.script.pk}/{self.label}"


def doubt_ids(results: Results) -> list[str]:
    """Whole scripts first: one that comes to count may bring doubts of its own."""
    return [f"{one.pk}/" for one in results.held] + [f"{one.script}/{one.label}" for one in results.answers_in_doubt]


def case_of(results: Results, doubt_id: str) -> Case:
    """For one of `doubt_ids`."""
    script_id, _, label = doubt_id.partition("/")
    script = results.sitting.scripts.get(pk=script_id)
    work = results.works.get(script.roll_key)
    if label and work:
        question = results.key.sets[work.set_name].questions[label]
        reason = wording.DOUBTS[Doubt(work.doubts[label].reason)]
        return Case(script, label, reason, list(question.bank_letters), work.roll, work.name, question=question)
    message, name = Hold(script.hold).label, script.name or (work.name if work else "")
    if script.hold == Hold.REPEATED and work:
        rivals = list(_rivals(script))
        return Case(script, "", message, (), script.roll, name, differences(work, script, results.key), rivals)
    return Case(script, "", message, list(results.key.sets), script.roll, name)


def _rivals(script: models.Script) -> Iterator[models.Script]:
    counted = script.sitting.scripts.filter(roll_key=script.roll_key, hold="").order_by("pk")
    return (other for other in counted if other.page == script.page or not (other.page and script.page))


def picture_of(script: models.Script, part: str = "") -> bytes:
    """A JPEG of the whole page, of its "head", or of the rows around the question with this label."""
    from papers.marking.scanning.crops import head_of, row_of

    data, sheet = bank.file_bytes(script.picture_id or ""), stored_sheet(script.sitting.paper)
    if not (part and script.page and sheet):
        return data
    if part == "head":
        return head_of(data, sheet)
    row = _row(script, sheet, part)
    return row_of(data, sheet, row) if row else data


def _row(script: models.Script, sheet: Sheet, label: str) -> list[Bubble]:
    content = script.sitting.paper.revision.content
    index = next((n + 1 for n in range(len(content.places)) if label_of(content, n) == label.removesuffix(OR)), 0)
    wanted = (script.page, "alternative" if label.endswith(OR) else "question", index)
    return [bubble for bubble in sheet.bubbles if (bubble.page, bubble.field, bubble.index) == wanted]


@transaction.atomic
def clear_answer(script: models.Script, actor: User | None, label: str, typed: str) -> models.Decision:
    """`typed` is a letter; blank for not attempted; or several letters, which is a wrong answer."""
    sitting, key = script.sitting, key_for(script.sitting.paper)
    lock_sitting(sitting)
    script = _fresh(script)
    work = works_of(sitting, key, [script.roll_key]).get(script.roll_key)
    if work is None or label not in work.doubts or work.doubts[label].script != script.pk:
        raise Refused(_CLEARED_ALREADY)
    question = key.sets[work.set_name].questions[label]
    script.cleared[label] = answer = read_answer(typed, question)
    script.save()
    said = "more than one" if isinstance(answer, str) and len(answer) > 1 else written_answer(answer, question)
    return script.decisions.create(
        label=label, text=f"Roll {script.roll}, {question.name}: {said or 'blank'}", by=actor
    )


def _fresh(script: models.Script) -> models.Script:
    if found := script.sitting.scripts.filter(pk=script.pk).first():
        return found
    raise Refused("That sheet has been taken back.")


class Settling:
    """What a person says of a whole script. It then counts, unless something else about it is in doubt."""

    def __init__(self, script: models.Script, key: Key) -> None:
        self.script, self.key, self.text = script, key, ""
        self.before = [_state(script)]

    def give_roll(self, roll: str) -> None:
        self._only_if(Hold.NO_ROLL, Hold.UNKNOWN_ROLL, Hold.REPEATED)
        roll = tables.listed(roll).roll
        self.script.roll, self.script.is_roll_from_bubbles, self.text = roll, False, f"roll {roll}"

    def add_to_group(self) -> None:
        self._only_if(Hold.UNKNOWN_ROLL)
        if group := self.script.sitting.group:
            models.Student.objects.get_or_create(
                group=group,
                roll_key=self.script.roll_key,
                defaults={"roll": self.script.roll, "name": self.script.name},
            )
            models.Group.objects.filter(pk=group.pk).update(revision=F("revision") + 1)
        self.text = f"roll {self.script.roll} added to the group"

    def give_set(self, name: str) -> None:
        self._only_if(Hold.NO_SET)
        if name not in self.key.sets:
            raise Refused("This paper has no such set.")
        self.script.set_name, self.text = name, f"set {name}"

    def count_empty(self) -> None:
        self._only_if(Hold.EMPTY)
        self.script.may_be_empty, self.text = True, "present, with no answers"

    def replace_earlier(self) -> None:
        self._only_if(Hold.REPEATED)
        self.script.replaces, self.text = True, f"in place of the earlier answers of roll {self.script.roll}"

    def doubt_earlier_roll(self) -> None:
        self._only_if(Hold.REPEATED)
        self.text = f"this is roll {self.script.roll}, and the earlier sheet is someone else’s"
        for rival in _rivals(self.script):
            if rival.page == self.script.page:
                self.before.append(_state(rival))
                rival.roll, rival.roll_key, rival.hold = "", "", Hold.NO_ROLL
                rival.save()

    def doubt_roll(self, counts_for: str) -> None:
        """For one that counts for the wrong student. `counts_for` is the `roll_key` that the person was shown."""
        self._only_if("")
        if self.script.roll_key != counts_for:
            raise Refused("That sheet has been given to another student already.")
        self.text = f"not roll {self.script.roll}"
        self.script.roll = ""

    def leave_out(self) -> None:
        self.script.hold, self.text = Hold.LEFT_OUT, "left out"

    def _only_if(self, *holds: str) -> None:
        if self.script.hold not in holds:
            raise Refused(_CLEARED_ALREADY)


def _state(script: models.Script) -> dict[str, object]:
    return {name: getattr(script, name) for name in ("pk", *_UNDONE_FIELDS)}


@contextmanager
def settling(script: models.Script, actor: User | None, *, seen: str) -> Iterator[Settling]:
    """`seen` is the hold that the person was shown."""
    with transaction.atomic():
        sitting = script.sitting
        lock_sitting(sitting)
        script = _fresh(script)
        if script.hold != seen or script.hold == Hold.LEFT_OUT:
            raise Refused(_CLEARED_ALREADY)
        change = Settling(script, key_for(sitting.paper))
        yield change
        place(sitting, change.key, [script])
        script.save()
        script.decisions.create(text=f"{script.place[-150:]}: {change.text}", before=change.before, by=actor)
        place_again(sitting, change.key, sitting.scripts.filter(hold=Hold.NO_SET, roll_key=script.roll_key))


def decisions_in(sitting: models.Sitting) -> QuerySet[models.Decision]:
    return models.Decision.objects.filter(script__sitting=sitting).select_related("by")


@transaction.atomic
def undo_decision(decision: models.Decision) -> str:
    """Returns the id of the doubt that is open again. A student whom it added stays in the group."""
    sitting = decision.script.sitting
    lock_sitting(sitting)
    script = _fresh(decision.script)
    if not script.decisions.filter(pk=decision.pk).exists():
        raise Refused("That has already been undone.")
    if script.decisions.filter(pk__gt=decision.pk).exists() and not decision.label:
        raise Refused("Someone has decided more about that sheet since, so this cannot be undone.")
    counted_for = [state["roll_key"] for state in decision.before if not state["hold"]]
    if sitting.scripts.filter(roll_key__in=counted_for, hold="", counted_at__gt=decision.at).exists():
        raise Refused("Another sheet has come to count for that roll since, so this cannot be undone.")
    script.cleared.pop(decision.label, None)
    script.save()
    for state in decision.before:
        sitting.scripts.filter(pk=state["pk"]).update(**{name: state[name] for name in _UNDONE_FIELDS})
    decision.delete()
    return f"{script.pk}/{decision.label}"
