"""Which games of a part's file the event's other parts already have."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from federation.rulebooks.results import RESULTS
from players.names import fold
from tournaments.models import Game, Participant, Report


@dataclass
class Overlap:
    repeated: dict[int, int] = field(default_factory=dict)  # a game's key, and the part that has it
    changed: list[str] = field(default_factory=list)  # games to which another part gives another result
    doubtful: list[str] = field(default_factory=list)  # repeated, though most of their part is not


class _Seen(NamedTuple):
    """A game in terms that hold from one file to the next."""

    game: Game
    sides: frozenset[object]
    outcome: frozenset[tuple[object, ...]]
    words: str


def overlap(report: Report, others: Iterable[Report]) -> Overlap:
    """`others` come in the order of their parts."""
    entries, found, is_cumulative = list(report.participants.all()), Overlap(), False
    games = _games(report, {entry.number: entry for entry in entries})
    for other in others:
        earlier = [seen for seen in _games(other, _seats(other, entries)) if not seen.game.in_other_part]
        if _counts_afresh(report, games, other, earlier):
            continue
        # Two versions of one part hold the same games, two parts never.
        free = [seen for seen in games if found.repeated.get(seen.game.pk, other.part) == other.part]
        same, missing, free = _pair(earlier, free, by_round=True)
        if is_cumulative:  # The other part may have counted its rounds from 1.
            renumbered, missing, free = _pair(missing, free, by_round=False)
            same += renumbered
        is_cumulative |= 2 * len(same) > len(earlier)
        found.repeated |= {seen.game.pk: other.part for seen in same}
        if 2 * len(same) <= len(earlier):
            found.doubtful += [seen.words for seen in same if seen.game.black]
        pairings = {(old.game.round, old.sides) for old in missing if old.game.round and old.game.black}
        found.changed += [seen.words for seen in free if (seen.game.round, seen.sides) in pairings]
    return found


def _pair(
    earlier: Sequence[_Seen], games: Sequence[_Seen], *, by_round: bool
) -> tuple[list[_Seen], list[_Seen], list[_Seen]]:
    """The games that both have, those that only the earlier part has, and the rest."""
    waiting, same, rest = defaultdict(list), [], []
    for old in earlier:
        waiting[by_round and old.game.round, old.outcome].append(old)
    for seen in games:
        if equal := waiting[by_round and seen.game.round, seen.outcome]:
            equal.pop()
            same.append(seen)
        else:
            rest.append(seen)
    return same, [old for olds in waiting.values() for old in olds], rest


def _counts_afresh(report: Report, games: Sequence[_Seen], other: Report, earlier: Sequence[_Seen]) -> bool:
    """Parts that each count their rounds from 1 are told apart by their days."""
    schedule, first_round = report.schedule, min((seen.game.round or 0 for seen in games), default=0)
    if first_round in schedule:
        days = [schedule[seen.game.round] for seen in games if seen.game.round in schedule]
        return min(days) > other.last_day or max(days) < other.first_day
    stated = [str(day) for day in report.stated.get("first_day", ())]
    if not stated or min(stated) <= other.last_day.isoformat():
        return False
    # A cumulative file's header sometimes gives the days of its new rounds only.
    _same, missing, rest = _pair(earlier, games, by_round=True)
    return bool(missing) or not rest


def _seats(other: Report, entries: Sequence[Participant]) -> dict[int, Participant]:
    """Another part's lines as this file's. Since then a guest may have joined, or been spelled anew."""
    by_player = {entry.player_id: entry for entry in entries if entry.player_id}
    by_name = {fold(entry.name): entry for entry in entries}
    olds = list(other.participants.all())
    seats = {old.number: by_player.get(old.player_id or 0) or by_name.get(fold(old.name)) for old in olds}
    taken = {entry.number for entry in seats.values() if entry}
    free = {entry.number: entry for entry in entries if entry.number not in taken}
    return {
        old.number: seats[old.number] or (None if old.player_id else free.get(old.number)) or old
        for old in olds
    }


def _games(report: Report, seats: Mapping[int, Participant]) -> list[_Seen]:
    who: dict[int | None, object] = {
        number: entry.player_id or fold(entry.name) for number, entry in seats.items()
    }
    games = []
    for game in report.games.order_by("round", "pk"):
        white, black, result = who[game.white], who.get(game.black), RESULTS[game.result]
        outcome = frozenset([(white, result.white, result.how), (black, result.black, result.how)])
        words = " – ".join(seats[number].name for number in (game.white, game.black) if number)
        games.append(_Seen(game, frozenset([white, black]), outcome, words))
    return games
