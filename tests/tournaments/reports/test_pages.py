"""The arbiter's and the officer's pages, from the registration to the board's decision."""

import re
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from federation.models import Mail
from tests.cast import GAMES, MARCH, approved, draft, publish, ratings, register, results, submitted
from tests.pages import OpenForm, shown_text, table_row, texts_of
from tournaments import readers
from tournaments.fide.report_file import ReportFile
from tournaments.models import Event, Refused, Report
from tournaments.review.acts.refusals import refuse_event
from tournaments.review.acts.reports import return_report

FORM = {
    "name": "Spring Open 2025",
    "first_day": "2025-03-14",
    "last_day": "2025-03-16",
    "kind": "swiss",
    "rounds": 3,
    "clock": "90+30",
    "category": "ordinary",
}


@pytest.fixture
def visit(client):
    def visit(user, path, data=None):
        client.force_login(user)
        page = client.get(path) if data is None else client.post(path, data, follow=True)
        assert page.status_code == 200
        return " ".join(page.content.decode().split())

    return visit


@pytest.fixture
def press(client):
    """A button of a report's page, with all that the page carries for it."""

    def press(user, report, button, **typed):
        client.force_login(user)
        page = f"/{'admin/events' if user.is_officer else 'my-events'}/reports/{report.pk}/"
        return OpenForm(client, page, f"{page}{button}/").send(follow=True, **typed).text

    return press


def test_an_event_is_checked_registered_planned_changed_copied_and_cancelled(visit, arbiter):
    checked = visit(arbiter, "/my-events/register/", FORM | {"check": ""})
    assert "Checked, but not registered yet" in checked
    assert "The report is due by 26 March 2025." in checked
    assert not Event.objects.exists()
    visit(arbiter, "/my-events/register/", FORM)
    pk = Event.objects.get().pk
    path = f"/my-events/{pk}/"
    refused = visit(arbiter, path + "schedule/", {"1": "2025-03-13"})
    assert "These rounds lie outside the event&#x27;s days: 1." in refused
    visit(arbiter, path + "schedule/", {"1": "2025-03-14", "3": "2025-03-16"})
    visit(arbiter, path + "entry-list/", {"text": "1\nBirch, Bruno\nRossi, Mario 1840"})
    visit(arbiter, path + "change/", FORM | {"first_day": "2025-03-15"})
    event = Event.objects.get()
    assert event.schedule == {3: date(2025, 3, 16)}
    assert [(bool(each.player), each.rating) for each in event.entrants.all()] == [
        (True, None),
        (True, None),
        (False, 1840),
    ]
    assert 'value="Spring Open 2026"' in visit(arbiter, f"/my-events/register/?copy={pk}")
    assert 'name="festival" value="Spring Open 2025"' in visit(arbiter, f"/my-events/register/?section={pk}")
    visit(arbiter, path + "cancel/", {})
    assert Event.objects.get().state == "cancelled"


def test_an_arbiter_cannot_make_a_mandatory_event_optional_once_it_has_begun(visit, arbiter):
    event = register(arbiter, category="federation")
    refusal = "Once the event has begun, only the rating officer can change whether it must be rated."
    assert refusal in visit(arbiter, f"/my-events/{event.pk}/change/", FORM)
    assert Event.objects.get().category == "federation"


def test_another_clubs_arbiter_reaches_nothing(client, event, arbiter, other_arbiter):
    report = approved(event)
    client.force_login(other_arbiter)
    of_event = ("", "change/", "schedule/", "entry-list/", "cancel/", "appeal/", "upload/")
    of_report = ("", "trf/", "players/", "particulars/", "winners/", "send/", "original/")
    paths = [f"{event.pk}/{page}" for page in of_event] + [
        f"reports/{report.pk}/{page}" for page in of_report
    ]
    paths += [f"register/?{how}={event.pk}" for how in ("copy", "section")]
    roots = ("/my-events/", "/admin/events/")
    assert {client.post(root + path).status_code for root in roots for path in paths} == {403}
    assert "Winter Open" not in shown_text(client.get("/my-events/"))
    client.force_login(arbiter)
    assert "Winter Open" in client.get("/my-events/").text


def test_the_checks_go_by_the_file_where_it_disagrees(client, event, arbiter):
    report = draft(event, clock="15 min + 10 sec")
    client.force_login(arbiter)
    page = client.get(f"/my-events/reports/{report.pk}/")
    registered, played = "90 min for the game, plus 30 s a move", "15 min for the game, plus 10 s a move"
    assert table_row(page, "Time control") == f"Time control {registered} {played} {played}"
    [failed] = re.findall(r'<li class="failed">(.*?)</li>', page.text, re.S)
    assert ("25 minutes" in failed, "S1.5" in failed) == (True, True)


def test_an_unknown_player_is_shown_as_the_file_has_them(visit, event, arbiter):
    report = draft(event, ids=(1, 2, 3, ("Quince, Quirin", 777, 1600, "1983")))
    assert "rating 1600, born 1983, id 777" in visit(arbiter, f"/my-events/reports/{report.pk}/players/")


