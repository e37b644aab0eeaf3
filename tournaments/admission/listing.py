"""The finding that lists some players or games, and is made only if there are any."""

from collections.abc import Iterable, Iterator

from federation.rulebooks.findings import WARNING, Finding
from federation.rulebooks.text import Listed, Message
from tournaments.models import Participant
from tournaments.reports.same_games import Compared


def if_any(
    check: str,
    text: str,
    remedy: Message | None = None,
    *,
    outcome: str = WARNING,
    grave: bool = False,
    **values: int | Iterable[object],
) -> Iterator[Finding]:
    """Yield one finding, unless a list among the text's `values` is empty."""
    filled = {
        name: value if isinstance(value, int) else Listed(map(_named, value))
        for name, value in values.items()
    }
    if Listed() not in filled.values():
        yield Finding(check, outcome, "", Message(text, filled), remedy, grave=grave)


def _named(item: object) -> object:
    if isinstance(item, Participant):
        return item.name
    return item.message if isinstance(item, Compared) else item
