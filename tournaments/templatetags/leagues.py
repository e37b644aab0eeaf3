from django import template

from federation.models import User
from federation.rulebooks.text import points
from tournaments.leagues.public import public_leagues
from tournaments.leagues.rights import teams_of

register = template.Library()


@register.simple_tag
def has_leagues() -> bool:
    return public_leagues().exists()


@register.filter
def has_teams(user: User) -> bool:
    return user.is_secretary or teams_of(user).exists()


@register.filter
def signed_points(half_points: int) -> str:
    """Penalties can take a team below zero."""
    return "−" * (half_points < 0) + points(abs(half_points))
