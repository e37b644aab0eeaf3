"""Joining, leaving and changing clubs. One player's memberships never overlap."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, change, is_officer, require, require_officer
from federation.office.current import today
from federation.web.shown import Seen, Shown, confirm
from federation.web.wording import day_in_words
from players.models import Club, Membership, Player
from players.register.rights import may_manage_club, memberships_not_ended
from players.register.writing import lock_player_and_invalidate_drafts


def memberships_shown(player: Player) -> Shown:
    """The player's current and future memberships, as shown on the pages that end or transfer one."""
    lines = []
    for each in (
        memberships_not_ended(today()).filter(player=player).order_by(F("first_day").asc(nulls_first=True))
    ):
        words = [str(each.club or _("No club (direct member of the federation)"))]
        for text, day in ((_("from %(day)s"), each.first_day), (_("until %(day)s"), each.last_day)):
            words += [text % {"day": day_in_words(day)}] if day else []
        lines.append(", ".join(words))
    return Shown(lines)


@transaction.atomic
def begin_membership(
    by: Actor, player: Player, club: Club | None, first_day: date, last_day: date | None = None
) -> Membership:
    """With no club, the player becomes a direct member of the federation."""
    require_officer(by)
    membership = Membership(player=lock_player_and_invalidate_drafts(player))
    _write(by, gettext_noop("Membership begun"), membership, club, first_day, last_day)
    return membership


@transaction.atomic
def change_membership(
    by: Actor, membership: Membership, club: Club | None, first_day: date | None, last_day: date | None
) -> None:
    require_officer(by)
    _write(by, gettext_noop("Membership changed"), _locked(membership), club, first_day, last_day)


@transaction.atomic
def end_membership(by: Actor, membership: Membership, last_day: date, seen: Seen = None) -> None:
    membership = _locked(membership)
    require(may_manage_club(by, membership.club))
    confirm(seen, lambda: memberships_shown(membership.player))
    if membership.last_day and membership.last_day < max(last_day, today()):
        raise ActError(
            _("This membership already ends on an earlier day. Only the rating officer can change that.")
        )
    _write(by, gettext_noop("Membership ended"), membership, membership.club, membership.first_day, last_day)


@transaction.atomic
def transfer(by: Actor, player: Player, club: Club | None, day: date, seen: Seen = None) -> None:
    """`day` is the player's first day in the new club."""
    require_officer(by)
    player = lock_player_and_invalidate_drafts(player)
    confirm(seen, lambda: memberships_shown(player))
    membership = Membership.objects.on(day).filter(player=player).first()
    if membership is None:
        raise ActError(
            _("%(name)s is not a member on that day. Use “Begin a membership” instead.") % {"name": player}
        )
    if membership.club == club:
        raise ActError(_("%(name)s is already a member there on that day.") % {"name": player})
    _move(by, membership, club, day)


def join_today(by: Actor, player: Player, club: Club) -> None:
    """Make a player with no club a member from today. The caller, `taking_in`, checks permission."""
    player, day = lock_player_and_invalidate_drafts(player), today()
    not_ended = memberships_not_ended(day).filter(player=player)
    if not_ended.exclude(club=None).exists():
        text = _("%(name)s already has a club. Ask the rating officer for a transfer.")
        raise ActError(text % {"name": player})
    if player.died_on or (player.excluded and not is_officer(by)):
        raise ActError(_("Please ask the rating officer about %(name)s.") % {"name": player})
    if direct := Membership.objects.on(day).filter(player=player).first():
        _move(by, direct, club, day)
    else:
        _write(by, gettext_noop("Membership begun"), Membership(player=player), club, day, None)


def _locked(membership: Membership) -> Membership:
    lock_player_and_invalidate_drafts(membership.player)
    return Membership.objects.get(pk=membership.pk)


def _move(by: Actor, old: Membership, club: Club | None, day: date) -> None:
    act, last_day = gettext_noop("Player transferred"), old.last_day
    if old.first_day == day:
        _write(by, act, old, club, day, last_day)
        return
    _write(by, gettext_noop("Membership ended"), old, old.club, old.first_day, day - timedelta(days=1))
    _write(by, act, Membership(player=old.player), club, day, last_day)


def _write(
    by: Actor, act: str, membership: Membership, club: Club | None, first: date | None, last: date | None
) -> None:
    player = membership.player
    if Player.objects.filter(pk=player.pk, erased=True).exists():
        raise ActError(_("This player's data has been erased."))
    if first and last and last < first:
        raise ActError(_("The last day is before the first day."))
    if first and player.died_on and player.died_on < first:
        raise ActError(_("A membership cannot begin after the player's death."))
    for other in memberships_not_ended(first or date.min).filter(player=player).exclude(pk=membership.pk):
        if (other.first_day or date.min) <= (last or date.max):
            text = _("That overlaps the membership in %(club)s. End that one first, or make a transfer.")
            raise ActError(text % {"club": other.club or _("the federation")})
    change(by, act, membership, club=club, first_day=first, last_day=last)
