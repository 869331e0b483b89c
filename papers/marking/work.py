"""A student's work, put together from every sheet, row and typed mark that bears their roll."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from questionbank.base.errors import UnusableInput

from .key import OR, Question, SetKey
from .letters import as_typed, letters_in
from .scanning import Doubt

Answer = str | float | None  # the letters chosen, the marks given, or not attempted
_MARKS = re.compile(r"(\d{1,3}(?:[.,]\d+)?|[.,]\d+)?\s*(?:(?<!\d)([13])[/⁄]([24]))?")
_OUT_OF = re.compile(r"(.+?) ?/ ?(\d{1,3}(?:\.\d+)?)")
_SEVERAL = "*"  # as other readers of bubble sheets write a double mark
_NOT_ATTEMPTED = ("", "-", "–", "—", "NA", "N/A", "BLANK")


@dataclass(frozen=True)
class Layer:
    """What one source says. One that `overrides` wins over those before it; any other only fills their gaps."""

    roll: str
    name: str = ""
    set_name: str = ""
    answers: Mapping[str, Answer] = field(default_factory=dict)  # by label
    doubts: Mapping[str, str] = field(default_factory=dict)  # a `Doubt` by label
    overrides: bool = False
    is_absent: bool = False
    is_scanned: bool = False
    script: int | None = None


@dataclass(frozen=True)
class OpenDoubt:
    reason: str
    script: int | None


@dataclass
class Work:
    roll: str
    name: str = ""
    set_name: str = ""
    answers: dict[str, Answer] = field(default_factory=dict)
    doubts: dict[str, OpenDoubt] = field(default_factory=dict)  # these score nothing until they are cleared
    is_absent: bool = False
    is_scanned: bool = False

    def add(self, layer: Layer) -> None:
        self.name, self.set_name = layer.name or self.name, layer.set_name or self.set_name
        self.is_absent, self.is_scanned = layer.is_absent, self.is_scanned or layer.is_scanned
        for label, answer in layer.answers.items():
            if layer.overrides or answer is not None or label not in self.doubts:
                self.answers[label] = answer
                self.doubts.pop(label, None)
        for label, reason in layer.doubts.items():
            if layer.overrides or label not in self.answers:
                self.answers.pop(label, None)
                self.doubts[label] = OpenDoubt(reason, layer.script)

    def differences(self, layer: Layer) -> list[str]:
        """Where the layer cannot be more of the same work: "name", "set", "absence" or a question's label."""
        found = [label for label, answer in layer.answers.items() if self.answers.get(label, answer) != answer]
        if self.set_name and layer.set_name and self.set_name != layer.set_name:
            found.insert(0, "set")
        if self.name and layer.name and self.name.casefold().split() != layer.name.casefold().split():
            found.insert(0, "name")
        if layer.is_absent and not self.is_absent:
            found.insert(0, "absence")
        return found

    def lacks_a_page(self, key: SetKey) -> bool:
        on_the_sheet = (label for label, question in key.questions.items() if question.has_options)
        return self.is_scanned and any(label not in self.answers and label not in self.doubts for label in on_the_sheet)


def work_of(layers: Iterable[Layer]) -> Work | None:
    """The layers are one student's, oldest first."""
    work = None
    for layer in layers:
        work = work or Work(layer.roll)
        work.add(layer)
    return work


def fitted_to_set(
    key: SetKey, answers: Mapping[str, Answer], doubts: Mapping[str, str]
) -> tuple[dict[str, Answer], dict[str, str]]:
    """One sheet serves every set, so it has rows that a set does not use. A mark in one of those is a doubt."""

    def is_used(label: str) -> bool:
        return label in key.questions and key.questions[label].has_options

    used_answers = {label: answer for label, answer in answers.items() if is_used(label)}
    used_doubts = {label: reason for label, reason in doubts.items() if is_used(label)}
    for label in [*doubts, *(label for label, answer in answers.items() if answer)]:
        if not is_used(label) and is_used(main := label.removesuffix(OR)):
            used_answers.pop(main, None)
            used_doubts[main] = Doubt.WRONG_ROW
    return used_answers, used_doubts


def read_answer(text: str, question: Question) -> Answer:
    """As a person types it. A question with options takes its letter, or the marks if it was marked by hand."""
    typed = as_typed(re.sub(r"(?=[¼½¾])", " ", text)).replace("٫", ".")
    if typed in _NOT_ATTEMPTED:
        return None
    marks = _marks_in(typed, question)
    if marks is not None and marks <= question.marks and (not question.has_options or marks in (0, question.marks)):
        return marks
    letters = "".join(question.bank_letters) if typed == _SEVERAL else letters_in(typed)
    if letters and all(letter in question.bank_letters for letter in letters):
        return letters
    wanted = f"marks from 0 to {question.marks:g}"
    if question.has_options:
        wanted = "a letter from {} to {}".format(*question.letter_range)
    raise UnusableInput(f"Question {question.label} takes {wanted}, not “{text[:20]}”.")


def _marks_in(typed: str, question: Question) -> float | None:
    """ "2.5", "2 1/2", or "2/3" for a question of three marks."""
    marks = _number_in(typed)
    out_of = _OUT_OF.fullmatch(typed)
    given = _number_in(out_of[1]) if out_of and float(out_of[2]) == question.marks else None
    if marks is not None and given is not None:
        raise UnusableInput(
            f"For question {question.label}, “{typed}” could be {given:g} out of {question.marks:g}, or {marks:g}. "
            "Write the one that you mean."
        )
    return given if marks is None else marks


def _number_in(typed: str) -> float | None:
    written = _MARKS.fullmatch(typed)
    if written is None:
        return None
    fraction = int(written[2]) / int(written[3]) if written[2] else 0
    return float((written[1] or "0").replace(",", ".")) + fraction


def written_answer(answer: Answer, question: Question | None = None) -> str:
    """With its question, letters are those that the paper printed."""
    if isinstance(answer, str):
        return question.shown(answer) if question else answer
    return "" if answer is None else f"{answer:g}"
