"""Every admission check, on both sides of its boundary."""

import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from federation.rulebooks.clock.controls import parse_clock
from federation.rulebooks.fide_2014 import Fide2014
from federation.rulebooks.findings import FAILED, PASSED, WARNING, Arbiter, Entrant, Facts, Reported
from federation.rulebooks.fsaa import Fsaa
from federation.rulebooks.terms import ACTIVITY, MATCH, PART, ROUND_ROBIN, SWISS, TEAM, WHOLE

FSAA, FIDE = Fsaa(), Fide2014()
both = pytest.mark.parametrize("book", [FSAA, FIDE], ids=["fsaa", "fide"])
cases = pytest.mark.parametrize


def day(number):
    """The event begins on day 0 and, as a rule, ends on day 8."""
    return date(2025, 3, 5) + timedelta(days=number)


def field(rated, players, rating=1500):
    return [Entrant(rating)] * rated + [Entrant(None)] * (players - rated)


def event(clock="90+30", **changes):
    facts = Facts(SWISS, day(0), day(8), 5, clock and parse_clock(clock), day(-40), registered_on=day(-40))
    return replace(facts, **changes)


def played(ends=8, report=None, **changes):
    usual = {"last_day": day(ends), "sent_on": day(ends), "today": day(ends), "entry_list_on": day(0)}
    usual["entrants"] = field(10, 10)
    return event(report=Reported(day(0), day(ends), **report or {}), **usual | changes)


def found(book, facts):
    findings = book.admit(facts)
    by_check = {finding.check: finding for finding in findings}
    assert len(by_check) == len(findings)
    for finding in findings:
        assert re.fullmatch(r"[a-z_]{1,30}", finding.check)
        assert re.match(r"[SF]\d", finding.article)
        assert (finding.remedy is None) == (finding.outcome == PASSED)
        assert "None" not in f"{finding.message} {finding.remedy or ''}"
    return by_check


def outcome(book, check, facts):
    finding = found(book, facts).get(check)
    return finding and finding.outcome


def words(book, check, facts):
    finding = found(book, facts)[check]
    return finding.article, str(finding.message), str(finding.remedy)


@both
def test_a_sound_report_passes_everything(book):
    assert {finding.outcome for finding in found(book, played()).values()} == {PASSED}


@cases(
    ("book", "changes", "last"),
    [
        (FSAA, {}, 0),
        (FSAA, {"elsewhere": True}, 0),
        (FIDE, {}, -7),
        (FIDE, {"is_norm": True}, -30),
        (FIDE, {"category": "continental"}, -7),
        (Fide2014(registration_days=3), {}, -3),
    ],
)
def test_the_last_day_to_register_is_in_time(book, changes, last):
    assert outcome(book, "registered", event(registered_on=day(last), **changes)) == PASSED
    assert outcome(book, "registered", event(registered_on=day(last + 1), **changes)) == FAILED


def test_a_late_registration_names_the_earliest_possible_first_day():
    assert words(FIDE, "registered", event(registered_on=day(-6))) == (
        "F0.2",
        "Registered on 2025-02-27 (deadline: 2025-02-26, 7 days before the first day).",
        "Start on 2025-03-06 or later, or ask the rating officer for an exception.",
    )


def test_a_part_goes_by_the_first_day_of_the_whole_event():
    late = {"registered_on": day(1), "entry_list_on": day(1), "round_days": [day(30)]}
    facts = played(100, {"scope": PART}, first_day=day(30), **late)
    assert outcome(FIDE, "registered", facts) == outcome(FSAA, "entry_list", facts) == FAILED


@cases(("book", "own_check"), [(FSAA, "entry_list"), (FIDE, "arbiters")], ids=["fsaa", "fide"])
def test_an_archive_has_no_deadlines(book, own_check):
    usual = found(book, played(arbiters=[Arbiter("Ida Fenn", True)]))
    archived = found(book, played(registered_on=None, entry_list_on=None, sent_on=day(900)))
    assert usual.keys() - archived.keys() == {"registered", "report_sent", own_check}


