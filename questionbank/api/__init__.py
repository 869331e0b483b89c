"""The one door to the question bank: views, commands, jobs and the other apps come through here."""

from questionbank.base.errors import Refused
from questionbank.validation.tagging.outline import match_chapter
from questionbank.validation.text.embedding import fetch_model, model_is_present
from questionbank.validation.validator import Verdict

from .accounts import (
    account_named,
    create_accounts,
    create_first_account,
    deactivate,
    login_is_throttled,
    note_login,
    restore_admin,
    setup_token,
)
from .browsing.export import drafts_to_export, write_needs_review
from .browsing.export_jobs import EXPORTED_AT_ONCE, prune_exports, start_export
from .browsing.filters import COPY, STATES, UNANSWERED, coverage, filter_questions, tag_values, upload_counts
from .checks.findings import check_drafts
from .errors import Conflict
from .files.page_images import page_image, prune_pages, source_bytes, write_cache_file
from .files.storage import (
    MAX_BYTES_AT_ONCE,
    MAX_UPLOAD_BYTES,
    DamagedFile,
    asset_path,
    check_upload_size,
    delete_unused_files,
    file_bytes,
    is_whole,
    mend_file,
    pictures_of,
    store_figures,
    store_file,
    store_picture,
    write_file,
)
from .imports.answer_keys import attach_keys, read_typed_keys, unread_in_typed_keys
from .imports.batches import AlreadyImported, import_now, page_count, start_import, status_counts
from .imports.file_readers import ReadingOptions, Upload, check_file, cloud_key, read_key_file
from .imports.hints import add_hint, has_unread_hints, remove_hint
from .imports.preparation import confirm_columns, sheets_of, sheets_of_batch, unpack
from .imports.rereading import start_reading_again
from .imports.sharing import delete_upload, questions_to_delete, share_upload, take_back_upload, undo_import
from .jobs import (
    LONG,
    SHORT,
    JobResult,
    Progress,
    busy_queues,
    cancel_job,
    forget_worker,
    jobs_visible_to,
    prune_jobs,
    recover_jobs,
    report_worker,
    retry_job,
    run_job,
    running_workers,
    start_job,
)
from .questions.adding import store_drafts
from .questions.as_drafts import draft_of, origin_of, with_details, with_picture_bytes
from .questions.audit_marks import link_translation, set_audit_holds, set_audited_version
from .questions.bulk import AT_ONCE, decide_many, start_deciding_many
from .questions.changes import Change, undo
from .questions.copies import copy_notes, places_of_copies
from .questions.decisions import (
    accept,
    bring_back,
    propose_answer,
    recheck_dated_questions,
    reject,
    report,
    retire,
    set_answer,
    vouch_for,
)
from .questions.editing import TagChanges, revise_question, write_question
from .questions.evidence import doubt_key, set_measured_difficulty
from .questions.neighbours import neighbours, place_of
from .questions.repairs import (
    add_missed_question,
    check_can_add_to,
    join_with_neighbour,
    save_repair,
    split_question,
)
from .questions.repeats import compared_with, in_conflict_with, keep_both, keep_one, settle_conflict
from .questions.snapshots import as_it_stood
from .questions.sources import source_view, versions_checked_by_a_person
from .scope import (
    GRADES,
    MIXED,
    Scope,
    add_exam,
    connections,
    ensure_subject,
    exam_named,
    find_exam,
    find_subject,
    install_exams,
    make_scope,
    school,
    subject_name,
)
from .services import language_model, try_services, web_search
from .submissions import claim_submission, finish_submission, prune_submissions
from .syllabi.chapter_lists import TEMPLATE as CHAPTER_TEMPLATE
from .syllabi.editing import (
    copy_syllabus,
    export_syllabi,
    import_chapter_list,
    import_syllabi,
    install_shipped,
    make_current,
    paste_chapters,
    start_retagging,
)
from .syllabi.outlines import outline_for
from .visibility import (
    batches_controlled_by,
    batches_editable_by,
    batches_usable_by,
    batches_visible_to,
    keep_private,
    questions_editable_by,
    questions_visible_to,
    set_viewers,
)
