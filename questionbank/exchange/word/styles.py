"""What a document's styles and automatic lists make of a paragraph or run."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from questionbank.content.draft import LETTERS
from questionbank.content.numerals import HINDI_LABELS, URDU_LABELS
from questionbank.content.render.layout import roman

MAX_CHAIN = 20
_ALPHABETS = dict.fromkeys(("hindiVowels", "hindiConsonants"), (*HINDI_LABELS, "ङ")) | {"arabicAbjad": URDU_LABELS}


def child(element: Any, *path: str) -> Any:
    return None if element is None else element.find("/".join(f"{{*}}{tag}" for tag in path))


def attribute(element: Any, name: str = "val") -> str:
    given = () if element is None else element.attrib.items()
    return next((value for key, value in given if key.rpartition("}")[2] == name), "")


def whole(text: str, otherwise: int = 0) -> int:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else otherwise


class Styles:
    def __init__(self, root: Any) -> None:
        self.by_id = {attribute(style, "styleId"): style for style in root.iterfind("{*}style")}

    def chain(self, style_id: str) -> Iterator[Any]:
        for _ in range(MAX_CHAIN):
            if (style := self.by_id.get(style_id)) is None:
                return
            yield style
            style_id = attribute(child(style, "basedOn"))

    def name_of(self, paragraph: Any) -> str:
        return attribute(child(self.by_id.get(attribute(child(paragraph, "pPr", "pStyle"))), "name"))

    def of_paragraph(self, paragraph: Any) -> list[Any]:
        """Where its properties may be set, the strongest first."""
        return [paragraph, *self.chain(attribute(child(paragraph, "pPr", "pStyle")))]

    def of_run(self, run: Any, paragraph: Any) -> dict[str, Any]:
        holders = [run, *self.chain(attribute(child(run, "rPr", "rStyle"))), *self.of_paragraph(paragraph)[1:]]
        settings = (setting for holder in reversed(holders) for setting in holder.iterfind("{*}rPr/*"))
        return {setting.tag.rpartition("}")[2]: setting for setting in settings}


def is_on(setting: Any) -> bool:
    return setting is not None and attribute(setting) not in ("0", "false", "off", "none")


class Lists:
    """Counts automatic numbers as Word does: lists of one definition share a count unless one restarts it."""

    def __init__(self, root: Any, styles: Styles) -> None:
        self.styles = styles
        self.definitions = {attribute(found, "abstractNumId"): found for found in root.iterfind("{*}abstractNum")}
        self.lists = {attribute(found, "numId"): found for found in root.iterfind("{*}num")}
        self.counts: dict[str, dict[int, int]] = defaultdict(dict)
        self.begun: set[tuple[str, int]] = set()

    def label(self, paragraph: Any) -> str:
        holders = self.styles.of_paragraph(paragraph)
        list_id, depth = (
            next(filter(None, (attribute(child(holder, "pPr", "numPr", tag)) for holder in holders)), "")
            for tag in ("numId", "ilvl")
        )
        own, level = self.lists.get(list_id), min(whole(depth), 8)
        if own is None or (settings := self._level(own, level)) is None:
            return ""
        counts, restart = (
            self.counts[attribute(child(own, "abstractNumId"))],
            self._override(own, level, "startOverride"),
        )
        if restart is not None and (list_id, level) not in self.begun:
            counts[level] = whole(attribute(restart), 1)
        else:
            counts[level] = counts[level] + 1 if level in counts else whole(attribute(child(settings, "start")), 1)
        self.begun.add((list_id, level))
        for deeper in [other for other in counts if other > level]:
            del counts[deeper]

        def shown(found: re.Match[str]) -> str:
            index = int(found[1]) - 1
            return _numeral(counts.get(index, 1), attribute(child(self._level(own, index), "numFmt")))

        is_bullet = attribute(child(settings, "numFmt")) == "bullet"
        return "•" if is_bullet else re.sub("%([1-9])", shown, attribute(child(settings, "lvlText")))

    def _override(self, own: Any, level: int, tag: str) -> Any:
        found = (
            child(entry, tag) for entry in own.iterfind("{*}lvlOverride") if attribute(entry, "ilvl") == str(level)
        )
        return next(found, None)

    def _level(self, own: Any, level: int) -> Any:
        if (changed := self._override(own, level, "lvl")) is not None:
            return changed
        definition = self.definitions.get(attribute(child(own, "abstractNumId")))
        if link := attribute(child(definition, "numStyleLink")):
            definition = next((d for d in self.definitions.values() if attribute(child(d, "styleLink")) == link), None)
        levels = definition.iterfind("{*}lvl") if definition is not None else ()
        return next((entry for entry in levels if attribute(entry, "ilvl") == str(level)), None)


def _numeral(count: int, style: str) -> str:
    if style.endswith(("Letter", "Roman")) and 0 < count < 1000:
        text = LETTERS[(count - 1) % 26] if style.endswith("Letter") else roman(count)
        return text.upper() if style.startswith("upper") else text.lower()
    alphabet = _ALPHABETS.get(style, ())
    return alphabet[count - 1] if 0 < count <= len(alphabet) else "" if style == "none" else str(count)
