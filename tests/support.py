"""What tests of every app share."""

import io
import os

import pytest
from django.core.management import call_command
from django.test import Client

from questionbank import api
from questionbank.content.draft import Content, Draft, Format, Tags
from questionbank.models import Job, Question
from tests.installation import PASSWORD as PASSWORD


def already_prepared():
    """The test database is installed once, in conftest.py."""


def missing(what):
    """Skips for want of a program, except in CI, which installs them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def mcq(text, options=("one", "two", "three", "four"), key="A", confidence=1.0, findings=(), **tags):
    content = Content(text=text, options=dict(zip("ABCDE", options, strict=False)), key=key, marks=1)
    return Draft(content, tags=Tags(**tags), confidence=confidence, findings=list(findings))


def written(text, marks=3, format=Format.SHORT, answer_text="", **tags):
    return Draft(Content(text=text, format=format, marks=marks, answer_text=answer_text), tags=Tags(**tags))


def store(*drafts, exam="PPSC", subject="Beekeeping", grade=None, **how):
    ids = api.store_drafts(list(drafts), api.make_scope(exam, subject, grade), **how)
    return [Question.objects.get(pk=pk) for pk in ids]


def as_(user):
    client = Client()
    client.force_login(user)
    return client


def run_jobs():
    """Does what the workers would."""
    while job := Job.objects.filter(state=Job.State.QUEUED).order_by("created_at").first():
        api.run_job(str(job.pk))


def parcha(*words):
    """Runs a command in this process and returns its output. A failure raises CommandError."""
    out = io.StringIO()
    call_command(*map(str, words), stdout=out, stderr=io.StringIO())
    return out.getvalue()
