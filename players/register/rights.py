"""Who may keep which part of the register."""

from datetime import date

from django.db.models import Q, QuerySet

from federation.acts import Actor, has_role, is_officer
from federation.models import User
from federation.office.current import today
from players.models import Club, Membership, Player
from players.officials.roles import club_of


def own_club(by: Actor) -> Club | None:
    """The club whose members a secretary keeps."""
    return club_of(by) if isinstance(by, User) and has_role(by, "secretary") else None


def keeps(by: Actor, club: Club | None) -> bool:
    return is_officer(by) or (club is not None and club == own_club(by))


def not_over(day: date) -> QuerySet[Membership]:
    return Membership.objects.filter(Q(last_day=None) | Q(last_day__gte=day))


def members_of(club: Club) -> QuerySet[Membership]:
    """Today's members. Whoever joins later is still another club's."""
    members = Membership.objects.on(today()).filter(club=club, player__died_on=None, player__erased=False)
    return members.select_related("player").order_by("player__last_name", "player__first_name", "pk")


def looks_after(by: Actor, player: Player) -> bool:
    club = own_club(by)
    return is_officer(by) or (club is not None and members_of(club).filter(player=player).exists())
