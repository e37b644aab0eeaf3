from datetime import date

from federation.acts import SYSTEM
from ratings.importing.acts.opening import import_register
from ratings.release.verify import verify
from tests.cast import APRIL, FEBRUARY, MARCH, REGISTER, approved, publish, ratings, standard
from tests.pages import buttons, shown_text
from tests.tournaments.history.past_events import history, states
from tournaments.history.acts import rate_after_all
from tournaments.review.acts.exceptions import grant_exception
from tournaments.review.acts.reports import approve_report


def move_opening(month):
    return "\n".join(import_register(SYSTEM, standard(), month, REGISTER.encode(), replace=True).lines)


def test_an_approved_event_that_the_new_opening_list_counts_is_not_rated_twice(event, clock):
    approved(event)
    told = move_opening(MARCH)
    assert "closed: 1. This list counts them already" in told and "will rate them" not in told
    assert states(event) == ["history"]
    clock(date(2025, 4, 5))
    assert ratings(publish(APRIL)[-1])[4] == 1600
    assert verify(standard()) == []


def test_history_that_the_new_opening_list_lacks_waits_for_approval(officer, client):
    report = history()
    assert "closed: 1. This list does not count them" in move_opening(date(2024, 10, 1))
    client.force_login(officer)
    assert buttons(client.get("/admin/"), "primary")[0] == "Review the report"
    assert "Sent on ," not in shown_text(client.get("/admin/"))
    approve_report(SYSTEM, report)
    assert ratings(publish(date(2024, 12, 1))[-1])[4] == 1612


def test_history_gives_way_to_its_waiting_version(office):
    rate_after_all(SYSTEM, report := history(), "Lost")
    move_opening(date(2024, 10, 1))
    assert states(report.event) == ["replaced", "submitted"]


def test_the_officers_decision_to_rate_one_event_outlasts_the_move(office):
    waiting = rate_after_all(SYSTEM, history(), "Lost")
    grant_exception(SYSTEM, waiting.event, "before_earliest_list", "Lost", report=waiting)
    approve_report(SYSTEM, waiting)
    assert "closed: 1. The next list will rate them" in move_opening(FEBRUARY)
    assert states(waiting.event) == ["replaced", "approved"]
