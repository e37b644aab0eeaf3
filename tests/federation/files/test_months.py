from datetime import date

import pytest

from federation.files.months import month_in_name, months_of_column


def months(*cells):
    found = months_of_column(cells, 2025)
    return [sorted(f"{month:%Y-%m}" for month in found[cell]) for cell in cells]


@pytest.mark.parametrize(
    "cell",
    [
        *("2010-07", "2010/7", "2010.07", "201007", "7/2010", "07.2010", "July 2010", "lug 2010", "Jul-10"),
        *("2010-07-01", "2010-07-01 00:00:00", "05.07.2010", "20100731", "1 Juli 2010", "1389/04/10"),
    ],
)
def test_a_month_is_read_as_people_and_spreadsheets_write_it(cell):
    assert months_of_column([cell], 2025) == {cell: {date(2010, 7, 1)}}


@pytest.mark.parametrize("cell", ["", "2010", "2010.1", "2010-13", "1389/04", "July", "standard", "40360"])
def test_what_is_no_month_has_no_reading(cell):
    assert months(cell) == [[]]


def test_the_other_dates_settle_whether_the_day_or_the_month_comes_first():
    assert months("01/07/2010") == [["2010-01", "2010-07"]]
    assert months("01/07/2010", "01/01/2010") == [["2010-07"], ["2010-01"]]
    assert months("07/01/2010", "01/01/2010") == [["2010-07"], ["2010-01"]]
    assert months("01/07/2010", "31/12/2011") == [["2010-07"], ["2011-12"]]
    assert months("01/07/2010", "01/07/2011") == [["2010-01", "2010-07"], ["2011-01", "2011-07"]]


@pytest.mark.parametrize(
    "name",
    [
        *("2010-07.csv", "list_2010_07.xlsx", "elo201007.txt", "07-2010.csv", "Liste Juli 2010 (2).xls"),
        *(
            "standard_jul10frl.txt",
            "2010 luglio.csv",
            "2010/07.csv",
            "2010/July.csv",
            "old 2019-03/2010-07.csv",
        ),
        *("Elo 05.07.2010.csv", "2010-07-05.csv", "20100705.csv", "۲۰۱۰-۰۷.csv", "2010-07/list.csv"),
    ],
)
def test_a_file_s_name_gives_its_month(name):
    assert months(month_in_name(name, 2025)) == [["2010-07"]]


@pytest.mark.parametrize("name", ["lists.csv", "2010.csv", "2001-01 to 2010-07.csv", "marco 2010.csv", ""])
def test_a_name_with_no_month_or_two_gives_none(name):
    assert month_in_name(name, 2025) == ""
