"""Release 0.1.0 stored a blueprint as it would write a file of shape 1.1. This gives the same one as a typed record.

It imports nothing of Parcha's, so that it does the same in every later release.
"""

from typing import Any

Json = dict[str, Any]
LEVELS = ("easy", "medium", "hard")
SKILLS = ("remember_understand", "apply", "analyse_evaluate_create")


def typed_blueprint(file: Json) -> Json:
    head, preferences = file["metadata"], file.get("advisory_preferences", {})
    scope = {
        _tidy(chapter["chapter_name"]): _names(chapter["topics"]) for chapter in file["syllabus_scope"]["chapters"]
    }
    mix = preferences.get("difficulty_mix") or {"easy": 40, "medium": 40, "hard": 20}
    skills = preferences.get("cognitive_mix_target", {})
    return {
        "exam": _tidy(head.get("board", "CBSE")),
        "grade": head.get("class"),
        "subject": _tidy(head.get("subject", "")),
        "subject_code": _tidy(head.get("subject_code", "")),
        "exam_type": _tidy(head.get("assessment_type", "")) or "Test",
        "total_marks": head.get("total_marks", 0),
        "duration_minutes": head.get("duration_minutes"),
        "academic_year": _tidy(head.get("academic_year", "")),
        "negative_marks": head.get("negative_marks", 0),
        "scope": [] if "ALL_CHAPTERS" in scope else [[chapter, topics] for chapter, topics in scope.items()],
        "sections": [_section(section) for section in file["sections"]],
        "mix": [[level, mix.get(level, 0)] for level in LEVELS],
        "cognitive_mix": [[skill, skills.get(skill, 0)] for skill in SKILLS if skills],
        "audited_only": file.get("audited_only", False),
        "note": _tidy(file.get("special_note", "")),
    }


def _section(section: Json) -> Json:
    source = section.get("source", {})
    slots = section.get("slots") or [section | {"chapters": []}]
    return {
        "id": _tidy(section["section_id"]),
        "title": _tidy(section["title"]),
        "slots": [_slot(slot) for slot in slots],
        "subject": _tidy(section.get("subject", "")),
        "chapters": _names(section.get("chapters", [])),
        "topic_focus": _names(section.get("topic_focus", [])),
        "levels": [level.lower() for level in section.get("cognitive_level_hint", [])],
        "natures": section.get("allowed_question_natures", []),
        "skip_topics": _names(section.get("skip_topics", [])),
        "batch": source.get("batch"),
        "year": source.get("year"),
        "label": _tidy(source.get("label", "")),
        "vi_alternative": section.get("vi_alternative", False),
    }


def _slot(slot: Json) -> Json:
    count = slot["questions_provided"]
    return {
        "format": slot["question_format"],
        "marks": slot["marks_per_question"],
        "count": count,
        "attempt": slot["questions_attempt"],
        "alternatives": slot["internal_choice"].get("provided", count) - count,
        "kind": _tidy(slot.get("kind", "")),
        "word_limit": slot.get("word_limit"),
        "part_marks": [float(marks) for marks in slot.get("part_marks", "").split("+") if marks],
        "chapters": _names(slot.get("chapters", [])),
    }


def _names(names: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_tidy, names))))


def _tidy(text: str) -> str:
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace() or c in "\u200c\u200d").split())
