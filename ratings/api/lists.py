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
from ratings.lists.editions import PublishedList
from ratings.lists.half_yearly import changes_since, ranking_before
from ratings.lists.past import clubs_by_name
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
    """Every released month of a list with all its editions, and then its past lists. The newest first."""
    rating_list = get_object_or_404(RatingList, code=code)
    released = Edition.objects.filter(period__rating_list=rating_list)
    released = released.select_related("period__rating_list").order_by("-period__month", "-number")
    past = rating_list.past_lists.published().reverse()
    return [*map(answers.edition, released), *map(answers.edition, past)]


@router.get("/lists/{code}/{month}", response=schemas.Entries)
def entries(request: HttpRequest, code: Code, month: Month, rows: Query[ListRows]) -> schemas.Entries:
    """An edition's or a past list's entries, in order. `next` stays with the edition that you began."""
    club = get_object_or_404(Club, pk=rows.club) if rows.club else None
    return _entries(request, answers.list_asked(code, month, rows.edition), club, rows)


@router.get("/clubs", response=schemas.Clubs)
def clubs(request: HttpRequest, page: Query[Page]) -> schemas.Clubs:
    """The clubs, by id."""
    found = list(Club.objects.filter(pk__gt=page.after).order_by("pk")[: page.limit + 1])
    following = next_page(request, page, [each.pk for each in found])
    return schemas.Clubs(clubs=[answers.club(each) for each in found[: page.limit]], next=following)


@router.get("/clubs/{club}/lists/{code}/latest", response=schemas.Entries)
def club_entries(request: HttpRequest, club: Key, code: Code, rows: Query[Rows]) -> schemas.Entries:
    """A club's part of the latest list."""
    return _entries(request, answers.list_asked(code, "latest"), get_object_or_404(Club, pk=club), rows)


def _entries(request: HttpRequest, listed: PublishedList, club: Club | None, rows: Rows) -> schemas.Entries:
    month, rating_list, edition = listed.month, listed.rating_list, answers.edition(listed)
    rulebook = rating_list.rules.of_list(month)
    selection = Selection(club, rows.sex, rows.age_class, rows.title, rows.inactive)
    found = entries_after(listed, selection, rows.after, rows.limit + 1)
    shown = found[: rows.limit]
    placed = places(listed, selection, shown, is_first_page=not rows.after)
    half_year = changes_since(ranking_before(listed), shown)
    known_clubs = clubs_by_name() if edition.imported else {}
    page = [
        schemas.Entry(
            position=each.position,
            player=answers.player(each.player, month.year),
            birth_year=printed_birth_year(each.player, rulebook),
            place=place,
            half_year_change=half_year.get(each.player.pk),
            **answers.listed_rating(each, known_clubs),
        )
        for each, place in zip(shown, placed, strict=True)
    ]
    path = reverse("api:entries", args=[rating_list.code, label(month)])
    pinned = ({"edition": edition.number} if edition.number else {}) | ({"club": club.pk} if club else {})
    following = next_page(request, rows, [each.position for each in found], path, **pinned)
    return schemas.Entries(edition=edition, entries=page, next=following)
