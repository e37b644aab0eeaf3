"""The released lists, and the published past lists."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from federation.acts import ActError
from federation.models import RatingList
from federation.web.ids import parse_id
from players.models import Club, Player
from players.privacy.publication import printed_birth_year, public_players
from players.search.finding import only_in_past_lists
from ratings.lists import half_yearly
from ratings.lists.editions import PublishedList, find_list, published_months
from ratings.lists.forms import ListFilter
from ratings.lists.past import list_before
from ratings.lists.places import places
from ratings.lists.selection import (
    EVERYBODY,
    Selection,
    ShownEntry,
    entries_after,
    entries_before,
    entries_between,
    last_position,
)
from ratings.models import Edition, Entry
from ratings.public.list_rows import calculation_ending, list_rows
from ratings.public.month_chooser import month_chooser

ROWS_PER_PAGE = 50
FORMAT_LABELS = {
    "pdf": "PDF",
    "xlsx": "Excel",
    "csv": "CSV",
    "swiss-manager": "Swiss-Manager",
    "vega": "Vega",
    "fide": "FIDE",
}


class Rated(NamedTuple):
    player: Player
    club: Club | None
    entries: list[Entry | None]  # one for each list
    is_only_in_past_lists: bool


def rated_rows(
    players: Sequence[Player], editions: Sequence[Edition], clubs: Mapping[int, Club | None]
) -> list[Rated]:
    entries = Entry.objects.filter(edition__in=editions, player__in=players)
    found = {(entry.edition_id, entry.player_id): entry for entry in entries}
    past = only_in_past_lists(players)
    return [
        Rated(each, clubs.get(each.pk), [found.get((one.pk, each.pk)) for one in editions], each.pk in past)
        for each in players
    ]


def _published(code: str, month: date | None, number: int | None) -> PublishedList:
    try:
        return find_list(get_object_or_404(RatingList, code=code), month, number)
    except ActError:
        raise Http404 from None


def _paged(
    request: HttpRequest, listed: PublishedList, selection: Selection
) -> tuple[list[ShownEntry], dict[str, Any]]:
    """A page of entries, and the context for its links.

    Pages go by stored position, because OFFSET takes a thousand times as long at the end of a large list.
    """
    if not selection.is_filtered:
        size = last_position(listed, selection)
        page = Paginator(range(size), ROWS_PER_PAGE).get_page(request.GET.get("page"))
        return entries_between(listed, selection, page.start_index(), page.end_index()), {"page": page}
    if before := parse_id(request.GET.get("before")):
        found = entries_before(listed, selection, before, ROWS_PER_PAGE + 1)
        shown, has_earlier, has_later = found[:ROWS_PER_PAGE][::-1], len(found) > ROWS_PER_PAGE, True
    else:
        after = parse_id(request.GET.get("after")) or 0
        found = entries_after(listed, selection, after, ROWS_PER_PAGE + 1)
        shown, has_earlier, has_later = found[:ROWS_PER_PAGE], after > 0, len(found) > ROWS_PER_PAGE
    if not shown:
        return [], {}
    return shown, {"before": has_earlier and shown[0].position, "after": has_later and shown[-1].position}


def ranking(
    request: HttpRequest, code: str, month: date | None = None, number: int | None = None
) -> HttpResponse:
    listed = _published(code, month, number)
    rating_list, rulebook = listed.rating_list, listed.rating_list.rules.of_list(listed.month)
    form = ListFilter(request.GET, has_inactive=isinstance(listed, Edition))
    selection = form.selection() if form.is_valid() else EVERYBODY
    entries, paging = ([], {}) if form.errors else _paged(request, listed, selection)
    placed = places(listed, selection, entries, is_first_page=not paging.get("before"))
    earlier = half_yearly.ranking_before(listed)
    changes = half_yearly.changes_since(earlier, entries)
    context = {
        "rating_list": rating_list,
        "rulebook": rulebook,
        "ranking_before": earlier,
        "form": form,
        "chosen": form.query(),
        "is_filtered": selection.is_filtered,
        "rows": list_rows(entries, placed, listed.month, rulebook, changes),
        "years": month_chooser(rating_list, published_months(rating_list), listed.month),
    }
    if isinstance(listed, Edition):
        context |= _about_edition(listed)
    else:
        context |= {"title": listed, "list_before": list_before(listed), "files": _files(listed)}
    return render(
        request, "ratings/public/lists/list.html", context | paging, status=400 if form.errors else 200
    )


def _about_edition(edition: Edition) -> dict[str, Any]:
    period = edition.period
    return {
        "title": period,
        "edition": edition,
        "period": period,
        "is_ranking": half_yearly.is_ranking(period),
        "calculation": calculation_ending(edition),
        "numbers": period.editions.order_by("number").values_list("number", flat=True),
        "files": _files(edition, edition.number),
    }


def _files(listed: PublishedList, *number: int) -> dict[str, str]:
    """Each format's address, by its name."""
    address = listed.rating_list.code, listed.month, *number
    return {name: reverse("list_file", args=[*address, kind]) for kind, name in FORMAT_LABELS.items()}


def titled(
    request: HttpRequest, code: str, month: date | None = None, number: int | None = None
) -> HttpResponse:
    """The titled players without a rating (F7.22)."""
    edition = _published(code, month, number)
    rating_list = edition.rating_list
    rulebook = rating_list.rules.of_list(edition.month)
    if not isinstance(edition, Edition) or not rulebook.lists_titled_unrated:
        raise Http404
    players = edition.titled_unrated.all() & public_players()
    page = Paginator(players.order_by("search_name", "pk"), ROWS_PER_PAGE).get_page(request.GET.get("page"))
    rows = [(player, printed_birth_year(player, rulebook)) for player in page]
    context = {"edition": edition, "rating_list": rating_list, "page": page, "rows": rows}
    return render(request, "ratings/public/lists/titled.html", context)


def releases(request: HttpRequest) -> HttpResponse:
    editions = Edition.with_withdrawn.select_related("period__rating_list").prefetch_related(
        "corrections__event"
    )
    page = Paginator(
        editions.order_by(Coalesce("withdrawn_at", "released_at").desc(), "-pk"), ROWS_PER_PAGE
    ).get_page(request.GET.get("page"))
    return render(request, "ratings/public/lists/releases.html", {"page": page})
