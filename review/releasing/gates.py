"""The structural check. Each gate reads a release's bytes, never the database, and yields what is wrong."""

import base64
import csv
import json
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, TypedDict

from questionbank.content import markup
from questionbank.content.mentions import missing_exhibit
from review.auditing.residue import residue_in

from . import layout
from .edition import SIGN_OFFS
from .layout import Files
from .manifest import manifest_of
from .written import Written, read_csv, read_html, read_markdown

_READERS = {layout.MARKDOWN: read_markdown, layout.HTML: read_html, layout.CSV: read_csv, layout.KEY: read_csv}
_OUR_TAGS = frozenset(
    {"html", "head", "meta", "title", "style", "body", "main", "article", "h1", "h2", "h3", "p", "div", "span", "img"}
    | {"pre", "code"}
    | {"b", "i", "u", "ol", "li", "table", "tr", "td", "math", "semantics", "annotation", "mrow", "mi", "mn", "mo"}
    | {"mtext", "mspace", "msub", "msup", "msubsup", "mfrac", "msqrt", "mroot", "mover", "munder", "munderover"}
    | {"mtable", "mtr", "mtd", "mstyle", "mphantom", "mpadded", "menclose"}
)
_INSIDE = re.compile(r"data:image/(?:png|jpeg);base64,([A-Za-z0-9+/=]*)")
_IMAGE_PATH = re.compile(r"images/[0-9a-f]{64}\.(?:png|jpg)")
_LAYOUT_ONLY = re.compile(r"[\s\\*|$]")


class Release:
    def __init__(self, files: Files) -> None:
        self.files = files

    def json(self, name: str) -> Any:
        return json.loads(self.files[name])

    @cached_property
    def master(self) -> dict[str, Any]:
        master: dict[str, Any] = self.json(layout.JSON)
        return master

    @cached_property
    def questions(self) -> dict[str, dict[str, Any]]:
        return {question["id"]: question for question in self.master["questions"]}

    @cached_property
    def written(self) -> dict[str, Written]:
        names = [*(layout.BY_FORMAT[name] for name in self.master["contract"]["formats"]), layout.KEY]
        return {name: _READERS[name](self.files[name]) for name in names}


def count(release: Release) -> Iterator[str]:
    """The count is the contract's, and every file holds as many questions and answers"""
    expected, labels = release.master["contract"]["count"], [question["id"] for question in release.master["questions"]]
    if len(labels) != expected:
        yield f"The contract says {expected} questions, and there are {len(labels)}."
    for name, written in release.written.items():
        answers = sum(question.key is not None for question in written.questions)
        if [question.label for question in written.questions] != labels or answers != len(labels):
            yield f"{name} holds {len(written.questions)} questions and {answers} answers, not those of {layout.JSON}."


def image_paths(release: Release) -> Iterator[str]:
    """Every image path resolves"""
    named = [(layout.JSON, label, f["path"]) for label, found in release.questions.items() for f in _images(found)]
    for name in release.written.keys() - {layout.HTML}:
        named += [(name, found.label, path) for found in release.written[name].questions for path in found.images]
    for name, label, path in named:
        if path not in release.files:
            yield f"Question {label} in {name} names {path[:90]}, which is not there."


def embedded_images(release: Release) -> Iterator[str]:
    """Each image inside the HTML equals its asset byte for byte"""
    for question in release.written.get(layout.HTML, Written()).questions:
        figures = _images(release.questions.get(question.label, {}))
        assets = {release.files[figure["path"]] for figure in figures if figure["path"] in release.files}
        inside = {base64.b64decode(found[1]) if (found := _INSIDE.fullmatch(src)) else b"" for src in question.images}
        if inside != assets and len(assets) == len(figures):
            yield f"The images of question {question.label} in {layout.HTML} are not those in images/."


def residue(release: Release) -> Iterator[str]:
    """No adverts, app or directions residue, and no CJK text where the contract says English only"""
    english_only = release.master["contract"]["language"] == "en"
    texts = [(label, text) for label, question in release.questions.items() for text in _texts(question)]
    found = {(label, bit) for label, text in texts for bit in residue_in(markup.plain(text), english_only=english_only)}
    known = {label for label, _ in found}
    for written in release.written.values():
        for question in (question for question in written.questions if question.label not in known):
            bits = (bit for line in question.text.split("\n") for bit in residue_in(line, english_only=english_only))
            found |= {(question.label, bit) for bit in bits}
    yield from (f"Question {label} holds “{bit[:80]}”." for label, bit in sorted(found))


def _images(question: dict[str, Any]) -> list[dict[str, str]]:
    return [*question.get("figures", []), *question.get("answer_figures", [])]


def _texts(question: dict[str, Any]) -> list[str]:
    return [question["question_text"], *(question["options"] or {}).values(), question["printed_explanation"]]


def missing_exhibits(release: Release) -> Iterator[str]:
    """No unexplained mention of a missing exhibit"""
    for label, question in release.questions.items():
        is_explained = any(defect["state"] in ("blocked", "noted") for defect in question["audit"]["defects"])
        answers_only = set(markup.pictures(question["printed_explanation"]))
        text = "\n".join(_texts(question)[:-1])
        has_picture = bool(markup.pictures(text)) or any(f["sha256"] not in answers_only for f in question["figures"])
        if not is_explained and (kind := missing_exhibit(text, has_picture=has_picture)):
            yield f"Question {label} mentions a {kind} that is not there."


