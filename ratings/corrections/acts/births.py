"""Carrying a corrected birth into the released lists, whose K depends on it."""

from collections.abc import Collection
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, lock_and_invalidate_all, require_officer
from federation.models import RatingList
from federation.web.shown import Seen, Shown, confirm
from players.models import BirthChange, Player
from players.register.births import set_birth_changes
from players.standings import replace_standing, standings_on
from ratings.corrections.acts.corrections import record_correction
from ratings.corrections.births import WrongK, wrong_ks
from ratings.models import Correction


def of_player_or_waiting(player: Player | None) -> list[WrongK]:
    return wrong_ks([player.pk] if player else None)


def shown(found: Collection[WrongK]) -> Shown:
    return Shown([str(each) for each in found])


def _lock_and_find(by: Actor, player: Player | None, seen: Seen = None) -> list[WrongK]:
    require_officer(by)
    lock_and_invalidate_all()
    found = of_player_or_waiting(player)
    confirm(seen, lambda: shown(found))
    if not found:
        raise ActError(_("No released list has a K that differs from the player's birth."))
    return found


def _decide(by: Actor, act: str, found: list[WrongK], state: BirthChange.State) -> list[Player]:
    players = list(dict.fromkeys(each.player for each in found))
    set_birth_changes([each.pk for each in players], state)
    for each in players:
        audit(by, act, each)
    return players


@transaction.atomic
def correct_k(by: Actor, reason: str, player: Player | None = None) -> list[Player]:
    """For one player, or for all who wait on the desk."""
    found = _lock_and_find(by, player)
    months: dict[RatingList, date] = {}
    for each, rating_list, month, _printed, due, _may_be_new in found:
        months[rating_list] = min(month, months.get(rating_list, month))
        if month == rating_list.opening_month:  # The later lists are computed, but this one is not.
            standing = standings_on(rating_list, month, [each.pk])[each.pk]
            replace_standing(rating_list, month, each.pk, standing._replace(k=due))
    for rating_list, month in months.items():
        record_correction(by, rating_list, month, Correction.Kind.K, reason)
    return _decide(by, gettext_noop("K corrected by the birth"), found, BirthChange.State.APPLIED)


@transaction.atomic
def leave_k(by: Actor, seen: Seen = None) -> None:
    """The player's page goes on offering the correction."""
    found = _lock_and_find(by, None, seen)
    _decide(by, gettext_noop("K left as it was released"), found, BirthChange.State.LEFT)
