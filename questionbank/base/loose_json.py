r"""JSON as models and people write it: often with the one backslash of LaTeX, where JSON needs two.

`\sqrt` is then no JSON at all, and `\frac` is a form feed followed by "rac".
"""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

_ESCAPE = re.compile(r'(\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4}))|\\')
_LETTER_OF = {"\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t"}
_SWALLOWED = re.compile(r"([\b\f\n\r\t])([a-zA-Z]+)")
# Line breaks and tabs may be meant, so after them only these are taken for commands.
_COMMAND = re.compile(
    r"nabla|neq|newline|ngeq?|nleq?|nmid|notin|nparallel"
    r"|rangle|rbrace|rceil|rfloor|rho|right[a-z]*|rvert"
    r"|tanh?|tau|text[a-z]*|tfrac|therefore|theta|tilde|times|triangle[a-z]*"
)
_COMMAND_IN_MATHS = ("ne", "neg", "ni", "not", "nu", "rm", "to", "top")  # "u = 5 m/s" may well start a line
_loads = partial(json.loads, strict=False)


def read_json(text: str, loads: Callable[[str], Any] = _loads) -> Any:
    if "\\" not in text:
        return loads(text)
    return _mended(loads(_ESCAPE.sub(lambda found: found[1] or "\\\\", text)))


def _mended(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _mended(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_mended(item) for item in value]
    is_prose = isinstance(value, str) and "```" not in value  # code may well have a tab before "extern"
    return _SWALLOWED.sub(_command, value) if is_prose else value


def _command(found: re.Match[str]) -> str:
    name, before = _LETTER_OF[found[1]] + found[2], found.string[: found.start()]
    in_maths = len(re.findall(r"\$+", before)) % 2 == 1 or before.count("\\(") > before.count("\\)")
    if found[1] in "\b\f" or _COMMAND.fullmatch(name) or (in_maths and name in _COMMAND_IN_MATHS):
        return f"\\{name}"
    return found[0]
