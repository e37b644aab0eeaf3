"""What fide-2024 does differently, on both sides of each boundary."""

from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction

import pytest

from federation.rulebooks import rulebooks
from federation.rulebooks.clock.controls import parse_clock
from federation.rulebooks.fide_2024 import Fide2024
from federation.rulebooks.figures import figures_of
from federation.rulebooks.findings import FAILED, PASSED, WARNING, Entrant, Facts, Reported
from federation.rulebooks.rules import Version
from federation.rulebooks.terms import ACTIVITY, MATCH, PART, ROUND_ROBIN, SWISS, WHOLE
from tests.federation.rulebooks.season import WIN, A, B, C, N, Season, event, rated, round_robin, versus

CODE, BOOK = "fide-2024", Fide2024()
START = date(2025, 3, 5)
cases = pytest.mark.parametrize


def planned(clock="90+30", days=9, **changes):
    last_day, early = START + timedelta(days=days - 1), date(2025, 1, 1)
    facts = Facts(SWISS, START, last_day, 5, clock and parse_clock(clock), early, registered_on=early)
    return replace(facts, **changes)


def reported(facts, **report):
    return replace(facts, report=Reported(facts.first_day, facts.last_day, **report))


def findings(facts, book=BOOK):
    found = {finding.check: finding for finding in book.admit(facts)}
    for finding in found.values():
        assert finding.article[:1] in ("", "N" if book.speed == "standard" else "R")
        assert (finding.remedy is None) == (finding.outcome == PASSED)
        assert "None" not in f"{finding.message} {finding.remedy or ''}"
    return found


def outcome(check, facts, book=BOOK):
    finding = findings(facts, book).get(check)
    return finding and finding.outcome


def told(season, player, key):
    return BOOK.texts[key] % season.notes(player)[key]


@cases("month", [date(2025, 1, 1), date(2025, 12, 1)])
def test_a_junior_is_one_until_the_end_of_the_year_of_their_18th_birthday(month):
    assert BOOK.juniors_born_after(month) == (date(2006, 12, 31), 2006)


@cases(("games", "k", "rating"), [(35, 20, 2350), (36, 19, 2342)])
def test_k_times_the_months_games_is_at_most_700(games, k, rating):
    season = Season(CODE, {A: 2000}).play(versus(A, "1" * 20, 2000), versus(A, "1" * (games - 20), 2000))
    assert ([each.k for each in season.calculations(A)], season[A].rating) == ([k, k], rating)
    assert season[A].k == 20


@cases(("opponent", "rating"), [(2365, 2399), (2372, 2400), (2428, 2400), (2435, 2401)])
def test_half_a_point_of_change_is_rounded_away_from_zero(opponent, rating):
    assert Season(CODE, {A: 2400}).play(versus(A, "=", opponent))[A].rating == rating


@cases(("before", "after"), [(1410, 1400), (1409, None)])
def test_below_1400_a_player_is_unrated(before, after):
    assert Season(CODE, {A: before}).play(versus(A, "0", before))[A].rating == after


@cases(("rating", "day", "expected"), [(2650, (10, 1), 96), (2649, (10, 1), 92), (2650, (9, 30), 92)])
def test_from_october_2025_a_player_rated_2650_has_no_400_limit(rating, day, expected):
    season = Season(CODE, {A: rating, B: 2150}).rest(9)
    season.play(event((A, B, WIN), first_day=date(2025, *day)))
    assert [season.lines(player)[0].expected for player in (A, B)] == [expected, 8]


@cases(
    ("minutes", "rating", "reason"),
    [
        (120, 2400, ""),
        (119, 2400, "short_clock"),
        (119, 2399, ""),
        (90, 1800, ""),
        (89, 1800, "short_clock"),
        (89, 1799, ""),
        (60, 1500, ""),
        (59, 1500, "short_clock"),
        (None, 2400, ""),
    ],
)
def test_a_clock_too_short_for_either_player_leaves_the_game_out_for_both(minutes, rating, reason):
    played = event((A, B, WIN), (B, A, WIN), (N, A, WIN), minutes=minutes and Fraction(minutes))
    season = Season(CODE, {A: rating, B: 1500}).play(played)
    assert (season.reasons(A)[:2], season.reasons(B), season.reasons(N)) == (
        [reason] * 2,
        [reason] * 2,
        [reason],
    )


