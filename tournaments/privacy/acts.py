"""Changing a title, and deciding who a line is, so that no withheld or erased player is named."""

from collections.abc import Iterable
from itertools import count

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import (
    ActError,
    Actor,
    audit,
    change,
    lock_and_invalidate,
    locked,
    require_officer,
    subject_of,
)
from federation.models import Mail
from players.models import Player, PrivacyQuestion
from players.privacy.mentions import replace_whole_words
from tournaments.events.acts import find_event, lock_event
from tournaments.models import Event, GrantedException, Participant, Report
from tournaments.privacy.lines import Identity, lines_in_doubt
from tournaments.reports.drafts import refresh_if_open

MAX_TITLE_LENGTH = 160


@transaction.atomic
def change_title(by: Actor, event: Event, name: str, festival: str) -> None:
    """This also works on a rated event. If the title is taken, a number is appended."""
    require_officer(by)
    lock_and_invalidate(event.rating_list)
    event = locked(event)
    if not (name := " ".join(name.split())):
        raise ActError(_("An event needs a title."))
    if name != event.name:
        name = _free_title(event, name)
        rename_reports(event.reports.filter(name=event.name), name)
        replace_in_copies(event, event.name, name)
    change(by, gettext_noop("Title changed"), event, name=name, festival=festival)


def _free_title(event: Event, name: str) -> str:
    if event.elsewhere or find_event(event.rating_list, name, event.first_day) in (None, event):
        return name
    numbered = (name[: MAX_TITLE_LENGTH - len(f" ({number})")] + f" ({number})" for number in count(2))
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
        in_order = sorted(same_days.values_list("place", "name", "event", "pk"))
        for place, (*_sort_key, pk) in enumerate(in_order, 1):
            Report.objects.filter(pk=pk).update(place=place)
    reports.update(name=name)


def replace_in_copies(event: Event, old: str, new: str) -> None:
    """Mail and exceptions quote an event's title and notes, and its reports the names of its teams."""
    for line in Participant.objects.filter(report__event=event, report__from_cards=True):
        if old in line.teams:
            Participant.objects.filter(pk=line.pk).update(teams=[new])
    for mail in Mail.objects.filter(concerns=subject_of(event)):
        mail.subject, mail.body = (
            replace_whole_words(mail.subject, old, new)[:300],
            replace_whole_words(mail.body, old, new),
        )
        Mail.objects.filter(pk=mail.pk).update(subject=mail.subject, body=mail.body)
    for exception in GrantedException.objects.filter(check_name="already_reported"):
        if exception.figures.get("name") == old:
            exception.figures["name"] = new
            exception.save(update_fields=["figures"])


@transaction.atomic
def decide_line(by: Actor, line: Participant, player: Player | None) -> None:
    """Record that the line is `player` or, with None, that it is nobody withheld or erased."""
    require_officer(by)
    lock_and_invalidate(line.report.event.rating_list)
    report = lock_event(by, line.report.event).reports.get(pk=line.report_id)
    is_open = report.state in (Report.State.DRAFT, Report.State.SUBMITTED)
    doubt = next((each for each in lines_in_doubt(report) if each.line == line), None) if is_open else None
    if doubt is None or player not in (None, *doubt.players):
        raise ActError(_("This is no longer waiting for a decision."))
    if player is None:
        Participant.objects.filter(pk=line.pk).update(is_cleared=True)
        audit(by, gettext_noop("Guest's name cleared for publication"), report, number=line.number)
        return
    link_lines(by, [doubt.line], player)
    if player.erased:
        PrivacyQuestion.objects.update_or_create(
            player=player, defaults={"kind": PrivacyQuestion.Kind.ERASE_AGAIN}
        )


def link_lines(by: Actor, lines: Iterable[Participant], player: Player) -> None:
    """Link the lines to the player. Call this with the lists locked.

    In an approved report the line stays a guest, so that no rating changes (S5.1.1).
    """
    for line in lines:
        values = {"player": player, "identity": Identity.OFFICER, "new_member": None}
        Participant.objects.filter(pk=line.pk, player=None).update(**values)
        audit(
            by,
            gettext_noop("Line linked to a withheld player"),
            line.report,
            number=line.number,
            id=player.national_id,
        )
        refresh_if_open(line.report)


def unlink_lines(by: Actor, lines: Iterable[Participant]) -> None:
    for line in lines:
        Participant.objects.filter(pk=line.pk).update(player=None, identity=Identity.GUEST, is_cleared=True)
        audit(by, gettext_noop("Guest's name cleared for publication"), line.report, number=line.number)
