"""Reading a row's id, or another such number, from an address, a query string or a form."""

import re
from collections.abc import Iterable

from django.http import Http404

LARGEST_ID = 2**31 - 1  # what the database's integer holds
DIGITS = "[0-9]{1,10}"


def parse_id(text: str | None) -> int | None:
    """The id, or None if no row can have it."""
    return int(text) if text and re.fullmatch(DIGITS, text) and int(text) <= LARGEST_ID else None


def parse_ids(texts: Iterable[str]) -> list[int]:
    """The ids among the texts."""
    return [number for number in map(parse_id, texts) if number is not None]


def id_or_404(text: str | None) -> int:
    if (number := parse_id(text)) is None:
        raise Http404
    return number
