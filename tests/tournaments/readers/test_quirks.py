"""Slips that touch no result are read with a remark. Nothing is settled in silence."""

from datetime import date

import pytest

from tests.trf import PLAYERS, trf
from tournaments.readers import Bye, Game, UnreadableError, read_report
from tournaments.reports.particulars import stated_in

SHEET = "Round;White;Black;Result;White FIDE ID;Black FIDE ID\n"
TABLE = "No.;Name;1.Rd\n"


def read(text):
    return read_report(text.encode())


def pgn(moves="1. e4 e5 1-0", result="1-0", black="Bob", more="", round_=1):
    return f'[Round "{round_}"]\n[White "Ann"]\n[Black "{black}"]\n[Result "{result}"]\n{more}\n{moves}\n\n'


def has_remark(report, words):
    return sum(words in each for each in report.warnings) == 1


@pytest.mark.parametrize(
    "data",
    [
        trf(games=[(1, 2, 1, "0-1")]).replace(b"b 1", b"w 1"),
        (TABLE + "1;Ann;2b1\n2;Bob;1b0").encode(),
        b"No Name Rtg Pts | 1\n1 Ann 1500 1.0 | +W2\n2 Bob 1500 0.0 | -W1",
    ],
)
def test_one_colour_on_both_sides_leaves_the_colours_unknown(data):
    report = read_report(data)
    assert report.games == [Game(1, 1, 2, "1-0", colours_known=False)]
    assert has_remark(report, "same colour")


@pytest.mark.parametrize("reply", ["   2 b Z", "   2 - H", "   2 b U", "   2 b F", "0000 - Z", "0000 - -"])
def test_a_forfeit_win_against_a_bye_is_a_forfeit(reply):
    report = read_report(trf(games=[(1, 2, 1, "+-")]).replace(b"   2 b -", reply.encode()))
    assert (report.games, report.byes) == ([Game(1, 2, 1, "+-")], [])
    assert has_remark(report, "read as a forfeit")


def test_a_crosstable_may_have_a_forfeit_win_against_a_bye_but_not_two():
    assert read(TABLE + "1;Ann;2w+\n2;Bob;-0").games == [Game(1, 1, 2, "+-")]
    with pytest.raises(UnreadableError, match=r"meets no\. 1 instead"):
        read(TABLE + "1;Ann;2w+\n2;Bob;-0\n3;Cy;2w+")


@pytest.mark.parametrize("reply", [b"   1 b Z", b"0000 - Z"])
def test_a_played_win_against_a_bye_is_refused(reply):
    with pytest.raises(UnreadableError, match="In round 1"):
        read_report(trf(games=[(1, 1, 2, "1-0")]).replace(b"   1 b 0", reply))


@pytest.mark.parametrize("line", ["012 Other", "022 Weir", "102 Reed, Al", "092 Round robin", "062 4 (3)"])
def test_a_record_with_two_values_is_named(line):
    assert has_remark(read_report(trf(extra=[line])), f"record {line[:3]}")


def test_a_record_that_is_only_repeated_changes_nothing():
    assert read_report(trf(extra=["042 2025/03/07", "122 90 min + 30 sec"])) == read_report(trf())


@pytest.mark.parametrize(
    "data",
    [
        trf(extra=["042 2023/01/20", "122 15 min"]),
        trf(clock=None, extra=["042 2023/01/20", "222 5400+30", "222 900"]),
        b"Date: 2025/03/07 to 2025/03/09\nDate: 2023/01/20 to 2025/03/09\nTime control: 90 min + 30 sec\n"
        b"Time control: 15 min\nNo.;Name;1.Rd\n1;Ann;2w1\n2;Bob;1b0",
    ],
)
def test_two_first_days_or_clocks_are_both_kept(data):
    stated = stated_in(report := read_report(data))
    assert stated["first_day"] == [date(2023, 1, 20), date(2025, 3, 7)]
    assert (stated["last_day"], stated["clock"]) == ([date(2025, 3, 9)], ["5400+30", "900"])
    assert len(report.warnings) == 2


def test_a_round_with_two_dates_gets_none():
    again = "132".ljust(91) + "25/03/07  25/03/09"
    report = read_report(trf(round_days=[date(2025, 3, 7), date(2025, 3, 8)], extra=[again]))
    assert report.round_days == {1: date(2025, 3, 7)}
    assert has_remark(report, "record 132")


def test_a_pgn_tag_with_two_values_is_named():
    more = '[Date "2025.03.07"]\n[Date "2025.03.20"]\n[TimeControl "900"]\n[TimeControl "5400+30"]\n'
    report = read(pgn(more=more))
    assert (report.games, report.first_day) == ([Game(1, 1, 2, "1-0")], ())
    assert (stated_in(report)["clock"], len(report.warnings)) == (["900", "5400+30"], 2)


