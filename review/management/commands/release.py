from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from questionbank import api as bank
from questionbank.base.errors import UnusableInput
from questionbank.management.base import ParchaCommand, add_json_flag
from review import api
from review.management import inputs
from review.models import Audit
from review.releasing.edition import SIGN_OFFS
from review.releasing.folder import read_release
from review.releasing.gates import StructuralCheck, structural_check


class Command(ParchaCommand):
    help = "Builds, verifies, signs off or publishes the release of an audited batch."
    needs_database = False  # `verify` runs on any machine

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        build = actions.add_parser("build", help="write the files aside, check them, and swap them in")
        verify = actions.add_parser("verify", help="check the hashes and run the gates again")
        sign = actions.add_parser("sign", help="sign off the files that were last built")
        publish = actions.add_parser("publish", help="write a ZIP of what may be given out")
        for action in (build, sign, publish):
            action.add_argument("batch")
        build.add_argument("--out", type=Path, required=True, metavar="DIR")
        verify.add_argument("folder", type=Path, metavar="DIR", help="a release's folder, or its ZIP")
        sign.add_argument("kind", choices=list(SIGN_OFFS))
        sign.add_argument("--sha256", required=True, help="the content hash of the files that you checked")
        inputs.add_person_flag(sign)
        publish.add_argument("--out", type=Path, required=True, metavar="FILE")
        for action in (build, verify):
            add_json_flag(action)

    def run(self, **options: Any) -> None:
        if options["action"] == "verify":
            self._report(options["folder"], structural_check(read_release(options["folder"])), options["json"])
            return
        self.prepare()
        if options["action"] == "build":
            folder, check = api.write_release(inputs.batch_named(options["batch"]), options["out"])
            self._report(folder, check, options["json"])
        elif options["action"] == "sign":
            audit = inputs.audit_named(options["batch"])
            api.sign_off(inputs.person_named(options["person"]), audit, options["kind"], options["sha256"])
            self.say("Signed. Build the release again to put the sign-off in its files.")
            release = api.current_release(audit)
            if release and options["kind"] not in api.standing_sign_offs(release):
                self.say("You worked on this audit too, so a second person must sign the independent review.")
        else:
            self._publish(inputs.audit_named(options["batch"]), options["out"])

    def _publish(self, audit: Audit, out: Path) -> None:
        if (release := api.current_release(audit)) is None:
            raise bank.Refused("No release has been built.")
        if out.exists():
            raise UnusableInput(f"{out} already exists. Choose another name.")
        out.write_bytes(api.publication(release))
        if not api.is_publishable(release):
            self.say("It holds the manifest alone, until the release is signed off and built again.")

    def _report(self, folder: Path, check: StructuralCheck, as_json: bool) -> None:
        if as_json:
            self.write_json(check | {"folder": str(folder)})
        else:
            lines = [f"Structural check of {folder}. It is not an approval."]
            for gate in check["gates"]:
                lines.append(f"{'passed' if gate['passed'] else 'FAILED'}  {gate['checks']}")
                lines += [f"        {problem}" for problem in gate["problems"]]
            standing = "Not to be trusted" if not check["passed"] else "A draft" if check["draft"] else "Signed off"
            lines.append(f"{standing}. Content hash: {check['content_sha256']}")
            self.stdout.write("\n".join(lines))
        if not check["passed"]:
            raise bank.Refused(f"The files in {folder} fail the structural check.")
