"""Which player of the register each row of a register file means."""

from collections import defaultdict
from difflib import SequenceMatcher

from django.utils.translation import gettext as _

from players.models import Player
from players.names import fold
from players.register_file import Row
from players.table_file import Faults

ALIKE = 0.75  # Meier and Meyer are, Alma and Anna are not


def find_players(rows: list[Row]) -> list[Player | None]:
    """One for each row, None for a stranger. Rows that would mix two people are refused."""
    known, faults = _Known(), Faults()
    players: list[Player | None] = []
    lines: dict[int, int] = {}
    for row in rows:
        try:
            players.append(player := known.find(row))
        except ValueError as error:
            faults.add(row.line, str(error))
            continue
        if player and (first := lines.setdefault(player.pk, row.line)) != row.line:
            text = _("line %(line)s also fits the player %(id)s; give each its own id")
            faults.add(row.line, text % {"line": first, "id": player.national_id})
    faults.refuse()
    return players


class _Known:
    def __init__(self) -> None:
        self.by_id = {player.national_id: player for player in Player.objects.all()}
        standing = [player for player in self.by_id.values() if not player.merged_into_id]
        self.by_fide_id = {player.fide_id: player for player in standing if player.fide_id}
        self.by_name = defaultdict(list)
        for player in standing:
            self.by_name[player.search_name].append(player)
        # A spreadsheet drops leading zeros.
        self.padded = {key.lstrip("0"): player for key, player in self.by_id.items() if key[0] == "0"}

    def find(self, row: Row) -> Player | None:
        holder = self.by_fide_id.get(row.fide_id or "")
        player = (self.by_id.get(row.id) or self.padded.get(row.id)) if row.id else holder
        if player and player.erased:
            raise ValueError(
                _("the data of the player %(id)s was erased; take this row out") % {"id": row.id}
            )
        if player and player.merged_into:
            text = _("this player was merged into %(id)s; give that id, or take this row out")
            raise ValueError(text % {"id": player.merged_into.national_id})
        if holder and holder != player:
            names = {"fide_id": row.fide_id, "id": holder.national_id}
            raise ValueError(_("the FIDE id %(fide_id)s belongs to the player %(id)s") % names)
        if player and _is_somebody_else(row, player):
            text = _(
                "the id %(id)s belongs to %(known)s, and %(name)s seems to be somebody else; "
                "mend the id or, if they are one person, change the player in the register first"
            )
            raise ValueError(text % {"id": row.id or row.fide_id, "known": player.name, "name": row.name})
        return player if row.id or player else self._by_name(row)

    def _by_name(self, row: Row) -> Player | None:
        namesakes = [
            player
            for player in self.by_name.get(fold(row.name), ())
            if not _differ(row.birth_year, player.birth_year) and not _differ(row.fide_id, player.fide_id)
        ]
        namesakes = [each for each in namesakes if _agree(row.birth_date, each.birth_date)] or namesakes
        if len(namesakes) > 1:
            raise ValueError(_("several players have this name; give the id"))
        return namesakes[0] if namesakes else None


def _is_somebody_else(row: Row, player: Player) -> bool:
    """One detail may change, as with a marriage or a mended slip. Two at once are another person."""
    doubts = _differ(row.birth_year, player.birth_year) + _differ(row.fide_id, player.fide_id)
    if row.name == player.name:
        return doubts > 1
    known, given = fold(player.name).split(), fold(row.name).split()
    if not _share_a_word(given, known):  # It may be the same name in another script.
        return not (_agree(row.fide_id, player.fide_id) and _agree(row.birth_year, player.birth_year))
    surname_differs = not _share_a_word(fold(player.last_name).split(), given)
    has_both = player.first_name and len(given) > 1
    first_name_differs = bool(has_both) and not _share_a_word(fold(player.first_name).split(), given)
    return doubts + surname_differs + first_name_differs > 1


def _share_a_word(ours: list[str], theirs: list[str]) -> bool:
    return any(SequenceMatcher(None, one, other).ratio() >= ALIKE for one in ours for other in theirs)


def _differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)


def _agree(one: object, other: object) -> bool:
    return bool(one and one == other)
