from datetime import date

from federation import mail
from federation.models import Mail
from federation.rulebooks.text import Message


def write(user):
    mail.write(mail.Letter([user, user], Message("Two\nlines"), Message("Text"), "/page/"))


def test_without_a_server_mail_waits_in_the_outbox(officer, mailoutbox):
    write(officer)
    mail.send_waiting()
    assert (mail.waiting().count(), mailoutbox) == (1, [])


def test_with_a_server_mail_is_sent_once(officer, mailoutbox, settings, clock):
    settings.MAIL_SERVER, settings.SITE_URL = "set", "https://example.org"
    write(officer)
    mail.send_waiting()
    clock(date(2025, 2, 21))
    mail.send_waiting()
    assert [(sent.to, sent.subject, sent.body) for sent in mailoutbox] == [
        (["olga@example.org"], "Two lines", "Text\n\nhttps://example.org/page/\n\nValley Chess Federation")
    ]


def test_mail_is_tried_again_later_when_the_server_is_down(officer, mailoutbox, settings, clock, free_port):
    working = settings.EMAIL_BACKEND
    settings.MAIL_SERVER, settings.EMAIL_HOST, settings.EMAIL_PORT = "set", "127.0.0.1", free_port
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    write(officer)
    mail.send_waiting()
    assert Mail.objects.get().error.startswith("ConnectionRefusedError")
    settings.EMAIL_BACKEND = working
    mail.send_waiting()
    assert mailoutbox == []
    clock(date(2025, 2, 21))
    mail.send_waiting()
    assert (len(mailoutbox), Mail.objects.get().error) == (1, "")
