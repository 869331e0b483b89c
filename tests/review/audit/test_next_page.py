from lxml import html

from review import api
from tests import audits


def test_going_on_with_the_work_opens_a_waiting_defect(client, reviewer, other_reviewer):
    audit = audits.finished(reviewer, other_reviewer)
    api.open_defect(reviewer, audits.item(audit, "A-2"), "OCR", "A digit is misread.")
    client.force_login(reviewer)
    overview = html.fromstring(client.get(f"/review/audits/{audit.batch_id}/").text)
    [following] = overview.xpath("//a[.='Go on with the work']/@href")
    assert "Save the repair" in client.get(following).text
