from datetime import date

import pytest

from federation.files.dates import readings


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("1403/01/01", date(2024, 3, 20)),
        ("۱۴۰۳/۱۲/۳۰", date(2025, 3, 20)),
        ("1404-1-1", date(2025, 3, 21)),
        ("1399/12/30", date(2021, 3, 20)),
        ("۲۲ بهمن ۱۳۵۷", date(1979, 2, 11)),
        ("01/07/1402", date(2023, 9, 23)),
        ("13700101", date(1991, 3, 21)),
        ("7. März 2025", date(2025, 3, 7)),
    ],
)
def test_a_clear_date_has_one_reading(text, day):
    assert readings(text) == (day,)


@pytest.mark.parametrize("text", ["1402/12/30", "1403/07/31", "1403/13/01", "2025-02-30"])
def test_a_day_that_the_calendar_lacks_has_none(text):
    assert readings(text) == ()
