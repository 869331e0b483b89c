"""Parcha's estimate of difficulty beside the plain keyword rule, on files whose questions carry a difficulty.

python -m tests.benchmarks.difficulty QUESTIONS.jsonl ...
"""

import sys
from pathlib import Path

from questionbank import exchange
from questionbank.validation.tagging import difficulty

RULES = {"keywords": difficulty.keyword_difficulty, "Parcha": difficulty.estimate_difficulty}


def main():
    for path in map(Path, sys.argv[1:]):
        drafts = [draft for draft in exchange.read(path.name, path.read_bytes()).drafts if draft.tags.difficulty]
        labels = [draft.tags.difficulty for draft in drafts]
        print(f"{path.name}: {len(drafts)} labelled, {labels.count('hard') / len(labels):.0%} hard")
        for name, rule in RULES.items():
            said = [rule(draft.content) for draft in drafts]
            right = sum(own == label for own, label in zip(said, labels, strict=True))
            print(f"  {name}: agrees on {right / len(said):.0%}, and calls {said.count('hard') / len(said):.0%} hard")


if __name__ == "__main__":
    main()
