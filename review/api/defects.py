"""Defects and their repairs. A repair is one transaction, and changes one question."""

from questionbank import api as bank
from questionbank.content.draft import Content
from questionbank.models import Link, Question, User
from review.auditing import defects as rules
from review.auditing.answers import explanation_of, is_key, is_objective, key_of
from review.models import AuditItem, Defect, Result
from review.releasing import layout

from .audits import locked, refresh
from .standing import Standing, is_sound, standing_of

_HOLDING = (Defect.State.OPEN, Defect.State.BLOCKED)


def open_defect(actor: User, item: AuditItem, code: str, evidence: str) -> Defect:
    if not evidence.strip():
        raise bank.Refused("A defect needs its evidence.")
    state = Defect.State.NOTED if rules.TYPES[code].fault_of == rules.HARMLESS else Defect.State.OPEN
    with locked(item.audit):
        item.refresh_from_db()
        defect = item.defects.create(type=code, evidence=evidence, state=state, found_in=item.version, found_by=actor)
        _hold_or_free(actor, item, code)
    return defect


def _hold_or_free(actor: User, item: AuditItem, reason: str) -> None:
    """A question stays out of papers for as long as any audit holds a defect against it."""

    def holds() -> list[str]:
        defects = Defect.objects.filter(item__question=item.question_id, state__in=_HOLDING)
        return [f"An audit found: {defect.kind.name.lower()}." for defect in defects]

    bank.set_audit_holds(actor, item.question_id, reason, holds)
    mark_in_bank(item)


def mark_in_bank(item: AuditItem) -> None:
    """ "Audited" means solved blind twice, sound, and with no defect held against it."""
    standing = standing_of(item)
    result, is_held = standing.result, standing.has_open_defect or standing.is_blocked
    if result and result.answers and is_sound(result) and not is_held:
        bank.set_audited_version(item.question_id, result.version_id)
    elif is_held or (result and not is_sound(result)):
        bank.set_audited_version(item.question_id, None)


def may_mend(defect: Defect) -> bool:
    return defect.kind.fault_of != rules.SOURCE or defect.item.audit.contract.flaws == "mend"


def proposed_repair(defect: Defect) -> Content:
    standing = standing_of(defect.item)
    return rules.proposed(defect.type, standing.content, standing.result.final_answer if standing.result else "")


def outputs_changed_by(defect: Defect) -> list[str]:
    names = [*(layout.BY_FORMAT[name] for name in defect.item.audit.contract.formats), layout.JSON]
    if defect.kind.fault_of == rules.KEY:
        names.append(layout.KEY)
    if defect.type.startswith("SOURCE_"):
        names.append("images/")
    return [*names, layout.REPORT, layout.SUMMARY, layout.MANIFEST]


def original_of(item: AuditItem) -> Question | None:
    link = Link.objects.filter(kind=Link.Kind.TRANSLATION, second=item.question_id).first()
    return link.first if link else None


def repair_defect(
    actor: User, defect: Defect, *, seen: int | None, content: Content | None, note: str, original: int | None = None
) -> None:
    """Without `content`, records a repair that was made beside the page. `original` is a translation's question."""
    with locked(defect.item.audit):
        before = _take(defect, note, *_HOLDING)
        if not may_mend(defect):
            raise bank.Refused("The contract keeps the source's own flaws. Block the question instead.")
        after, is_dropped = content or before.content, before.item.position is None
        faulty = defect.found_in.content if after == before.content else before.content
        if not is_dropped and (fault := rules.overreach(defect.type, faulty, after)):
            raise bank.Refused(fault)
        if defect.type == "TRANSLATION" and (original is not None or not original_of(before.item)):
            bank.link_translation(actor, before.item.question_id, original)
        after = rules.marked(defect.type, faulty, after)
        bank.revise_question(actor, before.item.question_id, seen=seen, content=after, reason=f"{defect.type}: {note}")
        refresh(defect.item.audit)
        item = AuditItem.objects.get(pk=defect.item_id)
        if defect.kind.fault_of == rules.KEY and before.result:
            _carry_result(actor, before, item, note)
        defect.mended_in, defect.outputs = item.version, outputs_changed_by(defect)
        _close(actor, defect, Defect.State.MENDED, note)


def _carry_result(actor: User, before: Standing, item: AuditItem, note: str) -> None:
    """The solvers saw nothing that this repair changed, so their work holds for the new version."""
    result, old, new = before.result, before.content, item.version.content
    assert result is not None
    if is_objective(new) and result.validity == Result.Validity.VALID and not is_key(new, result.final_answer):
        raise bank.Refused(f"The settled answer is {result.final_answer}. Make that the key, or settle it again.")
    is_rewritten = explanation_of(old) != explanation_of(new)
    if key_of(old) != key_of(new) or result.key_status in (Result.KeyStatus.WRONG, Result.KeyStatus.MISSING):
        result.key_status = Result.KeyStatus.CORRECTED
    if is_rewritten:
        result.explanation = Result.Explanation.REWRITTEN if explanation_of(new) else Result.Explanation.NONE
    elif result.explanation == Result.Explanation.WRONG and not item.defects.filter(type="EXPLANATION", state="open"):
        open_defect(actor, item, "EXPLANATION", result.proof)
    result.pk, result.version, result.repair_note = None, item.version, f"{result.repair_note} {note}".strip()
    result.save()


def close_defect(actor: User, defect: Defect, state: str, note: str) -> None:
    """BLOCKED keeps the question out of papers and marks it in the release. WITHDRAWN says it was no defect."""
    with locked(defect.item.audit):
        if state == Defect.State.WITHDRAWN:
            _take(defect, note, Defect.State.OPEN, Defect.State.BLOCKED, Defect.State.NOTED)
        else:
            _take(defect, note, Defect.State.OPEN)
        _close(actor, defect, state, note)


def _take(defect: Defect, note: str, *states: str) -> Standing:
    defect.refresh_from_db()
    if defect.state not in states:
        raise bank.Refused("This defect has already been dealt with.")
    if not note.strip():
        raise bank.Refused("Say what you did, and on what evidence.")
    return standing_of(defect.item)


def _close(actor: User, defect: Defect, state: str, note: str) -> None:
    defect.state, defect.note, defect.closed_by = state, note, actor
    defect.save()
    _hold_or_free(actor, defect.item, f"{defect.type} {state}")
