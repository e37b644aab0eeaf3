"""A player's public pages."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from federation.office.current import today
from players.models import Player
from players.privacy.publication import age_class, is_public, may_be_minor, printed_birth_year
from players.recognised.fide_ratings import fide_ratings
from players.search.finding import only_in_past_lists
from players.search.public import search_public
from players.search.suggestions import typed_text
from ratings.complaints.kinds import open_requests
from ratings.models import Period
from ratings.public import played_games
from ratings.public.career import careers
from ratings.public.explain import before_and_after, explain_month

OPPONENTS_SHOWN = (
    5  # A long career has thousands of opponents, which would dominate the time to draw the page.
)
MOST_OPPONENTS_FOUND = 20
PAST_EVENTS_SHOWN = 5


def public_page(
    request: HttpRequest, template: str, context: dict[str, Any], *, noindex: bool
) -> HttpResponse:
    response = render(request, template, context | {"noindex": noindex})
    if noindex:
        response["X-Robots-Tag"] = "noindex"
    return response


def find_player(national_id: str) -> Player:
    player = get_object_or_404(Player.objects.select_related("merged_into"), national_id=national_id)
    if not is_public(player):
        raise Http404
    return player


def _any_minor(players: Iterable[Player]) -> bool:
    day = today()
    return any(may_be_minor(player, day) for player in players)


def player(request: HttpRequest, national_id: str) -> HttpResponse:
    player, day = find_player(national_id), today()
    if player.merged_into:
        return redirect("player", player.merged_into.national_id)
    periods = played_games.released_periods()
    games = played_games.games_of(player, periods)
    on_lists, opponents = careers(player, periods, games), played_games.opponents(games)
    most_met = opponents if request.GET.get("opponents") == "all" else opponents[:OPPONENTS_SHOWN]
    # Show the year of birth only if a list that the player is on prints it.
    years = (printed_birth_year(player, each.rating_list.rules.on(day)) for each in on_lists if each.entry)
    membership = player.memberships.on(day).select_related("club").first()
    revisions = (
        player.revisions.filter(edition__withdrawn_at=None)
        .select_related("edition__period__rating_list")
        .order_by("-pk")
    )
    is_past = bool(only_in_past_lists([player]))
    context = {
        "player": player,
        "is_only_in_past_lists": is_past,
        "club": membership and membership.club,
        # Beside the class that gave an entry rating, today's class would tell the year of birth.
        "age_class": ""
        if is_past or any(each.first_number for each in on_lists)
        else age_class(player, day.year),
        "birth_year": next(filter(None, years), None),
        "careers": on_lists,
        "fide": fide_ratings([player]).get(player.pk),
        "past_events": played_games.past_events(games)[:PAST_EVENTS_SHOWN],
        "most_met": most_met,
        "has_met_more": len(opponents) > len(most_met),
        "revisions": revisions.prefetch_related("edition__corrections__event"),
        "requests": open_requests(player),
    }
    return public_page(
        request, "ratings/public/players/player.html", context, noindex=may_be_minor(player, day)
    )


def choose_opponent(request: HttpRequest, national_id: str) -> HttpResponse:
    player, query = find_player(national_id), typed_text(request)
    found = [each for each in search_public(query, MOST_OPPONENTS_FOUND) if each != player]
    if any(each.national_id == query for each in found):
        return redirect("head_to_head", national_id, query)
    context = {"player": player, "query": query, "found": found}
    return public_page(request, "ratings/public/players/choose_opponent.html", context, noindex=True)


def head_to_head(request: HttpRequest, national_id: str, other_id: str) -> HttpResponse:
    pair = player, other = find_player(national_id), find_player(other_id)
    if player.merged_into or other.merged_into:
        return redirect("head_to_head", *((each.merged_into or each).national_id for each in pair))
    if player == other:
        return redirect("player", national_id)
    games = [
        each
        for each in played_games.games_of(player, played_games.released_periods())
        if each.line.opponent == other.pk
    ]
    context = {"player": player, "other": other, "games": games, "tally": played_games.tally(games)}
    return public_page(request, "ratings/public/players/head_to_head.html", context, noindex=_any_minor(pair))


def calculation(
    request: HttpRequest, national_id: str, code: str, month: date, number: int | None = None
) -> HttpResponse:
    """A player's calculation for a month: the current one or, with `number`, that of an earlier edition."""
    player = find_player(national_id)
    periods = Period.objects.exclude(run=None).select_related("rating_list", "run").defer("run__inputs")
    period = get_object_or_404(periods, rating_list__code=code, month=month)
    assert period.run
    if number is None:
        if player.merged_into:
            return redirect("calculation", player.merged_into.national_id, code, month)
        edition, run = None, period.run
    else:
        edition = get_object_or_404(period.editions.select_related("run").defer("run__inputs"), number=number)
        run = edition.run
    before, after = before_and_after(player, period, edition)
    rules = period.rating_list.rules
    explained = explain_month(rules, month, run, player)
    context = {
        "player": player,
        "period": period,
        "edition": edition,
        "editions": list(period.editions.order_by("number").values_list("number", flat=True)),
        "before": before,
        "after": after,
        "explained": explained,
        "rounded": rules.of_list(month).round_change(explained.total),
    }
    games = [game for event in explained.events + explained.earlier for game in event.games]
    named = [player, *(game.opponent for game in games if game.opponent)]
    noindex = _any_minor(named) or any(game.guest for game in games)
    return public_page(request, "ratings/public/players/calculation.html", context, noindex=noindex)
