"""From a teacher's words to requests. What fits no rule of the grammar, or fits in two ways, is never guessed at."""

import re
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from itertools import groupby

from papers.assembly.edits import CannotBeDone
from papers.assembly.paper import PaperContent
from papers.blueprints.model import fold, listed
from papers.blueprints.syllabus import Chapter

from .clauses import Clause, readings
from .meanings import MEANINGS
from .references import indexes_of, with_references
from .requests import Change, Hold, LeaveOut, NotUnderstood, Remark, Request, Shift
from .targets import Context, Target
from .tokens import Token, tokenise

MAX_LENGTH = 2000
EXAMPLES = "Try “replace Q7”, “Q4 should come from Circles”, “make Section C easier” or “more Statistics”."
# "The triangle in Q5" is its figure, where "a triangle question" is about a chapter.
_SHAPE = re.compile(
    r"(?:(?<=\bthe )|(?<=['’]s )|(?<=needs a )|(?<=add a ))"
    r"(?:triangle|circle|graph|(?:bar |pie )?chart|histogram|parabola|cone|cylinder|solid|circuit|shape)"
    r"(?= (?:in|of|from|for|to|is|looks)\b|[.,;]|$)",
    re.IGNORECASE,
)


def parse(
    text: str, paper: PaperContent, chapters: Sequence[Chapter] = (), ticked: Sequence[int] = ()
) -> list[Request]:
    """Raises `NotUnderstood`, or `CannotBeDone` for what no paper of this blueprint could satisfy.

    Words that name no question ("too hard") are about the `ticked` ones.
    """
    if len(text) > MAX_LENGTH:
        raise NotUnderstood(f"That is too long to follow. Keep it to {MAX_LENGTH} characters.")
    context = Context(paper, [chapter.name for chapter in chapters], [Target(tuple(ticked), True)] if ticked else [])
    text = _SHAPE.sub("figure", text)
    present = {item.candidate.chapter for item in paper.items() if item.candidate.chapter}
    present |= set(paper.blueprint.scope) | {section.subject for section in paper.blueprint.sections if section.subject}
    known = {chapter.name for chapter in chapters}
    chapters = [*chapters, *(Chapter(name) for name in sorted(present - known))]
    tokens = with_references(
        _with_titles(tokenise(text, [*chapters, *_titles(paper, chapters)], present), paper), paper
    )
    sentences = [readings(list(words)) for is_stop, words in groupby(tokens, lambda t: t.tag == "STOP") if not is_stop]
    if unknown := [clause for ways in sentences for clause in ways[0] if clause.meaning == "unknown"]:
        raise NotUnderstood(f"Not understood: {'; '.join(map(_fault, unknown))}. {EXAMPLES}")
    requests = [request for ways in sentences for request in _agreed(ways, context)]
    on_ticks = [Change(tuple(ticked))] if ticked else []
    _check_reasons([clause for ways in sentences for clause in ways[0]], [*requests, *on_ticks], paper)
    if not ticked and all(isinstance(request, Remark) for request in requests):
        replies = " ".join(request.reply for request in requests if isinstance(request, Remark))
        raise NotUnderstood(f"{replies or 'That asks for no change.'} {EXAMPLES}")
    return requests


def _check_reasons(clauses: list[Clause], requests: list[Request], paper: PaperContent) -> None:
    """A statement that names a question or opens with a chapter is a reason only if something is asked of that."""
    changed = {index for request in requests if isinstance(request, Change | Hold) for index in request.indexes}
    kinds = {request.about for request in requests if isinstance(request, Shift | LeaveOut)}
    kinds.update(about for r in requests if isinstance(r, Change) for about in (*r.wanted, *r.unwanted))
    for clause in (clause for clause in clauses if clause.meaning in ("reason", "describes")):
        first, named = clause.tokens[0], [token for token in clause.tokens if token.tag == "NUMBERED"]
        is_idle = bool(named) and changed.isdisjoint(i for own in named for i in indexes_of(own.value, paper, own.text))
        if (is_idle and not kinds) or (first.tag == "KIND" and first.value not in kinds) or not _acts(requests):
            raise NotUnderstood(f"“{clause.words}” does not say what should change. {EXAMPLES}")


def _fault(clause: Clause) -> str:
    unknown = [token.text for token in clause.tokens if token.tag == "UNKNOWN"]
    return f"“{clause.words}”" + (f" (the word “{unknown[0]}”)" if 0 < len(unknown) < len(clause.tokens) else "")


def _agreed(ways: list[list[Clause]], context: Context) -> list[Request]:
    """The requests of a sentence, if every way of cutting it gives the same."""
    others = []
    for clauses in ways[1:]:
        apart = copy(context)
        apart.mentioned = set(context.mentioned)
        with suppress(NotUnderstood, CannotBeDone):
            others.append((clauses, _requests(clauses, apart)))
    requests = _requests(ways[0], context)
    for clauses, other in others:
        if _acts(other) != _acts(requests):
            cuts = listed([f"“{'. '.join(clause.words for clause in way)}”" for way in (ways[0], clauses)], "or")
            raise NotUnderstood(f"That can mean two things: {cuts}. Put a full stop between the requests.")
    return requests


def _requests(clauses: list[Clause], context: Context) -> list[Request]:
    return [request for clause in clauses for request in MEANINGS[clause.meaning](clause, context)]


def _acts(requests: list[Request]) -> set[Request]:
    return {request for request in requests if not isinstance(request, Remark)}


def _titles(paper: PaperContent, chapters: Sequence[Chapter]) -> list[Chapter]:
    """Short section titles ("Biology", "Reading") are read like chapters' names, then turned into sections."""
    taken = {fold(chapter.name) for chapter in chapters}
    titles = (section.title for section in paper.blueprint.sections)
    return [Chapter(title) for title in titles if len(title.split()) == 1 and fold(title) not in taken]


def _with_titles(tokens: list[Token], paper: PaperContent) -> list[Token]:
    sections = paper.blueprint.sections
    titles = {s.title: i for i, s in enumerate(sections) if s.title not in paper.blueprint.scope}
    result: list[Token] = []
    for token in tokens:
        if token.tag == "KIND" and token.value.name in titles:
            result.append(Token("SECTIONS", token.text, (titles[token.value.name],)))
        elif not (token.tag == "SECTION" and result and result[-1].tag == "SECTIONS"):
            result.append(token)
    return result
