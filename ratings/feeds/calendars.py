"""Events and fixtures as iCalendar (RFC 5545). An entry keeps its UID when it is moved or cancelled."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

import icalendar
from django.conf import settings
from django.db.models import Count, Max, Model, QuerySet
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from federation.acts import subject_of
from federation.database.bulk import in_batches
from federation.models import AuditEntry
from federation.office.current import the_office, today
from ratings.feeds.plain import plain
from tournaments.events.summary import summary_of
from tournaments.leagues.public import matches_of_team
from tournaments.models import Event, Team

PAST_SHOWN = timedelta(days=90)
REFRESH = timedelta(hours=12)
NEVER_CHANGED = datetime(2000, 1, 1, tzinfo=UTC)


class Appointment(NamedTuple):
    rows: Sequence[Model]  # The first is the appointment's own. An act on any of them may change it.
    title: str
    first_day: date
    last_day: date
    place: str
    description: str
    path: str
    is_cancelled: bool


def of_events(events: QuerySet[Event]) -> Iterator[Appointment]:
    shown = events.filter(elsewhere=False, last_day__gte=today() - PAST_SHOWN)
    for event in shown.select_related("rating_list", "club").order_by("first_day", "pk"):
        yield Appointment(
            [event],
            event.name,
            event.first_day,
            event.last_day,
            event.city or str(event.club or ""),
            summary_of(event),
            reverse("event", args=[event.pk]),
            event.state == Event.State.CANCELLED,
        )


def of_team(team: Team) -> Iterator[Appointment]:
    event = team.division.league.event
    for match in matches_of_team(team):
        fixture = match.fixture
        yield Appointment(
            [fixture, fixture.home, fixture.away, event],
            str(fixture),
            match.day,
            match.day,
            fixture.home.name,
            f"{event.name} · {_('Round %(number)s') % {'number': fixture.round}}",
            reverse("fixture", args=[fixture.pk]),
            match.is_called_off or event.state == Event.State.CANCELLED,
        )


def as_icalendar(name: str, appointments: Sequence[Appointment]) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Rating Office//EN")
    calendar.add("x-wr-calname", plain(name))
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    # Not the site's address, which may change. The key survives a restore.
    office = salted_hmac("ratings.calendar", "", the_office().trace_key, algorithm="sha256").hexdigest()[:16]
    acts = _acts_on({subject_of(row) for each in appointments for row in each.rows})
    for each in appointments:
        counts, stamps = zip(
            *(acts.get(subject_of(row), (0, NEVER_CHANGED)) for row in each.rows), strict=True
        )
        entry, address = icalendar.Event(), settings.SITE_URL + each.path
        entry.add("uid", f"{subject_of(each.rows[0]).replace(' ', '-')}@{office}")
        entry.add("sequence", sum(counts))
        entry.add("dtstamp", max(stamps))
        entry.add("dtstart", each.first_day)
        entry.add("dtend", each.last_day + timedelta(days=1))  # The end is exclusive.
        # Some calendars ignore the status.
        title = _("Cancelled: %(name)s") % {"name": each.title} if each.is_cancelled else each.title
        entry.add("summary", plain(title))
        entry.add("status", "CANCELLED" if each.is_cancelled else "CONFIRMED")
        entry.add("transp", "TRANSPARENT")  # A league of six months makes nobody busy all that time.
        entry.add("location", plain(each.place))
        entry.add("description", f"{plain(each.description)}\n{address}")
        entry.add("url", address)
        calendar.add_component(entry)
    return bytes(calendar.to_ical())


def _acts_on(subjects: set[str]) -> dict[str, tuple[int, datetime]]:
    """How often each row was acted on, and when last. Every change is an act, so the count only grows."""
    found: dict[str, tuple[int, datetime]] = {}
    for batch in in_batches(subjects):
        entries = AuditEntry.objects.filter(subject__in=batch).order_by().values_list("subject")
        found |= {subject: (count, at) for subject, count, at in entries.annotate(Count("pk"), Max("at"))}
    return found
