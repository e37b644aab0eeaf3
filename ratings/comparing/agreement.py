"""Which figures agree. Plain values only: players are the register's keys."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from federation.rulebooks.calculation.month import Standings
from federation.rulebooks.terms import UNRATED, Standing

# A list with this share of those who have just played is no extract, and should have the others too.
SHARE_OF_A_WHOLE_LIST = 0.75


class Figure(NamedTuple):
    """A player on an old list."""

    rating: int | None
    k: int | None = None
    games: int | None = None
    is_listed: bool = True


NOT_LISTED = Figure(None, is_listed=False)


@dataclass
class OldList:
    month: date
    figures: dict[int, Figure]
    unknown: dict[str, int] = field(default_factory=dict)  # the ratings of ids that the register lacks
    since: date = date.max  # the list compared before it, or else the opening list

    def has_played(self, standing: Standing) -> bool:
        return bool(standing.rating and standing.last_active and standing.last_active > self.since)

    def agrees(self, player: int, standing: Standing) -> bool:
        figure = self.figures[player]
        return figure.rating == standing.rating if figure.is_listed else not self.has_played(standing)


class Share(NamedTuple):
    month: date
    compared: int
    agreeing: int
    not_compared: int  # rated by the office, and not in the file


class Difference(NamedTuple):
    """The first list on which a player differs."""

    player: int | str  # a text is an id that the register lacks
    month: date
    office: int | None
    old: int | None


def complete(old_lists: list[OldList], lists: Mapping[date, Standings]) -> None:
    """Give each old list its `since`, and the players whom it should have had.

    Old lists often leave out the inactive, so a missing player is a difference only if they have just played.
    """
    since = min(lists)
    for old in old_lists:
        old.since, since = since, old.month
        played = {player for player, standing in lists[old.month].items() if old.has_played(standing)}
        missing = played - old.figures.keys()
        if len(missing) <= (1 - SHARE_OF_A_WHOLE_LIST) * len(played):
            old.figures |= dict.fromkeys(sorted(missing), NOT_LISTED)
        _drop_other_games(old, lists[old.since], lists[old.month])


def _drop_other_games(old: OldList, before: Standings, after: Standings) -> None:
    """A column of games tells nothing if it is not of those since the last list, but, say, of all."""
    fitting = [
        figure.games == after.get(player, UNRATED).total_games - before.get(player, UNRATED).total_games
        for player, figure in old.figures.items()
        if figure.games is not None
    ]
    if 2 * sum(fitting) < len(fitting):
        old.figures = {player: figure._replace(games=None) for player, figure in old.figures.items()}


def differences_in(old: OldList, standings: Standings) -> Iterator[Difference]:
    for player, figure in old.figures.items():
        if not old.agrees(player, standing := standings.get(player, UNRATED)):
            yield Difference(player, old.month, standing.rating, figure.rating)
    for key, rating in old.unknown.items():
        yield Difference(key, old.month, None, rating)


def share_of(old: OldList, standings: Standings) -> Share:
    """A player who is unrated on both sides is not counted: that would be agreement on no figure."""
    rated = {player for player, standing in standings.items() if standing.rating}
    compared = len(old.unknown) + sum(
        1 for player, figure in old.figures.items() if figure.rating or player in rated
    )
    differing = sum(1 for _difference in differences_in(old, standings))
    return Share(old.month, compared, compared - differing, len(rated - old.figures.keys()))


def first_differences(
    old_lists: list[OldList], lists: Mapping[date, Standings]
) -> dict[int | str, Difference]:
    first: dict[int | str, Difference] = {}
    for old in old_lists:
        for difference in differences_in(old, lists[old.month]):
            first.setdefault(difference.player, difference)
    return first
