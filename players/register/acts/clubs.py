"""The officer's acts on clubs."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, change, lock_and_invalidate_all, locked, require_officer
from players.models import Club


@transaction.atomic
def add_club(by: Actor, name: str, city: str = "", email: str = "") -> Club:
    require_officer(by)
    club = Club()
    change(by, gettext_noop("Club added"), club, name=_unused_name(name, club), city=city, email=email)
    return club


@transaction.atomic
def change_club(by: Actor, club: Club, name: str, city: str, email: str) -> None:
    require_officer(by)
    name = _unused_name(name, club)
    change(by, gettext_noop("Club changed"), locked(club), name=name, city=city, email=email)


def _unused_name(name: str, club: Club) -> str:
    """Return the tidied name, unless another club has it. Case is ignored, as it is in imports."""
    lock_and_invalidate_all()  # An import's plan depends on the clubs' names.
    name = " ".join(name.split())
    for other in Club.objects.exclude(pk=club.pk):
        if other.name.casefold() == name.casefold():
            raise ActError(_("There is already a club “%(name)s”.") % {"name": other.name})
    return name
