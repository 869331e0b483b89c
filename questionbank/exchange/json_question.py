"""One JSON object as a draft: the reverse of `content.record.question_to_json`, and the shapes other tools write."""

import base64
import math
import re
from typing import Any

from questionbank.base.file_types import JPEG, PNG
from questionbank.base.records import Json
from questionbank.content import codes
from questionbank.content.codes import is_validators
from questionbank.content.draft import (
    BLOOM_LEVELS,
    LETTERS,
    MOST_MARKS,
    Content,
    Draft,
    Figure,
    Finding,
    Format,
    Level,
    Origin,
    Tags,
    written_format,
)
from questionbank.content.languages import language_typed
from questionbank.content.numerals import class_in
from questionbank.content.words import LANGUAGE_NAMES

from .names import difficulty_named, format_named

TEXT_KEYS = ("question_text", "text", "question", "stem")
ANSWER_KEYS = ("answer_text", "suggested_answer", "answer", "solution_outline", "solution", "explanation")
DEEPEST_PART = 6
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_LABEL = re.compile(r"\s*\(?([A-Za-z])[).:]\s*(?=\S)")
_KEY = re.compile(r"(?:option\s+)?\(?([a-z])[).]?", re.IGNORECASE)
_SHA256 = re.compile("[0-9a-f]{64}")


class NotAQuestion(Exception):
    """The message completes "This is not a question: ..."."""


def question_from_json(value: Any, defaults: Json | None = None) -> Draft:
    if not isinstance(value, dict):
        raise NotAQuestion("it is not an object")
    if value.get("status") == "failed":
        raise NotAQuestion("the program that wrote the file marked it as failed")
    row = {**(defaults or {}), **{key: item for key, item in value.items() if item is not None}}
    findings = _reader_findings(row)
    content = _content(row, findings)
    if row.get("translation"):
        content.translation = _translation(row["translation"])
        content.translation.language = content.translation.language or language_typed(content.translation.texts())
    content.figures = _figures(row, findings)
    placed = content.pictures()  # one that no text refers to would print with the question
    content.figures += [figure for figure in map(_figure, _list(row, "answer_figures")) if figure.sha256 in placed]
    confidence = _number(row, "confidence_score", most=1)
    return Draft(
        content,
        _origin(row),
        _tags(row),
        1.0 if confidence is None else confidence,
        findings,
        row.get("for_visually_impaired") is True,
    )


def _content(row: Json, findings: list[Finding], depth: int = 0) -> Content:
    if not any(row.get(key) is not None for key in TEXT_KEYS):
        raise NotAQuestion("it has no “question_text”")
    structured = row.get("stem") is not None
    options, marks = _options(row.get("options")), _number(row, "marks", most=MOST_MARKS)
    content = Content(
        text=_text(row, "stem") if structured else _text(row, *TEXT_KEYS),
        options=options,
        format=_format(row, options, marks, findings),
        marks=marks,
        passage=_text(row, "passage"),
        accepted=[_scalar(item, "accepted_answers") for item in _list(row, "accepted_answers")],
        pairs=[_pair(pair) for pair in _list(row, "pairs")],
        parts=[_part(part, findings, depth + 1) for part in _list(row, "parts")],
        parts_to_attempt=_whole(row, "parts_to_attempt", most=100),
        language=_language(row),
        kind=_text(row, "kind"),
        word_limit=_whole(row, "word_limit", most=10_000),
    )
    _set_answers(content, row)
    return content


def _translation(value: Any, depth: int = 0) -> Content:
    """Its words alone."""
    if not isinstance(value, dict) or depth > DEEPEST_PART:
        raise NotAQuestion("its “translation” is not an object with the question's own fields")
    return Content(
        text=_text(value, "stem") if value.get("stem") is not None else _text(value, *TEXT_KEYS),
        options=_options(value.get("options")),
        passage=_text(value, "passage"),
        answer_text=next(filter(None, (_steps(value.get(key), key) for key in ANSWER_KEYS)), ""),
        accepted=[_scalar(item, "accepted_answers") for item in _list(value, "accepted_answers")],
        pairs=[_pair(pair) for pair in _list(value, "pairs")],
        parts=[_translation(part, depth + 1) for part in _list(value, "parts")],
        language=_language(value),
    )


def _language(row: Json) -> str:
    language = _text(row, "language").lower()
    return language if language in LANGUAGE_NAMES else ""


