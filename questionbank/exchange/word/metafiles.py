"""Windows metafiles (WMF, EMF) as PNG. No Python library draws them, so LibreOffice does, where it is installed."""

import io
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

SECONDS, AT_ONCE, DPI = 300, 200, 250
EDGE, PAPER = 3, 240  # the page's edge, in pixels, and any grey lighter than this, are not ink


def kind_of(data: bytes) -> str:
    is_wmf = data.startswith((b"\xd7\xcd\xc6\x9a", b"\x01\x00\x09\x00"))
    return "wmf" if is_wmf else "emf" if data[40:44] == b" EMF" else ""


def find_libreoffice() -> str | None:
    """Its installers for Windows and macOS do not put it on the PATH."""
    roots = [Path(os.environ[name]) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)") if name in os.environ]
    folders = [root / "LibreOffice" / "program" for root in roots]
    folders += [root / "Applications/LibreOffice.app/Contents/MacOS" for root in (Path("/"), Path.home())]
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, folders)])
    return shutil.which("soffice", path=path) or shutil.which("libreoffice", path=path)


def as_pictures(metafiles: Iterable[bytes]) -> dict[bytes, bytes]:
    """Those that could be drawn."""
    wanted, program = list(dict.fromkeys(metafiles)), find_libreoffice()
    if not wanted or not program:
        return {}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        paths = [Path(name) / f"{number}.{kind_of(data)}" for number, data in enumerate(wanted)]
        for path, data in zip(paths, wanted, strict=True):
            path.write_bytes(data)
        command = [
            program,
            f"-env:UserInstallation={(Path(name) / 'profile').as_uri()}",
            "--headless",
            "--convert-to",
            "pdf",
        ]
        with suppress(OSError, subprocess.SubprocessError):
            for start in range(0, len(paths), AT_ONCE):
                subprocess.run(
                    [*command, *paths[start : start + AT_ONCE]], cwd=name, capture_output=True, timeout=SECONDS
                )
        drawn = ((data, path.with_suffix(".pdf")) for data, path in zip(wanted, paths, strict=True))
        return {data: picture for data, pdf in drawn if pdf.exists() and (picture := _trimmed(pdf.read_bytes()))}


def _trimmed(pdf: bytes) -> bytes:
    from PIL import Image, ImageOps

    from questionbank.base.isolation import isolated
    from questionbank.extraction import render_page

    page, out = Image.open(io.BytesIO(isolated(render_page)(pdf, 1, dpi=DPI))).convert("RGB"), io.BytesIO()
    page = ImageOps.crop(page, EDGE)
    if ink := page.convert("L").point(lambda level: 255 if level < PAPER else 0).getbbox():
        ImageOps.expand(page.crop(ink), 4, "white").save(out, "PNG")
    return out.getvalue()
