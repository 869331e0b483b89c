import pytest
from django.db import connection

from tests.installation import Installation

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="DATABASE_URL names no PostgreSQL server")

WHILE_THE_EXAM_IS_LOCKED = """
import os, psycopg
from django.db import OperationalError, connection
from questionbank import api
from questionbank.models import Question

importer = psycopg.connect(os.environ["DATABASE_URL"])
importer.execute("SELECT id FROM questionbank_exam FOR NO KEY UPDATE")
connection.cursor().execute("SET lock_timeout = 100")
first, second, copy = Question.objects.order_by("pk")
for question, tags in ((first, None), (second, {"chapter": "Hives"}), (copy, None)):
    try:
        print(question.status, api.accept(None, question.pk, seen=question.revision, tags=tags).action)
    except OperationalError:
        print(question.status, "waited")
"""


@pytest.mark.django_db
def test_queries_are_not_compiled():
    with connection.cursor() as cursor:
        assert cursor.execute("SHOW jit").fetchone() == ("off",)


def test_only_a_decision_that_could_make_a_duplicate_waits_for_an_import(tmp_path):
    site = Installation(tmp_path)
    texts = ["Why do bees dance?", "How is wax made in a hive?", "Why do bees dance?"]
    path = site.write_rows("bees.jsonl", [{"text": text, "marks": 2, "confidence_score": 0.5} for text in texts])
    site.json("import", path, "--exam", "PPSC", "--subject", "Beekeeping")
    assert site.python(WHILE_THE_EXAM_IS_LOCKED).splitlines() == [
        "FLAGGED accepted",
        "FLAGGED waited",
        "REJECTED waited",
    ]
