"""Changing a key after the exam. Scores follow at once, since none is stored."""

from collections.abc import Collection

from django.db import transaction

from papers import models
from papers.api.corrected import write_corrected_scheme
from papers.blueprints.model import listed
from papers.marking.key import Question, Ruling
from questionbank.base.errors import Refused
from questionbank.models import User

from .keys import key_for, record_ruling, rulings_of
from .learning import is_still_secret, send_to_review


def ruling_shown(question: Question) -> str:
    """What a form carries, so that a stale one changes nothing."""
    return "dropped" if question.is_dropped else "".join(question.accepted) or "counted"


def change_key(
    paper: models.Paper,
    actor: User | None,
    question_id: str,
    letters: Collection[str],
    *,
    is_dropped: bool = False,
    seen: str | None = None,
) -> models.KeyChange:
    """`letters` are as the first set with that question prints them. A corrected scheme follows."""
    with transaction.atomic():
        models.Approval.objects.select_for_update().get(paper=paper)
        key = key_for(paper)
        if question_id not in key.questions:
            raise Refused("This paper has no such question.")
        question = key.questions[question_id][1]
        if seen is not None and seen != ruling_shown(question):
            raise Refused("Someone has changed this key since you opened the page. Look at it again.")
        if any(letter not in question.bank_letters for letter in letters):
            raise Refused(f"Question {question.label} has no such option.")
        if question.has_options and not letters and not is_dropped:
            raise Refused("Tick at least one option, or drop the question.")
        is_same_key = is_dropped or set(letters) == set(question.accepted)
        if is_same_key and is_dropped == question.is_dropped:
            raise Refused("That is how it is marked already.")
        accepted = "" if is_dropped else "".join(sorted({question.bank_letters[letter] for letter in letters}))
        standing = "".join(rulings_of(paper).get(question_id, Ruling()).accepted)  # for when it counts again
        change = record_ruling(paper, actor, question_id, accepted or standing, is_dropped=is_dropped)
        item = next(item for item in paper.revision.content.items() if item.id == question_id)
        if (is_dropped or accepted != (item.content.key or "")) and not is_still_secret(paper):
            send_to_review(paper, item, accepted, lambda own, key: _for_the_reviewer(own))
    write_corrected_scheme(paper, actor)
    return change


def _for_the_reviewer(accepted: str) -> str:
    done = f"gave the marks for option {listed(list(accepted), 'or')}" if accepted else "dropped it"
    return f"After an exam, the teacher {done}. Check the question and its key."
