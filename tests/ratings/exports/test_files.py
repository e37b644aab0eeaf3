import csv
import io
import subprocess
import sys
import zipfile
from datetime import date

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from python_calamine import CalamineWorkbook

from federation.acts import SYSTEM
from federation.background.running import run_waiting_jobs
from federation.files import workbook_writing as workbook
from federation.models import Job
from federation.office.acts import add_list
from players.models import Club, Player, RecognisedList
from players.recognised.files import open_list
from ratings.exports import pdf, rows
from ratings.exports import views as files
from ratings.exports.formats import FORMATS
from ratings.importing.acts.opening import import_register
from ratings.models import Edition, Entry
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import withhold_player
from tests import cast

LATEST = "/lists/standard/latest/list."


@pytest.fixture(autouse=True)
def small_batches(office, monkeypatch):
    monkeypatch.setattr(rows, "BATCH", 2)


@pytest.fixture
def printed(monkeypatch):
    """The texts that are set in a PDF, each with its page and its distance from the left edge."""
    texts, cell = [], pdf.Pdf.cell

    def noted(sheet, width, height, text, **options):
        texts.append((text, sheet.page, sheet.x))
        return cell(sheet, width, height, text, **options)

    monkeypatch.setattr(pdf.Pdf, "cell", noted)
    return texts


