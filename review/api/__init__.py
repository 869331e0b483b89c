"""The one door to reviewing."""

from .progress import RECENT_ACTIONS, commonest_flags, done_today, flag_counts, recent_decisions, undo_latest
from .queue import KINDS, Queue, claim, claimant, defer, next_question, release, typed_earlier, upcoming
from .repairing import add_missed, merge_with_neighbour, neighbours, repair, split_at_region, split_at_text
from .repeats import compared_with, keep_both, keep_one, settle_conflict
from .spot_checks import ErrorRate, error_rate, note_spot_check, start_spot_check
