"""The publishers' phrases of phrases.toml, as patterns."""

import re
import tomllib
from importlib.resources import files

_PHRASES = tomllib.loads(files(__package__).joinpath("phrases.toml").read_text(encoding="utf-8"))


def _any_of(kind: str) -> str:
    return "|".join(_PHRASES[kind])


def _whole_line(kind: str) -> re.Pattern[str]:
    return re.compile(rf"\W*(?:{_any_of(kind)})\W*$", re.IGNORECASE)


FURNITURE = _whole_line("furniture")
CONTINUATION = _whole_line("continuations")
ENDING = _whole_line("endings")
ADVERT = re.compile(_any_of("adverts"), re.IGNORECASE)
