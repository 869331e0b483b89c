"""Pressing the buttons of a paper's pages."""

from django.urls import reverse

from papers import models
from tests.forms import filled
from tests.support import as_


def url(name, paper, *args):
    return reverse(f"papers:{name}", args=[paper.pk, *args])


def now(paper):
    return models.Paper.objects.get(pk=paper.pk)


def press(paper, action, user=None, **fields):
    return as_(user or paper.owner).post(
        url("detail", paper), {"do": action, "seen": now(paper).revision.sha256, **fields}
    )


def edit(paper, index, page="edit", **changes):
    client, address = as_(paper.owner), url(page, paper, index, 0)
    return client.post(address, filled(client.get(address), **changes))
