import logging
import os
from datetime import date
from http.client import HTTPConnection

import pytest
from django.apps import apps
from django.db import OperationalError, connection
from django.db.models import FileField
from django.test import Client
from django.urls import reverse
from waitress.adjustments import Adjustments

from federation.background.jobs import run_once
from federation.config.home import office_home
from federation.config.logs import Impersonal
from federation.models import Job, Mail
from federation.servers.waitress import _Parser
from federation.web.security import BODY_LIMIT, POLICY, UPLOAD_COOKIE

HTTPS = {"RATING_OFFICE_URL": "https://ratings.example.org"}
PRIVATE = "Ida Example, born 2015-04-03"


def fail(*args):
    raise ValueError(PRIVATE) from KeyError(PRIVATE)


def test_health_fails_for_a_job_that_has_not_run_only_when_asked(client, db):
    assert client.get("/health/").json() == {"database": True, "job": False}
    assert [client.get(path).status_code for path in ("/health/", "/health/?job")] == [200, 503]
    run_once("mail", lambda: None)
    assert client.get("/health/?job").status_code == 200


def test_health_fails_without_the_database(client, db):
    def away(*args):
        raise OperationalError

    with connection.execute_wrapper(away):
        response = client.get("/health/")
    assert (response.status_code, response.json()) == (503, {"database": False, "job": False})


def test_the_deployment_check_is_clean_under_https(run_office):
    assert (
        "no issues (0 silenced)"
        in run_office("check", "--deploy", "--fail-level", "WARNING", env=HTTPS).stdout
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [("URL", "example.org"), ("URL", "https://example.org/a"), ("LANGUAGE", "xx"), ("PROXIES", "-1")],
)
def test_a_bad_variable_gets_one_sentence(run_office, name, value):
    result = run_office("check", env={f"RATING_OFFICE_{name}": value}, check=False)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith(f"RATING_OFFICE_{name} must be")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EMAIL_URL", "smpt://user:Secret@mail.example.org"),
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://user:Secret/1@mail.example.org:587"),
        ("DATABASE_URL", "postgress://user:Secret@db.example.org/office"),
        ("DATABASE_URL", "postgres://user:p@Secret/w#rd@db.example.org/office"),
    ],
)
def test_a_bad_address_gets_one_sentence_without_its_password(run_office, name, value):
    result = run_office("check", env={name: value}, check=False)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith(f"{name} must be") and "Secret" not in result.stderr


def test_the_database_is_private_in_a_home_that_anybody_can_enter(run_office):
    run_office.home.mkdir(mode=0o755)
    run_office("init", "--name", "Valley", "--list", "standard:fsaa")
    assert (run_office.home / "office.sqlite3").stat().st_mode & 0o777 == 0o600


def test_root_leaves_another_users_home_alone(tmp_path, monkeypatch):
    if os.geteuid() == 0:
        os.chown(tmp_path, 4321, -1)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setenv("RATING_OFFICE_HOME", str(tmp_path))
    with pytest.raises(SystemExit, match="Run the command as that user"):
        office_home()


def test_a_home_that_cannot_be_made_gets_one_sentence(run_office):
    run_office.home.touch()
    result = run_office("verify", check=False)
    assert result.stderr == f"The office's home, {run_office.home}, cannot be made: File exists.\n"


def test_the_log_names_the_setting_when_a_request_has_another_host_or_origin(office, caplog):
    browser = Client(enforce_csrf_checks=True)
    assert browser.get("/", headers={"host": "other.example.org"}).status_code == 400
    assert browser.post(reverse("login"), headers={"origin": "https://other.example.org"}).status_code == 403
    assert browser.post(reverse("login")).status_code == 403
    lines = [Impersonal().format(each) for each in caplog.records if each.name.startswith("django.security")]
    assert ["RATING_OFFICE_URL" in line for line in lines] == [True, True, False]


