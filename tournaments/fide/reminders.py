"""Mail before each of FIDE's deadlines, and when its list is in."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext_noop as _

from federation.background.mail import Letter
from federation.models import User
from federation.office.current import today
from federation.rulebooks.months import label
from federation.rulebooks.text import Message
from tournaments.events.deadlines import part_due
from tournaments.fide.published import months_to_check
from tournaments.fide.steps import Stage, open_steps
from tournaments.letters import REMINDER_LEAD_TIME, to_organisers

REGISTER = _("%(event)s: register it with FIDE"), _("The event must be registered with FIDE by %(day)s.")
FORWARD = _("%(event)s: forward it to FIDE"), _("The report should reach FIDE by %(day)s.")
AWAITED = (
    _("%(event)s: FIDE needs the report"),
    _("The report should reach FIDE by %(day)s, and the rating officer must approve it first."),
)


def reminders() -> Iterator[tuple[str, Letter]]:
    """Each key includes its deadline, so that a new date gets a new reminder."""
    now, desk = today(), reverse("fide_desk")
    for event, stage, deadlines, report, _forwarding in open_steps():
        for day in (day for day in deadlines if now <= day <= now + REMINDER_LEAD_TIME):
            key = f"fide {stage} {event.pk} {report.part if report else 0} {day}"
            texts = {Stage.TO_REGISTER: REGISTER, Stage.AWAITED: AWAITED}.get(stage, FORWARD)
            subject, body = (Message(text, {"event": event.name, "day": day}) for text in texts)
            yield key, Letter(User.objects.officers(), subject, body, desk, event)
            # Where the office's own deadline is the same day, its reminder is enough.
            is_reminded = event.category_rules.owes_report and day in (event.report_due, part_due(event, now))
            if stage == Stage.AWAITED and not is_reminded and not event.reports.waiting().exists():
                letter = to_organisers(event, *AWAITED, day=day)
                others = [each for each in letter.to if not getattr(each, "is_officer", False)]
                yield f"{key} organisers", letter._replace(to=others)
    for month in months_to_check(unchecked=True):
        subject = Message(_("FIDE's list of %(month)s is loaded"), {"month": month})
        body = Message(_("See whether it has the events that you forwarded."))
        path = reverse("fide_published", args=[month])
        yield f"fide list {label(month)}", Letter(User.objects.officers(), subject, body, path)
