"""An edition's public rows. The pages, the files and the API all select them here."""

from dataclasses import dataclass

from django.db.models import QuerySet

from players.models import Club, Membership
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
        entries = entries.filter(in_age_class(selection.age_class, edition.period.month.year, "player__"))
    if selection.title:
        entries = entries.filter(player__title=selection.title)
    return entries.select_related("player", "club").order_by("position")
