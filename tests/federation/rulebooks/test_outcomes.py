import pytest

from federation.rulebooks.outcomes import named_game, outcome
from federation.rulebooks.results import PAIRED_RESULTS, RESULTS
from tournaments.models.decisions import stored_values


def test_every_result_has_words_of_its_own():
    assert len({str(outcome(result, "Aster", "Birch")) for result in RESULTS}) == len(RESULTS)


@pytest.mark.parametrize("code", [code for code, each in PAIRED_RESULTS.items() if each.white != each.black])
def test_the_words_name_first_who_scored_more(code):
    words, result = str(outcome(code, "Aster", "Birch")), PAIRED_RESULTS[code]
    named = [word for word in words.replace(",", "").split() if word in ("Aster", "Birch")]
    assert named[0] == ("Aster" if result.white > result.black else "Birch")


def test_an_exception_that_is_stored_with_a_game_still_covers_it():
    stored = {"round": "2", "game": "Aster – Birch 0-1"}
    assert stored_values(named_game(2, "0-1", "Aster", "Birch")) == stored
