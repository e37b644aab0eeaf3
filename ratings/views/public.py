"""The pages that anyone can open."""

from datetime import date

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from federation.acts import Refusal
from federation.models import RatingList
from federation.rulebooks.months import add_months
from players.models import Player, Standing
from players.names import fold
from ratings.editions import find_edition
from ratings.explain import explain_month
from ratings.models import Calculation, Edition, Entry, Period

PAGE = 100


def home(request: HttpRequest) -> HttpResponse:
    lists = [find_edition(each) for each in RatingList.objects.exclude(latest_month=None)]
    tops = [(each, each.entries.filter(position__lte=min(10, each.ranked))) for each in lists]
    query, found = request.GET.get("q", "").strip()[:100], Player.objects.all()
    for word in fold(query).split() or [query]:
        found = found.filter(search_name__contains=word)
    context = {
        "tops": [(each, top.select_related("player", "club").order_by("position")) for each, top in tops],
        "query": query,
        "found": (found | Player.objects.filter(national_id=query)).order_by("last_name")[:50]
        if query
        else [],
    }
    return render(request, "home.html", context)


def ranking(
    request: HttpRequest, code: str, month: date | None = None, number: int | None = None
) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, code=code)
    try:
        edition = find_edition(rating_list, month, number)
    except Refusal:
        raise Http404 from None
    # Paged by stored position: OFFSET takes a thousand times as long at the end of a large list.
    page = Paginator(range(1, edition.ranked + 1), PAGE).get_page(request.GET.get("page"))
    entries = edition.entries.filter(position__range=(page.start_index(), page.end_index()))
    month = edition.period.month
    context = {
        "edition": edition,
        "rating_list": rating_list,
        "page": page,
        "entries": entries.select_related("player", "club").order_by("position"),
        "earlier": add_months(month, -1) if month != rating_list.opening_month else None,
        "later": add_months(month, 1) if month != rating_list.latest_month else None,
    }
    return render(request, "lists/list.html", context)


def player(request: HttpRequest, national_id: str) -> HttpResponse:
    player = get_object_or_404(Player, national_id=national_id)
    if player.merged_into:
        return redirect("player", player.merged_into.national_id)
    histories = []
    for rating_list in RatingList.objects.exclude(latest_month=None):
        periods = list(rating_list.periods.exclude(edition=None))
        entries = Entry.objects.filter(edition__in=[period.edition_id for period in periods], player=player)
        by_edition = {entry.edition_id: entry for entry in entries}
        runs = [period.run_id for period in periods]
        played = set(Calculation.objects.filter(run__in=runs, player=player).values_list("run", flat=True))
        months = [
            (period, by_edition.get(period.edition_id or 0), period.run_id in played) for period in periods
        ]
        histories.append((rating_list, [month for month in months if month[1] or month[2]]))
    revisions = (
        player.revisions.select_related("edition__period__rating_list")
        .prefetch_related("edition__corrections__event")
        .order_by("-pk")
    )
    return render(
        request, "players/player.html", {"player": player, "histories": histories, "revisions": revisions}
    )


def calculation(
    request: HttpRequest, national_id: str, code: str, month: date, number: int | None = None
) -> HttpResponse:
    """As it stands today or, with a number, as an earlier edition had it."""
    player = get_object_or_404(Player, national_id=national_id)
    period = get_object_or_404(Period.objects.exclude(run=None), rating_list__code=code, month=month)
    assert period.run
    if number is None:
        if player.merged_into:
            return redirect("calculation", player.merged_into.national_id, code, month)
        standings = Standing.objects.filter(player=player, rating_list=period.rating_list)
        before, after = (
            standings.in_month(when).values_list("rating", flat=True).first()
            for when in (add_months(month, -1), month)
        )
        edition, run = None, period.run
    else:
        edition = get_object_or_404(period.editions, number=number)
        entry, run = edition.entries.filter(player=player).first(), edition.run
        before = entry.rating - entry.change if entry and entry.change is not None else None
        after = entry.rating if entry else None
    context = {
        "player": player,
        "period": period,
        "edition": edition,
        "before": before,
        "after": after,
        "explained": explain_month(period.rating_list.rules, month, run, player),
    }
    return render(request, "players/calculation.html", context)


def releases(request: HttpRequest) -> HttpResponse:
    editions = Edition.objects.select_related("period__rating_list").prefetch_related("corrections__event")
    page = Paginator(editions.order_by("-released_at", "-pk"), PAGE).get_page(request.GET.get("page"))
    return render(request, "lists/releases.html", {"page": page})
