from papers import api as papers
from tests.papers.support import blueprint, drafts
from tests.support import run_jobs, store


def test_a_shared_paper_is_on_its_readers_home_page(client, teacher, other_teacher):
    store(*drafts(), exam="CBSE", subject="Mathematics", grade=10)
    paper = papers.build_paper(blueprint(), owner=teacher, bank_only=True)
    client.force_login(other_teacher)
    assert str(paper.pk) not in client.get("/").text
    paper.shared_with.add(other_teacher)
    assert str(paper.pk) in client.get("/").text


def test_a_paper_that_could_not_be_made_is_not_called_done(client, teacher):
    papers.start_building(teacher, blueprint(), exam_date=None, bank_only=True)
    run_jobs()
    client.force_login(teacher)
    page = client.get("/").text
    assert "Not enough questions" in page and "Done" not in page
