"""Tesseract's data for Hindi and Urdu. Nothing but `fetch` touches the network, and English is read without it."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from .errors import UnusableInput

ADDRESS = "https://raw.githubusercontent.com/tesseract-ocr/tessdata_fast/4.1.0"
ADVICE = "An admin can fetch what is needed to read that on the status page. Then read this upload again."
FETCH_SECONDS = 60


@dataclass(frozen=True)
class LanguageData:
    name: str
    code: str  # Tesseract's
    sha256: str

    @property
    def file(self) -> str:
        return f"{self.code}.traineddata"


LANGUAGES = {
    "hi": LanguageData("Hindi", "hin", "4c73ffc59d497c186b19d1e90f5d721d678ea6b2e277b719bee4e2af12271825"),
    "ur": LanguageData("Urdu", "urd", "62e8250ce2a994106e313a82e26a516a39e2cf159d0ce3c5b5008387fd0d555f"),
}


def folder() -> Path:
    return Path(os.environ.get("PARCHA_OCR_DIR") or platformdirs.user_cache_path("parcha") / "tessdata")


def is_present(language: str) -> bool:
    return (folder() / LANGUAGES[language].file).is_file()


def missing() -> list[str]:
    """The names of the languages whose data is not there."""
    return [data.name for language, data in LANGUAGES.items() if not is_present(language)]


def fetch() -> None:
    """Downloads what is missing (2.5 MB in all) from Tesseract's own repository."""
    import httpx

    for language, data in LANGUAGES.items():
        if is_present(language):
            continue
        failed = f"The data for reading {data.name} could not be fetched"
        try:
            reply = httpx.get(f"{ADDRESS}/{data.file}", timeout=FETCH_SECONDS, follow_redirects=True).raise_for_status()
            if hashlib.sha256(reply.content).hexdigest() != data.sha256:
                raise UnusableInput(f"{failed}: what came is not the published file.")
            folder().mkdir(parents=True, exist_ok=True)
            unfinished = folder() / f"{data.file}.{os.getpid()}"
            unfinished.write_bytes(reply.content)
            unfinished.replace(folder() / data.file)
        except (httpx.HTTPError, OSError) as error:
            raise UnusableInput(f"{failed}: {error}. English is read without it.") from error