def test_which_events_must_be_rated():
    def articles(book):
        findings = {key: found(book, event(category=key)).get("mandatory") for key in book.categories}
        return {key: finding.article for key, finding in findings.items() if finding}

    assert articles(FSAA) == {"federation": "S5.1.1", "represented": "S5.1.2"}
    assert articles(FIDE) == {"international": "F9.2", "continental": "F0.4"}
    assert [key for key, category in FIDE.categories.items() if category.official] == ["continental"]


def test_an_event_declared_unrated_warns_at_registration_and_its_report_fails():
    assert outcome(FIDE, "declared_unrated", event(category="declared_unrated")) == WARNING
    assert outcome(FIDE, "declared_unrated", played(category="declared_unrated")) == FAILED


@cases("category", ["federation", "represented"])
def test_fsaa_is_lenient_with_mandatory_events_except_on_the_clock(category):
    late = {"registered_on": day(5), "entry_list_on": None, "sent_on": day(19)}
    facts = played(
        kind=ROUND_ROBIN, rounds=2, entrants=field(1, 3), clock="59 min", category=category, **late
    )
    assert {check: finding.outcome for check, finding in found(FSAA, facts).items()} == {
        "mandatory": PASSED,
        "minutes": FAILED,
        "missing_games": PASSED,
        "report_sent": WARNING,
        "rounds": WARNING,
        "rated_players": WARNING,
    }


@cases("kind", [SWISS, ROUND_ROBIN])
def test_an_event_elsewhere_has_no_checks_of_the_whole_field(kind):
    facts = played(8, {"has_rounds": False, "lone_players": 9}, kind=kind, rounds=2, elsewhere=True)
    assert found(FSAA, facts).keys() == {"registered", "minutes", "report_sent"}
    assert found(FSAA, facts)["registered"].article == "S5.2.5"
    assert outcome(FSAA, "registered", replace(facts, category="represented")) is None


@cases(
    ("changes", "expected"),
    [
        ({"entry_list_on": day(0)}, PASSED),
        ({"entry_list_on": day(1)}, FAILED),
        ({"entry_list_on": day(2), "round_days": [day(2)]}, PASSED),
        ({"entry_list_on": day(3), "round_days": [day(2)]}, FAILED),
        ({"today": day(0)}, WARNING),
        ({"today": day(1)}, FAILED),
        ({"today": day(5), "sent_on": day(0)}, PASSED),
        ({"today": day(5), "sent_on": day(1)}, FAILED),
    ],
)
def test_the_entry_list_is_due_on_the_day_of_round_one(changes, expected):
    assert outcome(FSAA, "entry_list", event(**changes)) == expected


def test_every_arbiter_needs_a_licence():
    chief, deputy = Arbiter("Ida Fenn", True), Arbiter("Olaf Brix", False)
    assert outcome(FIDE, "arbiters", event(arbiters=[chief])) == PASSED
    assert outcome(FIDE, "arbiters", event(arbiters=[])) == FAILED
    finding = found(FIDE, event(arbiters=[chief, deputy]))["arbiters"]
    assert finding.outcome == FAILED
    assert str(finding.message).endswith("Without one: Olaf Brix.")


@cases(
    ("book", "rating", "least"),
    [(FSAA, 2500, 60), (FIDE, 1599, 60), (FIDE, 1600, 90), (FIDE, 2199, 90), (FIDE, 2200, 120)],
)
def test_the_minutes_go_by_the_highest_rating(book, rating, least):
    for known in ({"entrants": field(1, 6, rating)}, {"expected_top_rating": rating}):
        assert outcome(book, "minutes", event(f"{least} min", **known)) == PASSED
        assert outcome(book, "minutes", event(f"{least - 1} min", **known)) == FAILED


def test_a_short_clock_is_explained():
    assert words(FIDE, "minutes", event("45+30", entrants=field(1, 6, 1712))) == (
        "F1.1",
        "Time control: 75 minutes (at least 90 needed with a player rated 1712).",
        "Use a time control that gives at least 90 minutes for 60 moves.",
    )


@both
def test_an_unknown_clock_fails(book):
    assert outcome(book, "minutes", played(clock=None)) == FAILED


