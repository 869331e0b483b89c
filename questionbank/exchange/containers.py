"""ZIP archives and XML. No archive path touches the disk, and no entity, DTD or link is followed."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

from lxml import etree

from questionbank.base.decoding import NOT_IN_XML, read_text
from questionbank.base.errors import UnusableInput

MAX_ENTRIES, MAX_EXPANDED_BYTES = 200_000, 1024 * 2**20
MAX_XML_BYTES = 300 * 2**20


class Archive(Mapping[str, bytes]):
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise self._damaged() from error
        entries = [entry for entry in self._zip.infolist() if not entry.is_dir()]
        self._entries = {entry.filename.replace("\\", "/"): entry for entry in entries}
        self.size = sum(entry.file_size for entry in entries)
        if len(entries) > MAX_ENTRIES or self.size > MAX_EXPANDED_BYTES:
            limits = f"{MAX_EXPANDED_BYTES // 2**20} MB or {MAX_ENTRIES:,} files"
            raise UnusableInput(f"{name} unpacks to more than {limits}. Split it.")
        if any(entry.flag_bits & 1 for entry in entries):
            raise UnusableInput(f"{name} needs a password. Upload an unlocked copy.")

    def _damaged(self) -> UnusableInput:
        return UnusableInput(f"{self.name} is damaged. Save or download it again, then upload it.")

    def __getitem__(self, path: str) -> bytes:
        entry = self._entries[path]
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size + 1)  # a size that lies cannot unpack to more
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError) as error:
            raise self._damaged() from error

    def __contains__(self, path: object) -> bool:
        return path in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def xml(self, path: str) -> Any:
        return parse_xml(f"{self.name} ({path})", self[path]) if path in self else etree.Element("absent")


def beside(path: str, link: str) -> str:
    """The archive entry that a link in the entry `path` names."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), link)).lstrip("/")


def parse_xml(name: str, data: bytes) -> Any:
    if len(data) > MAX_XML_BYTES:
        raise UnusableInput(f"{name} is larger than {MAX_XML_BYTES // 2**20} MB. Split it.")
    try:
        root = _parsed(data)
    except etree.XMLSyntaxError:
        try:  # an editor may have changed its encoding and left the declaration, or put a line above it
            root = _parsed(xml_safe(re.sub(r"^\s*<\?xml[^>]*>", "", read_text(name, data))).encode())
        except etree.XMLSyntaxError as error:
            raise UnusableInput(f"{name} is not well-formed XML: {error.msg}. Export it again.") from error
    if (dtd := root.getroottree().docinfo.internalDTD) is not None and dtd.entities():
        raise UnusableInput(f"{name} declares XML entities, which Parcha does not follow. Export it without them.")
    return root


def _parsed(data: bytes) -> Any:
    options = {"resolve_entities": False, "no_network": True, "load_dtd": False, "huge_tree": True}
    return etree.fromstring(data, etree.XMLParser(remove_comments=True, remove_pis=True, **options))


def tag_of(element: Any) -> str:
    """Without its namespace or prefix."""
    return element.tag.rpartition("}")[2].rpartition(":")[2] if isinstance(element.tag, str) else ""


def xml_safe(text: str) -> str:
    return NOT_IN_XML.sub("\ufffd", text)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return out.getvalue()
