"""Remembering whose birth has changed, where that may make another K."""

from collections.abc import Collection, Mapping

from federation.database.bulk import among, insert_rows
from federation.models import RatingList
from federation.rulebooks.months import months_from
from players.models import BirthChange


def set_birth_changes(players: Collection[int], state: BirthChange.State) -> None:
    BirthChange.objects.filter(among("player", players)).delete()
    insert_rows(BirthChange, ("player_id", "state"), ((key, state.value) for key in players))


def note_changed_births(later_years: Mapping[int, int]) -> None:
    """Takes the later of each player's old and new year. Whoever was never a junior by either is left out."""
    limits = [
        born_after[1]
        for rating_list in RatingList.objects.all()
        if rating_list.opening_month and rating_list.latest_month
        for month in months_from(rating_list.opening_month, rating_list.latest_month)
        if (born_after := rating_list.rules.of_list(month).juniors_born_after(month))
    ]
    if limits:
        earliest = min(limits)
        set_birth_changes(
            [key for key, year in later_years.items() if year >= earliest], BirthChange.State.OPEN
        )