def _part(value: Any, findings: list[Finding], depth: int) -> Content:
    if depth > DEEPEST_PART:
        raise NotAQuestion(f"its parts are nested more than {DEEPEST_PART} deep")
    if isinstance(value, str):
        value = {"text": value}
    if not isinstance(value, dict):
        raise NotAQuestion("one of its parts is not an object")
    written = {} if value.get("options") else {"response_type": "written"}
    part = _content(written | value, findings, depth)
    part.label, part.alternative = _scalar(value.get("label"), "label"), _whole(value, "alternative", most=9) or 0
    return part


def _set_answers(content: Content, row: Json) -> None:
    given = row.get("correct_answer")
    if given is None and "answer" in row and content.format.response_type != "written":
        given, row = row["answer"], {key: item for key, item in row.items() if key != "answer"}
    content.answer_text = next(filter(None, (_steps(row.get(key), key) for key in ANSWER_KEYS)), "")
    answers = [_scalar(item, "correct_answer").strip() for item in (given if isinstance(given, list) else [given])]
    key = ", ".join(answers)
    if content.format.has_options or content.options:
        content.key = _letter(key, content.options or {}) or None
    elif content.format.is_short_form:
        content.accepted = content.accepted or [answer for answer in answers if answer]
    elif key and key not in content.answer_text:
        content.answer_text = f"{key}\n{content.answer_text}".strip()


def _letter(key: str, options: dict[str, str]) -> str:
    """ "b", "(B)" and "B) its text" are B. Anything else stays as given, for the validator to refuse."""
    if bare := _KEY.fullmatch(key):
        return bare[1].upper()
    label = _LABEL.match(key)
    return label[1].upper() if label and options.get(label[1].upper()) == key[label.end() :] else key


def _options(value: Any) -> dict[str, str] | None:
    if value is None or value == [] or value == {}:
        return None
    if not isinstance(value, dict | list) or len(value) > len(LETTERS):
        raise NotAQuestion("“options” is neither a short list nor an object")
    return _options_by_key(value) if isinstance(value, dict) else _options_in_order(value)


def _options_by_key(value: Json) -> dict[str, str]:
    texts = [_scalar(text, "options") for text in value.values()]
    letters = [_letter(key.strip(), {}) for key in value]
    if all(len(letter) == 1 and letter in LETTERS for letter in letters) and len(set(letters)) == len(letters):
        return dict(sorted(zip(letters, texts, strict=True)))
    return dict(zip(LETTERS, texts, strict=False))


def _options_in_order(value: list[object]) -> dict[str, str]:
    texts = [_scalar(text, "options") for text in value]
    labels = [label for text in texts if (label := _LABEL.match(text))]
    letters = [label[1].upper() for label in labels]
    in_order = letters == sorted(set(letters)) and all(letter in LETTERS[: len(texts) + 1] for letter in letters)
    if len(labels) == len(texts) and in_order:  # labels, and not the initials of "A. Smith" and "J. Mill"
        return {letter: label.string[label.end() :] for letter, label in zip(letters, labels, strict=True)}
    return dict(zip(LETTERS, texts, strict=False))


def _format(row: Json, options: dict[str, str] | None, marks: float | None, findings: list[Finding]) -> Format:
    name = _text(row, "question_format", "format")
    if known := format_named(name):
        return known
    response = _text(row, "response_type").lower()
    if response == "student_produced":
        guess = Format.NUMERIC if re.fullmatch(r"[-−\d./, ]+", str(row.get("correct_answer"))) else Format.ONE_WORD
    elif response == "written" or (response != "multiple_choice" and not options and (marks or 0) > 1):
        guess = written_format(marks)
    else:
        guess = written_format(marks) if row.get("parts") and not options else Format.MCQ
    if name.strip():
        findings.append(
            Finding(codes.UNKNOWN_FORMAT, f"The type “{name}” is not known. It was read as: {guess.label}.")
        )
    return guess


def _figures(row: Json, findings: list[Finding]) -> list[Figure]:
    figures = [_figure(item) for item in _list(row, "figures")]
    if row.get("has_diagram") is True and not figures:
        message = "The file says that this question has a diagram, which could not be imported. Add the picture."
        findings.append(Finding(codes.FIGURE_MISSING, message, field="figures"))
    return figures


def _figure(item: Any) -> Figure:
    if not isinstance(item, dict) or not _SHA256.fullmatch(str(item.get("sha256"))):
        raise NotAQuestion("one of its figures has no “sha256”")
    spec = item["spec"] if isinstance(item.get("spec"), dict) else None
    kind, width = _text(item, "type") or "figure", _number(item, "width_pt", most=5000)
    return Figure(item["sha256"], kind, _text(item, "alt"), width, spec, _picture(item))


