"""What each clause asks for. A clause that fits no reading here is refused, never guessed at."""

import re
from collections.abc import Sequence

from papers.assembly.edits import CannotBeDone
from papers.assembly.paper import PaperContent
from papers.blueprints.model import fold
from papers.blueprints.syllabus import Chapter

from .clause_rules import amounts, change, figure, holding, is_exchange, move
from .clauses import clauses, tags
from .criteria import difficulty_wished, kinds_named
from .parse_state import AMOUNTS, INERT, Said, Subject, Unclear
from .requests import About, NotUnderstood, Request
from .subjects import read_subject
from .targets import with_references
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
    text = _SHAPE.sub("figure", text)
    present = {item.candidate.chapter for item in paper.items() if item.candidate.chapter}
    present |= set(paper.blueprint.scope) | {section.subject for section in paper.blueprint.sections if section.subject}
    known = {chapter.name for chapter in chapters}
    chapters = [*chapters, *(Chapter(name) for name in sorted(present - known))]
    tokens = with_references(
        _with_titles(tokenise(text, [*chapters, *_titles(paper, chapters)], present), paper), paper
    )
    requests: list[Request] = []
    faults, previous = [], Subject(list(ticked), named=bool(ticked))
    for clause in clauses(tokens):
        said = Said(clause, paper, previous)
        try:
            requests += _requests(said)
        except Unclear:
            unknown = [token.text for token in clause if token.tag == "UNKNOWN"]
            words = " ".join(
                token.text for token in clause if token is not clause[0] or token.tag not in ("AND", "COMMA")
            )
            hint = f" (the word “{unknown[0]}”)" if 0 < len(unknown) < len(clause) else ""
            faults.append(re.sub(r"\bq (?=\d)", "Q", f"“{words}”{hint}"))
        previous = said.subject if said.subject.given else previous
    if faults or not requests:
        raise NotUnderstood(f"Not understood: {'; '.join(faults) or f'“{text.strip()}”'}. {EXAMPLES}")
    return requests


def _requests(said: Said) -> list[Request]:
    if said.has("FIGURE"):
        return figure(said)
    if said.has("UNKNOWN", "RANGE", "SECTION"):
        raise Unclear
    if tags(said.tokens) <= INERT - {"WISH"}:
        return []
    if said.has("MOVE", "BEFORE", "AFTER", "END", "START") or is_exchange(said):
        return move(said)
    read_subject(said)
    step, level = difficulty_wished(said)
    wanted, unwanted, selected = kinds_named(said)
    if level:
        wanted.append(About(level, difficulty=level))
    if said.has("MARK") and not (wanted or selected):
        raise CannotBeDone("Marks are set by the paper pattern. To change one question's, use its Marks box.")
    if held := holding(said, bool(step or wanted or unwanted), selected):
        return held
    if said.has(*AMOUNTS) or (said.has("COUNT") and wanted and not selected and not said.subject.named):
        return amounts(said, wanted + selected, unwanted, step)
    return change(said, step, wanted, unwanted, selected)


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
        if token.tag == "ABOUT" and token.value.name in titles:
            result.append(Token("SECTIONS", token.text, (titles[token.value.name],)))
        elif not (token.tag == "SECTION" and result and result[-1].tag == "SECTIONS"):
            result.append(token)
    return result
