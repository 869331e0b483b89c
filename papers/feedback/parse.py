"""What each clause asks for. A clause that fits no reading here is refused, never guessed at."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from papers.assembly.edits import CannotBeDone
from papers.assembly.paper import Paper
from papers.blueprints.model import fold
from papers.blueprints.syllabus import Chapter

from .clauses import Clause, clauses, tags
from .requests import About, Change, Hold, Move, NotUnderstood, Redraw, Request, Shift
from .targets import Reference, indexes_of, with_references
from .tokens import Token, tokenise

MAX_LENGTH = 2000
WHOLE_PAPER_SHARE = 4  # "make the paper easier" changes one question in this many
EXAMPLES = "Try “replace Q7”, “Q4 should come from Circles”, “make Section C easier” or “more Statistics”."
_LEVELS = {"EASY": "easy", "MEDIUM": "medium", "HARD": "hard"}
_REPLACING = {"REPLACE", "SWAP", "REMOVE", "OTHER", "BAD"}
_HOLDING = {"LOCK", "KEEP", "UNLOCK", "FINE", "LIKE"}
_AMOUNTS = {"MORE", "FEWER", "ADD", "AT_LEAST", "AT_MOST"}
_INERT = {
    "AND",
    "COMMA",
    "OR",
    "A",
    "QUESTION",
    "IN",
    "VERY",
    "TOO",
    "IS",
    "ARE",
    "WISH",
    "WITH",
    "PAPER",
    "IT",
    "FROM",
}


class _Unclear(Exception):
    pass


@dataclass
class _Subject:
    """The questions that a clause is about."""

    indexes: list[int] = field(default_factory=list)
    named: bool = False
    side: int | None = None
    given: bool = False  # by this clause's own words


def parse(text: str, paper: Paper, chapters: Sequence[Chapter] = (), ticked: Sequence[int] = ()) -> list[Request]:
    """Raises `NotUnderstood`, or `CannotBeDone` for what no paper of this blueprint could satisfy.

    Words that name no question ("too hard") are about the `ticked` ones.
    """
    if len(text) > MAX_LENGTH:
        raise NotUnderstood(f"That is too long to follow. Keep it to {MAX_LENGTH} characters.")
    present = {name for item in paper.items() for name in (item.candidate.chapter,) if name}
    present |= set(paper.blueprint.scope) | {section.subject for section in paper.blueprint.sections if section.subject}
    known = {chapter.name for chapter in chapters}
    chapters = [*chapters, *(Chapter(name) for name in sorted(present - known))]
    tokens = with_references(
        _with_titles(tokenise(text, [*chapters, *_titles(paper, chapters)], present), paper), paper
    )
    requests: list[Request] = []
    faults, previous = [], _Subject(list(ticked), named=bool(ticked))
    for clause in clauses(tokens):
        reader = _Reader(clause, paper, previous)
        try:
            requests += reader.requests()
        except _Unclear:
            unknown = [token.text for token in clause if token.tag == "UNKNOWN"]
            words = " ".join(
                token.text for token in clause if token is not clause[0] or token.tag not in ("AND", "COMMA")
            )
            hint = f" (the word “{unknown[0]}”)" if 0 < len(unknown) < len(clause) else ""
            faults.append(f"“{words}”{hint}")
        previous = reader.subject if reader.subject.given else previous
    if faults or not requests:
        raise NotUnderstood(f"Not understood: {'; '.join(faults) or f'“{text.strip()}”'}. {EXAMPLES}")
    return requests


def _titles(paper: Paper, chapters: Sequence[Chapter]) -> list[Chapter]:
    """Short section titles ("Biology", "Reading") are read like chapters' names, then turned into sections."""
    taken = {fold(chapter.name) for chapter in chapters}
    titles = (section.title for section in paper.blueprint.sections)
    return [Chapter(title) for title in titles if len(title.split()) == 1 and fold(title) not in taken]


def _with_titles(tokens: list[Token], paper: Paper) -> list[Token]:
    sections = paper.blueprint.sections
    titles = {s.title: i for i, s in enumerate(sections) if s.title not in paper.blueprint.scope}
    result: list[Token] = []
    for token in tokens:
        if token.tag == "ABOUT" and token.value.name in titles:
            result.append(Token("SECTIONS", token.text, (titles[token.value.name],)))
        elif not (token.tag == "SECTION" and result and result[-1].tag == "SECTIONS"):
            result.append(token)
    return result


