"""The types of defect, each with its remedy, and how far its repair may reach."""

from dataclasses import dataclass, replace

from questionbank.content.draft import Content

from .answers import blind_hash, explanation_of, key_of
from .exhibits import REDRAWN
from .residue import without_residue

SOURCE, KEY, OURS, HARMLESS = "source", "key", "conversion", "harmless"


@dataclass(frozen=True)
class DefectType:
    name: str
    remedy: str
    fault_of: str


TYPES = {
    "SOURCE_EXHIBIT_OMISSION": DefectType(
        "The original page has no figure",
        "Redraw it if a reliable source shows it. It will be marked as redrawn.",
        SOURCE,
    ),
    "SOURCE_WRONG_EXHIBIT": DefectType(
        "The figure belongs to another question", "Find the right one, or block the question.", SOURCE
    ),
    "SOURCE_RENDERING": DefectType(
        "The original lost a label, fill or bar", "Mend it if there is no doubt what was meant.", SOURCE
    ),
    "OCR": DefectType("We misread a sound page", "Retype it.", OURS),
    "ASSEMBLY": DefectType("We joined or repeated blocks", "Split or merge it beside its page.", OURS),
    "TRANSLATION": DefectType("A translation changed the meaning", "Mend it from the original.", SOURCE),
    "KEY": DefectType("A proof shows another answer", "Change the key everywhere.", KEY),
    "EXPLANATION": DefectType("Right key, wrong reasoning", "Write a new explanation.", KEY),
    "UI_RESIDUE": DefectType("Bits of an app's screen were captured", "Strip them. The raw text keeps them.", OURS),
    "NONBLOCKING_ANOMALY": DefectType("A flaw that cannot change the answer", "Note it, and leave it.", HARMLESS),
}


def proposed(code: str, content: Content, final_answer: str = "") -> Content:
    """The remedy as far as it can be applied without a person."""
    if code == "UI_RESIDUE":
        return content.mapped(without_residue)
    if code == "KEY" and final_answer in (content.options or {}):
        return replace(content, key=final_answer)
    if code == "KEY" and final_answer and content.format.is_short_form and not content.pairs:
        return replace(content, key=None, accepted=[final_answer])
    return content


def overreach(code: str, before: Content, after: Content) -> str:
    """Why this change is not a repair of that type, or blank."""
    if before == after:
        return "Nothing was changed."
    if TYPES[code].fault_of == KEY and blind_hash(before) != blind_hash(after):
        return "This repair may change only the answer and its explanation. Record another defect for the question."
    if code == "EXPLANATION" and (key_of(before) != key_of(after) or not explanation_of(after)):
        return "Write a new explanation, and leave the key as it is."
    if code == "SOURCE_EXHIBIT_OMISSION" and not _new_pictures(before, after):
        return "Add the redrawn figure with the Picture button."
    return ""


def marked(code: str, before: Content, after: Content) -> Content:
    """A picture that the source lacked, or had faulty, says that it was redrawn."""
    if code not in ("SOURCE_EXHIBIT_OMISSION", "SOURCE_RENDERING"):
        return after
    new = _new_pictures(before, after)
    return replace(after, figures=[replace(f, type=REDRAWN) if f.sha256 in new else f for f in after.figures])


def _new_pictures(before: Content, after: Content) -> set[str]:
    return {figure.sha256 for figure in after.figures} - {figure.sha256 for figure in before.figures}
