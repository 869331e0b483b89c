"""A quick check of a formula's structure. Typesetting each one would take longer than all other checks together."""

import re

_TOKEN = re.compile(r"\\(?:begin|end)\s*\{[^{}]*\}|\\[A-Za-z]+|\\.|\S", re.DOTALL)
_ARGUMENTS = {
    **dict.fromkeys((r"\frac", r"\dfrac", r"\tfrac", r"\binom", r"\overset", r"\underset"), 2),
    **dict.fromkeys((r"\sqrt", r"\text", r"\mathrm", r"\mathbf", r"\overline", r"\vec", r"\hat", r"\bar", "^", "_"), 1),
}


def formula_fault(latex: str) -> str | None:
    """What is wrong with the formula, in a teacher's words, or None."""
    tokens = _TOKEN.findall(latex)
    open_groups: list[tuple[str, int]] = []
    ends: dict[int, int] = {}
    for index, token in enumerate(tokens):
        if token in ("{", r"\left") or token.startswith(r"\begin"):
            open_groups.append((token.replace(" ", ""), index))
        elif token in ("}", r"\right") or token.startswith(r"\end"):
            opener = {"}": "{", r"\right": r"\left"}.get(token) or token.replace(" ", "").replace("end", "begin", 1)
            if not open_groups or open_groups[-1][0] != opener:
                return "a bracket closes that was never opened"
            ends[open_groups.pop()[1]] = index
    if open_groups:
        return "a bracket is never closed"
    if tokens and tokens[-1] == "\\":
        return "it breaks off"
    for index, token in enumerate(tokens):
        after = index + 1
        for _ in range(_ARGUMENTS.get(token, 0)):
            if after >= len(tokens) or tokens[after] in ("}", "^", "_", "&"):
                return "a part of a fraction, root, power or index is missing"
            after = ends.get(after, after) + 1
        if token in ("^", "_") and tokens[after : after + 1] == [token]:
            return "it has two powers or indices in a row"
    return None