class _Reader:
    def __init__(self, clause: Clause, paper: Paper, previous: _Subject) -> None:
        self.tokens = [token for token in clause if token.tag not in ("A", "VERY") or token.tag == "VERY"]
        self.paper, self.previous, self.subject = paper, previous, _Subject()
        self.everything = list(range(len(paper.places)))

    def has(self, *wanted: str) -> bool:
        return any(token.tag in wanted for token in self.tokens)

    def at(self, *wanted: str) -> int:
        """The position of the first token with one of these tags; past the end if there is none."""
        return next((i for i, token in enumerate(self.tokens) if token.tag in wanted), len(self.tokens))

    def tag(self, position: int) -> str:
        return self.tokens[position].tag if 0 <= position < len(self.tokens) else ""

    def requests(self) -> list[Request]:
        if self.has("FIGURE"):
            return self._figure()
        if self.has("UNKNOWN", "RANGE", "SECTION"):
            raise _Unclear
        if tags(self.tokens) <= _INERT - {"WISH"}:
            return []
        if self.has("MOVE", "BEFORE", "AFTER", "END", "START") or self._is_exchange():
            return self._move()
        self._read_subject()
        step, level = self._difficulty()
        wanted, unwanted, selected = self._kinds()
        if level:
            wanted.append(About(level, difficulty=level))
        if self.has("MARK") and not (wanted or selected):
            raise CannotBeDone("Marks are set by the paper pattern. To change one question's, use its Marks box.")
        if held := self._holding(bool(step or wanted or unwanted), selected):
            return held
        if self.has(*_AMOUNTS) or (self.has("COUNT") and wanted and not selected and not self.subject.named):
            return self._amounts(wanted + selected, unwanted, step)
        return self._change(step, wanted, unwanted, selected)

    # Whom it is about

    def _read_subject(self) -> None:
        cut = self.at("EXCEPT")
        excepted = self._indexes(self.tokens[cut:])
        if cut < len(self.tokens) and (not excepted or not tags(self.tokens[cut + 1 :]).isdisjoint(("ABOUT", "TOPIC"))):
            raise _Unclear
        self.tokens = self.tokens[:cut] + [token for token in self.tokens[cut + 1 :] if token.tag != "REFERENCE"]
        self._check_new_formats()
        references = [token for token in self.tokens if token.tag == "REFERENCE"]
        indexes = self._indexes(self.tokens)
        side = 1 if self.has("SIDE") else None
        if references:
            self.subject = _Subject(indexes, any(token.value.numbers for token in references), side, given=True)
        elif self.has("PAPER", "ALL", "REST") and not self.has("IT"):
            self.subject = _Subject(self.everything)
        else:
            self.subject = replace(self.previous, given=False, side=side or self.previous.side)
        if self.has("REST") and not self.subject.named:
            excepted += self.previous.indexes
        self.subject.indexes = [index for index in self.subject.indexes if index not in excepted]

    def _indexes(self, tokens: Clause) -> list[int]:
        """A group after "in" or "of" narrows the references before it; one that opens the clause, those after it."""
        found: list[tuple[Reference, str]] = []
        opening: Reference | None = None
        open_from = 0
        references = [(i, token) for i, token in enumerate(tokens) if token.tag == "REFERENCE"]
        for position, token in references:
            reference: Reference = token.value
            narrows = not reference.numbers and position > 0 and tokens[position - 1].tag in ("IN", "FROM")
            if narrows and len(found) > open_from:
                found[open_from:] = [
                    (_within(old, reference), f"{text} in {token.text}") for old, text in found[open_from:]
                ]
                open_from = len(found)
            elif not reference.numbers and not found and len(references) > 1 and (narrows or _leads(tokens, position)):
                opening = reference
            else:
                found.append((_within(reference, opening) if opening else reference, token.text))
        return list(dict.fromkeys(i for reference, text in found for i in indexes_of(reference, self.paper, text)))

    def _check_new_formats(self) -> None:
        """In "replace Q3 with a long answer" the last words name no question, but what should take its place."""
        first = self.at("REFERENCE", "IT")
        for position in range(len(self.tokens) - 1, first, -1):
            token, between = self.tokens[position], tags(self.tokens[first:position])
            if token.tag != "REFERENCE" or self.tag(position - 1) in ("IN", "AND", "COMMA", "OR"):
                continue
            reference: Reference = token.value
            turning = between & {"WITH", "WISH", "OTHER"} or (self.has("WISH") and position == first + 1)
            if turning and reference.numbers and "WITH" in between:
                raise _Unclear
            if turning and not reference.numbers and not reference.sections:
                for index in self._indexes(self.tokens[:position]) or self.previous.indexes:
                    place = self.paper.places[index]
                    form, marks = place.main.content.format, self.paper.marks_of(place)
                    if reference.format not in (None, form) or reference.marks not in (None, marks):
                        name = self.paper.name_of(index)
                        raise CannotBeDone(
                            f"The paper pattern fixes the type and marks of {name}, so it cannot be “{token.text}”."
                        )
                del self.tokens[position]

    # What it wishes

    def _difficulty(self) -> tuple[int, str]:
        """A step easier or harder, or an exact level. The words used are taken out; a level that selects stays."""
        at = self.at("EASIER", "HARDER", *_LEVELS)
        negated = self.at("NOT") < at
        if at == len(self.tokens):
            return self._named_difficulty(), ""
        tag, before = self.tag(at), self.tag(at - 1)
        sign = 1 if tag in ("HARD", "HARDER") else -1
        about_questions = self.tag(at + 1) in ("QUESTION", "REFERENCE", "ABOUT")
        wishing = min(self.at("WISH"), self.at("KEEP")) < at or "WITH" in tags(self.tokens[max(0, at - 2) : at])
        used = {tag, "DIFFICULTY"}
        if tag in ("EASIER", "HARDER"):
            if negated or (self.has("IS", "ARE") and not wishing):
                raise _Unclear
            result = (sign, "")
            used |= {"MORE"} if before == "MORE" else set()
        elif before in ("MORE", "FEWER") and (
            not about_questions
            or self.subject.named
            or self.has("REPLACE", "SWAP")
            or self.tokens[at - 1].text == "less"
        ):
            if negated or tag == "MEDIUM":
                raise _Unclear
            result, used = (sign if before == "MORE" else -sign, ""), used | {before}
        elif self.has(*_AMOUNTS, "NO") or (
            about_questions and not wishing and before != "TOO" and self.at("IS", "ARE") > at
        ):
            self.tokens[at] = Token("ABOUT", self.tokens[at].text, About(_LEVELS[tag], difficulty=_LEVELS[tag]))
            del_at = self.at("EASIER", "HARDER", *_LEVELS)
            return self._difficulty() if del_at < len(self.tokens) else (0, "")
        elif negated and tag != "MEDIUM" and (self.has("ENOUGH") or self.has("WISH")):
            result, used = (sign if self.has("ENOUGH") else -sign, ""), used | {"NOT", "ENOUGH"}
        elif negated or (tag == "MEDIUM" and not wishing):
            raise _Unclear
        elif before == "TOO" or (not wishing and (self.has("IS", "ARE") or before == "VERY")):
            result, used = (-sign, ""), used | {"TOO"}
        elif wishing:
            result, used = (0, _LEVELS[tag]), used | {"KEEP"}
        else:
            raise _Unclear  # "Q3 hard": a complaint, or a wish?
        self.tokens = [token for token in self.tokens if token.tag not in used]
        if self.has("EASIER", "HARDER", *_LEVELS):
            other = self._difficulty()
            if other != result and other != (0, "") and other != (0, "easy" if result[0] < 0 else "hard"):
                raise _Unclear
        return result

    def _named_difficulty(self) -> int:
        """ "Lower the difficulty", "the level is too high"."""
        if not self.has("DIFFICULTY"):
            return 0
        signs = {"MORE": 1, "FEWER": -1} | ({} if self.has("WISH") else {"HIGH": -1, "LOW": 1})
        steps = {signs[token.tag] for token in self.tokens if token.tag in signs}
        if len(steps) != 1 or self.has("NOT"):
            raise _Unclear
        self.tokens = [token for token in self.tokens if token.tag not in (*signs, "DIFFICULTY")]
        return steps.pop()

    def _kinds(self) -> tuple[list[About], list[About], list[About]]:
        """Chapters and the like that are wanted, that are not, and that pick out the questions meant."""
        wanted: list[About] = []
        unwanted: list[About] = []
        selected: list[About] = []
        role = selected
        for position, token in enumerate(self.tokens):
            if token.tag not in ("ABOUT", "TOPIC"):
                continue
            before = tags(self.tokens[:position])
            last = max((i for i in range(position) if self.tag(i) in ("ABOUT", "TOPIC")), default=-1)
            between = tags(self.tokens[last + 1 : position])
            if token.tag == "TOPIC" and not before & {"FROM", "WITH", "WISH", "NO", *_AMOUNTS, *_REPLACING}:
                raise _Unclear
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
                or (self.subject.named and between & {"NOT", "NO"})
                or (last >= 0 and between & {"NOT"})
            ):
                role = unwanted
            elif self._is_destination(position, last, between):
                role = wanted
            else:
                role = selected
            role.append(token.value)
        return wanted, unwanted, selected

    def _is_destination(self, position: int, last: int, between: set[str]) -> bool:
        before = tags(self.tokens[:position])
        if self.subject.named and self.subject.given:
            if self.at("REFERENCE") > position:  # "use Circles for Q4", but not "replace the Circles question Q4"
                return bool(before & {"WISH", "ADD", "OTHER"}) or self.has("INSTEAD", "WITH")
            later = self.tokens[position + 1 :]
            from_to = (
                "FROM" in between and last < 0 and "WITH" in tags(later) and bool(tags(later) & {"ABOUT", "TOPIC"})
            )
            return not from_to and (bool(before & {"WISH", "WITH"}) or not before & {"IS", "ARE"})
        if before & {"NOT", "NO"}:
            return False
        after_subject = min(self.at("REFERENCE", "IT", "PAPER"), last if last >= 0 else position) < position
        return bool(
            ("WITH" in between and (after_subject or before & _REPLACING))
            or ("WISH" in before and (after_subject or not self.has(*_REPLACING)))
            or ("OTHER" in before and not self.subject.given)
            or ("INSTEAD" in tags(self.tokens[position:]))
            or (
                after_subject
                and "FROM" in between
                and not before & {*_REPLACING, "IS", "ARE"}
                and not tags(self.tokens[position:]) & {"IS", "ARE", "WISH"}
                and not self.has(*_HOLDING)
            )
        )

    # What it asks for

    def _chosen(self, selected: list[About]) -> list[int]:
        within = (
            self.subject.indexes if self.subject.given or not selected or self.has("IT", "ALL") else self.everything
        )
        places = self.paper.places
        chosen = [
            i
            for i in within
            if all(any(about.matches(item.candidate) for item in places[i].sides) for about in selected)
        ]
        if selected and not chosen:
            raise CannotBeDone(
                f"None of those questions is of the kind “{selected[0].name}”, so there is nothing to change."
            )
        return chosen

    def _holding(self, has_wishes: bool, selected: list[About]) -> list[Request]:
        negated = self.has("NOT", "NO")
        if has_wishes:
            if self.has("LOCK", "UNLOCK", "FINE") or (
                negated
                and self.has("REPLACE", "SWAP", "REMOVE")
                and self.at("NOT") < self.at("REPLACE", "SWAP", "REMOVE")
            ):
                raise _Unclear
            return []
        spared = negated and self.has("REPLACE", "SWAP", "REMOVE") and not self.has("BAD", *_HOLDING)
        if not spared and (not self.has(*_HOLDING) or self.has(*_AMOUNTS, "COUNT")):
            return []
        if not spared and (negated or self.has(*_REPLACING - {"OTHER"})):
            if self.has("LOCK", "UNLOCK") or not negated or self.has("BAD"):
                raise _Unclear
            self.tokens = [Token("BAD", t.text) if t.tag in _HOLDING else t for t in self.tokens if t.tag != "NOT"]
            return []
        if self.has("ONLY") and self.has("KEEP"):
            raise _Unclear
        general = not selected and not self.subject.given and (not self.has("IT") or not self.subject.indexes)
        if general and not (self.has("LOCK", "UNLOCK") and self.subject.indexes):
            return [Hold((), None)]  # "the rest is fine": nothing else changes anyway
        firm = self.has("LOCK") or (self.has("KEEP") and self.subject.named)
        return [Hold(tuple(self._chosen(selected)), False if self.has("UNLOCK") else True if firm else None)]

    def _amounts(self, kinds: list[About], unwanted: list[About], step: int) -> list[Request]:
        if self.subject.named and self.subject.given and kinds and not self.has("FEWER"):
            return [Change(tuple(self.subject.indexes), self.subject.side, wanted=tuple(kinds), step=step)]
        count = next((token.value for token in self.tokens if token.tag == "COUNT"), None)
        within = tuple(self.subject.indexes if self.subject.given else self.everything)
        if step and not kinds and not self.has("FEWER"):
            return [Change(within, named=False, step=step, at_most=count or 2)]
        if not kinds and self.has("QUESTION", "REFERENCE", "SIDE"):
            raise CannotBeDone(
                "The paper pattern fixes how many questions there are of each type. Change the pattern for that."
            )
        rising, falling = self.has("MORE", "ADD", "AT_LEAST"), self.has("FEWER", "AT_MOST", "REMOVE")
        lacking = self.has("NOT") and self.has("ENOUGH")
        if (
            not kinds
            or step
            or (rising and falling)
            or (self.has("NOT") and not unwanted and not lacking and not self.has("WISH"))
        ):
            raise _Unclear
        if self.has("NOT") and not unwanted and rising and not lacking:
            raise _Unclear
        about = kinds[0]
        for other in kinds[1:]:  # "more hard Statistics questions"
            if (about.chapters or about.topics) and (other.chapters or other.topics):
                raise _Unclear
            about = About(
                f"{about.name} {other.name}",
                about.chapters | other.chapters,
                about.topics | other.topics,
                about.difficulty or other.difficulty,
                about.levels | other.levels,
            )
        exact = count is not None and (
            self.has("AT_LEAST", "AT_MOST", "ONLY")
            or not self.has(*_AMOUNTS, *_REPLACING)
            or (self.tag(self.at("COUNT") - 1) == "WITH" and self.tokens[self.at("COUNT") - 1].text == "to")
        )
        direction = -1 if falling else 1 if rising or not exact else 0
        named = [token.value for token in self.tokens if token.tag in ("ABOUT", "TOPIC")]
        apart = named if len(kinds) == 1 and not unwanted and self.has("AND", "COMMA") and len(named) > 1 else [about]
        shifts: list[Request] = [Shift(one, direction, within, count, exact) for one in apart]
        return shifts + [Shift(other, -1, within) for other in unwanted]

    def _change(self, step: int, wanted: list[About], unwanted: list[About], selected: list[About]) -> list[Request]:
        subject, replacing = self.subject, self.has(*_REPLACING)
        within = tuple(subject.indexes if subject.given else self.everything)
        count = next((token.value for token in self.tokens if token.tag == "COUNT"), None)
        if (selected and not subject.named) or (selected and not subject.given):
            absent = self.has("NO", "NOT") and self.has("IS", "ARE") and not self.has("WISH", "BAD")
            if absent and (self.has("ENOUGH", "NO") or self.tokens[self.at("NOT")].text == "nothing"):
                return [Shift(selected[0], 1, within)]  # "there is nothing from Circles"
            banned = not absent and (
                self.has("REMOVE", "NO", "NOT")
                or any(
                    "taught" in t.text or "covered" in t.text or "syllabus" in t.text
                    for t in self.tokens
                    if t.tag == "BAD"
                )
            )
            if banned and not step:
                if count:
                    return [Shift(selected[0], -1, within, count)]
                unwanted, replacing = unwanted + selected, True
                self.tokens = [token for token in self.tokens if token.tag not in ("NO", "NOT")]
        if self.has("NOT", "NO") and not unwanted:
            if not (self.has("WISH") and subject.named and not step and not wanted and not replacing):
                raise _Unclear
            replacing = True  # "I do not want Q3"
        if self.has("HIGH", "LOW", "ENOUGH", "DIFFICULTY") or (count and subject.named and subject.given):
            raise _Unclear
        if (
            wanted
            and not selected
            and not subject.given
            and not (
                subject.indexes and (self.has("IT", "REST", "ALL", "PAPER") or replacing or not self.has("QUESTION"))
            )
        ):
            return [Shift(wanted[0], 1, within), *(Shift(other, -1, within) for other in unwanted)]  # "I want Circles"
        elsewhere = self.has("CHAPTER") and not (wanted or selected or unwanted)
        if elsewhere and not self.has("OTHER", "REPLACE"):
            raise _Unclear
        if not (step or wanted or unwanted or replacing):
            if (
                subject.given
                and (selected or self.has("IS", "ARE") is False)
                and not self.has("WISH")
                and selected
                and subject.named
            ):
                return []  # "Q3 is from Circles": the request follows
            raise _Unclear
        if not subject.indexes and not selected:
            if not step or (replacing and not self.has("OTHER")):
                raise _Unclear
            subject = _Subject(self.everything)  # "too hard"
        self.subject = subject
        indexes = self._chosen([] if subject.named and subject.given else selected)
        named = subject.named and (subject.given or not selected)
        whole = len(indexes) == len(self.everything) and step and not self.has("ALL")
        limit = count or (2 if self.has("SOME") else max(1, len(indexes) // WHOLE_PAPER_SHARE) if whole else None)
        if selected and not named:
            self.subject = _Subject(indexes, given=True)
        sides = (0, 1) if self.has("BOTH") and self.has("SIDE") else (subject.side,)
        anyway = replacing and (named or not (step or wanted or unwanted))
        wishes = (tuple(wanted), tuple(unwanted), step, elsewhere, None if named else limit)
        return [Change(tuple(indexes), side, named, anyway, *wishes) for side in sides]

    def _is_exchange(self) -> bool:
        references = [token for token in self.tokens if token.tag == "REFERENCE" and token.value.numbers]
        joined = self.has("WITH") and self.tag(self.at("WITH") + 1) == "REFERENCE"
        return (
            len(references) == 2 and self.has("SWAP") and (joined or self.tokens[self.at("SWAP")].text == "interchange")
        )

    def _move(self) -> list[Request]:
        allowed = _INERT | {"REFERENCE", "MOVE", "SWAP", "ADD", "BEFORE", "AFTER", "END", "START"}
        found = [indexes_of(t.value, self.paper, t.text) for t in self.tokens if t.tag == "REFERENCE"]
        if not tags(self.tokens) <= allowed or not found or len(found[0]) != 1:
            raise _Unclear
        index, places = found[0][0], self.paper.places
        run = [i for i, place in enumerate(places) if place.address == places[index].address]
        if self.has("END", "START") and (len(found) == 1 or index in found[1]):
            return [Move(index, run[-1] if self.has("END") else run[0])]
        if len(found) != 2:
            raise _Unclear
        if len(found[1]) != 1:
            raise CannotBeDone(f"{self.paper.name_of(index)} can move only within its own section.")
        other = found[1][0]
        to = other - (self.has("BEFORE") and index < other) + (self.has("AFTER") and index > other)
        return [Move(index, to, exchange=self.has("SWAP"))]

    def _figure(self) -> list[Request]:
        self._read_subject()
        if not self.subject.named or self.has("UNKNOWN"):
            raise _Unclear
        action = "remove" if self.has("REMOVE", "NOT", "NO") else "add" if self.has("ADD", "WISH", "MORE") else "mend"
        return [Redraw(index, "mend" if self.has("BAD", "REPLACE") else action) for index in self.subject.indexes]


def _within(reference: Reference, group: Reference) -> Reference:
    return replace(
        reference,
        sections=reference.sections or group.sections,
        format=reference.format or group.format,
        marks=reference.marks or group.marks,
    )


def _leads(tokens: Clause, position: int) -> bool:
    """ "Section B: replace the second question"."""
    following = tokens[position + 1].tag if position + 1 < len(tokens) else ""
    return position == 0 and following not in ("AND", "COMMA", "OR")


def _either(one: About, other: About) -> About:
    if one.difficulty or other.difficulty or one.levels or other.levels:
        raise _Unclear
    return About(f"{one.name} or {other.name}", one.chapters | other.chapters, one.topics | other.topics)