@pytest.mark.parametrize("server", ["waitress", "gunicorn"])
def test_a_real_server_behind_a_proxy(run_office, free_port, server):
    def ask(path, headers=None, method="GET"):
        link = HTTPConnection("127.0.0.1", free_port, timeout=60)
        link.request(method, path, headers=headers or {})
        return link.getresponse()

    if server == "waitress":
        process = run_office.start("serve", "--port", free_port, env=HTTPS)
    else:
        run_office("migrate")
        process = run_office.start(
            "federation.wsgi", "-b", f"127.0.0.1:{free_port}", program=server, env=HTTPS
        )
    process.wait_for_port(free_port)
    plain = {"X-Forwarded-Proto": "http"}
    assert ask("/health/", plain).status == 200
    assert ask("/accounts/login/", plain).headers["Location"] == "https://ratings.example.org/accounts/login/"
    for headers in ({}, {"X-Forwarded-Proto": "https"}):
        page = ask("/accounts/login/", headers)
        assert (page.status, page.headers["Content-Security-Policy"]) == (200, POLICY)
        assert page.headers["Strict-Transport-Security"].startswith("max-age=31536000")
        assert "Secure" in page.headers["Set-Cookie"]
    assert "Secure" in ask("/language/de/").headers["Set-Cookie"]
    # No body follows, so the answer cannot have waited for it.
    assert ask("/accounts/login/", {"Content-Length": str(BODY_LIMIT + 1)}, "POST").status == 413
    assert ask("/accounts/password/MQ/private-token/?q=Ida", method="POST").status == 403
    assert "route /accounts/password/<uidb64>/<token>/" in process.log
    assert "private-token" not in process.log and "q=Ida" not in process.log


def test_only_the_officer_may_send_a_large_body(client, officer, arbiter):
    def send():
        return client.post(reverse("login"), b"x" * (BODY_LIMIT + 1), content_type="text/plain").status_code

    client.force_login(arbiter)
    assert send() == 413
    client.force_login(officer)
    assert send() == 200


def test_serve_takes_a_large_body_only_with_the_officers_cookie(client, officer):
    client.force_login(officer)
    cookie = client.get(reverse("desk")).cookies[UPLOAD_COOKIE].value
    limits, refused = Adjustments(max_request_body_size=BODY_LIMIT + 1), []
    for value in (cookie, "made-up"):
        parser = _Parser(limits)
        head = f"POST / HTTP/1.1\r\nContent-Length: {2**30}\r\nCookie: {UPLOAD_COOKIE}={value}\r\n\r\n"
        parser.received(head.encode())
        refused.append(parser.error and parser.error.code)
    assert refused == [None, 413]


def test_no_upload_is_a_file_that_a_web_server_could_hand_out():
    fields = [field for model in apps.get_models() for field in model._meta.fields]
    assert [field for field in fields if isinstance(field, FileField)] == []


def test_a_crash_logs_its_route_and_frames_and_nothing_personal(client, office, caplog, monkeypatch):
    monkeypatch.setattr("federation.accounts.views.passwords.ChoosePassword.get_user", fail)
    client.raise_request_exception = False
    client.get("/accounts/password/MQ/private-token/?q=Ida")
    run_once("test", fail)
    logging.getLogger("waitress").error(f"Exception while serving /{PRIVATE}")
    log = "\n".join(map(Impersonal().format, caplog.records))
    assert "status 500 route /accounts/password/<uidb64>/<token>/\nbuiltins.ValueError" in log
    assert log.count(" in fail\ncaused by builtins.KeyError") == 2
    assert "Ida" not in log and "private-token" not in log


def test_a_worker_logs_no_message_of_an_exception(run_office, redis_url):
    run_office("migrate", "contenttypes")  # Enough to start, but a tick misses its tables.
    run_office.env["CELERY_BROKER_URL"] = redis_url  # With no tables, the tick fails and names one.
    worker = run_office.start(
        "-A",
        "federation.celery",
        "worker",
        "--beat",
        "-c",
        "1",
        program="celery",
        env={"RATING_OFFICE_TICK_SECONDS": "1"},
    )
    worker.wait_for_log("django.db.utils.OperationalError")
    assert "no such table" not in worker.log


def test_the_officer_gets_one_mail_for_each_streak_of_failures(officer):
    for work in (fail, fail, lambda: None, fail):
        run_once("list 1", work)
    mails = Mail.objects.filter(subject="The job “list 1” failed")
    assert [mail.to for mail in mails] == [officer.email] * 2
    assert "Ida" not in mails[0].body


def test_the_officer_hears_of_a_job_that_is_killed_again_and_again(officer, clock):
    def die():
        raise SystemExit

    mails = Mail.objects.filter(subject="The job “list 1” failed")
    for day, expected in enumerate([0, 0, 1, 1], 21):
        clock(date(2025, 2, day))
        with pytest.raises(SystemExit):
            run_once("list 1", die)
        assert mails.count() == expected
    assert "killed" in Job.objects.get().error
    clock(date(2025, 2, 25))
    run_once("list 1", lambda: None)
    assert list(Job.objects.values_list("error", "starts")) == [("", 0)]
