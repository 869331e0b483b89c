import os
import tempfile
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage


class WholeFileStorage(FileSystemStorage):
    """Writes aside and renames, so that a crash or a full disk never leaves half a file under a good name."""

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name  # a name is the hash of its content: writing it twice is harmless

    def _save(self, name: str, content: File) -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, unfinished = tempfile.mkstemp(dir=path.parent, suffix=".part")
        try:
            with os.fdopen(handle, "wb") as out:
                out.writelines(content.chunks())
                out.flush()
                os.fsync(out.fileno())
            Path(unfinished).replace(path)
        finally:
            Path(unfinished).unlink(missing_ok=True)
        return name
