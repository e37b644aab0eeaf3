import pytest

from players.models import Player
from players.search.finding import search_players
from players.search.names import fold, split_name
from tests.cast import player


@pytest.mark.parametrize(
    "text",
    ["Birch, Bruno", "bruno birch", "bir", "Birch B", "Brich Bruno", "FM Birch", "2", "0002", "9002", "۲"],
)
def test_a_player_is_found_however_the_name_or_id_is_typed(office, text):
    assert search_players(text, 5)[0] == player(2)


@pytest.mark.parametrize("text", ["", " , ", "%", "\0", "Quixote", "Birch Wilhelmina", "777", "x " * 5000])
def test_text_that_names_nobody_finds_nobody(office, text):
    assert search_players(text, 5) == []


def test_a_latin_spelling_finds_a_persian_name(office):
    name = "کریمی"
    Player.objects.create(national_id="20", last_name=name, search_name=fold(name), latin_name="Karimi, Ali")
    assert search_players("ali karimi", 5) == search_players("كريمي", 5) == [player(20)]


@pytest.mark.parametrize(
    ("name", "parts"),
    [("Dr. Ash, Ada May", ("Ash", "Ada May")), ("De Luca Ada", ("De Luca", "Ada")), ("Ash", ("Ash", ""))],
)
def test_a_name_is_split_into_surname_and_first_name(name, parts):
    assert split_name(name) == parts
