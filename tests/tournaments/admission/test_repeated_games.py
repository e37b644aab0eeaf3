"""One event's games within another's report, on other days."""

from datetime import date

import pytest

from federation.acts import SYSTEM, ActError
from ratings.importing.acts.opening import import_register
from tests import cast
from tests.cast import GAMES, JANUARY, MARCH, standard
from tests.tournaments.admission.findings import findings, said
from tournaments.matching.acts import Choice, identify_players
from tournaments.reports.acts import submit_report, upload_report
from tournaments.review.acts.exceptions import grant_exception
from tournaments.review.acts.reports import approve_report, rule_on_games

pytestmark = pytest.mark.usefixtures("office")

RETURN_GAMES = [(number + 3, black, white, "1-0") for number, white, black, _result in GAMES]
MATCH = [(n, 2 - n % 2, 1 + n % 2, "1-0" if n % 3 else "1/2-1/2") for n in range(1, 13)]


def event_on(day, games, kind="swiss"):
    days = {"first_day": date(2025, 2, day), "last_day": date(2025, 2, day + 2)}
    return cast.register(name=f"Cup {day}", kind=kind, rounds=max(game[0] or 1 for game in games), **days)


def report_on(day, games, kind="swiss", **file):
    return cast.submitted(event_on(day, games, kind), games=games, **file)


def outcome(report):
    finding = findings(report).get("already_reported")
    return finding and finding.outcome


def test_a_sheet_of_all_rounds_so_far_rates_the_earlier_rounds_once(clock):
    approve_report(SYSTEM, report_on(8, GAMES))
    report = report_on(17, GAMES + RETURN_GAMES)
    assert said(report, "already_reported")[:2] == (
        "failed",
        "6 of these games are already reported in “Cup 8” of 8 February 2025.",
    )
    with pytest.raises(ActError, match="6 of these games"):
        approve_report(SYSTEM, report)
    rule_on_games(SYSTEM, report, report.games.filter(round__lte=3).values_list("pk", flat=True), "Rated")
    approve_report(SYSTEM, report)
    clock(date(2025, 3, 6))
    assert cast.publish(MARCH)[-1].entries.get(player=cast.player(1)).games == 6


def test_the_officer_can_admit_a_true_repeat():
    approve_report(SYSTEM, report_on(8, GAMES))
    report = report_on(17, GAMES + RETURN_GAMES)
    grant_exception(SYSTEM, report.event, "already_reported", "I saw the scoresheets")
    approve_report(SYSTEM, report)
    assert report.event.reports.approved().exists()


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        (GAMES, "failed"),
        ([(number - 3, *rest) for number, *rest in RETURN_GAMES], "failed"),
        (GAMES[:4], "warning"),
        ([(number, white, black, "0-1") for number, white, black, _result in GAMES], None),
    ],
    ids=["first rounds", "last rounds, counted anew", "too few to prove it", "other results"],
)
def test_some_rounds_of_an_approved_report(games, expected):
    approve_report(SYSTEM, report_on(8, GAMES + RETURN_GAMES))
    assert outcome(report_on(17, games)) == expected


def test_a_result_that_was_mended_meanwhile_does_not_hide_the_rest():
    report_on(8, GAMES + RETURN_GAMES[:2])
    assert outcome(report_on(17, [(1, 1, 4, "0-1"), *GAMES[1:], *RETURN_GAMES])) == "failed"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [(2, 2, None), (2, 4, None), (4, 4, None), (6, 8, "warning"), (10, 12, "failed")],
)
def test_two_matches_may_begin_alike(first, second, expected):
    report_on(6, MATCH[:first], "match", ids=(1, 2))
    assert outcome(report_on(17, MATCH[:second], "match", ids=(1, 2))) == expected


@pytest.mark.parametrize(("names", "expected"), [(("Oak", "Yew"), "failed"), (("Fir", "Bay"), None)])
def test_guests_are_known_by_their_names(names, expected):
    def with_guests(day, games, names):
        guests = [(f"{name}, Gus", None, 1500) for name in names]
        report = cast.draft(event_on(day, games), games=games, ids=(1, 2, *guests))
        identify_players(SYSTEM, report, {3: Choice(None, 1500), 4: Choice(None, 1500)})
        submit_report(SYSTEM, report)
        return report

    with_guests(8, GAMES, ("Oak", "Yew"))
    assert outcome(with_guests(17, GAMES + RETURN_GAMES, names)) == expected


@pytest.mark.parametrize("has_rounds", [True, False])
def test_a_small_event_is_found_within_a_large_one(has_rounds):
    def name(key):
        return f"{'ABCDEFGHIJKLMNOPQR'[key - 20] * 3}son"

    def sheet(day, games):
        rows = [f"{n if has_rounds else ''};{name(w)};{name(b)};1-0;{w};{b}" for n, w, b in games]
        data = "\n".join(["Round;White;Black;Result;White id;Black id", *rows]).encode()
        return upload_report(SYSTEM, event_on(day, games, "team"), "games.csv", data)

    def section(first):
        return [(n + 1, first + seat, first + 3 + (seat + n) % 3) for n in range(3) for seat in range(3)] + [
            (4, first, first + 1)
        ]

    register = "\n".join(["id,last_name,rating", *(f"{key},{name(key)},1500" for key in range(20, 38))])
    import_register(SYSTEM, standard(), JANUARY, register.encode())
    submit_report(SYSTEM, sheet(8, section(20)))
    assert outcome(sheet(17, section(20) + section(26) + section(32))) == "failed"
