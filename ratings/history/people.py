"""Who the people in past lists are. Rows go by id, and whoever is not in the register is added to it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from federation.acts import VISITOR
from federation.background.progress import advancing
from federation.database.bulk import among
from federation.office.current import today
from players.importing.loading import ChangedDetail, values_to_write
from players.importing.matching import is_somebody_else
from players.importing.questions import NEW, Answers, Question, Unanswered, described
from players.importing.register_file import RegisterRow
from players.models import Membership, PastEntry, PastList, Player
from players.register.writing import Edit, Writing, changed_values
from players.search.comparing import Birth, compare_births
from players.search.finding import plain_id
from players.search.names import fold

SAME = "same"
FEWEST_TO_DOUBT_ALL_IDS = 3


class WhoseId(Question):
    """The row's id is a player's, who seems to be somebody else."""

    @property
    def title(self) -> str:
        return self.who

    @property
    def options(self) -> dict[str, str]:
        player = described(self.players[0], self.players[0].national_id)
        return {
            SAME: _("The same person as %(player)s") % {"player": player},
            NEW: _("Somebody else, to be kept under the id %(id)s") % {"id": _second_id(self.players[0])},
        }

    @property
    def answer_for_the_rest(self) -> tuple[str, str]:
        return SAME, _("Treat the unanswered rows on this page as the same people")

    def __str__(self) -> str:
        player = described(self.players[0], self.players[0].national_id)
        return _("%(who)s has the id of %(player)s, who seems to be somebody else.") % {
            "who": self.who,
            "player": player,
        }


@dataclass
class Seen:
    """One way in which the files describe a person, and the last month in which they do."""

    row: RegisterRow
    month: date


class People:
    """Only `store` writes. The register's own players are never changed."""

    def __init__(self, seen: Iterable[Seen], answers: Answers) -> None:
        self.added: list[Player] = []
        self.changes: list[ChangedDetail] = []
        self.named_otherwise: list[tuple[RegisterRow, Player]] = []
        self.fide_id_taken: list[tuple[Player, Player]] = []  # with the player who has it
        self._register = {player.national_id: player for player in Player.objects.order_by("pk")}
        self._by_plain_id = {plain_id(key): player for key, player in self._register.items()}
        self._new: dict[str, Player] = {}  # by plain id
        self._by_fide_id = {each.fide_id: each for each in self._register.values() if not each.merged_into_id}
        oldest_first = sorted(seen, key=lambda each: (each.month, each.row.line))
        self.players = self._identify([each.row for each in oldest_first], answers)  # by the row's `line`
        # Nobody reads thousands of rows. So, as if a visitor had added them, whoever resembles a withheld
        # player is withheld until the officer has looked.
        self._writing = Writing(VISITOR, None, self._edits(oldest_first))

    def store(self) -> None:
        self._writing.store()

    def _holder(self, key: str) -> Player:
        """The player with this id, who is unsaved if the register has none."""
        known = self._register.get(key) or self._by_plain_id.get(plain_id(key))
        return known or self._new.setdefault(plain_id(key), Player(national_id=key))

    def _identify(self, rows: list[RegisterRow], answers: Answers) -> dict[int, Player]:
        holders = {row.line: self._holder(row.id or "") for row in rows}
        named = [(row, holders[row.line]) for row in rows if row.last_name and _has_a_name(holders[row.line])]
        odd = [(row, holder) for row, holder in advancing(named, 5) if is_somebody_else(row, holder)]
        doubted, questions = _doubted(odd, named), dict[tuple[int, str], Question]()
        for row, holder in odd:
            second = self._holder(_second_id(holder))
            if second.from_past_list and (second.erased or not is_somebody_else(row, second)):
                answer: str | None = NEW  # as at an earlier load
            elif row.line in doubted:
                answer = answers.to(
                    questions.setdefault((holder.pk, fold(row.name)), WhoseId(row, [holder], None))
                )
            else:
                answer = SAME
            if answer == NEW:
                holders[row.line] = second
            elif answer == SAME and not holder.from_past_list:
                self.named_otherwise.append((row, holder))
        if unanswered := [each for each in questions.values() if answers.to(each) is None]:
            advice = _(
                "Rows in doubt: %(count)s. Add --same if they are these players, or --new if they are not."
            )
            raise Unanswered(unanswered, advice)
        return holders

    def _edits(self, oldest_first: list[Seen]) -> list[Edit]:
        """People who are only in past lists take their details from the latest list that has them."""
        seen_as = defaultdict(list)
        for each in oldest_first:
            seen_as[self.players[each.row.line].national_id].append(each)
        own = Player.objects.only_in_past_lists().filter(erased=False, merged_into=None)
        own_keys, edits, day = set(own.values_list("pk", flat=True)), [], today()
        for seen in advancing(seen_as.values(), 5):
            player = self.players[seen[0].row.line]
            if player.pk is None or player.pk in own_keys:
                values = changed_values(player, self._details(player, [each.row for each in seen]), day)
                if player.pk is None:
                    self.added.append(player)
                    values |= {"national_id": player.national_id, "from_past_list": True}
                    player.national_id = ""
                elif values and _has_a_name(player) and _is_on_a_later_list(player, seen[-1].month):
                    continue
                else:
                    self.changes += [
                        ChangedDetail(player, name, getattr(player, name), new)
                        for name, new in values.items()
                    ]
                edits.append(Edit(player, values))
        return edits

    def _details(self, player: Player, rows: list[RegisterRow]) -> dict[str, Any]:
        values: dict[str, Any] = {"last_name": player.last_name or _stand_in_name(player)}
        for row in rows:
            given = values_to_write(row, player)
            if row.birth_year and row.birth_year != values.get("birth_year", row.birth_year):
                values.pop("birth_date", None)
            if not row.last_name:
                given = {
                    name: value for name, value in given.items() if name not in ("last_name", "first_name")
                }
            elif "last_name" in given and not row.first_name:
                values.pop("first_name", None)
            values |= given
        if (fide_id := values.get("fide_id")) and (
            holder := self._by_fide_id.setdefault(fide_id, player)
        ) is not player:
            self.fide_id_taken.append((player, holder))
            del values["fide_id"]
        return values


def _doubted(odd: list[tuple[RegisterRow, Player]], named: list[tuple[RegisterRow, Player]]) -> set[int]:
    """Of the rows whose name is not their player's, those whose id may not be theirs either.

    An id that came from the old system is trusted, since names change. It is not if the birth differs too,
    if the office gave out the id itself, or if most ids have other names, as with another numbering.
    """
    odd_ids, all_ids = ({holder.pk for _row, holder in pairs} for pairs in (odd, named))
    if len(odd_ids) >= FEWEST_TO_DOUBT_ALL_IDS and 2 * len(odd_ids) > len(all_ids):
        return {row.line for row, _holder in odd}
    imported = set(
        Membership.objects.filter(among("player", odd_ids), first_day=None).values_list("player", flat=True)
    )
    return {
        row.line
        for row, holder in odd
        if compare_births(row, holder) == Birth.DIFFERS
        or not (holder.from_past_list or holder.pk in imported)
    }


def _second_id(holder: Player) -> str:
    return f"{holder.national_id[:16]}-old"


def _stand_in_name(player: Player) -> str:
    """For a file with ids and ratings alone."""
    return f"#{player.national_id}"


def _has_a_name(player: Player) -> bool:
    return player.pk is not None and not player.erased and player.last_name != _stand_in_name(player)


def _is_on_a_later_list(player: Player, month: date) -> bool:
    later = PastList.objects.filter(month__gt=month)
    return PastEntry.objects.filter(past_list__in=later, player=player).exists()
