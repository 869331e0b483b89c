"""Text that is no part of a question: adverts, bits of an app's screen, a paper's directions."""

import re

_ADVERTS = (
    r"\b(?:download|install|get) (?:the |our )?(?:\w+ )?app (?:now|today|for|from|on)\b[^\n]*",
    r"\b(?:join|follow|subscribe(?: to)?|like) (?:us|our) (?:on )?(?:telegram|whatsapp|youtube|facebook|channel)[^\n]*",
    r"\b(?:for more\b[^\n]{0,60}\bvisit|visit (?:us|our (?:web)?site))\b[^\n]*",
    r"\b(?:t\.me|wa\.me|bit\.ly)/\S+",
    r"\bscanned (?:with|by) \w*scanner\b",
    r"^(?:https?://)?www\.\S+(?: +\d+)?$(?=\n)|(?<=\n)(?:https?://)?www\.\S+(?: +\d+)?$",  # alone, an option may be one
)
_APPS = (
    r"\b(?:mark(?:ed)? for review|save (?:&|and) next|clear response)\b",
    r"^(?:(?:show|view|hide) (?:answer|solution|explanation)|report (?:an? )?(?:error|question)|next question)$",
    r"\btime (?:left|remaining):? *\d+:\d\d(?::\d\d)?",
    r"^question \d+ of \d+$",
)
_DIRECTIONS = (
    r"\b(?:go on to the next page|all questions are compulsory|this question paper (?:contains|consists of))\b[^\n]*",
    r"^(?:general instructions:?|page \d+ of \d+|\[? *(?:turn over|p\.t\.o\.?) *\]?|space for rough work)$",
)
_RESIDUE = re.compile("|".join((*_ADVERTS, *_APPS, *_DIRECTIONS)), re.IGNORECASE | re.MULTILINE)
_CJK = re.compile(r"[\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af]+")


def residue_in(text: str, *, english_only: bool = False) -> list[str]:
    return [found[0] for found in _RESIDUE.finditer(text)] + (_CJK.findall(text) if english_only else [])


def without_residue(text: str) -> str:
    if not _RESIDUE.search(text):
        return text
    return re.sub(r"^\0+(?:\n|$)|[ \t]*\0", "", _RESIDUE.sub("\0", text), flags=re.MULTILINE).strip()
