from datetime import date

import pytest

from tests.workbooks import xlsx
from tournaments.readers import Bye, Game, Player, UnreadableError, read_report

SHEET = "Round;Date;White;Black;Result;White ID;Black ID\n"
TABLE = "No.;Name;1.Rd;2.Rd\n"
GAME = '[Round "1"]\n[White "Ann"]\n[Black "Bob"]\n[Result "1-0"]\n'


def read(text):
    return read_report(text.encode())


def test_a_crosstable_gives_players_byes_and_unfinished_games():
    report = read(
        "Rg.;;Name;Elo;Land;1.Rd;2.Rd;Pkt.\n1;WFM;Ann;2.104;ger;2s1;-½;1,5\n2;;Bob;0;;1w0;3w;0\n;;Cy;;;-1;2s;1"
    )
    assert report.players[0] == Player(1, "Ann", 2104, "GER", title="WFM", half_points=3)
    assert report.games == [Game(1, 2, 1, "0-1"), Game(2, 2, 3, "*")]
    assert (report.byes, report.warnings) == ([Bye(1, 3, "bye-1"), Bye(2, 1, "bye-1/2")], [])


def test_a_double_grid_may_have_two_columns_for_each_opponent():
    report = read("No.;Name;1;;2;;3;\n1;Ann;*;*;1;½;;\n2;Bob;0;½;*;*;+;\n3;Cy;;;-;;*;*")
    assert [game[1:4] for game in report.games] == [(1, 2, "1-0"), (1, 2, "1/2-1/2"), (2, 3, "+-")]
    assert report.warnings == ["Games without a result in the grid are left out: 3."]


def test_ids_tell_namesakes_apart_and_a_sheet_needs_no_rounds_or_dates():
    report = read(SHEET + ";;Ann;Ann;1:0;7;8\n;;bob;Ann;remis;;8\n;;Bob;Ann;0-1 ff;9;7")
    assert [(each.name, each.national_id) for each in report.players] == [
        ("Ann", "7"),
        ("Ann", "8"),
        ("bob", "9"),
    ]
    assert report.games == [Game(None, 1, 2, "1-0"), Game(None, 3, 2, "1/2-1/2"), Game(None, 3, 1, "-+")]
    assert (report.rounds, report.first_day, report.round_days) == (0, (), {})


def test_a_round_in_words_and_a_date_that_lost_its_format_are_read():
    report = read(SHEET + "Round 1;45731;Ann;Bob;1-0\nRound 2;;Bob;Ann;")
    assert report.games == [Game(1, 1, 2, "1-0"), Game(2, 2, 1, "*")]
    assert report.round_days == {1: date(2025, 3, 15)}


def test_one_clear_date_settles_the_others():
    report = read(SHEET + "1;02/03/2025;Ann;Bob;1-0\n2;16/03/2025;Bob;Ann;1-0")
    assert report.round_days == {1: date(2025, 3, 2), 2: date(2025, 3, 16)}


def test_dates_that_read_two_ways_keep_both():
    report = read(SHEET + "1;02/03/2025;Ann;Bob;1-0")
    assert (report.first_day, report.round_days) == ((date(2025, 2, 3), date(2025, 3, 2)), {})


def test_a_pgn_game_that_was_not_played_is_a_forfeit_but_a_loss_on_time_is_not():
    assert read(GAME + '[Termination "unplayed"]').games[0].result == "+-"
    assert read(GAME + '[Termination "time forfeit"]').games[0].result == "1-0"


REFUSED = [
    (b"%PDF-1.7", "This is a PDF"),
    (b"\x93\xff\x89\x44\0\0\0\x81\x01", "Swiss-Manager's .TUNx"),
    (b"<html><table>", "web page"),
    ("No.;Name;Rtg\n1;Ann;1500", "start list"),
    (TABLE + "1;Ann;3w1;4b1\n2;Bob;4w1;3b1", "cut off: it has 2 players"),
    (TABLE + "1;Ann;2w1;2b1\n2;Bob;1b0", "Line 2: In round 2, Ann .* no opponent"),
    ("Crosstable after Round 3\n" + TABLE + "1;Ann;2w1;2b1\n2;Bob;1b0;1w0", "speaks of round 3"),
    (TABLE + "1;Ann;2w1;won\n2;Bob;1b0;", "Line 2: Round 2 reads “won”"),
    ("No.;Name;1.Rd;Final\n1;Ann;2w1;2b1\n2;Bob;1b0;1w0", "“2b1” looks like a game"),
    ("No.;Name;1;2;3\n1;Ann;*;1;1\n2;Bob;0;*;1", "2 players and 3 columns"),
    ("No.;Name;1;2\n1;Ann;*;1\n2;Bob;1;*", "cannot be two sides"),
    (SHEET, "headings, but no games"),
    (SHEET + "1;;Ann;Bob;1-0\n2;;An", "Line 3: This game lacks a player"),
    (SHEET + "1;;Ann;ann;1-0", "both players"),
    (SHEET + "1;;Ann;Bob;1-0\n1;;Ann;Cy;1-0", "Line 3: Ann already plays in round 1"),
    (SHEET + "1;;Ann;Bob;2000-01-01", "format the column as text"),
    (SHEET + "1;Monday;Ann;Bob;1-0", "Line 2: “Monday” cannot be read as a date"),
    (SHEET + "61;;Ann;Bob;1-0", "the limit is 60"),
    (SHEET + "".join(f";;A{n};B{n};1-0\n" for n in range(1001)), "the limit is 2000"),
    (GAME + "\n1. e4 e5 2. N", "cut off in this game's moves"),
    (GAME + "\n*\n" + GAME, "already on line 1"),
    (xlsx(*[[["White", "Black", "Result"], ["Ann", "Bob", "1-0"]]] * 2), "several sheets"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _data, cause in REFUSED])
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_report(data if isinstance(data, bytes) else data.encode())