def _picture(item: Json) -> bytes | None:
    """The bytes of a figure that travels in the file, as base64 under "data"."""
    if not (encoded := _text(item, "data")):
        return None
    try:
        data = base64.b64decode(encoded)
    except ValueError:
        raise NotAQuestion("the data of a figure is not base64") from None
    if not data.startswith((PNG, JPEG)) or Figure.of(data).sha256 != item["sha256"]:
        raise NotAQuestion("the data of a figure is not the PNG or JPEG that its “sha256” names")
    return data


def _origin(row: Json) -> Origin:
    reference = row.get("source_reference")
    details = {"first_source": reference} if isinstance(reference, dict) and reference.get("file") else {}
    return Origin(
        number=_scalar(row.get("number", row.get("question_number")), "number"),
        alternative=_whole(row, "alternative", most=9) or 0,
        section=_scalar(row.get("section"), "section"),
        module=_scalar(row.get("module"), "module"),
        external_id=_scalar(row.get("id", row.get("question_id")), "id"),
        details=details,
    )


def _tags(row: Json) -> Tags:
    topics = _names(row, "topics") or _names(row, "topic")
    bloom = _scalar(row.get("bloom_level"), "bloom_level").strip().lower().replace("analyze", "analyse")
    year = re.match(r"(?:19|20)\d\d", _scalar(row.get("year"), "year").strip())
    return Tags(
        subject=_text(row, "subject").strip(),
        grade=class_in(_scalar(row.get("class"), "class")),
        year=int(year[0]) if year else None,
        chapter=_scalar(row.get("chapter"), "chapter").strip(),
        topics=topics,
        difficulty=difficulty_named(_scalar(row.get("difficulty"), "difficulty")),
        bloom_level=bloom if bloom in BLOOM_LEVELS else "",
        labels=_names(row, "labels") or _names(row, "tags"),
        estimated=set(_names(row, "estimated")),
    )


def _reader_findings(row: Json) -> list[Finding]:
    """The doubts of whoever first read the question travel with it. The validator makes its own anew."""
    notes = [note for note in row["notes"] if isinstance(note, dict)] if isinstance(row.get("notes"), list) else []
    notes = notes or [{"code": code} for code in _names(row, "flags")]
    return [
        Finding(
            code,
            _text(note, "message") or "The file marks this question as doubtful.",
            Level(note["level"]) if note.get("level") in tuple(Level) else Level.WARNING,
            _text(note, "field"),
        )
        for note in notes
        if re.fullmatch("[A-Z][A-Z_0-9]{2,39}", code := _text(note, "code")) and not is_validators(code)
    ]


def _text(row: Json, *keys: str) -> str:
    for key in keys:
        if (value := row.get(key)) is not None:
            if not isinstance(value, str):
                raise NotAQuestion(f"“{key}” is not text")
            return _UNSTORABLE.sub("\ufffd", value)
    return ""


def _scalar(value: Any, key: str) -> str:
    if isinstance(value, list | dict):
        raise NotAQuestion(f"“{key}” holds something that is neither text nor a number")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else _UNSTORABLE.sub("\ufffd", str(value))


def _steps(value: Any, key: str) -> str:
    return "\n".join(_scalar(step, key) for step in (value if isinstance(value, list) else [value]))


def _list(row: Json, key: str) -> list[Any]:
    if not isinstance(value := row.get(key) or [], list):
        raise NotAQuestion(f"“{key}” is not a list")
    return value


def _names(row: Json, key: str) -> list[str]:
    value = row.get(key)
    return [name for item in (value if isinstance(value, list) else [value]) if (name := _scalar(item, key).strip())]


def _pair(value: Any) -> tuple[str, str]:
    if not isinstance(value, list) or len(value) != 2:
        raise NotAQuestion("one of its “pairs” is not a list of two")
    return _scalar(value[0], "pairs"), _scalar(value[1], "pairs")


def _number(row: Json, key: str, *, most: float) -> float | None:
    if (value := row.get(key)) is None or value == "":
        return None
    try:
        number = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not 0 <= number <= most:
        raise NotAQuestion(f"“{key}” is not a number from 0 to {most:g}")
    return number


def _whole(row: Json, key: str, *, most: int) -> int | None:
    return None if (number := _number(row, key, most=most)) is None else int(number)
