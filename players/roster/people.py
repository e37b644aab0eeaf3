"""Acts on a player of the register. None of them touches a released list."""

from datetime import date
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, change, is_officer, require, require_officer
from federation.office import today
from players.models import Club, Membership, Player
from players.names import fold
from players.register import free_ids, note_new_birth_years
from players.roster.rights import held, keeps, looks_after, revise_lists

CONTACT = ("last_name", "first_name", "latin_name", "email")  # what a secretary can change
ON_JOINING = (*CONTACT, "sex", "birth_date", "birth_year", "fide_id", "federation")
DETAILS = (*ON_JOINING, "title")


@transaction.atomic
def add_player(by: Actor, club: Club | None, first_day: date | None, **details: Any) -> Player:
    """A member from `first_day`. With no day, someone who is in the register without being a member."""
    require(keeps(by, club) and set(details) <= set(DETAILS if is_officer(by) else ON_JOINING))
    require(is_officer(by) or first_day == today())
    if club and not first_day:
        raise Refusal(_("Say from which day they are a member of this club."))
    revise_lists()
    player = Player()
    values = _checked(player, details)
    _write(by, gettext_noop("Player added"), player, {"national_id": next(free_ids()), **values})
    if first_day:
        membership = Membership(player=player)
        change(by, gettext_noop("Membership begun"), membership, club=club, first_day=first_day)
    return player


@transaction.atomic
def change_player(by: Actor, player: Player, **details: Any) -> None:
    player = held(player)
    require(looks_after(by, player) and set(details) <= set(DETAILS if is_officer(by) else CONTACT))
    born = player.birth_year
    _write(by, gettext_noop("Player changed"), player, _checked(player, details))
    if player.birth_year != born:
        note_new_birth_years([player])


@transaction.atomic
def exclude_player(by: Actor, player: Player, reason: str) -> None:
    """S1.4, F13."""
    _rule(by, gettext_noop("Player excluded"), player, reason, "excluded", True)


@transaction.atomic
def readmit_player(by: Actor, player: Player, reason: str) -> None:
    _rule(by, gettext_noop("Player readmitted"), player, reason, "excluded", False)


@transaction.atomic
def admit_non_member(by: Actor, player: Player, reason: str) -> None:
    """They are rated and listed as a member is (S1.4)."""
    _rule(by, gettext_noop("Admitted as an exception"), player, reason, "admitted", True)


@transaction.atomic
def withdraw_admission(by: Actor, player: Player, reason: str) -> None:
    _rule(by, gettext_noop("Admission withdrawn"), player, reason, "admitted", False)


@transaction.atomic
def record_death(by: Actor, player: Player, died_on: date | None) -> None:
    """No day takes a mistaken record back. Memberships stay as they are, so that nothing is lost by one."""
    require_officer(by)
    player = held(player)
    if died_on and not (player.birth_date or date(player.birth_year or 1, 1, 1)) <= died_on <= today():
        raise Refusal(_("The date of death must lie between the birth and today."))
    act = gettext_noop("Death recorded") if died_on else gettext_noop("Record of death taken back")
    change(by, act, player, died_on=died_on)


def _rule(by: Actor, act: str, player: Player, reason: str, flag: str, value: bool) -> None:
    require_officer(by)
    player = held(player)
    if not reason.strip():
        raise Refusal(_("Give a reason."))
    if getattr(player, flag) == value:
        raise Refusal(_("This has been done already."))
    change(by, act, player, **{flag: value}, ruling=reason)


def _checked(player: Player, details: dict[str, Any]) -> dict[str, Any]:
    tidied = {name: " ".join(each.split()) for name, each in details.items() if isinstance(each, str)}
    values: dict[str, Any] = details | tidied
    if not values.get("last_name", player.last_name):
        raise Refusal(_("A player needs a surname."))
    if born := values.get("birth_date", player.birth_date):
        # A year that was left as it stood follows a corrected date.
        if values.get("birth_year") not in (None, born.year, player.birth_year):
            raise Refusal(_("The year of birth does not fit the date of birth."))
        values["birth_year"] = born.year
    if (born and born > today()) or (values.get("birth_year") or 0) > today().year:
        raise Refusal(_("The birth lies in the future."))
    fide_id = values.get("fide_id")
    if fide_id and (holder := Player.objects.filter(fide_id=fide_id).exclude(pk=player.pk).first()):
        names = {"fide_id": fide_id, "name": holder, "id": holder.national_id}
        raise Refusal(_("The FIDE id %(fide_id)s belongs to %(name)s (%(id)s).") % names)
    return values


def _write(by: Actor, act: str, player: Player, values: dict[str, Any]) -> None:
    change(by, act, player, **values)
    player.search_name = fold(player.name)
    player.save(update_fields=["search_name"])
