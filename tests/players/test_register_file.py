from datetime import date

import pytest

from federation.acts import Refusal
from players.register_file import Row, read_register

CLEAN = "id,fide_id,last_name,first_name,birth_date,rating\n7,9001,Öster,Alma,1980-03-17,2050\n"


def read(text, encoding="utf-8"):
    return read_register(text.encode(encoding), "cp1252", date(2025, 2, 20))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.strip(), "utf-8"),
        (CLEAN.replace(",", ";").replace("\n", "\r\n"), "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace("last_name", " Last Name").replace("1980-03-17", "17.03.1980"), "utf-8"),
        (CLEAN.replace("7,9001", "7.0,9001.0").replace("2050", "2050.0"), "utf-8"),
        (CLEAN.replace("2050", "2.050"), "utf-8"),
        (CLEAN.replace("2050", '"2,050"'), "utf-8"),
        (CLEAN.replace("2050", "2\u00a0050,,"), "utf-8"),
        ('id,fide_id,name,birth_date,rating\n7,9001,"Öster, Alma",1980-03-17,2050', "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text, encoding):
    born = {"birth_date": date(1980, 3, 17), "birth_year": 1980}
    assert read(text, encoding) == [Row(2, "7", "9001", "Öster", "Alma", rating=2050, **born)]


@pytest.mark.parametrize("rating", ["", "0", "0.0", "-", "n/a"])
def test_an_empty_or_zero_rating_is_unrated(rating):
    assert read(f"name,rating\nAster,{rating}") == [Row(2, last_name="Aster")]


@pytest.mark.parametrize("year", ["1968", "1968.0", "1968/00/00"])
def test_a_birth_date_may_be_only_a_year(year):
    assert read(f"name,birth_date\nElm,{year}") == [Row(2, last_name="Elm", birth_year=1968)]


def test_other_dates_of_the_column_settle_the_order_of_day_and_month():
    rows = read("name,birth_date\nAster,03/04/1980\nBirch,07/23/1975")
    assert [row.birth_date for row in rows] == [date(1980, 3, 4), date(1975, 7, 23)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "This file has no heading row with a column last_name or name."),
        ("name\n", "This file has no players."),
        ("name,rating,Rating\nAster,1500,1600", "The heading row has the column rating twice."),
        ('name,note\nAster,\nBirch,"new\nCedar,\n', "Line 3: a quotation mark is never closed."),
        (
            "name,club\nAster, Alma,North Tower",
            "Line 2: there are more cells than headings; put a text with a comma in quotes.",
        ),
        (
            "name,birth_date\nAster,03/04/1980",
            "Line 2: birth_date “03/04/1980”: this can be read in two ways; write it as YYYY-MM-DD.",
        ),
        (
            "id,name\n1,As\x07ter",
            "Line 2: last_name “As\x07ter”: this holds an invisible control character; type it again.",
        ),
        (
            "id,name,rating\n1,Aster,1500.5\n1,,1500",
            "Line 2: rating “1500.5”: expected a whole number from 100 to 3500.\n"
            "Line 3: the name is missing.\nLine 3: the id 1 is also on line 2.",
        ),
    ],
)
def test_a_faulty_file_is_refused_with_line_and_cause(text, cause):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert str(refusal.value) == cause
