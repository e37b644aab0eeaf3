"""Everything that release 0.1.0 stored can still be opened, verified and exported."""

import html
import re
import sqlite3
from contextlib import closing
from datetime import date
from importlib import import_module
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.urls import reverse
from python_calamine import CalamineWorkbook

from federation.acts import SYSTEM
from federation.models import AuditEntry, Job, Mail, RatingList, User
from players.models import Player, PrivacyQuestion, RecognisedEntry
from players.privacy.publication import public_players
from ratings.corrections.acts.merging import merge_players
from ratings.history.acts import publish_past_lists
from ratings.models import Complaint, Edition, Merge, Run
from ratings.privacy.acts.erasure import erase_player, offers_for
from ratings.privacy.acts.withholding import withhold_player
from ratings.privacy.person import Person
from ratings.release.verify import verify
from ratings.runtime.schedule import do_what_is_due
from tests import cast
from tests.cast import PASSWORD
from tests.pages import texts_of
from tests.players.recognised.test_recognised import text as fide_list
from tests.released.offices import FILES, LEFT_ON, put_old_database
from tournaments.admission.verdicts import judge_report
from tournaments.by_hand.acts import reopen_report
from tournaments.models import Event, Report
from tournaments.reports.drafts import refresh_if_open
from tournaments.reports.preview import Preview

# One process for all the files, because starting the command takes far longer than an export.
EXPORT = f"""
import contextlib, datetime, io, time_machine, zipfile
from django.core.management import call_command
with time_machine.travel({LEFT_ON!r}), zipfile.ZipFile("exports.zip", "w") as archive:
    for name in zipfile.ZipFile({str(FILES / "exports.zip")!r}).namelist():
        options = [f"--{{o}}={{v}}" for o, v in zip(("list", "month", "edition", "format"), name.split("/"))]
        with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())) as out:
            call_command("export_list", "--inactive", "--birth-years", *options)
        archive.writestr(name, out.buffer.getvalue())
"""


def exports(path):
    """Text byte for byte. A workbook by its cells, because its bytes change with the library."""
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return {name: cells(data) if data.startswith(b"PK") else data for name, data in files.items()}


def cells(workbook):
    opened = CalamineWorkbook.from_filelike(BytesIO(workbook))
    return opened.get_sheet_by_index(0, load_merged_cells=False).to_python()


def with_todays_birthdays(name, file):
    """The one column that has changed on purpose, in the pairing programs' files. See the changelog."""
    if name.endswith("vega"):
        return re.sub(rb"(?m)^([^;\n]*;[^;\n]*;);", rb"\g<1>00.00.00;", file)
    if name.endswith("swiss-manager"):
        return [file[0], *([*row[:6], row[6] and f"00.00.{row[6]:.0f}", *row[7:]] for row in file[1:])]
    return file


def assert_whole(command):
    assert command("verify").stdout == "No differences. Monthly lists recomputed: 10.\n"
    command("shell", "-v0", "-c", f"exec({EXPORT!r}, {{}})")
    released = exports(FILES / "exports.zip")
    assert len(released) == 14 * 5
    expected = {name: with_todays_birthdays(name, file) for name, file in released.items()}
    assert exports(command.folder / "exports.zip") == expected


def test_its_database_is_upgraded_verified_and_gives_the_same_exports(upgraded_home):
    upgraded_home("migrate", "--check")
    assert_whole(upgraded_home)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_its_backup_is_restored_verified_and_gives_the_same_exports(run_office, database, request):
    if database == "postgresql":
        run_office.env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    run_office("restore", FILES / "backup.zip")
    run_office("migrate", "--check")
    assert_whole(run_office)


def unopened(client, addresses):
    """The addresses that end in an error or on the sign-in page."""
    pages = {address: client.get(address, follow=True) for address in addresses}
    assert pages
    return [
        address
        for address, page in pages.items()
        if page.status_code != 200 or page.resolver_match.url_name == "login"
    ]


def heading(client, address):
    return texts_of(client.get(address), "h1")[0]


def test_its_public_pages_open(upgraded_office, client):
    addresses = [reverse(name) for name in ("home", "clubs", "calendar", "releases", "api:lists")]
    for code in ("standard", "rapid"):
        addresses += [reverse(name, args=[code]) for name in ("rules", "statistics", "calculator")]
    for edition in Edition.objects.all():
        period = edition.period
        addresses.append(reverse("list", args=[period.rating_list.code, period.month, edition.number]))
    for player in public_players():
        assert player.name in heading(client, reverse("player", args=[player.national_id]))
    for event in Event.objects.all():
        assert heading(client, reverse("event", args=[event.pk])) == event.name
    assert unopened(client, addresses) == []

    page = client.get("/lists/standard/2025-05/").text
    assert "Jünger, Jörg" in page and "Kale" not in page  # Kale's data was erased.
    calculations = re.findall(r'href="(/players/1/standard/[^"]+)"', client.get("/players/1/").text)
    assert calculations and unopened(client, map(html.unescape, calculations)) == []


