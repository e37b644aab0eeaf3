"""FIDE's lists for the cast, and an event that FIDE rates too."""

from datetime import date
from io import BytesIO

from federation.acts import SYSTEM
from players.recognised.acts import load_list
from tests import cast
from tournaments.fide.acts.events import mark_forwarded, record_registration
from tournaments.fide.steps import steps_of
from tournaments.models import Event

# By FIDE id: name, year of birth, standard rating and K. They differ from the office's on purpose.
LISTED = {
    9001: ("Aster, Alma", 1980, 2100, 20),
    9002: ("Birch, Bruno", 1975, 1900, 20),
    9003: ("Cedar, Carla", 2012, 1800, 40),
    9004: ("Dahl, Dario", 1990, 1700, 20),
}
ROUND_DAYS = {number: date(2025, 2, 13 + number) for number in (1, 2, 3)}


def load(month, others=None, *, now=None, speed="", federation="ITA"):
    """`now` gives some players another rating, and their games."""
    players = []
    for key, (name, year, rating, k) in (LISTED | (others or {})).items():
        rating, games = (now or {}).get(key, (rating, 0))
        values = {"fideid": key, "name": name, "country": federation, "birthday": year or ""}
        values |= {f"{speed}rating": rating or "", f"{speed}games": games, f"{speed}k": k}
        players.append("".join(f"<{tag}>{value}</{tag}>" for tag, value in values.items()))
    text = "<playerslist>" + "".join(f"<player>{each}</player>\n" for each in players) + "</playerslist>"
    return load_list(SYSTEM, BytesIO(text.encode()), "players.xml", month)


def marked(by=SYSTEM, **details):
    return cast.register(by, fide_rated=True, **details)


def registered(by=SYSTEM, code="345678", **details):
    record_registration(SYSTEM, event := marked(by, **details), code, date(2025, 2, 4))
    return Event.objects.get(pk=event.pk)


def forwarded(**file):
    return mark_forwarded(SYSTEM, cast.approved(registered(), **file))


def stages(event):
    return [(step.stage.value, step.due) for step in steps_of(Event.objects.get(pk=event.pk))]
