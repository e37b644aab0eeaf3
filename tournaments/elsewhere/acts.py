"""An event elsewhere: members announce it, and later hand in their own games (S5.1.2, 5.2.5)."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from federation.acts import VISITOR, ActError, Actor, LinkHolder, audit, locked, require, require_officer
from federation.background.mail import Letter, write
from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.findings import ORDINARY
from federation.rulebooks.text import Message
from federation.web.shown import Seen, confirm
from players.models import Player
from players.privacy.publication import as_seen
from tournaments.elsewhere import own_games
from tournaments.events.acts import lock_event, register_event
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Entrant, Event, Report
from tournaments.reports.acts import store_draft, submit_report
from tournaments.reports.versions import version_before

REPRESENTED = "represented"  # the key of the category for official representatives, if a rulebook has one


def takes_announcements(rating_list: RatingList, day: date) -> bool:
    return "elsewhere" in rating_list.rules.on(day).asks


def open_lists() -> list[RatingList]:
    return [each for each in RatingList.objects.all() if takes_announcements(each, today())]


def announcers(event: Event) -> list[Player]:
    """Return the announcing members as a visitor may see them, since anybody may hold the link."""
    return [
        as_seen(VISITOR, each.player, each.name)
        for each in event.entrants.select_related("player")
        if each.player
    ]


def announce_event(rating_list: RatingList, members: Iterable[Player], email: str, **details: Any) -> Event:
    """Anybody may announce an event. It counts as announced today."""
    return _announce(VISITOR, rating_list, members, email=email, **details)


def record_call(
    by: Actor, rating_list: RatingList, members: Iterable[Player], registered_on: date, **details: Any
) -> Event:
    require_officer(by)
    return _announce(by, rating_list, members, registered_on=registered_on, **details)


@transaction.atomic
def _announce(
    by: Actor, rating_list: RatingList, members: Iterable[Player], represents: bool = False, **details: Any
) -> Event:
    if not takes_announcements(rating_list, details["first_day"]):
        raise ActError(_("This list does not take events played elsewhere."))
    if represents and REPRESENTED not in rating_list.rules.on(details["first_day"]).categories:
        raise ActError(_("This list has no rules for official representatives. Remove that tick."))
    event = register_event(
        by,
        rating_list,
        elsewhere=True,
        token=secrets.token_urlsafe(32),
        language=get_language() or settings.LANGUAGE_CODE,
        category=REPRESENTED if represents else ORDINARY,
        **details,
    )
    players = list(dict.fromkeys(members))
    Entrant.objects.bulk_create(
        Entrant(event=event, player=player, name=player.last_name) for player in players
    )
    audit(by, gettext_noop("Event elsewhere announced"), event, members=[player.pk for player in players])
    if event.email:
        # The mail quotes nothing that the visitor typed, because the address may be a stranger's.
        subject = gettext_noop("Your private link for an event elsewhere")
        body = gettext_noop(
            "An event elsewhere was announced with this e-mail address. After the event, hand in the games "
            "at this private link. If you did not announce an event, please ignore this e-mail."
        )
        write(
            Letter([event], Message(subject), Message(body), reverse("elsewhere", args=[event.token]), event)
        )
    return event


def takes_games(event: Event) -> bool:
    decided = event.reports.filter(state__in=[*Report.PUBLISHED, Report.State.WITHDRAWN])
    return event.elsewhere and event.state == Event.State.REGISTERED and not decided.exists()


def handed_in(event: Event) -> QuerySet[Report]:
    return event.reports.exclude(sent_on=None).order_by("version")


@transaction.atomic
def hand_in_games(event: Event, games: Sequence[own_games.OwnGame], seen: Seen = None) -> Report:
    """Send the link holder's games, replacing any that were handed in before."""
    locked(event.rating_list)  # Other announcements' games must not change while they are compared.
    by = LinkHolder(event)
    event = lock_event(by, event)
    if not takes_games(event):
        raise ActError(
            _("The rating officer has already decided on these games. Ask the officer for a correction.")
        )
    confirm(seen, lambda: own_games.shown(own_games.games_in(handed_in(event).last())))
    if not games:
        raise ActError(_("Enter at least one game."))
    members = announcers(event)
    require(all(game.member in members for game in games))
    if faults := list(dict.fromkeys(own_games.contradictions(event, games))):
        raise ActError(*faults)
    read, players = own_games.as_report(event, games)
    report = store_draft(event, read, None)
    choices = {entry.number: Choice(players.get(entry.number), entry.rating) for entry in read.players}
    identify_players(by, report, choices)
    _keep_winners(report)
    submit_report(by, report)
    report.refresh_from_db()
    return report


def _keep_winners(report: Report) -> None:
    """Only the officer names the winners of an event elsewhere (S5.2.5), so a new version keeps them.

    It does not if a member's results have changed, since somebody else may have won.
    """
    before = version_before(report)
    if before and before.winners_named and _results(before) == _results(report):
        winners = before.participants.filter(is_winner=True).values("player")
        report.participants.filter(player__in=winners).update(is_winner=True)
        Report.objects.filter(pk=report.pk).update(winners_named=True)


def _results(report: Report) -> set[tuple[int, int, str]]:
    return {(game.member.pk, game.round, game.result) for game in own_games.games_in(report)}
