"""What a colleague can learn of a paper that is still to be sat: through a copy of it, or through its series."""

from datetime import timedelta

import pytest
from django.utils import timezone

from papers import api, models
from papers.api import building
from questionbank import api as bank
from questionbank.content.draft import Content, Format
from tests.forms import filled
from tests.papers.support import blueprint, drafts
from tests.support import as_, run_jobs, store

PATTERN = blueprint()


@pytest.fixture(autouse=True)
def stocked(db):
    return store(*drafts(2), exam="CBSE", subject="Mathematics", grade=10)


def in_days(count):
    return timezone.localdate() + timedelta(days=count)


@pytest.fixture
def paper(teacher):
    record = api.build_paper(PATTERN, owner=teacher, exam_date=in_days(1), bank_only=True)
    typed = Content("Why do zebras quarrel?", format=Format.SHORT, marks=3, answer_text="They do not.")
    return api.put_own(record, teacher, api.Spot(6, 0), typed, {}, seen=record.revision.sha256, is_edit=False)


def sees_typed(user):
    return bank.questions_visible_to(user).filter(is_private=True).exists()


def test_a_postponed_exam_keeps_its_questions_until_the_last_copy_is_sat(paper, teacher, other_teacher, reviewer):
    copy = api.copy_paper(paper, teacher)
    api.set_details(paper, exam_date=in_days(-1), shared_with=[])
    assert not sees_typed(reviewer)  # the copy has no date yet
    api.set_details(copy, exam_date=in_days(7), shared_with=[other_teacher])
    api.set_details(paper, exam_date=in_days(-2), shared_with=[])
    assert sees_typed(other_teacher) and not sees_typed(reviewer)
    assert as_(other_teacher).get(f"/bank/{paper.own_questions.get().pk}/").status_code == 200
    api.set_details(copy, exam_date=in_days(-1), shared_with=[])
    assert sees_typed(reviewer)


def test_a_copy_that_is_cancelled_or_made_after_the_exam_hides_nothing(paper, teacher, reviewer):
    copy = api.copy_paper(paper, teacher)
    api.set_details(paper, exam_date=in_days(-1), shared_with=[])
    api.cancel(copy)
    assert sees_typed(reviewer)
    api.copy_paper(paper, teacher)
    assert sees_typed(reviewer)


def test_a_colleagues_copy_keeps_its_source_after_the_first_is_unshared(paper, other_teacher):
    api.set_details(paper, exam_date=in_days(1), shared_with=[other_teacher])
    api.copy_paper(paper, other_teacher)
    api.set_details(paper, exam_date=in_days(1), shared_with=[])
    assert sees_typed(other_teacher)


def build(owner, series):
    job = api.start_building(owner, PATTERN, exam_date=None, series=series, bank_only=True)
    run_jobs()
    return models.Paper.objects.get(pk=job.arguments["paper_id"])


def papers_left(user, series):
    return api.stock_for(user, blueprint(), series, True).papers_left


def questions_of(*records):
    return {item.id for record in records for item in record.revision.content.items()}


def share_series(record, *users):
    client, url = as_(record.owner), f"/papers/{record.pk}/sharing/"
    assert client.post(url, filled(client.get(url), series_shared_with=[user.pk for user in users])).status_code == 302


def test_a_series_tells_nothing_to_those_it_is_not_shared_with(teacher, other_teacher):
    first = build(teacher, "Mock")
    assert (papers_left(teacher, "mock"), papers_left(other_teacher, "Mock")) == (3, 4)
    assert '"Mock"' not in as_(other_teacher).get("/papers/pattern/").text
    assert build(other_teacher, "Mock").series != first.series
    share_series(first, other_teacher)
    assert list(api.series_of(other_teacher)) == ["Mock", "Mock (teacher)"]


def test_a_shared_series_repeats_nothing_and_whoever_is_left_out_learns_no_more(teacher, other_teacher):
    first = build(teacher, "Weekly")
    share_series(first, other_teacher)
    second = build(other_teacher, "weekly")
    assert second.series == first.series and len(questions_of(first, second)) == 24
    assert "Share the series" not in as_(other_teacher).get(f"/papers/{second.pk}/sharing/").text
    share_series(first)
    second.refresh_from_db()
    assert second.series != first.series and papers_left(other_teacher, "Weekly") == 3


def test_two_builds_at_once_in_a_new_series_share_no_question(teacher, monkeypatch):
    assemble, others = building.assemble, []

    def overtaken(*args, **options):
        monkeypatch.setattr(building, "assemble", assemble)
        others.append(build(teacher, "Mock"))
        return assemble(*args, **options)

    monkeypatch.setattr(building, "new_seed", lambda: 1)
    monkeypatch.setattr(building, "assemble", overtaken)
    assert len(questions_of(build(teacher, "Mock"), *others)) == 24 and models.Series.objects.count() == 1


def test_a_build_that_falls_short_is_not_done(teacher):
    for _ in range(4):
        build(teacher, "Mock")
    job = api.start_building(teacher, PATTERN, exam_date=None, series="Mock", bank_only=True)
    run_jobs()
    job.refresh_from_db()
    assert job.state == "failed" and "short=" in as_(teacher).get(f"/work/{job.pk}/").url
