from datetime import date

import pytest

from tests.workbooks import xlsx
from tournaments.readers import Bye, Game, UnreadableError, read_report

LEAGUE = """River League
Round 1 on 2025/03/15 at 14:00
Bo.;1;Linden A;Rtg;-;2;1. SC Weir;Rtg;1½:1½
1.1;FM;Aster, Alma;2100;-;;Birch, Bruno;1900;1 - 0
1.2;;Cedar, Carla;1700;-;;Dahl, Dario;0;½ - ½
1.3;;;0;-;;Elm, Eva;1400;- - +
1.4;;;0;-;;;0;- - -
Round 2 on 2025/03/22 at 14:00
Bo.;2;1. SC Weir;Rtg;-;3;Linden B;Rtg;1 : 1
1.1;;Birch, Bruno;1900;-;;Cedar, Carla;1700;0 - 1
1.2;;Dahl, Dario;0;-;;Fern, Falk;1300;+ - -
Made with a pairing program"""


def rows(text=LEAGUE):
    return [line.split(";") for line in text.split("\n")]


def read(text):
    return read_report(text.replace(";", "\t").encode())


def test_boards_give_games_without_colours_and_players_with_their_teams():
    report = read(LEAGUE)
    assert [(each.name, each.title, each.rating, each.teams) for each in report.players] == [
        ("Aster, Alma", "FM", 2100, ["Linden A"]),
        ("Birch, Bruno", "", 1900, ["1. SC Weir"]),
        ("Cedar, Carla", "", 1700, ["Linden A", "Linden B"]),
        ("Dahl, Dario", "", None, ["1. SC Weir"]),
        ("Elm, Eva", "", 1400, ["1. SC Weir"]),
        ("Fern, Falk", "", 1300, ["Linden B"]),
    ]
    games = [(1, 1, 2, "1-0"), (1, 3, 4, "1/2-1/2"), (2, 2, 3, "0-1"), (2, 4, 6, "+-")]
    assert (report.games, report.byes) == ([Game(*each, False) for each in games], [Bye(1, 5, "+")])
    assert (report.kind, report.round_days) == ("team", {1: date(2025, 3, 15), 2: date(2025, 3, 22)})
    assert report.warnings == [
        "Cedar, Carla is read as one player, who plays for several teams: Linden A, Linden B."
    ]


@pytest.mark.parametrize(
    ("board", "rating", "round_", "empty"),
    [
        ("Br.", "Elo", "{}. Runde am", "Brett nicht besetzt"),
        ("Sc.", "Elo", "Turno {} del", "N.N."),
        ("میز", "ریتینگ", "دور {} در", "خالی"),
        ("Ech.", "Classement", "Ronde {} le", "-"),
    ],
)
def test_the_language_changes_nothing(board, rating, round_, empty):
    text = LEAGUE.replace("Bo.", board).replace("Rtg", rating).replace(";;;0", f";;{empty};0")
    for number in (1, 2):
        text = text.replace(f"Round {number} on", round_.format(number))
    assert read(text) == read(LEAGUE)


def test_a_workbook_with_numbers_and_a_margin_gives_the_same():
    cells = [["", *(int(text) if text.isdecimal() else text for text in row)] for row in rows()]
    assert read_report(xlsx(cells)) == read(LEAGUE)


@pytest.mark.parametrize("heading", [["", "Typ"], []])
def test_further_columns_may_follow_each_rating(heading):
    def widened(row):
        more = heading if row[0] == "Bo." else ["U14", "w"]
        return [*row[:4], *more, *row[4:8], *more, *row[8:]] if len(row) > 1 else row

    assert read("\n".join(";".join(widened(row)) for row in rows())) == read(LEAGUE)


def test_further_columns_are_read_by_their_headings():
    report = read("Bo.;1;A;Rtg;FED;FideID;-;2;B;Rtg;FED;FideID;\n1;;R. Ash;0;GER;77;-;;Bob;0;ITA;88;")
    assert [(each.federation, each.fide_id) for each in report.players] == [("GER", "77"), ("ITA", "88")]
    assert report.games == [Game(None, 1, 2, "*", False)]


def test_a_browser_may_copy_each_name_as_a_line_of_its_own():
    def broken(row):
        if not row[0][0].isdecimal():
            return ";".join(row)
        return "{};{};\n{}\n{};{};{};\n;{}\n{};{}".format(*row)

    assert read("\n".join(map(broken, rows()))) == read(LEAGUE)


def test_a_team_with_a_bye_has_no_games():
    report = read(LEAGUE + "\nBo.;1;Linden A;Rtg;-;;;Rtg;1 : 0\n2.1;FM;Aster, Alma;2100;-;;;;+ - -")
    assert (report.games, report.byes[-1]) == (read(LEAGUE).games, Bye(2, 1, "+"))


@pytest.mark.parametrize(
    "text",
    [
        LEAGUE.replace("Carla;1700;0", "Carla;1250;0"),
        LEAGUE + "\nBo.;1;Linden A;Rtg;-;4;Mill;Rtg;\n2.1;;Cedar, Carla;1700;-;;Gorse, Greta;0;1 - 0",
    ],
)
def test_a_name_with_two_ratings_or_two_games_in_a_round_has_a_line_for_each_team(text):
    assert [each.teams for each in read(text).players if "Cedar" in each.name] == [["Linden A"], ["Linden B"]]


def test_a_missing_board_shows_in_the_score():
    remark = read(LEAGUE[: LEAGUE.rindex("\n1.2")]).warnings[0]
    assert remark.startswith(
        "The file gives 1 : 1 for 1. SC Weir – Linden B, but the boards add up to 0 : 1."
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LEAGUE[: LEAGUE.rindex(", Dario")], "Line 11: This board does not fit"),
        (LEAGUE.replace("Aster, Alma", ""), "Line 4: This board does not fit"),
        (LEAGUE.replace("½ - ½", "maybe"), "Line 5: “maybe” is not a result"),
        (LEAGUE.replace("Fern, Falk", "Cedar, Carla"), "Line 11: Cedar, Carla already plays in round 2"),
    ],
)
def test_a_damaged_board_is_refused(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(text)
