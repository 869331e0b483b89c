"""A document's equations, pictures and embedded objects."""

import copy
import io
import json
import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

from lxml import etree

from questionbank.content import markup
from questionbank.content.render.equations import WORD

from ..containers import Archive, beside, tag_of, zipped
from ..gathering import LOST_FORMULA, LOST_PICTURE, Gathered, formulas_in
from . import mathtype, metafiles
from .styles import attribute, child, whole

SPELLING = "parcha_formula_"  # document variables: each formula's shape, and its LaTeX as the bank had it
EMU_PER_POINT, SHORT_FORMULA = 12_700, 25
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
_MAIN = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"


def shape_of(equation: Any) -> str:
    """The same for an equation that nobody has changed."""
    parts = (part for part in equation.iter() if tag_of(part) and not tag_of(part).endswith("Pr"))
    return "".join(f"<{tag_of(part)}{attribute(part)}>{(part.text or '').strip()}" for part in parts)


class Objects:
    def __init__(self, archive: Archive, path: str, body: Any, gathered: Gathered) -> None:
        self.archive, self.gathered = archive, gathered
        links = archive.xml(beside(path, f"_rels/{path.rpartition('/')[2]}.rels"))
        self.targets = {
            r.get("Id"): beside(path, r.get("Target", "")) for r in links if r.get("TargetMode") != "External"
        }
        self.equations = self._equations(list(body.iter("{*}oMath")), archive.xml(beside(path, "settings.xml")))
        embedded = (e for e in body.iter("{*}OLEObject") if "equation" in e.get("ProgID", "").lower())
        self.mathtype = {e.getparent(): mathtype.latex_of(self._file(attribute(e, "id"))) for e in embedded}
        shown = (e for e in body.iter("{*}blip", "{*}imagedata") if not any(map(self.mathtype.get, e.iterancestors())))
        self.drawn = metafiles.as_pictures(data for e in shown if metafiles.kind_of(data := self._image(e)))

    def _file(self, link: str) -> bytes:
        return self.archive.get(self.targets.get(link, ""), b"")

    def _image(self, element: Any) -> bytes:
        return self._file(attribute(element, "embed") or attribute(element, "id"))

    @staticmethod
    def _equations(found: list[Any], settings: Any) -> dict[Any, markup.Maths]:
        spellings: dict[str, list[markup.Maths]] = defaultdict(list)
        for variable in settings.iter("{*}docVar"):
            with suppress(ValueError, TypeError):
                if attribute(variable, "name").startswith(SPELLING):
                    shape, latex, display = json.loads(attribute(variable))
                    spellings[str(shape)].append(markup.Maths(str(latex), bool(display)))
        document = etree.fromstring(f'<w:document xmlns:w="{WORD}"><w:body/></w:document>')
        for equation in found:
            paragraph = etree.fromstring(f'<w:p xmlns:w="{WORD}"><w:r><w:t>x</w:t></w:r></w:p>')
            paragraph.append(copy.deepcopy(equation))
            document[0].append(paragraph)
        etree.cleanup_namespaces(document, top_nsmap={"m": etree.QName(found[0]).namespace} if found else None)
        link = f'<Relationships xmlns="{_PACKAGE}"><Relationship Id="a" Type="{_MAIN}" Target="word/document.xml"/>'
        package = {"word/document.xml": etree.tostring(document), "_rels/.rels": f"{link}</Relationships>".encode()}
        read = formulas_in(zipped(package), "docx", len(found))
        return {e: (spellings[shape_of(e)] or [_as_set(e, latex)]).pop(0) for e, latex in zip(found, read, strict=True)}

    def equation(self, element: Any) -> list[markup.Inline]:
        if self.equations[element].latex:
            return [self.equations[element]]
        return [LOST_FORMULA] if "".join(element.itertext()).strip() else []

    def drawing(self, element: Any) -> list[markup.Inline]:
        """Of a drawing, a picture or an embedded object. The words of a text box are read apart."""
        if latex := self.mathtype.get(element):
            return [markup.Maths(latex)]
        outside = [e for e in element.iter() if "txbxContent" not in map(tag_of, _below(element, e))]
        pictures = [self._picture(e, element) for e in outside if tag_of(e) in ("blip", "imagedata")]
        if element in self.mathtype:
            kept = [markup.Picture(p.sha256, "Formula") for p in pictures if isinstance(p, markup.Picture)]
            return [*kept] or [LOST_FORMULA]
        is_lost = _is_drawn_by_hand(outside) or (tag_of(element) == "object" and not pictures)
        return [*pictures, LOST_PICTURE] if is_lost else pictures

    def _picture(self, image: Any, holder: Any) -> markup.Inline:
        data = self._image(image)
        data = self.drawn.get(data) or _cropped(data, child(image.getparent(), "srcRect"))
        stated = re.search(r"width:\s*(\d{1,4}(?:\.\d+)?)(pt|in)", image.getparent().get("style", ""))
        width = whole(attribute(holder.find(".//{*}extent"), "cx")) / EMU_PER_POINT
        width = float(stated[1]) * (72 if stated[2] == "in" else 1) if stated else width
        return self.gathered.picture(data, attribute(holder.find(".//{*}docPr"), "descr"), min(round(width, 1), 450))


def _as_set(equation: Any, latex: str) -> markup.Maths:
    """Word displays any equation that has its line to itself, a short option too."""
    return markup.Maths(latex, display=tag_of(equation.getparent()) == "oMathPara" and len(latex) > SHORT_FORMULA)


def _below(top: Any, element: Any) -> list[Any]:
    ancestors = list(element.iterancestors())
    return ancestors[: ancestors.index(top)] if top in ancestors else []


def _is_drawn_by_hand(elements: list[Any]) -> bool:
    """A chart, a diagram or shapes; but not a text box, or one rule or frame."""
    tags = [tag_of(element) for element in elements]
    outlines = [e.get("prst", "drawn") for e in elements if tag_of(e) in ("prstGeom", "custGeom")]
    plain = all(outline in ("rect", "roundRect", "line") for outline in outlines) and tags.count("wsp") < 2
    return not plain or any(
        tag in ("chart", "relIds", "group", "oval", "polyline", "arc", "contentPart") for tag in tags
    )


def _cropped(data: bytes, cut: Any) -> bytes:
    """Word keeps what was cropped away, which may be another question or the answer."""
    from PIL import Image

    left, top, right, bottom = (whole(attribute(cut, side)) / 100_000 for side in "ltrb")
    if not (left or top or right or bottom) or left + right >= 1 or top + bottom >= 1:
        return data
    with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(io.BytesIO(data)) as image:
        box = (left * image.width, top * image.height, (1 - right) * image.width, (1 - bottom) * image.height)
        image.crop(box).convert("RGBA").save(out := io.BytesIO(), "PNG")
        return out.getvalue()
    return data
