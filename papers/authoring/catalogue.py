"""Every family that Parcha ships. A class's are loaded when a paper first asks for them."""

import importlib
import pkgutil
from functools import cache
from pathlib import Path

from .family import Chapter, Family
from .fixed import families_in
from .skills import families_of_books

PACKAGES = {("Mathematics", 10): "mathematics", ("Science", 10): "science"}
PACKAGES |= {("Mathematics", grade): "primary" for grade in range(1, 6)}
BY_SKILL = [("Mathematics", grade) for grade in range(6, 10)]


@cache
def families_for(subject: str, grade: int | None) -> tuple[Family, ...]:
    if grade and (subject, grade) in BY_SKILL:
        return tuple(families_of_books(grade))
    if grade is None or (subject, grade) not in PACKAGES:
        return ()
    package = importlib.import_module(f"papers.authoring.families.{PACKAGES[subject, grade]}")
    names = sorted(found.name for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."))
    values = (value for name in names for value in vars(importlib.import_module(name)).values())
    computed = [f for chapter in values if isinstance(chapter, Chapter) for f in chapter.families if f.grade == grade]
    files = sorted(Path(package.__path__[0]).glob("fixed/*.toml"))
    return (*computed, *(family for path in files for family in families_in(path, subject, grade)))


def all_families() -> list[Family]:
    return [family for subject, grade in (*PACKAGES, *BY_SKILL) for family in families_for(subject, grade)]