def test_a_first_rating_adds_two_draws_against_1800_and_counts_only_real_games():
    season = Season(CODE).play(versus(N, "11100", 1500))
    assert (season[N].rating, season[N].total_games) == (1636, 5)
    assert told(season, N, "first_with_draws") == (
        "First rating: 3 points from 5 games, with two draws against 1800 added. "
        "The opponents then average 1585.71, and +50 for that score gives 1636."
    )


@cases(("opponents", "rating"), [(1239, None), (1240, 1400), (2359, 2199), (2360, 2200), (2361, 2200)])
def test_a_first_rating_is_from_1400_to_2200(opponents, rating):
    season = Season(CODE).play(versus(N, "=====", opponents))
    assert (season[N].rating, "first_at_most" in season.notes(N)) == (rating, opponents == 2361)


def test_a_first_rating_cut_to_2200_says_so():
    season = Season(CODE).play(versus(N, "=====", 2500))
    assert told(season, N, "first_at_most").endswith("gives 2300. A first rating is at most 2200.")


def test_a_round_robin_gives_no_temporary_ratings():
    season = Season(CODE, {A: 1800, B: 1700, C: 1600}).play(round_robin(A, N, B, C))
    assert (season.reasons(A), season.pool_games(N)) == (["unrated_opponent", "", ""], 3)


def moving(before, after, rating):
    return Season(
        [Version(date.min, before), Version(date(2025, 2, 1), after)], {A: rated(rating, 20)}
    ).play()


@cases(
    ("before", "after"), [(1000, 1400), (1501, 1701), (1998, 1999), (1999, 1999), (2000, 2000), (2100, 2100)]
)
def test_the_move_from_2014_raises_ratings_below_2000_once(before, after):
    season = moving("fide-2014", CODE, before)
    assert (season[A].rating, "raised_once" in season.notes(A)) == (after, after > before)
    assert season.play()[A].rating == after


def test_the_raise_is_explained():
    text = told(moving("fide-2014", CODE, 1500), A, "raised_once")
    assert text.endswith("raised once, by 40% of the gap: 1500 gained 200 and became 1700.")


@cases(("before", "after"), [("fsaa", CODE), (CODE, CODE), ("fide-2014", "fide-rapid")])
def test_no_other_move_raises_a_rating(before, after):
    assert moving(before, after, 1500)[A].rating == 1500


@cases(
    ("changes", "days"),
    [
        ({"is_norm": True}, 3),
        ({"expected_top_rating": 2700}, 3),
        ({"expected_top_rating": 2701}, 30),
        ({"entrants": [Entrant(2700, "m"), Entrant(2500, "f"), Entrant(None, "f")]}, 3),
        ({"entrants": [Entrant(2701, "m")]}, 30),
        ({"entrants": [Entrant(2501, "f")]}, 30),
    ],
)
def test_an_event_is_registered_3_days_ahead_or_30_with_top_players(changes, days):
    events = [planned(registered_on=START - timedelta(days=ahead), **changes) for ahead in (days, days - 1)]
    assert [outcome("registered", facts) for facts in events] == [PASSED, FAILED]


@cases(("clock", "expected"), [("60+0", PASSED), ("59+0", FAILED), (None, FAILED)])
def test_the_clock_gives_60_minutes_whoever_plays(clock, expected):
    assert outcome("minutes", planned(clock, entrants=[Entrant(2500)])) == expected


@cases(
    ("clock", "entrants", "expected"),
    [
        ("90+30", [], None),
        ("90+0", [], WARNING),
        ("90+0", [Entrant(2399)], None),
        ("90+0", [Entrant(2400)], WARNING),
        ("89+0", [Entrant(1799)], None),
        ("89+0", [Entrant(1800)], WARNING),
    ],
)
def test_registration_warns_of_games_that_the_clock_would_leave_out(clock, entrants, expected):
    assert outcome("games_left_out", planned(clock, entrants=entrants)) == expected


def test_a_report_is_told_how_many_games_the_clock_leaves_out():
    pairs = [(1799, None), (None, None), (1500, 1800), (1800, None)]
    finding = findings(reported(planned("60+0"), start_ratings=pairs))["games_left_out"]
    assert (finding.outcome, finding.message.values) == (WARNING, {"count": 2, "rating": 1800, "needed": 90})
    assert outcome("games_left_out", reported(planned("60+0"), start_ratings=pairs[:2])) is None