def test_its_officer_opens_the_desk_and_every_report_player_and_complaint(upgraded_office, client, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    officer = User.objects.get(email="olga@example.org")
    assert officer.check_password(PASSWORD)
    client.force_login(officer)
    addresses = [reverse("admin:federation_auditentry_changelist"), reverse("import_register")]
    for name, model in [
        ("desk-events:event", Event),
        ("desk-events:report", Report),
        ("member", Player),
        ("desk_complaint", Complaint),
        ("draft", RatingList),
        ("list_rules", RatingList),
    ]:
        addresses += [reverse(name, args=[row.pk]) for row in model.objects.all()]
    assert unopened(client, addresses) == []
    assert "Lakeside Open" in client.get(reverse("desk")).text


def test_the_job_releases_its_next_lists(upgraded_office, clock, settings, tmp_path):
    settings.HOME = tmp_path
    clock(LEFT_ON.replace(month=6, day=5))
    do_what_is_due()

    assert list(Job.objects.exclude(error="").values_list("key", "error")) == []
    assert [(each.latest_month.month, verify(each)) for each in RatingList.objects.all()] == [(6, [])] * 2
    assert Report.objects.get(name="Town Hall Cup").month.month == 6
    assert not Run.objects.exclude(differences=[]).exists()


def report(name):
    return Report.objects.filter(name__startswith=name).latest("version")


def test_its_rulings_and_exceptions_hold_for_what_they_named(upgraded_office):
    lakeside, match = refresh_if_open(report("Lakeside")), refresh_if_open(report("Birch v"))
    assert (lakeside.games.filter(left_out=True).count(), match.late_games_count) == (1, True)
    assert lakeside.event.rulings.get().reason == lakeside.note != ""
    assert reopen_report(SYSTEM, report("Spring Open")).games.filter(left_out=True).count() == 1

    def minutes():
        return next(
            each.outcome for each in judge_report(Preview(lakeside)) if each.finding.check == "minutes"
        )

    assert minutes() == "excepted"
    lakeside.clock = "180+2"
    assert minutes() == "failed"
    assert [
        report(name).event.exceptions.get(check_name="minutes").is_final
        for name in ("Spring Open", "Lakeside")
    ] == [True, False]


def test_the_fsis_codes_for_unrated_are_blanked_and_the_officer_is_shown_who_used_them(
    upgraded_office, client
):
    low = RecognisedEntry.objects.filter(standard__in=[999, 1399])
    assert list(low.values_list("listed_in__month", "standard")) == [(date(2024, 2, 1), 1399)]
    client.force_login(User.objects.get(email="olga@example.org"))
    desk = client.get(reverse("desk")).context
    assert len(desk["lists_to_reload"]) == 2
    assert sorted(each.name for each in desk["unrated_guests"]) == ["New Year Open", "Spring Open"]

    def guests(of):
        return list(of.participants.filter(is_guest=True).values_list("guest_rating", flat=True))

    spring = report("Spring Open")
    assert (guests(spring), guests(reopen_report(SYSTEM, spring)), guests(report("Bridge"))) == (
        [1399],
        [None],
        [None],
    )
    assert (
        "lacks its FIDE ratings" in client.get(reverse("desk-events:report", args=[report("Bridge").pk])).text
    )
    client.post(reverse("keep_rating", args=[spring.pk]))
    assert [each.name for each in client.get(reverse("desk")).context["unrated_guests"]] == ["New Year Open"]


def test_a_restore_holds_every_list_that_has_fallen_due_since(run_office):
    assert (
        "on hold until the officer releases them: Standard, June 2025; "
        in run_office("restore", FILES / "backup.zip").stdout
    )
    tick = (
        "import datetime, time_machine; "
        "from ratings.runtime.schedule import do_what_is_due\n"
        "with time_machine.travel(datetime.date(2025, 7, 20)): do_what_is_due()"
    )
    run_office("shell", "-v0", "-c", tick)
    assert (
        "has not been released"
        in run_office("export_list", "--list=standard", "--month=2025-06", check=False).stderr
    )
    run_office("publish", "--list=standard", "--through=2025-06")
    run_office("shell", "-v0", "-c", tick)
    assert (
        "has not been released"
        in run_office("export_list", "--list=standard", "--month=2025-07", check=False).stderr
    )


def test_its_upheld_complaints_do_not_return_to_the_desk(upgraded_office):
    assert {each.outcome for each in Complaint.objects.all() if each.is_upheld} == {""}


def test_its_trail_mail_and_erased_player_are_ready_for_erasure(upgraded_office):
    kinds = dict(AuditEntry.objects.values_list("act", "kind"))
    assert (kinds["Complaint or request filed"], kinds["Office founded"]) == ("visitor", "system")
    assert not AuditEntry.objects.filter(kind="").exists()
    assert {mail.concerns.split()[0] for mail in Mail.objects.exclude(concerns="")} == {"event", "complaint"}
    assert list(PrivacyQuestion.objects.values_list("player__national_id", "kind")) == [("11", "again")]
    ivy = Player.objects.get(last_name="Ivy")
    assert "Ivy" in str(list(AuditEntry.objects.values()))
    erase_player(SYSTEM, ivy, {offer.key: offer.proposed or "" for offer in offers_for(Person(ivy))})
    assert "Ivy" not in str([list(model.objects.values()) for model in (AuditEntry, Mail, Event, Report)])
    assert [verify(each) for each in RatingList.objects.all()] == [[], []]


def test_reasons_that_were_stored_as_notes_are_hidden_and_merges_know_who_was_withheld(event):
    steps = import_module("ratings.migrations.0009_privacy_of_0_1_0")
    returned, withdrawn, loaded = (cast.submitted(event) for _each in range(3))
    for each, values in ((returned, {}), (withdrawn, {"state": "withdrawn"}), (loaded, {"sent_on": None})):
        Report.objects.filter(pk=each.pk).update(note="Text", **values)
    steps.hide_reasons(apps, None)
    assert list(Report.objects.order_by("pk").values_list("note", "reason")) == [
        ("Text", ""),
        ("", "Text"),
        ("", "Text"),
    ]
    withhold_player(SYSTEM, cast.player(7))
    merge_players(SYSTEM, cast.player(6), cast.player(7), "A slip")
    Merge.objects.update(withheld=[])
    steps.note_who_was_withheld(apps, None)
    assert Merge.objects.get().withheld == [cast.player(7).pk]


def test_a_list_that_was_being_loaded_goes_on_as_a_job_and_prepared_files_go(run_office):
    put_old_database(run_office)
    for name, data in {"recognised/abc": fide_list(), "list-files/old.xlsx": b"PK"}.items():
        (run_office.home / name).parent.mkdir()
        (run_office.home / name).write_bytes(data)
    with closing(sqlite3.connect(run_office.home / "office.sqlite3", isolation_level=None)) as old:
        old.execute(
            "INSERT INTO players_recognisedlist "
            "(source, month, state, file_name, spool, speed, speeds, players, percent, error) "
            "VALUES ('fide', '2025-02-01', 'loading', 'players.txt', 'abc', 'standard', '[]', 0, 0, '')"
        )
    run_office("upgrade")
    code = (
        "from federation.background.running import run_waiting_jobs; run_waiting_jobs();"
        "ready = RecognisedList.objects.filter(source='fide', state='ready');"
        "print(*ready.values_list('file_name', 'players'))"
    )
    assert run_office("shell", "-v0", "-c", code).stdout == "('players.txt', 6)\n"
    assert [(run_office.home / name).exists() for name in ("recognised/abc", "list-files")] == [False, False]


def test_its_earlier_list_is_a_past_list_that_waits_to_be_published(upgraded_office, client):
    standard, december = RatingList.objects.get(code="standard"), date(2024, 12, 1)
    assert client.get("/lists/standard/2024-12/").status_code == 404
    publish_past_lists(SYSTEM, standard, december, december)
    assert "1980" in client.get("/lists/standard/2024-12/").text
    assert verify(standard) == []


def test_the_upgrade_marks_what_it_forwarded_and_the_events_under_fide_2014(run_office):
    put_old_database(run_office)
    with closing(sqlite3.connect(next(run_office.home.glob("*.sqlite3")))) as database, database:
        database.execute("UPDATE federation_ratinglist SET rulebook = 'fide-2014' WHERE code = 'rapid'")
        database.execute("UPDATE tournaments_report SET forwarded_on = '2025-02-27' WHERE id = 1")
    run_office("upgrade")
    code = """
from tournaments.models import Event, Forwarding
[sent] = Forwarding.objects.all()
on_rapid = Event.objects.filter(rating_list__code="rapid").exclude(registered_on=None)
print(sent.report_id, sent.forwarded_on, sent.month, sent.state, on_rapid.exists())
print({*Event.objects.filter(fide_rated=True)} == {*on_rapid, sent.report.event})
"""
    said = run_office("shell", "-v0", "-c", f"exec({code!r}, {{}})").stdout
    assert said == "1 2025-02-27 2025-04-01 forwarded True\nTrue\n"
