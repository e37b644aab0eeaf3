import re
import socket
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.urls import reverse

from ratings.demo.story import build_demo, standard
from ratings.management.commands.demo import is_free
from tests.test_packaging import fetch
from tournaments.admission.verdicts import judge_report
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Card, Event, Refused, Report
from tournaments.reports.acts import submit_report, upload_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import approve_report


def failed_checks(report):
    return [verdict.finding.check for verdict in judge_report(Preview(report)) if verdict.blocks]


def test_the_demo_serves_two_years_from_its_own_home_and_leaves_nothing_behind(run_office, free_port):
    run_office("init", "--name", "A real federation", "--list", "standard:fsaa")
    before = {path: path.read_bytes() for path in run_office.home.iterdir()}
    real = {"DATABASE_URL": f"sqlite:///{run_office.home / 'office.sqlite3'}"}

    demo = run_office.start("demo", "--port", free_port, env=real)
    demo.wait_for_log("Ctrl+C")

    assert f"The demo is at http://127.0.0.1:{free_port}/\n" in demo.log
    assert re.findall(r"(\w+)@example\.org", demo.log) == ["officer", "arbiter", "board", "captain"]
    assert "Silver Valleys Chess Federation" in fetch(f"http://127.0.0.1:{free_port}/accounts/login/")
    with socket.socket() as client:  # A server on every address would answer at this loopback one too.
        client.settimeout(2)
        assert client.connect_ex(("127.0.0.2", free_port)) != 0
    sample = Path(re.search(r"^.+\.trf$", demo.log, re.MULTILINE)[0])
    assert sample.read_bytes().startswith(b"012 Market Square Open\r\n")
    with closing(sqlite3.connect(sample.with_name("office.sqlite3"))) as database:

        def column(query):
            return [row[0] for row in database.execute(query)]

        assert column("SELECT count(edition_id) FROM ratings_period GROUP BY rating_list_id") == [25, 13, 7]
        assert column("SELECT count(*) FROM players_player") == [300]
        assert column("SELECT count(*) FROM tournaments_event WHERE club_id IS NULL") == [0]
        kinds = column("SELECT DISTINCT kind FROM tournaments_report WHERE month IS NOT NULL ORDER BY 1")
        assert kinds == ["match", "round_robin", "swiss", "team"]
        states = column("SELECT state FROM tournaments_report WHERE month IS NULL ORDER BY 1")
        assert states == ["approved", "draft", "returned", "submitted", "submitted"]

    demo.stop()
    assert demo.popen.returncode == 0
    assert not sample.parent.exists()
    assert {path: path.read_bytes() for path in run_office.home.iterdir()} == before


@pytest.mark.parametrize(
    ("day", "in_force"),
    [
        ("2027-01-01", "2026-12-01"),
        ("2027-03-04", "2027-02-01"),
        ("2027-03-05", "2027-03-01"),
        ("2027-08-31", "2027-08-01"),
    ],
)
def test_on_any_day_each_report_is_in_its_state_and_the_sample_can_be_rated(
    db, client, tmp_path, day, in_force
):
    with time_machine.travel(datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC)):
        demo = build_demo(tmp_path, months=2)

        assert standard().latest_month == date.fromisoformat(in_force)
        unrated = Report.objects.filter(month=None)
        assert {report.name: (report.state, failed_checks(report)) for report in unrated} == {
            "Town Hall Cup": ("approved", []),
            "Old Mill Trophy": ("returned", []),
            "Bridge Tower Open": ("submitted", ["report_sent"]),
            "Lakeside Open": ("submitted", []),
            "Larch Invitational": ("draft", []),
        }
        assert unrated.get(state="approved").counts_for == standard().next_month
        assert [event.name for event in Event.objects.filter(reports=None)] == [
            "Castle Open",
            "Market Square Open",
            "Vineyard Open",
            "Valleys Senior Championship",
            "Valleys Team League",
        ]
        assert Refused.objects.under_appeal().get().event.name == "Vineyard Open"
        assert Event.objects.get(category="federation").report_due < date.fromisoformat(day)
        assert demo.sample_event.entrants.exclude(player=None).count() == 15
        assert demo.sample_event.chief.is_licensed(demo.sample_event.first_day, demo.sample_event.last_day)
        assert demo.arbiter.check_password(demo.password)
        assert demo.captain.check_password(demo.password)
        client.force_login(demo.captain)
        waiting = client.get(reverse("my_teams")).context["to_do"]
        assert [match.state for match in waiting] == ["unconfirmed", "to_come"]
        assert Card.objects.filter(counts=True).count() == 8

        report = upload_report(demo.arbiter, demo.sample_event, demo.sample.name, demo.sample.read_bytes())
        (stranger,) = report.participants.exclude(identity="id")
        assert (stranger.name, stranger.identity, report.warnings) == ("Castellani, Nora", "unknown", [])
        identify_players(demo.arbiter, report, {stranger.number: Choice(None)})
        submit_report(demo.arbiter, report)
        approve_report(demo.officer, report)
        assert demo.sample_event.reports.get().state == "approved"


def test_the_demo_refuses_a_home_that_is_not_its_own():
    with pytest.raises(CommandError, match="needs a home of its own"):
        call_command("demo")


def test_a_port_that_is_taken_is_refused_before_anything_is_built(run_office):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run_office("demo", "--port", port, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert f"Port {port} cannot be used" in result.stderr


def test_a_number_that_is_no_port_is_not_free():
    assert (is_free(0), is_free(70000)) == (True, False)
