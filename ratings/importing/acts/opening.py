"""Importing the register, whose ratings become a list's opening list, and the lists before that one."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace as with_values
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, account_of, audit, lock_and_invalidate, require_officer
from federation.models import RatingList
from federation.office.current import the_office, today
from federation.rulebooks.months import add_months, label, month_of
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import UNRATED, MonthResult, Standing
from players.importing.loading import load_players
from players.importing.matching import find_players
from players.importing.questions import Answers
from players.importing.register_file import RegisterRow, read_register
from players.models import Player
from players.standings import (
    earlier_months,
    juniors_on,
    make_room_for_opening,
    standings_on,
    store_earlier_list,
    store_standings,
)
from ratings.importing.acts.newcomers import require_only_opening_list
from ratings.importing.pools import refill_pools
from ratings.importing.summary import Imported, add_changed_standings, add_doubtful_rows, summarise_players
from ratings.models import Correction, Edition
from ratings.release.acts import period_of
from ratings.release.inputs import gather, reports_due
from ratings.release.ledger import Computed
from ratings.release.storing import store_edition, store_revision, store_run, stored_rows

ESTABLISHED_GAMES = 30
FEWEST_TO_KNOW_A_LIST = 4  # Fewer ratings may agree with another list by chance.
NO_ANSWERS = Answers()
_NO_LAST_GAME = gettext_noop("Players with no day of their last game, who count as active")


@transaction.atomic
def import_register(
    by: Actor,
    rating_list: RatingList,
    month: date,
    data: bytes,
    *,
    replace: bool = False,
    answers: Answers = NO_ANSWERS,
) -> Imported:
    """Add and update players, and put the file's ratings into the opening list.

    With `replace`, the ratings replace the whole opening list. Once a later list has been released, the
    ratings are ignored.
    """
    require_officer(by)
    if month > add_months(month_of(today()), 1):
        raise ActError(_("An opening list cannot be later than next month's."))
    file = read_register(data, the_office().code_page, today())
    rating_list = lock_and_invalidate(rating_list)
    matched = find_players(file.rows, answers)
    loaded = load_players(matched.rows, today())
    imported = summarise_players(loaded)
    add_doubtful_rows(imported, matched)
    rows = [(row, player) for (row, _known), player in zip(matched.rows, loaded.players, strict=True)]
    if rating_list.latest_month != rating_list.opening_month:
        imported.lines.append(_("Later lists have been released, so the file's ratings were left alone."))
    elif rating_list.opening_month and not any(row.rating for row in file.rows):
        imported.lines.append(_("The file has no ratings, so the opening list was left alone."))
    else:
        _store_opening_list(by, rating_list, month, rows, imported, replace)
    values = {"added": imported.added, "changed": imported.changed, "rated": imported.rated}
    imported.lines = [
        _("Players added: %(added)s. Changed: %(changed)s.") % values,
        *imported.lines,
        *file.remarks,
    ]
    audit(by, gettext_noop("Register imported"), rating_list, month=label(month), **values)
    return imported


@transaction.atomic
def import_earlier_list(
    by: Actor,
    rating_list: RatingList,
    month: date,
    data: bytes,
    *,
    replace: bool = False,
    answers: Answers = NO_ANSWERS,
) -> Imported:
    """Import a list for start ratings only (S1.4). It is never published, and changes no player."""
    require_officer(by)
    file = read_register(data, the_office().code_page, today())
    rating_list = lock_and_invalidate(rating_list)
    if month >= (opening := require_only_opening_list(rating_list)):
        text = _("An earlier list must be older than the opening list, which is that of %(month)s.")
        raise ActError(text % {"month": label(opening)})
    matched = find_players([row for row in file.rows if row.rating], answers)
    before = _rated(rating_list, month) if month in earlier_months(rating_list) else {}
    kept = {} if replace else before
    given, assumed = _standings(rating_list, month, [(row, one) for row, one in matched.rows if one], kept)
    if not given:
        raise ActError(_("This file has no rating of any player in the register."))
    standings = kept | given
    store_earlier_list(rating_list, month, standings)
    rating_list.earliest_month = min(month, rating_list.earliest_month or month)
    rating_list.save(update_fields=["earliest_month"])
    imported = Imported(rated=len(standings))
    text = _("Start ratings on the list of %(month)s: %(count)s.")
    imported.lines.append(text % {"month": label(month), "count": len(standings)})
    unknown = [(row.line, row.id, row.name) for row, player in matched.rows if not player]
    title = _("Not in the register, so left out")
    imported.add_group(title, (_("Line"), _("Id"), _("Name")), unknown, say=True)
    add_changed_standings(imported, before, standings)
    del assumed[_NO_LAST_GAME]
    imported.count(assumed)
    imported.lines += file.remarks
    audit(by, gettext_noop("Earlier list imported"), rating_list, month=label(month), rated=len(standings))
    return imported


def _rated(rating_list: RatingList, month: date) -> dict[int, Standing]:
    return {player: each for player, each in standings_on(rating_list, month).items() if each.rating}


def _store_opening_list(
    by: Actor,
    rating_list: RatingList,
    month: date,
    rows: Iterable[tuple[RegisterRow, Player]],
    imported: Imported,
    replace: bool,
) -> None:
    old_month = rating_list.opening_month
    before = _rated(rating_list, old_month) if old_month else {}
    # An opening list without a rating, and with no list before it, holds nothing to lose.
    replace = replace or not (before or earlier_months(rating_list))
    if old_month and old_month != month and not replace:
        text = _(
            "The opening list is that of %(month)s. Give that month or, to move the opening list, "
            "tick “Replace the whole list” (--replace)."
        )
        raise ActError(text % {"month": label(old_month)})
    kept = {} if replace else before
    given, assumed = _standings(rating_list, month, rows, kept)
    if other := _list_with_these_ratings(rating_list, month, given, before):
        names = {"other": other.name, "list": rating_list.name}
        if kept:  # A list may open with another's ratings, but its own are not overwritten unasked.
            text = _(
                "This file has the ratings of the list “%(other)s”. If they are meant for “%(list)s” too, "
                "tick “Replace the whole list” (--replace)."
            )
            raise ActError(text % names)
        imported.lines.append(_("“%(list)s” opens with the ratings of the list “%(other)s”.") % names)
    standings = kept | given
    imported.rated = len(standings)
    imported.lines.append(_("Ratings on the opening list: %(rated)s.") % {"rated": len(standings)})
    if overlapping := len(reports_due(rating_list, month)):
        text = _(
            "Approved reports that ended before this list closed: %(overlapping)s. "
            "The next list will rate them, so these ratings must not count them already."
        )
        imported.lines.append(text % {"overlapping": overlapping})
    imported.count(assumed)
    add_changed_standings(imported, before, standings)
    if old_month and replace:
        _drop_opening_list(rating_list, old_month, month, imported)

    rating_list.earliest_month = make_room_for_opening(rating_list, month)
    rating_list.opening_month = rating_list.latest_month = month
    rating_list.save()
    store_standings(rating_list, month, standings)
    imported.count(refill_pools(rating_list, month))
    opening = Computed(month, gather(rating_list, month, []), MonthResult(standings), {}, standings)
    _publish(by, rating_list, opening, imported)


def _list_with_these_ratings(
    rating_list: RatingList, month: date, given: Mapping[int, Standing], before: Mapping[int, Standing]
) -> RatingList | None:
    """The office's other list, if any, that has most of the ratings that the file brings anew."""
    changed = {key: new.rating for key, new in given.items() if before.get(key, UNRATED).rating != new.rating}
    if len(changed) >= FEWEST_TO_KNOW_A_LIST:
        for other in RatingList.objects.exclude(pk=rating_list.pk).exclude(opening_month=None):
            theirs = standings_on(other, month, changed)
            same = sum(theirs.get(key, UNRATED).rating == rating for key, rating in changed.items())
            if 2 * same > len(changed):
                return other
    return None


