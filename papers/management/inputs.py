"""Blueprint files as the commands take them."""

from pathlib import Path

from papers.blueprints.fields import load_json
from papers.blueprints.reading import StatedBlueprint, is_blueprint, read_blueprint
from questionbank.base.errors import UnusableInput
from questionbank.management.base import read_file


def blueprint_at(path: Path) -> StatedBlueprint:
    """The blueprint in a file, or the newest in a folder, which may hold policies and papers too."""
    if not path.is_dir():
        data = load_json(read_file(path), str(path))
        if "sections" not in data and "allowed_question_formats" in data:
            raise UnusableInput(f"{path} is a policy, not a blueprint: it has no sections.")
        return read_blueprint(data)
    files = (file for file in path.iterdir() if file.is_file() and file.suffix.lower() == ".json")
    for file in sorted(files, key=lambda file: (file.stat().st_mtime, file.name), reverse=True):
        # A newer file that cannot be read stops this: it may be the one that was meant.
        if is_blueprint(data := load_json(read_file(file), str(file))):
            return read_blueprint(data)
    raise UnusableInput(f"{path} holds no blueprint.")
