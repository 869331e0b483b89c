"""The report in five parts, and the summary with root causes."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from review.auditing.defects import KEY, OURS, SOURCE, TYPES

from .edition import DefectNote, Edition, Entry
from .markdown import escaped


def parts_of(edition: Edition) -> list[tuple[str, list[str]]]:
    def defects(state: str, *faults_of: str) -> list[str]:
        return [
            _defect(entry, defect)
            for entry in edition.entries
            for defect in entry.defects
            if defect.state == state and (not faults_of or TYPES[defect.type].fault_of in faults_of)
        ]

    blocked = [f"Blocked, and marked “Do not use”. {line}" for line in defects("blocked")]
    return [
        ("What still blocks", edition.blockers + blocked),
        ("Faults of the source or key that were mended", defects("mended", SOURCE, KEY)),
        ("Faults of our conversion that were mended", defects("mended", OURS)),
        ("Harmless flaws left in", defects("noted")),
        ("How far redrawn exhibits can be trusted", list(_redrawn(edition))),
    ]


def _defect(entry: Entry, defect: DefectNote) -> str:
    outcome = f" {'Repair' if defect.state == 'mended' else 'Decision'}: {defect.repair}" if defect.repair else ""
    return f"Question {entry.label}, {defect.type}. Evidence: {defect.evidence}{outcome}"


def _redrawn(edition: Edition) -> Iterator[str]:
    for entry in edition.entries:
        basis = " ".join(d.repair for d in entry.defects if d.type.startswith("SOURCE_") and d.state == "mended")
        for exhibit in entry.exhibits:
            if exhibit["source_match"] != "reconstructed":
                continue
            check = "Two readings of it agreed." if exhibit["agreement"] else "An adjudicator settled its values."
            yield (
                f"Question {entry.label}: it is not the source's own picture, so trust only its recorded values. "
                f"{check if exhibit['locked'] else 'It has not been read yet.'} Basis: {basis or 'none is recorded.'}"
            )


def report_markdown(edition: Edition, content_sha256: str) -> bytes:
    def listed(lines: list[str]) -> str:
        return "\n".join(f"- {escaped(line)}" for line in lines) or "None."

    files = [f"File: {source['file']} (SHA-256 {source['sha256']})" for source in edition.sources]
    blocks = [
        f"# Audit report: {escaped(edition.title)}",
        f"Made from the files whose content hash is `{content_sha256}`.",
        "The automatic check beside it is a structural check, not an approval. People's sign-offs are recorded apart.",
        listed([*(f"{name}: {text}" for name, text in edition.contract.terms()), *files, *edition.method]),
    ]
    for position, (heading, lines) in enumerate(parts_of(edition), 1):
        blocks += [f"## {position}. {heading}", listed(lines)]
    return ("\n\n".join(blocks) + "\n").encode()


def summary(edition: Edition, content_sha256: str) -> dict[str, Any]:
    results = [entry.result for entry in edition.entries if entry.result]
    causes: dict[str, Counter[str]] = {}
    for entry in edition.entries:
        for defect in entry.defects:
            causes.setdefault(TYPES[defect.type].fault_of, Counter())[defect.type] += 1
    return {
        "content_sha256": content_sha256,
        "questions": len(edition.entries),
        "settled": len(results),
        "key_status": Counter(result["key_status"] for result in results),
        "root_causes": causes,
        "blockers": edition.blockers,
        "method": edition.method,
        "rounds": edition.rounds,
        "sources": edition.sources,
    }
