from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.cast import GAMES, MARCH, approved, publish
from tests.pages import shown_text, table_row, texts_of
from tests.tournaments.history.past_events import STRANGERS, history, never_a_member, past_event

ASTER_THEN = ("Aster, Alma", 9001, 1950)


def test_the_events_page_has_the_files_ratings_and_no_changes(office, client):
    event = history(ids=(ASTER_THEN, 2, 3, STRANGERS[0])).event
    page = client.get(f"/events/{event.pk}/")
    assert "The old system rated this event" in page.text
    assert table_row(page, "Aster") == "1 Aster, Alma 1950 · performance 2073 1 2½ 4w 1 3b 1 2w ½"
    assert not any("change" in text.lower() for tag in ("th", "p") for text in texts_of(page, tag))
    for address in ("/calendar/2024-11/", "/search/?q=autumn"):
        assert f'href="/events/{event.pk}/"' in shown_text(client.get(address))


def test_a_player_with_no_calculation_has_their_games_but_no_forfeit(office, client):
    history(ids=(1, 2, 3, STRANGERS[0]), games=[*GAMES[:4], (3, 1, 2, "+-"), GAMES[5]])
    assert table_row(client.get("/players/1/"), "Autumn Open").endswith("2 0 0 2/2")
    assert texts_of(client.get("/players/1/past-events/"), "tr")[1:] == [
        "1 Quill, Quentin 1800 Won with White. 1",
        "2 Cedar, Carla 1700 Won with Black. 1",
    ]


def test_head_to_head_and_colours_count_both_systems(event, client, clock):
    history(games=[(1, 2, 1, "1-0"), (1, 3, 4, "1-0")])
    approved(event)
    clock(MARCH.replace(day=5))
    publish(MARCH)
    rows = texts_of(client.get("/players/1/against/2/"), "tr")[1:]
    assert [row.split()[0] for row in rows] == ["Winter", "Autumn"]
    assert "Lost with Black. Rated by the old system" in rows[1]
    assert client.get("/players/1/").context["careers"][0].colours["b"] == (1, 0, 1)


def test_somebody_whom_only_a_past_list_knows_has_their_games(office, client):
    quill = never_a_member()
    line = history(ids=(1, 2, 3, ("Quill, Quentin", 9050, 1800))).participants.get(number=4)
    assert (line.player, line.is_guest) == (quill, True)
    assert table_row(client.get("/players/50/"), "Autumn Open").endswith("0 2 1 1/3")
    assert table_row(client.get("/players/1/"), "Quill").endswith("1 0 0 1/1")
    assert "Lost with Black" in table_row(client.get("/players/50/against/1/"), "Autumn Open")


def test_more_events_take_no_more_queries(office, client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for address in ("/players/1/", "/players/1/past-events/", "/players/1/against/2/"):
                shown_text(client.get(address))
        return len(captured)

    history()
    queries()
    with_one = queries()
    for year in (2022, 2023):
        day = MARCH.replace(year=year)
        history(past_event(name=f"Open {year}", first_day=day, last_day=day))
    assert queries() == with_one


def test_the_api_marks_history(event, client):
    past, rated = history(ids=(ASTER_THEN, 2, 3, 4)).event, approved(event).event
    answers = [client.get(f"/api/v1/events/{each.pk}").json() for each in (past, rated)]
    assert [
        (each["state"], report["history"], report["participants"][0]["rating_in_file"], len(report["games"]))
        for each in answers
        for report in each["reports"]
    ] == [("history", True, 1950, 6), ("approved", False, None, 6)]
