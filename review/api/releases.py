"""Building, signing and publishing a release."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.urls import reverse

from questionbank import api as bank
from questionbank.base.file_names import safe_name
from questionbank.content.record import content_hash
from questionbank.exchange.containers import zipped
from questionbank.models import Batch, Job, Occurrence, User
from review.auditing.contract import Contract
from review.models import Audit, Defect, Exhibit, Release, Result, Round, SignOff
from review.releasing import folder, layout
from review.releasing.edition import INDEPENDENT, SIGN_OFFS, DefectNote, Edition, Entry
from review.releasing.gates import StructuralCheck
from review.releasing.manifest import manifest_of

from .audits import inventories_of, locked, places_of
from .rounds import hash_of
from .standing import Standing, blockers, method, standings

_RESULT = (
    *("answers", "agreement", "supplied_key", "final_answer", "key_status"),
    *("validity", "explanation", "proof", "exhibit_values", "repair_note"),
)


def edition_of(batch: Batch) -> Edition:
    """Without its pictures' bytes. A batch with no audit gives a draft that says so."""
    title = " ".join(
        str(part) for part in (batch.exam, batch.grade and f"Class {batch.grade}", batch.subject, batch.year) if part
    )
    if (audit := Audit.objects.filter(batch=batch).first()) is None:
        entries = [Entry(label, p.question.content, _source(p)) for label, p in places_of(batch).items()]
        contract = Contract(batch.expected_count or len(entries), language="any", demands=[])
        return Edition(title, contract, entries, inventories_of(batch), ["No audit of this upload has been started."])
    with locked(audit):
        places, all_standings = places_of(batch), standings(audit)
        rounds = [
            {"solver": r.solver, "by": "person" if r.person_id else "model", "state": r.state, "sha256": r.sha256}
            for r in audit.rounds.select_related("person")
        ]
        signed = [
            {"kind": s.kind, "by": str(s.person), "at": s.at.isoformat(), "content_sha256": s.content_sha256}
            for s in _that_count(audit, list(audit.sign_offs.select_related("person")))
        ]
    entries = [_entry(standing, places[standing.item.label]) for standing in all_standings]
    work = (blockers(audit, all_standings), [*method(all_standings), *audit.amendments], rounds, signed)
    return Edition(title, audit.contract, entries, audit.sources, *work)


def _source(place: Occurrence) -> dict[str, Any]:
    names = ("file", "page", "place", "section", "module", "number", "alternative")
    return {name: getattr(place, name) for name in names if getattr(place, name)}


def _entry(standing: Standing, place: Occurrence) -> Entry:
    result = standing.result
    return Entry(
        standing.item.label,
        standing.content,
        _source(place),
        standing.item.question.difficulty if "difficulty" in standing.contract.demands else "",
        {name: getattr(result, name) for name in _RESULT} if result else None,
        [_exhibit(exhibit) for exhibit in standing.exhibits],
        [DefectNote(defect.type, defect.state, defect.evidence, defect.note) for defect in standing.defects],
    )


def _exhibit(exhibit: Exhibit) -> dict[str, Any]:
    readings = exhibit.readings.all() if exhibit.agreement is not None else []  # the first is secret from the second
    return {
        "kind": exhibit.kind,
        "asset": exhibit.asset_id if readings else None,
        "dimensions": [exhibit.width, exhibit.height] if readings and exhibit.width else None,
        "readings": [{"reader": str(r.reader), **dict(sorted(r.values.items())), "doubts": r.doubts} for r in readings],
        "agreement": exhibit.agreement,
        "adjudication": {"by": str(exhibit.adjudicator), "note": exhibit.adjudication} if exhibit.adjudicator else None,
        "locked": exhibit.locked,
        "source_match": "reconstructed" if exhibit.is_redrawn else (exhibit.locked or {}).get("source_match"),
    }


def _state_sha256(edition: Edition) -> str:
    state = [
        [entry.label, content_hash(entry.content), entry.source, entry.difficulty, entry.result, entry.exhibits]
        + [asdict(defect) for defect in entry.defects]
        for entry in edition.entries
    ]
    return layout.sha256(json.dumps([edition.title, edition.blockers, state], sort_keys=True).encode())


