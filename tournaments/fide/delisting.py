"""Those whom FIDE should be told to leave off its list (F13.2), or to list again."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from federation.office.current import the_office, today
from players.models import Membership, Player
from tournaments.models import Delisting


def ours() -> QuerySet[Player]:
    """The players with a FIDE id who are or were members, unless FIDE has them under another federation."""
    memberships = Membership.objects.filter(player=OuterRef("pk"))
    told = Delisting.objects.filter(Q(player=OuterRef("pk")) | Q(player__merged_into=OuterRef("pk")))
    players = Player.objects.filter(Exists(memberships) | Q(admitted=True), merged_into=None).exclude(
        fide_id=""
    )
    if code := the_office().fide_federation:
        players = players.filter(federation__in=["", code])
    has_left = ~Exists(memberships.filter(Q(last_day=None) | Q(last_day__gte=today()))) & Q(admitted=False)
    return players.annotate(is_told=Exists(told), has_left=has_left).order_by("search_name", "pk")


_IS_GONE = Q(excluded=True) | Q(died_on__isnull=False)


def to_leave_off() -> QuerySet[Player]:
    return ours().filter(_IS_GONE, Q(is_told=False))


def former_members() -> QuerySet[Player]:
    """Whether these are left off is the federation's choice."""
    return ours().filter(~_IS_GONE, Q(is_told=False, has_left=True))


def to_list_again() -> QuerySet[Player]:
    return ours().filter(~_IS_GONE, Q(is_told=True, has_left=False))


def records_of(player: Player) -> QuerySet[Delisting]:
    return Delisting.objects.filter(Q(player=player) | Q(player__merged_into=player))
