"""Days typed by hand, against the file and the registration."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from tests import cast
from tests.pages import shown_text
from tests.tournaments.admission.findings import findings, said
from tournaments.models import Event
from tournaments.reports.acts import declare_played, submit_report, upload_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import is_clean

FIRST, LAST = cast.EVENT["first_day"], cast.EVENT["last_day"]


@pytest.fixture
def event(event):
    Event.objects.update(entry_list_on=event.registered_on)
    return event


def typed(report, first_day, last_day=LAST):
    declare_played(SYSTEM, report, first_day=first_day, last_day=last_day)
    report.refresh_from_db()
    return report


def test_the_desk_says_that_a_typed_day_changes_the_start_list(event, client, officer):
    report = typed(cast.draft(event), date(2025, 2, 4))
    submit_report(SYSTEM, report)
    client.force_login(officer)
    assert (
        "The days were typed by hand as 4 February 2025 to 16 February 2025, in place of 14 February 2025 to "
        "16 February 2025. So the start ratings come from the list of January 2025, not that of "
        "February 2025."
    ) in shown_text(client.get(reverse("desk")))
    page = shown_text(client.get(reverse("desk-events:report", args=[report.pk])))
    assert ("The file disagrees" in page, "now differs from the registration" in page) == (False, True)


def test_a_typed_last_day_names_the_list_that_rates_the_event(event, clock):
    clock(date(2025, 3, 3))
    text = said(typed(cast.draft(event), FIRST, date(2025, 3, 1)), "typed_days")[1]
    assert text.endswith("So the games count for the list of April 2025, not that of March 2025.")


def test_a_typed_day_is_not_clean_until_it_is_put_back(event):
    report = typed(cast.draft(event), date(2025, 2, 13))
    assert not is_clean(Preview(report))
    assert is_clean(Preview(typed(report, FIRST)))


@pytest.mark.parametrize(("day", "checks"), [(13, set()), (4, {"typed_days"})])
def test_the_registered_day_may_overrule_the_file_within_one_list(event, day, checks):
    assert set(findings(typed(cast.draft(event, first_day=date(2025, 2, day)), FIRST))) == checks


def test_typing_does_not_silence_a_file_that_disagrees_with_the_registration(event, client, officer):
    report = typed(typed(cast.draft(event, first_day=date(2025, 2, 4)), FIRST), date(2025, 2, 4))
    assert set(findings(report)) == {"other_days"}
    client.force_login(officer)
    assert "The file disagrees" in shown_text(client.get(reverse("desk-events:report", args=[report.pk])))


@pytest.mark.parametrize(
    ("rulebook", "day", "warns"),
    [
        ("fide-2024", FIRST, False),
        ("fide-2024", date(2025, 1, 20), True),
        ("fsaa", date(2025, 1, 20), False),
        ("fsaa", FIRST, True),
    ],
)
def test_a_parts_typed_first_day_may_change_the_start_list(office, day, warns):
    league = cast.register(first_day=date(2025, 1, 18), last_day=date(2025, 3, 30), rounds=6)
    data = cast.results(round_days=[FIRST, date(2025, 2, 15), LAST])
    report = typed(upload_report(SYSTEM, league, "league.trf", data, "part"), day)
    assert ("typed_days" in findings(report)) == warns
    assert not warns or "So the start ratings come from" in said(report, "typed_days")[1]
