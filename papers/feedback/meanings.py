"""What each kind of clause in grammar.py asks for."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from papers.assembly.edits import CannotBeDone
from papers.blueprints.model import listed

from .clauses import Clause, find_all, has
from .references import indexes_of
from .requests import (
    About,
    Allow,
    Change,
    DropOr,
    Hold,
    LeaveOut,
    Move,
    NotUnderstood,
    Redraw,
    Remark,
    Request,
    Shift,
)
from .targets import Context, Target, targets_of
from .tokens import Token
from .wishes import ANSWERED, LEVELS, either, wished

WHOLE_PAPER_SHARE = 4  # "make the paper easier" changes one question in this many
Meaning = Callable[[Clause, Context], list[Request]]
MEANINGS: dict[str, Meaning] = {}


def _meaning(function: Meaning) -> Meaning:
    MEANINGS[function.__name__] = function
    return function


def _targets(clause: Clause, context: Context, piece: str = "targets") -> list[Target]:
    return targets_of(clause[piece], context, clause["within"])


def _indexes(clause: Clause, context: Context) -> list[int]:
    return [index for target in _targets(clause, context) for index in target.indexes]


def _named(clause: Clause, context: Context, piece: str = "targets") -> list[int]:
    if not all(target.named for target in _targets(clause, context, piece)):
        raise NotUnderstood(f"For “{clause.words}”, name each question by its number.")
    return [index for target in context.last for index in target.indexes]


def _one(clause: Clause, context: Context, piece: str) -> int:
    index, *others = _named(clause, context, piece)
    if others:
        raise NotUnderstood(f"For “{clause.words}”, move one question at a time.")
    return index


@_meaning
def courtesy(clause: Clause, context: Context) -> list[Request]:
    return []


@_meaning
def reason(clause: Clause, context: Context) -> list[Request]:
    _remember_any_named(clause, context)
    return [Remark(f"“{clause.words}” was taken for your reason.")]


@_meaning
def remark(clause: Clause, context: Context) -> list[Request]:
    _remember_any_named(clause, context)
    if has(clause.tokens, "MARK", "MARKS") and not has(clause.tokens, "FAULT", "LENGTH"):
        advice = "Marks come from the pattern; More → Set marks changes one question's."
    elif has(clause.tokens, "LENGTH") and not has(clause.tokens, "NUMBERED"):
        advice = "A paper's length comes from its pattern: use Start again from its pattern."
    else:
        advice = "Use Edit under the question to change its words, or say “replace Q7” for another."
    return [Remark(f"“{clause.words}” replaces nothing. {advice}")]


def _remember_any_named(clause: Clause, context: Context) -> None:
    """So that "it" can mean them: "Q7 has a typo, so replace it"."""
    named = [token for token in clause.tokens if token.tag in ("NUMBERED", "GROUP")]
    if named:
        found = [Target(tuple(indexes_of(t.value, context.paper, t.text)), t.tag == "NUMBERED") for t in named]
        context.last = [target for target in found if target.named] or found
    elif has(clause.tokens, "KIND"):
        context.last = []
    context.last_kind = either(clause.tokens) or context.last_kind


@_meaning
def describes(clause: Clause, context: Context) -> list[Request]:
    """ "Q3 is from Circles": the request follows."""
    _targets(clause, context)
    context.last_kind = either(clause["kinds"])
    return [Remark(f"“{clause.words}” was taken for your reason.")]


@_meaning
def change(clause: Clause, context: Context) -> list[Request]:
    if has(clause["verb"], "REMOVE") and has(clause["targets"], "IT") and context.last_kind and not context.last:
        return _without(context.last_kind)  # "Probability is for next term, so remove it"
    wish, targets = wished([*clause["wishes"], *clause["more"]]), _targets(clause, context)
    is_told_to = bool(clause["verb"]) or wish.anyway or has(clause["wishes"][:1], "WITH")
    _check_type(clause["wishes"], targets, context)
    context.has_wished_a_level = any(about.difficulty for about in wish.wanted)
    if wish.wanted and not (clause["targets"] or clause["within"] or context.last):
        return [Shift(wish.wanted[0], 1, context.everything)] if _asks(clause) else _unclear(clause)
    requests: list[Request] = []
    for target in targets:
        if has(clause["verb"], "REMOVE") and not (target.named or target.kind or clause["wishes"]):
            raise NotUnderstood(
                f"“{clause.words}”: only the pattern can take questions out. For others, say “replace”."
            )
        if has(clause["verb"], "NOT", "NO", "BAD") and not target.named and not target.kind:
            raise _which_ones(clause)
        requests += _changes(clause, target, wish, is_told_to=is_told_to)
    return requests


@_meaning
def change_or(clause: Clause, context: Context) -> list[Request]:
    return [replace(wished(clause["wishes"]), indexes=(index,), side=1) for index in _named(clause, context)]


@_meaning
def same_again(clause: Clause, context: Context) -> list[Request]:
    """ "Q34 hard" is a wish after "Q33 should be easy", and alone could as well be a complaint."""
    if not context.has_wished_a_level:
        raise NotUnderstood(f"“{clause.words}”: is it too {clause['wishes'][0].text}, or should it be?")
    return change(clause, context)


def _asks(clause: Clause) -> bool:
    return has(clause.tokens, "WISH", "ADD")


def _unclear(clause: Clause) -> list[Request]:
    raise NotUnderstood(f"“{clause.words}” does not say what should change. Name a question, as in “replace Q7”.")


def _which_ones(clause: Clause) -> NotUnderstood:
    return NotUnderstood(f"“{clause.words}”: which questions should go? Name them, or say “replace all of them”.")


def _check_type(wishes: Sequence[Token], targets: list[Target], context: Context) -> None:
    for token in (token for token in wishes if token.tag == "GROUP"):
        try:
            fitting = set(indexes_of(token.value, context.paper, token.text))
        except NotUnderstood:
            fitting = set()
        if any(not fitting.issuperset(target.indexes) for target in targets):
            raise CannotBeDone(
                "The paper pattern fixes the type and marks of each question. Change the pattern for that."
            )


def _changes(clause: Clause, target: Target, wish: Change, *, is_told_to: bool) -> list[Request]:
    at_most = target.at_most
    if target.is_whole_paper and not target.says_all and not at_most:
        if level := next((about for about in wish.wanted if about.difficulty in ("easy", "hard")), None):
            others = tuple(about for about in wish.wanted if about is not level)
            wish = replace(wish, wanted=others, step=-1 if level.difficulty == "easy" else 1)
        if wish.step:
            at_most = max(1, len(target.indexes) // WHOLE_PAPER_SHARE)
        elif not wish.unwanted and not has(clause["targets"], "ALL"):
            raise _which_ones(clause)
    if target.kind is ANSWERED:
        wish = replace(wish, wanted=(*wish.wanted, ANSWERED))
    elif target.kind and has(clause["verb"], "REMOVE", "NOT", "NO"):
        wish = replace(wish, unwanted=(*wish.unwanted, target.kind))
    has_a_wish = bool(wish.step or wish.wanted or wish.unwanted)
    anyway = is_told_to and (target.named or not has_a_wish)
    return [
        replace(wish, indexes=target.indexes, side=side, named=target.named, anyway=anyway, at_most=at_most)
        for side in target.sides
    ]


@_meaning
def too(clause: Clause, context: Context) -> list[Request]:
    is_too_hard = has(clause["fault"], "HARD", "HARDER", "HIGH") != has(clause["fault"], "NOT")
    wish = Change((), step=-1 if is_too_hard else 1)
    return [one for target in _targets(clause, context) for one in _changes(clause, target, wish, is_told_to=False)]


@_meaning
def dislike(clause: Clause, context: Context) -> list[Request]:
    is_untaught = has(clause["fault"], "UNTAUGHT")
    if is_untaught and context.last_kind and not has(clause["targets"], "NUMBERED", "GROUP"):
        return _without(context.last_kind)  # "Q3 is from Circles, which we have not taught"
    targets = _targets(clause, context)
    if not all(target.named for target in targets):
        return [Remark(f"“{clause.words}” replaces nothing. Name the questions, or say “replace all of them”.")]
    requests: list[Request] = []
    for target in targets:
        for index in target.indexes:
            topics = context.paper.places[index].main.candidate.topics[:1] if is_untaught else ()
            unwanted = tuple(About(topic, topics=frozenset(topics)) for topic in topics)
            requests += [Change((index,), side, anyway=True, unwanted=unwanted) for side in target.sides]
    return requests


@_meaning
def keep(clause: Clause, context: Context) -> list[Request]:
    verb, within = clause["verb"], clause["within"]
    if has(verb, "EXCEPT", "NOT") and any(t.tag == "NUMBERED" and t.value.ordinal for t in clause["targets"]):
        within = within or context.last_tokens  # "make Section B harder, except the first question"
    targets = targets_of(clause["targets"], context, within)
    if has(verb, "KEEP") and has(clause["targets"], "ONLY"):
        raise NotUnderstood(f"“{clause.words}”: should all the others be replaced? If so, add “replace the rest”.")
    requests: list[Request] = []
    for target in targets:
        if has(verb, "LOCK", "UNLOCK") or (has(verb, "KEEP") and target.named):
            requests.append(Hold(target.indexes, lock=not has(verb, "UNLOCK")))
        elif not target.is_whole_paper and not has(clause["targets"], "REST"):
            requests.append(Hold(target.indexes, lock=None))
    return requests


@_meaning
def keep_except(clause: Clause, context: Context) -> list[Request]:
    """ "Everything is fine except Q9"."""
    others = _targets(clause, context, "others")
    if not all(target.named for target in others):
        return [Remark(f"“{clause.words}” does not say what is wrong there.")]
    return [Change(target.indexes, side, anyway=True) for target in others for side in target.sides]


def _kinds(clause: Clause, context: Context) -> list[About]:
    kinds = [token.value for token in clause.tokens if token.tag == "KIND"]
    context.last_kind = either(clause.tokens)
    return kinds


@_meaning
def leave_out(clause: Clause, context: Context) -> list[Request]:
    kinds = _kinds(clause, context)
    is_about_the_last = (
        has(clause.tokens[:1], "NOT") and has(clause.tokens[1:2], "FROM") and clause.tokens[0].text == "not"
    )
    if is_about_the_last and context.last:  # "replace Q3, but not from Circles"
        return [Change(target.indexes, named=target.named, unwanted=tuple(kinds)) for target in context.last]
    within = tuple(_indexes(clause, context)) if clause["within"] else context.everything
    context.last = []
    return [
        LeaveOut(kind) if not kind.levels and not clause["within"] else Change(within, named=False, unwanted=(kind,))
        for kind in kinds
    ]


def _without(kind: About) -> list[Request]:
    """Each chapter by itself, so that one can be lifted."""
    if kind.topics or kind.levels or not kind.chapters:
        return [LeaveOut(kind)]
    return [LeaveOut(About(name, frozenset([name]))) for name in sorted(kind.chapters)]


@_meaning
def leave_out_that(clause: Clause, context: Context) -> list[Request]:
    return _without(context.last_kind) if context.last_kind else _unclear(clause)


def _all_but(chapters: set[str], context: Context) -> list[Request]:
    paper = context.paper
    held = {item.candidate.chapter for item in paper.items()} - {""}
    others = dict.fromkeys([*(paper.blueprint.scope or context.chapters), *sorted(held)])
    return [LeaveOut(About(name, frozenset([name]))) for name in others if name not in chapters]


def _chapters(clause: Clause, context: Context) -> set[str]:
    kinds = _kinds(clause, context)
    if not all(kind.chapters for kind in kinds):
        raise NotUnderstood(f"For “{clause.words}”, name whole chapters.")
    return {name for kind in kinds for name in kind.chapters}


@_meaning
def keep_to(clause: Clause, context: Context) -> list[Request]:
    if clause["within"] or (context.last and not has(clause.tokens, "TAUGHT", "PAPER")):
        wanted = tuple(filter(None, [either(clause["kinds"])]))
        return [Change(t.indexes, named=t.named, wanted=wanted) for t in _targets(clause, context)]
    return _all_but(_chapters(clause, context), context)


@_meaning
def keep_up_to(clause: Clause, context: Context) -> list[Request]:
    named = _chapters(clause, context)
    if not named <= set(context.chapters):
        raise NotUnderstood(f"The order of the chapters is not known. For “{clause.words}”, name each chapter.")
    last = max(map(context.chapters.index, named))
    return _all_but(set(context.chapters[: last + 1]), context)


@_meaning
def taught(clause: Clause, context: Context) -> list[Request]:
    left_out = {exclusion.name for exclusion in context.paper.left_out}
    allowed: list[Request] = [Allow(kind) for kind in _kinds(clause, context) if kind.name in left_out]
    return allowed or [Remark(f"“{clause.words}” changes nothing. To leave the others out, say “only”.")]


@_meaning
def amount(clause: Clause, context: Context) -> list[Request]:
    verb = clause["verb"]
    if find_all("<be> (MORE | FEWER)", clause.tokens) and not has(clause.tokens, "WISH"):
        raise NotUnderstood(f"“{clause.words}”: do you want more of them, or fewer?")
    within = context.everything
    for group in (t for piece in ("within", "part", "sort", "where") for t in clause[piece] if t.tag == "GROUP"):
        within = tuple(index for index in indexes_of(group.value, context.paper, group.text) if index in within)
    if _fills_a_gap(clause, context):
        return [replace(wished(clause["sort"]), indexes=target.indexes, anyway=True) for target in context.last]
    counts = [token.value or 1 for piece in ("count", "number", "total") for token in clause[piece]]
    count = counts[0] if counts else 1 if has(clause.tokens, "A", "OTHER") else None
    is_exact = bool(counts) and (has(verb, "AT_LEAST", "AT_MOST", "ONLY", "WISH") or bool(clause["total"]))
    direction = -1 if has(verb, "FEWER", "TOO_MANY", "AT_MOST", "REMOVE") else 1
    if is_exact and has(verb, "ONLY", "WISH"):
        direction = 0
    requests: list[Request] = [Shift(about, direction, within, count, is_exact) for about in _sorts(clause["sort"])]
    context.last, context.last_kind = [], either(clause["sort"])
    return requests + [Shift(about, -1, within) for about in _sorts(clause["instead"])]


@_meaning
def amount_of_that(clause: Clause, context: Context) -> list[Request]:
    """ "There is very little on Circles, please increase"."""
    if not context.last_kind:
        return _unclear(clause)
    return [Shift(context.last_kind, -1 if has(clause["verb"], "FEWER") else 1, context.everything)]


def _fills_a_gap(clause: Clause, context: Context) -> bool:
    """ "Drop Q3 and give me an easier question"."""
    is_of_one = has(clause["verb"], "WISH", "ADD") and not clause["where"] and not clause["within"]
    counts = {token.value for token in clause["count"]} <= {sum(len(target.indexes) for target in context.last)}
    return is_of_one and counts and bool(context.last) and all(target.named for target in context.last)


def _sorts(tokens: Sequence[Token]) -> list[About]:
    """ "More hard questions on Circles and Statistics" asks for more of each."""
    graded = {"EASIER": "EASY", "HARDER": "HARD"}
    level = next((LEVELS[tag] for token in tokens if (tag := graded.get(token.tag, token.tag)) in LEVELS), None)
    kinds = [kind for piece in find_all("KIND+", tokens) if (kind := either(piece))]
    if level is None:
        return kinds
    return [replace(kind, name=f"{level.name} {kind.name}", difficulty=level.difficulty) for kind in kinds] or [level]


@_meaning
def fixed_counts(clause: Clause, context: Context) -> list[Request]:
    is_a_successor = has(clause.tokens, "OTHER") and not has(clause.tokens, "MORE", "FEWER", "GROUP", "COUNT")
    if is_a_successor and context.last and all(target.named for target in context.last):
        return [Change(target.indexes, anyway=True) for target in context.last]  # "remove Q3 and put a new one"
    raise CannotBeDone(
        "The paper pattern fixes how many questions there are of each type. Change the pattern for that."
    )


@_meaning
def drop_or(clause: Clause, context: Context) -> list[Request]:
    targets = _targets(clause, context) if clause["targets"] or context.last else [Target(context.everything)]
    places = context.paper.places
    return [DropOr(i) for target in targets for i in target.indexes if target.named or places[i].alternative]


@_meaning
def add_or(clause: Clause, context: Context) -> list[Request]:
    raise CannotBeDone("The paper pattern says how many questions have an OR. Change the pattern for that.")


@_meaning
def exchange(clause: Clause, context: Context) -> list[Request]:
    second = "third" if clause["third"] else "second"
    return [Move(_one(clause, context, "first"), _one(clause, context, second), exchange=True)]


@_meaning
def exchange_or_replace(clause: Clause, context: Context) -> list[Request]:
    indexes = [*_named(clause, context, "first"), *_named(clause, context, "second")]
    both = listed([context.paper.name_of(index) for index in indexes])
    raise NotUnderstood(f"“{clause.words}” can mean two things. Say “interchange {both}”, or “replace {both}”.")


@_meaning
def move(clause: Clause, context: Context) -> list[Request]:
    index, to, places = _one(clause, context, "first"), clause["to"], context.paper.places
    if has(to, "GROUP"):
        raise CannotBeDone(f"{context.paper.name_of(index)} can move only within its own section.")
    if has(to, "START", "END"):
        run = [other for other, place in enumerate(places) if place.address == places[index].address]
        return [Move(index, run[-1] if has(to, "END") else run[0])]
    other = _one(clause, context, "second")
    if has(to, "BEFORE") and index < other:
        other -= 1
    elif has(to, "AFTER") and index > other:
        other += 1
    return [Move(index, other)]


@_meaning
def figure(clause: Clause, context: Context) -> list[Request]:
    verb = clause["verb"]
    is_missing = has(verb, "TOO_FEW") or (has(verb, "NO") and has(verb, "IS", "ARE"))
    if has(verb, "REPLACE", "EDIT", "BAD", "FAULT", "FINE") or has(clause.tokens, "OTHER"):
        action = "mend"
    else:
        action = "remove" if has(verb, "REMOVE", "NO", "NOT") and not is_missing else "add"
    _named(clause, context)
    return [Redraw(index, action, target.sides[0]) for target in context.last for index in target.indexes]
