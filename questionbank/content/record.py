"""Questions as JSON: the stored form of their content, and the public shape of the `parcha` command."""

from dataclasses import fields

from questionbank.base.records import Json, dump, json_hash, load

from .draft import Check, Content, Draft, Figure, Finding, Inventory, Level, Origin, Region, number
from .offers import OFFERS


def content_to_json(content: Content) -> Json:
    """Only what differs from a blank question is written, so a field added later changes no hash."""
    return dump(content, exclude_defaults=True)


def content_from_json(data: Json) -> Content:
    return load(Content, data)


def content_hash(content: Content) -> str:
    return json_hash(content_to_json(content))


def figure_to_json(figure: Figure) -> Json:
    return dump(figure, exclude_defaults=True)


def region_to_json(region: Region) -> Json:
    role = {} if region.role == "questions" else {"role": region.role}
    return {"page": region.page, "bbox": [round(edge, 1) for edge in region.bbox], **role}


def region_from_json(data: Json) -> Region:
    left, top, right, bottom = data["bbox"]
    return Region(data["page"], (left, top, right, bottom), data.get("role", "questions"))


def question_to_json(draft: Draft, *, id: str = "", status: str | None = None) -> Json:
    """The Question of docs/commands.md. Keys after `flags` appear only where they hold something."""
    content, origin, tags = draft.content, draft.origin, draft.tags
    return {
        "id": id or origin.external_id,
        "number": origin.number,
        "alternative": origin.alternative,
        "section": origin.section or None,
        "module": origin.module or None,
        **_wording(content),
        "subject": tags.subject or None,
        "class": tags.grade,
        "year": tags.year,
        "chapter": tags.chapter or None,
        "topics": tags.topics,
        "difficulty": tags.difficulty or None,
        "bloom_level": tags.bloom_level or None,
        "figures": [figure_to_json(figure) for figure in content.question_figures()],
        "source_reference": _source_reference(origin),
        "confidence_score": round(draft.confidence, 2),
        "status": status,
        "flags": list(dict.fromkeys(finding.code for finding in draft.findings if finding.level != Level.INFO)),
        **_structure(content),
        **_given(
            {
                "answer_figures": [figure_to_json(figure) for figure in content.answer_figures()],
                "labels": tags.labels,
                "estimated": sorted(tags.estimated),
                "for_visually_impaired": draft.for_visually_impaired,
                "notes": [finding_to_json(finding) for finding in draft.findings],
            }
        ),
    }


def _wording(content: Content) -> Json:
    return {
        "question_text": content.whole_text,
        "options": content.options,
        "correct_answer": content.key,
        "answer_text": content.answer_text or None,
        "question_format": content.format.value,
        "response_type": content.format.response_type,
        "marks": number(content.marks),
    }


def _structure(content: Content) -> Json:
    parts = [
        {"label": part.label, "alternative": part.alternative, **_wording(part), **_structure(part)}
        for part in content.parts
    ]
    stem = {"stem": content.text} if content.text != content.whole_text else {}
    return stem | _given(
        {
            "passage": content.passage,
            "parts": parts,
            "parts_to_attempt": content.parts_to_attempt,
            "accepted_answers": content.accepted,
            "pairs": [list(pair) for pair in content.pairs],
            "language": content.language,
            "kind": content.kind,
            "word_limit": content.word_limit,
            "translation": content.translation and _translation(content.translation),
        }
    )


def _translation(content: Content) -> Json:
    words = {"question_text": content.whole_text, "options": content.options, "answer_text": content.answer_text}
    return _given(words) | _structure(content)


def _source_reference(origin: Origin) -> Json:
    reference = {"file": origin.file, "page": origin.page, "regions": [region_to_json(r) for r in origin.regions]}
    details = {name: value for name, value in origin.details.items() if name != OFFERS}
    return reference | _given({"place": origin.place, "id": origin.external_id, **details})


def finding_to_json(finding: Finding) -> Json:
    other = None if finding.other_id is None else str(finding.other_id)
    extras = {"field": finding.field, "page": finding.page, "other_id": other, "similarity": finding.similarity}
    return {"level": finding.level.value, "code": finding.code, "message": finding.message} | _given(extras)


def check_to_json(check: Check) -> Json:
    return {"name": check.name, "passed": check.passed, "message": check.message, "page": check.page}


def inventory_to_json(inventory: Inventory) -> Json:
    return {f.name: getattr(inventory, f.name) for f in fields(Inventory) if f.name != "page_texts"}


def _given(values: Json) -> Json:
    return {
        key: value
        for key, value in values.items()
        if value is not None and value is not False and value not in ("", [])
    }
