"""An event's entry list (S5.2.2), as the organiser types or pastes it."""

import re

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, audit
from federation.office import today
from players.models import Player
from tournaments import readers
from tournaments.events import open_event
from tournaments.matching import match_players
from tournaments.models import Entrant, Event
from tournaments.readers.limits import MAX_PLAYERS

# An optional number, a name, and an optional rating.
_LINE = re.compile(r"(?:(?P<number>\d+)[.)]?[\s;,]+)?(?P<name>.*?)(?:[\s;,(]+(?P<rating>\d{3,4}|0)\)?)?")


def as_text(event: Event) -> str:
    return "\n".join(
        f"{entry.player.national_id} {entry.player.name}"
        if entry.player
        else f"{entry.name} {entry.rating or ''}".strip()
        for entry in event.entrants.select_related("player")
    )


@transaction.atomic
def set_entry_list(by: Actor, event: Event, text: str) -> None:
    """The deadline goes by the day on which the first list was sent."""
    event = open_event(by, event)
    lines = [" ".join(line.split())[:200] for line in text.splitlines() if line.strip()]
    if not 0 < len(lines) <= MAX_PLAYERS:
        raise Refusal(_("An entry list has from 1 to %(most)s players.") % {"most": MAX_PLAYERS})
    by_id = Player.objects.in_bulk(lines, field_name="national_id")
    if unknown := [line for line in lines if line not in by_id and not re.search(r"[^\W\d]{2}", line)]:
        raise Refusal(_("Nobody in the register has these ids: %(ids)s.") % {"ids": ", ".join(unknown[:20])})
    entries = [_entry(number, line) for number, line in enumerate(lines, 1)]
    players = [
        by_id.get(line) or match.player for line, match in zip(lines, match_players(entries), strict=True)
    ]
    event.entrants.all().delete()
    Entrant.objects.bulk_create(
        [Entrant(event=event, player=player) for player in dict.fromkeys(players) if player]
        + [
            Entrant(event=event, name=entry.name, rating=entry.rating)
            for entry, player in zip(entries, players, strict=True)
            if not player
        ]
    )
    Event.objects.filter(pk=event.pk, entry_list_on=None).update(entry_list_on=today())
    audit(by, gettext_noop("Entry list sent"), event, players=len(lines))


def _entry(number: int, line: str) -> readers.Player:
    found = _LINE.fullmatch(line)
    assert found
    # A leading number may be an id or only a place in the list: it counts where it agrees with the name.
    return readers.Player(
        number, found["name"][:120], int(found["rating"] or 0) or None, national_id=found["number"] or ""
    )
