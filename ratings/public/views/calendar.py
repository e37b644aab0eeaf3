"""The events of a month."""

from datetime import date

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from federation.rulebooks.months import add_months, month_of
from tournaments.models import Event

EVENTS_PER_PAGE = 100
YEARS = range(1000, 3000)  # the years that a URL can hold


def calendar(request: HttpRequest, month: date | None = None) -> HttpResponse:
    month = month or month_of(timezone.localdate())
    earlier, later = add_months(month, -1), add_months(month, 1)
    events = (
        Event.objects.on_the_calendar()
        .filter(first_day__lt=later, last_day__gte=month)
        .order_by("first_day", "pk")
    )
    context = {
        "month": month,
        "earlier": earlier if earlier.year in YEARS else None,
        "later": later if later.year in YEARS else None,
        "page": Paginator(events, EVENTS_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "ratings/public/calendar/month.html", context)
