"""Where the clubs' players, and the first of each age class, stand in a large edition.

Children stand low on a list, so a page of them would otherwise be sought through most of it. The leaders only
say where to look: who is in the class is still decided by the register as it is now.
"""

from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from federation.database.bulk import plain_rows
from players.models import Player
from players.privacy.publication import AGE_CLASSES
from ratings.models import ClubPositions, Edition, Leaders

LARGE, KEPT = 10_000, 2000
# A year of birth that was changed just before the leaders were found may have been committed just after.
LONGEST_TRANSACTION = timedelta(days=1)


def find_leaders() -> None:
    """For every large edition that has none yet, the newest first."""
    for edition in Edition.objects.filter(listed__gt=LARGE, leaders=None).select_related("period"):
        year, found_at = edition.period.month.year, timezone.now()
        known = edition.entries.filter(player__birth_year__isnull=False)
        entries = sorted(plain_rows(known.values_list("position", "player__birth_year")))
        rows = []
        for name, (lowest, highest) in AGE_CLASSES.items():
            positions = [position for position, born in entries if lowest <= year - born <= highest]
            reach = positions[KEPT - 1] if len(positions) > KEPT else edition.listed
            values = {"positions": positions[:KEPT], "reach": reach, "found_at": found_at}
            rows.append(Leaders(edition=edition, age_class=name, **values))
        Leaders.objects.bulk_create(rows, ignore_conflicts=True)
    for edition in Edition.objects.filter(listed__gt=LARGE, club_positions=None):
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
    """None if the edition is small, or the job has not got to it yet."""
    stored = edition.club_positions.filter(club__in=[0, club]) if edition.listed > LARGE else []
    found = {each.club: each.positions for each in stored}
    return found.get(club, []) if found else None


def leading_positions(edition: Edition, age_class: str) -> tuple[list[int], int]:
    """Every position at which a player of the class can stand, and down to which position that holds."""
    leaders = edition.leaders.filter(age_class=age_class).first() if edition.listed > LARGE else None
    if leaders is None:
        return [], 0
    changed = Player.objects.filter(birth_year_changed_at__gt=leaders.found_at - LONGEST_TRANSACTION)
    since = edition.entries.filter(player__in=changed.values("pk")).values_list("position", flat=True)
    return sorted({*leaders.positions, *(each for each in since if each <= leaders.reach)}), leaders.reach
