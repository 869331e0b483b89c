"""Each database's own full-text index over SearchText. api/search.py holds the queries that use it."""

from collections.abc import Callable
from typing import Any

from django.db import migrations

TABLE, INDEX = "questionbank_searchtext", "questionbank_fulltext"
ADD = f"INSERT INTO {INDEX}(rowid, words) VALUES (new.question_id, new.words);"
REMOVE = f"INSERT INTO {INDEX}({INDEX}, rowid, words) VALUES ('delete', old.question_id, old.words);"
CREATE = {
    # The words come split and folded. The "ascii" tokeniser leaves every other script whole, vowel signs and all.
    "sqlite": [
        f"CREATE VIRTUAL TABLE {INDEX} USING fts5(words, content='{TABLE}', content_rowid='question_id', "
        "tokenize='ascii', detail=none)",
        f"CREATE TRIGGER {INDEX}_insert AFTER INSERT ON {TABLE} BEGIN {ADD} END",
        f"CREATE TRIGGER {INDEX}_delete AFTER DELETE ON {TABLE} BEGIN {REMOVE} END",
        f"CREATE TRIGGER {INDEX}_update AFTER UPDATE ON {TABLE} BEGIN {REMOVE} {ADD} END",
    ],
    # Not to_tsvector, whose idea of a word depends on the server's locale.
    # With fastupdate, an import leaves a list of pending entries that makes the planner scan the table instead.
    "postgresql": [
        f"CREATE INDEX {INDEX} ON {TABLE} USING gin (array_to_tsvector(string_to_array(words, ' '))) "
        "WITH (fastupdate = off)"
    ],
}
DROP = {
    "sqlite": [*(f"DROP TRIGGER {INDEX}_{event}" for event in ("insert", "delete", "update")), f"DROP TABLE {INDEX}"],
    "postgresql": [f"DROP INDEX {INDEX}"],
}


def running(statements: dict[str, list[str]]) -> Callable[[Any, Any], None]:
    def run(apps: Any, schema_editor: Any) -> None:
        for statement in statements[schema_editor.connection.vendor]:
            schema_editor.execute(statement)

    return run


class Migration(migrations.Migration):
    dependencies = [("questionbank", "0002_syllabi_and_indexes")]
    operations = [migrations.RunPython(running(CREATE), running(DROP))]
