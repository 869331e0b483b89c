"""The language model and web search that an admin has connected, if any."""

import os

from pydantic import BaseModel

from questionbank.assistants import LanguageModel, WebSearch
from questionbank.base.errors import BadReply, Unavailable
from questionbank.extraction import CloudReader

from .imports.file_readers import cloud_key
from .scope import connections

TEST_SECONDS = 45


def language_model(timeout: float = 300) -> LanguageModel | None:
    row = connections()
    return LanguageModel(row.model_url, row.model_name, row.model_key, timeout) if row.model_url else None


def web_search() -> WebSearch | None:
    key = connections().tavily_key
    return WebSearch(key, os.environ.get("PARCHA_TAVILY_URL") or None) if key else None


class _Sum(BaseModel):
    total: int


def try_services() -> list[tuple[bool, str]]:
    """Sends each connected service a request that holds nothing of the school's, and says how it went."""
    outcomes = []
    if model := language_model(TEST_SECONDS):
        try:
            model.ask("Add up the numbers.", {"numbers": [2, 3]}, _Sum)
            outcomes.append((True, "The language model answers."))
        except (Unavailable, BadReply) as error:
            outcomes.append((False, str(error)))
    if search := web_search():
        try:
            search.find("quadratic equation practice questions", 1)
            outcomes.append((True, "The web search answers."))
        except Unavailable as error:
            outcomes.append((False, str(error)))
    if cloud_key():
        outcomes.append(_try_llamaparse())
    return outcomes or [(False, "No outside service is set up.")]


def _try_llamaparse() -> tuple[bool, str]:
    from questionbank.extraction import CloudFailure, try_cloud

    try:
        try_cloud(CloudReader(cloud_key(), connections().llamaparse_url, timeout=TEST_SECONDS))
    except CloudFailure as failure:
        return False, f"LlamaParse cannot be used: {failure}."
    return True, "LlamaParse accepts the key."
