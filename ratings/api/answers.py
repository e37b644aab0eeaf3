"""Building the parts that several API answers share."""

from collections.abc import Mapping
from typing import Any

from django.shortcuts import get_object_or_404

from federation.models import RatingList
from federation.rulebooks.months import label, parse_month
from players.models import Club, PastList, Player
from players.privacy.publication import age_class, public_name
from ratings.api import schemas
from ratings.lists.editions import PublishedList, find_list
from ratings.lists.past import ImportedEntry
from ratings.lists.selection import ShownEntry


def list_asked(code: str, month: str, number: int | None = None) -> PublishedList:
    rating_list = get_object_or_404(RatingList, code=code)
    return find_list(rating_list, None if month == "latest" else parse_month(month), number)


def edition(row: PublishedList) -> schemas.Edition:
    own = None if isinstance(row, PastList) else row
    return schemas.Edition(
        code=row.rating_list.code,
        month=label(row.month),
        imported=own is None,
        number=own.number if own else None,
        released_at=own.released_at if own else None,
        ranked=own.ranked if own else row.listed,
        listed=row.listed,
    )


def club(row: Club) -> schemas.Club:
    return schemas.Club(id=row.pk, name=row.name, city=row.city)


def player(row: Player, year: int) -> schemas.Player:
    """The caller must have checked that the player is public."""
    return schemas.Player(
        id=row.national_id,
        fide_id=row.fide_id or None,
        name=row.name,
        title=row.title or None,
        sex=row.sex or None,
        federation=row.federation or None,
        age_class=age_class(row, year) or None,
    )


def person(row: Player | None, guest_name: str = "") -> schemas.Person:
    name, national_id, _title = public_name(row, guest_name)
    # A withheld name is null, because the words that stand in for it depend on the language.
    is_named = national_id or row is None
    return schemas.Person(id=national_id or None, name=name if name and is_named else None)


def listed_rating(row: ShownEntry, clubs: Mapping[str, Club]) -> dict[str, Any]:
    """Only an imported row needs `clubs`, from `clubs_by_name`."""
    numbers = {name: getattr(row, name) for name in ("rank", "rating", "change", "games", "k")}
    own = clubs.get(row.club.casefold()) if isinstance(row, ImportedEntry) else row.club
    return numbers | {"club": club(own) if own else None, "club_name": str(row.club) if row.club else None}
