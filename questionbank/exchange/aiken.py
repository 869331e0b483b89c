"""Aiken, and any text like it: a question with no number, lettered options, and a line with the answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from questionbank.content.draft import LETTERS, Content, Draft, Finding, Origin, Reading

from . import lms
from .keys import letter_in, names_several

LONGEST_EXPLANATION = 40  # lines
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
    for block, found in zip(blocks, numbers, strict=True):
        origin = Origin(name, place=f"line {block.line}", raw_text="\n".join(block.lines))
        stem, key = "\n".join(block.stem), block.key or ""
        if are_numbered and found:
            origin.number, stem = found[1], stem[found.end() :]
        if names_several(key) and key not in block.options.values():
            lms.note_unsupported(reading, origin.raw_text, origin.place, lms.SEVERAL_KEYS)
            continue
        by_text = [letter for letter, option in block.options.items() if key and option.casefold() == key.casefold()]
        letter = letter_in(key, block.options) or (by_text[0] if len(by_text) == 1 else key)
        draft = Draft(Content(stem, block.options or None, letter or None, block.why), origin)
        if len(block.stem) > 1 and any(_OPTION.match(line) for line in block.stem[1:]):
            draft.findings.append(
                Finding("OPTIONS_DISORDERED", "An option may be inside the question.", field="options")
            )
        reading.drafts.append(draft)
    return reading


def _blocks(text: str) -> list[_Block]:
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    blocks: list[_Block] = []
    for index, (number, line) in enumerate(lines):
        block, letter, key, why = blocks[-1] if blocks else None, _letter(line), _KEY.match(line), _WHY.match(line)
        ahead = [_letter(text) or "=" * bool(_KEY.match(text)) for _, text in lines[index + 1 : index + 3]]
        is_open = block is not None and block.key is None
        last = max(block.options, default="@") if block else "@"
        is_stem = ahead[:1] == ["A"]
        if block and is_open and block.options and key and not is_stem:
            block.key = key[1]
        elif block and why and block.options and not is_stem:
            block.why = f"{block.why}\n{why[1]}".strip()
        elif block and block.why and not is_open and _closes_paragraph(lines, index):
            block.why += f"\n{line}"
        elif block and is_open and letter and not is_stem and 0 < ord(letter) - ord(last) <= 1 + (last > "@"):
            block.options[letter] = _OPTION.sub(r"\3", line, 1)
        elif block and is_open and block.options and ahead[:1] in ([chr(ord(last) + 1)], ["="]) and not letter:
            block.options[last] += f"\n{line}"  # an option that runs on
        elif block and is_open and not block.options:
            block.stem.append(line)
        else:
            blocks.append(block := _Block(number))
            if letter == "A" and not is_stem:
                block.options[letter] = _OPTION.sub(r"\3", line, 1)
            else:
                block.stem.append(line)
        block.lines.append(line)
    return blocks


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
        lines = [content.text, *(f"{x}. {text}" for x, text in zip(LETTERS, options.values(), strict=False))]
        key = LETTERS[list(options).index(content.key or "")]
        blocks.append("\n".join([*(" ".join(line.split()) for line in lines), f"ANSWER: {key}\n"]))
    return "\n".join(blocks).encode()
