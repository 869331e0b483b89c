"""Giving a question the answers that another reading or copy of it has."""

import re
from dataclasses import replace

from .draft import Content

_CITES_A_LETTER = re.compile(r"(?i:\boption\b)|\([A-Ea-e]\)|\b[B-E]\b|\bA\b(?! [a-z]{3})")


def has_answer(content: Content) -> bool:
    return bool(content.key or content.answer_text or content.accepted) or any(map(has_answer, content.parts))


def with_answers_of(content: Content, other: Content) -> Content:
    """With each answer that it lacks and the other has, and that answer's figures."""
    parts, answer_text = content.parts, other.answer_text
    if len(parts) == len(other.parts):
        parts = [with_answers_of(own, part) for own, part in zip(parts, other.parts, strict=True)]
    elif not has_answer(content):
        answer_text = other.whole_answer
    filled = replace(
        content,
        key=content.key or (other.key if other.key in (content.options or {}) else None),
        answer_text=content.answer_text or answer_text,
        accepted=content.accepted or other.accepted,
        parts=parts,
    )
    lacking = set(filled.pictures()) - {figure.sha256 for figure in content.figures}
    return replace(filled, figures=[*content.figures, *(f for f in other.figures if f.sha256 in lacking)])


def completed_from(content: Content, copy: Content) -> Content:
    """With what only its copy has. Where their options stand in other orders, a letter means nothing here."""
    if copy.translation and not content.translation:
        content = replace(content, translation=_translation_from(copy, content))
    if (content.options or None) != (copy.options or None):
        letters = [letter for letter, text in (content.options or {}).items() if text == copy.answer]
        explanation = "" if _CITES_A_LETTER.search(copy.answer_text) else copy.answer_text
        copy = replace(copy, key=next(iter(letters), None), answer_text=explanation)
    if content.key and copy.key and content.key != copy.key:
        return content
    return with_answers_of(content, copy)


def _translation_from(copy: Content, content: Content) -> Content | None:
    """With each option under the letter that it has here. None where the two are not laid out alike."""
    second, letters = copy.translation, {text: letter for letter, text in (copy.options or {}).items()}
    is_alike = (content.pairs, [part.options for part in content.parts]) == (
        copy.pairs,
        [p.options for p in copy.parts],
    )
    if second is None or not is_alike or sorted(letters) != sorted((content.options or {}).values()):
        return None
    if set(second.pictures()) - {figure.sha256 for figure in content.figures}:
        return None
    if content.options == copy.options:
        return second
    theirs = second.options or {}
    options = {
        letter: theirs[letters[text]] for letter, text in (content.options or {}).items() if letters[text] in theirs
    }
    return replace(second, options=options or None, answer_text="")
