"""The released lists."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from federation.acts import ActError
from federation.models import RatingList
from federation.web.ids import parse_id
from players.models import Club, Player
from players.privacy.publication import printed_birth_year, public_players
from ratings.lists import half_yearly
from ratings.lists.editions import find_edition
from ratings.lists.forms import ListFilter
from ratings.lists.places import places
from ratings.lists.selection import EVERYBODY, Selection, entries_after, entries_before, public_entries
from ratings.models import Edition, Entry
from ratings.public.list_rows import calculation_ending, list_rows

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


def rated_rows(
    players: Sequence[Player], editions: Sequence[Edition], clubs: Mapping[int, Club | None]
) -> list[Rated]:
    entries = Entry.objects.filter(edition__in=editions, player__in=players)
    found = {(entry.edition_id, entry.player_id): entry for entry in entries}
    return [
        Rated(player, clubs.get(player.pk), [found.get((edition.pk, player.pk)) for edition in editions])
        for player in players
    ]


def _edition(code: str, month: date | None, number: int | None) -> Edition:
    try:
        return find_edition(get_object_or_404(RatingList, code=code), month, number)
    except ActError:
        raise Http404 from None


def _paged(
    request: HttpRequest, edition: Edition, selection: Selection
) -> tuple[list[Entry], dict[str, Any]]:
    """A page of entries, and the context for its links.

    Pages go by stored position, because OFFSET takes a thousand times as long at the end of a large list.
    """
    if not selection.is_filtered:
        size = edition.listed if selection.inactive else edition.ranked
        page = Paginator(range(size), ROWS_PER_PAGE).get_page(request.GET.get("page"))
        span = page.start_index(), page.end_index()
        return list(public_entries(edition, selection).filter(position__range=span)), {"page": page}
    if before := parse_id(request.GET.get("before")):
        found = entries_before(edition, selection, before, ROWS_PER_PAGE + 1)
        shown, has_earlier, has_later = found[:ROWS_PER_PAGE][::-1], len(found) > ROWS_PER_PAGE, True
    else:
        after = parse_id(request.GET.get("after")) or 0
        found = entries_after(edition, selection, after, ROWS_PER_PAGE + 1)
        shown, has_earlier, has_later = found[:ROWS_PER_PAGE], after > 0, len(found) > ROWS_PER_PAGE
    if not shown:
        return [], {}
    return shown, {"before": has_earlier and shown[0].position, "after": has_later and shown[-1].position}


def ranking(
    request: HttpRequest, code: str, month: date | None = None, number: int | None = None
) -> HttpResponse:
    edition, form = _edition(code, month, number), ListFilter(request.GET)
    period, rating_list = edition.period, edition.period.rating_list
    rulebook, is_ranking = rating_list.rules.of_list(period.month), half_yearly.is_ranking(period)
    selection = form.selection() if form.is_valid() else EVERYBODY
    entries, paging = ([], {}) if form.errors else _paged(request, edition, selection)
    placed = places(edition, selection, entries, is_first_page=not paging.get("before"))
    earlier = half_yearly.ranking_before(edition)
    changes = half_yearly.changes_since(earlier, entries)
    context = {
        "edition": edition,
        "period": period,
        "rating_list": rating_list,
        "rulebook": rulebook,
        "is_ranking": is_ranking,
        "ranking_before": earlier,
        "form": form,
        "chosen": form.query(),
        "is_filtered": selection.is_filtered,
        "rows": list_rows(entries, placed, period.month, rulebook, changes),
        "calculation": calculation_ending(edition),
        "months": rating_list.periods.exclude(edition=None).values_list("month", flat=True),
        "numbers": period.editions.order_by("number").values_list("number", flat=True),
        "files": FORMAT_LABELS,
    }
    return render(
        request, "ratings/public/lists/list.html", context | paging, status=400 if form.errors else 200
    )


def titled(
    request: HttpRequest, code: str, month: date | None = None, number: int | None = None
) -> HttpResponse:
    """The titled players without a rating (F7.22)."""
    edition = _edition(code, month, number)
    rating_list = edition.period.rating_list
    rulebook = rating_list.rules.of_list(edition.period.month)
    if not rulebook.lists_titled_unrated:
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
