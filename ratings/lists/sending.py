"""Sending the half-yearly ranking to the clubs (S2.1), and keeping track of those that it did not reach."""

from collections.abc import Iterable
from datetime import date

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, lock_lists, require_officer, subject_of
from federation.background.mail import Address, Letter, Recipient, write
from federation.office.current import today
from federation.rulebooks.months import add_months
from federation.rulebooks.text import Message
from players.models import Club, Official
from ratings.lists.half_yearly import is_ranking
from ratings.models import Edition, Period, UnsentRanking


def goes_to_clubs(period: Period, day: date) -> bool:
    """Whether it is sent if released on this day. A release can be a month late; older ones are archives."""
    return is_ranking(period) and period.month >= add_months(period.rating_list.rules.month_in_force(day), -1)


def recipients_by_club() -> dict[int, list[Recipient]]:
    """The club's own address and its secretaries'. A club with neither is left out."""
    addresses = Club.objects.exclude(email="").values_list("pk", "email")
    to: dict[int, list[Recipient]] = {
        club: [Address(email, settings.LANGUAGE_CODE)] for club, email in addresses
    }
    secretaries = Official.objects.filter(user__is_secretary=True, user__is_active=True)
    for official in secretaries.select_related("user"):
        if official.club_id:
            to.setdefault(official.club_id, []).append(official.user)
    return to


def clubs_without_address() -> list[Club]:
    to = recipients_by_club()
    return [club for club in Club.objects.all() if club.pk not in to]


def unsent_rankings() -> QuerySet[UnsentRanking]:
    unsent = UnsentRanking.objects.filter(edition__withdrawn_at=None)
    return unsent.select_related("club", "edition__period__rating_list").order_by("-edition", "club__name")


def _write(edition: Edition, clubs: Iterable[int]) -> set[int]:
    """Write to those of the clubs that have an address, and return them."""
    subject = gettext_noop("%(list)s: official ranking of %(day)s")
    body = gettext_noop(
        "The official ranking of %(day)s is out. Please pass it on to your members.\n\n"
        "Your club's players: %(address)s\n\nThe whole ranking:"
    )
    period, to = edition.period, recipients_by_club()
    path, written = reverse("list", args=[period.rating_list.code, period.month]), to.keys() & clubs
    for club in sorted(written):
        address = f"{settings.SITE_URL}{path}?club={club}"
        values = {"list": period.rating_list, "day": period.month, "address": address}
        letter = Letter(to[club], Message(subject, values), Message(body, values), path)
        write(letter, about=subject_of(edition))
    return written


def send_to_clubs(edition: Edition) -> None:
    if goes_to_clubs(edition.period, today()):
        clubs = set(Club.objects.values_list("pk", flat=True))
        written = _write(edition, clubs)
        missed = clubs - written if settings.MAIL_SERVER else clubs
        UnsentRanking.objects.bulk_create(UnsentRanking(edition=edition, club_id=club) for club in missed)


@transaction.atomic
def send_to_missed_clubs(by: Actor, edition: Edition) -> None:
    """Send it to those of them that have an address by now."""
    require_officer(by)
    lock_lists()
    if not settings.MAIL_SERVER:
        raise ActError(_("This office sends no mail, so please pass the ranking on yourself."))
    unsent = unsent_rankings().filter(edition=edition)
    if not (written := _write(edition, [each.club_id for each in unsent])):
        raise ActError(_("None of these clubs has an e-mail address yet."))
    unsent.filter(club__in=written).delete()
    audit(by, gettext_noop("Ranking sent to more clubs"), edition, count=len(written))


@transaction.atomic
def record_passed_on(by: Actor, edition: Edition) -> None:
    require_officer(by)
    count, _by_model = unsent_rankings().filter(edition=edition).delete()
    if count:
        audit(by, gettext_noop("Ranking passed on by hand"), edition, count=count)
