"""Checks that everything stored is still what it was."""

from collections.abc import Iterator

from django.db import IntegrityError, connection

from papers import api as papers
from questionbank import api as bank
from questionbank.base.records import json_hash
from questionbank.models import Asset, Question, QuestionVersion
from review import api as review


def problems() -> Iterator[str]:
    yield from _database()
    yield from _files()
    yield from _questions()
    yield from papers.integrity_problems()
    yield from review.integrity_problems()


def _database() -> Iterator[str]:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            yield from (f"The database is damaged: {row[0]}" for row in cursor.fetchall() if row[0] != "ok")
    try:
        connection.check_constraints()
    except IntegrityError as error:
        yield f"A reference is broken: {error}"


def _files() -> Iterator[str]:
    for sha256 in Asset.objects.values_list("pk", flat=True).iterator():
        if not bank.is_whole(sha256):
            yield f"The stored file {bank.asset_path(sha256)} is missing or has been altered."


def _questions() -> Iterator[str]:
    for pk in Question.objects.filter(version=None).values_list("pk", flat=True):
        yield f"Question {pk} has no content."
    for pk in Question.objects.filter(occurrences=None, events=None).values_list("pk", flat=True):
        yield f"Question {pk} has no source."
    for version in QuestionVersion.objects.iterator():
        try:
            content = version.content
        except (TypeError, ValueError):
            yield f"{version} cannot be read."
            continue
        if json_hash(version.data) != version.sha256:
            yield f"{version} no longer matches its hash."
        named = {figure.sha256 for figure in content.figures}
        if named and Asset.objects.filter(pk__in=named).count() < len(named):
            yield f"{version} has a figure that is not stored."
