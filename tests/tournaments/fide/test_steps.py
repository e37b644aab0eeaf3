"""An event's way from its mark to FIDE's answer, under a rulebook that knows nothing of FIDE."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.background import mail
from federation.models import Mail
from federation.rulebooks.clock.controls import Clock
from federation.rulebooks.fide_rules import fide_rulebook
from ratings.corrections.acts.corrections import withdraw_event
from ratings.runtime.reminders import open_reminders
from tests import cast
from tests.cast import APRIL, FEBRUARY, MARCH
from tests.pages import OpenForm, notices, shown_text
from tests.tournaments.fide import fide
from tests.tournaments.fide.fide import forwarded, marked, registered, stages
from tournaments.events.acts import cancel_event, set_schedule
from tournaments.events.entry_list import set_entry_list
from tournaments.fide import findings
from tournaments.fide.acts.events import (
    mark_as_fide_rated,
    mark_forwarded,
    record_answer,
    record_registration,
    undo_forwarding,
)
from tournaments.fide.rules import deadlines_of_next_report
from tournaments.fide.steps import at_fide, open_steps
from tournaments.models import Event, Forwarding
from tournaments.reports.preview import Preview

pytestmark = pytest.mark.usefixtures("office")
REGISTER_BY, FORWARD_BY = date(2025, 2, 11), date(2025, 2, 26)
OTHER_RESULT = [(1, 1, 4, "0-1"), *cast.GAMES[1:]]


def on_the_desk():
    return [step.stage.value for step in open_steps()]


def warnings(verdicts):
    return {each.finding.check: str(each.finding.message) for each in verdicts if each.outcome == "warning"}


@pytest.mark.parametrize(
    ("clock", "day", "code"),
    [
        ("5400+30", date(2024, 2, 29), "fide-2014"),
        ("3600", date(2024, 3, 1), "fide-2024"),
        ("2700+14", date(2025, 1, 1), "fide-rapid"),
        ("601", date(2025, 1, 1), "fide-rapid"),
        ("600", date(2025, 1, 1), "fide-blitz"),
    ],
)
def test_fides_rulebook_goes_by_the_date_and_the_clock(clock, day, code):
    assert fide_rulebook(Clock.from_code(clock), day).code == code


def test_the_officer_follows_an_event_through_on_the_pages(client, officer, arbiter):
    event = cast.register(arbiter)
    client.force_login(officer)
    assert "FIDE desk" not in shown_text(client.get("/admin/"))
    client.force_login(arbiter)
    OpenForm(client, reverse("events:fide_rated", args=[event.pk])).send()
    assert stages(event) == [("to_register", REGISTER_BY), ("awaited", FORWARD_BY)]
    client.force_login(officer)
    assert client.get("/admin/").context["main_step"] is None  # The first steps come first in a new office.
    assert "To be registered" in shown_text(client.get("/admin/"))
    OpenForm(client, reverse("fide_registration", args=[event.pk])).send(fide_code="345678", city="Oberfirn")
    report = cast.approved(event)
    assert stages(event) == [("to_forward", FORWARD_BY)]
    OpenForm(client, reverse("desk-events:for_fide", args=[report.pk])).send()
    assert stages(event) == [("forwarded", None)] and on_the_desk() == []
    forwarding = Forwarding.objects.get()
    assert forwarding.month == MARCH
    answer = reverse("fide_answer", args=[forwarding.pk])
    page = OpenForm(client, answer).send(state="sent_back", reason="An id is <wrong>", follow=True)
    assert "An id is &lt;wrong&gt;" in page.text and on_the_desk() == ["sent_back"]
    OpenForm(client, reverse("desk-events:for_fide", args=[report.pk])).send()
    assert "no longer the report's last" in " ".join(notices(OpenForm(client, answer).send(state="accepted")))
    OpenForm(client, reverse("fide_answer", args=[Forwarding.objects.last().pk])).send(state="accepted")
    assert stages(event) == [("accepted", None)] and on_the_desk() == []
    assert "345678" in client.get(f"/events/{event.pk}/").text


@pytest.mark.parametrize(
    ("rulebook", "is_marked"), [("fsaa", False), ("fide-2024", False), ("fide-2014", True)]
)
def test_the_mark_is_set_beforehand_where_the_rulebook_forwards_every_event(client, arbiter, is_marked):
    client.force_login(arbiter)
    assert client.get("/my-events/register/").context["form"]["fide_rated"].initial == is_marked
    assert cast.register().fide_rated == is_marked
    assert not cast.register(name="From an archive", registered_on=None).fide_rated


def test_fides_findings_use_fides_ratings_and_block_nothing(client, arbiter):
    fide.load(FEBRUARY, now={9001: (2400, 0)})
    event = marked(arbiter, clock="5400")  # The office has Aster at 2000.
    record_registration(SYSTEM, event, "345678", date(2025, 2, 13))
    report = cast.draft(Event.objects.get(pk=event.pk), ids=(1, 2, 3, 8), clock="90 min")
    found = warnings(findings.judge_report(arbiter, Preview(report)))
    assert found["games_left_out"].startswith("Games that will not be rated: 3.")
    assert found.keys() == {"games_left_out", "registered", "fide_ids"} and "Hazel, Hugo" in found["fide_ids"]
    client.force_login(arbiter)
    page = client.get(reverse("events:report", args=[report.pk]))
    assert "FIDE may refuse to rate the event." in page.text and "exception" not in shown_text(page)
    assert cast.approved(event, ids=(1, 2, 3, 8), clock="90 min").state == "approved"


def test_a_top_player_on_the_entry_list_makes_the_notice_longer(arbiter):
    fide.load(FEBRUARY, now={9001: (2510, 0)})
    set_entry_list(arbiter, event := marked(arbiter), "1\n2")
    assert stages(event)[0] == ("to_register", date(2025, 1, 15))


def test_a_correction_must_be_forwarded_again_into_the_same_list(clock):
    first = forwarded()
    clock(date(2025, 3, 2))
    second = cast.approved(first.report.event, games=OTHER_RESULT)
    assert on_the_desk() == ["corrected"]
    with pytest.raises(ActError, match="no longer approved"):
        mark_forwarded(SYSTEM, first.report)
    assert mark_forwarded(SYSTEM, second).month == MARCH and on_the_desk() == []
    with pytest.raises(ActError, match="FIDE has it"):
        mark_forwarded(SYSTEM, second)


def test_a_late_report_goes_into_fides_next_list_and_the_mark_can_be_undone(clock):
    report = cast.approved(registered())
    clock(date(2025, 2, 27))
    [step] = open_steps()
    assert (step.is_late, step.last_chance) == (True, date(2025, 4, 28))
    forwarding = mark_forwarded(SYSTEM, report)
    assert forwarding.month == APRIL
    undo_forwarding(SYSTEM, forwarding)
    assert mark_forwarded(SYSTEM, report, date(2025, 2, 26)).month == MARCH


def test_a_withdrawn_event_stays_on_the_desk_until_fide_is_told():
    forwarding = forwarded()
    withdraw_event(SYSTEM, forwarding.report.event, "Never played")
    assert on_the_desk() == ["withdrawn"]
    with pytest.raises(ActError, match="must take that back first"):
        mark_as_fide_rated(SYSTEM, forwarding.report.event, False)
    record_answer(SYSTEM, forwarding, "taken_back", MARCH)
    assert on_the_desk() == []


def test_a_cancelled_event_is_on_the_desk_only_if_fide_knows_of_it(arbiter):
    cancel_event(arbiter, marked(arbiter, name="Never registered"))
    cancel_event(arbiter, event := registered(arbiter))
    assert on_the_desk() == ["called_off"]
    with pytest.raises(ActError, match="ask the rating officer"):
        mark_as_fide_rated(arbiter, event, False)
    mark_as_fide_rated(SYSTEM, event, False)
    assert on_the_desk() == []


def test_another_clubs_arbiter_cannot_set_the_mark_and_no_code_serves_twice(event, other_arbiter):
    with pytest.raises(PermissionDenied):
        mark_as_fide_rated(other_arbiter, event, True)
    registered(name="First")
    with pytest.raises(ActError, match="“First” has this code already"):
        registered(name="Second")


def test_a_reminder_comes_before_each_deadline(officer, arbiter, clock):
    def mailed_on(day):
        clock(day)
        Mail.objects.update(sent_at="2025-01-01T00:00Z")
        mail.remind(dict(open_reminders()))
        new = Mail.objects.filter(sent_at=None, reminder__startswith="fide")
        return sorted(
            (to.partition("@")[0], text.partition(": ")[2]) for to, text in new.values_list("to", "subject")
        )

    event = marked(arbiter)
    assert mailed_on(date(2025, 2, 7)) == []
    assert mailed_on(date(2025, 2, 8)) == [("olga", "register it with FIDE")]
    assert mailed_on(date(2025, 2, 9)) == []
    assert mailed_on(date(2025, 2, 23)) == [("olga", "FIDE needs the report")]
    assert Mail.objects.filter(to=arbiter.email, subject__endswith="report due").count() == 1
    cast.approved(event)
    assert mailed_on(date(2025, 2, 24)) == [("olga", "forward it to FIDE")]
    assert mailed_on(date(2025, 4, 25)) == [("olga", "forward it to FIDE")]  # The third list closes.


def test_a_correction_that_is_sent_back_leaves_the_first_version_at_fide(clock):
    first = forwarded()
    clock(date(2025, 3, 2))
    second = mark_forwarded(SYSTEM, cast.approved(event := first.report.event, games=OTHER_RESULT))
    record_answer(SYSTEM, second, "sent_back", MARCH, "No")
    assert stages(event) == [("sent_back", None)] and list(at_fide()) == [first]
    with pytest.raises(ActError, match="must take that back first"):
        mark_as_fide_rated(SYSTEM, event, False)
    assert mark_forwarded(SYSTEM, second.report).month == MARCH


def test_a_long_event_owes_fide_a_part_each_month(clock):
    event = registered(last_day=date(2025, 6, 14), kind="team")
    assert stages(event) == [("awaited", FORWARD_BY)]
    clock(date(2025, 4, 10))
    assert stages(event) == [("awaited", date(2025, 4, 28))]
    assert deadlines_of_next_report(event, date(2025, 4, 5))[0] == date(2025, 5, 29)
    set_schedule(SYSTEM, event, {1: date(2025, 2, 14), 2: date(2025, 3, 15), 3: date(2025, 6, 14)})
    event.refresh_from_db()
    owed = [deadlines_of_next_report(event, event.schedule[number])[0] for number in (1, 2)]
    assert owed == [date(2025, 3, 29), date(2025, 6, 28)]
