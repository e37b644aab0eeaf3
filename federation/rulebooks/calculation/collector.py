"""Python's cycle collector, kept out of bulk work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A large month makes millions of tuples and no cycles. Looking for cycles would double its time."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > 100_000:
            # Straight to the oldest generation, or the next allocation would search them all after all.
            gc.freeze()
            gc.unfreeze()
        gc.enable()
