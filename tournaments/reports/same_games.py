"""Finding one report's games in another, whose numbers, spellings and even rounds may differ."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from federation.rulebooks.outcomes import NamedResult, named_game
from federation.rulebooks.results import RESULTS, UNFINISHED
from federation.rulebooks.text import Message
from federation.web.wording import say
from players.search.names import fold
from tournaments.models import Game, Participant, Report


class SideResult(NamedTuple):
    side: object
    half_points: int
    how: str


class Compared(NamedTuple):
    """A game in a form that can be compared between reports."""

    game: Game
    round: int  # 0 if unknown
    white: object
    sides: frozenset[object]
    outcome: frozenset[SideResult]
    names_by_side: dict[object, str]  # white first
    day: date | None  # its own, or its round's

    @property
    def is_unfinished(self) -> bool:
        return RESULTS[self.game.result].how == UNFINISHED

    @property
    def pairing(self) -> Hashable:
        return self.round, self.sides

    @property
    def message(self) -> Message:
        result, names = self.game.result, self.names_by_side.values()
        if self.game.day:
            return Message("%(day)s: %(game)s", {"day": self.game.day, "game": NamedResult(result, *names)})
        return named_game(self.round or self.game.round, result, *names)

    def __str__(self) -> str:
        return say(self.message)


Pairs = list[tuple[Compared, Compared]]


class PairedUp(NamedTuple):
    pairs: Pairs  # each is (earlier game, new game)
    missing: list[Compared]  # only in the earlier report
    rest: list[Compared]  # only in the new report


# Two games are taken for one if they have a key in common.
Keys = Callable[[Compared], Iterable[Hashable]]


def own_games(games: Iterable[Compared]) -> list[Compared]:
    return [game for game in games if not game.game.in_other_part]


def without_byes(games: Iterable[Compared]) -> list[Compared]:
    return [game for game in games if game.game.black]


def exactly(game: Compared) -> list[Hashable]:
    return [(game.round, game.outcome)]


def by_pairing(game: Compared) -> list[Hashable]:
    return [game.pairing] if game.round else []


def by_outcome(game: Compared) -> list[Hashable]:
    return [game.outcome]


def by_outcome_and_colours(game: Compared) -> list[Hashable]:
    return [(game.outcome, game.white if game.game.colours_known else None)]


def by_sides(game: Compared) -> list[Hashable]:
    return [game.sides]


def by_sides_with_no_round(game: Compared) -> list[Hashable]:
    return [] if game.round else [(game.sides, game.white if game.game.colours_known else None)]


def by_a_side_and_day(game: Compared) -> list[Hashable]:
    return [(game.day, side) for side in sorted(game.sides, key=str) if game.day and not game.round]


def by_a_sides_score(game: Compared) -> list[Hashable]:
    return [(game.round, each, each.side == game.white) for each in sorted(game.outcome, key=str)]


def by_a_side(game: Compared) -> list[Hashable]:
    return [(game.round, side) for side in sorted(game.sides, key=str)]


def by_round(game: Compared) -> list[Hashable]:
    return [game.round]


def keeps_colours(old: Compared, new: Compared) -> bool:
    """Whether the same player has White, or the colours of either game are unknown."""
    return old.white == new.white or not (old.game.colours_known and new.game.colours_known)


def same_in(earlier: Sequence[Compared], games: Sequence[Compared]) -> PairedUp:
    """Pair the games that have the same round, players and result.

    Without rounds, reversed colours mean a return game. But if most games match when colours are ignored, the
    names were only written the other way round.
    """
    same, missing, rest = pair(
        earlier, games, exactly, allow=lambda old, new: bool(old.round) or keeps_colours(old, new)
    )
    turned, still_missing, still_rest = pair(missing, rest, exactly)
    if 2 * len(same + turned) > len(earlier):
        return PairedUp(same + turned, still_missing, still_rest)
    return PairedUp(same, missing, rest)


def on_equal_terms(
    earlier: Sequence[Compared], games: Sequence[Compared]
) -> tuple[list[Compared], list[Compared]]:
    """If either report lacks rounds, both are compared without them."""
    if all(game.round for game in (*earlier, *games)):
        return list(earlier), list(games)
    return [game._replace(round=0) for game in earlier], [game._replace(round=0) for game in games]


def pair(
    earlier: Sequence[Compared],
    games: Sequence[Compared],
    *passes: Keys,
    allow: Callable[[Compared, Compared], bool] = lambda old, new: True,
) -> PairedUp:
    """Pair the earlier report's games with the new ones, one pass after another. Give the surest first."""
    found: Pairs = []
    for keys in passes:
        waiting: dict[Hashable, deque[Compared]] = defaultdict(deque)
        for game in games:
            for key in keys(game):
                waiting[key].append(game)
        taken, missing = set(), []
        for old in earlier:
            fitting = (
                new
                for key in keys(old)
                for new in waiting[key]
                if new.game.pk not in taken and allow(old, new)
            )
            if new := next(fitting, None):
                taken.add(new.game.pk)
                found.append((old, new))
            else:
                missing.append(old)
        earlier, games = missing, [game for game in games if game.game.pk not in taken]
    return PairedUp(found, list(earlier), list(games))


