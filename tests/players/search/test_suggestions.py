import pytest

from federation.acts import SYSTEM
from players.models import Player
from ratings.privacy.acts.erasure import erase_player
from tests import cast


def suggested(client, text, address="/search/players/"):
    response = client.get(address, {"q": text})
    assert "no-store" in response["Cache-Control"]
    return [(each["name"], *each["details"]) for each in response.json()["suggestions"]]


def test_a_begun_name_or_an_id_is_enough_and_only_officials_see_the_year_of_birth(client, arbiter):
    assert suggested(client, "ced") == suggested(client, "3") == [("Cedar, Carla", "id 3", "North Tower")]
    assert suggested(client, " \0") == suggested(client, "", "/search/suggestions/") == []
    client.force_login(arbiter)
    assert suggested(client, "ced") == [("Cedar, Carla", "id 3", "North Tower", "born 2012")]


@pytest.mark.parametrize(
    ("role", "surnames"),
    [(None, []), ("arbiter", []), ("secretary", ["Cedar"]), ("officer", ["Cedar", "Fern"])],
)
def test_a_withheld_child_is_suggested_only_to_those_who_may_see_them(
    office, client, request, role, surnames
):
    Player.objects.filter(national_id__in="36").update(withheld=True)
    if role:
        client.force_login(request.getfixturevalue(role))
    for texts in (("Cedar, Carla", "Fern, Falk"), ("3", "6"), ("9003", "9006")):
        assert [each[0].split(",")[0] for text in texts for each in suggested(client, text)] == surnames
        assert [each for text in texts for each in suggested(client, text, "/search/suggestions/")] == []


def test_an_erased_player_is_suggested_to_nobody(client, officer):
    erase_player(SYSTEM, cast.player(3))
    client.force_login(officer)
    assert suggested(client, "3") == suggested(client, "Cedar") == []


def test_the_public_search_suggests_the_pages_of_players_clubs_and_events(event, client):
    def pages(text):
        return [each["url"] for each in client.get("/search/suggestions/", {"q": text}).json()["suggestions"]]

    assert pages("alma") == ["/players/1/"]
    assert pages("north") == [f"/clubs/{event.club_id}/"]
    assert pages("wint") == [f"/events/{event.pk}/"]
