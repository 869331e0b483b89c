"""The rules that reject a question: is there enough of it to print and to mark?"""

from collections.abc import Iterator
from dataclasses import replace

from questionbank.content import codes
from questionbank.content.draft import LETTERS, Content, Finding, Format, Level

SHORTEST_STEM = 10
USUAL_OPTIONS = 4
FEWEST_OPTIONS_OF_A_PART = 2


def completeness_findings(content: Content, option_count: int = USUAL_OPTIONS) -> list[Finding]:
    findings = list(_stem_findings(content))
    if content.format.has_options and (content.options or not content.parts):
        wanted = USUAL_OPTIONS if content.format == Format.MCQ_ASSERTION_REASON else option_count
        findings += _choice_findings(content, wanted)
    return findings + list(_part_findings(content))


def _error(code: str, message: str, field: str) -> Finding:
    return Finding(code, message, Level.ERROR, field)


def _stem_findings(content: Content) -> Iterator[Finding]:
    length = len(" ".join(content.whole_text.split()))
    if not length and not content.pairs:
        yield _error(codes.QUESTION_TOO_SHORT, "The question has no text.", "text")
    elif length < SHORTEST_STEM and not content.format.is_short_form:
        message = f"The question has only {length} of the {SHORTEST_STEM} characters that it needs at least."
        yield _error(codes.QUESTION_TOO_SHORT, message, "text")


def _choice_findings(content: Content, wanted: int) -> Iterator[Finding]:
    present = {letter for letter, text in (content.options or {}).items() if text.strip()}
    for letter in LETTERS[:wanted]:
        if letter not in present:
            yield _error(codes.MISSING_OPTION + letter, f"Option {letter} is missing.", f"option_{letter}")
    key = content.key or ""
    if not key.strip():
        yield _error(codes.NO_CORRECT_ANSWER, "No answer is marked as correct.", "key")
    elif len(key) != 1 or key not in LETTERS:
        yield _error(codes.NO_CORRECT_ANSWER, f"The answer “{key[:60]}” is not the letter of an option.", "key")
    elif key not in present:
        yield _error(codes.INVALID_ANSWER_REFERENCE, f"The answer is {key}, but there is no option {key}.", "key")


def _part_findings(content: Content) -> Iterator[Finding]:
    """A part may offer fewer choices than a whole question, but needs all that it labels, and a key."""
    for position, part in enumerate(content.parts, 1):
        found = list(_part_findings(part))
        if not part.whole_text.strip() and not part.options and not part.pairs:
            found.append(_error(codes.QUESTION_TOO_SHORT, "It has no text.", "text"))
        if part.format.has_options and part.options:
            wanted = max(FEWEST_OPTIONS_OF_A_PART, LETTERS.find(max(part.options)) + 1)
            found += _choice_findings(part, wanted)
        for finding in found:
            yield replace(finding, message=f"Part {part.label or position}: {finding.message}", field="text")
