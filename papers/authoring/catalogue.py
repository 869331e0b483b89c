"""Every family that Parcha ships, found by looking in each subject's package."""

import importlib
import pkgutil
from functools import cache

from .family import Chapter, Family

PACKAGES = {("Mathematics", 10): "mathematics", ("Science", 10): "science"}
PACKAGES |= {("Mathematics", grade): "primary" for grade in range(1, 6)}


@cache
def families_for(subject: str, grade: int | None) -> tuple[Family, ...]:
    if (subject, grade) not in PACKAGES:
        return ()
    package = importlib.import_module(f"papers.authoring.families.{PACKAGES[subject, grade or 0]}")
    names = sorted(found.name for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."))
    values = (value for name in names for value in vars(importlib.import_module(name)).values())
    return tuple(f for chapter in values if isinstance(chapter, Chapter) for f in chapter.families if f.grade == grade)


def all_families() -> list[Family]:
    return [family for subject, grade in PACKAGES for family in families_for(subject, grade)]
