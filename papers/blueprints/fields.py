"""Typed values out of JSON that people wrote. A bad value is noted with its field, and reading goes on."""

import json
import math
from dataclasses import dataclass
from typing import Any

from questionbank.base.decoding import read_text, strict_json
from questionbank.base.errors import UnusableInput

MAX_FILE_BYTES = 1_000_000
MAX_TEXT = 200


@dataclass(frozen=True)
class Problem:
    field: str
    message: str  # says what is wrong and how to mend it
    check: str = ""  # the policy's check that it fails; blank for what no policy can allow

    def __str__(self) -> str:
        return f"{self.check}: {self.field}: {self.message}" if self.check else f"{self.field}: {self.message}"


class Fields:
    def __init__(self, data: Any, path: str, problems: list[Problem]) -> None:
        self.path, self.problems = path, problems
        if data is not None and not isinstance(data, dict):
            problems.append(Problem(path or "file", "must be an object with named fields, in { }."))
        items = data.items() if isinstance(data, dict) else ()
        self.data = {str(key).strip().lower(): value for key, value in items if value is not None and value != ""}

    def name(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key

    def note(self, key: str, message: str, check: str = "") -> None:
        self.problems.append(Problem(self.name(key), message, check))

    def child(self, key: str) -> "Fields":
        return Fields(self.data.get(key), self.name(key), self.problems)

    def children(self, key: str) -> list["Fields"]:
        values = self.data.get(key, [])
        if not isinstance(values, list):
            self.note(key, "must be a list, in [ ].")
            return []
        return [Fields(value, f"{self.name(key)}[{index}]", self.problems) for index, value in enumerate(values)]

    def text(self, key: str, *, required: bool = False, limit: int = MAX_TEXT) -> str:
        value = self.data.get(key, "")
        if isinstance(value, dict | list | bool):
            self.note(key, "must be text.")
            return ""
        text = tidy(str(value))
        if required and not text:
            self.note(key, "is missing. Fill it in.")
        if len(text) > limit:
            self.note(key, f"is too long. Keep it to {limit} characters.")
        return text[:limit]

    def number(self, key: str, low: float, high: float, *, step: float = 0, required: bool = False) -> float | None:
        if key not in self.data:
            if required:
                self.note(key, f"is missing. Give a number from {low:g} to {high:g}.")
            return None
        value = self.data[key]
        try:
            number = math.nan if isinstance(value, bool) else float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if low <= number <= high and not (step and number % step):
            return number
        kind = {0: "a number", 1: "a whole number"}.get(int(step) if step != 0.5 else -1, "a whole or half number")
        self.note(key, f"is {str(value)[:40]}. Give {kind} from {low:g} to {high:g}.")
        return None

    def whole(self, key: str, low: int, high: int, *, required: bool = False) -> int | None:
        number = self.number(key, low, high, step=1, required=required)
        return None if number is None else int(number)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.data.get(key, default)
        return value.strip().lower() not in ("false", "no", "0") if isinstance(value, str) else bool(value)

    def names(self, key: str, check: str = "") -> tuple[str, ...]:
        return self.names_in(self.data.get(key, []), key, check)

    def names_in(self, values: Any, key: str, check: str = "") -> tuple[str, ...]:
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            self.note(key, 'must be a list of names, as in ["First", "Second"].', check)
            return ()
        return tuple(dict.fromkeys(name for value in values if (name := tidy(value)[:MAX_TEXT])))


def tidy(text: str) -> str:
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace() or c in "\u200c\u200d").split())


def load_json(data: bytes, name: str) -> dict[str, Any]:
    """The object in a JSON file, however an editor encoded it."""
    if len(data) > MAX_FILE_BYTES:
        raise UnusableInput(f"{name} is over 1 MB, which is too large for a paper pattern. Check the file.")
    text = strict_json(read_text(name, data))
    if not text.strip():
        raise UnusableInput(f"{name} is empty.")
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise UnusableInput(f"{name} is not valid JSON: {error.msg} at {place}.") from None
    except (RecursionError, ValueError):
        raise UnusableInput(f"{name} is nested too deeply, or holds a number too long to read.") from None
    if not isinstance(value, dict):
        raise UnusableInput(f"{name} must hold one JSON object, in {{ }}.")
    return value
