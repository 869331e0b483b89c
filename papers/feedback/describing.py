"""Requests in plain words, so that a teacher sees how theirs were understood."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from papers.assembly.paper import PaperContent
from papers.blueprints.model import listed

from .requests import About, Allow, Change, DropOr, Hold, LeaveOut, Move, Redraw, Request, Shift

_FIGURES = {"add": "Add a figure to", "remove": "Remove the figure of", "mend": "Open the figure of"}


def described(change: Change, lead: str = "") -> str:
    """What the new questions must be: "from Circles and easier"."""

    def kind(about: About) -> str:
        return f"from {about.name}" if about.chapters or about.topics else lead + about.name

    wishes = [*map(kind, change.wanted), *(f"not {kind(about)}" for about in change.unwanted)]
    if change.step:
        wishes.append("easier" if change.step < 0 else "harder")
    if change.elsewhere or change.same_chapter:
        wishes.append("from another chapter" if change.elsewhere else "from the same chapter")
    if change.same_difficulty:
        wishes.append("as hard as before")
    return listed(wishes) or "suitable"


def sentences(requests: Sequence[Request], paper: PaperContent) -> list[str]:
    changes = [request for request in requests if isinstance(request, Change)]
    told = [_replacing(list(alike), paper) for _, alike in groupby(changes, lambda change: replace(change, indexes=()))]
    if left_out := [request.about.name for request in requests if isinstance(request, LeaveOut)]:
        told.append(f"Leave {listed(left_out)} out of this paper, now and in later changes.")
    return told + [sentence for request in requests if (sentence := _sentence(request, paper))]


def _names(indexes: Sequence[int], paper: PaperContent, side: int | None = None) -> str:
    if len(indexes) == len(paper.places) > 1:
        return "the paper's questions"
    if len(indexes) > 3 and list(indexes) == list(range(indexes[0], indexes[-1] + 1)):
        return f"{paper.name_of(indexes[0], side or 0)} to {paper.name_of(indexes[-1], side or 0)}"
    return listed([paper.name_of(index, side or 0) for index in indexes])


def _replacing(changes: list[Change], paper: PaperContent) -> str:
    change, indexes = changes[0], sorted({index for change in changes for index in change.indexes})
    names = _names(indexes, paper, change.side)
    if change.at_most:
        names = f"up to {change.at_most} of {names}"
    is_one = (change.at_most or len(indexes)) == 1
    adjective = {-1: "easier", 0: "", 1: "harder"}[change.step]
    if is_one:
        others = f"{'an' if change.step < 0 else 'a'} {adjective} one" if adjective else "another"
    else:
        others = f"{adjective} ones" if adjective else "others"
    wishes = described(replace(change, step=0))
    if wishes != "suitable":
        others += f" that {'is' if is_one else 'are'} {wishes}"
    return f"Replace {names} with {others}."


def _sentence(request: Request, paper: PaperContent) -> str:
    match request:
        case Shift(about, direction, indexes, count, exact):
            where = "" if len(indexes) == len(paper.places) else f" among {_names(indexes, paper)}"
            bound = {-1: "at most", 0: "exactly", 1: "at least"}[direction]
            amount = f"{bound} {count}" if exact else f"{count or ''} {'more' if direction > 0 else 'fewer'}".strip()
            return f"Have {amount} {about.name} question{'' if count == 1 else 's'}{where}."
        case Hold(indexes, lock):
            names = _names(indexes, paper)
            return f"Leave {names} alone." if lock is None else f"{'Lock' if lock else 'Unlock'} {names}."
        case Move(index, to, True):
            return f"Let {_names([index, to], paper)} change places."
        case Move(index, to, False):
            return f"Move {paper.name_of(index)} to the place of {paper.name_of(to)}."
        case Redraw(index, action, side):
            return f"{_FIGURES[action]} {paper.name_of(index, side or 0)}."
        case DropOr(index):
            return f"Take the OR out of {paper.name_of(index)}."
        case Allow(about):
            return f"Allow {about.name} again."
    return ""
