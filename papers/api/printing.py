"""How a paper prints: its letterhead, layout and sets, and its draft PDF."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils import timezone

from papers import models
from papers.assembly.paper import SET_NAMES, PaperContent
from papers.assembly.sets import all_sets, with_parallels, with_shuffles
from papers.assembly.shortage import Short
from papers.blueprints.sizing import LAST_PRIMARY_CLASS
from papers.rendering import files
from papers.rendering.document import Layout, Letterhead
from papers.rendering.instructions import worked_out
from questionbank import api as bank
from questionbank.models import User

from .pool.candidates import pool_for
from .revisions import check_open, locked, refusing, write_revision
from .setup import paper_settings

LONG_MOCK = 50  # questions
_SAVED = ("size", "columns", "answer_space", "candidate_lines", "watermark")


def letterhead_for(paper: PaperContent) -> Letterhead:
    school, settings = bank.school(), paper_settings()
    return Letterhead(
        school=school.name,
        logo=school.logo_id or "",
        board_line=settings.board_line if bank.exam_named(paper.blueprint.exam) == bank.exam_named("CBSE") else "",
        footer=settings.footer.replace("{time}", f"{timezone.localtime():%d %B %Y, %H:%M}".lstrip("0")),
    )


def usual_layout(paper: PaperContent) -> models.Layout:
    """Ruled for a primary class, two columns for a long paper of choices, and otherwise the first."""
    layouts = models.Layout.objects.all()
    suited = None
    if paper.blueprint.grade and paper.blueprint.grade <= LAST_PRIMARY_CLASS:
        suited = layouts.filter(answer_space=True).first()
    elif len(paper.places) >= LONG_MOCK and all(place.main.content.options for place in paper.places):
        suited = layouts.filter(columns=2).first()
    return suited or layouts.first() or models.Layout()


def layout_for(record: models.Paper) -> Layout:
    saved = record.layout or usual_layout(record.revision.content)
    return Layout(**{name: getattr(saved, name) for name in _SAVED} | record.layout_changes)


def draft_pdf(record: models.Paper, set_index: int = 0) -> tuple[str, bytes]:
    paper = record.revision.content
    label = f"Set {SET_NAMES[set_index]}" if paper.set_count > 1 else ""
    data = files.draft_pdf(
        all_sets(paper)[set_index], letterhead_for(paper), layout_for(record), bank.file_bytes, label
    )
    return f"{preview_stem(record)}.pdf", data


def preview_stem(record: models.Paper) -> str:
    return f"preview_{files.file_stem(record.revision.content.blueprint, timezone.localtime())}"


def set_printing(
    record: models.Paper,
    actor: User | None,
    *,
    seen: str | None,
    sets: int = 1,
    parallel: bool = False,
    restart_numbers: bool = False,
    instructions: Sequence[str] | None = None,
    languages: Sequence[str] | None = None,
    side_by_side: bool = False,
    **heading: Any,
) -> models.Paper:
    """`heading` holds fields of the blueprint that only print: exam_type, academic_year, duration_minutes."""
    check_open(record, seen)
    before = record.revision.content
    paper = replace(
        before,
        blueprint=replace(before.blueprint, **heading),
        restart_numbers=restart_numbers,
        languages=before.languages if languages is None else tuple(languages),
        side_by_side=side_by_side and len(languages or ()) > 1,
        instructions=None if instructions is None else tuple(instructions),
    )
    if paper.instructions != before.instructions:
        paper = replace(paper, instructions_offered=worked_out(before) if paper.instructions is not None else {})
    try:
        if parallel and sets > 1:
            with refusing():
                paper = with_parallels(paper, sets, pool_for(record, paper.blueprint, variants=sets))
        else:
            paper = with_shuffles(paper, sets)
    except Short as short:
        raise bank.Refused(
            f"The bank cannot fill {sets} sets with different questions. For the next set: {short}"
        ) from short
    if paper == before:
        return record
    with locked(record, seen):
        write_revision(record, paper, actor, "Changed how it prints")
        if paper.title != before.title:
            record.title = paper.title
            record.save(update_fields=["title"])
    return record


def set_layout(record: models.Paper, layout: models.Layout | None, *, save_as: str = "", **changes: Any) -> None:
    """`changes` are fields of the layout. With `save_as`, the result is kept for everyone's papers."""
    with locked(record, None):
        record.layout, record.layout_changes = layout, changes
        if save_as:
            chosen = layout_for(record)
            record.layout = models.Layout.objects.create(
                name=save_as, **{name: getattr(chosen, name) for name in _SAVED}
            )
            record.layout_changes = {}
        record.save(update_fields=["layout", "layout_changes"])
