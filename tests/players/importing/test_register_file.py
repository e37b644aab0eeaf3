from datetime import date
from io import BytesIO

import pytest
import xlsxwriter

from federation.acts import ActError
from players.importing.register_file import RegisterRow, read_register

CLEAN = "id,fide_id,last_name,first_name,birth_date,rating\n7,9001,Öster,Alma,1980-03-17,2050\n"


def read(text, encoding="utf-8"):
    return read_register(text.encode(encoding), "cp1252", date(2025, 2, 20)).rows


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
    assert read(text, encoding) == [RegisterRow(2, "7", "9001", "Öster", "Alma", rating=2050, **born)]


@pytest.mark.parametrize("rating", ["", "0", "0.0", "-", "n/a"])
def test_an_empty_or_zero_rating_is_unrated(rating):
    assert read(f"name,rating\nAster,{rating}") == [RegisterRow(2, last_name="Aster")]


@pytest.mark.parametrize("year", ["1968", "1968.0", "1968/00/00"])
def test_a_birth_date_may_be_only_a_year(year):
    assert read(f"name,birth_date\nElm,{year}") == [RegisterRow(2, last_name="Elm", birth_year=1968)]


def test_other_dates_of_the_column_settle_the_order_of_day_and_month():
    rows = read("name,birth_date\nAster,03/04/1980\nBirch,07/23/1975")
    assert [row.birth_date for row in rows] == [date(1980, 3, 4), date(1975, 7, 23)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "This file has no heading row with a column last_name or name."),
        ("name\n", "This file has no players."),
        (
            "name,rating,Rating\nAster,1500,1600",
            "The columns “rating” and “Rating” mean the same. Rename or remove one of them.",
        ),
        ('name,note\nAster,\nBirch,"new\nCedar,\n', "Line 3: a quotation mark is never closed."),
        (
            "name,club\nAster, Alma,North Tower",
            "Line 2: there are more cells than headings; put a text with a comma in quotes.",
        ),
        (
            "name,birth_date\nAster,03/04/1980",
            "Line 2: birth_date “03/04/1980”: this date can be read in two ways; write it as YYYY-MM-DD.",
        ),
        (
            "name,born,Jahrgang,E-Mail\nAster,1980-03-17,1981,alma",
            "Line 2: E-Mail “alma”: expected one e-mail address.\n"
            "Line 2: the date and the year of birth disagree.",
        ),
        (
            "id,name,rating\n1,Aster,1500.5\n1,,1500",
            "Line 2: rating “1500.5”: expected a whole number from 100 to 3500.\n"
            "Line 3: the name is missing.\nLine 3: the id 1 is also on line 2.",
        ),
    ],
)
def test_a_faulty_file_is_refused_with_line_and_cause(text, cause):
    with pytest.raises(ActError) as error:
        read(text)
    assert str(error.value) == cause


@pytest.mark.parametrize(
    "text",
    [
        "Member No.,Surname,Name,Gender,Date of birth,Club,Elo\n7,Öster,Alma,female,17 March 1980,Turm,2050",
        "Mitgliedsnummer;Name;Vorname;Geschlecht;Geburtsdatum;Verein;Wertung\n7;Öster;Alma;weiblich;17.3.1980;Turm;2050",
        "Tessera;Cognome;Nome;Sesso;Data di nascita;Circolo;Elo\n7;Öster;Alma;Femmina;17/03/1980;Turm;2050",
        "شناسه,نام خانوادگي,نام,جنسیت,تاریخ تولد,باشگاه,ریتینگ\n۷,Öster,Alma,زن,۱۹۸۰/۰۳/۱۷,Turm,۲۰۵۰",
        "ID_No;Name;Sex;Clubnumber;ClubName;Birthday;Rtg_Nat;Rtg_Int\n"
        "7;Öster, Alma;w;3;Turm;1980/03/17;2050;1999",
    ],
)
def test_headings_and_sexes_are_read_in_four_languages(text):
    assert read(text) == [
        RegisterRow(2, "7", None, "Öster", "Alma", "f", date(1980, 3, 17), 1980, "Turm", rating=2050)
    ]


def test_vega_writes_the_day_first_and_its_fide_rating_is_ignored():
    text = b"NAME;BIRTHDAY;TITLE;IDFIDE;ELOFIDE;IDNAT;ELONAT\nOak Olga;03.04.12;wfm;0;1999;7;2050"
    file = read_register(text, "cp1252", date(2025, 2, 20))
    born = {"birth_date": date(2012, 4, 3), "birth_year": 2012}
    assert file.rows == [RegisterRow(2, "7", None, "Oak Olga", title="WFM", rating=2050, **born)]
    assert file.remarks[1:] == [
        "Columns ignored: ELOFIDE.",
        "Names without a comma, kept whole as the surname: 1.",
    ]


def test_a_workbook_is_read_below_its_title_and_behind_its_cover_sheet():
    with xlsxwriter.Workbook(file := BytesIO()) as workbook:
        workbook.add_worksheet().write_row(0, 0, ["Name", "Valley Chess"])
        sheet = workbook.add_worksheet()
        sheet.write(0, 0, "Our members")
        sheet.write_row(2, 0, ["Id", "Player", "E-mail", "Born"])
        sheet.write_row(3, 0, [7, "Öster, Alma", "alma@example.org"])
        sheet.write_datetime(3, 3, date(1980, 3, 4), workbook.add_format({"num_format": "dd/mm/yyyy"}))
    assert read_register(file.getvalue(), "cp1252", date(2025, 2, 20)).rows == [
        RegisterRow(4, "7", None, "Öster", "Alma", None, date(1980, 3, 4), 1980, email="alma@example.org")
    ]
