"""What the rapid and blitz rulebooks do differently, on both sides of each boundary."""

from datetime import date, timedelta
from fractions import Fraction

import pytest

from federation.rulebooks.fide_blitz import FideBlitz
from federation.rulebooks.fide_rapid import FideRapid
from federation.rulebooks.figures import figures_of
from federation.rulebooks.findings import FAILED, PASSED, Entrant
from federation.rulebooks.terms import ACTIVITY, MATCH, PART, WHOLE
from tests.federation.rulebooks.season import OPENING, WIN, A, B, N, Season, event
from tests.federation.rulebooks.test_fide_2024 import BOOK, START, findings, outcome, planned, reported

RAPID, BLITZ = FideRapid(), FideBlitz()
MINUTES = {RAPID.code: Fraction(25), BLITZ.code: Fraction(5)}
cases = pytest.mark.parametrize
both = cases("book", [RAPID, BLITZ], ids=["rapid", "blitz"])


def one_game(book, **fields):
    return event((A, B, WIN), **{"minutes": MINUTES[book.code]} | fields)


@cases(
    ("book", "clock", "suits"),
    [
        (RAPID, "10+0", False),
        (RAPID, "10+1", True),
        (RAPID, "59+0", True),
        (RAPID, "50+10", False),
        (BLITZ, "3+0", False),
        (BLITZ, "3+1", True),
        (BLITZ, "10+0", True),
        (BLITZ, "10+1", False),
    ],
)
def test_a_clock_outside_the_band_is_a_grave_fault_and_its_games_do_not_count(book, clock, suits):
    facts = planned(clock, entrants=[Entrant(2500)])
    faults = [(each.check, each.grave) for each in findings(facts, book).values() if each.outcome != PASSED]
    assert faults == ([] if suits else [("minutes", True)])
    season = Season(book.code, {A: 2500, B: 2500}).play(one_game(book, minutes=facts.clock.minutes))
    assert season.reasons(A) == season.reasons(B) == ["" if suits else "wrong_clock"]


@both
def test_both_players_have_the_same_time(book):
    clocks = ["W900+5-B900+5", "W900+5-B840+5"]
    assert [outcome("equal_clocks", planned(clock), book) for clock in clocks] == [PASSED, FAILED]
    season = Season(book.code, {A: 1500, B: 1500}).play(one_game(book, equal_clocks=False))
    assert season.reasons(A) == season.reasons(B) == ["unequal_clocks"]


@both
def test_an_unknown_clock_needs_an_exception_and_then_leaves_no_game_out(book):
    assert outcome("minutes", planned(None), book) == FAILED
    season = Season(book.code, {A: 1500, B: 1500}).play(one_game(book, minutes=None))
    assert season.ratings(A, B) == [1510, 1490]


@cases(("book", "clock", "most"), [(RAPID, "59+0", 15), (BLITZ, "10+0", 30)])
def test_rounds_in_a_day_replace_the_12_hours(book, clock, most):
    events = [planned(clock, days=1, rounds=rounds) for rounds in (most, most + 1)]
    assert [outcome("play_in_a_day", facts, book) for facts in events] == [PASSED, FAILED]


@both
def test_registration_is_3_days_whoever_plays(book):
    events = [planned(entrants=[Entrant(2800)], registered_on=START - timedelta(days=n)) for n in (3, 2)]
    assert [outcome("registered", facts, book) for facts in events] == [PASSED, FAILED]


@both
def test_the_400_limit_has_no_exemption(book):
    season = Season(book.code, {A: 2650, B: 2150}).rest(9).play(one_game(book))
    assert season.lines(A)[0].expected == 92


@both
@cases(
    ("high", "low", "first_day", "reason"),
    [
        (2601, 2001, date(2024, 12, 1), "far_apart"),
        (2601, 2002, date(2024, 12, 1), ""),
        (2600, 2000, date(2024, 12, 1), ""),
        (2601, 2001, date(2024, 11, 30), ""),
    ],
)
def test_from_december_2024_a_gap_of_600_to_a_player_above_2600_counts_for_neither(
    book, high, low, first_day, reason
):
    season = Season(book.code, {A: high, B: low})
    season.lists[first_day.replace(day=1)] = season.lists[OPENING]
    season.play(event((A, B, WIN), (B, A, WIN), minutes=MINUTES[book.code], first_day=first_day))
    assert season.reasons(A) == season.reasons(B) == [reason, reason]


@both
def test_a_newcomers_game_against_a_player_above_2600_counts(book):
    season = Season(book.code, {A: 2700}).play(event((N, A, WIN), minutes=MINUTES[book.code]))
    assert season.pool_games(N) == 1


@both
def test_a_newcomer_starts_from_the_standard_rating(book):
    season = Season(book.code, {B: 1700}).play(one_game(book, adoptions={A: 1700, B: 2000}))
    assert season.ratings(A, B) == [1720, 1690]
    assert book.texts["adopted"] % season.notes(A)["adopted"] == "The standard rating 1700 was adopted."


@cases(("book", "clock"), [(RAPID, "20/900:600"), (BLITZ, "20/4 min, 2 min")])
def test_the_first_time_control_can_be_at_any_move(book, clock):
    facts = planned(clock)
    assert facts.clock.first_control == 20
    assert {each.outcome for each in findings(facts, book).values()} == {PASSED}


@both
@cases(
    ("days", "scope", "faults"),
    [
        (200, WHOLE, []),
        (200, PART, []),
        (31, PART, []),
        (30, PART, [("parts", "")]),
        (31, ACTIVITY, [("activity_report", "R6.2.2")]),
    ],
)
def test_a_long_event_may_report_in_parts_and_need_not(book, days, scope, faults):
    facts = reported(planned(f"{MINUTES[book.code]}+0", days=days), scope=scope)
    found = findings(facts, book).values()
    assert [(each.check, each.article) for each in found if each.outcome != PASSED] == faults
    assert not book.reports_monthly(facts)


@both
def test_rules_that_they_do_not_have_cannot_be_amended(book):
    assert {"first_control_move", "monthly_report_days"} <= figures_of(BOOK).keys() - figures_of(book).keys()


@cases(("book", "minutes", "rounds"), [(RAPID, "R1.1.1", "R3.1.1"), (BLITZ, "R1.1.2", "R3.1.2")])
def test_findings_cite_their_own_chapter(book, minutes, rounds):
    found = findings(reported(planned(kind=MATCH, category="continental")), book)
    assert {check: each.article for check, each in found.items()} == {
        "registered": "R0.2",
        "mandatory": "R0.3",
        "minutes": minutes,
        "equal_clocks": "R1.2",
        "play_in_a_day": rounds,
        "match": "R5.1",
        "report_sent": "R8.1",
    }
    assert findings(planned(None), book)["minutes"].article == minutes


@both
def test_explanations_cite_their_own_chapter(book):
    exact = {
        "forfeit": "R4.1",
        "match_decided": "R5.2",
        "start_rating": "R6.1.1",
        "pool": "R6.1.4",
        "below_floor": "R6.2.1",
        "adopted": "R7.2.1",
        "scoreless": "R7.2.2",
        "first_with_draws": "R7.2.3-4",
        "current_rating": "R7.2.5",
        "far_apart": "R7.3.1",
        "change": "R7.3.2",
        "k_limited": "R7.3.3",
    }
    assert {key: book.articles[key] for key in exact} == exact
    assert {article[0] for article in book.articles.values()} == {"R"}