def test_an_unregistered_event_is_reported_in_one_step_and_needs_exceptions(
    visit, press, client, arbiter, officer, event
):
    file = SimpleUploadedFile("a.trf", results(name="Snow Cup"))
    visit(arbiter, "/my-events/unregistered/", {"file": file, "rating_list": event.rating_list_id})
    report = Report.objects.get(name="Snow Cup")
    press(arbiter, report, "send")
    for check in ("registered", "entry_list"):
        assert "/approve/" not in visit(officer, f"/admin/events/reports/{report.pk}/")
        OpenForm(client, f"/admin/events/{report.event_id}/exception/{check}/").send(reason="A new club")
    press(officer, report, "approve")
    assert Report.objects.get().state == "approved"


def test_a_paper_report_goes_by_its_arrival_and_a_corrected_one_shows_both_days(
    visit, press, event, officer, clock
):
    clock(date(2025, 3, 2))
    first = draft(event)
    press(officer, first, "send", arrived_on="2025-02-26")
    return_report(officer, first, "Round 1")
    second = submitted(event, games=[(1, 1, 4, "0-1"), *GAMES[1:]])
    page = visit(officer, f"/admin/events/reports/{second.pk}/")
    assert (page.count("<del "), page.count("<ins "), '<li class="failed">' in page) == (1, 1, False)
    assert "First sent</dt><dd>26 February 2025" in page
    assert "since been replaced" in visit(officer, f"/admin/events/reports/{first.pk}/approve/", {})


def test_a_game_left_out_counts_for_nobody(visit, press, event, officer, clock):
    report = submitted(event)
    game = report.games.get(round=2, white=4)
    visit(officer, f"/admin/events/reports/{report.pk}/games/", {"left_out": [game.pk], "reason": "A fire"})
    press(officer, report, "approve")
    clock(date(2025, 3, 5))
    rated = ratings(publish(MARCH)[-1])
    assert (rated[2], rated[4]) == (1906, 1602)  # 15 x (0.24 + 0.14) and 30 x (0.14 - 0.08)
    read = readers.read_report(ReportFile(officer, report).as_bytes(), "cp1252")
    assert [game.result for game in read.games if (game.round, game.white) == (2, 4)] == ["D-D"]


def test_the_clean_trf_reads_back_to_the_same_games(client, event, arbiter):
    report = approved(event)
    client.force_login(arbiter)
    read = readers.read_report(client.get(f"/my-events/reports/{report.pk}/trf/").content, "cp1252")
    assert sorted(tuple(game)[:4] for game in read.games) == sorted(GAMES)


@pytest.mark.parametrize(("day", "appealed_on"), [(27, date(2025, 2, 27)), (28, None)])
def test_an_appeal_is_in_time_on_the_seventh_day(visit, event, arbiter, officer, clock, day, appealed_on):
    visit(officer, f"/admin/events/{event.pk}/refuse/", {"reason": "No arbiter"})
    clock(date(2025, 2, day))
    assert ("You can appeal" in visit(arbiter, "/my-events/")) == bool(appealed_on)
    visit(arbiter, f"/my-events/{event.pk}/appeal/", {"text": "I was there"})
    assert Refused.objects.get().appealed_on == appealed_on


def test_an_appeal_cannot_arrive_before_the_refusal(visit, event, officer):
    refuse_event(officer, event, "No arbiter")
    data = {"text": "I was there", "arrived_on": "2025-02-19"}
    assert "between the refusal and today" in visit(officer, f"/admin/events/{event.pk}/appeal/", data)
    assert Refused.objects.get().appealed_on is None


def test_an_upheld_appeal_brings_the_report_back_and_its_sender_is_told(
    visit, event, secretary, officer, board
):
    submitted(event, secretary)
    refuse_event(officer, event, "No arbiter")
    visit(secretary, f"/my-events/{event.pk}/appeal/", {"text": "I was there"})
    visit(board, f"/admin/events/{event.pk}/decide-appeal/", {"upheld": "yes", "reasons": "He was"})
    assert (Event.objects.get().state, Report.objects.get().state) == ("registered", "submitted")
    told = Mail.objects.filter(to=secretary.email).order_by("pk").values_list("subject", flat=True)
    assert [subject.split(": ")[1] for subject in told] == [
        "report received",
        "refused",
        "the board's decision",
    ]
    assert Mail.objects.get(to=board.email).subject == "Winter Open: an appeal for the board"


def test_a_sanction_is_shown_to_the_arbiter(visit, client, event, officer, arbiter):
    visit(
        officer,
        f"/admin/events/{event.pk}/sanction/",
        {"board_consulted_on": "2025-02-19", "text": "A warning"},
    )
    client.force_login(arbiter)
    page = client.get(f"/my-events/{event.pk}/")
    assert "A warning The board was consulted on 19 February 2025." in texts_of(page, "dd")
