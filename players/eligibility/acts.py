"""The officer's acts on suspensions. They change no list and no rating."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, change, require_officer
from players.models import Player, Suspension
from players.register.writing import lock_player_and_invalidate_drafts


@transaction.atomic
def suspend_player(by: Actor, player: Player, first_day: date, last_day: date, reason: str) -> Suspension:
    require_officer(by)
    player = lock_player_and_invalidate_drafts(player)
    if player.erased:
        raise ActError(_("This player's data has been erased."))
    values = _checked(first_day, last_day, reason)
    if Suspension.objects.filter(player=player, first_day=first_day, last_day=last_day).exists():
        raise ActError(_("This has been done already."))
    change(by, gettext_noop("Player suspended"), suspension := Suspension(), player=player, **values)
    return suspension


@transaction.atomic
def change_suspension(
    by: Actor, suspension: Suspension, first_day: date, last_day: date, reason: str
) -> None:
    require_officer(by)
    change(
        by, gettext_noop("Suspension changed"), _locked(suspension), **_checked(first_day, last_day, reason)
    )


@transaction.atomic
def delete_suspension(by: Actor, suspension: Suspension) -> None:
    require_officer(by)
    suspension = _locked(suspension)
    audit(by, gettext_noop("Suspension deleted"), suspension.player)
    suspension.delete()


def _locked(suspension: Suspension) -> Suspension:
    lock_player_and_invalidate_drafts(suspension.player)
    if found := Suspension.objects.filter(pk=suspension.pk).first():
        return found
    raise ActError(_("This suspension has been deleted."))


def _checked(first_day: date, last_day: date, reason: str) -> dict[str, object]:
    if last_day < first_day:
        raise ActError(_("The last day is before the first day."))
    if not reason.strip():
        raise ActError(_("Give a reason."))
    return {"first_day": first_day, "last_day": last_day, "reason": reason}
