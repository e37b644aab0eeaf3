"""The costliest inputs that we know for each reader. Each function takes the size: 1 or 10."""

from collections.abc import Callable
from io import BytesIO
from itertools import islice, product
from string import ascii_lowercase

import xlsxwriter

Input = Callable[[int], str | bytes]

SHEET = "Round;White;Black;Result;White ID;Black ID\n"
GAME = '[White "Ann"]\n[Black "Bob"]\n[Result "1-0"]\n'
TRF = "".join(
    f"001 {number:>4}      {name:<33}".ljust(91) + f"{3 - number:>4} {cell}\n"
    for number, name, cell in ((1, "Ann", "w 1"), (2, "Bob", "b 0"))
)
MATCH = "Bo.;1;Rooks;Rtg;-;2;Pawns;Rtg;1:0\n"
PAGE = "<html><table><tr><th>White<th>Black<th>Result<tr><td>Ann<td>Bob<td>1-0</table>"
FIDE_HEADINGS = "ID Number      Name" + " " * 57 + "Fed SRtng B-day\n"
FSI_HEADINGS = "Nominativo;Elo;Anno nascita;ID FSI;FIN\n"


def accents(count: int) -> str:
    """Unicode sorts those below a letter before those above it, one step at a time."""
    return "a" + "\u0301" * (count // 2) + "\u0316" * (count // 2)


def words(count: int) -> list[str]:
    """Different words, each a typo or two from many others."""
    return ["ma" + "".join(letters) for letters in islice(product(ascii_lowercase, repeat=4), count)]


def far_apart_cells(sheets: int, last_row: int, last_column: int) -> bytes:
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        for _sheet in range(sheets):
            sheet = workbook.add_worksheet()
            sheet.write(0, 0, "Name")
            sheet.write(last_row, last_column, "far")
    return file.getvalue()


def faulty_games(size: int) -> str:
    return "id,date,event,opponent_rating,score\n" + "1,soon,Open,0,won\n" * 6000 * size


def _crosstable(players: int, cell: Callable[[int], str]) -> str:
    headings = "No;Name;" + ";".join(f"{n}.Rd" for n in range(1, 61))
    return "\n".join([headings, *(f"{n};P{n}" + f";{cell(n)}" * 60 for n in range(1, players + 1))])


REPORTS: dict[str, Input] = {
    "sheet, carriage returns": lambda size: SHEET + "\r" * 6000 * size + "1;Ann;Bob;1-0",
    "sheet, accents on one letter": lambda size: f"{SHEET}1;{accents(6000 * size)};Bob;1-0",
    "sheet, namesakes with ids": lambda size: (
        SHEET + "".join(f";Ann;Ann;1-0;{2 * n + 1};{2 * n + 2}\n" for n in range(100 * size)) * 30
    ),
    "sheet, faulty rows": lambda size: SHEET + "".join(f"x;Ann;Bob;won {n}\n" for n in range(6000 * size)),
    "sheet, titles of long words": lambda size: SHEET + ("Round 1 " + "a" * 4000 * size + "\n") * 100,
    "crosstable, every game contradicted": lambda size: _crosstable(200 * size, lambda n: f"{n // 2 + 1}w1"),
    "crosstable, many headings over short rows": lambda size: (
        "No;" + "Name;" * 14 * size + "1;" * 14 * size + "\n" + "1\n" * 6000 * size
    ),
    "aligned text, many headings over short rows": lambda size: (
        "Name 1" + " x" * 49 * size + "\n" + "1\n" * 6000 * size
    ),
    "Vega, long names": lambda size: (
        "No Name Pts | 1 2\n" + ("1 " + "a 1 " * 200 + "1 | +W2 -B2\n") * 200 * size
    ),
    "grid, long cells": lambda size: _crosstable(200 * size, lambda n: f"{n} ½" * 4),
    "PGN, carriage returns": lambda size: GAME + "\r" * 30_000 * size + "1-0",
    "PGN, broken tags": lambda size: GAME + "[a\n" * 35_000 * size,
    "PGN, tags that never close": lambda size: GAME + ('[a"' * 660 + "\n") * 250 * size,
    "PGN, long clocks": lambda size: "".join(f'[TimeControl "{n:0300}"]\n{GAME}' for n in range(50 * size)),
    "TRF, carriage returns": lambda size: TRF + "\r" * 30_000 * size + "012 Open",
    "TRF, accents on one letter": lambda size: TRF + f"112 {accents(5000)}\n" * 40 * size,
    "TRF, national records": lambda size: TRF + "ITA 1\n" * 6000 * size,
    "TRF, teams": lambda size: TRF + ("013 Rooks".ljust(36) + "   1 " * 400 + "x\n") * 200 * size,
    "TRF, one record with many values": lambda size: (
        TRF + "".join(f"042 1/2/{n}\n052 2/3/{n}\n" for n in range(3000 * size))
    ),
    "sheet, one id under many spellings": lambda size: (
        SHEET + "".join(f";{word} Rossi;Bob;1-0;7;8\n" for word in words(190 * size)) * 10
    ),
    "PGN, variations and comments that never close": lambda size: (
        GAME + "1. e4 " + "( e5 {" * 70_000 * size + " 1-0"
    ),
    "PGN, one tag over and over": lambda size: GAME + '[Date "?"]\n' * 5000 * size,
    "team boards, matches without boards": lambda size: MATCH * 6000 * size,
    "team boards, namesakes in every team": lambda size: "".join(
        f"Round 1\nBo.;1;A{n};Rtg;-;2;B{n};Rtg;\n1.1;;Ann;0;-;;Bob;0;1-0\n" for n in range(100 * size)
    ),
    "team boards, broken lines": lambda size: MATCH + "1.1;;\nAnn\n" * 3000 * size,
    "web page, end tags that close nothing": lambda size: PAGE + "<b>" * 290 + "</i>" * 100_000 * size,
    "web page, tags that never close": lambda size: PAGE + "<a " * 150_000 * size,
    "web page, lines in nested tables": lambda size: (
        PAGE + "<table><tr><td>" * 95 + "<pre>a</pre>" * 6000 * size + "</table>"
    ),
    "web page, many tables": lambda size: PAGE + "<table><tr><td>a</table>" * 3000 * size,
    "web page, wide and tall cells": lambda size: (
        PAGE + "<table>" + "<tr><td colspan=30 rowspan=30>a" * 15 * size + "</table>"
    ),
    "workbook, sheets with far-apart cells": lambda size: far_apart_cells(size, 999, 99),
}
REGISTERS: dict[str, Input] = {
    "carriage returns": lambda size: "name\n" + "\r" * 30_000 * size + "Ann",
    "accents on one letter": lambda size: f"name\n{accents(6000 * size)}",
    "faulty rows": lambda size: "name,rating,birth_date\n" + "Ann,high,soon\n" * 6000 * size,
    "blank headings over short rows": lambda size: "name" + "," * 3000 * size + "\nAnn" * 3000 * size,
}
RECOGNISED_LISTS: dict[str, Input] = {
    "FIDE's text, blank lines": lambda size: FIDE_HEADINGS + "\r" * 100_000 * size,
    "FIDE's XML, one long name": lambda size: (
        "<playerslist>" + f"<player><name>{accents(40_000 * size)}</name></player>" * 5 + "</playerslist>"
    ),
    "the FSI's, accents on one letter": lambda size: FSI_HEADINGS + f"{accents(6000 * size)};1500;;1;\n" * 20,
}
