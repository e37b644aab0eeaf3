from datetime import date

import pytest

from federation.files.sheets import MAX_CELL_LENGTH, SheetError, plain, read_sheets
from federation.files.workbooks import MAX_SHEETS, Limits
from tests.workbooks import ods, xls, xlsx, zipped

SMALL = Limits(rows=100, cells=10_000, unpacked=1024**2)
LARGE = Limits(rows=10**6, cells=10**7, unpacked=10**9)


def read(data, limits=SMALL):
    return read_sheets(data, "cp1252", limits)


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


def far_apart(rows, columns):
    return [["near"], *[[]] * (rows - 2), [""] * (columns - 1) + ["far"]]


def test_the_limit_on_cells_is_for_all_sheets_together():
    assert len(read(xlsx(*[far_apart(100, 50)] * 2))) == 2
    with pytest.raises(SheetError, match="10000 cells"):
        read(xlsx(*[far_apart(100, 50)] * 3))


@pytest.mark.parametrize(
    "data",
    [
        xlsx(far_apart(5000, 250)),
        xlsx(*[[]] * (MAX_SHEETS + 1)),
        xlsx([["a long text " * 1000] * 10] * 100),
        zipped({"xl/worksheets/sheet1.xml": '<!DOCTYPE a [<!ENTITY b "<c/>">]><a>&b;</a>'}),
        zipped({"xl/sharedStrings.xml": " " * 10 * 1024**2}),
    ],
    ids=["cells", "sheets", "one text in many cells", "entity", "bytes"],
)
def test_a_small_workbook_may_not_unpack_to_what_a_large_one_may(data):
    with pytest.raises(SheetError, match="too large once unpacked"):
        read(data, LARGE)


def test_a_small_workbook_gets_little_memory():
    assert LARGE.for_file_of(11_000).memory < 300 * 1024**2
    with pytest.raises(SheetError, match="may be damaged, too large"):
        read(xls(far_apart(65_000, 256)), LARGE)


def test_a_cell_is_cut_only_after_its_blanks_are_gone():
    assert plain(" " * 5000 + "Ann\t" + " " * 5000 + "Ash") == "Ann Ash"
    assert plain("a" * 5000) == "a" * MAX_CELL_LENGTH
