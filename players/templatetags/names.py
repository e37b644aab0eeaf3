"""Template tags that show a player's name only to those who may see it."""

from django import template
from django.utils.translation import gettext as _

from federation.office.current import today
from federation.web.pages import actor_of
from players.models import Player
from players.privacy import publication

register = template.Library()
register.filter(publication.is_public)


@register.filter
def name_for_title(player: Player) -> str:
    """A chat shows a page's title under a link to it, so a child's has no name."""
    if publication.may_be_minor(player, today()):
        return _("Player %(id)s") % {"id": player.national_id}
    return player.name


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
