"""What must hold in every season."""

from dataclasses import replace
from datetime import date
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from federation.rulebooks.results import PAIRED_RESULTS, UNPAIRED_RESULTS
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import ACTIVITY, MATCH, PART, ROUND_ROBIN, SWISS, TEAM, WHOLE, Game
from tests.federation.rulebooks.season import (
    BOTH,
    DRAW,
    FIDE,
    FSAA,
    LOSS,
    WIN,
    A,
    B,
    C,
    D,
    M,
    N,
    Season,
    event,
    round_robin,
    versus,
)  # fmt: skip

each_rulebook = pytest.mark.parametrize("rulebook", BOTH)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)

PLAYERS = range(1, 8)
PLAYED = st.sampled_from([WIN, DRAW, LOSS])
RATINGS = st.integers(1000, 1030) | st.integers(1000, 2600)
OPENINGS = st.dictionaries(st.sampled_from(PLAYERS), RATINGS, min_size=3, max_size=6)


@st.composite
def events(draw):
    kind = draw(st.sampled_from([ROUND_ROBIN, SWISS, TEAM, MATCH]))
    players = draw(st.permutations(PLAYERS))[: 2 if kind == MATCH else draw(st.integers(3, 6))]
    pairs = list(combinations(players, 2)) * (4 if kind == MATCH else 1)
    results = PLAYED if kind == ROUND_ROBIN else PLAYED | st.sampled_from(list(PAIRED_RESULTS))
    return event(
        *[(*pair, draw(results)) for pair in pairs],
        kind=kind,
        rounds=4 if kind == MATCH else len(players) - 1,
        scope=draw(st.sampled_from([WHOLE, WHOLE, PART])),
        guests=draw(st.dictionaries(st.just(players[0]), st.none() | RATINGS)),
        first_day=draw(st.sampled_from([None, date(2025, 1, 6)])),
    )


MONTHS = st.lists(st.lists(events(), min_size=1, max_size=3), min_size=1, max_size=3)


def seasons(rulebook, opening, months):
    """The season after each of its months."""
    season = Season(rulebook, opening)
    return (season.play(*month) for month in months)


def outcome(season):
    calculations = {
        (found.report, found.player): replace(found, lines=sorted(found.lines))
        for found in season.result.calculations
    }
    return season.lists[season.month], season.rows(), season.result.notes, calculations


@each_rulebook
@seeded
@given(OPENINGS, MONTHS, st.randoms(use_true_random=True))
def test_the_order_of_rows_players_and_events_changes_nothing(rulebook, opening, months, random):
    def mixed(items):
        return random.sample(list(items), len(items))

    shuffled = [
        mixed([replace(one, games=mixed(one.games), players=mixed(one.players)) for one in month])
        for month in months
    ]
    expected = list(map(outcome, seasons(rulebook, opening, months)))
    assert list(map(outcome, seasons(rulebook, dict(mixed(opening.items())), shuffled))) == expected


@each_rulebook
@seeded
@given(OPENINGS, MONTHS, st.sampled_from(["+-", "-+", "--", "W-L", "D-D", *UNPAIRED_RESULTS]))
def test_a_forfeit_or_a_bye_changes_no_rating(rulebook, opening, months, result):
    """Unless it decides who won or when a match was over, or leaves a round robin incomplete."""

    def with_unplayed(one):
        if one.kind == MATCH or (one.kind == ROUND_ROBIN and result in PAIRED_RESULTS):
            return one
        black = one.players[1] if result in PAIRED_RESULTS else None
        return replace(one, games=[*one.games, Game(99, one.players[0], black, result)])

    def standings(months):
        return [
            [(season[player].rating, season[player].total_games, season[player].pool) for player in PLAYERS]
            for season in seasons(rulebook, opening, months)
        ]

    months = [[replace(one, winners=frozenset(one.players[:1])) for one in month] for month in months]
    assert standings([list(map(with_unplayed, month)) for month in months]) == standings(months)


@each_rulebook
@seeded
@given(OPENINGS, MONTHS)
def test_the_lines_add_up_to_the_change(rulebook, opening, months):
    for season in seasons(rulebook, opening, months):
        for player, before in season.before.items():
            if not before.rating:
                continue
            total = games = 0
            for found in season.calculations(player):
                counted = [(score, expected) for *_, score, _, expected, reason in found.lines if not reason]
                change = found.k * sum(50 * score - expected for score, expected in counted)
                assert found.change == (0 if "winner" in dict(found.notes) else change)
                total, games = total + found.change, games + len(counted)
            rating = before.rating + (total + 50) // 100
            if rating < 1000 and rulebook == FIDE:
                assert season[player].rating is None
            else:
                assert season[player].rating == max(rating, 1000)
                assert season.result.games.get(player, 0) == games


@seeded
@given(st.dictionaries(st.integers(1, 30), st.integers(1500, 1505), min_size=4))
def test_s11_2_a_rank_is_one_more_than_the_number_of_higher_ratings(opening):
    assert Season(FSAA, opening).play().ranks() == {
        player: 1 + sum(other > rating for other in opening.values()) for player, rating in opening.items()
    }


def explained(season):
    """Check the month's reasons and notes against its rulebook, and return their keys."""
    rulebook = season.rules.of_list(season.month)
    notes = [note for notes in season.result.notes.values() for note in notes]
    for found in season.result.calculations:
        notes += [*found.notes, *[(reason, {}) for *_, reason in found.lines if reason]]
    for key, values in notes:
        text = rulebook.texts[key] % values
        assert "%" not in text
        assert "None" not in text
        assert rulebook.articles[key][0] in {FSAA: "SF", FIDE: "F"}[rulebook.code]
    return {key for key, _ in notes}


@each_rulebook
@seeded
@given(OPENINGS, MONTHS)
def test_every_reason_and_note_in_a_random_season_has_a_text_and_an_article(rulebook, opening, months):
    for season in seasons(rulebook, opening, months):
        assert explained(season) <= keys(rulebook)


def keys(rulebook):
    book = Rules.always(rulebook).on(date.min)
    return book.articles.keys() & book.texts.keys()


@each_rulebook
def test_every_reason_and_note_of_a_rulebook_arises_and_its_values_fill_its_text(rulebook):
    season = Season(rulebook, {A: 2000, B: 1500, C: 1400, D: 1000, 5: 1100, 6: 1100})
    unplayed = (A, B, "+-"), (A, None, "bye-1"), (A, B, "W-L"), (A, B, "*"), Game(5, A, B, WIN, left_out=True)
    season.play(
        event(*unplayed, (A, N, WIN), kind=TEAM),
        event((A, N, WIN), kind=MATCH),
        event((A, B, WIN), (A, B, WIN), (A, B, WIN), kind=MATCH),
        event((A, B, DRAW)),
        round_robin(A, M, B, C, 23, cycles=2),
        versus(D, "0", 1000),
        versus(24, "=0000", 1000),
        versus(25, "0", 1500, scope=PART),
    )
    seen = explained(season)
    seen |= explained(season.play(versus(M, "1", 1500, first_day=date(2025, 1, 20))))
    # Only some regulations know these acts.
    if "activity_only" in keys(rulebook):
        seen |= explained(season.play(event((A, B, WIN), kind=TEAM, scope=ACTIVITY)))
    if "adopted" in keys(rulebook):
        seen |= explained(season.play(versus(26, "1", 1500, adoptions={26: 1500})))
    if "reset" in keys(rulebook):
        seen |= explained(season.play(resets={5: 1200, 6: None}))
    assert seen == keys(rulebook)
