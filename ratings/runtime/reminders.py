"""The reminders that apply today. Each has a key that names what it is about."""

from collections.abc import Iterator
from datetime import date, timedelta

from django.urls import reverse
from django.utils.translation import gettext_noop as _

from federation.background.mail import Letter
from federation.models import RatingList, User
from federation.office.current import today
from federation.rulebooks.months import label
from federation.rulebooks.text import Message
from players.renewals import reminders as renewals
from ratings.models import Period
from ratings.release.acts import disagreeing_reports
from ratings.release.wrong_clock import too_many_due
from tournaments import letters
from tournaments.fide import reminders as fide
from tournaments.leagues import reminders as leagues
from tournaments.models import Report

NOTICE_BEFORE_CLOSING = timedelta(days=3)


def open_reminders() -> Iterator[tuple[str, Letter]]:
    for rating_list in RatingList.objects.all():
        yield from _reports_waiting(rating_list)
        yield from _corrections_unsent(rating_list)
        yield from _many_due(rating_list)
        yield from _reports_disagree(rating_list)
    yield from letters.reminders()
    yield from leagues.reminders()
    yield from fide.reminders()
    yield from renewals.reminders()
    for period in Period.objects.filter(run=None).exclude(drafted_at=None).select_related("rating_list"):
        values = {"list": period.rating_list, "month": period.month, "day": period.list_date}
        subject = Message(_("%(list)s list of %(month)s: the draft is ready"), values)
        text = _(
            "The list's date is %(day)s. Reports in the draft: %(reports)s. Active players: %(ranked)s. "
            "Look at it, and release it or put it on hold."
        )
        counts = {name: (period.draft or {}).get(name) for name in ("reports", "ranked")}
        body = Message(text, values | counts)
        path = reverse("draft", args=[period.rating_list_id])
        yield f"draft {period.pk}", Letter(User.objects.officers(), subject, body, path)


def _many_due(rating_list: RatingList) -> Iterator[tuple[str, Letter]]:
    if (count := too_many_due(rating_list)) and rating_list.next_month:
        values = {"list": rating_list, "count": count, "day": today()}
        subject = Message(_("%(list)s: %(count)s lists are due at once"), values)
        text = _(
            "The office has released none of them. Its clock says that today is %(day)s. If that is wrong, "
            "tell your administrator. If it is right, release the oldest lists yourself."
        )
        letter = Letter(User.objects.officers(), subject, Message(text, values), reverse("desk"))
        yield f"many due {rating_list.pk} {label(rating_list.next_month)}", letter


def _reports_disagree(rating_list: RatingList) -> Iterator[tuple[str, Letter]]:
    """Once after the closing day, and again when the list's date has come."""
    month, rules = rating_list.next_month, rating_list.rules
    if month and today() > rules.closing_day(month) and disagreeing_reports(rating_list):
        stage = "due" if today() >= rules.list_date(month) else "closed"
        values = {"list": rating_list, "month": month, "day": rules.list_date(month)}
        subject = Message(_("%(list)s list of %(month)s: approved reports disagree"), values)
        text = _(
            "The list's date is %(day)s, but it does not come out by itself while its reports disagree. "
            "On the desk, correct one of them, or leave them as they are."
        )
        letter = Letter(User.objects.officers(), subject, Message(text, values), reverse("desk"))
        yield f"disagree {rating_list.pk} {label(month)} {stage}", letter


def _stage(rating_list: RatingList, month: date) -> str | None:
    """Waiting work is mentioned once as the closing day nears, and again on the eve of the list's date."""
    rules = rating_list.rules
    if today() < rules.closing_day(month) - NOTICE_BEFORE_CLOSING:
        return None
    return "eve" if today() >= rules.list_date(month) - timedelta(days=1) else "closing"


def _reports_waiting(rating_list: RatingList) -> Iterator[tuple[str, Letter]]:
    month = rating_list.next_month
    if month is None or not (stage := _stage(rating_list, month)):
        return
    waiting = Report.objects.waiting().filter(event__rating_list=rating_list)
    if any(report.counts_for == month for report in waiting.select_related("event__rating_list")):
        values = {"list": rating_list, "month": month, "day": rating_list.rules.list_date(month)}
        subject = Message(_("%(list)s list of %(month)s: reports are waiting"), values)
        body = Message(
            _("Reports are waiting for you. Approve them before %(day)s to get them on this list."), values
        )
        letter = Letter(User.objects.officers(), subject, body, reverse("admin:index"))
        yield f"waiting {rating_list.pk} {label(month)} {stage}", letter


def _corrections_unsent(rating_list: RatingList) -> Iterator[tuple[str, Letter]]:
    """They do not hold the list, or any arbiter's forgotten draft would."""
    month = rating_list.next_month
    if month is None or not (stage := _stage(rating_list, month)):
        return
    drafts = Report.objects.unfinished_corrections().filter(event__rating_list=rating_list)
    if any((old := draft.approved_version) and old.counts_for <= month for draft in drafts):
        values = {"list": rating_list, "month": month, "day": rating_list.rules.list_date(month)}
        subject = Message(_("%(list)s list of %(month)s: a correction is unfinished"), values)
        text = _(
            "A correction of an approved report was begun, but not sent. Finish it before %(day)s, discard "
            "it, or put the list on hold. Otherwise the list has the version before it."
        )
        path = reverse("draft", args=[rating_list.pk])
        letter = Letter(User.objects.officers(), subject, Message(text, values), path)
        yield f"unfinished {rating_list.pk} {label(month)} {stage}", letter
