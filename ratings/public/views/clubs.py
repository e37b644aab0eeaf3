"""The clubs, and their members."""

from django.core.paginator import Paginator
from django.db.models import Avg, Count, F, QuerySet, Subquery
from django.db.models.expressions import OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from players.models import Club, Membership, Player
from players.privacy.publication import public_players
from ratings.lists.editions import latest_editions
from ratings.public.views.lists import ROWS_PER_PAGE, rated_rows
from tournaments.models import Event

EVENTS_SHOWN = 10


def _public_memberships() -> QuerySet[Membership]:
    memberships = Membership.objects.on(timezone.localdate())
    return memberships.filter(player__in=public_players().filter(excluded=False, died_on=None))


def clubs(request: HttpRequest) -> HttpResponse:
    page = Paginator(Club.objects.all(), ROWS_PER_PAGE).get_page(request.GET.get("page"))
    memberships = _public_memberships().filter(club__in=list(page))
    sizes = dict(memberships.values_list("club").annotate(Count("player", distinct=True)))
    rows = [(each, sizes.get(each.pk, 0)) for each in page]
    return render(request, "ratings/public/clubs/clubs.html", {"page": page, "rows": rows})


def club(request: HttpRequest, pk: int) -> HttpResponse:
    club, editions = get_object_or_404(Club, pk=pk), latest_editions()
    keys = _public_memberships().filter(club=club).values("player")
    members = Player.objects.filter(pk__in=keys).order_by("search_name", "pk")
    if editions:
        rating = Subquery(editions[0].entries.filter(player=OuterRef("pk")).values("rating"))
        members = members.alias(rating=rating).order_by(
            F("rating").desc(nulls_last=True), "search_name", "pk"
        )
    page = Paginator(members, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    means = []
    for edition in editions:
        mean = (
            edition.entries.filter(player__in=keys).exclude(rank=None).aggregate(mean=Avg("rating"))["mean"]
        )
        means.append((edition.period.rating_list, mean and int(mean + 0.5)))
    context = {
        "club": club,
        "editions": editions,
        "page": page,
        "rows": rated_rows(list(page), editions, {}),
        "means": means,
        "events": Event.objects.on_the_calendar().filter(club=club)[:EVENTS_SHOWN],
    }
    return render(request, "ratings/public/clubs/club.html", context)
