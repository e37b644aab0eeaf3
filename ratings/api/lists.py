"""Lists, their editions and entries, and clubs."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from ninja import Query, Router

from federation.models import RatingList
from federation.rulebooks.months import label
from players.models import Club
from players.privacy.publication import printed_birth_year
from ratings.api import answers, schemas
from ratings.api.parameters import Code, Key, ListRows, Month, Page, Rows, next_page
from ratings.lists.half_yearly import changes_since, ranking_before
from ratings.lists.places import places
from ratings.lists.selection import Selection, entries_after
from ratings.models import Edition

router = Router()


@router.get("/lists", response=list[schemas.RatingList])
def lists(request: HttpRequest) -> list[schemas.RatingList]:
    """The office's rating lists."""
    return [
        schemas.RatingList(
            code=each.code,
            name=each.name,
            rulebook=each.rulebook,
            opening_month=label(each.opening_month) if each.opening_month else None,
            latest_month=label(each.latest_month) if each.latest_month else None,
        )
        for each in RatingList.objects.all()
    ]


@router.get("/lists/{code}", response=list[schemas.Edition])
def editions(request: HttpRequest, code: Code) -> list[schemas.Edition]:
    """Every released month of a list with all its editions, the newest first."""
    released = Edition.objects.filter(period__rating_list=get_object_or_404(RatingList, code=code))
    released = released.select_related("period__rating_list").order_by("-period__month", "-number")
    return [answers.edition(each) for each in released]


@router.get("/lists/{code}/{month}", response=schemas.Entries)
def entries(request: HttpRequest, code: Code, month: Month, rows: Query[ListRows]) -> schemas.Entries:
    """An edition's entries in the list's order. `next` stays with that edition if a newer one comes out."""
    club = get_object_or_404(Club, pk=rows.club) if rows.club else None
    return _entries(request, answers.edition_asked(code, month, rows.edition), club, rows)


@router.get("/clubs", response=schemas.Clubs)
def clubs(request: HttpRequest, page: Query[Page]) -> schemas.Clubs:
    """The clubs, by id."""
    found = list(Club.objects.filter(pk__gt=page.after).order_by("pk")[: page.limit + 1])
    following = next_page(request, page, [each.pk for each in found])
    return schemas.Clubs(clubs=[answers.club(each) for each in found[: page.limit]], next=following)


@router.get("/clubs/{club}/lists/{code}/latest", response=schemas.Entries)
def club_entries(request: HttpRequest, club: Key, code: Code, rows: Query[Rows]) -> schemas.Entries:
    """A club's part of the latest list."""
    return _entries(request, answers.edition_asked(code, "latest"), get_object_or_404(Club, pk=club), rows)


def _entries(request: HttpRequest, edition: Edition, club: Club | None, rows: Rows) -> schemas.Entries:
    month, rating_list = edition.period.month, edition.period.rating_list
    rulebook = rating_list.rules.of_list(month)
    selection = Selection(club, rows.sex, rows.age_class, rows.title, rows.inactive)
    found = entries_after(edition, selection, rows.after, rows.limit + 1)
    shown = found[: rows.limit]
    placed = places(edition, selection, shown, is_first_page=not rows.after)
    half_year = changes_since(ranking_before(edition), shown)
    page = [
        schemas.Entry(
            position=each.position,
            player=answers.player(each.player, month.year),
            birth_year=printed_birth_year(each.player, rulebook),
            place=place,
            half_year_change=half_year.get(each.player_id),
            **answers.listed_rating(each),
        )
        for each, place in zip(shown, placed, strict=True)
    ]
    path = reverse("api:entries", args=[rating_list.code, label(month)])
    pinned = {"edition": edition.number} | ({"club": club.pk} if club else {})
    following = next_page(request, rows, [each.position for each in found], path, **pinned)
    return schemas.Entries(edition=answers.edition(edition), entries=page, next=following)
