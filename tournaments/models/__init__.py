from tournaments.models.decisions import GrantedException, Refused, Ruling, Sanction, stored_values
from tournaments.models.events import Entrant, Event, Kind, stored_schedule
from tournaments.models.fide import Delisting, Forwarding
from tournaments.models.programs import ProgramToken
from tournaments.models.reports import Game, Participant, Report, Upload

__all__ = [
    "Delisting",
    "Entrant",
    "Event",
    "Forwarding",
    "Game",
    "GrantedException",
    "Kind",
    "Participant",
    "ProgramToken",
    "Refused",
    "Report",
    "Ruling",
    "Sanction",
    "Upload",
    "stored_schedule",
    "stored_values",
]
