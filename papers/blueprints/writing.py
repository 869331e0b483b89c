"""A `Blueprint` as JSON of either real shape. Reading it back gives the same blueprint."""

from questionbank.base.records import Json
from questionbank.content.draft import number

from .model import ALL_CHAPTERS, ALL_TOPICS, USUAL_MIX, Blueprint, Section, Slot


def write_blueprint(blueprint: Blueprint, shape: str = "1.1") -> Json:
    scope = blueprint.scope or {ALL_CHAPTERS: (ALL_TOPICS,)}
    head = _given(
        {
            "board": blueprint.exam,
            "class": blueprint.grade,
            "subject": blueprint.subject,
            "subject_code": blueprint.subject_code,
            "exam_type" if shape == "1.0" else "assessment_type": blueprint.exam_type,
            "total_marks": number(blueprint.total_marks),
            "duration_minutes": blueprint.duration_minutes,
            "academic_year": blueprint.academic_year,
            "negative_marks": blueprint.negative_marks,
        }
    )
    if shape == "1.0":
        topics = {chapter: list(names) for chapter, names in scope.items()}
        start = {"exam_metadata": head, "syllabus_scope": {"chapters_included": list(scope), "topics": topics}}
    else:
        chapters = [{"chapter_name": chapter, "topics": list(names)} for chapter, names in scope.items()]
        start = {"metadata": head, "syllabus_scope": {"chapters": chapters}}
    preferences = {
        "difficulty_mix": {} if blueprint.mix == USUAL_MIX else _shares(blueprint.mix),
        "cognitive_mix_target": _shares(blueprint.cognitive_mix),
    }
    extras = {
        "advisory_preferences": _given(preferences),
        "audited_only": blueprint.audited_only,
        "special_note": blueprint.note,
    }
    sections = [section_to_json(section) for section in blueprint.sections]
    return {"schema_version": shape, **start, **_given(extras), "sections": sections}


def section_to_json(section: Section) -> Json:
    slots = [_slot(slot) for slot in section.slots]
    return {
        "section_id": section.id,
        "title": section.title,
        **(slots[0] if section.is_uniform else {"slots": slots}),
        **_given(
            {
                "subject": section.subject,
                "chapters": list(section.chapters),
                "topic_focus": list(section.topic_focus),
                "cognitive_level_hint": [level.upper() for level in section.levels],
                "allowed_question_natures": list(section.natures),
                "skip_topics": list(section.skip_topics),
                "source": _given({"batch": section.batch, "year": section.year, "label": section.label}),
                "vi_alternative": section.vi_alternative,
            }
        ),
    }


def _slot(slot: Slot) -> Json:
    choice: Json = {"type": "none"}
    if slot.choice_type:
        choice = {"type": slot.choice_type, "provided": slot.printed, "attempt": slot.attempt}
    extras = {
        "kind": slot.kind,
        "word_limit": slot.word_limit,
        "part_marks": "+".join(f"{marks:g}" for marks in slot.part_marks),
        "chapters": list(slot.chapters),
    }
    return {
        "question_format": slot.format.value,
        "marks_per_question": number(slot.marks),
        "questions_provided": slot.count,
        "questions_attempt": slot.attempt,
        "internal_choice": choice,
        **_given(extras),
    }


def _shares(shares: dict[str, float]) -> Json:
    return {key: number(share) for key, share in shares.items()}


def _given(values: Json) -> Json:
    return {key: value for key, value in values.items() if value}
