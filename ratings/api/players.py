"""Players: search, look-up, ratings and history."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import F
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Query, Router
from ninja.errors import HttpError

from federation.database.bulk import in_batches
from federation.models import RatingList
from federation.rulebooks.months import label
from players.models import Player
from players.privacy.publication import is_public
from players.recognised.fide_ratings import FideRatings, fide_ratings
from players.search.finding import only_in_past_lists, plain_id
from players.search.public import search_public
from ratings.api import answers, schemas
from ratings.api.parameters import MOST_IDS, Code, Ids, NationalId, Search
from ratings.lists.past import clubs_by_name, past_months
from ratings.models import Edition, Entry, Period

router = Router()


@router.get("/players", response=list[schemas.RatedPlayer])
def search(request: HttpRequest, sought: Query[Search]) -> list[schemas.RatedPlayer]:
    """Players by id or name, the likest first. A name may be in any order, begun or misspelt."""
    return list(_with_ratings(search_public(sought.q, sought.limit)).values())


@router.get("/lookup", response=list[schemas.Match])
def lookup(request: HttpRequest, sought: Query[Ids]) -> list[schemas.Match]:
    """Many ids at once, answered in order. Leading zeros do not matter. A merged id gives its player."""
    asked = [key.strip() for key in sought.ids.split(",") if key.strip()]
    if not 1 <= len(asked) <= MOST_IDS:
        raise HttpError(400, f"ids: Give from 1 to {MOST_IDS} ids.")
    spellings = {plain_id(key).zfill(width) for key in asked for width in range(1, 13)}
    holders: dict[str, set[Player]] = defaultdict(set)
    for batch in in_batches(spellings | set(asked)):
        for row in Player.objects.filter(**{f"{sought.by}__in": batch}).select_related("merged_into"):
            if is_public(row):
                holders[plain_id(getattr(row, sought.by))].add(row.merged_into or row)
    rated = _with_ratings({each for found in holders.values() for each in found})
    keys = {key: sorted(each.pk for each in holders[plain_id(key)]) for key in asked}
    return [schemas.Match(asked=key, players=[rated[pk] for pk in keys[key]]) for key in asked]


@router.get("/players/{national_id}", response=schemas.RatedPlayer)
def player(request: HttpRequest, national_id: NationalId) -> schemas.RatedPlayer:
    """A player with their latest rating on every list. A merged id gives its player."""
    found = public_player(national_id)
    found = found.merged_into or found
    return _with_ratings([found])[found.pk]


@router.get("/players/{national_id}/{code}", response=list[schemas.Rating])
def history(request: HttpRequest, national_id: NationalId, code: Code) -> list[schemas.Rating]:
    """Each month in which the player was on a list: its newest edition, or a past list. The newest first."""
    found, rating_list = public_player(national_id), get_object_or_404(RatingList, code=code)
    found = found.merged_into or found
    periods = Period.objects.filter(rating_list=rating_list)
    editions = Edition.objects.filter(pk__in=periods.values("edition")).select_related("period").in_bulk()
    entries = Entry.objects.filter(edition__in=list(editions), player=found)
    ratings = [_rating(each, editions[each.edition_id]) for each in entries.select_related("club")]
    past = [each for each in past_months(found) if each.rating_list_id == rating_list.pk]
    clubs = clubs_by_name() if past else {}
    ratings += [
        schemas.Rating(month=label(month), imported=True, edition=None, **answers.listed_rating(entry, clubs))
        for _list, month, entry in past
        if entry
    ]
    return sorted(ratings, key=lambda each: each.month, reverse=True)


def public_player(national_id: str) -> Player:
    """The player with this id, who may be a merged duplicate. Unknown and withheld ids both give 404."""
    found = Player.objects.filter(national_id=national_id).select_related("merged_into").first()
    if found is None or not is_public(found):
        raise Http404
    return found


def _rating(entry: Entry, edition: Edition) -> schemas.Rating:
    return schemas.Rating(
        month=label(edition.month), imported=False, edition=edition.number, **answers.listed_rating(entry, {})
    )


def _fide(found: FideRatings | None) -> dict[str, schemas.FideRating]:
    ratings = found.ratings if found else []
    return {each.speed: schemas.FideRating(rating=each.rating, month=label(each.month)) for each in ratings}


def _with_ratings(players: Collection[Player]) -> dict[int, schemas.RatedPlayer]:
    latest = Period.objects.filter(month=F("rating_list__latest_month")).values("edition")
    editions = list(
        Edition.objects.filter(pk__in=latest).select_related("period__rating_list").order_by("pk")
    )
    entries = Entry.objects.filter(edition__in=editions, player__in=players).select_related("club")
    entry_of = {(each.player_id, each.edition_id): each for each in entries}
    year, rated, past_only = timezone.localdate().year, {}, only_in_past_lists(players)
    fide = fide_ratings(players)
    for row in players:
        ratings = {}
        for edition in editions:
            entry = entry_of.get((row.pk, edition.pk))
            ratings[edition.period.rating_list.code] = _rating(entry, edition) if entry else None
        rated[row.pk] = schemas.RatedPlayer(
            **dict(answers.player(row, year)),
            only_in_past_lists=row.pk in past_only,
            ratings=ratings,
            fide_ratings=_fide(fide.get(row.pk)),
        )
    return rated
