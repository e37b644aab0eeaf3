"""Bringing a register file's people and memberships into the office. Ratings are not touched here."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count

from django.db.models import BigIntegerField, Max
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from federation.acts import Refusal
from players.models import Club, Membership, Player
from players.names import fold
from players.register_file import Row

DETAILS = ("fide_id", "last_name", "first_name", "sex", "birth_date", "birth_year", "title", "federation")


@dataclass
class Loaded:
    players: list[Player] = field(default_factory=list)  # one for each row
    added: list[Player] = field(default_factory=list)
    changed: list[Player] = field(default_factory=list)


def free_ids(taken: set[str] | None = None) -> Iterator[str]:
    """Numbers after the highest one in the register, or in `taken`."""
    numeric = Player.objects.filter(national_id__regex=r"^[0-9]{1,15}$")
    highest = numeric.aggregate(highest=Max(Cast("national_id", BigIntegerField())))["highest"] or 0
    return map(str, count(1 + max([highest, *(int(key) for key in taken or () if key.isdecimal())])))


def load_people(rows: list[Row], today: date) -> Loaded:
    """Call inside a transaction. Whoever the file leaves out stays as they are."""
    loaded, known = Loaded(), _Known()
    new_ids = free_ids({row.id for row in rows if row.id})
    lines: dict[str, int] = {}
    for row in rows:
        player = known.find(row) or Player(national_id=row.id or next(new_ids))
        if (first := lines.setdefault(player.national_id, row.line)) != row.line:
            text = _("Lines %(first)s and %(line)s both fit the player %(id)s. Give each its own id.")
            raise Refusal(text % {"first": first, "line": row.line, "id": player.national_id})
        values = {name: value for name in DETAILS if (value := getattr(row, name)) is not None}
        if row.birth_year and not row.birth_date and row.birth_year != player.birth_year:
            values["birth_date"] = None
        differs = any(getattr(player, name) != value for name, value in values.items())
        vars(player).update(values)
        player.search_name = fold(player.name)
        loaded.players.append(player)
        if player.pk is None:
            loaded.added.append(player)
        elif differs:
            loaded.changed.append(player)
    Player.objects.bulk_create(loaded.added, batch_size=2000)
    Player.objects.bulk_update(loaded.changed, [*DETAILS, "search_name"], batch_size=200)
    _load_memberships(rows, loaded, today)
    return loaded


class _Known:
    def __init__(self) -> None:
        self.by_id = {player.national_id: player for player in Player.objects.all()}
        self.by_fide_id = {player.fide_id: player for player in self.by_id.values() if player.fide_id}
        self.by_name = defaultdict(list)
        for player in self.by_id.values():
            self.by_name[player.search_name].append(player)

    def find(self, row: Row) -> Player | None:
        holder = self.by_fide_id.get(row.fide_id or "")
        if row.id and holder and holder.national_id != row.id:
            names = {"line": row.line, "fide_id": row.fide_id, "id": holder.national_id}
            raise Refusal(_("Line %(line)s: the FIDE id %(fide_id)s belongs to the player %(id)s.") % names)
        if row.id or holder:
            return holder or self.by_id.get(row.id or "")
        namesakes = [
            player
            for player in self.by_name[fold(f"{row.last_name} {row.first_name or ''}")]
            if not (row.birth_year and player.birth_year and row.birth_year != player.birth_year)
            and not (row.fide_id and player.fide_id)  # The row's FIDE id is nobody's, so not theirs.
        ]
        if len(namesakes) > 1:
            raise Refusal(
                _("Line %(line)s: several players have this name. Give the id.") % {"line": row.line}
            )
        return namesakes[0] if namesakes else None


def _load_memberships(rows: list[Row], loaded: Loaded, today: date) -> None:
    """A new player is a member until someone ends that. Another club in the file is a transfer from today."""
    clubs = {club.name.casefold(): club for club in Club.objects.all()}
    standing = {membership.player_id: membership for membership in Membership.objects.filter(last_day=None)}
    added = {player.pk for player in loaded.added}
    new = []
    for row, player in zip(rows, loaded.players, strict=True):
        if row.club and row.club.casefold() not in clubs:
            clubs[row.club.casefold()] = Club.objects.create(name=row.club)
        club = clubs[row.club.casefold()] if row.club else None
        membership = standing.get(player.pk)
        if player.pk in added:
            new.append(Membership(player=player, club=club))
        elif club and membership and membership.club_id != club.pk:
            if membership.club_id is None or (membership.first_day or date.min) >= today:
                membership.club = club
            else:
                membership.last_day = today - timedelta(days=1)
                new.append(Membership(player=player, club=club, first_day=today))
            membership.save()
    Membership.objects.bulk_create(new, batch_size=2000)
