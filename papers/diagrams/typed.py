"""A specification's fields as the text of a form: an entry to a line, "name: value", and commas within a value."""

import re
from typing import Annotated, Any, get_args, get_origin


def _shape(annotation: Any) -> tuple[Any, Any]:
    """Its container, if it is one, and the type of what that holds."""
    bare = get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation
    return (get_origin(bare), get_args(bare)[-1]) if get_origin(bare) in (dict, list, tuple) else (None, None)


def takes_lines(annotation: Any) -> bool:
    container, inner = _shape(annotation)
    return container is dict or (container is list and _shape(inner)[0] is not None)


def to_text(value: Any) -> str:
    if isinstance(value, dict):
        return "\n".join(f"{name}: {to_text(entry)}" for name, entry in value.items())
    if isinstance(value, list | tuple):
        return ("\n" if any(isinstance(entry, list | tuple) for entry in value) else ", ").join(map(to_text, value))
    return f"{round(value, 4) + 0:.10g}" if isinstance(value, float) else str(value)


def from_text(annotation: Any, text: str) -> Any:
    """Still text at the leaves, for the specification to check. Raises `ValueError` for a line without its name."""
    container, inner = _shape(annotation)
    if container is None:
        return re.sub(r"^−(?=[\d.]+$)", "-", text.strip())
    separator = r"[\n;]" if takes_lines(annotation) else r"[\n;,]"
    entries = [
        entry.strip()
        for entry in re.split(separator, text.strip().strip("()") if container is tuple else text)
        if entry.strip()
    ]
    if container is not dict:
        return [from_text(inner, entry) for entry in entries]
    pairs = [re.split(r"[:=]", entry, maxsplit=1) for entry in entries]
    if nameless := next((pair[0] for pair in pairs if len(pair) < 2), None):
        raise ValueError(f"“{nameless[:40]}” needs a name, a colon and then its value.")
    return {name.strip(" ∠"): from_text(inner, entry) for name, entry in pairs}
