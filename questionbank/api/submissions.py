"""Which sending of a form is the first. config/once.py says what the others get."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from questionbank.models import Submission

ABANDONED_AFTER = timedelta(minutes=10)  # without a reply: its process was killed
KEPT_FOR = timedelta(days=1)


@transaction.atomic
def claim_submission(page: str, sent: str) -> Submission | None:
    """None if this sending is the first, and must be carried out. Otherwise the first."""
    now = timezone.now()
    last, is_new = Submission.objects.select_for_update().get_or_create(page=page, defaults={"sent": sent, "at": now})
    if is_new:
        return None
    if last.sent == sent and (last.reply is not None or now - last.at < ABANDONED_AFTER):
        return last
    Submission.objects.filter(page=page).update(sent=sent, reply=None, at=now)
    return None


@transaction.atomic
def finish_submission(page: str, sent: str, reply: bytes | None) -> None:
    """Without a reply to keep, the same form may be sent again."""
    claimed = Submission.objects.filter(page=page, sent=sent)
    if reply is None:
        claimed.delete()
    else:
        claimed.update(reply=reply)


def prune_submissions() -> None:
    Submission.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
