"""A file that says it is not this event's is never clean."""

from datetime import date

import pytest

from federation.acts import SYSTEM
from tests import cast
from tests.cast import GAMES, PLAYERS
from tests.tournaments.admission.findings import findings
from tournaments.admission.verdicts import judge_report
from tournaments.elsewhere.acts import announce_event, hand_in_games
from tournaments.elsewhere.own_games import OwnGame
from tournaments.readers import read_report
from tournaments.reports.acts import upload_report
from tournaments.reports.preview import Preview

CHECKS = ("minutes", "several_events", "other_speed", "other_time", "all_play_all")


def doubts(event, data):
    verdicts = judge_report(Preview(upload_report(SYSTEM, event, "results", data)))
    return {
        v.finding.check: v.outcome for v in verdicts if v.finding.check in CHECKS and v.outcome != "passed"
    }


def pgn(events=("Winter Open",), clocks=("?",)):
    return "".join(
        f'[Event "{events[n % len(events)]}"]\n[Round "{number}"]\n'
        f'[TimeControl "{clocks[n % len(clocks)]}"]\n'
        f'[White "{PLAYERS[white][0]}"]\n[Black "{PLAYERS[black][0]}"]\n[Result "{result}"]\n\n*\n\n'
        for n, (number, white, black, result) in enumerate(GAMES)
    ).encode()


def sheet(*titles):
    games = [f"{n};{PLAYERS[white][0]};{PLAYERS[black][0]};{result}" for n, white, black, result in GAMES]
    return "\n".join([*titles, "Round;White;Black;Result", *games]).encode()


@pytest.mark.parametrize(
    ("tags", "clock"),
    [
        (["180+2"], "3 min + 2 sec"),
        (["40/5400+30:1800+30"], "40/90 min + 30 sec, 30 min + 30 sec"),
        (["90+30"], "90 min + 30 sec"),
        (["5400+30", "?", "300"], "5 min"),
        (["-", "?", "*180"], ""),
    ],
)
def test_a_pgn_gives_its_fastest_clock(tags, clock):
    assert read_report(pgn(clocks=tags)).clock == clock


@pytest.mark.parametrize(
    ("data", "found"),
    [
        (pgn(clocks=["180+2"]), {"minutes": "failed"}),
        (pgn(["Winter Blitz"]), {"other_speed": "warning"}),
        (pgn(["Rapid City Open"], ["5400+30"]), {}),
        (pgn(["Winter Open", "Junior Cup"]), {"several_events": "failed"}),
        (pgn(["Festival: group 1", "Festival: group 2"]), {"several_events": "failed"}),
        (pgn(["Round 1: Aster - Dahl", "Round 2: Birch - Cedar"]), {}),
        (pgn(["Winter Open, Round 1", "Winter Open (Round 2)"]), {}),
        (sheet("Time control (Blitz);3 min + 2 sec"), {"minutes": "failed"}),
        (sheet("Bedenkzeit: 90 Min. + 30 Sek."), {}),
        (sheet("Schnellschachturnier"), {"other_speed": "warning"}),
        (sheet("Standard and blitz festival"), {}),
        (sheet("Winter Open 2024", "Last update 17.02.2025"), {"other_time": "warning"}),
        (sheet("Date: 17.02.2024"), {"other_time": "warning"}),
        (sheet("Date: 2024/02/16 to 2024/02/18"), {"other_time": "warning"}),
        (sheet("Date: 2025/02/07 to 2025/02/09"), {"other_time": "warning"}),
        (sheet("Date: 2025/02/14 to 2025/02/16"), {}),
        (sheet("Winter Open 2025", "Chess Club 1908, under 2000"), {}),
        (sheet("Championship 2024/25"), {}),
        (cast.results(name="Winter Blitz", clock="rapid"), {"other_speed": "warning"}),
    ],
    ids=lambda value: None if isinstance(value, dict) else "",
)
def test_what_a_file_says_of_itself_is_compared_with_the_event(event, data, found):
    assert doubts(event, data) == found


def test_words_that_the_registered_name_has_too_raise_no_doubt(office):
    event = cast.register(name="Rapid Valley Championship 2024")
    assert doubts(event, sheet(event.name)) == {}


def test_a_title_row_gives_the_days():
    read = read_report(sheet("Datum;14.02.2025 bis 16.02.2025"))
    assert (read.first_day, read.last_day) == ((date(2025, 2, 14),), (date(2025, 2, 16),))


@pytest.mark.parametrize(
    ("rulebook", "kind", "last", "found"),
    [
        ("fsaa", "swiss", 7, {"all_play_all": "warning"}),
        ("fsaa", "swiss", 4, {}),
        ("fsaa", "round_robin", 7, {}),
        ("fide-2024", "swiss", 7, {}),
    ],
)
def test_a_swiss_in_which_all_met_is_doubted_where_the_kind_matters(office, kind, last, found):
    assert doubts(cast.register(kind=kind), cast.results(ids=(1, 2, 3, last))) == found


@pytest.mark.parametrize(("kind", "warns"), [("swiss", True), ("team", False)])
def test_a_team_events_file_is_not_rated_as_an_individual_one_unnoticed(office, kind, warns):
    report = cast.draft(cast.register(kind=kind), type="Team: Swiss-System")
    assert ("team_file" in findings(report)) == warns


def test_a_match_that_is_registered_as_a_swiss_is_told_only_that(event):
    games = [(1, 1, 2, "1-0"), (2, 2, 1, "1-0"), (3, 1, 2, "1-0")]
    found = findings(cast.draft(event, ids=(1, 2), games=games))
    assert list(found) == ["kind"]


@pytest.mark.parametrize(("kind", "checks"), [("swiss", {"maybe_match"}), ("match", set())])
def test_so_is_a_match_elsewhere(office, clock, kind, checks):
    clock(date(2025, 2, 10))
    event = announce_event(
        cast.standard(), [cast.player(1)], "alma@example.org", **cast.EVENT | {"kind": kind}
    )
    clock(date(2025, 2, 20))
    games = [OwnGame(cast.player(1), number, "", "1/2-1/2", "Gallo, Ida", 1900) for number in (1, 2, 3)]
    assert findings(hand_in_games(event, games)).keys() == checks


def test_two_groups_that_never_meet_are_not_one_swiss(event):
    second = [(number, white + 4, black + 4, result) for number, white, black, result in GAMES]
    assert "separate_groups" in findings(cast.draft(event, ids=range(1, 9), games=GAMES + second))
    mixed = [*GAMES[:4], *second[:4], (3, 1, 5, "1-0"), (3, 2, 6, "1-0"), (3, 3, 7, "1-0"), (3, 4, 8, "1-0")]
    assert "separate_groups" not in findings(cast.draft(event, ids=range(1, 9), games=mixed))
