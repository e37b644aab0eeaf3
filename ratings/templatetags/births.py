from django import template

from players.models import Player
from ratings.corrections.births import WrongK, wrong_ks

register = template.Library()


@register.filter
def wrong_k(player: Player) -> list[WrongK]:
    return wrong_ks([player.pk])
