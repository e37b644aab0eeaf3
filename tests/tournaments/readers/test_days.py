from datetime import date

import pytest

from tests.trf import trf
from tournaments.readers import read_report


def read(first, last, *rounds):
    return read_report(trf(first_day=first, last_day=last, round_days=rounds))


@pytest.mark.parametrize(
    "text",
    [
        "2024/11/03",
        "2024-11-03 00:00:00",
        "20241103",
        "03.11.2024",
        "3. 11. 2024",
        "Nov 3, 2024",
        "3rd November 2024",
        "۲۰۲۴/۱۱/۰۳",
    ],
)
def test_a_day_is_read_in_its_many_spellings(text):
    assert read(text, text).first_day == (date(2024, 11, 3),)


def test_an_ambiguous_day_keeps_both_readings():
    assert read("08/04/2018", "08/04/2018").first_day == (date(2018, 4, 8), date(2018, 8, 4))


@pytest.mark.parametrize(
    ("spellings", "first_day"),
    [
        (["08/04/2018", "15/04/2018"], date(2018, 4, 8)),
        (["08/04/2018", "08/15/2018"], date(2018, 8, 4)),
        (["08/04/2018", "2018/04/09"], date(2018, 4, 8)),
        (["08/04/2018", "08/04/2018", "18/04/08"], date(2018, 4, 8)),
        (["10.09.13", "11.03.13"], date(2010, 9, 13)),
    ],
)
def test_the_other_days_settle_an_ambiguous_one(spellings, first_day):
    assert read(*spellings).first_day == (first_day,)


def test_days_that_are_unreadable_or_reversed_are_left_out_with_a_warning():
    report = read("spring", "2025/03/09")
    assert (report.first_day, report.last_day) == ((), (date(2025, 3, 9),))
    assert report.warnings == ["“spring” could not be read as a date."]
    report = read("2025/03/09", "2025/03/07")
    assert (report.first_day, report.last_day, len(report.warnings)) == ((), (), 1)


@pytest.mark.parametrize(
    ("rounds", "corrected"),
    [
        (["25.07.03", "25.08.03"], "1 (2025-03-07), 2 (2025-03-08)"),
        (["25/03/07", "24/03/08"], "2 (2025-03-08)"),
    ],
)
def test_round_dates_are_corrected_where_one_reading_fits(rounds, corrected):
    report = read("2025/03/07", "2025/03/09", *rounds)
    assert report.round_days == {1: date(2025, 3, 7), 2: date(2025, 3, 8)}
    [warning] = report.warnings
    assert warning.endswith(f"to fit the event's dates: {corrected}.")


def test_a_round_date_that_cannot_fit_is_left_out():
    report = read("2025/03/07", "2025/03/09", "25/03/07", "25/06/20", " " * 8, "25/03/09")
    assert report.round_days == {1: date(2025, 3, 7), 4: date(2025, 3, 9)}
    assert report.warnings == ["The dates of these rounds do not fit the event and are left out: 2."]
