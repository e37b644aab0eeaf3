from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from federation.acts import ActError
from federation.files.zips import Limits, file_of, files_at, packed, unpacked

LIMITS = Limits(3, 2**20)


def zipped(files, method=ZIP_DEFLATED):
    data = BytesIO()
    with ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def contents(*files):
    return {each.name: each.read() for each in unpacked(files, LIMITS, "cp1252")}


def test_a_zip_gives_its_files_without_what_file_managers_add():
    clutter = dict.fromkeys(["__MACOSX/old/._a.csv", "old/.DS_Store", "old/Thumbs.db", "old/~$b.xlsx"], "x")
    data = zipped({"old/": "", "old/a.csv": "a", "old\\b.csv": "b", **clutter})
    assert contents(file_of("old.zip", data), file_of("c.csv", b"c")) == {
        "old/a.csv": b"a",
        "old/b.csv": b"b",
        "c.csv": b"c",
    }


def test_a_folder_gives_its_files_and_zips(tmp_path):
    (tmp_path / "old" / "2001").mkdir(parents=True)
    (tmp_path / "old" / "2001" / "01.csv").write_text("a")
    (tmp_path / "old" / ".DS_Store").write_text("x")
    (tmp_path / "old" / "more.zip").write_bytes(zipped({"b.csv": "b"}))
    assert contents(*files_at([tmp_path / "old"])) == {"old/2001/01.csv": b"a", "b.csv": b"b"}
    with pytest.raises(ActError, match=r"missing\.csv: No such file"):
        list(files_at([tmp_path / "missing.csv"]))


def test_a_workbook_is_not_taken_for_a_zip_whatever_its_name():
    data = zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""})
    assert contents(file_of("list.xls", data)) == {"list.xls": data}


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_without_the_flag_for_utf8_keep_their_accents(encoding):
    name = "März.csv".encode(encoding)
    data = zipped({"x" * len(name): "a"}).replace(b"x" * len(name), name)
    assert contents(file_of("old.zip", data)) == {"März.csv": b"a"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(dict.fromkeys("abcd", "")), "more than 3 files"),
        (zipped({"a": "0" * (2**20 + 1)}), "more than 1 MB once unpacked"),
        (zipped({"a": "a"})[:40], "damaged or incomplete"),
        (zipped({"a": "a"}, ZIP_BZIP2), "unusual way"),
        (zipped({"a": "a"}).replace(b"\x14\x00\x00\x00\x08", b"\x14\x00\x01\x00\x08"), "password"),
    ],
    ids=["files", "size", "cut", "method", "password"],
)
def test_a_zip_is_refused_before_anything_is_unpacked(data, cause):
    with pytest.raises(ActError, match=cause):
        unpacked([file_of("old.zip", data)], LIMITS, "cp1252")


def test_a_damaged_file_in_a_zip_is_named():
    data = zipped({"a.csv": "first"}, 0).replace(b"first", b"frist")
    with pytest.raises(ActError, match=r"a\.csv is damaged"):
        contents(file_of("old.zip", data))


def test_packing_keeps_two_files_of_one_name():
    data = packed([file_of("a.csv", b"1"), file_of("a.csv", b"2")])
    assert contents(file_of("", data)) == {"a.csv": b"1", "_/a.csv": b"2"}
