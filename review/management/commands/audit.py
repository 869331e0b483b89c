from argparse import ArgumentParser
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.content.draft import Content
from questionbank.management.base import ParchaCommand, add_json_flag, read_file
from questionbank.models import User
from review import api, repairs
from review.auditing.answers import blinded
from review.forms.audit import (
    AdjudicationForm,
    AmendmentForm,
    ContractForm,
    DefectForm,
    ReadingForm,
    RepairForm,
    SettleForm,
)
from review.management import inputs, round_files
from review.management.inputs import checked
from review.models import Audit, AuditItem, Defect, Exhibit, Round

Options = dict[str, Any]
# Each action's help, the thing that it acts on, and its form.
ACTIONS = {
    "start": ("fix the contract", "", ContractForm),
    "status": ("where it stands, and what blocks it", "", None),
    "amend": ("correct the contract's count, on the record", "", AmendmentForm),
    "read": ("record a reading of an exhibit", "exhibit", ReadingForm),
    "adjudicate": ("lock an exhibit whose readings differ", "exhibit", AdjudicationForm),
    "solve": ("open a blind round, and write its questions to a folder", "", None),
    "solve-by-model": ("have the connected language model do a round", "", None),
    "hand-in": ("save a round's answers, and lock it", "", None),
    "abandon": ("give a round up", "", None),
    "settle": ("adjudicate a question, and verify its explanation", "question", SettleForm),
    "defect": ("record a defect", "question", DefectForm),
    "repair": ("mend a defect", "defect", RepairForm),
    "block": ("keep a defective question out of papers", "defect", RepairForm),
    "withdraw": ("say that it was no defect", "defect", RepairForm),
}


class Command(ParchaCommand):
    help = "Audits a batch: its contract, exhibits, blind rounds, defects and repairs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions, parsers = parser.add_subparsers(dest="action", required=True), {}
        for name, (text, subject, form) in ACTIONS.items():
            parsers[name] = action = actions.add_parser(name, help=text)
            action.add_argument("batch")
            if subject:
                action.add_argument(subject, type=str if subject == "question" else int, help="as `status` names it")
            if name not in ("start", "status", "solve-by-model"):
                inputs.add_person_flag(action)
            if form:
                inputs.add_form_flags(action, form)
            add_json_flag(action)
        parsers["solve"].add_argument("--out", type=Path, required=True, metavar="DIR")
        parsers["hand-in"].add_argument(
            "file", type=Path, help="the round's JSON, with answers and reasoning filled in"
        )
        parsers["repair"].add_argument("--text", help="the question's new words")
        parsers["repair"].add_argument("--option", nargs=2, action="append", default=[], metavar=("LETTER", "TEXT"))
        parsers["repair"].add_argument("--answer-text", help="a new explanation or model answer")
        parsers["repair"].add_argument("--picture", type=Path, help="a figure to put in place of its first")

    def run(self, **options: Any) -> None:
        if options["action"] == "start":
            batch = inputs.batch_named(options["batch"])
            api.start_audit(None, batch, checked(ContractForm(options, batch)).contract())
        audit = inputs.audit_named(options["batch"])
        if options["action"] == "solve-by-model":
            if failure := api.solve_by_model(bank.Progress(), api.open_model_round(audit).pk).get("failure"):
                raise bank.Refused(failure)
        elif options["action"] == "amend":
            api.amend_count(
                inputs.person_named(options["person"]), audit, **checked(AmendmentForm(options)).cleaned_data
            )
        elif options.get("person"):
            _act(options["action"], audit, inputs.person_named(options["person"]), options)
        self._report(audit, options["json"])

    def _report(self, audit: Audit, as_json: bool) -> None:
        standings = api.standings(audit)
        blockers, questions = api.blockers(audit, standings), [_question(standing) for standing in standings]
        if as_json:
            whole = {"contract": asdict(audit.contract), "blockers": blockers, "method": api.method(standings)}
            self.write_json(whole | {"questions": questions})
            return
        for standing, question in zip(standings, questions, strict=True):
            exhibits = "".join(f"; exhibit {e['id']}" for e in question["exhibits"] if not e["locked"])
            defects = "".join(f"; defect {d['id']} ({d['type']})" for d in question["defects"] if d["state"] == "open")
            if standing.step:
                self.stdout.write(f"{standing.item}: {standing.next_step}{exhibits}{defects}")
        self.stdout.write("\n".join(["", *blockers]) if blockers else "Nothing blocks the release.")


