"""Stored positions in a large edition: of each club's players, and of the best of each age class.

Children are low on a list, so finding a page of them would otherwise scan most of it. The stored positions
only say where to look. The current register still decides who is in an age class.
"""

from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from federation.database.bulk import plain_rows
from players.models import Player
from players.privacy.publication import AGE_CLASSES
from ratings.models import ClubPositions, Edition, Leaders

LARGE_EDITION_ENTRIES = 10_000  # An edition with more entries than this gets stored positions.
POSITIONS_PER_AGE_CLASS = 2000  # positions stored for each age class
# A year of birth that was changed just before the leaders were found may have been committed just after.
LONGEST_TRANSACTION = timedelta(days=1)


def find_leaders() -> None:
    """Store the age-class and club positions of every large edition that has none yet, the newest first."""
    for edition in Edition.objects.filter(listed__gt=LARGE_EDITION_ENTRIES, leaders=None).select_related(
        "period"
    ):
        year, found_at = edition.period.month.year, timezone.now()
        known = edition.entries.filter(player__birth_year__isnull=False)
        entries = sorted(plain_rows(known.values_list("position", "player__birth_year")))
        rows = []
        for name, (lowest, highest) in AGE_CLASSES.items():
            positions = [position for position, born in entries if lowest <= year - born <= highest]
            reach = (
                positions[POSITIONS_PER_AGE_CLASS - 1]
                if len(positions) > POSITIONS_PER_AGE_CLASS
                else edition.listed
            )
            values = {"positions": positions[:POSITIONS_PER_AGE_CLASS], "reach": reach, "found_at": found_at}
            rows.append(Leaders(edition=edition, age_class=name, **values))
        Leaders.objects.bulk_create(rows, ignore_conflicts=True)
    for edition in Edition.objects.filter(listed__gt=LARGE_EDITION_ENTRIES, club_positions=None):
        by_club: dict[int, list[int]] = defaultdict(list, {0: []})
        for club, position in sorted(
            plain_rows(edition.entries.exclude(club=None).values_list("club", "position"))
        ):
            by_club[club].append(position)
        clubs = (
            ClubPositions(edition=edition, club=club, positions=found) for club, found in by_club.items()
        )
        ClubPositions.objects.bulk_create(clubs, ignore_conflicts=True)


def club_positions(edition: Edition, club: int) -> list[int] | None:
    """The positions of a club's players. None if the edition is small, or the job has not stored them yet."""
    stored = (
        edition.club_positions.filter(club__in=[0, club]) if edition.listed > LARGE_EDITION_ENTRIES else []
    )
    found = {each.club: each.positions for each in stored}
    return found.get(club, []) if found else None


def leading_positions(edition: Edition, age_class: str) -> tuple[list[int], int]:
    """The positions that may hold a player of the age class, and down to which position none is missing."""
    leaders = (
        edition.leaders.filter(age_class=age_class).first()
        if edition.listed > LARGE_EDITION_ENTRIES
        else None
    )
    if leaders is None:
        return [], 0
    changed = Player.objects.filter(birth_year_changed_at__gt=leaders.found_at - LONGEST_TRANSACTION)
    since = edition.entries.filter(player__in=changed.values("pk")).values_list("position", flat=True)
    return sorted({*leaders.positions, *(each for each in since if each <= leaders.reach)}), leaders.reach
