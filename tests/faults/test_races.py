"""Two at once. One is held in mid-transaction until the other has run into it."""

import re
from datetime import timedelta
from functools import partial

import pytest
from django.urls import reverse

from tests.faults.office import AFTER, AUDIT, WITH_SENT_REPORT, approval, release, upload, withdrawal
from tests.faults.story import (
    LAST_MONTH,
    NOW,
    OFFICER,
    SENT,
    SENT_FOR_SECOND_LIST,
    THIS_MONTH,
    UNREPORTED,
)
from tests.pages import notices

# The reports are chosen, and the transaction has not begun.
COMPUTING = 'FROM "tournaments_game"'
JOB_DONE = 'UPDATE "federation_job" SET "holder" = NULL'
DRAFT_PAGE = "/admin/lists/1/"


def test_two_workers_release_once_even_if_the_lease_ran_out(site):
    gate = site.gate(COMPUTING)
    workers = site.start_worker(), site.start_worker()
    site.tick()
    workers[0].wait_until(lambda: gate.arrivals, "one worker")
    site.expire_leases()
    for _tick in range(5):  # The busy worker reserves four.
        site.tick()
    workers[0].wait_until(lambda: gate.arrivals == 2, "the other worker")
    done = site.gate(JOB_DONE)
    gate.open()
    workers[0].wait_until(lambda: done.arrivals == 2, "both workers to finish")
    done.open()
    assert (site.editions(THIS_MONTH), site.announcements()) == ([1], [OFFICER])
    assert ["Traceback" in worker.log for worker in workers] == [False, False]
    site.check_sound()


def test_the_officer_is_told_that_the_job_was_quicker(site):
    officer, reader = site.start_web()
    press = release(officer)
    gate = site.gate(AUDIT)
    worker = site.start_worker()
    site.tick()
    answer = site.meet(gate, press)
    assert answer.location == DRAFT_PAGE
    assert "has already been released" in officer.get(DRAFT_PAGE).text
    site.wait_for_job(worker, "list 1", since=[])
    assert (site.editions(THIS_MONTH), site.announcements(), reader.reads("latest")) == (
        [1],
        [OFFICER],
        AFTER[2],
    )
    site.check_sound()


def test_the_job_releases_nothing_when_the_officer_was_quicker(site):
    officer, reader = site.start_web()
    press = release(officer)
    computing = site.gate(COMPUTING)
    worker = site.start_worker()
    site.tick()
    worker.wait_until(lambda: computing.arrivals, "the job")
    computing.let_others_pass()
    assert press().location == f"/lists/standard/{THIS_MONTH:%Y-%m}/"
    computing.open()
    site.wait_for_job(worker, "list 1", since=[])
    assert (site.editions(THIS_MONTH), site.announcements(), reader.reads("latest")) == ([1], [], AFTER[2])
    site.check_sound()


def test_a_report_approved_while_the_list_is_computed_is_in_that_list(site):
    officer, reader = site.start_web()
    press = approval(officer)
    computing = site.gate(COMPUTING)
    worker = site.start_worker()
    site.tick()
    worker.wait_until(lambda: computing.arrivals, "the job")
    computing.let_others_pass()
    press()
    computing.open()
    site.wait_for_job(worker, "list 1", since=[])
    assert (site.editions(THIS_MONTH), reader.reads("latest")) == ([1], WITH_SENT_REPORT)
    assert str(*site.column(f"SELECT month FROM tournaments_report WHERE id = {SENT}")) == str(THIS_MONTH)
    site.check_sound()


def test_a_report_approved_while_the_list_is_stored_is_shown_again_for_the_next(site):
    officer, reader = site.start_web()
    press, gate = approval(officer), site.gate(AUDIT)
    worker = site.start_worker()
    site.tick()
    assert "Now: Counts for" in officer.get(site.meet(gate, press).location).text
    site.wait_for_job(worker, "list 1", since=[])
    approval(officer)()
    assert (site.editions(THIS_MONTH), reader.reads("latest")) == ([1], AFTER[2])
    assert site.sql(f"SELECT state, month FROM tournaments_report WHERE id = {SENT}") == [("approved", None)]
    site.check_sound()


