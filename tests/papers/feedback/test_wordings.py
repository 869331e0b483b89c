from dataclasses import replace
from pathlib import Path

import pytest

from papers.assembly.edits import CannotBeDone
from papers.blueprints.model import Slot
from papers.blueprints.syllabus import Chapter
from papers.feedback.apply import merged
from papers.feedback.parse import parse
from papers.feedback.requests import Change, DropOr, Hold, LeaveOut, Move, NotUnderstood, Redraw, Shift
from questionbank.content.draft import Format
from tests.papers.support import LONG, MCQ, SHORT, blueprint, drafts, paper_from, pool_of

CHAPTERS = ("Real Numbers", "Polynomials", "Triangles", "Circles", "Statistics", "Probability")
SLOTS = [
    Slot(MCQ, 1, 20, 20),
    Slot(Format.VERY_SHORT, 2, 5, 5, 1),
    Slot(SHORT, 3, 6, 6),
    Slot(LONG, 5, 4, 4, 1),
    Slot(Format.CASE_STUDY, 4, 3, 3),
]


@pytest.fixture(scope="module")
def paper():
    """Q21 and Q32 have an OR, and Q27 has no model answer."""
    made = paper_from(
        pool_of(drafts(3, CHAPTERS, [slot.format for slot in SLOTS])), blueprint(*SLOTS, chapters=CHAPTERS)
    )
    places = sorted(made.places, key=lambda place: (place.address, place.alternative is None))
    unanswered = replace(places[26].main, content=replace(places[26].main.content, answer_text=""))
    places[26] = replace(places[26], main=unanswered)
    return replace(made, places=tuple(places))


def span(indexes):
    numbers = [index + 1 for index in indexes]
    is_a_run = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1))
    return f"{numbers[0]}-{numbers[-1]}" if is_a_run else ",".join(map(str, numbers))


def gist_of_change(change, spared):
    words = span(change.indexes) if change.named else f"[{span([i for i in change.indexes if i not in spared])}]"
    words += ("or" if change.side else "") + {-1: "-", 0: "", 1: "+"}[change.step]
    words += "".join(f">{'answer' if about.needs_answer else about.name}" for about in change.wanted)
    words += "".join(f"!{about.name if about.chapters else 'topic'}" for about in change.unwanted)
    words += ("*" if change.elsewhere else "") + ("=chapter" if change.same_chapter else "")
    return words + (f"/{change.at_most}" if change.at_most else "")


def gist(text, paper):
    try:
        requests = parse(text, paper, [Chapter(name) for name in CHAPTERS])
    except (NotUnderstood, CannotBeDone):
        return {"?"}
    spared = {index for request in requests if isinstance(request, Hold) for index in request.indexes}
    found = {gist_of_change(change, spared) for change in merged([r for r in requests if isinstance(r, Change)])}
    for request in requests:
        match request:
            case Shift(about, direction, indexes, count, exact):
                way = {-1: "fewer", 0: "exactly", 1: "more"}[direction] + ("=" if exact else "") + str(count or "")
                found.add(f"{way}:{about.name}" + (f"@{span(indexes)}" if len(indexes) < 38 else ""))
            case Hold(indexes, lock):
                found.add(f"{ {None: 'spare', True: 'lock', False: 'unlock'}[lock] }:{span(indexes)}")
            case Move(index, to, exchange):
                found.add(f"{index + 1}{'<>' if exchange else '->'}{to + 1}")
            case Redraw(index, action):
                found.add(f"figure:{action}:{index + 1}")
            case DropOr(index):
                found.add(f"drop:{index + 1}")
            case LeaveOut(about):
                found.add(f"out:{about.name}")
    return set(" ".join(found).split())


def misreadings(path, paper):
    lines = [line.split(" => ") for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    return [(text, meant, got) for text, meant in lines if (got := gist(text, paper)) != set(meant.split())]


def test_each_wording_asks_for_what_it_means(paper):
    assert misreadings(Path(__file__).with_name("wordings.txt"), paper) == []
