"""A program posts a file, reads its report back, and sends it."""

import json
from datetime import date
from hashlib import sha256

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from federation.acts import SYSTEM
from federation.audit.trail import in_words
from federation.background.acts import cancel_job
from federation.background.running import run_waiting_jobs
from federation.models import AuditEntry, Job, Mail
from ratings.privacy.acts.withholding import withhold_player
from tests import cast
from tests.tournaments.programs.program import OTHER_GAMES, RESULTS, SEND, WITH_STRANGER, Program, answer
from tournaments.by_hand.acts import add_players, correct_result, reopen_report, start_by_hand
from tournaments.events.entry_list import set_entry_list
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Upload
from tournaments.programs.acts.results import post_results
from tournaments.programs.acts.tokens import revoke_token
from tournaments.readers import MAX_BYTES
from tournaments.reports.acts import name_winners, submit_report
from tournaments.reports.drafts import discard_draft
from tournaments.review.acts.exceptions import grant_exception
from tournaments.review.acts.reports import return_report


@pytest.fixture
def program(arbiter, event):
    return Program(arbiter, event)


def states(event):
    return list(event.reports.order_by("version").values_list("state", flat=True))


def needs(read):
    return [(each["check"], each["who"]) for each in read["report"]["needs"]]


def test_a_clean_file_is_posted_read_and_sent_in_the_makers_name(program, event, arbiter):
    assert (program.read()["report"], program.read()["event"]) == (None, event.pk)
    posted = program.post()
    report, stored = posted["report"], event.reports.get()
    assert (report["state"], report["can_send"], report["unmatched"]) == ("draft", True, [])
    assert report["sha256"] == sha256(cast.results()).hexdigest()
    assert report["page"] == f"http://127.0.0.1:8000/my-events/reports/{stored.pk}/"
    assert any(each["outcome"] == "passed" and each["article"] for each in report["findings"])
    assert program.read() == posted
    sent = program.send(posted)["report"]
    assert (sent["state"], sent["can_send"], sent["fingerprint"]) == ("submitted", False, None)
    assert event.reports.get().sent_by == arbiter
    assert Mail.objects.filter(to=arbiter.email, subject="Winter Open: report received").count() == 1
    lines = in_words(AuditEntry.objects.filter(kind="program"))
    assert [(line.act, line.who, ("Token", "", "Laptop") in line.changes) for line in lines] == [
        (act, "A program, with a token of Arno Ash", True) for act in ("Report sent", "Report uploaded")
    ]


def test_the_same_file_is_one_draft_and_one_report_whatever_became_of_it(program, event):
    posted = program.post()
    assert program.post() == posted
    post_results(event.tokens.get(), "again.trf", cast.results(), "")  # as a second request at the same time
    assert program.send(posted) == program.send(posted) == program.post()
    return_report(SYSTEM, event.reports.get(), "Board 2 is wrong.")
    again = program.post()["report"]
    assert (again["state"], again["note"]) == ("returned", "Board 2 is wrong.")
    program.send(program.post(cast.results(games=OTHER_GAMES)))
    assert program.post()["report"]["state"] == "replaced"
    assert (states(event), Upload.objects.count()) == (["replaced", "submitted"], 2)
    assert AuditEntry.objects.filter(act="Report sent").count() == 2


def test_an_unmatched_player_waits_for_the_arbiter_whose_answer_lasts(program, event, arbiter):
    posted = program.post(cast.results(WITH_STRANGER))
    assert posted["report"]["unmatched"] == [{"number": 4, "name": "Yarrow, Yusuf"}]
    assert (needs(posted), "2009" in json.dumps(posted)) == ([("identities", "arbiter")], False)
    refused = program.send(posted, 409)
    assert (refused["error"], "Yarrow, Yusuf" in refused["message"]) == ("needs_answer", True)
    identify_players(arbiter, event.reports.get(), {4: Choice(None, 1650)})
    program.send(program.post(cast.results(WITH_STRANGER, OTHER_GAMES)))
    assert states(event) == ["replaced", "submitted"]


def test_a_failed_check_waits_for_the_exception_even_with_an_officers_token(officer, event, clock):
    program = Program(officer, event)
    clock(date(2025, 3, 20))
    posted = program.post()
    assert needs(posted) == [("report_sent", "officer")]
    backdated = {"fingerprint": posted["report"]["fingerprint"], "arrived_on": "2025-02-17"}
    assert answer(program.client.post(SEND, backdated), 409)["error"] == "needs_answer"
    grant_exception(officer, event, "report_sent", "Ill", report=event.reports.get())
    assert answer(program.client.post(SEND, backdated), 200)["report"]["state"] == "submitted"
    assert event.reports.get().sent_on == date(2025, 3, 20)


def test_a_past_event_is_left_to_people(officer):
    days = {"first_day": date(2024, 11, 8), "last_day": date(2024, 11, 10)}
    program = Program(officer, cast.register(officer, **days))
    assert ("in_opening_list", "arbiter") in needs(program.post(cast.results(**days)))


