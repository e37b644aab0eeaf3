"""How long work says where it is, and where it can be stopped."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from django.db import connection

Item = TypeVar("Item")


class Stopped(Exception):
    """The work was stopped before it had stored anything."""


class Watcher:
    """Follows one piece of work. This one only takes notes."""

    def __init__(self) -> None:
        self.step, self.percent, self.is_storing = "", 0, False

    def check(self) -> None:
        """Called at each step, and before each query until the store begins. It may raise `Stopped`."""

    def before_store(self) -> None:
        """Called before the store takes its lock."""

    def before_step_commit(self) -> None:
        """Called at the end of the transaction of a `stored_step`. Raising `Stopped` rolls that step back."""

    def before_commit(self) -> None:
        """Called at the end of the store's transaction. Raising `Stopped` rolls it back."""


_watcher: ContextVar[Watcher] = ContextVar("watcher")


def watcher() -> Watcher:
    return _watcher.get(Watcher())


@contextmanager
def watched_by(new: Watcher) -> Iterator[None]:
    depth = len(connection.atomic_blocks)

    def check_first(execute: Callable[..., Any], *statement: Any) -> Any:
        if not new.is_storing and len(connection.atomic_blocks) == depth:
            new.check()
        return execute(*statement)

    token = _watcher.set(new)
    try:
        with connection.execute_wrapper(check_first):
            yield
    finally:
        _watcher.reset(token)


def progress(step: str, percent: int) -> None:
    """`step` is marked for translation, and `percent` is the share of the whole work that is done."""
    current = watcher()
    current.step, current.percent = step, percent
    if not current.is_storing:
        current.check()


def advancing(items: Collection[Item], by: int) -> Iterator[Item]:
    """For a long loop that is `by` percent of the work. It can be stopped between any two items."""
    current = watcher()
    first = current.percent
    for count, item in enumerate(items):
        current.percent = min(99, first + by * count // len(items))
        if not current.is_storing:
            current.check()
        yield item
