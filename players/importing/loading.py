"""Bringing a register file's people and memberships into the office. Ratings are not touched here."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, NamedTuple

from federation.acts import SYSTEM
from players.importing.register_file import RegisterRow
from players.models import Club, Membership, Player
from players.register.writing import Edit, differing, write_players
from players.search.names import fold

DETAILS = (
    *("fide_id", "last_name", "first_name", "sex", "birth_date", "birth_year"),
    *("title", "federation", "email"),
)


class ChangedDetail(NamedTuple):
    player: Player
    detail: str
    before: object
    after: object


@dataclass
class LoadedPlayers:
    players: list[Player] = field(default_factory=list)  # one for each row
    added: list[tuple[Player, RegisterRow]] = field(default_factory=list)
    changes: list[ChangedDetail] = field(default_factory=list)
    transfers: list[tuple[Player, Club | None, Club | None]] = field(default_factory=list)
    joined: list[tuple[Player, Club | None]] = field(default_factory=list)  # known, but never members
    former: list[Player] = field(default_factory=list)  # whose membership someone has ended
    new_clubs: list[Club] = field(default_factory=list)

    @property
    def changed(self) -> set[Player]:
        moved = [each[0] for each in self.transfers] + [each[0] for each in self.joined]
        return {*moved, *(change.player for change in self.changes)}


def load_players(rows: list[tuple[RegisterRow, Player | None]], today: date) -> LoadedPlayers:
    """Call inside a transaction. Whoever the file leaves out stays as they are."""
    loaded, edits = LoadedPlayers(), []
    for row, known in rows:
        player = known or Player()
        values = differing(player, _values(row, player))
        if known:
            loaded.changes += [
                ChangedDetail(player, name, getattr(player, name), new) for name, new in values.items()
            ]
        else:
            loaded.added.append((player, row))
        edits.append(Edit(player, values if known else {**values, "national_id": row.id}))
        loaded.players.append(player)
    write_players(SYSTEM, None, edits)
    _load_memberships([row for row, _known in rows], loaded, today)
    return loaded


def _values(row: RegisterRow, player: Player) -> dict[str, Any]:
    values = {name: value for name in DETAILS if (value := getattr(row, name)) is not None}
    if row.birth_year and not row.birth_date and row.birth_year != player.birth_year:
        values["birth_date"] = None
    first_names = set(fold(player.first_name).split())
    if not row.first_name and first_names and first_names & set(fold(row.last_name).split()):
        del values["last_name"]  # A whole name without a comma says less than the register knows.
    return values


def _load_memberships(rows: list[RegisterRow], loaded: LoadedPlayers, today: date) -> None:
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
