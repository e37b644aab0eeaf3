"""Restoring an office: load the backup, withhold players again, and hold the lists that it missed."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils.translation import gettext_noop

from federation.acts import SYSTEM, change
from federation.backups.automatic import list_backups
from federation.backups.loading import load_backup
from federation.models import RatingList
from federation.office.current import the_office
from ratings.models import Period
from ratings.privacy.restoring import Recalled, recall_requests
from ratings.release.acts import period_of
from ratings.release.wrong_clock import months_due, releases_by_itself
from tournaments.programs.acts.tokens import revoke_all_tokens


class Restored(NamedTuple):
    rows: int
    held: list[Period]
    made_at: datetime
    recalled: Recalled


def restore_backup(path: Path) -> Restored:
    list_backups()  # Refuse now if the storage is out of reach: the record of withheld players is there.
    rows, made_at = load_backup(path)
    revoke_all_tokens(SYSTEM)  # The backup does not know which of them have ended since.
    recalled, held = recall_requests(path, made_at), _hold_passed_lists(made_at)
    return Restored(rows, held, made_at, recalled)


@transaction.atomic
def _hold_passed_lists(made_at: datetime) -> list[Period]:
    """Hold the lists that fell due since the backup. They may have come out with reports that it lacks."""
    held = []
    for rating_list in RatingList.objects.all():
        made_on = made_at.astimezone(ZoneInfo(the_office().time_zone)).date()
        for month in months_due(rating_list):
            if rating_list.rules.list_date(month) > made_on or releases_by_itself(rating_list):
                held.append(period := period_of(rating_list, month))
                act = gettext_noop("List put on hold")
                change(SYSTEM, act, period, on_hold=True, hold_cause=Period.HoldCause.RESTORE)
    return held
