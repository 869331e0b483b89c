"""The one door to reviewing and auditing."""

from .audits import amend_count, audits_visible_to, boundary_findings, inventories_of, places_of, refresh, start_audit
from .defects import (
    close_defect,
    may_mend,
    open_defect,
    original_of,
    outputs_changed_by,
    proposed_repair,
    repair_defect,
)
from .deleting import let_go_of
from .exhibits import adjudicate_exhibit, record_reading, with_picture
from .offers import accept_as_printed, accept_other_reading, crop_picture, offers_for
from .progress import commonest_flags, done_today, flag_counts, recent_decisions, undo_latest
from .queue import (
    KINDS,
    Queue,
    claim,
    claimant,
    defer,
    forget_typing,
    next_question,
    next_questions,
    typed_earlier,
    upcoming,
)
from .releases import (
    current_release,
    edition_of,
    independent_reviewers,
    integrity_problems,
    is_publishable,
    is_up_to_date,
    publication,
    release_file,
    sign_off,
    standing_sign_offs,
    start_release,
    write_release,
)
from .repairing import add_missed, merge_with_neighbour, repair, split_at_region, split_at_text
from .results import settle
from .rounds import (
    abandon_round,
    last_round_of,
    lock_round,
    note_informed,
    open_model_round,
    open_round_of,
    save_answer,
    sheet_for,
    solve_by_model,
    start_model_round,
    start_round,
)
from .spot_checks import error_rate, note_spot_check, start_spot_check
from .standing import Standing, blockers, method, standing_of, standings
