"""Which scripts count, for whom, and the work that they add up to."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime

from django.utils import timezone

from papers import models
from papers.marking.key import Key
from papers.marking.rolls import in_bubbles, roll_key
from papers.marking.scanning import Doubt
from papers.marking.work import Layer, Work, fitted_to_set, work_of

Hold = models.Script.Hold
FOR_GOOD = (Hold.UNREADABLE, Hold.OTHER_PAPER, Hold.LEFT_OUT)  # no other script or student can change these
MOST_ROLLS_IN_A_QUERY = 500


def layer_of(script: models.Script, key: Key) -> Layer:
    answers, doubts = dict(script.answers), dict(script.doubts)
    if script.page:
        answers, doubts = fitted_to_set(key.sets[script.set_name], answers, doubts)
    else:
        doubts = {label: Doubt.DOUBLE for label, own in answers.items() if isinstance(own, str) and len(own) > 1}
        says_nothing = () if script.replaces else (None,)  # an empty cell may be one that is yet to be filled
        answers = {label: own for label, own in answers.items() if label not in doubts and own not in says_nothing}
    return Layer(
        roll=script.roll,
        name=script.name,
        set_name=script.set_name,
        answers=answers | script.cleared,
        doubts={label: reason for label, reason in doubts.items() if label not in script.cleared},
        overrides=script.replaces,
        is_absent=script.is_absent,
        is_scanned=bool(script.page),
        script=script.pk,
    )


def _typed_layer(mark: models.TypedMark) -> Layer:
    if mark.label == mark.SET:
        return Layer(mark.roll, set_name=str(mark.answer), overrides=True)
    return Layer(mark.roll, answers={mark.label: mark.answer}, overrides=True)


def works_of(sitting: models.Sitting, key: Key, rolls: Collection[str] | None = None) -> dict[str, Work]:
    """By `roll_key`: everyone's, or at least those of these keys."""
    if sitting.pk is None:
        return {}
    scripts, typed = sitting.scripts.filter(hold=""), sitting.typed_marks.all()
    if rolls is not None and len(rolls) <= MOST_ROLLS_IN_A_QUERY:
        scripts, typed = scripts.filter(roll_key__in=rolls), typed.filter(roll_key__in=rolls)
    layers: dict[str, list[tuple[datetime, Layer]]] = defaultdict(list)
    for script in scripts.order_by("pk"):
        layers[script.roll_key].append((script.counted_at, layer_of(script, key)))
    for mark in typed.order_by("pk"):
        layers[mark.roll_key].append((mark.at, _typed_layer(mark)))
    works = {}
    for roll, dated in layers.items():
        if work := work_of(layer for _, layer in sorted(dated, key=lambda pair: pair[0])):
            work.set_name = work.set_name or "A"  # a paper of one set asks for none
            works[roll] = work
    return works


class Roster:
    """A group's students by what a sheet may say of them. Without a group, every roll is accepted."""

    def __init__(self, group: models.Group | None) -> None:
        self.is_open = group is None
        self.students = {student.roll_key: student for student in group.students.all()} if group else {}
        self._by_bubbles: dict[str, list[models.Student]] = defaultdict(list)
        for student in self.students.values():
            self._by_bubbles[in_bubbles(student.roll)].append(student)

    def identify(self, script: models.Script) -> str:
        """Gives the script its student's roll and name, or says why not."""
        script.roll_key = roll_key(script.roll)
        if not script.roll_key:
            return Hold.NO_ROLL
        if self.is_open:
            return ""
        matches = [self.students[script.roll_key]] if script.roll_key in self.students else []
        if script.is_roll_from_bubbles:
            matches = self._by_bubbles.get(in_bubbles(script.roll), [])
        if len(matches) != 1:
            return Hold.NO_ROLL if matches else Hold.UNKNOWN_ROLL
        script.roll, script.roll_key, script.is_roll_from_bubbles = matches[0].roll, matches[0].roll_key, False
        return ""


def place(sitting: models.Sitting, key: Key, scripts: Sequence[models.Script]) -> None:
    """Sets each one's `hold`, in order, with the sitting locked. None of them counts yet, and the caller saves them."""
    roster = Roster(sitting.group)
    scripts = [script for script in scripts if script.hold not in FOR_GOOD]
    for script in scripts:
        script.hold = roster.identify(script)
    works = works_of(sitting, key, {script.roll_key for script in scripts})
    for script in scripts:
        script.hold = script.hold or _hold_of(script, works, key, roster)
        if not script.hold:
            script.counted_at = timezone.now()
            works.setdefault(script.roll_key, Work(script.roll)).add(layer_of(script, key))


def _hold_of(script: models.Script, works: Mapping[str, Work], key: Key, roster: Roster) -> str:
    work = works.get(script.roll_key)
    is_empty = not script.doubts and all(answer is None for answer in script.answers.values())
    if script.page == 1 and is_empty and not roster.is_open and not script.may_be_empty:
        return Hold.EMPTY  # it may have been printed for a student who stayed away
    if not script.set_name and not script.is_absent:
        is_more_of_it = script.page != 1 or not (work and work.is_scanned)
        if len(key.sets) == 1 or (is_empty and not work):
            script.set_name = "A"
        elif work and not work.is_absent and is_more_of_it:
            script.set_name = work.set_name
        else:
            return Hold.NO_SET
    return Hold.REPEATED if work and not script.replaces and differences(work, script, key) else ""


def differences(work: Work, script: models.Script, key: Key) -> list[str]:
    found = work.differences(layer_of(script, key))
    return [what for what in found if what != "set"] if work.is_absent else found


def held_scripts(sitting: models.Sitting) -> list[models.Script]:
    return list(sitting.scripts.exclude(hold__in=["", Hold.LEFT_OUT]).order_by("pk")) if sitting.pk else []


def place_again(sitting: models.Sitting, key: Key, scripts: Iterable[models.Script] | None = None) -> None:
    """After a change that may have answered their doubts. Without `scripts`, all that are held."""
    scripts = held_scripts(sitting) if scripts is None else list(scripts)
    before = [(script.hold, script.roll) for script in scripts]
    place(sitting, key, scripts)
    for script, was in zip(scripts, before, strict=True):
        if (script.hold, script.roll) != was:
            script.save()
