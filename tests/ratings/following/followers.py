"""Following as a parent does it: on the pages, and through the mail."""

import re

from django.core import mail as django_mail
from django.test import Client
from django.urls import reverse

from ratings.runtime.schedule import do_what_is_due
from tests.pages import OpenForm

PARENT = "parent@example.net"


def delivered(to=PARENT):
    """Let the office work, and return the new mail to one address."""
    do_what_is_due(lambda: None)
    mails = [each for each in django_mail.outbox if each.to == [to]]
    django_mail.outbox[:] = [each for each in django_mail.outbox if each not in mails]
    return mails


def paths_in(mail):
    return re.findall(r"https://ratings\.example(/[\w/-]+)", mail.body)


def ask(whom, email=PARENT, language="en"):
    """`whom` is a player's id or a club."""
    page = (
        reverse("follow_player", args=[whom])
        if isinstance(whom, int)
        else reverse("follow_club", args=[whom.pk])
    )
    return OpenForm(Client(headers={"Accept-Language": language}), page).send(email=email, follow=True)


def follow(*followed, email=PARENT, language="en"):
    """Return the path of the follower's own page."""
    for whom in followed:
        ask(whom, email, language)
        [mail] = delivered(email.lower())
        page = OpenForm(Client(), paths_in(mail)[0]).send()
    return page.url
