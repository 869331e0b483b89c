"""Two people upload, decide, repair, rename and undo in any order. What must always hold is checked at each step."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations, count

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from questionbank import api as bank
from questionbank.extraction import InputFile
from questionbank.models import Batch, Chapter, Event, Occurrence, Question, User
from review import api

STEMS = ("Which bee lays the eggs of a hive?", "Which bee dies after mating?", "Which bee gathers the nectar?")
people, picks = st.integers(0, 1), st.integers(0, 11)
rows = st.lists(st.tuples(st.sampled_from(STEMS), st.sampled_from(["A", "A", "B", ""])), min_size=1, max_size=3)


class School(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        self.people = [User.objects.create(username="asha", is_reviewer=True), User.objects.create(username="bilal")]
        self.scope, self.numbers, self.rows_read = bank.make_scope("PPSC", "Beekeeping"), count(1), 0
        syllabus = bank.import_chapter_list(self.scope.exam, "Beekeeping", None, "list.txt", b"Castes")
        self.chapter = syllabus.chapters.get().pk

    def teardown(self):
        transaction.set_rollback(True)
        self.transaction.__exit__(None, None, None)

    def question(self, pick):
        questions = list(Question.objects.order_by("pk"))
        return questions[pick % len(questions)]

    @initialize(lines=rows)
    def start(self, lines):
        self.upload(1, lines, True)

    @rule(who=people, lines=rows, shared=st.booleans())
    def upload(self, who, lines, shared):
        number = next(self.numbers)
        body = [f"{number}{n},{stem},Queen,Drone,Worker,Scout,{key},Castes" for n, (stem, key) in enumerate(lines)]
        file = InputFile(f"{number}.csv", "\n".join(["id,question,A,B,C,D,answer,chapter", *body]).encode())
        bank.import_now(bank.Upload(file, shared=shared), self.scope, bank.Progress(), self.people[who])
        self.rows_read += len(lines)

    @rule(who=people, pick=picks, key=st.sampled_from("AB"), stem=st.sampled_from(STEMS))
    def edit(self, who, pick, key, stem):
        question = self.question(pick)
        with suppress(bank.Refused):
            content = replace(question.content, key=key, text=stem)
            bank.revise_question(self.people[who], question.pk, seen=question.revision, content=content)

    @rule(who=people, pick=picks, key=st.sampled_from(["", "A", "B"]))
    def accept(self, who, pick, key):
        with suppress(bank.Refused):
            if key:
                bank.set_answer(self.people[who], self.question(pick).pk, seen=None, key=key)
            else:
                bank.accept(self.people[who], self.question(pick).pk, seen=None)

    @rule(who=people)
    def accept_all(self, who):
        rejected = Question.objects.filter(rejection_reason="REJECTED_BY_REVIEWER")
        before = set(rejected.values_list("pk", flat=True))
        bank.decide_many(self.people[who], "accept", list(Question.objects.values_list("pk", flat=True)))
        assert not Question.objects.filter(pk__in=before, status="VALID").exists()

    @rule(who=people, pick=picks)
    def reject(self, who, pick):
        with suppress(bank.Refused):
            bank.reject(self.people[who], self.question(pick).pk, seen=None, reason="Unclear")

    @rule(who=people, pick=picks, this=st.booleans())
    def merge(self, who, pick, this):
        person, question = self.people[who], self.question(pick)
        if found := bank.compared_with(person, question):
            pair = (person, question.pk, question.revision, found[0].pk, found[0].revision)
            with suppress(bank.Refused):
                bank.settle_conflict(*pair, this_is_right=this) if found[1] else bank.keep_one(*pair, keep_this=this)

    @rule(who=people, pick=picks)
    def split(self, who, pick):
        question = self.question(pick)
        halves = (f"Describe hive {next(self.numbers)} of the apiary.", question.content.text)
        with suppress(bank.Refused):
            api.split_at_text(
                self.people[who], question, seen=question.revision, content=question.content, halves=halves
            )
            self.rows_read += 1

    @rule()
    def rename(self):
        chapter = Chapter.objects.get(pk=self.chapter)
        chapter.name = f"Family {next(self.numbers)}"
        chapter.save()

    @rule(who=people, pick=picks)
    def undo(self, who, pick):
        if events := list(Event.objects.filter(actor=self.people[who], undone=False).order_by("-pk")[:3]):
            with suppress(bank.Refused):
                bank.undo(self.people[who], events[pick % len(events)].group)

    @rule(pick=picks)
    def undo_upload(self, pick):
        batches = list(Batch.objects.order_by("pk"))
        batch = batches[pick % len(batches)]
        bank.undo_import(batch.owner, batch)

    @invariant()
    def no_source_is_lost(self):
        assert Occurrence.objects.count() == self.rows_read

    @invariant()
    def what_is_ready_is_whole_and_in_no_doubt(self):
        for question in Question.objects.filter(status="VALID"):
            assert not any(finding.is_open for finding in question.findings.all())
            assert not question.content.options or question.content.key

    @invariant()
    def the_school_has_no_two_answers_to_one_question(self):
        ready = [question.content for question in Question.objects.filter(status="VALID", is_private=False)]
        assert not [a.text for a, b in combinations(ready, 2) if a.text == b.text and a.key != b.key]

    @invariant()
    def an_undone_upload_has_nothing_ready(self):
        for batch in Batch.objects.filter(state="undone"):
            assert bank.upload_counts(Question.objects.all(), batch)["valid"] == 0

    @invariant()
    def every_chapter_is_in_the_syllabus(self):
        named = Question.objects.exclude(chapter="").values_list("chapter", flat=True)
        assert set(named) <= {Chapter.objects.get(pk=self.chapter).name}


@pytest.mark.django_db
def test_the_invariants_hold_in_any_order(monkeypatch):
    # Hypothesis also draws on the constants of whatever modules are loaded, which would vary the sequences.
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)
    how = settings(
        max_examples=60,
        stateful_step_count=20,
        derandomize=True,
        phases=[Phase.generate],
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(School, settings=how)
