"""Following a player or a club by e-mail, with no account."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.throttle import Limit, give_back, mailbox_of, throttle
from federation.acts import ActError, LinkHolder, audit, lock_lists, locked, require, subject_of
from federation.database.bulk import in_batches
from federation.models import Mail
from federation.office.current import latest_plausible_time
from players.models import Club, Player
from players.privacy.publication import is_public
from ratings.models import Follower, Following

KEPT_UNCONFIRMED = timedelta(days=7)
DAILY_REQUESTS_PER_CLIENT = 50  # A school's class shares one network address.
UNANSWERED_PER_MAILBOX = 4


def _mailbox_limit(email: str) -> Limit:
    return Limit("following mailbox", mailbox_of(email), UNANSWERED_PER_MAILBOX, KEPT_UNCONFIRMED)


def ask_to_follow(followed: Player | Club, email: str, language: str, client: str) -> None:
    """Mail a link to confirm. Nothing, not even an error, tells whom the address follows or has asked for.

    It writes no audit entry, because anybody may ask and the trail is for good.
    """
    require(bool(settings.MAIL_SERVER))
    email = email.lower()
    throttle("following client", client, DAILY_REQUESTS_PER_CLIENT, timedelta(days=1))
    try:
        throttle(*_mailbox_limit(email))
    except ActError:
        return
    with transaction.atomic():
        lock_lists()  # Withholding takes this lock too.
        if isinstance(followed, Player) and not is_public(locked(followed)):
            return
        follower, _is_new = Follower.objects.get_or_create(email=email, defaults={"language": language})
        whom = {"player": followed} if isinstance(followed, Player) else {"club": followed}
        following, _is_new = follower.followings.update_or_create(
            **whom, defaults={"language": language, "asked_at": timezone.now()}
        )
        Mail.objects.filter(concerns=subject_of(follower), about=subject_of(following)).delete()
        bulk_mail(follower, subject_of(following), Mail.Priority.CONFIRMATION, language).save()


def bulk_mail(follower: Follower, about: str, priority: Mail.Priority, language: str) -> Mail:
    """It is worded when it is sent, so the outbox does not show who follows whom."""
    return Mail(
        to=follower.email,
        subject=_("Mail for a follower"),
        language=language,
        about=about,
        concerns=subject_of(follower),
        priority=priority,
        delete_when_sent=True,
    )


def is_lapsed() -> Q:
    now = timezone.now()
    return Q(confirmed_at=None) & ~Q(asked_at__range=(now - KEPT_UNCONFIRMED, latest_plausible_time()))


@transaction.atomic
def confirm_following(following: Following) -> None:
    lock_lists()
    if Following.objects.filter(pk=following.pk, confirmed_at=None).update(confirmed_at=timezone.now()):
        Follower.objects.filter(pk=following.follower_id).update(language=following.language)
        give_back(_mailbox_limit(following.follower.email))
        audit(LinkHolder(following), gettext_noop("Following confirmed"), following.follower)


@transaction.atomic
def stop_following(follower: Follower, only: int | None = None) -> None:
    """End one following by its key, or all."""
    lock_lists()
    followings = follower.followings.filter(pk=only) if only is not None else follower.followings.all()
    if followings.exclude(confirmed_at=None).exists():
        audit(LinkHolder(follower), gettext_noop("Following ended"), follower)
    _end(followings)


@transaction.atomic
def change_language(follower: Follower, language: str) -> None:
    Follower.objects.filter(pk=follower.pk).update(language=language)
    audit(LinkHolder(follower), gettext_noop("Language changed"), follower)


def end_following_of(players: Collection[Player]) -> None:
    _end(Following.objects.filter(player__in=players))


def forget_unconfirmed() -> None:
    if (lapsed := Following.objects.filter(is_lapsed())).exists():
        with transaction.atomic():
            lock_lists()
            _end(lapsed)


def _end(followings: QuerySet[Following]) -> None:
    """An address that follows nobody is not kept."""
    followers = set(followings.values_list("follower", flat=True))
    followings.delete()
    for batch in in_batches(followers):
        forget_followers(Follower.objects.filter(pk__in=batch, followings=None))


def forget_followers(followers: QuerySet[Follower]) -> None:
    Mail.objects.filter(concerns__in=[subject_of(each) for each in followers]).delete()
    followers.delete()
