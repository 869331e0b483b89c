"""LibreOffice, where it is installed, converts what no Python library reads."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

SECONDS, AT_ONCE = 300, 200
# A document may link to pictures and files elsewhere, which must not be fetched.
_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks" oor:op="fuse"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution" oor:op="fuse"><value>true</value></prop></item></oor:items>"""


def find_libreoffice() -> str | None:
    """Its installers for Windows and macOS do not put it on the PATH."""
    roots = [Path(os.environ[name]) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)") if name in os.environ]
    folders = [root / "LibreOffice" / "program" for root in roots]
    folders += [root / "Applications/LibreOffice.app/Contents/MacOS" for root in (Path("/"), Path.home())]
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, folders)])
    return shutil.which("soffice", path=path) or shutil.which("libreoffice", path=path)


def converted(files: Sequence[tuple[bytes, str]], to: str) -> list[bytes | None]:
    """Each file comes with its extension. None for those that could not be converted."""
    if not files or not (program := find_libreoffice()):
        return [None] * len(files)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        profile = Path(name) / "profile"
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS, encoding="utf-8")
        paths = [Path(name) / f"{number}.{extension}" for number, (_, extension) in enumerate(files)]
        for path, (data, _) in zip(paths, files, strict=True):
            path.write_bytes(data)
        command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", to]
        with suppress(OSError, subprocess.SubprocessError):
            for start in range(0, len(paths), AT_ONCE):
                subprocess.run(
                    [*command, *paths[start : start + AT_ONCE]], cwd=name, capture_output=True, timeout=SECONDS
                )
        made = (path.with_suffix(f".{to}") for path in paths)
        return [path.read_bytes() if path.exists() else None for path in made]