@pytest.mark.parametrize(
    ("rows", "results"),
    [
        ("1;Ann;*;1 - 0;1\n2;Bob;0 - 1;*;½\n3;Cy;0;½;*", ["1-0", "1-0", "1/2-1/2"]),
        ("1;Ann;*;1-0;0:1\n2;Bob;0-1;*;½-½\n3;Cy;1:0;½-½;*", ["1-0", "0-1", "1/2-1/2"]),
        ("1;Ann;*;1-0;1-1\n2;Bob;0-1;*;\n3;Cy;0-0;;*", ["1-0", "0-1", "1-0", "1-0"]),
    ],
)
def test_a_whole_result_in_a_cell_is_one_game_unless_the_grid_is_double(rows, results):
    assert [game.result for game in read(f"No.;Name;1;2;3\n{rows}").games] == results


@pytest.mark.parametrize(
    ("heading", "written", "year", "day"),
    [
        ("Year of birth", "1990", 1990, None),
        ("Birth", "1990.0", 1990, None),
        ("Jahrgang", "1.990", 1990, None),
        ("Data di nascita", "25/03/1990", 1990, date(1990, 3, 25)),
        ("Born", "02/03/1990", 1990, None),
        ("تاریخ تولد", "۱۳۶۹/۰۱/۰۵", 1990, date(1990, 3, 25)),
        ("Year", "7", None, None),
    ],
)
def test_every_layout_gives_a_players_birth(heading, written, year, day):
    layouts = (
        f"No.;Name;{heading};1.Rd\n1;Ann;{written};2w1\n2;Bob;;1b0",
        f"No.;Name;{heading};1;2\n1;Ann;{written};*;1\n2;Bob;;0;*",
        f"White;{heading};Result;Black;{heading}\nAnn;{written};1-0;Bob;",
    )
    for layout in layouts:
        births = [(each.birth_year, each.birth_date) for each in read(layout).players]
        assert births == [(year, day), (None, None)]


@pytest.mark.parametrize(
    "headings", ["RtgN;RtgI", "Elo Italia;Elo FIDE", "Elo;FIDE rating", "Nat. Elo;Int. Elo"]
)
def test_of_two_ratings_fides_comes_first(headings):
    report = read(f"No.;Name;Rtg+/-;{headings};1.Rd\n1;Ann;120;1650;1840;2w1\n2;Bob;;1700;0;1b0")
    assert ([each.rating for each in report.players], report.warnings) == ([1840, 1700], [])


def test_a_column_of_ratings_that_is_not_understood_is_named():
    [remark] = read("No.;Name;Elo of March;1.Rd\n1;Ann;1650;2w1\n2;Bob;1700;1b0").warnings
    assert remark.startswith("The column “Elo of March” was not read.")


@pytest.mark.parametrize(
    ("remark", "result", "remarks"),
    [
        ("Forfeit", "+-", 0),
        ("kampflos", "+-", 0),
        ("no forfeit after all", "1-0", 1),
        ("time forfeit", "1-0", 1),
        ("", "1-0", 0),
    ],
)
def test_a_forfeit_beside_the_result_is_not_rated_unnoticed(remark, result, remarks):
    report = read(f"White;Black;Result;Remarks\nAnn;Bob;1-0;{remark}")
    assert (report.games[0].result, len(report.warnings)) == (result, remarks)


@pytest.mark.parametrize(
    ("moves", "result", "remarks"),
    [
        ("{White wins by forfeit} 1-0", "+-", 0),
        ("1-0", "1-0", 1),
        ("{Black nearly lost by forfeit}\n1. e4 e5 1-0", "1-0", 0),
        ("1. e4 e5 2. d4 {Black forfeits on time} 1-0", "1-0", 0),
    ],
)
def test_a_pgn_game_without_moves_is_not_rated_unnoticed(moves, result, remarks):
    others = "".join(GAME.replace("1", n, 1) + "\n1. d4 d5 1-0\n\n" for n in "23")
    report = read(f"{GAME}\n{moves}\n\n{others}")
    assert (report.games[0].result, len(report.warnings)) == (result, remarks)
