from datetime import date
from io import BytesIO, StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from federation.acts import ActError
from players.models import RecognisedEntry, RecognisedList
from players.recognised.files import open_list
from players.recognised.rows import RecognisedRow
from tests.cast import FEBRUARY
from tests.players.recognised.test_recognised import FSI, load, read, xml

START = f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit {'OTit':15}FOA "
COMBINED = START + "SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"
SINGLE = START + "FEB25 Gms K  B-day Flag"
NONE = ("", "", "")


def line(
    name="Quince, Quentin", speeds=((1834, 7, 20), NONE, NONE), born=1990, titles="", foa="", who="NOR M"
):
    figures = "".join(f"{rating:<6}{games:<4}{k:<3}" for rating, games, k in speeds)
    return f"{501:<15}{name:61}{who:8}{'FM':10}{titles:15}{foa:4}{figures}{born:<6}wi  "


def file(*lines, header=COMBINED):
    return "\r\n".join([header, *lines, ""]).encode()


def read_all(data):
    with open_list(BytesIO(data), "list", FEBRUARY) as opened:
        return list(opened.rows), opened.left_out


FIGURES = st.sampled_from([NONE, (0, 0, 0), (1834, 0, 20), (1990, 112, 40), (2005, 20, 10)])


@settings(derandomize=True, deadline=None, max_examples=600)
@given(
    st.integers(1, 130),
    st.integers(0, 70),
    st.sampled_from(["", "AFM"]),
    st.one_of(st.tuples(FIGURES), st.tuples(FIGURES, FIGURES, FIGURES)),
    st.sampled_from([1990, "", 0, "0000", 199, 9999, 20, "19xx"]),
    st.sampled_from(["NOR M", "IND F", "NOR", "    M"]),
    st.booleans(),
)
def test_a_line_that_is_pushed_along_gives_the_same_figures(name, titles, foa, speeds, born, who, trimmed):
    name = ("Rao Van DER M Quince " * 7)[:name].strip()
    assume(who[0] != " " or not name.endswith(" M"))  # That reads as a federation and a sex.
    text = line(name, speeds, born, ("IA,FT,LSI," * 7)[:titles], foa, who)
    text = text.removesuffix("wi  ").rstrip() if trimmed else text
    ratings, games, ks = zip(*(*speeds, NONE, NONE)[:3], strict=True)
    counts = [None if each == "" else each for each in (*games, *ks)]
    person = 501, name[:120].strip(), 1990 if born == 1990 else None
    expected = RecognisedRow(
        *person, *(each or None for each in ratings), who[:3].strip(), who[4:].lower(), *counts
    )
    assert read(file(text, header=SINGLE if len(speeds) == 1 else COMBINED)) == [expected]


@pytest.mark.parametrize("name", ["Ulivò, Nicolò", "Кузнецова, Анна"])
def test_a_name_may_be_padded_to_letters_or_to_bytes(name):
    to_bytes = line(name).replace(f"{name:61}", name.encode().ljust(61).decode())
    assert {row[1:4] for row in read(file(line(name), to_bytes))} == {(name, 1990, 1834)}


def test_figures_may_stand_to_the_right_of_their_columns():
    [row] = read(file(line().replace("1834  7   20 ", " 1834   7 20 ")))
    assert (row.standard, row.standard_games, row.standard_k) == (1834, 7, 20)


def test_xml_and_text_store_the_same_details(office):
    tags = "<country>NOR</country><sex>F</sex><games>0</games><k>20</k><rapid_games>3</rapid_games>"
    as_xml = xml([RecognisedRow(501, "Quince, Quinta", 9999, 1834, 1700)]).replace(
        b"</player>", f"{tags}<rapid_k>40</rapid_k></player>".encode()
    )
    as_text = file(line("Quince, Quinta", [(1834, 0, 20), (1700, 3, 40), NONE], 199, who="NOR F"))
    for data in (as_xml, as_text):
        load(data)
        assert list(RecognisedEntry.objects.values_list(*RecognisedRow._fields)) == [
            (501, "Quince, Quinta", None, 1834, 1700, None, "NOR", "f", 0, 3, None, 20, 40, None)
        ]


def test_a_single_xml_list_has_its_games_and_k_under_its_speed(office):
    player = "<fideid>501</fideid><name>Quince</name><rating>1700</rating><games>4</games><k>20</k>"
    load(f"<playerslist><player>{player}</player></playerslist>".encode(), name="blitz.xml")
    columns = ("blitz", "blitz_games", "blitz_k", "standard_games")
    assert RecognisedEntry.objects.values_list(*columns).get() == (1700, 4, 20, None)


UNREADABLE = {
    "a letter in the rating": line().replace("1834", "l834"),
    "a letter in the only figure": line(speeds=[("l834", "", ""), NONE, NONE], born=""),
    "a rating of five digits": line().replace("1834 ", "18340"),
    "figures that moved left": line().replace("    1834", " 1834"),
    "figures far to the right": line().replace("1834", " " * 13 + "1834"),
    "two lines in one": line() + line(),
    "no id": line().replace("501", "   "),
    "a remark": "Page 2",
    "no end": "x" * 2500,
}


@pytest.mark.parametrize("fault", UNREADABLE)
def test_one_unreadable_line_is_left_out(fault):
    rows, left_out = read_all(file(line(), UNREADABLE[fault], line()))
    assert ([row.standard for row in rows], left_out) == ([1834, 1834], [3])


@pytest.mark.parametrize(
    ("data", "ratings", "number"),
    [
        (xml([RecognisedRow(1, "A", 1990, "x"), RecognisedRow(2, "B", 1990, 1500)]), [1500], 1),
        (FSI.replace(b"1544", b"15x4").replace(b"1970", b"197"), [2105, 1610], 3),
        (FSI.replace(b";3N;30", b""), [2105, 1610], 3),
    ],
)
def test_so_is_one_in_xml_or_in_the_italian_list(data, ratings, number):
    rows, left_out = read_all(data)
    assert ([row.standard for row in rows], left_out) == (ratings, [number])


@pytest.mark.parametrize(("bad", "good"), [(4, 300), (2, 1), (101, 20_000)])
def test_many_unreadable_lines_refuse_the_list(bad, good):
    with pytest.raises(ActError, match=r"Too many lines.*\nLine 2 does not fit"):
        read(file(*["Page 2"] * bad, *[line()] * good))


@pytest.mark.parametrize("titles", ["", "IA,FT,LSI," * 4])
def test_a_file_that_is_cut_anywhere_before_the_end_of_a_year_is_refused(titles):
    last = line(titles=titles)
    for end in range(1, last.index("1990") + 4):
        with pytest.raises(ActError, match="cut off at line 3"):
            read(file(line()) + last[:end].encode())


def test_the_command_and_the_page_say_which_lines_were_left_out(officer, client, tmp_path):
    (path := tmp_path / "list.txt").write_bytes(file(line(), "Page 2", line()))
    call_command("import_recognised", str(path), "--month", "2025-02", stdout=(out := StringIO()))
    client.force_login(officer)
    page = client.get(reverse("recognised", args=[RecognisedList.objects.get(month=date(2025, 2, 1)).pk]))
    assert all("were left out: 3." in text for text in (out.getvalue(), page.text))
