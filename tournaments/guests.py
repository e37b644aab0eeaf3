"""A guest is a participant who is not and never was a member (S5.1.1, 5.2.5)."""

from players.models import Player
from tournaments.models import Report


def mark_guests(report: Report) -> None:
    """Called for the last time on approval."""
    in_register = Player.objects.filter(participations__report=report)
    report.participants.update(is_guest=False)
    report.participants.filter(player=None).update(is_guest=True)
    report.participants.filter(player__in=in_register.never_members()).update(is_guest=True)
