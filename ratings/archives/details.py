"""An event's name, days, kind, rounds and clock: what its file says, and what the officer adds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from federation.models import RatingList
from federation.rulebooks.clock.controls import Clock
from federation.rulebooks.terms import SWISS
from tournaments import readers
from tournaments.history.past import is_past
from tournaments.reports import particulars
from tournaments.reports.particulars import DAYS

DETAILS = ("name", *DAYS, "kind", "rounds", "clock")
Details = dict[str, Any]  # by the names above, as JSON


def completed(read: readers.Report, given: Mapping[str, Any], rating_list: RatingList) -> readers.Report:
    """The report as if its file had said what the officer has given."""
    stated = particulars.stated_in(read)
    first, last = ((date.fromisoformat(given[name]),) if name in given else stated[name] for name in DAYS)
    if given.keys() & DAYS:
        start, end = min(first, default=date.min), max(last, default=date.max)
        read = replace(
            read,
            first_day=tuple(first),
            last_day=tuple(last),
            round_days={key: day for key, day in read.round_days.items() if start <= day <= end},
            game_days={key: day for key, day in read.game_days.items() if start <= day <= end},
        )
    if "kind" in given:
        read = replace(read, kind=given["kind"], kind_stated=True)
    if "clock" in given:
        read = replace(read, clock=Clock.from_code(given["clock"]).as_typed(), other_clocks=[])
    rounds = given.get("rounds", read.rounds)
    if not rounds and last and is_past(rating_list, max(last)):
        # A grid has no rounds. Only a rulebook needs their true number.
        rounds = max(Counter(n for game in read.games for n in (game.white, game.black)).values(), default=1)
    return replace(read, name=given.get("name", read.name), rounds=rounds)


def details_of(read: readers.Report) -> Details:
    header = particulars.from_header(read)
    clear = {name: header[name] for name in DETAILS if header.get(name)}
    return {name: value.isoformat() if name in DAYS else value for name, value in clear.items()}


def days_in(details: Details) -> tuple[date, date] | None:
    if not all(name in details and details[name] for name in DAYS):
        return None
    return date.fromisoformat(details["first_day"]), date.fromisoformat(details["last_day"])


def needs_of(read: readers.Report, rating_list: RatingList) -> dict[str, list[str]]:
    """The details to ask for, each with the values that the file can mean."""
    details, stated = details_of(read), particulars.stated_in(read)
    missing = [name for name in DETAILS if name not in details]
    if read.kind == SWISS and not read.kind_stated and _all_have_met(read):
        missing.append("kind")
    if stated["last_day"] and is_past(rating_list, max(stated["last_day"])):
        missing = [name for name in missing if name in ("name", *DAYS)]
    return {name: list(map(str, stated[name])) if name in (*DAYS, "clock") else [] for name in missing}


def _all_have_met(read: readers.Report) -> bool:
    """Otherwise it is no round robin, and a file that does not state its kind is taken for a Swiss."""
    pairs, players = {frozenset((game.white, game.black)) for game in read.games}, len(read.players)
    return len(pairs) == players * (players - 1) // 2
