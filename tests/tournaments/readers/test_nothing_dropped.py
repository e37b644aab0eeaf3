"""What bears on a rating is read, or else gets a remark."""

from datetime import date

import pytest

from tests import cast
from tests.tournaments.admission.test_wrong_file import pgn, sheet
from tournaments.readers import read_report
from tournaments.reports.particulars import stated_in


def crosstable(heading="Elo", rating="1850"):
    rows = [f"No;Name;{heading};1", f"1;Ash, Ann;{rating};3w1", "2;Box, Bo;1700;4w0", "3;Cole, Cy;1600;1b0"]
    return read_report("\n".join([*rows, "4;Dean, Di;1500;2b1"]).encode())


@pytest.mark.parametrize("written", ["2x15 min", "2 × 15 Minuten"])
def test_two_times_fifteen_minutes_is_fifteen_for_each(written):
    report = read_report(sheet(f"Bedenkzeit: {written}"))
    assert (stated_in(report)["clock"], report.warnings) == (["900"], [])


@pytest.mark.parametrize(
    "data", [sheet("Time control: G/15 d5"), pgn(clocks=["G/15 d5", "?"]), cast.results(clock="G/15 d5")]
)
def test_a_time_control_that_cannot_be_read_gets_a_remark(data):
    assert read_report(data).warnings == [
        "The time control “G/15 d5” could not be read. Check that the report's is right."
    ]


@pytest.mark.parametrize(
    ("row", "first", "last"),
    [
        ("Date: 17.-19.03.2025", (3, 17), (3, 19)),
        ("Date: 17-19/03/2025", (3, 17), (3, 19)),
        ("Datum: 21. bis 23. Februar 2025", (2, 21), (2, 23)),
        ("Datum: 28.02.–14.03.2025", (2, 28), (3, 14)),
        ("Data: dal 7 al 9 marzo 2025", (3, 7), (3, 9)),
        ("Dates: 28 February - 2 March 2025", (2, 28), (3, 2)),
        ("Date: 17.03.2025 - 19.03.2025", (3, 17), (3, 19)),
        ("Date: 2025-03-17 - 2025-03-19", (3, 17), (3, 19)),
    ],
)
def test_a_first_day_that_leaves_out_its_month_or_year_takes_the_last_days(row, first, last):
    report = read_report(sheet(row))
    assert (report.first_day, report.last_day) == ((date(2025, *first),), (date(2025, *last),))


@pytest.mark.parametrize(
    ("heading", "rating"), [("Wertungszahl", "1850"), ("Grade", "1850"), ("Elo", "(1850)")]
)
def test_a_rating_is_read(heading, rating):
    report = crosstable(heading, rating)
    assert (report.players[0].rating, report.warnings) == (1850, [])


def test_ratings_that_are_not_read_get_a_remark():
    assert crosstable("Standard").warnings == [
        "The column “Standard” was not read. If it has the ratings, give it the heading “Elo”."
    ]
    assert crosstable(rating="ca. 1850").warnings == ["“ca. 1850” could not be read as a rating."]
    assert crosstable("Rp").warnings == []


def test_any_remark_beside_a_win_is_shown():
    rows = (
        "White;Black;Result;Remarks\nAsh, Ann;Box, Bo;1-0;Black did not turn up\nCole, Cy;Dean, Di;1-0;absent"
    )
    report = read_report(rows.encode())
    assert [game.result for game in report.games] == ["1-0", "+-"]
    assert report.warnings == [
        "Line 2 says “Black did not turn up”, and has the result of a played game. If it was a forfeit, "
        "correct it."
    ]
