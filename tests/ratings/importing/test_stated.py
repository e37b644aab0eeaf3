"""An opening rating that is mistyped and put back changes nothing else."""

from datetime import date

import pytest

from federation.acts import SYSTEM, ActError
from players.standings import standings_on
from ratings.corrections.acts.corrections import correct_opening_rating
from ratings.corrections.acts.merging import merge_players, undo_merge
from ratings.importing.acts.opening import import_register
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests import cast
from tests.cast import JANUARY, MARCH, player, standard
from tests.pages import texts_of

pytestmark = pytest.mark.usefixtures("office")


@pytest.fixture
def rulebook():
    return "fide-2024"


def load(rating, k="", peak="", games="", last_played=""):
    data = f"id,name,rating,k,peak,total_games,last_played\n1,Aster,{rating},{k},{peak},{games},{last_played}"
    return import_register(SYSTEM, standard(), JANUARY, data.encode())


def correct(rating, key=1, **figures):
    correct_opening_rating(SYSTEM, standard(), player(key), rating, "A slip", **figures)
    apply_corrections(SYSTEM)


def standing(key=1):
    return standings_on(standard(), JANUARY)[player(key).pk]


@pytest.mark.parametrize("retype", [correct, load])
@pytest.mark.parametrize(
    ("stated", "k", "peak"),
    [({"peak": 2420}, 10, 2420), ({"k": 10}, 10, 2400), ({"peak": 2380}, 20, 2380), ({}, 20, 2350)],
)
def test_a_peak_is_neither_lost_nor_invented(retype, stated, k, peak):
    load(2350, **stated)
    for rating in (2530, 2035, 2350):
        retype(rating)
    assert (standing().k, standing().peak, verify(standard())) == (k, peak, [])


def test_the_next_list_is_rated_with_the_stated_k(clock):
    load(2350, k=10, peak=2420)
    correct(2530)
    correct(2350)
    cast.approved(cast.register())
    clock(date(2025, 3, 2))
    # 2.5 points where 3 x 0.92 were expected, with K 10.
    assert cast.ratings(cast.publish(MARCH)[-1])[1] == 2347


@pytest.mark.parametrize(("k", "peak"), [(10, 2400), (20, 2350)])
def test_a_mended_file_has_its_own_k(k, peak):
    load(2530, k=10)
    imported = load(2350, k=k)
    assert (standing().k, standing().peak) == (k, peak)
    assert not [line for line in imported.lines if "differs from the rules" in line]


def test_a_rating_above_the_files_peak_is_named_and_does_not_replace_it():
    assert (
        "Check these ratings, which are above the file's own peak: Aster, Alma (1): 2530."
        in load(2530, peak=2420).lines
    )
    correct(2350)
    assert standing().peak == 2420


@pytest.mark.parametrize("retype", [correct, load])
def test_a_rating_that_was_emptied_comes_back_with_all_its_figures(retype):
    load(2000, peak=2100, games=12, last_played="2023-05-10")
    before = standing()
    correct(None)
    retype(2010)
    assert standing() == before._replace(rating=2010)


def test_the_stated_peak_follows_a_merge_and_its_undoing():
    load(2530, peak=2420)
    merge_players(SYSTEM, player(8), player(1), "One person")
    correct(2350, key=8)
    assert standing(8).peak == 2420
    correct(2530, key=8)
    undo_merge(SYSTEM, player(1), "Two people")
    correct(2350)
    assert standing().peak == 2420


def test_the_same_file_again_does_not_undo_corrected_games():
    load(2000, games=3)
    correct(2000, total_games=300)
    load(2000, games=3)
    assert (standing().total_games, standing().k) == (300, 20)


def test_a_typed_peak_is_not_raised_in_silence():
    with pytest.raises(ActError, match="cannot be lower than the rating"):
        correct(2530, peak=2420)


def test_the_confirmation_shows_k_and_peak(client, officer):
    client.force_login(officer)
    page = client.get(f"/admin/corrections/opening/{player(1).pk}/?rating_list={standard().pk}&rating=2530")
    assert {"K: 10, until now 20.", "Peak: 2530, until now 2000.", "Games: 30, as before."} <= set(
        texts_of(page, "li")
    )
