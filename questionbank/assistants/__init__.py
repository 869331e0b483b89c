"""Clients for the optional language model and web search."""

from .errors import BadReply, Unavailable
from .model import LanguageModel
from .search import SearchResult, WebSearch

__all__ = ["BadReply", "LanguageModel", "SearchResult", "Unavailable", "WebSearch"]
