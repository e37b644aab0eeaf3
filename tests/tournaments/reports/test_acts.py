"""Who may do each act on an event, and in which state."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from federation.acts import SYSTEM, ActError
from federation.models import AuditEntry
from players.models import Club
from tests.cast import GAMES, MARCH, approved, draft, publish, register, submitted
from tournaments.models import Report, Upload
from tournaments.reports.acts import submit_report, upload_report
from tournaments.review.acts.exceptions import grant_exception
from tournaments.review.acts.reports import approve_report, return_report


def states():
    return list(Report.objects.order_by("version").values_list("state", flat=True))


@pytest.mark.parametrize("who", ["arbiter", "secretary", "officer"])
def test_its_club_and_the_officer_may_report_an_event(event, who, request):
    user = request.getfixturevalue(who)
    report = submitted(event, user)
    assert (report.state, report.sent_by, report.sent_on) == ("submitted", user, date(2025, 2, 20))
    assert (AuditEntry.objects.first().act, AuditEntry.objects.first().by) == ("Report sent", user)


@pytest.mark.parametrize("who", ["other_arbiter", "board"])
def test_nobody_else_may_upload_send_or_register_for_the_club(event, who, request):
    user, report = request.getfixturevalue(who), draft(event)
    with pytest.raises(PermissionDenied):
        draft(event, user)
    with pytest.raises(PermissionDenied):
        submit_report(user, report)
    with pytest.raises(PermissionDenied):
        register(user, name="Other Open", club=Club.objects.get(name="North Tower"))
    assert states() == ["draft"]


@pytest.mark.parametrize("who", ["arbiter", "board"])
def test_only_the_officer_decides(event, who, request):
    user, report = request.getfixturevalue(who), submitted(event)
    with pytest.raises(PermissionDenied):
        approve_report(user, report)
    with pytest.raises(PermissionDenied):
        return_report(user, report, "Round 2")
    with pytest.raises(PermissionDenied):
        grant_exception(user, event, "minutes", "Tradition")
    assert states() == ["submitted"]


def test_an_event_is_registered_once(event):
    with pytest.raises(ActError, match="already registered"):
        register(name="WINTER OPEN")


def test_a_refused_file_stores_nothing_and_keeps_the_draft(event):
    draft(event)
    with pytest.raises(ActError, match="not a tournament report"):
        upload_report(SYSTEM, event, "notes.txt", b"Dear officer")
    assert (states(), Upload.objects.count()) == (["draft"], 1)


def test_unfinished_games_cannot_be_sent(event):
    with pytest.raises(ActError, match="no result yet"):
        submitted(event, games=[*GAMES[:-1], (3, 3, 4, "*")])
    assert states() == ["draft"]


def test_only_a_waiting_report_can_be_approved(event):
    first, second, third = submitted(event), approved(event), draft(event)
    for report, cause in [(first, "replaced"), (second, "not waiting"), (third, "not waiting")]:
        with pytest.raises(ActError, match=cause):
            approve_report(SYSTEM, report)
    assert states() == ["replaced", "approved", "draft"]


def test_a_returned_report_needs_a_note_and_is_corrected_as_a_new_version(event, officer, clock):
    report = submitted(event)
    with pytest.raises(ActError, match="what to correct"):
        return_report(officer, report, " ")
    return_report(officer, report, "Round 2")
    clock(date(2025, 3, 3))  # Past the ten days, but the first version was in time.
    approved(event)
    assert states() == ["replaced", "approved"]


def test_only_a_correction_replaces_a_rated_report(event, arbiter, clock):
    approved(event, arbiter)
    clock(date(2025, 3, 6))
    publish(MARCH)
    with pytest.raises(ActError, match="Only a correction"):
        approved(event, arbiter)
