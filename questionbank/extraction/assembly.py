"""The stages that every source shares: lines into questions, with their answers, checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from questionbank.content import codes
from questionbank.content.draft import Check, Content, Draft, Finding, Level, Passage, Reading

from .answers.keys import keys_of_this_set, read_key_lines
from .answers.lists import SET
from .answers.matching import attach_keys
from .answers.sections import answer_sections
from .attempts import Attempt, best_attempt
from .checks.confidence import set_confidence
from .checks.coverage import check_set_aside, pages_in_disorder, pages_without_questions
from .checks.glyphs import check_glyphs
from .crops import offer_crops
from .hints import first_answer_line
from .layout.translations import is_unread, label_translations
from .readers.marked_up import lines_of_markup
from .readers.scripts import has_arabic
from .structure.headings import exercises_of
from .structure.question import Question
from .structure.tabled import with_tabled_questions
from .translating import give_translations
from .types import Box, Hint, KeyEntry, Label, Line, Role, View, give_role, picture_reference, regions_of, without

_IN_NO_QUESTION = {
    Role.HEADING: "heading or directions",
    Role.DIRECTION: "heading or directions",
    Role.RUNNING_TEXT: "in no question",
    Role.PROSE: "a textbook's prose",
    Role.UNPLACED: "in no question",
}


@dataclass(frozen=True)
class Given:
    """What is known of a paper besides its lines."""

    file: str
    keys: Sequence[KeyEntry] = ()  # from another file
    pages: range | None = None  # keep only the questions that start there
    hints: Sequence[Hint] = ()
    set_aside: Sequence[Line] = ()  # the pieces to which layout has given a role
    translated: Sequence[Line] = ()  # the questions again, in Hindi or Urdu
    views: Mapping[int, View] = field(default_factory=dict)  # of the pages that were turned or flattened


@dataclass
class Assembly:
    reading: Reading
    lines: list[Line] = field(default_factory=list)  # every one, with its role


def questions_from_lines(lines: Sequence[str], *, file: str) -> Reading:
    """Figure references stay in the text; the caller adds their bytes to each draft's `figures`."""
    pages = {0: lines_of_markup(lines)}
    translated = label_translations(pages)
    return assemble(pages[0], Given(file, translated=translated.lines)).reading


def assemble(printed: Sequence[Line], given: Given) -> Assembly:
    lines = [line.changed(label=Label()) for line in with_tabled_questions(_with_own_font_plain(printed))]
    sections = _answer_sections(lines, given.hints)
    answers = [lines[index] for section in sections for index in section]
    give_role(answers, Role.ANSWER, "in a section of answers")
    asked = without(lines, answers)
    body = exercises_of(asked) or asked
    attempt = best_attempt(body, given.hints)
    reading = Reading(findings=list(attempt.findings), checks=attempt.checks if given.pages is None else [])
    _attach_answers(reading, attempt, body, [lines[section.start : section.stop] for section in sections], given)
    check_set_aside(attempt.paper, given.set_aside)
    untaken = give_translations(attempt.paper, given.translated)
    reading.findings += pages_without_questions(attempt.paper, attempt.lines) + pages_in_disorder(attempt.paper)
    for question in attempt.paper.questions:
        if given.pages is None or question.draft.origin.page in given.pages:
            reading.drafts.append(finished(question, given.file))
            offer_crops(question, given.views)
    labelled = attempt.lines + without(lines, body) + untaken
    reading.stray = _stray([line for line in labelled if not given.pages or not line.page or line.page in given.pages])
    if any(_is_left_out(line) for line in attempt.lines):
        message = "Hindi or Urdu beside the English could not be read, and was left out."
        reading.findings.append(Finding(codes.TRANSLATION_SKIPPED, message, Level.INFO))
    if not reading.drafts:
        reading.findings.append(Finding(codes.NO_QUESTIONS, f"No questions were found in {given.file}."))
    return Assembly(reading, labelled)


def _is_left_out(line: Line) -> bool:
    is_a_translation = line.translation is not None or line.label.role == Role.TRANSLATION
    return is_a_translation and is_unread(line.translation or line)


def _with_own_font_plain(lines: Sequence[Line]) -> Sequence[Line]:
    """Where the questions themselves are typewritten, that font is no sign of code."""
    prose = [line for line in lines if len(line.text.split()) > 7]
    if sum(line.monospaced for line in prose) > len(prose) / 2:
        return [line.changed(monospaced=line.is_fenced) for line in lines]
    return lines