def safety(release: Release) -> Iterator[str]:
    """No unsafe URL scheme, event handler or raw HTML from a source"""
    documents = {name: release.written[name] for name in release.written.keys() & {layout.MARKDOWN, layout.HTML}}
    for name, written in (documents | {layout.REPORT: read_markdown(release.files[layout.REPORT])}).items():
        yield from (f"{name} holds raw HTML: {raw.strip()[:60]}" for raw in written.raw_html)
        for tag, attributes in written.tags:
            is_redirect = attributes.get("http-equiv", "Content-Security-Policy") != "Content-Security-Policy"
            if name == layout.HTML and (tag not in _OUR_TAGS or is_redirect):
                yield f"{name} holds a <{tag}> that is not ours."
            for attribute, value in attributes.items():
                if attribute.startswith("on"):
                    yield f"{name} holds the event handler {attribute}."
                elif attribute.endswith(("href", "src", "srcset")) and not (
                    _IMAGE_PATH.fullmatch(value) or _INSIDE.fullmatch(value)
                ):
                    yield f"{name} holds the address {value[:60]}"
    for label, question in release.questions.items():
        formulas = (latex for text in _texts(question) for latex in markup.formulas(text))
        if any(re.search(r"\\(?:href|url|includegraphics|html[A-Z])", latex) for latex in formulas):
            yield f"A formula of question {label} holds a link or HTML."


def agreement(release: Release) -> Iterator[str]:
    """Keys and explanations agree across all the files"""
    for label, question in release.questions.items():
        is_keyed = question["correct_answer"] and not question.get("pairs")
        if is_keyed and _words(question["correct_answer"]) != _words(question["printed_key"]):
            yield f"Question {label} has two keys in {layout.JSON}."
        if not question["printed_explanation"].startswith(question["answer_text"] or ""):
            yield f"Question {label} has two explanations in {layout.JSON}."
    for name, written in release.written.items():
        for found in written.questions:
            if found.label not in release.questions:
                continue
            for part, text in (("key", found.key), ("explanation", found.explanation)):
                master = release.questions[found.label][f"printed_{part}"]
                if text is not None and _words(text) != _words(
                    master if name.endswith(".csv") else markup.plain(master)
                ):
                    yield f"The {part} of question {found.label} in {name} differs from that in {layout.JSON}."


def _words(text: str) -> str:
    return _LAYOUT_ONLY.sub("", text)


def reports(release: Release) -> Iterator[str]:
    """The reports were made from these very bytes"""
    sha256 = layout.content_sha256(release.files)
    if release.json(layout.SUMMARY)["content_sha256"] != sha256:
        yield f"{layout.SUMMARY} was made from other files."
    if sha256.encode() not in release.files[layout.REPORT]:
        yield f"{layout.REPORT} was made from other files."


def draft_mark(release: Release) -> Iterator[str]:
    """It is marked as a draft unless nothing blocks it and four sign-offs name these bytes"""
    sha256 = layout.content_sha256(release.files)
    signed = {found["kind"] for found in release.json(layout.SIGNED) if found["content_sha256"] == sha256}
    if SIGN_OFFS.keys() - signed or release.json(layout.SUMMARY)["blockers"]:
        for name, mark in layout.DRAFT_MARKS.items():
            if name in release.files and mark.encode() not in release.files[name]:
                yield f"{name} is not marked as a draft, and is not signed off as it stands."


def hashes(release: Release) -> Iterator[str]:
    """Every file has the hash that the manifest gives it, and the manifest says only what the files do"""
    manifest = release.json(layout.MANIFEST)
    listed = manifest["files"]
    yield from (f"{name} is missing." for name in sorted(listed.keys() - release.files.keys()))
    for name, data in sorted(release.files.items()):
        if name in listed and layout.sha256(data) != listed[name]:
            yield f"{name} has been changed."
        elif name not in (*listed, layout.MANIFEST) and not (
            name.startswith("sources/") and layout.sha256(data) in manifest["sources"]
        ):
            yield f"{name} is not part of this release."
    worked_out = manifest_of(release.files)
    for key in sorted((manifest.keys() | worked_out.keys()) - {"files"}):
        if manifest.get(key) != worked_out.get(key):
            yield f"“{key}” in {layout.MANIFEST} is not what the other files say."


Gate = Callable[[Release], Iterator[str]]
BEFORE_HASHING: tuple[Gate, ...] = (
    *(count, image_paths, embedded_images, residue, missing_exhibits, safety, agreement, reports, draft_mark),
)


class GateOutcome(TypedDict):
    gate: str
    checks: str | None
    passed: bool
    problems: list[str]


class StructuralCheck(TypedDict):
    kind: str
    passed: bool
    draft: bool
    content_sha256: str
    gates: list[GateOutcome]


def structural_check(files: Files, gates: tuple[Gate, ...] = (*BEFORE_HASHING, hashes)) -> StructuralCheck:
    release = Release(files)
    outcomes: list[GateOutcome] = []
    for gate in gates:
        try:
            problems = list(dict.fromkeys(gate(release)))
        except (LookupError, ValueError, TypeError, AttributeError, csv.Error, RecursionError) as error:
            problems = [f"A file that it needs is missing or damaged: {str(error)[:80]}"]
        outcomes.append({"gate": gate.__name__, "checks": gate.__doc__, "passed": not problems, "problems": problems})
    return {
        "kind": "structural check",
        "passed": all(outcome["passed"] for outcome in outcomes),
        "draft": layout.is_draft(files),
        "content_sha256": layout.content_sha256(files),
        "gates": outcomes,
    }
