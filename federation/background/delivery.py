"""Handing the outbox to the mail server."""

import logging
import time
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.encoding import force_bytes, iri_to_uri

from federation.background.mail import ATTACHMENTS, BULK_TEXTS, IS_BULK, waiting
from federation.background.mail_faults import Fault, fault_of
from federation.models import Mail
from federation.office.current import latest_plausible_time, the_office
from federation.web.typesetting import typeset

# The wait before each further try. The last repeats. A longer one would be taken for a wrong clock's doing.
WAITS = [timedelta(minutes=minutes) for minutes in (5, 10, 20, 40, 60)]
# A tick must end before the next one comes, and a provider limits how much it takes in an hour.
BULK_PER_TICK, BULK_SECONDS_PER_TICK = 20, 10
log = logging.getLogger(__name__)


class _ServerFailed(Exception):
    pass


def _due() -> QuerySet[Mail]:
    """Mail that has failed goes last, so that one which upsets the server cannot hold up the others."""
    is_due = Q(next_try_at__lte=timezone.now()) | Q(next_try_at__gt=latest_plausible_time(), about="")
    return waiting().filter(is_due).order_by("priority", "failures", "next_try_at")


def send_waiting() -> None:
    """Send the office's own mail."""
    if settings.MAIL_SERVER:
        with suppress(_ServerFailed):
            _send_own()


def _send_own() -> None:
    for mail in _due().exclude(IS_BULK)[:200]:
        _try(mail)


def send_bulk() -> None:
    """Send a little of the bulk mail. Whatever the office has written meanwhile goes before each one."""
    if not settings.MAIL_SERVER:
        return
    sent, end = 0, time.monotonic() + BULK_SECONDS_PER_TICK
    with suppress(_ServerFailed):
        for mail in _due().filter(IS_BULK)[:1000]:
            if sent >= BULK_PER_TICK or time.monotonic() > end:
                return
            _send_own()
            sent += _try(mail)


def _try(mail: Mail) -> bool:
    """Return whether the server was asked."""
    row = Mail.objects.filter(pk=mail.pk)
    next_try_at = timezone.now() + WAITS[min(mail.failures, len(WAITS) - 1)]
    if not row.filter(next_try_at=mail.next_try_at).update(next_try_at=next_try_at):
        return False  # Another process has claimed it.
    try:
        with translation.override(mail.language), timezone.override(the_office().time_zone):
            message = _bulk_message(mail) if mail.priority else _message(mail)
        if message is None:
            row.delete()
            return False
        message.send()
    except (OSError, ValueError) as error:
        log.warning("Mail %s was not sent: %s", mail.pk, type(error).__name__)
        fault = fault_of(error, mail.to)
        refused_at = timezone.now() if fault is Fault.REFUSED else None
        row.update(error=_cause(error), failures=mail.failures + 1, refused_at=refused_at)
        if fault is Fault.ALL_MAIL:
            # The rest waits too: servers lock out whoever keeps trying a wrong password. But bulk mail
            # never makes the office's own wait.
            rest = _due().filter(IS_BULK) if mail.priority else _due()
            rest.filter(next_try_at__lte=timezone.now()).update(next_try_at=next_try_at)
            raise _ServerFailed from None
    else:
        row.update(sent_at=timezone.now(), error="")
        row.filter(delete_when_sent=True).delete()
    return True


def _body_with_current_links(mail: Mail) -> str:
    """The body with its links updated, since the office's address may have changed while the mail waited."""
    return mail.body.replace(f"{mail.site_url}/", f"{settings.SITE_URL}/") if mail.site_url else mail.body


def _message(mail: Mail) -> EmailMessage:
    subject, body = (typeset(text, mail.language) for text in (mail.subject, _body_with_current_links(mail)))
    message = EmailMessage(subject, body, to=[mail.to])
    model, _space, key = mail.about.partition(" ")
    if model in ATTACHMENTS:
        message.attach(*ATTACHMENTS[model](int(key)))
    return message


def _bulk_message(mail: Mail) -> EmailMessage | None:
    model, _space, _key = mail.about.partition(" ")
    if (text := BULK_TEXTS[model](mail)) is None:
        return None
    subject, body = (typeset(each, mail.language) for each in (" ".join(text.subject.split()), text.body))
    headers = {  # RFC 8058, and RFC 3834 against holiday replies
        "List-Unsubscribe": f"<{iri_to_uri(settings.SITE_URL + text.stop_path)}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    return EmailMessage(subject, body, to=[mail.to], headers=headers)


def _cause(error: Exception) -> str:
    """The server's answer, if any. Not the error's `repr`, which may quote a whole password."""
    answers = list(error.recipients.values()) if isinstance(error, SMTPRecipientsRefused) else []
    if isinstance(error, SMTPResponseException):
        answers = [(error.smtp_code, force_bytes(error.smtp_error))]
    words = (f"{code} {text.decode(errors='replace')}" for code, text in answers)
    return next(words, f"{type(error).__name__}: {error}").replace("\0", "")[:200]
