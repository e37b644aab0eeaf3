"""An import in two steps: the preview keeps the file, and the officer's answer removes it."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.acts import ActError, locked
from federation.models import User
from players.importing.questions import Answers, Question, Unanswered
from ratings.importing.acts.newcomers import import_newcomers
from ratings.importing.acts.opening import import_earlier_list, import_register
from ratings.importing.summary import Imported, dry_run
from ratings.models import PendingImport

PREVIEW_LIFETIME = timedelta(hours=1)


def preview_import(pending: PendingImport) -> Imported | list[Question]:
    """Store the file. Return what importing it would do, or the questions that must be answered first."""
    outcome: Imported | list[Question]
    try:
        outcome = dry_run(lambda: _run(pending))
        pending.fingerprint = outcome.fingerprint()
    except Unanswered as unanswered:
        outcome, pending.fingerprint = unanswered.questions, ""
    except ActError:
        discard_import(pending.by)
        raise
    # Save under a new key, so that an older preview's button cannot confirm this one.
    pending.pk, pending.uploaded_at = None, timezone.now()
    with transaction.atomic():
        discard_import(locked(pending.by))
        pending.save()
    return outcome


@transaction.atomic
def confirm_import(by: User, pk: int) -> Imported:
    """Does exactly what the preview showed, or nothing."""
    pending = waiting_import(by, pk)
    try:
        imported = _run(pending)
    except Unanswered:
        imported = None
    if imported is None or imported.fingerprint() != pending.fingerprint:
        raise ActError(_("The register has changed since the preview. Nothing was imported: look again."))
    pending.delete()
    return imported


@transaction.atomic
def waiting_import(by: User, pk: int) -> PendingImport:
    fresh = PendingImport.objects.filter(by=by, pk=pk, uploaded_at__gt=timezone.now() - PREVIEW_LIFETIME)
    if (pending := fresh.select_for_update().first()) is None:
        raise ActError(_("This file is no longer waiting. If you have not imported it, choose it again."))
    return pending


def discard_import(by: User) -> None:
    PendingImport.objects.filter(by=by).delete()


def forget_abandoned_imports() -> None:
    PendingImport.objects.filter(uploaded_at__lte=timezone.now() - PREVIEW_LIFETIME).delete()


def _run(pending: PendingImport) -> Imported:
    data = bytes(pending.data)
    if pending.kind == "newcomers":
        return import_newcomers(pending.by, pending.rating_list, data)
    assert pending.month
    act = import_earlier_list if pending.kind == "earlier" else import_register
    answers = Answers(pending.answers)
    return act(pending.by, pending.rating_list, pending.month, data, replace=pending.replace, answers=answers)
