"""What every act of the office shares: who may do it, how it refuses, and its audit entry."""

from collections.abc import Mapping
from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import F, Model

from federation.models import AuditEntry, RatingList, User

# None is the office itself: a command at its console, or its monthly job.
Actor = User | None
Row = TypeVar("Row", bound=Model)


class Refusal(Exception):
    """An act that cannot be done, with every cause in words for the user."""

    def __init__(self, *causes: str) -> None:
        super().__init__("\n".join(causes))
        self.causes = causes


def is_officer(by: Actor) -> bool:
    return by is None or (by.is_active and by.is_officer)


def require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied


def require_officer(by: Actor) -> None:
    require(is_officer(by))


def locked(row: Row) -> Row:
    """The row as it is now, held until the transaction ends. SQLite's transactions hold everything anyway."""
    return row.__class__._default_manager.select_for_update(no_key=True).get(pk=row.pk)


def lock_lists() -> None:
    """The one lock of every act on the lists or the register, held until the transaction ends.

    An act on one list may go on to write a player, which concerns them all. So each takes all, in one order.
    """
    list(RatingList.objects.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def revise(rating_list: RatingList) -> RatingList:
    """Take the lock, and make any release of this list that is being computed start again."""
    lock_lists()
    RatingList.objects.filter(pk=rating_list.pk).update(revision=F("revision") + 1)
    return RatingList.objects.get(pk=rating_list.pk)


def revise_all() -> None:
    lock_lists()
    RatingList.objects.update(revision=F("revision") + 1)


def subject_of(row: Model) -> str:
    return f"{row._meta.model_name} {row.pk}"


def audit(
    by: Actor, act: str, row: Model, before: Mapping[str, object] | None = None, /, **after: object
) -> None:
    AuditEntry.objects.create(by=by, act=act, subject=subject_of(row), before=before or {}, after=after)


def for_the_trail(row: Model, values: Mapping[str, object]) -> tuple[dict[str, object], dict[str, object]]:
    """Before and after, for values that are about to be set. A model's PERSONAL fields are only named."""

    def shown(name: str, value: object) -> object:
        if name in getattr(row, "PERSONAL", ()):
            return "…"
        return value.pk if isinstance(value, Model) else value

    before = {} if row._state.adding else {name: shown(name, getattr(row, name)) for name in values}
    return before, {name: shown(name, value) for name, value in values.items()}


def change(by: Actor, act: str, row: Model, **values: object) -> None:
    """Save new values, or a new row, and record what differs."""
    is_new = row._state.adding
    differing = {name: value for name, value in values.items() if is_new or getattr(row, name) != value}
    before, after = for_the_trail(row, differing)
    for name, value in differing.items():
        setattr(row, name, value)
    if differing:
        row.save(update_fields=None if is_new else list(differing))
        audit(by, act, row, before, **after)


def claim_revision(seen: RatingList) -> bool:
    """Hold a list as `revise` does, but only if nothing has changed since it was read."""
    lock_lists()
    return bool(
        RatingList.objects.filter(pk=seen.pk, revision=seen.revision).update(revision=seen.revision + 1)
    )
