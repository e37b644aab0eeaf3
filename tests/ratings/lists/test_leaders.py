"""A large edition stores each age class's first positions (its leaders). They must not change any page."""

from datetime import date
from itertools import product

import pytest

from federation.acts import SYSTEM
from players.models import Club
from players.register.acts.players import change_player
from ratings.corrections.acts.merging import merge_players
from ratings.importing.acts.opening import import_register
from ratings.lists.editions import find_edition
from ratings.lists.selection import Selection, entries_after, entries_before, public_entries
from ratings.models import ClubPositions, Leaders
from ratings.runtime.schedule import do_what_is_due
from tests import cast

# The cast's ratings fall with the id. Cedar (3) and Fern (6) are under 14, and 1 and 2 are adults.


@pytest.fixture
def large(office, monkeypatch, settings, tmp_path):
    settings.HOME = tmp_path
    monkeypatch.setattr("ratings.lists.leaders.LARGE_EDITION_ENTRIES", 0)
    monkeypatch.setattr("ratings.lists.leaders.POSITIONS_PER_AGE_CLASS", 1)
    monkeypatch.setattr("ratings.lists.selection.POSITIONS_PER_QUERY", 1)


def ids(entries):
    return [int(entry.player.national_id) for entry in entries]


def under_14():
    return ids(entries_after(find_edition(cast.standard()), Selection(age_class="U14"), 0, 10))


def test_the_job_finds_the_leaders_of_a_large_edition_once(large):
    do_what_is_due()
    do_what_is_due()
    found = {each.age_class: (each.positions, each.reach) for each in Leaders.objects.all()}
    assert (found["U14"], found["U12"], found["U8"], found["S50"]) == (([3], 3), ([6], 6), ([], 6), ([2], 2))


def test_a_clubs_page_is_the_same_with_its_positions_as_without(large):
    def pages():
        edition = find_edition(cast.standard())
        return [ids(public_entries(edition, Selection(club))) for club in Club.objects.all()]

    Club.objects.create(name="West End")
    assert pages() == [[1, 2, 3], [4, 5, 6], []]
    do_what_is_due()
    assert (ClubPositions.objects.count(), pages()) == (3, [[1, 2, 3], [4, 5, 6], []])


def test_a_small_edition_stores_no_leaders(office):
    do_what_is_due()
    assert not Leaders.objects.exists()
    assert under_14() == [3, 6]


@pytest.mark.parametrize("kept", [1, 2, 10])
def test_every_page_forwards_and_back_is_a_slice_of_the_class(large, monkeypatch, kept):
    monkeypatch.setattr("ratings.lists.leaders.POSITIONS_PER_AGE_CLASS", kept)
    for key in (1, 4):
        change_player(SYSTEM, cast.player(key), birth_date=date(2013, 1, 1))
    do_what_is_due()
    edition = find_edition(cast.standard())
    assert under_14() == [1, 3, 4, 6]
    for age_class, sex, position, count in product(("U8", "U14", "S50"), ("", "f"), range(8), (1, 2, 5)):
        selection = Selection(age_class=age_class, sex=sex)
        everybody = ids(public_entries(edition, selection))
        later = [key for key in everybody if key > position]
        earlier = [key for key in reversed(everybody) if key < position]
        assert ids(entries_after(edition, selection, position, count)) == later[:count]
        assert ids(entries_before(edition, selection, position, count)) == earlier[:count]


def test_a_corrected_year_of_birth_shows_at_once(large):
    do_what_is_due()
    change_player(SYSTEM, cast.player(1), birth_date=date(2013, 1, 1))
    assert under_14() == [1, 3, 6]
    change_player(SYSTEM, cast.player(3), birth_date=date(1993, 1, 1))
    assert under_14() == [1, 6]


def test_a_year_of_birth_from_a_register_file_shows_at_once(large, clock):
    clock(date(2025, 3, 6))
    cast.publish(cast.FEBRUARY)
    do_what_is_due()
    import_register(
        SYSTEM, cast.standard(), cast.JANUARY, cast.REGISTER.replace("1980-03", "2013-03").encode()
    )
    assert under_14() == [1, 3, 6]


def test_a_year_of_birth_from_a_merged_duplicate_shows_at_once(large):
    change_player(SYSTEM, cast.player(2), birth_date=None, birth_year=None)
    cast.Player.objects.update(birth_year_changed_at=None)
    do_what_is_due()
    merge_players(SYSTEM, cast.player(2), cast.player(7), "One person")
    assert under_14() == [2, 3, 6]
