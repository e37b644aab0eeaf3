"""The mail that asks for a renewal. It names no player."""

from collections.abc import Iterator
from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext_noop as _

from federation.background.mail import Letter
from federation.models import User
from federation.office.current import today
from federation.rulebooks.text import Message
from players.models import Official
from players.officials.invitations import not_invited
from players.renewals.rolls import current_season, progress_of_clubs

LAST_CALL = timedelta(days=7)


def reminders() -> Iterator[tuple[str, Letter]]:
    if not (season := current_season()) or season.closed_on:
        return
    values = {"day": season.first_day}
    subject = Message(_("Memberships for the season from %(day)s"), values)
    waiting = [row.club for row in progress_of_clubs(season) if row.club and row.unanswered]
    secretaries = Official.objects.filter(club__in=waiting, user__is_secretary=True, user__is_active=True)
    stage = "last" if today() >= season.first_day - LAST_CALL > season.opened_on else "first"
    for each in secretaries.exclude(pk__in=not_invited()).select_related("user"):
        body = Message(_("Please tick who stays a member of your club. The others' memberships will lapse."))
        yield (
            f"renewal {season.pk} {each.pk} {stage}",
            Letter([each.user], subject, body, reverse("renew_own_club")),
        )
    if today() >= season.first_day:
        body = Message(_("The season has begun. No membership lapses until you close the renewal."))
        yield f"renewal {season.pk}", Letter(User.objects.officers(), subject, body, reverse("renewals"))
