"""Makes a draft of one question's lines: its stem, and its options or parts."""

import re
from dataclasses import dataclass, replace

from questionbank.content import codes, mentions
from questionbank.content.draft import LETTERS, Content, Draft, Format, Origin, written_format

from ..types import Line, Role, give_role, joined, regions_of, without
from .answer_lines import read_answer
from .choices import own_options
from .directions import UNTIL_THE_NEXT_HEADING, Directions, Shared
from .marks import realign_marks, total_marks
from .options import Options
from .parts import LONG_PASSAGE, Part, find_parts, label_of, parts_to_attempt
from .question import Question
from .typeset import one_line, to_markup, with_its_styles

_I = re.IGNORECASE
_ASSERTION = re.compile(r"\bassertion\b.*\breason\b|statement\W+A\b.*statement\W+R\b", _I | re.DOTALL)
_MATCHING = re.compile(r"\bmatch\b.{0,40}(?:column|following|list)", _I)
_ABOUT_TYPE = re.compile(r"\bwhich\b.*\b(?:is|are) (?:\w+ )?(?:in )?(?:bold|italics?|italici[sz]ed|underlined)\W*$", _I)
_WORD_LIMIT = re.compile(r"(?:in|about|within|exceeding)\s+(?:\d+\s*[-–]\s*)?(\d{2,3}) words")


@dataclass(frozen=True)
class Setting:
    """What surrounds a question."""

    number: int
    directions: Directions
    case_study: bool = False
    twin: Question | None = None  # the first side of its OR


def read_question(lines: list[Line], answer: list[Line], setting: Setting) -> Question:
    directions = setting.directions
    origin = Origin(number=str(setting.number), section=directions.section, module=directions.module)
    question = Question(Draft(Content(), origin), lines, answer, group=directions.group)
    _read_marks(question, setting)
    shared = directions.shared_with(setting.number)
    if options := _own_options(question, setting):
        question.after, question.lines = options.after, without(lines, options.after)
        _set_options(question, options)
    elif borrowed := _borrowed_options(question, directions, shared):
        _set_options(question, replace(borrowed, stem=lines, marked=None))
    else:
        _set_written(question, setting.case_study, shared.kind if shared else "")
    if shared and shared.passage:
        question.draft.content.passage = to_markup(shared.passage)
        if not shared.is_announced:
            question.doubt(
                codes.NEEDS_CONTEXT, "The text above it was taken for its passage; no direction says so.", "text"
            )
        question.may_share_passage = shared.last == UNTIL_THE_NEXT_HEADING and len(shared.passage) > 1
    give_role((line for line in question.lines if line.label.role == Role.UNPLACED), Role.STEM, "follows the number")
    give_role(answer, Role.ANSWER, "follows an answer's label")
    origin.regions, origin.key_regions = regions_of(question.lines), regions_of(answer)
    origin.raw_text = "\n".join(line.plain for line in question.lines + answer).strip()
    return question


def _read_marks(question: Question, setting: Setting) -> None:
    stated = setting.directions.marks_for(setting.number)
    expected = setting.twin.draft.content.marks if setting.twin and stated is None else stated
    marks, agreed = total_marks(question.lines, expected)
    question.draft.content.marks = marks
    if not agreed and not setting.twin:
        question.doubt(codes.MARKS_UNSURE, f"The margin gives {marks:g} marks and the directions {stated:g}.", "marks")


def _own_options(question: Question, setting: Setting) -> Options | None:
    marks = question.draft.content.marks
    key, words = read_answer(question.answer[:1])
    is_keyed = bool(key) and not any(map(label_of, question.answer[1:]))
    worth = 1 if is_keyed and not words else marks  # an answer that is only a letter shows it to be a choice
    return own_options(
        question.lines, worth, setting.case_study, expected=is_keyed or marks == setting.directions.choice_marks
    )


def _borrowed_options(question: Question, directions: Directions, shared: Shared | None) -> Options | None:
    is_assertion = _ASSERTION.search(" ".join(line.text for line in question.lines))
    if is_assertion and directions.assertion_options and (question.draft.content.marks or 1) <= 4:
        return directions.assertion_options
    return shared.options if shared else None


