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
from .corrected import issue_corrected_scheme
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
from .revisions import Stale
from .secrecy import let_go_of, show_to_their_papers
from .series import series_name, series_of, share_series
from .setup import install_shipped, paper_settings, save_settings
from .suggestions import has_model, reword_feedback, suggest_answer
from .textbooks import remove_textbook, start_textbook, textbooks_of
from .translating import Doubtful, Untranslated, add_translation, drafted_translation, start_translating, untranslated
from .upload_patterns import pattern_of_upload
