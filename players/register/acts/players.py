"""Acts on a player of the register. None of them touches a released list."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, change, is_officer, require, require_officer
from federation.office.current import today
from players.models import Club, Membership, Player
from players.register.rights import may_manage_club, may_manage_player
from players.register.writing import lock_player_and_invalidate_drafts, write_player
from players.search.names import read_name, share_a_word

CONTACT_FIELDS = ("last_name", "first_name", "latin_name", "email")  # what a secretary can change
NEW_MEMBER_FIELDS = (*CONTACT_FIELDS, "sex", "birth_date", "birth_year", "fide_id", "federation")
OFFICER_FIELDS = (*NEW_MEMBER_FIELDS, "title")


@transaction.atomic
def add_player(by: Actor, club: Club | None, first_day: date | None, **details: Any) -> Player:
    """Add a player who is a member from `first_day` or, if that is None, not a member."""
    require(
        may_manage_club(by, club)
        and set(details) <= set(OFFICER_FIELDS if is_officer(by) else NEW_MEMBER_FIELDS)
    )
    require(is_officer(by) or first_day == today())
    if club and not first_day:
        raise ActError(_("Say from which day they are a member of this club."))
    player = Player()
    write_player(by, gettext_noop("Player added"), player, **details)
    if first_day:
        membership = Membership(player=player)
        change(by, gettext_noop("Membership begun"), membership, club=club, first_day=first_day)
    return player


@transaction.atomic
def change_player(by: Actor, player: Player, **details: Any) -> None:
    player = lock_player_and_invalidate_drafts(player)
    require(
        may_manage_player(by, player)
        and set(details) <= set(OFFICER_FIELDS if is_officer(by) else CONTACT_FIELDS)
    )
    if kept := player.merged_into:
        text = _("This entry was merged into %(name)s (%(id)s). Change the details there.")
        raise ActError(text % {"name": kept, "id": kept.national_id})
    if not is_officer(by) and _is_another_person(player, details):
        raise ActError(
            _(
                "A different first name suggests a different person. Add them as a new member, or ask the "
                "rating officer."
            )
        )
    write_player(by, gettext_noop("Player changed"), player, **details)


@transaction.atomic
def exclude_player(by: Actor, player: Player, reason: str) -> None:
    """Leave the player off future lists (S1.4, F13)."""
    _set_flag(by, gettext_noop("Player excluded"), player, reason, "excluded", True)


@transaction.atomic
def readmit_player(by: Actor, player: Player, reason: str) -> None:
    _set_flag(by, gettext_noop("Player readmitted"), player, reason, "excluded", False)


@transaction.atomic
def admit_non_member(by: Actor, player: Player, reason: str) -> None:
    """Have a non-member rated and listed like a member (S1.4)."""
    _set_flag(by, gettext_noop("Admitted as an exception"), player, reason, "admitted", True)


@transaction.atomic
def withdraw_admission(by: Actor, player: Player, reason: str) -> None:
    _set_flag(by, gettext_noop("Admission withdrawn"), player, reason, "admitted", False)


@transaction.atomic
def record_death(by: Actor, player: Player, died_on: date | None) -> None:
    """Record a death or, with None, undo the record. Memberships are kept, so a mistake loses nothing."""
    require_officer(by)
    player = lock_player_and_invalidate_drafts(player)
    if died_on and not (player.birth_date or date(player.birth_year or 1, 1, 1)) <= died_on <= today():
        raise ActError(_("The date of death must lie between the birth and today."))
    act = gettext_noop("Death recorded") if died_on else gettext_noop("Record of death taken back")
    write_player(by, act, player, died_on=died_on)


def _is_another_person(player: Player, details: Mapping[str, Any]) -> bool:
    """Whether nothing like the old first name is left. A new surname or a new spelling is allowed."""
    new = read_name(
        f"{details.get('last_name', player.last_name)} {details.get('first_name', player.first_name)}"
    ).words
    old = read_name(player.first_name or player.last_name).words
    return not share_a_word(new, old)


def _set_flag(by: Actor, act: str, player: Player, reason: str, flag: str, value: bool) -> None:
    require_officer(by)
    player = lock_player_and_invalidate_drafts(player)
    if not reason.strip():
        raise ActError(_("Give a reason."))
    if getattr(player, flag) == value:
        raise ActError(_("This has been done already."))
    write_player(by, act, player, **{flag: value}, ruling=reason)
