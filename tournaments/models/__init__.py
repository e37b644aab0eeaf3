from tournaments.models.decisions import GrantedException, Refused, Sanction
from tournaments.models.events import Entrant, Event, Kind, stored_schedule
from tournaments.models.reports import Game, Participant, Report, Upload

__all__ = [
    "Entrant",
    "Event",
    "Game",
    "GrantedException",
    "Kind",
    "Participant",
    "Refused",
    "Report",
    "Sanction",
    "Upload",
    "stored_schedule",
]
