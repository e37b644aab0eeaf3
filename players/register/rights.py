"""Who may manage which part of the register."""

from datetime import date

from django.db.models import Q, QuerySet

from federation.acts import Actor, has_role, is_officer
from federation.models import User
from federation.office.current import today
from players.models import Club, Membership, Player
from players.officials.roles import club_of


def own_club(by: Actor) -> Club | None:
    """The club whose secretary `by` is, if any."""
    return club_of(by) if isinstance(by, User) and has_role(by, "secretary") else None


def may_manage_club(by: Actor, club: Club | None) -> bool:
    return is_officer(by) or (club is not None and club == own_club(by))


def memberships_not_ended(day: date) -> QuerySet[Membership]:
    return Membership.objects.filter(Q(last_day=None) | Q(last_day__gte=day))


def members_of(club: Club) -> QuerySet[Membership]:
    """The club's memberships today. A player who joins later still belongs to their old club."""
    members = Membership.objects.on(today()).filter(club=club, player__died_on=None, player__erased=False)
    return members.select_related("player").order_by("player__last_name", "player__first_name", "pk")


def may_manage_player(by: Actor, player: Player) -> bool:
    club = own_club(by)
    return is_officer(by) or (club is not None and members_of(club).filter(player=player).exists())
