"""The reports and events that a list would come out without, and why."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from federation.database.bulk import among
from federation.office.current import today
from federation.web.wording import day_in_words
from ratings.models import Period
from tournaments.history.past import is_left_to_history
from tournaments.models import Event, Refused, Report

State = Report.State


class LeftOut(NamedTuple):
    event: Event
    report: Report | None
    why: str
    belongs: bool = True  # It ended in time for this list.

    @property
    def name(self) -> str:
        return report_in_words(self.report) if self.report else self.event.name


def report_in_words(report: Report) -> str:
    whole, part = _("%(name)s, version %(version)s"), _("%(name)s, part %(part)s, version %(version)s")
    return (part if report.part else whole) % vars(report)


def left_out(period: Period, included: Collection[int]) -> list[LeftOut]:
    """Those that ended in time for this list come first. `included` has the keys of its reports."""
    found = [
        *_sent(period, included),
        *_unsent_corrections(period, included),
        *_not_sent(period),
        *_under_appeal(period),
    ]
    return sorted(found, key=lambda each: not each.belongs)


def _ended_in_time(period: Period, event: Event, of: Event | Report) -> bool:
    official = event.category_rules.official
    return of.last_day <= period.rating_list.rules.closing_day(period.month, official=official)


def _sent(period: Period, included: Collection[int]) -> Iterator[LeftOut]:
    reports = Report.objects.filter(
        event__rating_list=period.rating_list,
        event__state=Event.State.REGISTERED,
        state__in=[State.SUBMITTED, State.RETURNED, State.APPROVED],
        month=None,
    ).exclude(among("pk", included))
    for report in reports.prefetch_related("event__rating_list").order_by("last_day", "pk"):
        belongs = _ended_in_time(period, report.event, report)
        yield LeftOut(
            report.event, report, _why(report) if belongs else _("ends after the closing day"), belongs
        )


def _why(report: Report) -> str:
    if report.state == State.APPROVED:
        return _("approved since this draft was computed")
    why = _("waiting for approval") if report.state == State.SUBMITTED else _("returned to the arbiter")
    return _as_correction(why) if report.approved_version else why


def _as_correction(why: str) -> str:
    told = _("This is a correction. Until it is approved, the list has the version before it.")
    return f"{why}. {told}"


def _unsent_corrections(period: Period, included: Collection[int]) -> Iterator[LeftOut]:
    """A released report counts too: this list starts from the ratings that it gave."""
    drafts = Report.objects.unfinished_corrections().filter(event__rating_list=period.rating_list)
    for draft in drafts.prefetch_related("event__rating_list"):
        if (approved := draft.approved_version) and (approved.month or approved.pk in included):
            yield LeftOut(draft.event, draft, _as_correction(_("begun, but not sent")))


def _not_sent(period: Period) -> Iterator[LeftOut]:
    closing_day = period.rating_list.rules.closing_day(period.month, official=True)
    returned = Report.objects.filter(state=State.RETURNED, ends_event=True).values("event")
    events = Event.objects.unreported().filter(
        ~Q(pk__in=returned), rating_list=period.rating_list, last_day__lte=closing_day
    )
    for event in events.prefetch_related("rating_list").order_by("last_day", "pk"):
        if (
            event.category_rules.owes_report
            and not is_left_to_history(event)
            and _ended_in_time(period, event, event)
        ):
            due = event.report_due
            text = (
                _("overdue: the report was due by %(day)s")
                if due < today()
                else _("no report sent yet: it is due by %(day)s")
            )
            yield LeftOut(event, None, text % {"day": day_in_words(due)})


def _under_appeal(period: Period) -> Iterator[LeftOut]:
    appeals = Refused.objects.under_appeal().filter(event__rating_list=period.rating_list)
    for refused in appeals.prefetch_related("event__rating_list").order_by("pk"):
        if _ended_in_time(period, refused.event, refused.event):
            yield LeftOut(refused.event, None, _("refused, and the appeal is with the board"))
