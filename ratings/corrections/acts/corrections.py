"""The officer's corrections. Each changes the facts, and leaves a pending `Correction` for `replay`.

One that changes a player's stored standings or rated games in place returns those players.
"""

from datetime import date
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, account_of, audit, change, lock_and_invalidate, require_officer
from federation.models import RatingList
from federation.rulebooks.terms import UNRATED, Standing
from players.models import Player
from players.standings import replace_standing, standings_on
from ratings.importing.pools import refill_pool
from ratings.importing.standings import ESTABLISHED_GAMES
from ratings.importing.stated import Stated, stated_of, store_stated
from ratings.models import Correction
from ratings.release.inputs import Inputs, corrected
from tournaments.events.acts import lock_event
from tournaments.models import Event, Report
from tournaments.review.acts.reports import admit

Kind, State = Correction.Kind, Report.State


def record_correction(
    by: Actor, rating_list: RatingList, month: date, kind: str, reason: str, event: Event | None = None
) -> None:
    if not reason.strip():
        raise ActError(_("A correction needs a reason."))
    values = {"rating_list": rating_list, "month": month, "kind": kind, "event": event, "reason": reason}
    change(by, gettext_noop("Correction made"), Correction(by=account_of(by)), **values)


def _lock_report(by: Actor, report: Report) -> Report:
    require_officer(by)
    lock_and_invalidate(report.event.rating_list)
    return lock_event(by, report.event).reports.get(pk=report.pk)


@transaction.atomic
def correct_report(by: Actor, report: Report, reason: str) -> None:
    """Put a draft, or a version that was sent, in place of the rated one. The event stays in its list."""
    report = _lock_report(by, report)
    rated = report.rated_version
    if rated is None or report.state not in (State.DRAFT, State.SUBMITTED):
        raise ActError(_("This version has been replaced, or there is no rated version for it to correct."))
    report.month = rated.month
    admit(by, report)
    record_replacement(by, rated, report, reason)


def record_replacement(by: Actor, old: Report, new: Report, reason: str) -> None:
    """Record the correction when `new` has just been approved in place of `old`, if `old` was rated."""
    if old.month:
        Report.objects.filter(pk=new.pk).update(month=old.month)
        record_correction(by, new.event.rating_list, old.month, Kind.REPORT, reason, new.event)


@transaction.atomic
def withdraw_event(by: Actor, event: Event, reason: str) -> None:
    require_officer(by)
    rating_list = lock_and_invalidate(event.rating_list)
    approved = list(lock_event(by, event).reports.approved())
    if not approved:
        raise ActError(_("This event has no approved report."))
    for report in approved:
        change(by, gettext_noop("Report withdrawn"), report, state=State.WITHDRAWN, reason=reason)
    if months := [report.month for report in approved if report.month]:
        record_correction(by, rating_list, min(months), Kind.WITHDRAWAL, reason, event)


@transaction.atomic
def rate_in_own_month(by: Actor, report: Report, reason: str) -> None:
    """A missed event goes into the month that it belonged to, and out of any later one."""
    report = _lock_report(by, report)
    month = report.missed_month
    if month is None or report.state != State.APPROVED:
        raise ActError(_("This report did not miss a list that can be revised."))
    change(by, gettext_noop("Report moved to its own month"), report, month=month)
    record_correction(by, report.event.rating_list, month, Kind.MISSED, reason, report.event)


@transaction.atomic
def keep_start_ratings(by: Actor, report: Report) -> None:
    """Take a report off the desk, which adopted a rating from another list before that was corrected."""
    report = _lock_report(by, report)
    report.outdated_by.clear()
    audit(by, gettext_noop("Start ratings left as they were"), report, event=report.event_id)


class OpeningChange(NamedTuple):
    month: date
    old: Standing
    new: Standing
    stated: Stated


def opening_change(
    rating_list: RatingList,
    player: Player,
    rating: int | None,
    total_games: int | None = None,
    peak: int | None = None,
) -> OpeningChange:
    """What a corrected rating makes of an opening standing. Games and a peak that were stated stay."""
    month = rating_list.opening_month
    period = rating_list.periods.filter(month=month or date.min).first()
    if not month or not period or not period.run or player.merged_into_id:
        raise ActError(_("This player has no opening list to correct."))
    standings = standings_on(rating_list, month, [player.pk])
    old = standings.get(player.pk, UNRATED)
    stated = stated_of(rating_list, standings, [player.pk]).get(player.pk, Stated(ESTABLISHED_GAMES, month))
    if not rating:
        return OpeningChange(month, old, UNRATED, stated)
    if peak and peak != stated.peak:
        if peak < rating:
            raise ActError(_("The peak cannot be lower than the rating."))
        stated = stated._replace(peak=peak, peak_by_k=None)
    if total_games is not None:
        stated = stated._replace(total_games=total_games)
    inputs = corrected(rating_list, month, Inputs.from_json(period.run.inputs))
    new = stated.standing(inputs.rules.of_list(month), rating, player.pk in inputs.juniors)
    return OpeningChange(month, old, new, stated)


@transaction.atomic
def correct_opening_rating(
    by: Actor,
    rating_list: RatingList,
    player: Player,
    rating: int | None,
    reason: str,
    total_games: int | None = None,
    peak: int | None = None,
) -> list[Player]:
    """A `rating` of None makes the player unrated."""
    require_officer(by)
    rating_list = lock_and_invalidate(rating_list)
    month, old, new, stated = opening_change(rating_list, player, rating, total_games, peak)
    correctable = attrgetter("rating", "k", "total_games", "peak")
    if correctable(new) == correctable(old):
        raise ActError(_("The opening list already says this."))
    replace_standing(rating_list, month, player.pk, new)
    store_stated(rating_list, {player.pk: stated}, {player.pk: new}, [player.pk])
    refill_pool(rating_list, month, player)
    audited = ("rating", "total_games", "peak")
    before, after = ({name: getattr(standing, name) for name in audited} for standing in (old, new))
    audit(by, gettext_noop("Opening rating corrected"), player, before, **after)
    record_correction(by, rating_list, month, Kind.OPENING, reason)
    return [player]
