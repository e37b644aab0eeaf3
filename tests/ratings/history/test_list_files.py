from datetime import date
from io import BytesIO

import pytest
import xlsxwriter

from federation.acts import ActError
from federation.files import sheets
from federation.files.zips import file_of, packed
from ratings.history import list_files
from ratings.history.list_files import ListFiles

LONG = """month,id,name,club,rating,k,games
2010-07,1,"Öst, Anna",Rooks,1510,25,4
2010-01,1,"Öst, Anna",Rooks,1500,25,0
2010-01,2,"Berg, Bo",,7,,
"""
EXPECTED = {
    "2010-01": [("1", "Öst, Anna", "Rooks", 1500, 25, 0), ("2", "Berg, Bo", "", 7, None, None)],
    "2010-07": [("1", "Öst, Anna", "Rooks", 1510, 25, 4)],
}


def read(**files):
    given = [file_of(name, each.encode() if isinstance(each, str) else each) for name, each in files.items()]
    return ListFiles(given, "cp1252", date(2025, 3, 1))


def lists(found):
    return {
        f"{month:%Y-%m}": [
            (row.person.id, row.person.name, row.club, row.rating, row.k, row.games)
            for row in found.rows(month)
        ]
        for month in found.months
    }


def workbook(*tables):
    data = BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for rows in tables:
            sheet = book.add_worksheet()
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row)
    return data.getvalue()


def causes(**files):
    with pytest.raises(ActError) as refusal:
        read(**files)
    return list(refusal.value.causes)


@pytest.mark.parametrize(
    "data",
    [
        LONG.encode(),
        LONG.encode("utf-8-sig"),
        LONG.replace("\n", "\r\n").encode("cp1252"),
        LONG.replace("\n", "\r").encode(),
        LONG.encode("utf-16"),
        f"Our old lists\n\n{LONG}\n,,,,\n{LONG.splitlines()[0]}\nThe end".encode(),
        LONG.replace("month,id,name,club,rating", "Datum,Mitgliedsnr,Name,Verein,Elo").encode(),
        LONG.replace("2010-07", "01/07/2010").replace("2010-01", "01/01/2010").encode(),
        LONG.replace("1510", "1.510").replace("1500", " 1500.0").rstrip().encode(),
    ],
)
def test_a_long_sheet_is_read_however_it_was_saved(data):
    assert lists(read(lists=data)) == EXPECTED


def test_a_file_larger_than_a_block_loses_no_row_and_no_accent(monkeypatch):
    monkeypatch.setattr(sheets, "BLOCK_BYTES", 1001)
    monkeypatch.setattr(list_files, "ROWS_HELD", 70)
    rows = [(f"2010-0{n % 3 + 1}", n + 1, "Öst" if n > 400 else "Ost", 1000 + n) for n in range(600)]
    text = "month;id;name;rating\n" + "".join(";".join(map(str, row)) + "\r\n" for row in rows)
    for encoding in ("utf-8", "cp1252", "utf-16"):
        found = lists(read(lists=text.encode(encoding)))
        flat = [(month, int(row[0]), row[1], row[3]) for month, each in found.items() for row in each]
        assert flat == sorted(rows)


def test_files_for_each_list_are_read_from_a_zip_and_other_files_are_named():
    files = {
        "2010/01.csv": b'id,name,club,rating,k,games\n1,"\xd6st, Anna",Rooks,1500,25,0\n2,"Berg, Bo",,7,,',
        "Juli 2010.xlsx": workbook(
            [
                ["ID", "Name", "Club", "Elo", "K", "Games", "Date"],
                [1, "Öst, Anna", "Rooks", 1510, 25, 4, "2009-03-02"],
            ]
        ),
        "read me.txt": b"These are our lists.",
    }
    found = read(zip=packed(file_of(*each) for each in files.items()))
    assert lists(found) == EXPECTED
    assert found.remarks[-1] == (
        "Left out: read me.txt: This file has no heading row with the columns id and rating."
    )


def test_a_long_sheet_may_go_on_over_several_but_undated_sheets_are_refused():
    first, second = ([["month", "id", "rating"], [month, 1, 1500]] for month in ("2010-01", "2010-07"))
    assert read(lists=workbook(first, second)).months == [date(2010, 1, 1), date(2010, 7, 1)]
    undated = workbook(*[[["id", "rating"], [1, 1500]]] * 2)
    assert "Several sheets hold a list" in causes(**{"2010-01.xlsx": undated})[0]


def test_all_faults_are_named_with_their_file_and_line():
    text = "month,id,rating,sex\n2010-01,1,high,m\n2010-01,,1500,m\nsoon,3,1500,f\n"
    text += "2010-01,4,1500,x\n2010-01,5,1,m,2"
    assert causes(**{"a.csv": text, "b.csv": "id,rating\n1,1500", "2010-02.csv": "no,list"}) == [
        "a.csv: Line 2: rating “high”: expected a whole number from 1 to 9999.",
        "a.csv: Line 6: there are more cells than headings; put a text with a comma in quotes.",
        "b.csv: Which month is this list of? Name the file like 2019-07.csv, or add a column month.",
        "2010-02.csv: This file has no heading row with the columns id and rating.",
        "a.csv: Line 3: the id is missing.",
        "a.csv: Line 5: sex “x”: write m or f.",
        "a.csv: Line 4: the month “soon” is not clear; write it as YYYY-MM.",
    ]


@pytest.mark.parametrize("rows_before", [1, 300])
def test_a_quotation_mark_that_is_never_closed_is_refused(rows_before):
    text = "month,id,rating,name\n" + "2010-01,1,1500,A\n" * rows_before
    text += '2010-01,2,1500,"B\n2010-01,3,1500,C\n'
    assert "stray quotation mark" in causes(lists=text)[0]


def test_reading_stops_after_many_faults():
    found = causes(lists="month,id,rating\n" + "2010-01,1,high\n" * 5000)
    assert (len(found), found[-1]) == (51, "The rest was not read.")
