"""Loads a register file's players and memberships. Ratings are not touched here."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, NamedTuple

from federation.acts import SYSTEM
from players.importing.register_file import RegisterRow
from players.models import Club, Membership, Player
from players.register.writing import Edit, changed_values, write_players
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
    transfers: list[tuple[Player, Club | None, Club | None]] = field(default_factory=list)  # from, to
    joined: list[tuple[Player, Club | None]] = field(default_factory=list)  # registered, never members
    former: list[Player] = field(default_factory=list)  # their membership has been ended
    new_clubs: list[Club] = field(default_factory=list)

    @property
    def changed(self) -> set[Player]:
        moved = [player for player, _old, _new in self.transfers] + [player for player, _club in self.joined]
        return {*moved, *(change.player for change in self.changes)}


def load_players(rows: list[tuple[RegisterRow, Player | None]], today: date) -> LoadedPlayers:
    """Add or update each row's player, and leave all others unchanged. Call it inside a transaction."""
    loaded, edits = LoadedPlayers(), []
    for row, known in rows:
        player = known or Player()
        values = changed_values(player, _values_to_write(row, player))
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


def _values_to_write(row: RegisterRow, player: Player) -> dict[str, Any]:
    values = {name: value for name in DETAILS if (value := getattr(row, name)) is not None}
    if row.birth_year and not row.birth_date and row.birth_year != player.birth_year:
        values["birth_date"] = None
    first_names = set(fold(player.first_name).split())
    if not row.first_name and first_names and first_names & set(fold(row.last_name).split()):
        del values["last_name"]  # The file has the full name in one piece. Keep the register's split.
    return values


def _load_memberships(rows: list[RegisterRow], loaded: LoadedPlayers, today: date) -> None:
    """New players get an open membership. If the file names another club, transfer the player today."""
    clubs = {club.name.casefold(): club for club in Club.objects.all()}
    by_pk: dict[int | None, Club] = {club.pk: club for club in clubs.values()}
    memberships = defaultdict(list)
    for membership in Membership.objects.all():
        memberships[membership.player_id].append(membership)
    added = {player.pk for player, _row in loaded.added}
    new = []
    for row, player in zip(rows, loaded.players, strict=True):
        running = [each for each in memberships.get(player.pk, ()) if (each.last_day or today) >= today]
        open_membership = next((each for each in running if each.last_day is None), None)
        if player.pk in memberships and not open_membership:
            loaded.former.append(player)
            continue
        if row.club and row.club.casefold() not in clubs:
            clubs[row.club.casefold()] = Club.objects.create(name=row.club)
            loaded.new_clubs.append(clubs[row.club.casefold()])
        club = clubs[row.club.casefold()] if row.club else None
        if player.pk in added:
            new.append(Membership(player=player, club=club))
        elif not open_membership:
            if club:
                new.append(Membership(player=player, club=club, first_day=today))
                loaded.joined.append((player, club))
        elif club and all(each.club_id != club.pk for each in running):
            loaded.transfers.append((player, by_pk.get(open_membership.club_id), club))
            if open_membership.club_id is None or (open_membership.first_day or date.min) >= today:
                open_membership.club = club
            else:
                open_membership.last_day = today - timedelta(days=1)
                new.append(Membership(player=player, club=club, first_day=today))
            open_membership.save()
    Membership.objects.bulk_create(new, batch_size=2000)
