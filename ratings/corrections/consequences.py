"""Previewing what a correction does to each month, and applying it only if the preview still holds."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from federation.acts import Actor, lock_and_invalidate, lock_lists
from federation.background.plans import (
    ChangeCounts,
    Outdated,
    Store,
    change_counts,
    lock_unless_outdated,
    plan_and_store,
)
from federation.database.bulk import among
from federation.rulebooks.calculation.collector import collector_paused
from federation.web.shown import Seen, Shown, confirm
from players.models import Player
from ratings.corrections.adopters import Adopter, adopters
from ratings.corrections.changed_ks import changed_ks
from ratings.models import Correction, Edition
from ratings.release.corrected import Corrected, read_corrected
from ratings.release.digests import digest_of
from ratings.release.replay import Replayed, replay, store_replayed

LARGEST_MOVES_SHOWN = 30
# It returns the players whose stored standings or rated games it has changed in place, if there are any.
Act = Callable[[], Collection[Player] | None]
Subject = Callable[[], Shown]  # what the page shows of the thing that is corrected


class Moved(NamedTuple):
    name: str
    national_id: str
    before: int | None
    after: int | None
    change: int | None


class RevisedMonth(NamedTuple):
    period: str
    moves: int
    largest: list[Moved]


@dataclass
class Consequences:
    months: list[RevisedMonth]
    adopters: list[Adopter]
    ks: list[str]
    subject: Sequence[str]
    shown: Shown


class _Made(NamedTuple):
    """A correction that is made, and not replayed yet."""

    about: Shown
    last_player: int  # before it
    players: dict[int, tuple[str, str]]  # the names and ids of those whom it enrols
    facts: list[Corrected]


def _make(correct: Act, subject: Subject) -> _Made:
    about, last_player = subject(), Player.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    keys = [player.pk for player in correct() or ()]
    players = Player.objects.filter(pk__gt=last_player)
    return _Made(about, last_player, _named(players), read_corrected(keys))


def _named(players: QuerySet[Player]) -> dict[int, tuple[str, str]]:
    return {player.pk: (player.name, player.national_id) for player in players}


@transaction.atomic
def _try_out(correct: Act, subject: Subject) -> tuple[ChangeCounts, _Made]:
    """Make the correction itself, which is quick, and roll it back."""
    lock_lists()
    tried = change_counts(), _make(correct, subject)
    transaction.set_rollback(True)
    return tried


def _describe(made: _Made, work: list[list[Replayed]]) -> Consequences:
    months, lines, rest = [], [*made.about.lines], [made.about.fingerprint]
    for month in (month for replayed in work for month in replayed if month.list_differs):
        largest = sorted(month.moves, key=lambda move: -move.distance)[:LARGEST_MOVES_SHOWN]
        players = _named(Player.objects.filter(among("pk", [move.player for move in largest]))) | made.players
        moved = [
            Moved(*players[key], old, new, new - old if old and new else None) for key, old, new in largest
        ]
        months.append(RevisedMonth(str(month.period), len(month.moves), moved))
        lines.append(
            f"{month.period}: "
            + _("This list gets a new edition. Ratings that change: %(count)s.") % {"count": len(month.moves)}
        )
        lines += [f"{month.period}: {each.name} {each.before or '–'} → {each.after or '–'}" for each in moved]
        # The key of a member whom the correction itself enrols may be taken meanwhile, so leave it out.
        moves = ((key if key <= made.last_player else 0, *ratings) for key, *ratings in month.moves)
        rest.append(digest_of(moves))
    unmoved = [
        each
        for facts, replayed in zip(made.facts, work, strict=True)
        for each in adopters(facts.rating_list, replayed)
    ]
    every_k = chain.from_iterable(map(changed_ks, made.facts, work))
    ks = list(islice(every_k, LARGEST_MOVES_SHOWN)) + ["…"] * (next(every_k, None) is not None)
    shown = Shown([*lines, *ks, *(each.text for each in unmoved)], rest)
    return Consequences(months, unmoved, ks, made.about.lines, shown)


@collector_paused()
def consequences(correct: Act, subject: Subject = Shown) -> Consequences:
    _counts, made = _try_out(correct, subject)
    return _describe(made, [list(replay(facts)) for facts in made.facts])


def correct_as_shown(by: Actor, correct: Act, seen: Seen, subject: Subject = Shown) -> list[Edition]:
    """Make the correction and store its new editions. If the outcome differs from `seen`, change nothing."""

    def plan() -> Store[list[Edition]]:
        counts, tried = _try_out(correct, subject)
        work = [list(replay(facts)) for facts in tried.facts]
        found = _describe(tried, work)
        confirm(seen, lambda: found.shown)

        def store() -> list[Edition]:
            lock_unless_outdated(counts)
            if _make(correct, subject) != tried:  # A draft can change without any list's count.
                raise Outdated
            if found.adopters and (correction := Correction.objects.filter(pending=True).first()):
                correction.left_behind.set({each.report for each in found.adopters})
            return [
                edition
                for facts, months in zip(tried.facts, work, strict=True)
                for edition in store_replayed(by, lock_and_invalidate(facts.rating_list), months)
            ]

        return store

    return plan_and_store(plan)