def _drop_opening_list(rating_list: RatingList, old_month: date, month: date, imported: Imported) -> None:
    editions = Edition.with_withdrawn.filter(period__rating_list=rating_list).count()
    text = _("This replaces the opening list of %(month)s. Editions of it that are deleted: %(count)s.")
    imported.lines.append(text % {"month": label(old_month), "count": editions})
    if lost := [label(each) for each in earlier_months(rating_list) if each >= month]:
        imported.lines.append(_("Earlier lists that are deleted: %(months)s.") % {"months": ", ".join(lost)})
    held = rating_list.periods.filter(run=None, on_hold=True).first()
    rating_list.periods.all().delete()
    rating_list.corrections.update(pending=False)  # They corrected the list that is gone.
    if held:
        following = add_months(month, 1)
        rating_list.periods.create(month=following, on_hold=True, hold_cause=held.hold_cause)
        imported.lines.append(
            _("The next list, that of %(month)s, stays on hold.") % {"month": label(following)}
        )


def _publish(by: Actor, rating_list: RatingList, opening: Computed, imported: Imported) -> None:
    period = period_of(rating_list, opening.month)
    run = store_run(period, opening)
    rating_list.periods.filter(run=None).update(draft=None, drafted_at=None)
    if period.edition is None:
        store_edition(by, period, run, opening)
    elif (rows := list(opening.rows())) != stored_rows(period.edition):
        correction = Correction.objects.create(
            rating_list=rating_list,
            month=opening.month,
            kind=Correction.Kind.OPENING,
            reason=_("Register imported"),
            by=account_of(by),
            pending=False,
        )
        edition = store_revision(by, period, run, opening, rows, [correction])
        imported.lines.append(
            _("The opening list gets a new edition, number %(number)s.") % {"number": edition.number}
        )


