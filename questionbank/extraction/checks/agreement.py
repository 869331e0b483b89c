"""Sets LlamaParse's reading of a paper against the reading made here, question by question.

A page's own text wins wherever it was read without doubt. On scans, and where the page's text is doubtful,
LlamaParse's wording is taken, and it is flagged unless the two readings agree. A vision model only confirms or
disputes: it may invent, so its words are never taken without a person.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from rapidfuzz import fuzz

from questionbank.content import codes, latex, markup
from questionbank.content.draft import Content, Draft, Finding, Reading
from questionbank.content.offers import offers_in, set_offers

from ..types import PICTURE, KeyEntry
from .confidence import CONFIDENCE, confidence

SAME_QUESTION = 85  # out of 100, for two readings that number it differently
_DISAGREES = Finding(codes.READERS_DISAGREE, "LlamaParse and the page differ. Compare it with the page.", field="text")
_CLOUD_ONLY = Finding(
    codes.READERS_DISAGREE, "Only LlamaParse found this question. Compare it with the page.", field="text"
)
_LOCAL_ONLY = Finding(
    codes.READERS_DISAGREE, "LlamaParse did not find this question. Check it on the page.", field="text"
)
_MODEL_DIFFERS = Finding(
    codes.READERS_DISAGREE, "The language model read it otherwise. Choose which is right.", field="text"
)
_MODEL_ONLY = Finding(
    codes.READERS_DISAGREE, "Only the language model found this. See if it is on the page.", field="text"
)
_LAYOUT = re.compile(r"\\(?:text\w*|mathrm|operatorname|underline|left|right)(?![a-z])|\| --- ")


def reconcile(local: Reading, cloud: Reading, read: Collection[int], scans: Collection[int]) -> Reading:
    """`read` are the pages that LlamaParse read; `scans` those without text of their own."""
    drafts: list[Draft] = []
    for own, other in _pairs(local.drafts, cloud.drafts):
        scanned = own is not None and any(region.page in scans for region in own.origin.regions)
        if own and other and other.origin.page in read:
            doubtful = any(finding.field in ("text", "options") for finding in own.findings)
            drafts.append(_merged(own, other) if scanned or doubtful else own)
        elif own:
            drafts.append(_with(own, [_LOCAL_ONLY]) if scanned and own.origin.page in read else own)
        elif other:
            drafts.append(_with(other, [_CLOUD_ONLY]))
    findings = (cloud if len(cloud.drafts) > len(local.drafts) else local).findings
    return replace(local, drafts=drafts, findings=findings)


def compare_with_model(own: Reading, model: Reading, read: Collection[int]) -> None:
    """Where the two agree, doubts about the words go. Where they differ, the reviewer is offered the model's."""
    drafts = []
    for draft, other in _pairs(own.drafts, model.drafts):
        if draft and other and {region.page for region in draft.origin.regions} & set(read):
            if _exactly(draft.content) != _exactly(other.content):
                _offer(_with(draft, [_MODEL_DIFFERS]), other.content, "The language model’s")
            elif all(region.page in read for region in draft.origin.regions):
                draft.findings = [f for f in draft.findings if f.code not in (codes.OCR_UNSURE, codes.MATHS_UNSURE)]
                draft.confidence = confidence(CONFIDENCE["cloud"], draft.findings)
        if draft:
            drafts.append(draft)
        elif other and other.origin.page in read:
            drafts.append(_with(other, [_MODEL_ONLY]))
    own.drafts = drafts


def _exactly(content: Content) -> list[str]:
    """As `_said`, but field by field, and a bracket, a capital or the reach of a power counts too."""

    def signs(text: str) -> str:
        text = markup.plain(PICTURE.sub("", text)).replace("–", "-").replace("−", "-")
        text = "".join(latex.escaped(c) if not c.isascii() and not (c.isalpha() and c > "ω") else c for c in text)
        text = re.sub(r"\^\{?\\circ ?\}?", "°", _LAYOUT.sub("", text).replace("dfrac", "frac"))
        text = re.sub(r"(?<![\d])[.,]|[.,](?!\d)|[\s'\"‘’“”?:;|]|_{2,}|\\[,; ]", "", text)
        return re.sub(r"(?<![_^}])(?<!frac)(?<!sqrt)\{([^{}]*)\}|\{(\w)\}", r"\1\2", text)

    return [signs(text) for text in (content.whole_text, *(content.options or {}).values())]


