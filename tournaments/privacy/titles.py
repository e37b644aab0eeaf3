"""An event's title is public, and a match is commonly named after its players."""

from itertools import count

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, change, locked, require_officer, revise, subject_of
from federation.models import Mail
from players.models import Player
from players.privacy.mentions import Mentions, replaced
from players.privacy.publication import is_public
from tournaments.events import find_event
from tournaments.models import Event, GrantedException, Report
from tournaments.preview import Preview

LONGEST = 160


def named_in_title(preview: Preview) -> list[Player]:
    """The report's withheld players whom its titles may name."""
    titles = f"{preview.report.name}\n{preview.report.event.festival}"
    hidden = [
        (each.player, each.name)
        for each in preview.participants
        if each.player and not is_public(each.player)
    ]
    return [
        player for player, written in hidden if Mentions([*player.names, written], [player]).are_in(titles)
    ]


@transaction.atomic
def change_title(by: Actor, event: Event, name: str, festival: str) -> None:
    """Also of an event that has been rated. A title that is taken gets a number."""
    require_officer(by)
    revise(event.rating_list)
    event = locked(event)
    if not (name := " ".join(name.split())):
        raise Refusal(_("An event needs a title."))
    if name != event.name:
        name = _free_title(event, name)
        rename_reports(event.reports.filter(name=event.name), name)
        replace_in_copies(event, event.name, name)
    change(by, gettext_noop("Title changed"), event, name=name, festival=festival)


def _free_title(event: Event, name: str) -> str:
    if event.elsewhere or find_event(event.rating_list, name, event.first_day) in (None, event):
        return name
    numbered = (name[: LONGEST - len(f" ({number})")] + f" ({number})" for number in count(2))
    return next(
        each for each in numbered if find_event(event.rating_list, each, event.first_day) in (None, event)
    )


def rename_reports(reports: QuerySet[Report], name: str) -> None:
    """Events of the same days are rated in the order of their names. A released month must keep its order."""
    for report in reports.filter(state=Report.State.APPROVED).exclude(month=None):
        rated = Report.objects.approved().filter(
            event__rating_list=report.event.rating_list_id, month=report.month
        )
        same_days = rated.filter(first_day=report.first_day, last_day=report.last_day)
        for place, row in enumerate(sorted(same_days.values_list("place", "name", "event", "pk")), 1):
            Report.objects.filter(pk=row[-1]).update(place=place)
    reports.update(name=name)


def replace_in_copies(event: Event, old: str, new: str) -> None:
    """Mail and exceptions quote an event's title and notes."""
    for mail in Mail.objects.filter(concerns=subject_of(event)):
        mail.subject, mail.body = replaced(mail.subject, old, new)[:300], replaced(mail.body, old, new)
        Mail.objects.filter(pk=mail.pk).update(subject=mail.subject, body=mail.body)
    for exception in GrantedException.objects.filter(check_name="already_reported"):
        if exception.figures.get("name") == old:
            exception.figures["name"] = new
            exception.save(update_fields=["figures"])
