"""The key as it stands, and the bubble sheet as it was printed."""

from papers import models
from papers.marking.key import Key, Ruling, key_of_paper
from papers.marking.sheet import Sheet, sheet_for
from questionbank.base.records import load
from questionbank.models import User


def rulings_of(paper: models.Paper) -> dict[str, Ruling]:
    changes = models.KeyChange.objects.filter(paper=paper)
    return {str(change.question_id): Ruling(tuple(change.accepted), change.is_dropped) for change in changes}


def key_for(paper: models.Paper) -> Key:
    return key_of_paper(paper.revision.content, rulings_of(paper))


def stored_sheet(paper: models.Paper) -> Sheet | None:
    data = models.Approval.objects.filter(paper=paper).values_list("answer_sheet", flat=True).first()
    return load(Sheet, data) if data else None


def new_sheet(paper: models.Paper) -> Sheet | None:
    return sheet_for(paper.revision.content, paper.pk.int)


def record_ruling(
    paper: models.Paper, actor: User | None, question_id: str, accepted: str, *, is_dropped: bool = False
) -> models.KeyChange:
    """Inside a transaction that has locked the approval. `accepted` holds the bank's letters."""
    key = key_for(paper)
    set_name, before = key.questions[question_id]
    name = f"{f'Set {set_name} ' if len(key.sets) > 1 else ''}{before.name}"
    now = before.shown(sorted(map(before.printed_letter, accepted)), " or ")
    if is_dropped:
        text = f"{name} is dropped."
    elif before.is_dropped:
        text = f"{name} counts again, with the key {now}." if now else f"{name} counts again."
    else:
        text = f"The key of {name} is now {now}. It was {before.key}."
    paper.sittings.update(has_news=True)
    return paper.key_changes.create(
        question_id=int(question_id), accepted=accepted, is_dropped=is_dropped, text=text, by=actor
    )
