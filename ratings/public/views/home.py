"""The first page."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from ratings.lists.editions import latest_editions
from ratings.lists.selection import public_entries
from ratings.models import Edition, Entry
from ratings.release.acts import next_period
from tournaments.models import Event

TOP_PLAYERS_SHOWN = 10
ROWS_PER_BOX = 5  # of gains, newcomers, and coming and recent events


class Highlights(NamedTuple):
    edition: Edition
    top: Sequence[Entry]
    gains: Sequence[Entry]
    newcomers: Sequence[Entry]


def _highlights(edition: Edition) -> Highlights:
    # Fetch more entries than are shown, since some players may be withheld.
    wanted = (range(1, 3 * TOP_PLAYERS_SHOWN), edition.gains, edition.newcomers)
    entries = public_entries(edition).filter(position__in={each for group in wanted for each in group})
    at = {entry.position: entry for entry in entries}
    top, gains, newcomers = ([at[each] for each in group if each in at] for group in wanted)
    return Highlights(edition, top[:TOP_PLAYERS_SHOWN], gains[:ROWS_PER_BOX], newcomers[:ROWS_PER_BOX])


def home(request: HttpRequest) -> HttpResponse:
    today, fronts = timezone.localdate(), [_highlights(edition) for edition in latest_editions()]
    lists = [front.edition.period.rating_list for front in fronts]
    events = Event.objects.on_the_calendar()
    periods = [next_period(each) for each in lists]
    days = {period.list_date for period in periods}
    is_one_day = len(days) == 1 and not any(period.on_hold for period in periods)
    context = {
        "fronts": fronts,
        "next_day": min(days) if is_one_day else None,
        "next_periods": [] if is_one_day else periods,
        "today": today,
        "coming": events.filter(last_day__gte=today).order_by("first_day", "pk")[:ROWS_PER_BOX],
        "recent": events.filter(last_day__lt=today).order_by("-last_day", "-pk")[:ROWS_PER_BOX],
    }
    return render(request, "ratings/public/home.html", context)
