"""The worker dies with its transaction open."""

from tests.faults.office import AFTER, AUDIT, release, withdrawal
from tests.faults.story import LAST_MONTH, OFFICER, RATED, THIS_MONTH


def test_a_release_is_unseen_until_the_next_tick_finishes_it(site):
    gate = site.gate(AUDIT)  # The edition and all its entries are written by then.
    worker, _beat = site.start_worker(), site.start_beat()
    _officer, reader = site.start_web()
    worker.wait_until(lambda: gate.arrivals, "the release")
    assert (reader.reads("latest"), reader.reads(THIS_MONTH)) == (AFTER[1], None)

    worker.kill()
    gate.open()
    assert (reader.reads("latest"), reader.reads(THIS_MONTH)) == (AFTER[1], None)
    assert site.announcements() == []

    site.expire_leases()
    site.wait_for_job(site.start_worker(), "list 1", since=[])
    assert (reader.reads("latest"), reader.reads(THIS_MONTH)) == (AFTER[2], AFTER[2])
    assert (site.editions(THIS_MONTH), site.announcements()) == ([1], [OFFICER])
    site.check_sound()


def test_a_correction_revises_both_of_its_months_or_neither(site):
    def lists():
        return reader.reads(LAST_MONTH), reader.reads(THIS_MONTH)

    worker = site.start_worker()
    officer, reader = site.start_web()
    release(officer)()

    # In a web process that dies, nothing at all is corrected.
    withdraw, gate = withdrawal(officer), site.gate('INSERT INTO "ratings_edition"')
    site.background.submit(withdraw)
    site.web.wait_until(lambda: gate.arrivals, "the correction")
    site.web.kill()
    gate.open()
    assert site.times_recorded("Correction made") == 0

    # A command leaves its correction to the worker.
    _officer, reader = site.start_web()
    code = (
        "from federation.acts import SYSTEM;"
        "from ratings.corrections.acts.corrections import withdraw_event;"
        f"withdraw_event(SYSTEM, Event.objects.get(pk={RATED}), 'No')"
    )
    gate = site.gate('UPDATE "ratings_correction"')  # Both new editions are written by then.
    site.command("shell", "-v0", "-c", code)
    site.start_beat()
    worker.wait_until(lambda: gate.arrivals, "the correction")
    assert lists() == (AFTER[1], AFTER[2])

    worker.kill()
    gate.open()
    assert lists() == (AFTER[1], AFTER[2])

    site.expire_leases()
    site.wait_for_job(site.start_worker(), "corrections", since=[])
    assert lists() == (AFTER[0], AFTER[1])
    assert (site.editions(LAST_MONTH), site.editions(THIS_MONTH)) == ([1, 2], [1, 2])
    site.check_sound()
