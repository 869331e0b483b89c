"""Web search through Tavily."""

import time
from dataclasses import dataclass, field
from typing import Any

from questionbank.base.errors import Unavailable

LONGEST_QUERY, LONGEST_TEXT = 400, 2000
USUAL_WAIT, LONGEST_WAIT = 1.0, 120.0


@dataclass(frozen=True)
class SearchResult:
    title: str
    url: str  # always http or https
    text: str


@dataclass(frozen=True)
class WebSearch:
    key: str = field(repr=False)
    url: str | None = None  # the service's own, unless given
    timeout: float = 30

    def find(self, query: str, count: int = 5) -> list[SearchResult]:
        reply = self._search(query[:LONGEST_QUERY], count)
        rows = reply.get("results") if isinstance(reply, dict) else None
        if not isinstance(rows, list):
            raise Unavailable("The web search sent something other than results.")
        return [
            SearchResult(str(row.get("title") or ""), row["url"], str(row["content"])[:LONGEST_TEXT])
            for row in rows
            if isinstance(row, dict) and row.get("content") and str(row.get("url")).startswith(("http://", "https://"))
        ][:count]

    def _search(self, query: str, count: int, may_retry: bool = True) -> Any:
        from tavily import TavilyClient, errors

        responses: list[Any] = []  # the client's errors do not carry Retry-After
        with TavilyClient(api_key=self.key, api_base_url=self.url) as client:
            client.session.hooks["response"].append(lambda response, **_: responses.append(response))
            try:
                return client.search(query, max_results=count, timeout=self.timeout)
            except errors.InvalidAPIKeyError:
                raise Unavailable("The web search did not accept the key.") from None
            except (errors.ForbiddenError, errors.BadRequestError):
                raise Unavailable("The web search refused the request. Its plan may be used up.") from None
            except errors.UsageLimitExceededError:
                cause = "is over its rate limit"
            except errors.TimeoutError:
                cause = "did not answer in time"
            except OSError:  # every error of the requests library is one
                cause = "could not be reached, or failed"
        asked = responses[-1].headers.get("Retry-After", "") if responses else ""
        wait = float(asked) if asked.isascii() and asked.isdigit() else USUAL_WAIT
        if not may_retry or wait > LONGEST_WAIT:
            raise Unavailable(f"The web search {cause}.")
        time.sleep(wait)
        return self._search(query, count, may_retry=False)
