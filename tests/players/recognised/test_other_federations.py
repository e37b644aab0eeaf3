from io import BytesIO, StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from xlsxwriter import Workbook

from federation.acts import SYSTEM, ActError
from federation.background.running import run_waiting_jobs
from players.models import Player, RecognisedList
from players.recognised.acts import delete_list, load_list
from players.recognised.lookup import Recognised, recognised_rating
from ratings.complaints.kinds import Adopting
from ratings.models import Complaint
from tests import cast
from tests.cast import FEBRUARY, JANUARY, MARCH
from tests.players.recognised.test_recognised import FSI, guest, load, rating, text, with_a_guest, zipped
from tests.ratings.complaints.test_requests import ask
from tournaments.admission.guest_findings import warnings
from tournaments.reports.preview import Preview

pytestmark = pytest.mark.usefixtures("office")

TABLE = """Mitgliedsnummer;Nachname;Vorname;Geburtsdatum;FIDE-Nr;DWZ;E-Mail;Titel
A/17;Quince;Quentin;01.02.1970;501;1950;none;Grandmaster
777;Grünwald;Jörg;03/04/1985;;1.480;;
"""


def load_table(table=TABLE, source="DSB", month=FEBRUARY, speed=""):
    data = table.encode() if isinstance(table, str) else table
    return load_list(SYSTEM, BytesIO(data), "list", month, speed, source)


def workbook():
    with Workbook(file := BytesIO()) as book:
        sheet = book.add_worksheet()
        for place, line in enumerate(["The list", *TABLE.splitlines()]):
            sheet.write_row(place, 0, line.split(";"))
    return file.getvalue()


@pytest.mark.parametrize("form", ["text", "cp1252", "zip", "workbook"])
def test_a_player_is_found_by_fide_id_or_name_and_year_but_not_by_that_federations_id(form):
    forms = {"text": TABLE, "cp1252": TABLE.encode("cp1252"), "zip": zipped(TABLE), "workbook": workbook()}
    assert load_table(forms[form]).remarks() == []
    found = recognised_rating(MARCH, fide_id="501", name="Q. Quince")
    assert found == Recognised(1950, "DSB", FEBRUARY, "Quince, Quentin")
    assert rating(name="Joerg Gruenwald", birth_year=1985) == 1480
    assert rating(name="Jörg Grünwald", fide_id="777") is None


def test_fide_comes_first_then_the_fsi_then_the_newest_list_then_the_name():
    lists = [load_table(source="ECF"), load_table(source="AICF", month=JANUARY), load_table(), load(FSI)]
    by_source = {each.source_in_words: each for each in [*lists, load(text(), JANUARY)]}
    for source in ("FIDE", "FSI", "DSB", "ECF", "AICF"):
        assert recognised_rating(FEBRUARY, fide_id="501").source == source
        delete_list(SYSTEM, by_source[source])


def test_a_list_replaces_only_its_own_federations_month_and_speed_however_the_name_is_spelt():
    load_table(source="ÖSB"), load_table(source="SSB"), load_table(source="osb", speed="rapid")
    load_table(TABLE.replace("1950", "1960"), " Oe.S.B. ")
    assert list(RecognisedList.objects.order_by("pk").values_list("source_name", "state", "speeds")) == [
        ("ÖSB", "replaced", []),
        ("SSB", "ready", ["standard"]),
        ("ÖSB", "ready", ["rapid"]),
        ("ÖSB", "ready", ["standard"]),
    ]
    assert [rating(fide_id="501", speed=speed) for speed in ("standard", "rapid", "blitz")] == [
        1960,
        1950,
        None,
    ]


def test_odd_rows_do_not_refuse_the_table():
    rows = [
        "777;Grünwald;Jörg;03/04/1985;;1480;;",
        "5;Sorrel;Sam;;;19x0;;",
        "6;Quince;Quentin;1970;501;1700;;",
        "7;Teasel;Tom;9999;;1600;;",
    ]
    left_out, not_found = load_table(TABLE + "\n".join(rows)).remarks()
    assert (left_out[-6:], not_found[-3:]) == (" 5, 6.", " 1.")
    assert (rating(name="Jörg Grünwald", birth_year=1985), rating(fide_id="501")) == (1480, 1950)


@pytest.mark.parametrize(
    ("table", "source", "cause"),
    [
        (TABLE, "", "name that federation"),
        (workbook(), "", "name its federation"),
        (TABLE, "...", "with letters"),
        (TABLE, "x" * 61, "at most 60"),
        (TABLE, "Fide", "only from its own kind"),
        (FSI, "FIDE", "from FSI, not from FIDE"),
        (FSI, "Italy", "the FSI's list"),
        (TABLE.replace("DWZ", "Zahl"), "DSB", "no column rating"),
        (TABLE[:-5], "DSB", "cut off at line 3"),
        ("", "DSB", "no heading row"),
    ],
    ids=range(10),
)
def test_a_wrong_name_or_table_is_refused_with_its_cause(table, source, cause):
    with pytest.raises(ActError, match=cause):
        load_table(table, source)
    assert not RecognisedList.objects.filter(state="ready").exists()


@pytest.mark.parametrize("source", ["DSB", "entry list"])
def test_a_guest_gets_the_rating_and_an_old_list_warns(event, source):
    load_table(source=source, month=JANUARY)
    report = with_a_guest(event)
    assert guest(report) == (1950, f"{source}, January 2025")
    assert "old_recognised_list" in [each.check for each in warnings(Preview(report))]


def test_it_serves_a_request_to_adopt_a_rating(client):
    Player.objects.filter(national_id="7").update(fide_id="907")
    load_table(f"name;fide_id;rating\n{cast.player(7).name};907;1750\n")
    ask(client, "adoption", 7, 1750)
    evidence = Adopting().evidence(Complaint.objects.get())
    assert evidence == f"The DSB list of February 2025 has {cast.player(7).name} at 1750."


def test_the_officer_loads_it_as_a_job_and_its_name_stays_text(officer, client, slow):
    client.force_login(officer)
    upload = {
        "file": SimpleUploadedFile("l.csv", TABLE.encode()),
        "month": "2025-02",
        "source_name": '"><i>X',
    }
    job_page = client.post(reverse("import_recognised"), upload).url
    run_waiting_jobs()
    report = with_a_guest(cast.register())
    for address in (
        job_page,
        reverse("import_recognised"),
        reverse("admin:players_recognisedlist_changelist"),
        reverse("desk-events:report", args=[report.pk]),
    ):
        page = client.get(address, follow=True).text
        assert ("&lt;i&gt;X" in page, "<i>X" in page) == (True, False), address


def test_the_command_takes_the_source(tmp_path):
    (path := tmp_path / "blitz.csv").write_text(TABLE)
    call_command("import_recognised", path, "--month=2025-02", "--source=DSB", stdout=(out := StringIO()))
    assert out.getvalue() == "DSB, February 2025: 2 players (blitz).\n"
