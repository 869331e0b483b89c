"""Which row is the header, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from questionbank.content.draft import LETTERS

from .grid import Grid, Row
from .languages import SECOND, language_in

OPTION_LETTERS = LETTERS[:8]
_HINDI_LETTERS = "कखगघङचछज"
_URDU_LETTERS = ("الف", "ب", "ج", "د", "ہ", "و", "ز", "ح")
HEADER_WITHIN = 40  # rows
# Each field's name on screen, and its usual headings without case, spaces or punctuation; the likeliest first.
_FIELDS = {
    "question_text": (
        "Question",
        r"(?:question|ques|q|mcq|item)(?:text|stem|statement|body|content|description)|stem|prompt|سوال|سوالات|प्रश्न",
        r"questions?(?:english|en|urdu|hindi)?|mcqs?|ques",
        r"q|text|statement|problem|item|questiontitle|title",
    ),
    **{
        f"option_{letter}": (
            f"Option {letter}",
            rf"(?:option|opt|op|choice|alternative|answeroption|answerchoice)s?[{letter.lower()}{n}](?:text)?",
            rf"[{letter.lower()}{n}]|(?:answer|ans){letter.lower()}" + ("|الف", "|ب", "|ج", "|د", *[""] * 4)[n - 1],
            rf"(?:answer|ans){n}",
            rf"(?:विकल्प|آپشن|انتخاب)(?:[{letter.lower()}{n}]|{_HINDI_LETTERS[n - 1]}|{_URDU_LETTERS[n - 1]})",
        )
        for n, letter in enumerate(OPTION_LETTERS, 1)
    },
    "options": ("All the options", r"options|choices|alternatives|answeroptions"),
    "key": (
        "Right answer",
        r"(?:revised|final|updated|corrected)(?:answer|ans|key|answerkey)",
        r"(?:correct|right)(?:option|opt|choice|letter)(?:letter|number|no|index)?|answer(?:key|letter|index|number)",
        r"(?:correct|right)(?:answers?|ans)?(?:[a-e1-5]{2,5}|number|index|s)?|key|cop|(?:درست|صحیح)?جواب|(?:सही)?उत्तर",
        r"answers?|ans|answer(?:[a-e]{2,5}|1)",
    ),
    "second_key": ("A second right answer", r"(?:correct)?answer2"),
    "accepted": ("Short answers, one on each line", r"acceptedanswers?"),
    "pairs": ("Pairs to match", r"pairs"),
    "answer_text": (
        "Explanation or model answer",
        r"(?:answer)?explanations?|solutions?|modelanswer|answertext|rationale|وضاحت|व्याख्या|हल",
        r"(?:general)?feedback|reason|exp|hint",
    ),
    "passage": ("Passage", r"passage|comprehension|context|paragraph|directions"),
    "picture": ("Name of a picture", r"(?:question)?(?:image|picture|figure|diagram)s?(?:url|link|path|file|name)?"),
    "question_format": ("Type", r"(?:question)?(?:format|type)|qtype"),
    "marks": ("Marks", r"(?:max|default|total)?(?:marks?|points?)|score|defaultgrade|weightage"),
    "subject": ("Subject", r"subject(?:name)?|مضمون|विषय"),
    "class": ("Class", r"class|grade|standard|std"),
    "year": ("Year", r"(?:exam)?year"),
    "chapter": ("Chapter", r"chapter(?:name|title)?", r"unit|lesson"),
    "topics": ("Topics", r"topics?(?:name)?", r"category|subtopic"),
    "difficulty": ("Difficulty", r"difficulty(?:level)?", r"level"),
    "bloom_level": ("Bloom level", r"blooms?(?:level|taxonomy)?|cognitivelevel"),
    "labels": ("Labels", r"labels?|tags?"),
    "section": ("Section", r"section"),
    "number": ("Number", r"(?:question|ques|q|s|sr|sl|serial)?(?:no|num|number)|sr|sn|نمبر(?:شمار)?"),
    "id": ("Id", r"(?:question|q)?id"),
}
_NUMBERED_OPTION = re.compile(r"^(option|opt|op|choice|answer)([0-7])$")
_ASSERTION, _STATEMENT = re.compile("assertiona?"), re.compile("statement(?:[1-5]|i{1,3}|iv|[a-d])")
_WRONG = re.compile(r"(?:wrong|incorrect|distract[oe]r)(?:answer|option|choice)?s?\d?")
LABELS = {name: entry[0] for name, entry in _FIELDS.items()} | {
    "wrong": "A wrong option",
    "assertion": "Assertion",
    "reason": "Its reason",
    "statement": "A statement",
    "key_again": "The right answer again",
}
TRANSLATED = "translated_"
_TRANSLATABLE = (
    "question_text",
    *(f"option_{x}" for x in OPTION_LETTERS),
    "key",
    "accepted",
    "pairs",
    "answer_text",
    "passage",
)
LABELS |= {TRANSLATED + name: f"{LABELS[name]}, in the {SECOND}" for name in _TRANSLATABLE}


@dataclass(frozen=True)
class Columns:
    header: int  # its row's number; 0 when there is none
    fields: tuple[str, ...]  # blank for a column that is left out
    is_guessed: bool = False


def plain_heading(heading: str) -> str:
    return re.sub(r"[\s\-_.:/#*?()\[\]'’,]", "", re.sub(r"\([^()]{4,}\)", "", heading).casefold())


def fields_of(headings: Sequence[str]) -> tuple[str, ...]:
    """Where two languages each have a column of questions, English or else the earlier one is the first."""
    named = [language_in(heading[:80]) for heading in headings]
    by_language = (
        {
            language: _fields_of([words if own == language else "" for own, words in named])
            for language in dict.fromkeys(language for language, _ in named)
        }
        if any(language != "en" for language, _ in named)
        else {}
    )
    languages = sorted(
        (own for own, fields in by_language.items() if "question_text" in fields), key=lambda own: own != "en"
    )
    if len(languages) < 2:
        return _fields_of(headings)
    seconds = [field if field in _TRANSLATABLE else "" for field in by_language[languages[1]]]
    firsts = _fields_of(
        ["" if second or own in languages[2:] else words for second, (own, words) in zip(seconds, named, strict=True)]
    )
    return tuple(TRANSLATED + second if second else first for first, second in zip(firsts, seconds, strict=True))


def _fields_of(headings: Sequence[str]) -> tuple[str, ...]:
    names = [plain_heading(heading[:80]) for heading in headings]
    if counts_from_zero(headings):
        names = [_NUMBERED_OPTION.sub(lambda found: f"{found[1]}{int(found[2]) + 1}", name) for name in names]
    has_assertion = any(map(_ASSERTION.fullmatch, names))
    fields = [_repeatable_field(name, has_assertion) for name in names]
    for field, (_, *patterns) in _FIELDS.items():
        found = (i for p in patterns for i, name in enumerate(names) if not fields[i] and re.fullmatch(p, name))
        skips_a_letter = (
            field.startswith("option_") and field > "option_A" and f"option_{chr(ord(field[-1]) - 1)}" not in fields
        )
        if not skips_a_letter and (index := next(found, None)) is not None:
            fields[index] = field
    if "option_A" in fields and "option_B" not in fields and names[fields.index("option_A")] == "answer1":
        fields[fields.index("option_A")] = "" if "key" in fields else "key"
    if "assertion" in fields and "question_text" not in fields:
        fields[fields.index("assertion")] = "question_text"
    spare = (
        i for i, name in enumerate(names) if not fields[i] and any(re.fullmatch(p, name) for p in _FIELDS["key"][1:])
    )
    if (index := next(spare, None)) is not None:
        fields[index] = "key_again"
    return tuple(fields)


def counts_from_zero(headings: Sequence[str]) -> bool:
    return any((found := _NUMBERED_OPTION.match(plain_heading(own[:80]))) and found[2] == "0" for own in headings)


def _repeatable_field(name: str, has_assertion: bool) -> str:
    if _WRONG.fullmatch(name):
        return "wrong"
    if has_assertion and re.fullmatch("reasonr?", name):
        return "reason"
    return "assertion" if _ASSERTION.fullmatch(name) else "statement" if _STATEMENT.fullmatch(name) else ""


def _fields_in(grid: Grid, row: Row) -> tuple[str, ...]:
    """A hidden column gives only what no visible one does."""
    headings = [cell.text for cell in row.cells[:200]]
    everything = fields_of(headings)
    if not grid.hidden_columns:
        return everything
    visible = fields_of(["" if index in grid.hidden_columns else text for index, text in enumerate(headings)])
    return tuple(
        other if index in grid.hidden_columns and other not in (*visible, "key_again") else own
        for index, (own, other) in enumerate(zip(visible, everything, strict=True))
    )


def find_columns(grid: Grid) -> Columns | None:
    rows = [(row.number, _fields_in(grid, row)) for row in grid.rows[:HEADER_WITHIN]]
    headers = [(sum(map(bool, fields)), -number, fields) for number, fields in rows if "question_text" in fields]
    if headers and (max(headers)[0] > 1 or max(len(row.cells) for row in grid.rows) == 1):
        return Columns(-max(headers)[1], max(headers)[2])
    return _guessed(grid)


def _guessed(grid: Grid) -> Columns | None:
    """With no header: perhaps a number, the question, four or five options, and the key."""
    rows = [[cell.text for cell in row.cells] for row in grid.rows[:200]]
    width = max(map(len, rows), default=0)
    first = int(all(row[0].isdigit() for row in rows))
    keys = [row[-1] for row in rows if len(row) == width]
    has_keys = 2 * sum(bool(re.fullmatch(r"\(?[A-Ea-e1-5]\)?", key)) for key in keys) >= len(keys)
    options = width - first - 1 - has_keys
    if options not in (4, 5) or (not has_keys and options == 5):
        return None
    fields = (
        *(["number"] if first else []),
        "question_text",
        *(f"option_{x}" for x in LETTERS[:options]),
        *(["key"] if has_keys else []),
    )
    return Columns(0, fields, is_guessed=True)
