"""An event of November 2024. The cast's opening list closed on 31 December."""

from datetime import date

from federation.acts import SYSTEM
from players.models import Player
from players.register.writing import Edit, write_players
from tests.cast import EVENT, draft, standard
from tournaments.events.acts import register_event
from tournaments.history.acts import keep_as_history

PAST = {"name": "Autumn Open", "first_day": date(2024, 11, 8), "last_day": date(2024, 11, 10)}
STRANGERS = [(name, None, 1800) for name in ("Quill, Quentin", "Rowan, Rita", "Sorrel, Sam", "Teak, Tina")]


def past_event(**details):
    return register_event(SYSTEM, standard(), **EVENT | PAST | {"clock": "", "registered_on": None} | details)


def history(event=None, **file):
    report = draft(event or past_event(), **file)
    keep_as_history(SYSTEM, report)
    report.refresh_from_db()
    return report


def never_a_member():
    """Somebody whom only a past list knows."""
    details = {"national_id": "50", "fide_id": "9050", "last_name": "Quill", "first_name": "Quentin"}
    write_players(SYSTEM, None, [Edit(player := Player(), details)])
    return player


def states(event):
    return list(event.reports.order_by("version").values_list("state", flat=True))
