"""Clients for the optional language model and web search."""

from .model import LanguageModel
from .search import SearchResult, WebSearch

__all__ = ["LanguageModel", "SearchResult", "WebSearch"]