def _standings(
    rating_list: RatingList,
    month: date,
    rows: Iterable[tuple[RegisterRow, Player]],
    kept: Mapping[int, Standing],
) -> tuple[dict[int, Standing], Counter[str]]:
    juniors, assumed, rules = juniors_on(rating_list, month), Counter[str](), rating_list.rules
    standings = {
        player.pk: _standing(
            rules, month, _filled_in(row, kept.get(player.pk), rules), player.pk in juniors, assumed
        )
        for row, player in rows
        if row.rating
    }
    return standings, assumed


def _filled_in(row: RegisterRow, old: Standing | None, rules: Rules) -> RegisterRow:
    """Fill the row's empty cells from the old standing.

    If the row has another K, the old games and peak are not used. A peak that equalled the old rating follows
    the new one.
    """
    if old is None:
        return row
    last_played = row.last_played or (old.last_active and rules.closing_day(old.last_active))
    if row.k not in (None, old.k):
        return with_values(row, last_played=last_played)
    return with_values(
        row,
        total_games=old.total_games if row.total_games is None else row.total_games,
        peak=row.peak or (row.rating if old.peak == old.rating else old.peak),
        last_played=last_played,
    )


def _standing(rules: Rules, month: date, row: RegisterRow, junior: bool, assumed: Counter[str]) -> Standing:
    assert row.rating
    rulebook = rules.of_list(month)
    implied_games, implied_peak = (
        rulebook.history_behind(row.k, row.rating, junior) if row.k else (None, None)
    )
    total_games = row.total_games
    if total_games is None:
        total_games = implied_games or ESTABLISHED_GAMES
        assumed[
            gettext_noop("Players with no number of games, taken to be new because of their K")
            if implied_games
            else gettext_noop("Players with no number of games, for whom we assumed 30")
        ] += 1
    peak = max(row.peak or implied_peak or 0, row.rating)
    if row.peak is None:
        assumed[
            gettext_noop("Players with no peak, for whom we took the lowest that fits their K")
            if peak > row.rating
            else gettext_noop("Players with no peak, for whom we took their rating")
        ] += 1
    if row.last_played is None:
        assumed[_NO_LAST_GAME] += 1
    k = rulebook.k(row.rating, peak, total_games, junior)
    if row.k and row.k != k:
        assumed[gettext_noop("Players whose K in the file differs from the rules, who get the rules' K")] += 1
    last_active = min(month, rules.month_for(row.last_played)) if row.last_played else month
    return Standing(row.rating, k, total_games, peak, last_active)