def fetch(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return response.getvalue()


def opened(data):
    return CalamineWorkbook.from_filelike(io.BytesIO(data))


def lines(client, address):
    data = fetch(client, address)
    if data.startswith(b"PK"):
        return opened(data).get_sheet_by_index(0).to_python()
    return list(csv.reader(io.StringIO(data.decode()), delimiter=";" if ".vega" in address else ","))


def read_back(client):
    with open_list(io.BytesIO(fetch(client, LATEST + "fide")), "list", cast.JANUARY) as opened:
        return list(opened.rows)


def rename(national_id, last_name, first_name=""):
    Player.objects.filter(national_id=national_id).update(last_name=last_name, first_name=first_name)


def test_every_address_of_an_edition_gives_its_list(client):
    found = lines(client, LATEST + "csv")
    assert found[0][:6] == ["rank", "id", "name", "rating", "change", "games"]
    assert found[1][:4] == ["1", "1", "Aster, Alma", "2000"]
    assert [line[1] for line in found[1:]] == list("123456")
    assert lines(client, "/lists/standard/2025-01/list.csv") == found
    assert lines(client, "/lists/standard/2025-01/1/list.csv") == found
    assert lines(client, LATEST + "xlsx")[1][:4] == [1, "1", "Aster, Alma", 2000]


@pytest.mark.parametrize(
    ("address", "status"),
    [
        (LATEST + "doc", 404),
        ("/lists/all.pdf", 404),
        ("/lists/standard/2025-02/list.csv", 404),
        ("/lists/standard/2025-01/2/list.csv", 404),
        ("/clubs/99999/standard/latest/list.csv", 404),
        (LATEST + "csv?age_class=U9", 400),
        (LATEST + "csv?club=north", 400),
    ],
)
def test_a_file_that_does_not_exist_is_refused(client, address, status):
    assert client.get(address).status_code == status


def test_filters_and_a_clubs_address_narrow_rated_and_unrated_alike(client):
    club = Club.objects.get(name="North Tower").pk
    assert [line[7] for line in lines(client, f"/clubs/{club}/standard/latest/list.vega")[1:]] == list("1237")
    assert [line[7] for line in lines(client, LATEST + "vega?sex=f&age_class=U14")[1:]] == list("37")


def test_inactive_players_are_in_pairing_files_and_elsewhere_on_request(client):
    Entry.objects.filter(position=6).update(rank=None)
    Edition.objects.update(ranked=5)
    assert len(lines(client, LATEST + "csv?inactive=0")) == 6
    assert lines(client, LATEST + "csv?inactive=1")[6][:3] == ["", "6", "Fern, Falk"]
    flags = [line[-4:].strip() for line in fetch(client, LATEST + "fide").decode().splitlines()]
    assert flags == ["Flag", "w", "", "w", "", "w", "i", "w", ""]


def test_pairing_files_have_unrated_members_and_fide_ratings(client):
    fide = RecognisedList.objects.create(
        source="fide", month=cast.JANUARY, state="ready", speeds=["standard"]
    )
    fide.entries.create(fide_id=9007, name="Gorse, Greta", name_key=0, standard=1455)
    cast.player(8).memberships.update(last_day=date(2025, 1, 31))
    club = Club.objects.get(name="North Tower").pk
    greta = ["7", "Gorse, Greta", "f", "", club, "North Tower", "", 0, "9007", 1455, "", ""]
    assert lines(client, LATEST + "swiss-manager")[7:] == [greta]
    assert lines(client, LATEST + "vega")[7:] == [
        ["Gorse, Greta", "", "00.00.00", "f", "", "9007", "1455", "7", "0", "0"]
    ]


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_vegas_fields_keep_to_their_lengths_without_changing_their_meaning(client):
    changes = {"national_id": "A12345678", "fide_id": "123456789", "title": "WGMX", "birth_year": 2000}
    Player.objects.filter(national_id="1").update(**changes, birth_date=None)
    assert lines(client, LATEST + "vega")[1][2:8] == ["00002000", "f", "", "123456789", "0", "0"]


def test_the_fide_layout_reads_back(client):
    rename(2, "Müller" + "x" * 70)
    Player.objects.filter(national_id="3").update(last_name="سرو", latin_name="Sarv, Sara")
    found = [row[:4] for row in read_back(client)]
    assert found[1:3] == [(2, "Muller" + "x" * 54, None, 1900), (3, "Sarv, Sara", None, 1700)]
    assert found[7:] == [(8, "Hazel, Hugo", None, None)]


@pytest.mark.parametrize("sign", "=+-@")
def test_a_name_or_club_that_looks_like_a_formula_stays_text(client, sign):
    name = f"{sign}SUM(A1)"
    rename(1, name)
    Club.objects.filter(name="North Tower").update(name=name)
    assert lines(client, LATEST + "csv")[1][2:8:5] == [f"'{name}"] * 2
    assert lines(client, "/lists/all.csv")[1][1:3] == [f"'{name}"] * 2
    assert lines(client, LATEST + "vega")[1][0] == read_back(client)[0].name == f"'{name}"
    for kind in ("xlsx", "swiss-manager"):
        assert lines(client, LATEST + kind)[1].count(name) == 2
        sheet = zipfile.ZipFile(io.BytesIO(fetch(client, LATEST + kind))).read("xl/worksheets/sheet1.xml")
        assert b"<f>" not in sheet


def test_separators_quotes_markup_and_line_breaks_shift_no_column(client):
    rename(1, 'A;=b"c\rd\ne\tf')
    rename(2, "<r>&</r>")
    assert lines(client, LATEST + "csv")[1][2:4] == ["A;'=b\"c d e f", "2000"]
    assert lines(client, LATEST + "vega")[1][::8] == ["A,=b'c d e f", "2000"]
    assert read_back(client)[0][:4] == (1, "A,=b'c d e f", None, 2000)
    assert [line[2].strip() for line in lines(client, LATEST + "xlsx")[1:3]] == ['A;=b"c d e f', "<r>&</r>"]


@pytest.mark.parametrize(
    "address", [*(LATEST + kind for kind in FORMATS), "/lists/all.csv", "/lists/all.xlsx"]
)
def test_no_file_has_a_withheld_player_or_a_year_of_birth(client, printed, address):
    def content():
        printed.clear()
        return str(printed if fetch(client, address).startswith(b"%PDF") else lines(client, address))

    assert "Cedar" in content()
    withhold_player(SYSTEM, cast.player(3))
    erase_player(SYSTEM, cast.player(7))
    text = content()
    assert "Aster" in text
    assert [secret for secret in ("Cedar", "9003", "9007", "1980", ".80") if secret in text] == []


@pytest.mark.parametrize(("role", "year"), [("arbiter", 2012), ("secretary", 2012), ("board", None)])
def test_those_who_run_events_get_the_year_in_pairing_files_only(client, request, role, year):
    client.force_login(request.getfixturevalue(role))
    assert lines(client, LATEST + "swiss-manager")[3][6] == ("00.00.2012" if year else "")
    assert lines(client, LATEST + "vega")[3][2] == ("00.00.12" if year else "00.00.00")
    assert read_back(client)[2].birth_year == year
    assert b"2012" not in fetch(client, LATEST + "csv")
    assert {"private", "no-store"} <= set(client.get(LATEST + "vega")["Cache-Control"].split(", "))


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_the_year_is_public_where_the_rulebook_prints_it(client):
    assert [line[-1] for line in lines(client, LATEST + "csv")[:2]] == ["birth_year", "1980"]
    assert read_back(client)[0].birth_year == 1980


def test_all_lists_stand_side_by_side(client):
    rapid = add_list(SYSTEM, "rapid", "Rapid", "fsaa")
    import_register(SYSTEM, rapid, cast.JANUARY, cast.REGISTER.replace("2000", "2050").encode())
    headings, first, *others = lines(client, "/lists/all.csv")
    alma = dict(zip(headings, first, strict=True))
    assert (alma["standard_rating"], alma["rapid_rating"], len(others)) == ("2000", "2050", 5)


def test_a_pdf_repeats_its_heading_and_numbers_its_pages(client, printed, monkeypatch):
    monkeypatch.setattr(pdf, "LINES_A_PAGE", 4)
    assert fetch(client, LATEST + "pdf").startswith(b"%PDF")
    found = [(text, page) for text, page, _x in printed if text.startswith(("Rank", "Page", "Fern"))]
    assert found == [("Rank", 1), ("Page 1 of 2", 1), ("Rank", 2), ("Page 2 of 2", 2), ("Fern, Falk", 2)]


def test_a_filtered_rankings_pdf_begins_with_the_place_and_has_the_half_year(client, printed, event, clock):
    cast.approved(event)
    clock(date(2025, 7, 6))
    cast.publish(date(2025, 7, 1))
    fetch(client, LATEST + "pdf?age_class=U14")
    texts = "|".join(text for text, _page, _x in printed)
    assert "|Place|Rank|Title|Name|Club|Id|Rating|Change|Half year|Games|K|" in texts
    assert "|1|3|Cedar, Carla|North Tower|3|1684|0|-16|0|" in texts


@pytest.mark.parametrize(("language", "order"), [("en", ["Жуков", "2000"]), ("fa", ["2000", "Жуков"])])
def test_a_pdfs_columns_follow_the_languages_direction(client, printed, language, order):
    rename(1, "Жуков")
    client.get(LATEST + "pdf", headers={"Accept-Language": language})
    assert [text for text, _page, _x in sorted(printed, key=lambda each: each[2]) if text in order] == order


def test_a_long_pdf_is_refused_with_advice(client, monkeypatch):
    monkeypatch.setattr(files, "MOST_IN_PDF", 3)
    response = client.get(LATEST + "pdf")
    assert response.status_code == 400
    assert "A PDF holds up to 3 players. Go back and choose a club" in response.text
    assert fetch(client, LATEST + "pdf?sex=f").startswith(b"%PDF")


def test_a_large_workbook_is_prepared_and_goes_stale_at_once(
    client, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(files, "MOST_IN_WORKBOOK_AT_ONCE", 3)
    for _visitor in range(2):
        waiting = client.get(LATEST + "xlsx")
        assert (waiting.status_code, "<h1>Your file is being prepared</h1>" in waiting.text) == (202, True)
    assert (Job.objects.count(), "Cancel the job" in waiting.text) == (1, False)
    run_waiting_jobs()
    ready = client.get(waiting["Refresh"].partition("url=")[2])
    assert (ready["Refresh"], "Download the file" in ready.text) == (f"1; url={LATEST}xlsx", True)
    cast.register()
    assert len(lines(client, LATEST + "xlsx")) == 7
    withhold_player(SYSTEM, cast.player(3))
    assert client.get(LATEST + "xlsx").status_code == 202
    run_waiting_jobs()
    assert [line[1] for line in lines(client, LATEST + "xlsx")[1:]] == list("12456")
    made = list(Job.objects.values_list("file", flat=True))
    assert list(map(default_storage.exists, made)) == [True, True]
    with django_capture_on_commit_callbacks(execute=True):
        erase_player(SYSTEM, cast.player(1))
    assert list(map(default_storage.exists, made)) == [False, False]


def test_an_arbiters_stored_workbook_is_not_served_to_a_visitor(client, monkeypatch, arbiter):
    monkeypatch.setattr(files, "MOST_IN_WORKBOOK_AT_ONCE", 3)
    client.force_login(arbiter)
    client.get(LATEST + "swiss-manager")
    run_waiting_jobs()
    assert lines(client, LATEST + "swiss-manager")[3][6] == "00.00.2012"
    client.logout()
    assert client.get(LATEST + "swiss-manager").status_code == 202


def test_a_full_sheet_continues_on_the_next(client, monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 3)
    book = opened(fetch(client, LATEST + "xlsx"))
    ids = [[line[1] for line in book.get_sheet_by_name(name).to_python()] for name in book.sheet_names]
    assert ids == [["id", "1", "2", "3"], ["id", "4", "5", "6"]]


@pytest.mark.parametrize("kind", FORMATS)
def test_the_command_writes_what_the_site_serves(client, capsysbinary, kind):
    call_command("export_list", "--list=standard", "--month=2025-01", f"--format={kind}")
    written, served = capsysbinary.readouterr().out, fetch(client, LATEST + kind)
    if written.startswith(b"PK"):
        written, served = (
            zipfile.ZipFile(io.BytesIO(each)).read("xl/worksheets/sheet1.xml") for each in (written, served)
        )
    assert written == served
    assert written.startswith(b"%PDF") if kind == "pdf" else b"Aster, Alma" in written


def test_the_command_starts_without_the_slow_libraries():
    script = (
        "import django, sys; django.setup(); import ratings.management.commands.export_list;"
        "print({'fpdf', 'xlsxwriter'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
