"""The only scheduled job: it looks at the calendar and the database, and does what is due.

Celery beat calls it, or `serve` where there is no broker. It is safe to run twice. No work depends on a
particular tick, so downtime loses nothing.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from federation.acts import SYSTEM, ActError, subject_of
from federation.background import delivery, mail
from federation.background.acts import forget_old_jobs
from federation.background.jobs import MAIL_JOB, lease_is_free, run_once
from federation.background.running import start_waiting_jobs
from federation.backups.automatic import back_up_daily
from federation.models import Job, Office, RatingList, User
from federation.office.current import latest_plausible_time, today
from federation.rulebooks.text import Message
from federation.web.sent_once import forget_sendings
from players.recognised.acts import sweep
from players.renewals.acts import open_next_season
from ratings.archives.acts.keeping import forget_old_archives
from ratings.following.acts import forget_unconfirmed
from ratings.following.bulletins import issue_bulletin
from ratings.importing.acts.pending import forget_abandoned_imports
from ratings.lists.leaders import find_leaders
from ratings.models import Edition, Period
from ratings.privacy.acts.erasure import purge_erased_bytes
from ratings.privacy.record import refresh_record, write_record
from ratings.release import drafts
from ratings.release.acts import draft_list, period_of, release_list
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify_new_runs
from ratings.release.wrong_clock import releases_by_itself, too_many_due
from ratings.runtime import reminders
from ratings.statistics.monthly import fill_statistics
from tournaments.leagues.acts.cards import count_unanswered_cards


def study_new_lists() -> None:
    """The heavy work that follows a release or a correction."""
    run_once("leaders", find_leaders)
    for rating_list in RatingList.objects.exclude(corrections__pending=True):
        run_once(f"verify {rating_list.pk}", partial(verify_new_runs, rating_list))
    run_once("statistics", fill_statistics)


def do_what_is_due(study: Callable[[], None] = study_new_lists) -> None:
    if not Office.objects.exists():
        return
    start_waiting_jobs()
    run_once("corrections", partial(apply_corrections, SYSTEM))
    for pk in RatingList.objects.values_list("pk", flat=True):
        run_once(f"list {pk}", partial(_monthly_work, pk))
    run_once("match cards", _count_cards)
    run_once("renewal", open_next_season)
    run_once(MAIL_JOB, _mail)
    run_once("followers", _mail_followers)
    study()
    run_once("forms", forget_sendings)
    run_once("imports", forget_abandoned_imports)
    run_once("archives", forget_old_archives)
    run_once("recognised lists", sweep)
    run_once("old jobs", forget_old_jobs)
    run_once("withheld players", refresh_record)
    run_once("erased data", purge_erased_bytes, rest=timedelta(minutes=30))
    run_once("backup", _back_up, rest=timedelta(minutes=30))  # Each try may fill the disk again.


def _monthly_work(pk: int) -> None:
    while (rating_list := RatingList.objects.get(pk=pk)) and (month := rating_list.next_month):
        if today() <= rating_list.rules.closing_day(month) or too_many_due(rating_list):
            return
        period = period_of(rating_list, month)
        if not releases_by_itself(rating_list) or period.on_hold or today() < period.list_date:
            if not period.drafted_at or period.drafted_at > latest_plausible_time():
                computed = draft_list(rating_list)
                summary = drafts.summarise(rating_list, computed, computed.rows())
                Period.objects.filter(pk=period.pk, run=None).update(draft=summary, drafted_at=timezone.now())
            return
        if not _release(rating_list, month):
            return


def _count_cards() -> None:
    """On a clock that may be wrong, the captains have not had their days."""
    if not any(map(too_many_due, RatingList.objects.all())):
        count_unanswered_cards()


def _release(rating_list: RatingList, month: date) -> bool:
    with suppress(ActError):  # The officer has just released or held the list, or it must wait.
        release_list(
            SYSTEM, rating_list, month, unless_held=True, announce=partial(_announce, rating_list, month)
        )
        return True
    return False


def _announce(rating_list: RatingList, month: date, edition: Edition) -> None:
    values = {"list": rating_list, "month": month, "players": edition.ranked}
    subject = Message(_("%(list)s list of %(month)s released"), values)
    body = Message(_("The list is out, with %(players)s active players."), values)
    path = reverse("list", args=[rating_list.code, month])
    mail.write(mail.Letter(User.objects.officers(), subject, body, path), about=subject_of(edition))


def _back_up() -> None:
    if back_up_daily():
        write_record()  # A restore ignores a record of withheld players that is older than the backup.


def _mail() -> None:
    mail.remind(dict(reminders.open_reminders()))
    delivery.send_waiting()
    mail.forget_old()


def _mail_followers() -> None:
    forget_unconfirmed()
    # Lists that come out together share one mail, so wait while another tick is still releasing.
    if not Job.objects.filter(~lease_is_free(), key__startswith="list ").exists():
        issue_bulletin()
    delivery.send_bulk()
