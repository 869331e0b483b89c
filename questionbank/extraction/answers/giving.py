"""Gives a question its answer: the key, the explanation, each part's own answer, or the pairs of two columns."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from questionbank.content import codes, markup
from questionbank.content.draft import LETTERS, Content, Draft, Finding, Format

from ..structure.answer_lines import read_answer
from ..structure.parts import label_in
from ..structure.typeset import is_wrapped, to_markup
from ..types import LATEX, UNREADABLE, UNSURE, Line, joined
from ..wording import BROKEN_MATHS, OR_LINE, VALUE
from .pairs import pairs_of

GARBLED_ANSWER = Finding(
    codes.ANSWER_UNSURE, "Some maths in the answer was unclear. Compare it with the page.", field="answer_text"
)
SAME_WORDS = 90  # out of 100
_CONCLUSION = re.compile(r"(?i:correct (?:option|answer|choice) is|hence,? option)\W*(?:option\W*)?\(([A-Ea-e])\)")


def is_garbled(lines: Sequence[Line], text: str) -> bool:
    """Whether an answer shows signs of maths that was not read rightly."""
    styles = set(b"".join(line.style for line in lines))
    unsure = any(style & (UNSURE | UNREADABLE) for style in styles) or any(line.doubts for line in lines)
    return unsure or (any(style & LATEX for style in styles) and bool(BROKEN_MATHS.search(text)))


def written_answer(lines: Sequence[Line]) -> str:
    """As markup, with the marks of each step at the end of its paragraph."""
    steps: list[Line] = []
    waiting = ""
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        waiting = "+".join(marks for marks in (waiting, line.marks) if marks)
        if not line.is_blank:
            steps.append(line)
        if waiting and steps and not (following and is_wrapped(steps[-1], following) and line.text[-1:] != "."):
            label = Line.of("[" + waiting.replace("\\frac{1}{2}", "½") + "]")
            if steps[-1].is_prose and not steps[-1].monospaced:
                steps[-1] = replace(joined([steps[-1], replace(label, box=steps[-1].box)]), room=None)
            else:
                steps.append(label)
            waiting = ""
    if sum(bool(line.marks) for line in lines) == 1:
        return to_markup(lines)  # the whole question's marks are no step
    return to_markup(steps)


def give_answer(draft: Draft, key: str | None, text: str, whole_text: str) -> None:
    """`text` follows the letter `key`; `whole_text` holds it, for a question whose parts are lettered."""
    content = draft.content
    if content.options:
        _give_key(draft, key, text)
        return
    content.answer_text = whole_text
    if re.fullmatch(r"\(?[A-Ea-e]\)?", whole_text) and not content.format.is_short_form:
        message = f"The answer is {whole_text}, but no options were found."
        draft.findings.append(Finding(codes.KEY_UNSURE, message, field="key"))
    elif content.parts:
        _share_among_parts(content)
    elif matched := pairs_of(content.text, whole_text):
        content.text, content.pairs = matched
        content.format, content.answer_text = Format.MATCH, ""
    else:
        _accept(content)


def _accept(content: Content) -> None:
    text = content.answer_text
    if VALUE.fullmatch(text) and (content.marks or 1) <= 1 and not content.format.is_short_form:
        content.format = Format.NUMERIC
    if content.format.is_short_form and text and "\n" not in text and len(text) < 60:
        content.accepted = [answer.strip() for answer in text.split(";")]


def _squeezed(text: str) -> str:
    words = markup.plain(text).casefold().replace("−", "-").replace("–", "-")
    return re.sub(r"[\s{}.,]|\\text\w*|\\mathrm", "", words)


def _give_key(draft: Draft, key: str | None, text: str) -> None:
    """Where the answer repeats an option's words, they must agree with its letter."""
    content, options = draft.content, draft.content.options or {}
    first, _, rest = text.partition("\n")
    words = _squeezed(first)
    same = [letter for letter, option in options.items() if words and _squeezed(option) == words]
    if key is None and len(same) == 1:
        key = same[0]
    elif key is None and first in ("1", "2", "3", "4", "5"):
        key = LETTERS[int(first) - 1]
        same = [key]
    concluded = _CONCLUSION.search(markup.plain(text))
    if key and same and key not in same:
        message = f"The answer is given as ({key}), but its words are those of option {same[0]}."
        draft.findings.append(Finding(codes.KEY_UNSURE, message, field="key"))
    elif key and concluded and concluded[1].upper() != key:
        message = f"The answer is given as ({key}), but its explanation concludes ({concluded[1].upper()})."
        draft.findings.append(Finding(codes.KEY_UNSURE, message, field="key"))
    repeats = key in same or (key and fuzz.ratio(words, _squeezed(options.get(key, ""))) > SAME_WORDS)
    content.key, content.answer_text = key, (rest if repeats else text).strip()


def _share_among_parts(content: Content) -> None:
    """Only if the answer names every part in order. Otherwise it stays whole, and nothing is misplaced."""
    shares: list[list[str]] = [[]]
    parts = content.parts
    for line in content.answer_text.split("\n"):
        following = parts[len(shares) - 1] if len(shares) <= len(parts) else None
        label = label_in(line)
        if following and following.alternative and OR_LINE.fullmatch(markup.plain(line)):
            shares.append([])
        elif following and not following.alternative and label and _names(following, label[0]):
            shares.append([line[label[1] :]])
        elif len(shares) > 1 and not any(shares[-1]) and label and _names(parts[len(shares) - 2], label[0]):
            shares[-1].append(line[label[1] :])
        else:
            shares[-1].append(line)
    texts = ["\n".join(share).strip() for share in shares]
    if len(texts) <= len(parts) or not all(texts[1:]) or any(text.count("```") % 2 for text in texts):
        return
    content.answer_text = texts[0]
    for part, text in zip(parts, texts[1:], strict=True):
        first, _, rest = text.partition("\n")
        key, words = read_answer([Line.of(first)])
        if part.options:
            _give_key(Draft(part), key, "\n".join([*(line.text for line in words), rest]).strip())
        else:
            part.answer_text = text


def _names(part: Content, name: str) -> bool:
    label = label_in(f"{part.label} A")
    return label is not None and label[0].lower() == name.lower()
