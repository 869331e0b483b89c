"""A paper in the JSON shape of the `parcha` command."""

import json
from contextlib import suppress
from dataclasses import replace

from papers import models
from papers.assembly.options import printed
from papers.assembly.paper import SET_NAMES, Item, PaperContent
from papers.assembly.sets import all_sets, labels
from papers.assembly.validator import shares, validate
from papers.diagrams.record import diagram_json
from papers.marking.sheet import Sheet
from papers.rendering.instructions import printed_instructions
from questionbank import api as bank
from questionbank.base.records import Json, dump
from questionbank.content.draft import Content, Draft, Origin, Status, Tags, number
from questionbank.content.record import question_to_json
from questionbank.models import Question

from .results.keys import stored_sheet
from .revisions import State, verdict_of
from .translating import untranslated


def as_printed(record: models.Paper) -> PaperContent:
    """An approved paper keeps the instructions that it printed, however they would be worked out today."""
    paper = record.revision.content
    if record.state == State.APPROVED:
        with suppress(bank.DamagedFile):  # its download says so, and the rest of the paper can still be shown
            stored = json.loads(bank.file_bytes(record.approval.files.get(kind="json").asset_id))
            return replace(paper, instructions=tuple(stored["instructions"]), instructions_offered={})
    return paper


def paper_json(record: models.Paper) -> Json:
    revision, paper = record.revision, record.revision.content
    blueprint, sets, names = paper.blueprint, all_sets(paper), labels(paper)
    verdict = validate(paper) if record.state == State.APPROVED else verdict_of(paper)
    statuses = {
        str(pk): status for pk, status in Question.objects.filter(pk__in=list(names)).values_list("pk", "status")
    }
    more_sets = [
        {"set": name, "sections": _sections(one, names, statuses)}
        for name, one in zip(SET_NAMES[1:], sets[1:], strict=False)
    ]
    changes = [] if record.state == State.FINAL_CHOICE else revision.changes
    return {
        "id": str(record.pk),
        "state": record.state,
        "attempt": record.attempt,
        "revision": revision.number,
        "sha256": revision.sha256,
        "seed": paper.seed,
        "total_marks": number(paper.total_marks),
        "exam_metadata": {
            "board": blueprint.exam,
            "class": blueprint.grade,
            "subject": blueprint.subject,
            "exam_type": blueprint.exam_type,
            "total_marks": number(paper.total_marks),
            "duration_minutes": blueprint.minutes,
            "academic_year": blueprint.academic_year or None,
            "exam_date": record.exam_date and record.exam_date.isoformat(),
            "negative_marks": blueprint.negative_marks,
            "languages": list(paper.languages),
        },
        "instructions": list(printed_instructions(as_printed(record))),
        "sections": _sections(paper, names, statuses),
        **({"other_sets": more_sets} if more_sets else {}),
        "untranslated": [{"question": own.name, "language": own.language} for own in untranslated(paper)],
        "gaps": [_gap(paper, index, side, gap) for index, side, gap in paper.gaps()],
        "changes": changes,
        "unchanged": len(list(paper.items())) - len(changes),
        "notes": revision.notes,
        "balance": {
            by: [
                {
                    "name": s.name,
                    "marks": number(s.marks),
                    "percent": round(s.percent, 1),
                    "target": s.target and round(s.target, 1),
                }
                for s in shares(paper, by)
            ]
            for by in ("difficulty", "chapter", "cognitive")
        },
        "validation": {"valid": verdict.valid, "issues": verdict.issues, "warnings": verdict.warnings},
        **sheet_json(stored_sheet(record)),
    }


def _gap(paper: PaperContent, index: int, side: int, gap: Item) -> Json:
    place = paper.places[index]
    return {
        "number": str(paper.numbers()[index]),
        "alternative": side,
        "section_id": paper.blueprint.at(place.address)[0].id,
        "question_format": gap.candidate.format,
        "marks": number(paper.marks_of(place)),
        "chapter": gap.candidate.chapter or None,
        "difficulty": gap.candidate.difficulty,
    }


def sheet_json(sheet: Sheet | None) -> Json:
    return {"answer_sheet": dump(sheet)} if sheet else {}


def _answers_of_parts(content: Content) -> str | None:
    answers = (
        f"{'OR ' if part.alternative else ''}{part.label} {part.answer_text}"
        for part in content.parts
        if part.answer_text
    )
    return "\n".join(answers) or None


def _figure_keys(item: Item) -> Json:
    """A generated question without an alternative of its own says in words all that its figure shows."""
    own_words = item.content if item.content.question_figures() and "generator" in item.source else None
    spoken = item.vi_alternative or own_words
    return diagram_json(item.content, bank.file_bytes) | {"vi_alternative": spoken and spoken.whole_text}


def _draft(paper: PaperContent, index: int, side: int, printed_number: object) -> Draft:
    place = paper.places[index]
    item, tags = place.sides[side], place.sides[side].candidate
    return Draft(
        replace(printed(item), marks=paper.marks_of(place)),
        Origin(number=str(printed_number), alternative=side, section=paper.blueprint.at(place.address)[0].id),
        Tags(
            tags.subject,
            paper.blueprint.grade,
            tags.year,
            tags.chapter,
            list(tags.topics),
            tags.difficulty,
            tags.bloom_level,
        ),
        bank_id=item.id,
        negative_marks=paper.blueprint.negative_marks,
    )


def drafts_to_export(record: models.Paper) -> list[Draft]:
    """The questions of an approved paper's first set, as they print."""
    if record.state != State.APPROVED:
        raise bank.Refused("Only an approved paper can be exported.")
    paper = record.revision.content
    numbered = zip(paper.places, paper.numbers(), strict=True)
    drafts = [_draft(paper, i, side, n) for i, (place, n) in enumerate(numbered) for side in range(len(place.sides))]
    return [replace(draft, content=bank.with_picture_bytes(draft.content)) for draft in drafts]


def _sections(paper: PaperContent, names: dict[str, str], statuses: dict[str, str]) -> list[Json]:
    numbers = paper.numbers()

    def question(index: int, side: int, item: Item) -> Json:
        place, draft = paper.places[index], _draft(paper, index, side, numbers[index])
        shown = question_to_json(draft, id=item.id, status=statuses.get(item.id, Status.RETIRED))
        extras = {"source_reference": item.source, "locked": place.locked, **_figure_keys(item)}
        shown["answer_text"] = shown["answer_text"] or _answers_of_parts(item.content)
        return {"question_id": names[item.id], **shown, **extras}

    def numbered(index: int) -> Json:
        """Where only the OR has its question, that stands alone."""
        first, *second = (
            question(index, side, item) for side, item in enumerate(paper.places[index].sides) if not item.is_gap
        )
        return first | {"or": second[0] if second else None}

    return [
        {
            "section_id": section.id,
            "title": section.title,
            **(
                {"question_format": section.slots[0].format, "marks_per_question": number(section.slots[0].marks)}
                if len(section.slots) == 1
                else {}
            ),
            "questions_provided": sum(slot.count for slot in section.slots),
            "questions_attempt": sum(slot.attempt for slot in section.slots),
            "section_total": number(paper.section_total(position)),
            "questions": [
                numbered(index)
                for index, place in enumerate(paper.places)
                if place.address[0] == position and not all(item.is_gap for item in place.sides)
            ],
        }
        for position, section in enumerate(paper.blueprint.sections)
    ]
