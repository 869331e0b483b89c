"""Our Hindi and Urdu fonts, carried inside a Word file, so that it shows on a computer that lacks them."""

import uuid
from collections.abc import Iterable
from pathlib import Path

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from lxml import etree

FONTS = Path(__file__).with_name("fonts")
_FILES = {
    "Noto Nastaliq Urdu": {"embedRegular": "NotoNastaliqUrdu-Regular.ttf"},
    "Noto Sans Devanagari": {
        "embedRegular": "NotoSansDevanagari-Regular.ttf",
        "embedBold": "NotoSansDevanagari-Bold.ttf",
    },
}
_OBFUSCATED = "application/vnd.openxmlformats-officedocument.obfuscatedFont"


def embed_fonts(document: Document, names: Iterable[str]) -> None:
    table = document.part.part_related_by(RELATIONSHIP_TYPE.FONT_TABLE)
    fonts = parse_xml(table.blob)
    for name in sorted(names):
        font = OxmlElement("w:font", {qn("w:name"): name})
        for tag, file in _FILES[name].items():
            key = uuid.uuid5(uuid.NAMESPACE_OID, file)
            address = PackURI(f"/word/fonts/{Path(file).stem}.odttf")
            part = Part(address, _OBFUSCATED, _obfuscated((FONTS / file).read_bytes(), key), table.package)
            link = table.relate_to(part, RELATIONSHIP_TYPE.FONT)
            etree.SubElement(font, qn(f"w:{tag}"), {qn("r:id"): link, qn("w:fontKey"): f"{{{str(key).upper()}}}"})
        fonts.append(font)
    if table.rels:
        table._blob = etree.tostring(fonts, xml_declaration=True, encoding="UTF-8", standalone=True)
        document.settings.element.xpath("w:zoom")[0].addnext(OxmlElement("w:embedTrueTypeFonts"))


def _obfuscated(font: bytes, key: uuid.UUID) -> bytes:
    """As ECMA-376 asks: its first 32 bytes are XORed with the key's, last to first."""
    return bytes(a ^ b for a, b in zip(font[:32], key.bytes[::-1] * 2, strict=True)) + font[32:]
