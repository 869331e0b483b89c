"""Settling a question's answer once both rounds are locked."""

from typing import Any

from questionbank import api as bank
from questionbank.models import User
from review.auditing.answers import agree, explanation_of, is_key, is_objective, key_of, tidy_answer
from review.auditing.exhibits import described
from review.models import Audit, AuditItem, Defect, Result

from .audits import locked
from .defects import mark_in_bank, open_defect
from .standing import Standing, standing_of, standings


def _evidence(standing: Standing) -> dict[str, Any]:
    answers = standing.answers
    rounds = [
        {"answer": a.text, "reasoning": a.reasoning, "solver": a.round.solver, "round_sha256": a.round.sha256}
        | {"by": "person" if a.round.person_id else "model"}
        for a in answers
    ]
    return {
        "version": standing.item.version,
        "answers": rounds,
        "agreement": agree(standing.content, answers[0].text, answers[1].text) if answers else None,
        "supplied_key": key_of(standing.content),
        "exhibit_values": "\n\n".join(described(exhibit.locked) for exhibit in standing.exhibits if exhibit.locked),
    }


def settle_unanimous(audit: Audit) -> None:
    """Where both rounds gave the key, only the explanation is left for a person."""
    for standing in standings(audit):
        content, answers = standing.content, standing.answers
        if answers and not standing.result and is_objective(content) and all(is_key(content, a.text) for a in answers):
            standing.item.results.create(
                final_answer=key_of(content),
                key_status=Result.KeyStatus.CONFIRMED,
                explanation=Result.Explanation.UNCHECKED if explanation_of(content) else Result.Explanation.NONE,
                proof=answers[0].reasoning,
                **_evidence(standing),
            )
            mark_in_bank(standing.item)


def settle(
    actor: User,
    item: AuditItem,
    *,
    seen: int | None,
    final_answer: str,
    proof: str,
    validity: str = Result.Validity.VALID,
    model_answer: str = "",
    explanation: str = "",
    rounds_agree: bool = False,
) -> Result:
    """`seen` is the id of the version shown. A wrong key or explanation opens a defect, with the proof as evidence.

    A machine cannot compare written answers, so for those `model_answer` ("right" or "wrong") and `rounds_agree` do.
    """
    with locked(item.audit):
        standing = standing_of(item)
        item, content, earlier = standing.item, standing.content, standing.result
        if seen not in (None, item.version_id):
            raise bank.Refused("Someone changed this question while you were working. Look at it again.")
        if standing.has_unlocked_exhibit or not standing.is_revealed:
            raise bank.Refused("Its exhibits, and then both rounds, must be locked first.")
        evidence, is_valid = _evidence(standing), validity == Result.Validity.VALID
        final_answer = tidy_answer(content, final_answer)
        if is_valid and (not final_answer or (content.options and final_answer not in content.options)):
            raise bank.Refused("Give the final answer: for a multiple-choice question, an option's letter.")
        if standing.answers and not is_objective(content):
            evidence["agreement"] = rounds_agree
        status = _key_status(standing, final_answer, model_answer)
        if earlier and earlier.key_status == Result.KeyStatus.CORRECTED and status == Result.KeyStatus.CONFIRMED:
            status = earlier.key_status
            evidence |= {"supplied_key": earlier.supplied_key, "repair_note": earlier.repair_note}
        verdict = (explanation or Result.Explanation.UNCHECKED) if explanation_of(content) else Result.Explanation.NONE
        found = {"final_answer": final_answer, "key_status": status, "validity": validity, "explanation": verdict}
        result = item.results.create(proof=proof, settled_by=actor, **found, **evidence)
        if is_valid and (code := _defect_for(result)) and not item.defects.filter(type=code, state=Defect.State.OPEN):
            open_defect(actor, item, code, _case(result, code))
        mark_in_bank(item)
    return result


def _key_status(standing: Standing, final_answer: str, model_answer: str) -> str:
    content = standing.content
    if not key_of(content) and (is_objective(content) or not explanation_of(content)):
        return Result.KeyStatus.MISSING
    if not is_objective(content) and not model_answer:
        raise bank.Refused("Say whether the model answer comes to the right result.")
    is_right = is_key(content, final_answer) if is_objective(content) else model_answer == "right"
    return Result.KeyStatus.CONFIRMED if is_right else Result.KeyStatus.WRONG


def _defect_for(result: Result) -> str:
    if result.key_status in (Result.KeyStatus.WRONG, Result.KeyStatus.MISSING):
        return "KEY"
    return "EXPLANATION" if result.explanation == Result.Explanation.WRONG else ""


def _case(result: Result, code: str) -> str:
    if code != "KEY":
        return result.proof
    supplied = f"The key says {result.supplied_key}" if result.supplied_key else "The model answer is wrong"
    opening = "No key was supplied" if result.key_status == Result.KeyStatus.MISSING else supplied
    return f"{opening}; the answer is {result.final_answer.rstrip('.')}. {result.proof}"
