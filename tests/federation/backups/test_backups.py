"""Backups, mostly through the real command, of the demo's office with a few awkward values added."""

import json
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from uuid import uuid4
from zipfile import ZipFile

import psycopg
import pytest
from django.apps import apps
from django.urls import reverse

from federation.acts import ActError
from federation.backups import automatic, checksum, writing
from federation.backups.rows import columns_of
from federation.backups.writing import write_backup
from federation.models import Job, Office
from ratings.runtime.restoring import restore_backup
from ratings.runtime.schedule import do_what_is_due
from tests.processes import OfficeCommand

BUILD = r"""
from django.conf import settings
from federation.models import AuditEntry, Mail, User
from ratings.demo.story import build_demo
officer = build_demo(settings.HOME).officer
officer.set_password("rook-takes-pawn")
officer.save()
Mail.objects.create(to="a@example.org", subject="\\N", body="a\tb\r\n\\.\n\u2028 %s 'شطرنج' \U0001f600")
AuditEntry.objects.create(act="Odd", subject="odd", before=[None, 1.5, "é\n"], after="12")
Mail.objects.create(pk=70000, to="gone@example.org").delete()
from tournaments.models import Tariff
Tariff.objects.create(first_day="2020-01-01", currency="EUR", event="99999999.99", player="1.10", game="0.07")
"""
# Through the ORM and today's models, so that it shares nothing with the backup's own reading.
CONTENTS = """
import hashlib, json
from django.apps import apps
def plain(value):
    return bytes(value).hex() if isinstance(value, (bytes, memoryview)) else repr(value)
tables = {}
for model in apps.get_models(include_auto_created=True):
    rows = model._base_manager.values_list(*[field.attname for field in model._meta.concrete_fields])
    lines = sorted(json.dumps(row, sort_keys=True, default=plain) for row in rows)
    tables[model._meta.label] = [len(lines), hashlib.sha256(repr(lines).encode()).hexdigest()]
del tables["sessions.Session"], tables["federation.Job"]
print(json.dumps(tables))
"""
LIVES_ON = """
from django.db import IntegrityError
from federation.models import AuditEntry, Mail, User
print(Mail.objects.create(to="new@example.org").pk)
print(any(user.check_password("rook-takes-pawn") for user in User.objects.officers()))
try:
    AuditEntry.objects.update(act="Forged")
except IntegrityError as error:
    print(str(error).splitlines()[0])
"""
# In the middle of the backup, another process twice adds a row to each of two tables.
INTERRUPTED = """
import subprocess, sys
from pathlib import Path
from federation.backups import writing
write_table = writing._write_table
add = "from federation.models import *; Mail.objects.create(); AuditEntry.objects.create(act='Meanwhile')"
def interrupted(archive, model):
    if model._meta.label in ("federation.Mail", "federation.AuditEntry"):
        subprocess.run([sys.argv[0], "shell", "-v0", "-c", add], check=True)
    return write_table(archive, model)
writing._write_table = interrupted
writing.write_backup(Path("busy.zip"))
"""


def command_in(folder, database_url=""):
    folder.mkdir(exist_ok=True)
    command = OfficeCommand(Path(sys.executable).with_name("rating-office"), folder)
    command.env["DATABASE_URL"] = database_url
    return command


def python(command, code):
    return command("shell", "-v0", "-c", f"exec({code!r}, {{}})").stdout


def contents(command):
    return json.loads(python(command, CONTENTS))


def manifest(path):
    with ZipFile(path) as archive:
        return json.loads(archive.read("manifest.json"))


def rewritten(path, change):
    """The backup with another manifest, and a checksum that fits."""
    described, other = manifest(path), path.with_name("other.zip")
    change(described)
    with other.open("w+b") as file:
        with ZipFile(path) as old, ZipFile(file, "w") as new:
            for name in old.namelist():
                new.writestr(name, json.dumps(described) if name == "manifest.json" else old.read(name))
            new.comment = checksum.BLANK
        checksum.fill_in(file)
    return other


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    command = command_in(tmp_path_factory.mktemp("original"))
    command("upgrade")
    python(command, BUILD)
    command.file = command.folder / "office.zip"
    command("backup", command.file)
    command.contents = contents(command)
    return command


