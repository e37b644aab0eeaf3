from datetime import date

import pytest
from django.core.management import CommandError, call_command

from federation.background import delivery, mail
from federation.models import Mail
from federation.rulebooks.text import Message


def write(user):
    mail.write(mail.Letter([user, user], Message("Two\nlines"), Message("Text"), "/page/"))


def test_without_a_server_mail_waits_in_the_outbox(officer, mailoutbox):
    write(officer)
    delivery.send_waiting()
    assert (mail.waiting().count(), mailoutbox) == (1, [])


def test_with_a_server_mail_is_sent_once(officer, mailoutbox, settings, clock):
    settings.MAIL_SERVER, settings.SITE_URL = "set", "https://example.org"
    write(officer)
    delivery.send_waiting()
    clock(date(2025, 2, 21))
    delivery.send_waiting()
    assert [(sent.to, sent.subject, sent.body) for sent in mailoutbox] == [
        (["olga@example.org"], "Two lines", "Text\n\nhttps://example.org/page/\n\nValley Chess Federation")
    ]


def test_mail_is_tried_again_later_when_the_server_is_down(officer, mailoutbox, settings, clock, free_port):
    working = settings.EMAIL_BACKEND
    settings.MAIL_SERVER, settings.EMAIL_HOST, settings.EMAIL_PORT = "set", "127.0.0.1", free_port
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    write(officer)
    delivery.send_waiting()
    assert Mail.objects.get().error.startswith("ConnectionRefusedError")
    settings.EMAIL_BACKEND = working
    delivery.send_waiting()
    assert mailoutbox == []
    clock(date(2025, 2, 21))
    delivery.send_waiting()
    assert (len(mailoutbox), Mail.objects.get().error) == (1, "")


def test_mail_that_waited_through_a_move_links_to_the_new_address(officer, mailoutbox, settings):
    write(officer)
    settings.MAIL_SERVER, settings.SITE_URL = "set", "https://example.org"
    delivery.send_waiting()
    assert mailoutbox[0].body == "Text\n\nhttps://example.org/page/\n\nValley Chess Federation"


def test_the_test_mail_says_what_became_of_it(office, mailoutbox, settings, free_port, capsys):
    with pytest.raises(CommandError, match="No mail server is set"):
        call_command("sendtestemail", "you@example.org")
    settings.MAIL_SERVER = "set"
    call_command("sendtestemail", "you@example.org")
    assert (mailoutbox[0].to, capsys.readouterr().out) == (["you@example.org"], "The mail server took it.\n")
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with pytest.raises(CommandError, match=r"did not take it: .*Connection refused"):
        call_command("sendtestemail", "you@example.org")
