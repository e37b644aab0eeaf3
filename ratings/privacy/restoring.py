"""After a restore: withholding again whoever was withheld or erased since the backup was made."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from django.db import transaction

from federation.acts import SYSTEM, ActError
from players.models import Player, PrivacyQuestion, Trace
from players.privacy.publication import is_public
from players.privacy.traces import Hasher, spellings_of
from ratings.privacy.acts.withholding import withhold_player
from ratings.privacy.lines import link_certain_lines
from ratings.privacy.person import Person
from ratings.privacy.record import (
    Record,
    RecordedPlayer,
    read_record,
    read_record_in,
    record_name,
    write_record,
)

Kind = PrivacyQuestion.Kind


@dataclass
class Recalled:
    record_name: str
    known_until: datetime | None  # None if no record is as new as the backup
    withheld: list[str] = field(default_factory=list)  # ids
    to_erase: list[str] = field(default_factory=list)
    in_doubt: list[str] = field(default_factory=list)  # the id fits, but not the hash


@transaction.atomic
def recall_requests(backup: Path, made_at: datetime) -> Recalled:
    """Withhold the players in the records beside the backup and beside the automatic backups.

    Of two records from one home only the newer is used. Records from different homes are all used, because a
    home that was itself restored may know less.
    """
    found = [read_record_in(backup.parent)]
    with suppress(ActError):  # The rows are loaded by now, so go on, and say how far the record reaches.
        found.append(read_record())
    records = [record for record in found if record and record.written_at >= made_at]
    newest: dict[str, Record] = {
        each.home: each for each in sorted(records, key=lambda each: each.written_at)
    }
    recalled = Recalled(record_name(), max((each.written_at for each in records), default=None))
    hasher = Hasher()
    for record in newest.values():
        for entry in record.entries:
            _recall(entry, hasher, recalled)
    for player in Player.objects.filter(national_id__in=recalled.withheld + recalled.to_erase):
        link_certain_lines(SYSTEM, Person(player))
    if records:
        transaction.on_commit(write_record, robust=True)
    return recalled


def _recall(entry: RecordedPlayer, hasher: Hasher, recalled: Recalled) -> None:
    player = Player.objects.filter(national_id=entry.id).first()
    if player and player.erased and Trace.objects.filter(player=player, hashes=entry.hashes).exists():
        return
    own = hasher.of_player(player, spellings_of([player])[player.pk]) if player else set()
    # Release 0.1.0 kept no hash of those whom it erased.
    if not player or not (own.intersection(entry.hashes) or (not entry.hashes and not player.erased)):
        _remember(entry, None)
        if player and is_public(player):
            recalled.in_doubt.append(entry.id)
    elif entry.erased:
        _remember(entry, player)
        withhold_player(SYSTEM, player, Kind.ERASE)
        recalled.to_erase += [] if entry.id in recalled.to_erase else [entry.id]
    elif is_public(player):
        withhold_player(SYSTEM, player)
        recalled.withheld.append(entry.id)


def _remember(entry: RecordedPlayer, player: Player | None) -> None:
    """Keep a trace, so that a later import does not publish the player again and the next record has them."""
    values = {"national_id": entry.id, "hashes": entry.hashes, "is_erasure": entry.erased}
    if player:
        Trace.objects.update_or_create(player=player, defaults=values)
    elif entry.hashes and not Trace.objects.filter(**values).exists():
        Trace.objects.create(**values)
