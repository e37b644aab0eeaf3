"""Why an event was refused, as the public may read it."""

from django.db.models import Q

from players.models import Player
from players.privacy.mentions import Mentions
from players.privacy.publication import is_public
from players.privacy.traces import Unpublished
from tournaments.models import Entrant, Event, Participant


def public_reason(event: Event) -> str:
    """The officer's reason, without the names of the event's players or of any withheld player.

    It is empty if one of the event's players was erased, because their name is no longer there to look for.
    """
    if event.state != Event.State.REFUSED or not event.refused.reason_is_public:
        return ""
    reason = event.refused.reason
    lines = [
        *Participant.objects.filter(report__event=event).values_list("player", "name"),
        *Entrant.objects.filter(event=event).values_list("player", "name"),
    ]
    keys = {key for key, _name in lines if key}
    keys |= {player.pk for player in Unpublished().named_in(reason, by_surname=True)}
    players = list(Player.objects.filter(Q(pk__in=keys) | Q(merged_into__in=keys)))
    if any(player.erased for player in players):
        return ""
    names = {name for _key, name in lines} | {name for player in players for name in player.names}
    ids = [key for each in players if not is_public(each) for key in (each.national_id, each.fide_id)]
    return Mentions(names, players, ids).redact(reason)
