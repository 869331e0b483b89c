import os
import re
from collections import Counter

import pymupdf
import pytest

from questionbank import exchange
from questionbank.content import markup
from questionbank.extraction import InputFile, extract
from questionbank.extraction.assembly import Given, assemble
from questionbank.extraction.source import read_source
from questionbank.extraction.types import Role

from .layouts import Known, Layout
from .support import options

SEEDS = range(int(os.environ.get("LAYOUT_SEEDS", 60)))
READERS = {
    "pdf": lambda layout: extract(InputFile("paper.pdf", layout.pdf())),
    "word": lambda layout: exchange.read("paper.docx", layout.word()),
}


def as_known(draft):
    content = draft.content
    text = " ".join(markup.plain(content.whole_text).split())
    return Known(text, [markup.plain(option) for option in options(draft)], content.key, content.marks)


@pytest.mark.parametrize("kind", READERS)
def test_each_question_is_right_or_flagged_and_nearly_all_are_right(kind):
    silent, unflagged_and_right, printed = [], 0, 0
    for seed in SEEDS:
        layout = Layout(seed)
        known, drafts = layout.questions(), READERS[kind](layout).drafts
        trusted = [as_known(draft) for draft in drafts if not draft.findings]
        silent += [(seed, layout, question) for question in trusted if question not in known]
        if len(drafts) != len(known) and len(trusted) == len(drafts):
            silent.append((seed, layout, f"{len(drafts)} questions"))
        unflagged_and_right += sum(question in known for question in trusted)
        printed += len(known)
    assert not silent
    assert unflagged_and_right >= 0.95 * printed


def letters(text):
    return Counter(re.sub(r"\W", "", text))


def test_every_word_on_the_page_ends_with_a_role_and_the_rule_that_gave_it():
    for seed in SEEDS[:20]:
        file = InputFile("paper.pdf", Layout(seed).pdf())
        document = pymupdf.open(stream=file.data)
        source = read_source(document, file)
        lines = assemble(source.lines, Given(file.name, set_aside=source.set_aside)).lines + source.set_aside
        unplaced = [
            line.text for line in lines if line.text and (line.label.role == Role.UNPLACED or not line.label.rule)
        ]
        assert not unplaced, seed
        kept = "".join(line.plain + line.marks for line in lines)
        assert not letters("".join(page.get_text() for page in document)) - letters(kept), seed
