"""How often a wrong key is noticed, and a right one doubted, in random classes drawn from real answers.

python -m tests.benchmarks.keys ANSWERS.csv KEY

The file has a row of headings, then a row of letters for each student. KEY is the right letters, as in DBADB.
"""

import csv
import random
import sys
from pathlib import Path

from papers.marking.analysis import question_figures
from papers.marking.key import Key, Number, Question, Run, SetKey
from papers.marking.scoring import merit_list
from papers.marking.work import Work

CLASS_SIZES, CLASSES = (30, 60, 150), 300


def suspects(rows, letters, options):
    questions = [
        Question(str(n), str(n), 1, dict(zip(options, options, strict=True)), (letter,), False, "", ())
        for n, letter in enumerate(letters)
    ]
    run = Run(tuple(Number(n, (question,)) for n, question in enumerate(questions)), len(questions))
    key = Key({"A": SetKey((run,))}, 0)
    works = [Work("1", set_name="A", answers={str(n): own or None for n, own in enumerate(row)}) for row in rows]
    return [figures.suspect_key for figures in question_figures(merit_list(works, key), key)]


def main():
    everyone, right = list(csv.reader(Path(sys.argv[1]).read_text().splitlines()))[1:], sys.argv[2]
    options, chance = sorted({letter for row in everyone for letter in row} - {""}), random.Random(1)
    for size in CLASS_SIZES:
        found = false_alarms = 0
        for _ in range(CLASSES):
            rows, spoilt = chance.sample(everyone, size), chance.randrange(len(right))
            wrong = chance.choice(sorted({row[spoilt] for row in everyone} - {"", right[spoilt]}))
            found += suspects(rows, right[:spoilt] + wrong + right[spoilt + 1 :], options)[spoilt] == right[spoilt]
            false_alarms += sum(map(bool, suspects(rows, right, options)))
        print(f"{size} students: {found / CLASSES:.0%} found; {false_alarms / CLASSES:.2f} right keys doubted a paper")


if __name__ == "__main__":
    main()
