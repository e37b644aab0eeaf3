"""Which statements concern whom."""

from django.db.models import Q, QuerySet

from federation.models import User
from federation.office.current import today
from players.register.rights import own_club
from tournaments.models import Statement


def unpaid() -> QuerySet[Statement]:
    """Credits too, until the federation has paid them."""
    return Statement.objects.filter(paid_on=None).exclude(total=0)


def overdue() -> QuerySet[Statement]:
    return unpaid().filter(total__gt=0, due_on__lt=today()).order_by("due_on", "number")


def statements_for(user: User) -> QuerySet[Statement]:
    club = own_club(user)
    return Statement.objects.filter(Q(organiser=user) | Q(club=club) if club else Q(organiser=user))