def test_only_the_draft_that_was_read_is_sent(program, event, arbiter):
    first = program.post()
    second = program.post(cast.results(games=OTHER_GAMES))
    assert program.send(first, 409)["error"] == "changed"
    identify_players(arbiter, event.reports.get(version=2), {4: Choice(cast.player(5))})
    assert program.send(second, 409)["error"] == "changed"
    assert states(event) == ["replaced", "draft"]
    in_german = answer(program.client.get(RESULTS, headers={"Accept-Language": "de"}), 200)
    assert in_german["report"]["findings"] != program.read()["report"]["findings"]
    assert program.send(in_german)["report"]["state"] == "submitted"


def test_a_version_that_changes_nothing_or_undoes_a_correction_is_not_sent(program, event, arbiter):
    program.send(program.post())
    assert needs(program.post(cast.results(city="Elsewhere"))) == [("next_step", "arbiter")]
    draft = reopen_report(arbiter, event.reports.get(version=1))
    correct_result(arbiter, draft, draft.games.first().pk, "0-1")
    submit_report(arbiter, draft)
    assert needs(program.post(cast.results(games=OTHER_GAMES))) == [("undoes_correction", "arbiter")]


def corrected(program, arbiter, event):
    program.post()
    correct_result(arbiter, draft := event.reports.get(), draft.games.first().pk, "0-1")


def reopened(program, arbiter, event):
    program.send(program.post())
    reopen_report(arbiter, event.reports.get())


WORK = {
    "entered": lambda program, arbiter, event: start_by_hand(arbiter, event),
    "uploaded": lambda program, arbiter, event: cast.draft(event, arbiter),
    "corrected": corrected,
    "reopened": reopened,
    "winners": lambda program, arbiter, event: (
        program.post(),
        name_winners(arbiter, event.reports.get(), [1]),
    ),
    "added": lambda program, arbiter, event: (
        program.post(),
        add_players(arbiter, event.reports.get(), [cast.player(5)]),
    ),
}


@pytest.mark.parametrize("work", WORK)
def test_a_persons_draft_is_neither_replaced_nor_sent(program, event, arbiter, work):
    WORK[work](program, arbiter, event)
    before, file = states(event), cast.results(games=OTHER_GAMES)
    assert program.post(file, 409)["error"] == "draft_in_use"
    assert needs(program.read()) == [("by_hand", "arbiter")]
    assert program.send(program.read(), 409)["error"] == "needs_answer"
    assert states(event) == before
    discard_draft(arbiter, event.reports.get(state="draft"))
    assert program.post(file)["report"]["can_send"]


def test_no_withheld_name_is_learnt_that_the_file_lacks(officer, event, arbiter):
    program = Program(officer, event)
    withhold_player(SYSTEM, cast.player(6))
    set_entry_list(arbiter, event, "1\n2\n3\n4\nFern, Falk")
    draft = cast.draft(event, arbiter, ids=(1, 2, 6, WITH_STRANGER[-1]))
    read = program.read()["report"]
    assert (read["from_program"], read["findings"], read["unmatched"]) == (False, [], [])
    identify_players(arbiter, draft, {4: Choice(None, 1650)})
    submit_report(arbiter, draft)
    return_report(officer, draft, "Fern, Falk did not play.")
    posted = program.post()
    assert posted["versions"][0]["note"] == "Name withheld did not play."
    assert "Name withheld" in json.dumps(posted["report"]["findings"])
    assert "Fern" not in json.dumps([posted, program.read(version=1)])


def test_a_league_names_its_parts_as_the_form_does(arbiter):
    cast.publish(cast.FEBRUARY)
    days = {"first_day": date(2025, 2, 8), "last_day": date(2025, 3, 22)}
    league = cast.register(arbiter, is_league=True, **days)
    program = Program(arbiter, league)

    def post(games, covers):
        report = program.post(cast.results(games=games, **days), covers=covers)["report"]
        return report["version"], report["part"]

    assert [each["key"] for each in program.read()["covers"]] == ["whole", "part", "activity"]
    for covers in ("", "7", "1\0"):
        assert "whole, part, activity" in program.post(status=400, covers=covers)["message"]
    assert post(cast.GAMES[:2], "activity") == (1, 1)
    assert post(cast.GAMES[:2], "part") == (2, 1)
    submit_report(arbiter, league.reports.get(state="draft"))
    assert {post(cast.GAMES[:2], covers) for covers in ("part", "1", "")} == {(2, 1)}
    # One file corrects the first part, and then brings the second.
    games = [(1, 1, 4, "0-1"), *cast.GAMES[1:4]]
    assert post(games, "1") == (3, 1)
    submit_report(arbiter, league.reports.get(state="draft"))
    assert post(games, "part") == post(games, "part") == (4, 2)
    assert [(each["part"], each["state"]) for each in program.read()["versions"]] == [
        (1, "submitted"),
        (2, "draft"),
    ]
    assert program.read(version=3)["report"]["state"] == "submitted"


