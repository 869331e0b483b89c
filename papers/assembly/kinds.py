"""What kind of task a question sets, for a slot that asks for a letter or an extract."""

import re

from questionbank.content.draft import Content

KINDS = {
    "letter": r"\b(?:write|draft|compose) (?:an?|your) (?:\w+ )?(?:letter|application|e-?mail)\b|पत्र लिख|خط لکھ",
    "paragraph": r"\banalytical paragraph\b|\b(?:write|compose) an? (?:\w+ )?(?:paragraph|essay|article|story)\b",
    "editing": r"\b(?:identify|spot|find) (?:and correct )?the errors?\b|\bsupply (?:the )?correction\b",
    "extract": r"\bread the (?:following |given )?(?:extracts?|stanzas?|lines)\b|काव्यांश",
    "map work": r"\b(?:outline|political) map\b|\bon the (?:given )?map\b",
}


def kind_of(content: Content) -> str:
    """The kind that it was given or, failing that, the one that its wording shows."""
    if content.kind:
        return content.kind.lower()
    text = content.whole_text.lower()
    return next((kind for kind, pattern in KINDS.items() if re.search(pattern, text)), "")