def test_until_the_players_are_known_the_clock_s_rating_limit_is_told():
    assert words(FIDE, "rating_limit", event("89 min"))[1].endswith("rated up to 1599.")
    assert words(FIDE, "rating_limit", event("90 min"))[1].endswith("rated up to 2199.")
    assert outcome(FIDE, "rating_limit", event("120 min")) is None
    assert outcome(FIDE, "rating_limit", played(clock="90 min")) is None


@cases(("move", "expected"), [(39, FAILED), (40, PASSED), (41, FAILED)])
def test_the_first_control_is_at_move_40(move, expected):
    assert outcome(FIDE, "first_control", event(f"{move}/90 min, 30 min")) == expected
    assert outcome(FSAA, "first_control", event(f"{move}/90 min, 30 min")) is None


@cases(
    ("facts", "expected"),
    [
        (event("7200+0", rounds=3, round_days=[day(0)] * 3), PASSED),
        (event("7210+0", rounds=3, round_days=[day(0)] * 3), FAILED),  # 12 hours and a minute
        (event(rounds=6, last_day=day(1)), PASSED),
        (event(rounds=7, last_day=day(1)), FAILED),
        (event(rounds=7, last_day=day(1), round_days=[day(0)]), FAILED),
        (played(100, {"scope": PART}, rounds=7, last_day=day(0)), None),
        (played(100, {"scope": PART}, round_days=[day(0)] * 4), FAILED),
    ],
)
def test_a_day_has_at_most_12_hours_of_play(facts, expected):
    assert outcome(FIDE, "play_in_a_day", facts) == expected


def test_too_long_a_day_is_explained():
    assert words(FIDE, "play_in_a_day", event(round_days=[day(0)] + [day(1)] * 4)) == (
        "F3.1",
        "Rounds on the busiest day: 4, or 960 minutes of play. The limit is 720 minutes (12 hours).",
        "Play fewer rounds a day (at most 3), or use a shorter time control.",
    )


@cases(("days", "is_league", "expected"), [(90, False, PASSED), (91, False, FAILED), (91, True, PASSED)])
def test_only_a_league_lasts_over_90_days(days, is_league, expected):
    facts = event(last_day=day(days - 1), is_league=is_league)
    assert outcome(FIDE, "length", facts) == expected
    assert FIDE.reports_monthly(facts) == (days == 91)
    assert (outcome(FSAA, "length", facts), FSAA.reports_monthly(facts)) == (None, False)


@cases(("days", "scope", "expected"), [(90, WHOLE, None), (91, WHOLE, FAILED), (91, PART, PASSED)])
def test_over_90_days_an_event_reports_monthly(days, scope, expected):
    assert outcome(FIDE, "monthly_reports", played(days - 1, {"scope": scope}, is_league=True)) == expected


@cases(("days", "expected"), [(35, PASSED), (36, WARNING), (90, WARNING), (91, FAILED)])
def test_a_part_covers_about_a_month(days, expected):
    assert outcome(FIDE, "part_length", played(200, {"scope": PART}, last_day=day(days - 1))) == expected


@cases(
    ("kind", "ends", "expected"), [(ROUND_ROBIN, 30, FAILED), (ROUND_ROBIN, 31, PASSED), (SWISS, 89, FAILED)]
)
def test_a_round_robin_of_over_a_month_may_report_in_parts(kind, ends, expected):
    assert outcome(FIDE, "parts", played(ends, {"scope": PART}, kind=kind)) == expected


def test_under_fsaa_parts_need_the_officer_and_may_be_short():
    findings = found(FSAA, played(200, {"scope": PART, "lone_players": 10}, rounds=1))
    assert [(f.check, f.article, f.excusable) for f in findings.values() if f.outcome != PASSED] == [
        ("parts", "S2.3", True)
    ]


@cases(("changes", "expected"), [({"kind": TEAM}, PASSED), ({"is_league": True}, PASSED), ({}, FAILED)])
def test_activity_reports_are_for_fsaa_s_leagues(changes, expected):
    facts = played(200, {"scope": ACTIVITY}, last_day=day(20), **changes)
    assert outcome(FSAA, "activity_report", facts) == expected
    assert outcome(FSAA, "report_sent", facts) is None
    finding = found(FIDE, facts)["activity_report"]
    assert (finding.outcome, finding.excusable) == (FAILED, False)


