"""Doubts about the ratings and figures in an imported list."""

from collections.abc import Container, Mapping
from datetime import date

from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.models import RatingList
from federation.rulebooks.base import Rulebook
from federation.rulebooks.terms import UNRATED, Standing
from federation.rulebooks.text import Listed
from players.importing.register_file import RegisterRow
from players.models import Player
from players.standings import standings_on
from ratings.importing.standings import (
    is_unlikely,
    k_with_few_games,
)
from ratings.importing.summary import (
    Imported,
)

FEWEST_TO_KNOW_A_LIST = 4  # Fewer ratings may agree with another list by chance.


def add_doubtful_ratings(
    imported: Imported,
    rulebook: Rulebook,
    rows: list[tuple[RegisterRow, Player]],
    corrected: set[int],
    standings: Mapping[int, Standing],
) -> None:
    title = _("The office has corrected the file's rating, and the correction stays")
    stay = [
        (player, standings.get(player.pk, UNRATED).rating) for _row, player in rows if player.pk in corrected
    ]
    imported.name_players(title, stay)
    unlikely = [
        (player, row.rating)
        for row, player in rows
        if row.rating and player.pk not in corrected and is_unlikely(row.rating, rulebook)
    ]
    title = _("Check these ratings, which are below the list's lowest or look mistyped")
    imported.name_players(title, unlikely)


def add_overruled_figures(
    imported: Imported, rows: list[tuple[RegisterRow, Player]], given: Mapping[int, Standing]
) -> None:
    """A row that contradicts itself may well have the wrong rating."""
    rated = [(row, player, given[player.pk]) for row, player in rows if player.pk in given]
    title = _("Check these ratings, which are above the file's own peak")
    above = [(player, row.rating) for row, player, new in rated if row.peak and row.peak != new.peak]
    imported.name_players(title, above)
    other_k = [
        (player.national_id, player.name, row.rating, row.k, new.k)
        for row, player, new in rated
        if row.k and row.k != new.k
    ]
    headings = (_("Id"), _("Name"), _("Rating"), _("In the file"), _("By the rules"))
    imported.add_group(_("Another K than in the file"), headings, other_k)


def add_assumed_ks(
    imported: Imported,
    rulebook: Rulebook,
    rows: list[tuple[RegisterRow, Player]],
    given: Mapping[int, Standing],
    juniors: Container[int],
) -> None:
    found = [
        (player, new, k)
        for row, player in rows
        if (new := given.get(player.pk)) and (k := k_with_few_games(rulebook, row, new, player.pk in juniors))
    ]
    if found:
        text = _(
            "Players whose K rests on 30 assumed games (%(count)s): %(names)s. With fewer games they would "
            "have another K. For those, give the number of games or K in the file."
        )
        names = Listed(f"{player.name} ({player.national_id})" for player, _new, _k in found)
        imported.warnings.append(text % {"count": len(found), "names": names})
    headings = (_("Id"), _("Name"), _("Rating"), "K", _("K with fewer games"))
    figures = [(player.national_id, player.name, new.rating, new.k, k) for player, new, k in found]
    imported.add_group(_("K that rests on assumed games"), headings, figures)


def another_lists_file(rating_list: RatingList, other: RatingList) -> ActError:
    text = _(
        "This file has the ratings of the list “%(other)s”. If they are meant for “%(list)s” too, "
        "tick “Replace the whole list” (--replace)."
    )
    return ActError(text % {"other": other, "list": rating_list})


def list_with_these_ratings(
    rating_list: RatingList, month: date, given: Mapping[int, Standing], before: Mapping[int, Standing]
) -> RatingList | None:
    """The office's other list, if any, that has most of the ratings that the file brings anew."""
    changed = {key: new.rating for key, new in given.items() if before.get(key, UNRATED).rating != new.rating}
    if len(changed) >= FEWEST_TO_KNOW_A_LIST:
        for other in RatingList.objects.exclude(pk=rating_list.pk).exclude(opening_month=None):
            theirs = standings_on(other, month, changed)
            same = sum(theirs.get(key, UNRATED).rating == rating for key, rating in changed.items())
            if 2 * same > len(changed):
                return other
    return None


def changes_most(given: Mapping[int, Standing], before: Mapping[int, Standing]) -> bool:
    known = given.keys() & before.keys()
    changed = sum(given[key].rating != before[key].rating for key in known)
    return changed >= FEWEST_TO_KNOW_A_LIST and 2 * changed > len(known)
