import pytest

from players.models import Player
from players.search import finding as search
from players.search import public as public_search
from players.search.index import has_trigrams
from players.search.names import fold
from players.search.public import search_public
from tests.cast import player


@pytest.fixture(autouse=True)
def large(office, monkeypatch):
    monkeypatch.setattr(public_search, "LARGE_REGISTER_PLAYERS", 0)


@pytest.mark.parametrize(
    "text", ["Birch, Bruno", "bir", "Birch B", "Brich Bruno", "Birch Brunno", "Bich", "FM Birch", "0002"]
)
def test_whole_words_prefixes_and_one_typo_need_no_ranking_of_similar_names(text, monkeypatch):
    if has_trigrams():
        monkeypatch.delattr(search, "shortlists")
    assert search_public(text, 5) == [player(2)]


def test_a_name_with_a_typo_in_each_word_is_still_found():
    assert search_public("Birchh Brunoo", 5) == [player(2)]


@pytest.mark.parametrize("text", ["", "%", "\0", "a:* & !b'", "Quixote", "Birch Wilhelmina", "x " * 5000])
def test_text_that_names_nobody_finds_nobody(text):
    assert search_public(text, 5) == []


@pytest.mark.parametrize("text", ["Müller", "Mueller"])
def test_an_umlaut_is_found_in_both_spellings(text):
    for key, name in (("20", "Müller"), ("21", "Mueller")):
        Player.objects.create(national_id=key, last_name=name, search_name=fold(name))
    assert set(search_public(text, 5)) == {player(20), player(21)}


def test_a_withheld_player_is_not_found_and_hides_nobody():
    name = "Birch, Bruna"
    Player.objects.create(national_id="20", last_name=name, search_name=fold(name), withheld=True)
    assert search_public(name, 5) == [player(2)]
    assert search_public("20", 5) == []