def test_an_act_asked_for_from_two_tabs_at_once_has_one_outcome(site):
    def twice(act, send, stop_at=AUDIT):
        before = site.times_recorded(act)
        first, second = site.at_once(send, send, stop_at)
        assert first.status == 302
        return site.times_recorded(act) - before, second.status

    officer, reader = site.start_web()
    day = NOW.date() + timedelta(days=60)
    event = {"first_day": day, "last_day": day, "kind": "swiss", "rounds": 3, "clock": "90+30"}
    register = partial(officer.post, "/admin/events/register/?list=standard", name="Pawn Open", **event)
    assert twice("Event registered", partial(register, category="ordinary")) == (1, 200)

    # The second upload takes the place of the first.
    assert twice("Report uploaded", partial(upload, officer)) == (2, 302)
    versions = site.sql(f"SELECT state, id FROM tournaments_report WHERE event_id = {UNREPORTED} ORDER BY id")
    assert [state for state, _key in versions] == ["replaced", "draft"]

    send = officer.opened(page := f"/admin/events/reports/{versions[1][1]}/", f"{page}send/")
    assert twice("Report sent", send) == (1, 200)
    assert twice("Report approved", approval(officer)) == (1, 302)
    assert twice("List released", release(officer)) == (1, 302)
    assert reader.reads(THIS_MONTH) == WITH_SENT_REPORT

    assert twice("Correction made", withdrawal(officer), 'INSERT INTO "ratings_edition"') == (1, 200)
    assert (site.editions(LAST_MONTH), site.editions(THIS_MONTH)) == ([1, 2], [1, 2])
    site.check_sound()


def test_a_double_click_waits_for_the_first_and_gets_its_answer(site):
    _officer, reader = site.start_web()
    page = f"/complain/standard/{LAST_MONTH:%Y-%m}/"
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', reader.get(page, player=4).text)[1]
    form = {"kind": "calculation", "text": "I won", "sender": "parent", "email": "home@example.org"}
    send = partial(reader.post, f"{page}?player=4", csrfmiddlewaretoken=token, **form)

    filing = site.gate(AUDIT)
    first = site.background.submit(send)
    site.web.wait_until(lambda: filing.arrivals, "the first")
    looking = site.gate('FROM "federation_sending" WHERE "federation_sending"."key"')
    second = site.background.submit(send)
    site.web.wait_until(lambda: looking.arrivals, "the second")
    again = site.gate('FROM "federation_sending" WHERE "federation_sending"."key"')
    looking.open()
    site.web.wait_until(lambda: again.arrivals, "the second to look again")
    again.open()
    filing.open()

    first.result()
    [private] = site.column("SELECT token FROM ratings_complaint")
    assert first.result().location == second.result().location == f"/complaints/{private}/"
    assert site.column("""SELECT "to" FROM federation_mail WHERE "to" LIKE 'home@%'""") == [form["email"]]


@pytest.mark.parametrize("engine", ["postgresql"])
def test_of_two_equal_invitations_or_new_lists_at_once_the_second_is_refused(site):
    officer, _reader = site.start_web()
    guest = {"email": "ida@example.org", "name": "Ida Ilex", "roles": "arbiter", "language": "en"}
    blitz = {"name": "Blitz", "code": "blitz", "rulebook": "fide-blitz"}
    for path, form, refusal in (
        (reverse("invite_official"), guest, "ida@example.org already has an account."),
        (reverse("add_list"), blitz, "There is already a list “blitz”."),
    ):
        send = partial(officer.post, path, **form)
        first, second = site.at_once(send, send)
        assert (first.status, notices(second)[-1]) == (302, refusal)


@pytest.mark.parametrize("engine", ["postgresql"])
def test_approvals_on_two_lists_and_a_merge_do_not_deadlock(site):
    officer, _reader = site.start_web()
    approve = officer.opened("/admin/", "/admin/events/reports/approve/", report=[SENT_FOR_SECOND_LIST, SENT])
    merge = officer.opened("/admin/corrections/merge/?kept=7&duplicate=8", reason="One child")
    assert [answer.status for answer in site.at_once(approve, merge)] == [302, 302]
    assert site.column("SELECT DISTINCT state FROM tournaments_report") == ["approved"]
    assert len(site.sql("SELECT id FROM ratings_merge")) == 1


@pytest.mark.parametrize("engine", ["postgresql"])
def test_an_erasure_and_the_granting_of_that_players_request_do_not_deadlock(site):
    officer, reader = site.start_web()
    page = "/requests/standard/withhold/"
    reader.get(page, player=4)
    assert reader.post(f"{page}?player=4", sender="parent", email="home@example.org").status == 302
    erase = officer.opened("/admin/players/4/erase/", national_id=4)
    grant = partial(officer.post, "/admin/complaints/1/", upheld="yes", reasons="A child")
    answers = site.at_once(erase, grant, stop_at='UPDATE "ratings_complaint"')
    assert [answer.status for answer in answers] == [302, 200]
    assert site.column("SELECT national_id FROM players_player WHERE erased") == ["4"]
