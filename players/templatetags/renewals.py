from django import template

from players.models import Club
from players.renewals.rolls import current_season, progress_of_clubs

register = template.Library()


@register.simple_tag
def renewal(club: Club | None = None) -> dict[str, object]:
    """The current season, and how far `club` or all clubs have come."""
    if not (season := current_season()):
        return {}
    rows = progress_of_clubs(season) if club or not season.closed_on else []
    own = next((row for row in rows if row.club == club), None)
    return {"season": season, "own": own, "unanswered": sum(bool(row.unanswered) for row in rows)}
