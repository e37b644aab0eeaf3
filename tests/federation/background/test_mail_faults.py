"""The outbox against a real mail server, with TLS and a sign-in."""

from datetime import timedelta

import environ
import pytest
from django.urls import reverse
from django.utils import timezone

from federation.background import delivery, mail
from federation.config.environment import mail_url
from federation.models import Mail
from tests.mail_server import PASSWORD
from tests.pages import OpenForm, shown_text, texts_of

IDA, JON, SENDER = "ida.sender@example.org", "jon@example.org", "office@example.org"


@pytest.fixture
def sign_in_with(mail_server, settings, monkeypatch, office):
    """Sets the office up for the running server, with the right password until this is called."""

    def sign_in_with(password):
        for name, value in mail_server.env(password).items():
            monkeypatch.setenv(name, value)
        settings.MAIL_SERVER, settings.DEFAULT_FROM_EMAIL = mail_url(environ.Env.EMAIL_SCHEMES), SENDER
        for name, value in environ.Env.email_url_config(settings.MAIL_SERVER).items():
            setattr(settings, name, value)

    mail_server.start()
    sign_in_with(PASSWORD)
    return sign_in_with


@pytest.fixture
def tick(sign_in_with, clock):
    def tick(minutes=0):
        clock(timezone.now() + timedelta(minutes=minutes, seconds=1))
        delivery.send_waiting()

    return tick


def write(*addresses):
    for address in addresses:
        Mail.objects.create(to=address, subject="News")


def reached(server):
    return sorted(to for to, _subject in server.received)


@pytest.mark.parametrize("mail_scheme", ["smtp+tls", "smtps"])
def test_the_documented_addresses_sign_in_over_tls(run_office, mail_server):
    mail_server.start()
    run_office("sendtestemail", JON, env=mail_server.env())
    assert mail_server.received == [(JON, "The rating office can send mail")]
    wrong = run_office("sendtestemail", JON, env=mail_server.env("wrong"), check=False)
    assert "535" in wrong.stderr
    untrusted = run_office("sendtestemail", JON, env=mail_server.env() | {"SSL_CERT_FILE": ""}, check=False)
    assert "CERTIFICATE_VERIFY_FAILED" in untrusted.stderr
    assert (mail_server.sign_ins, len(mail_server.received)) == (2, 1)


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("RCPT", "550 No such mailbox"),
        ("RCPT", f"550 <{IDA}>... User unknown"),
        ("RCPT", "550 5.1.1 Recipient address rejected: User unknown in relay recipient table"),
        ("RCPT", "552 5.2.2 Mailbox full"),
        ("DATA", "554 5.7.1 Rejected as spam"),
    ],
)
def test_a_mail_that_is_refused_for_good_is_tried_once(mail_server, tick, command, answer):
    mail_server.answers[command, IDA] = answer
    write(IDA, JON)
    tick()
    tick(24 * 60)
    assert (reached(mail_server), mail_server.sign_ins) == ([JON], 2)
    assert ([each.to for each in mail.given_up()], mail.waiting().count()) == ([IDA], 0)


def test_a_malformed_address_is_refused_for_good(mail_server, tick):
    write("a@b@example.org", JON)
    tick()
    assert (reached(mail_server), mail.given_up().get().to) == ([JON], "a@b@example.org")