def _answer_sections(lines: Sequence[Line], hints: Sequence[Hint]) -> list[range]:
    first = first_answer_line(lines, hints)
    return answer_sections(lines) if first is None else [range(first, len(lines))]


def _attach_answers(
    reading: Reading, attempt: Attempt, body: list[Line], sections: list[list[Line]], given: Given
) -> None:
    """A section of answers is for the questions since the section before it; another file's are for all."""
    drafts = [question.draft for question in attempt.paper.questions]
    keys = [(list(given.keys), drafts)]
    items = attempt.paper.items
    for section in sections:
        first = section[0]
        earlier = [item for item in items if _comes_before(body[item.start.index], first)]
        items = items[len(earlier) :]
        own = [question.draft for item in earlier for question in item.questions]
        keys.insert(-1, (read_key_lines(section, "questions"), own or drafts))
    named = {name for line in attempt.paper.head for name in SET.findall(line.plain)}
    printed_set = named.pop() if len(named) == 1 else ""
    for entries, own in keys:
        chosen = keys_of_this_set(entries, given.hints, reading, printed_set)
        reading.findings += attach_keys(chosen, own, complete=given.pages is None)
    if drafts and any(entries for entries, _ in keys) and given.pages is None:
        reading.checks.append(_keys_check(drafts, reading.findings))


def _comes_before(line: Line, other: Line) -> bool:
    return (line.page, line.column, line.y, line.place) < (other.page, other.column, other.y, other.place)


def _keys_check(drafts: Sequence[Draft], findings: Sequence[Finding]) -> Check:
    def is_answered(content: Content) -> bool:
        return bool(content.key or content.answer_text or content.pairs) or any(map(is_answered, content.parts))

    lacking = [draft for draft in drafts if not is_answered(draft.content)]
    if not lacking and not any(finding.code == codes.KEY_UNMATCHED for finding in findings):
        return Check("keys", True, "Every question found its answer, and every answer its question.")
    if not lacking:
        return Check("keys", False, "Every question found its answer, but some answers found no question.")
    message = f"{len(drafts) - len(lacking)} of {len(drafts)} questions found their answers."
    return Check("keys", False, message, lacking[0].origin.page)


def finished(question: Question, file: str) -> Draft:
    draft = question.draft
    check_glyphs(question)
    _keep_unreadable_as_picture(question)
    draft.origin.file = file
    if places := [line.place for line in question.lines if line.place]:
        draft.origin.place = f"line {places[0]}"
    for content in (draft.content, *draft.content.parts):
        content.answer_text = content.answer_text.replace("\ufffd", "?")
    set_confidence(question)
    return draft


def _keep_unreadable_as_picture(question: Question) -> None:
    """Text in a legacy font is noise. Its picture still prints, and a reviewer can type it."""
    draft = question.draft
    if not any(line.foreign and is_unread(line) and not has_arabic(line.text) for line in question.lines):
        return
    old = draft.content
    pictures = [picture_reference(region.page, Box(*region.bbox)) for region in draft.origin.regions]
    draft.content = Content("\n".join(pictures), key=old.key, format=old.format, marks=old.marks)
    draft.content.options = {letter: f"({letter})" for letter in old.options} if old.options else None
    draft.origin.raw_text, question.fields = "", {}
    draft.findings = [finding for finding in draft.findings if finding.field not in ("text", "options")]
    message = "It is in Hindi or Urdu that could not be read, and is kept as a picture."
    question.doubt(codes.UNREADABLE_SCRIPT, message, "text")


def _stray(lines: Sequence[Line]) -> list[Passage]:
    """Each stretch of a column that is in no question."""

    def place_of(line: Line) -> tuple[int, int, bool]:
        return line.page, line.column, line.label.role in _IN_NO_QUESTION and not line.foreign

    passages = []
    for (page, _, is_stray), members in groupby((line for line in lines if not line.is_blank), key=place_of):
        if is_stray:
            group = list(members)
            roles = {line.label.role for line in group}
            reason = _IN_NO_QUESTION[Role.UNPLACED if Role.UNPLACED in roles else group[0].label.role]
            place = f"page {page}" if page else f"line {group[0].place}"
            text = "\n".join(line.plain for line in group)
            passages.append(Passage(text, place, reason, next(iter(regions_of(group)), None)))
    return passages
