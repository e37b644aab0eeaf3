"""Replacing the games that newcomers brought, once later lists have counted them."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, lock_and_invalidate, require_officer
from federation.database.bulk import among
from federation.models import RatingList
from federation.rulebooks.months import label
from federation.rulebooks.text import points
from federation.web.shown import Shown
from players.models import Player
from ratings.corrections.acts.corrections import record_correction
from ratings.importing.acts.newcomers import read_newcomers
from ratings.importing.acts.pending import waiting_import
from ratings.importing.pools import owner_of, refill_pool
from ratings.models import BroughtGame, Correction, PendingImport

# Each event's list, and its games as the opponent's rating and the score.
Results = list[tuple[date, list[tuple[int, int]]]]


class Replacement(NamedTuple):
    player: Player
    old: list[BroughtGame]
    new: list[BroughtGame]

    def __str__(self) -> str:
        values = {"name": self.player.name, "id": self.player.national_id}
        old, new = _in_words(self.old), _in_words(self.new)
        return _("%(name)s (%(id)s): %(new)s. Until now: %(old)s.") % (values | {"old": old, "new": new})


def _results(games: Iterable[BroughtGame]) -> Results:
    return [
        (month, sorted((game.opponent_rating, game.score) for game in event))
        for (_entry, month), event in groupby(games, attrgetter("entry", "month"))
    ]


def _in_words(games: Iterable[BroughtGame]) -> str:
    events = (
        f"{label(month)}: " + ", ".join(f"{rating} ({points(score)})" for rating, score in results)
        for month, results in _results(games)
    )
    return "; ".join(events) or _("no games")


def _replacements(rating_list: RatingList, games: list[BroughtGame]) -> list[Replacement]:
    """An erased player keeps their games, since no file may name them."""
    old, new = defaultdict(list), defaultdict(list)
    for game in BroughtGame.objects.current().filter(rating_list=rating_list).select_related("player"):
        old[owner_of(game)].append(game)
    for game in games:
        new[owner_of(game)].append(game)
    keys = [key for key in old.keys() | new.keys() if _results(old[key]) != _results(new[key])]
    players = Player.objects.filter(among("pk", keys), erased=False).order_by("pk")
    return [Replacement(player, old[player.pk], new[player.pk]) for player in players]


def shown(file: PendingImport) -> Shown:
    read = read_newcomers(file.own_list, bytes(file.data))
    return Shown([*read.imported.lines, *map(str, _replacements(file.own_list, read.games))])


@transaction.atomic
def correct_brought_games(by: Actor, pk: int, reason: str) -> list[Player]:
    """`pk` is the waiting file's. It replaces all games, as it would have before the release."""
    require_officer(by)
    file = waiting_import(by, pk)
    rating_list = lock_and_invalidate(file.own_list)
    read = read_newcomers(rating_list, bytes(file.data))
    replacements = _replacements(rating_list, read.games)
    if not replacements:
        raise ActError(_("This would change nothing."))
    # Superseded editions still explain a first rating by the old games, so these keep their entries.
    stored = BroughtGame.objects.filter(rating_list=rating_list)
    lowest = min(stored.values_list("entry", flat=True), default=0)
    stored.filter(among("pk", [game.pk for each in replacements for game in each.old])).update(replaced=True)
    new = [game for each in replacements for game in each.new]
    for game in new:
        game.entry += lowest
    BroughtGame.objects.bulk_create(new, batch_size=2000)
    for each in replacements:
        refill_pool(rating_list, read.month, each.player)
    audit(by, gettext_noop("Newcomers' games imported"), rating_list, games=read.imported.added)
    record_correction(by, rating_list, read.month, Correction.Kind.BROUGHT, reason)
    file.delete()
    return [each.player for each in replacements]
