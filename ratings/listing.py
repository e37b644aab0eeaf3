"""An edition's public rows. The pages, the files and the API all select them here."""

from dataclasses import dataclass

from django.db.models import Case, Q, QuerySet, When

from federation.database import among
from players.models import Club, Membership, Player
from players.publication import in_age_class
from ratings.models import Edition, Entry


@dataclass(frozen=True)
class Selection:
    club: Club | None = None
    sex: str = ""
    age_class: str = ""
    title: str = ""
    inactive: bool = False


EVERYBODY = Selection()
RARE = 1000  # So few players are looked up one by one.


def public_entries(edition: Edition, selection: Selection = EVERYBODY) -> QuerySet[Entry]:
    """In the list's order. Page with `position__gt`: OFFSET is slow far down a large list."""
    entries = edition.entries.filter(player__withheld=False)
    if not selection.inactive:
        entries = entries.filter(position__lte=edition.ranked)
    if selection.club:
        # Through the memberships, which have an index by club.
        ever_members = Membership.objects.filter(club=selection.club).values("player")
        entries = entries.filter(club=selection.club, player__in=ever_members)
    if selection.sex:
        entries = entries.filter(player__sex=selection.sex)
    if selection.age_class:
        year = edition.period.month.year
        of_age = Player.objects.filter(in_age_class(selection.age_class, year)).order_by("birth_year")
        entries = entries.filter(_if_rare(of_age) or in_age_class(selection.age_class, year, "player__"))
    if selection.title:
        titled = Player.objects.filter(title=selection.title, withheld=False)
        # Inside CASE the keys are read once. As a join, a player would be read for each entry passed over.
        is_titled = Case(When(player__in=titled.values("pk"), then=True), default=False)
        entries = entries.filter(_if_rare(titled) or is_titled)
    return entries.select_related("player", "club").order_by("position")


def _if_rare(players: QuerySet[Player]) -> Q | None:
    """Their entries by key, if they are few: to fill a page, the whole edition would be walked."""
    keys = list(players.values_list("pk", flat=True)[:RARE])
    return Q(among("player", keys)) if len(keys) < RARE else None
