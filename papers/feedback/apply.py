"""Carries out requests on a paper. Only the questions that a request names, or needs, change."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from papers.assembly import edits
from papers.assembly.edits import CannotBeDone, rank
from papers.assembly.fit import Pool
from papers.assembly.paper import Candidate, Exclusion, Item, PaperContent
from papers.blueprints.model import FORMAT_NOUNS, counted, listed
from questionbank.validation.tagging.difficulty import effort_of

from .describing import described
from .requests import About, Allow, Change, DropOr, Hold, LeaveOut, Move, Remark, Request, Shift

USUAL_SHIFT = 2  # how many questions "more" or "fewer" changes, when no number is given
PLENTY = 3  # preference for taking a question from a chapter, for each one that it has
NUDGE = 0.15  # a difference in estimated effort that is worth a change
MOST_READ = 60  # questions whose words are read in search of one
Wanted = Callable[[Candidate], bool]


def apply(
    paper: PaperContent, requests: Sequence[Request], pool: Pool, rng: random.Random
) -> tuple[PaperContent, list[str]]:
    """The changed paper, and notes on what was done in part. Raises `CannotBeDone`, changing nothing."""
    editor = _Editor(_with_exclusions(paper, requests), pool, rng, requests)
    for request in requests:
        if isinstance(request, Hold):
            editor.hold(request)
        elif isinstance(request, DropOr):
            editor.paper = edits.drop_or(editor.paper, request.index)
    changes = merged([request for request in requests if isinstance(request, Change)])
    for change in sorted(changes, key=lambda change: not change.named):
        editor.change(change)
    if any(isinstance(request, LeaveOut) for request in requests):
        editor.replace_left_out()
    for shift in sorted(dict.fromkeys(r for r in requests if isinstance(r, Shift)), key=lambda shift: -shift.direction):
        editor.shift(shift)
    for move in (request for request in requests if isinstance(request, Move)):
        editor.move(move)
    notes = editor.notes + [request.reply for request in requests if isinstance(request, Remark)]
    if editor.paper == paper:
        raise CannotBeDone(
            " ".join(notes) or "That asks for no change. Name a question or a section, as in “replace Q7”."
        )
    return editor.paper, notes


def _with_exclusions(paper: PaperContent, requests: Sequence[Request]) -> PaperContent:
    for request in requests:
        if isinstance(request, Allow | LeaveOut):
            paper = edits.lift(paper, request.about.name)
        if isinstance(request, LeaveOut):
            about = request.about
            exclusion = Exclusion(about.name, tuple(sorted(about.chapters)), tuple(sorted(about.topics)))
            paper = replace(paper, left_out=(*paper.left_out, exclusion))
    return paper


def merged(changes: list[Change]) -> list[Change]:
    """All that is said of one question, as one change: "Q3 is too hard. Replace it with one from Circles"."""
    by_question: dict[tuple[object, ...], Change] = {}
    for change in changes:
        for indexes in [(index,) for index in change.indexes] if change.named else [change.indexes]:
            key = (indexes, change.side or 0, change.named)
            old = by_question.get(key, replace(change, wanted=(), unwanted=()))
            if old.step * change.step < 0:
                raise CannotBeDone("That asks for the same question to be both easier and harder.")
            by_question[key] = replace(
                old,
                indexes=indexes,
                anyway=old.anyway or change.anyway,
                wanted=old.wanted + change.wanted,
                unwanted=old.unwanted + change.unwanted,
                step=old.step or change.step,
                elsewhere=old.elsewhere or change.elsewhere,
                same_chapter=old.same_chapter or change.same_chapter,
                same_difficulty=old.same_difficulty or change.same_difficulty,
            )
    return list(by_question.values())


class _Editor:
    def __init__(self, paper: PaperContent, pool: Pool, rng: random.Random, requests: Sequence[Request]) -> None:
        self.before, self.paper, self.pool, self.rng = paper, paper, pool, rng
        self.notes: list[str] = []
        self.spared: set[int] = set()
        self.done: set[tuple[int, int]] = set()
        self.falling = [r.about for r in requests if isinstance(r, Shift) and r.direction < 0]
        self.rising = [r.about for r in requests if isinstance(r, Shift) and r.direction > 0]
        groups = (r for r in requests if isinstance(r, Change) and not r.named and len(r.unwanted) > 0)
        self.banned = [about for r in groups if not r.wanted for about in r.unwanted]

    def hold(self, request: Hold) -> None:
        for index in request.indexes:
            if request.lock is not None:
                self.paper = edits.lock(self.paper, index, request.lock)
            if request.lock is not False:
                self.spared.add(index)

    def move(self, request: Move) -> None:
        self.paper = edits.move(self.paper, request.index, request.to)
        if request.exchange and request.index != request.to:
            displaced = request.to + (1 if request.index > request.to else -1)
            self.paper = edits.move(self.paper, displaced, request.index)

    def replace_left_out(self) -> None:
        """In every set that has questions of its own."""
        stuck = []
        for set_index in range(1 + len(self.paper.parallels)):
            self.paper = self.paper.turned_to(set_index)
            for index, place in enumerate(self.paper.places):
                is_held = place.locked or (not set_index and index in self.spared)
                for side, item in enumerate(place.sides):
                    if not self.paper.admits(item.candidate) and (is_held or not self._replace(index, side, bool)):
                        stuck.append(self.paper.name_of(index, side) + (" of another set" if set_index else ""))
            self.paper = self.paper.turned_to(set_index)
        if stuck:
            self.notes.append(
                f"{listed(stuck)} stayed, being locked or having nothing in the bank to take their place."
            )

    def change(self, change: Change) -> None:
        self._check_scope(change.wanted, change.indexes)
        if change.named:
            self._change_named(change, change.indexes[0])
        else:
            self._change_group(change)

    def _change_named(self, change: Change, index: int) -> None:
        place, name = self.paper.places[index], self.paper.name_of(index)
        if index in self.spared and (not self.before.places[index].locked):
            raise CannotBeDone(f"That asks both to keep {name} and to change it.")
        if place.locked:
            raise CannotBeDone(f"{name} is locked. Unlock it first.")
        side = change.side or 0
        if side >= len(place.sides):
            raise CannotBeDone(f"{name} has no OR.")
        old = place.sides[side].candidate
        at_the_end = not 0 <= rank(old) + change.step <= 2
        if not change.anyway and not change.step and _wanted(change, old)(old):
            self.notes.append(f"{name} is already {described(change)}.")
            self.spared.add(index)
        elif self._replace(index, side, _wanted(change, old)):
            pass
        elif change.step and self._nudge(change, index, side):
            self.notes.append(_nudged([name], change.step))
        elif at_the_end and self._replace(index, side, _wanted(replace(change, step=0), old, same_difficulty=True)):
            self.notes.append(f"{name} was already rated {old.difficulty}, so another such took its place.")
        else:
            noun = FORMAT_NOUNS[self.paper.blueprint.at(place.address)[1].format]
            raise CannotBeDone(f"The bank has no other {noun} for {name} that is {described(change)}.")
        if change.side is None:
            self._follow(change, index)

    def _follow(self, change: Change, index: int) -> None:
        """An OR goes along with its question where a wish would otherwise hold for one side only."""
        other = self.paper.places[index].alternative
        if other is None or (index, 1) in self.done:
            return
        main, old = self.paper.places[index].main.candidate, other.candidate
        lagging = (rank(main) - rank(old)) * change.step > 0
        wanted = _wanted(replace(change, step=change.step if lagging else 0, elsewhere=False), old)
        if not wanted(old) and not self._replace(index, 1, wanted):
            self.notes.append(f"The OR of {self.paper.name_of(index)} stays: the bank has nothing to match.")

    def _change_group(self, change: Change) -> None:
        indexes = [i for i in change.indexes if not self.paper.places[i].locked and i not in self.spared]
        self.rng.shuffle(indexes)
        if change.step:
            indexes.sort(
                key=lambda i: (self.paper.places[i].asked, change.step * rank(self.paper.places[i].main.candidate))
            )
        changed, stuck, side = 0, [], change.side or 0
        for index in indexes:
            place = self.paper.places[index]
            if changed == change.at_most or side >= len(place.sides) or (index, side) in self.done:
                continue
            old = place.sides[side].candidate
            wanted = _wanted(change, old)
            if change.step and (place.asked or change.at_most) and not (change.wanted or change.unwanted):
                wanted = _in_chapter(wanted, old.chapter)  # an earlier change may have asked for this chapter
            if 0 <= rank(old) + change.step <= 2 and (change.anyway or not wanted(old)):
                if self._replace(index, side, wanted):
                    changed += 1
                else:
                    stuck.append(index)
            if change.side is None:
                count = len(self.done)
                self._follow(replace(change, step=change.step if (index, 0) in self.done else 0), index)
                changed += len(self.done) > count and (index, 0) not in self.done
        if (
            not changed
            and change.step
            and (nudged := [i for i in stuck[: change.at_most] if self._nudge(change, i, side)])
        ):
            self.notes.append(_nudged([self.paper.name_of(index) for index in sorted(nudged)], change.step))
            stuck = [index for index in stuck if index not in nudged]
        if not changed and not any((index, side) in self.done for index in indexes):
            if not indexes:
                raise CannotBeDone("Those questions are locked. Unlock them first.")
            reason = "the bank has no others that are" if stuck else "they are already"
            extreme = f"as {'easy' if change.step < 0 else 'hard'} as questions are rated"
            wish = extreme if change.step and not stuck else described(change)
            raise CannotBeDone(f"Those questions cannot change: {reason} {wish}.")
        if stuck and changed != change.at_most:
            names = listed([self.paper.name_of(index) for index in sorted(stuck)])
            self.notes.append(f"{names} stayed: the bank has nothing else that is {described(change)}.")
        if locked := [self.paper.name_of(i) for i in change.indexes if self.before.places[i].locked]:
            self.notes.append(f"{listed(locked)} stayed, being locked.")

    def shift(self, shift: Shift) -> None:
        about, had = shift.about, self._count(self.before, shift)
        direction = shift.direction or (1 if (shift.count or 0) > had else -1)
        if direction > 0:
            self._check_scope((about,), shift.indexes)
        usual = USUAL_SHIFT if direction > 0 else max(1, min(USUAL_SHIFT, had - 1))
        goal = (
            shift.count if shift.exact and shift.count is not None else max(0, had + direction * (shift.count or usual))
        )
        while (goal - self._count(self.paper, shift)) * direction > 0 and self._shift_one(shift, direction):
            pass
        now = self._count(self.paper, shift)
        where = "The paper" if len(shift.indexes) == len(self.paper.places) else "That part of the paper"
        has = f"{where} has {counted(now, 'question')} {described(Change((), wanted=(about,)), 'that are ')}"
        if (goal - had) * direction <= 0:
            self.notes.append(f"{has} already.")
        elif (now - had) * direction <= 0 or (shift.count is not None and (goal - now) * direction > 0):
            raise CannotBeDone(
                f"{has}, and no {'more' if direction > 0 else 'fewer'} can be had from the bank within the pattern."
            )

    def _count(self, paper: PaperContent, shift: Shift) -> int:
        return sum(shift.about.matches(paper.places[index].main.candidate) for index in shift.indexes)

    def _shift_one(self, shift: Shift, direction: int) -> bool:
        def wanted(candidate: Candidate) -> bool:
            return shift.about.matches(candidate) == (direction > 0) and not any(
                about.matches(candidate) for about in self.falling
            )

        places = self.paper.places
        sizes = Counter(place.main.candidate.chapter for place in places)
        best: dict[tuple[object, ...], float | None] = {}
        choices = []
        for index in shift.indexes:
            place, old = places[index], places[index].main.candidate
            if (
                place.locked
                or index in self.spared
                or (index, 0) in self.done
                or shift.about.matches(old) == (direction > 0)
            ):
                continue
            if (place.asked and direction > 0) or (direction > 0 and any(about.matches(old) for about in self.rising)):
                continue
            kind = (place.address, old.chapter, old.difficulty, old.format)
            if kind not in best:
                best[kind] = next(
                    (cost for cost, _ in edits.ranked(self.paper, index, 0, self.pool, wanted, self.rng)), None
                )
            if (cost := best[kind]) is not None:
                given_up = any(about.matches(old) for about in self.falling)
                order = (not given_up, place.asked, place.alternative is not None)
                choices.append((order, cost - PLENTY * sizes[old.chapter] + self.rng.random(), index))
        return any(self._replace(index, 0, wanted) for _, _, index in sorted(choices))

    def _nudge(self, change: Change, index: int, side: int) -> bool:
        """Three ratings are coarse: within its own, a question can still give way to a lighter or heavier one."""
        old = self.paper.places[index].sides[side]
        wanted = _wanted(replace(change, step=0), old.candidate, same_difficulty=True)
        if self.paper.places[index].asked and not change.named:
            wanted = _in_chapter(wanted, old.candidate.chapter)
        effort = effort_of(old.content)
        return self._replace(index, side, wanted, lambda new: (effort_of(new.content) - effort) * change.step >= NUDGE)

    def _replace(self, index: int, side: int, wanted: Wanted, suits: Callable[[Item], bool] = bool) -> bool:
        def ranked(is_avoided: bool) -> Iterator[tuple[float, Candidate]]:
            def among(new: Candidate) -> bool:
                return wanted(new) and any(about.matches(new) for about in self.banned + self.falling) == is_avoided

            return edits.ranked(self.paper, index, side, self.pool, among, self.rng)

        candidates = (candidate for is_avoided in (False, True) for _, candidate in ranked(is_avoided))
        read = islice(edits.replacements(self.paper, candidates, self.pool), MOST_READ)
        item = next((item for item in read if wanted(item.candidate) and suits(item)), None)
        if item:
            self.paper = edits.put(self.paper, index, side, item, self.rng)
            self.done.add((index, side))
        return item is not None

    def _check_scope(self, wanted: Sequence[About], indexes: Sequence[int]) -> None:
        blueprint = self.paper.blueprint
        allowed = [blueprint.chapters_for(*blueprint.at(self.paper.places[index].address)) for index in indexes]
        for about in wanted:
            if any(exclusion.name == about.name for exclusion in self.paper.left_out):
                raise CannotBeDone(f"{about.name} is left out of this paper. Lift that first, under Left out.")
            if (
                about.chapters
                and not about.topics
                and all(names and about.chapters.isdisjoint(names) for names in allowed)
            ):
                where = "that section" if about.chapters & blueprint.scope.keys() else "this paper"
                raise CannotBeDone(
                    f"{about.name} is not among the chapters of {where}. Add it to the paper pattern first."
                )


def _wanted(change: Change, old: Candidate, same_difficulty: bool = False) -> Wanted:
    return lambda new: (
        all(about.matches(new) for about in change.wanted)
        and not any(about.matches(new) for about in change.unwanted)
        and (not change.step or (rank(new) - rank(old)) * change.step > 0)
        and (not change.elsewhere or new.chapter != old.chapter)
        and (not change.same_chapter or new.chapter == old.chapter)
        and (not (same_difficulty or change.same_difficulty) or new.difficulty == old.difficulty)
    )


def _in_chapter(wanted: Wanted, chapter: str) -> Wanted:
    return lambda candidate: candidate.chapter == chapter and wanted(candidate)


def _nudged(names: list[str], step: int) -> str:
    rated, chosen = ("easier", "less reading or fewer steps") if step < 0 else ("harder", "more reading or more steps")
    return f"The bank has nothing rated {rated} for {listed(names)}, so Parcha chose for {chosen} at the same rating."
