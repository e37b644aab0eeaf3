"""Events' titles in documents that leave the office."""

from django.db.models import Q

from players.models import Player
from players.privacy.mentions import Mentions
from players.privacy.publication import published
from players.privacy.traces import Unpublished
from tournaments.models import Participant


class PublicTitles:
    """Puts … for each withheld player whom a title may name. An instance looks at each title only once."""

    def __init__(self) -> None:
        self._unpublished = Unpublished()
        self._known: dict[tuple[int, str], str] = {}

    def of(self, event: int, title: str) -> str:
        if (event, title) not in self._known:
            named = {player.pk for player in self._unpublished.named_in(title, by_surname=True)}
            own = Participant.objects.filter(report__event=event).values("player")
            players = list(Player.objects.filter(Q(pk__in=named) | Q(pk__in=own), ~published(), erased=False))
            names = [name for player in players for name in player.names]
            self._known[event, title] = Mentions(names, players).redact(title)
        return self._known[event, title]
