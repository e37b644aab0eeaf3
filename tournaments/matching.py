"""Who in the register a report's players are."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from players.models import Player
from players.names import fold
from tournaments import readers
from tournaments.models import Participant

Identity = Participant.Identity


class Match(NamedTuple):
    identity: str
    player: Player | None = None


def match_players(entries: Sequence[readers.Player]) -> list[Match]:
    """By id where the name agrees, else by a name that only one player has."""
    ids = {key for entry in entries for key in (entry.fide_id, entry.national_id) if key}
    names = {fold(entry.name) for entry in entries}
    by_id, by_name = defaultdict(list), defaultdict(list)
    for player in Player.objects.filter(
        Q(fide_id__in=ids) | Q(national_id__in=ids) | Q(search_name__in=names)
    ):
        by_name[player.search_name].append(player)
        for key in {player.fide_id, player.national_id} & ids:
            by_id[key].append(player)

    def match(entry: readers.Player) -> Match:
        holders = {*by_id[entry.national_id], *by_id[entry.fide_id]}
        namesakes = by_name[fold(entry.name)]
        agreeing = [player for player in namesakes if player in holders]
        if len(agreeing) == 1:
            return Match(Identity.ID, agreeing[0])
        if len(namesakes) == 1 and not entry.fide_id and entry.birth_year in (None, namesakes[0].birth_year):
            return Match(Identity.NAME, namesakes[0])
        return Match(Identity.DOUBTFUL if holders or namesakes else Identity.UNKNOWN)

    return [match(entry) for entry in entries]


def candidates(participant: Participant) -> list[Player]:
    ids = {participant.fide_id, participant.national_id} - {""}
    same = Q(fide_id__in=ids) | Q(national_id__in=ids) | Q(search_name=fold(participant.name))
    return list(Player.objects.filter(same)[:8])
