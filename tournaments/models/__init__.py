from tournaments.models.decisions import GrantedException, Refused, Ruling, Sanction, stored_values
from tournaments.models.entry_ratings import UsedEntryRating
from tournaments.models.events import Entrant, Event, Kind, stored_schedule
from tournaments.models.fees import BilledEvent, BilledMember, Item, Statement, StatementLine, Tariff
from tournaments.models.fide import Delisting, Forwarding
from tournaments.models.leagues import (
    Card,
    CardLink,
    Division,
    Fixture,
    League,
    Penalty,
    RosterLine,
    Seat,
    Team,
    TieBreak,
)
from tournaments.models.programs import ProgramToken
from tournaments.models.reports import Game, Participant, Report, Upload, rated_as

__all__ = [
    "BilledEvent",
    "BilledMember",
    "Card",
    "CardLink",
    "Delisting",
    "Division",
    "Entrant",
    "Event",
    "Fixture",
    "Forwarding",
    "Game",
    "GrantedException",
    "Item",
    "Kind",
    "League",
    "Participant",
    "Penalty",
    "ProgramToken",
    "Refused",
    "Report",
    "RosterLine",
    "Ruling",
    "Sanction",
    "Seat",
    "Statement",
    "StatementLine",
    "Tariff",
    "Team",
    "TieBreak",
    "Upload",
    "UsedEntryRating",
    "rated_as",
    "stored_schedule",
    "stored_values",
]
