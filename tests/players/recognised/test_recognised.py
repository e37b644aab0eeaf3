from contextlib import suppress
from datetime import date
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from federation.acts import SYSTEM, ActError
from federation.background.progress import Stopped, Watcher, watched_by
from federation.background.running import run_waiting_jobs
from players.models import RecognisedEntry
from players.recognised import acts
from players.recognised.files import open_list
from players.recognised.lookup import Recognised, recognised_rating
from players.recognised.rows import RecognisedRow
from ratings.runtime.schedule import do_what_is_due
from tests import cast
from tests.cast import FEBRUARY, JANUARY, MARCH
from tournaments.admission.guest_findings import warnings
from tournaments.matching.acts import Choice, identify_players
from tournaments.reports.acts import submit_report, upload_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import approve_report

ROWS = [
    RecognisedRow(501, "Quince, Quentin", 1970, 2105, 2050, 1990),
    RecognisedRow(502, "Mueller, Rosa Maria", 2001, 1820, None, 1700),
    RecognisedRow(503, "Sorrel, Sam", 1988, None, 1500, None),
    RecognisedRow(504, "Teasel, Tom", 1960, 1650),
    RecognisedRow(505, "Teasel, Tom", 1960),
    RecognisedRow(506, "W" * 31, None, 1900),  # one character too long for its column
]
FSI = """Nominativo;Elo;Categoria;K Italia;Federazione;Anno Nascita;ID FSI;Sex;FIN;Elo FIDE Std
Posto Vuoto;1400;;;;;0;;;
SORREL Sam;1544;3N;30;ITA;1988;77;M;503;0
QUINCE Quentin;1999;1N;20;ITA;1970;78;M;501;2105
Ulivò Nicolò;1610;2N;30;ITA;1995;79;M;0;0
""".encode("cp1252")


def text(rows=ROWS, headings=("SRtng", "RRtng", "BRtng")):
    lines = [
        f"{'ID Number':15}{'Name':30}Fed Sex " + "".join(f"{h} Gms K  " for h in headings) + "B-day Flag"
    ]
    for row in rows:
        ratings = "".join(f"{rating or '':<6}0   20 " for rating in row[3 : 3 + len(headings)])
        lines.append(f"{row.fide_id:<15}{row.name:30}NOR M   {ratings}{row.birth_year or 0:<6}wi  ")
    return "\r\n".join([*lines, ""]).encode()


def xml(rows=ROWS):
    tags = ("fideid", "name", "birthday", "rating", "rapid_rating", "blitz_rating")
    players = ("".join(f"<{t}>{v or ''}</{t}>" for t, v in zip(tags, row[:6], strict=True)) for row in rows)
    return (
        "<playerslist>" + "".join(f"<player>{each}</player>\n" for each in players) + "</playerslist>"
    ).encode()


def zipped(data, name="players.txt"):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


def read(data):
    with open_list(BytesIO(data), "list", FEBRUARY) as opened:
        return list(opened.rows)


def load(data, month=FEBRUARY, name="list"):
    try:
        return acts.load_list(SYSTEM, BytesIO(data), name, month)
    finally:
        acts.sweep()


def rating(day=FEBRUARY, **asked):
    found = recognised_rating(day, **asked)
    return found and found.rating


@pytest.mark.parametrize(
    "data", [text(), xml(), zipped(text()), zipped(xml()), text().replace(b"\r", b"")], ids=len
)
def test_every_form_of_fides_list_gives_the_same_rows(data):
    assert [row[:6] for row in read(data)] == [row[:6] for row in ROWS]


def test_the_italian_list_is_read_without_its_placeholders():
    assert read(FSI)[::2] == [
        RecognisedRow(503, "SORREL Sam", 1988, 1544),
        RecognisedRow(None, "Ulivò Nicolò", 1995, 1610),
    ]


def test_the_italian_list_may_have_been_through_a_spreadsheet():
    saved = "FIN,ID FSI,Anno Nascita,Elo,Nominativo\r\n\r\n503,77,1988.0,1544,SORREL Sam\r\n".encode("utf-16")
    assert read(saved) == [RecognisedRow(503, "SORREL Sam", 1988, 1544)]


