"""What a register file does to players and memberships: a plan, and storing it. Ratings are not in it."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any, NamedTuple

from federation.acts import SYSTEM
from federation.background.progress import advancing
from federation.database.bulk import among, insert_rows, update_rows
from federation.rulebooks.base import Rulebook
from players.importing.register_file import FLAGS, NEVER_MEMBER, RegisterRow
from players.models import Club, Membership, Player, Suspension
from players.register.writing import Edit, Writing, changed_values
from players.search.names import fold
from players.standings import juniors_under

DETAILS = (
    *("fide_id", "last_name", "first_name", "sex", "birth_date", "birth_year"),
    *("title", "federation", "email"),
)


class ChangedDetail(NamedTuple):
    player: Player
    detail: str
    before: object
    after: object


class LoadedPlayers:
    """Adds or updates each row's player, and leaves all others unchanged. Only `store` writes."""

    def __init__(self, rows: list[tuple[RegisterRow, Player | None]], today: date) -> None:
        self.today = today
        self.players: list[Player] = []  # one for each row
        self.added: list[tuple[Player, RegisterRow]] = []
        self.changes: list[ChangedDetail] = []
        self.transfers: list[tuple[Player, Club | None, Club | None]] = []  # from, to
        self.joined: list[tuple[Player, Club | None]] = []  # registered, never members
        self.former: list[Player] = []  # their membership has been ended
        self.new_clubs: list[Club] = []
        self._begun: list[tuple[int, Club | None, date | None, date | None]] = []  # player, club, its days
        self._moved: list[tuple[int, Club]] = []  # membership, its new club
        self._ended: list[int] = []
        self._writing = Writing(SYSTEM, None, [self._edit(row, known) for row, known in advancing(rows, 10)])
        self._plan_memberships([row for row, _known in rows])

    @property
    def changed(self) -> set[Player]:
        moved = [player for player, _old, _new in self.transfers] + [player for player, _club in self.joined]
        return {*moved, *(change.player for change in self.changes)}

    def juniors(self, rulebook: Rulebook, month: date) -> frozenset[int]:
        """The register's juniors, as they will be."""
        if (born_after := rulebook.juniors_born_after(month)) is None:
            return frozenset()
        others = juniors_under(rulebook, month) - {player.pk for player in self.players}
        return others | {player.pk for player in self.players if player.is_born_after(*born_after)}

    def listed_anew_on(self, day: date) -> set[int]:
        """The players of the register whom their new membership brings onto a list of that day."""
        return {
            player.pk
            for player, _club in self.joined
            if (self.today <= day or player.from_past_list) and not player.is_gone_on(day)
        }

    def added_unlisted_on(self, day: date) -> set[int]:
        """The new players whom a list of that day leaves out."""
        return {
            player.pk
            for player, row in self.added
            if player.is_gone_on(day)
            or (not player.admitted and (_was_never_member(row) or (row.membership_ended_on or day) < day))
        }

    def store(self) -> None:
        """Call this under the lock on the lists, and only if the register is still as it was."""
        self._writing.store()
        Club.objects.bulk_create(self.new_clubs)
        Membership.objects.filter(among("pk", self._ended)).update(last_day=self.today - timedelta(days=1))
        update_rows(Membership, ["club_id"], [(club.pk, key) for key, club in self._moved])
        imported_on = self.today if Membership.objects.exists() else None
        begun = [(player, club and club.id, *days, imported_on) for player, club, *days in self._begun]
        insert_rows(Membership, ("player_id", "club_id", "first_day", "last_day", "imported_on"), begun)
        Suspension.objects.bulk_create(
            Suspension(player=player, first_day=first, last_day=last)
            for player, row in self.added
            for first, last in row.suspended or ()
        )

    def _edit(self, row: RegisterRow, known: Player | None) -> Edit:
        player = known or Player()
        values = changed_values(player, values_to_write(row, player), self.today)
        if known:
            self.changes += [
                ChangedDetail(player, name, getattr(player, name), new) for name, new in values.items()
            ]
        else:
            self.added.append((player, row))
            values |= {flag: flag in (row.register_status or ()) for flag in FLAGS}
            values |= {"died_on": row.died_on, "latin_name": row.latin_name or ""}
        self.players.append(player)
        return Edit(player, values if known else {**values, "national_id": row.id})

    def _plan_memberships(self, rows: list[RegisterRow]) -> None:
        """New players get an open membership. If the file names another club, transfer the player today."""
        today, clubs = self.today, {club.name.casefold(): club for club in Club.objects.all()}
        by_pk: dict[int | None, Club] = {club.pk: club for club in clubs.values()}
        memberships = defaultdict(list)
        for membership in Membership.objects.all():
            memberships[membership.player_id].append(membership)
        added = {player.pk for player, _row in self.added}
        for row, player in zip(rows, self.players, strict=True):
            if _was_never_member(row):
                continue
            running = [each for each in memberships.get(player.pk, ()) if (each.last_day or today) >= today]
            current = next((each for each in running if each.last_day is None), None)
            if player.pk in memberships and not current:
                self.former.append(player)
                continue
            if row.club and row.club.casefold() not in clubs:
                clubs[row.club.casefold()] = Club(name=row.club)
                self.new_clubs.append(clubs[row.club.casefold()])
            club = clubs[row.club.casefold()] if row.club else None
            if player.pk in added:
                self._begun.append((player.pk, club, None, row.membership_ended_on))
            elif not current:
                # Whoever came with a past list joins as they would have without it.
                if club or player.from_past_list:
                    self._begun.append((player.pk, club, None if player.from_past_list else today, None))
                    self.joined.append((player, club))
            elif club and all(by_pk.get(each.club_id) is not club for each in running):
                self.transfers.append((player, by_pk.get(current.club_id), club))
                if current.club_id is None or (current.first_day or date.min) >= today:
                    self._moved.append((current.pk, club))
                else:
                    self._ended.append(current.pk)
                    self._begun.append((player.pk, club, today, None))


def _was_never_member(row: RegisterRow) -> bool:
    return NEVER_MEMBER in (row.register_status or ())


def values_to_write(row: RegisterRow, player: Player) -> dict[str, Any]:
    values = {name: value for name in DETAILS if (value := getattr(row, name)) is not None}
    if row.birth_year and not row.birth_date and row.birth_year != player.birth_year:
        values["birth_date"] = None
    first_names = set(fold(player.first_name).split())
    if not row.first_name and first_names and first_names & set(fold(row.last_name).split()):
        del values["last_name"]  # The file has the full name in one piece. Keep the register's split.
    return values
