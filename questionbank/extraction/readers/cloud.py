"""Sends pages to LlamaParse. This is the only module that knows the llama-parse package."""

import asyncio
import io
import warnings
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import pymupdf

from questionbank.base.file_types import llamaparse_pages, number_of
from questionbank.content.draft import Finding, Level

from ..types import Box, CloudReader, Page
from .document import LOCK
from .llamaparse import read_result

_REFUSALS = {
    401: "it did not accept the key",
    402: "the account's credits are used up",
    403: "it did not accept the key",
    413: "the file is too large for it",
    429: "the account's quota is used up",
}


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
        reply = _parse(_only(document, sent), cloud)
    except CloudFailure as failure:
        message = f"LlamaParse was not used: {failure}. The file was read on this computer instead."
        return CloudResult(findings=[Finding("CLOUD_FAILED", message)])
    result = CloudResult(reply=reply)
    numbers = [number_of(page) for page in llamaparse_pages(reply) or ()]
    fits = all(1 <= number <= len(sent) for number in numbers)
    for number, page in zip(sent, read_result(reply) if fits else (), strict=False):
        if page.pieces:
            result.pages.append(_renumbered(page, number, document))
    if missed := sorted(set(sent) - {page.number for page in result.pages}):
        message = f"LlamaParse gave nothing for these pages, which were read on this computer: {_listed(missed)}."
        result.findings.append(Finding("CLOUD_FAILED", message))
    if withheld := sorted(set(range(1, document.page_count + 1)) - set(sent)):
        message = f"These pages were not sent to LlamaParse: {_listed(withheld)}."
        result.findings.append(Finding("PAGES_WITHHELD", message, Level.INFO))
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


def _parse(pdf: bytes, cloud: CloudReader) -> bytes:
    try:
        with warnings.catch_warnings(), redirect_stdout(io.StringIO()):  # the client prints its errors
            warnings.simplefilter("ignore")
            reply = asyncio.run(_request(pdf, cloud))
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


async def _request(pdf: bytes, cloud: CloudReader) -> bytes:
    """The result as it was sent, before the client adds to it."""
    import httpx
    from llama_parse import LlamaParse

    reply = b""

    async def watch(response: httpx.Response) -> None:
        nonlocal reply
        if response.status_code in _REFUSALS:  # the client would go on asking until its time ran out
            raise CloudFailure(_REFUSALS[response.status_code])
        if response.url.path.endswith("/result/json"):
            reply = await response.aread()

    async with httpx.AsyncClient(event_hooks={"response": [watch]}) as client:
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
        await asyncio.wait_for(parser.aget_json(pdf, {"file_name": "paper.pdf"}), cloud.timeout)
    return reply
