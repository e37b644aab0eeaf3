from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, change, locked, require_officer
from federation.office.current import today
from tournaments.models import Report


@transaction.atomic
def mark_forwarded(by: Actor, report: Report) -> None:
    require_officer(by)
    report = locked(report)
    if report.state != Report.State.APPROVED:
        raise ActError(_("Only an approved report is forwarded."))
    change(by, gettext_noop("Report forwarded to FIDE"), report, forwarded_on=report.forwarded_on or today())
