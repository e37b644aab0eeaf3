"""Previewing what a correction does to each month, and applying it only if the preview still holds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from federation.acts import Actor, lock_and_invalidate, lock_lists
from federation.models import RatingList
from federation.rulebooks.calculation.collector import collector_paused
from federation.web.shown import Seen, Shown, confirm
from players.models import Player
from ratings.models import Edition, Period
from ratings.release.digests import digest_of
from ratings.release.replay import Replayed, replay_pending, store_replayed

LARGEST_MOVES_SHOWN = 30
Act = Callable[[], object]
Subject = Callable[[], Shown]  # what the page shows of the thing that is corrected


class Moved(NamedTuple):
    player: Player
    before: int | None
    after: int | None

    @property
    def change(self) -> int | None:
        return self.after - self.before if self.before and self.after else None


class RevisedMonth(NamedTuple):
    period: Period
    moves: int
    largest: list[Moved]


@dataclass
class Consequences:
    months: list[RevisedMonth]
    shown: Shown
    work: list[tuple[RatingList, list[Replayed]]]


def _correct_and_replay(correct: Act, subject: Subject) -> Consequences:
    lock_lists()
    about, last_player = subject(), Player.objects.aggregate(last=Max("pk"))["last"] or 0
    correct()
    work, months, lines, rest = list(replay_pending()), [], [*about.lines], [about.rest]
    for month in (month for _list, replayed in work for month in replayed if month.list_differs):
        largest = sorted(month.moves, key=lambda move: -move.distance)[:LARGEST_MOVES_SHOWN]
        players = Player.objects.in_bulk([move.player for move in largest])
        moved = [Moved(players[move.player], move.before, move.after) for move in largest]
        months.append(RevisedMonth(month.period, len(month.moves), moved))
        lines.append(
            f"{month.period}: "
            + _("A new edition. Ratings that move: %(count)s.") % {"count": len(month.moves)}
        )
        lines += [
            f"{month.period}: {each.player} {each.before or '–'} → {each.after or '–'}" for each in moved
        ]
        # A member whom the correction itself enrols gets a new key on each try, so leave that key out.
        rest.append(digest_of((key if key <= last_player else 0, *ratings) for key, *ratings in month.moves))
    return Consequences(months, Shown(lines, rest), work)


@collector_paused()
@transaction.atomic
def consequences(correct: Act, subject: Subject = Shown) -> Consequences:
    """Preview a correction by making it and rolling it back."""
    found = _correct_and_replay(correct, subject)
    transaction.set_rollback(True)
    return found


@collector_paused()
@transaction.atomic
def correct_as_shown(by: Actor, correct: Act, seen: Seen, subject: Subject = Shown) -> list[Edition]:
    """Make the correction and store its new editions. If the outcome differs from `seen`, change nothing."""
    found = _correct_and_replay(correct, subject)
    confirm(seen, lambda: found.shown)
    return [
        edition
        for each, months in found.work
        for edition in store_replayed(by, lock_and_invalidate(each), months)
    ]
