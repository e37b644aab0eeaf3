"""The mail to captains and organisers. It names teams, and no player."""

from collections.abc import Iterator
from datetime import date, timedelta

from django.urls import reverse
from django.utils.translation import gettext_noop as _

from federation.background.mail import Letter
from federation.models import User
from federation.office.current import today
from federation.rulebooks.text import Message
from tournaments.leagues.duties import report_due
from tournaments.leagues.links import link_for
from tournaments.leagues.matches import Match, matches_of
from tournaments.leagues.rights import CAPTAINS_TIME, may_rule_on
from tournaments.letters import to_organisers
from tournaments.models import Event, League, Team

LINK_AHEAD = timedelta(days=2)
Reminders = Iterator[tuple[str, Letter]]


def reminders() -> Reminders:
    now = today()
    running = League.objects.filter(
        event__state=Event.State.REGISTERED,
        event__first_day__lte=now + LINK_AHEAD,
        event__last_day__gte=now - CAPTAINS_TIME,
    )
    for league in running.select_related("event__rating_list"):
        matches = matches_of(league)
        for match in matches if league.has_fixtures else ():
            if match.is_open:
                yield from _to_captains(match, now)
                yield from _to_organiser(match, now)
        if (duty := report_due(league, matches, now)) and duty.key:
            letter = to_organisers(league.event, _("%(event)s: report due"), "")
            path = reverse("run_league", args=[league.pk])
            yield f"league {league.pk} {duty.key}", letter._replace(body=duty.text, path=path)


def _to_captains(match: Match, now: date) -> Reminders:
    fixture, card = match.fixture, match.unsettled
    for team in (fixture.home, fixture.away):
        if not card and now > fixture.day:
            body = _(
                "The card of this match is missing. Please enter it, or ask the organiser to move the match."
            )
            yield from _letter(match, team, f"missing {fixture.day}", _("%(match)s: card missing"), body)
        elif not card and now >= fixture.day - LINK_AHEAD:
            body = _(
                "Your match is on %(day)s. Afterwards, enter or confirm its card with this private link."
            )
            yield from _letter(match, team, f"link {fixture.day}", _("%(match)s: your match card"), body)
        elif card and match.answer_by and card.entered_for_id != team.pk:
            body = _("The other captain has entered a card. Please confirm or dispute it by %(by)s.")
            stage = "last" if now >= match.answer_by else "first"
            yield from _letter(match, team, f"{stage} {card.version}", _("%(match)s: please confirm"), body)
        elif card and not match.answer_by and card.entered_for_id == team.pk:
            body = _(
                "The other captain disputes your card. You can correct it. Otherwise the organiser decides."
            )
            yield from _letter(match, team, f"disputed {card.version}", _("%(match)s: card disputed"), body)


def _letter(match: Match, team: Team, key: str, subject: str, body: str) -> Reminders:
    """The key names the link, so that a new captain, or a new link, gets a new mail."""
    if team.captain and team.captain.is_active:
        fixture = match.fixture
        link, values = (
            link_for(fixture, team),
            {"match": str(fixture), "day": fixture.day, "by": match.answer_by},
        )
        path = reverse("card_by_link", args=[link.token])
        letter = Letter(
            [team.captain], Message(subject, values), Message(body, values), path, fixture.league.event
        )
        yield f"card {link.pk} {key}", letter


def _to_organiser(match: Match, now: date) -> Reminders:
    if match.needs_organiser(now):
        fixture = match.fixture
        if match.unsettled:
            body = _("The captains have not agreed on the card of %(match)s. Please decide.")
        else:
            body = _("The card of %(match)s is missing. Enter it, move the match, or set its score.")
        letter = to_organisers(
            fixture.league.event, _("%(event)s: a match needs you"), body, match=str(fixture)
        )
        if not any(isinstance(each, User) and may_rule_on(each, fixture) for each in letter.to):
            letter = letter._replace(to=list(User.objects.officers()))
        key = f"fixture {fixture.pk} {fixture.day} {len(match.cards)}"
        yield key, letter._replace(path=reverse("card", args=[fixture.pk]))