def test_a_deferred_mail_waits_longer_each_time_and_holds_up_no_other(mail_server, tick):
    mail_server.answers["RCPT", IDA] = "450 4.2.0 Greylisted"
    write(IDA, JON)
    tick()
    assert reached(mail_server) == [JON]
    tried_at = []
    for minute in range(5, 200, 5):
        before = mail_server.sign_ins
        tick(5)
        tried_at += [minute] * (mail_server.sign_ins - before)
    assert tried_at == [5, 15, 35, 75, 135, 195]
    mail_server.answers.clear()
    tick(60)
    assert reached(mail_server) == [IDA, JON]


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("MAIL", "550 No"),
        ("RCPT", "421 Closing"),
        ("RCPT", "530 5.7.0 Must issue a STARTTLS command first"),
        ("RCPT", "550 relay not permitted"),
        ("RCPT", "550 SMTP AUTH is required"),
        ("RCPT", f"553 5.7.1 <{SENDER}>: Sender address rejected: not owned by user"),
        ("RCPT", "554 5.7.1 Recipient address rejected: Access denied"),
        ("DATA", "550 5.4.5 Daily user sending quota exceeded."),
        ("DATA", "554 5.2.252 SendAsDenied"),
        ("DATA", "554 Message rejected: Email address is not verified"),
    ],
)
def test_a_refusal_of_the_office_gives_up_on_no_mail(mail_server, tick, command, answer):
    mail_server.answers = {(command, address): answer for address in (SENDER, IDA, JON)}
    write(IDA, JON)
    tick()
    tick(4)
    assert (mail_server.sign_ins, mail.waiting().count()) == (1, 2)
    mail_server.answers.clear()
    tick(1)
    assert reached(mail_server) == [IDA, JON]


@pytest.mark.parametrize("password", ["Secret", "Secret-ü"])
def test_mail_outlasts_a_wrong_password_and_does_not_quote_it(mail_server, tick, sign_in_with, password):
    sign_in_with(password)
    write(IDA, JON)
    tick()
    [error] = mail.waiting().exclude(error="").values_list("error", flat=True)
    assert "Secret" not in error
    sign_in_with(PASSWORD)
    tick(5)
    assert reached(mail_server) == [IDA, JON]


@pytest.mark.parametrize("setting", [{"DEFAULT_FROM_EMAIL": "a@b@example.org"}, {"EMAIL_HOST": "localhost"}])
def test_mail_outlasts_a_malformed_sender_or_another_hosts_certificate(mail_server, tick, settings, setting):
    [(name, value)] = setting.items()
    setattr(settings, name, value)
    write(IDA, JON)
    tick()
    assert (reached(mail_server), mail.waiting().count(), mail.waiting().exclude(error="").count()) == (
        [],
        2,
        1,
    )


def test_mails_that_upset_the_server_do_not_keep_the_others_back(mail_server, tick):
    mail_server.answers = {("DATA", address): "421 Closing" for address in (IDA, SENDER)}
    write(IDA, SENDER, JON)
    for minutes in (0, 5, 5):
        tick(minutes)
    assert reached(mail_server) == [JON]


def test_the_desk_shows_refused_mail_and_sends_it_again(client, officer, board, mail_server, tick):
    mail_server.answers["RCPT", IDA] = "550 No such mailbox"
    write(IDA)
    tick()
    client.force_login(board)
    page = shown_text(client.get(reverse("desk")))
    assert "Mail that was not delivered, and is no longer tried: 1." in page and IDA not in page
    client.force_login(officer)
    form = OpenForm(client, reverse("desk"), reverse("send_mail_again"))
    [line] = [line for line in texts_of(form.page, "li") if "not delivered" in line]
    assert IDA in line and "550" in line and "No such mailbox" in line
    mail_server.answers.clear()
    form.send()
    tick()
    assert reached(mail_server) == [IDA]
    assert "The outbox has no failed mail. Waiting: 0." in shown_text(client.get(reverse("desk")))


@pytest.mark.parametrize("then", ["send_mail_again", "delete_given_up_mail"])
def test_mail_that_has_failed_for_two_weeks_stays_on_the_desk(client, officer, mail_server, tick, then):
    mail_server.answers["RCPT", IDA] = "450 Try later"
    write(IDA)
    tick()
    tick(15 * 24 * 60)
    client.force_login(officer)
    page = shown_text(client.get(reverse("desk")))
    assert "is no longer tried: 1." in page and "no failed mail" not in page
    mail_server.answers.clear()
    if then == "send_mail_again":
        OpenForm(client, reverse("desk"), reverse(then)).send()
    else:
        OpenForm(client, reverse(then)).send()
    tick()
    assert reached(mail_server) == ([IDA] if then == "send_mail_again" else [])
    assert "no failed mail" in shown_text(client.get(reverse("desk")))
