"""The register with one list's latest ratings, in the columns that its import reads."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import compress

from federation.database.bulk import among
from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import UNRATED, Standing
from players.importing.register_file import FLAGS, NEVER_MEMBER
from players.models import Membership, Player
from players.standings import standings_on
from ratings.exports.rows import KEY, batches
from ratings.exports.tables import Cell, Table

DETAILS = (
    *("fide_id", "last_name", "first_name", "sex", "birth_date", "birth_year"),
    *("title", "federation", "email", "latin_name", "died_on"),
)
FIGURES = ("rating", "k", "total_games", "peak", "last_played")


def register(rating_list: RatingList) -> Table:
    yield ("id", *DETAILS, "club", "membership_ended_on", "register_status", *FIGURES)
    past = Player.objects.only_in_past_lists().values("pk")
    players = Player.objects.filter(erased=False, merged_into=None).exclude(pk__in=past)
    rules, month, day = rating_list.rules, rating_list.latest_month, today()
    for batch in batches(players, "pk", "national_id", *DETAILS, *FLAGS):
        keys = [row[KEY] for row in batch]
        standings = standings_on(rating_list, month, keys) if month else {}
        memberships = defaultdict(list)
        for membership in Membership.objects.filter(among("player", keys)).select_related("club"):
            memberships[membership.player_id].append(membership)
        for key, *values in batch:
            details, flags = values[: -len(FLAGS)], values[-len(FLAGS) :]
            status = " ".join(compress((NEVER_MEMBER, *FLAGS), (not memberships[key], *flags)))
            line = (
                *details,
                *_club(memberships[key], day),
                status,
                *_figures(standings.get(key, UNRATED), rules, day),
            )
            yield [cell.isoformat() if isinstance(cell, date) else cell for cell in line]


def _club(memberships: list[Membership], day: date) -> tuple[str | None, date | None]:
    """The player's club, or else their next or last one, and the end of their last membership."""
    if not memberships:
        return None, None
    in_order = sorted(memberships, key=lambda each: each.last_day or date.max)
    club = next((each for each in in_order if (each.last_day or day) >= day), in_order[-1]).club
    return club.name if club else None, in_order[-1].last_day


def _figures(standing: Standing, rules: Rules, day: date) -> Sequence[Cell | date]:
    if not standing.rating:
        return [None] * len(FIGURES)
    # The office knows the list that last counted a game. The import finds it again from its closing day.
    last_played = standing.last_active and min(day, rules.closing_day(standing.last_active))
    return standing.rating, standing.k, standing.total_games, standing.peak, last_played