def _set_options(question: Question, options: Options) -> None:
    content = question.draft.content
    content.text = to_markup(options.stem)
    question.fields = {"text": options.stem, **dict(zip(LETTERS, options.items, strict=False))}
    are_rows = all(len(item) == 1 and item[0].text.count("\t") > 1 for item in options.items)  # of an unruled table
    items = [[joined(item[0].cells(), "; ")] if are_rows else item for item in options.items]
    is_about_type = _ABOUT_TYPE.search(content.text) is not None
    content.options = {LETTERS[i]: (with_its_styles if is_about_type else one_line)(x) for i, x in enumerate(items)}
    if options.family.startswith("digit"):
        content.options = {
            letter: mentions.cited_by_letter(text, content.text) for letter, text in content.options.items()
        }
    content.format = Format.MCQ_ASSERTION_REASON if _ASSERTION.search(content.text) else Format.MCQ
    question.marked_key = None if options.marked is None or is_about_type else LETTERS[options.marked]
    question.option_family = options.family
    own = (line for item in options.items for line in item if line.label.role == Role.UNPLACED)
    give_role(own, Role.OPTION, f"labelled as options: {options.family}")
    if options.problem:
        question.doubt(codes.OPTIONS_DISORDERED, options.problem, "options")


def _set_written(question: Question, case_study: bool, kind: str) -> None:
    content, lines = question.draft.content, question.lines
    content.format = written_format(content.marks)
    stem, parts = find_parts(lines)
    if not parts or _MATCHING.search(" ".join(line.text for line in stem)):
        stem, parts = lines, []  # two columns to be matched are labelled as parts are
    content.text = to_markup(stem)
    content.parts = [_part(part, question, is_last=part is parts[-1]) for part in parts]
    plain_parts = {str(n): part.lines for n, part in enumerate(parts, 1) if not content.parts[n - 1].options}
    question.fields = {"text": stem, **plain_parts}
    question.lines = without(lines, question.after)
    realign_marks(content, lines)
    content.parts_to_attempt = parts_to_attempt(content.text) if parts else None
    _count_attempted_parts(content)
    if limit := _WORD_LIMIT.search(content.text):
        content.word_limit = int(limit[1])
    if parts and (case_study or (content.marks == 4 and len(content.text) > LONG_PASSAGE)):
        content.format = Format.CASE_STUDY
    elif not parts and (content.marks or 1) <= 1:
        content.format = _short_form(content.text, kind) or content.format


def _count_attempted_parts(content: Content) -> None:
    """ "Any four" of six parts of 2 marks are worth 8, not the 12 that the margin adds up to."""
    marks = [part.marks or 0 for part in content.parts if not part.alternative]
    if content.parts_to_attempt and len(set(marks)) == 1 and content.marks == sum(marks):
        content.marks = min(content.parts_to_attempt, len(marks)) * marks[0]


def _short_form(text: str, kind: str) -> Format | None:
    if re.search(r"true (?:or|/) ?false|\(T/F\)", text, _I):
        return Format.TRUE_FALSE
    if "___" in text or "……" in text or "....." in text:
        return Format.FILL_BLANK
    if re.search(r"\bin one word", text, _I):
        return Format.ONE_WORD
    return Format(kind) if kind else None


def _part(part: Part, question: Question, *, is_last: bool) -> Content:
    marks = total_marks([line.changed(total_marks="") for line in part.lines], None)[0]
    content = Content(label=part.label, alternative=part.alternative, marks=marks, format=written_format(marks))
    options = own_options(part.lines, marks, case_study=False)
    after = options.after if options else []
    is_followed_by_others = is_last and bool(after) and after[0].indent <= part.lines[0].indent - after[0].size
    if options and len(options.items) >= 4 and (not after or is_followed_by_others):
        own = Question(Draft(content), part.lines)
        _set_options(own, options)
        content.key = own.marked_key
        question.after += after
    else:
        content.text, after = to_markup(part.lines), []
    give_role(without(part.lines, after), Role.PART, "follows a part's label")
    return content
