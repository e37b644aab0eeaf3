from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import combinations

import pytest

from federation.rulebooks.results import PAIRED_RESULTS, UNPAIRED_RESULTS
from tournaments.fide.trf_writer import write_trf
from tournaments.readers import Bye, Game, Player, Report, read_report

WIN = Game(1, 1, 2, "1-0")


def report_of(*games, **details):
    return Report([Player(n, f"Player, {'ABC'[n - 1]}") for n in (1, 2, 3)], list(games), **details)


def lines_of(report):
    return write_trf(report).decode("ascii").splitlines()


@pytest.mark.parametrize("result", PAIRED_RESULTS)
def test_every_result_reads_back(result):
    games = [Game(1, 2, 1, result), Game(3, 1, 3, result), Game(4, 2, 3, result)]
    assert read_report(write_trf(report_of(*games))).games == games


@pytest.mark.parametrize("result", UNPAIRED_RESULTS)
def test_every_bye_reads_back(result):
    read = read_report(write_trf(report_of(WIN, byes=[Bye(1, 3, result)])))
    assert (read.byes, read.warnings) == ([Bye(1, 3, result)], [])


def test_a_players_line_has_fides_columns():
    report = report_of(WIN)
    report.players[0] = Player(1, "Kröss, Lea", 2101, "ITA", "812345", "", "f", "WFM", 2001, date(2001, 3, 9))
    line = (
        "001    1 wWFM Kross, Lea                        2101 ITA      812345 2001/03/09  1.0    1     2 w 1"
    )
    assert line in lines_of(report)


def test_the_header_the_teams_and_national_ids_read_back():
    report = Report(
        [
            Player(1, "Fink, Anna", 1500, national_id="A17", birth_year=2012, half_points=2, teams=["North"]),
            Player(2, "Zeni, Luca", sex="m", half_points=0, teams=["North", "South"]),
        ],
        [WIN],
        name="Valley Cup",
        city="Oberfirn",
        federation="ITA",
        first_day=(date(2025, 3, 7),),
        last_day=(date(2025, 3, 9),),
        round_days={1: date(2025, 3, 7), 3: date(2025, 3, 9)},
        kind="team",
        kind_stated=True,
        rounds=3,
        clock="90 min + 30 sec",
        chief_arbiter="Klaus Amort",
        deputy_arbiters=["Sara Conti", "Paul Mair"],
    )
    assert replace(read_report(write_trf(report)), clock=report.clock) == report
    assert "222 5400+30" in lines_of(report)


def test_games_without_a_round_of_their_own_take_the_first_one_free_for_both():
    report = report_of(Game(None, 1, 3, "0-1", False), WIN, Game(1, 2, 3, "1/2-1/2"))
    assert read_report(write_trf(report)).games == [
        WIN,
        Game(2, 2, 3, "1/2-1/2"),
        Game(3, 3, 1, "1-0"),
    ]
    assert [line for line in lines_of(report) if line.startswith("###")] == [
        "### Colours that were not reported are given in turn.",
        "### 2 - 3 had no round of its own, and stands in round 2.",
        "### 3 - 1 had no round of its own, and stands in round 3.",
    ]


@pytest.mark.parametrize(
    "text", ["A\r\n001    9", "A\tB\x00\x1a\u2028\x85C", "Щ" * 40, "کریمی، آرش", "\u200b"]
)
def test_no_text_breaks_a_line_or_a_column(text):
    report = report_of(WIN, name=text, city=text, chief_arbiter=text, clock=text, federation="ITA")
    report.players[0] = Player(1, text, 1500, text, text, text, text, text, 1990, teams=[text])
    read = read_report(write_trf(report))
    assert all(line.isprintable() for line in write_trf(report).decode("ascii").split("\r\n"))
    assert read.games == [WIN]
    assert [(p.rating, p.birth_year, len(p.teams)) for p in read.players] == [
        (1500, 1990, 1),
        (None, None, 0),
        (None, None, 0),
    ]


def test_an_id_too_long_for_its_column_is_left_out_rather_than_cut():
    report = report_of(WIN)
    report.players[0].fide_id = "123456789012"
    assert read_report(write_trf(report)).players[0].fide_id == ""


def test_a_rating_too_wide_for_its_column_is_refused():
    report = report_of(WIN)
    report.players[0].rating = 15000
    with pytest.raises(ValueError, match="four digits"):
        write_trf(report)


@pytest.mark.parametrize(("players", "cycles", "rounds"), [(4, 1, 3), (5, 1, 5), (6, 1, 5), (10, 2, 18)])
def test_a_grid_fills_the_rounds_of_its_round_robin_and_everybody_gets_both_colours(players, cycles, rounds):
    pairs = list(combinations(range(1, players + 1), 2))
    games = [Game(None, *pair, "1-0", False) for pair in pairs for _cycle in range(cycles)]
    read = read_report(write_trf(Report([Player(n, f"Player {n}") for n in range(1, players + 1)], games)))
    assert max(game.round for game in read.games) == rounds and all(game.colours_known for game in read.games)
    winners = [(g.white, g.black) if g.result == "1-0" else (g.black, g.white) for g in read.games]
    assert sorted(winners) == sorted(pairs * cycles)
    whites = Counter(game.white for game in read.games)
    assert all(abs(2 * whites[n] - cycles * (players - 1)) <= 3 for n in range(1, players + 1))
