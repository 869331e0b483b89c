"""Whether all that is printed in and between the questions was placed."""

import re
from collections import Counter
from collections.abc import Sequence

from questionbank.content import codes
from questionbank.content.draft import Check, Finding

from ..layout.translations import is_unread
from ..structure.numbering import has_options
from ..structure.paper import Item, Paper
from ..structure.question import Question
from ..types import Line, Role
from ..wording import ANSWER, TASK
from .confidence import BOUNDARY_CODES

# Words that only mark a question's structure, and are no part of its text.
_LABELS = frozenset(
    [
        "answer",
        "answers",
        "correct",
        "right",
        "option",
        "options",
        "choice",
        "choices",
        "codes",
        "code",
        "solution",
        "soln",
        "explanation",
        "rationale",
        "mark",
        "marks",
        "question",
    ]
)
_WORD = re.compile(r"[^\W\d_]{4,}")
_WORDED_ROLES = (Role.STEM, Role.OPTION, Role.PART, Role.UNPLACED)
LONGEST_HEAD = 100  # lines
FEWEST_IN_DISORDER = 8
SHORTEST_LOSS = 25  # characters: a shorter line far below a question is a heading or a tag


def check_coverage(paper: Paper) -> tuple[Check, list[Finding]]:
    findings: list[Finding] = []
    lost: list[Line] = []
    for item, following in zip(paper.items, [*paper.items[1:], None], strict=False):
        _check_balance(item)
        unplaced = [line for line in item.after if line.label.role == Role.UNPLACED and not line.is_blank]
        if unplaced and _check_unplaced(unplaced, item, following):
            lost += unplaced
    first_number = paper.items[0].start.number.value if paper.items else 1
    if first_number in (2, 3) or (first_number > 1 and _hold_questions(paper.head[-30:])):
        first = paper.items[0].questions[0]
        first.doubt(
            codes.NUMBER_GAP,
            f"The first number found is {first.draft.origin.number}, so those before it may be lost.",
        )
    if paper.items and _hold_questions(rest := [x for x in paper.items[-1].after if x.label.role != Role.DIRECTION]):
        page = rest[0].page or None
        findings.append(
            Finding(codes.TEXT_LEFT_OUT, "Text after the last question reads like more questions.", page=page)
        )
    findings += _swallowed_pages(paper.questions)
    if paper.items and _has_a_long_head(paper):
        for question in paper.questions:
            message = "Much of the paper comes before the first number found, so this may be only a question's part."
            question.doubt(codes.NUMBERING_UNSURE, message, "text")
        return Check("coverage", False, "Much of the paper comes before the first question.", 1), findings
    if not lost:
        return Check("coverage", True, "All the text between the questions was accounted for."), findings
    count = "1 line" if len(lost) == 1 else f"{len(lost)} lines"
    return Check("coverage", False, f"{count} between the questions went into none.", lost[0].page or None), findings


def _has_a_long_head(paper: Paper) -> bool:
    """Longer than all the questions, and with answers or marks in it, which no instructions have."""
    signs = sum(bool(ANSWER.match(line.text) or line.marks) for line in paper.head)
    return signs > 2 and len(paper.head) > max(LONGEST_HEAD, sum(len(item.lines) for item in paper.items))


def _check_balance(item: Item) -> None:
    """Every word under the number is in one of its questions, or was given a role outside them."""
    outside = {id(line.label) for line in item.after}
    lines = [x for x in item.lines if x.label.role in _WORDED_ROLES and id(x.label) not in outside and not x.foreign]
    cells = [cell for line in lines for row in line.rows or [[line]] for cell in row]
    printed = set(_WORD.findall(" ".join(cell.masked for cell in cells).casefold()))
    read = " ".join(text for question in item.questions for text in question.draft.content.texts()).casefold()
    read += " ".join(f"{q.draft.tags.labels} {[part.label for part in q.draft.content.parts]}" for q in item.questions)
    read = re.sub(r"\\[a-z]+|[{}$ ]", "", read.casefold())
    if missing := sorted(word for word in printed - _LABELS if word not in read and word.isascii()):
        item.questions[0].doubt(
            codes.TEXT_LEFT_OUT, f"The word “{missing[0]}” is on the page, but not in the question.", "text"
        )