@cases(
    ("kind", "rounds", "expected"),
    [(SWISS, 2, FAILED), (SWISS, 3, PASSED), (ROUND_ROBIN, 2, FAILED), (TEAM, 1, None), (MATCH, 2, None)],
)
def test_an_individual_tournament_has_three_rounds(kind, rounds, expected):
    assert outcome(FSAA, "rounds", event(kind=kind, rounds=rounds)) == expected


@cases(
    ("book", "category", "players", "needed"),
    [
        (FSAA, "ordinary", 9, 5),
        (FSAA, "ordinary", 10, 5),
        (FIDE, "ordinary", 6, 4),
        (FIDE, "ordinary", 9, 4),
        (FIDE, "ordinary", 12, 4),
        (FIDE, "ordinary", 13, 5),
        (FIDE, "national", 14, 3),
        (FIDE, "national_women", 14, 2),
    ],
)
def test_a_round_robin_needs_enough_rated_players(book, category, players, needed):
    def judged(entrants, kind=ROUND_ROBIN):
        return outcome(book, "rated_players", event(kind=kind, category=category, entrants=entrants))

    assert judged(field(needed, players)) == PASSED
    assert judged(field(needed - 1, players)) == FAILED
    assert judged([]) == WARNING
    assert judged(field(0, players), SWISS) is None


@cases(
    ("rated", "players", "rounds", "expected"),
    [(4, 5, 10, FAILED), (4, 6, 10, PASSED), (5, 5, 10, None), (4, 5, 5, None)],
)
def test_a_double_round_robin_with_a_newcomer_needs_six(rated, players, rounds, expected):
    facts = event(kind=ROUND_ROBIN, rounds=rounds, entrants=field(rated, players))
    assert outcome(FIDE, "field", facts) == expected


@both
@cases(("entrants", "expected"), [(field(2, 2), PASSED), (field(1, 2), FAILED), ([], WARNING)])
def test_a_match_needs_two_rated_players(book, entrants, expected):
    assert outcome(book, "match", event(kind=MATCH, entrants=entrants)) == expected


@cases(("book", "days"), [(FSAA, 10), (FIDE, 7)])
def test_the_last_day_to_report_is_in_time(book, days):
    assert outcome(book, "report_sent", played(sent_on=day(8 + days))) == PASSED
    assert outcome(book, "report_sent", played(sent_on=day(9 + days))) == FAILED
    assert words(book, "report_sent", event())[1] == f"The report is due by {day(8 + days)}."


@both
@cases(
    ("kind", "report", "check", "expected"),
    [
        (ROUND_ROBIN, {}, "missing_games", PASSED),
        (ROUND_ROBIN, {"missing_games": 1}, "missing_games", FAILED),
        (ROUND_ROBIN, {"missing_games": 1, "scope": PART}, "missing_games", None),
        (SWISS, {"missing_players": ["Ida Fenn"]}, "missing_players", WARNING),
        (SWISS, {"lone_players": 5}, "lone_players", None),
        (SWISS, {"lone_players": 6}, "lone_players", FAILED),
        (TEAM, {"lone_players": 6}, "lone_players", None),
        (SWISS, {}, "round_by_round", PASSED),
        (SWISS, {"has_rounds": False}, "round_by_round", FAILED),
        (ROUND_ROBIN, {"has_rounds": False}, "round_by_round", None),
    ],
)
def test_a_report_shows_the_whole_event(book, kind, report, check, expected):
    assert outcome(book, check, played(8, report, kind=kind)) == expected


def test_a_crosstable_without_ratings_only_warns():
    assert outcome(FSAA, "ratings_shown", played(8, {"ratings_shown": False}, kind=ROUND_ROBIN)) == WARNING
    assert outcome(FSAA, "ratings_shown", played(kind=ROUND_ROBIN)) is None


def test_a_report_goes_on_to_fide_within_30_days():
    assert FIDE.forward_by(day(8)) == [day(38)]
