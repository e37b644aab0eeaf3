"""What a file holds beside its results is used, or named in a remark."""

import pytest

from tournaments.readers import read_report

DOUBT = "Line %s says “%s”, and has the result of a played game. If it was a forfeit, correct it."
COLUMN = "Line %s: The column “%s” was not read. It has “%s”. Check whether that matters."
LINE = "Line %s: “%s” was not read. Check whether that matters."
TWO_RATINGS = "The file gives Ann Ash several ratings: 1480, 1840. For a guest the first is used."
CROSSTABLE = "No;Name;Club;XY;Status;R1\n1;Ann Ash;North;2.5;;2w1\n2;Bob Bay;South;1;%s;1b0\n"
PGN = '[White "Ann Ash"]\n[Black "Bob Bay"]\n[Result "1-0"]\n%s\n\n1. e4 e5 2. d4 d5 1-0\n'
BOARDS = "Round %s\nBo.;1;North;Rtg;-;2;South;Rtg;1:0\n1.1;;Ann Ash;%s;-;;Bob Bay;1500;1-0%s\n"


def sheet(heading, win, draw):
    rows = f"Round;White;Black;Result;{heading}\n1;Ann Ash;Bob Bay;1-0;{win}\n2;Bob Bay;Ann Ash;½-½;{draw}\n"
    return read_report(rows.encode())


@pytest.mark.parametrize(
    ("heading", "win", "draw", "result", "remarks"),
    [
        ("Forfeit", "yes", "no", "+-", []),
        ("kampflos", "x", "", "+-", []),
        ("Remarks", "not played", "", "+-", []),
        ("Forfeit", "", "x", "1-0", [DOUBT % (3, "Forfeit: x")]),
        ("Forfeit", "Bob", "", "1-0", [COLUMN % (2, "Forfeit", "Bob")]),
        ("Remarks", "", "not played", "1-0", [DOUBT % (3, "not played")]),
        ("Remarks", "", "forfeit", "1-0", [DOUBT % (3, "forfeit")]),
        ("Rated", "yes", "no", "1-0", [COLUMN % (3, "Rated", "no")]),
        ("Rated", "1", "0", "1-0", [COLUMN % (3, "Rated", "0")]),
        ("Winner", "Bob Bay", "", "1-0", [COLUMN % (2, "Winner", "Bob Bay")]),
        ("Winner", "White", "Ann Ash", "1-0", [COLUMN % (3, "Winner", "Ann Ash")]),
        ("Winner", "Ann Ash", "draw", "1-0", []),
        ("", "friendly", "", "1-0", [COLUMN % (2, "–", "friendly")]),
        ("Board", "1", "2", "1-0", []),
        ("White club", "North", "South", "1-0", []),
    ],
)
def test_a_further_column_is_used_or_named(heading, win, draw, result, remarks):
    report = sheet(heading, win, draw)
    assert ([game.result for game in report.games], report.warnings) == ([result, "1/2-1/2"], remarks)


def test_a_column_gives_the_time_control():
    assert sheet("Time control", "5+3", "5+3").clock == "5+3"
    mixed = sheet("Time control", "90+30", "5+3")
    assert (mixed.clock, mixed.other_clocks, len(mixed.warnings)) == ("90+30", ["5+3"], 1)


def test_a_column_of_events_counts_them():
    assert [sheet("Event", "Open", other).events for other in ("open", "Club blitz")] == [1, 2]


@pytest.mark.parametrize(
    ("text", "remarks"),
    [
        ("Round;White;Black;Result\n1;Ann Ash;Bob Bay;1-0\nNot played\n", [LINE % (3, "Not played")]),
        (CROSSTABLE % "", []),
        ("Open\nRound 1 is not rated\n" + CROSSTABLE % "", [LINE % (2, "Round 1 is not rated")]),
        (PGN % '[Rated "no"]', [LINE % (1, "Rated: no")]),
        (PGN % '[ECO "C20"]\n[Variant "Standard"]', []),
        (CROSSTABLE % "expelled", [COLUMN % (3, "Status", "expelled")]),
        (CROSSTABLE % "" + "Not played\nChess-Results Server\n", [LINE % (4, "Not played")]),
        (BOARDS % (1, 1480, ";forfeit"), [LINE % (3, "forfeit")]),
        (BOARDS % (1, 1480, "\nNot played"), [LINE % (4, "Not played")]),
    ],
)
def test_every_layout_names_what_it_left_unread(text, remarks):
    assert read_report(text.encode()).warnings == remarks


@pytest.mark.parametrize(
    "game",
    [
        lambda n, elo: "Round;White;Black;Result;White Elo\n" + f"{n};Ann Ash;Bob Bay;1-0;{elo}\n",
        lambda n, elo: BOARDS % (n, elo, ""),
        lambda n, elo: (
            f'[Round "{n}"]\n[White "Ann Ash"]\n[Black "Bob Bay"]\n[Result "1-0"]\n'
            f'[WhiteElo "{elo}"]\n\n1. e4 e5 2. d4 d5 1-0\n\n'
        ),
    ],
)
@pytest.mark.parametrize(("later", "remarks"), [(1840, [TWO_RATINGS]), (1480, []), (0, [])])
def test_two_ratings_of_one_player_get_a_remark(game, later, remarks):
    report = read_report((game(1, 1480) + game(2, later)).encode())
    assert (report.players[0].rating, report.warnings) == (1480, remarks)