def _check_unplaced(lines: list[Line], item: Item, following: Item | None) -> bool:
    """Flags the question that the lines may belong to, and says whether there was one."""
    question, first = item.questions[-1], lines[0]
    words = f"“{first.plain[:60]}”"
    is_next_to_it = first is item.after[0] and _is_close(question.lines[-1], first)
    length = sum(len(line.plain) for line in lines if line.is_prose)
    has_exhibit = any(line.rows or (line.is_picture and line.box.height > 65) for line in lines)
    if (is_next_to_it and first.is_prose) or (following is None and _hold_questions(lines)):
        question.doubt(codes.TEXT_LEFT_OUT, f"The text below it was left out: {words}.", "text")
    elif following and (length > SHORTEST_LOSS or has_exhibit):
        following.questions[0].doubt(codes.TEXT_LEFT_OUT, f"The text above it was left out: {words}.", "text")
        if first is item.after[0]:
            question.doubt(codes.TEXT_LEFT_OUT, f"The text below it was left out: {words}.", "text")
    else:
        return False
    return True


def _is_close(last: Line, line: Line) -> bool:
    if not line.page:
        return True
    if (line.page, line.column) == (last.page, last.column):
        return line.box.y0 - last.box.y1 < line.size
    return line.indent < 150 and line.text[:1].islower()


def _hold_questions(lines: Sequence[Line]) -> bool:
    texts = [line.masked for line in lines]
    asking = sum(text.endswith("?") or bool(TASK.match(re.sub(r"^\W*\w{1,3}[.)]\s*", "", text))) for text in texts)
    return asking > 2 or (asking > 0 and has_options(texts))


def _swallowed_pages(questions: Sequence[Question]) -> list[Finding]:
    """Scanned pages that went whole into an earlier question: their own numbers were probably not read."""
    begun = {question.draft.origin.page for question in questions}
    findings = []
    for question in questions:
        for page, count in Counter(line.page for line in question.lines if line.score is not None).items():
            if page not in begun and count > 8:
                number = question.draft.origin.number
                message = f"No question number was read on page {page}; its text went to question {number}."
                findings.append(Finding(codes.NUMBER_GAP, message, page=page))
    return findings


def pages_without_questions(paper: Paper, lines: Sequence[Line]) -> list[Finding]:
    """Scanned pages of which nothing went into a question. Before the first one, those may be instructions."""
    first_page = paper.items[0].start.line.page if paper.items else 0
    used = {line.page for question in paper.questions for line in question.lines + question.answer}
    by_page: dict[int, list[Line]] = {}
    for line in lines:
        if line.score is not None and line.page not in used and line.label.role not in (Role.PASSAGE, Role.ANSWER):
            by_page.setdefault(line.page, []).append(line)
    return [
        Finding(codes.TEXT_LEFT_OUT, f"Nothing on page {page} went into a question. See if it has any.", page=page)
        for page, own in by_page.items()
        if paper.items and (len(own) > 2 if page > first_page else _hold_questions(own))
    ]


def pages_in_disorder(paper: Paper) -> list[Finding]:
    """Scanned pages of which most went into questions whose bounds are in doubt. Others may be lost inside those."""
    lines: Counter[int] = Counter()
    doubtful: Counter[int] = Counter()
    for item in paper.items:
        found = {finding.code for question in item.questions for finding in question.draft.findings}
        is_doubtful = bool(found & {*BOUNDARY_CODES, codes.NUMBER_GUESSED}) or any(map(is_unread, item.lines))
        own = Counter(line.page for line in item.lines + item.after if line.score is not None)
        lines += own
        doubtful += own if is_doubtful else Counter()
    message = "Page {} could not be divided into questions for sure. See if any is missing."
    return [
        Finding(codes.NUMBERING_UNSURE, message.format(page), page=page)
        for page, count in sorted(doubtful.items())
        if count > max(FEWEST_IN_DISORDER, lines[page] / 2)
    ]


def check_set_aside(paper: Paper, pieces: Sequence[Line]) -> None:
    """A sentence that layout gave to a figure or a margin, from the midst of a question, may have been its own."""
    doubtful: dict[int, list[Line]] = {}
    for piece in pieces:
        is_sentence = len(piece.text.split()) > 7 and piece.text.endswith(("?", ":")) and piece.score is None
        if is_sentence and not piece.label.rule.startswith(("repeated", "in the spot")):
            doubtful.setdefault(piece.page, []).append(piece)
    for question in paper.questions:
        for region in question.draft.origin.regions:
            for piece in doubtful.get(region.page, ()):
                if region.bbox[1] - piece.size < piece.box.cy < region.bbox[3] + piece.size:
                    message = f"“{piece.plain[:60]}” was taken for {piece.label.role}, and may be part of it."
                    question.doubt(codes.TEXT_LEFT_OUT, message, "text")
