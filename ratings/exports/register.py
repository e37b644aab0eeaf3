"""The register with one list's latest ratings, in the columns that its import reads."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import compress

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from federation.acts import Actor, audit, is_officer, require
from federation.database.bulk import among
from federation.models import RatingList
from federation.office.current import the_office, today
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import UNRATED, Standing
from players.eligibility.check import suspensions_of
from players.importing.register_file import FLAGS, NEVER_MEMBER
from players.models import Club, Membership, Player
from players.register.rights import may_manage_club, members_of
from players.standings import standings_on
from ratings.exports.rows import KEY, batches
from ratings.exports.tables import Cell, Table

DETAILS = (
    *("fide_id", "last_name", "first_name", "sex", "birth_date", "birth_year"),
    *("title", "federation", "email", "latin_name", "died_on"),
)
FIGURES = ("rating", "k", "total_games", "peak", "last_played")


def players_of(club: Club | None) -> QuerySet[Player]:
    """With no club, the whole register."""
    players = Player.objects.filter(erased=False, merged_into=None)
    if club:
        return players.filter(pk__in=members_of(club).values("player"))
    return players.exclude(pk__in=Player.objects.only_in_past_lists().values("pk"))


def export_register(by: Actor, rating_list: RatingList, club: Club | None = None) -> Table:
    """It has birthdays and addresses, so each export is in the audit trail."""
    require(may_manage_club(by, club))
    audit(by, gettext_noop("Register downloaded"), club or the_office(), rating_list=rating_list.pk)
    return _table(rating_list, players_of(club), with_suspensions=is_officer(by))


def _table(rating_list: RatingList, players: QuerySet[Player], *, with_suspensions: bool) -> Table:
    yield ("id", *DETAILS, "club", "membership_ended_on", "register_status", "suspended", *FIGURES)
    rules, month, day = rating_list.rules, rating_list.latest_month, today()
    for batch in batches(players, "pk", "national_id", *DETAILS, *FLAGS):
        keys = [row[KEY] for row in batch]
        standings = standings_on(rating_list, month, keys) if month else {}
        memberships = defaultdict(list)
        for membership in Membership.objects.filter(among("player", keys)).select_related("club"):
            memberships[membership.player_id].append(membership)
        suspended = defaultdict(list)
        for each in suspensions_of(keys).select_related("player") if with_suspensions else ():
            suspended[each.player.merged_into_id or each.player_id].append(
                f"{each.first_day}/{each.last_day}"
            )
        for key, *values in batch:
            details, flags = values[: -len(FLAGS)], values[-len(FLAGS) :]
            status = " ".join(compress((NEVER_MEMBER, *FLAGS), (not memberships[key], *flags)))
            line = (
                *details,
                *_club(memberships[key], day),
                status,
                " ".join(suspended[key]),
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