@cases(("move", "expected"), [(29, FAILED), (30, PASSED), (40, PASSED)])
def test_the_first_time_control_is_at_move_30_or_later(move, expected):
    assert outcome("first_control", planned(f"{move}/5400+30:1800+30")) == expected


@cases(("rounds", "expected"), [(3, PASSED), (4, FAILED)])
def test_a_day_has_at_most_12_hours_of_play(rounds, expected):
    assert outcome("play_in_a_day", planned(days=1, rounds=rounds)) == expected


@cases(
    ("days", "scope", "failed"),
    [
        (30, WHOLE, []),
        (30, PART, ["parts"]),
        (31, WHOLE, ["monthly_reports"]),
        (31, PART, []),
        (91, PART, ["part_length"]),
        (30, ACTIVITY, ["activity_report"]),
    ],
)
def test_an_event_of_over_30_days_reports_monthly(days, scope, failed):
    found = findings(reported(planned(days=days), scope=scope))
    assert [check for check, finding in found.items() if finding.outcome == FAILED] == failed


@cases(("second", "expected"), [(1500, PASSED), (None, FAILED)])
def test_a_match_needs_two_rated_players(second, expected):
    assert outcome("match", planned(kind=MATCH, entrants=[Entrant(1500), Entrant(second)])) == expected


def test_licences_length_and_a_round_robins_field_are_not_checked():
    facts = planned(days=200, kind=ROUND_ROBIN, arbiters=[], entrants=[Entrant(None)] * 6)
    assert {finding.outcome for finding in findings(facts).values()} == {PASSED}


@cases(("category", "expected"), [("continental", PASSED), ("international", None)])
def test_only_continental_and_world_events_are_mandatory(category, expected):
    assert outcome("mandatory", planned(category=category)) == expected


@cases(
    ("ends", "category", "due", "last"),
    [
        (26, "ordinary", (3, 29), (5, 29)),
        (27, "ordinary", (4, 28), (5, 29)),
        (29, "ordinary", (4, 28), (5, 29)),
        (30, "ordinary", (4, 28), (6, 28)),
        (26, "continental", (3, 31), (5, 31)),
    ],
)
def test_a_report_that_misses_its_list_is_warned_and_after_the_third_is_never_rated(
    ends, category, due, last
):
    facts = reported(planned(last_day=date(2025, 3, ends), category=category))
    days = [date(2025, *day) + timedelta(days=late) for day in (due, last) for late in (0, 1)]
    sent = [findings(replace(facts, sent_on=day))["report_sent"] for day in days]
    assert [each.outcome for each in sent] == [PASSED, WARNING, WARNING, FAILED]
    assert not sent[-1].excusable
    assert BOOK.report_due(facts.last_day, official=category == "continental") == days[0]


@cases("rulebook", rulebooks().values())
def test_every_figure_that_can_be_amended_names_its_article(rulebook):
    assert figures_of(rulebook).keys() - rulebook.articles.keys() == set()


def test_figures_that_the_rulebook_does_not_use_cannot_be_amended():
    dropped = figures_of(rulebooks()["fide-2014"]).keys() - figures_of(BOOK).keys()
    assert dropped == {"report_days", "norm_registration_days", "longest_days"}


def test_explanations_cite_the_exact_article():
    exact = {
        "start_rating": "N7.1.1",
        "closing_day": "N7.1.3",
        "first_with_draws": "N8.2.2-3",
        "first_at_most": "N8.2.2-3",
        "current_rating": "N8.2.4",
        "change": "N8.3.2",
    }
    assert {key: BOOK.articles[key] for key in exact} == exact


def test_only_the_offices_own_checks_cite_no_article():
    part = reported(planned("40/5400+30:1800+30", days=40, category="continental"), scope=PART)
    whole = reported(planned(kind=ROUND_ROBIN), lone_players=3, missing_players=["Aster"])
    assert {check: each.article for check, each in (findings(part) | findings(whole)).items()} == {
        "registered": "N0.2",
        "mandatory": "N0.3",
        "minutes": "N1.1",
        "first_control": "N1.2",
        "play_in_a_day": "N3.1",
        "monthly_reports": "N4.1",
        "report_sent": "N9.1",
        "round_by_round": "N9.1",
        "part_length": "",
        "missing_games": "",
        "lone_players": "",
        "missing_players": "",
    }
