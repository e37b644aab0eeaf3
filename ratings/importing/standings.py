"""The standings that a register file gives, with what is assumed for its empty cells."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from datetime import date

from django.utils.translation import gettext_noop

from federation.models import AuditEntry
from federation.rulebooks.base import Rulebook
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import UNRATED, Standing
from players.importing.register_file import RegisterRow
from players.models import Player
from ratings.history.list_files import ListedRow
from ratings.importing.stated import Stated
from tournaments.admission.guest_findings import HIGHEST_LIKELY_RATING

ESTABLISHED_GAMES = 30
NO_LAST_GAME = gettext_noop("Players with no day of their last game, who count as active")


def standings_from(
    rules: Rules,
    month: date,
    rows: Iterable[tuple[RegisterRow, Player]],
    kept: Mapping[int, Stated],
    juniors: Container[int],
) -> tuple[dict[int, Standing], dict[int, Stated], Counter[str]]:
    """Return the rated rows' standings, the figures behind them, and how often each assumption was made."""
    rulebook, assumed = rules.of_list(month), Counter[str]()
    standings, stated = {}, {}
    for row, player in rows:
        if row.rating:
            key, junior = player.pk, player.pk in juniors
            last_list = row.last_list or (row.last_played and rules.month_for(row.last_played))
            stated[key] = _stated(rulebook, row, junior, min(month, last_list or month))
            if old := kept.get(key):
                stated[key] = _filled_in(rulebook, row, junior, stated[key], old)
            standings[key] = stated[key].standing(rulebook, row.rating, junior)
            assumed.update(_assumptions(row, standings[key], is_new=not old))
    return standings, stated, assumed


def _stated(rulebook: Rulebook, row: RegisterRow, junior: bool, last_active: date) -> Stated:
    assert row.rating
    games = peak_by_k = None
    if row.k:
        games, _peak = rulebook.history_behind(row.k, row.rating, junior)
        _games, peak_by_k = rulebook.history_behind(row.k, 0, junior)  # The rating may be mistyped.
    total_games = (games or ESTABLISHED_GAMES) if row.total_games is None else row.total_games
    return Stated(total_games, last_active, row.peak, None if row.peak else peak_by_k)


def _filled_in(rulebook: Rulebook, row: RegisterRow, junior: bool, new: Stated, old: Stated) -> Stated:
    """Fill the row's empty cells with what was stated before, as far as that fits the row's own K."""
    assert row.rating
    if not (row.last_played or row.last_list):
        new = new._replace(last_active=old.last_active)
    games = old.total_games if row.total_games is None else row.total_games
    with_peak = new._replace(peak=row.peak or old.peak)
    if not (row.peak or row.k):
        with_peak = with_peak._replace(peak_by_k=old.peak_by_k)
    choices = [with_peak._replace(total_games=games), new._replace(total_games=games), with_peak, new]
    fitting = (each for each in choices if row.k in (None, each.standing(rulebook, row.rating, junior).k))
    return next(fitting, choices[0])


def _assumptions(row: RegisterRow, standing: Standing, *, is_new: bool) -> Iterator[str]:
    if is_new and row.total_games is None:
        yield (
            gettext_noop("Players with no number of games, for whom we assumed 30")
            if standing.total_games == ESTABLISHED_GAMES
            else gettext_noop("Players with no number of games, taken to be new because of their K")
        )
    if is_new and row.peak is None:
        yield (
            gettext_noop("Players with no peak, for whom we took their rating")
            if standing.peak == standing.rating
            else gettext_noop("Players with no peak, for whom we took the lowest that fits their K")
        )
    if is_new and not (row.last_played or row.last_list):
        yield NO_LAST_GAME
    if row.k and row.k != standing.k:
        yield gettext_noop("Players whose K in the file differs from the rules, who get the rules' K")


def k_with_few_games(rulebook: Rulebook, row: RegisterRow, standing: Standing, junior: bool) -> int | None:
    """The K of a player with few games, if only an assumed number of games keeps the row from it."""
    if not standing.rating or row.total_games is not None or row.k == standing.k:
        return None
    k = rulebook.k(standing.rating, standing.peak or standing.rating, 0, junior)
    return None if k == standing.k else k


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
    """The players for whom a file still gives the opening figures that the officer has corrected."""
    corrections = AuditEntry.objects.filter(act="Opening rating corrected")
    found = set()
    for subject, old, new in corrections.values_list("subject", "before", "after"):
        key = int(subject.removeprefix("player "))
        names = ["rating"] if old["rating"] != new["rating"] else ["rating", "total_games", "peak"]
        was, became = ([figures.get(name) for name in names] for figures in (old, new))
        is_now, in_file = (
            [getattr(each.get(key, UNRATED), name) for name in names] for each in (before, given)
        )
        if key in given and is_now == became != was == in_file:
            found.add(key)
    return found
