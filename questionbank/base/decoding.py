"""Bytes to text, however the file was saved."""

import codecs
import re

from .errors import UnusableInput

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Left to choose among every code page, the detector takes short Western files for Baltic or Chinese ones.
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NOT_JSON = re.compile(r'("(?:[^"\\\n]|\\.)*+")|^[ \t]*```\w*[ \t]*$|^[ \t]*//.*|,(?=\s*[}\]])', re.MULTILINE)


def read_text(name: str, data: bytes) -> str:
    if b"\0" in data[:1000] or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        from charset_normalizer import from_bytes

        best = from_bytes(data, cp_isolation=_WIDE, threshold=1).best()
        text = str(best) if best else data.decode("utf-8", errors="replace")
    elif (text := data.decode("utf-8", errors="replace")).replace("\ufffd", "").isascii() and not text.isascii():
        # A file with no UTF-8 in it at all was saved as "ANSI" on Windows. In any other, a bad byte spoils one
        # question, which the validator flags.
        text = data.decode("cp1252", errors="replace") if "\ufffd".encode() not in data else text
    if sum(character < " " and character not in "\t\n\r\f" for character in text[:1000]) > 10:
        raise UnusableInput(f"{name} is not a kind of file that Parcha reads.")
    return text.replace("\ufeff", "").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def strict_json(text: str) -> str:
    """Without what a hand edit or a chat leaves: a code fence, comment lines, a last comma. No line moves."""
    return _NOT_JSON.sub(lambda found: found[1] or "", text) if re.search(r"```|//|,\s*[}\]]", text) else text
