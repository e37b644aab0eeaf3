"""Opening a season's renewal, answering it, and closing it. Nothing lapses until the officer closes it."""

from collections.abc import Collection
from datetime import date, timedelta

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import (
    SYSTEM,
    ActError,
    Actor,
    audit,
    change,
    lock_and_invalidate_all,
    lock_lists,
    require,
    require_officer,
)
from federation.database.bulk import among
from federation.office.current import the_office, today
from federation.rulebooks.months import add_months
from federation.web.shown import Seen, Shown, confirm
from players.models import Club, Membership, Renewal, Season
from players.register.rights import may_manage_club
from players.renewals.rolls import current_season, last_day_of, not_renewed, roll

State = Renewal.State
OPENS_AHEAD = timedelta(days=60)


@transaction.atomic
def open_season(by: Actor, first_day: date) -> Season:
    require_officer(by)
    lock_lists()
    before = current_season()
    if before and not before.closed_on:
        raise ActError(_("A renewal is under way already."))
    if not today() - timedelta(days=183) < first_day <= today() + timedelta(days=366):
        raise ActError(_("The season must begin within the next year, or have begun in the last six months."))
    if before and first_day <= before.first_day:
        raise ActError(_("The season must begin after the one before."))
    change(by, gettext_noop("Renewal opened"), season := Season(), first_day=first_day, opened_on=today())
    return season


def next_first_day(season: Season) -> date:
    return add_months(season.first_day, 12) + timedelta(days=season.first_day.day - 1)


def open_next_season() -> None:
    season = current_season()
    if (
        season
        and season.closed_on
        and season.repeats
        and abs(next_first_day(season) - today()) <= OPENS_AHEAD
    ):
        open_season(SYSTEM, next_first_day(season))


def _locked(season: Season) -> Season:
    lock_and_invalidate_all()
    if (current := current_season()) is None or current != season:
        raise ActError(_("This renewal is over."))
    return current


def shown(memberships: Collection[Membership]) -> Shown:
    return Shown([f"{each.player} ({each.player.national_id})" for each in memberships])


@transaction.atomic
def renew_club(
    by: Actor, season: Season, club: Club | None, renewed: Collection[int], seen: Seen = None
) -> None:
    """`renewed` are the keys of memberships. A lapsed one goes on without a gap."""
    require(may_manage_club(by, club))
    season = _locked(season)
    memberships = list(roll(season).filter(club=club))
    confirm(seen, lambda: shown(memberships))
    keys = [each.pk for each in memberships if each.pk in renewed]
    _set_state(season, keys, State.RENEWED)
    if season.closed_on:
        for membership in (each for each in memberships if each.pk in renewed):
            change(by, gettext_noop("Lapsed membership renewed"), membership, last_day=None)
    else:
        _set_state(season, [each.pk for each in memberships if each.pk not in renewed], State.DECLINED)
    counts = {"renewed": len(keys), "declined": len(memberships) - len(keys)}
    audit(by, gettext_noop("Memberships renewed"), season, club=club and club.pk, **counts)


def _set_state(season: Season, memberships: list[int], state: Renewal.State) -> None:
    season.renewals.filter(among("membership", memberships)).delete()
    rows = (Renewal(season=season, membership_id=key, state=state) for key in memberships)
    Renewal.objects.bulk_create(rows, batch_size=2000)


@transaction.atomic
def close_season(by: Actor, season: Season, seen: Seen = None) -> int:
    """Returns how many memberships lapse."""
    require_officer(by)
    season = _locked(season)
    if season.closed_on:
        raise ActError(_("This has been done already."))
    memberships = list(not_renewed(season))
    confirm(seen, lambda: shown(memberships))
    keys = [each.pk for each in memberships]
    season.closed_on = today()
    season.save(update_fields=["closed_on"])
    Membership.objects.filter(among("pk", keys)).update(last_day=last_day_of(season))
    _set_state(season, keys, State.LAPSED)
    audit(by, gettext_noop("Renewal closed"), season, lapsed=len(keys))
    return len(keys)


@transaction.atomic
def stop_renewing(by: Actor, season: Season) -> None:
    """A renewal that is under way is dropped. Memberships that have lapsed stay so."""
    require_officer(by)
    season = _locked(season)
    if not season.closed_on:
        season.delete()
    Season.objects.update(repeats=False)
    audit(by, gettext_noop("Yearly renewal stopped"), the_office())
