"""Template tags that show a player's name only to those who may see it."""

from django import template

from federation.web.pages import actor_of
from players.models import Player
from players.privacy import publication

register = template.Library()
register.filter(publication.is_public)


@register.simple_tag(takes_context=True)
def may_see(context: template.Context, player: Player | None) -> bool:
    return player is None or publication.may_see(actor_of(context["request"]), player)


@register.simple_tag(takes_context=True)
def seen_player(context: template.Context, player: Player) -> Player:
    return publication.as_seen(actor_of(context["request"]), player)


@register.inclusion_tag("links/player.html", takes_context=True)
def named(context: template.Context, player: Player) -> dict[str, object]:
    """The name as this reader may see it, with a link where there is a public page."""
    return {"player": seen_player(context, player)}