class Comparer:
    """Holds a report's games, and expresses other reports' games in terms of its participants."""

    def __init__(self, report: Report) -> None:
        self.report, self.entries = report, list(report.participants.all())
        self.games = _games(report, self.entries, {})

    def games_of(self, other: Report) -> list[Compared]:
        """Match by player, then name, then place: a guest may have joined or been respelled."""
        by_player = {entry.player_id: entry for entry in self.entries if entry.player_id}
        by_name = {fold(entry.name): entry for entry in self.entries}
        olds = list(other.participants.all())
        seats = {old.number: by_player.get(old.player_id or 0) or by_name.get(fold(old.name)) for old in olds}
        taken = {entry.number for entry in seats.values() if entry}
        free = {entry.number: entry for entry in self.entries if entry.number not in taken}
        if guests := [old.number for old in olds if not seats[old.number] and not old.player_id]:
            places = self._same_places(other, olds)
            seats |= {number: free.get(places.get(number, 0)) for number in guests}
        return _games(other, olds, seats)

    def _same_places(self, other: Report, olds: list[Participant]) -> dict[int, int]:
        """For each start number in `other`, the one that has its place here.

        An event elsewhere numbers its players anew in each version. A place there is a member's round.
        """
        if other.event_id != self.report.event_id or not self.report.event.elsewhere:
            return {old.number: old.number for old in olds}
        ours, theirs = _opponents(self.report, self.entries), _opponents(other, olds)
        return {number: ours[place] for place, number in theirs.items() if place in ours}


def _opponents(report: Report, entries: list[Participant]) -> dict[tuple[object, int | None], int]:
    """The start number of each member's opponent in each round."""
    members = {entry.number: entry.player_id for entry in entries if entry.player_id}
    return {
        (members[own], game.round): opponent
        for game in report.games.order_by("round", "pk")
        for own, opponent in ((game.white, game.black), (game.black, game.white))
        if own and opponent and own in members
    }


def side_of(entry: Participant) -> object:
    return entry.player_id or fold(entry.name)


def _games(
    report: Report, entries: list[Participant], seats: Mapping[int, Participant | None]
) -> list[Compared]:
    """A player with a seat in another report is compared as that one, but keeps their own name."""
    who: dict[int | None, object] = {each.number: side_of(seats.get(each.number) or each) for each in entries}
    written = {each.number: each.name for each in entries}
    games, schedule = [], report.schedule
    for game in report.games.order_by("round", "pk"):
        white, black, result = who[game.white], who.get(game.black), RESULTS[game.result]
        outcome = frozenset(
            [SideResult(white, result.white, result.how), SideResult(black, result.black, result.how)]
        )
        names = {who[number]: written[number] for number in (game.white, game.black) if number}
        games.append(
            Compared(
                game,
                game.round or 0,
                white,
                frozenset([white, black]),
                outcome,
                names,
                game.day or schedule.get(game.round or 0),
            )
        )
    return games
