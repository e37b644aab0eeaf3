from tournaments.models.events import Event, GrantedException, Kind
from tournaments.models.reports import Game, Participant, Report, Upload

__all__ = ["Event", "Game", "GrantedException", "Kind", "Participant", "Report", "Upload"]
