"""Kruti Dev, and the fonts that share its keyboard, into Unicode.

Such a font draws Hindi over Latin codes, in the order in which the shapes stand: ि before its consonant, र् after it.
"""

import re

KRUTI_FONT = re.compile(r"kruti ?-?dev|devlys", re.IGNORECASE)
_EARLY_I, _LATE_R = "\ua8fe", "\ua8ff"  # stand for those two until they are in their places; no exam uses these signs
_KEYS = (
    "vअ bइ Ãई mउ Åऊ ,ए _ऋ "
    "dक Dक् [ख् xग Xग् ?घ् Äघ ³ङ pच Pच् Nछ tज Tज् >झ ÷झ् Öझ् ¥ञ Vट Bठ Mड <ढ .ण् "
    "rत Rत् Fथ् nद /ध् Ëध् èध् uन Uन् iप Iप् Qफ ¶फ् cब Cब् Hभ् Òभ eम Eम् "
    ";य ¸य् jर yल Yल् Gळ oव Oव् 'श् ‘श् ’श् Üश् \"ष् “ष् ”ष् lस Lस् gह ºह् °ह् "
    "{क्ष् =त्र «त्र् Kज्ञ Jश्र Øक्र çप्र Áप्र Ýफ्र æद्र |द्य }द्व )द्ध íद्द Ìद्द êट्ट Íट्ट ëट्ठ Îट्ठ ìड्ड Ïड्ड ïड्ढ Ôड्ढ "
    "àह्न áह्य âहृ ãह्म äक्त ôक्क Ùत्त् éन्न ™न्न् –दृ —कृ Ñकृ #रु :रू z्र ª्र Ó्य î्य "
    "kा hी qु wू `ृ sे Sै aं ¡ँ %ः Wॅ ‚ॉ ~् +़ Èीं ·ऽ "
    "å० ƒ१ „२ …३ †४ ‡५ ˆ६ ‰७ Š८ ‹९ "
    "A। ], -. &- \\? @/ ¼( ½) ^‘ *’ Þ“ ß” (; ¿{ À} ¾= $+ Œ॰ ñ॰"
)
_LETTERS = str.maketrans(
    {entry[0]: entry[1:] for entry in _KEYS.split()}
    | {"f": _EARLY_I, "Z": _LATE_R, "±": f"{_LATE_R}ं", "Ê": f"ी{_LATE_R}", "Ç": f"{_EARLY_I}ं", "¯": f"{_EARLY_I}ं"}
    | {"Æ": f"{_EARLY_I}{_LATE_R}", "É": f"{_EARLY_I}{_LATE_R}ं"}
)
_CLUSTER = "(?:[क-ह]़?्)*[क-ह]़?"
_SIGNS = "[ा-ौँं]"
_STEPS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("़्", "़्"),
        ("्(्र)ा", r"\1"),
        ("्ा", ""),  # a half letter and the upright stroke make the whole letter
        (f"({_SIGNS}+)(़|्र)", r"\2\1"),
        (f"इ{_LATE_R}", "ई"),
        (f"{_EARLY_I}({_LATE_R}?ं?)({_CLUSTER})", r"\2ि\1"),
        (f"({_CLUSTER}{_SIGNS}*){_LATE_R}", r"र्\1"),
        ("([ँं])([ा-ौ]+)", r"\2\1"),
        ("ाे", "ो"),
        ("ाै", "ौ"),
        ("ाॅ", "ॉ"),
        ("अा", "आ"),
        ("अो", "ओ"),
        ("अौ", "औ"),
        ("अॉ", "ऑ"),
        ("एे", "ऐ"),
        ("(?<![\u0900-\u097f])ः", ":"),
        (_EARLY_I, "ि"),
        (_LATE_R, "र्"),
    )
)


def kruti_letters(typed: str) -> str:
    """The first step, for one run of the font. A word may be split among several runs."""
    return typed.translate(_LETTERS)


def in_unicode_order(text: str) -> str:
    """The second step, for whole words. Text that is right already stays as it is."""
    for pattern, replacement in () if text.isascii() else _STEPS:
        text = pattern.sub(replacement, text)
    return text
