"""Whether a player may play on given days. Only the office learns why not."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet

from federation.database.bulk import among
from players.models import Membership, Player, Suspension


class Span(NamedTuple):
    """A game was played on one of these days."""

    first: date
    last: date


def suspensions_of(players: Collection[int]) -> QuerySet[Suspension]:
    merged = Player.objects.filter(among("merged_into", players)).values("pk")
    return Suspension.objects.filter(among("player", players) | Q(player__in=merged))


class Eligibility:
    """Reads what it needs about these players in two queries."""

    def __init__(self, players: Iterable[Player]) -> None:
        keys = {player.pk for player in players}
        self.suspensions, self.memberships = defaultdict(list), defaultdict(list)
        if not keys:
            return
        for suspension in suspensions_of(keys).select_related("player"):
            self.suspensions[suspension.player.merged_into_id or suspension.player_id].append(suspension)
        for each in Membership.objects.filter(among("player", keys)).select_related("club"):
            self.memberships[each.player_id].append(each)

    def may_play(self, player: Player, spans: Collection[Span]) -> bool:
        """An exclusion has no days, so it holds for all that is not approved yet."""
        return not player.excluded and not any(
            (player.died_on and player.died_on < span.first)
            or any(
                each.first_day <= span.last and span.first <= each.last_day
                for each in self.suspensions[player.pk]
            )
            for span in spans
        )

    def memberships_on(self, player: Player, day: date) -> list[Membership]:
        own = self.memberships[player.pk]
        return [each for each in own if (each.first_day or day) <= day <= (each.last_day or day)]

    def lapsed(self, player: Player, spans: Collection[Span]) -> Membership | None:
        """The membership that had ended by then, if no other had begun."""
        for day in sorted(span.last for span in spans) if not player.admitted else ():
            ended = [each for each in self.memberships[player.pk] if (each.last_day or day) < day]
            if ended and not self.memberships_on(player, day):
                return max(ended, key=lambda each: each.last_day or day)
        return None
