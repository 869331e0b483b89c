"""The readings of a clause: keep, more or fewer, replace, move, or redraw."""

from papers.assembly.edits import CannotBeDone

from .clauses import tags
from .parse_state import AMOUNTS, HOLDING, INERT, REPLACING, Said, Subject, Unclear
from .requests import About, Change, Hold, Move, Redraw, Request, Shift
from .subjects import read_subject
from .targets import indexes_of
from .tokens import Token

WHOLE_PAPER_SHARE = 4  # "make the paper easier" changes one question in this many


def _chosen(said: Said, selected: list[About]) -> list[int]:
    within = said.subject.indexes if said.subject.given or not selected or said.has("IT", "ALL") else said.everything
    places = said.paper.places
    chosen = [
        i for i in within if all(any(about.matches(item.candidate) for item in places[i].sides) for about in selected)
    ]
    if selected and not chosen:
        raise CannotBeDone(
            f"None of those questions is of the kind “{selected[0].name}”, so there is nothing to change."
        )
    return chosen


def holding(said: Said, has_wishes: bool, selected: list[About]) -> list[Request]:
    negated = said.has("NOT", "NO")
    if has_wishes:
        if said.has("LOCK", "UNLOCK", "FINE") or (
            negated and said.has("REPLACE", "SWAP", "REMOVE") and said.at("NOT") < said.at("REPLACE", "SWAP", "REMOVE")
        ):
            raise Unclear
        return []
    spared = negated and said.has("REPLACE", "SWAP", "REMOVE") and not said.has("BAD", *HOLDING)
    if not spared and (not said.has(*HOLDING) or said.has(*AMOUNTS, "COUNT")):
        return []
    if not spared and (negated or said.has(*REPLACING - {"OTHER"})):
        if said.has("LOCK", "UNLOCK") or not negated or said.has("BAD"):
            raise Unclear
        said.tokens = [Token("BAD", t.text) if t.tag in HOLDING else t for t in said.tokens if t.tag != "NOT"]
        return []
    if said.has("ONLY") and said.has("KEEP"):
        raise Unclear
    general = not selected and not said.subject.given and (not said.has("IT") or not said.subject.indexes)
    if general and not (said.has("LOCK", "UNLOCK") and said.subject.indexes):
        return [Hold((), None)]  # "the rest is fine": nothing else changes anyway
    firm = said.has("LOCK") or (said.has("KEEP") and said.subject.named)
    return [Hold(tuple(_chosen(said, selected)), False if said.has("UNLOCK") else True if firm else None)]


def amounts(said: Said, kinds: list[About], unwanted: list[About], step: int) -> list[Request]:
    if said.subject.named and said.subject.given and kinds and not said.has("FEWER"):
        return [Change(tuple(said.subject.indexes), said.subject.side, wanted=tuple(kinds), step=step)]
    count = said.count
    within = tuple(said.subject.indexes if said.subject.given else said.everything)
    if step and not kinds and not said.has("FEWER"):
        return [Change(within, named=False, step=step, at_most=count or 2)]
    if not kinds and said.has("QUESTION", "REFERENCE", "SIDE"):
        raise CannotBeDone(
            "The paper pattern fixes how many questions there are of each type. Change the pattern for that."
        )
    rising, falling = said.has("MORE", "ADD", "AT_LEAST"), said.has("FEWER", "AT_MOST", "REMOVE")
    lacking = said.has("NOT") and said.has("ENOUGH")
    if (
        not kinds
        or step
        or (rising and falling)
        or (said.has("NOT") and not unwanted and not lacking and not said.has("WISH"))
    ):
        raise Unclear
    if said.has("NOT") and not unwanted and rising and not lacking:
        raise Unclear
    about = kinds[0]
    for other in kinds[1:]:  # "more hard Statistics questions"
        if (about.chapters or about.topics) and (other.chapters or other.topics):
            raise Unclear
        about = About(
            f"{about.name} {other.name}",
            about.chapters | other.chapters,
            about.topics | other.topics,
            about.difficulty or other.difficulty,
            about.levels | other.levels,
        )
    exact = count is not None and (
        said.has("AT_LEAST", "AT_MOST", "ONLY")
        or not said.has(*AMOUNTS, *REPLACING)
        or (said.tag(said.at("COUNT") - 1) == "WITH" and said.tokens[said.at("COUNT") - 1].text == "to")
    )
    direction = -1 if falling else 1 if rising or not exact else 0
    named = [token.value for token in said.tokens if token.tag in ("ABOUT", "TOPIC")]
    apart = named if len(kinds) == 1 and not unwanted and said.has("AND", "COMMA") and len(named) > 1 else [about]
    shifts: list[Request] = [
        Shift(one, direction, within, count or (1 if said.is_of_one else None), exact) for one in apart
    ]
    return shifts + [Shift(other, -1, within) for other in unwanted]


