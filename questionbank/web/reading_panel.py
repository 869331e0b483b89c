"""The panel with an upload's hints and its last reading."""

from datetime import datetime
from typing import Any

from questionbank import api
from questionbank.content import codes
from questionbank.content.draft import Status
from questionbank.extraction import HintKind
from questionbank.models import Batch

from .access import Request


def reading_context(request: Request, batch: Batch) -> dict[str, Any]:
    """For `questionbank/_reading.html` and `_reading_news.html`."""
    hints = list(batch.hints.all())
    chosen = next((hint.value for hint in hints if hint.kind == HintKind.KEY_SET), "")
    is_unknown = any(finding["code"] == codes.KEY_SET_UNKNOWN for finding in batch.findings)
    last = batch.last_reread
    return {
        "hints": hints,
        "has_unread_hints": api.has_unread_hints(batch),
        "page_count": api.page_count(batch),
        "chosen_set": chosen,
        "asks_for_set": bool(batch.key_sets) and is_unknown and chosen not in batch.key_sets,
        "has_questions": batch.occurrences.exclude(question__status=Status.RETIRED).exists(),
        "last_reread": last and last | {"at": datetime.fromisoformat(last["at"])},
        "can_see_job": api.jobs_visible_to(request.user).filter(batches=batch).exists(),
    }
