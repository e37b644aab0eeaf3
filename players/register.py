"""Bringing a register file's people and memberships into the office. Ratings are not touched here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Max
from django.db.models.functions import Cast
from django.utils import timezone

from federation.database import among
from players.models import Club, Membership, Player
from players.names import fold
from players.register_file import Row
from players.register_match import find_players

DETAILS = (
    *("fide_id", "last_name", "first_name", "sex", "birth_date", "birth_year"),
    *("title", "federation", "email"),
)


class Change(NamedTuple):
    player: Player
    detail: str
    before: object
    after: object


@dataclass
class Loaded:
    players: list[Player] = field(default_factory=list)  # one for each row
    added: list[tuple[Player, Row]] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    transfers: list[tuple[Player, Club | None, Club | None]] = field(default_factory=list)
    joined: list[tuple[Player, Club | None]] = field(default_factory=list)  # known, but never members
    former: list[Player] = field(default_factory=list)  # whose membership someone has ended
    new_clubs: list[Club] = field(default_factory=list)

    @property
    def changed(self) -> set[Player]:
        moved = [each[0] for each in self.transfers] + [each[0] for each in self.joined]
        return {*moved, *(change.player for change in self.changes)}


def free_ids(taken: set[str] | None = None) -> Iterator[str]:
    """Numbers after the highest one in the register, or in `taken`."""
    numeric = Player.objects.filter(national_id__regex=r"^[0-9]{1,15}$")
    highest = numeric.aggregate(highest=Max(Cast("national_id", BigIntegerField())))["highest"] or 0
    return map(str, count(1 + max([highest, *(int(key) for key in taken or () if key.isdecimal())])))


def note_new_birth_years(players: Iterable[Player]) -> None:
    """Whoever gives a known player another year of birth calls this, so that lists by age find them."""
    Player.objects.filter(among("pk", (each.pk for each in players))).update(
        birth_year_changed_at=timezone.now()
    )


def load_people(rows: list[Row], today: date) -> Loaded:
    """Call inside a transaction. Whoever the file leaves out stays as they are."""
    loaded = Loaded()
    new_ids = free_ids({row.id for row in rows if row.id})
    for row, known in zip(rows, find_players(rows), strict=True):
        player = known or Player(national_id=row.id or next(new_ids))
        for name, value in _values(row, player).items():
            if known and getattr(player, name) != value:
                loaded.changes.append(Change(player, name, getattr(player, name), value))
            setattr(player, name, value)
        player.search_name = fold(player.name)
        loaded.players.append(player)
        if not known:
            loaded.added.append((player, row))
    Player.objects.bulk_create([player for player, _row in loaded.added], batch_size=2000)
    Player.objects.bulk_update(loaded.changed, [*DETAILS, "search_name"], batch_size=200)
    note_new_birth_years(change.player for change in loaded.changes if change.detail == "birth_year")
    _load_memberships(rows, loaded, today)
    return loaded


def _values(row: Row, player: Player) -> dict[str, Any]:
    values = {name: value for name in DETAILS if (value := getattr(row, name)) is not None}
    if row.birth_year and not row.birth_date and row.birth_year != player.birth_year:
        values["birth_date"] = None
    first_names = set(fold(player.first_name).split())
    if not row.first_name and first_names and first_names & set(fold(row.last_name).split()):
        del values["last_name"]  # A whole name without a comma says less than the register knows.
    return values


def _load_memberships(rows: list[Row], loaded: Loaded, today: date) -> None:
    """A new player is a member until someone ends that. Another club in the file is a transfer from today."""
    clubs = {club.name.casefold(): club for club in Club.objects.all()}
    by_pk: dict[int | None, Club] = {club.pk: club for club in clubs.values()}
    held = defaultdict(list)
    for membership in Membership.objects.all():
        held[membership.player_id].append(membership)
    added = {player.pk for player, _row in loaded.added}
    new = []
    for row, player in zip(rows, loaded.players, strict=True):
        running = [each for each in held.get(player.pk, ()) if (each.last_day or today) >= today]
        open_one = next((each for each in running if each.last_day is None), None)
        if player.pk in held and not open_one:
            loaded.former.append(player)
            continue
        if row.club and row.club.casefold() not in clubs:
            clubs[row.club.casefold()] = Club.objects.create(name=row.club)
            loaded.new_clubs.append(clubs[row.club.casefold()])
        club = clubs[row.club.casefold()] if row.club else None
        if player.pk in added:
            new.append(Membership(player=player, club=club))
        elif not open_one:
            if club:
                new.append(Membership(player=player, club=club, first_day=today))
                loaded.joined.append((player, club))
        elif club and all(each.club_id != club.pk for each in running):
            loaded.transfers.append((player, by_pk.get(open_one.club_id), club))
            if open_one.club_id is None or (open_one.first_day or date.min) >= today:
                open_one.club = club
            else:
                open_one.last_day = today - timedelta(days=1)
                new.append(Membership(player=player, club=club, first_day=today))
            open_one.save()
    Membership.objects.bulk_create(new, batch_size=2000)
