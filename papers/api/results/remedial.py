"""A worksheet on what a group, or one student, did worst."""

from collections.abc import Sequence

from papers import models
from papers.api.quick import QuickTest, start_quick
from papers.marking import scoring
from papers.marking.scoring import Score, Share
from questionbank.base.errors import Refused
from questionbank.models import Job, User

WORKSHEET_MARKS = 20


def topics_to_practise(scores: Sequence[Score]) -> list[Share]:
    """The weak ones or, where none is weak, those in which any marks were lost."""
    shares = scoring.by_topic(scores)
    return scoring.weakest(shares) or [share for share in shares if share.earned < share.out_of][: scoring.MOST_WEAK]


def start_worksheet(owner: User, paper: models.Paper, scores: Sequence[Score]) -> Job:
    """A paper over several subjects gives one on the subject of its weakest topic."""
    content, names = paper.revision.content, [share.name for share in topics_to_practise(scores)]
    tags = [item.candidate for item in content.items()]
    weak = [own for name in names for own in tags if name in (*own.topics[:1], own.chapter, own.subject)]
    if not weak:
        raise Refused("No marks were lost, so there is nothing to practise.")
    weak = [own for own in weak if own.subject == weak[0].subject]
    test = QuickTest(
        exam=content.blueprint.exam,
        subject=weak[0].subject or content.blueprint.subject,
        grade=content.blueprint.grade,
        marks=WORKSHEET_MARKS,
        chapters=tuple(dict.fromkeys(own.chapter for own in weak if own.chapter)),
        topics=tuple(dict.fromkeys(own.topics[0] for own in weak if own.topics)),
        is_worksheet=True,
        name="Remedial Worksheet",
    )
    return start_quick(owner, test)
