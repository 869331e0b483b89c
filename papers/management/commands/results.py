from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from papers import api, models
from papers.blueprints.model import counted
from papers.marking import tables, wording
from papers.marking.letters import letters_in
from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.management.base import ParchaCommand, add_json_flag, read_file

NAME_WIDTH = 28


class Command(ParchaCommand):
    help = "Takes in students' answers to an approved paper, and shows scores and statistics."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="take in scans, photos, or a sheet of answers or marks")
        show = actions.add_parser("show", help="print the scores and the questions' statistics")
        sheet = actions.add_parser("sheet", help="write the bubble sheet; with --group, one for each student")
        key = actions.add_parser("key", help="change a key, accept several options, or drop a question")
        for action in (add, show, sheet, key):
            action.add_argument("paper", help="the id of an approved paper")
        add.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a folder stands for the files in it")
        add.add_argument("--replace", action="store_true", help="these win over earlier answers of the same rolls")
        sheet.add_argument("--out", required=True, type=Path, metavar="PDF")
        key.add_argument("number", help="the question's number in set A")
        key.add_argument("letters", help='its right options in set A, such as "C" or "BC"; or "drop", or "count"')
        for action in (add, show, sheet):
            action.add_argument("--group", metavar="NAME")
        group = actions.add_parser("group", help="make a group from a sheet of rolls and names, or update it")
        group.add_argument("name")
        group.add_argument("file", type=Path)
        for action in (add, show, key, group):
            add_json_flag(action)

    def run(self, **options: Any) -> None:
        self.as_json = options.get("json", False)
        if options["action"] == "group":
            self._group(options["name"], options["file"])
            return
        paper = api.find_paper(options["paper"])
        if options["action"] == "key":
            self._key(paper, options["number"], options["letters"].upper())
        elif options["action"] == "sheet":
            group = api.group_named(options["group"]) if options["group"] else None
            options["out"].write_bytes(api.bubble_sheets(paper, group))
            self.say(f"Wrote {options['out']}")
        elif options["action"] == "add":
            self._add(api.sitting_by_name(paper, options["group"]), options["files"], options["replace"])
        else:
            self._show(api.Results(api.sitting_by_name(paper, options["group"])))

    def _print(self, data: dict[str, Any], summary: str) -> None:
        if self.as_json:
            self.write_json(data)
        else:
            self.stdout.write(summary)

    def _group(self, name: str, file: Path) -> None:
        students = tables.students_in(file.name, read_file(file))
        exists = api.groups_visible_to(None).filter(name__iexact=name.strip()).exists()
        group = api.save_group(api.group_named(name) if exists else None, name.strip()[:200], students)
        count = group.students.count()
        self._print({"students": count}, f"{group} has {counted(count, 'student')}.")

    def _key(self, paper: models.Paper, number: str, letters: str) -> None:
        api.check_approved(paper)
        question = api.key_for(paper).sets["A"].questions.get(number.upper())
        if question is None:
            raise UnusableInput(f"Set A has no question {number}.")
        accepted = {"DROP": (), "COUNT": question.accepted}.get(letters, tuple(letters_in(letters) or letters))
        change = api.change_key(paper, None, question.id, accepted, is_dropped=letters == "DROP")
        for sitting in paper.sittings.all()[:1]:
            api.learn_from(sitting)
        self._print({"change": change.text}, change.text)

    def _add(self, sitting: models.Sitting, given: list[Path], replaces: bool) -> None:
        paths = [path for one in given for path in _files_at(one)]
        sitting = sitting if sitting.pk else api.start_sitting(sitting.paper, sitting.group, sitting.owner)
        intake = api.Intake(api.new_upload(sitting, None, [path.name for path in paths], replaces))
        for path in paths:
            intake.take(path.name, read_file(path))
        intake.finish()
        for note in intake.notes:
            self.say(note)
        results = api.Results(sitting)
        students, doubts = len(results.scores), results.doubt_count + len(results.lacking_a_page)
        if intake.failures:
            kept = ["The other files were taken in."] if intake.upload.scripts.exists() else []
            raise UnusableInput("\n".join([*intake.failures, *kept]))
        summary = f"This paper now has the work of {counted(students, 'student')}, with {counted(doubts, 'doubt')}."
        self._print({"students": students, "doubts": doubts}, summary)

    def _show(self, results: api.Results) -> None:
        if self.as_json:
            self.write_json(api.results_json(results))
            return
        lines = [f"{results.sitting}: {counted(len(results.scores), 'student')}, out of {results.out_of:g}"]
        for figures in results.suspects.values():
            question = figures.question
            lines.append(
                f"Check the key of {question.name}: the answers point to {figures.suspect_shown}, not {question.key}."
            )
        lines += [f"Not counted: {script.place}. {script.get_hold_display()}." for script in results.held]
        lines.append(f"\nRank  {'Roll':10}  {'Name':{NAME_WIDTH}}  Set   Marks")
        for score in results.scores:
            work, doubts = score.work, ", ".join(results.doubts_of(score.work))
            line = f"{score.rank:4}  {work.roll:10}  {work.name:{NAME_WIDTH}}  {work.set_name:3}  {score.marks:6g}"
            lines.append(f"{line}  In doubt: {doubts}" if doubts else line)
        if results.absent:
            lines.append(f"Absent: {', '.join(student.roll for student in results.absent)}")
        lines.append("\nQuestion  Key  Marks earned")
        for figures in results.questions:
            question = figures.question
            name = question.label if figures.set_name == "A" else f"{figures.set_name} {question.label}"
            words = "Dropped" if question.is_dropped else wording.of_discrimination(figures)
            earned = "" if figures.facility is None else f"{figures.facility:.0%}"
            lines.append(f"{name:>8}  {question.key:3}  {earned:>4}  {words}")
        lines.append(f"\n{wording.of_reliability(results.reliability, len(results.scores))}")
        self.stdout.write("\n".join(lines))


def _files_at(path: Path) -> list[Path]:
    """Whatever would stop the reading half way is refused before it begins."""
    files = [path]
    if path.is_dir():
        litter = ("Thumbs.db", "desktop.ini")
        files = sorted(one for one in path.iterdir() if one.is_file() and one.name[0] != "." and one.name not in litter)
    if not files:
        raise UnusableInput(f"{path} has no files in it.")
    for file in files:
        bank.check_upload_size(file.name, file.stat().st_size)
    return files
