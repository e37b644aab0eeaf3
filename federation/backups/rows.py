"""A table as lines of JSON, one array a row, in a form that both databases read."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from uuid import UUID

from django.db.models import Model

Codec = Callable[[Any], Any]

# JSON fields stay text, so that SQL NULL and JSON null remain distinct. Dates and decimals become text.
ENCODERS: dict[str, Codec] = {
    "BinaryField": lambda value: b64encode(value).decode(),
    "DateTimeField": lambda value: str(value.replace(tzinfo=None)),  # Both databases use UTC.
    "UUIDField": lambda value: UUID(str(value)).hex,
}
DECODERS: dict[str, Codec] = {"BinaryField": b64decode}


def columns_of(model: type[Model]) -> dict[str, str]:
    """Each stored column's kind of field, by the column's name."""
    return {
        str(field.column): getattr(field, "target_field", field).get_internal_type()
        for field in model._meta.local_fields
        if field.concrete and not field.generated
    }


def to_lines(kinds: Iterable[str], rows: Iterable[Any]) -> Iterator[bytes]:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode
    return (f"{encode(row)}\n".encode() for row in _converted(ENCODERS, kinds, rows))


def from_lines(kinds: Iterable[str], lines: Iterable[bytes]) -> Iterator[Any]:
    return _converted(DECODERS, kinds, map(json.loads, lines))


def _converted(codecs: dict[str, Codec], kinds: Iterable[str], rows: Iterable[Any]) -> Iterator[Any]:
    places = [(place, codecs[kind]) for place, kind in enumerate(kinds) if kind in codecs]
    for row in rows:
        values = list(row)
        for place, codec in places:
            if values[place] is not None:
                values[place] = codec(values[place])
        yield values
