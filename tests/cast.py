"""A small office under fsaa, with its officials and invented players. Most tests use it.

The opening list is that of January 2025, and the clock stands at 20 February 2025.
"""

from datetime import UTC, date, datetime

import pytest
import time_machine

from federation.acts import SYSTEM
from federation.models import RatingList
from federation.office.acts import found_office
from players.models import Club, Official, Player
from players.officials.acts import appoint_official
from ratings.importing.acts.opening import import_register
from ratings.release.acts import publish_through
from tests.trf import trf
from tournaments.events.acts import register_event
from tournaments.models import Event
from tournaments.reports.acts import submit_report, upload_report
from tournaments.review.acts.reports import approve_report

PASSWORD = "rook-takes-pawn"
JANUARY, FEBRUARY, MARCH, APRIL, MAY = (date(2025, month, 1) for month in range(1, 6))

REGISTER = """id,fide_id,last_name,first_name,sex,birth_date,club,rating
1,9001,Aster,Alma,f,1980-03-17,North Tower,2000
2,9002,Birch,Bruno,m,1975-07-23,North Tower,1900
3,9003,Cedar,Carla,f,2012-11-29,North Tower,1700
4,9004,Dahl,Dario,m,1990-05-13,South Bank,1600
5,9005,Elm,Edda,f,1968,South Bank,1500
6,9006,Fern,Falk,m,2014-08-19,South Bank,1400
7,9007,Gorse,Greta,f,2015-04-27,North Tower,
8,,Hazel,Hugo,m,,South Bank,
"""
PLAYERS = {
    int(key): (f"{last}, {first}", int(fide_id) if fide_id else None, int(rating) if rating else None)
    for key, fide_id, last, first, *_, rating in (line.split(",") for line in REGISTER.splitlines()[1:])
}

# Players 1 to 4, three rounds.
GAMES = [
    (1, 1, 4, "1-0"),
    (1, 2, 3, "1-0"),
    (2, 3, 1, "0-1"),
    (2, 4, 2, "1/2-1/2"),
    (3, 1, 2, "1/2-1/2"),
    (3, 3, 4, "1/2-1/2"),
]
PADDING = (b"### " + b"x" * 1000 + b"\r\n") * 600  # makes a TRF file too large for a request
EVENT = {
    "name": "Winter Open",
    "first_day": date(2025, 2, 14),
    "last_day": date(2025, 2, 16),
    "kind": "swiss",
    "rounds": 3,
    "clock": "5400+30",
}


def results(ids=(1, 2, 3, 4), games=GAMES, **header):
    """A TRF file of the cast's players with these ids. Games name them by their place in `ids`."""
    days = {name: EVENT[name] for name in ("name", "first_day", "last_day")}
    return trf(players=[PLAYERS.get(key, key) for key in ids], games=games, **days | header)


def player(national_id):
    return Player.objects.get(national_id=str(national_id))


def standard():
    return RatingList.objects.get(code="standard")


def register(by=SYSTEM, **details):
    """An event, registered ten days before it begins, with its entry list in time."""
    details = {"rating_list": standard()} | EVENT | details
    with time_machine.travel(datetime.fromordinal(details["first_day"].toordinal() - 10).replace(tzinfo=UTC)):
        event = register_event(by, **details)
    Event.objects.filter(pk=event.pk).update(entry_list_on=event.first_day)
    if "arbiters" in event.rulebook.asks and not event.chief:
        Event.objects.filter(pk=event.pk).update(chief=licensed_arbiter())
    return Event.objects.get(pk=event.pk)


def licensed_arbiter():
    official = Official.objects.filter(user__email="lena@example.org").first()
    if official is None:
        official = appoint_official(SYSTEM, "lena@example.org", "Lena Linde", ["arbiter"])
        official.licences.create(title="FA", first_day=date(2020, 1, 1))
    return official


def draft(event, by=SYSTEM, **file):
    header = {"name": event.name, "first_day": event.first_day, "last_day": event.last_day}
    return upload_report(by, event, "results.trf", results(**header | file))


def submitted(event, by=SYSTEM, **file):
    report = draft(event, by, **file)
    submit_report(by, report)
    report.refresh_from_db()
    return report


def approved(event, by=SYSTEM, **file):
    report = submitted(event, by, **file)
    approve_report(SYSTEM, report)
    report.refresh_from_db()
    return report


def publish(through):
    return list(publish_through(SYSTEM, standard(), through))


def ratings(edition):
    """Rating by national id."""
    return {int(entry.player.national_id): entry.rating for entry in edition.entries.select_related("player")}


@pytest.fixture
def clock():
    """`clock(date)` moves to noon (UTC) of that day, `clock(datetime)` to that moment."""
    with time_machine.travel(datetime(2025, 2, 20, 12, tzinfo=UTC)) as traveller:

        def move(moment):
            is_day = not isinstance(moment, datetime)
            traveller.move_to(datetime(*moment.timetuple()[:3], 12, tzinfo=UTC) if is_day else moment)

        yield move


@pytest.fixture
def rulebook():
    """Override or parametrise it for an office under other rules."""
    return "fsaa"


@pytest.fixture
def office(db, clock, rulebook):
    office = found_office("Valley Chess Federation", [("standard", rulebook)], "Europe/Rome")
    import_register(SYSTEM, standard(), JANUARY, REGISTER.encode())
    return office


def _official(name, role, club=None):
    club = club and Club.objects.get(name=club)
    return appoint_official(SYSTEM, f"{name.split()[0]}@example.org", name, [role], club, PASSWORD).user


@pytest.fixture
def officer(office):
    return _official("Olga Orme", "officer")


@pytest.fixture
def board(office):
    return _official("Boris Brandt", "board")


@pytest.fixture
def arbiter(office):
    return _official("Arno Ash", "arbiter", "North Tower")


@pytest.fixture
def secretary(office):
    return _official("Sina Sage", "secretary", "North Tower")


@pytest.fixture
def other_arbiter(office):
    return _official("Otto Oak", "arbiter", "South Bank")


@pytest.fixture
def event(arbiter):
    return register(arbiter)


@pytest.fixture
def slow(settings):
    """No work is quick enough for a request. `run_waiting_jobs` then does the jobs."""
    settings.SECONDS_IN_REQUEST = 0
