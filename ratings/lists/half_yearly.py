"""The official half-yearly rankings (S2.1-2): certain months' lists, with the change since the last one."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext_noop

from federation.background.mail import Letter, Recipient, write
from federation.office.current import today
from federation.rulebooks.months import add_months
from federation.rulebooks.text import Message
from players.models import Club, Official
from ratings.models import Edition, Entry, Period

MONTHS_BETWEEN_RANKINGS = 6


class ClubAddress(NamedTuple):
    email: str
    language: str


def is_ranking(period: Period) -> bool:
    return period.month.month in period.rating_list.rules.of_list(period.month).ranking_months


def ranking_before(edition: Edition) -> Edition | None:
    """The ranking of six months earlier, in its newest edition. None if `edition` is no ranking.

    If `edition` has been superseded, use the edition that was the newest when `edition` was released.
    """
    period = edition.period
    if not is_ranking(period):
        return None
    month = add_months(period.month, -MONTHS_BETWEEN_RANKINGS)
    editions = Edition.objects.filter(period__rating_list=period.rating_list, period__month=month)
    if edition.pk != period.edition_id:
        editions = editions.filter(pk__lt=edition.pk)
    return editions.select_related("period").order_by("number").last()


def changes_since(earlier: Edition | None, entries: Iterable[Entry]) -> dict[int, int]:
    """Each player's change of rating since the earlier edition, for the players who are on both."""
    if earlier is None:
        return {}
    now = {entry.player_id: entry.rating for entry in entries}
    then = earlier.entries.filter(player__in=now).values_list("player", "rating")
    return {player: now[player] - rating for player, rating in then}


def _is_recent(period: Period, day: date) -> bool:
    """Whether the list is recent. A release can be a month late; an older one comes from an archive."""
    return period.month >= add_months(period.rating_list.rules.month_in_force(day), -1)


def send_to_clubs(period: Period, about: str) -> None:
    if not is_ranking(period) or not _is_recent(period, today()):
        return
    addresses = Club.objects.exclude(email="").values_list("pk", "email")
    to: dict[int, list[Recipient]] = {
        club: [ClubAddress(email, settings.LANGUAGE_CODE)] for club, email in addresses
    }
    secretaries = Official.objects.filter(user__is_secretary=True, user__is_active=True)
    for official in secretaries.select_related("user"):
        if official.club_id:
            to.setdefault(official.club_id, []).append(official.user)
    subject = gettext_noop("%(list)s: official ranking of %(day)s")
    body = gettext_noop(
        "The official ranking of %(day)s is out. Please pass it on to your members.\n\n"
        "Your club's players: %(address)s\n\nThe whole ranking:"
    )
    path = reverse("list", args=[period.rating_list.code, period.month])
    for club, recipients in to.items():
        address = f"{settings.SITE_URL}{path}?club={club}"
        values = {"list": period.rating_list.name, "day": period.month, "address": address}
        write(Letter(recipients, Message(subject, values), Message(body, values), path), about=about)
