"""What a clause wants its questions to become."""

from collections.abc import Sequence
from dataclasses import replace

from .clauses import find_all, has
from .requests import About, Change, NotUnderstood
from .tokens import Token, quoted

LEVELS = {tag: About(tag.lower(), difficulty=tag.lower()) for tag in ("EASY", "MEDIUM", "HARD")}
ANSWERED = About("with a model answer", needs_answer=True)


def either(tokens: Sequence[Token]) -> About | None:
    """The chapters and topics that the tokens list, as one kind."""
    kinds: list[About] = [token.value for token in tokens if token.tag == "KIND"]
    if len(kinds) < 2:
        return kinds[0] if kinds else None
    named = [kind for kind in kinds if kind.chapters or kind.topics]
    levels = [kind for kind in kinds if kind.levels]
    return About(
        " ".join(filter(None, (" or ".join(kind.name for kind in own) for own in (levels, named)))),
        chapters=frozenset(name for kind in kinds for name in kind.chapters),
        topics=frozenset(name for kind in kinds for name in kind.topics),
        levels=frozenset(name for kind in kinds for name in kind.levels),
    )


def wished(tokens: Sequence[Token]) -> Change:
    """A change of no questions yet."""
    change = Change(())
    for wish in find_all("<wish>", tokens):
        if step := _step(wish):
            if step == -change.step:
                raise NotUnderstood(f"“{quoted(tokens)}” asks for both easier and harder. Say which.")
            change = replace(change, step=step)
        elif (kind := either(wish)) and has(wish, "NOT", "NO", "INSTEAD", "EXCEPT"):
            change = replace(change, unwanted=(*change.unwanted, kind))
        elif about := kind or next((LEVELS[token.tag] for token in wish if token.tag in LEVELS), None):
            change = replace(change, wanted=(*change.wanted, about))
        elif has(wish, "ANSWER"):
            change = replace(change, wanted=(*change.wanted, ANSWERED))
        elif has(wish, "SAME"):
            is_difficulty = has(wish, "DIFFICULTY")
            change = replace(change, same_difficulty=True) if is_difficulty else replace(change, same_chapter=True)
        else:
            change = replace(change, anyway=True, elsewhere=change.elsewhere or has(wish, "CHAPTER"))
    return change


def _step(wish: Sequence[Token]) -> int:
    return -1 if find_all("<easier>", wish) else 1 if find_all("<harder>", wish) else 0
