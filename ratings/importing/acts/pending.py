"""An import in two steps: the file is kept for its preview, and the officer's answer removes it."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.acts import ActError, Actor, account_of, locked
from federation.background.acts import KEPT_FOR
from federation.background.plans import Store, plan_and_store
from federation.files.zips import file_of
from players.importing.questions import Answers, Question, Unanswered
from ratings.history.loading import plan_history
from ratings.importing.acts.clubs import plan_clubs
from ratings.importing.acts.earlier import plan_earlier_list
from ratings.importing.acts.newcomers import plan_newcomers
from ratings.importing.acts.officials import plan_officials
from ratings.importing.acts.opening import plan_register
from ratings.importing.summary import Imported, Plan
from ratings.models import PendingImport


@transaction.atomic
def keep_file(pending: PendingImport) -> None:
    """It takes the place of the officer's earlier file."""
    discard_import(locked(pending.by))
    pending.save()


def answer_questions(by: Actor, pk: int, answers: Mapping[str, str]) -> None:
    pending = waiting_import(by, pk)
    PendingImport.objects.filter(pk=pk).update(answers=pending.answers | answers)


def preview_import(by: Actor, pk: int) -> Imported | list[Question]:
    """Return what importing the file would do, or the questions that must be answered first."""
    pending = waiting_import(by, pk)
    try:
        return _plan(pending).imported
    except Unanswered as unanswered:
        return unanswered.questions
    except ActError:
        PendingImport.objects.filter(pk=pk).delete()
        raise


def confirm_import(by: Actor, pk: int, fingerprint: str) -> Imported:
    """Does exactly what the preview with this fingerprint showed, or nothing."""
    changed = ActError(
        _("The register has changed since the preview, so nothing was imported. Check the preview again.")
    )

    def plan() -> Store[Imported]:
        try:
            planned = _plan(waiting_import(by, pk))
        except Unanswered as error:
            raise changed from error
        if planned.imported.fingerprint() != fingerprint:
            raise changed

        def store() -> Imported:
            deleted, _by_model = PendingImport.objects.filter(pk=pk).delete()
            if not deleted:
                raise _no_longer_waiting()
            return planned.store()

        return store

    return plan_and_store(plan)


def waiting_import(by: Actor, pk: int) -> PendingImport:
    fresh = PendingImport.objects.filter(by=account_of(by), pk=pk, uploaded_at__gt=timezone.now() - KEPT_FOR)
    if (pending := fresh.defer("data").first()) is None:
        raise _no_longer_waiting()
    return pending


def _no_longer_waiting() -> ActError:
    return ActError(_("This file is no longer waiting. If you have not imported it, choose it again."))


def discard_import(by: Actor) -> None:
    PendingImport.objects.filter(by=account_of(by)).delete()


def forget_abandoned_imports() -> None:
    PendingImport.objects.filter(uploaded_at__lte=timezone.now() - KEPT_FOR).delete()


def _plan(pending: PendingImport) -> Plan:
    data = bytes(pending.data)
    if pending.kind == "clubs":
        return plan_clubs(pending.by, data)
    if pending.kind == "officials":
        return plan_officials(pending.by, data)
    if pending.kind == "newcomers":
        return plan_newcomers(pending.by, pending.own_list, data)
    if pending.kind == "history":
        return plan_history(pending.by, pending.own_list, [file_of("", data)], Answers(pending.answers))
    assert pending.month
    plan = plan_earlier_list if pending.kind == "earlier" else plan_register
    given = pending.month, data, pending.replace, Answers(pending.answers), pending.named_month
    return plan(pending.by, pending.own_list, *given)
