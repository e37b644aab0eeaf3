"""Pausing Python's garbage collector during bulk work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A large month creates millions of tuples and no cycles. Looking for cycles would double its time."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        new_objects, *_older_generations = gc.get_count()
        if new_objects > 100_000:
            # Move the new objects to the oldest generation, or the next allocation would scan them all.
            gc.freeze()
            gc.unfreeze()
        gc.enable()