BAD = {
    "cut off at line 7": text()[:-30],
    "cut off at line 6": xml()[:-60],
    "cut off at line 5": FSI[:-12],
    "damaged or cut off": zipped(text())[:-30],
    "unpacks to far more": zipped(b" " * 2**23),
    "DOCTYPE": b'<!DOCTYPE playerslist [<!ENTITY a "aaaa">]><playerslist>&a;</playerslist>',
    "neither": b"<playerslist>" + b"a" * 2**21,
    "headed MAR25": text(headings=["MAR25"]),
    "Line 2: “21O5”": text(ROWS[:1]).replace(b"2105", b"21O5"),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(ActError, match=cause):
        read(BAD[cause])


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.sampled_from([text(), xml(), zipped(text()), FSI]), st.integers(0, 1100), st.binary(max_size=6))
def test_damage_gives_rows_or_a_refusal_and_never_a_crash(data, place, noise):
    place %= len(data)
    with suppress(ActError):
        assert all(row.name.isprintable() for row in read(data[:place] + noise + data[place + len(noise) :]))


def test_an_id_is_checked_against_the_name_and_a_name_needs_its_year(office):
    load(text())
    found = recognised_rating(MARCH, fide_id="501", name="Q. Quince")
    assert found == Recognised(2105, "FIDE", FEBRUARY, "Quince, Quentin")
    assert rating(fide_id="502", name="Müller, Rosa", speed="blitz") == 1700
    assert rating(fide_id="501", name="Quince, Petra") is None
    assert rating(fide_id="501", name="Quince, Quentin", birth_year=2010) is None
    assert rating(name="Quentin Quince", birth_year=1970) == 2105
    assert rating(name="Quentin Quince") is None
    assert rating(name="Teasel, Tom", birth_year=1960) is None


def test_fides_rating_comes_first_and_from_the_newest_list_in_force(office):
    load(FSI)
    load(text())
    load(text([ROWS[0]._replace(standard=2200)]), MARCH)
    assert [rating(day, fide_id="501") for day in (JANUARY, date(2025, 2, 28), MARCH)] == [None, 2105, 2200]
    assert recognised_rating(MARCH, fide_id="503") == Recognised(1544, "FSI", FEBRUARY, "SORREL Sam")


def test_a_list_replaces_its_months_ratings_speed_by_speed(office):
    first = load(text())
    load(zipped(text([ROWS[0]._replace(standard=1234)], ["FEB25"]), "rapid_rating_list.txt"))
    assert [rating(fide_id="501", speed=speed) for speed in ("standard", "rapid")] == [2105, 1234]
    load(xml(ROWS[:1]))
    first.refresh_from_db()
    assert (first.state, RecognisedEntry.objects.count()) == ("replaced", 1)


@pytest.fixture
def many():
    return text([RecognisedRow(key, f"Player {key}", 1990, 1500) for key in range(1, 12_001)])


class AfterTheFirstBatch(Watcher):
    def __init__(self, act):
        super().__init__()
        self.acts = [act]

    def check(self):
        if self.acts and self.percent > 85:
            self.acts.pop()()


def stop():
    raise Stopped


def test_a_stopped_load_is_never_used_and_its_rows_go_later(office, many, clock):
    with pytest.raises(Stopped), watched_by(AfterTheFirstBatch(stop)):
        acts.load_list(SYSTEM, BytesIO(many), "list", FEBRUARY)
    acts.sweep()
    assert (RecognisedEntry.objects.count(), rating(fide_id="1")) == (10_000, None)
    clock(date(2025, 2, 21))
    acts.sweep()
    assert RecognisedEntry.objects.count() == 0


