"""A saved page gives the same as its table pasted."""

from html import escape
from random import Random

import pytest

from tests.tournaments.readers import test_layouts
from tests.tournaments.readers.test_team_boards import LEAGUE, rows
from tournaments.readers import UnreadableError, read_report

PAGE = """<!DOCTYPE html>
<!-- saved from url=(0019)https://example.org -->
<html><head>{head}<title>Blitz 2019</title><script>write("<table><tr><td>")</script></head><body>
<table><tr><td>Chess-Results, the server</td><td><p>Logged on: guest</p></td></tr>
<tr><td><h2>Spring Open</h2><ul><li><a href="9.html">Round 9</a></li></ul>
{content}
<table><tr><td>1</td><td>Imprint</td></tr><tr><td>2</td><td>Contact</td></tr></table>
</td></tr></table></body></html>"""
GAMES = [["White", "Black", "Result"], ["Größ, Zoë", "Bob", "½-½"]]


def table(cells, cell="<td>{}</td>"):
    lines = ("<tr>" + "\n".join(cell.format(escape(str(text))) for text in row) for row in cells)
    return f"<table>{''.join(lines)}</table>"


def page(content, head="", encoding="utf-8"):
    return read_report(PAGE.format(head=head, content=content).encode(encoding))


def pasted(cells):
    return read_report("\n".join("\t".join(map(str, row)) for row in cells).encode())


@pytest.mark.parametrize("layout", ["crosstable", "grid", "pairing_list", "sheet"])
@pytest.mark.parametrize("cell", ["<td>&nbsp;{}", "<td><b><a href=x>{}</a></b><i hidden>9</i> </td>"])
def test_every_layout_is_found_among_a_pages_other_tables(monkeypatch, layout, cell):
    monkeypatch.setattr(test_layouts, "saved", lambda _random, cells: cells)
    for seed in range(5):
        cells, _games = getattr(test_layouts, layout)(Random(seed))
        assert page(table(cells, cell)) == pasted(cells)


def test_a_name_may_stand_in_a_small_table_beside_its_colour():
    cell = "<td><table><tr><td><div class=white></div></td><td>{}</td></tr></table></td>"
    assert page(table(rows(LEAGUE), cell)) == pasted(rows(LEAGUE))


def test_each_round_may_have_a_heading_and_a_table_of_its_own():
    second = [["Bob", "Größ, Zoë", "1-0"]]
    content = f"<h3>Round 1</h3>{table(GAMES)}<p>A fine day</p><h3>Round 2</h3>{table(second)}"
    assert page(content) == pasted([["Round 1"], *GAMES, ["Round 2"], *second])


def test_a_table_between_two_rounds_is_not_dropped_for_its_width():
    games = [[["Cy", "Di", "1-0", "late"]], [GAMES[0], ["Ed", "Flo", "0-1"]]]
    assert len(page("".join(map(table, [GAMES, *games]))).games) == 3


def test_merged_cells_keep_the_columns_in_place():
    content = (
        "<table><tr><th>Round<th colspan=2>White<th>Black<th>Result"
        "<tr><td rowspan=2>3<td>Ann<td>x<td>Bob<td>1-0<tr><td colspan=2>Cy<td>Di<td>0-1</table>"
    )
    assert [game[:4] for game in page(content).games] == [(3, 1, 2, "1-0"), (3, 3, 4, "0-1")]


def test_a_crosstable_in_preformatted_text_is_read():
    text = "No Name Rtg Pts | 1\n1 Ann 1500 1.0 | +W2\n2 Bob 1500 0.0 | -B1"
    assert page(f"<pre>{text.replace('Ann', '<b>Ann</b>')}</pre>") == read_report(text.encode())


def test_the_details_above_the_table_give_the_clock():
    assert page(table([["Time control", "90 min"], ["Place", "Linden"]]) + table(GAMES)).clock == "90 min"


@pytest.mark.parametrize(
    ("name", "declared", "encoding"),
    [
        ("Šťastný", "windows-1250", "cp1250"),
        ("Šimon", "ISO-8859-1", "cp1252"),
        ("سارا", "windows-1256", "cp1256"),
        ("Größ", "windows-1252", "utf-8"),
        ("Größ", "utf-8", "cp1252"),
        ("Größ", "utf-8", "utf-16"),
        ("Größ", "base64", "cp1252"),
    ],
)
def test_the_declared_encoding_is_used_where_it_fits(name, declared, encoding):
    head = f'<meta http-equiv="Content-Type" content="text/html; charset={declared}">'
    assert page(table([GAMES[0], [name, "Bob", "1-0"]]), head, encoding).players[0].name == name


def test_a_page_cannot_bring_in_another_file(tmp_path):
    (other := tmp_path / "name.txt").write_text("Secret")
    start = f'<?xml version="1.0" encoding="utf-8"?><!DOCTYPE html [<!ENTITY x SYSTEM "{other.as_uri()}">]>'
    text = f"{start}<html>{table(GAMES).replace('Bob', '&x;')}"
    assert read_report(text.encode()).players[1].name == "&x;"


REFUSED = {
    "no table of results": "<html><p>Hello",
    "start list": table([["No.", "Name"], [1, "Ann"]]),
    "several tables": table([["No.", "Name", "1.Rd"], [1, "Ann", "2w1"], [2, "Bob", "1b0"]]) * 2,
    "cut off": table(GAMES).removesuffix("</table>"),
    "deeply nested": "<html>" + "<div>" * 400,
    "too large": "<table>" + "<tr><td colspan=999 rowspan=999>" * 20 + "</table>",
    "web archive": "From: <Saved by Blink>\n",
    "a document": '<?xml version="1.0"?><Workbook><Table/></Workbook>',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(UnreadableError, match=cause):
        read_report(REFUSED[cause].encode())
