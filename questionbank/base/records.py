"""Typed records as the JSON that the database holds. pydantic does the work."""

import hashlib
import json
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, PlainSerializer, TypeAdapter

Json = dict[str, Any]
T = TypeVar("T")

# A dictionary whose order matters. It is stored as pairs, because PostgreSQL does not keep the order of keys.
InOrder = Annotated[dict[str, T], BeforeValidator(dict), PlainSerializer(lambda values: list(values.items()))]


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(record: object, *, exclude_defaults: bool = False) -> Json:
    kind: type = type(record)
    data: Json = _adapter(kind).dump_python(record, mode="json", exclude_defaults=exclude_defaults)
    return data


def load(kind: type[T], data: object) -> T:
    """Raises a `ValueError` that names the field if `data` is not such a record."""
    any_kind: type = kind
    record: T = _adapter(any_kind).validate_python(data)
    return record


def json_hash(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
