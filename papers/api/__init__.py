"""The one door to papers: views, commands, jobs and the admin come through here."""

from .access import (
    find_paper,
    hand_over_papers,
    integrity_problems,
    log_download,
    log_view,
    may_edit,
    papers_using,
    papers_visible_to,
    set_details,
)
from .approval import (
    approve,
    cancel,
    comment,
    corrections,
    draft_pdf,
    everything,
    layout_for,
    letterhead_for,
    moderators_of,
    obstacles,
    preview_stem,
    return_to_author,
    submit,
)
from .blueprints import (
    InvalidBlueprint,
    blueprints_visible_to,
    check_blueprint,
    delete_blueprint,
    preset_blueprint,
    save_blueprint,
    syllabus_for,
)
from .building import build_paper, copy_paper, paper_of_questions, start_building, start_by_hand, stock_for
from .editing import (
    OFFERED,
    Spot,
    add_question,
    move,
    put_own,
    rebuild,
    remove_question,
    restore,
    send_back,
    set_lock,
    set_marks,
    set_printing,
    swap,
    swap_choices,
    take_correction,
    typed_item,
)
from .export import paper_json
from .revisions import Stale, verdict_of
from .setup import install_shipped, paper_settings
