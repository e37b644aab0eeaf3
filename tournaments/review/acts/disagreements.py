"""Approved reports that disagree wait for the officer, who corrects one or leaves both as they are."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from federation.acts import ActError, Actor, lock_lists, require_officer
from federation.web.shown import Seen, Shown, confirm
from federation.web.wording import say
from tournaments.admission import both_sides, corrected_guests, outdated_guests
from tournaments.admission.disagreement import CHECK, Disagreement
from tournaments.leagues import findings as cards
from tournaments.models import GrantedException, Report
from tournaments.review.acts.exceptions import record_exception


def open_disagreements() -> list[Disagreement]:
    found = [*both_sides.disagreements(), *corrected_guests.disagreements(), *outdated_guests.disagreements()]
    found += cards.disagreements()
    left = list(GrantedException.objects.filter(check_name=CHECK)) if found else []
    return [
        each
        for each in found
        if not any(one.event_id == each.report.event_id and one.covers(each.finding, "") for one in left)
    ]


def disagreements_about(reports: Collection[int]) -> list[Disagreement]:
    found = open_disagreements() if reports else []
    return [each for each in found if each.report.pk in reports or each.other.pk in reports]


def disagreements_between(report: Report, other: Report) -> list[Disagreement]:
    return [each for each in open_disagreements() if (each.report, each.other) == (report, other)]


def shown(disagreements: Iterable[Disagreement]) -> Shown:
    return Shown([say(each.message) for each in disagreements])


@transaction.atomic
def leave_as_they_are(by: Actor, report: Report, other: Report, reason: str, seen: Seen = None) -> None:
    """This is an exception like any other: it covers the figures shown, and can be withdrawn."""
    require_officer(by)
    lock_lists()
    found = disagreements_between(report, other)
    confirm(seen, lambda: shown(found))
    if not found:
        raise ActError(_("These reports no longer wait for a decision."))
    for each in found:
        record_exception(by, report.event, each.finding, reason)
