"""A captain's private link to one match."""

import secrets

from tournaments.models import CardLink, Fixture, Team


def link_for(fixture: Fixture, team: Team) -> CardLink:
    new = {"token": secrets.token_urlsafe(32)}
    return CardLink.objects.get_or_create(fixture=fixture, team=team, defaults=new)[0]
