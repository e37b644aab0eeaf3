from itertools import groupby, permutations

import pytest

from tournaments.leagues.berger import berger_rounds


def written(rounds):
    return [" ".join(f"{home}-{away}" for home, away in pairs) for pairs in rounds]


def test_the_rounds_are_those_of_fides_tables():
    assert written(berger_rounds(4)) == ["1-4 2-3", "4-3 1-2", "2-4 3-1"]
    assert written(berger_rounds(6)) == [
        "1-6 2-5 3-4",
        "6-4 5-3 1-2",
        "2-6 3-1 4-5",
        "6-5 1-4 2-3",
        "3-6 4-2 5-1",
    ]
    assert written(berger_rounds(12))[7] == "12-10 11-9 1-8 2-7 3-6 4-5"


def test_in_an_odd_field_the_highest_number_is_the_bye():
    assert written(berger_rounds(5)) == ["2-5 3-4", "5-3 1-2", "3-1 4-5", "1-4 2-3", "4-2 5-1"]


@pytest.mark.parametrize("teams", range(2, 25))
def test_in_a_double_round_robin_everybody_hosts_everybody_once(teams):
    rounds = berger_rounds(teams, is_double=True)
    assert sorted(pair for pairs in rounds for pair in pairs) == list(permutations(range(1, teams + 1), 2))
    assert all(len({team for pair in pairs for team in pair}) == 2 * len(pairs) for pairs in rounds)


@pytest.mark.parametrize("teams", range(6, 25, 2))
def test_nobody_is_at_home_three_times_in_a_row(teams):
    rounds = berger_rounds(teams, is_double=True)
    for team in range(1, teams + 1):
        at_home = [pair[0] == team for pairs in rounds for pair in pairs if team in pair]
        assert max(len(list(run)) for _side, run in groupby(at_home)) == 2
