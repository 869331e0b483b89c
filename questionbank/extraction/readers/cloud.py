"""Sends pages to LlamaParse. This is the only module that knows the llama-parse package."""

import asyncio
import io
import os
import warnings
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import pymupdf

from questionbank.base.file_types import llamaparse_pages, number_of
from questionbank.content import codes
from questionbank.content.draft import Finding, Level
from questionbank.content.script import language_of

from ..types import Box, CloudReader, Page
from .document import LOCK
from .llamaparse import read_result

_REFUSALS = {
    401: "it did not accept the key",
    402: "the account's credits are used up",
    403: "it did not accept the key",
    413: "the file is too large for it",
}
USUAL_ADDRESS = "https://api.cloud.llamaindex.ai"
TOO_MANY_REQUESTS = 429
FIRST_WAIT, LONGEST_WAIT = 1, 30  # seconds


class CloudFailure(Exception):
    """The message completes "LlamaParse was not used: …"."""


@dataclass
class CloudResult:
    pages: list[Page] = field(default_factory=list)  # those that it read, under their numbers in the file
    reply: bytes | None = None
    findings: list[Finding] = field(default_factory=list)


def read_in_cloud(document: Any, cloud: CloudReader) -> CloudResult:
    """Never raises for the service's sake: what it did not read is left to the local reader, with a finding."""
    sent = [number for number in range(1, document.page_count + 1) if number not in cloud.withheld_pages]
    try:
        if not cloud.api_key:
            raise CloudFailure("no key for it is set")
        if not sent:
            raise CloudFailure("every page was withheld")
        reply = _parse(_only(document, sent), cloud, _languages(document, sent, cloud))
    except CloudFailure as failure:
        message = f"LlamaParse was not used: {failure}. The file was read on this computer instead."
        return CloudResult(findings=[Finding(codes.CLOUD_FAILED, message)])
    result = CloudResult(reply=reply)
    numbers = [number_of(page) for page in llamaparse_pages(reply) or ()]
    fits = all(1 <= number <= len(sent) for number in numbers)
    for number, page in zip(sent, read_result(reply) if fits else (), strict=False):
        if page.pieces:
            result.pages.append(_renumbered(page, number, document))
    if missed := sorted(set(sent) - {page.number for page in result.pages}):
        message = f"LlamaParse gave nothing for these pages, which were read on this computer: {_listed(missed)}."
        result.findings.append(Finding(codes.CLOUD_FAILED, message))
    if withheld := sorted(set(range(1, document.page_count + 1)) - set(sent)):
        message = f"These pages were not sent to LlamaParse: {_listed(withheld)}."
        result.findings.append(Finding(codes.PAGES_WITHHELD, message, Level.INFO))
    return result


def _listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


def _renumbered(page: Page, number: int, document: Any) -> Page:
    with LOCK:
        whole = Box(*document[number - 1].rect).grown(-2)
    page.number = number
    for line in page.pieces:
        for own in (line, *(cell for row in line.rows or () for cell in row)):
            own.page, own.shown = number, whole
    return page


def _only(document: Any, numbers: Sequence[int]) -> bytes:
    """A new PDF of those pages alone, without the file's title, author or attachments."""
    try:
        with LOCK, pymupdf.open() as copy:
            for number in numbers:
                place = {"from_page": number - 1, "to_page": number - 1}
                copy.insert_pdf(document, **place, links=False, annots=False, widgets=False, final=False)
            for page in copy:
                page.clean_contents()  # pages may share one list of pictures, those of withheld pages among them
            return copy.tobytes(garbage=3, deflate=True)
    except Exception as error:
        raise CloudFailure("a damaged page could not be copied for it") from error


def _languages(document: Any, numbers: Sequence[int], cloud: CloudReader) -> list[str]:
    """The one that the uploader named, those of the pages' own text, and English, which most papers have some of."""
    with LOCK:
        found = {language_of(block[4]) for number in numbers for block in document[number - 1].get_text("blocks")}
    return list(dict.fromkeys(filter(None, [cloud.language, *sorted(found - {"en"}), "en"])))


def try_cloud(cloud: CloudReader) -> None:
    """Asks for the account's projects, which costs no credit. Raises `CloudFailure`."""
    import httpx

    address = cloud.base_url or os.environ.get("LLAMA_CLOUD_BASE_URL") or USUAL_ADDRESS
    headers = {"Authorization": f"Bearer {cloud.api_key}"}
    try:
        response = httpx.get(f"{address.rstrip('/')}/api/v1/projects", headers=headers, timeout=cloud.timeout)
    except (httpx.HTTPError, httpx.InvalidURL, ValueError):
        raise CloudFailure("it could not be reached") from None
    if not response.is_success:
        raise CloudFailure(_REFUSALS.get(response.status_code, f"it answered with error {response.status_code}"))


def _parse(pdf: bytes, cloud: CloudReader, languages: list[str]) -> bytes:
    try:
        with warnings.catch_warnings(), redirect_stdout(io.StringIO()):  # the client prints its errors
            warnings.simplefilter("ignore")
            reply = asyncio.run(_request(pdf, cloud, languages))
    except CloudFailure:
        raise
    except Exception as error:  # the client raises bare `Exception`s, whose words may repeat the request
        if isinstance(error, TimeoutError) or str(error).startswith("Timeout"):
            raise CloudFailure("it took too long") from error
        failed = type(error).__name__ == "JobFailedException"
        raise CloudFailure("it could not read the file" if failed else "it did not answer properly") from error
    if llamaparse_pages(reply) is None:
        raise CloudFailure("its reply held no pages")
    return reply


async def _request(pdf: bytes, cloud: CloudReader, languages: list[str]) -> bytes:
    """The result as it was sent, before the package adds to it."""
    from llama_parse import LlamaParse

    async with _patient_client() as client:
        parser = LlamaParse(
            api_key=cloud.api_key,
            custom_client=client,
            ignore_errors=False,
            verbose=False,
            show_progress=False,
            do_not_cache=True,
            max_timeout=cloud.timeout,
            **({"base_url": cloud.base_url} if cloud.base_url else {}),
        )
        parser.language = languages  # the service takes a list, which the constructor would refuse
        await asyncio.wait_for(parser.aget_json(pdf, {"file_name": "paper.pdf"}), cloud.timeout)
    result: bytes = client.result
    return result


def _patient_client() -> Any:
    """An HTTP client that makes up for what the package gets wrong about the service's replies."""
    import httpx

    class Client(httpx.AsyncClient):
        result = b""

        async def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
            wait = FIRST_WAIT
            while _is_worth_repeating(response := await super().send(request, **options)):
                asked = response.headers.get("Retry-After", "")
                await asyncio.sleep(int(asked) if asked.isascii() and asked.isdigit() else wait)
                wait = min(2 * wait, LONGEST_WAIT)
            if response.status_code in _REFUSALS:  # the package would go on asking until its time ran out
                raise CloudFailure(_REFUSALS[response.status_code])
            if request.url.path.endswith("/result/json"):
                self.result = response.content
            elif response.is_success and response.json().get("status") == "PARTIAL_SUCCESS":
                # The package takes this for a failure. The result has the pages that were read.
                return httpx.Response(200, json=response.json() | {"status": "SUCCESS"}, request=request)
            return response

    return Client()


def _is_worth_repeating(response: Any) -> bool:
    """A rate limit passes within a minute. A failed upload is left to the package, which tries five times."""
    return bool(
        response.status_code == TOO_MANY_REQUESTS or (response.is_server_error and response.request.method == "GET")
    )
