"""An event's title is public, and a match is commonly named after its players."""

from players.models import Player
from players.privacy.mentions import Mentions
from players.privacy.publication import is_public
from tournaments.reports.preview import Preview


def named_in_title(preview: Preview) -> list[Player]:
    """The report's withheld players whom its titles may name."""
    titles = f"{preview.report.name}\n{preview.report.event.festival}"
    hidden = [
        (each.player, each.name)
        for each in preview.participants
        if each.player and not is_public(each.player)
    ]
    return [
        player for player, written in hidden if Mentions([*player.names, written], [player]).are_in(titles)
    ]
