"""Importing the register, whose ratings become a list's opening list."""

from collections import Counter
from dataclasses import dataclass, field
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
from players.register import load_people
from players.register_file import Row, read_register
from players.standings import forget_standings, store_standings
from ratings.inputs import gather, reports_due
from ratings.ledger import Computed
from ratings.release import period_of
from ratings.storing import store_edition, store_run

ESTABLISHED_GAMES = 30


@dataclass
class Imported:
    added: int
    changed: int
    rated: int | None = None  # None where the ratings were left alone
    assumed: Counter[str] = field(default_factory=Counter)
    overlapping: int = 0  # approved reports that the file's ratings probably count already

    def in_words(self) -> list[str]:
        lines = [_("Players added: %(added)s. Changed: %(changed)s.") % vars(self)]
        if self.rated is None:
            return [*lines, _("Later lists have been released, so the file's ratings were left alone.")]
        lines.append(_("Ratings on the opening list: %(rated)s.") % vars(self))
        if self.overlapping:
            text = _(
                "Approved reports that ended before this list closed: %(overlapping)s. "
                "The next list will rate them, so these ratings must not count them already."
            )
            lines.append(text % vars(self))
        return lines + [f"{_(assumption)}: {times}." for assumption, times in self.assumed.items()]


@transaction.atomic
def import_register(by: Actor, rating_list: RatingList, month: date, data: bytes) -> Imported:
    """The opening list can be replaced until the next one is released. After that only people are updated."""
    require_officer(by)
    if month > add_months(month_of(today()), 1):
        raise Refusal(_("An opening list cannot be later than next month's."))
    rows = read_register(data, the_office().code_page, today())
    rating_list = revise(rating_list)
    loaded = load_people(rows, today())
    imported = Imported(len(loaded.added), len(loaded.changed))
    if rating_list.latest_month == rating_list.opening_month:
        inputs = gather(rating_list, month, [])
        standings = {
            player.pk: _standing(inputs.rules, month, row, player.pk in inputs.juniors, imported.assumed)
            for row, player in zip(rows, loaded.players, strict=True)
            if row.rating
        }
        _open_list(by, rating_list, Computed(month, inputs, MonthResult(standings), {}, standings))
        imported.rated, imported.overlapping = len(standings), len(reports_due(rating_list, month))
    figures = {"added": imported.added, "changed": imported.changed, "rated": imported.rated}
    audit(by, gettext_noop("Register imported"), rating_list, month=label(month), **figures)
    return imported


def _open_list(by: Actor, rating_list: RatingList, opening: Computed) -> None:
    rating_list.periods.all().delete()
    forget_standings(rating_list, date.min)
    rating_list.earliest_month = rating_list.opening_month = rating_list.latest_month = opening.month
    rating_list.save()
    store_standings(rating_list, opening.month, opening.after)
    period = period_of(rating_list, opening.month)
    store_edition(by, period, store_run(period, opening), opening)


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
        assumed[gettext_noop("No day of the last game, so active on the opening list")] += 1
    k = rulebook.k(row.rating, peak, total_games, junior)
    if row.k and row.k != k:
        assumed[gettext_noop("A K that the rulebook does not give them, so the rulebook's")] += 1
    last_active = min(month, rules.month_for(row.last_played)) if row.last_played else month
    return Standing(row.rating, k, total_games, peak, last_active)