def _build(batch: Batch) -> dict[str, bytes]:
    """The row is written last, so a crash on the way leaves the last release as the current one."""
    from review.releasing.build import build_files

    edition = edition_of(batch)
    if not edition.entries:
        raise bank.Refused(f"{batch} has no questions to release.")
    state = _state_sha256(edition)
    for entry in edition.entries:
        entry.content = bank.with_picture_bytes(entry.content)
    files = build_files(edition)
    if audit := Audit.objects.filter(batch=batch).first():
        asset, check = bank.store_file(zipped(files), "application/zip"), json.loads(files[layout.CHECK])
        with locked(audit):
            last = audit.releases.last()
            if not last or (last.asset_id, last.state_sha256) != (asset.pk, state):
                hashes = {"content_sha256": check["content_sha256"], "state_sha256": state}
                audit.releases.create(asset=asset, outcome=check, **hashes)
    return files


def write_release(batch: Batch, out: Path) -> tuple[Path, StructuralCheck]:
    return folder.install(_build(batch), out)


def start_release(actor: User, audit: Audit) -> Job:
    title = f"Building the release of {audit.batch}"
    return bank.start_job("release", title=title, owner=actor, queue=bank.LONG, batch_id=audit.batch_id)


def build_release(progress: bank.Progress, batch_id: int) -> bank.JobResult:
    progress(0, 1, "Writing and checking the files")
    _build(Batch.objects.get(pk=batch_id))
    return {"url": reverse("review:release", args=[batch_id])}


def current_release(audit: Audit) -> Release | None:
    """One that fails its check never displaces one that passed."""
    return audit.releases.filter(outcome__passed=True).last() or audit.releases.last()


def is_up_to_date(release: Release) -> bool:
    return release.state_sha256 == _state_sha256(edition_of(release.audit.batch))


def standing_sign_offs(release: Release) -> dict[str, SignOff]:
    """Any edit since the build voids them all."""
    signed = release.audit.sign_offs.filter(content_sha256=release.content_sha256).select_related("person")
    return {found.kind: found for found in _that_count(release.audit, list(signed))} if is_up_to_date(release) else {}


def independent_reviewers(release: Release) -> list[User]:
    signed = release.audit.sign_offs.filter(content_sha256=release.content_sha256, kind=INDEPENDENT)
    return [found.person for found in signed] if is_up_to_date(release) else []


def _that_count(audit: Audit, sign_offs: list[SignOff]) -> list[SignOff]:
    """Nobody reviews their own work: one who settled, repaired or signed anything needs a second reviewer."""
    workers = set(Result.objects.filter(item__audit=audit).values_list("settled_by", flat=True))
    workers.update(Defect.objects.filter(item__audit=audit).values_list("closed_by", flat=True))

    def counts(review: SignOff) -> bool:
        others = [s for s in sign_offs if s.content_sha256 == review.content_sha256 and s.pk != review.pk]
        has_worked = review.person_id in workers or any(other.person_id == review.person_id for other in others)
        return not has_worked or any(other.kind == INDEPENDENT for other in others)

    return [found for found in sign_offs if found.kind != INDEPENDENT or counts(found)]


def sign_off(actor: User, audit: Audit, kind: str, content_sha256: str) -> None:
    with locked(audit):
        release = current_release(audit)
        if release is None or release.content_sha256 != content_sha256 or not is_up_to_date(release):
            raise bank.Refused("The questions have changed since those files were built. Build, and look again.")
        if not release.outcome["passed"] or blockers(audit, standings(audit)):
            raise bank.Refused("Nothing can be signed off while something blocks the release.")
        signed = audit.sign_offs.filter(content_sha256=content_sha256, kind=kind)
        if (signed.filter(person=actor) if kind == INDEPENDENT else signed).exists():
            raise bank.Refused(f"“{SIGN_OFFS[kind]}” is already signed.")
        audit.sign_offs.create(kind=kind, person=actor, content_sha256=content_sha256)


def release_file(release: Release, name: str) -> bytes | None:
    return folder.unzipped(bank.file_bytes(release.asset_id)).get(name)


def is_publishable(release: Release) -> bool:
    return bool(release.outcome["passed"]) and not release.outcome["draft"] and is_up_to_date(release)


def publication(release: Release) -> bytes:
    """What may be given out. Of a draft that is the manifest alone; a parser's raw reply never is."""
    files = folder.unzipped(bank.file_bytes(release.asset_id))
    if not is_publishable(release):
        return zipped({layout.MANIFEST: files[layout.MANIFEST]})
    for source in release.audit.batch.sources.select_related("asset"):
        if source.asset.media_type.startswith(("application/pdf", "image/")):
            files[f"sources/{source.role}-{safe_name(source.name)}"] = bank.file_bytes(source.asset_id)
    return zipped(files | {layout.MANIFEST: layout.as_json(manifest_of(files))})


def integrity_problems() -> Iterator[str]:
    for round in Round.objects.filter(state=Round.State.LOCKED):
        if hash_of(round) != round.sha256:
            yield f"Audit round {round.pk} no longer matches its hash."
