"""The ratings that an event's players can adopt if they have none on the event's list."""

from collections.abc import Collection
from datetime import date

from federation.database.bulk import among
from federation.models import RatingList
from federation.rulebooks.base import Rulebook
from players.models import Adoption
from players.standings import standings_on


def adoptions_for(rating_list: RatingList, first_day: date, players: Collection[int]) -> dict[int, int]:
    granted = Adoption.objects.filter(rating_list=rating_list, asked_on__lte=first_day)
    ratings = {}
    if source := adopts_from(rating_list, first_day):
        standings = standings_on(source, source.rules.month_in_force(first_day), players)
        ratings = {player: standing.rating for player, standing in standings.items() if standing.rating}
    return ratings | dict(granted.filter(among("player", players)).values_list("player", "rating"))


def adopts_from(rating_list: RatingList, day: date) -> RatingList | None:
    """The office's other list, if any, whose ratings newcomers to `rating_list` adopt without asking."""
    rulebook = rating_list.rules.on(day)
    if speed := rulebook.adopts_from:
        others = RatingList.objects.exclude(pk=rating_list.pk).exclude(latest_month=None)
        suited = [other for other in others if _is_source(other.rules.on(day), speed)]
        return max(suited, key=lambda other: rulebook.builds_on(other.rules.on(day)), default=None)
    return None


def _is_source(rulebook: Rulebook, speed: str) -> bool:
    """Ratings that begin from an age are on a scale of their own."""
    return rulebook.speed == speed and not rulebook.gives_entry_ratings
