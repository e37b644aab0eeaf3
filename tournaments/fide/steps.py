"""How far an event has come at FIDE. An event in parts has a step for each."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from federation.office.current import today
from tournaments.fide.findings import registration_due
from tournaments.fide.rules import deadlines_of_next_report, deadlines_to_forward
from tournaments.models import Event, Forwarding, Report

State = Report.State


class Stage(models.TextChoices):
    TO_REGISTER = "to_register", _("To be registered")
    AWAITED = "awaited", _("To be forwarded, once its report is approved")
    TO_FORWARD = "to_forward", _("To be forwarded")
    CORRECTED = "corrected", _("Corrected since it was forwarded")
    SENT_BACK = "sent_back", _("Sent back")
    FORWARDED = "forwarded", _("Forwarded")
    ACCEPTED = "accepted", _("Accepted")
    WITHDRAWN = "withdrawn", _("Withdrawn since it was forwarded")
    CALLED_OFF = "called_off", _("Cancelled or refused since it was registered")


TO_SEND = (Stage.TO_FORWARD, Stage.CORRECTED, Stage.SENT_BACK)


class Step(NamedTuple):
    event: Event
    stage: Stage
    deadlines: tuple[date, ...] = ()  # the day by which it should be done, then any last chance
    report: Report | None = None
    forwarding: Forwarding | None = None

    @property
    def due(self) -> date | None:
        return min(self.deadlines, default=None)

    @property
    def is_late(self) -> bool:
        return self.due is not None and self.due < today()

    @property
    def last_chance(self) -> date | None:
        return self.deadlines[-1] if self.is_late and len(self.deadlines) > 1 else None

    @property
    def is_to_send(self) -> bool:
        return self.stage in TO_SEND

    @property
    def is_for_officer(self) -> bool:
        return self.stage not in (Stage.AWAITED, Stage.FORWARDED, Stage.ACCEPTED)


def steps_of(event: Event) -> Iterator[Step]:
    """An event elsewhere has none, since its organiser's federation reports it. Nor has history."""
    reports = sorted(event.reports.all(), key=lambda report: report.part) if event.pk else []
    if not event.fide_rated or event.elsewhere or any(each.state == State.HISTORY for each in reports):
        return
    if event.state != Event.State.REGISTERED or not (reports or event.category_rules.owes_report):
        yield from [Step(event, Stage.CALLED_OFF)] if event.fide_code else []
        return
    sent = sorted((each for report in reports for each in report.forwardings.all()), key=lambda row: row.pk)
    latest = {each.report.part: each for each in sent}
    standing = {each.report.part: each for each in sent if each.state != Forwarding.State.SENT_BACK}
    standing = {part: each for part, each in standing.items() if each.state in Forwarding.AT_FIDE}
    is_withdrawn = any(each.state == State.WITHDRAWN for each in reports)
    approved = [
        each for each in reports if each.state == State.APPROVED and each.scope != each.Scope.ACTIVITY
    ]
    if is_withdrawn and not approved and not sent:
        yield from [Step(event, Stage.CALLED_OFF)] if event.fide_code else []
        return
    if not event.fide_code and not sent:
        yield Step(event, Stage.TO_REGISTER, (registration_due(event),))
    for report in approved:
        yield _step_of_report(report, latest.get(report.part), standing.pop(report.part, None))
    for forwarding in standing.values():
        yield Step(event, Stage.WITHDRAWN, (), forwarding.report, forwarding)
    if not is_withdrawn and not any(report.ends_event for report in approved):
        reported_to = max((report.last_day for report in approved), default=date.min)
        yield Step(event, Stage.AWAITED, tuple(deadlines_of_next_report(event, reported_to)))


def _step_of_report(report: Report, latest: Forwarding | None, standing: Forwarding | None) -> Step:
    """No deadline applies to the correction of a report that FIDE has."""
    deadlines = () if standing else tuple(deadlines_to_forward(report))
    if latest and latest.state == Forwarding.State.SENT_BACK:
        stage = Stage.SENT_BACK
    elif standing:
        stage = Stage(standing.state) if standing.report_id == report.pk else Stage.CORRECTED
    else:
        stage = Stage.TO_FORWARD
    return Step(report.event, stage, deadlines, report, latest)


def open_events() -> QuerySet[Event]:
    """The events that may have a step for the officer, or still owe a report. These stay few."""
    reports = Report.objects.filter(event=OuterRef("pk"))
    decided = reports.filter(ends_event=True, state__in=[*Report.PUBLISHED, State.WITHDRAWN])
    is_sent = Forwarding.objects.filter(report=OuterRef("pk"), state__in=Forwarding.AT_FIDE)
    unsent = reports.approved().exclude(scope=Report.Scope.ACTIVITY).filter(~Exists(is_sent))
    is_open = ~Exists(decided) | Exists(unsent) | Exists(reports.filter(state=State.WITHDRAWN))
    events = Event.objects.filter(is_open, fide_rated=True, elsewhere=False)
    return events.filter(Q(state=Event.State.REGISTERED) | ~Q(fide_code=""))


def open_steps() -> list[Step]:
    """By deadline, after those that have none."""
    events = open_events().prefetch_related("rating_list", "reports__forwardings").order_by("first_day", "pk")
    steps = (step for event in events for step in steps_of(event))
    unanswered = (step for step in steps if step.stage not in (Stage.FORWARDED, Stage.ACCEPTED))
    return sorted(unanswered, key=lambda step: step.due or date.min)


def _later() -> QuerySet[Forwarding]:
    return Forwarding.objects.filter(
        report__event=OuterRef("report__event"), report__part=OuterRef("report__part"), pk__gt=OuterRef("pk")
    )


def latest_forwardings() -> QuerySet[Forwarding]:
    return Forwarding.objects.filter(~Exists(_later())).select_related("report__event")


def at_fide() -> QuerySet[Forwarding]:
    """For each event or part, the version that FIDE has."""
    replaced = Exists(_later().exclude(state=Forwarding.State.SENT_BACK))
    return Forwarding.objects.filter(~replaced, state__in=Forwarding.AT_FIDE).select_related("report__event")
