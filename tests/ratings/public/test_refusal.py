"""A refused event can be found, and says why it was not rated."""

import pytest

from federation.acts import SYSTEM
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import withhold_player
from tests import cast
from tournaments.models import Refused
from tournaments.review.acts.refusals import appeal_refusal, decide_appeal, refuse_event


@pytest.fixture
def reason_shown(event, client):
    def shown():
        page = client.get(f"/events/{event.pk}/")
        reason = client.get(f"/api/v1/events/{event.pk}").json()["refusal_reason"]
        assert (reason or "The reason is not published.") in page.text
        return reason

    return shown


def test_search_the_calendar_and_its_club_lead_to_the_reason(event, client, reason_shown):
    pages = ("/", "/search/?q=winter", "/calendar/", f"/clubs/{event.club_id}/")
    assert [page for page in pages if "Not rated" in client.get(page).text] == []
    refuse_event(SYSTEM, event, "No arbiter was there.")
    for page in pages:
        text = client.get(page).text
        assert (f'href="/events/{event.pk}/"' in text, "Not rated" in text) == (True, True), page
    assert reason_shown() == "No arbiter was there."
    assert client.get(f"/events/{event.pk}/")["X-Robots-Tag"] == "noindex"


def test_the_reason_names_none_of_its_players_and_nobody_who_is_withheld(event, reason_shown):
    cast.submitted(event)
    refuse_event(SYSTEM, event, "Alma Aster and CEDAR (9003) agreed a result. Falk Fern told Arno Ash.")
    assert reason_shown() == "… and … (9003) agreed a result. Falk Fern told Arno Ash."
    for key in (3, 6):
        withhold_player(SYSTEM, cast.player(key))
    assert reason_shown() == "… and … (…) agreed a result. … told Arno Ash."


def test_no_reason_is_shown_if_one_of_its_players_was_erased(event, client, reason_shown):
    cast.submitted(event)
    refuse_event(SYSTEM, event, "Carla Cedar used a phone.")
    erase_player(SYSTEM, cast.player(3))
    assert reason_shown() is None
    assert "Cedar" not in client.get(f"/events/{event.pk}/").text


@pytest.mark.parametrize("upheld", [False, True])
def test_an_appeal_shows_its_state_and_never_its_texts(event, client, arbiter, board, upheld):
    refuse_event(SYSTEM, event, "No arbiter was there.")
    appeal_refusal(arbiter, event, "Secret plea")
    waiting = client.get(f"/events/{event.pk}/").text
    decide_appeal(board, event, upheld, "Secret reasons")
    decided = client.get(f"/events/{event.pk}/").text
    assert "The board has not decided yet." in waiting
    assert "Secret" not in waiting + decided
    assert ("confirmed the refusal" in decided, "No arbiter" in decided) == (not upheld, not upheld)


def test_a_reason_that_was_written_for_the_organiser_alone_stays_private(event, reason_shown):
    refuse_event(SYSTEM, event, "No arbiter was there.")
    Refused.objects.update(reason_is_public=Refused().reason_is_public)  # as the upgrade leaves it
    assert reason_shown() is None
