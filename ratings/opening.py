"""Importing the register, whose ratings become a list's opening list, and the lists before that one."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, audit, require_officer, revise
from federation.models import RatingList
from federation.office import the_office, today
from federation.rulebooks.months import add_months, label, month_of
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import MonthResult, Standing
from players.models import Player
from players.register import load_people
from players.register_file import Row, read_register
from players.register_match import find_players
from players.standings import (
    juniors_on,
    make_room_for_opening,
    standings_on,
    store_earlier_list,
    store_standings,
)
from ratings.imported import Imported, of_people, of_ratings
from ratings.inputs import gather, reports_due
from ratings.ledger import Computed
from ratings.newcomers import open_month, refill_pools
from ratings.release import period_of
from ratings.storing import store_edition, store_run

ESTABLISHED_GAMES = 30
_NO_LAST_GAME = gettext_noop("No day of the last game, so active on the opening list")


@transaction.atomic
def import_register(by: Actor, rating_list: RatingList, month: date, data: bytes) -> Imported:
    """The opening list can be replaced until the next one is released. After that only people are updated."""
    require_officer(by)
    if month > add_months(month_of(today()), 1):
        raise Refusal(_("An opening list cannot be later than next month's."))
    file = read_register(data, the_office().code_page, today())
    rating_list = revise(rating_list)
    loaded = load_people(file.rows, today())
    imported = of_people(loaded)
    if rating_list.latest_month != rating_list.opening_month:
        imported.lines.append(_("Later lists have been released, so the file's ratings were left alone."))
    elif rating_list.opening_month and not any(row.rating for row in file.rows):
        imported.lines.append(_("The file has no ratings, so the opening list was left alone."))
    else:
        _open_list(by, rating_list, month, zip(file.rows, loaded.players, strict=True), imported)
    imported.lines += file.remarks
    figures = {"added": imported.added, "changed": imported.changed, "rated": imported.rated}
    audit(by, gettext_noop("Register imported"), rating_list, month=label(month), **figures)
    return imported


@transaction.atomic
def import_earlier_list(by: Actor, rating_list: RatingList, month: date, data: bytes) -> Imported:
    """For start ratings only (S1.4): it is never published, and changes nobody in the register."""
    require_officer(by)
    file = read_register(data, the_office().code_page, today())
    rating_list = revise(rating_list)
    if month >= (opening := open_month(rating_list)):
        text = _("An earlier list must be older than the opening list, which is that of %(month)s.")
        raise Refusal(text % {"month": label(opening)})
    rows = [row for row in file.rows if row.rating]
    found = list(zip(rows, find_players(rows), strict=True))
    standings, assumed = _standings(rating_list, month, [(row, player) for row, player in found if player])
    if not standings:
        raise Refusal(_("This file has no rating of any player in the register."))
    store_earlier_list(rating_list, month, standings)
    rating_list.earliest_month = min(month, rating_list.earliest_month or month)
    rating_list.save(update_fields=["earliest_month"])
    imported = Imported(rated=len(standings))
    text = _("Start ratings on the list of %(month)s: %(count)s.")
    imported.lines.append(text % {"month": label(month), "count": len(standings)})
    strangers = [(row.line, row.id, row.name) for row, player in found if not player]
    title = _("Not in the register, so left out")
    imported.add_group(title, (_("Line"), _("Id"), _("Name")), strangers, say=True)
    del assumed[_NO_LAST_GAME]
    imported.count(assumed)
    imported.lines += file.remarks
    audit(by, gettext_noop("Earlier list imported"), rating_list, month=label(month), rated=len(standings))
    return imported


def _open_list(
    by: Actor, rating_list: RatingList, month: date, rows: Iterable[tuple[Row, Player]], imported: Imported
) -> None:
    standings, assumed = _standings(rating_list, month, rows)
    imported.rated = len(standings)
    imported.lines.append(_("Ratings on the opening list: %(rated)s.") % {"rated": len(standings)})
    if overlapping := len(reports_due(rating_list, month)):
        text = _(
            "Approved reports that ended before this list closed: %(overlapping)s. "
            "The next list will rate them, so these ratings must not count them already."
        )
        imported.lines.append(text % {"overlapping": overlapping})
    imported.count(assumed)
    if replaced := rating_list.opening_month:
        imported.lines.append(_("This replaces the opening list of %(month)s.") % {"month": label(replaced)})
        of_ratings(imported, standings_on(rating_list, replaced), standings)

    rating_list.periods.all().delete()
    rating_list.earliest_month = make_room_for_opening(rating_list, month)
    rating_list.opening_month = rating_list.latest_month = month
    rating_list.save()
    store_standings(rating_list, month, standings)
    imported.count(refill_pools(rating_list, month))
    opening = Computed(month, gather(rating_list, month, []), MonthResult(standings), {}, standings)
    period = period_of(rating_list, month)
    store_edition(by, period, store_run(period, opening), opening)


def _standings(
    rating_list: RatingList, month: date, rows: Iterable[tuple[Row, Player]]
) -> tuple[dict[int, Standing], Counter[str]]:
    juniors, assumed = juniors_on(rating_list, month), Counter[str]()
    standings = {
        player.pk: _standing(rating_list.rules, month, row, player.pk in juniors, assumed)
        for row, player in rows
        if row.rating
    }
    return standings, assumed


def _standing(rules: Rules, month: date, row: Row, junior: bool, assumed: Counter[str]) -> Standing:
    assert row.rating
    rulebook = rules.of_list(month)
    implied_games, implied_peak = (
        rulebook.history_behind(row.k, row.rating, junior) if row.k else (None, None)
    )
    total_games = row.total_games
    if total_games is None:
        total_games = implied_games or ESTABLISHED_GAMES
        assumed[
            gettext_noop("No total of games, so the fewest that give a rating, as their K implies")
            if implied_games
            else gettext_noop("No total of games, so 30")
        ] += 1
    peak = max(row.peak or implied_peak or 0, row.rating)
    if row.peak is None:
        assumed[
            gettext_noop("No peak, so the lowest that their K implies")
            if peak > row.rating
            else gettext_noop("No peak, so the rating")
        ] += 1
    if row.last_played is None:
        assumed[_NO_LAST_GAME] += 1
    k = rulebook.k(row.rating, peak, total_games, junior)
    if row.k and row.k != k:
        assumed[gettext_noop("A K that the rulebook does not give them, so the rulebook's")] += 1
    last_active = min(month, rules.month_for(row.last_played)) if row.last_played else month
    return Standing(row.rating, k, total_games, peak, last_active)
