"""The outbox. Everything works with no mail server: mail then waits where the officer can read it."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import NamedTuple, Protocol

from django.conf import settings
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext_noop

from federation.acts import Actor, audit, require_officer, subject_of
from federation.models import Mail
from federation.office.current import latest_plausible_time, the_office
from federation.rulebooks.text import Message
from federation.web.shown import Seen, Shown, confirm
from federation.web.wording import say

GIVE_UP_AFTER = timedelta(days=14)
KEPT_FOR = timedelta(days=60)
IS_BULK = Q(priority__gt=Mail.Priority.OFFICE)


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


class BulkText(NamedTuple):
    subject: str
    body: str
    stop_path: str  # A POST to it unsubscribes.


# By the model of the row that a bulk mail is `about`. It is worded when it is sent, so that it holds only
# what is public by then. None means that there is nothing to say.
BULK_TEXTS: dict[str, Callable[[Mail], BulkText | None]] = {}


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
    """The office's own mail that was refused for good, or has waited too long."""
    return Mail.objects.filter(~_is_still_tried(), sent_at=None, priority=Mail.Priority.OFFICE)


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
    Mail.objects.filter(~_is_still_tried() | Q(written_at__gt=latest_plausible_time()), IS_BULK).delete()
