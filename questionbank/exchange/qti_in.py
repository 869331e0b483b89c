"""Reads QTI 2 items, alone or in a package."""

from collections.abc import Iterator
from typing import Any

from questionbank.base.errors import UnusableInput
from questionbank.content import codes
from questionbank.content.draft import Content, Draft, Finding, Format, Origin, Reading, written_format

from . import lms
from .containers import Archive, beside, tag_of
from .gathering import Gathered
from .html_in import BLANK, FindFile, Reducer

MANIFEST = "imsmanifest.xml"


def _all(element: Any, tag: str) -> list[Any]:
    return list(element.iter(f"{{*}}{tag}"))


def read_item(name: str, item: Any) -> Reading:
    reading, gathered = Reading(), Gathered()
    _add(reading, item, Origin(name, place="its one item"), gathered, lambda path: None)
    gathered.finish(reading.drafts)
    return reading


def read_package(name: str, archive: Archive) -> Reading:
    reading, gathered = Reading(), Gathered()
    for path in _paths(archive):
        try:
            if path not in archive:
                raise UnusableInput(f"{name} lists {path}, which is not in it.")
            item = archive.xml(path)
        except UnusableInput as error:
            reading.findings.append(Finding(codes.ITEM_UNREADABLE, str(error)))
            continue
        if tag_of(item) == "assessmentItem":
            _add(reading, item, Origin(name, place=path), gathered, _finder(archive, path))
    if not (reading.drafts or reading.unsupported):
        raise UnusableInput(f"{name} holds no QTI 2 item. Export it again as QTI 2.1.")
    gathered.finish(reading.drafts)
    return reading


def _finder(archive: Archive, path: str) -> FindFile:
    return lambda link: archive.get(beside(path, link))


def _paths(archive: Archive) -> Iterator[str]:
    """The manifest's items in its order, then any that it leaves out."""
    manifest = next(path for path in archive if path.rpartition("/")[2] == MANIFEST)
    resources = (r for r in _all(archive.xml(manifest), "resource") if "item" in r.get("type", "") and r.get("href"))
    listed = [beside(manifest, resource.get("href")) for resource in resources]
    others = (path for path in archive if path.lower().endswith(".xml") and "__MACOSX" not in path and path != manifest)
    yield from dict.fromkeys([*listed, *others])


def _add(reading: Reading, item: Any, origin: Origin, gathered: Gathered, find: FindFile) -> None:
    reducer, body = Reducer(gathered, find), next(iter(_all(item, "itemBody")), item)
    interactions = [element for element in body.iter() if tag_of(element).endswith("Interaction")]
    try:
        if len(interactions) != 1:
            raise lms.Unsupported(f"It has {len(interactions)} places to answer, and only one is supported.")
        if _all(item, "templateProcessing"):
            raise lms.Unsupported("Its numbers are made up anew each time.")
        content = _question(item, interactions[0], reducer)
    except lms.Unsupported as reason:
        lms.note_unsupported(reading, " ".join("".join(body.itertext()).split()), origin.place, reason)
        return
    origin.raw_text, origin.external_id = " ".join("".join(body.itertext()).split()), item.get("identifier", "")
    for choice in [e for e in interactions[0].iterchildren() if tag_of(e) not in ("prompt", "")]:
        choice.clear()
    content.text = reducer.inside(body).removesuffix(f"\n{BLANK}")
    feedback = (reducer.inside(element) for element in _all(item, "modalFeedback"))
    content.answer_text = "\n".join(filter(None, [content.answer_text, *feedback]))
    if content.format == Format.ONE_WORD and BLANK in content.text:
        content.format = Format.FILL_BLANK
    for outcome in _all(item, "outcomeDeclaration"):
        most = "".join(outcome.itertext()) if outcome.get("identifier") == "MAXSCORE" else outcome.get("normalMaximum")
        content.marks = lms.marks_in(most) or content.marks
    draft = Draft(content, origin)
    lms.file_under(draft, "", [item.get("label")] if item.get("label", "").startswith("type:") else [])
    reading.drafts.append(draft)


def _question(item: Any, interaction: Any, reducer: Reducer) -> Content:
    """Without its text."""
    wanted = interaction.get("responseIdentifier")
    declared = [found for found in _all(item, "responseDeclaration") if found.get("identifier") == wanted]
    right, scores = _right_values(declared), _scores(declared)
    best = [key for key, score in scores.items() if score == max(scores.values()) > 0]
    match kind := tag_of(interaction):
        case "choiceInteraction" | "inlineChoiceInteraction":
            choices = [*_all(interaction, "simpleChoice"), *_all(interaction, "inlineChoice")]
            keyed = right or [key for key, score in scores.items() if score > 0]
            return lms.as_choice("", [_choice(choice, keyed, reducer) for choice in choices])
        case "textEntryInteraction":
            is_number = any(own.get("baseType") in ("float", "integer") for own in declared)
            return Content(
                accepted=list(dict.fromkeys(right + best)), format=Format.NUMERIC if is_number else Format.ONE_WORD
            )
        case "extendedTextInteraction":
            return Content(answer_text="\n".join(right), format=written_format(None))
        case "matchInteraction":
            return Content(
                pairs=_pairs(interaction, [pair.split() for pair in right or best], reducer), format=Format.MATCH
            )
    raise lms.Unsupported(f"QTI's {kind} is not supported.")


def _right_values(declarations: list[Any]) -> list[str]:
    responses = [response for declaration in declarations for response in _all(declaration, "correctResponse")]
    return [(value.text or "").strip() for response in responses for value in _all(response, "value")]


def _scores(declarations: list[Any]) -> dict[str, float]:
    entries = [entry for declaration in declarations for entry in _all(declaration, "mapEntry")]
    return {entry.get("mapKey", ""): lms.number_in(entry.get("mappedValue")) for entry in entries}


def _choice(choice: Any, keyed: list[str], reducer: Reducer) -> lms.Answer:
    feedback = " ".join(reducer.inside(element) for element in _all(choice, "feedbackInline"))
    return lms.Answer(reducer.inside(choice), 100 if choice.get("identifier") in keyed else 0, feedback)


def _pairs(interaction: Any, matched: list[list[str]], reducer: Reducer) -> list[tuple[str, str]]:
    texts = {choice.get("identifier"): reducer.inside(choice) for choice in _all(interaction, "simpleAssociableChoice")}
    used = [name for pair in matched for name in pair]
    if not matched or any(len(pair) != 2 for pair in matched) or len(set(used)) < len(used) or set(used) - texts.keys():
        raise lms.Unsupported("Its two columns do not match one to one.")
    return [(texts[a], texts[b]) for a, b in matched] + [("", text) for name, text in texts.items() if name not in used]