def test_a_load_that_was_taken_for_abandoned_is_not_completed(office, many, clock):
    long_pause = AfterTheFirstBatch(lambda: (clock(date(2025, 2, 21)), acts.sweep()))
    with pytest.raises(ActError, match="interrupted for too long"), watched_by(long_pause):
        acts.load_list(SYSTEM, BytesIO(many), "list", FEBRUARY)
    assert rating(fide_id="12000") is None


def test_a_cut_off_file_leaves_the_earlier_list_in_use(office, many):
    load(text())
    with pytest.raises(ActError, match="The list is cut off at line 12001"):
        load(many[:-30])
    assert (RecognisedEntry.objects.count(), rating(fide_id="501")) == (6, 2105)


@pytest.mark.parametrize("data", [zipped(xml()), text()], ids=["zip", "text"])
def test_an_upload_is_loaded_by_a_job_and_can_be_deleted(officer, client, slow, data):
    client.force_login(officer)
    upload = {"file": SimpleUploadedFile("players", data), "month": "2025-02"}
    job_page = client.post(reverse("import_recognised"), upload).url
    assert ("Look again" in client.get(job_page).text, rating(fide_id="501")) == (True, None)
    run_waiting_jobs()
    recognised = client.get(job_page, follow=True).context["recognised"]
    assert (recognised.state, recognised.players, rating(fide_id="501")) == ("ready", 6, 2105)
    client.post(reverse("delete_recognised", args=[recognised.pk]))
    assert rating(fide_id="501") is None
    do_what_is_due()
    assert RecognisedEntry.objects.count() == 0


def test_the_command_loads_in_the_foreground(office, tmp_path):
    (path := tmp_path / "allin.csv").write_bytes(FSI)
    call_command("import_recognised", str(path), "--month", "2025-02", stdout=(out := StringIO()))
    assert out.getvalue() == "FSI, February 2025: 3 players (standard).\n"


def with_a_guest(event):
    return cast.draft(event, ids=(1, 2, 3, ("Quince, Quentin", 501, 1800)))


def guest(report):
    entry = report.participants.get(number=4)
    return entry.guest_rating, entry.rating_origin


def test_a_guest_gets_the_recognised_rating_and_approval_fixes_it(event):
    report = with_a_guest(event)
    assert guest(report) == (1800, "as reported")
    identify_players(SYSTEM, report, {4: Choice(None, 1800)})
    load(text())
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)
    assert guest(report) == (2105, "FIDE, February 2025")
    load(text([ROWS[0]._replace(standard=2200)]))
    assert guest(report) == (2105, "FIDE, February 2025")


@pytest.mark.parametrize(("typed", "origin"), [(1800, "typed by hand"), (2105, "FIDE, February 2025")])
def test_the_guest_rating_that_the_arbiter_chose_is_kept_in_the_next_version(event, typed, origin):
    load(text())
    report = with_a_guest(event)
    identify_players(SYSTEM, report, {4: Choice(None, typed)})
    assert guest(report) == guest(with_a_guest(event)) == (typed, origin)


FSI_HEADING = "Nominativo;Elo;Anno Nascita;ID FSI;FIN;Elo FIDE Std;Elo FIDE Rapid\n"


@pytest.mark.parametrize(
    ("month", "cells", "ratings"),
    [
        (date(2024, 3, 1), "1399;1990;7;0;0;", (None, None)),
        (date(2024, 2, 1), "1399;1990;7;0;0;", (1399, None)),
        (date(2024, 2, 1), "999;1990;7;0;;", (None, None)),
        (FEBRUARY, "999;1990;7;0;;", (None, None)),
        (FEBRUARY, "1399;1990;7;0;1512;", (1512, None)),
        (FEBRUARY, "1600;1990;7;0;1512;1480", (1512, 1480)),
    ],
)
def test_the_fsis_code_for_unrated_is_no_rating_and_its_fide_column_comes_first(month, cells, ratings):
    with open_list(BytesIO(f"{FSI_HEADING}Ulivo Nino;{cells}".encode()), "list", month) as opened:
        assert [(row.standard, row.rapid) for row in opened.rows] == [ratings]


