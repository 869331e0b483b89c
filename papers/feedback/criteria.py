"""What a clause wishes of its questions: a difficulty, and chapters or topics to have or to avoid."""

from .clauses import tags
from .parse_state import AMOUNTS, HOLDING, REPLACING, Said, Unclear
from .requests import About
from .tokens import Token

_LEVELS = {"EASY": "easy", "MEDIUM": "medium", "HARD": "hard"}


def difficulty_wished(said: Said) -> tuple[int, str]:
    """A step easier or harder, or an exact level. The words used are taken out; a level that selects stays."""
    at = said.at("EASIER", "HARDER", *_LEVELS)
    negated = said.at("NOT") < at
    if at == len(said.tokens):
        return _named_difficulty(said), ""
    tag, before = said.tag(at), said.tag(at - 1)
    sign = 1 if tag in ("HARD", "HARDER") else -1
    about_questions = said.tag(at + 1) in ("QUESTION", "REFERENCE", "ABOUT")
    wishing = min(said.at("WISH"), said.at("KEEP")) < at or "WITH" in tags(said.tokens[max(0, at - 2) : at])
    used = {tag, "DIFFICULTY"}
    if tag in ("EASIER", "HARDER"):
        if negated or (said.has("IS", "ARE") and not wishing):
            raise Unclear
        result = (sign, "")
        used |= {"MORE"} if before == "MORE" else set()
    elif before in ("MORE", "FEWER") and (
        not about_questions or said.subject.named or said.has("REPLACE", "SWAP") or said.tokens[at - 1].text == "less"
    ):
        if negated or tag == "MEDIUM":
            raise Unclear
        result, used = (sign if before == "MORE" else -sign, ""), used | {before}
    elif said.has(*AMOUNTS, "NO") or (
        about_questions and not wishing and before != "TOO" and said.at("IS", "ARE") > at
    ):
        said.tokens[at] = Token("ABOUT", said.tokens[at].text, About(_LEVELS[tag], difficulty=_LEVELS[tag]))
        return difficulty_wished(said) if said.has("EASIER", "HARDER", *_LEVELS) else (0, "")
    elif negated and tag != "MEDIUM" and (said.has("ENOUGH") or said.has("WISH")):
        result, used = (sign if said.has("ENOUGH") else -sign, ""), used | {"NOT", "ENOUGH"}
    elif negated or (tag == "MEDIUM" and not wishing):
        raise Unclear
    elif before == "TOO" or (not wishing and (said.has("IS", "ARE") or before == "VERY")):
        result, used = (-sign, ""), used | {"TOO"}
    elif wishing:
        result, used = (0, _LEVELS[tag]), used | {"KEEP"}
    else:
        raise Unclear  # "Q3 hard": a complaint, or a wish?
    said.tokens = [token for token in said.tokens if token.tag not in used]
    if said.has("EASIER", "HARDER", *_LEVELS):
        other = difficulty_wished(said)
        if other != result and other != (0, "") and other != (0, "easy" if result[0] < 0 else "hard"):
            raise Unclear
    return result


def _named_difficulty(said: Said) -> int:
    """ "Lower the difficulty", "the level is too high"."""
    if not said.has("DIFFICULTY"):
        return 0
    signs = {"MORE": 1, "FEWER": -1} | ({} if said.has("WISH") else {"HIGH": -1, "LOW": 1})
    steps = {signs[token.tag] for token in said.tokens if token.tag in signs}
    if len(steps) != 1 or said.has("NOT"):
        raise Unclear
    said.tokens = [token for token in said.tokens if token.tag not in (*signs, "DIFFICULTY")]
    return steps.pop()


def kinds_named(said: Said) -> tuple[list[About], list[About], list[About]]:
    """Chapters and the like that are wanted, that are not, and that pick out the questions meant."""
    wanted: list[About] = []
    unwanted: list[About] = []
    selected: list[About] = []
    role = selected
    for position, token in enumerate(said.tokens):
        if token.tag not in ("ABOUT", "TOPIC"):
            continue
        before = tags(said.tokens[:position])
        last = max((i for i in range(position) if said.tag(i) in ("ABOUT", "TOPIC")), default=-1)
        between = tags(said.tokens[last + 1 : position])
        if token.tag == "TOPIC" and not before & {"FROM", "WITH", "WISH", "NO", *AMOUNTS, *REPLACING}:
            raise Unclear
        if (
            last >= 0
            and between
            and between <= {"AND", "OR", "COMMA", "FROM", "QUESTION", "CHAPTER"}
            and between & {"AND", "OR", "COMMA"}
        ):
            role[-1] = _either(role[-1], token.value)
            continue
        if (
            "INSTEAD" in between
            or (said.subject.named and between & {"NOT", "NO"})
            or (last >= 0 and between & {"NOT"})
        ):
            role = unwanted
        elif _is_destination(said, position, last, between):
            role = wanted
        else:
            role = selected
        role.append(token.value)
    return wanted, unwanted, selected


def _is_destination(said: Said, position: int, last: int, between: set[str]) -> bool:
    before = tags(said.tokens[:position])
    if said.subject.named and said.subject.given:
        if said.at("REFERENCE") > position:  # "use Circles for Q4", but not "replace the Circles question Q4"
            return bool(before & {"WISH", "ADD", "OTHER"}) or said.has("INSTEAD", "WITH")
        later = said.tokens[position + 1 :]
        from_to = "FROM" in between and last < 0 and "WITH" in tags(later) and bool(tags(later) & {"ABOUT", "TOPIC"})
        return not from_to and (bool(before & {"WISH", "WITH"}) or not before & {"IS", "ARE"})
    if before & {"NOT", "NO"}:
        return False
    after_subject = min(said.at("REFERENCE", "IT", "PAPER"), last if last >= 0 else position) < position
    return bool(
        ("WITH" in between and (after_subject or before & REPLACING))
        or ("WISH" in before and (after_subject or not said.has(*REPLACING)))
        or ("OTHER" in before and not said.subject.given)
        or ("INSTEAD" in tags(said.tokens[position:]))
        or (
            after_subject
            and "FROM" in between
            and not before & {*REPLACING, "IS", "ARE"}
            and not tags(said.tokens[position:]) & {"IS", "ARE", "WISH"}
            and not said.has(*HOLDING)
        )
    )


def _either(one: About, other: About) -> About:
    if one.difficulty or other.difficulty or one.levels or other.levels:
        raise Unclear
    return About(f"{one.name} or {other.name}", one.chapters | other.chapters, one.topics | other.topics)