def _offer(draft: Draft, other: Content, reader: str) -> None:
    words = replace(other.mapped(lambda text: PICTURE.sub("", text).strip()), translation=None)
    set_offers(draft.origin, replace(offers_in(draft.origin.details), other_reading=words, other_reader=reader))


def _pairs(local: Sequence[Draft], cloud: Sequence[Draft]) -> list[tuple[Draft | None, Draft | None]]:
    ours, theirs = [[(d.origin.page, d.origin.number, d.origin.alternative) for d in side] for side in (local, cloud)]
    pairs: list[tuple[Draft | None, Draft | None]] = []
    for step, a0, a1, b0, b1 in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        if step == "equal":
            pairs += zip(local[a0:a1], cloud[b0:b1], strict=True)
            continue
        others = list(cloud[b0:b1])
        for own in local[a0:a1]:
            said = _said(own.content)
            alike = (i for i, other in enumerate(others) if fuzz.ratio(said, _said(other.content)) > SAME_QUESTION)
            pairs.append((own, None if (index := next(alike, None)) is None else others.pop(index)))
        pairs += [(None, other) for other in others]
    return pairs


def _said(content: Content) -> str:
    """A question's letters, digits and signs, however they were marked up."""
    text = markup.plain(PICTURE.sub("", "\n".join([content.whole_text, *(content.options or {}).values()])))
    text = "".join(latex.escaped(c) if not c.isascii() and not (c.isalpha() and c > "ω") else c for c in text)
    return (
        re.sub(r"(?<!\d)\.|[^\w+\-=<>.^/]", "", _LAYOUT.sub("", text).replace("dfrac", "frac")).rstrip(".").casefold()
    )


def _merged(own: Draft, other: Draft) -> Draft:
    """LlamaParse's words, with the page's place and figures."""
    content, local = other.content, own.content
    agreed = _said(content) == _said(local) and (not local.key or not content.key or local.key == content.key)
    if local.options and any(map(PICTURE.fullmatch, local.options.values())):
        content.options, content.format = local.options, local.format
    figures = [line for line in local.whole_text.split("\n") if PICTURE.fullmatch(line)]
    content.text = "\n".join([content.text, *figures])
    content.key, content.answer_text = content.key or local.key, content.answer_text or local.answer_text
    content.translation = local.translation or content.translation
    findings = [f for f in other.findings if f.code != codes.FIGURE_MISSING or not figures]
    findings += [f for f in own.findings if f.field in ("key", "marks", "translation") and f not in findings]
    if local.marks is not None and content.marks not in (None, local.marks):
        agreed = False
    elif content.marks is None and local.marks is not None:
        content.marks = local.marks
        content.format = content.format if content.options else local.format
    merged = replace(other, origin=replace(own.origin, raw_text=other.origin.raw_text), findings=findings)
    if not agreed:
        _offer(merged, local, "This computer’s")
    return _with(merged, [] if agreed else [_DISAGREES])


def _with(draft: Draft, findings: list[Finding]) -> Draft:
    draft.findings += findings
    draft.confidence = min(draft.confidence, confidence(CONFIDENCE["cloud"], draft.findings))
    return draft


def reconcile_keys(local: Sequence[KeyEntry], cloud: Sequence[KeyEntry], scans: Collection[int]) -> list[KeyEntry]:
    """The page's own keys, and on scans LlamaParse's, which are unsure unless OCR read the same."""

    def is_scanned(entry: KeyEntry) -> bool:
        return any(region.page in scans for region in entry.regions)

    entries = {(entry.run, entry.number, entry.alternative): entry for entry in local}
    for entry in cloud:
        own = entries.get(place := (entry.run, entry.number, entry.alternative))
        if own is None:
            entries[place] = replace(entry, unsure=True)
        elif is_scanned(own):
            entries[place] = replace(entry, regions=own.regions, unsure=own.key != entry.key)
    return sorted(entries.values(), key=lambda entry: entry.run)