def change(said: Said, step: int, wanted: list[About], unwanted: list[About], selected: list[About]) -> list[Request]:
    subject, replacing = said.subject, said.has(*REPLACING)
    within = tuple(subject.indexes if subject.given else said.everything)
    count = said.count
    if (selected and not subject.named) or (selected and not subject.given):
        absent = said.has("NO", "NOT") and said.has("IS", "ARE") and not said.has("WISH", "BAD")
        if absent and (said.has("ENOUGH", "NO") or said.tokens[said.at("NOT")].text == "nothing"):
            return [Shift(selected[0], 1, within)]  # "there is nothing from Circles"
        banned = not absent and (
            said.has("REMOVE", "NO", "NOT")
            or any(
                "taught" in t.text or "covered" in t.text or "syllabus" in t.text for t in said.tokens if t.tag == "BAD"
            )
        )
        if banned and not step:
            if count:
                return [Shift(selected[0], -1, within, count)]
            unwanted, replacing = unwanted + selected, True
            said.tokens = [token for token in said.tokens if token.tag not in ("NO", "NOT")]
    if said.has("NOT", "NO") and not unwanted:
        if not (said.has("WISH") and subject.named and not step and not wanted and not replacing):
            raise Unclear
        replacing = True  # "I do not want Q3"
    if said.has("HIGH", "LOW", "ENOUGH", "DIFFICULTY") or (count and subject.named and subject.given):
        raise Unclear
    if (
        wanted
        and not selected
        and not subject.given
        and not (subject.indexes and (said.has("IT", "REST", "ALL", "PAPER") or replacing or not said.has("QUESTION")))
    ):
        return [
            Shift(wanted[0], 1, within, said.is_of_one or None),
            *(Shift(other, -1, within) for other in unwanted),
        ]  # "I want Circles"
    elsewhere = said.has("CHAPTER") and not (wanted or selected or unwanted)
    if elsewhere and not said.has("OTHER", "REPLACE"):
        raise Unclear
    if not (step or wanted or unwanted or replacing):
        if subject.given and subject.named and selected and not said.has("WISH"):
            return []  # "Q3 is from Circles": the request follows
        raise Unclear
    if not subject.indexes and not selected:
        if not step or (replacing and not said.has("OTHER")):
            raise Unclear
        subject = Subject(said.everything)  # "too hard"
    said.subject = subject
    indexes = _chosen(said, [] if subject.named and subject.given else selected)
    named = subject.named and (subject.given or not selected)
    whole = len(indexes) == len(said.everything) and step and not said.has("ALL")
    limit = (
        count
        or said.is_of_one
        or (2 if said.has("SOME") else max(1, len(indexes) // WHOLE_PAPER_SHARE) if whole else None)
    )
    if selected and not named:
        said.subject = Subject(indexes, given=True)
    sides = (0, 1) if said.has("BOTH") and said.has("SIDE") else (subject.side,)
    anyway = replacing and (named or not (step or wanted or unwanted))
    wishes = (tuple(wanted), tuple(unwanted), step, elsewhere, None if named else limit)
    return [Change(tuple(indexes), side, named, anyway, *wishes) for side in sides]


def is_exchange(said: Said) -> bool:
    references = [token for token in said.tokens if token.tag == "REFERENCE" and token.value.numbers]
    joined = said.has("WITH") and said.tag(said.at("WITH") + 1) == "REFERENCE"
    return len(references) == 2 and said.has("SWAP") and (joined or said.tokens[said.at("SWAP")].text == "interchange")


def move(said: Said) -> list[Request]:
    allowed = INERT | {"REFERENCE", "MOVE", "SWAP", "ADD", "BEFORE", "AFTER", "END", "START"}
    found = [indexes_of(t.value, said.paper, t.text) for t in said.tokens if t.tag == "REFERENCE"]
    if not tags(said.tokens) <= allowed or not found or len(found[0]) != 1:
        raise Unclear
    index, places = found[0][0], said.paper.places
    run = [i for i, place in enumerate(places) if place.address == places[index].address]
    if said.has("END", "START") and (len(found) == 1 or index in found[1]):
        return [Move(index, run[-1] if said.has("END") else run[0])]
    if len(found) != 2:
        raise Unclear
    if len(found[1]) != 1:
        raise CannotBeDone(f"{said.paper.name_of(index)} can move only within its own section.")
    other = found[1][0]
    to = other - (said.has("BEFORE") and index < other) + (said.has("AFTER") and index > other)
    return [Move(index, to, exchange=said.has("SWAP"))]


def figure(said: Said) -> list[Request]:
    read_subject(said)
    if not said.subject.named or said.has("UNKNOWN"):
        raise Unclear
    action = "remove" if said.has("REMOVE", "NOT", "NO") else "add" if said.has("ADD", "WISH", "MORE") else "mend"
    action = "mend" if said.has("BAD", "REPLACE", "FINE") else action
    return [Redraw(index, action, said.subject.side) for index in said.subject.indexes]
