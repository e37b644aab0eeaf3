from datetime import date

import pytest

from federation.files.sheets import SheetError, read_sheets
from tests.workbooks import ods, xls, xlsx, zipped


def read(data):
    return read_sheets(data, "cp1252", max_rows=100, max_unpacked=1024**2)


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_a_workbook_gives_text_and_keeps_blank_rows(write):
    rows = [[], ["", "Zoë  Größ ", 123456789012], [], [2.5, "۱۲", 0]]
    assert read(write(rows)) == [[[""] * 3, ["", "Zoë Größ", "123456789012"], [""] * 3, ["2.5", "12", "0"]]]


def test_dates_are_iso_and_every_sheet_is_read():
    assert read(xlsx([[date(2025, 3, 7)]], [], [["b"]])) == [[["2025-03-07"]], [], [["b"]]]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("title", ["Members, 2025; all", "sep=_", ""])
def test_the_separator_is_found_under_a_title(separator, title):
    text = f'{title}\r\nName_Points\r\n"Ambler, Nora"_"1,5"\r\n'.replace("_", separator)
    assert read(text.encode("cp1252"))[0][1:] == [["Name", "Points"], ["Ambler, Nora", "1,5"]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx([[]] * 1_048_575 + [[""] * 16383 + ["far"]]), "more than 100 rows"),
        (ods([["again"] * 20], repeated=10**9), "more than 100 rows"),
        (b"a,b\n" * 101, "more than 100 rows"),
        (zipped({"xl/sharedStrings.xml": " " * 2 * 1024**2}), "too large once unpacked"),
        (xlsx([["a"]])[:900], "cannot be opened"),
        (xls([["a"]])[:700], "cannot be opened"),
        (zipped({"word/document.xml": "<a/>"}), "cannot be opened"),
        (b"\0\x81\xff", "neither a workbook"),
    ],
    ids=range(8),
)
def test_what_is_too_large_or_damaged_is_refused(data, cause):
    with pytest.raises(SheetError, match=cause):
        read(data)
