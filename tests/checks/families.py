"""Draws many seeds of every family: `python -m tests.checks.families [--seeds N] [START OF AN ID]`."""

import argparse
import sys

from tests.papers.authoring.examining import distinct_families, faults_in_print

ONE_IN = 10  # of the seeds, so many are also typeset, validated and drawn


def first_fault(family, seeds):
    for seed in range(1 if family.is_fixed else seeds):
        if not family.draw(seed).confirmed:
            return f"seed {seed}: its check does not accept the answer, or accepts another option"
        if seed % ONE_IN == 0 and (fault := next(faults_in_print(family, seed), None)):
            return f"seed {seed}: {fault}"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", nargs="?", default="")
    parser.add_argument("--seeds", type=int, default=200)
    arguments = parser.parse_args()
    families = [family for family in distinct_families() if family.id.startswith(arguments.start)]
    faults = {family.id: fault for family in families if (fault := first_fault(family, arguments.seeds))}
    for id, fault in faults.items():
        print(f"{id}, {fault}")
    print(f"{len(families) - len(faults)} of {len(families)} families hold on {arguments.seeds} seeds.")
    return 1 if faults or not families else 0


if __name__ == "__main__":
    sys.exit(main())
