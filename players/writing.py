"""The only code that writes a player: for the roster, the import, approval, merging and erasure alike."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import BigIntegerField, Max
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.acts import Actor, Refusal, audit, for_the_trail, locked, revise_all
from federation.database import in_batches
from federation.office import today
from players.models import Player, Spelling
from players.names import fold

_NAMES = ("last_name", "first_name", "latin_name")


class Edit(NamedTuple):
    player: Player  # unsaved, for a new one
    values: Mapping[str, Any]


def lock_player_and_invalidate_drafts(player: Player) -> Player:
    """The player as they are now. Who is listed, or a junior, is an input of every list."""
    revise_all()
    return locked(player)


def write_player(by: Actor, act: str, player: Player, **values: Any) -> None:
    write_players(by, act, [Edit(player, values)])


@transaction.atomic
def write_players(by: Actor, act: str | None, edits: Sequence[Edit]) -> None:
    """Create or change players. A new one without an id gets the next free number.

    Each gets an audit entry for `act`. With None, the caller records what it did.
    """
    if not edits:
        return
    revise_all()
    edits = [Edit(player, differing(player, values)) for player, values in _with_ids(edits)]
    _check_fide_ids(edits)
    added: list[Player] = []
    changed, former_names, trail = defaultdict(list), [], []
    for player, values in edits:
        if not values:
            continue
        if act:
            trail.append((player, *for_the_trail(player, values)))
        former_name = player.search_name
        fields = _set(player, values)
        if player.pk is None:
            added.append(player)
            continue
        changed[fields].append(player)
        if former_name not in ("", player.search_name) and not player.erased:
            former_names.append(Spelling(player=player, folded=former_name))
    Player.objects.bulk_create(added, batch_size=2000)
    for fields, players in changed.items():
        Player.objects.bulk_update(players, fields, batch_size=200)
    # Files go on giving the old name for years.
    Spelling.objects.bulk_create(former_names, batch_size=2000, ignore_conflicts=True)
    for player, before, after in trail:
        audit(by, str(act), player, before, **after)


def _with_ids(edits: Sequence[Edit]) -> list[Edit]:
    """The ids that writing would give now. Only under the writer's lock are they sure to stay free."""
    ids = _free_ids(edits)
    return [
        Edit(
            player, values if player.pk or values.get("national_id") else {**values, "national_id": next(ids)}
        )
        for player, values in edits
    ]


def differing(player: Player, given: Mapping[str, Any]) -> dict[str, Any]:
    """What writing these values would change, or a refusal."""
    values: dict[str, Any] = {
        name: " ".join(value.split()) if name in _NAMES else value for name, value in given.items()
    }
    if not values.get("last_name", player.last_name):
        raise Refusal(_("A player needs a surname."))
    if born := values.get("birth_date", player.birth_date):
        # A year that was left as it stood follows a corrected date.
        if values.get("birth_year") not in (None, born.year, player.birth_year):
            raise Refusal(_("The year of birth does not fit the date of birth."))
        values["birth_year"] = born.year
    values = {name: value for name, value in values.items() if getattr(player, name) != value}
    born, year = values.get("birth_date"), values.get("birth_year")
    if (born and born > today()) or (year and year > today().year):
        raise Refusal(_("The birth lies in the future."))
    return values


def _free_ids(edits: Sequence[Edit]) -> Iterator[str]:
    """Numbers after the highest one in the register, or among the edits."""
    numeric = Player.objects.filter(national_id__regex=r"^[0-9]{1,15}$")
    highest = numeric.aggregate(highest=Max(Cast("national_id", BigIntegerField())))["highest"] or 0
    given = (values.get("national_id") or "" for _player, values in edits)
    yield from map(str, count(1 + max([highest, *(int(key) for key in given if key.isdecimal())])))


def _check_fide_ids(edits: Sequence[Edit]) -> None:
    for batch in in_batches({values.get("fide_id") or "" for _player, values in edits} - {""}):
        if holder := Player.objects.filter(fide_id__in=batch, merged_into=None).first():
            names = {"fide_id": holder.fide_id, "name": holder, "id": holder.national_id}
            raise Refusal(_("The FIDE id %(fide_id)s belongs to %(name)s (%(id)s).") % names)


def _set(player: Player, values: Mapping[str, Any]) -> tuple[str, ...]:
    """Returns the fields to save."""
    fields = list(values)
    for name, value in values.items():
        setattr(player, name, value)
    if "last_name" in values or "first_name" in values:
        player.search_name = fold(player.name)
        fields.append("search_name")
    if "birth_year" in values and player.pk:
        player.birth_year_changed_at = timezone.now()
        fields.append("birth_year_changed_at")
    return tuple(fields)
