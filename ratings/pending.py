"""An import in two steps: the preview keeps the file, and the officer's answer removes it."""

from collections.abc import Callable
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.acts import Refusal, locked
from federation.models import RatingList, User
from ratings.imported import Imported, dry_run
from ratings.models import PendingImport
from ratings.newcomers import import_newcomers
from ratings.opening import import_earlier_list, import_register

KEPT_FOR = timedelta(hours=1)
KINDS: dict[str, Callable[..., Imported]] = {
    "register": import_register,
    "earlier": import_earlier_list,
    "newcomers": import_newcomers,
}


def preview_import(
    by: User, kind: str, rating_list: RatingList, month: date | None, data: bytes
) -> tuple[PendingImport, Imported]:
    discard_import(by)
    pending = PendingImport(by=by, kind=kind, rating_list=rating_list, month=month, data=data)
    imported = dry_run(lambda: _run(pending))
    pending.fingerprint = imported.fingerprint()
    with transaction.atomic():
        discard_import(locked(by))  # They may have sent another file meanwhile.
        pending.save()
    return pending, imported


@transaction.atomic
def confirm_import(by: User, pk: int) -> Imported:
    """Does exactly what the preview showed, or nothing."""
    imported = _run(pending := waiting_import(by, pk))
    if imported.fingerprint() != pending.fingerprint:
        raise Refusal(_("The register has changed since the preview. Nothing was imported: look again."))
    pending.delete()
    return imported


@transaction.atomic
def waiting_import(by: User, pk: int) -> PendingImport:
    fresh = PendingImport.objects.filter(by=by, pk=pk, uploaded_at__gt=timezone.now() - KEPT_FOR)
    if (pending := fresh.select_for_update().first()) is None:
        raise Refusal(_("This file is no longer waiting. If you have not imported it, choose it again."))
    return pending


def discard_import(by: User) -> None:
    PendingImport.objects.filter(by=by).delete()


def forget_abandoned_imports() -> None:
    PendingImport.objects.filter(uploaded_at__lte=timezone.now() - KEPT_FOR).delete()


def _run(pending: PendingImport) -> Imported:
    month = [pending.month] if pending.month else []
    return KINDS[pending.kind](pending.by, pending.rating_list, *month, bytes(pending.data))
