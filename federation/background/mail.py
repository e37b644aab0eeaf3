"""The outbox. Everything works with no mail server: mail then waits where the officer can read it."""

import logging
from collections.abc import Callable, Iterable
from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException
from typing import NamedTuple, Protocol

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone, translation
from django.utils.encoding import force_bytes
from django.utils.translation import gettext_noop

from federation.acts import Actor, audit, require_officer, subject_of
from federation.background.mail_faults import Fault, fault_of
from federation.models import Mail
from federation.office.current import latest_plausible_time, the_office
from federation.rulebooks.text import Message
from federation.web.shown import Seen, Shown, confirm
from federation.web.typesetting import typeset
from federation.web.wording import say

# The wait before each further try. The last repeats. A longer one would be taken for a wrong clock's doing.
WAITS = [timedelta(minutes=minutes) for minutes in (5, 10, 20, 40, 60)]
GIVE_UP_AFTER = timedelta(days=14)
KEPT_FOR = timedelta(days=60)
log = logging.getLogger(__name__)


class Recipient(Protocol):
    @property
    def email(self) -> str: ...
    @property
    def language(self) -> str: ...


class Address(NamedTuple):
    email: str
    language: str


class Attachment(NamedTuple):
    name: str
    data: bytes
    content_type: str


# By the model of the row that a mail is `about`. The file is made from the row's key when the mail is sent.
ATTACHMENTS: dict[str, Callable[[int], Attachment]] = {}


class Letter(NamedTuple):
    to: Iterable[Recipient]
    subject: Message
    body: Message
    path: str = ""  # the page that it leads to
    concerns: Model | None = None  # the row whose names, texts or address the letter holds


def write(letter: Letter, reminder: str = "", about: str = "", *, delete_when_sent: bool = False) -> None:
    office = the_office()
    mails = []
    for recipient in {recipient.email: recipient for recipient in letter.to}.values():
        with translation.override(recipient.language):
            subject = " ".join(say(letter.subject).split())[:300]
            paragraphs = [say(letter.body), letter.path and settings.SITE_URL + letter.path, office.name]
        body = "\n\n".join(filter(None, paragraphs))
        mails.append(
            Mail(
                to=recipient.email,
                subject=subject,
                body=body,
                language=recipient.language,
                reminder=reminder,
                about=about,
                concerns=subject_of(letter.concerns) if letter.concerns else "",
                delete_when_sent=delete_when_sent,
                site_url=settings.SITE_URL,
            )
        )
    Mail.objects.bulk_create(mails, ignore_conflicts=bool(reminder))


def remind(letters: dict[str, Letter]) -> None:
    """Set the current reminders. Each is written only once, and any other unsent reminder is deleted."""
    Mail.objects.filter(sent_at=None).exclude(reminder__in=["", *letters]).delete()
    Mail.objects.exclude(reminder="").filter(
        written_at__gt=latest_plausible_time()
    ).delete()  # the clock was wrong
    written = set(Mail.objects.filter(reminder__in=letters).values_list("reminder", flat=True))
    for key, letter in letters.items():
        if key not in written:
            write(letter, reminder=key)


def _is_still_tried() -> Q:
    return Q(refused_at=None, written_at__gt=timezone.now() - GIVE_UP_AFTER)


def waiting() -> QuerySet[Mail]:
    return Mail.objects.filter(_is_still_tried(), sent_at=None)


def given_up() -> QuerySet[Mail]:
    """Mail that was refused for good, or has waited too long."""
    return Mail.objects.filter(~_is_still_tried(), sent_at=None)


def shown_as_given_up() -> Shown:
    return Shown([f"{to}: {subject}" for to, subject in given_up().values_list("to", "subject")])


@transaction.atomic
def send_again(by: Actor) -> None:
    """The mail counts as written now, so that it is tried for as long as a new one."""
    require_officer(by)
    now = timezone.now()
    if count := given_up().update(refused_at=None, failures=0, error="", next_try_at=now, written_at=now):
        audit(by, gettext_noop("Refused mail sent again"), the_office(), count=count)


@transaction.atomic
def delete_given_up(by: Actor, seen: Seen = None) -> None:
    require_officer(by)
    confirm(seen, shown_as_given_up)
    count, _by_model = given_up().delete()
    if count:
        audit(by, gettext_noop("Undelivered mail deleted"), the_office(), count=count)


def forget_old() -> None:
    """Delete old mail, which holds addresses and private links.

    Reminders stay, or they would be written again.
    """
    Mail.objects.filter(reminder="", written_at__lt=timezone.now() - KEPT_FOR).delete()


def _body_with_current_links(mail: Mail) -> str:
    """The body with its links updated, since the office's address may have changed while the mail waited."""
    return mail.body.replace(f"{mail.site_url}/", f"{settings.SITE_URL}/") if mail.site_url else mail.body


def _message(mail: Mail) -> EmailMessage:
    subject, body = (typeset(text, mail.language) for text in (mail.subject, _body_with_current_links(mail)))
    message = EmailMessage(subject, body, to=[mail.to])
    model, _space, key = mail.about.partition(" ")
    if model in ATTACHMENTS:
        with translation.override(mail.language):
            message.attach(*ATTACHMENTS[model](int(key)))
    return message


def send_waiting() -> None:
    if not settings.MAIL_SERVER:
        return
    is_due = Q(next_try_at__lte=timezone.now()) | Q(next_try_at__gt=latest_plausible_time(), about="")
    due = waiting().filter(is_due)
    # Mail that has failed goes last, so that one which upsets the server cannot hold up the others.
    for mail in due.order_by("failures", "next_try_at")[:200]:
        row = Mail.objects.filter(pk=mail.pk)
        next_try_at = timezone.now() + WAITS[min(mail.failures, len(WAITS) - 1)]
        if not row.filter(next_try_at=mail.next_try_at).update(next_try_at=next_try_at):
            continue  # Another process has claimed it.
        try:
            _message(mail).send()
        except (OSError, ValueError) as error:
            log.warning("Mail %s was not sent: %s", mail.pk, type(error).__name__)
            fault = fault_of(error, mail.to)
            refused_at = timezone.now() if fault is Fault.REFUSED else None
            row.update(error=_cause(error), failures=mail.failures + 1, refused_at=refused_at)
            if fault is Fault.ALL_MAIL:
                # The rest waits too: servers lock out whoever keeps trying a wrong password.
                due.filter(next_try_at__lte=timezone.now()).update(next_try_at=next_try_at)
                return
        else:
            row.update(sent_at=timezone.now(), error="")
            row.filter(delete_when_sent=True).delete()


def _cause(error: Exception) -> str:
    """The server's answer, if any. Not the error's `repr`, which may quote a whole password."""
    answers = list(error.recipients.values()) if isinstance(error, SMTPRecipientsRefused) else []
    if isinstance(error, SMTPResponseException):
        answers = [(error.smtp_code, force_bytes(error.smtp_error))]
    words = (f"{code} {text.decode(errors='replace')}" for code, text in answers)
    return next(words, f"{type(error).__name__}: {error}").replace("\0", "")[:200]
