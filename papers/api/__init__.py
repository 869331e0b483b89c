"""The one door to papers: views, commands, jobs and the admin come through here."""

from .access import (
    find_paper,
    hand_over_papers,
    integrity_problems,
    log_download,
    log_view,
    may_edit,
    moderators_of,
    papers_using,
    papers_visible_to,
    set_details,
)
from .approval import approve, cancel, corrections, everything, last_refusal, obstacles, start_approving
from .blueprints import (
    InvalidBlueprint,
    blueprints_visible_to,
    chapters_on_offer,
    check_blueprint,
    delete_blueprint,
    preset_blueprint,
    save_blueprint,
    with_names_of_today,
)
from .building import build_paper, copy_paper, start_building, stock_for
from .by_hand import (
    MAX_CHOSEN,
    add_from_bank,
    add_question,
    paper_of_questions,
    papers_by_hand,
    remove_question,
    start_by_hand,
)
from .corrected import issue_corrected_scheme, keys_corrected_in_bank
from .drafting import (
    Waiting,
    accept_draft,
    chat_request,
    draft_gaps,
    draft_replacements,
    take_reply,
    undecided,
    waiting_drafts,
)
from .editing import (
    OFFERED,
    Spot,
    fill_from_bank,
    move,
    put_alternative,
    put_own,
    rebuild,
    restore,
    set_figure,
    set_lock,
    set_marks,
    settle,
    swap,
    swap_choices,
    take_correction,
)
from .export import as_printed, drafts_to_export, paper_json
from .feedback import forecast, lift_exclusion, send_back
from .figures import FigureByHand
from .moderation import comment, pass_to_moderators, return_to_author, submit
from .pool.candidates import SHORT_TEST
from .printing import draft_pdf, layout_for, letterhead_for, preview_stem, set_layout, set_printing, usual_layout
from .proofreading import confirm, proofs, start_suggesting, suggestions_for
from .quick import MOST_MARKS, QuickTest, quick_paper, quick_pattern, retest, start_quick
from .results.access import (
    check_approved,
    group_named,
    groups_visible_to,
    sitting_by_name,
    sittings_visible_to,
    start_sitting,
)
from .results.documents import bubble_sheets, group_workbook, marks_template, merit_pdf, results_workbook, slips_pdf
from .results.doubts import case_of, clear_answer, decisions_in, doubt_ids, picture_of, settling, undo_decision
from .results.groups import by_roll, delete_group, hand_over_groups, save_group, students_of
from .results.intake import Intake, delete_sitting, new_upload, start_upload, take_back
from .results.keys import key_for, stored_sheet
from .results.learning import learn_from
from .results.outcomes import Results, results_json
from .results.progress import progress_over, run_of
from .results.remedial import start_worksheet, topics_to_practise
from .results.rulings import change_key, ruling_shown
from .results.typing_in import Changed, shown_in, type_mark
from .revisions import Stale
from .secrecy import let_go_of, show_to_their_papers
from .series import series_name, series_of, share_series
from .setup import install_shipped, paper_settings, save_settings
from .suggestions import has_model, reword_feedback, suggest_answer
from .textbooks import remove_textbook, start_textbook, textbooks_of
from .translating import Doubtful, Untranslated, add_translation, drafted_translation, start_translating, untranslated
from .upload_patterns import pattern_of_upload
