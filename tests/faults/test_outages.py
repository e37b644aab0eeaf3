"""Redis, PostgreSQL or the mail server goes away, and comes back. No process of the office is restarted."""

import pytest
from redis import Redis

from tests.faults.office import AFTER, AUDIT, LONG_AGO, WITH_SENT_REPORT, approval, upload
from tests.faults.story import OFFICER, THIS_MONTH, UNREPORTED

HOLD = f"/admin/lists/1/{THIS_MONTH:%Y-%m}/hold/"


def test_without_redis_the_office_works_and_the_list_comes_out_when_it_is_back(site, redis):
    worker = site.start_worker()
    officer, reader = site.start_web()
    officer.post(HOLD, hold="")
    beat = site.start_beat()
    site.wait_for_job(worker, "list 1", since=[])

    redis.stop()
    worker.wait_for_log("Connection to broker lost")
    beat.wait_for_log("Connection")
    assert officer.get(upload(officer).location).status == 200
    assert site.column(f"SELECT state FROM tournaments_report WHERE event_id = {UNREPORTED}") == ["draft"]
    approval(officer)()
    officer.post(HOLD)
    assert (officer.get("/admin/").status, reader.get("/").status) == (200, 200)
    assert (reader.reads("latest"), site.editions(THIS_MONTH)) == (AFTER[1], [])

    redis.start()
    worker.wait_until(lambda: site.editions(THIS_MONTH), "the list")
    assert reader.reads("latest") == WITH_SENT_REPORT
    assert (site.editions(THIS_MONTH), site.announcements()) == ([1], [OFFICER])
    site.check_sound()


@pytest.mark.parametrize("engine", ["sqlite"])
def test_a_worker_with_a_tick_waiting_outlives_redis(site, redis):
    gate, worker = site.gate(AUDIT), site.start_worker()
    site.tick()
    worker.wait_until(lambda: gate.arrivals, "the release")
    site.tick()
    with Redis.from_url(site.env["CELERY_BROKER_URL"]) as queue:
        worker.wait_until(lambda: not queue.llen("celery"), "the second tick to be fetched")
    redis.stop()
    worker.wait_for_log("Cannot connect")
    gate.open()
    site.wait_for_job(worker, "mail", since=[])
    before = site.finished("mail")
    redis.start()
    site.tick()
    site.wait_for_job(worker, "mail", since=before)
    assert site.editions(THIS_MONTH) == [1]


@pytest.mark.parametrize("engine", ["postgresql"])
@pytest.mark.parametrize("noticed", ["while it is down", "when it is back"])
def test_postgresql_restarts_in_mid_release_and_the_list_comes_out_once(site, cluster, noticed):
    gate = site.gate(AUDIT)
    worker, _beat = site.start_worker(), site.start_beat()
    officer, reader = site.start_web()
    worker.wait_until(lambda: gate.arrivals, "the release")

    cluster.stop()
    try:
        assert reader.get("/lists/standard/latest/").status >= 500
        if noticed == "while it is down":
            gate.open()
            worker.wait_for_log("ERROR celery.app.trace")  # The tick has given up.
    finally:
        cluster.start()
    assert (reader.reads("latest"), officer.get("/admin/").status) == (AFTER[1], 200)
    if noticed == "while it is down":
        site.expire_leases()  # The worker could not give its lease back.
    else:
        gate.open()

    site.wait_for_job(worker, "list 1", since=[])
    assert "The job list 1 failed" in worker.log
    assert reader.reads("latest") == AFTER[2]
    assert (site.editions(THIS_MONTH), site.announcements()) == ([1], [OFFICER])
    site.check_sound()


def test_mail_waits_for_its_server_then_goes_once_and_past_a_refused_address(site, mail_server):
    def tick():
        site.sql(f"UPDATE federation_mail SET next_try_at = {LONG_AGO} WHERE id > 0")
        before = site.finished("mail")
        site.tick()
        site.wait_for_job(worker, "mail", since=before)

    def unsent():
        return site.sql('SELECT "to", error FROM federation_mail WHERE sent_at IS NULL ORDER BY id')

    site.env.update(mail_server.env())
    mail_server.answers["RCPT", "gone@example.org"] = "550 No such mailbox"
    worker = site.start_worker()
    tick()
    letters = site.sql('SELECT "to", subject FROM federation_mail')
    assert (site.announcements(), len(unsent())) == ([OFFICER], len(letters))
    assert {error.partition(":")[0] for _to, error in unsent()} == {"ConnectionRefusedError", ""}

    # First in the queue.
    site.sql(
        "INSERT INTO federation_mail "
        '(id, "to", subject, body, site_url, reminder, written_at, next_try_at, error) '
        "SELECT 0, 'gone@example.org', subject, body, '', '', written_at, '1999-01-01 00:00:00', '' "
        "FROM federation_mail LIMIT 1"
    )
    mail_server.start()
    for _again in range(2):
        tick()
        assert sorted(mail_server.received) == sorted(letters)
        [(to, error)] = unsent()
        assert (to, error.partition(":")[0]) == ("gone@example.org", "550 No such mailbox")


@pytest.mark.parametrize("engine", ["postgresql"])
def test_the_website_keeps_its_connections_and_replaces_those_that_a_restart_cut(site, cluster):
    others = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    _officer, reader = site.start_web()
    for _thread in range(8):
        reader.get("/")
    kept = set(site.column(others))
    reader.get("/")
    assert kept & set(site.column(others))

    cluster.stop()
    cluster.start()
    assert [reader.get("/").status for _thread in range(10)] == [200] * 10