def test_a_report_that_copies_the_fsis_code_for_unrated_gives_no_rating(event):
    load(f"{FSI_HEADING}Ulivo Nino;1399;1990;7;77;0;\nOther Olga;1500;1990;8;78;0;".encode())
    assert guest(cast.draft(event, ids=(1, 2, 3, ("Ulivo, Nino", 77, 1399)))) == (None, "FSI, February 2025")


@pytest.mark.parametrize(
    ("name", "month", "speed", "cause"),
    [
        ("rapid_feb25frl.txt", FEBRUARY, "standard", "name says “rapid”, but “standard” was chosen"),
        ("standard_feb25frl.txt", FEBRUARY, "blitz", "name says “standard”, but “blitz” was chosen"),
        ("players_list.txt", date(2025, 4, 1), "", "April 2025 cannot have been published yet"),
    ],
)
def test_a_list_given_the_wrong_speed_or_a_month_to_come_is_refused(office, name, month, speed, cause):
    with pytest.raises(ActError, match=cause):
        acts.load_list(SYSTEM, BytesIO(text(headings=["FEB25"])), name, month, speed)


@pytest.mark.parametrize(("listed", "doubts"), [(2000, []), (2001, ["Quince, Quentin (2001 / 1800)"])])
def test_a_recognised_rating_far_from_the_files_warns(event, listed, doubts):
    load(text([ROWS[0]._replace(standard=listed)]))
    found = [each for each in warnings(Preview(with_a_guest(event))) if each.check == "far_from_file"]
    assert [name for each in found for name in each.message.values["names"]] == doubts


@pytest.mark.parametrize(
    ("name", "rating", "doubts"),
    [
        ("Quince, Quentin", 2080, ["Quince, Quentin (2080 / 2105)"]),
        ("Quince, Quentin", "", ["Quince, Quentin (– / 2105)"]),
        ("Quince, Quentin", 2105, []),
        ("Quince, Petra", 2080, []),
    ],
)
def test_a_guest_whose_name_alone_is_on_a_recognised_list_warns(event, name, rating, doubts):
    load(text())
    table = f"No.;Name;Elo;1.Rd\n1;{name};{rating};2w1\n2;Ulivo, Nino;;1b0"
    report = upload_report(SYSTEM, event, "table.csv", table.encode())
    found = [each for each in warnings(Preview(report)) if each.check == "maybe_recognised"]
    assert [name for each in found for name in each.message.values["names"]] == doubts


@pytest.mark.parametrize(("name", "found"), [("Quentin Quince", 2105), ("Petra Quince", None)])
def test_a_guests_fide_id_is_looked_up_from_a_sheets_only_id_column(event, name, found):
    load(text())
    sheet = f"Round,White,Black,Result,White ID,Black ID\n1,Alma Aster,{name},1-0,1,501\n"
    report = upload_report(SYSTEM, event, "games.csv", sheet.encode())
    assert report.participants.get(is_guest=True).guest_rating == found


def test_fides_own_name_for_a_file_must_fit_the_month(office):
    with pytest.raises(ActError, match="name says “2025-03”, but “2025-02” was chosen"):
        acts.load_list(SYSTEM, BytesIO(xml()), "standard_mar25frl_xml.xml", FEBRUARY)
    for name in ("standard_feb25frl_xml.xml", "players_list 2025-01-31.xml"):
        assert acts.load_list(SYSTEM, BytesIO(xml()), name, FEBRUARY).month == FEBRUARY


def test_last_months_file_loaded_as_this_months_is_remarked_on_and_warns(event):
    lists = [acts.load_list(SYSTEM, BytesIO(text()), "players.txt", month) for month in (JANUARY, FEBRUARY)]
    assert [each.remarks() for each in lists] == [
        [],
        ["This is the very file that was loaded as “FIDE, January 2025”. Check that it is this month's."],
    ]
    report = cast.draft(event, ids=(1, 2, 3, ("Quince, Quentin", 501, 2140)))
    assert [each.check for each in warnings(Preview(report))] == ["old_recognised_list"]
