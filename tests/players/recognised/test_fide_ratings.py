import pytest
from django.urls import reverse

from players.models import Player
from players.recognised.fide_ratings import fide_ratings
from players.recognised.rows import RecognisedRow
from tests import cast
from tests.cast import JANUARY
from tests.players.recognised.test_recognised import load, text

ALMA = RecognisedRow(901, "Aster, Alma Maria", None, 2105, 1500, 1987)


@pytest.fixture
def shown(officer, client):
    """The public page, the admin's page and the API's ratings of player 1."""
    Player.objects.filter(national_id="1").update(fide_id="901")
    client.force_login(officer)
    return lambda: (
        client.get(reverse("player", args=["1"])).text,
        client.get(reverse("member", args=[cast.player(1).pk])).text,
        client.get("/api/v1/players/1").json().get("fide_ratings"),
    )


def test_each_speed_comes_from_its_newest_list(shown):
    load(text([ALMA]), JANUARY)
    load(text([ALMA._replace(standard=2117)], ["FEB25"]))
    *pages, answer = shown()
    assert answer == {
        "standard": {"rating": 2117, "month": "2025-02"},
        "rapid": {"rating": 1500, "month": "2025-01"},
        "blitz": {"rating": 1987, "month": "2025-01"},
    }
    for page in pages:
        assert '2117 <span class="quiet">(February 2025)' in page
        assert '1987 <span class="quiet">(January 2025)' in page
        assert "901" in page


def test_an_unrated_player_is_called_so(shown):
    load(text([ALMA._replace(blitz=None), ALMA._replace(fide_id=902)]))
    public, _admin, answer = shown()
    assert (answer["blitz"], "<dd>unrated " in public) == ({"rating": None, "month": "2025-02"}, True)


@pytest.mark.parametrize(
    ("other", "hint"),
    [
        ({"name": "Aster, Berta"}, "another name or year of birth"),
        ({"birth_year": 1931}, "another name or year of birth"),
        ({"fide_id": 902}, "not on the newest FIDE list"),
    ],
)
def test_a_mistyped_id_shows_no_strangers_ratings(shown, other, hint):
    load(text([ALMA._replace(**other)]))
    public, admin, answer = shown()
    assert ("FIDE standard" in public + admin, answer, hint in admin) == (False, {}, True)


def test_a_name_in_another_script_is_compared_by_its_latin_spelling(shown):
    Player.objects.filter(national_id="1").update(last_name="ستاره", first_name="", latin_name="Aster, Alma")
    load(text([ALMA]))
    assert shown()[2]["standard"]["rating"] == 2105


def test_nothing_shows_without_a_list_or_without_an_id(shown):
    without_list = shown()
    load(text([ALMA._replace(birth_year=cast.player(1).birth_year)]))
    Player.objects.filter(national_id="1").update(fide_id="")
    for public, admin, answer in (without_list, shown()):
        assert ("FIDE id" in public, "FIDE standard" in admin, answer) == (False, False, {})


def test_a_withheld_player_shows_nothing_in_public(shown, client):
    load(text([ALMA]))
    Player.objects.filter(national_id="1").update(withheld=True)
    public, _admin, answer = shown()
    found = client.get("/api/v1/lookup?by=fide_id&ids=901").json()
    assert ("2105" in public, answer, found[0]["players"]) == (False, None, [])


def test_any_number_of_players_takes_two_queries(office, django_assert_num_queries):
    players = list(Player.objects.all())
    for player in players:
        player.fide_id = str(player.pk)
    load(text([RecognisedRow(each.pk, each.name, None, 1500) for each in players]))
    with django_assert_num_queries(2):
        found = fide_ratings(players)
    assert [found[each.pk].ratings[0].rating for each in players] == [1500] * len(players)
