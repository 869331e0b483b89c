"""The one door to the question bank: views, commands, jobs and the other apps come through here."""

from .changes import Change, recording, settle_status, undo
from .drafts import (
    draft_of,
    drafts_of,
    occurrence_of,
    origin_of,
    question_json,
    tags_of,
    with_details,
    with_picture_bytes,
)
from .errors import Conflict, Refused
from .files import asset_path, check_upload_size, file_bytes, store_figures, store_file, store_picture
from .jobs import (
    LONG,
    SHORT,
    Cancelled,
    Progress,
    cancel_job,
    forget_worker,
    jobs_visible_to,
    recover_jobs,
    report_worker,
    retry_job,
    run_job,
    running_workers,
    start_job,
)
from .scope import (
    GRADES,
    MIXED,
    Scope,
    add_exam,
    ensure_subject,
    find_exam,
    find_subject,
    install_exams,
    lock_exams,
    make_scope,
    school,
)
from .visibility import (
    batches_editable_by,
    batches_visible_to,
    keep_private,
    questions_editable_by,
    questions_visible_to,
    visible_to,
)
