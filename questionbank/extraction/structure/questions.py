"""Makes drafts of one numbered block of lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz

from questionbank.content import markup
from questionbank.content.draft import LETTERS, Content, Draft, Finding, Format, Origin, written_format

from ..types import Line, joined, regions_of
from ..wording import NUMBER, VALUE, VISUALLY_IMPAIRED
from .answer_lines import GARBLED_ANSWER, is_entangled, is_garbled, read_answer, split_answer, without_markers
from .choices import own_options
from .directions import Directions
from .options import Options
from .parts import (
    LONG_PASSAGE,
    Part,
    find_parts,
    is_or,
    is_whole_choice,
    label_of,
    lift_marks,
    parts_to_attempt,
    total_marks,
    value_of,
    without_choice_label,
)
from .repeats import without_own_number
from .typeset import one_line, to_markup

_ASSERTION = re.compile(r"\bassertion\b.*\breason\b|statement\W+A\b.*statement\W+R\b", re.IGNORECASE | re.DOTALL)
_CASE = re.compile(
    r"case[- ]study|based on the (?:above|given)|on the basis of (?:the )?above"
    r"|read the (?:following |given )?(?:source|passage|case|extract|text)",
    re.IGNORECASE,
)
Marked = list[tuple[Line, bool]]  # each line, and whether it is answer


@dataclass
class Question:
    """A draft, with the lines it was made from."""

    draft: Draft
    lines: list[Line]
    after: list[Line] = field(default_factory=list)  # lines below the options that are not the question's
    marked_key: str | None = None  # an option in bold or colour

    def doubt(self, code: str, message: str, about: str = "") -> None:
        if all(finding.code != code for finding in self.draft.findings):
            self.draft.findings.append(Finding(code, message, field=about))


def read_block(lines: Sequence[Line], number: int, directions: Directions) -> list[Question]:
    """One question, or more where there is an OR or an alternative for visually impaired candidates."""
    lines = [lift_marks(line) for line in lines]
    note = next((i for i, line in enumerate(lines) if i and VISUALLY_IMPAIRED.match(line.text)), None)
    questions = _read_choices(without_own_number(lines[:note], number), number, directions)
    if note is not None and (body := _after_note(lines[note:], number)):
        for question in _read_choices(body, number, directions):
            question.draft.for_visually_impaired = True
            question.draft.origin.alternative = len(questions)
            _inherit_marks(question, questions[0])
            questions.append(question)
    return questions


def _after_note(lines: list[Line], number: int) -> list[Line]:
    """The lines after "The following question is for visually impaired candidates only, in lieu of Q. 10"."""
    body = lines[1:]
    if body and re.match(r"(?:(?:only|in|lieu|place|of|Q\w*|No|\d+|[ab]|and)\b\W*)+$", body[0].text, re.IGNORECASE):
        body = body[1:]
    again = re.compile(rf"Q\.\s+|{number}\.?\s+(?=\(?[a-d]\b)|{number}\.\s")
    return [line.cut(label.end()) if (label := again.match(line.text)) else line for line in body]


def _read_choices(lines: list[Line], number: int, directions: Directions) -> list[Question]:
    marked = split_answer(lines)
    asked = [line for line, is_answer in marked if not is_answer]
    case_study = directions.case_studies or bool(_CASE.search(" ".join(line.text for line in asked)))
    sides: list[Marked] = [[]]
    for index, (line, is_answer) in enumerate(marked):
        if not is_answer and is_or(line):
            before, after = ([own for own, answer in side if not answer] for side in (sides[-1], marked[index + 1 :]))
            if any(own.text for own in before) and after and is_whole_choice(before, after, case_study=case_study):
                sides.append([(replace(line.cut(0, 0), marks=line.marks), False)])
                continue
        sides[-1].append((line, is_answer))
    _share_closing_answer(sides)
    questions: list[Question] = []
    lettered = len(sides) > 1 and _opens_with(sides[0], "a") and _opens_with(sides[1], "b")
    for index, side in enumerate(sides):
        own = [line for line, is_answer in side if not is_answer]
        if index and (again := NUMBER.match(own[1].masked)) and again[0].strip(". \t") == str(number) and again["stop"]:
            own[1] = own[1].cut(again.end())
        own = without_choice_label(own, "abcdefgh"[index % 8]) if lettered else own
        answer = [line for line, is_answer in side if is_answer]
        question = _read_question(own, answer, number, directions, case_study, questions[0] if questions else None)
        question.draft.origin.alternative = index
        if is_entangled(side):
            message = "Answers are printed between its parts, and some of the one may have gone into the other."
            question.doubt("ANSWER_INSIDE", message, "text")
        questions.append(question)
    for question in questions[:-1]:
        _inherit_marks(question, questions[-1])
        _reconcile_marks(question, questions[-1])
    return questions


def _opens_with(side: Marked, name: str) -> bool:
    label = next((label_of(line) for line, _ in side if line.text and line.is_prose), None)
    return bool(label and label[0].lower() == name)


def _share_closing_answer(sides: list[Marked]) -> None:
    """One answer after both questions of a pair has its own OR."""
    if len(sides) == 2 and not any(is_answer for _, is_answer in sides[0]):
        first = next((i for i, (_, is_answer) in enumerate(sides[1]) if is_answer), None)
        split = next((i for i, (line, is_answer) in enumerate(sides[1]) if is_answer and line.text == "OR"), None)
        if first is not None and split is not None:
            sides[0] += sides[1][first:split]
            del sides[1][first : split + 1]


def _inherit_marks(question: Question, other: Question) -> None:
    content = question.draft.content
    if content.marks is None and other.draft.content.marks is not None:
        content.marks = other.draft.content.marks
        content.format = written_format(content.marks) if content.format == Format.SHORT else content.format


def _read_question(
    lines: list[Line], answer: list[Line], number: int, directions: Directions, case_study: bool, twin: Question | None
) -> Question:
    stated = directions.marks_for(number)
    marks, agreed = total_marks(lines, twin.draft.content.marks if twin and stated is None else stated)
    content = Content(marks=marks)
    origin = Origin(number=str(number), section=directions.section, module=directions.module)
    question = Question(Draft(content, origin), lines)
    key, words = read_answer(answer[:1])
    # An answer that is only a letter shows the question to be a choice.
    worth = 1 if key and not words and not any(map(label_of, answer[1:])) else marks
    options = own_options(lines, worth, case_study, expected=marks == directions.choice_marks)
    if options:
        question.after = options.after
        question.lines = [line for line in lines if not any(line is other for other in options.after)]
        _set_options(question, options)
    shared = directions.shared_with(number)
    borrowed = shared.options if shared else None
    if not options and _ASSERTION.search(" ".join(line.text for line in lines)) and (marks or 1) <= 1:
        borrowed = directions.assertion_options or borrowed
    if not options and borrowed:
        _set_options(question, replace(borrowed, stem=lines, marked=None))
    elif not options:
        _set_written(content, lines, case_study, shared.kind if shared else "")
    if shared and shared.passage:
        content.passage = to_markup(shared.passage)
    if not agreed and not twin:
        question.doubt("MARKS_UNSURE", f"The margin gives {marks:g} marks and the directions {stated or 0:g}.", "marks")
    set_answer(question, answer)
    origin.regions = regions_of(question.lines)
    origin.key_regions = regions_of(answer)
    origin.raw_text = "\n".join(plain_text(line) for line in question.lines + answer).strip()
    return question


def plain_text(line: Line) -> str:
    if line.rows:
        return "\n".join("\t".join(map(plain_text, row)) for row in line.rows)
    return re.sub(r"!\[[^\]]*\]\([^)]*\)", "[figure]", line.text)


def _set_options(question: Question, options: Options) -> None:
    content = question.draft.content
    content.text = to_markup(options.stem)
    columns = all(len(item) == 1 and item[0].text.count("\t") > 1 for item in options.items)  # of an unruled table
    items = [[joined(item[0].cells(), "; ")] if columns else item for item in options.items]
    content.options = {LETTERS[i]: one_line(item) for i, item in enumerate(items)}
    content.format = Format.MCQ_ASSERTION_REASON if _ASSERTION.search(content.text) else Format.MCQ
    question.marked_key = None if options.marked is None else LETTERS[options.marked]
    if options.problem:
        question.doubt("OPTIONS_DISORDERED", options.problem, "options")


def _set_written(content: Content, lines: list[Line], case_study: bool, kind: str) -> None:
    stem, parts = find_parts(lines)
    content.text = to_markup(stem)
    content.format = written_format(content.marks)
    if re.search(r"\bmatch\b.{0,40}(?:column|following|list)", content.text, re.IGNORECASE):
        content.text = to_markup(lines)  # the pairs are the key, which the paper does not print
        return
    content.parts = [_part(part) for part in parts]
    _realign_marks(content, lines)
    content.parts_to_attempt = parts_to_attempt(content.text) if parts else None
    if limit := re.search(r"(?:in|about|within|exceeding)\s+(?:\d+\s*[-–]\s*)?(\d{2,3}) words", content.text):
        content.word_limit = int(limit[1])
    if parts and (case_study or (content.marks == 4 and len(content.text) > LONG_PASSAGE)):
        content.format = Format.CASE_STUDY
    elif not parts and (content.marks or 1) <= 1:
        content.format = _short_form(content.text, kind) or content.format


def _realign_marks(content: Content, lines: list[Line]) -> None:
    """Marks in a margin are often not level with their parts, which leaves some part without any."""
    main = [part for part in content.parts if not part.alternative]
    if len(main) < 2 or all(part.marks for part in main):
        return
    printed = [value_of(line.marks) for line in lines if line.marks]
    if printed == [content.marks]:  # the whole question's, printed beside one part
        shares: list[float | None] = [None] * len(main)
    elif len(printed) == len(main) and sum(printed) == content.marks:
        shares = list(printed)
    else:
        return
    for part in content.parts:
        part.marks = None if part.alternative else shares.pop(0)
        part.format = part.format if part.options else written_format(part.marks)


def _short_form(text: str, kind: str) -> Format | None:
    if re.search(r"true (?:or|/) ?false|\(T/F\)", text, re.IGNORECASE):
        return Format.TRUE_FALSE
    if "___" in text or "……" in text or "....." in text:
        return Format.FILL_BLANK
    return Format.ONE_WORD if re.search(r"\bin one word", text, re.IGNORECASE) else Format(kind) if kind else None


def _part(part: Part) -> Content:
    marks = total_marks(part.lines, None)[0]
    content = Content(label=part.label, alternative=part.alternative, marks=marks, format=written_format(marks))
    options = own_options(part.lines, marks, case_study=False)
    if options and len(options.items) >= 4 and not options.after:
        _set_options(Question(Draft(content), part.lines), options)
    else:
        content.text = to_markup(part.lines)
    return content


def set_answer(question: Question, lines: list[Line]) -> None:
    if not lines:
        return
    content = question.draft.content
    if content.options:
        key, body = read_answer(lines)
        apply_key(question.draft, key, to_markup(body))
    else:
        apply_key(question.draft, None, to_markup(without_markers(lines)))
    if content.answer_text and is_garbled(lines, content.answer_text):
        question.draft.findings.append(GARBLED_ANSWER)


def _squeezed(text: str) -> str:
    return re.sub(r"[\s{}.,]|\\text\w*|\\mathrm", "", markup.plain(text).casefold().replace("−", "-").replace("–", "-"))


def apply_key(draft: Draft, key: str | None, text: str) -> None:
    """Sets the key and explanation. Where the answer repeats an option's words, they must agree with its letter."""
    content = draft.content
    if not content.options:
        content.answer_text = text
        if re.fullmatch(r"\(?[A-E]\)?", text) and not content.format.is_short_form:
            draft.findings.append(
                Finding("KEY_UNSURE", f"The answer is {text}, but no options were found.", field="key")
            )
        numeric = VALUE.fullmatch(text)
        if numeric and not content.parts and (content.marks or 1) <= 1 and not content.format.is_short_form:
            content.format = Format.NUMERIC
        if content.format.is_short_form and text and "\n" not in text and len(text) < 60:
            content.accepted = [answer.strip() for answer in text.split(";")]
        return
    first, _, rest = text.partition("\n")
    said = _squeezed(first)
    same = [letter for letter, option in content.options.items() if said and _squeezed(option) == said]
    if key is None and len(same) == 1:
        key = same[0]
    elif key is None and first in ("1", "2", "3", "4", "5"):
        key, same = LETTERS[int(first) - 1], [LETTERS[int(first) - 1]]
    if key and same and key not in same:
        message = f"The answer is given as ({key}), but its words are those of option {same[0]}."
        draft.findings.append(Finding("KEY_UNSURE", message, field="key"))
    repeats = key in same or (key and fuzz.ratio(said, _squeezed(content.options.get(key, ""))) > 90)
    content.key, content.answer_text = key, (rest if repeats else text).strip()


def _reconcile_marks(first: Question, second: Question) -> None:
    """The two sides of an OR are worth the same."""
    for question, other in ((first, second), (second, first)):
        content, worth = question.draft.content, other.draft.content.marks
        if content.marks != worth and {value_of(line.marks) for line in question.lines if line.marks} == {worth}:
            content.marks = worth
            content.format = content.format if content.options else written_format(worth)
    if first.draft.content.marks != second.draft.content.marks:
        for question in (first, second):
            question.doubt("MARKS_UNSURE", "The two questions of this pair have different marks.", "marks")
