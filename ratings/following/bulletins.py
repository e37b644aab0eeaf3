"""Which editions are news, and a mail about them for each follower."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from federation.acts import lock_lists, subject_of
from federation.models import Mail
from federation.office.current import latest_plausible_time
from federation.rulebooks.months import add_months
from ratings.complaints.acts import release_day
from ratings.following.acts import bulk_mail
from ratings.models import Bulletin, Edition, Follower, Following

NEWS_FOR = timedelta(days=14)


def is_news(edition: Edition) -> bool:
    """An opening list and old months are not, nor are corrections while old months are still to come."""
    rating_list = edition.rating_list
    in_force = rating_list.rules.month_in_force(release_day(edition))
    if rating_list.latest_month is None or rating_list.latest_month == rating_list.opening_month:
        return False
    if edition.corrections.all():
        return rating_list.latest_month >= add_months(in_force, -1)
    return edition.month >= in_force and edition.month != rating_list.opening_month


def issue_bulletin() -> None:
    confirmed = Following.objects.exclude(confirmed_at=None)
    recent = (timezone.now() - NEWS_FOR, latest_plausible_time())
    new = Edition.objects.filter(released_at__range=recent, bulletins=None).select_related(
        "period__rating_list"
    )
    if not (settings.MAIL_SERVER and confirmed.exists() and new.exists()):
        return
    with transaction.atomic():
        lock_lists()
        editions, bulletin = list(new.prefetch_related("corrections")), Bulletin.objects.create()
        bulletin.editions.set(editions)
        if released := [each.released_at for each in editions if is_news(each)]:
            in_time = confirmed.filter(confirmed_at__lte=max(released)).values("follower")
            mails = (
                bulk_mail(each, subject_of(bulletin), Mail.Priority.NEWS, each.language)
                for each in Follower.objects.filter(pk__in=in_time).order_by("pk")
            )
            Mail.objects.bulk_create(mails, batch_size=500)
