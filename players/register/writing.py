"""The only code that writes a player: for the forms, the import, approval, merging and erasure alike."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import BigIntegerField, ForeignObjectRel, Max
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.acts import ActError, Actor, audit, audit_values, is_officer, lock_and_invalidate_all, locked
from federation.background.progress import advancing
from federation.database.bulk import among, in_batches, insert_rows, update_rows
from federation.database.dumps import last_id, set_last_id
from federation.office.current import today
from players.models import BirthChange, Player, PrivacyQuestion, Spelling
from players.privacy.publication import may_see
from players.privacy.traces import Unpublished
from players.register.births import note_changed_births
from players.search.names import fold

Kind = PrivacyQuestion.Kind
_NAME_FIELDS = ("last_name", "first_name", "latin_name")
_COLUMN_OF = {field.name: field.attname for field in Player._meta.concrete_fields}
_COLUMNS = tuple(_COLUMN_OF.values())
_all_values = attrgetter(*_COLUMNS)
_KEEP_NOBODY = (Spelling, BirthChange)  # These rows go with their player.
COUNTED_ID_DIGITS = 15  # An id may have 20, which no integer column holds.


class Edit(NamedTuple):
    player: Player  # unsaved, for a new one
    values: Mapping[str, Any]
    is_cleared: bool = False  # The officer has confirmed that this new player is not erased or withheld.


def lock_player_and_invalidate_drafts(player: Player) -> Player:
    """Lock and reload the player. Every list's draft depends on who is listed and who is a junior."""
    lock_and_invalidate_all()
    return locked(player)


def write_player(by: Actor, act: str, player: Player, **values: Any) -> None:
    write_players(by, act, [Edit(player, values)])


@transaction.atomic
def write_players(by: Actor, act: str | None, edits: Sequence[Edit]) -> None:
    """Create or change players. A new one without an id gets the next free number.

    Each player gets an audit entry for `act`. If `act` is None, the caller writes the audit entry.
    """
    if edits:
        lock_and_invalidate_all()
        Writing(by, act, edits).store()


class Writing:
    """Checks the edits and applies them to the players in memory. Nothing is written until `store`.

    A new player gets their key here, so that a plan can be computed with it.
    """

    def __init__(self, by: Actor, act: str | None, edits: Sequence[Edit]) -> None:
        if any(edit.player.erased and not edit.values.get("erased") for edit in edits):
            raise ActError(_("This player's data has been erased."))
        day = today()
        edits = [
            edit._replace(values=changed_values(edit.player, edit.values, day)) for edit in _with_ids(edits)
        ]
        _check_fide_ids(by, edits)
        self.by, self.act = by, act
        self.added: list[tuple[Any, ...]] = []
        self.changed: dict[tuple[str, ...], list[tuple[Any, ...]]] = defaultdict(list)
        self.questions: list[PrivacyQuestion] = []
        self.former_names: list[Spelling] = []
        self.changed_births: dict[int, int] = {}
        self.trail: list[tuple[Player, dict[str, object], dict[str, object]]] = []
        self.last_key = last_id(Player)  # Stored runs may still hold the key of a deleted player.
        self.unpublished = Unpublished()
        for edit in advancing(edits, 20):
            if edit.values:
                self._apply(edit)

    def _apply(self, edit: Edit) -> None:
        player, values, is_cleared = edit
        if self.act:
            self.trail.append((player, *audit_values(player, values)))
        former_name, former_year = player.search_name, player.birth_year
        columns = _apply_values(player, values)
        if player.pk is None:
            player.pk = self.last_key = self.last_key + 1
            player._state.adding = False
            if not is_cleared and (question := _privacy_question(self.by, player, self.unpublished)):
                player.withheld = True
                self.questions.append(question)
            self.added.append(_all_values(player))
            return
        self.changed[columns].append((*(getattr(player, column) for column in columns), player.pk))
        if values.keys() & {"birth_date", "birth_year"} and not player.erased:
            self.changed_births[player.pk] = max(former_year or 0, player.birth_year or 0)
        if former_name not in ("", player.search_name) and not player.erased:
            self.former_names.append(Spelling(player=player, folded=former_name))

    def store(self) -> None:
        """Call this under the lock on the lists, and only if the register is still as it was."""
        if self.added:
            insert_rows(Player, _COLUMNS, self.added)
            set_last_id(Player, self.last_key)
        PrivacyQuestion.objects.bulk_create(self.questions)
        for columns, rows in self.changed.items():
            update_rows(Player, columns, rows)
            if "birth_year" in columns:
                keys = among("pk", [row[-1] for row in rows])
                Player.objects.filter(keys).update(birth_year_changed_at=timezone.now())
        if self.changed_births:
            note_changed_births(self.changed_births)
        # Files go on giving the old name for years.
        Spelling.objects.bulk_create(self.former_names, batch_size=2000, ignore_conflicts=True)
        for player, before, after in self.trail:
            audit(self.by, str(self.act), player, before, **after)


