"""Rows as the bytes of a workbook. A cell is text, a number or, in xlsx, a date."""

import struct
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import xlsxwriter

from federation.files.sheets import read_sheets
from federation.files.workbooks import Limits

FREE, END, FAT = -1, -2, -3


def xlsx(*sheets):
    file = BytesIO()
    options = {"in_memory": True, "default_date_format": "dd/mm/yy", "strings_to_formulas": False}
    with xlsxwriter.Workbook(file, options) as workbook:
        for rows in sheets:
            sheet = workbook.add_worksheet()
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return file.getvalue()


def zipped(members):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods(rows, repeated=1):
    def cell(value):
        if value == "":
            return "<table:table-cell/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    body = "".join(row.format(repeated, "".join(map(cell, each or [""]))) for each in rows)
    # LibreOffice ends a formatted sheet like this.
    body += row.format(1_048_000, '<table:table-cell table:number-columns-repeated="1024"/>')
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{urn}:{name}:1.0"' for name in ("office", "table", "text"))
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="One">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def xls(rows):
    """BIFF8 in a compound file of one allocation sector, so 60 kB at most."""

    def record(code, body=b""):
        return struct.pack("<HH", code, len(body)) + body

    def begin(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def cell(row, column, value):
        if isinstance(value, str):
            return record(
                0x204, struct.pack("<4HB", row, column, 0, len(value), 1) + value.encode("utf-16-le")
            )
        return record(0x203, struct.pack("<3Hd", row, column, 0, value))

    def book(start):
        return begin(5) + record(0x85, struct.pack("<IHBB", start, 0, 3, 0) + b"One") + record(0xA)

    def entry(name, kind, child, start, size):
        title = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3i36xiQ", title, len(title), kind, 1, FREE, FREE, child, start, size)

    cells = [cell(r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row) if value != ""]
    stream = book(len(book(0))) + begin(0x10) + b"".join(cells) + record(0xA)
    sectors = max(9, len(stream) // 512 + 1)
    chain = [FAT, END, *range(3, sectors + 2), END]
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack("<16x5H6x", 0x3E, 3, 0xFFFE, 9, 6)
    header += struct.pack("<10i", 0, 1, 1, 0, 4096, END, 0, END, 0, 0)
    directory = entry("Root Entry", 5, 1, END, 0) + entry("Workbook", 2, FREE, 2, sectors * 512)
    return (
        header.ljust(512, b"\xff")
        + struct.pack(f"<{len(chain)}i", *chain).ljust(512, b"\xff")
        + directory.ljust(512, b"\0")
        + stream.ljust(sectors * 512, b"\0")
    )


def rows_of(data):
    """The first sheet's cells, as text."""
    return read_sheets(data, "cp1252", Limits(10_000, 100_000, 2**24))[0]
