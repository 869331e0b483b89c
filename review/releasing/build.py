"""An edition as the files of a release. The hashes are taken last."""

from dataclasses import replace

from . import layout
from .edition import SIGN_OFFS, Edition
from .gates import BEFORE_HASHING, structural_check
from .html import questions_html
from .manifest import manifest_of
from .markdown import questions_markdown
from .records import answer_key, questions_csv, questions_json
from .report import report_markdown, summary


def build_files(edition: Edition) -> dict[str, bytes]:
    files = _content(edition, is_draft=True)
    sha256 = layout.content_sha256(files)
    signed = [found for found in edition.sign_offs if found["content_sha256"] == sha256]
    files[layout.SIGNED] = layout.as_json(signed)
    trial = structural_check(files | _reports(edition, sha256), BEFORE_HASHING)
    failures = [f"The structural check fails. {problem}" for gate in trial["gates"] for problem in gate["problems"]]
    edition = replace(edition, blockers=edition.blockers + failures)
    if not edition.blockers and {found["kind"] for found in signed} == SIGN_OFFS.keys():
        files |= _content(edition, is_draft=False)
    files |= _reports(edition, sha256)
    files[layout.CHECK] = layout.as_json(structural_check(files, BEFORE_HASHING))
    return files | {layout.MANIFEST: layout.as_json(manifest_of(files))}


def _content(edition: Edition, *, is_draft: bool) -> dict[str, bytes]:
    files = {layout.JSON: questions_json(edition, is_draft=is_draft), layout.KEY: answer_key(edition)}
    if "markdown" in edition.contract.formats:
        files[layout.MARKDOWN] = questions_markdown(edition, is_draft=is_draft)
    if "html" in edition.contract.formats:
        files[layout.HTML] = questions_html(edition, is_draft=is_draft)
    if "csv" in edition.contract.formats:
        files[layout.CSV] = questions_csv(edition)
    return files | {path: f.data or b"" for entry in edition.entries for path, f in entry.images.items()}


def _reports(edition: Edition, sha256: str) -> dict[str, bytes]:
    return {layout.REPORT: report_markdown(edition, sha256), layout.SUMMARY: layout.as_json(summary(edition, sha256))}
