"""Finding players by whatever is typed."""

from players.models import Player
from players.names import fold


def search_players(text: str, limit: int) -> list[Player]:
    found = Player.objects.all()
    for word in fold(text).split():
        found = found.filter(search_name__contains=word)
    return list((found | Player.objects.filter(national_id=text))[:limit])