def test_a_large_file_is_one_job_and_the_old_draft_is_not_shown_for_it(program, event, arbiter, client):
    program.post()
    large = cast.results(games=OTHER_GAMES) + cast.PADDING
    waiting = program.post(large, 202)
    assert (waiting["reading"]["state"], waiting["report"]) == ("running", None)
    assert program.post(large, 202) == program.read() == waiting
    assert program.post(status=409)["error"] == "still_reading"
    run_waiting_jobs()
    read = program.read()
    assert (read["reading"], read["report"]["version"], program.post(large)) == (None, 2, read)
    assert AuditEntry.objects.filter(act="Report uploaded", kind="program").count() == 2
    client.force_login(arbiter)
    assert read["report"]["page"].endswith(client.get(reverse("job", args=[Job.objects.get().key])).url)


def test_a_job_says_why_it_stored_nothing(program, event, arbiter, slow):
    program.post(b"no results here", 202)
    run_waiting_jobs()
    assert program.read()["reading"]["causes"] == Job.objects.get().refusal != []
    program.post(status=202)
    cancel_job(arbiter, Job.objects.latest("pk"))
    assert program.read()["reading"] == {
        "state": "refused",
        "percent": 0,
        "causes": ["The job is cancelled."],
    }
    program.post(status=202)
    draft = start_by_hand(arbiter, event)
    run_waiting_jobs()
    assert "A person has entered" in program.read()["reading"]["causes"][0]
    discard_draft(arbiter, draft)
    program.post(status=202)
    revoke_token(arbiter, event.tokens.get())
    run_waiting_jobs()
    assert Job.objects.latest("pk").refusal == ["This token has ended.", "It was revoked."]
    assert not Upload.objects.exists()


def test_bad_requests_are_answered_in_json_and_store_nothing(program):
    client = program.client
    assert program.post(b"no results here", 422)["error"] == program.post(b"", 422)["error"] == "refused"
    assert "5 MB" in program.post(b"x" * (MAX_BYTES + 1), 413)["message"]
    for kind in ("text/plain", "application/x-www-form-urlencoded"):
        assert "multipart" in answer(client.post(RESULTS, cast.results(), content_type=kind), 400)["message"]
    raw = client.post(RESULTS, b"x" * 2**21, content_type="application/x-www-form-urlencoded")
    assert (raw.status_code, raw.json()["error"]) == (413, "too_large")
    assert "multipart" in answer(client.post(RESULTS, {"file": "results.trf"}), 400)["message"]
    assert {program.read(400, version=each)["error"] for each in ("0", "x", "9" * 30, "1\0")} == {
        "bad_request"
    }
    assert program.read(404, version=9)["error"] == "not_found"
    assert answer(client.post(SEND), 400)["message"] == "fingerprint: Field required"
    assert answer(client.post(SEND, {"fingerprint": "é\0"}), 409)["error"] == "changed"
    assert answer(client.get(SEND), 405)["message"] == "This address takes POST."
    assert not Upload.objects.exists()


def test_new_files_are_limited_but_the_same_one_is_not(program, monkeypatch, clock):
    monkeypatch.setattr("tournaments.programs.jobs.FILES_PER_HOUR", 1)
    assert program.post() == program.post()
    other = cast.results(games=OTHER_GAMES)
    assert program.post(other, 429)["error"] == "too_many"
    clock(date(2025, 2, 21))
    assert program.post(other)["report"]["version"] == 2


def test_wrong_tokens_are_limited_for_each_address(program, client, monkeypatch):
    monkeypatch.setattr("tournaments.programs.acts.tokens.WRONG_TOKENS", 2)
    assert all(program.works() for _each in range(3))
    wrong = [client.get(RESULTS, headers={"Authorization": "Bearer ro_é"}) for _each in range(3)]
    assert [each.json()["error"] for each in wrong] == ["unauthorized", "unauthorized", "too_many"]
    assert wrong[0]["WWW-Authenticate"] == "Bearer"
    program.read(429)
    assert program.client.get(RESULTS, REMOTE_ADDR="127.0.0.2").status_code == 200


def test_cookies_count_for_nothing(program, client, officer, settings):
    client.force_login(officer)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "de"
    file = SimpleUploadedFile("results.trf", cast.results())
    for response in (client.get(RESULTS, {"token": program.secret}), client.post(RESULTS, {"file": file})):
        assert answer(response, 401)["message"].startswith("Give the event's token")
        assert ("Cookie" in response.get("Vary", ""), response["Content-Language"]) == (False, "en")
    program.client.cookies[settings.SESSION_COOKIE_NAME] = "long-gone"
    program.read()
    assert program.client.get(reverse("events:mine")).status_code == 302


def test_the_description_lists_the_addresses_with_their_token(db, client):
    described = client.get("/api/v1/openapi.json").json()
    operations = [each for path in (RESULTS, SEND) for each in described["paths"][path].values()]
    assert [each["security"] for each in operations] == [[{"EventToken": []}]] * 3
    assert described["components"]["securitySchemes"] == {"EventToken": {"type": "http", "scheme": "bearer"}}
