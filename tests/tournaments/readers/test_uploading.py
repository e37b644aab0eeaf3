from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from federation.acts import SYSTEM
from tests.cast import register, standard
from tests.pages import fields_of, notices
from tournaments.admission.verdicts import obstacles_to_sending
from tournaments.models import Report
from tournaments.reports.acts import declare_played, upload_report

GRID = "\tName\t1\t2\t3\r\n\tAnn\t*\t1\t½\r\n\tBob\t0\t*\t1\r\n\tCy\t½\t0\t*"


@pytest.fixture
def page(client, officer):
    client.force_login(officer)
    return f"/my-events/{register().pk}/upload/"


def test_a_pasted_grid_becomes_a_draft_without_rounds_or_colours(client, page):
    shown = client.post(page, {"pasted": GRID, "covers": "whole"}, follow=True)
    games = (
        Report.objects.get().games.order_by("white", "black").values_list("round", "result", "colours_known")
    )
    assert list(games) == [(None, "1-0", False), (None, "1/2-1/2", False), (None, "1-0", False)]
    assert "This draft has not been sent yet" in shown.text


def test_a_refused_table_stays_in_the_box(client, page):
    shown = client.post(page, {"pasted": GRID[:-10], "covers": "whole"})
    [error] = notices(shown)
    assert error.startswith("This grid has 2 players and 3 columns of results. It is cut off")
    assert fields_of(shown.text)["pasted"] == [GRID[:-10]]
    assert "Choose a file, or paste a table." in client.post(page, {"covers": "whole"}).text


def test_the_template_is_read_once_filled_in(client, page):
    assert 'href="/my-events/games.csv"' in client.get(page).text
    filled = client.get("/my-events/games.csv").content + b"1,,Ann,Bob,0-1,,\r\n"
    client.post(page, {"file": SimpleUploadedFile("games.csv", filled), "covers": "whole"})
    assert Report.objects.get().games.get().result == "0-1"


def test_an_unregistered_grid_is_asked_for_its_days_and_rounds(client, page):
    form = {"pasted": GRID, "rating_list": standard().pk, "name": "Cup", "clock": "90+30"}
    assert "first day, last day, rounds." in client.post("/my-events/unregistered/", form).text.lower()


def drafted(registered):
    event = register(first_day=registered, last_day=registered)
    return upload_report(SYSTEM, event, "games.csv", b"Date;White;Black;Result\n02/03/2025;Ann;Bob;1-0")


def questions(report):
    return [
        finding
        for finding in obstacles_to_sending(Report.objects.get(pk=report.pk))
        if finding.check == "days"
    ]


def test_the_registration_settles_a_date_that_reads_two_ways(office):
    report = drafted(date(2025, 3, 1))
    assert (report.first_day, report.last_day, questions(report)) == (date(2025, 3, 2), date(2025, 3, 2), [])


def test_the_arbiter_is_asked_about_a_date_that_the_registration_does_not_settle(office):
    report = drafted(date(2025, 4, 5))
    assert len(questions(report)) == 2
    declare_played(SYSTEM, report, first_day=date(2025, 2, 3), last_day=date(2025, 2, 3))
    assert questions(report) == []
