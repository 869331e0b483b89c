"""How a paper prints: its letterhead, layout and sets, and its draft PDF."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from django.utils import timezone

from papers import models
from papers.assembly.paper import SET_NAMES, PaperContent
from papers.assembly.sets import all_sets, with_parallels, with_shuffles
from papers.assembly.shortage import Short
from papers.rendering import files
from papers.rendering.document import Layout, Letterhead
from questionbank import api as bank
from questionbank.models import User

from .pool.candidates import pool_for
from .revisions import check_open, locked, write_revision
from .setup import paper_settings


def letterhead_for(paper: PaperContent) -> Letterhead:
    school, settings = bank.school(), paper_settings()
    return Letterhead(
        school=school.name,
        logo=school.logo_id or "",
        board_line=settings.board_line if paper.blueprint.exam.upper() == "CBSE" else "",
        footer=settings.footer.replace("{time}", f"{timezone.localtime():%d %B %Y, %H:%M}".lstrip("0")),
    )


def layout_for(record: models.Paper) -> Layout:
    saved = record.layout or models.Layout.objects.first() or models.Layout()
    return Layout(**{field.name: getattr(saved, field.name) for field in fields(Layout)} | record.layout_changes)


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
    **heading: Any,
) -> models.Paper:
    """`heading` holds fields of the blueprint that only print: exam_type, academic_year, duration_minutes."""
    check_open(record, seen)
    before = record.revision.content
    paper = replace(
        before,
        blueprint=replace(before.blueprint, **heading),
        restart_numbers=restart_numbers,
        instructions=None if instructions is None else tuple(instructions),
    )
    try:
        if parallel and sets > 1:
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
        if paper.blueprint.title != before.blueprint.title:
            record.title = paper.blueprint.title[:300]
            record.save(update_fields=["title"])
    return record


def set_layout(record: models.Paper, layout: models.Layout | None, *, save_as: str = "", **changes: Any) -> None:
    """`changes` are fields of the layout. With `save_as`, the result is kept for everyone's papers."""
    with locked(record, None):
        record.layout, record.layout_changes = layout, changes
        if save_as:
            record.layout = models.Layout.objects.create(name=save_as, **vars(layout_for(record)))
            record.layout_changes = {}
        record.save(update_fields=["layout", "layout_changes"])
