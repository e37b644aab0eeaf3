"""Building the parts that several API answers share."""

from typing import Any

from django.shortcuts import get_object_or_404

from federation.models import RatingList
from federation.rulebooks.months import label, parse_month
from players.models import Club, Player
from players.privacy.publication import age_class, public_name
from ratings.api import schemas
from ratings.lists.editions import find_edition
from ratings.models import Edition, Entry


def edition_asked(code: str, month: str, number: int | None = None) -> Edition:
    rating_list = get_object_or_404(RatingList, code=code)
    return find_edition(rating_list, None if month == "latest" else parse_month(month), number)


def edition(row: Edition) -> schemas.Edition:
    return schemas.Edition(
        code=row.period.rating_list.code,
        month=label(row.period.month),
        number=row.number,
        released_at=row.released_at,
        ranked=row.ranked,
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


def listed_rating(row: Entry) -> dict[str, Any]:
    numbers = {name: getattr(row, name) for name in ("rank", "rating", "change", "games", "k")}
    return numbers | {"club": club(row.club) if row.club else None}
