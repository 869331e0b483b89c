"""Tells a question's options from its sub-parts, which are labelled alike."""

import re

from ..types import Line, joined
from ..wording import TASK
from .options import Options, count_option_sets, find_options
from .parts import LONG_PASSAGE, find_parts, is_or, label_of

_SETS_TASKS = re.compile(
    r"(?:^|[.:] )(?:answer|attempt|analy[sz]e|arrange|balance|change|classify|complete|convert|correct|define|describe"
    r"|discuss|differentiate|distinguish|do|draw|evaluate|"
    r"expand|explain|express|find|factori[sz]e|fill|give|justify|match|name|rewrite|simplify|solve|state|translate|use|write)"
    r"\b[^.?]{0,60}(?:\b(?:following|these|any \w+|each|reasons?|notes?|blanks)\b|:\s*$)",
    re.IGNORECASE,
)
_CHOOSES = re.compile(r"\b(?:which|choose|select|codes?)\b", re.IGNORECASE)
_FOR_EACH = re.compile(r"\b(?:each|following pairs|in each case)\b|^which of the following are\b", re.IGNORECASE)


def own_options(lines: list[Line], marks: float | None, case_study: bool, *, expected: bool = False) -> Options | None:
    """`expected` says that a key, the directions or the question before lead one to expect a choice."""
    options = find_options(lines)
    if options is None and marks in (None, 1):
        options = find_options(lines, roman=True)
        if options and not _are_roman_options(options, expected):
            return None
    if options is None:
        return _unlabelled(lines)
    if count_option_sets(lines, options.family) > 1 and _has_parts_with_options(options):
        return None
    if any(map(label_of, options.stem)) and sum(bool(label_of(line)) for line in options.after) > 1:
        return None  # they are the options of one part among others
    return options if _is_choice(options, marks, case_study, expected, any(map(is_or, lines))) else None


def _unlabelled(lines: list[Line]) -> Options | None:
    """A young child's paper asks "Which …?" above four words set apart, with no letters."""
    asked = next((index + 1 for index, line in enumerate(lines[:2]) if line.text.endswith("?")), 0)
    cells = [cell for line in lines[asked:] for row in line.rows or [line.cells()] for cell in row if cell.text]
    is_set_apart = len([line for line in lines[asked:] if not line.is_blank]) <= 2
    if not asked or len(cells) != 4 or not is_set_apart or not re.match(r"(?i)wh(?:ich|at)\b", lines[0].text):
        return None
    if any(len(cell.text.split()) > 3 or label_of(cell) or "___" in cell.text for cell in cells):
        return None
    return Options(
        lines[:asked] + [line.margin_only() for line in lines[asked:]], [[cell] for cell in cells], family="none"
    )


def _are_roman_options(options: Options, expected: bool) -> bool:
    """(i) to (iv) are more often a question's parts, so the stem must leave something to be chosen."""
    stem = joined(options.stem).text.strip()
    if len(options.items) != 4 or not stem or _FOR_EACH.search(stem):
        return False
    if expected:
        return True
    commands = TASK.match(stem) and not re.match(r"(?i)wh|how", stem)
    return not commands and not _SETS_TASKS.search(stem) and not options.after


def _has_parts_with_options(options: Options) -> bool:
    """Whether the options found are only those of the question's last part."""
    _, parts = find_parts(options.stem)
    return any(find_options(part.lines) for part in parts)


def _is_choice(options: Options, marks: float | None, case_study: bool, expected: bool, has_or: bool) -> bool:
    texts = [joined(item).text for item in options.items]
    tasks = sum(bool(TASK.match(text) and len(text.split()) > 3) or text.endswith("?") for text in texts)
    stem = " ".join(line.text for line in options.stem)
    commands = bool(TASK.match(re.sub(r"^(?i:wh\w+|how)", "", stem)))
    if marks != 1 and len(options.stem) < 3 and _is_exercise(stem, texts):
        return False
    if options.family == "digit stop" and (tasks or (marks or 1) > 1 or options.after):
        return False
    if not stem.strip() and not any(line.rows for line in options.stem) and (tasks or len(texts) < 4):
        return False
    if (marks or 1) > 1 and any(TASK.match(line.text) for line in options.after):
        return False  # a list of data, and then what is to be done with it
    if marks is not None and marks <= 1:
        return len(texts) > 2 or not tasks
    full = len(texts) in (4, 5) and not (has_or or _SETS_TASKS.search(stem) or any(t.endswith("?") for t in texts))
    if expected and full and tasks < len(texts):
        return True
    if expected and len(texts) == 4 and not has_or and _CHOOSES.search(stem):
        return True  # one question is to be chosen among four
    if full and not tasks and stem.rstrip().endswith("?") and not re.search(r"(?i)\bwhy\b|each|\bare\b", stem[-90:]):
        return True
    if full and ("?" in stem or stem.endswith("=")) and all(re.fullmatch(r"[\d.,/ ]+", text) for text in texts):
        return True  # bare numbers set no task
    if marks is not None:
        return full and marks <= 4 and not (tasks or case_study or commands)
    if commands and _SETS_TASKS.search(stem) and not _CHOOSES.search(stem):
        return False
    if len(texts) > 5 or (commands and re.search(r"\beach\b", stem) and not _CHOOSES.search(stem)):
        return False
    if len(texts) < 4 and options.family != "bullet":
        has_exhibits = any(line.rows for item in options.items for line in item) or bool(options.after)
        return not (tasks or commands or has_or or (has_exhibits and len(texts) == 2))
    if tasks > 1 and len(stem) > LONG_PASSAGE:
        return False
    return tasks < len(texts) / 2 or bool(_CHOOSES.search(stem))


def _is_exercise(stem: str, items: list[str]) -> bool:
    """Each item is a blank to fill, a statement to judge or a pair to match."""
    blanks = sum("___" in text and len(text.split()) > 3 for text in items) > len(items) / 2
    named = re.search(r"true (?:or|/) ?false|^match\b", stem, re.IGNORECASE) and _SETS_TASKS.search(stem)
    return bool(blanks or named) and not _CHOOSES.search(stem)
