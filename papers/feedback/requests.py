"""What a teacher can ask of a paper. Indexes are of its places."""

from dataclasses import dataclass

from papers.assembly.paper import Candidate


class NotUnderstood(Exception):
    """The message quotes the words that were not understood."""


@dataclass(frozen=True)
class About:
    """A kind of question: of some chapters or topics, of a difficulty, or of some cognitive levels."""

    name: str
    chapters: frozenset[str] = frozenset()
    topics: frozenset[str] = frozenset()
    difficulty: str = ""
    levels: frozenset[str] = frozenset()
    needs_answer: bool = False

    def matches(self, candidate: Candidate) -> bool:
        named = self.chapters or self.topics
        return (
            (
                not named
                or not self.chapters.isdisjoint((candidate.chapter, candidate.subject))
                or not self.topics.isdisjoint(candidate.topics)
            )
            and self.difficulty in ("", candidate.difficulty)
            and (not self.levels or candidate.bloom_level in self.levels)
            and (candidate.has_answer or not self.needs_answer)
        )


@dataclass(frozen=True)
class Change:
    indexes: tuple[int, ...]
    side: int | None = None  # one side of an OR; None for the question, and for its OR where a wish needs that
    named: bool = True  # by number; otherwise as a group, of which those that can change do
    anyway: bool = False  # replace it even if it already meets the wishes
    wanted: tuple[About, ...] = ()
    unwanted: tuple[About, ...] = ()
    step: int = 0  # -1 for easier, 1 for harder
    elsewhere: bool = False  # from any other chapter
    same_chapter: bool = False
    same_difficulty: bool = False
    at_most: int | None = None  # of a group


@dataclass(frozen=True)
class Shift:
    """More, or fewer, questions of a kind among `indexes`."""

    about: About
    direction: int
    indexes: tuple[int, ...]
    count: int | None = None
    exact: bool = False  # `count` is how many there should be, not how many should change


@dataclass(frozen=True)
class Hold:
    indexes: tuple[int, ...]
    lock: bool | None  # None leaves them alone this time, without locking


@dataclass(frozen=True)
class Move:
    index: int
    to: int
    exchange: bool = False


@dataclass(frozen=True)
class Redraw:
    index: int
    action: str  # "add", "remove" or "mend"
    side: int | None = None


@dataclass(frozen=True)
class DropOr:
    index: int


@dataclass(frozen=True)
class LeaveOut:
    """Chapters or topics that this paper is never to hold."""

    about: About


@dataclass(frozen=True)
class Allow:
    about: About


@dataclass(frozen=True)
class Remark:
    """Words that change nothing, and what the teacher is told of them."""

    reply: str


Request = Change | Shift | Hold | Move | Redraw | DropOr | LeaveOut | Allow | Remark
