"""Aiken, and any text like it: a question with no number, lettered options, and a line with the answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from questionbank.content import codes, markup
from questionbank.content.draft import LETTERS, Content, Draft, Finding, Origin, Reading

from . import lms
from .keys import letter_in, names_several

LONGEST_EXPLANATION = 40  # lines
_JOINER = "\u2060"  # it has no width
_OPTION = re.compile(r"(?:\(([A-Za-z])\)|([A-Za-z])\s?[).:])\s*(.*)")
_KEY = re.compile(r"(?:correct\s+)?(?:ans(?:wer)?|option|key)\s*[:.\-–=]+\s*(.*)", re.IGNORECASE)
_WHY = re.compile(r"(?:explanation|solution|feedback)\s*[:\-]\s*(.*)", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:Q\.?\s*)?(\d{1,5})[.)]\s+(?=\S)")


@dataclass
class _Block:
    line: int
    lines: list[str] = field(default_factory=list)
    stem: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    key: str | None = None
    why: str = ""


def is_aiken(text: str) -> bool:
    """Strictly so: each key is "ANSWER: B", under options that have a line each."""
    lines = [line.strip() for line in text[:100_000].split("\n") if line.strip()]
    keys = [index for index, line in enumerate(lines) if re.fullmatch(r"ANSWER: *[A-Z]", line)]
    under_option = sum(bool(re.match(r"[B-Z][).]", lines[index - 1])) for index in keys)
    return 2 * under_option > len(keys) and 3 * len(keys) > sum(bool(re.match(r"A[).]", line)) for line in lines)


def read(name: str, text: str) -> Reading:
    reading, blocks = Reading(), _blocks(text)
    numbers = [_NUMBERED.match(block.stem[0]) if block.stem else None for block in blocks]
    are_numbered = all(numbers) and [int(found[1]) for found in numbers if found][:2] in ([1], [1, 2])
    for block, number in zip(blocks, numbers, strict=True):
        origin = Origin(name, place=f"line {block.line}", raw_text="\n".join(block.lines))
        stem, key = "\n".join(block.stem).removeprefix(_JOINER), block.key or ""
        if are_numbered and number:
            origin.number, stem = number[1], stem[number.end() :]
        if names_several(key) and key not in block.options.values():
            lms.note_unsupported(reading, origin.raw_text, origin.place, lms.SEVERAL_KEYS)
        else:
            reading.drafts.append(_draft(block, stem, origin))
    return reading


def _draft(block: _Block, stem: str, origin: Origin) -> Draft:
    key = block.key or ""
    by_text = [letter for letter, option in block.options.items() if key and option.casefold() == key.casefold()]
    letter = letter_in(key, block.options) or (by_text[0] if len(by_text) == 1 else key)
    draft = Draft(Content(stem, options=block.options or None, key=letter or None, answer_text=block.why), origin)
    if any(_OPTION.match(line) for line in block.stem[1:]):
        draft.findings.append(
            Finding(codes.OPTIONS_DISORDERED, "An option may be inside the question.", field="options")
        )
    return draft


def _blocks(text: str) -> list[_Block]:
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    blocks: list[_Block] = []
    for index, (number, line) in enumerate(lines):
        following = lines[index + 1][1] if index + 1 < len(lines) else ""
        is_stem = _letter(following) == "A"  # however much it looks like an option or a key
        is_taken = bool(blocks) and (
            (not is_stem and _take_labelled(blocks[-1], line)) or _take_running_on(blocks[-1], lines, index, following)
        )
        if not is_taken:
            blocks.append(_Block(number))
            if _letter(line) == "A" and not is_stem:
                blocks[-1].options["A"] = _without_label(line)
            else:
                blocks[-1].stem.append(line)
        blocks[-1].lines.append(line)
    return blocks


def _take_labelled(block: _Block, line: str) -> bool:
    """Adds the line if it is the block's key, its explanation or its next option. Says whether it was."""
    is_open = block.key is None
    if is_open and block.options and (key := _KEY.match(line)):
        block.key = key[1]
    elif block.options and (why := _WHY.match(line)):
        block.why = f"{block.why}\n{why[1]}".strip()
    elif is_open and _letter(line) in _next_letters(block):
        block.options[_letter(line)] = _without_label(line)
    else:
        return False
    return True


def _take_running_on(block: _Block, lines: list[tuple[int, str]], index: int, following: str) -> bool:
    """Adds the line if it continues the block's explanation, last option or stem. Says whether it did."""
    line = lines[index][1]
    if block.key is not None:
        if not (block.why and _closes_paragraph(lines, index)):
            return False
        block.why += f"\n{line}"
    elif block.options:
        goes_on = _letter(following) == _next_letters(block)[0] if _letter(following) else _KEY.match(following)
        if _letter(line) or not goes_on:
            return False
        block.options[max(block.options)] += f"\n{line}"
    else:
        block.stem.append(line)
    return True


def _next_letters(block: _Block) -> list[str]:
    """After the first option, one letter may be skipped."""
    if not block.options:
        return ["A"]
    last = ord(max(block.options))
    return [chr(last + 1), chr(last + 2)]


def _without_label(line: str) -> str:
    return _OPTION.sub(r"\3", line, 1)


def _closes_paragraph(lines: list[tuple[int, str]], index: int) -> bool:
    """Whether the line follows the last directly, and a blank line comes before any option does."""
    for (above, _), (number, line) in pairwise(lines[index - 1 : index + LONGEST_EXPLANATION]):
        if number > above + 1:
            return number > lines[index][0] and not _letter(line)
        if _letter(line):
            return False
    return index + LONGEST_EXPLANATION >= len(lines)


def _letter(line: str) -> str:
    return (found[1] or found[2]).upper() if (found := _OPTION.match(line)) else ""


def write(drafts: Sequence[Draft]) -> bytes:
    blocks = []
    for content in (draft.content for draft in drafts):
        options = content.options or {}
        stem = _for_moodle(content.text).strip()
        lines = [_JOINER + stem if re.match(r"[A-Z][).]|ANSWER:", stem) else stem]  # "E. coli" would be an option
        lines += [f"{x}. {_for_moodle(text)}" for x, text in zip(LETTERS, options.values(), strict=False)]
        key = LETTERS[list(options).index(content.key or "")]
        blocks.append("\n".join([*(" ".join(line.split()) for line in lines), f"ANSWER: {key}\n"]))
    return "\n".join(blocks).encode()


def _for_moodle(text: str) -> str:
    """Moodle takes Aiken as plain text, and renders only the formulas between \\( and \\)."""
    inlines = markup.parse_inline(text)
    return "".join(rf"\({own.latex}\)" if isinstance(own, markup.Maths) else markup.prose([own]) for own in inlines)
