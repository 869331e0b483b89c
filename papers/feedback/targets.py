"""Which of a paper's questions a clause is about."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from papers.assembly.edits import CannotBeDone
from papers.assembly.paper import Item, PaperContent
from papers.assembly.validator import lacks_answer

from .clauses import find_all, has
from .references import Reference, indexes_of
from .requests import About
from .tokens import Token, quoted
from .wishes import ANSWERED, LEVELS, either

SOME = 2


@dataclass(frozen=True)
class Target:
    indexes: tuple[int, ...]
    named: bool = False  # by number
    sides: tuple[int | None, ...] = (None,)
    at_most: int | None = None
    kind: About | None = None  # what picked them out
    is_whole_paper: bool = False
    says_all: bool = False


@dataclass
class Context:
    """The paper, and what has been said of it so far."""

    paper: PaperContent
    chapters: Sequence[str]  # the syllabus's, in order
    last: list[Target] = field(default_factory=list)  # what "it" means
    last_tokens: Sequence[Token] = ()
    last_kind: About | None = None
    has_wished_a_level: bool = False
    mentioned: set[int] = field(default_factory=set)  # all that "the rest" leaves out

    @property
    def everything(self) -> tuple[int, ...]:
        return tuple(range(len(self.paper.places)))

    def remember(self, targets: list[Target]) -> list[Target]:
        self.last = targets
        self.mentioned.update(index for target in targets if not target.is_whole_paper for index in target.indexes)
        return targets


def targets_of(tokens: Sequence[Token], context: Context, within: Sequence[Token] = ()) -> list[Target]:
    """Without `tokens`, those last spoken of, or else the whole paper."""
    if not tokens and within:
        tokens, within = within[1:], ()
    if not tokens:
        return context.last or [Target(context.everything, is_whole_paper=True)]
    context.last_tokens = tokens
    cut = next(iter(find_all("(EXCEPT | BUT? NOT) <list> (ONLY | TOO)? $", tokens)), ())
    targets = _listed(tokens[: len(tokens) - len(cut)], context, within)
    is_by_position = any(token.tag == "NUMBERED" and token.value.ordinal for token in cut)
    among = within or (tokens[: len(tokens) - len(cut)] if is_by_position else ())
    spared = {index for target in _listed(cut, context, among) for index in target.indexes}
    return context.remember([replace(t, indexes=tuple(i for i in t.indexes if i not in spared)) for t in targets])


def _listed(tokens: Sequence[Token], context: Context, within: Sequence[Token]) -> list[Target]:
    pieces = find_all("(<named> (FROM <kinds>)? | <group>) (?= <joint> | NUMBERED | ONLY | TOO | $)", tokens)
    if pieces and has(pieces[-1], "NUMBERED") and has(pieces[-1], "GROUP"):
        within = pieces[-1]  # "Q2 and Q3 of Section B"
    groups = [token for token in within if token.tag == "GROUP"]
    targets = [target for piece in pieces for target in _one(piece, context, groups)]
    if not (pieces and find_all("SIDE (IN | FROM | WITH) BOTH? NUMBERED", pieces[0])):
        return targets
    places = context.paper.places  # "the OR of Q21 and Q32"
    return [
        replace(target, sides=targets[0].sides) if all(places[i].alternative for i in target.indexes) else target
        for target in targets
    ]


def _one(tokens: Sequence[Token], context: Context, within: list[Token]) -> list[Target]:
    groups = [token for token in tokens if token.tag == "GROUP"] or within
    sides = (0, 1) if find_all("BOTH SIDE", tokens) else (1,) if has(tokens, "SIDE") else (None,)
    if numbered := next((token for token in tokens if token.tag == "NUMBERED"), None):
        reference = _narrowed(numbered.value, groups)
        return [Target(tuple(indexes_of(reference, context.paper, quoted([replace(numbered, lead="")]))), True, sides)]
    is_bare = all(token.tag in ("IT", "QUESTION", "SIDE", "BOTH") for token in tokens)
    if context.last and not within and (is_bare or (has(tokens, "IT") and not has(tokens, "COUNT", "SOME"))):
        return [replace(target, sides=sides) if has(tokens, "SIDE") else target for target in context.last]
    return [_group(tokens, context, groups, sides)]


def _narrowed(reference: Reference, groups: list[Token]) -> Reference:
    for group in (token.value for token in groups):
        reference = replace(
            reference,
            sections=reference.sections or group.sections,
            format=reference.format or group.format,
            marks=reference.marks or group.marks,
        )
    return reference


def _group(tokens: Sequence[Token], context: Context, groups: list[Token], sides: tuple[int | None, ...]) -> Target:
    paper, indexes = context.paper, context.everything
    if has(tokens, "IT") and context.last:
        indexes = tuple(index for target in context.last for index in target.indexes)
    for group in groups:
        indexes = tuple(index for index in indexes_of(group.value, paper, group.text) if index in indexes)
    if has(tokens, "REST"):
        indexes = tuple(index for index in indexes if index not in context.mentioned)
    kind = either(tokens)
    level = next((LEVELS[token.tag] for token in tokens if token.tag in LEVELS), None)
    is_unanswered, has_figure = has(tokens, "ANSWER", "SOLVED"), has(tokens, "FIGURE")

    def fits(item: Item) -> bool:
        return (
            all(about.matches(item.candidate) for about in (kind, level) if about)
            and (not is_unanswered or lacks_answer(item.content))
            and (not has_figure or bool(item.content.question_figures()))
        )

    chosen = tuple(index for index in indexes if any(map(fits, paper.places[index].sides[sides[0] or 0 :])))
    if not chosen:
        raise CannotBeDone(f"This paper has nothing that fits “{quoted(tokens)}”.")
    count = next((token.value for token in tokens if token.tag == "COUNT"), None)
    is_narrowed = bool(groups or kind or level or is_unanswered or has_figure or has(tokens, "REST", "SIDE"))
    return Target(
        chosen,
        sides=sides,
        at_most=count or (SOME if has(tokens, "SOME") else 1 if tokens[0].tag == "A" else None),
        kind=ANSWERED if is_unanswered else kind,
        is_whole_paper=not is_narrowed and len(chosen) == len(paper.places),
        says_all=has(tokens, "ALL") and not has(tokens, "PAPER"),
    )
