from datetime import date
from xml.etree import ElementTree

import icalendar
import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from federation.models import Office
from players.models import Club
from ratings.corrections.acts.corrections import correct_opening_rating
from ratings.release.replay import apply_corrections
from tests import cast
from tests.cast import FEBRUARY, player, standard
from tests.pages import shown_text
from tests.tournaments.leagues import season
from tournaments.events.acts import cancel_event, change_event
from tournaments.leagues.acts.fixtures import move_fixture
from tournaments.leagues.acts.teams import withdraw_team
from tournaments.models import Event, Team

ATOM = "{http://www.w3.org/2005/Atom}"


def entries(client, name, *args, **query):
    response = client.get(reverse(name, args=args), query)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return icalendar.Calendar.from_ical(response.content).walk("VEVENT")


def test_a_moved_and_then_cancelled_event_stays_one_entry(event, client, settings):
    [first] = entries(client, "events_calendar")
    assert (first["summary"], first.start, first.end) == ("Winter Open", date(2025, 2, 14), date(2025, 2, 17))
    change_event(SYSTEM, event, name="Spring Open", first_day=date(2025, 3, 14), last_day=date(2025, 3, 14))
    settings.SITE_URL = "https://elsewhere.example"
    [moved] = entries(client, "events_calendar")
    assert (moved.start, moved.end, moved["status"]) == (date(2025, 3, 14), date(2025, 3, 15), "CONFIRMED")
    cancel_event(SYSTEM, event)
    [cancelled] = entries(client, "club_calendar", event.club_id)
    assert (cancelled["summary"], cancelled["status"]) == ("Cancelled: Spring Open", "CANCELLED")
    assert first["uid"] == moved["uid"] == cancelled["uid"]
    assert first["sequence"] < moved["sequence"] < cancelled["sequence"]


def test_a_calendar_leaves_out_other_clubs_old_events_and_those_elsewhere(event, client, clock):
    assert entries(client, "club_calendar", Club.objects.get(name="South Bank").pk) == []
    Event.objects.update(elsewhere=True)
    assert entries(client, "events_calendar") == []
    Event.objects.update(elsewhere=False)
    clock(date(2025, 6, 1))
    assert entries(client, "events_calendar") == []


def test_a_title_stays_text_and_the_address_gives_the_language(event, client):
    Event.objects.update(name="Cup; A, B\r\nEND:VEVENT\x0b جام", state="cancelled")
    [entry] = entries(client, "events_calendar", language="de")
    assert entry["summary"] == "Abgesagt: Cup; A, B END:VEVENT  جام"


def test_a_teams_fixtures_follow_a_move_and_a_withdrawal(office, client):
    league = season.drawn()
    team = Team.objects.get(name="Team 1")
    before = entries(client, "team_calendar", team.pk)
    assert [each.start for each in before] == [date(2025, 2, 8), date(2025, 2, 22), date(2025, 3, 8)]
    move_fixture(SYSTEM, league.fixtures.get(round=2, home=team), date(2025, 2, 23))
    withdraw_team(SYSTEM, Team.objects.get(name="Team 3"), True)
    after = entries(client, "team_calendar", team.pk)
    assert [each["uid"] for each in after] == [each["uid"] for each in before]
    assert (after[1].start, after[2]["summary"]) == (date(2025, 2, 23), "Cancelled: Team 3 – Team 1")
    assert [new["sequence"] > old["sequence"] for old, new in zip(before, after, strict=True)] == [
        False,
        True,
        True,
    ]
    assert f"webcal://127.0.0.1:8000/leagues/teams/{team.pk}/fixtures.ics?language=en" in shown_text(
        client.get(reverse("team", args=[team.pk]))
    )


def test_the_feed_has_each_release_and_revision(office, client):
    Office.objects.update(name="Chess <b>\x0b& Co")
    cast.publish(FEBRUARY)
    correct_opening_rating(SYSTEM, standard(), player(3), 1710, "A private reason")
    apply_corrections(SYSTEM)
    feed = ElementTree.fromstring(client.get(reverse("releases_feed")).content)
    found = [
        [each.findtext(ATOM + name) for name in ("title", "id", "summary")]
        for each in feed.iter(f"{ATOM}entry")
    ]
    assert (feed.findtext(f"{ATOM}title"), len(found)) == ("Chess <b> & Co: Releases and revisions", 4)
    address = "http://127.0.0.1:8000/lists/standard/2025-02"
    assert found[0] == [
        "Standard, February 2025, edition 2",
        f"{address}/2/",
        "An opening rating was corrected.",
    ]
    assert found[2] == ["Standard, February 2025", f"{address}/1/", "The rating list. Active players: 6."]


@pytest.mark.parametrize("name", ["events_calendar", "releases_feed"])
def test_there_is_no_feed_before_there_is_an_office(db, client, name):
    assert client.get(reverse(name)).status_code == 404
