"""Bytes to text, however the file was saved."""

import re

from .errors import UnusableInput

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# What our users' programs write. Left to choose among all, the detector takes short files for Baltic or Chinese ones.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1256"]
_NOT_JSON = re.compile(r'("(?:[^"\\\n]|\\.)*+")|^[ \t]*```\w*[ \t]*$|^[ \t]*//.*|,(?=\s*[}\]])', re.MULTILINE)


def read_text(name: str, data: bytes) -> str:
    """Without byte-order marks, and with one kind of line end."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False)
    # Not `best()`: it goes by how much a text looks like prose, and reads short UTF-8 files of maths in a code page.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None or match.encoding.startswith("cp"):
        _refuse_damaged_utf8(name, data)
    text = str(match)
    if match is None or sum(character < " " and character not in "\t\n\r\f" for character in text[:1000]) > 10:
        raise UnusableInput(f"{name} is not a kind of file that Parcha reads.")
    return re.sub(r"\r{1,2}\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a")


def _refuse_damaged_utf8(name: str, data: bytes) -> None:
    """A code page takes any bytes, so one stray byte would garble every other line of a UTF-8 file."""
    text = data.decode("utf-8", errors="surrogateescape")
    stray = list(re.finditer("[\udc80-\udcff]", text))
    if stray and len(re.findall("[^\x00-\x7f\udc80-\udcff]", text)) >= len(stray):
        line = text.count("\n", 0, stray[0].start()) + 1
        raise UnusableInput(
            f"{name} is UTF-8 text, but line {line} has a damaged character. Retype it, and save the file as UTF-8."
        )


def strict_json(text: str) -> str:
    """Without what a hand edit or a chat leaves: a code fence, comment lines, a last comma. No line moves."""
    return _NOT_JSON.sub(lambda found: found[1] or "", text) if re.search(r"```|//|,\s*[}\]]", text) else text
