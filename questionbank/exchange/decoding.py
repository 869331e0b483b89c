"""Bytes to text, however the file was saved."""

from questionbank.content.draft import UnusableInput

# Left to choose among every code page, the detector takes short Western files for Baltic or Chinese ones.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_text(name: str, data: bytes) -> str:
    from charset_normalizer import from_bytes

    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.5).best()
        if best is None or "\0" in (text := str(best)):
            raise UnusableInput(f"{name} is not a text file that Parcha can read. Save it as UTF-8.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