def delete_people_no_longer_in_past_lists() -> int:
    """Those who came with a past list, and whom nothing refers to any more. Returns how many they were."""
    people = Player.objects.only_in_past_lists().filter(withheld=False, merged_into=None)
    keys = set(people.values_list("pk", flat=True))
    for relation in Player._meta.get_fields(include_hidden=True):
        if keys and isinstance(relation, ForeignObjectRel) and relation.related_model not in _KEEP_NOBODY:
            column = relation.field.name
            rows = relation.related_model._base_manager.filter(among(column, keys))
            keys -= set(rows.order_by().values_list(column, flat=True).distinct())
    Player.objects.filter(among("pk", keys)).delete()
    return len(keys)


def _privacy_question(by: Actor, new: Player, unpublished: Unpublished) -> PrivacyQuestion | None:
    """A question for the officer if the new player may be somebody erased or withheld.

    The player is withheld until it is answered. An officer can see withheld players, so a player whom an
    officer adds is only checked against the traces.
    """
    for trace in unpublished.traces_of(new):
        kind = Kind.MAY_BE_ERASED if trace.is_erasure else Kind.MAY_BE_WITHHELD
        return PrivacyQuestion(player=new, kind=kind, other=trace.player)
    for other in [] if is_officer(by) else unpublished.withheld_like(new):
        return PrivacyQuestion(player=new, kind=Kind.MAY_BE_WITHHELD, other=other)
    return None


def _with_ids(edits: Sequence[Edit]) -> list[Edit]:
    """Give each new player without an id the next free one."""
    ids = _free_ids(edits)
    return [
        edit
        if edit.player.pk or edit.values.get("national_id")
        else edit._replace(values={**edit.values, "national_id": next(ids)})
        for edit in edits
    ]


def changed_values(player: Player, given: Mapping[str, Any], today: date) -> dict[str, Any]:
    """Return the values that differ from the player's. Raises `ActError` if one is invalid."""
    values: dict[str, Any] = {
        name: " ".join(value.split()) if name in _NAME_FIELDS else value for name, value in given.items()
    }
    surname = values.get("last_name", player.last_name)
    if not surname or (surname != player.last_name and not values.get("erased") and not fold(surname)):
        raise ActError(_("A player needs a surname."))
    if born := values.get("birth_date", player.birth_date):
        # If only the date was corrected, the year follows it.
        if values.get("birth_year") not in (None, born.year, player.birth_year):
            raise ActError(_("The year of birth does not fit the date of birth."))
        values["birth_year"] = born.year
    values = {name: value for name, value in values.items() if getattr(player, name) != value}
    born, year = values.get("birth_date"), values.get("birth_year")
    if (born and born > today) or (year and year > today.year):
        raise ActError(_("The date or year of birth is in the future."))
    return values


def _free_ids(edits: Sequence[Edit]) -> Iterator[str]:
    """Numbers after the highest one in the register, or among the edits. Longer ids are only avoided."""
    numeric = Player.objects.filter(national_id__regex=rf"^[0-9]{{1,{COUNTED_ID_DIGITS}}}$")
    highest = numeric.aggregate(highest=Max(Cast("national_id", BigIntegerField())))["highest"] or 0
    given = {edit.values.get("national_id") or "" for edit in edits}
    counted = (int(key) for key in given if key.isdecimal() and len(key) <= COUNTED_ID_DIGITS)
    for key in map(str, count(1 + max([highest, *counted]))):
        if len(key) <= COUNTED_ID_DIGITS or not (key in given or Player.objects.filter(national_id=key)):
            yield key


def _check_fide_ids(by: Actor, edits: Sequence[Edit]) -> None:
    for batch in in_batches({edit.values.get("fide_id") or "" for edit in edits} - {""}):
        if holder := Player.objects.filter(fide_id__in=batch, merged_into=None).first():
            if not may_see(by, holder):
                raise ActError(_("This FIDE id cannot be entered here. Please ask the rating officer."))
            names = {"fide_id": holder.fide_id, "name": holder, "id": holder.national_id}
            raise ActError(_("The FIDE id %(fide_id)s belongs to %(name)s (%(id)s).") % names)


def _apply_values(player: Player, values: Mapping[str, Any]) -> tuple[str, ...]:
    """Set the values and what is derived from them. Returns the columns to save."""
    fields = list(values)
    for name, value in values.items():
        setattr(player, name, value)
    if "last_name" in values or "first_name" in values:
        player.search_name = fold(player.name)
        fields.append("search_name")
    return tuple(_COLUMN_OF[name] for name in dict.fromkeys(fields))
