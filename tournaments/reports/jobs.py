"""Reading an uploaded file into a draft."""

from django.core.files import File
from django.urls import reverse
from django.utils.translation import gettext_noop

from federation.acts import Actor
from federation.background.kinds import Values, done, long_work
from federation.web.forms import contents
from tournaments.models import Event, Report
from tournaments.readers import MAX_BYTES
from tournaments.reports import acts


@long_work(gettext_noop("Reading the results"))
def upload(
    by: Actor, event: Event, file: "File[bytes]", name: str, covers: str, seen: str, namespace: str
) -> Values:
    return _leads_to(acts.upload_report(by, event, name, contents(file, MAX_BYTES), covers, seen), namespace)


@long_work(gettext_noop("Reading the results"))
def upload_unregistered(by: Actor, file: "File[bytes]", name: str, given: Values, namespace: str) -> Values:
    report = acts.report_unregistered(by, file_name=name, data=contents(file, MAX_BYTES), **given)
    return _leads_to(report, namespace)


def _leads_to(report: Report, namespace: str) -> Values:
    """The namespace keeps an officer inside the admin."""
    return done(reverse("events:report", args=[report.pk], current_app=namespace))
