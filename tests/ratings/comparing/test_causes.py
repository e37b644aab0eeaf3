"""One fault is planted in a copy of an invented season's lists. The first cause named must be that one."""

from functools import cache
from random import Random

import pytest

from federation.rulebooks.months import add_months
from ratings.comparing.causes import FOUND, Kind
from tests.ratings.comparing.seasons import (
    FAULTS,
    Fault,
    choose,
    compared,
    compute,
    edited,
    invent,
    recomputed,
)

RULEBOOKS = ("fsaa", "fide-2014", "fide-2024")
invented = cache(invent)


@pytest.fixture
def season():
    return invented("fide-2024", 1)


def kinds(comparison):
    return [group.cause.kind for group in comparison.groups]


def every(step, ratings, first=0):
    return dict(list(ratings.items())[first::step])


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("rulebook", RULEBOOKS)
@pytest.mark.parametrize("kind", FAULTS)
def test_a_fault_that_has_spread_is_the_only_cause(kind, rulebook, seed):
    season = invented(rulebook, seed)
    fault = choose(season, kind, seed)
    [group] = compared(season, recomputed(season, fault)).groups
    assert fault.is_named_by(group, season)
    assert group.evidence.exact == group.evidence.tested > 0


@pytest.mark.parametrize("rulebook", RULEBOOKS)
@pytest.mark.parametrize("kind", FAULTS)
def test_a_fault_that_is_only_written_into_the_file_comes_first(kind, rulebook):
    season = invented(rulebook, 1)
    fault = choose(season, kind, 1)
    assert fault.is_named_by(compared(season, edited(season, fault)).groups[0], season)


@pytest.mark.parametrize("kind", FAULTS)
def test_a_fault_is_found_between_half_yearly_lists(season, kind):
    fault = choose(season, kind, 2)
    assert fault.is_named_by(compared(season, every(6, recomputed(season, fault))).groups[0], season)


@pytest.mark.parametrize("kind", FAULTS)
def test_a_fault_is_found_in_lists_of_those_who_have_just_played(kind):
    season = invented("fide-2014", 11)
    fault = choose(season, kind, 2)
    if kind == "opening":  # In their first month, two events' opponents differ too.
        fault = Fault(kind, player=107, figure=74)
    ratings = {
        month: {key: rating for key, rating in figures.items() if key in played}
        for month, figures in every(1, recomputed(season, fault), first=1).items()
        for played in [{key for key, each in season.lists[month].items() if each.last_active == month}]
    }
    assert fault.is_named_by(compared(season, ratings).groups[0], season)


def test_an_inherited_difference_names_an_opponent_who_differed_before(season):
    fault = choose(season, "opening", 1)
    [group] = compared(season, recomputed(season, fault)).groups
    root, *heirs = group.players
    assert (root.first.player, root.first.month, root.through) == (fault.player, season.opening, None)
    assert root.first.old - root.first.office == fault.figure
    first_months = {each.first.player: each.first.month for each in group.players}
    assert len(heirs) > 10
    for each in heirs:
        assert first_months[each.through] < each.first.month
        seated = (set(event.players) for event in season.events.values())
        assert any({each.first.player, each.through} <= players for players in seated)


def test_the_fault_with_more_heirs_comes_first_though_it_began_with_one_player(season):
    ratings = recomputed(season, choose(season, "opening", 1))
    last = max(ratings)
    rated = (key for key, each in season.lists[last].items() if each.last_active == last)
    for key in [key for key in rated if ratings[last].get(key) == season.lists[last][key].rating][:3]:
        ratings[last][key] += 1
    comparison = compared(season, ratings)
    assert kinds(comparison) == [Kind.OPENING, Kind.ROUNDING]
    assert [len(group.evidence.players) for group in comparison.groups] == [1, 3]


def test_two_faults_are_both_found(season):
    first, second = choose(season, "not_rated", 1), choose(season, "k_for_all", 1)
    without = invent("fide-2024", 1)
    del without.events[first.report]
    groups = compared(season, recomputed(without, second)).groups
    assert len(groups) == 2
    assert second.is_named_by(groups[0], season)
    assert first.is_named_by(groups[1], season)


def test_start_ratings_from_the_last_half_yearly_list_are_one_cause(season):
    other = invent("fide-2024", 1)
    for report, month in other.rated_in.items():
        other.start_months[report] = max(each for each in list(other.lists)[::6] if each < month)
    [group] = compared(season, every(6, recomputed(other, Fault()))).groups
    assert (group.cause.kind, group.cause.report) == (Kind.START_LIST, None)


def test_an_event_that_took_an_older_list_is_named_with_it(season):
    other, report = invent("fide-2024", 1), 20
    older = other.start_months[report] = add_months(season.start_months[report], -1)
    [group] = compared(season, recomputed(other, Fault())).groups
    assert (group.cause.kind, group.cause.report, group.cause.old) == (Kind.START_LIST, report, older)


def test_a_guests_other_rating_is_found(season):
    other, report = invent("fide-2024", 1), next(key for key, each in season.events.items() if each.guests)
    [(guest, rating)] = other.events[report].guests.items()
    other.events[report].guests[guest] += 150
    [group] = compared(season, recomputed(other, Fault())).groups
    assert (group.cause.kind, group.cause.report, group.cause.player) == (Kind.START_RATING, report, guest)
    assert group.cause.old == pytest.approx(rating + 150, abs=20)


def test_an_event_that_the_office_lacks_gets_no_cause(season):
    office, report = invent("fide-2024", 1), 8
    del office.events[report], office.rated_in[report]
    office.lists = compute(office)
    comparison = compared(office, recomputed(season, Fault()))
    assert kinds(comparison)[0] == Kind.NO_GAMES
    assert FOUND.isdisjoint(kinds(comparison))


def test_figures_that_are_off_at_random_get_hardly_a_cause(season):
    random, ratings = Random(1), recomputed(season, Fault())
    for month in list(ratings)[1:]:
        ratings[month] = {key: rating + random.randint(-30, 30) for key, rating in ratings[month].items()}
    comparison = compared(season, ratings)
    with_cause = sum(len(group.players) for group in comparison.groups if group.cause.kind in FOUND)
    assert with_cause < len(comparison.differing) / 20


def test_one_point_without_a_game_is_no_rounding(season):
    ratings, month = recomputed(season, Fault()), add_months(season.opening, 3)
    idle = next(key for key, each in season.lists[month].items() if each.rating and each.last_active < month)
    ratings[month][idle] += 1
    assert kinds(compared(season, ratings)) == [Kind.NO_GAMES]