@pytest.mark.parametrize(
    ("game", "doubt"),
    [
        (pgn("1. e4 1-0"), ("first_move_only", "1-0", "+-")),
        (pgn("1.e2-e4 {e5 was expected\n2. d4} (1. d4 d5) $1 0-1", "0-1"), ("first_move_only", "0-1", "-+")),
        (pgn("1. Nf3 ; or d4\n*", "1/2-1/2"), ("first_move_only", "1/2-1/2", "D-D")),
        (pgn("1. e4 e5\n2. d4 ½-½"), ("other_ending", "1-0", "1/2-1/2")),
        (pgn("1. e4 e5 0-1 {White resigns}"), ("other_ending", "1-0", "0-1")),
        (pgn("1. e4 e5 1-0", "*"), ("other_ending", "*", "1-0")),
        (pgn(more='[Result "0-1"]\n'), ("two_tags", "1-0", "0-1")),
    ],
)
def test_a_game_with_two_readings_is_unfinished(game, doubt):
    report = read(pgn(round_=2) + game)
    assert ([each.result for each in report.games], report.doubts) == (["*", "1-0"], {0: doubt})
    assert has_remark(report, "Choose its result")


@pytest.mark.parametrize(
    ("game", "result"),
    [
        (pgn("1. e4 e5 *"), "1-0"),
        (pgn("1. e4\n1... e5 {0-1 was near} (1... c5 0-1) 2. 0-0 0-0-0 1-0"), "1-0"),
        (pgn("1. e4 1-0", more='[Termination "forfeit"]\n'), "+-"),
        (pgn("1. e4 1-0", "+-"), "+-"),
        (pgn("1-0"), "1-0"),
        (pgn(more='[Result "1-0"]\n'), "1-0"),
    ],
)
def test_other_games_are_read_by_their_tag(game, result):
    report = read(game)
    assert (report.games[0].result, report.warnings) == (result, [])


def test_a_pgn_with_no_moves_goes_by_its_tags_and_names_another_ending():
    report = read(pgn("0-1"))
    assert report.games[0].result == "1-0"
    assert has_remark(report, "The Result tag is used")


@pytest.mark.parametrize(
    "text", [pgn() + pgn("1-0", black="?", round_=2), SHEET + "1;Ann;Bob;1-0\n2;??;Ann;0-1"]
)
def test_a_question_mark_is_a_bye(text):
    report = read(text)
    assert (len(report.players), len(report.games), report.byes) == (2, 1, [Bye(2, 1, "bye-1")])
    assert has_remark(report, "read as a bye")


def test_a_game_that_was_played_against_a_question_mark_is_refused():
    with pytest.raises(UnreadableError, match="lacks a player"):
        read(pgn(black="?"))


@pytest.mark.parametrize(
    ("written", "sex", "title"),
    [
        ("gf", "w", "WGM"),
        ("mf", "w", "WIM"),
        ("mf", "", "WIM"),
        ("MF", "", "FM"),
        ("mf", "m", "FM"),
        ("FF", "w", "WFM"),
        ("g", "m", "GM"),
        ("GMI", "", "GM"),
        ("MI", "m", "IM"),
        ("MIF", "w", "WIM"),
        ("wc", "w", "WCM"),
    ],
)
def test_national_titles_become_fides(written, sex, title):
    files = [
        trf().replace(b"001    1     ", f"001    1 {sex:1}{written:>3}".encode()),
        f"No.;Title;Name;Sex;1.Rd\n1;{written};Ann;{sex};2w1\n2;;Bob;;1b0".encode(),
        *([] if sex else [pgn(more=f'[WhiteTitle "{written}"]\n').encode()]),
    ]
    assert {read_report(data).players[0].title for data in files} == {title}


@pytest.mark.parametrize(
    ("written", "id_", "remarks"),
    [
        ("'7700123'", "7700123", 0),
        ("“7700123”", "7700123", 0),
        ("7.700.123", "7700123", 0),
        ("#7700123", "7700123", 0),
        ("A77", "A77", 0),
        ("n/a", "", 0),
        ("20/05/1990", "", 1),
        ("1990-05-20", "", 1),
        ("7.7E+06", "", 1),
        ("new", "", 1),
    ],
)
def test_an_id_is_freed_of_its_quotes_and_other_text_is_no_id(written, id_, remarks):
    for data in (
        trf(players=[("Ann", written, 1500), *PLAYERS[1:]]),
        f"No.;Name;FideID;1.Rd\n1;Ann;{written};2w1\n2;Bob;;1b0".encode(),
        pgn(more=f'[WhiteFideId "{written}"]\n').encode(),
    ):
        report = read_report(data)
        assert (report.players[0].fide_id, len(report.warnings)) == (id_, remarks)


def test_a_false_id_or_leading_zeros_make_no_second_player():
    report = read(SHEET + "1;Ann;Bob;1-0;new;0088\n2;Ann;Bob;1-0;77;88")
    assert [(each.name, each.fide_id) for each in report.players] == [("Ann", "77"), ("Bob", "88")]


@pytest.mark.parametrize("other", ["Zoe Muller", "Mueller, Zoë", "MÜLLER Z.", "Müller"])
def test_one_id_under_two_spellings_is_one_player(other):
    report = read(SHEET + f"1;{other};Bob;1-0;77\n2;Bob;Müller, Zoë;1-0;;'077'\n3;{other};Bob;1-0")
    assert [game[1:3] for game in report.games] == [(1, 2), (2, 1), (1, 2)]
    assert has_remark(report, "read as one player")


@pytest.mark.parametrize(("other", "round_"), [("Rossi, Ugo", 2), ("Rossi, Maria", 1)])
def test_two_people_who_share_an_id_stay_two(other, round_):
    report = read(SHEET + f"1;Rossi, Mario;Bob;1-0;77\n{round_};{other};Cy;1-0;77")
    assert len(report.players) == 4
    assert has_remark(report, "read as two players")
