"""The formats that questions can leave in, and what each cannot carry."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module

from questionbank.content import markup
from questionbank.content.draft import LETTERS, Content, Draft, Format, Level
from questionbank.content.languages import in_second_language
from questionbank.validation.text.folding import flatten

from . import lms

MAX_CELL = 32_767
_LOSSES = {
    "left out": "Left out, since it takes only multiple choice with a key",
    "many options": "Left out, since it has more than eight options",
    "code": "Left out, since it cannot keep the lines of code",
    "long": "Left out, since a text is too long for a cell",
    "pictures": "Pictures are replaced by “[picture]”",
    "parts": "Parts become lines of the question",
    "passage": "A passage becomes part of the question",
    "lines": "Line breaks and tables become spaces",
    "explanation": "Explanations are not carried",
    "marks": "Marks are not carried",
    "tags": "Subject, chapter, topics, difficulty and labels are not carried",
    "extras": "Kind, word limit and language are not carried",
    "translation": "The second language is not carried",
    "links": "OR pairs, and alternatives for visually impaired candidates, become separate questions",
    "flags": "Flags are not carried",
    "styles": "Bold, italics and underlining are not carried",
    "colour": "The colour of words is not carried",
    "typed": "Short answers and matching entries lose their formulas and styles, so that they can be typed",
    "negative": "Negative marking is not carried",
    "odd negative": "Negative marking is not carried, since Moodle has no such share",
    "key": "A key that names no option is not carried",
}
_NEVER = ("parts", "extras", "links", "flags")
_LMS = (*_NEVER, "translation", "passage", "key", "typed")


@dataclass(frozen=True)
class FileFormat:
    label: str
    extension: str
    writer: str  # module and function
    lacks: tuple[str, ...] = ()
    is_text: bool = True


FORMATS = {
    "docx": FileFormat("Word", "docx", "word.writing:write", (*_NEVER, "translation"), is_text=False),
    "xlsx": FileFormat(
        "Excel", "xlsx", "sheets.writing:write_xlsx", (*_NEVER, "pictures", "many options", "long"), False
    ),
    "csv": FileFormat("CSV", "csv", "sheets.writing:write_csv", (*_NEVER, "pictures", "many options")),
    "tsv": FileFormat("TSV", "tsv", "sheets.writing:write_tsv", (*_NEVER, "pictures", "many options")),
    "moodle": FileFormat("Moodle XML", "xml", "moodle:write", (*_LMS, "odd negative")),
    "gift": FileFormat("GIFT", "txt", "gift:write", (*_LMS, "odd negative")),
    "aiken": FileFormat(
        "Aiken",
        "txt",
        "aiken:write",
        (
            *_LMS,
            "left out",
            "code",
            "pictures",
            "lines",
            "explanation",
            "marks",
            "tags",
            "styles",
            "negative",
            "colour",
        ),
    ),
    "qti": FileFormat("QTI 2.1 package", "zip", "qti_out:write", (*_LMS, "tags", "negative", "colour"), is_text=False),
    "json": FileFormat("JSON, with nothing lost", "json", "json_out:write"),
    "jsonl": FileFormat("JSON Lines, with nothing lost", "jsonl", "json_out:write_lines"),
}


def _features(draft: Draft) -> Iterator[str]:
    content, tags = draft.content, draft.tags
    options, texts = content.options or {}, content.texts()
    found = {
        "left out": content.key not in options or len(options) < 2 or not all([content.whole_text, *options.values()]),
        "many options": any(letter not in LETTERS[:8] for letter in options),
        "code": any(markup.code_blocks(text) for text in [content.whole_text, *options.values()]),
        "long": sum(map(len, texts)) > MAX_CELL,
        "pictures": content.figures,
        "parts": content.parts,
        "passage": content.passage,
        "lines": any("\n" in text for text in [content.whole_text, *options.values()]),
        "explanation": content.answer_text,
        "marks": content.marks,
        "tags": tags.subject or tags.chapter or tags.topics or tags.difficulty or tags.labels,
        "extras": content.kind or content.word_limit or content.language,
        "translation": content.translation,
        "links": draft.origin.alternative or draft.for_visually_impaired,
        "flags": any(finding.level != Level.INFO for finding in draft.findings),
        "styles": any(f"\\{style}{{" in text for style in markup.STYLES for text in [content.text, *options.values()]),
        "colour": any(map(markup.has_colour, texts)),
        "typed": any(_typed(text) != text for text in [*content.accepted, *(right for _, right in content.pairs)]),
        "negative": options and draft.negative_marks,
        "odd negative": options and draft.negative_marks and not lms.penalty_of(draft),
        "key": content.key and content.key not in options,
    }
    return (name for name, is_there in found.items() if is_there)


def _typed(text: str) -> str:
    return " ".join(flatten(text).split()) if markup.plain(text) != text else text


def _lost(draft: Draft, form: FileFormat) -> list[str]:
    lost = [name for name in _features(draft) if name in form.lacks] if form.lacks else []
    return [name for name in lost if _LOSSES[name].startswith("Left out")][:1] or lost


def losses(drafts: Sequence[Draft], form: str) -> dict[str, list[str]]:
    """What the format cannot carry, each with the ids of the questions concerned."""
    found = defaultdict(list)
    for number, draft in enumerate(drafts, 1):
        for name in _lost(draft, FORMATS[form]):
            found[name].append(draft.bank_id or str(number))
    return {text: found[name] for name, text in _LOSSES.items() if name in found}


def write(drafts: Sequence[Draft], name: str) -> bytes:
    """Figures must carry their bytes."""
    form = FORMATS[name]
    module, function = form.writer.split(":")
    writer: Callable[[Sequence[Draft]], bytes] = getattr(import_module(f".{module}", __package__), function)
    if not form.lacks:
        return writer(drafts)
    kept = (draft for draft in drafts if not any(_LOSSES[lost].startswith("Left out") for lost in _lost(draft, form)))
    return writer([replace(draft, content=_flattened(draft.content, form)) for draft in kept])


def _flattened(content: Content, form: FileFormat) -> Content:
    loose = [markup.picture(figure.sha256) for figure in content.loose_figures()]
    passage = "" if "passage" in form.lacks else content.passage
    text = "\n".join([(replace(content, passage="") if passage else content).whole_text, *loose])
    is_carried = content.translation and "translation" not in form.lacks
    second = _flattened(in_second_language(content), form) if is_carried else None
    flat = replace(content, text=text, passage=passage, parts=[], answer_text=content.whole_answer, translation=second)
    if content.parts and not content.options and content.format.response_type != "written":
        flat.format = Format.CASE_STUDY
    if "typed" in form.lacks:
        flat.accepted, flat.pairs = list(map(_typed, flat.accepted)), [(a, _typed(b)) for a, b in flat.pairs]
    held = () if "pictures" in form.lacks else [figure.sha256 for figure in content.figures if figure.data]
    return flat.mapped(
        lambda words: markup.PICTURE.sub(lambda found: found[0] if found["sha"] in held else "[picture]", words)
    )
