"""What all acts share: permissions, errors, locks and the audit entry."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Final, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import F, Model
from django.utils.translation import gettext

from federation.files.faults import first_faults
from federation.models import AuditEntry, RatingList, User

AnyModel = TypeVar("AnyModel", bound=Model)
HIDDEN_VALUE = "…"  # what the audit trail stores in place of a personal value


class NoAccount(Enum):
    SYSTEM = AuditEntry.Kind.SYSTEM  # a command at the office's console, or its job
    VISITOR = AuditEntry.Kind.VISITOR  # anybody, on a public form


@dataclass(frozen=True)
class LinkHolder:
    """Whoever has a private link. It gives rights to this one row."""

    of: Model


@dataclass(frozen=True)
class Program:
    """Whoever has a token. It acts in its maker's name, but has none of their roles."""

    token: Model
    maker: User


SYSTEM: Final = NoAccount.SYSTEM
VISITOR: Final = NoAccount.VISITOR
Actor = User | NoAccount | LinkHolder | Program


class ActError(Exception):
    """An act that cannot be done, with its causes in words for the user.

    Of many causes it keeps the first, and the number of the rest. `closing` follows them in any case.
    """

    def __init__(self, *causes: str, closing: str = "") -> None:
        self.causes = (*first_faults(causes), *filter(None, [closing]))
        super().__init__("\n".join(self.causes))


class Busy(ActError):
    """A request has waited too long for a lock, or too much work is waiting."""

    def __init__(self, cause: str = "") -> None:
        super().__init__(
            cause or gettext("The office is busy, so this was not finished. Try again in a minute.")
        )


def account_of(by: Actor) -> User | None:
    if isinstance(by, Program):
        return by.maker
    return by if isinstance(by, User) else None


def has_role(by: Actor, *roles: str) -> bool:
    return isinstance(by, User) and by.is_active and any(getattr(by, f"is_{role}") for role in roles)


def is_officer(by: Actor) -> bool:
    """The system may do all that the officer may."""
    return by is SYSTEM or has_role(by, "officer")


def is_staff(by: Actor) -> bool:
    return is_officer(by) or has_role(by, "board")


def require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied


def require_officer(by: Actor) -> None:
    require(is_officer(by))


def locked(row: AnyModel) -> AnyModel:
    """Reload the row and lock it until the transaction ends.

    On SQLite a transaction locks everything anyway.
    """
    return row.__class__._default_manager.select_for_update(no_key=True).get(pk=row.pk)


def lock_lists() -> None:
    """Lock all lists until the transaction ends. Every act on a list or the register takes this lock.

    An act on one list may go on to write a player, which affects every list. So each act locks all of them,
    in the same order.
    """
    list(RatingList.objects.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def lock_and_invalidate(rating_list: RatingList) -> RatingList:
    """Take the lock, and make any release of this list that is being computed start again."""
    lock_lists()
    RatingList.objects.filter(pk=rating_list.pk).update(change_count=F("change_count") + 1)
    return RatingList.objects.get(pk=rating_list.pk)


def lock_and_invalidate_all() -> None:
    lock_lists()
    RatingList.objects.update(change_count=F("change_count") + 1)


def subject_of(row: Model) -> str:
    return f"{row._meta.model_name} {row.pk}"


def audit(
    by: Actor, act: str, row: Model, before: Mapping[str, object] | None = None, /, **after: object
) -> None:
    who = {"by": account_of(by), "kind": _kind_of(by)}
    if isinstance(by, Program):
        after["program"] = by.token.pk
    AuditEntry.objects.create(**who, act=act, subject=subject_of(row), before=before or {}, after=after)


def _kind_of(by: Actor) -> str:
    """The kind of actor, for the audit entry. Anything that is not an `Actor` is denied."""
    require(isinstance(by, Actor))
    if isinstance(by, NoAccount):
        return by.value
    if isinstance(by, Program):
        return AuditEntry.Kind.PROGRAM
    return AuditEntry.Kind.OFFICIAL if isinstance(by, User) else AuditEntry.Kind.LINK


def audit_values(row: Model, values: Mapping[str, object]) -> tuple[dict[str, object], dict[str, object]]:
    """Return the audit entry's `before` and `after` for values that are about to be set.

    The values of a model's PERSONAL fields are hidden, unless they are blank.
    """

    def shown(name: str, value: object) -> object:
        if value and name in getattr(row, "PERSONAL", ()):
            return HIDDEN_VALUE
        return value.pk if isinstance(value, Model) else value

    before = {} if row._state.adding else {name: shown(name, getattr(row, name)) for name in values}
    return before, {name: shown(name, value) for name, value in values.items()}


def change(by: Actor, act: str, row: Model, **values: object) -> None:
    """Save new values, or a new row, and record what differs."""
    is_new = row._state.adding
    differing = {name: value for name, value in values.items() if is_new or getattr(row, name) != value}
    before, after = audit_values(row, differing)
    for name, value in differing.items():
        setattr(row, name, value)
    if differing:
        row.save(update_fields=None if is_new else list(differing))
        audit(by, act, row, before, **after)


def lock_if_unchanged(seen: RatingList) -> bool:
    """Do as `lock_and_invalidate` does, but only if the list is unchanged since it was read.

    Return whether it was unchanged.
    """
    lock_lists()
    return bool(
        RatingList.objects.filter(pk=seen.pk, change_count=seen.change_count).update(
            change_count=seen.change_count + 1
        )
    )
