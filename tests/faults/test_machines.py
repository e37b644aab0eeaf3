"""One office on several machines, each with its own home. They share only PostgreSQL, Redis and S3."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest
from django.core.files.base import ContentFile

from players.recognised.rows import RecognisedRow
from tests.faults.office import AFTER, upload
from tests.faults.story import THIS_MONTH
from tests.faults.visitor import Visitor
from tests.players.recognised.test_recognised import text as fide_list
from tests.processes import PATIENCE
from tests.released.test_0_1_0 import cells

KEY = {"RATING_OFFICE_SECRET_KEY": "the same key on every machine"}
WITHHOLD = """
from federation.acts import SYSTEM
from players.models import Player
from ratings.privacy.acts.withholding import withhold_player
withhold_player(SYSTEM, Player.objects.get(national_id="2"))
"""
MANY_PLAYERS = """
from federation.acts import SYSTEM
from ratings.importing.acts.opening import import_register
second = RatingList.objects.get(code="second")
rows = "".join(f"{key},Player,1500\\n" for key in range(100, 10_101))
import_register(SYSTEM, second, second.opening_month, f"id,last_name,rating\\n{rows}".encode())
"""


@pytest.fixture
def engine():
    return "postgresql"


def move_to(site, machine):
    """What starts from now on has this machine's home."""
    site.env["RATING_OFFICE_HOME"] = str(site.command.folder / "machines" / machine)


def files_on_machines(site):
    return [path for path in (site.command.folder / "machines").rglob("*") if path.is_file()]


class Machines(NamedTuple):
    first: Visitor  # The officer at one web,
    second: Visitor  # and at the other, with the same session.
    workers: list


@pytest.fixture
def machines(s3, site):
    """Two webs and two workers. There is no beat: call `site.tick()`."""
    site.env |= s3.env | KEY
    officers, workers = [], []
    for number in (1, 2):
        move_to(site, f"worker-{number}")
        workers.append(site.start_worker())
        move_to(site, f"web-{number}")
        officers.append(site.start_web()[0])
    officers[1].cookies = officers[0].cookies
    move_to(site, "console")
    yield Machines(*officers, workers)
    assert [worker.popen.poll() for worker in workers] == [None, None]


def test_two_webs_and_two_workers_share_no_disk(machines, site, s3):
    first, second, workers = machines

    report = upload(first).location
    assert "King Open" in second.get(report).text

    assert "No automatic backup has been made yet." in second.get("/admin/").text
    site.tick()
    site.tick()
    site.wait_for_job(workers[0], "backup", since=[])
    site.wait_for_job(workers[0], "list 1", since=[])
    assert first.reads("latest") == second.reads("latest") == AFTER[2]
    assert site.editions(THIS_MONTH) == [1]
    for web in (first, second):
        assert "The last automatic backup was made on" in web.get("/admin/").text
    site.check_sound()
    assert files_on_machines(site) == []

    # Everything but S3 is lost, after a player was withheld.
    site.command("shell", "-c", WITHHOLD)
    [backup], [record] = s3.names("backups/daily_"), s3.names("backups/withheld-")
    assert [each["id"] for each in json.loads(s3.read(record))["players"]] == ["2"]
    move_to(site, "new")
    site.env["DATABASE_URL"] = ""
    name = backup.removeprefix("backups/")
    assert f"It has: {name}." in site.command("restore", "--stored", "typo.zip", check=False).stderr
    assert "Withheld again: the players 2." in site.command("restore", "--stored", name).stdout
    assert site.command("verify").stdout.startswith("No differences.")


def test_what_one_machine_stores_for_a_job_the_others_read(machines, site, s3):
    first, second, _workers = machines
    rows = [RecognisedRow(key, f"Player {key}", 1990, 1500) for key in range(1, 12_001)]
    file = ContentFile(fide_list(rows), "players.txt")
    job = first.post("/admin/recognised/load/", file=file, month=f"{THIS_MONTH:%Y-%m}").location
    assert job.startswith("/admin/jobs/")
    assert "12,000" in second.get(site.web.wait_until(lambda: second.get(job).location, "the list")).text

    site.command("shell", "-c", MANY_PLAYERS)
    workbook = "/lists/second/latest/list.xlsx"
    assert first.get(workbook).status == 202
    site.web.wait_until(lambda: second.ask("HEAD", workbook).status == 200, "the workbook")
    [made] = s3.names("jobs/")
    assert len(cells(s3.read(made))) == 10_008
    assert files_on_machines(site) == []
    s3.process.stop()
    assert second.ask("HEAD", workbook).status == 503


def test_without_s3_the_site_works_and_the_desk_says_so(s3, site):
    site.env |= s3.env
    officer, reader = site.start_web()
    s3.process.stop()

    assert reader.reads("latest") == AFTER[1]
    assert upload(officer).status == 302
    assert f"{s3.server_url}/bucket/office/ cannot be read or written" in officer.get("/admin/").text


def refusal(process):
    assert process.popen.wait(PATIENCE) == 1, process.log
    assert "Traceback" not in process.log
    return process.log


def test_a_process_with_another_key_or_other_files_is_refused(site, free_port):
    def serve():
        return site.command.start("serve", "--port", free_port)

    site.env |= KEY
    site.start_web()

    move_to(site, "second")
    for start in (serve, site.start_worker):
        assert "already running with its files elsewhere than in" in refusal(start())
    site.env["RATING_OFFICE_SECRET_KEY"] = ""
    assert "already running with another secret key" in refusal(serve())

    site.web.stop()  # Now it is a move.
    serve().wait_for_port(free_port)


def test_a_copy_of_the_home_is_not_the_same_home(site):
    site.start_web()
    site.web.stop()
    shutil.copytree(site.command.home, site.command.folder / "machines" / "copy")
    site.start_web()
    move_to(site, "copy")
    assert "already running with its files elsewhere than in" in refusal(site.start_worker())


@pytest.mark.parametrize("engine", ["sqlite"])
def test_a_worker_in_a_home_without_the_sqlite_file_is_refused(site):
    move_to(site, "second")
    assert "There is no database in" in refusal(site.start_worker())


def test_a_worker_waits_for_its_database(site, cluster):
    cluster.stop()
    try:
        worker = site.start_worker()
        worker.wait_for_log("Waiting for the database")
    finally:
        cluster.start()
    site.tick()
    site.wait_for_job(worker, "mail", since=[])


def test_machines_that_start_together_migrate_one_after_the_other(postgres_url, run_office):
    run_office.env["DATABASE_URL"] = postgres_url
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _machine: run_office("upgrade", check=False), range(2)))
    assert [(result.stdout, result.stderr) for result in results] == [
        ("The database is up to date.\n", "")
    ] * 2
