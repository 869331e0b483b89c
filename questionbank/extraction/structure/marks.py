"""What a question and its parts are worth, from its margin, its closing brackets and the paper's directions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from questionbank.content.draft import Content, Format, written_format

from ..types import Line, Role, give_role, joined
from ..wording import ANSWER, CLOSING_MARKS, value_of
from .parts import is_or, label_of

_MARKS_BEGUN = re.compile(r"[\[(] ?(?:[\d.½+x× =]+|marks? ?:?)$", re.IGNORECASE)
_MARKS_ENDED = re.compile(r"(?:[\d.½+x× =]*marks?|[\d.½]+) ?[\])]", re.IGNORECASE)


def with_marks_lifted(lines: Sequence[Line]) -> list[Line]:
    """A line may end in the middle of its "(3 marks)"."""
    whole: list[Line] = []
    for line in lines:
        if whole and _MARKS_BEGUN.search(whole[-1].text) and _MARKS_ENDED.fullmatch(line.text):
            give_role([line], Role.MARKS, "end the bracket that the line above began")
            whole[-1] = joined([whole[-1], line])
        else:
            whole.append(line)
    return [lift_marks(line) for line in whole]


def lift_marks(line: Line) -> Line:
    """Moves a closing "(3 marks)" or "[2]" from the text to the margin."""
    if line.total_marks or (line.monospaced and not re.search(r"\) +\[\d\]$", line.text)):
        return line
    if not (line.text[-1:] in ")]kKsSMet½" or line.text[-1:].isdigit()):
        return line
    closing = CLOSING_MARKS.search(line.masked, max(0, len(line.text) - 40))
    if not closing:
        return line
    marks = next(group for group in closing.groups() if group)
    if line.marks and value_of(line.marks) < value_of(marks):
        return line
    rest = line.cut(0, closing.start())
    if closing[0].strip().isdigit() and (line.page or len(rest.text.rpartition("\t")[2]) < 12):
        return line  # an option's text, or a number that the page's margin did not hold
    if (
        closing[0].strip()[0] == "("
        and (label := ANSWER.fullmatch(rest.masked))
        and not label["why"]
        and marks in "12345"
    ):
        return line  # "Answer: (3)" names an option
    if rest.is_blank:
        give_role([line], Role.MARKS, "on a line of their own")
    lifted = rest.changed(marks=marks, total_marks=line.marks, beside=line.beside)
    return lifted if line.marks or not rest.text.endswith((")", "]")) else _with_earlier(lifted)


def _with_earlier(line: Line) -> Line:
    """In "(10) (20)" the first are the last part's."""
    earlier = lift_marks(line.changed(marks=""))
    return replace(earlier, total_marks=line.marks) if earlier.marks else line


def total_marks(lines: Sequence[Line], stated: float | None) -> tuple[float | None, bool]:
    """What the lines are worth, and whether the margin agrees with what the directions state."""
    if totals := [value_of(line.total_marks) for line in lines if line.total_marks]:
        return totals[-1], stated in (None, totals[-1])
    values: list[float] = []
    counted: list[float] = []  # without those of a part's alternative
    after_or = False
    for line, following in zip(lines, [*lines[1:], Line.of("")], strict=False):
        joins_conditions = following.text.startswith(("•", "●", "▪"))
        after_or = after_or or (is_or(line) and bool(values) and not joins_conditions)
        if line.marks:
            values.append(value_of(line.marks))
            if not after_or or values[-1] != values[-2]:
                counted.append(values[-1])
            after_or = False
    if not values:
        return stated, True
    if stated is not None and stated in (sum(values), sum(counted), values[0], values[-1]):
        return stated, True
    if len(values) > 2 and values[-1] == sum(counted[:-1]) >= 5 and len(set(values[:-1])) == 1 and not lines[-1].text:
        return values[-1], stated is None
    if _opens_with_total(lines, values, counted):
        return values[0], stated is None
    return sum(counted), stated is None


def _opens_with_total(lines: Sequence[Line], values: list[float], counted: list[float]) -> bool:
    """Marks beside the stem, above those of the parts, may be the whole question's."""
    first = next(index for index, line in enumerate(lines) if line.marks)
    is_in_a_part = any(label_of(line) for line in lines[1 : first + 1])
    if len(values) < 2 or (is_in_a_part and set(values) != {4}):
        return False
    if "=" in lines[first].marks and sum("=" in line.marks for line in lines) == 1:
        return not label_of(lines[0])
    if values == [values[0]] * 2:
        return values[0] == 4 and any(map(is_or, lines))
    others = [value for value in values[1:] if value != values[0]]
    if len(others) > 2 and values[0] >= 2.5 * max(others) and not label_of(lines[0]):
        return True
    return values[0] >= 3 and (values[0] == sum(counted[1:]) or set(values) == {4})


def set_marks(content: Content, marks: float | None) -> None:
    """A written question's format follows its marks."""
    is_by_marks = content.format == written_format(content.marks)
    content.marks = marks
    if is_by_marks and content.format != Format.MCQ:
        content.format = written_format(marks)


def realign_marks(content: Content, lines: Sequence[Line]) -> None:
    """Marks in a margin are often not level with their parts, which leaves some part without any."""
    main = [part for part in content.parts if not part.alternative]
    if len(main) < 2 or all(part.marks for part in main):
        return
    printed = [value_of(line.marks) for line in lines if line.marks]
    shares: list[float | None] = [None] * len(main)
    if len(printed) == len(main) and sum(printed) == content.marks:
        shares = list(printed)
    elif printed != [content.marks]:  # the whole question's may be printed beside one part
        return
    for part in content.parts:
        set_marks(part, None if part.alternative else shares.pop(0))