def _question(standing: api.Standing) -> dict[str, Any]:
    return {
        "question": standing.item.label,
        "id": str(standing.item.question_id),
        "needs": standing.step or None,
        "answers": [answer.text for answer in standing.answers],
        "exhibits": [
            {"id": e.pk, "kind": e.kind, "readings": len(e.readings.all()), "locked": e.locked is not None}
            for e in standing.exhibits
        ],
        "defects": [{"id": d.pk, "type": d.type, "state": d.state} for d in standing.defects],
    }


def _act(action: str, audit: Audit, person: User, options: Options) -> None:
    match ACTIONS[action][1]:
        case "exhibit":
            exhibits = Exhibit.objects.filter(item__audit=audit, pk=options["exhibit"])
            _on_exhibit(action, _found(exhibits.first(), "exhibit", options), person, options)
        case "question":
            items = audit.items.exclude(position=None).filter(label=options["question"])
            _on_question(action, _found(items.first(), "question", options), person, options)
        case "defect":
            defects = Defect.objects.filter(item__audit=audit, pk=options["defect"])
            _on_defect(action, _found(defects.first(), "defect", options), person, options)
        case _:
            _on_round(action, audit, person, options)


def _found(row: Any, name: str, options: Options) -> Any:
    if row is None:
        raise UnusableInput(f"This audit has no {name} {options[name]}. `parcha audit status` lists them.")
    return row


def _on_exhibit(action: str, exhibit: Exhibit, person: User, options: Options) -> None:
    if action == "read":
        reading = checked(ReadingForm(options)).cleaned_data
        api.record_reading(person, exhibit, reading, reading["doubts"])
    else:
        reading = checked(AdjudicationForm(options)).cleaned_data
        api.adjudicate_exhibit(person, exhibit, reading, reading["note"])


def _on_round(action: str, audit: Audit, person: User, options: Options) -> None:
    round = audit.rounds.filter(person=person, state=Round.State.OPEN).first()
    if action == "solve":
        options["out"].mkdir(parents=True, exist_ok=True)
        round_files.write(round or api.start_round(audit, person), options["out"])
    elif round is None:
        raise bank.Refused(f"{person} has no open round in this audit.")
    elif action == "abandon":
        api.abandon_round(round)
    else:
        round_files.save(round, options["file"])
        api.lock_round(round)


def _on_question(action: str, item: AuditItem, person: User, options: Options) -> None:
    if action == "settle":
        api.settle(person, item, seen=None, **checked(SettleForm(options, api.standing_of(item))).cleaned_data)
    else:
        found = checked(DefectForm(options)).cleaned_data
        api.open_defect(person, item, found["type"], found["evidence"])


def _on_defect(action: str, defect: Defect, person: User, options: Options) -> None:
    given = checked(RepairForm(options)).cleaned_data
    if action == "repair":
        api.repair_defect(person, defect, seen=None, content=_edited(api.proposed_repair(defect), options), **given)
    else:
        api.close_defect(person, defect, "blocked" if action == "block" else "withdrawn", given["note"])


def _edited(content: Content, options: Options) -> Content:
    content = replace(content, **{name: options[name] for name in ("text", "answer_text") if options[name] is not None})
    for letter, text in options["option"]:
        content = repairs.with_text(content, letter.upper(), text)
    if path := options["picture"]:
        figure, old = bank.store_picture(path.name, read_file(path)), blinded(content).figures
        content = repairs.with_figure_replaced(content, old[0], figure) if old else repairs.with_figure(content, figure)
    return content