@pytest.fixture(params=["sqlite", "postgresql"])
def empty(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else ""
    command = command_in(tmp_path / "empty", url)
    yield command
    command.stop_all()


@pytest.fixture
def home(settings, tmp_path):
    settings.HOME = settings.MEDIA_ROOT = tmp_path
    return tmp_path


def test_an_office_moves_to_postgresql_and_back_unchanged(original, postgres_url, tmp_path):
    up, down = command_in(tmp_path / "up", postgres_url), command_in(tmp_path / "down")
    up("restore", original.file)
    up("backup", tmp_path / "up.zip")
    down("restore", tmp_path / "up.zip")

    latest = "from federation.models import *; print(RatingList.objects.get(code='standard').latest_month)"
    export = ["export_list", "--list", "standard", "--month", python(original, latest)[:7], "--inactive"]
    exported = original(*export).stdout
    assert exported.count("\n") > 50
    assert original.contents["tournaments.Report"][0] > 10
    assert stat.S_IMODE(original.file.stat().st_mode) == 0o600
    for office in (up, down):
        assert contents(office) == original.contents
        assert office("verify").stdout.startswith("No differences.")
        assert office(*export).stdout == exported
        assert python(office, LIVES_ON).splitlines() == [
            "70001",
            "True",
            "The audit trail cannot be changed.",
        ]


def test_a_backup_holds_one_moment_while_another_process_writes(original, empty):
    empty("restore", original.file)
    python(empty, INTERRUPTED)

    busy, now = manifest(empty.folder / "busy.zip")["tables"], contents(empty)
    for table, label in [
        ("federation_mail", "federation.Mail"),
        ("federation_auditentry", "federation.AuditEntry"),
    ]:
        assert (busy[table]["rows"], now[label][0] - 2) == (original.contents[label][0],) * 2


def test_upgrade_backs_up_the_old_schema_and_that_backup_opens_in_this_release(original, empty, tmp_path):
    old = command_in(tmp_path / "old")
    shutil.copytree(original.home, old.home)
    # The first drops the digests. Without the second, content types still have their `name`.
    old("migrate", "ratings", "0004")
    old("migrate", "contenttypes", "0001")
    said = old("upgrade").stdout
    [file] = (old.home / "backups").glob("*.zip")

    assert said == f"The office was backed up to {file} before migrating.\nThe database is up to date.\n"
    assert ["ratings", "0005_digests"] not in manifest(file)["migrations"]
    assert "name" in manifest(file)["tables"]["django_content_type"]["columns"]
    assert old("upgrade").stdout == "The database is up to date.\n"

    assert empty("upgrade").stdout == "The database is up to date.\n"  # As a container does when it starts.
    empty("restore", file)
    empty("migrate", "--check")
    restored, expected = contents(empty), dict(original.contents)
    del restored["ratings.StatedFigures"], expected["ratings.StatedFigures"]  # Going back dropped the table.
    assert restored == expected


def test_serve_backs_up_before_migrating_and_then_daily(run_office, free_port):
    run_office("init", "--name", "Valley", "--list", "standard:fsaa")
    run_office("migrate", "players", "0001")
    server = run_office.start("serve", "--port", free_port)
    server.wait_until(lambda: list(run_office.home.glob("backups/daily_*.zip")))
    [before] = run_office.home.glob("backups/upgrade-*.zip")
    assert f"The office was backed up to {before} before migrating." in server.log


def test_a_database_that_a_newer_release_migrated_is_left_alone(run_office):
    run_office("upgrade")
    with closing(sqlite3.connect(run_office.home / "office.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'players', '0999_later', '2030-01-01')")
    result = run_office("upgrade", check=False)
    assert result.returncode == 1
    assert "A newer release has changed this database (players.0999_later)." in result.stderr


def test_a_damaged_file_leaves_the_database_without_a_table(original, postgres_url, tmp_path):
    damaged = bytearray(original.file.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    (tmp_path / "damaged.zip").write_bytes(damaged)
    result = command_in(tmp_path, postgres_url)("restore", "damaged.zip", check=False)

    assert result.returncode == 1
    assert "This backup is damaged: its checksum does not match." in result.stderr
    with psycopg.connect(postgres_url) as database:
        assert database.execute("SELECT * FROM pg_tables WHERE schemaname = 'public'").fetchall() == []


def test_a_load_that_fails_leaves_no_row_and_can_be_repeated(original, empty):
    short = rewritten(original.file, lambda old: list(old["tables"].values())[-1].update(rows=10**9))
    assert "are missing." in empty("restore", short, check=False).stderr
    assert contents(empty)["federation.Office"][0] == 0
    empty("restore", original.file)
    assert contents(empty) == original.contents


def test_any_flipped_byte_a_cut_and_a_strange_file_are_refused(office, tmp_path, django_assert_num_queries):
    write_backup(path := tmp_path / "office.zip")
    whole = path.read_bytes()
    places = [*range(60), *range(60, len(whole), 97), *range(len(whole) - 120, len(whole))]
    flipped = [whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :] for place in places]
    for damaged in [*flipped, whole[:-1], whole[1:], whole[:5000], whole + b"\n", b"", b"id,name\n"]:
        path.write_bytes(damaged)
        with django_assert_num_queries(0), pytest.raises(ActError, match=r"is damaged|is not a backup"):
            restore_backup(path)


@pytest.mark.parametrize(
    "change",
    [lambda old: old.update(format=2), lambda old: old["migrations"].append(["ratings", "0999_later"])],
)
def test_a_newer_releases_backup_is_refused(office, tmp_path, change):
    write_backup(path := tmp_path / "office.zip")
    with pytest.raises(ActError, match="A newer release made this backup"):
        restore_backup(rewritten(path, change))


def test_restore_refuses_an_office_that_has_data(office, tmp_path):
    write_backup(path := tmp_path / "office.zip")
    Office.objects.update(name="Renamed")
    with pytest.raises(ActError, match="There is an office here already"):
        restore_backup(path)
    assert Office.objects.get().name == "Renamed"


def test_backup_replaces_only_a_backup(office, tmp_path):
    (path := tmp_path / "office.sqlite3").write_text("precious")
    for target in (path, tmp_path):
        with pytest.raises(ActError, match="exists and is not a backup"):
            write_backup(target)
    with pytest.raises(ActError, match="No such file or directory"):
        write_backup(tmp_path / "missing" / "office.zip")
    assert path.read_text() == "precious"
    assert write_backup(tmp_path / "office.zip") == write_backup(tmp_path / "office.zip")


def test_a_full_disk_leaves_the_earlier_backup_and_no_other_file(office, tmp_path, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    write_backup(path := tmp_path / "office.zip")
    earlier = path.read_bytes()
    Office.objects.update(name="Renamed")
    monkeypatch.setattr(writing.os, "fsync", full)
    with pytest.raises(ActError, match="No space left on device"):
        write_backup(path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: earlier}


def test_every_kind_of_field_has_a_form_that_both_databases_read():
    """A new kind may need a line in federation/backups/rows.py."""
    kinds = {kind for model in apps.get_models() for kind in columns_of(model).values()}
    others = {
        kind.removesuffix("Field") for kind in kinds if not kind.endswith(("IntegerField", "AutoField"))
    }
    known = {"Binary", "Boolean", "Char", "Date", "DateTime", "Decimal", "JSON", "Slug", "Text", "UUID"}
    assert others <= known


def test_the_tick_backs_up_once_a_day_and_keeps_fourteen(office, home, clock):
    (folder := home / "backups").mkdir()
    earlier = [f"daily_2025-02-{day:02}T000000Z.zip" for day in range(1, 20)]
    others = ["daily_mine.zip", "upgrade-21_2025-02-01T000000Z.zip"]
    for name in [*earlier, *others, "upgrade-20_2025-01-01T000000Z.zip"]:
        (folder / name).touch()
    do_what_is_due()
    made = automatic.last_backup()
    clock(datetime(2025, 2, 20, 23, tzinfo=UTC))
    do_what_is_due()

    assert Job.objects.get(key="backup").error == ""
    assert {path.name for path in folder.glob("*.zip")} == {*earlier[-13:], *others, made.name}
    assert manifest(folder / made.name)["tables"]["players_player"]["rows"] == 8
    clock(date(2025, 2, 21))
    do_what_is_due()
    assert automatic.last_backup().made_at.date() == date(2025, 2, 21)


def test_a_failed_daily_backup_is_tried_again_after_half_an_hour(office, home, clock):
    (home / "backups").touch()  # in the folder's way
    do_what_is_due()
    assert "exists and is not a directory" in Job.objects.get(key="backup").error
    (home / "backups").unlink()
    clock(datetime(2025, 2, 20, 12, 29, tzinfo=UTC))
    do_what_is_due()
    assert automatic.last_backup() is None
    clock(datetime(2025, 2, 20, 12, 31, tzinfo=UTC))
    do_what_is_due()
    assert automatic.last_backup() and Job.objects.get(key="backup").error == ""


def test_the_demo_makes_no_backup(office, home, settings):
    settings.DEMO = True
    do_what_is_due()
    assert list(home.glob("backups/*")) == []
    settings.DEMO = False
    do_what_is_due()
    assert len(list(home.glob("backups/daily_*.zip"))) == 1


def test_the_desk_shows_the_last_backup_and_warns(officer, home, client, clock):
    def desk():
        client.force_login(officer)
        return client.get(reverse("admin:index")).text

    assert "No automatic backup has been made yet." in desk()
    automatic.back_up_daily()
    assert "The last automatic backup was made on" in desk()
    assert "That is too long ago." not in desk()
    clock(automatic.last_backup().made_at + timedelta(hours=37))
    assert "That is too long ago." in desk()


def test_a_database_that_is_not_in_utf8_is_refused(original, postgres_url, tmp_path):
    name = f"ascii_{uuid4().hex}"
    with psycopg.connect(postgres_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE 'C'")
        try:
            run = command_in(tmp_path, f"{postgres_url.rpartition('/')[0]}/{name}")
            for words in (
                ["restore", original.file],
                ["upgrade"],
                ["init", "--name=V", "--list=standard:fsaa"],
            ):
                assert "The database is not in UTF-8." in run(*words, check=False).stderr
        finally:
            server.execute(f"DROP DATABASE {name}")


def test_an_office_opens_where_the_system_does_not_know_its_time_zone(run_office):
    bare = {"PYTHONTZPATH": ""}
    run_office(
        "init", "--name", "Valley", "--list", "standard:fsaa", "--time-zone", "Asia/Calcutta", env=bare
    )
    assert "No differences" in run_office("verify", env=bare).stdout
