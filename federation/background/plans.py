"""Long acts compute first, with no lock. Then they store all or nothing, in one transaction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, lock_lists
from federation.background.progress import progress, watcher
from federation.models import RatingList
from federation.rulebooks.calculation.collector import collector_paused

ATTEMPTS = 5
Result = TypeVar("Result")
Store = Callable[[], Result]
ChangeCounts = dict[int, int]  # by list


class Outdated(Exception):
    """What a plan was made from has changed since."""


@collector_paused()
def plan_and_store(plan: Callable[[], Store[Result]]) -> Result:
    """`plan` computes, and returns the function that stores. If that raises `Outdated`, plan again."""
    current = watcher()
    for _attempt in range(ATTEMPTS):
        current.is_storing = False
        store = plan()
        current.is_storing = True
        progress(gettext_noop("Saving"), max(90, current.percent))
        current.before_store()
        with suppress(Outdated), transaction.atomic():
            result = store()
            current.before_commit()
            return result
    raise kept_changing()


@contextmanager
def stored_step() -> Iterator[None]:
    """For a job that stores bit by bit. It may start again after any step, and must skip what is done."""
    with transaction.atomic():
        yield
        watcher().before_step_commit()


def kept_changing() -> ActError:
    return ActError(_("The office's data kept changing meanwhile, so nothing was saved. Try again."))


def change_counts() -> ChangeCounts:
    """Read these before anything else. Every act on a list or on the register raises one of them."""
    return dict(RatingList.objects.values_list("pk", "change_count"))


def lock_unless_outdated(counts: ChangeCounts) -> None:
    lock_lists()
    if change_counts() != counts:
        raise Outdated
