"""Telling captains what the organiser has decided. The reason may name a child, so it stays on the page."""

from django.urls import reverse
from django.utils.translation import gettext_noop as _

from federation.background.mail import Letter, write
from federation.rulebooks.text import Message
from tournaments.leagues.links import link_for
from tournaments.models import Fixture, Team


def about_match(fixture: Fixture, text: str) -> None:
    values = {"match": str(fixture), "day": fixture.day}
    for team in (fixture.home, fixture.away):
        if team.captain and team.captain.is_active:
            path = reverse("card_by_link", args=[link_for(fixture, team).token])
            subject = Message(_("%(match)s: news from the organiser"), values)
            write(Letter([team.captain], subject, Message(text, values), path, fixture.league.event))


def about_penalty(team: Team) -> None:
    if team.captain and team.captain.is_active:
        subject = Message(_("%(team)s: penalty"), {"team": team.name})
        body = Message(_("The organiser has taken points off your team. Sign in to read why."))
        write(Letter([team.captain], subject, body, reverse("my_teams"), team.division.league.event))
