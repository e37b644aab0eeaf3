"""The standings that a register file gives, with what is assumed for its empty cells."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace as with_values
from datetime import date

from django.utils.translation import gettext_noop

from federation.models import AuditEntry
from federation.rulebooks.base import Rulebook
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import UNRATED, Standing
from players.importing.register_file import RegisterRow
from players.models import Player
from ratings.history.list_files import ListedRow
from tournaments.admission.guest_findings import HIGHEST_LIKELY_RATING

ESTABLISHED_GAMES = 30
NO_LAST_GAME = gettext_noop("Players with no day of their last game, who count as active")


def standings_from(
    rules: Rules,
    month: date,
    rows: Iterable[tuple[RegisterRow, Player]],
    kept: Mapping[int, Standing],
    juniors: Container[int],
) -> tuple[dict[int, Standing], Counter[str]]:
    """Return the rated rows' standings by player, and how often each assumption was made."""
    assumed = Counter[str]()
    standings = {
        player.pk: _standing(
            rules, month, _filled_in(row, kept.get(player.pk), rules), player.pk in juniors, assumed
        )
        for row, player in rows
        if row.rating
    }
    return standings, assumed


def _filled_in(row: RegisterRow, old: Standing | None, rules: Rules) -> RegisterRow:
    """Fill the row's empty cells from the old standing.

    If the row has another K, the old games and peak are not used. A peak that equalled the old rating follows
    the new one.
    """
    if old is None:
        return row
    last_played = row.last_played or (old.last_active and rules.closing_day(old.last_active))
    if row.k not in (None, old.k):
        return with_values(row, last_played=last_played)
    return with_values(
        row,
        total_games=old.total_games if row.total_games is None else row.total_games,
        peak=row.peak or (row.rating if old.peak == old.rating else old.peak),
        last_played=last_played,
    )


def _standing(rules: Rules, month: date, row: RegisterRow, junior: bool, assumed: Counter[str]) -> Standing:
    assert row.rating
    rulebook = rules.of_list(month)
    implied_games, implied_peak = (
        rulebook.history_behind(row.k, row.rating, junior) if row.k else (None, None)
    )
    total_games = row.total_games
    if total_games is None:
        total_games = implied_games or ESTABLISHED_GAMES
        assumed[
            gettext_noop("Players with no number of games, taken to be new because of their K")
            if implied_games
            else gettext_noop("Players with no number of games, for whom we assumed 30")
        ] += 1
    peak = max(row.peak or implied_peak or 0, row.rating)
    if row.peak is None:
        assumed[
            gettext_noop("Players with no peak, for whom we took the lowest that fits their K")
            if peak > row.rating
            else gettext_noop("Players with no peak, for whom we took their rating")
        ] += 1
    if row.last_played is None:
        assumed[NO_LAST_GAME] += 1
    k = rulebook.k(row.rating, peak, total_games, junior)
    if row.k and row.k != k:
        assumed[gettext_noop("Players whose K in the file differs from the rules, who get the rules' K")] += 1
    last_active = min(month, rules.month_for(row.last_played)) if row.last_played else month
    return Standing(row.rating, k, total_games, peak, last_active)


def start_k(rulebook: Rulebook, row: RegisterRow | ListedRow, junior: bool, opening: Standing | None) -> int:
    """The rules' K for a row of a past list. With no K in the row, the opening list fills its gaps.

    It gives start ratings only to events that reach past the opening list, so that list is close.
    """
    assert row.rating
    games, peak = ESTABLISHED_GAMES, None
    if row.k:
        implied_games, peak = rulebook.history_behind(row.k, row.rating, junior)
        games = implied_games or games
    elif opening and opening.rating:
        games, peak = opening.total_games, None if opening.peak == opening.rating else opening.peak
    if row.total_games is not None:
        games = row.total_games
    return rulebook.k(row.rating, max(row.peak or peak or 0, row.rating), games, junior)


def is_unlikely(rating: int, rulebook: Rulebook) -> bool:
    return not rulebook.floor <= rating <= HIGHEST_LIKELY_RATING


def corrected_since(before: Mapping[int, Standing], given: Mapping[int, Standing]) -> set[int]:
    """The players for whom a file still gives the opening rating that the officer has corrected."""
    corrections = AuditEntry.objects.filter(act="Opening rating corrected")
    found = set()
    for subject, old, new in corrections.values_list("subject", "before", "after"):
        key = int(subject.removeprefix("player "))
        is_in_force = before.get(key, UNRATED).rating == new["rating"] != old["rating"]
        if is_in_force and key in given and given[key].rating == old["rating"]:
            found.add(key)
    return found
